/* A legal case is drawn from the operator's row, changed by its recipe, repaired, given values and run. Whatever is
 * still illegal then is drawn again. */
#include "core/context.h"
#include "generate/sampler.h"

enum {
    SPARE_TENSORS = 32,
    MIN_DOT_PRODUCTS = 1000,
    MOST_ELEMENTS = 6000, /* of the inputs, and of an output */
    MOST_LONG_ELEMENTS = 40000
};

/* An operator gets the first recipe that matches. Each family's list ends with an empty one. */
/* clang-format off */
#define FAMILIES(X) \
    X(window) X(matrix) X(transform) X(reduce) X(elementwise) X(convert) X(shape) X(layout) \
    X(index) X(resize) X(norm) X(recurrent)
/* clang-format on */
#define DECLARE(family) extern const nnref_recipe nnref_##family##_recipes[];
#define RECIPES_OF(family) nnref_##family##_recipes,

FAMILIES(DECLARE)

static const nnref_rule_set no_rules;

static bool is_empty(const nnref_recipe *recipe)
{
    return !recipe->shape && !recipe->values && !recipe->cases && !recipe->data_set;
}

const nnref_recipe *nnref_recipe_for(const nnref_op *op)
{
    static const nnref_recipe *const lists[] = {FAMILIES(RECIPES_OF)};
    static const nnref_recipe none;

    for (size_t i = 0; i < NNREF_COUNT(lists); i++)
        for (const nnref_recipe *recipe = lists[i]; !is_empty(recipe); recipe++)
            if (nnref_op_matches(op, &recipe->ops))
                return recipe;
    return &none;
}

static int64_t output_count(const nnref_sampler *s, size_t index)
{
    return nnref_tensor_count(nnref_result_output(s->d.result, index));
}

static bool is_small_enough(const nnref_sampler *s)
{
    bool large = s->goal.values == NNREF_NEARLY_EQUAL || s->goal.data_set != NNREF_NO_DATA_SET;
    int64_t most = large ? MOST_LONG_ELEMENTS : MOST_ELEMENTS;

    for (size_t i = 0; i < nnref_result_output_count(s->d.result); i++)
        if (output_count(s, i) > most)
            return false;
    return nnref_draft_elements(&s->d) <= (double)most;
}

/* Grows the batch until a data set has enough outputs for its statistics. */
static nnref_status grow_batch(nnref_sampler *s)
{
    int32_t axis = nnref_draft_attr(&s->d, "axis") && nnref_chosen_axis(s) == 0;

    nnref_sizes(nnref_first(s))[axis] *= nnref_div_ceil(MIN_DOT_PRODUCTS, output_count(s, 0));
    nnref_status status = nnref_draft_repair(&s->d, &no_rules, 0);
    return !status && output_count(s, 0) < MIN_DOT_PRODUCTS ? NNREF_ILLEGAL : status;
}

static void draw_shapes(nnref_sampler *s, const nnref_recipe *recipe)
{
    bool roomy = !s->goal.minimal && s->goal.values != NNREF_NEARLY_EQUAL;
    bool needs_many = s->goal.values == NNREF_SPECIAL || s->goal.values == NNREF_TIES;

    s->wide_sizes = roomy ? (int)NNREF_PICK(s, needs_many, 1, 1, 1, 2) : 0;
    s->long_axis = !s->goal.minimal && s->goal.values == NNREF_NEARLY_EQUAL;
    nnref_draw_arguments(s);
    if (recipe->shape) {
        s->wide_sizes = roomy ? (int)NNREF_PICK(s, 0, 1, 1, 2) : 0;
        s->long_axis = !s->goal.minimal && s->goal.values == NNREF_NEARLY_EQUAL;
        recipe->shape(s);
        nnref_fill_input_blocks(s);
    }
    if (roomy && !nnref_op_is_tosa(s->d.op) && s->d.in.count && nnref_first(s)->rank > 0 && nnref_one_in(s, 50))
        nnref_sizes(nnref_first(s))[0] = 0;
}

static bool is_mostly_saturated(const nnref_tensor *output)
{
    const nnref_format *t = &nnref_dtypes[output->dtype];
    int64_t count = nnref_is_float(output->dtype) ? 0 : nnref_tensor_count(output), saturated = 0;

    for (int64_t i = 0; i < count; i++)
        saturated += nnref_tensor_get_int(output, i) == t->min || nnref_tensor_get_int(output, i) == t->max;
    return 3 * saturated > 2 * count;
}

/* Saturated outputs hide faults, so their scale is made coarser. False if there is no need, or no way. */
static bool coarsen(nnref_sampler *s, const nnref_sample *sample)
{
    nnref_tensor *scale = nnref_input(s, "output_scale");

    if (!scale || s->goal.minimal || !is_mostly_saturated(&sample->expected[0]))
        return false;
    nnref_view view = nnref_draft_write(&s->d, scale);
    for (int64_t i = 0; i < view.count; i++)
        nnref_store(&view, i, nnref_real(16 * nnref_load(&view, i).f));
    return true;
}

static nnref_status add_values(nnref_sampler *s, const nnref_recipe *recipe, nnref_sample **sample)
{
    s->d.data_set = s->goal.data_set;
    if (s->goal.data_set != NNREF_NO_DATA_SET)
        recipe->data_set(s);
    nnref_draw_values(s);
    if (recipe->values && !s->d.arena->failed)
        recipe->values(s);
    nnref_status status = nnref_draft_finish(&s->d, &no_rules, sample);
    for (int tries = 0; !status && tries < 2 && coarsen(s, *sample); tries++) {
        nnref_sample_free(*sample);
        status = nnref_draft_finish(&s->d, &no_rules, sample);
    }
    return status;
}

static nnref_status attempt(nnref_sampler *s, const nnref_op *op, nnref_sample **sample)
{
    static const int backoffs[] = {0, 1, 4, 16};
    const nnref_recipe *recipe = nnref_recipe_for(op);

    nnref_arena_reset(s->d.arena);
    if (!nnref_draft_start(&s->d, &(nnref_call){.op = op->name}, SPARE_TENSORS))
        return NNREF_NO_MEMORY;
    draw_shapes(s, recipe);
    nnref_status status = nnref_draft_repair(&s->d, &no_rules, nnref_one_in(s, 4));
    if (!status && s->goal.data_set != NNREF_NO_DATA_SET)
        status = grow_batch(s);
    if (status)
        return status;
    if (!is_small_enough(s))
        return NNREF_ILLEGAL;
    nnref_call bare = nnref_draft_call(&s->d);
    status = NNREF_ILLEGAL;
    for (size_t i = 0; status == NNREF_ILLEGAL && i < NNREF_COUNT(backoffs); i++) {
        s->backoff = backoffs[i];
        status = nnref_draft_start(&s->d, &bare, 0) ? add_values(s, recipe, sample) : NNREF_NO_MEMORY;
    }
    s->backoff = 0;
    return status;
}

nnref_status nnref_make_legal(const nnref_context *context, const nnref_op *op, nnref_goal goal, uint64_t seed,
                              int attempts, nnref_sample **sample)
{
    nnref_arena arena = {.allocator = context->allocator};
    nnref_sampler s = {{context, &arena}, goal, seed};
    nnref_status status = NNREF_ILLEGAL;

    if (nnref_needs_graph(op))
        return nnref_make_graph(context, op, goal, NULL, seed, attempts, sample);
    *sample = NULL;
    for (int i = 0; status && !nnref_is_fatal(status) && i < attempts; i++) {
        if (i >= attempts / 4) { /* the goal itself may be what a target refuses */
            s.goal.number = nnref_random_next(&s.rng);
            if (goal.data_set == NNREF_NO_DATA_SET)
                s.goal.values = (nnref_value_kind)nnref_draw(&s, 0, NNREF_SMALL);
        }
        status = attempt(&s, op, sample);
    }
    nnref_result_free(s.d.result);
    nnref_arena_free(&arena);
    if (status)
        return nnref_is_fatal(status) ? status : NNREF_ILLEGAL;
    (*sample)->description = goal.data_set == NNREF_NO_DATA_SET
                                 ? nnref_value_kind_name(s.goal.values)
                                 : nnref_arena_printf(nnref_sample_arena(*sample), "data set %d", goal.data_set);
    return NNREF_OK;
}
