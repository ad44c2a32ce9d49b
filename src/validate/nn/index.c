/* The frameworks' indexing operators. */
#include "families/index.h"
#include "validate/checks.h"

const nnref_rule nnref_nn_index_rules[] = {
    {"gather.index", NNREF_UNPREDICTABLE, "ONNX Gather",
     "Each index is from minus the axis's size to one less than it."},
    {0},
};

void nnref_check_nn_gather(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0], *indices = &v->in[1];
    int64_t *axis = &((nnref_index_attrs *)v->attrs)->axis;
    int32_t rank = input->rank - 1 + indices->rank;

    if (!nnref_check_index_type(v, indices) || !nnref_resolve_axis(v, axis) ||
        nnref_fail_if(v, rank > NNREF_MAX_RANK, "operand.rank", "indices",
                      "the output would have rank %" PRId32 ", above %d", rank, NNREF_MAX_RANK))
        return;
    nnref_dim *out = nnref_infer(v, 0, rank, NULL);
    for (int64_t i = 0; i < *axis; i++)
        *out++ = input->dim[i];
    for (int32_t i = 0; i < indices->rank; i++)
        *out++ = indices->dim[i];
    for (int64_t i = *axis + 1; i < input->rank; i++)
        *out++ = input->dim[i];
}

void nnref_check_nonzero(nnref_validator *v)
{
    nnref_infer(v, 0, 2, (nnref_dim[]){nnref_dim_of(v->in[0].rank), nnref_dim_fresh(v->job, NULL, 1, 0)});
    v->steps = nnref_known_count(&v->in[0]);
}
