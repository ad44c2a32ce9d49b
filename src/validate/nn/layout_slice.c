/* nn.slice. */
#include "families/layout.h"
#include "validate/checks.h"

enum { INPUT, STARTS, ENDS, AXES, STEPS };

static bool holds(nnref_claim claim)
{
    return claim.truth == NNREF_TRUE;
}

/* A start or an end as a place from `low` to `high`. A negative one counts from the end, so its sign must be known;
 * else this gives poison. Exporters write "no limit" as the ends of int64, which must not overflow. */
static nnref_dim place(nnref_validator *v, nnref_dim index, nnref_dim size, nnref_dim low, nnref_dim high)
{
    const int64_t beyond = INT64_C(1) << 61; /* any size */

    if (nnref_dim_known(index))
        index = nnref_dim_of(nnref_clip(index.value, -beyond, beyond));
    if (holds(nnref_at_most(v, index, -1)))
        index = nnref_dim_add(v, index, size);
    else if (!holds(nnref_at_least(v, index, 0)))
        return nnref_dim_poison();
    return nnref_dim_min(v, nnref_dim_max(v, index, low), high);
}

/* The output's size along the axis of entry `i`. */
static nnref_dim sliced_size(nnref_validator *v, int64_t i, int32_t axis)
{
    nnref_slice_attrs *a = v->attrs;
    nnref_dim size = v->in[INPUT].dim[axis], zero = nnref_dim_of(0), last = nnref_dim_affine(v, size, 1, -1);
    nnref_dim step = v->in[STEPS].name ? nnref_operand_dim(v, &v->in[STEPS], i) : nnref_dim_of(1);
    nnref_dim start = nnref_operand_dim(v, &v->in[STARTS], i), end = nnref_operand_dim(v, &v->in[ENDS], i), distance;

    if (nnref_fail_unless(v, nnref_either(v, nnref_at_least(v, step, 1), nnref_at_most(v, step, -1)), "slice.step",
                          "steps", "steps[%" PRId64 "] is 0", i) ||
        nnref_dim_is_poison(size))
        return nnref_dim_poison();
    if (!nnref_dim_known(step))
        return nnref_dim_fresh(v->job, NULL, axis, 0);
    bool forward = step.value > 0;
    if (forward) {
        start = place(v, start, size, zero, size);
        distance = nnref_dim_sub(v, place(v, end, size, zero, size), start);
    } else {
        start = place(v, start, size, zero, last);
        distance = nnref_dim_sub(v, start, place(v, end, size, nnref_dim_of(-1), last));
    }
    if (nnref_dim_is_poison(distance))
        return nnref_dim_fresh(v->job, NULL, axis, 0);
    a->start[axis] = start.value;
    a->step[axis] = step.value;
    nnref_dim stride = nnref_dim_of(forward ? step.value : -nnref_max(step.value, -INT64_MAX));
    return nnref_dim_div_up_by_dim(v, nnref_dim_max(v, distance, zero), stride);
}

/* False after a finding. */
static bool check_lists(nnref_validator *v)
{
    nnref_dim count = v->in[STARTS].dim[0];
    bool usable =
        !nnref_fail_unless(v, nnref_at_most(v, count, v->in[INPUT].rank), "layout.length", "starts",
                           "starts has %s values for rank %" PRId32, nnref_dim_text(v, count), v->in[INPUT].rank);

    for (const nnref_operand *list = &v->in[STARTS]; list <= &v->in[STEPS]; list++) {
        if (!list->name)
            continue;
        usable &= nnref_check_index_type(v, list);
        usable &= !nnref_dim_is_poison(nnref_check_agree(v, "layout.length", "the length", &v->in[STARTS], 0, list, 0));
    }
    return usable;
}

void nnref_check_nn_slice(nnref_validator *v)
{
    nnref_slice_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[INPUT];
    nnref_dim count = v->in[STARTS].dim[0];
    nnref_ints list = {(size_t)count.value};
    int32_t axes[NNREF_MAX_RANK];

    if (!check_lists(v))
        return;
    if (!nnref_dim_known(count) || (v->in[AXES].name && !nnref_operand_ints(v, &v->in[AXES], &list))) {
        nnref_infer_unknown(v, input->rank, "axis.range", "axes", "axes and steps");
        return;
    }
    for (int32_t i = 0; i < input->rank; i++)
        a->step[i] = 1;
    if (!nnref_resolve_axes(v, list, input->rank, axes))
        return;
    nnref_dim *out = nnref_infer(v, 0, input->rank, input->dim);
    for (int64_t i = 0; i < count.value; i++)
        out[axes[i]] = sliced_size(v, i, axes[i]);
}
