/* Running the operators of the entry, with what an instance has kept, and with fusion. */
#include "graph/entry.h"

#include "graph/prepared.h"
#include "graph/rescaled.h"
#include "ops/fusion.h"

/* The rules read the values of parameters, so those cannot wait. */
static void complete_parameters(nnref_machine *m, nnref_fusion *fusion, size_t node)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    const nnref_vertex *vertex = entry->nodes[node];

    for (size_t i = 0; fusion->count && i < vertex->node.n_inputs && !nnref_job_status(m->job); i++)
        if (nnref_edge_is_parameter(vertex, i))
            nnref_fusion_complete(fusion, (nnref_array *[]){nnref_machine_read(m, entry, vertex->inputs[i])}, 1);
}

static nnref_step *check_for_good(nnref_machine *m, nnref_memo *memo, size_t node)
{
    nnref_memo_swap_arenas(memo);
    nnref_step *step = NNREF_NEW(&m->job->scratch, nnref_step, 1);
    if (step)
        nnref_machine_check(m, m->plan->graph->blocks[0], node, step);
    nnref_memo_swap_arenas(memo);
    return step;
}

/* NULL with the job failed. */
static const nnref_step *checked(nnref_machine *m, nnref_memo *memo, size_t node)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    nnref_step *step = memo ? memo->nodes[node].step : NULL;

    if (step)
        nnref_plan_locate(m->plan, entry, node);
    else if (memo && nnref_memo_can_keep_step(memo, node))
        step = memo->nodes[node].step = check_for_good(m, memo, node);
    else if ((step = NNREF_NEW(&m->job->scratch, nnref_step, 1)) != NULL)
        nnref_machine_check(m, entry, node, step);
    return nnref_job_status(m->job) ? NULL : step;
}

/* Lets the operator's kernel keep what it derives from the constants among its inputs. */
static void offer_constants(nnref_machine *m, nnref_memo *memo, size_t node)
{
    const nnref_vertex *vertex = m->plan->graph->blocks[0]->nodes[node];
    nnref_kept *kept = &memo->nodes[node].kept;
    nnref_view *constants = NNREF_NEW(&m->job->scratch, nnref_view, vertex->node.n_inputs);

    *kept = (nnref_kept){.constants = constants, .room = &memo->room, .latest = kept->latest};
    for (size_t i = 0; constants && i < vertex->node.n_inputs; i++) {
        size_t wire = vertex->inputs[i];
        if (!nnref_memo_is_constant(memo, wire))
            continue;
        if (!memo->constants[wire])
            memo->constants[wire] = nnref_array_hold(m->wires[0][wire]);
        constants[kept->n_constants++] = memo->constants[wire]->view;
    }
    m->job->kept = kept;
}

/* A step is prepared in its second run, so that inputs whose shapes keep changing do not pay for that. Returns as
 * run_node(). */
static size_t run_with_memo(nnref_machine *m, nnref_memo *memo, size_t at, const nnref_step *step,
                            nnref_array *const *in)
{
    size_t node = m->plan->blocks[0].order[at], also_done = NNREF_NONE;
    nnref_node_memo *own = &memo->nodes[node];

    if (!own->prepared)
        offer_constants(m, memo, node);
    if (own->step && own->runs++ == 1 && !nnref_may_precede_rescale(m->plan, at))
        nnref_prepare_node(m, memo, at, in);
    if (own->prepared)
        nnref_run_prepared_node(m, own);
    else
        also_done = nnref_run_with_rescale(m, memo, at, step, in);
    m->job->kept = NULL;
    return also_done;
}

/* Returns NNREF_NONE, or a later node whose work it has done too. */
static size_t run_node(nnref_machine *m, nnref_memo *memo, nnref_fusion *fusion, size_t at)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    size_t node = m->plan->blocks[0].order[at], warnings = m->job->result->n_warnings;
    const nnref_vertex *vertex = entry->nodes[node];
    bool folds = memo && nnref_memo_can_fold(memo, node), runs_blocks = nnref_op_is_control(vertex->op);
    nnref_array *deferred = NULL;

    if (runs_blocks)
        nnref_fusion_end(fusion);
    complete_parameters(m, fusion, node);
    const nnref_step *step = checked(m, memo, node);
    nnref_array **in = step ? nnref_machine_inputs(m, entry, node, step) : NULL;
    if (!in)
        return NNREF_NONE;
    bool may_wait = !folds && !runs_blocks && !m->plan->request.observe && m->mode != NNREF_MODE_BOUNDS;
    if (may_wait && nnref_fusion_defer(fusion, vertex->op, &step->v, in, &deferred)) {
        nnref_machine_write(m, entry, vertex->outputs[0], deferred);
        return NNREF_NONE;
    }
    if (nnref_job_status(m->job))
        return NNREF_NONE;
    if (memo && !folds && !runs_blocks)
        return run_with_memo(m, memo, at, step, in);
    nnref_machine_run(m, entry, node, step, in);
    if (folds && !nnref_job_status(m->job) && m->job->result->n_warnings == warnings)
        nnref_memo_fold(memo, node, m->wires[0]);
    return NNREF_NONE;
}

nnref_status nnref_run_entry(nnref_machine *m, nnref_memo *memo, nnref_after_node_fn *after)
{
    const nnref_block *entry = m->plan->graph->blocks[0];
    nnref_fusion fusion = {m->job, m->mode};
    size_t done_early = NNREF_NONE;

    m->constants = memo ? memo->constants : NULL;
    for (size_t at = 0; at < entry->n_nodes && !nnref_job_status(m->job); at++) {
        size_t node = m->plan->blocks[0].order[at];
        nnref_node_memo *own = memo ? &memo->nodes[node] : NULL;
        bool is_folded = own && own->is_folded;
        if (node != done_early && !is_folded) {
            done_early = NNREF_NONE;
            if (own && own->prepared && !fusion.count)
                nnref_run_prepared_node(m, own);
            else
                done_early = run_node(m, memo, &fusion, at);
            if (fusion.count)
                nnref_drop_temporaries(m->job);
            else
                nnref_job_tidy(m->job);
        }
        if (after && !nnref_job_status(m->job))
            after(m, node);
        if (own && own->prepared)
            nnref_sweep_prepared_node(m, own);
        else if (!is_folded)
            nnref_machine_sweep(m, entry, at);
    }
    nnref_fusion_end(&fusion);
    return nnref_job_status(m->job);
}
