/* Recipes for softmax and the normalizations. */
#include "generate/sampler.h"

static void batch_norm(nnref_sampler *s)
{
    for (size_t i = 1; i <= 4; i++)
        nnref_draft_reshape(&s->d, &s->d.in.at[i], 1, &nnref_first(s)->shape[nnref_chosen_axis(s)]);
}

static void batch_norm_values(nnref_sampler *s)
{
    nnref_make_positive(s, nnref_input(s, "variance"));
}

static void layer_norm(nnref_sampler *s)
{
    int32_t axis = nnref_chosen_axis(s);

    for (size_t i = 1; i < s->d.in.count; i++)
        nnref_draft_reshape(&s->d, &s->d.in.at[i], nnref_first(s)->rank - axis, nnref_first(s)->shape + axis);
}

static void lp_norm(nnref_sampler *s)
{
    nnref_draft_set_int(&s->d, "p", nnref_draw(s, 1, 2));
}

/* With the default alpha, the neighbours would hardly count. */
static void lrn(nnref_sampler *s)
{
    nnref_tensor *input = nnref_first(s);

    nnref_limit_sizes(s, 33);
    for (; input->rank < 4 && !nnref_one_in(s, 4); input->rank++)
        nnref_sizes(input)[input->rank] = nnref_draw(s, 1, 3);
    nnref_draft_set_int(&s->d, "size", NNREF_PICK(s, 1, 2, 3, 3, 4, 5, 5));
    nnref_draft_set_real(&s->d, "alpha", NNREF_PICK_REAL(s, 0x1p-13, 0.125, 0.5, 1));
}

const nnref_recipe nnref_norm_recipes[] = {
    {{NNREF_SOFTMAX}, .cases = 300},
    {{NNREF_NORMALIZATION, .input = "variance"}, batch_norm, batch_norm_values},
    {{NNREF_NORMALIZATION, .input = "gamma"}, layer_norm},
    {{NNREF_NORMALIZATION, .attribute = "p"}, lp_norm},
    {{NNREF_NORMALIZATION, .attribute = "size"}, lrn},
    {{0}},
};
