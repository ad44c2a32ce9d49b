/* Whether a variant explains the supplied values, and keeping what was found. docs/reference/diagnosis.md gives the
 * thresholds' reasons. */
#include "base/table.h"
#include "compare/noise.h"
#include "diagnose/diagnosis.h"

/* A partial match puts right this share of the wrong elements, and at least so many... */
#define LEAST_SHARE (2.0 / 3)
enum { LEAST_FIXED = 8 };
/* ...and this many times as many as it puts wrong. */
enum { FIXED_PER_BROKEN = 8 };
/* Where no element is wrong, a match leaves an error this many times smaller. */
enum { LEAST_GAIN = 8 };

static void note(void *user, const double *ratios, int count)
{
    bool *wrong = *(bool **)user;

    for (int i = 0; i < count; i++)
        wrong[i] = ratios[i] > 1;
    *(bool **)user = wrong + count;
}

nnref_score nnref_mark_wrong(nnref_evidence e, bool *wrong)
{
    e.watch = note;
    e.user = (void *)&wrong;
    return nnref_measure_tensor(&e);
}

static bool is_same(const nnref_view *actual, const nnref_view *predicted, int64_t i)
{
    double a = nnref_load(actual, i).f, b = nnref_round(actual->dtype, nnref_load(predicted, i).f);

    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

bool nnref_is_promising(const nnref_diagnosis *d, const nnref_view *predicted)
{
    const nnref_view *actual = &d->evidence.actual, *expected = nnref_expected(&d->evidence);
    int64_t nearer = 0;

    if (!predicted->data)
        return false;
    if (d->wrong_shape || !nnref_is_float(actual->dtype))
        return true;
    for (int64_t i = 0; i < actual->count; i++) {
        if (!d->wrong[i])
            continue;
        double value = nnref_load(actual, i).f, left = fabs(value - nnref_load(predicted, i).f);
        bool twice_as_near = isfinite(left) && !(2 * left >= fabs(value - nnref_load(expected, i).f));
        nearer += (twice_as_near && !d->has_one_value) || is_same(actual, predicted, i);
    }
    return (double)nearer >= LEAST_SHARE * (double)d->n_wrong;
}

static double share_explained(const nnref_diagnosis *d, const nnref_evidence *variant, const bool *misses)
{
    const nnref_view *actual = &variant->actual;
    int64_t wrong = 0, fixed = 0, broken = 0;

    for (int64_t i = 0; i < actual->count; i++) {
        bool right = !misses[i] || (nnref_is_float(actual->dtype) && is_same(actual, nnref_expected(variant), i));
        wrong += d->wrong[i];
        fixed += right && d->wrong[i];
        broken += !right && !d->wrong[i];
    }
    if (fixed == wrong && !broken)
        return 1;
    if (fixed < LEAST_FIXED || (double)fixed < LEAST_SHARE * (double)wrong || broken * FIXED_PER_BROKEN > fixed)
        return 0;
    return (double)(fixed - broken) / (double)wrong;
}

void nnref_keep_match(nnref_diagnosis *d, nnref_match match)
{
    for (nnref_match *old = d->matches; old && old < d->matches + d->n_matches; old++) {
        if (strcmp(old->id, match.id) != 0)
            continue;
        if (match.explained > old->explained || (isnan(old->explained) && match.explained == 1) ||
            (match.explained == old->explained && match.error < old->error))
            *old = match;
        return;
    }
    nnref_match *all = nnref_arena_grow(&d->sandbox.job.arena, d->matches, d->n_matches, sizeof *all);
    if (all) {
        all[d->n_matches++] = match;
        d->matches = all;
    }
}

void nnref_add_pattern(nnref_diagnosis *d, const char *id, const char *format, ...)
{
    nnref_arena *arena = &d->cmp->job->result->arena;
    nnref_comparison *c = d->comparison;
    va_list values;
    va_start(values, format);
    nnref_pattern pattern = {id, nnref_arena_vprintf(arena, format, values)};
    va_end(values);
    for (nnref_pattern *old = (nnref_pattern *)c->patterns; old && old < c->patterns + c->n_patterns; old++) {
        if (strcmp(old->id, id) == 0) { /* each id is given once */
            old->message = nnref_arena_printf(arena, "%s; %s", old->message, pattern.message);
            return;
        }
    }
    NNREF_APPEND(arena, c->patterns, c->n_patterns, &pattern);
}

bool nnref_is_explained(const nnref_diagnosis *d)
{
    for (size_t i = 0; i < d->n_matches; i++)
        if (d->matches[i].explained == 1)
            return true;
    return false;
}

double nnref_judge_variant(nnref_diagnosis *d, nnref_evidence variant, nnref_match match)
{
    bool *misses = nnref_temporary(&d->sandbox.job, d->evidence.actual.count, sizeof *misses);

    variant.actual = d->evidence.actual;
    if (nnref_job_status(&d->sandbox.job) || !variant.actual.count)
        return 0;
    if (variant.bound->measure == NNREF_MEASURE_EXPECTED)
        nnref_noise_adapt(&variant);
    nnref_score score = nnref_mark_wrong(variant, misses);
    match.error = score.error;
    match.max_ratio = score.max_ratio;
    match.explained = share_explained(d, &variant, misses);
    bool is_refuted = score.statistic && variant.bound->measure == NNREF_MEASURE_EXPECTED;
    if (match.explained == 1 && is_refuted && !(match.error < NNREF_UNEXPLAINED_SHARE * d->comparison->error))
        return 0;
    if (!d->wrong_shape && !d->comparison->wrong &&
        !(match.explained == 1 && LEAST_GAIN * match.error < d->comparison->error))
        return 0;
    if (match.explained > 0)
        nnref_keep_match(d, match);
    return match.explained;
}

/* `right` moved as far as the variant moves the reference result. */
static nnref_view moved(nnref_diagnosis *d, const nnref_view *right, const nnref_view *reference)
{
    nnref_view to = nnref_temporary_like(&d->sandbox.job, right, right->dtype);

    for (int64_t i = 0; to.data && i < to.count; i++) {
        double own = nnref_load_real(right, i) - nnref_load_real(&d->evidence.reference, i);
        nnref_store_real(&to, i, nnref_load_real(reference, i) + (isfinite(own) ? own : 0));
    }
    return to;
}

/* A value that is greater than the right one has greater errors: at least the tensor's usual share of it. */
static nnref_view deviations_for(nnref_diagnosis *d, const nnref_view *reference)
{
    const nnref_view *right = &d->evidence.noise.deviations;
    nnref_view to = nnref_temporary_like(&d->sandbox.job, right, NNREF_FP64);
    double deviations = 0, values = 0;

    for (int64_t i = 0; i < right->count; i++) {
        double deviation = nnref_load(right, i).f, value = fabs(nnref_load(&d->evidence.precise, i).f);
        deviations += isfinite(deviation + value) ? deviation : 0;
        values += isfinite(deviation + value) ? value : 0;
    }
    for (int64_t i = 0; to.data && i < to.count; i++) {
        double more = fabs(nnref_load(reference, i).f) - fabs(nnref_load(&d->evidence.precise, i).f);
        more = more > 0 && isfinite(more) && values > 0 ? more * deviations / values : 0;
        nnref_store_real(&to, i, nnref_load(right, i).f + more);
    }
    return to;
}

double nnref_judge_reference(nnref_diagnosis *d, nnref_view reference, nnref_match match)
{
    nnref_evidence variant = d->evidence;

    if (!nnref_is_promising(d, &reference))
        return 0;
    variant.input = (nnref_view){0};
    variant.reference = reference;
    variant.precise = moved(d, &d->evidence.precise, &reference);
    if (variant.noise.deviations.data && nnref_is_float(reference.dtype))
        variant.noise.deviations = deviations_for(d, &reference);
    if (variant.bound->measure == NNREF_MEASURE_INTERVAL)
        variant.bounds = moved(d, &d->evidence.bounds, &reference);
    return nnref_judge_variant(d, variant, match);
}
