/* Running one validated operator: its kernel, or the steps of its definition. */
#include "ops/definition.h"
#include "ops/fusion.h"

/* The first input under another declared type. */
static nnref_array *redeclared(nnref_job *job, nnref_array *value, nnref_dtype dtype)
{
    nnref_array *same = nnref_array_share(job, &value->view, value);

    if (same)
        same->declared = dtype;
    return same;
}

static void run_fused(const nnref_definition_step *step, const void *how, nnref_array *const *in, nnref_array **out)
{
    nnref_fusion *fusion = (nnref_fusion *)how;

    if (step->only_rounds && fusion->mode == NNREF_MODE_PRECISE) {
        nnref_fusion_complete(fusion, in, 1);
        out[0] = redeclared(step->v.job, in[0], step->out[0]->operand.dtype);
    } else if (!nnref_fusion_defer(fusion, step->op, &step->v, in, out) && !nnref_job_status(fusion->job)) {
        nnref_op_run(step->op, &step->v, fusion->mode, in, out);
    }
}

static void run_step(const nnref_definition_step *step, nnref_step_fn *run, const void *how, nnref_array **locals)
{
    nnref_job *job = step->v.job;
    nnref_array **arrays = NNREF_NEW(&job->scratch, nnref_array *, step->v.n_in + step->v.n_out);
    nnref_array *callers = job->temporaries;

    if (!arrays)
        return;
    for (size_t i = 0; i < step->v.n_in; i++)
        arrays[i] = step->in[i] ? locals[step->in[i]->index] : NULL;
    nnref_array **out = arrays + step->v.n_in;
    job->temporaries = NULL;
    run(step, how, arrays, out);
    nnref_drop_temporaries(job);
    job->temporaries = callers;
    for (size_t i = 0; i < step->v.n_out; i++) {
        if (step->out[i])
            locals[step->out[i]->index] = out[i];
        else
            nnref_array_drop(job, out[i]);
    }
}

nnref_status nnref_definition_run(const nnref_definition *d, nnref_step_fn *run, const void *how,
                                  nnref_array *const *in, nnref_array **out)
{
    nnref_job *job = d->v->job;
    nnref_array **locals = NNREF_NEW(&job->scratch, nnref_array *, d->n_locals);

    if (!locals)
        return nnref_job_status(job);
    for (size_t i = 0; i < d->n_locals; i++) {
        if (i < d->v->n_in)
            locals[i] = nnref_array_hold(in[i]);
        else if (d->locals[i]->is_constant)
            locals[i] = nnref_array_share(job, &d->locals[i]->operand.values, NULL);
    }
    for (size_t at = 0; at < d->n_steps && !nnref_job_status(job); at++) {
        const nnref_definition_step *step = &d->steps[at];
        run_step(step, run, how, locals);
        for (size_t i = 0; i < step->v.n_in; i++) {
            if (step->in[i] && step->in[i]->last_use == at) {
                nnref_array_drop(job, locals[step->in[i]->index]);
                locals[step->in[i]->index] = NULL;
            }
        }
    }
    for (size_t i = 0; i < d->v->n_out && !nnref_job_status(job); i++)
        out[i] = d->outputs[i] ? nnref_array_hold(locals[d->outputs[i]->index]) : NULL;
    for (size_t i = 0; i < d->n_locals; i++)
        nnref_array_drop(job, locals[i]);
    return nnref_job_status(job);
}

nnref_status nnref_op_run(const nnref_op *op, const nnref_validator *v, nnref_mode mode, nnref_array *const *in,
                          nnref_array **out)
{
    memset(out, 0, v->n_out * sizeof(nnref_array *));
    if (!v->definition)
        return nnref_op_execute(op, v, mode, in, out);
    nnref_fusion fusion = {v->job, mode == NNREF_MODE_REFERENCE ? NNREF_MODE_REFERENCE : NNREF_MODE_PRECISE};
    nnref_definition_run(v->definition, run_fused, &fusion, in, out);
    nnref_fusion_end(&fusion);
    if (nnref_job_status(v->job))
        nnref_arrays_drop(v->job, out, v->n_out);
    return nnref_job_status(v->job);
}
