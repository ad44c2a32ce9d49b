#include "compare/noise.h"

#include "compare/survey.h"
#include "core/random.h"
#include "core/spacing.h"

/* An element may be off by this many last places, which a result that is cut or rounded twice needs... */
#define LAST_PLACES 1.5
/* ...and by this many standard deviations; more in a large tensor, and more if they come from a few samples. */
#define MARGIN 6.0
#define SAMPLED_MARGIN 8.0
/* What an element is seldom off by. */
#define USUAL_LAST_PLACES 0.5
#define USUAL_MARGIN 3.0
/* The limits of the statistics in a large tensor of independent errors. */
#define RMS_LIMIT 2.5
#define MEAN_LIMIT 0.5
/* An error that all elements share may be this many of its standard deviations. */
#define SHARED_MARGIN 4.0
/* Anything within so many times the reference's own error is as good as the reference. */
#define REFERENCE_MARGIN 2.0

static double deviation_at(const nnref_evidence *e, int64_t i)
{
    return nnref_greater(e->noise.least, nnref_load(&e->noise.deviations, i).f);
}

static bool is_mean(size_t statistic)
{
    return statistic == NNREF_OFFSET || statistic == NNREF_GAIN;
}

/* Widens the limits as far as the reference's own errors show to be needed. */
static void take_in(nnref_evidence *e, const nnref_survey *s)
{
    const double *own = s->reference.of;

    e->noise.found = s->actual;
    e->noise.scale = fmax(e->noise.scale, own[NNREF_RMS]);
    for (size_t k = 0; k < NNREF_STATISTICS; k++)
        e->noise.limits[k] = fmax(e->noise.limits[k], (is_mean(k) ? REFERENCE_MARGIN : RMS_LIMIT) * own[k]);
}

/* `shared` has each statistic's standard deviation, as far as it comes from errors that the elements share. The rest is
 * chance, which is the less the more elements there are that count and differ. */
static void set_limits(nnref_job *job, nnref_evidence *e, const nnref_survey *s, const nnref_statistics *shared)
{
    double repeats = nnref_repeat_chance(&job->scratch, &e->precise);

    for (size_t k = 0; k < NNREF_STATISTICS && s->count > 0; k++) {
        double in_common = SHARED_MARGIN * hypot(shared->of[k], sqrt(repeats));
        double by_chance = e->noise.margin / sqrt(k == NNREF_WEIGHTED_RMS ? s->weighted_count : s->count);
        e->noise.limits[k] = hypot(is_mean(k) ? MEAN_LIMIT : RMS_LIMIT, hypot(in_common, by_chance));
    }
    take_in(e, s);
}

void nnref_noise_observe(nnref_evidence *e)
{
    if (e->bound->measure == NNREF_MEASURE_EXPECTED && e->noise.deviations.data && !e->noise.labels)
        e->noise.found = nnref_take_survey(e, NULL, NULL).actual;
}

/* Elements that were exact, such as those that saw only pads, need not be so in the variant. */
void nnref_noise_adapt(nnref_evidence *e)
{
    double sum = 0;

    e->noise.refuted = false;
    if (e->noise.labels)
        return;
    for (int64_t i = 0; !e->noise.samples && i < e->precise.count; i++)
        sum += isfinite(deviation_at(e, i)) ? deviation_at(e, i) : 0;
    e->noise.least = fmax(e->noise.least, sum / (double)e->precise.count);
    nnref_survey s = nnref_take_survey(e, NULL, NULL);
    take_in(e, &s);
}

void nnref_noise_from_errors(nnref_job *job, nnref_evidence *e, const nnref_errors *errors)
{
    e->noise = (nnref_noise){errors->own, .scale = 1, .margin = MARGIN + log(fmax((double)e->precise.count, 1)) / 2};
    nnref_survey s =
        errors->stream ? nnref_survey_of_stream(errors->stream) : nnref_take_survey(e, &errors->shared, NULL);
    nnref_statistics shared = {{[NNREF_RMS] = s.share,
                                [NNREF_WEIGHTED_RMS] = s.weighted_share,
                                [NNREF_OFFSET] = s.share,
                                [NNREF_GAIN] = s.share}};
    set_limits(job, e, &s, &shared);
}

/* Samples that overflow just as the exact result does when it is rounded agree with it. */
static double sampled_deviation(const nnref_evidence *e, int64_t i)
{
    double exact = nnref_load_real(&e->precise, i), greatest = 0, squares = 0;

    for (size_t k = 0; k < NNREF_SAMPLES; k++) {
        double value = nnref_load_real(&e->noise.samples[k]->view, i), error = fabs(value - exact);
        if (!isfinite(error) && !nnref_same_value(value, nnref_round(e->format ? e->format : e->actual.dtype, exact)) &&
            !nnref_same_value(value, nnref_round(e->actual.dtype, exact)))
            return INFINITY;
        if (!isfinite(error) || error == 0)
            continue;
        if (error > greatest) { /* the squares are kept relative to it, so that they cannot overflow */
            squares *= greatest / error * (greatest / error);
            greatest = error;
        }
        squares += error / greatest * (error / greatest);
    }
    return greatest * sqrt(squares / NNREF_SAMPLES);
}

/* Where most samples have labels of their own, there are likely more that none has. */
static double label_deviation(const nnref_evidence *e, int64_t i)
{
    size_t distinct = 0;

    for (size_t k = 0; k < NNREF_SAMPLES; k++) {
        size_t first = 0;
        while (nnref_load(&e->noise.samples[first]->view, i).i != nnref_load(&e->noise.samples[k]->view, i).i)
            first++;
        distinct += first == k;
    }
    return 3 * distinct > (size_t)2 * NNREF_SAMPLES ? INFINITY : 0;
}

/* How much each statistic varies from sample to sample: a mean around 0, and a root mean square around 1. */
static nnref_statistics spread_among(const nnref_statistics *samples)
{
    nnref_statistics spread = {0};

    for (size_t i = 0; i < NNREF_STATISTICS; i++) {
        for (size_t k = 0; k < NNREF_SAMPLES; k++)
            spread.of[i] += pow(samples[k].of[i] - (is_mean(i) ? 0 : 1), 2) / NNREF_SAMPLES;
        spread.of[i] = sqrt(spread.of[i]) * (is_mean(i) ? SAMPLED_MARGIN / SHARED_MARGIN : 1);
    }
    return spread;
}

void nnref_noise_from_samples(nnref_job *job, nnref_evidence *e, nnref_array *const *samples, bool labels)
{
    /* Student's distribution: with n samples, the chance of an error beyond x estimated deviations falls as x^-n. */
    double margin = SAMPLED_MARGIN * pow(fmax((double)e->precise.count, 1), 1.0 / NNREF_SAMPLES);
    nnref_statistics of_samples[NNREF_SAMPLES];

    e->noise = (nnref_noise){nnref_temporary_like(job, &e->precise, NNREF_FP64), samples, labels, .scale = 1,
                             .margin = margin};
    if (nnref_job_status(job))
        return;
    for (int64_t i = 0; i < e->precise.count; i++)
        ((double *)e->noise.deviations.data)[i] = labels ? label_deviation(e, i) : sampled_deviation(e, i);
    if (labels)
        return;
    nnref_survey s = nnref_take_survey(e, NULL, of_samples);
    nnref_statistics spread = spread_among(of_samples);
    set_limits(job, e, &s, &spread);
}

/* `allowed` has the deviations so far. */
NNREF_VECTORIZED void find_allowed(const nnref_evidence *e, int length, const double *exact, const double *reference,
                                   double *restrict allowed)
{
    const nnref_noise *n = &e->noise;
    nnref_spacing spacing = nnref_spacing_of(nnref_coarser_type(e));
    double least = n->least, scale = n->scale, margin = n->refuted ? USUAL_MARGIN : n->margin;
    double last_places = n->refuted ? USUAL_LAST_PLACES : LAST_PLACES, as_good = n->refuted ? 1 : REFERENCE_MARGIN;
    bool is_rounded = !n->labels && nnref_is_float(e->actual.dtype);

    for (int i = 0; i < length; i++) {
        double by_chance = nnref_greater(least, allowed[i]) * scale * margin;
        double own = fabs(reference[i] - exact[i]), rounding = nnref_gap_at(spacing, exact[i]) * last_places;
        double of_float =
            nnref_greater(own < INFINITY ? own * as_good : 0, by_chance + (isfinite(exact[i]) ? rounding : 0));
        allowed[i] = is_rounded ? of_float : by_chance;
    }
}

void nnref_noise_allowed_in_strip(const nnref_evidence *e, int64_t first, int length, const double *exact,
                                  const double *reference, double *allowed)
{
    nnref_load_strip(&e->noise.deviations, first, length, allowed);
    find_allowed(e, length, exact, reference, allowed);
}

double nnref_noise_allowed(const nnref_evidence *e, int64_t index, double exact)
{
    double reference = nnref_load_real(&e->reference, index), allowed = deviation_at(e, index);

    find_allowed(e, 1, &exact, &reference, &allowed);
    return allowed;
}

bool nnref_noise_has_label(const nnref_evidence *e, int64_t index, double label)
{
    for (size_t k = 0; k < NNREF_SAMPLES; k++)
        if (nnref_load_real(&e->noise.samples[k]->view, index) == label)
            return true;
    return nnref_load_real(&e->precise, index) == label;
}

const char *nnref_noise_refutation(const nnref_evidence *e, double *ratio)
{
    static const char *const names[NNREF_STATISTICS] = {[NNREF_RMS] = "the root-mean-square error",
                                                        [NNREF_WEIGHTED_RMS] =
                                                            "the root-mean-square error of the least certain elements",
                                                        [NNREF_OFFSET] = "the mean error",
                                                        [NNREF_GAIN] = "the mean error in magnitude"};
    const char *worst = NULL;
    nnref_statistics s = e->noise.found;

    for (size_t k = 0; k < NNREF_STATISTICS; k++) {
        if (s.of[k] > e->noise.limits[k] && (!worst || s.of[k] / e->noise.limits[k] > *ratio)) {
            worst = names[k];
            *ratio = s.of[k] / e->noise.limits[k];
        }
    }
    return worst;
}
