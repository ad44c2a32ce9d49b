/* A fault in an operator whose output was not supplied: its span runs again with a variant in it. */
#include "diagnose/diagnosis.h"

/* Trying one operator at a time takes no more steps than so many runs of the span, or than this if that is more. */
enum { MOST_RUNS = 4 };
#define FREE_STEPS 0x1p28
/* A span of more steps is a network: it goes without the slow variants, and the first full match ends the search. */
#define LARGE_STEPS 0x1p24

typedef struct replay {
    nnref_diagnosis *d;
    nnref_job *job;
    const nnref_block *entry;
    const int64_t *span;
    size_t count;
    nnref_plan plan;
    nnref_machine right, varied; /* `right` keeps every value of the span */
    double steps;                /* of one run */
    double last_step;            /* of the sandbox's work */
} replay;

static bool is_same_array(const nnref_array *a, const nnref_array *b)
{
    return a->view.count == b->view.count && memcmp(a->view.data, b->view.data, nnref_view_bytes(&a->view)) == 0;
}

static bool is_replayable(const replay *r, const nnref_vertex *vertex)
{
    bool plain = nnref_can_vary(vertex->op);

    for (size_t i = 0; i < vertex->node.n_inputs; i++)
        plain &= r->entry->wires[vertex->inputs[i]]->variable == NNREF_NONE;
    for (size_t i = 0; i < vertex->node.n_outputs; i++)
        plain &= r->entry->wires[vertex->outputs[i]]->variable == NNREF_NONE;
    return plain;
}

static void fetch_inputs(replay *r, const nnref_vertex *vertex)
{
    for (size_t i = 0; i < vertex->node.n_inputs && !nnref_job_status(r->job); i++) {
        size_t wire = vertex->inputs[i];
        const nnref_compared_wire *compared = &r->d->cmp->wires[wire];
        if (compared->holds_actual) {
            nnref_view view = nnref_view_of(compared->actual);
            nnref_machine_write(&r->right, r->entry, wire, nnref_array_share(r->job, &view, NULL));
        } else if (!r->right.wires[0][wire] && compared->writer != NNREF_NONE) {
            nnref_machine_step(&r->right, r->entry, compared->writer); /* a constant */
        }
    }
}

static bool run_unchanged(replay *r)
{
    double start = r->job->work;

    for (size_t at = 0; at < r->count; at++)
        if (!is_replayable(r, r->entry->nodes[r->span[at]]))
            return false;
    for (size_t at = 0; at < r->count && !nnref_job_status(r->job); at++) {
        fetch_inputs(r, r->entry->nodes[r->span[at]]);
        if (!nnref_job_status(r->job))
            nnref_machine_step(&r->right, r->entry, (size_t)r->span[at]);
    }
    r->steps = r->job->work - start;
    return !nnref_job_status(r->job);
}

/* Gives the varied machine the right value of each input that has not changed. True if any has. */
static bool inherit_inputs(replay *r, const nnref_vertex *vertex)
{
    bool changed = false;

    for (size_t i = 0; i < vertex->node.n_inputs; i++) {
        size_t wire = vertex->inputs[i];
        nnref_array *right = r->right.wires[0][wire], *varied = r->varied.wires[0][wire];
        if (!varied || r->d->cmp->wires[wire].holds_actual)
            nnref_machine_write(&r->varied, r->entry, wire, nnref_array_hold(right));
        else
            changed |= varied != right;
    }
    return changed;
}

/* Runs the variant in a node's place, if it applies. True if that changes an output from the right one. */
static bool run_variant(replay *r, size_t node, const nnref_variant *variant, int option, nnref_match *match)
{
    const nnref_vertex *vertex = r->entry->nodes[node];
    nnref_experiment e;
    bool changed = false;

    r->job->work += 0x1p10; /* for validating, so that a long span of small operators is limited too */
    if (!nnref_experiment_begin(&e, &r->d->sandbox, &r->varied, node) || !nnref_experiment_vary(&e, variant, option))
        return false;
    nnref_array **edges = nnref_experiment_run(&e, NNREF_MODE_REFERENCE);
    for (size_t i = 0; edges && i < vertex->node.n_outputs; i++) {
        nnref_array *right = r->right.wires[0][vertex->outputs[i]];
        bool same = is_same_array(edges[i], right);
        nnref_array *value = same ? nnref_array_hold(right) : nnref_array_copy(r->job, &edges[i]->view);
        nnref_array_drop(r->job, edges[i]); /* an alias of a replaced input would not outlast the experiment */
        nnref_machine_write(&r->varied, r->entry, vertex->outputs[i], value);
        changed |= !same;
    }
    if (changed && !match->id)
        *match = (nnref_match){variant->id, e.text, node};
    return changed;
}

static void forget(replay *r)
{
    for (size_t i = 0; i < r->entry->n_wires; i++)
        if (r->varied.wires[0][i])
            nnref_machine_write(&r->varied, r->entry, i, NULL);
    r->job->work += (double)r->entry->n_wires;
}

/* Plants the variant in every operator from place `first` to `last` of the span, and judges the result. */
static void run_varied(replay *r, const nnref_variant *variant, int option, size_t first, size_t last)
{
    nnref_match match = {0};
    bool planted = false, usable = true;

    for (size_t at = first; at < r->count && usable && (planted || at <= last); at++) {
        size_t node = (size_t)r->span[at];
        const nnref_vertex *vertex = r->entry->nodes[node];
        bool changed = inherit_inputs(r, vertex);
        if (at <= last && nnref_op_matches(vertex->op, &variant->ops))
            planted |= run_variant(r, node, variant, option, &match);
        usable = nnref_sandbox_reset(&r->d->sandbox);
        bool has_run = vertex->node.n_outputs && r->varied.wires[0][vertex->outputs[0]];
        if (usable && changed && !has_run)
            usable = !nnref_machine_step(&r->varied, r->entry, node);
    }
    const nnref_array *result = r->varied.wires[0][r->d->wire];
    if (usable && planted && result && result->view.count == r->d->evidence.actual.count)
        nnref_judge_reference(r->d, result->view, match);
    forget(r);
}

static void try_options(replay *r, const nnref_variant *variant, size_t first, size_t last)
{
    int last_option = variant->last_option - (r->steps > LARGE_STEPS ? variant->slow_options : 0);

    for (int option = 0; option <= last_option && nnref_is_plausible(r->d, variant); option++) {
        if (!nnref_sandbox_reset(&r->d->sandbox) || r->job->work >= r->last_step)
            return;
        run_varied(r, variant, option, first, last);
    }
}

/* A faulty kernel is faulty wherever it runs, so that is tried first; then each operator alone. */
static void search(replay *r)
{
    const nnref_variant *variant = NULL;

    r->last_step = INFINITY;
    for (size_t i = 0; (variant = nnref_variant_at(i)) && !(r->steps > LARGE_STEPS && nnref_is_explained(r->d)); i++)
        try_options(r, variant, 0, r->count - 1);
    r->last_step = r->job->work + fmax(FREE_STEPS, MOST_RUNS * r->steps);
    for (size_t at = 0; at + 1 < r->count && !nnref_is_explained(r->d); at++)
        for (size_t i = 0; (variant = nnref_variant_at(i)) != NULL; i++)
            if (nnref_op_matches(r->entry->nodes[r->span[at]]->op, &variant->ops))
                try_options(r, variant, at, at);
}

void nnref_replay_span(nnref_diagnosis *d)
{
    replay r = {d, &d->sandbox.job, d->cmp->entry, d->comparison->span, d->comparison->n_span, d->cmp->plan};

    r.plan.job = r.job;
    if (!nnref_machine_begin(&r.right, &r.plan, d->cmp->instance, NNREF_MODE_REFERENCE) &&
        !nnref_machine_begin(&r.varied, &r.plan, d->cmp->instance, NNREF_MODE_REFERENCE) && run_unchanged(&r)) {
        forget(&r);
        search(&r);
    }
    nnref_machine_end(&r.right);
    nnref_machine_end(&r.varied);
}
