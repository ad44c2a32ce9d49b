#include "generate/illegal.h"

#include "core/context.h"

enum { MANY_INPUTS = 5 };
enum { SMALL = 1 << 10, HOLDABLE = 1 << 18 }; /* elements of all inputs */

static int size_class_of(const nnref_draft *d)
{
    double elements = nnref_draft_elements(d);

    return (elements > SMALL) + (elements > HOLDABLE);
}

static nnref_violation *violation_of(nnref_violations *all, const nnref_rule *rule)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->at[i].rule == rule)
            return &all->at[i];
    if (all->count == NNREF_MOST_VIOLATIONS)
        return NULL;
    all->at[all->count] = (nnref_violation){rule, INT32_MAX};
    return &all->at[all->count++];
}

/* Each start gives a rule one way, chosen evenly among the handiest. */
static void note(nnref_violations *all, const char *id, size_t change, int size_class)
{
    const nnref_rule *rule = nnref_rule_find(id);
    nnref_violation *v = rule && rule->verdict >= NNREF_UNPREDICTABLE ? violation_of(all, rule) : NULL;

    if (!v || size_class > v->size_class)
        return;
    if (size_class < v->size_class)
        v->n_mutants = 0;
    v->size_class = size_class;
    nnref_mutant *last = v->n_mutants ? &v->mutants[v->n_mutants - 1] : NULL;
    if (!last || last->base != all->n_bases - 1)
        v->mutants[v->n_mutants++] = (nnref_mutant){all->n_bases - 1, change};
    else if (nnref_random_next(&all->rng) % (++last->n_equal + 1) == 0)
        last->change = change;
}

static bool is_known(const nnref_violations *all, const char *id)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->at[i].rule->id == id)
            return all->at[i].n_mutants > 2 || all->at[i].mutants[all->at[i].n_mutants - 1].base == all->n_bases - 1;
    return false;
}

/* Where a change broke several rules, repairs all but one. */
static nnref_status isolate(const nnref_context *context, nnref_draft *d, const char *id)
{
    nnref_rule_set kept = {{id}, 1};
    nnref_result *result = NULL;
    nnref_status status = nnref_draft_repair(context, d, &kept, 0, &result);
    nnref_rule_set left = nnref_broken_rules(result);

    nnref_result_free(result);
    return status || nnref_same_rules(&left, &kept) ? status : NNREF_ILLEGAL;
}

static nnref_status try_isolating(nnref_violations *all, const nnref_draft *changed, const char *id, size_t change)
{
    nnref_call call = nnref_draft_call(changed);
    nnref_draft d;
    nnref_status status =
        nnref_draft_start(&d, changed->arena, &call, 0) ? isolate(all->context, &d, id) : NNREF_NO_MEMORY;

    if (!status)
        note(all, id, change, size_class_of(&d));
    return status;
}

static nnref_status try_change(nnref_violations *all, const nnref_draft *d, size_t change, bool on_data)
{
    nnref_result *result = NULL;
    nnref_status status = nnref_draft_check(all->context, d, on_data, &result);
    nnref_rule_set broken = nnref_broken_rules(result);

    nnref_result_free(result);
    if (status == NNREF_ILLEGAL && broken.count == 1)
        note(all, broken.ids[0], change, size_class_of(d));
    for (size_t i = 0; !on_data && broken.count > 1 && i < broken.count && !nnref_is_fatal(status); i++)
        if (!is_known(all, broken.ids[i]))
            status = try_isolating(all, d, broken.ids[i], change);
    return nnref_is_fatal(status) ? status : NNREF_OK;
}

nnref_status nnref_find_violations(nnref_violations *all, nnref_sample *base)
{
    nnref_arena arena = {.allocator = all->context->allocator};
    nnref_status status = NNREF_OK;
    nnref_draft d;
    bool on_data;

    /* With many inputs there are more changes and each costs more, so the starts share them. */
    size_t step = 1 + base->call->n_inputs / MANY_INPUTS;
    all->bases[all->n_bases++] = base;
    for (size_t change = all->n_bases % step; !status; change += step) {
        nnref_arena_reset(&arena);
        if (!nnref_draft_start(&d, &arena, base->call, 1))
            status = NNREF_NO_MEMORY;
        else if (nnref_mutate(&d, base->call, change, &on_data))
            status = try_change(all, &d, change, on_data);
        else
            break;
    }
    nnref_arena_free(&arena);
    return status;
}

/* The values of a case that validation refuses do not matter, but an implementation must be given some. */
static void fill_gaps(nnref_sampler *s)
{
    for (size_t i = 0; i < s->d.in.count; i++) {
        nnref_tensor *input = &s->d.in.at[i];
        int64_t count = nnref_tensor_count(input);
        if (!input->data && count >= 0 && count <= HOLDABLE && !nnref_draft_is_parameter(&s->d, input))
            nnref_draw_tensor(s, input);
    }
}

nnref_status nnref_make_illegal(const nnref_violations *all, uint64_t number, uint64_t seed, nnref_sample **sample)
{
    const nnref_violation *violation = &all->at[number % all->count];
    const nnref_mutant *mutant = &violation->mutants[number / all->count % violation->n_mutants];
    const nnref_call *legal = all->bases[mutant->base]->call;
    nnref_arena arena = {.allocator = all->context->allocator};
    nnref_sampler s = {.goal = {.values = NNREF_SMALL}, .rng = seed};
    nnref_status status = NNREF_NO_MEMORY;
    bool on_data;

    *sample = NULL;
    if (nnref_draft_start(&s.d, &arena, legal, 1) && nnref_mutate(&s.d, legal, mutant->change, &on_data))
        status = on_data ? NNREF_OK : isolate(all->context, &s.d, violation->rule->id);
    if (!status) {
        fill_gaps(&s);
        status = nnref_draft_finish(all->context, &s.d, &(nnref_rule_set){{violation->rule->id}, 1}, sample);
    }
    nnref_arena_free(&arena);
    if (!status)
        (*sample)->description = nnref_arena_printf(nnref_sample_arena(*sample), "breaks %s", violation->rule->id);
    return status;
}
