#include "compare/noise.h"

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

typedef struct statistics {
    double of[NNREF_STATISTICS];
} statistics;

static double deviation_at(const nnref_evidence *e, int64_t i)
{
    return nnref_greater(e->noise.least, ((const double *)e->noise.deviations.data)[i]);
}

/* Each element's standard deviation with its last rounding; 0 if it has no part in the statistics. */
NNREF_VECTORIZED void find_units(const nnref_evidence *e, int64_t first, int length, const double *exact,
                                 double *restrict units)
{
    nnref_spacing spacing = nnref_spacing_of(nnref_coarser_type(e));
    double rounds = nnref_is_float(e->actual.dtype);

    for (int i = 0; e->noise.samples && i < length; i++) {
        double deviation = deviation_at(e, first + i), rounding = rounds * nnref_rounding_at(spacing, exact[i]);
        units[i] = isfinite(deviation) & isfinite(exact[i]) & (deviation > 0) ? nnref_greater(deviation, rounding) : 0;
    }
    for (int i = 0; !e->noise.samples && i < length; i++) {
        double deviation = deviation_at(e, first + i), size = fabs(exact[i]);
        double unit = nnref_hypot(deviation, rounds * nnref_rounding_at(spacing, size));
        units[i] = isfinite(deviation) & isfinite(size) & (deviation + size > 0) ? unit : 0;
    }
}

NNREF_VECTORIZED void add_errors(const nnref_evidence *e, int length, const double *exact, const double *units,
                                 const double *values, nnref_error_sums *sums)
{
    nnref_dtype dtype = nnref_coarser_type(e);
    double flushed = nnref_may_flush(dtype) ? nnref_normal_min(dtype) : 0, scale = e->noise.weight_scale;
    double z[NNREF_STRIP], outward[NNREF_STRIP], weighted[NNREF_STRIP], weights[NNREF_STRIP], counted[NNREF_STRIP];

    for (int i = 0; i < length; i++) {
        double error = values[i] - exact[i], unit = isfinite(values[i]) ? units[i] : 0;
        unit = values[i] == 0 && exact[i] != 0 && fabs(exact[i]) < flushed ? 0 : unit;
        z[i] = unit == 0 ? 0 : error / unit;
        outward[i] = exact[i] < 0 ? -z[i] : z[i];
        weights[i] = unit * scale;
        weighted[i] = z[i] * weights[i];
        counted[i] = unit == 0 ? 0 : 1;
    }
    sums->of[NNREF_RMS] += nnref_strip_squares(z, length);
    sums->of[NNREF_WEIGHTED_RMS] += nnref_strip_squares(weighted, length);
    sums->of[NNREF_OFFSET] += nnref_strip_sum(z, length);
    sums->of[NNREF_GAIN] += nnref_strip_sum(outward, length);
    sums->weights += nnref_strip_squares(weights, length);
    sums->count += nnref_strip_sum(counted, length);
}

void nnref_noise_add_errors(const nnref_evidence *e, int64_t first, int length, const double *exact,
                            const double *values, nnref_error_sums *sums)
{
    double units[NNREF_STRIP];

    find_units(e, first, length, exact, units);
    add_errors(e, length, exact, units, values, sums);
}

static statistics statistics_of(const nnref_error_sums *s)
{
    if (s->count == 0)
        return (statistics){0};
    return (statistics){{[NNREF_RMS] = sqrt(s->of[NNREF_RMS] / s->count),
                         [NNREF_WEIGHTED_RMS] = s->weights > 0 ? sqrt(s->of[NNREF_WEIGHTED_RMS] / s->weights) : 0,
                         [NNREF_OFFSET] = fabs(s->of[NNREF_OFFSET]) / s->count,
                         [NNREF_GAIN] = fabs(s->of[NNREF_GAIN]) / s->count}};
}

static bool is_mean(size_t statistic)
{
    return statistic == NNREF_OFFSET || statistic == NNREF_GAIN;
}

/* What one pass over a tensor's deviations gathers. An element's weight is its variance. */
typedef struct survey {
    const nnref_view *shared;  /* NULL, or that part of each deviation */
    nnref_error_sums *samples; /* NULL, or for each of the noise's */
    nnref_error_sums reference;
    double count, weights, squared_weights;
    double shares, weighted_shares; /* the squares of the shared parts, each over its element's variance */
} survey;

NNREF_VECTORIZED void add_weights(const nnref_evidence *e, int64_t first, int length, const double *units, survey *s)
{
    double counted[NNREF_STRIP], weights[NNREF_STRIP], shares[NNREF_STRIP], weighted[NNREF_STRIP];
    double scale = e->noise.weight_scale;

    for (int i = 0; i < length; i++) {
        counted[i] = units[i] > 0 ? 1 : 0;
        weights[i] = units[i] * scale * (units[i] * scale);
    }
    s->count += nnref_strip_sum(counted, length);
    s->weights += nnref_strip_sum(weights, length);
    s->squared_weights += nnref_strip_squares(weights, length);
    if (!s->shared)
        return;
    const double *shared = (const double *)s->shared->data + first;
    for (int i = 0; i < length; i++) {
        double part = shared[i];
        shares[i] = units[i] > 0 ? part / units[i] : 0;
        weighted[i] = units[i] > 0 ? part * scale : 0;
    }
    s->shares += nnref_strip_squares(shares, length);
    s->weighted_shares += nnref_strip_squares(weighted, length);
}

static void take_survey(const nnref_evidence *e, survey *s)
{
    double exact[NNREF_STRIP], units[NNREF_STRIP], values[NNREF_STRIP];

    for (int64_t first = 0; first < e->precise.count; first += NNREF_STRIP) {
        int length = nnref_strip_length(first, e->precise.count);
        nnref_load_strip(&e->precise, first, length, exact);
        find_units(e, first, length, exact, units);
        add_weights(e, first, length, units, s);
        nnref_load_strip(&e->reference, first, length, values);
        add_errors(e, length, exact, units, values, &s->reference);
        for (size_t k = 0; s->samples && k < e->noise.n_samples; k++) {
            nnref_load_strip(&e->noise.samples[k]->view, first, length, values);
            add_errors(e, length, exact, units, values, &s->samples[k]);
        }
    }
}

/* Lowers `weight_scale` as far as the deviations of a strip ask for. */
NNREF_VECTORIZED void scale_weights(nnref_evidence *e, int64_t first, int length, const double *exact)
{
    const double *deviations = (const double *)e->noise.deviations.data + first;
    nnref_spacing spacing = nnref_spacing_of(nnref_coarser_type(e));
    double sizes[NNREF_STRIP];

    for (int i = 0; i < length; i++) {
        double deviation = deviations[i], size = nnref_greater(deviation, nnref_rounding_at(spacing, exact[i]));
        sizes[i] = isfinite(deviation) && isfinite(exact[i]) ? size : 0;
    }
    e->noise.weight_scale = fmin(e->noise.weight_scale, 1 / nnref_strip_greatest(sizes, length));
}

/* Widens the limits as far as the reference's own errors show to be needed. */
static void admit_reference(nnref_evidence *e, const survey *s)
{
    statistics own = statistics_of(&s->reference);

    e->noise.scale = fmax(e->noise.scale, own.of[NNREF_RMS]);
    for (size_t k = 0; k < NNREF_STATISTICS; k++)
        e->noise.limits[k] = fmax(e->noise.limits[k], (is_mean(k) ? REFERENCE_MARGIN : RMS_LIMIT) * own.of[k]);
}

/* `shared` has each statistic's standard deviation, as far as it comes from errors that the elements share. The rest is
 * chance, which is the less the more elements there are that count and differ. */
static void set_limits(nnref_job *job, nnref_evidence *e, const survey *s, const statistics *shared)
{
    double repeats = nnref_repeat_chance(&job->scratch, &e->precise);

    for (size_t k = 0; k < NNREF_STATISTICS && s->count > 0; k++) {
        double independent = k == NNREF_WEIGHTED_RMS ? s->weights * s->weights / s->squared_weights : s->count;
        double in_common = SHARED_MARGIN * hypot(shared->of[k], sqrt(repeats));
        double by_chance = e->noise.margin / sqrt(independent);
        e->noise.limits[k] = hypot(is_mean(k) ? MEAN_LIMIT : RMS_LIMIT, hypot(in_common, by_chance));
    }
    admit_reference(e, s);
}

/* Elements that were exact, such as those that saw only pads, need not be so in the variant. */
void nnref_noise_adapt(nnref_evidence *e)
{
    survey s = {0};
    double sum = 0;

    e->noise.refuted = false;
    if (e->noise.labels)
        return;
    for (int64_t i = 0; !e->noise.samples && i < e->precise.count; i++)
        sum += isfinite(deviation_at(e, i)) ? deviation_at(e, i) : 0;
    e->noise.least = fmax(e->noise.least, sum / (double)e->precise.count);
    take_survey(e, &s);
    admit_reference(e, &s);
}

NNREF_VECTORIZED void join_errors(const nnref_errors *errors, int64_t first, int length, const double *exact)
{
    double *own = (double *)errors->own.data + first;
    const double *shared = (const double *)errors->shared.data + first;

    for (int i = 0; i < length; i++) {
        double deviation = nnref_lesser(nnref_hypot(own[i], shared[i]), INFINITY);
        own[i] = isfinite(exact[i]) ? deviation : 0; /* which no order of the steps makes finite */
    }
}

void nnref_noise_from_errors(nnref_job *job, nnref_evidence *e, const nnref_errors *errors)
{
    survey s = {.shared = &errors->shared};
    double exact[NNREF_STRIP];

    e->noise = (nnref_noise){errors->own, .weight_scale = DBL_MAX, .scale = 1,
                             .margin = MARGIN + log(fmax((double)e->precise.count, 1)) / 2};
    for (int64_t first = 0; first < e->precise.count; first += NNREF_STRIP) {
        int length = nnref_strip_length(first, e->precise.count);
        nnref_load_strip(&e->precise, first, length, exact);
        join_errors(errors, first, length, exact);
        scale_weights(e, first, length, exact);
    }
    take_survey(e, &s);
    double share = s.count > 0 ? sqrt(s.shares / s.count) : 0;
    statistics shared = {{[NNREF_RMS] = share,
                          [NNREF_WEIGHTED_RMS] = s.count > 0 ? sqrt(s.weighted_shares / s.weights) : 0,
                          [NNREF_OFFSET] = share,
                          [NNREF_GAIN] = share}};
    set_limits(job, e, &s, &shared);
}

/* Samples that overflow just as the exact result does when it is rounded agree with it. */
static double sampled_deviation(const nnref_evidence *e, int64_t i)
{
    double exact = nnref_load_real(&e->precise, i), greatest = 0, squares = 0;

    for (size_t k = 0; k < e->noise.n_samples; k++) {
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
    return greatest * sqrt(squares / (double)e->noise.n_samples);
}

/* Where most samples have labels of their own, there are likely more that none has. */
static double label_deviation(const nnref_evidence *e, int64_t i)
{
    size_t distinct = 0;

    for (size_t k = 0; k < e->noise.n_samples; k++) {
        size_t first = 0;
        while (nnref_load(&e->noise.samples[first]->view, i).i != nnref_load(&e->noise.samples[k]->view, i).i)
            first++;
        distinct += first == k;
    }
    return 3 * distinct > 2 * e->noise.n_samples ? INFINITY : 0;
}

/* How much each statistic varies from sample to sample: a mean around 0, and a root mean square around 1. */
static statistics spread_among_samples(const nnref_evidence *e, const nnref_error_sums *samples)
{
    statistics spread = {0};

    for (size_t k = 0; k < e->noise.n_samples; k++) {
        statistics s = statistics_of(&samples[k]);
        for (size_t i = 0; i < NNREF_STATISTICS; i++)
            spread.of[i] += pow(s.of[i] - (is_mean(i) ? 0 : 1), 2) / (double)e->noise.n_samples;
    }
    for (size_t i = 0; i < NNREF_STATISTICS; i++)
        spread.of[i] = sqrt(spread.of[i]) * (is_mean(i) ? SAMPLED_MARGIN / SHARED_MARGIN : 1);
    return spread;
}

void nnref_noise_from_samples(nnref_job *job, nnref_evidence *e, nnref_array *const *samples, size_t count, bool labels)
{
    /* Student's distribution: the chance of an error beyond x estimated deviations falls as x^-count. */
    double margin = SAMPLED_MARGIN * pow(fmax((double)e->precise.count, 1), 1 / (double)count);
    survey s = {.samples = NNREF_NEW(&job->scratch, nnref_error_sums, count)};
    double exact[NNREF_STRIP];

    e->noise = (nnref_noise){nnref_temporary_like(job, &e->precise, NNREF_FP64),
                             samples,
                             count,
                             labels,
                             .weight_scale = DBL_MAX,
                             .scale = 1,
                             .margin = margin};
    if (nnref_job_status(job))
        return;
    for (int64_t first = 0; first < e->precise.count; first += NNREF_STRIP) {
        int length = nnref_strip_length(first, e->precise.count);
        for (int64_t i = first; i < first + length; i++)
            ((double *)e->noise.deviations.data)[i] = labels ? label_deviation(e, i) : sampled_deviation(e, i);
        nnref_load_strip(&e->precise, first, length, exact);
        scale_weights(e, first, length, exact);
    }
    if (labels)
        return;
    take_survey(e, &s);
    statistics spread = spread_among_samples(e, s.samples);
    set_limits(job, e, &s, &spread);
}

NNREF_VECTORIZED void find_allowed(const nnref_evidence *e, int64_t first, int length, const double *exact,
                                   const double *reference, double *restrict allowed)
{
    const nnref_noise *n = &e->noise;
    nnref_spacing spacing = nnref_spacing_of(nnref_coarser_type(e));
    double scale = n->scale, margin = n->refuted ? USUAL_MARGIN : n->margin;
    double last_places = n->refuted ? USUAL_LAST_PLACES : LAST_PLACES, as_good = n->refuted ? 1 : REFERENCE_MARGIN;

    for (int i = 0; i < length; i++)
        allowed[i] = deviation_at(e, first + i) * scale * margin;
    if (n->labels || !nnref_is_float(e->actual.dtype))
        return;
    for (int i = 0; i < length; i++) {
        double own = fabs(reference[i] - exact[i]);
        double rounding = isfinite(exact[i]) ? nnref_gap_at(spacing, exact[i]) * last_places : 0;
        allowed[i] = nnref_greater(isfinite(own) ? own * as_good : 0, allowed[i] + rounding);
    }
}

void nnref_noise_allowed_in_strip(const nnref_evidence *e, int64_t first, int length, const double *exact,
                                  const double *reference, double *allowed)
{
    find_allowed(e, first, length, exact, reference, allowed);
}

double nnref_noise_allowed(const nnref_evidence *e, int64_t index, double exact)
{
    double reference = nnref_load_real(&e->reference, index), allowed = 0;

    find_allowed(e, index, 1, &exact, &reference, &allowed);
    return allowed;
}

bool nnref_noise_has_label(const nnref_evidence *e, int64_t index, double label)
{
    for (size_t k = 0; k < e->noise.n_samples; k++)
        if (nnref_load_real(&e->noise.samples[k]->view, index) == label)
            return true;
    return nnref_load_real(&e->precise, index) == label;
}

const char *nnref_noise_refutation(const nnref_evidence *e, const nnref_error_sums *sums, double *ratio)
{
    static const char *const names[NNREF_STATISTICS] = {[NNREF_RMS] = "the root-mean-square error",
                                                        [NNREF_WEIGHTED_RMS] =
                                                            "the root-mean-square error of the least certain elements",
                                                        [NNREF_OFFSET] = "the mean error",
                                                        [NNREF_GAIN] = "the mean error in magnitude"};
    const char *worst = NULL;
    statistics s = statistics_of(sums);

    for (size_t k = 0; k < NNREF_STATISTICS; k++) {
        if (s.of[k] > e->noise.limits[k] && (!worst || s.of[k] / e->noise.limits[k] > *ratio)) {
            worst = names[k];
            *ratio = s.of[k] / e->noise.limits[k];
        }
    }
    return worst;
}
