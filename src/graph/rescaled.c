#include "graph/rescaled.h"

#include "core/tuned.h"
#include "ops/traits.h"

bool nnref_may_precede_rescale(const nnref_plan *plan, size_t at)
{
    const nnref_op *op = plan->graph->blocks[0]->nodes[plan->blocks[0].order[at]]->op;

    return nnref_op_is(op, NNREF_DOT_PRODUCT) && nnref_op_is_tosa(op);
}

/* The RESCALE must be the next operator to run, and the last to read the sums. An earlier run has checked it, so no
 * finding changes its place. */
static size_t find_rescale(const nnref_machine *m, const nnref_memo *memo, size_t at)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    const nnref_block_plan *plan = &m->plan->blocks[0];
    const nnref_vertex *product = entry->nodes[plan->order[at]];

    if (!nnref_may_precede_rescale(m->plan, at) || m->plan->request.observe)
        return NNREF_NONE;
    size_t sums = product->outputs[0], next = at + 1;
    while (next < entry->n_nodes && memo->nodes[plan->order[next]].is_folded)
        next++;
    if (plan->last_use[sums] != next || entry->wires[sums]->variable != NNREF_NONE)
        return NNREF_NONE;
    size_t node = plan->order[next];
    const nnref_vertex *rescale = entry->nodes[node];
    if (!nnref_op_is(rescale->op, NNREF_SCALING) || !nnref_op_is_tosa(rescale->op) || !memo->nodes[node].step)
        return NNREF_NONE;
    for (size_t i = 0; i < rescale->node.n_inputs; i++) {
        bool is_data = memo->nodes[node].step->input_slots[i] == 0;
        if (is_data ? rescale->inputs[i] != sums : !nnref_memo_is_constant(memo, rescale->inputs[i]))
            return NNREF_NONE;
    }
    return node;
}

/* Gives the RESCALE its output, and all inputs but the sums. NULL if there is no room for the output yet. */
static nnref_array *prepare(nnref_machine *m, const nnref_memo *memo, size_t node, nnref_args *x)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    const nnref_vertex *rescale = entry->nodes[node];
    const nnref_step *step = memo->nodes[node].step;
    nnref_view like = nnref_op_output_view(&step->v, 0, false);
    nnref_array **in = NNREF_NEW(&m->job->scratch, nnref_array *, step->v.n_in);

    if (nnref_job_status(m->job) || (double)nnref_view_bytes(&like) > memo->room)
        return NULL;
    for (size_t i = 0; i < rescale->node.n_inputs; i++)
        if (step->input_slots[i] != 0)
            in[step->input_slots[i]] = nnref_machine_read(m, entry, rescale->inputs[i]);
    nnref_array *output = nnref_job_status(m->job) ? NULL : nnref_array_new(m->job, &like);
    if (output)
        nnref_op_arguments(rescale->op, &step->v, NNREF_MODE_REFERENCE, in, &output, x);
    return output;
}

size_t nnref_run_with_rescale(nnref_machine *m, const nnref_memo *memo, size_t at, const nnref_step *step,
                              nnref_array *const *in)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    size_t node = find_rescale(m, memo, at);
    nnref_args x;
    nnref_scaler scaler = {&x};
    nnref_array *output = node != NNREF_NONE ? prepare(m, memo, node, &x) : NULL;

    m->job->scaler = output ? &scaler : NULL;
    if (!nnref_job_status(m->job))
        nnref_machine_run(m, entry, m->plan->blocks[0].order[at], step, in);
    m->job->scaler = NULL;
    if (!scaler.is_done) {
        nnref_array_drop(m->job, output);
        return NNREF_NONE;
    }
    nnref_machine_write(m, entry, entry->nodes[node]->outputs[0], output);
    nnref_plan_locate(m->plan, entry, node);
    nnref_job_charge(m->job, nnref_op_steps(entry->nodes[node]->op, &memo->nodes[node].step->v));
    return node;
}
