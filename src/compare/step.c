/* One node of a comparison. */
#include "compare/comparator.h"
#include "compare/rounded.h"

static const nnref_bound exact = {NNREF_MEASURE_EXACT};

/* The results of one operator, each in the validator's order and computed only when it is needed. */
typedef struct results {
    const nnref_op *op;
    nnref_step step;
    nnref_array **in, **precise_in, **flushed_in;
    nnref_array **reference, **precise, **bounds, **flushed;
    nnref_bound bound;
    bool inexact_inputs;
    nnref_dtype format; /* the compute type, if the operands were rounded to it */
} results;

static bool is_due(const nnref_comparator *cmp, size_t wire, size_t node)
{
    return cmp->wires[wire].actual && cmp->wires[wire].writer == node;
}

static void adopt_actual(nnref_comparator *cmp, size_t wire)
{
    nnref_view view = nnref_view_of(cmp->wires[wire].actual);
    nnref_array *supplied = nnref_array_share(cmp->job, &view, NULL);

    nnref_machine_write(&cmp->precise, cmp->entry, wire, nnref_array_hold(supplied));
    nnref_machine_write(&cmp->reference, cmp->entry, wire, supplied);
    *nnref_inexact_flag(cmp, wire) = false;
    cmp->wires[wire].holds_actual = true;
}

/* Runs the operator, unless `*out` already has its results. False with the job failed. */
static bool compute(results *r, nnref_mode mode, nnref_array *const *in, nnref_array ***out)
{
    nnref_job *job = r->step.v.job;

    if (!*out && (*out = NNREF_NEW(&job->scratch, nnref_array *, r->step.v.n_out)) != NULL) {
        nnref_op_run(r->op, &r->step.v, mode, in, *out);
        nnref_drop_temporaries(job);
    }
    return !nnref_job_status(job);
}

/* The precise result for inputs that were changed. A REQUIRE that only they break says nothing of the case itself, so
 * it gives false and leaves the job as it was. */
static bool compute_changed(results *r, nnref_array *const *in, nnref_array ***out)
{
    nnref_job *job = r->step.v.job;
    nnref_result before = *job->result;

    if (compute(r, NNREF_MODE_PRECISE, in, out))
        return true;
    if (job->status == NNREF_ILLEGAL) {
        job->status = NNREF_OK;
        job->result->n_findings = before.n_findings;
        job->result->verdict = before.verdict;
        job->result->message = before.message;
    }
    return false;
}

/* A copy with zeros for the subnormals; NULL if there are none. */
static nnref_array *flush(nnref_job *job, const nnref_array *value)
{
    double least = nnref_may_flush(value->declared) ? nnref_normal_min(value->declared) : 0;
    nnref_array *copy = NULL;

    for (int64_t i = 0; least > 0 && i < value->view.count; i++) {
        double element = nnref_load(&value->view, i).f;
        if (element == 0 || !(fabs(element) < least))
            continue;
        copy = copy ? copy : nnref_array_copy(job, &value->view);
        if (!copy)
            return NULL;
        copy->declared = value->declared;
        nnref_store(&copy->view, i, nnref_real(copysign(0, element)));
    }
    return copy;
}

/* TOSA lets an implementation flush all subnormal inputs, or none. False if there are none, or no result then. */
static bool compute_flushed(results *r)
{
    nnref_job *job = r->step.v.job;
    bool any = false;

    if (r->flushed_in)
        return r->flushed && r->flushed[0];
    r->flushed_in = NNREF_NEW(&job->scratch, nnref_array *, r->step.v.n_in);
    for (size_t i = 0; r->flushed_in && i < r->step.v.n_in; i++) {
        bool is_data = !(nnref_port_at(r->op->signature.inputs, i)->flags & NNREF_PORT_PARAMETER);
        nnref_array *copy = r->in[i] && is_data ? flush(job, r->in[i]) : NULL;
        r->flushed_in[i] = copy ? copy : nnref_array_hold(r->in[i]);
        any |= copy != NULL;
    }
    if (!any || nnref_job_status(job))
        return false;
    compute_changed(r, r->flushed_in, &r->flushed);
    return r->flushed && r->flushed[0];
}

static nnref_score measure_output(const nnref_compared_wire *compared, results *r, size_t slot, nnref_evidence *e)
{
    bool by_spec = !compared->bound && !r->inexact_inputs;

    *e = (nnref_evidence){nnref_view_of(compared->actual), r->reference[slot]->view, r->precise[slot]->view};
    e->bound = by_spec ? &r->bound : compared->bound;
    e->format = nnref_is_float(e->actual.dtype) ? r->format : NNREF_NO_TYPE;
    if (e->format && r->bound.measure == NNREF_MEASURE_EXACT)
        e->precise = e->reference; /* a clip's bound, say, is rounded too */
    if (e->bound && nnref_measure_uses_bounds(e->bound->measure)) {
        r->step.v.job->bounds_by_the_text = e->bound == &r->bound;
        if (!compute(r, NNREF_MODE_BOUNDS, r->precise_in, &r->bounds))
            return (nnref_score){0};
        e->bounds = r->bounds[slot]->view;
    }
    bool tabled = by_spec && r->bound.tabled && r->in[0]->view.count == e->actual.count;
    if (tabled)
        e->input = r->in[0]->view;
    nnref_score score = nnref_measure_tensor(e);
    if (by_spec && !r->format && !nnref_score_passes(&score) && compute_flushed(r)) {
        nnref_evidence other = *e;
        other.precise = r->flushed[slot]->view;
        other.input = tabled ? r->flushed_in[0]->view : e->input;
        nnref_score flushed = nnref_measure_tensor(&other);
        *e = flushed.wrong < score.wrong ? other : *e;
        score = flushed.wrong < score.wrong ? flushed : score;
    }
    return score;
}

/* An operator that a device left to the CPU is not rounded, so the ordinary bound will do as well. */
static nnref_score measure_rounded(const nnref_compared_wire *compared, results *r, results *rounded, size_t slot,
                                   nnref_evidence *e)
{
    nnref_evidence ordinary;

    if (r->inexact_inputs) {
        *e = (nnref_evidence){nnref_view_of(compared->actual), rounded->reference[slot]->view, r->precise[slot]->view};
        e->format = nnref_is_float(e->actual.dtype) ? rounded->format : NNREF_NO_TYPE;
        return nnref_measure_tensor(e);
    }
    nnref_score score = measure_output(compared, rounded, slot, e);
    if (nnref_score_passes(&score) || nnref_job_status(r->step.v.job))
        return score;
    nnref_score second = measure_output(compared, r, slot, &ordinary);
    if (!nnref_score_passes(&second))
        return score;
    *e = ordinary;
    return second;
}

static void judge_output(nnref_comparator *cmp, results *r, results *rounded, size_t wire, size_t slot)
{
    const nnref_compared_wire *compared = &cmp->wires[wire];
    nnref_evidence e;
    nnref_score score =
        rounded->format ? measure_rounded(compared, r, rounded, slot, &e) : measure_output(compared, r, slot, &e);

    if (!nnref_job_status(cmp->job))
        nnref_comparator_record(cmp, wire, &e, &score);
}

/* The precise machine's data, with the parameters that the operator was checked against. */
static nnref_array **precise_inputs(nnref_comparator *cmp, const nnref_vertex *vertex, const results *r)
{
    nnref_array **in = nnref_arena_copy(&cmp->job->scratch, r->in, r->step.v.n_in, sizeof(nnref_array *));

    for (size_t i = 0; in && r->inexact_inputs && i < vertex->node.n_inputs; i++) {
        size_t slot = r->step.input_slots[i];
        if (!(nnref_port_at(r->op->signature.inputs, slot)->flags & NNREF_PORT_PARAMETER))
            in[slot] = nnref_machine_read(&cmp->precise, cmp->entry, vertex->inputs[i]);
    }
    return in;
}

static void drop_results(nnref_job *job, const results *r)
{
    nnref_array **const lists[] = {r->reference, r->precise == r->reference ? NULL : r->precise, r->bounds, r->flushed};

    for (size_t k = 0; k < NNREF_COUNT(lists); k++)
        for (size_t i = 0; lists[k] && i < r->step.v.n_out; i++)
            nnref_array_drop(job, lists[k][i]);
    for (size_t i = 0; r->flushed_in && i < r->step.v.n_in; i++)
        nnref_array_drop(job, r->flushed_in[i]);
    for (size_t i = 0; r->format && r->in && i < r->step.v.n_in; i++)
        nnref_array_drop(job, r->in[i]);
}

static bool compute_both(nnref_comparator *cmp, size_t node, results *r)
{
    r->in = nnref_machine_check(&cmp->reference, cmp->entry, node, &r->step);
    if (!r->in)
        return false;
    r->inexact_inputs |= !nnref_op_bound(r->op, &r->step.v, r->in, &r->bound); /* a definition is judged as a span */
    r->precise_in = precise_inputs(cmp, cmp->entry->nodes[node], r);
    if (nnref_job_status(cmp->job) || !compute(r, NNREF_MODE_REFERENCE, r->in, &r->reference))
        return false;
    if (!cmp->uses_precise || (!r->inexact_inputs && r->bound.measure == NNREF_MEASURE_EXACT))
        r->precise = r->reference;
    /* Later operators are checked against the reference's sizes alone. */
    if (r->op->sizes_from_data)
        r->precise = r->reference;
    return compute(r, NNREF_MODE_PRECISE, r->precise_in, &r->precise);
}

/* The same on operands rounded to the compute type, if there is one. Its reference is its precise result, rounded. */
static bool compute_rounded(nnref_comparator *cmp, const results *r, results *rounded)
{
    nnref_validator *v = &rounded->step.v;

    if (cmp->has_criteria || !nnref_rounds(r->op, &r->step.v))
        return true;
    *rounded = (results){r->op, r->step, .format = cmp->job->context->compute_type};
    rounded->precise_in = rounded->in = nnref_round_operands(r->op, v, r->in);
    if (nnref_job_status(cmp->job) || !nnref_op_bound(r->op, v, rounded->in, &rounded->bound))
        return false;
    if (!compute_changed(rounded, rounded->in, &rounded->precise)) {
        drop_results(cmp->job, rounded);
        *rounded = (results){0};
        return !nnref_job_status(cmp->job);
    }
    nnref_round_bound(&rounded->bound);
    rounded->reference = NNREF_NEW(&cmp->job->scratch, nnref_array *, v->n_out);
    for (size_t i = 0; rounded->reference && i < v->n_out; i++)
        rounded->reference[i] = nnref_round_result(cmp->job, rounded->precise[i], r->step.v.out[i].dtype);
    return !nnref_job_status(cmp->job);
}

static void step_operator(nnref_comparator *cmp, size_t node)
{
    const nnref_vertex *vertex = cmp->entry->nodes[node];
    results r = {vertex->op, .inexact_inputs = nnref_has_inexact_input(cmp, vertex)}, rounded = {0};
    bool computed = compute_both(cmp, node, &r) && compute_rounded(cmp, &r, &rounded);
    nnref_array **reference = rounded.format ? rounded.reference : r.reference;

    for (size_t i = 0; computed && i < vertex->node.n_outputs; i++) {
        size_t wire = vertex->outputs[i], slot = r.step.output_slots[i];
        cmp->wires[wire].holds_actual =
            is_due(cmp, wire, node) && nnref_comparator_admits(cmp, wire, r.reference[slot]);
        if (cmp->wires[wire].holds_actual && !nnref_job_status(cmp->job))
            judge_output(cmp, &r, &rounded, wire, slot);
    }
    /* Only now: an output may replace a variable that is also an input. */
    for (size_t i = 0; computed && i < vertex->node.n_outputs; i++) {
        size_t wire = vertex->outputs[i], slot = r.step.output_slots[i];
        nnref_machine_write(&cmp->reference, cmp->entry, wire, nnref_array_hold(reference[slot]));
        nnref_machine_write(&cmp->precise, cmp->entry, wire, nnref_array_hold(r.precise[slot]));
        *nnref_inexact_flag(cmp, wire) = r.precise != reference;
        if (cmp->wires[wire].holds_actual)
            adopt_actual(cmp, wire);
    }
    drop_results(cmp->job, &r);
    drop_results(cmp->job, &rounded);
}

void nnref_comparator_judge_held(nnref_comparator *cmp, size_t wire)
{
    const nnref_compared_wire *compared = &cmp->wires[wire];
    const nnref_array *reference = nnref_machine_read(&cmp->reference, cmp->entry, wire);
    const nnref_array *precise = nnref_machine_read(&cmp->precise, cmp->entry, wire);

    if (!reference || !precise || !nnref_comparator_admits(cmp, wire, reference))
        return;
    nnref_evidence e = {nnref_view_of(compared->actual), reference->view, precise->view};
    e.bound = compared->bound ? compared->bound : *nnref_inexact_flag(cmp, wire) ? NULL : &exact;
    e.format = !e.bound && !cmp->has_criteria && nnref_is_float(e.actual.dtype) ? cmp->job->context->compute_type
                                                                                : NNREF_NO_TYPE;
    if (e.bound && nnref_measure_uses_bounds(e.bound->measure)) {
        nnref_job_fail(cmp->job, NNREF_BAD_ARGUMENT, "the criterion for %s needs an operator that has a bound",
                       compared->actual->name);
        return;
    }
    nnref_score score = nnref_measure_tensor(&e);
    nnref_comparator_record(cmp, wire, &e, &score);
    adopt_actual(cmp, wire);
}

static bool same_array(const nnref_array *a, const nnref_array *b)
{
    return a->view.dtype == b->view.dtype && memcmp(a->view.data, b->view.data, nnref_view_bytes(&a->view)) == 0;
}

/* Control flow and variables. A result is inexact if the machines differ on it, which fp64 alone makes them do. */
static void step_machines(nnref_comparator *cmp, size_t node)
{
    const nnref_vertex *vertex = cmp->entry->nodes[node];
    bool inexact = nnref_has_inexact_input(cmp, vertex);

    if (nnref_machine_step(&cmp->reference, cmp->entry, node) || nnref_machine_step(&cmp->precise, cmp->entry, node))
        return;
    for (size_t i = 0; i < cmp->plan.graph->n_variables && !nnref_op_is_variable(vertex->op); i++)
        cmp->inexact_variables[i] |= cmp->reference.variables[i] && cmp->precise.variables[i] &&
                                     !same_array(cmp->reference.variables[i], cmp->precise.variables[i]);
    if (vertex->op->kind == NNREF_OP_VARIABLE_WRITE)
        cmp->inexact_variables[vertex->variable] = inexact;
    for (size_t i = 0; i < vertex->node.n_outputs && !nnref_job_status(cmp->job); i++) {
        size_t wire = vertex->outputs[i];
        nnref_array *reference = nnref_machine_read(&cmp->reference, cmp->entry, wire);
        const nnref_array *precise = nnref_machine_read(&cmp->precise, cmp->entry, wire);
        nnref_tensor a = nnref_tensor_of(NULL, &reference->view), b = nnref_tensor_of(NULL, &precise->view);
        *nnref_inexact_flag(cmp, wire) = inexact || !nnref_same_shape(&a, &b) || !same_array(reference, precise);
        if (!nnref_same_shape(&a, &b))
            nnref_machine_write(&cmp->precise, cmp->entry, wire, nnref_array_hold(reference));
        if (is_due(cmp, wire, node))
            nnref_comparator_judge_held(cmp, wire);
    }
}

nnref_status nnref_comparator_step(nnref_comparator *cmp, size_t node)
{
    const nnref_op *op = cmp->entry->nodes[node]->op;

    if (nnref_op_is_control(op) || nnref_op_is_variable(op))
        step_machines(cmp, node);
    else
        step_operator(cmp, node);
    nnref_job_tidy(cmp->job);
    return nnref_job_status(cmp->job);
}
