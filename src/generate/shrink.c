/* Shrinking is greedy: it makes one reduction, repairs what that broke, and keeps the result if it is simpler and the
 * implementation still fails on it. */
#include "core/context.h"
#include "generate/simplify.h"
#include "graph/graph.h"

enum { DEFAULT_TRIALS = 2000, FIX_CHOICES = 2 };

typedef struct shrinker {
    const nnref_context *context;
    nnref_shrinking how;
    nnref_arena arena;
    nnref_rule_set rules;
    nnref_sample *best;
    nnref_complexity complexity;
    uint64_t refused; /* a digest of the last candidate that passed: the other fix often leads to the same one */
} shrinker;

/* NNREF_OK if the draft is the new best. */
static nnref_status offer(shrinker *s, nnref_draft *d, size_t preference, bool *needed_fix)
{
    nnref_result *result = NULL;
    nnref_sample *candidate = NULL;

    if (d->in.count && !nnref_rule_set_has(&s->rules, "output.shape"))
        nnref_draft_forget_shapes(d);
    nnref_status status = nnref_draft_check(s->context, d, false, &result);
    *needed_fix = status == NNREF_ILLEGAL && !s->rules.count;
    if (status == NNREF_ILLEGAL)
        status = nnref_draft_repair(s->context, d, &s->rules, preference, &result);
    nnref_result_free(result);
    nnref_complexity complexity = nnref_complexity_of(d);
    if (status || !nnref_is_simpler(&complexity, &s->complexity) || complexity.digest == s->refused)
        return status ? status : NNREF_MISMATCH;
    status = nnref_draft_finish(s->context, d, &s->rules, &candidate);
    if (status)
        return status;
    s->how.max_trials--;
    if (!s->how.same_failure(s->how.user, candidate)) {
        s->refused = complexity.digest;
        nnref_sample_free(candidate);
        return NNREF_MISMATCH;
    }
    nnref_sample_free(s->best);
    s->best = candidate;
    s->complexity = complexity;
    return NNREF_OK;
}

/* NNREF_OK if reduction `number` was kept. `*exists` is false past the last. */
static nnref_status try_candidate(shrinker *s, nnref_simplify_fn *simplify, size_t number, bool *exists)
{
    nnref_status status = NNREF_MISMATCH;
    bool needed_fix = true;
    nnref_draft d;

    for (size_t i = 0; status && !nnref_is_fatal(status) && needed_fix && s->how.max_trials && i < FIX_CHOICES; i++) {
        nnref_arena_reset(&s->arena);
        if (!nnref_draft_start(&d, &s->arena, s->best->call, 0))
            return NNREF_NO_MEMORY;
        *exists = simplify(&d, number);
        if (!*exists)
            break;
        status = offer(s, &d, i, &needed_fix);
    }
    return status;
}

/* Tries each reduction of one kind, and again while it succeeds. */
static nnref_status sweep(shrinker *s, nnref_simplify_fn *simplify, bool *progress)
{
    bool exists = true;

    for (size_t number = 0; exists && s->how.max_trials;) {
        nnref_status status = try_candidate(s, simplify, number, &exists);
        if (nnref_is_fatal(status))
            return status;
        *progress |= status == NNREF_OK;
        number += status != NNREF_OK;
    }
    return NNREF_OK;
}

/* Values come last: with most of them zero, a cut would rarely keep the few that matter. */
static nnref_status shrink(shrinker *s)
{
    nnref_status status = NNREF_OK;

    for (bool progress = true; !status && progress;) {
        progress = false;
        status = sweep(s, nnref_simplify_sizes, &progress);
        status = status ? status : sweep(s, nnref_simplify_arguments, &progress);
        if (!status && !progress)
            status = sweep(s, nnref_simplify_values, &progress);
    }
    return status;
}

static nnref_status start(shrinker *s, const nnref_call *call)
{
    nnref_status status = nnref_validate(s->context, call, NULL); /* which finds any misuse */
    nnref_draft d;

    if (status > NNREF_ILLEGAL || !nnref_op_find(call->op))
        return status > NNREF_ILLEGAL ? status : NNREF_BAD_ARGUMENT;
    if (!nnref_draft_start(&d, &s->arena, call, 0))
        return NNREF_NO_MEMORY;
    s->complexity = nnref_complexity_of(&d);
    status = nnref_draft_record(s->context, &d, &s->best);
    for (; !status && s->rules.count < s->best->n_rules; s->rules.count++)
        s->rules.ids[s->rules.count] = s->best->rules[s->rules.count];
    return status;
}

nnref_status nnref_shrink(const nnref_context *context, const nnref_call *call, const nnref_shrinking *shrinking,
                          nnref_sample **sample)
{
    shrinker s = {context, .arena = {.allocator = nnref_context_or_default(context)->allocator}};

    if (sample)
        *sample = NULL;
    if (!sample ||
        !nnref_import(&s.how, sizeof s.how, shrinking, offsetof(nnref_shrinking, max_trials) + sizeof(int64_t)) ||
        !s.how.same_failure || s.how.max_trials < 0)
        return NNREF_BAD_ARGUMENT;
    s.how.max_trials = s.how.max_trials ? s.how.max_trials : DEFAULT_TRIALS;
    nnref_status status = start(&s, call);
    status = status ? status : shrink(&s);
    nnref_arena_free(&s.arena);
    if (status)
        nnref_sample_free(s.best);
    else
        *sample = s.best;
    return status;
}
