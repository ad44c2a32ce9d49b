/* What a device's arithmetic adds to the judgement of an output. */
#include "compare/results.h"
#include "identify/identify.h"
#include "ops/traits.h"

/* The products that a comparison may spend on naming built-in arithmetics: a second or two, or more for a failure. */
#define MOST_NAMING_WORK 0x1p28
#define MOST_NAMING_WORK_ON_FAILURE 0x1p31

bool nnref_has_device_bits(const nnref_job *job, const nnref_evidence *e)
{
    return job->context->device.name && nnref_is_float(e->actual.dtype) && e->actual.dtype == e->reference.dtype &&
           nnref_all_same(&e->actual, &e->reference);
}

static void warn_of_other_bits(nnref_job *job, const nnref_observation *o, const nnref_comparison *c)
{
    int64_t others = c->count - nnref_count_same(&o->actual, &o->reference);

    if (others && c->pass)
        nnref_job_warn(job, "other-arithmetic", c->tensor.name,
                       "it is accurate enough, but %" PRId64 " of its %" PRId64 " elements do not have the bits of the "
                       "arithmetic that was given",
                       others, c->count);
}

void nnref_note_arithmetic(nnref_comparator *cmp, const nnref_results *r, const nnref_evidence *e)
{
    nnref_job *job = cmp->job;
    nnref_comparison *c = &job->result->comparisons[job->result->n_comparisons - 1];
    nnref_observation o = {r->op, &r->step.v, r->in, e->actual, e->reference};

    if (!nnref_is_float(e->actual.dtype) || e->actual.dtype != e->reference.dtype || !e->actual.count)
        return;
    if (cmp->trial.flags & NNREF_TRIAL_IDENTIFY) {
        c->identification = cmp->has_identified ? NULL : nnref_identify_output(&o);
        cmp->has_identified |= c->identification != NULL;
        return;
    }
    if ((r->op->traits & NNREF_DOT_PRODUCT) != NNREF_DOT_PRODUCT || r->doubt.inexact ||
        !nnref_is_float(r->in[0]->declared))
        return;
    if (nnref_is_block_scaled(r->in[0]->declared) || nnref_is_block_scaled(r->in[1]->declared))
        return; /* no arithmetic describes their products */
    double budget = (c->pass ? MOST_NAMING_WORK : MOST_NAMING_WORK_ON_FAILURE) - cmp->naming_work;
    if (job->context->device.name)
        warn_of_other_bits(job, &o, c);
    else
        cmp->naming_work += nnref_name_builtins(&o, fmin(budget, (double)job->context->max_work - job->work), c);
}
