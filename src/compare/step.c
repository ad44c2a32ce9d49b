/* One node of a comparison, on every machine. */
#include "compare/results.h"

static bool is_due(const nnref_comparator *cmp, size_t wire, size_t node)
{
    return cmp->wires[wire].actual && cmp->wires[wire].writer == node;
}

static bool have_same_shape(const nnref_array *a, const nnref_array *b)
{
    nnref_tensor first = nnref_tensor_of(NULL, &a->view), second = nnref_tensor_of(NULL, &b->view);

    return nnref_same_shape(&first, &second);
}

static bool differ(const nnref_array *a, const nnref_array *b)
{
    if (a == b)
        return false;
    if (!nnref_is_float(a->view.dtype))
        return memcmp(a->view.data, b->view.data, nnref_view_bytes(&a->view)) != 0;
    for (int64_t i = 0; i < a->view.count; i++)
        if (!nnref_same_value(nnref_load(&a->view, i).f, nnref_load(&b->view, i).f))
            return true;
    return false;
}

static bool any_differs(const nnref_array *reference, const nnref_array *precise, nnref_array *const *samples)
{
    for (size_t k = 0; samples && k < NNREF_SAMPLES; k++)
        if (differ(samples[k], precise))
            return true;
    return differ(reference, precise);
}

static bool gather_inputs(nnref_comparator *cmp, nnref_results *r)
{
    r->precise_in = nnref_arena_copy(&cmp->job->scratch, r->in, r->step.v.n_in, sizeof(nnref_array *));
    for (size_t i = 0; r->precise_in && i < r->vertex->node.n_inputs; i++) {
        size_t wire = r->vertex->inputs[i], slot = r->step.input_slots[i];
        const nnref_doubt *doubt = nnref_doubt_of(cmp, wire);
        if (doubt->inexact && nnref_input_may_vary(r->op, slot))
            r->precise_in[slot] = nnref_machine_read(&cmp->precise, cmp->entry, wire);
        r->doubt.inexact |= doubt->inexact;
        r->doubt.labels |= doubt->labels;
        r->doubt.unsettled |=
            doubt->unsettled || (doubt->inexact && (r->op->sizes_from_data || !nnref_input_may_vary(r->op, slot)));
        r->doubt.folding_error = fmax(r->doubt.folding_error, doubt->folding_error);
        r->doubt.negligible = fmax(r->doubt.negligible, doubt->negligible);
        r->doubt.rounded_to = doubt->rounded_to ? doubt->rounded_to : r->doubt.rounded_to;
    }
    return !nnref_job_status(cmp->job);
}

/* Whether the operator makes no error of its own, and its inputs have none. */
static bool is_exact(const nnref_results *r)
{
    return r->has_bound && r->bound.measure == NNREF_MEASURE_EXACT && !r->doubt.inexact;
}

/* Shows the kernel the supplied outputs, for where several results are right. */
static bool offer_choice(const nnref_comparator *cmp, size_t node, nnref_results *r)
{
    nnref_validator *v = &r->step.v;
    nnref_view *given = NNREF_NEW(&cmp->job->scratch, nnref_view, v->n_out);

    for (size_t i = 0; given && i < r->vertex->node.n_outputs; i++) {
        size_t wire = r->vertex->outputs[i], slot = r->step.output_slots[i];
        const nnref_tensor *actual = cmp->wires[wire].actual;
        if (is_due(cmp, wire, node) && actual->rank == v->out[slot].rank &&
            nnref_is_float(actual->dtype) == nnref_is_float(v->out[slot].dtype))
            given[slot] = nnref_view_of(actual);
    }
    r->choice.given = given;
    v->choice = &r->choice;
    return !nnref_job_status(cmp->job);
}

static bool compute_both(nnref_comparator *cmp, size_t node, nnref_results *r)
{
    const nnref_validator *v = &r->step.v;

    r->in = nnref_machine_check(&cmp->reference, cmp->entry, node, &r->step);
    if (!r->in || !gather_inputs(cmp, r) || !offer_choice(cmp, node, r))
        return false;
    r->has_bound = nnref_op_bound(r->op, v, r->in, &r->bound);
    r->exact = r->reference = NNREF_NEW(&cmp->job->scratch, nnref_array *, v->n_out);
    if (nnref_job_status(cmp->job) || nnref_op_run(r->op, v, NNREF_MODE_REFERENCE, r->in, r->reference))
        return false;
    nnref_drop_temporaries(cmp->job);
    r->doubt.unsettled |= r->choice.is_open;
    /* Later operators are checked against the reference's sizes alone. */
    if (!cmp->uses_precise || is_exact(r) || r->op->sizes_from_data)
        return true;
    nnref_result before = *cmp->job->result;
    r->exact = NNREF_NEW(&cmp->job->scratch, nnref_array *, v->n_out);
    if (r->exact && nnref_op_exact(r->op, v, r->precise_in, r->exact) == NNREF_ILLEGAL && r->doubt.inexact) {
        nnref_forgive(cmp->job, &before);
        r->exact = r->reference;
    }
    nnref_drop_temporaries(cmp->job);
    return !nnref_job_status(cmp->job);
}

static void drop_results(nnref_job *job, nnref_results *r)
{
    nnref_array **const lists[] = {r->reference, r->exact == r->reference ? NULL : r->exact, r->low, r->bounds,
                                   r->flushed};

    for (size_t k = 0; k < NNREF_COUNT(lists); k++)
        nnref_arrays_drop(job, lists[k], r->step.v.n_out);
    for (size_t i = 0; r->flushed_in && i < r->step.v.n_in; i++)
        nnref_array_drop(job, r->flushed_in[i]);
    nnref_results_forget_errors(r);
}

/* Floats that are only passed along can get their rounding errors where they are used. */
static bool can_vary(const nnref_results *r, size_t slot)
{
    if (!is_exact(r))
        return true;
    if (nnref_is_float(r->step.v.out[slot].dtype))
        return false;
    return nnref_results_use_compute_type(r) || r->doubt.rounded_to;
}

/* Hands an output that was not supplied on to the operators after it. */
static void pass_on(nnref_comparator *cmp, const nnref_results *r, size_t wire, size_t slot)
{
    nnref_array *const *samples = r->samples ? r->samples[slot] : NULL;
    bool inexact = any_differs(r->reference[slot], r->exact[slot], samples);
    bool is_float = nnref_is_float(r->reference[slot]->declared);

    nnref_comparator_write(cmp, wire, r->reference[slot], inexact ? r->exact[slot] : r->reference[slot],
                           inexact ? samples : NULL);
    *nnref_doubt_of(cmp, wire) =
        (nnref_doubt){.inexact = inexact,
                      .labels = inexact && !is_float && nnref_results_are_labels(r, slot),
                      .unsettled = r->doubt.unsettled,
                      .negligible = nnref_results_negligible(r),
                      .rounded_to = is_float && !inexact ? r->doubt.rounded_to : NNREF_NO_TYPE};
}

static void step_operator(nnref_comparator *cmp, size_t node)
{
    const nnref_vertex *vertex = cmp->entry->nodes[node];
    nnref_results r = {vertex->op, vertex};

    compute_both(cmp, node, &r);
    for (size_t i = 0; i < vertex->node.n_outputs && !nnref_job_status(cmp->job); i++) {
        size_t wire = vertex->outputs[i], slot = r.step.output_slots[i];
        nnref_compared_wire *compared = &cmp->wires[wire];
        compared->holds_actual =
            is_due(cmp, wire, node) && nnref_comparator_admits(cmp, wire, r.reference[slot], &r.doubt);
        if (compared->holds_actual && !nnref_job_status(cmp->job))
            nnref_judge_output(cmp, &r, wire, slot);
        else if (compared->is_sampled && can_vary(&r, slot) && !nnref_job_status(cmp->job))
            nnref_results_sample(cmp, &r);
    }
    /* Only now: an output may replace a variable that is also an input. */
    for (size_t i = 0; i < vertex->node.n_outputs && !nnref_job_status(cmp->job); i++) {
        size_t wire = vertex->outputs[i], slot = r.step.output_slots[i];
        if (cmp->wires[wire].holds_actual)
            nnref_comparator_adopt(cmp, wire, r.reference[slot]->declared);
        else
            pass_on(cmp, &r, wire, slot);
        nnref_doubt_of(cmp, wire)->folding_error = nnref_results_folding_error(cmp, &r);
    }
    drop_results(cmp->job, &r);
}

void nnref_comparator_judge_held(nnref_comparator *cmp, size_t wire)
{
    nnref_judge_held(cmp, wire);
    if (cmp->wires[wire].holds_actual && !nnref_job_status(cmp->job))
        nnref_comparator_adopt(cmp, wire, nnref_machine_read(&cmp->reference, cmp->entry, wire)->declared);
}

/* Where a machine holds a wire's value, or a variable's. */
static nnref_array **place_in(nnref_machine *m, size_t wire, size_t variable)
{
    return variable != NNREF_NONE ? &m->variables[variable] : &m->wires[0][wire];
}

/* Whether the machines differ on a value. One that has none of the reference's shape takes the reference's. */
static void compare_machines(nnref_comparator *cmp, size_t wire, size_t variable, nnref_doubt *doubt)
{
    nnref_array *reference = *place_in(&cmp->reference, wire, variable);

    for (size_t k = 0; reference && k <= cmp->n_samples; k++) {
        nnref_array **value = place_in(k < cmp->n_samples ? &cmp->samples[k] : &cmp->precise, wire, variable);
        if (*value && have_same_shape(*value, reference)) {
            doubt->inexact |= differ(*value, reference);
            continue;
        }
        doubt->unsettled |= *value != NULL;
        nnref_array_drop(cmp->job, *value);
        *value = nnref_array_hold(reference);
    }
}

static void step_samples(nnref_comparator *cmp, size_t node)
{
    nnref_job *job = cmp->job;
    int64_t iterations = job->iterations;

    for (size_t k = 0; k < cmp->n_samples && !nnref_job_status(job); k++) {
        nnref_result before = *job->result;
        nnref_machine_step(&cmp->samples[k], cmp->entry, node);
        nnref_forgive(job, &before);
        job->iterations = iterations;
    }
}

/* Control flow and variables, which each machine runs for itself. */
static void step_machines(nnref_comparator *cmp, size_t node)
{
    const nnref_vertex *vertex = cmp->entry->nodes[node];
    nnref_doubt in = {.unsettled = vertex->op->kind == NNREF_OP_VARIABLE_READ &&
                                   cmp->variable_doubts[vertex->variable].unsettled};

    for (size_t i = 0; i < vertex->node.n_inputs; i++)
        in.unsettled |= nnref_doubt_of(cmp, vertex->inputs[i])->unsettled;
    step_samples(cmp, node);
    if (nnref_job_status(cmp->job) || nnref_machine_step(&cmp->reference, cmp->entry, node) ||
        nnref_machine_step(&cmp->precise, cmp->entry, node))
        return;
    if (vertex->op->kind == NNREF_OP_VARIABLE_WRITE)
        cmp->variable_doubts[vertex->variable] = in;
    for (size_t i = 0; i < cmp->plan.graph->n_variables; i++)
        if (nnref_op_is_control(vertex->op) || i == vertex->variable)
            compare_machines(cmp, NNREF_NONE, i, &cmp->variable_doubts[i]);
    for (size_t i = 0; i < vertex->node.n_outputs && !nnref_job_status(cmp->job); i++) {
        size_t wire = vertex->outputs[i];
        *nnref_doubt_of(cmp, wire) = in;
        compare_machines(cmp, wire, cmp->entry->wires[wire]->variable, nnref_doubt_of(cmp, wire));
        if (is_due(cmp, wire, node))
            nnref_comparator_judge_held(cmp, wire);
    }
}

nnref_status nnref_comparator_step(nnref_comparator *cmp, size_t node)
{
    const nnref_op *op = cmp->entry->nodes[node]->op;

    if (!nnref_comparator_pass_over(cmp, node))
        (nnref_op_is_control(op) || nnref_op_is_variable(op) ? step_machines : step_operator)(cmp, node);
    nnref_job_tidy(cmp->job);
    return nnref_job_status(cmp->job);
}
