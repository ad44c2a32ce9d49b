/* The normalizations and the mean. */
#include "validate/layer_checks.h"

/* False if the axis is unusable. */
static bool check_norm(nnref_validator *v)
{
    nnref_norm_attrs *a = v->attrs;

    nnref_fail_if(v, !(a->epsilon >= 0 && isfinite(a->epsilon)), "norm.epsilon", "epsilon", "epsilon is %g",
                  a->epsilon);
    nnref_check_unary(v);
    return nnref_resolve_axis(v, &a->axis);
}

void nnref_check_batch_norm(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0];

    if (!check_norm(v))
        return;
    int32_t axis = (int32_t)((const nnref_norm_attrs *)v->attrs)->axis;
    nnref_operand wanted = {.rank = (int32_t)nnref_min(v->in[1].rank, input->rank - axis), .dim = input->dim + axis};
    for (const nnref_operand *parameter = &v->in[1]; parameter <= &v->in[4]; parameter++)
        if (nnref_fail_unless(v, nnref_same_dims(v, parameter, &wanted), "norm.parameter", parameter->name,
                              "%s is %s, but input %s needs %s from axis %" PRId32, parameter->name,
                              nnref_shape_text(v, parameter), nnref_shape_text(v, input), nnref_shape_text(v, &wanted),
                              axis))
            nnref_suggest_shape(v, parameter, wanted.rank, wanted.dim, NULL);
}

void nnref_check_layer_norm(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0];

    for (size_t i = 1; i <= 2; i++)
        if (v->in[i].name)
            nnref_check_onto_first(v, &v->in[i]);
    if (!check_norm(v))
        return;
    for (size_t slot = 1; slot <= 2; slot++) {
        nnref_dim *dim = nnref_infer(v, slot, input->rank, input->dim);
        for (int64_t i = ((const nnref_norm_attrs *)v->attrs)->axis; i < input->rank; i++)
            dim[i] = nnref_dim_of(1);
    }
    v->steps = 3;
}

void nnref_check_lp_norm(nnref_validator *v)
{
    int64_t p = ((const nnref_norm_attrs *)v->attrs)->p;

    nnref_fail_if(v, p != 1 && p != 2, "norm.order", "p", "p is %" PRId64 ", not 1 or 2", p);
    check_norm(v);
    v->steps = 2;
}

void nnref_check_lrn(nnref_validator *v)
{
    const nnref_lrn_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0];
    double size = (double)a->size + 1;

    nnref_check_unary(v);
    if (nnref_fail_if(v, a->size < 1, "lrn.size", "size", "size is %" PRId64, a->size) ||
        nnref_fail_if(v, a->within_channel && input->rank != 4, "lrn.rank", "input",
                      "input has rank %" PRId32 ", but within_channel needs 4", input->rank))
        return;
    if (a->within_channel)
        v->steps = fmin(size, nnref_dim_or_one(input->dim[a->layout ? 1 : 2])) *
                   fmin(size, nnref_dim_or_one(input->dim[a->layout ? 2 : 3]));
    else
        v->steps = fmin(size, nnref_dim_or_one(input->dim[a->layout ? input->rank - 1 : 1]));
}

/* Only the rank can be known. */
static void mean_over_unknown_axes(nnref_validator *v)
{
    nnref_dim count = v->in[1].dim[0];
    int32_t rank = v->in[0].rank;

    if (nnref_fail_unless(v, nnref_at_most(v, count, rank), "axis.repeated", "axes",
                          "axes has %s values for rank %" PRId32, nnref_dim_text(v, count), rank))
        return;
    nnref_job_condition(v->job, "axis.range", "axes", "the values of axes suit the input");
    if (!((const nnref_mean_attrs *)v->attrs)->keep_dims)
        rank = nnref_dim_known(count) ? rank - (int32_t)count.value : NNREF_UNKNOWN;
    nnref_infer_unknown(v, rank);
}

void nnref_check_mean(nnref_validator *v)
{
    nnref_mean_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0];
    nnref_ints list = {0};
    int32_t axes[NNREF_MAX_RANK], rank = 0;
    nnref_dim out[NNREF_MAX_RANK];

    if (v->in[1].name && !nnref_operand_ints(v, &v->in[1], &list)) {
        mean_over_unknown_axes(v);
        return;
    }
    if (!nnref_resolve_axes(v, list, axes))
        return;
    for (size_t i = 0; i < list.count; i++)
        a->reduced[axes[i]] = true;
    for (int32_t i = 0; i < input->rank; i++) {
        a->reduced[i] |= list.count == 0 && !a->empty_axes;
        v->steps *= a->reduced[i] ? nnref_dim_or_one(input->dim[i]) : 1;
        if (!a->reduced[i] || a->keep_dims)
            out[rank++] = a->reduced[i] ? nnref_dim_of(1) : input->dim[i];
    }
    nnref_infer(v, 0, rank, out);
}
