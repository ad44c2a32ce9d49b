/* Whether a variant accounts for the supplied values. docs/diagnosis.md gives the thresholds' reasons. */
#include "diagnose/suspicion.h"

/* A partial match puts right this share of the wrong elements, and at least so many... */
#define LEAST_SHARE (2.0 / 3)
enum { LEAST_FIXED = 8 };
/* ...and this many times as many as it puts wrong. */
enum { FIXED_PER_BROKEN = 8 };
/* Where no element is wrong, a match leaves an error this many times smaller. */
enum { LEAST_GAIN = 8 };

const nnref_view *nnref_expected(const nnref_evidence *e)
{
    nnref_measure measure = e->bound ? e->bound->measure : NNREF_MEASURE_EXACT;

    return measure == NNREF_MEASURE_BITS || measure == NNREF_MEASURE_TOLERANCE || measure == NNREF_MEASURE_INTERVAL
               ? &e->reference
               : &e->precise;
}

static void note(void *user, double ratio)
{
    *(*(bool **)user)++ = ratio > 1;
}

nnref_score nnref_mark_wrong(nnref_evidence e, bool *wrong)
{
    e.watch = note;
    e.user = (void *)&wrong;
    return nnref_measure_tensor(&e);
}

bool nnref_is_plausible(const nnref_suspicion *s, const nnref_variant *variant)
{
    return s->misshapen || s->comparison->wrong || variant->subtle;
}

static bool is_same(const nnref_view *actual, const nnref_view *predicted, int64_t i)
{
    double a = nnref_load(actual, i).f, b = nnref_round(actual->dtype, nnref_load(predicted, i).f);

    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

bool nnref_is_promising(const nnref_suspicion *s, const nnref_view *predicted)
{
    const nnref_view *actual = &s->evidence.actual, *expected = nnref_expected(&s->evidence);
    int64_t nearer = 0;

    if (s->misshapen || !nnref_is_float(actual->dtype))
        return true;
    for (int64_t i = 0; i < actual->count; i++) {
        if (!nnref_is_wrong(s, i))
            continue;
        double value = nnref_load(actual, i).f, left = fabs(value - nnref_load(predicted, i).f);
        nearer +=
            is_same(actual, predicted, i) || (isfinite(left) && !(2 * left >= fabs(value - nnref_load(expected, i).f)));
    }
    return (double)nearer >= LEAST_SHARE * (double)s->comparison->wrong;
}

static double share_explained(const nnref_suspicion *s, const nnref_evidence *variant, const bool *misses)
{
    const nnref_view *actual = &variant->actual;
    int64_t wrong = 0, fixed = 0, broken = 0;

    for (int64_t i = 0; i < actual->count; i++) {
        bool right = !misses[i] || (nnref_is_float(actual->dtype) && is_same(actual, nnref_expected(variant), i));
        wrong += nnref_is_wrong(s, i);
        fixed += right && nnref_is_wrong(s, i);
        broken += !right && !nnref_is_wrong(s, i);
    }
    if (fixed == wrong && !broken)
        return 1;
    if (fixed < LEAST_FIXED || (double)fixed < LEAST_SHARE * (double)wrong || broken * FIXED_PER_BROKEN > fixed)
        return 0;
    return (double)(fixed - broken) / (double)wrong;
}

void nnref_keep_match(nnref_suspicion *s, nnref_match match)
{
    for (nnref_match *old = s->matches; old && old < s->matches + s->n_matches; old++) {
        if (strcmp(old->id, match.id) != 0)
            continue;
        if (match.explained > old->explained || (match.explained == old->explained && match.error < old->error))
            *old = match;
        return;
    }
    nnref_match *all = nnref_arena_grow(&s->lab.job.arena, s->matches, s->n_matches, sizeof *all);
    if (all) {
        all[s->n_matches++] = match;
        s->matches = all;
    }
}

bool nnref_is_explained(const nnref_suspicion *s)
{
    for (size_t i = 0; i < s->n_matches; i++)
        if (s->matches[i].explained == 1)
            return true;
    return false;
}

void nnref_weigh(nnref_suspicion *s, nnref_evidence variant, nnref_match match)
{
    bool *misses = nnref_temporary(&s->lab.job, s->evidence.actual.count, sizeof *misses);

    variant.actual = s->evidence.actual;
    if (!misses || !variant.actual.count)
        return;
    match.error = nnref_mark_wrong(variant, misses).error;
    match.explained = share_explained(s, &variant, misses);
    if (s->misshapen || s->comparison->wrong ? match.explained > 0
                                             : match.explained == 1 && LEAST_GAIN * match.error < s->comparison->error)
        nnref_keep_match(s, match);
}

/* `right` moved as far as the variant moves the reference result. */
static nnref_view moved(nnref_suspicion *s, const nnref_view *right, const nnref_view *reference)
{
    nnref_view to = nnref_temporary_like(&s->lab.job, right, right->dtype);

    for (int64_t i = 0; to.data && i < to.count; i++) {
        double own = nnref_load_real(right, i) - nnref_load_real(&s->evidence.reference, i);
        nnref_store_real(&to, i, nnref_load_real(reference, i) + (isfinite(own) ? own : 0));
    }
    return to;
}

void nnref_weigh_reference(nnref_suspicion *s, const nnref_view *reference, nnref_match match)
{
    nnref_evidence variant = s->evidence;

    if (!nnref_is_promising(s, reference))
        return;
    variant.input = (nnref_view){0};
    variant.reference = *reference;
    variant.precise = moved(s, &s->evidence.precise, reference);
    if (variant.bound && variant.bound->measure == NNREF_MEASURE_INTERVAL)
        variant.bounds = moved(s, &s->evidence.bounds, reference);
    if (!nnref_job_status(&s->lab.job))
        nnref_weigh(s, variant, match);
}
