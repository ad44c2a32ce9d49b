/* Recipes for the reductions. */
#include "generate/sampler.h"

static void mean(nnref_sampler *s)
{
    int64_t axes[NNREF_MAX_RANK], count = nnref_draw_axes(s, axes);

    if (s->goal.values != NNREF_NEARLY_EQUAL && !nnref_one_in(s, 6))
        nnref_draft_list(&s->d, "axes", NNREF_INT64, axes, count);
}

static void reduce_data_set(nnref_sampler *s)
{
    const nnref_tensor *input = nnref_first(s);
    int32_t summed = nnref_chosen_axis(s);
    int64_t period[NNREF_MAX_RANK];

    for (int32_t axis = 0; axis < NNREF_MAX_RANK; axis++)
        period[axis] = axis == summed ? input->shape[axis] : 1;
    nnref_fill_data_set(s, 0, 0, input->shape[summed], period, 0);
}

const nnref_recipe nnref_reduce_recipes[] = {
    {{NNREF_REDUCTION | NNREF_SUM, .tosa = true}, .data_set = reduce_data_set},
    {{NNREF_REDUCTION, .input = "axes"}, mean, .cases = 200},
    {{0}},
};
