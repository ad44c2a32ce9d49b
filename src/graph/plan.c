/* Validating every operator of a graph, in one pass over each block that can be reached. */
#include "graph/plan.h"

#include "families/layout.h"
#include "validate/checks.h"

/* What stays of an operand once its operator has been checked. */
static nnref_operand keep(nnref_job *job, const nnref_operand *operand, bool copy_values)
{
    nnref_operand kept = *operand;
    nnref_view *values = &kept.values;

    kept.dim = nnref_arena_copy(&job->arena, operand->dim, (size_t)nnref_max(operand->rank, 0), sizeof(nnref_dim));
    if (operand->elements)
        kept.elements =
            nnref_arena_copy(&job->arena, operand->elements, (size_t)nnref_known_count(operand), sizeof(nnref_dim));
    if (copy_values && values->data) {
        values->shape = nnref_arena_copy(&job->arena, values->shape, (size_t)values->rank, sizeof(int64_t));
        values->data = nnref_arena_copy(&job->arena, values->data, nnref_view_bytes(values), 1);
    }
    return kept;
}

/* A wire as it was declared, until something gives it a value. */
static nnref_operand as_declared(nnref_job *job, const nnref_wire *wire)
{
    nnref_operand operand = nnref_operand_outline(&job->arena, &wire->declared);

    operand.poisoned = !operand.dtype || operand.rank < 0;
    operand.constant = wire->declared.data != NULL;
    return operand;
}

/* The output of an operator that could not be checked. */
static nnref_operand not_inferred(const nnref_plan *plan, const nnref_wire *wire)
{
    nnref_operand operand = as_declared(plan->job, wire);
    nnref_dim *dim = (nnref_dim *)operand.dim;

    for (int32_t i = 0; i < operand.rank; i++) {
        const char *name = plan->dynamic ? NULL : nnref_size_name(&wire->declared, i);
        if (plan->dynamic || !nnref_dim_known(dim[i]))
            dim[i] = name ? nnref_dim_named(plan->job, name) : nnref_dim_fresh(plan->job, wire->declared.name, i, 1);
    }
    return operand;
}

static nnref_operand use_wire(nnref_plan *plan, const nnref_block *block, size_t index, const char *argument)
{
    const nnref_wire *wire = block->wires[index];
    nnref_validator v = {plan->job};

    if (wire->variable != NNREF_NONE) {
        const nnref_operand *variable = &plan->variables[wire->variable];
        nnref_need(&v, NNREF_EXT_VARIABLE, argument, "a variable");
        if (!nnref_fail_if(&v, !variable->name, "variable.undeclared", argument, "variable %s is not declared",
                           plan->graph->variables[wire->variable]->declared.name))
            return *variable;
    } else {
        nnref_fail_if(&v, wire->producer == NNREF_NONE && !wire->is_input && !wire->declared.data, "graph.undefined",
                      argument, "nothing gives tensor %s a value", wire->declared.name);
    }
    nnref_operand operand = plan->blocks[block->index].known[index];
    operand.tensor = wire->declared.name;
    operand.steady = block->index == 0;
    return operand;
}

static void define_wire(nnref_plan *plan, const nnref_block *block, size_t node, size_t edge,
                        const nnref_operand *value)
{
    const nnref_vertex *vertex = block->nodes[node];
    size_t index = vertex->outputs[edge];
    const nnref_wire *wire = block->wires[index];
    nnref_operand *known = &plan->blocks[block->index].known[index];
    nnref_validator v = {plan->job};

    if (wire->variable != NNREF_NONE) {
        nnref_operand variable = use_wire(plan, block, index, value->name);
        nnref_check_variable_value(&v, plan->graph->variables[wire->variable]->declared.name, &variable, value);
    } else if (!nnref_fail_if(&v, wire->producer != node || wire->is_input || wire->declared.data || known->name,
                              "graph.redefined", value->name, "tensor %s already has a value", wire->declared.name)) {
        *known = *value;
        known->name = wire->declared.name;
    }
    if (plan->observed && block->index == 0 && !nnref_job_status(plan->job)) {
        nnref_tensor tensor = nnref_operand_tensor(&plan->job->scratch, value, wire->declared.name);
        if (nnref_plan_tolerates_shapes(plan) && nnref_tensor_count(&tensor) < 0 &&
            nnref_tensor_count(&wire->declared) >= 0)
            tensor = (nnref_tensor){tensor.name, tensor.dtype, wire->declared.rank, wire->declared.shape};
        if (!nnref_job_status(plan->job) && !plan->request.observe(plan->request.user, node, &tensor))
            nnref_job_fail(plan->job, NNREF_CANCELLED, "cancelled");
    }
}

static bool is_supported(nnref_plan *plan, const nnref_vertex *vertex)
{
    nnref_job *job = plan->job;

    if (vertex->node.tolerated && plan->for_run)
        nnref_plan_tolerate(plan, vertex->node.tolerated);
    else if (vertex->node.tolerated)
        nnref_job_report(job, "op.malformed", NULL, "%s", vertex->node.tolerated);
    if (vertex->node.malformed)
        nnref_job_report(job, "op.malformed", NULL, "%s", vertex->node.malformed);
    else if (!vertex->op && nnref_op_was_removed(vertex->node.op))
        nnref_job_report(job, "op.feature", NULL,
                         "the draft of TOSA 1.1 has removed this operator, so nnref lacks it; the ordinary operators "
                         "take block-scaled types");
    else if (vertex->node.unsupported)
        nnref_job_report(job, "op.feature", NULL, "nnref lacks %s", vertex->node.unsupported);
    else if (!vertex->op)
        nnref_job_report(job, "op.unknown", NULL, "nnref has no operator %s; the nearest is %s", vertex->node.op,
                         nnref_op_nearest(vertex->node.op)->name);
    return vertex->op && !vertex->node.unsupported && !vertex->node.malformed;
}

static void note_effects(nnref_plan *plan, const nnref_vertex *vertex, const nnref_validator *v)
{
    nnref_job *job = plan->job;

    plan->draws += vertex->op->kind == NNREF_OP_RANDOM;
    if (plan->depth == 0) { /* which of the other blocks run, and how often, is unknown */
        job->total += nnref_op_steps(vertex->op, v);
        for (size_t i = 0; (vertex->op->plain || v->definition) && i < v->n_out; i++)
            plan->largest = fmax(plan->largest, nnref_known_count(&v->out[i]) * nnref_dtypes[v->out[i].dtype].size);
    }
    if (vertex->op->kind == NNREF_OP_VARIABLE && vertex->variable != NNREF_NONE &&
        !plan->variables[vertex->variable].name) {
        nnref_tensor declared = nnref_tensor_of(NULL, &v->literal);
        declared.rank = declared.dtype ? declared.rank : NNREF_UNKNOWN;
        declared.data = NULL;
        plan->variables[vertex->variable] = nnref_operand_of(job, &job->arena, &declared);
        plan->variables[vertex->variable].name = "name";
    }
}

static void check_node(nnref_plan *plan, const nnref_block *block, size_t index)
{
    const nnref_vertex *vertex = block->nodes[index];
    const nnref_node *node = &vertex->node;
    nnref_job *job = plan->job;
    nnref_step step;

    nnref_plan_locate(plan, block, index);
    bool supported = is_supported(plan, vertex);
    if (supported && nnref_op_is_tosa(vertex->op))
        nnref_plan_check_callees(plan, block, vertex);
    size_t first_finding = job->result->n_findings;
    nnref_operand *inputs = NNREF_NEW(&job->scratch, nnref_operand, node->n_inputs);
    for (size_t i = 0; inputs && i < node->n_inputs; i++)
        inputs[i] = use_wire(plan, block, vertex->inputs[i], node->inputs[i].argument);
    if (supported)
        nnref_plan_check(plan, block, vertex, inputs, &step);
    if (supported && !nnref_op_is_tosa(vertex->op))
        nnref_plan_check_callees(plan, block, vertex);
    if (nnref_job_status(job))
        return;
    /* After an error anywhere, values may not have their tensor's declared type and shape. */
    if (supported && job->result->verdict <= NNREF_UNSUPPORTED &&
        nnref_worst_since(job->result, first_finding) <= NNREF_CONDITIONAL)
        nnref_plan_follow_values(plan, block, vertex, inputs, &step);
    nnref_plan_place(plan, block, vertex, supported ? &step : NULL, first_finding);
    const nnref_const_attrs *constant = supported && vertex->op->kind == NNREF_OP_CONSTANT ? step.v.attrs : NULL;
    bool in_scratch = !constant || !constant->values.tensor;
    for (size_t i = 0; i < node->n_outputs; i++) {
        nnref_operand value = supported && step.output_slots[i] != NNREF_NONE
                                  ? keep(job, &step.v.out[step.output_slots[i]], in_scratch)
                                  : not_inferred(plan, block->wires[vertex->outputs[i]]);
        if (!nnref_job_status(job))
            define_wire(plan, block, index, i, &value);
    }
    if (supported)
        note_effects(plan, vertex, &step.v);
    if (supported && !nnref_job_status(job) && nnref_worst_since(job->result, first_finding) <= NNREF_CONDITIONAL)
        nnref_plan_check_declarations(plan, block, vertex);
}

static void plan_node(nnref_plan *plan, const nnref_block *block, size_t index)
{
    nnref_node_plan *own = &plan->blocks[block->index].nodes[index];
    const nnref_result *result = plan->job->result;
    size_t first_finding = result->n_findings, draws = plan->draws;

    check_node(plan, block, index);
    own->draws = plan->draws > draws;
    for (size_t i = result->n_findings; i-- > first_finding;)
        if (result->findings[i].verdict == NNREF_UNSUPPORTED)
            own->lacks = result->findings[i].message;
}

static const nnref_operand *plan_ports(nnref_plan *plan, const nnref_block *block, const size_t *wires, size_t count)
{
    nnref_operand *operands = NNREF_NEW(&plan->job->arena, nnref_operand, count);
    nnref_validator v = {plan->job};

    for (size_t i = 0; operands && i < count; i++) {
        const char *name = block->wires[wires[i]]->declared.name;
        nnref_plan_locate_wire(plan, block, block->wires[wires[i]]);
        operands[i] = use_wire(plan, block, wires[i], name);
        nnref_fail_if(&v, operands[i].dtype == NNREF_SHAPE && !plan->graph->single, "graph.shape_port", name,
                      "%s, an input or output of the block, is of type shape", name);
    }
    return operands;
}

static void plan_block(nnref_plan *plan, const nnref_block *block)
{
    nnref_job *job = plan->job;
    nnref_block_plan *own = &plan->blocks[block->index];

    own->state = NNREF_BLOCK_OPEN;
    own->known = NNREF_NEW(&job->arena, nnref_operand, block->n_wires);
    own->nodes = NNREF_NEW(&job->arena, nnref_node_plan, block->n_nodes);
    nnref_plan_order(plan, block);
    nnref_plan_find_shape_values(plan, block);
    for (size_t i = 0; i < block->n_wires && !nnref_job_status(job); i++) {
        own->known[i] = as_declared(job, block->wires[i]);
        nnref_plan_locate_wire(plan, block, block->wires[i]);
        if (block->wires[i]->declarations > 1)
            nnref_job_report(job, "graph.redefined", NULL, "tensor %s is declared twice", job->site.tensor);
    }
    nnref_plan_inputs(plan, block);
    for (size_t at = 0; at < block->n_nodes && !nnref_job_status(job); at++) {
        plan_node(plan, block, own->order[at]);
        nnref_job_tidy(job);
    }
    if (nnref_job_status(job))
        return;
    own->interface.in = plan_ports(plan, block, block->inputs, block->n_inputs);
    own->interface.out = plan_ports(plan, block, block->outputs, block->n_outputs);
    own->interface.n_in = block->n_inputs;
    own->interface.n_out = block->n_outputs;
    if (own->shared && !own->arguments && !nnref_job_status(job))
        nnref_plan_share_block(plan, block);
    if (!nnref_job_status(job))
        own->state = NNREF_BLOCK_DONE;
}

static void plan_globals(nnref_plan *plan)
{
    const nnref_graph *graph = plan->graph;
    nnref_job *job = plan->job;

    for (size_t i = 0; i < graph->n_blocks; i++)
        if (nnref_find_block(graph, graph->blocks[i]->name) != graph->blocks[i])
            nnref_job_report(job, "graph.redefined", NULL, "two blocks are called %s", graph->blocks[i]->name);
    for (size_t i = 0; i < graph->n_variables; i++) {
        const nnref_variable *variable = graph->variables[i];
        if (variable->declarations > 1)
            nnref_job_report(job, "graph.redefined", NULL, "variable %s is added twice", variable->declared.name);
        plan->variables[i] = nnref_operand_of(job, &job->arena, &variable->declared);
        plan->variables[i].values = (nnref_view){0};
        plan->variables[i].name = variable->declarations ? variable->declared.name : NULL;
    }
}

void nnref_plan_publish_outputs(const nnref_plan *plan)
{
    const nnref_block *entry = plan->graph->blocks[0];
    nnref_result *result = plan->job->result;

    result->outputs = NNREF_NEW(&result->arena, nnref_tensor, entry->n_outputs);
    for (size_t i = 0; result->outputs && i < entry->n_outputs; i++)
        result->outputs[result->n_outputs++] = nnref_operand_tensor(&result->arena, &plan->blocks[0].interface.out[i],
                                                                    entry->wires[entry->outputs[i]]->declared.name);
}

bool nnref_import_request(nnref_request *own, const nnref_request *request)
{
    return !request || (nnref_import(own, sizeof *own, request, offsetof(nnref_request, user) + sizeof own->user) &&
                        (own->inputs || !own->n_inputs) && (own->outputs || !own->n_outputs) && own->mode >= 0 &&
                        own->mode <= NNREF_MODE_BOUNDS && own->flags <= (NNREF_REQUEST_AS_RUN | NNREF_REQUEST_EDIT));
}

nnref_status nnref_plan_graph(nnref_plan *plan, nnref_job *job, const nnref_graph *graph, const nnref_request *request,
                              bool observed)
{
    *plan = (nnref_plan){nnref_plan_scope, job, graph};
    if (!graph || graph->status)
        return nnref_job_fail(job, graph ? graph->status : NNREF_NO_MEMORY, "%s",
                              graph ? graph->message : "out of memory");
    if (!nnref_import_request(&plan->request, request))
        return nnref_job_fail(job, NNREF_BAD_ARGUMENT,
                              "the request has a wrong size, a null list, or an unknown mode or flag");
    plan->observed = observed && plan->request.observe;
    plan->for_run = !observed || plan->request.flags & NNREF_REQUEST_AS_RUN;
    plan->dynamic = observed && job->context->dynamic;
    plan->blocks = NNREF_NEW(&job->arena, nnref_block_plan, graph->n_blocks);
    plan->variables = NNREF_NEW(&job->arena, nnref_operand, graph->n_variables);
    if (graph->n_blocks == 0 && !nnref_job_status(job))
        nnref_job_report(job, "graph.unknown_block", NULL, "the graph has no block");
    if (nnref_job_require_legal(job))
        return job->status;
    nnref_plan_describe_inputs(plan);
    nnref_plan_find_callers(plan);
    plan_globals(plan);
    plan->plan_block = plan_block;
    plan_block(plan, graph->blocks[0]);
    if (!nnref_job_status(job))
        nnref_plan_publish_outputs(plan);
    job->site = (nnref_site){.node = -1};
    return nnref_job_status(job);
}

nnref_status nnref_graph_validate(const nnref_context *context, const nnref_graph *graph, const nnref_request *request,
                                  nnref_result **result)
{
    nnref_job job;
    nnref_plan plan;

    if (!nnref_job_begin(&job, context, &nnref_all_tables) && !nnref_plan_graph(&plan, &job, graph, request, true))
        nnref_job_require_legal(&job);
    return nnref_job_end(&job, result);
}
