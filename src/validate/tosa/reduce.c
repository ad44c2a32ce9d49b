/* TOSA's ARGMAX, ARGMIN and reductions. */
#include "families/reduce.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_reduce_rules[] = {
    {"argmax.index", NNREF_UNPREDICTABLE, "TOSA 1.0.2 ARGMAX", "Every index along the axis fits the output's type."},
    {0},
};

/* The axis, or -1 after a finding. */
static int32_t reduced_axis(nnref_validator *v)
{
    nnref_reduce_attrs *a = v->attrs;
    int64_t axis = a->axis;

    if (!nnref_check_axis(v, axis, 0))
        return -1;
    v->steps = nnref_dim_or_one(v->in[0].dim[axis]);
    a->reduced[axis] = true;
    return (int32_t)axis;
}

void nnref_check_reduce(nnref_validator *v)
{
    int32_t axis = reduced_axis(v);

    if (axis >= 0)
        nnref_infer(v, 0, v->in[0].rank, v->in[0].dim)[axis] = nnref_dim_of(1);
}

void nnref_check_argmax(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0];
    int32_t axis = reduced_axis(v);

    if (axis < 0)
        return;
    /* Refusing the size, whatever the data, keeps the verdict from hanging on where the maximum happens to lie. */
    nnref_fail_if(v,
                  v->out[0].dtype != NNREF_INT64 && nnref_dim_known(input->dim[axis]) &&
                      input->dim[axis].value - 1 > INT32_MAX,
                  "argmax.index", "axis", "the axis has size %s", nnref_dim_text(v, input->dim[axis]));
    nnref_dim *out = nnref_infer(v, 0, input->rank - 1, NULL);
    for (int32_t i = 0; i < input->rank - 1; i++)
        out[i] = input->dim[i + (i >= axis)];
}
