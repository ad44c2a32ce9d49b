/* A whole comparison, from the caller's trial to its status. */
#include "compare/criterion.h"
#include "compare/inquiry.h"

static void bind_actual(nnref_inquiry *q)
{
    const nnref_block *entry = q->entry;

    for (size_t i = 0; i < q->trial.n_actual && !nnref_job_status(q->job); i++) {
        const nnref_tensor *actual = &q->trial.actual[i];
        size_t wire = nnref_plan_match(&q->plan, actual, i, entry->outputs, entry->n_outputs);
        if (wire == NNREF_NONE || !(actual->data || (actual->dtype && nnref_tensor_count(actual) == 0)))
            continue;
        if (q->leads[wire].actual)
            nnref_job_fail(q->job, NNREF_BAD_ARGUMENT, "tensor %s is given twice", entry->wires[wire]->declared.name);
        q->leads[wire].actual = actual;
    }
}

/* Those for every tensor first, so that a tensor's own criterion wins. */
static void bind_criteria(nnref_inquiry *q, bool named)
{
    for (size_t i = 0; i < q->trial.n_criteria && !nnref_job_status(q->job); i++) {
        const nnref_criterion *criterion = &q->trial.criteria[i];
        if ((criterion->tensor != NULL) != named)
            continue;
        const nnref_bound *bound = nnref_criterion_bound(q->job, criterion);
        size_t wire = named ? nnref_plan_match(&q->plan, &(nnref_tensor){criterion->tensor}, 0, NULL, 0) : NNREF_NONE;
        if (wire != NNREF_NONE)
            q->leads[wire].bound = bound;
        for (size_t k = 0; !named && k < q->entry->n_wires; k++)
            q->leads[k].bound = bound;
    }
}

static nnref_status prepare(nnref_inquiry *q)
{
    const nnref_block *entry = q->entry = q->plan.graph->blocks[0];
    nnref_job *job = q->job;

    q->leads = NNREF_NEW(&job->arena, nnref_lead, entry->n_wires);
    q->suspects = NNREF_NEW(&job->arena, nnref_suspect, entry->n_nodes);
    q->loose_variables = NNREF_NEW(&job->arena, bool, q->plan.graph->n_variables);
    if (nnref_job_status(job))
        return job->status;
    bind_actual(q);
    bind_criteria(q, false);
    bind_criteria(q, true);
    for (size_t i = 0; i < entry->n_wires; i++) {
        const nnref_bound *bound = q->leads[i].bound;
        q->leads[i].writer = NNREF_NONE;
        q->has_criteria |= bound != NULL;
        q->uses_precise |=
            q->leads[i].actual &&
            (!bound || (bound->measure != NNREF_MEASURE_BITS && bound->measure != NNREF_MEASURE_TOLERANCE));
    }
    for (size_t at = 0; at < entry->n_nodes; at++) {
        size_t node = q->plan.blocks[0].order[at];
        q->suspects[node].place = at;
        for (size_t i = 0; i < entry->nodes[node]->node.n_outputs; i++)
            q->leads[entry->nodes[node]->outputs[i]].writer = node;
    }
    job->total *= q->uses_precise ? 3 : 1;
    return nnref_job_status(job);
}

/* Outputs that no operator makes, and those that were not supplied. */
static void judge_the_rest(nnref_inquiry *q)
{
    nnref_plan_locate(&q->plan, q->entry, NNREF_NONE);
    for (size_t i = 0; i < q->entry->n_outputs && !nnref_job_status(q->job); i++) {
        size_t wire = q->entry->outputs[i];
        const nnref_lead *lead = &q->leads[wire];
        if (lead->actual ? lead->writer == NNREF_NONE && !lead->anchored : !(q->trial.flags & NNREF_TRIAL_PARTIAL))
            nnref_inquiry_judge_held(q, wire);
    }
}

static void conclude(nnref_inquiry *q)
{
    nnref_job *job = q->job;
    const nnref_result *result = job->result;

    if (q->failed && job->status == NNREF_ILLEGAL) /* wrong values can break a later REQUIRE; they are the news */
        job->status = NNREF_OK;
    if (nnref_job_status(job))
        return;
    nnref_settle_conditions(job->result);
    for (size_t i = 0; i < result->n_comparisons; i++) {
        const nnref_comparison *c = &result->comparisons[i];
        if (!c->pass && c->problem)
            nnref_job_fail(job, NNREF_MISMATCH, "%s: %s", c->tensor.name, c->problem);
        else if (!c->pass)
            nnref_job_fail(job, NNREF_MISMATCH, "%s: %" PRId64 " of %" PRId64 " elements are wrong", c->tensor.name,
                           c->wrong, c->count);
    }
    if (result->n_warnings && q->trial.flags & NNREF_TRIAL_STRICT)
        nnref_job_fail(job, NNREF_MISMATCH, "%s: %s", result->warnings[0].tensor, result->warnings[0].message);
}

static void walk(nnref_inquiry *q, nnref_instance *instance, bool keep_variables)
{
    nnref_status status = nnref_machine_begin(&q->reference, &q->plan, instance, NNREF_MODE_REFERENCE);

    if (!status)
        status = nnref_machine_begin(&q->precise, &q->plan, instance, NNREF_MODE_PRECISE);
    for (size_t at = 0; at < q->entry->n_nodes && !status; at++) {
        status = nnref_inquiry_step(q, q->plan.blocks[0].order[at]);
        nnref_machine_sweep(&q->reference, q->entry, at);
        nnref_machine_sweep(&q->precise, q->entry, at);
    }
    judge_the_rest(q);
    if (keep_variables && !nnref_job_status(q->job))
        nnref_machine_commit(&q->reference, instance);
    nnref_machine_end(&q->reference);
    nnref_machine_end(&q->precise);
    conclude(q);
}

static bool import_trial(nnref_trial *own, const nnref_trial *trial)
{
    return nnref_import(own, sizeof *own, trial, offsetof(nnref_trial, flags) + sizeof own->flags) &&
           (own->actual || !own->n_actual) && (own->criteria || !own->n_criteria) &&
           own->flags <= (NNREF_TRIAL_STRICT | NNREF_TRIAL_PARTIAL | NNREF_TRIAL_SUMMARY);
}

static nnref_status compare(const nnref_context *context, nnref_instance *instance, const nnref_trial *trial,
                            bool keep_variables, nnref_result **result)
{
    nnref_job job;
    nnref_inquiry q = {&job, .instance = instance};

    if (nnref_job_begin(&job, context, nnref_rule_find))
        return nnref_job_end(&job, result);
    if (!import_trial(&q.trial, trial))
        nnref_job_fail(&job, NNREF_BAD_ARGUMENT, "the trial has a wrong size, a null list or an unknown flag");
    else if (!nnref_plan_run(&q.plan, &job, instance,
                             &(nnref_request){sizeof(nnref_request), q.trial.inputs, q.trial.n_inputs}) &&
             !prepare(&q))
        walk(&q, instance, keep_variables);
    return nnref_job_end(&job, result);
}

nnref_status nnref_instance_compare(nnref_instance *instance, const nnref_trial *trial, nnref_result **result)
{
    return compare(instance ? instance->context : NULL, instance, trial, true, result);
}

nnref_status nnref_graph_compare(const nnref_context *context, const nnref_graph *graph, const nnref_trial *trial,
                                 nnref_result **result)
{
    nnref_instance *instance = nnref_instance_new(context, graph);
    nnref_status status = compare(context, instance, trial, false, result);

    nnref_instance_free(instance);
    return status;
}

nnref_status nnref_compare(const nnref_context *context, const nnref_call *call, const nnref_criterion *criterion,
                           uint64_t flags, nnref_result **result)
{
    nnref_wrapped w;

    nnref_wrap_call(context, call, &w); /* a failure sticks to the graph, and comes back from there */
    nnref_trial trial = {sizeof trial,        w.request.inputs, w.request.n_inputs, w.request.outputs,
                         w.request.n_outputs, criterion,        criterion != NULL,  flags};
    nnref_status status = nnref_graph_compare(context, w.graph, &trial, result);
    nnref_graph_free(w.graph);
    return status;
}
