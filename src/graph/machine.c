#include "graph/machine.h"

#include "ops/simulate.h"

nnref_status nnref_plan_run(nnref_plan *plan, nnref_job *job, const nnref_instance *instance,
                            const nnref_request *request)
{
    if (!instance) /* nnref_instance_new() has failed */
        return nnref_job_fail(job, NNREF_NO_MEMORY, "out of memory");
    if (nnref_plan_graph(plan, job, instance->graph, request, false))
        return job->status;
    return job->result->verdict > NNREF_UNSUPPORTED ? nnref_job_require_legal(job)
                                                    : nnref_job_afford(job, job->total, plan->largest);
}

static nnref_array *borrow(nnref_job *job, const nnref_tensor *tensor)
{
    nnref_view view = nnref_view_of(tensor);

    return nnref_array_share(job, &view, NULL);
}

static bool has_values(const nnref_tensor *tensor)
{
    return tensor && (tensor->data || (tensor->dtype && nnref_tensor_count(tensor) == 0));
}

nnref_status nnref_machine_begin(nnref_machine *m, nnref_plan *plan, const nnref_instance *instance, nnref_mode mode)
{
    const nnref_graph *graph = plan->graph;
    const nnref_block *entry = graph->blocks[0];
    nnref_job *job = plan->job;

    *m = (nnref_machine){plan,
                         job,
                         mode,
                         NNREF_NEW(&job->arena, nnref_array **, graph->n_blocks),
                         NNREF_NEW(&job->arena, nnref_array *, graph->n_variables),
                         NNREF_NEW(&job->arena, bool, graph->n_variables)};
    job->running = true;
    if (!m->wires)
        return nnref_job_status(job);
    for (size_t i = 0; i < graph->n_blocks; i++)
        m->wires[i] = NNREF_NEW(&job->arena, nnref_array *, graph->blocks[i]->n_wires);
    for (size_t i = 0; i < entry->n_inputs && !nnref_job_status(job); i++) {
        size_t wire = entry->inputs[i];
        const nnref_tensor *declared = &entry->wires[wire]->declared;
        const nnref_tensor *value = has_values(plan->given[wire]) ? plan->given[wire] : declared;
        if (has_values(value))
            m->wires[0][wire] = borrow(job, value);
        else if (entry->wires[wire]->variable == NNREF_NONE)
            nnref_job_fail(job, NNREF_BAD_ARGUMENT, "input %s has no values", declared->name);
    }
    for (size_t i = 0; i < graph->n_variables && !nnref_job_status(job); i++) {
        const nnref_array *kept = instance->values[i];
        const nnref_tensor *first = &graph->variables[i]->declared;
        m->variables[i] = kept ? nnref_array_share(job, &kept->view, NULL) : first->data ? borrow(job, first) : NULL;
        if (kept && m->variables[i])
            m->variables[i]->declared = kept->declared;
    }
    return nnref_job_status(job);
}

void nnref_machine_end(nnref_machine *m)
{
    for (size_t b = 0; m->wires && b < m->plan->graph->n_blocks; b++)
        nnref_arrays_drop(m->job, m->wires[b], m->plan->graph->blocks[b]->n_wires);
    if (m->variables)
        nnref_arrays_drop(m->job, m->variables, m->plan->graph->n_variables);
}

nnref_array *nnref_machine_read(nnref_machine *m, const nnref_block *block, size_t wire)
{
    nnref_array **value = &m->wires[block->index][wire];

    if (block->wires[wire]->variable != NNREF_NONE)
        return nnref_variable_value(m, block->wires[wire]->variable);
    if (!*value && m->constants && block->index == 0)
        *value = nnref_array_hold(m->constants[wire]);
    if (!*value) /* validation has shown that it can only be a constant */
        *value = borrow(m->job, &block->wires[wire]->declared);
    return *value;
}

void nnref_machine_write(nnref_machine *m, const nnref_block *block, size_t wire, nnref_array *value)
{
    size_t variable = block->wires[wire]->variable;
    nnref_array **place = variable != NNREF_NONE ? &m->variables[variable] : &m->wires[block->index][wire];

    nnref_array_drop(m->job, *place);
    *place = value;
}

void nnref_machine_write_outputs(nnref_machine *m, const nnref_block *block, const nnref_vertex *vertex,
                                 const nnref_step *step, nnref_array **out)
{
    for (size_t i = 0; i < vertex->node.n_outputs; i++) {
        nnref_machine_write(m, block, vertex->outputs[i], out[step->output_slots[i]]);
        out[step->output_slots[i]] = NULL;
    }
    nnref_arrays_drop(m->job, out, step->v.n_out); /* optional outputs that nobody asked for */
}

nnref_array **nnref_machine_inputs(nnref_machine *m, const nnref_block *block, size_t node, const nnref_step *step)
{
    const nnref_vertex *vertex = block->nodes[node];
    nnref_array **in = NNREF_NEW(&m->job->scratch, nnref_array *, step->v.n_in);

    for (size_t i = 0; i < vertex->node.n_inputs && !nnref_job_status(m->job); i++)
        in[step->input_slots[i]] = nnref_machine_read(m, block, vertex->inputs[i]);
    return nnref_job_status(m->job) ? NULL : in;
}

nnref_array **nnref_machine_check(nnref_machine *m, const nnref_block *block, size_t node, nnref_step *step)
{
    const nnref_vertex *vertex = block->nodes[node];
    nnref_job *job = m->job;
    size_t count = vertex->node.n_inputs, findings = job->result->n_findings;
    nnref_operand *operands = NNREF_NEW(&job->scratch, nnref_operand, count);

    nnref_plan_locate(m->plan, block, node);
    for (size_t i = 0; i < count && !nnref_job_status(job); i++) {
        const nnref_array *value = nnref_machine_read(m, block, vertex->inputs[i]);
        if (!value)
            return NULL;
        nnref_tensor tensor = nnref_tensor_of(NULL, &value->view);
        operands[i] = nnref_operand_of(job, &job->scratch, &tensor);
        operands[i].dtype = value->declared;
        operands[i].constant = true;                                                 /* validation has judged that */
        if (block->index == 0 && nnref_plan_kept_values(m->plan, vertex->inputs[i])) /* the step may outlast the run */
            operands[i].values = *nnref_plan_kept_values(m->plan, vertex->inputs[i]);
    }
    nnref_plan_check(m->plan, block, vertex, operands, step);
    if (job->result->verdict == NNREF_CONDITIONAL)
        nnref_plan_review(m->plan, block, vertex, step);
    if (nnref_job_require_legal(job))
        return NULL;
    job->result->n_findings = findings; /* only conditions that name a declared size, which a loop would pile up */
    return nnref_machine_inputs(m, block, node, step);
}

/* In the bounds mode, only the operators that make the graph's outputs give bounds. */
static nnref_mode mode_for(const nnref_machine *m, const nnref_block *block, const nnref_vertex *vertex)
{
    for (size_t i = 0; block->index == 0 && i < vertex->node.n_outputs; i++)
        if (block->wires[vertex->outputs[i]]->is_output)
            return m->mode;
    return m->mode == NNREF_MODE_BOUNDS ? NNREF_MODE_PRECISE : m->mode;
}

nnref_status nnref_machine_run(nnref_machine *m, const nnref_block *block, size_t node, const nnref_step *step,
                               nnref_array *const *in)
{
    const nnref_vertex *vertex = block->nodes[node];
    nnref_array **out = NNREF_NEW(&m->job->scratch, nnref_array *, step->v.n_out);

    if (!out)
        return nnref_job_status(m->job);
    if (nnref_op_is_variable(vertex->op))
        return nnref_run_variable(m, block, node, step, in);
    if (nnref_op_is_control(vertex->op) && !nnref_plan_has_callees(m->plan, vertex))
        return nnref_job_fail(m->job, NNREF_LIMIT, "%s gets shapes that validation did not foresee", vertex->op->name);
    if (vertex->op->kind == NNREF_OP_LOOP || vertex->op->kind == NNREF_OP_SCAN)
        return nnref_run_turns(m, block, node, step, in);
    if (nnref_op_is_control(vertex->op))
        return nnref_run_control(m, block, node, step, in);
    if (m->simulates ? nnref_op_sample(vertex->op, &step->v, NULL, m->seed, in, out)
                     : nnref_op_run(vertex->op, &step->v, mode_for(m, block, vertex), in, out))
        return m->job->status;
    nnref_machine_write_outputs(m, block, vertex, step, out);
    return NNREF_OK;
}

nnref_status nnref_machine_step(nnref_machine *m, const nnref_block *block, size_t node)
{
    nnref_step step;
    nnref_array **in = nnref_machine_check(m, block, node, &step);
    nnref_status status = in ? nnref_machine_run(m, block, node, &step, in) : nnref_job_status(m->job);

    nnref_job_tidy(m->job);
    return status;
}

static void sweep_wires(nnref_machine *m, const nnref_block *block, size_t at, const size_t *wires, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (m->plan->blocks[block->index].last_use[wires[i]] == at && block->wires[wires[i]]->variable == NNREF_NONE)
            nnref_machine_write(m, block, wires[i], NULL);
}

void nnref_machine_sweep(nnref_machine *m, const nnref_block *block, size_t at)
{
    const nnref_vertex *vertex = block->nodes[m->plan->blocks[block->index].order[at]];

    sweep_wires(m, block, at, vertex->inputs, vertex->node.n_inputs);
    sweep_wires(m, block, at, vertex->outputs, vertex->node.n_outputs);
}

void nnref_settle_conditions(nnref_result *result)
{
    result->n_findings = result->n_placements = 0;
    result->verdict = NNREF_VALID;
}
