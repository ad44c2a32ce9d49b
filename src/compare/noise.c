#include "compare/noise.h"

#include "core/random.h"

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
    double deviation = ((const double *)e->noise.deviations.data)[i];

    return deviation < e->noise.least ? e->noise.least : deviation;
}

/* An element's standard deviation with its last rounding; 0 if it has no part in the statistics. */
static double unit_at(const nnref_evidence *e, int64_t i, double exact)
{
    double deviation = deviation_at(e, i);

    if (!isfinite(deviation) || !isfinite(exact) || (deviation == 0 && (e->noise.samples || exact == 0)))
        return 0;
    if (!nnref_is_float(e->actual.dtype))
        return deviation;
    double rounding = nnref_rounding_error(nnref_coarser_type(e), exact);
    double greater = deviation > rounding ? deviation : rounding, lesser = deviation > rounding ? rounding : deviation;
    return e->noise.samples ? greater : greater * sqrt(1 + lesser / greater * (lesser / greater));
}

static statistics statistics_of(const nnref_evidence *e, const nnref_view *values)
{
    nnref_dtype dtype = nnref_coarser_type(e);
    double flushed = nnref_may_flush(dtype) ? nnref_normal_min(dtype) : 0, count = 0, weights = 0;
    statistics s = {0};

    for (int64_t i = 0; i < values->count; i++) {
        double exact = nnref_load_real(&e->precise, i), value = nnref_load_real(values, i), unit = unit_at(e, i, exact);
        if (unit == 0 || !isfinite(value) || (value == 0 && exact != 0 && fabs(exact) < flushed))
            continue;
        double z = (value - exact) / unit, weight = unit / e->noise.greatest * (unit / e->noise.greatest);
        s.of[NNREF_RMS] += z * z;
        s.of[NNREF_WEIGHTED_RMS] += weight * z * z;
        s.of[NNREF_OFFSET] += z;
        s.of[NNREF_GAIN] += exact < 0 ? -z : z;
        weights += weight;
        count++;
    }
    if (count == 0)
        return s;
    return (statistics){{[NNREF_RMS] = sqrt(s.of[NNREF_RMS] / count),
                         [NNREF_WEIGHTED_RMS] = weights > 0 ? sqrt(s.of[NNREF_WEIGHTED_RMS] / weights) : 0,
                         [NNREF_OFFSET] = fabs(s.of[NNREF_OFFSET]) / count,
                         [NNREF_GAIN] = fabs(s.of[NNREF_GAIN]) / count}};
}

static bool is_mean(size_t statistic)
{
    return statistic == NNREF_OFFSET || statistic == NNREF_GAIN;
}

static void find_greatest(nnref_evidence *e)
{
    for (int64_t i = 0; i < e->precise.count; i++) {
        double unit = unit_at(e, i, nnref_load_real(&e->precise, i));
        e->noise.greatest = unit > e->noise.greatest ? unit : e->noise.greatest;
    }
}

/* Widens the limits as far as the reference's own errors show to be needed. */
static void admit_reference(nnref_evidence *e)
{
    statistics own = statistics_of(e, &e->reference);

    e->noise.scale = fmax(e->noise.scale, own.of[NNREF_RMS]);
    for (size_t k = 0; k < NNREF_STATISTICS; k++)
        e->noise.limits[k] = fmax(e->noise.limits[k], (is_mean(k) ? REFERENCE_MARGIN : RMS_LIMIT) * own.of[k]);
}

/* `shared` has each statistic's standard deviation, as far as it comes from errors that the elements share. The rest is
 * chance, which is the less the more elements there are that count and differ. */
static void set_limits(nnref_job *job, nnref_evidence *e, const statistics *shared)
{
    double count = 0, weights = 0, squares = 0, repeats = nnref_repeat_chance(&job->scratch, &e->precise);

    for (int64_t i = 0; i < e->precise.count; i++) {
        double share = unit_at(e, i, nnref_load_real(&e->precise, i)) / e->noise.greatest;
        count += share > 0;
        weights += share > 0 ? share * share : 0;
        squares += share > 0 ? share * share * share * share : 0;
    }
    for (size_t k = 0; k < NNREF_STATISTICS && count > 0; k++) {
        double independent = k == NNREF_WEIGHTED_RMS ? weights * weights / squares : count;
        double in_common = SHARED_MARGIN * hypot(shared->of[k], sqrt(repeats));
        double by_chance = e->noise.margin / sqrt(independent);
        e->noise.limits[k] = hypot(is_mean(k) ? MEAN_LIMIT : RMS_LIMIT, hypot(in_common, by_chance));
    }
    admit_reference(e);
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
    admit_reference(e);
}

void nnref_noise_from_errors(nnref_job *job, nnref_evidence *e, const nnref_errors *errors)
{
    double count = fmax((double)e->precise.count, 1), counted = 0, shares = 0, weighted_shares = 0, weights = 0;

    e->noise = (nnref_noise){nnref_temporary_like(job, &e->precise, NNREF_FP64), .scale = 1,
                             .margin = MARGIN + log(count) / 2};
    if (nnref_job_status(job))
        return;
    for (int64_t i = 0; i < e->precise.count; i++) {
        double deviation = hypot(nnref_load(&errors->own, i).f, nnref_load(&errors->shared, i).f);
        if (!isfinite(nnref_load_real(&e->precise, i))) /* which no order of the steps makes finite */
            deviation = 0;
        ((double *)e->noise.deviations.data)[i] = isnan(deviation) ? INFINITY : deviation;
    }
    find_greatest(e);
    for (int64_t i = 0; i < e->precise.count; i++) {
        double unit = unit_at(e, i, nnref_load_real(&e->precise, i));
        if (unit == 0)
            continue;
        double share = nnref_load(&errors->shared, i).f / unit, weight = pow(unit / e->noise.greatest, 2);
        shares += share * share;
        weighted_shares += weight * share * share;
        weights += weight;
        counted++;
    }
    double share = counted > 0 ? sqrt(shares / counted) : 0;
    statistics shared = {{[NNREF_RMS] = share,
                          [NNREF_WEIGHTED_RMS] = counted > 0 ? sqrt(weighted_shares / weights) : 0,
                          [NNREF_OFFSET] = share,
                          [NNREF_GAIN] = share}};
    set_limits(job, e, &shared);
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
static statistics spread_among_samples(const nnref_evidence *e)
{
    statistics spread = {0};

    for (size_t k = 0; k < e->noise.n_samples; k++) {
        statistics s = statistics_of(e, &e->noise.samples[k]->view);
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

    e->noise = (nnref_noise){
        nnref_temporary_like(job, &e->precise, NNREF_FP64), samples, count, labels, .scale = 1, .margin = margin};
    if (nnref_job_status(job))
        return;
    for (int64_t i = 0; i < e->precise.count; i++)
        ((double *)e->noise.deviations.data)[i] = labels ? label_deviation(e, i) : sampled_deviation(e, i);
    if (labels)
        return;
    find_greatest(e);
    statistics spread = spread_among_samples(e);
    set_limits(job, e, &spread);
}

double nnref_noise_allowed(const nnref_evidence *e, int64_t index, double exact)
{
    const nnref_noise *n = &e->noise;
    double own = fabs(nnref_load_real(&e->reference, index) - exact);
    double allowed = deviation_at(e, index) * n->scale * (n->refuted ? USUAL_MARGIN : n->margin);

    if (n->labels)
        return allowed;
    if (nnref_is_float(e->actual.dtype) && isfinite(exact))
        allowed += nnref_last_place(nnref_coarser_type(e), exact) * (n->refuted ? USUAL_LAST_PLACES : LAST_PLACES);
    if (!isfinite(own) || !nnref_is_float(e->actual.dtype))
        return allowed;
    own *= n->refuted ? 1 : REFERENCE_MARGIN;
    return own > allowed ? own : allowed;
}

bool nnref_noise_has_label(const nnref_evidence *e, int64_t index, double label)
{
    for (size_t k = 0; k < e->noise.n_samples; k++)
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

    if (e->noise.labels)
        return NULL;
    statistics s = statistics_of(e, &e->actual);
    for (size_t k = 0; k < NNREF_STATISTICS; k++) {
        if (s.of[k] > e->noise.limits[k] && (!worst || s.of[k] / e->noise.limits[k] > *ratio)) {
            worst = names[k];
            *ratio = s.of[k] / e->noise.limits[k];
        }
    }
    return worst;
}
