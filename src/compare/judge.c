/* Choosing what a supplied tensor is judged by. */
#include "compare/junk.h"
#include "compare/noise.h"
#include "compare/results.h"
#include "compare/survey.h"
#include "core/strips.h"

static const nnref_bound exact = {NNREF_MEASURE_EXACT}, expected = {NNREF_MEASURE_EXPECTED},
                         bits = {NNREF_MEASURE_BITS};

static bool passes(const nnref_judgement *j)
{
    return nnref_score_passes(&j->score);
}

/* Runs the operator, unless `*out` already has its results. False with the job failed. */
static bool compute(nnref_results *r, nnref_mode mode, nnref_array *const *in, nnref_array ***out)
{
    nnref_job *job = r->step.v.job;

    if (!*out && (*out = NNREF_NEW(&job->scratch, nnref_array *, r->step.v.n_out)) != NULL)
        nnref_op_run(r->op, &r->step.v, mode, in, *out);
    return !nnref_job_status(job);
}

static bool compute_bounds(nnref_results *r)
{
    const nnref_view *first = &r->exact[0]->view;

    r->step.v.precise = r->exact != r->reference && first->dtype == NNREF_FP64 ? first : NULL;
    bool succeeded = compute(r, NNREF_MODE_BOUNDS, r->precise_in, &r->bounds);
    r->step.v.precise = NULL;
    return succeeded;
}

/* A copy with zeros for the subnormals; NULL if there are none. */
static nnref_array *flush(nnref_job *job, const nnref_array *value)
{
    double least = nnref_may_flush(value->declared) ? nnref_normal_min(value->declared) : 0;
    nnref_array *copy = NULL;

    if (least == 0 || nnref_magnitudes_of(&value->view).least >= least)
        return NULL;
    for (int64_t i = 0; i < value->view.count; i++) {
        double element = nnref_load(&value->view, i).f;
        if (element == 0 || !(fabs(element) < least))
            continue;
        copy = copy ? copy : nnref_array_copy(job, &value->view);
        if (!copy)
            return NULL;
        copy->declared = value->declared;
        nnref_store(&copy->view, i, nnref_real(copysign(0, element)));
    }
    return copy;
}

/* TOSA lets an implementation flush all subnormal inputs, or none. False if there are none, or no result then. */
static bool compute_flushed(nnref_results *r)
{
    nnref_job *job = r->step.v.job;
    nnref_result before = *job->result;
    bool any = false;

    if (r->flushed_in)
        return r->flushed && r->flushed[0];
    r->flushed_in = NNREF_NEW(&job->scratch, nnref_array *, r->step.v.n_in);
    for (size_t i = 0; r->flushed_in && i < r->step.v.n_in; i++) {
        nnref_array *copy = r->in[i] && nnref_op_takes_data(r->op, i) ? flush(job, r->in[i]) : NULL;
        r->flushed_in[i] = copy ? copy : nnref_array_hold(r->in[i]);
        any |= copy != NULL;
    }
    if (!any || nnref_job_status(job))
        return false;
    compute(r, NNREF_MODE_PRECISE, r->flushed_in, &r->flushed);
    nnref_forgive(job, &before);
    return r->flushed && r->flushed[0];
}

static nnref_judgement measure(nnref_job *job, nnref_evidence e)
{
    return (nnref_judgement){e, nnref_job_status(job) ? (nnref_score){0} : nnref_measure_tensor(&e)};
}

/* A judgement, or the same with subnormal inputs flushed if that is better by more than chance. */
static nnref_judgement or_flushed(nnref_results *r, size_t slot, nnref_judgement j)
{
    nnref_evidence other = j.evidence;

    if (passes(&j) || r->bound.keeps_subnormals || !compute_flushed(r))
        return j;
    other.precise = other.reference = r->flushed[slot]->view;
    other.input = other.input.data ? r->flushed_in[0]->view : other.input;
    nnref_noise_observe(&other);
    nnref_judgement flushed = measure(r->step.v.job, other);
    flushed.evidence.reference =
        other.bound->measure == NNREF_MEASURE_EXPECTED ? other.reference : j.evidence.reference;
    return passes(&flushed) || 2 * flushed.score.wrong < j.score.wrong ? flushed : j;
}

/* A copy in fp64, where each -0 has become the negative number that is nearest to +0. */
static nnref_array *with_ordered_zeros(nnref_job *job, const nnref_array *value)
{
    nnref_view like = value->view;

    like.dtype = NNREF_FP64;
    nnref_array *copy = nnref_array_new(job, &like);
    for (int64_t i = 0; copy && i < like.count; i++) {
        double element = nnref_load(&value->view, i).f;
        nnref_store(&copy->view, i, nnref_real(element == 0 && signbit(element) ? -DBL_MIN : element));
    }
    return copy;
}

/* A judgement of an exact result; or a pass, if the tensor is what an implementation that orders zeros gives. */
static nnref_judgement or_with_ordered_zeros(nnref_results *r, size_t slot, nnref_judgement j)
{
    nnref_job *job = r->step.v.job;
    nnref_evidence e = j.evidence;
    nnref_array **in = NULL, **out = NULL;

    if (passes(&j) || !e.bound->may_order_zeros || !(in = NNREF_NEW(&job->scratch, nnref_array *, r->step.v.n_in)))
        return j;
    for (size_t i = 0; i < r->step.v.n_in; i++)
        in[i] = r->in[i] && nnref_is_float(r->in[i]->declared) ? with_ordered_zeros(job, r->in[i])
                                                               : nnref_array_hold(r->in[i]);
    bool matches = !nnref_job_status(job) && compute(r, NNREF_MODE_PRECISE, in, &out) &&
                   memcmp(out[slot]->view.data, e.actual.data, nnref_view_bytes(&e.actual)) == 0;
    nnref_arrays_drop(job, in, r->step.v.n_in);
    nnref_arrays_drop(job, out, r->step.v.n_out);
    e.precise = e.reference = e.actual;
    return matches ? measure(job, e) : j;
}

static nnref_judgement by_bound(nnref_results *r, size_t slot, nnref_evidence e, const nnref_bound *bound)
{
    nnref_job *job = r->step.v.job;
    bool is_own = bound == &r->bound;

    e.bound = bound;
    job->bounds_by_the_text = is_own;
    if (nnref_measure_uses_bounds(bound->measure) && compute_bounds(r))
        e.bounds = r->bounds[slot]->view;
    if (bound->measure == NNREF_MEASURE_INTERVAL && compute(r, NNREF_MODE_PRECISE, r->precise_in, &r->low))
        e.precise = r->low[slot]->view;
    if (is_own && bound->tabled && r->in[0]->view.count == e.actual.count)
        e.input = r->in[0]->view;
    return is_own ? or_with_ordered_zeros(r, slot, or_flushed(r, slot, measure(job, e))) : measure(job, e);
}

static nnref_judgement by_errors(nnref_results *r, size_t slot, nnref_evidence e)
{
    nnref_job *job = r->step.v.job;

    e.bound = &expected;
    nnref_error_stream *stream = nnref_survey_stream(job, &e);
    if (!stream)
        return (nnref_judgement){e};
    if (!r->judged.exact)
        nnref_op_expect(r->op, &r->step.v, r->precise_in, r->exact, stream, &r->judged);
    if (nnref_job_status(job))
        return (nnref_judgement){e};
    if (r->judged.shared) {
        nnref_noise_from_errors(job, &e, &(nnref_errors){r->judged.own[slot]->view, r->judged.shared[slot]->view});
        nnref_arrays_drop(job, &r->judged.shared[slot], 1);
    } else {
        nnref_noise_from_errors(job, &e, &(nnref_errors){r->judged.own[slot]->view, .stream = stream});
    }
    return or_flushed(r, slot, measure(job, e));
}

static nnref_judgement by_samples(nnref_job *job, nnref_evidence e, nnref_array *const *samples, bool labels)
{
    e.bound = &expected;
    e.is_auto = true;
    if (!nnref_job_status(job))
        nnref_noise_from_samples(job, &e, samples, labels && !nnref_is_float(e.actual.dtype));
    return measure(job, e);
}

static nnref_judgement by_own_samples(nnref_comparator *cmp, nnref_results *r, size_t slot, nnref_evidence e)
{
    if (!nnref_results_sample(cmp, r))
        return (nnref_judgement){e};
    return by_samples(cmp->job, e, r->samples[slot], nnref_results_are_labels(r, slot));
}

static bool allows_any(const nnref_context *context, unsigned shortcuts)
{
    for (nnref_shortcut s = 0; s < NNREF_SHORTCUTS; s++)
        if (shortcuts >> s & 1 && nnref_context_allows(context, nnref_shortcut_ids[s]))
            return true;
    return false;
}

/* One operator, on inputs that every implementation has alike. An allowed shortcut is allowed to break TOSA's bound. */
static nnref_judgement by_operator(nnref_results *r, size_t slot, nnref_evidence e)
{
    nnref_job *job = r->step.v.job;

    if (!e.is_auto || !nnref_measure_needs_errors(r->bound.measure))
        return by_bound(r, slot, e, &r->bound);
    unsigned earlier = job->result->shortcuts;
    job->result->shortcuts = 0;
    nnref_judgement j = by_errors(r, slot, e);
    bool is_excused = allows_any(job->context, job->result->shortcuts);
    job->result->shortcuts |= earlier;
    if (!nnref_op_is_tosa(r->op) || is_excused)
        return j;
    e.is_auto = false;
    nnref_judgement by_spec = by_bound(r, slot, e, &r->bound);
    if (passes(&j) && !passes(&by_spec))
        return by_spec;
    j.spec = passes(&by_spec) ? &r->bound : NULL;
    return j;
}

static nnref_evidence evidence_of(const nnref_comparator *cmp, size_t wire, const nnref_array *reference,
                                  const nnref_array *precise)
{
    const nnref_compared_wire *compared = &cmp->wires[wire];

    return (nnref_evidence){.actual = nnref_view_of(compared->actual),
                            .reference = reference->view,
                            .precise = precise->view,
                            .bound = compared->bound,
                            .format =
                                compared->bound ? NNREF_NO_TYPE : nnref_compute_type_for(cmp->job, reference->declared),
                            .is_auto = !compared->bound};
}

static bool needs_samples(const nnref_results *r)
{
    return r->doubt.inexact || !r->has_bound || r->op->accuracy->simulate || nnref_results_use_compute_type(r);
}

static nnref_judgement judge(nnref_comparator *cmp, nnref_results *r, size_t wire, size_t slot)
{
    nnref_evidence e = evidence_of(cmp, wire, r->reference[slot], r->exact[slot]);
    nnref_judgement j;

    e.negligible = nnref_results_negligible(r);
    if (e.bound) {
        j = by_bound(r, slot, e, e.bound);
    } else if (!cmp->wires[wire].by_spec && nnref_has_device_bits(cmp->job, &e)) {
        e.is_auto = false;
        j = by_bound(r, slot, e, &bits);
    } else if (needs_samples(r)) {
        j = by_own_samples(cmp, r, slot, e);
    } else {
        e.is_auto = !(cmp->wires[wire].by_spec && nnref_op_is_tosa(r->op));
        j = by_operator(r, slot, e);
        /* A device that fuses operators may have used an input as it was before it was rounded for the dump. */
        if (!passes(&j) && (r->doubt.rounded_to || r->doubt.folding_error > 0) && !nnref_op_is_tosa(r->op)) {
            nnref_judgement fused = by_own_samples(cmp, r, slot, e);
            j = passes(&fused) ? fused : j;
        }
    }
    j.unsettled = r->doubt.unsettled;
    return j;
}

double nnref_comparator_judge_again(nnref_comparator *cmp, size_t wire, const char *allow)
{
    nnref_job *job = cmp->job;
    nnref_results *first = cmp->judging, r = *first;
    const char *allowed = cmp->context.allow;
    nnref_array *temporaries = job->temporaries;
    nnref_result before = *job->result;
    double work = job->work, ratio = INFINITY;

    r.samples = NULL;
    r.expectation = r.judged = (nnref_expectation){0};
    cmp->context.allow = allow;
    job->temporaries = NULL;
    job->work = 0; /* a remark must not cost the comparison its verdict */
    nnref_judgement j = judge(cmp, &r, wire, cmp->judged_slot);
    if (!nnref_job_status(job) && passes(&j) && !nnref_why_inconclusive(job, &j.evidence, &j.score))
        ratio = j.score.max_ratio;
    nnref_results_forget_errors(&r);
    nnref_drop_temporaries(job);
    r.samples = first->samples;
    r.expectation = first->expectation;
    r.judged = first->judged;
    *first = r;
    if (job->status == NNREF_LIMIT) {
        job->status = NNREF_OK;
        job->result->message = before.message;
    }
    job->result->n_warnings = before.n_warnings;
    job->work = work;
    job->temporaries = temporaries;
    cmp->context.allow = allowed;
    return ratio;
}

void nnref_judge_output(nnref_comparator *cmp, nnref_results *r, size_t wire, size_t slot)
{
    nnref_evidence e = evidence_of(cmp, wire, r->reference[slot], r->exact[slot]);
    nnref_judgement j = judge(cmp, r, wire, slot);

    cmp->judging = r->doubt.inexact ? NULL : r;
    cmp->judged_slot = slot;
    if (!nnref_job_status(cmp->job))
        nnref_comparator_record(cmp, wire, &j);
    cmp->judging = NULL;
    if (slot == 0 && !nnref_job_status(cmp->job))
        nnref_note_arithmetic(cmp, r, &e);
    if (slot == 0 && cmp->diagnoser && !nnref_job_status(cmp->job))
        nnref_name_roundings(cmp, r, &j.evidence);
}

void nnref_judge_held(nnref_comparator *cmp, size_t wire)
{
    const nnref_doubt *doubt = nnref_doubt_of(cmp, wire);
    const nnref_array *reference = nnref_machine_read(&cmp->reference, cmp->entry, wire);
    const nnref_array *precise = nnref_machine_read(&cmp->precise, cmp->entry, wire);
    nnref_array *samples[NNREF_SAMPLES] = {0};

    if (!reference || !precise || !nnref_comparator_admits(cmp, wire, reference, doubt))
        return;
    nnref_evidence e = evidence_of(cmp, wire, reference, precise);
    if (e.bound && nnref_measure_uses_bounds(e.bound->measure)) {
        nnref_job_fail(cmp->job, NNREF_BAD_ARGUMENT, "the criterion for %s needs an operator that has a bound",
                       cmp->wires[wire].actual->name);
        return;
    }
    bool is_sampled = !e.bound && (doubt->inexact || e.format);
    for (size_t k = 0; is_sampled && k < NNREF_SAMPLES; k++)
        samples[k] = nnref_in_compute_type(cmp->job, nnref_machine_read(&cmp->samples[k], cmp->entry, wire), k);
    e.bound = e.bound ? e.bound : &exact;
    nnref_judgement j =
        is_sampled ? by_samples(cmp->job, e, samples, reference->declared == NNREF_BOOL) : measure(cmp->job, e);
    j.unsettled = doubt->unsettled;
    if (!nnref_job_status(cmp->job))
        nnref_comparator_record(cmp, wire, &j);
    for (size_t k = 0; k < NNREF_SAMPLES; k++)
        nnref_array_drop(cmp->job, samples[k]);
    cmp->wires[wire].holds_actual = true;
}
