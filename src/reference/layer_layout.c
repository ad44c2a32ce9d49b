/* The framework layers that only move elements, as far as TOSA's kernels do not serve them. */
#include "reference/layers.h"

nnref_status nnref_plain_split(const nnref_args *x)
{
    int64_t axis = ((const nnref_shape_attrs *)x->attrs)->axis, start = 0;

    for (size_t i = 0; i < x->n_out && !nnref_job_status(x->job); start += x->out[i++].shape[axis]) {
        nnref_box box = nnref_box_of(&x->out[i], &x->in[0], &x->out[i]);
        box.from.offset = start * box.from.stride[axis];
        nnref_copy_box(x, &box, &x->in[0], &x->out[i]);
    }
    return nnref_job_status(x->job);
}

static int64_t origin_offset(const nnref_args *x, size_t box, const int64_t *stride)
{
    nnref_ints origins = ((const nnref_shape_attrs *)x->attrs)->origins;
    size_t rank = (size_t)x->out[0].rank;
    int64_t offset = 0;

    for (size_t i = 0; i < rank; i++)
        offset += origins.at[box * rank + i] * stride[i];
    return offset;
}

nnref_status nnref_plain_splitter(const nnref_args *x)
{
    for (size_t i = 0; i < x->n_out && !nnref_job_status(x->job); i++) {
        nnref_box box = nnref_box_of(&x->out[i], &x->in[0], &x->out[i]);
        box.from.offset = origin_offset(x, i, box.from.stride);
        nnref_copy_box(x, &box, &x->in[0], &x->out[i]);
    }
    return nnref_job_status(x->job);
}

/* The last input goes first, so that the first wins where boxes overlap. */
nnref_status nnref_plain_merger(const nnref_args *x)
{
    memset(x->out[0].data, 0, nnref_view_bytes(&x->out[0]));
    for (size_t i = x->n_in; i-- > 0 && !nnref_job_status(x->job);) {
        nnref_box box = nnref_box_of(&x->in[i], &x->in[i], &x->out[0]);
        box.to.offset = origin_offset(x, i, box.to.stride);
        nnref_copy_box(x, &box, &x->in[i], &x->out[0]);
    }
    return nnref_job_status(x->job);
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

nnref_value nnref_attr_value(const nnref_args *x, double value)
{
    return nnref_is_float(x->out_t) ? nnref_real(value) : nnref_int(nnref_saturate(x->out_t, value));
}

static int64_t modulo(int64_t a, int64_t period)
{
    return a % period + (a % period < 0 ? period : 0);
}

/* Negative pads crop first. The modes then repeat the `kept` elements that remain. */
static int64_t pad_source(const nnref_args *x, int32_t axis, int64_t index)
{
    const nnref_pad_attrs *a = x->attrs;
    int64_t size = x->in[0].shape[axis], before = a->before[axis], at = index - nnref_max(before, 0);

    if (before <= -size && a->mode == NNREF_PAD_CONSTANT)
        return -1;
    int64_t first = -nnref_min(before, 0), kept = size - first + nnref_min(a->after[axis], 0);
    if (at >= 0 && at < kept)
        return first + at;
    switch (a->mode) {
    case NNREF_PAD_CONSTANT:
        return -1;
    case NNREF_PAD_EDGE:
        return first + nnref_clip(at, 0, kept - 1);
    case NNREF_PAD_WRAP:
        return first + modulo(at, kept);
    case NNREF_PAD_REFLECT:
        at = modulo(at, nnref_max(2 * kept - 2, 1));
        return first + (at < kept ? at : 2 * kept - 2 - at);
    default:
        at = modulo(at, 2 * kept);
        return first + (at < kept ? at : 2 * kept - 1 - at);
    }
}

nnref_status nnref_plain_nn_pad(const nnref_args *x)
{
    double value = ((const nnref_pad_attrs *)x->attrs)->value;

    return nnref_pick_elements(x, pad_source, x->in[2].dtype ? nnref_load(&x->in[2], 0) : nnref_attr_value(x, value));
}
