/* Putting judgements into the result. */
#include <stdlib.h>

#include "compare/comparator.h"
#include "compare/criterion.h"
#include "compare/junk.h"
#include "compare/scales.h"
#include "compare/summary.h"
#include "ops/simulate.h"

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
    size_t node = cmp->wires[wire].writer;
    nnref_tensor tensor = {cmp->entry->wires[wire]->declared.name, dtype, like->rank, like->shape};

    if (!NNREF_APPEND(&result->arena, result->comparisons, result->n_comparisons, &(nnref_comparison){0}))
        return NULL;
    nnref_comparison *c = &result->comparisons[result->n_comparisons - 1];
    *c = (nnref_comparison){.tensor = nnref_tensor_clone(&result->arena, &tensor),
                            .criterion = "",
                            .node = -1,
                            .count = like->count,
                            .error = NAN,
                            .reference_error = NAN};
    if (node != NNREF_NONE) {
        c->op = nnref_arena_text(&result->arena, cmp->entry->nodes[node]->node.op);
        c->node = (int64_t)node;
        c->location = nnref_arena_text(&result->arena, cmp->entry->nodes[node]->node.location);
    }
    return c;
}

static void blame(nnref_comparator *cmp, nnref_comparison *c)
{
    if (c->node >= 0)
        find_span(cmp, (size_t)c->node, c);
}

/* The diagnosis has found a cause that the context allows. */
static void acquit(nnref_comparator *cmp, nnref_comparison *c)
{
    for (size_t i = 0; i < c->n_span; i++)
        cmp->nodes[c->span[i]].blamed = false;
    c->pass = true;
    c->within_spec = false;
    c->problem = NULL;
    c->wrong = 0;
    c->n_worst = c->n_span = c->n_patterns = 0;
}

static void leave_open(nnref_comparison *c, const char *why)
{
    c->pass = false;
    c->inconclusive = true;
    c->problem = why;
    c->wrong = 0;
    c->n_worst = 0;
}

static const char unsettled[] =
    "it differs from nnref's, but depends on a size, a count or another parameter that "
    "rounding errors can change, or on a choice that is left to the device; supply the tensor that this is taken from";

bool nnref_comparator_admits(nnref_comparator *cmp, size_t wire, const nnref_array *value, const nnref_doubt *doubt)
{
    nnref_arena *arena = &cmp->job->result->arena, *scratch = &cmp->job->scratch;
    const nnref_tensor *actual = cmp->wires[wire].actual;
    nnref_tensor right = nnref_tensor_of(NULL, &value->view);
    nnref_dtype format = cmp->wires[wire].bound ? NNREF_NO_TYPE : nnref_compute_type_for(cmp->job, value->declared);
    bool has_type = actual && (actual->dtype == value->declared || actual->dtype == format);

    if (has_type && nnref_same_shape(actual, &right))
        return true;
    nnref_comparison *c = add_comparison(cmp, wire, &value->view, value->declared);
    if (!c)
        return false;
    if (has_type && doubt->unsettled) {
        leave_open(c, unsettled);
        return false;
    }
    cmp->failed = true;
    if (!actual) {
        c->problem = "the output is missing";
        return false;
    }
    c->problem = nnref_arena_printf(arena, "it is %s %s, but should be %s %s", nnref_dtype_name(actual->dtype),
                                    nnref_ints_text(scratch, actual->shape, (size_t)actual->rank),
                                    nnref_dtype_name(value->declared),
                                    nnref_ints_text(scratch, right.shape, (size_t)right.rank));
    blame(cmp, c);
    if (cmp->diagnoser && has_type)
        cmp->diagnoser->diagnose(cmp, wire, &(nnref_evidence){nnref_view_of(actual), value->view, value->view}, c);
    return false;
}

void nnref_comparator_leave_open(nnref_comparator *cmp, size_t wire, const char *why)
{
    nnref_view actual = nnref_view_of(cmp->wires[wire].actual);
    nnref_comparison *c = add_comparison(cmp, wire, &actual, actual.dtype);

    if (c)
        leave_open(c, why);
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
    if (bound->measure == NNREF_MEASURE_DOT_PRODUCT && score->magnitude > 0 &&
        score->allowed >= WIDE_FRACTION * score->magnitude)
        nnref_job_warn(cmp->job, "bound-too-wide", c->tensor.name,
                       "the bound allows %.2g times the typical value, so passing it proves little",
                       score->allowed / score->magnitude);
    if (is_suspicious(c, score))
        nnref_job_warn(cmp->job, "error-above-reference", c->tensor.name,
                       "the error is legal, but %.0f times the reference's own", score->error / own_error(score));
}

static const char *criterion_text(nnref_arena *arena, const nnref_judgement *j)
{
    const nnref_evidence *e = &j->evidence;
    const char *text = nnref_bound_text(arena, e->bound);

    if (e->noise.labels)
        text = "any label that rounding errors could make the best";
    if (e->format)
        text = nnref_arena_printf(arena, "%s, in %s", text, nnref_dtype_name(e->format));
    if (j->spec && nnref_score_passes(&j->score))
        text = nnref_arena_printf(arena, "%s, and %s", text, nnref_bound_text(arena, j->spec));
    return text;
}

static void describe(nnref_comparator *cmp, const nnref_judgement *j, nnref_comparison *c)
{
    nnref_arena *arena = &cmp->job->result->arena;
    const nnref_score *score = &j->score;

    c->pass = nnref_score_passes(score);
    c->heuristic = j->evidence.noise.samples != NULL;
    c->within_spec = j->spec && !c->pass;
    c->criterion = criterion_text(arena, j);
    if (score->statistic && (score->wrong == 0 || j->evidence.noise.refuted))
        c->problem = nnref_arena_printf(arena, "%s is %.3g times its limit", score->statistic, score->statistic_ratio);
    else if (score->wrong)
        c->problem = nnref_scale_problem(arena, &j->evidence);
    if (cmp->trial.flags & NNREF_TRIAL_SUMMARY)
        nnref_summarize(arena, &j->evidence, c);
    c->wrong = score->wrong;
    c->max_ratio = score->max_ratio;
    c->error = score->error;
    c->reference_error = score->reference_error;
    c->worst = nnref_arena_copy(arena, score->worst, score->n_worst, sizeof *score->worst);
    c->n_worst = c->worst ? score->n_worst : 0;
}

/* What a pass deserves to be told with. True if a cause would be of interest. */
static bool qualify(nnref_comparator *cmp, size_t wire, const nnref_judgement *j, nnref_comparison *c)
{
    const nnref_evidence *e = &j->evidence;
    const char *why = e->is_auto ? nnref_why_inconclusive(cmp->job, e, &j->score) : NULL;

    if (j->score.overflowed)
        nnref_job_warn(cmp->job, "overflow", c->tensor.name,
                       "%" PRId64 " of its %" PRId64 " elements are NaN or infinite where the exact result is "
                       "finite, since the declared arithmetic can overflow or break down there",
                       j->score.overflowed, c->count);
    if (why) {
        leave_open(c, why);
        c->within_spec = j->spec != NULL;
        return false;
    }
    if (cmp->wires[wire].bound || e->bound->measure == NNREF_MEASURE_EXPECTED)
        return false;
    look_twice(cmp, c, e->bound, &j->score);
    return is_suspicious(c, &j->score);
}

void nnref_comparator_record(nnref_comparator *cmp, size_t wire, nnref_judgement *j)
{
    nnref_evidence *e = &j->evidence;
    nnref_result *result = cmp->job->result;
    nnref_comparison *c = add_comparison(cmp, wire, &e->actual, e->actual.dtype);

    if (!c)
        return;
    if (j->score.statistic && e->bound->measure == NNREF_MEASURE_EXPECTED) {
        e->noise.refuted = true;
        j->score = nnref_measure_tensor(e);
    }
    result->bound = nnref_arena_copy(&result->arena, e->bound, 1, sizeof *e->bound);
    describe(cmp, j, c);
    if (c->pass) {
        if (qualify(cmp, wire, j, c) && cmp->diagnoser)
            cmp->diagnoser->diagnose(cmp, wire, e, c);
        return;
    }
    if (j->unsettled && e->is_auto) {
        leave_open(c, unsettled);
        return;
    }
    blame(cmp, c);
    if (cmp->diagnoser)
        cmp->diagnoser->diagnose(cmp, wire, e, c);
    if (c->allowed)
        acquit(cmp, c);
    cmp->failed |= !c->pass;
}
