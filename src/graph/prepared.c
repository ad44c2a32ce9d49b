#include "graph/prepared.h"

#include "ops/prepared.h"

typedef struct edge {
    size_t wire, slot;
} edge;

struct nnref_prepared_node {
    size_t node;
    nnref_site site;
    nnref_prepared_op *op;   /* NULL for an operator of a variable */
    nnref_array **in, **out; /* in the validator's order. The first are not references; the second are NULL */
    edge *varying;           /* the inputs that are no constants */
    size_t *finished;        /* the wires that nothing later needs */
    size_t n_varying, n_finished;
};

static void add_if_finished(nnref_prepared_node *p, const nnref_plan *plan, size_t at, size_t wire)
{
    if (plan->blocks[0].last_use[wire] == at && plan->graph->blocks[0]->wires[wire]->variable == NNREF_NONE)
        p->finished[p->n_finished++] = wire;
}

/* NULL if the node does not suit. */
static nnref_prepared_node *prepare(nnref_machine *m, nnref_memo *memo, size_t at, nnref_array *const *in)
{
    nnref_arena *arena = &m->job->scratch;
    size_t node = m->plan->blocks[0].order[at];
    const nnref_vertex *vertex = m->plan->graph->blocks[0]->nodes[node];
    const nnref_step *step = memo->nodes[node].step;
    nnref_kept *kept = &memo->nodes[node].kept;
    nnref_prepared_node p = {node,
                             m->job->site,
                             .in = nnref_arena_copy(arena, in, step->v.n_in, sizeof(nnref_array *)),
                             .out = NNREF_NEW(arena, nnref_array *, step->v.n_out),
                             .varying = NNREF_NEW(arena, edge, vertex->node.n_inputs),
                             .finished = NNREF_NEW(arena, size_t, vertex->node.n_inputs + vertex->node.n_outputs)};
    bool *is_constant = NNREF_NEW(arena, bool, step->v.n_in);

    kept->constants = nnref_arena_copy(arena, kept->constants, kept->n_constants, sizeof *kept->constants);
    if (nnref_job_status(m->job))
        return NULL;
    for (size_t i = 0; i < vertex->node.n_inputs; i++) {
        edge input = {vertex->inputs[i], step->input_slots[i]};
        is_constant[input.slot] = memo->constants[input.wire] != NULL;
        if (is_constant[input.slot]) {
            p.in[input.slot] = memo->constants[input.wire];
        } else {
            p.varying[p.n_varying++] = input;
            add_if_finished(&p, m->plan, at, input.wire);
        }
    }
    for (size_t i = 0; i < vertex->node.n_outputs; i++)
        add_if_finished(&p, m->plan, at, vertex->outputs[i]);
    if (!nnref_op_is_variable(vertex->op) && !(p.op = nnref_op_prepare(vertex->op, &step->v, p.in, is_constant)))
        return NULL;
    return nnref_arena_copy(arena, &p, 1, sizeof p);
}

bool nnref_has_prepared_kernel(const nnref_node_memo *own)
{
    return own->prepared && own->prepared->op && nnref_op_has_prepared_kernel(own->prepared->op);
}

void nnref_prepare_node(nnref_machine *m, nnref_memo *memo, size_t at, nnref_array *const *in)
{
    nnref_node_memo *own = &memo->nodes[m->plan->blocks[0].order[at]];
    double room = memo->room;

    nnref_memo_swap_arenas(memo);
    own->prepared = prepare(m, memo, at, in);
    nnref_memo_swap_arenas(memo);
    memo->prepared_bytes += room - memo->room;
    if (nnref_has_prepared_kernel(own))
        nnref_kept_free(&own->kept, &memo->context.allocator); /* it has packed the weights in its own way */
}

static void run_kernel(nnref_machine *m, const nnref_block *entry, nnref_node_memo *own)
{
    nnref_prepared_node *p = own->prepared;
    const nnref_vertex *vertex = entry->nodes[p->node];

    m->job->kept = &own->kept;
    nnref_status status = nnref_op_run_prepared(p->op, p->in, p->out);
    m->job->kept = NULL;
    if (status == NNREF_OK)
        nnref_machine_write_outputs(m, entry, vertex, own->step, p->out);
}

void nnref_run_prepared_node(nnref_machine *m, nnref_node_memo *own)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    nnref_prepared_node *p = own->prepared;

    m->job->site = p->site;
    for (const edge *input = p->varying; input < p->varying + p->n_varying; input++) {
        p->in[input->slot] = nnref_machine_read(m, entry, input->wire);
        if (!p->in[input->slot])
            return;
    }
    if (p->op)
        run_kernel(m, entry, own);
    else
        nnref_run_variable(m, entry, p->node, own->step, p->in);
}

void nnref_sweep_prepared_node(nnref_machine *m, const nnref_node_memo *own)
{
    for (size_t i = 0; i < own->prepared->n_finished; i++)
        nnref_arrays_drop(m->job, &m->wires[0][own->prepared->finished[i]], 1);
}
