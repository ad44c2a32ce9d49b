/* The public comparisons: those of the layer below, with a search for what an implementation computed instead. */
#include "diagnose/suspicion.h"
#include "diagnose/variants.h"

const nnref_variant *nnref_variant_at(size_t index)
{
    static const nnref_variant *const families[] = {
        nnref_pool_variants,  nnref_product_variants,  nnref_window_variants, nnref_parameter_variants,
        nnref_layer_variants, nnref_rounding_variants, nnref_storage_variants};

    for (size_t i = 0; i < NNREF_COUNT(families); i++)
        for (const nnref_variant *variant = families[i]; variant->id; variant++)
            if (index-- == 0)
                return variant;
    return NULL;
}

static bool same_sizes(const nnref_view *a, const nnref_view *b)
{
    return a->rank == b->rank && (!a->rank || memcmp(a->shape, b->shape, (size_t)a->rank * sizeof *a->shape) == 0);
}

/* The experiment's value for the wire, until the lab is tidied; without data if it has none of the supplied shape. */
static nnref_view predict(nnref_suspicion *s, nnref_experiment *e, nnref_mode mode)
{
    nnref_job *job = &s->lab.job;
    nnref_array **edges = NNREF_NEW(&job->scratch, nnref_array *, e->vertex.node.n_outputs);
    nnref_view view = {0};

    if (!edges || !nnref_experiment_run(e, mode, edges))
        return view;
    for (size_t i = 0; i < e->vertex.node.n_outputs; i++) {
        if (e->vertex.outputs[i] == s->wire && same_sizes(&edges[i]->view, &s->evidence.actual)) {
            view = nnref_temporary_like(job, &s->evidence.actual, edges[i]->view.dtype);
            if (view.data)
                memcpy(view.data, edges[i]->view.data, nnref_view_bytes(&view));
        }
        nnref_array_drop(job, edges[i]);
    }
    return view;
}

/* A variant is judged as the operator itself would be, had it been defined that way. */
static void judge(nnref_suspicion *s, nnref_experiment *e, nnref_match match)
{
    const nnref_bound *own = s->cmp->wires[s->wire].bound;
    bool inexact = s->evidence.format || nnref_has_inexact_input(s->cmp, &e->vertex),
         by_reference = inexact && !s->misshapen;
    nnref_bound bound;
    nnref_evidence variant = {.bound = own ? own : inexact ? NULL : &bound};

    if (!nnref_op_bound(&e->op, &e->step.v, e->in, &bound))
        return;
    by_reference |= own && (own->measure == NNREF_MEASURE_BITS || own->measure == NNREF_MEASURE_TOLERANCE);
    variant.precise = variant.reference = predict(s, e, by_reference ? NNREF_MODE_REFERENCE : NNREF_MODE_PRECISE);
    if (!variant.precise.data || !nnref_is_promising(s, &variant.precise))
        return;
    if (inexact && !s->misshapen) {
        nnref_weigh_reference(s, &variant.reference, match);
        return;
    }
    if (!variant.bound)
        variant.reference = predict(s, e, NNREF_MODE_REFERENCE);
    else if (nnref_measure_uses_bounds(variant.bound->measure))
        variant.bounds = predict(s, e, NNREF_MODE_BOUNDS);
    if (!nnref_job_status(&s->lab.job))
        nnref_weigh(s, variant, match);
}

static void try_variants(nnref_suspicion *s, size_t node)
{
    const nnref_variant *variant = NULL;
    nnref_experiment e;

    for (size_t i = 0; (variant = nnref_variant_at(i)) != NULL; i++) {
        if (!nnref_op_matches(s->cmp->entry->nodes[node]->op, &variant->ops) || !nnref_is_plausible(s, variant))
            continue;
        for (int option = 0; option < variant->options; option++) {
            bool begun = nnref_experiment_begin(&e, &s->lab, &s->cmp->reference, node);
            e.misshapen = s->misshapen ? &s->evidence.actual : NULL;
            if (begun && nnref_experiment_vary(&e, variant, option))
                judge(s, &e, (nnref_match){variant->id, e.account, node});
            if (!nnref_lab_tidy(&s->lab) || !begun)
                return;
        }
    }
}

/* Best first; equals stay in the order that they were found in. */
static void report(nnref_suspicion *s)
{
    nnref_arena *arena = &s->cmp->job->result->arena;
    nnref_cause *causes = s->n_matches ? NNREF_NEW(arena, nnref_cause, s->n_matches) : NULL;

    for (size_t i = 0; causes && i < s->n_matches; i++) {
        const nnref_match *m = &s->matches[i];
        size_t at = i;
        for (; at > 0 && causes[at - 1].explained < m->explained; at--)
            causes[at] = causes[at - 1];
        causes[at] = (nnref_cause){m->id,
                                   nnref_arena_text(arena, m->account.message),
                                   nnref_arena_text(arena, m->account.convention),
                                   nnref_arena_text(arena, m->account.attribute),
                                   s->cmp->entry->nodes[m->node]->op->name,
                                   (int64_t)m->node,
                                   m->explained};
    }
    s->comparison->causes = causes;
    s->comparison->n_causes = causes ? s->n_matches : 0;
}

static void investigate(nnref_suspicion *s)
{
    const nnref_comparison *c = s->comparison;

    if (c->node >= 0)
        try_variants(s, (size_t)c->node);
    if (!s->misshapen && c->n_span > 1 && !nnref_is_explained(s) && nnref_lab_tidy(&s->lab))
        nnref_replay_span(s);
    if (c->wrong && c->op && !c->heuristic && !nnref_is_explained(s))
        nnref_check_approximation(s);
    if (!c->pass && !nnref_is_explained(s) && nnref_lab_tidy(&s->lab))
        nnref_describe_patterns(s);
    report(s);
}

static void diagnose(nnref_comparator *cmp, size_t wire, const nnref_evidence *evidence, nnref_comparison *comparison)
{
    nnref_suspicion s = {cmp, comparison, wire, .evidence = *evidence,
                         .misshapen = !same_sizes(&evidence->actual, &evidence->reference)};
    double claimed = fmax(cmp->job->total, cmp->job->work);
    nnref_array *marks = NULL;

    if (comparison->follows || nnref_job_status(cmp->job))
        return;
    if (nnref_lab_begin(&s.lab, cmp->job, claimed + cmp->diagnosis_work))
        marks = nnref_array_new(&s.lab.job, &(nnref_view){NNREF_BOOL, .count = evidence->actual.count});
    if (marks) {
        s.wrong = marks->view.data;
        if (!s.misshapen)
            nnref_mark_wrong(s.evidence, marks->view.data);
        investigate(&s);
    }
    nnref_array_drop(&s.lab.job, marks);
    cmp->diagnosis_work = s.lab.job.work - claimed;
    nnref_lab_end(&s.lab);
}

nnref_status nnref_instance_compare(nnref_instance *instance, const nnref_trial *trial, nnref_result **result)
{
    return nnref_compare_instance(instance ? instance->context : NULL, instance, trial, true, diagnose, result);
}

nnref_status nnref_graph_compare(const nnref_context *context, const nnref_graph *graph, const nnref_trial *trial,
                                 nnref_result **result)
{
    return nnref_compare_graph(context, graph, trial, diagnose, result);
}

nnref_status nnref_compare(const nnref_context *context, const nnref_call *call, const nnref_criterion *criterion,
                           uint64_t flags, nnref_result **result)
{
    return nnref_compare_call(context, call, criterion, flags, diagnose, result);
}
