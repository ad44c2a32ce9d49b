/* nn.mean. */
#include "families/reduce.h"
#include "validate/checks.h"

const nnref_rule nnref_nn_reduce_rules[] = {
    {"axis.repeated", NNREF_ERROR, "ONNX Pad, ReduceMean, Resize", "No axis is in a list of axes twice."},
    {0},
};

/* Only the rank can be known. */
static void mean_over_unknown_axes(nnref_validator *v)
{
    nnref_dim count = v->in[1].dim[0];
    int32_t rank = v->in[0].rank;

    if (nnref_fail_unless(v, nnref_at_most(v, count, rank), "axis.repeated", "axes",
                          "axes has %s values for rank %" PRId32, nnref_dim_text(v, count), rank))
        return;
    if (!((const nnref_reduce_attrs *)v->attrs)->keep_dims)
        rank = nnref_dim_known(count) ? rank - (int32_t)count.value : NNREF_UNKNOWN;
    nnref_infer_unknown(v, rank, "axis.range", "axes", "axes");
}

void nnref_check_mean(nnref_validator *v)
{
    nnref_reduce_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0];
    nnref_ints list = {0};
    int32_t axes[NNREF_MAX_RANK], rank = 0;
    nnref_dim out[NNREF_MAX_RANK];

    if (v->in[1].name && !nnref_operand_ints(v, &v->in[1], &list)) {
        mean_over_unknown_axes(v);
        return;
    }
    if (!nnref_resolve_axes(v, list, v->in[0].rank, axes))
        return;
    for (size_t i = 0; i < list.count; i++)
        a->reduced[axes[i]] = true;
    for (int32_t i = 0; i < input->rank; i++) {
        a->reduced[i] |= list.count == 0 && a->empty_axes == NNREF_REDUCE_ALL_AXES;
        v->steps *= a->reduced[i] ? nnref_dim_or_one(input->dim[i]) : 1;
        if (!a->reduced[i] || a->keep_dims)
            out[rank++] = a->reduced[i] ? nnref_dim_of(1) : input->dim[i];
    }
    nnref_infer(v, 0, rank, out);
}
