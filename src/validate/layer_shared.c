/* Rules that several framework layers have. */
#include "validate/layer_checks.h"

bool nnref_resolve_axis(nnref_validator *v, int64_t *axis)
{
    if (!nnref_check_axis(v, *axis, -v->in[0].rank))
        return false;
    *axis += *axis < 0 ? v->in[0].rank : 0;
    return true;
}

bool nnref_resolve_axes(nnref_validator *v, nnref_ints list, int32_t axes[NNREF_MAX_RANK])
{
    bool used[NNREF_MAX_RANK] = {false};
    int32_t rank = v->in[0].rank;

    for (size_t i = 0; i < list.count; i++) {
        if (nnref_fail_if(v, list.at[i] < -rank || list.at[i] >= rank, "axis.range", "axes",
                          "axes holds %" PRId64 ", but %s has rank %" PRId32, list.at[i], v->in[0].name, rank))
            return false;
        int32_t axis = (int32_t)(list.at[i] + (list.at[i] < 0 ? rank : 0));
        if (nnref_fail_if(v, used[axis], "axis.repeated", "axes", "axes %s has axis %" PRId32 " twice",
                          nnref_list_text(v, list), axis))
            return false;
        used[axis] = true;
        axes[i] = axis;
    }
    return true;
}

bool nnref_operand_ints(nnref_validator *v, const nnref_operand *operand, nnref_ints *list)
{
    const nnref_view *values = &operand->values;

    *list = (nnref_ints){0};
    if (nnref_dim_is(operand->dim[0], 0))
        return true;
    if (!values->data || nnref_is_float(values->dtype))
        return false;
    int64_t *at = NNREF_NEW(&v->job->scratch, int64_t, (size_t)values->count);
    for (int64_t i = 0; at && i < values->count; i++)
        at[i] = nnref_load(values, i).i;
    *list = (nnref_ints){at ? (size_t)values->count : 0, at};
    return at != NULL;
}

void nnref_infer_unknown(nnref_validator *v, int32_t rank)
{
    nnref_dim *out = nnref_infer(v, 0, rank, NULL);

    for (int32_t i = 0; i < rank; i++)
        out[i] = nnref_dim_fresh(v->job, NULL, i, 0);
}

nnref_dim nnref_dims_product(nnref_validator *v, const nnref_operand *operand, int32_t begin, int32_t end)
{
    return nnref_operand_count(v, &(nnref_operand){.rank = end - begin, .dim = operand->dim + begin});
}

double nnref_dim_or_one(nnref_dim dim)
{
    return nnref_dim_known(dim) ? (double)dim.value : 1;
}

void nnref_check_onto_first(nnref_validator *v, const nnref_operand *operand)
{
    const nnref_operand *first = &v->in[0];
    int32_t extra = first->rank - operand->rank;
    nnref_claim fits = nnref_claim_of(extra >= 0);

    for (int32_t i = 0; extra >= 0 && i < operand->rank; i++)
        fits = nnref_both(
            v, fits,
            nnref_either(v, nnref_eq(v, operand->dim[i], first->dim[i + extra]), nnref_is(v, operand->dim[i], 1)));
    nnref_fail_unless(v, fits, "broadcast.limit", operand->name, "%s %s cannot be broadcast to %s %s", operand->name,
                      nnref_shape_text(v, operand), first->name, nnref_shape_text(v, first));
}

void nnref_check_one_element(nnref_validator *v, const nnref_operand *operand, const char *rule)
{
    if (operand->name)
        nnref_fail_unless(v, nnref_is(v, nnref_operand_count(v, operand), 1), rule, operand->name,
                          "%s has shape %s, not one element", operand->name, nnref_shape_text(v, operand));
}

void nnref_narrow_attr(nnref_validator *v, const char *name, nnref_dtype dtype, double *value)
{
    nnref_tensor element = {.dtype = dtype, .data = &(int64_t){0}};

    if (nnref_is_float(dtype))
        *value = nnref_round(dtype, *value);
    else
        nnref_fail_if(v, dtype && !nnref_tensor_set(&element, 0, *value), "attribute.value", name,
                      "%s is %g, which is not a value of type %s", name, *value, nnref_type_text(dtype));
}
