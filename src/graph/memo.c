#include "graph/memo.h"

static void forget_plan(nnref_memo *memo, const nnref_graph *graph)
{
    for (size_t i = 0; memo->inputs && i < graph->blocks[0]->n_nodes; i++)
        memo->nodes[i] = (nnref_node_memo){.kept = memo->nodes[i].kept, .is_folded = memo->nodes[i].is_folded};
    memo->room += memo->prepared_bytes;
    memo->prepared_bytes = 0;
    nnref_arena_free(&memo->plan_arena);
    memo->plan_arena = (nnref_arena){memo->context.allocator};
    memo->inputs = NULL;
}

void nnref_memo_forget(nnref_memo *memo, const nnref_graph *graph)
{
    nnref_job job = {&memo->context};

    forget_plan(memo, graph);
    for (size_t i = 0; memo->nodes && i < graph->blocks[0]->n_nodes; i++)
        nnref_kept_free(&memo->nodes[i].kept, &memo->context.allocator);
    if (memo->nodes)
        nnref_arrays_drop(&job, memo->constants, graph->blocks[0]->n_wires);
    nnref_spares_free(&job.spares, &memo->context.allocator);
    nnref_arena_free(&memo->arena);
    memo->nodes = NULL;
    memo->has_run = false;
}

/* A run that edits tensors makes constants differ, and one in another mode gives them other types. */
bool nnref_memo_open(nnref_memo *memo, const nnref_graph *graph, const nnref_request *request)
{
    const nnref_context *context = memo->job.context;

    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): the copy has the padding too
    if (memo->has_run && memcmp(&memo->context, context, sizeof *context) != 0)
        nnref_memo_forget(memo, graph);
    if (!memo->has_run || !request || request->mode != NNREF_MODE_REFERENCE || request->flags & NNREF_REQUEST_EDIT) {
        forget_plan(memo, graph);
        return false;
    }
    if (!memo->nodes) {
        memo->arena = (nnref_arena){context->allocator};
        memo->constants = NNREF_NEW(&memo->arena, nnref_array *, graph->blocks[0]->n_wires);
        memo->nodes = memo->constants ? NNREF_NEW(&memo->arena, nnref_node_memo, graph->blocks[0]->n_nodes) : NULL;
    }
    memo->job.arena.failed |= !memo->nodes;
    return memo->nodes != NULL;
}

/* A kept input has `data` if the caller gave values, and their `bytes` only if planning read them. */
static bool is_as_planned(const nnref_tensor *kept, const nnref_tensor *given)
{
    if (!given)
        return !kept->data;
    return kept->data && given->data && !given->dim_names && given->dtype == kept->dtype &&
           nnref_same_shape(kept, given) && memcmp(kept->data, given->data, kept->bytes) == 0;
}

bool nnref_memo_recall_plan(nnref_memo *memo, const nnref_request *request)
{
    nnref_plan *plan = &memo->plan;

    if (!memo->inputs)
        return false;
    const nnref_block *entry = plan->graph->blocks[0];
    bool suits = !nnref_plan_rebind(plan, request);
    for (size_t i = 0; suits && i < entry->n_inputs; i++)
        suits = is_as_planned(&memo->inputs[i], plan->given[entry->inputs[i]]);
    if (!suits) {
        forget_plan(memo, plan->graph);
        return false;
    }
    memo->job.total = memo->total;
    memo->job.result->needs = memo->needs;
    nnref_plan_publish_outputs(plan);
    return true;
}

static bool has_known_shape(const nnref_operand *operand)
{
    for (int32_t i = 0; i < operand->rank; i++)
        if (!nnref_dim_known(operand->dim[i]))
            return false;
    return operand->rank >= 0;
}

/* The operators of branches and loops are checked in every run. They must not need the names of sizes, which last only
 * as long as the job, nor find a block that has yet to be planned. */
static bool is_settled(const nnref_plan *plan)
{
    const nnref_graph *graph = plan->graph;

    for (size_t i = 1; i < graph->n_blocks; i++)
        if (plan->job->symbols || plan->blocks[i].state != NNREF_BLOCK_DONE)
            return false;
    for (size_t i = 0; i < graph->n_variables; i++)
        if (!has_known_shape(&plan->variables[i]))
            return false;
    for (size_t i = 0; i < graph->blocks[0]->n_wires; i++)
        if (graph->blocks[0]->wires[i]->variable == NNREF_NONE && !has_known_shape(&plan->blocks[0].known[i]))
            return false;
    return true;
}

/* NULL if an input lacks its values, or names its sizes. */
static nnref_tensor *copy_inputs(const nnref_plan *plan)
{
    const nnref_block *entry = plan->graph->blocks[0];
    nnref_arena *arena = &plan->job->arena;
    nnref_tensor *copies = NNREF_NEW(arena, nnref_tensor, entry->n_inputs);
    const bool *is_read = nnref_plan_find_values_read(plan);

    for (size_t i = 0; copies && is_read && i < entry->n_inputs; i++) {
        const nnref_tensor *given = plan->given[entry->inputs[i]];
        if (!given)
            continue;
        if (!given->data || given->dim_names)
            return NULL;
        nnref_view view = nnref_view_of(given);
        copies[i] = *given;
        copies[i].shape = nnref_arena_copy(arena, given->shape, (size_t)given->rank, sizeof *given->shape);
        copies[i].bytes = is_read[entry->inputs[i]] ? nnref_view_bytes(&view) : 0;
        copies[i].data = nnref_arena_copy(arena, given->data, copies[i].bytes, 1);
    }
    return nnref_job_status(plan->job) ? NULL : copies;
}

void nnref_memo_keep_plan(nnref_memo *memo)
{
    nnref_job *job = &memo->job;

    if (job->context->reviewer || job->result->n_findings || job->result->n_warnings || !is_settled(&memo->plan) ||
        !(memo->inputs = copy_inputs(&memo->plan)))
        return;
    memo->total = job->total;
    memo->needs = job->result->needs;
    memo->plan.is_kept = true;
    memo->plan_arena = job->arena;
    job->arena = (nnref_arena){job->context->allocator};
}

static double constant_bytes(const nnref_block *entry)
{
    double bytes = 0;

    for (size_t i = 0; i < entry->n_wires; i++)
        bytes += entry->wires[i]->declared.data ? (double)entry->wires[i]->declared.bytes : 0;
    for (size_t i = 0; i < entry->n_nodes; i++) {
        const nnref_node *node = &entry->nodes[i]->node;
        for (size_t k = 0; k < node->n_attrs; k++)
            if (node->attrs[k].kind == NNREF_ATTR_TENSOR && node->attrs[k].count)
                bytes += (double)((const nnref_tensor *)node->attrs[k].values)->bytes;
    }
    return bytes;
}

/* The room is half of what the constants and the first run leave of the limit. */
void nnref_memo_close(nnref_memo *memo, const nnref_graph *graph)
{
    const nnref_job *job = &memo->job;

    if (nnref_job_status(&memo->job)) {
        nnref_memo_forget(memo, graph);
    } else if (!memo->has_run) {
        memcpy(&memo->context, job->context, sizeof memo->context);
        memo->room = ((double)(job->max_memory - job->peak_memory) - constant_bytes(graph->blocks[0])) / 2;
        memo->has_run = true;
    }
}

void nnref_memo_swap_arenas(nnref_memo *memo)
{
    nnref_arena scratch = memo->job.scratch;

    memo->job.scratch = memo->plan_arena;
    memo->job.scratch.failed |= scratch.failed;
    memo->plan_arena = scratch;
}

bool nnref_memo_is_constant(const nnref_memo *memo, size_t wire)
{
    const nnref_wire *w = memo->plan.graph->blocks[0]->wires[wire];

    return memo->constants[wire] || (w->declared.data && !w->is_input && w->variable == NNREF_NONE);
}

/* The rules read the values of parameters alone. */
bool nnref_memo_can_keep_step(const nnref_memo *memo, size_t node)
{
    const nnref_block *entry = memo->plan.graph->blocks[0];
    const nnref_vertex *vertex = entry->nodes[node];

    for (size_t i = 0; memo->inputs && i < vertex->node.n_inputs; i++) {
        size_t wire = vertex->inputs[i];
        if (nnref_edge_is_parameter(vertex, i) && !memo->constants[wire] && !nnref_plan_kept_values(&memo->plan, wire))
            return false;
    }
    return memo->inputs != NULL;
}

bool nnref_memo_can_fold(const nnref_memo *memo, size_t node)
{
    const nnref_block *entry = memo->plan.graph->blocks[0];
    const nnref_vertex *vertex = entry->nodes[node];
    nnref_op_kind kind = vertex->op->kind;

    for (size_t i = 0; i < vertex->node.n_inputs; i++)
        if (!nnref_memo_is_constant(memo, vertex->inputs[i]))
            return false;
    for (size_t i = 0; i < vertex->node.n_outputs; i++)
        if (entry->wires[vertex->outputs[i]]->variable != NNREF_NONE)
            return false;
    return kind == NNREF_OP_KERNEL || kind == NNREF_OP_DEFINED || kind == NNREF_OP_ALIAS || kind == NNREF_OP_CONSTANT;
}

void nnref_memo_fold(nnref_memo *memo, size_t node, nnref_array *const *wires)
{
    const nnref_vertex *vertex = memo->plan.graph->blocks[0]->nodes[node];
    double bytes = 0;

    for (size_t i = 0; i < vertex->node.n_outputs; i++) {
        const nnref_array *value = wires[vertex->outputs[i]];
        bytes += (double)(value->owner ? value->owner : value)->capacity;
    }
    if (bytes > memo->room)
        return;
    memo->room -= bytes;
    memo->nodes[node].is_folded = true;
    for (size_t i = 0; i < vertex->node.n_outputs; i++)
        memo->constants[vertex->outputs[i]] = nnref_array_hold(wires[vertex->outputs[i]]);
}
