/* A legal case is drawn from the operator's row, changed by its recipe, repaired, given values and run. Whatever is
 * still illegal then is drawn again. */
#include "core/context.h"
#include "generate/maker.h"

enum {
    SPARE_TENSORS = 32,
    MIN_DOT_PRODUCTS = 1000,
    MOST_ELEMENTS = 6000, /* of the inputs, and of an output */
    MOST_DEEP_ELEMENTS = 40000
};

static bool is_empty(const nnref_recipe *recipe)
{
    return !recipe->shape && !recipe->values && !recipe->cases && !recipe->data_set;
}

const nnref_recipe *nnref_recipe_for(const nnref_op *op)
{
    static const nnref_recipe *const lists[] = {nnref_window_recipes, nnref_layout_recipes, nnref_number_recipes};
    static const nnref_recipe none;

    for (size_t i = 0; i < NNREF_COUNT(lists); i++)
        for (const nnref_recipe *recipe = lists[i]; !is_empty(recipe); recipe++)
            if (nnref_op_matches(op, &recipe->ops))
                return recipe;
    return &none;
}

static bool is_small_enough(const nnref_maker *m, const nnref_result *result)
{
    bool large = m->aim.flavour == NNREF_LEVEL || m->aim.data_set != NNREF_NO_DATA_SET;
    int64_t most = large ? MOST_DEEP_ELEMENTS : MOST_ELEMENTS;

    for (size_t i = 0; i < nnref_result_output_count(result); i++)
        if (nnref_tensor_count(nnref_result_output(result, i)) > most)
            return false;
    return nnref_draft_elements(&m->d) <= (double)most;
}

/* Grows the batch until a data set has enough outputs for its statistics. */
static void grow_batch(nnref_maker *m, const nnref_result *result)
{
    nnref_tensor *input = nnref_first(m);
    int32_t axis = nnref_draft_attr(&m->d, "axis") && nnref_chosen_axis(m) == 0;

    nnref_sizes(input)[axis] *= nnref_div_ceil(MIN_DOT_PRODUCTS, nnref_tensor_count(nnref_result_output(result, 0)));
}

static nnref_status settle_shapes(const nnref_context *context, nnref_maker *m, nnref_result **result)
{
    static const nnref_rule_set none;
    size_t preference = nnref_one_in(m, 4);
    nnref_status status = nnref_draft_repair(context, &m->d, &none, preference, result);

    if (!status && m->aim.data_set != NNREF_NO_DATA_SET) {
        grow_batch(m, *result);
        status = nnref_draft_repair(context, &m->d, &none, 0, result);
        if (!status && nnref_tensor_count(nnref_result_output(*result, 0)) < MIN_DOT_PRODUCTS)
            return NNREF_ILLEGAL;
    }
    return status || is_small_enough(m, *result) ? status : NNREF_ILLEGAL;
}

static void draw_shapes(nnref_maker *m)
{
    bool roomy = !m->aim.tiny && m->aim.flavour != NNREF_LEVEL;
    bool needs_many = m->aim.flavour == NNREF_SPECIAL || m->aim.flavour == NNREF_TIES;

    m->wide_sizes = roomy ? (int)NNREF_PICK(m, needs_many, 1, 1, 1, 2) : 0;
    m->deep = !m->aim.tiny && m->aim.flavour == NNREF_LEVEL;
    nnref_draw_arguments(m);
    if (m->recipe->shape) {
        m->wide_sizes = roomy ? (int)NNREF_PICK(m, 0, 1, 1, 2) : 0;
        m->deep = !m->aim.tiny && m->aim.flavour == NNREF_LEVEL;
        m->recipe->shape(m);
    }
    if (roomy && !nnref_op_is_tosa(m->d.op) && m->d.in.count && nnref_first(m)->rank > 0 && nnref_one_in(m, 50))
        nnref_sizes(nnref_first(m))[0] = 0;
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
static bool coarsen(nnref_maker *m, const nnref_sample *sample)
{
    nnref_tensor *scale = nnref_input(m, "output_scale");

    if (!scale || m->aim.tiny || !is_mostly_saturated(&sample->expected[0]))
        return false;
    nnref_view view = nnref_draft_write(&m->d, scale);
    for (int64_t i = 0; i < view.count; i++)
        nnref_store(&view, i, nnref_real(16 * nnref_load(&view, i).f));
    return true;
}

static nnref_status add_values(const nnref_context *context, nnref_maker *m, nnref_sample **sample)
{
    static const nnref_rule_set none;

    m->d.data_set = m->aim.data_set;
    if (m->aim.data_set != NNREF_NO_DATA_SET)
        m->recipe->data_set(m);
    nnref_draw_values(m);
    if (m->recipe->values && !m->d.arena->failed)
        m->recipe->values(m);
    nnref_status status = nnref_draft_finish(context, &m->d, &none, sample);
    for (int tries = 0; !status && tries < 2 && coarsen(m, *sample); tries++) {
        nnref_sample_free(*sample);
        status = nnref_draft_finish(context, &m->d, &none, sample);
    }
    return status;
}

static nnref_status attempt(const nnref_context *context, nnref_maker *m, nnref_sample **sample)
{
    static const int calm[] = {0, 1, 4, 16};
    nnref_result *result = NULL;

    draw_shapes(m);
    nnref_status status = settle_shapes(context, m, &result);
    nnref_result_free(result);
    if (status)
        return status;
    nnref_call bare = nnref_draft_call(&m->d);
    status = NNREF_ILLEGAL;
    for (size_t i = 0; status == NNREF_ILLEGAL && i < NNREF_COUNT(calm); i++) {
        m->calm = calm[i];
        status = nnref_draft_start(&m->d, m->d.arena, &bare, 0) ? add_values(context, m, sample) : NNREF_NO_MEMORY;
    }
    m->calm = 0;
    return status;
}

nnref_status nnref_make_legal(const nnref_context *context, const nnref_op *op, nnref_aim aim, uint64_t seed,
                              int attempts, nnref_sample **sample)
{
    nnref_arena arena = {.allocator = context->allocator};
    nnref_maker m = {.aim = aim, .recipe = nnref_recipe_for(op), .dice = seed};
    nnref_status status = NNREF_ILLEGAL;

    if (nnref_needs_graph(op))
        return nnref_make_graph(context, op, aim, NULL, seed, attempts, sample);
    *sample = NULL;
    for (int i = 0; status && !nnref_is_fatal(status) && i < attempts; i++) {
        if (i >= attempts / 4) { /* the aim itself may be what a target refuses */
            m.aim.turn = nnref_random_next(&m.dice);
            m.aim.flavour =
                aim.data_set == NNREF_NO_DATA_SET ? (nnref_flavour)nnref_draw(&m, 0, NNREF_SMALL) : aim.flavour;
        }
        nnref_arena_reset(&arena);
        status = nnref_draft_start(&m.d, &arena, &(nnref_call){.op = op->name}, SPARE_TENSORS)
                     ? attempt(context, &m, sample)
                     : NNREF_NO_MEMORY;
    }
    nnref_arena_free(&arena);
    if (status)
        return nnref_is_fatal(status) ? status : NNREF_ILLEGAL;
    (*sample)->description = aim.data_set == NNREF_NO_DATA_SET
                                 ? nnref_flavour_name(m.aim.flavour)
                                 : nnref_arena_printf(nnref_sample_arena(*sample), "data set %d", aim.data_set);
    return NNREF_OK;
}
