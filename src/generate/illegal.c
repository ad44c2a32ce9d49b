#include "generate/illegal.h"

#include "core/context.h"

enum { MANY_INPUTS = 5 };
enum { SMALL = 1 << 10, HOLDABLE = 1 << 18 }; /* elements of all inputs */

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

/* Each base gives a rule one mutant, chosen evenly among the smallest. */
static void note(nnref_violations *all, const char *id, size_t change, const nnref_draft *d)
{
    double elements = nnref_draft_elements(d);
    int size_class = (elements > SMALL) + (elements > HOLDABLE);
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

static bool has_enough_mutants(const nnref_violations *all, const char *id)
{
    for (const nnref_violation *v = all->at; v < all->at + all->count; v++)
        if (v->rule->id == id)
            return v->n_mutants > 2 || v->mutants[v->n_mutants - 1].base == all->n_bases - 1;
    return false;
}

/* Where a change broke several rules, repairs all but one. */
static nnref_status isolate(nnref_draft *d, const char *id)
{
    nnref_rule_set kept = {{id}, 1};
    nnref_status status = nnref_draft_repair(d, &kept, 0);

    return !status && !nnref_breaks_exactly(d->result, &kept) ? NNREF_ILLEGAL : status;
}

static nnref_status try_change(nnref_violations *all, nnref_draft *d, size_t change, bool on_data)
{
    nnref_status status = nnref_draft_check(d, on_data);
    nnref_rule_set broken = nnref_broken_rules(d->result);
    nnref_call changed = nnref_draft_call(d);

    if (status == NNREF_ILLEGAL && broken.count == 1)
        note(all, broken.ids[0], change, d);
    for (size_t i = 0; !on_data && broken.count > 1 && i < broken.count && !nnref_is_fatal(status); i++) {
        if (has_enough_mutants(all, broken.ids[i]))
            continue;
        status = nnref_draft_start(d, &changed, 0) ? isolate(d, broken.ids[i]) : NNREF_NO_MEMORY;
        if (!status)
            note(all, broken.ids[i], change, d);
    }
    return nnref_is_fatal(status) ? status : NNREF_OK;
}

nnref_status nnref_find_violations(nnref_violations *all, nnref_sample *base)
{
    nnref_arena arena = {.allocator = all->context->allocator};
    nnref_status status = NNREF_OK;
    nnref_draft d = {all->context, &arena};

    /* With many inputs there are more changes and each costs more, so the bases share them. */
    size_t step = 1 + base->call->n_inputs / MANY_INPUTS;
    all->bases[all->n_bases++] = base;
    for (size_t change = all->n_bases % step; !status; change += step) {
        nnref_walk w = {&d, change};
        nnref_arena_reset(&arena);
        if (!nnref_draft_start(&d, base->call, 1))
            status = NNREF_NO_MEMORY;
        else if (nnref_mutate(&w, base->call))
            status = try_change(all, &d, change, w.on_data);
        else
            break;
    }
    nnref_result_free(d.result);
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
    const nnref_violation *v = &all->at[number % all->count];
    const nnref_mutant *mutant = &v->mutants[number / all->count % v->n_mutants];
    const nnref_call *legal = all->bases[mutant->base]->call;
    nnref_arena arena = {.allocator = all->context->allocator};
    nnref_sampler s = {{all->context, &arena}, {.values = NNREF_SMALL}, seed};
    nnref_walk w = {&s.d, mutant->change};
    nnref_status status = NNREF_NO_MEMORY;

    if (nnref_draft_start(&s.d, legal, 1) && nnref_mutate(&w, legal))
        status = w.on_data ? NNREF_OK : isolate(&s.d, v->rule->id);
    if (!status) {
        fill_gaps(&s);
        status = nnref_draft_finish(&s.d, &(nnref_rule_set){{v->rule->id}, 1}, sample);
    }
    nnref_result_free(s.d.result);
    nnref_arena_free(&arena);
    if (!status)
        (*sample)->description = nnref_arena_printf(nnref_sample_arena(*sample), "breaks %s", v->rule->id);
    return status;
}
