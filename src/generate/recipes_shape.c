/* Recipes for the operators on shapes. Their rules read every value, so all are drawn before the repair. */
#include "generate/sampler.h"

/* Sizes that are powers of two, or next to one, try the rounding of quotients and logarithms. */
static int64_t draw_entry(nnref_sampler *s)
{
    if (s->goal.values == NNREF_SPECIAL || s->goal.values == NNREF_EXTREME) {
        int64_t power = INT64_C(1) << nnref_draw(s, 0, 4);
        return power + nnref_draw(s, -1, 1);
    }
    return nnref_draw(s, s->goal.values == NNREF_NEGATIVE && nnref_one_in(s, 4) ? -30 : 1, 30);
}

static void draw_sizes(nnref_sampler *s, nnref_tensor *shape, int64_t length)
{
    nnref_sizes(shape)[0] = length;
    nnref_view view = nnref_draft_write(&s->d, shape);
    for (int64_t i = 0; i < view.count; i++)
        nnref_store(&view, i, nnref_int(draw_entry(s)));
}

static void shapes(nnref_sampler *s)
{
    int64_t longest = s->d.context->level->max_shape_len, length = NNREF_PICK(s, 0, 1, 1, 2, 3, 4, 6, longest);
    bool is_list = s->d.op->signature.inputs->flags & NNREF_PORT_LIST;

    for (size_t i = 0; i < s->d.in.count; i++)
        if (s->d.in.at[i].dtype == NNREF_SHAPE)
            draw_sizes(s, &s->d.in.at[i], is_list ? nnref_draw(s, 1, 4) : length);
}

static void slice(nnref_sampler *s)
{
    shapes(s);
    int64_t length = nnref_max(nnref_first(s)->shape[0], 1);
    int64_t start = nnref_draw(s, 0, length - 1), size = nnref_draw(s, 1, length - start);
    nnref_draft_list(&s->d, "start", NNREF_INT32, &start, 1);
    nnref_draft_list(&s->d, "size", NNREF_INT32, &size, 1);
}

static void equal_shapes(nnref_sampler *s)
{
    shapes(s);
    nnref_view both[] = {nnref_draft_write(&s->d, &s->d.in.at[0]), nnref_draft_write(&s->d, &s->d.in.at[1])};
    for (int64_t i = 0; i < nnref_min(both[0].count, both[1].count); i++) {
        nnref_store(&both[1], i, nnref_load(&both[0], i));
        if (nnref_draft_int(&s->d, "allow_broadcast") && nnref_one_in(s, 2))
            nnref_store(&both[nnref_draw(s, 0, 1)], i, nnref_int(1));
    }
}

const nnref_recipe nnref_shape_recipes[] = {
    {{NNREF_ON_SHAPES, .input = "start"}, slice},
    {{NNREF_ON_SHAPES, .attribute = "allow_broadcast"}, equal_shapes},
    {{NNREF_ON_SHAPES}, shapes},
    {{0}},
};
