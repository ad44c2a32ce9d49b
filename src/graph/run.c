/* A whole run, from the caller's inputs to its outputs. */
#include "graph/entry.h"

/* A value as callers get it: after a precise run every float is fp64, even one that was only passed along. */
static nnref_array *presented(nnref_machine *m, size_t wire)
{
    nnref_array *value = nnref_machine_read(m, m->plan->graph->blocks[0], wire);

    if (!value || !nnref_is_float(value->declared))
        return nnref_array_hold(value);
    nnref_view like = value->view;
    like.dtype = m->mode == NNREF_MODE_REFERENCE ? value->declared : NNREF_FP64;
    if (like.dtype == value->view.dtype)
        return nnref_array_hold(value);
    nnref_array *converted = nnref_array_new(m->job, &like);
    if (converted)
        nnref_convert(&value->view, &converted->view);
    return converted;
}

/* Gives a wire a value of its own to be edited, since others may share the data of the one that it has. */
static nnref_array *editable(nnref_machine *m, const nnref_block *entry, size_t wire)
{
    nnref_array *value = presented(m, wire), *copy = value ? nnref_array_copy(m->job, &value->view) : NULL;

    nnref_array_drop(m->job, value);
    if (!copy)
        return NULL;
    copy->declared = nnref_machine_read(m, entry, wire)->declared;
    nnref_machine_write(m, entry, wire, nnref_array_hold(copy));
    return copy;
}

static void show_outputs(nnref_machine *m, size_t node)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    const nnref_request *request = &m->plan->request;
    const nnref_vertex *vertex = entry->nodes[node];

    for (size_t i = 0; i < vertex->node.n_outputs && !nnref_job_status(m->job); i++) {
        size_t wire = vertex->outputs[i];
        nnref_array *value = request->flags & NNREF_REQUEST_EDIT ? editable(m, entry, wire) : presented(m, wire);
        if (!value)
            break;
        nnref_tensor tensor = nnref_tensor_of(vertex->node.outputs[i].tensor, &value->view);
        bool go_on = request->observe(request->user, node, &tensor);
        nnref_array_drop(m->job, value);
        if (!go_on)
            nnref_job_fail(m->job, NNREF_CANCELLED, "cancelled");
    }
}

/* Moves the outputs into the result, and notes where each wire's went. */
static void publish(nnref_machine *m, const nnref_block *entry, const nnref_tensor **by_wire)
{
    nnref_result *result = m->job->result;
    nnref_array **values = NNREF_NEW(&m->job->arena, nnref_array *, entry->n_outputs);

    result->blocks = NNREF_NEW(&result->arena, void *, entry->n_outputs);
    if (nnref_job_status(m->job))
        return;
    for (size_t i = 0; i < entry->n_outputs; i++)
        values[i] = presented(m, entry->outputs[i]);
    nnref_arrays_drop(m->job, m->wires[0], entry->n_wires); /* so that an output which nothing shares is not copied */
    for (size_t i = 0; i < entry->n_outputs; i++) {
        nnref_array *own = result->blocks[i] = values[i] ? nnref_array_detach(m->job, values[i]) : NULL;
        if (own)
            result->outputs[i] = nnref_tensor_of(result->outputs[i].name, &own->view);
        by_wire[entry->outputs[i]] = &result->outputs[i];
    }
}

/* The output that each of the caller's buffers is to receive. */
static const nnref_tensor **match_buffers(nnref_machine *m, const nnref_block *entry, const nnref_tensor **by_wire)
{
    const nnref_request *request = &m->plan->request;
    const nnref_tensor **sources = NNREF_NEW(&m->job->arena, const nnref_tensor *, request->n_outputs);

    for (size_t i = 0; i < request->n_outputs && !nnref_job_status(m->job); i++) {
        const nnref_tensor *buffer = &request->outputs[i];
        size_t wire = nnref_plan_match(m->plan, buffer, i, entry->outputs, entry->n_outputs);
        if (wire == NNREF_NONE || !buffer->data)
            continue;
        const nnref_tensor *source = sources[i] = by_wire[wire];
        bool widened =
            source && m->mode != NNREF_MODE_REFERENCE && nnref_is_float(buffer->dtype) && source->dtype == NNREF_FP64;
        if (!source || (source->dtype != buffer->dtype && !widened) || !nnref_same_shape(source, buffer) ||
            buffer->bytes < source->bytes)
            nnref_job_fail(m->job, NNREF_BAD_ARGUMENT, "the buffer for %s does not suit an output of the run",
                           entry->wires[wire]->declared.name);
    }
    return sources;
}

static void finish(nnref_machine *m, nnref_instance *instance, bool keep_variables)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    const nnref_request *request = &m->plan->request;
    const nnref_tensor **by_wire = NNREF_NEW(&m->job->arena, const nnref_tensor *, entry->n_wires);

    nnref_plan_locate(m->plan, entry, NNREF_NONE);
    publish(m, entry, by_wire);
    const nnref_tensor **sources = match_buffers(m, entry, by_wire);
    if (nnref_job_status(m->job) || (keep_variables && nnref_machine_commit(m, instance)))
        return;
    for (size_t i = 0; i < request->n_outputs; i++)
        if (sources[i])
            memcpy(request->outputs[i].data, sources[i]->data, sources[i]->bytes);
    nnref_settle_conditions(m->job->result);
}

static void run_planned(nnref_plan *plan, nnref_instance *instance, nnref_memo *memo, bool keep_variables)
{
    const nnref_block *entry = plan->graph->blocks[0];
    nnref_job *job = plan->job;
    nnref_machine m;

    job->spares = instance->spares;
    if (!nnref_machine_begin(&m, plan, instance, (nnref_mode)plan->request.mode) &&
        !nnref_run_entry(&m, memo, plan->request.observe ? show_outputs : NULL)) {
        for (size_t i = 0; i < entry->n_nodes; i++)
            if (plan->blocks[0].nodes[i].draws && entry->nodes[i]->node.n_outputs)
                nnref_job_warn(job, "random", entry->nodes[i]->node.outputs[0].tensor,
                               "it is random, so another implementation's values differ from those that nnref drew");
        finish(&m, instance, keep_variables);
    }
    nnref_machine_end(&m);
    instance->spares = job->spares;
    job->spares.count = 0;
}

static nnref_status refuse_for_memory(const nnref_context *context, nnref_result **result)
{
    nnref_job job;

    nnref_job_begin(&job, context, &nnref_all_tables);
    nnref_job_fail(&job, NNREF_NO_MEMORY, "out of memory");
    return nnref_job_end(&job, result);
}

static nnref_status run(const nnref_context *context, nnref_instance *instance, const nnref_request *request,
                        bool keep_variables, nnref_result **result)
{
    if (!instance) /* nnref_instance_new() has failed */
        return refuse_for_memory(context, result);
    nnref_memo *memo = &instance->memo;
    nnref_job *job = &memo->job;
    nnref_request own = {0};

    if (nnref_job_begin(job, context, &nnref_all_tables))
        return nnref_job_end(job, result);
    bool keeps = nnref_memo_open(memo, instance->graph, nnref_import_request(&own, request) ? &own : NULL);
    bool is_recalled = keeps && nnref_memo_recall_plan(memo, &own);
    if (!is_recalled && !nnref_job_status(job) && !nnref_plan_run(&memo->plan, job, instance, request) &&
        !nnref_job_require_legal(job) && keeps)
        nnref_memo_keep_plan(memo);
    if (!nnref_job_status(job))
        run_planned(&memo->plan, instance, keeps ? memo : NULL, keep_variables);
    nnref_memo_close(memo, instance->graph);
    return nnref_job_end(job, result);
}

nnref_status nnref_instance_run(nnref_instance *instance, const nnref_request *request, nnref_result **result)
{
    return run(instance ? instance->context : NULL, instance, request, true, result);
}

nnref_status nnref_graph_run(const nnref_context *context, const nnref_graph *graph, const nnref_request *request,
                             nnref_result **result)
{
    nnref_instance *instance = nnref_instance_new(context, graph);
    nnref_status status = run(context, instance, request, false, result);

    nnref_instance_free(instance);
    return status;
}
