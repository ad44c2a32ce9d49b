/* The frameworks' indexing operators. */
#include "families/index.h"

/* Copies the elements after the axis that one index stands for. */
static bool gather_row(const nnref_args *x, const void *plan, int64_t row, nnref_fault *fault)
{
    const nnref_split *split = plan;
    const nnref_view *indices = &x->in[1];
    int64_t index = nnref_load(indices, row % indices->count).i;
    size_t bytes = (size_t)split->right * nnref_dtypes[x->out[0].dtype].size;

    if (index < -split->length || index >= split->length)
        return nnref_unpredictable(fault, "gather.index", "index %" PRId64 " is outside an axis of size %" PRId64,
                                   index, split->length);
    int64_t from = row / indices->count * split->length + (index < 0 ? index + split->length : index);
    memcpy((char *)x->out[0].data + (size_t)row * bytes, (const char *)x->in[0].data + (size_t)from * bytes, bytes);
    return true;
}

nnref_status nnref_plain_nn_gather(const nnref_args *x)
{
    nnref_split split = nnref_split_at(&x->in[0], ((const nnref_index_attrs *)x->attrs)->axis);

    return nnref_for_each(x, split.left * x->in[1].count, (double)split.right, gather_row, &split);
}

void nnref_count_nonzero(const nnref_args *x, int64_t *shape)
{
    shape[1] = 0;
    for (int64_t i = 0; i < x->in[0].count; i++)
        shape[1] += nnref_load_real(&x->in[0], i) != 0;
}

nnref_status nnref_plain_nonzero(const nnref_args *x)
{
    const nnref_view *input = &x->in[0], *output = &x->out[0];

    for (int64_t i = 0, found = 0; i < input->count; i++) {
        if (nnref_load_real(input, i) == 0)
            continue;
        for (int64_t axis = input->rank - 1, rest = i; axis >= 0; rest /= input->shape[axis--])
            nnref_store(output, axis * output->shape[1] + found, nnref_int(rest % input->shape[axis]));
        found++;
    }
    return NNREF_OK;
}
