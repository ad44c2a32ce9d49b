/* The strided copy, and the picking along each axis, behind every layout operator. */
#include "reference/layout.h"

typedef struct copy {
    const nnref_box *box;
    const nnref_view *from, *to;
} copy;

nnref_box nnref_box_of(const nnref_view *like, const nnref_view *from, const nnref_view *to)
{
    nnref_box box = {.rank = like->rank};
    int64_t from_stride = 1, to_stride = 1;

    for (int32_t i = like->rank - 1; i >= 0; i--) {
        box.size[i] = like->shape[i];
        box.from.stride[i] = from_stride;
        box.to.stride[i] = to_stride;
        from_stride *= from->shape[i];
        to_stride *= to->shape[i];
    }
    return box;
}

static bool copy_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const copy *c = plan;
    const nnref_box *box = c->box;
    int64_t from = box->from.offset, to = box->to.offset;
    size_t size = nnref_dtypes[c->to->dtype].size;

    (void)x;
    (void)fault;
    for (int32_t i = box->rank - 1; i >= 0; index /= box->size[i--]) {
        from += index % box->size[i] * box->from.stride[i];
        to += index % box->size[i] * box->to.stride[i];
    }
    nnref_store_bits(c->to->data, size, to, nnref_load_bits(c->from->data, size, from));
    return true;
}

nnref_status nnref_copy_box(const nnref_args *x, const nnref_box *box, const nnref_view *from, const nnref_view *to)
{
    int64_t count = 1;

    if (x->tuned && x->tuned->copy(x, box, from, to))
        return nnref_job_status(x->job);
    for (int32_t i = 0; i < box->rank; i++)
        count *= box->size[i];
    return nnref_for_each(x, count, 1, copy_one, &(copy){box, from, to});
}

typedef struct picks {
    int32_t rank;
    const int64_t *size;
    int64_t *offset[NNREF_MAX_RANK]; /* into the input, for each output index along each axis; or -1 */
    uint64_t fill;
} picks;

static bool pick_row(const nnref_args *x, const void *plan, int64_t row, nnref_fault *fault)
{
    const picks *p = plan;
    int32_t last = p->rank - 1;
    int64_t base = 0, first = row * p->size[last];
    size_t size = nnref_dtypes[x->out[0].dtype].size;

    (void)fault;
    for (int32_t axis = last - 1; axis >= 0 && base >= 0; row /= p->size[axis--]) {
        int64_t offset = p->offset[axis][row % p->size[axis]];
        base = offset < 0 ? -1 : base + offset;
    }
    for (int64_t i = 0; i < p->size[last]; i++) {
        int64_t offset = p->offset[last][i];
        nnref_store_bits(x->out[0].data, size, first + i,
                         base < 0 || offset < 0 ? p->fill : nnref_load_bits(x->in[0].data, size, base + offset));
    }
    return true;
}

nnref_status nnref_pick_elements(const nnref_args *x, nnref_source_fn *source, nnref_value fill)
{
    const nnref_view *input = &x->in[0], *output = &x->out[0];
    picks p = {output->rank, output->shape};
    int64_t stride = 1;

    if (output->rank == 0)
        return nnref_copy_box(x, &(nnref_box){0}, input, output);
    nnref_store(output, 0, fill);
    p.fill = nnref_load_bits(output->data, nnref_dtypes[output->dtype].size, 0);
    for (int32_t axis = p.rank - 1; axis >= 0; stride *= input->shape[axis--]) {
        p.offset[axis] = nnref_temporary(x->job, p.size[axis], sizeof(int64_t));
        for (int64_t i = 0; p.offset[axis] && i < p.size[axis]; i++) {
            int64_t index = source(x, axis, i);
            p.offset[axis][i] = index < 0 ? -1 : index * stride;
        }
    }
    int64_t length = p.size[p.rank - 1];
    return nnref_for_each(x, output->count / length, (double)length, pick_row, &p);
}
