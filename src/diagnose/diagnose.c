/* The public comparisons: those of the layer below, with a search for what an implementation computed instead. */
#include "diagnose/diagnosis.h"

/* Hardware that saves bits in one step saves some in others too: units that take TF32 also cut their sums. So a less
 * precise variant may leave this share of the error unexplained. */
#define UNEXPLAINED_SHARE (1.0 / 64)

static bool same_sizes(const nnref_view *a, const nnref_view *b)
{
    return a->rank == b->rank && (!a->rank || memcmp(a->shape, b->shape, (size_t)a->rank * sizeof *a->shape) == 0);
}

/* The experiment's value for the wire, as a temporary; without data if it has none of the supplied shape. */
static nnref_view predict(nnref_diagnosis *d, nnref_experiment *e, nnref_mode mode)
{
    nnref_array **edges = nnref_experiment_run(e, mode);
    nnref_view view = {0};

    for (size_t i = 0; edges && i < e->node.n_outputs; i++) {
        if (e->vertex->outputs[i] == d->wire && same_sizes(&edges[i]->view, &d->evidence.actual)) {
            view = nnref_temporary_like(e->job, &d->evidence.actual, edges[i]->view.dtype);
            if (view.data)
                memcpy(view.data, edges[i]->view.data, nnref_view_bytes(&view));
        }
        nnref_array_drop(e->job, edges[i]);
    }
    return view;
}

static nnref_bound half_the_bits(const nnref_diagnosis *d, const nnref_view *values)
{
    nnref_dtype dtype = d->evidence.actual.dtype;
    double greatest = 0;

    for (int64_t i = 0; values->data && i < values->count; i++)
        greatest = isfinite(nnref_load_real(values, i)) ? fmax(greatest, fabs(nnref_load_real(values, i))) : greatest;
    return (nnref_bound){NNREF_MEASURE_TOLERANCE,
                         .atol = nnref_is_float(dtype) ? ldexp(greatest, -nnref_dtypes[dtype].frac / 2) : 1};
}

/* A variant is judged as the operator itself would be, had it been defined that way. */
static void judge(nnref_diagnosis *d, nnref_experiment *e, bool is_less_precise, nnref_match match)
{
    const nnref_bound *own = d->cmp->wires[d->wire].bound;
    bool inexact = d->evidence.noise.samples || nnref_has_inexact_input(d->cmp, e->vertex);
    bool by_reference = own && (own->measure == NNREF_MEASURE_BITS || own->measure == NNREF_MEASURE_TOLERANCE);
    nnref_bound bound;

    if (inexact && !d->wrong_shape) {
        nnref_judge_reference(d, predict(d, e, NNREF_MODE_REFERENCE), match);
        return;
    }
    if (!nnref_op_bound(&e->op, &e->v, e->in, &bound))
        bound.measure = NNREF_MEASURE_EXPECTED;
    nnref_evidence variant = {.bound = own ? own : &bound, .is_auto = d->evidence.is_auto};
    variant.precise = variant.reference = predict(d, e, by_reference ? NNREF_MODE_REFERENCE : NNREF_MODE_PRECISE);
    if (d->evidence.noise.deviations.data) {
        variant.bound = d->evidence.bound;
        variant.noise = d->evidence.noise;
        if (is_less_precise && isfinite(d->comparison->error))
            variant.noise.least = UNEXPLAINED_SHARE * d->comparison->error;
        variant.reference = predict(d, e, NNREF_MODE_REFERENCE);
    } else if (!own && (inexact || bound.measure == NNREF_MEASURE_EXPECTED)) {
        /* The tensor has the wrong shape, so nothing is known of its errors: half the type's bits must agree. */
        bound = half_the_bits(d, &variant.reference);
    }
    if (!nnref_is_promising(d, &variant.reference) && !nnref_is_promising(d, &variant.precise))
        return;
    if (nnref_measure_uses_bounds(variant.bound->measure))
        variant.bounds = predict(d, e, NNREF_MODE_BOUNDS);
    nnref_judge_variant(d, variant, match);
}

static void try_variants(nnref_diagnosis *d, size_t node)
{
    const nnref_variant *variant = NULL;
    nnref_experiment e;

    for (size_t i = 0; (variant = nnref_variant_at(i)) != NULL; i++) {
        if (!nnref_op_matches(d->cmp->entry->nodes[node]->op, &variant->ops) || !nnref_is_plausible(d, variant))
            continue;
        for (int option = 0; option <= variant->last_option; option++) {
            bool begun = nnref_experiment_begin(&e, &d->sandbox, &d->cmp->reference, node);
            e.wrong_shape = d->wrong_shape ? &d->evidence.actual : NULL;
            e.supplied = d->wrong_shape ? NULL : &d->evidence.actual;
            if (begun && nnref_experiment_vary(&e, variant, option))
                judge(d, &e, variant->can_pass, (nnref_match){variant->id, e.text, node});
            if (!nnref_sandbox_reset(&d->sandbox) || !begun)
                return;
        }
    }
}

/* Best first; equals stay in the order that they were found in. */
static void report(nnref_diagnosis *d)
{
    nnref_arena *arena = &d->cmp->job->result->arena;
    nnref_cause *causes = d->n_matches ? NNREF_NEW(arena, nnref_cause, d->n_matches) : NULL;

    for (size_t i = 0; causes && i < d->n_matches; i++) {
        const nnref_match *m = &d->matches[i];
        size_t at = i;
        for (; at > 0 && causes[at - 1].explained < m->explained; at--)
            causes[at] = causes[at - 1];
        causes[at] = (nnref_cause){m->id,
                                   nnref_arena_text(arena, m->text.message),
                                   nnref_arena_text(arena, m->text.convention),
                                   nnref_arena_text(arena, m->text.attribute),
                                   d->cmp->entry->nodes[m->node]->op->name,
                                   (int64_t)m->node,
                                   m->explained};
    }
    d->comparison->causes = causes;
    d->comparison->n_causes = causes ? d->n_matches : 0;
}

static void accept_allowed(nnref_diagnosis *d)
{
    nnref_comparison *c = d->comparison;

    for (size_t i = 0; i < d->n_matches && !c->pass && !c->allowed && !d->wrong_shape; i++) {
        if (d->matches[i].explained == 1 && nnref_context_allows(d->cmp->job->context, d->matches[i].id)) {
            c->allowed = d->matches[i].id;
            c->max_ratio = d->matches[i].max_ratio;
        }
    }
}

static void find_causes(nnref_diagnosis *d)
{
    const nnref_comparison *c = d->comparison;

    if (c->node >= 0)
        try_variants(d, (size_t)c->node);
    if (!d->wrong_shape && c->n_span > 1 && !nnref_is_explained(d) && nnref_sandbox_reset(&d->sandbox))
        nnref_replay_span(d);
    if (c->wrong && c->op && !c->heuristic && !nnref_is_explained(d))
        nnref_check_approximation(d);
    if (!c->pass && !nnref_is_explained(d) && nnref_sandbox_reset(&d->sandbox))
        nnref_describe_patterns(d);
    if (!c->pass && !nnref_is_explained(d) && d->evidence.noise.deviations.data)
        nnref_suggest_shortcut(d);
    report(d);
    accept_allowed(d);
}

static void diagnose(nnref_comparator *cmp, size_t wire, const nnref_evidence *evidence, nnref_comparison *comparison)
{
    nnref_diagnosis d = {cmp, comparison, wire, .evidence = *evidence,
                         .wrong_shape = !same_sizes(&evidence->actual, &evidence->reference)};
    double claimed = fmax(cmp->job->total, cmp->job->work);
    nnref_array *marks = NULL;

    if (comparison->follows || nnref_job_status(cmp->job))
        return;
    if (nnref_sandbox_begin(&d.sandbox, cmp->job, claimed + cmp->diagnosis_work))
        marks = nnref_array_new(&d.sandbox.job, &(nnref_view){NNREF_BOOL, .count = evidence->actual.count});
    if (marks) {
        d.wrong = marks->view.data;
        if (d.wrong_shape)
            memset(marks->view.data, true, (size_t)marks->view.count);
        else
            nnref_mark_wrong(d.evidence, marks->view.data);
        find_causes(&d);
    }
    nnref_array_drop(&d.sandbox.job, marks);
    cmp->diagnosis_work = d.sandbox.job.work - claimed;
    nnref_sandbox_end(&d.sandbox);
}

static const char *cause_id(size_t index)
{
    if (index < NNREF_SHORTCUTS)
        return nnref_shortcut_ids[index];
    if (index == NNREF_SHORTCUTS)
        return NNREF_APPROXIMATION_ID;
    const nnref_variant *variant = nnref_variant_at(index - NNREF_SHORTCUTS - 1);
    return variant ? variant->id : NULL;
}

static const nnref_diagnoser diagnoser = {.diagnose = diagnose, .cause_id = cause_id};

nnref_status nnref_instance_compare(nnref_instance *instance, const nnref_trial *trial, nnref_result **result)
{
    return nnref_compare_instance(instance ? instance->context : NULL, instance, trial, true, &diagnoser, result);
}

nnref_status nnref_graph_compare(const nnref_context *context, const nnref_graph *graph, const nnref_trial *trial,
                                 nnref_result **result)
{
    return nnref_compare_graph(context, graph, trial, &diagnoser, result);
}

nnref_status nnref_compare(const nnref_context *context, const nnref_call *call, const nnref_criterion *criterion,
                           uint64_t flags, nnref_result **result)
{
    return nnref_compare_call(context, call, criterion, flags, &diagnoser, result);
}
