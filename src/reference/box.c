/* The strided copy behind every layout operator. */
#include "reference/kernels.h"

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

/* Drops axes of size 1 and joins those that follow each other in both tensors, so that rows are long. */
static void simplify(nnref_box *box)
{
    int32_t kept = 0;

    for (int32_t i = 0; i < box->rank; i++) {
        int64_t size = box->size[i];
        if (size == 1)
            continue;
        bool joins = kept > 0 && box->from.stride[kept - 1] == size * box->from.stride[i] &&
                     box->to.stride[kept - 1] == size * box->to.stride[i];
        kept += !joins;
        box->size[kept - 1] = joins ? box->size[kept - 1] * size : size;
        box->from.stride[kept - 1] = box->from.stride[i];
        box->to.stride[kept - 1] = box->to.stride[i];
    }
    if (kept == 0)
        box->size[kept++] = 1;
    box->rank = kept;
}

static bool copy_row(const nnref_args *x, const void *plan, int64_t row, nnref_fault *fault)
{
    const copy *c = plan;
    const nnref_box *box = c->box;
    int32_t last = box->rank - 1;
    int64_t from = box->from.offset, to = box->to.offset, length = box->size[last];
    int64_t from_step = box->from.stride[last], to_step = box->to.stride[last];
    size_t size = nnref_dtypes[c->to->dtype].size;
    const char *source = c->from->data;
    char *destination = c->to->data;

    (void)x;
    (void)fault;
    for (int32_t i = last - 1; i >= 0; row /= box->size[i--]) {
        from += row % box->size[i] * box->from.stride[i];
        to += row % box->size[i] * box->to.stride[i];
    }
    if (from_step == 1 && to_step == 1)
        memcpy(destination + (size_t)to * size, source + (size_t)from * size, (size_t)length * size);
    else
        for (int64_t i = 0; i < length; i++)
            nnref_store_bits(destination, size, to + i * to_step, nnref_load_bits(source, size, from + i * from_step));
    return true;
}

nnref_status nnref_copy_box(const nnref_args *x, nnref_box *box, const nnref_view *from, const nnref_view *to)
{
    int64_t rows = 1;

    if (x->tuned && x->tuned->copy(x, box, from, to))
        return nnref_job_status(x->job);
    simplify(box);
    for (int32_t i = 0; i < box->rank - 1; i++)
        rows *= box->size[i];
    int64_t length = box->size[box->rank - 1];
    return nnref_for_each(x, length ? rows : 0, (double)length, copy_row, &(copy){box, from, to});
}
