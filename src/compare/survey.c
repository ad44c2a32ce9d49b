#include "compare/survey.h"

#include "core/spacing.h"

/* Weights are rescaled when those of a strip add up to more, long before their squares could overflow. */
#define MOST_WEIGHT 0x1p100

/* An element that has no part in the statistics has an infinite unit, and zeros otherwise. Such elements also fill up
 * the last octet. */
typedef struct strip {
    int length, count;
    bool has_subnormals; /* among the exact values, where a device may flush them */
    double weight;       /* of all its elements; that of one is its variance */
    double squared_weights;
    nnref_strip exact, signs;
    nnref_strip units; /* the standard deviations, with the last rounding */
    nnref_strip inverses;
    nnref_strip scaled; /* the same times the scale: the roots of the weights */
} strip;

typedef struct sums {
    double of[NNREF_STATISTICS], count, weight;
} sums;

enum { ACTUAL, REFERENCE, SHARED, FIRST_SAMPLE, MOST_SUMS = FIRST_SAMPLE + NNREF_SAMPLES };

typedef struct tally {
    size_t n_samples;
    double scale, squared_weights;
    sums sums[MOST_SUMS];
} tally;

static const nnref_strip zeros;

static double flushed_below(const nnref_evidence *e)
{
    return nnref_may_flush(nnref_coarser_type(e)) ? nnref_normal_min(nnref_coarser_type(e)) : 0;
}

static void leave_out(strip *s, int i)
{
    s->units[i] = INFINITY;
    s->inverses[i] = s->exact[i] = s->signs[i] = s->scaled[i] = 0;
}

NNREF_VECTORIZED void sum_weights(strip *s)
{
    nnref_octet weights = {0}, squares = {0};

    NNREF_BY_OCTETS (first, k, s->length) {
        double root = s->scaled[first + k], weight = root * root;
        weights[k] += weight;
        squares[k] += weight * weight;
    }
    s->weight = nnref_octet_sum(weights);
    s->squared_weights = nnref_octet_sum(squares);
}

NNREF_VECTORIZED void add_shared_parts(const strip *s, const double *shared, double *restrict deviations)
{
    for (int i = 0, length = s->length; i < length; i++) {
        double deviation = nnref_lesser(nnref_hypot(deviations[i], shared[i]), INFINITY);
        deviations[i] = isfinite(s->exact[i]) ? deviation : 0; /* which no order of the steps makes finite */
    }
}

/* Of every element, even one that has no part. */
NNREF_VECTORIZED void find_units(const nnref_evidence *e, const double *restrict deviations, double scale, strip *s)
{
    nnref_spacing spacing = nnref_spacing_of(nnref_coarser_type(e));
    double rounds = nnref_is_float(e->actual.dtype), least = e->noise.least;
    bool has_samples = e->noise.samples;

    for (int i = 0, length = s->length; i < length; i++) {
        double deviation = nnref_greater(least, deviations[i]);
        double rounding = rounds * nnref_rounding_at(spacing, s->exact[i]);
        s->units[i] = has_samples ? nnref_greater(deviation, rounding) : nnref_hypot(deviation, rounding);
        s->inverses[i] = 1 / s->units[i];
        s->scaled[i] = s->units[i] * scale;
        s->signs[i] = s->exact[i] < 0 ? -1 : 1;
    }
}

/* Without samples, even an element without a deviation is rounded, unless it is 0. */
static inline bool has_part(const nnref_noise *noise, double exact, double deviation, double unit)
{
    bool has_error = nnref_greater(noise->least, deviation) + !noise->samples * fabs(exact) > 0;

    return has_error & (fabs(exact) < INFINITY) & (unit > 0) & (unit < INFINITY);
}

NNREF_VECTORIZED void choose_elements(const nnref_evidence *e, const double *restrict deviations, strip *restrict s)
{
    double flushed = flushed_below(e);
    int length = s->length;
    int64_t count = 0, subnormals = 0;

    for (int i = 0; i < length; i++) {
        count += has_part(&e->noise, s->exact[i], deviations[i], s->units[i]);
        subnormals += (fabs(s->exact[i]) > 0) & (fabs(s->exact[i]) < flushed);
    }
    for (int i = 0; count < length && i < length; i++)
        if (!has_part(&e->noise, s->exact[i], deviations[i], s->units[i]))
            leave_out(s, i);
    for (int i = length; i % NNREF_OCTET; i++)
        leave_out(s, i);
    s->count = (int)count;
    s->has_subnormals = subnormals;
}

static void change_scale(tally *t, double scale)
{
    double factor = scale / t->scale * (scale / t->scale);

    t->scale = scale;
    t->squared_weights *= factor * factor;
    for (size_t k = 0; k < MOST_SUMS; k++) {
        t->sums[k].weight *= factor;
        t->sums[k].of[NNREF_WEIGHTED_RMS] *= isinf(t->sums[k].of[NNREF_WEIGHTED_RMS]) ? 1 : factor;
    }
}

/* Gives the strip's greatest unit the weight 1. */
static void rescale(tally *t, strip *s)
{
    for (int i = 0; i < s->length; i++)
        s->scaled[i] = isinf(s->units[i]) ? 0 : s->units[i];
    change_scale(t, 1 / nnref_strip_greatest(s->scaled, s->length));
    for (int i = 0; i < s->length; i++)
        s->scaled[i] *= t->scale;
    sum_weights(s);
}

/* Of the values less `origins`. */
NNREF_VECTORIZED sums sum_errors(const strip *s, const double *values, const double *origins)
{
    nnref_octet squares = {0}, weighted_squares = {0}, offset = {0}, gain = {0};

    NNREF_BY_OCTETS (first, k, s->length) {
        double z = (values[first + k] - origins[first + k]) * s->inverses[first + k];
        double weighted = z * s->scaled[first + k];
        squares[k] += z * z;
        weighted_squares[k] += weighted * weighted;
        offset[k] += z;
        gain[k] += z * s->signs[first + k];
    }
    return (sums){{[NNREF_RMS] = nnref_octet_sum(squares),
                   [NNREF_WEIGHTED_RMS] = nnref_octet_sum(weighted_squares),
                   [NNREF_OFFSET] = nnref_octet_sum(offset),
                   [NNREF_GAIN] = nnref_octet_sum(gain)},
                  s->count,
                  s->weight};
}

/* The same without the values that are not finite, or have been flushed, and for units too small to have an inverse. */
static sums sum_usual_errors(const strip *s, const double *values, const double *origins, double flushed)
{
    strip usual = *s;
    nnref_strip errors = {0};

    for (int i = 0; i < s->length; i++) {
        if (isfinite(values[i]) && !(values[i] == 0 && origins[i] != 0 && fabs(origins[i]) < flushed)) {
            errors[i] = (values[i] - origins[i]) / s->units[i];
            usual.inverses[i] = 1;
        } else {
            usual.count -= isfinite(s->units[i]);
            leave_out(&usual, i);
        }
    }
    sum_weights(&usual);
    return sum_errors(&usual, errors, zeros);
}

static void add_sums(const sums *part, sums *all)
{
    for (size_t k = 0; k < NNREF_STATISTICS; k++)
        all->of[k] += part->of[k];
    all->count += part->count;
    all->weight += part->weight;
}

static void add_errors(const nnref_evidence *e, const strip *s, double *values, const double *origins, sums *all)
{
    for (int i = s->length; i % NNREF_OCTET; i++)
        values[i] = 0;
    sums part = sum_errors(s, values, origins);
    if (s->has_subnormals || !isfinite(part.of[NNREF_RMS]))
        part = sum_usual_errors(s, values, origins, flushed_below(e));
    add_sums(&part, all);
}

static void add_errors_of(const nnref_evidence *e, const strip *s, const nnref_view *view, int64_t first, sums *all)
{
    nnref_strip values;

    nnref_load_strip(view, first, s->length, values);
    add_errors(e, s, values, s->exact, all);
}

static nnref_statistics statistics_of(const sums *s)
{
    if (s->count == 0)
        return (nnref_statistics){0};
    return (nnref_statistics){{[NNREF_RMS] = sqrt(s->of[NNREF_RMS] / s->count),
                               [NNREF_WEIGHTED_RMS] = s->weight > 0 ? sqrt(s->of[NNREF_WEIGHTED_RMS] / s->weight) : 0,
                               [NNREF_OFFSET] = fabs(s->of[NNREF_OFFSET]) / s->count,
                               [NNREF_GAIN] = fabs(s->of[NNREF_GAIN]) / s->count}};
}

/* If `shared` is set, it is added to the deviations first. */
static void add_strip(const nnref_evidence *e, int64_t first, int length, double *deviations, double *shared, tally *t)
{
    strip s;

    s.length = length;
    nnref_load_strip(&e->precise, first, length, s.exact);
    if (shared)
        add_shared_parts(&s, shared, deviations);
    find_units(e, deviations, t->scale, &s);
    choose_elements(e, deviations, &s);
    sum_weights(&s);
    if (s.weight > MOST_WEIGHT)
        rescale(t, &s);
    t->squared_weights += s.squared_weights;
    add_errors_of(e, &s, &e->actual, first, &t->sums[ACTUAL]);
    add_errors_of(e, &s, &e->reference, first, &t->sums[REFERENCE]);
    for (size_t k = 0; k < t->n_samples; k++)
        add_errors_of(e, &s, &e->noise.samples[k]->view, first, &t->sums[FIRST_SAMPLE + k]);
    if (shared) /* which is finite in every element that counts */
        add_errors(e, &s, shared, zeros, &t->sums[SHARED]);
    else
        add_sums(&(sums){.count = s.count, .weight = s.weight}, &t->sums[SHARED]);
}

static nnref_survey survey_of(const tally *t)
{
    const sums *all = &t->sums[SHARED];
    nnref_statistics shares = statistics_of(all);

    return (nnref_survey){statistics_of(&t->sums[ACTUAL]),
                          statistics_of(&t->sums[REFERENCE]),
                          all->count,
                          all->weight * all->weight / t->squared_weights,
                          shares.of[NNREF_RMS],
                          shares.of[NNREF_WEIGHTED_RMS]};
}

nnref_survey nnref_take_survey(const nnref_evidence *e, const nnref_view *shared, nnref_statistics *samples)
{
    tally t = {.n_samples = samples ? NNREF_SAMPLES : 0, .scale = DBL_MAX};
    nnref_strip deviations, shared_parts;

    for (int64_t first = 0; first < e->precise.count; first += NNREF_STRIP) {
        int length = nnref_strip_length(first, e->precise.count);
        nnref_load_strip(&e->noise.deviations, first, length, deviations);
        if (shared)
            nnref_load_strip(shared, first, length, shared_parts);
        add_strip(e, first, length, deviations, shared ? shared_parts : NULL, &t);
        if (shared)
            nnref_store_strip(&e->noise.deviations, first, length, deviations);
    }
    for (size_t k = 0; samples && k < NNREF_SAMPLES; k++)
        samples[k] = statistics_of(&t.sums[FIRST_SAMPLE + k]);
    return survey_of(&t);
}

/* Each block has its own tally, so that the number of threads changes no sum. */
typedef struct streamed_survey {
    nnref_error_stream stream;
    nnref_evidence evidence;
    tally *blocks;
} streamed_survey;

static void take_errors(nnref_error_stream *stream, int64_t first, int length, double *own, double *shared)
{
    const streamed_survey *s = (const streamed_survey *)stream;
    tally *t = &s->blocks[first / NNREF_ERROR_BLOCK];

    if (first % NNREF_ERROR_BLOCK == 0)
        *t = (tally){.scale = DBL_MAX};
    add_strip(&s->evidence, first, length, own, shared, t);
}

nnref_error_stream *nnref_survey_stream(nnref_job *job, const nnref_evidence *e)
{
    streamed_survey *s = NNREF_NEW(&job->scratch, streamed_survey, 1);
    tally *blocks = NNREF_NEW(&job->scratch, tally, (size_t)nnref_div_ceil(e->precise.count, NNREF_ERROR_BLOCK));

    if (nnref_job_status(job))
        return NULL;
    s->stream.take = take_errors;
    s->evidence = *e;
    s->blocks = blocks;
    return &s->stream;
}

nnref_survey nnref_survey_of_stream(const nnref_error_stream *stream)
{
    const streamed_survey *s = (const streamed_survey *)stream;
    tally all = {.scale = DBL_MAX};

    for (int64_t first = 0; first < s->evidence.precise.count; first += NNREF_ERROR_BLOCK) {
        tally block = s->blocks[first / NNREF_ERROR_BLOCK];
        change_scale(&all, fmin(all.scale, block.scale));
        change_scale(&block, all.scale);
        all.squared_weights += block.squared_weights;
        for (size_t k = 0; k < FIRST_SAMPLE; k++)
            add_sums(&block.sums[k], &all.sums[k]);
    }
    return survey_of(&all);
}
