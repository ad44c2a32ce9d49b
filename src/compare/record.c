/* Putting judgements into the result. */
#include <stdlib.h>

#include "compare/comparator.h"
#include "compare/criterion.h"
#include "compare/summary.h"

/* A legal error this many times the reference's own is suspicious. TF32 operands give over 100. */
#define SUSPICIOUS_FACTOR 32.0
/* A bound that allows this much of the typical value proves little. */
#define WIDE_FRACTION 0.5

static int by_value(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

/* The node, and those before it whose outputs were not supplied: any of them may have made the error. */
static void find_span(nnref_comparator *cmp, size_t node, nnref_comparison *c)
{
    nnref_arena *scratch = &cmp->job->scratch;
    const size_t *order = cmp->plan.blocks[0].order;
    size_t stamp = cmp->job->result->n_comparisons, count = 1;
    int64_t *places = nnref_arena_copy(scratch, &(int64_t){(int64_t)cmp->nodes[node].place}, 1, sizeof *places);

    cmp->nodes[node].visited = stamp;
    for (size_t next = 0; places && next < count; next++) {
        const nnref_vertex *vertex = cmp->entry->nodes[order[places[next]]];
        for (size_t i = 0; places && i < vertex->node.n_inputs; i++) {
            const nnref_compared_wire *compared = &cmp->wires[vertex->inputs[i]];
            if (compared->holds_actual || compared->writer == NNREF_NONE ||
                cmp->nodes[compared->writer].visited == stamp ||
                cmp->nodes[compared->writer].place > cmp->nodes[node].place ||
                cmp->entry->nodes[compared->writer]->op->kind == NNREF_OP_CONSTANT)
                continue;
            cmp->nodes[compared->writer].visited = stamp;
            c->follows |= cmp->nodes[compared->writer].blamed;
            if (cmp->nodes[compared->writer].blamed)
                continue;
            places = nnref_arena_grow(scratch, places, count, sizeof *places);
            if (places)
                places[count++] = (int64_t)cmp->nodes[compared->writer].place;
        }
    }
    if (!places)
        return;
    qsort(places, count, sizeof *places, by_value);
    for (size_t i = 0; i < count; i++) {
        places[i] = (int64_t)order[places[i]];
        cmp->nodes[places[i]].blamed = true;
    }
    c->span = nnref_arena_copy(&cmp->job->result->arena, places, count, sizeof *places);
    c->n_span = c->span ? count : 0;
}

static nnref_comparison *add_comparison(nnref_comparator *cmp, size_t wire, const nnref_view *like, nnref_dtype dtype)
{
    nnref_result *result = cmp->job->result;
    nnref_comparison *all = nnref_arena_grow(&result->arena, result->comparisons, result->n_comparisons, sizeof *all);
    size_t node = cmp->wires[wire].writer;
    nnref_tensor tensor = {cmp->entry->wires[wire]->declared.name, dtype, like->rank, like->shape};

    if (!all)
        return NULL;
    nnref_comparison *c = &all[result->n_comparisons++];
    result->comparisons = all;
    *c = (nnref_comparison){.tensor = nnref_tensor_clone(&result->arena, &tensor),
                            .criterion = "",
                            .node = -1,
                            .count = like->count,
                            .error = NAN,
                            .reference_error = NAN};
    if (node != NNREF_NONE) {
        c->op = cmp->entry->nodes[node]->op->name;
        c->node = (int64_t)node;
        c->location = nnref_arena_text(&result->arena, cmp->entry->nodes[node]->node.location);
    }
    return c;
}

static void conclude(nnref_comparator *cmp, nnref_comparison *c)
{
    cmp->failed |= !c->pass;
    if (!c->pass && c->node >= 0)
        find_span(cmp, (size_t)c->node, c);
}

bool nnref_comparator_admits(nnref_comparator *cmp, size_t wire, const nnref_array *value)
{
    nnref_arena *arena = &cmp->job->result->arena, *scratch = &cmp->job->scratch;
    const nnref_tensor *actual = cmp->wires[wire].actual;
    nnref_tensor right = nnref_tensor_of(NULL, &value->view);

    if (actual && actual->dtype == value->declared && nnref_same_shape(actual, &right))
        return true;
    nnref_comparison *c = add_comparison(cmp, wire, &value->view, value->declared);
    if (c && actual) {
        c->problem = nnref_arena_printf(arena, "it is %s %s, but should be %s %s", nnref_dtype_name(actual->dtype),
                                        nnref_ints_text(scratch, actual->shape, (size_t)actual->rank),
                                        nnref_dtype_name(value->declared),
                                        nnref_ints_text(scratch, right.shape, (size_t)right.rank));
        conclude(cmp, c);
        if (cmp->diagnose && actual->dtype == value->declared)
            cmp->diagnose(cmp, wire, &(nnref_evidence){nnref_view_of(actual), value->view, value->view}, c);
    } else if (c) {
        c->problem = "the output is missing";
        cmp->failed = true;
    }
    return false;
}

static void warn(nnref_comparator *cmp, const nnref_comparison *c, const char *id, const char *message)
{
    nnref_result *result = cmp->job->result;
    nnref_warning *all = nnref_arena_grow(&result->arena, result->warnings, result->n_warnings, sizeof *all);

    if (all) {
        all[result->n_warnings++] = (nnref_warning){id, c->tensor.name, message};
        result->warnings = all;
    }
}

static double own_error(const nnref_score *score)
{
    return fmax(score->reference_error, score->rounding);
}

static bool is_suspicious(const nnref_comparison *c, const nnref_score *score)
{
    return nnref_is_float(c->tensor.dtype) && score->error > SUSPICIOUS_FACTOR * own_error(score);
}

static void look_twice(nnref_comparator *cmp, const nnref_comparison *c, const nnref_bound *bound,
                       const nnref_score *score)
{
    nnref_arena *arena = &cmp->job->result->arena;

    if (bound->measure == NNREF_MEASURE_DOT_PRODUCT && score->magnitude > 0 &&
        score->allowed >= WIDE_FRACTION * score->magnitude)
        warn(cmp, c, "bound-too-wide",
             nnref_arena_printf(arena, "the bound allows %.2g times the typical value, so passing it proves little",
                                score->allowed / score->magnitude));
    if (is_suspicious(c, score))
        warn(cmp, c, "error-above-reference",
             nnref_arena_printf(arena, "the error is legal, but %.0f times the reference's own",
                                score->error / own_error(score)));
}

void nnref_comparator_record(nnref_comparator *cmp, size_t wire, const nnref_evidence *evidence,
                             const nnref_score *score)
{
    nnref_arena *arena = &cmp->job->result->arena;
    nnref_comparison *c = add_comparison(cmp, wire, &evidence->actual, evidence->actual.dtype);

    if (!c)
        return;
    c->pass = nnref_score_passes(score);
    c->heuristic = !evidence->bound;
    cmp->job->result->bound =
        evidence->bound ? nnref_arena_copy(arena, evidence->bound, 1, sizeof *evidence->bound) : NULL;
    c->criterion = evidence->bound ? nnref_bound_text(arena, evidence->bound) : "10 times the reference's own error";
    if (evidence->format)
        c->criterion = nnref_arena_printf(arena, "%s, in %s", c->criterion, nnref_dtype_name(evidence->format));
    if (score->statistic && score->wrong == 0)
        c->problem = nnref_arena_printf(arena, "%s is %.3g times its limit", score->statistic, score->statistic_ratio);
    if (cmp->trial.flags & NNREF_TRIAL_SUMMARY)
        nnref_summarize(arena, evidence, c);
    c->wrong = score->wrong;
    c->max_ratio = score->max_ratio;
    c->error = score->error;
    c->reference_error = score->reference_error;
    c->worst = nnref_arena_copy(arena, score->worst, score->n_worst, sizeof *score->worst);
    c->n_worst = c->worst ? score->n_worst : 0;
    if (c->pass && evidence->bound && !cmp->wires[wire].bound)
        look_twice(cmp, c, evidence->bound, score);
    conclude(cmp, c);
    if (cmp->diagnose && (!c->pass || (evidence->bound && !cmp->wires[wire].bound && is_suspicious(c, score))))
        cmp->diagnose(cmp, wire, evidence, c);
}
