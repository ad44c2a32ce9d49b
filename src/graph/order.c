/* The order of a block's operators: that of adding, except that each waits for its inputs. */
#include "graph/plan.h"

typedef enum mark { UNSEEN, WAITING, PLACED } mark;

typedef struct visit {
    size_t node, next_input;
} visit;

/* The node that must run before a wire can be read, or NNREF_NONE. A variable has its value all the time. */
static size_t awaited(const nnref_wire *wire)
{
    return wire->is_input || wire->variable != NNREF_NONE ? NNREF_NONE : wire->producer;
}

/* A depth-first search with its own stack, since a chain of operators can be of any length. */
static void place(nnref_plan *plan, const nnref_block *block, size_t root, mark *marks, visit *stack, size_t *placed)
{
    size_t depth = 1;

    stack[0] = (visit){root, 0};
    marks[root] = WAITING;
    while (depth > 0) {
        visit *top = &stack[depth - 1];
        const nnref_vertex *vertex = block->nodes[top->node];
        if (top->next_input == vertex->node.n_inputs) {
            marks[top->node] = PLACED;
            plan->blocks[block->index].order[(*placed)++] = top->node;
            depth--;
            continue;
        }
        const nnref_edge *edge = &vertex->node.inputs[top->next_input];
        size_t producer = awaited(block->wires[vertex->inputs[top->next_input++]]);
        if (producer != NNREF_NONE && marks[producer] == WAITING) {
            nnref_plan_locate(plan, block, top->node);
            nnref_job_report(plan->job, "graph.cycle", edge->argument, "input %s depends on this operator's output",
                             edge->tensor);
        } else if (producer != NNREF_NONE && marks[producer] == UNSEEN) {
            marks[producer] = WAITING;
            stack[depth++] = (visit){producer, 0};
        }
    }
}

/* The search moves producers ahead of their turn, perhaps past a write to a variable. This stable counting sort puts
 * each node at the turn of the last-added one that it needs, itself included, so that only the consumers move. */
static void restore_turns(nnref_arena *scratch, const nnref_block *block, size_t *order)
{
    const size_t *found = nnref_arena_copy(scratch, order, block->n_nodes, sizeof *order);
    size_t *turns = NNREF_NEW(scratch, size_t, block->n_nodes),
           *starts = NNREF_NEW(scratch, size_t, block->n_nodes + 1);

    if (!found || !turns || !starts)
        return;
    for (size_t at = 0; at < block->n_nodes; at++) {
        const nnref_vertex *vertex = block->nodes[found[at]];
        size_t turn = found[at];
        for (size_t i = 0; i < vertex->node.n_inputs; i++) {
            size_t producer = awaited(block->wires[vertex->inputs[i]]);
            turn = producer != NNREF_NONE && turns[producer] > turn ? turns[producer] : turn;
        }
        turns[found[at]] = turn;
        starts[turn + 1]++;
    }
    for (size_t turn = 0; turn < block->n_nodes; turn++)
        starts[turn + 1] += starts[turn];
    for (size_t at = 0; at < block->n_nodes; at++)
        order[starts[turns[found[at]]]++] = found[at];
}

void nnref_plan_order(nnref_plan *plan, const nnref_block *block)
{
    nnref_block_plan *own = &plan->blocks[block->index];
    mark *marks = NNREF_NEW(&plan->job->scratch, mark, block->n_nodes);
    visit *stack = NNREF_NEW(&plan->job->scratch, visit, block->n_nodes);
    size_t placed = 0;

    own->order = NNREF_NEW(&plan->job->arena, size_t, block->n_nodes);
    own->last_use = NNREF_NEW(&plan->job->arena, size_t, block->n_wires);
    if (nnref_job_status(plan->job))
        return;
    for (size_t i = 0; i < block->n_nodes; i++)
        if (marks[i] == UNSEEN)
            place(plan, block, i, marks, stack, &placed);
    restore_turns(&plan->job->scratch, block, own->order);
    for (size_t at = 0; at < block->n_nodes; at++) {
        const nnref_vertex *vertex = block->nodes[own->order[at]];
        for (size_t i = 0; i < vertex->node.n_inputs; i++)
            own->last_use[vertex->inputs[i]] = at;
        for (size_t i = 0; i < vertex->node.n_outputs; i++)
            own->last_use[vertex->outputs[i]] = at;
    }
    for (size_t i = 0; i < block->n_outputs; i++)
        own->last_use[block->outputs[i]] = NNREF_NONE;
}
