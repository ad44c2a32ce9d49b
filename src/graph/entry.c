/* Running the operators of the entry, with what an instance has kept, and with fusion. */
#include "graph/entry.h"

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

/* The step lies in the plan's arena, which stands in for the scratch one meanwhile. */
static nnref_step *check_for_good(nnref_machine *m, nnref_memo *memo, size_t node)
{
    nnref_job *job = m->job;
    nnref_arena scratch = job->scratch;

    job->scratch = memo->plan_arena;
    nnref_step *step = NNREF_NEW(&job->scratch, nnref_step, 1);
    if (step)
        nnref_machine_check(m, m->plan->graph->blocks[0], node, step);
    memo->plan_arena = job->scratch;
    job->scratch = scratch;
    job->scratch.failed |= memo->plan_arena.failed;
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
    if (memo && !folds && !runs_blocks) {
        offer_constants(m, memo, node);
        size_t also_done = nnref_run_with_rescale(m, memo, at, step, in);
        m->job->kept = NULL;
        return also_done;
    }
    if (!nnref_job_status(m->job))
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

    for (size_t wire = 0; memo && wire < entry->n_wires; wire++)
        if (memo->constants[wire])
            nnref_machine_write(m, entry, wire, nnref_array_hold(memo->constants[wire]));
    for (size_t at = 0; at < entry->n_nodes && !nnref_job_status(m->job); at++) {
        size_t node = m->plan->blocks[0].order[at];
        if (node != done_early && !(memo && memo->nodes[node].is_folded)) {
            done_early = run_node(m, memo, &fusion, at);
            if (fusion.count)
                nnref_drop_temporaries(m->job);
            else
                nnref_job_tidy(m->job);
        }
        if (!nnref_job_status(m->job))
            after(m, node);
        nnref_machine_sweep(m, entry, at);
    }
    nnref_fusion_end(&fusion);
    return nnref_job_status(m->job);
}
