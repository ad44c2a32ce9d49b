/* What one tensor is judged by. */
#ifndef NNREF_COMPARE_EVIDENCE_H
#define NNREF_COMPARE_EVIDENCE_H

#include "core/accuracy.h"

enum { NNREF_SAMPLES = 12 };

/* The statistics of a tensor's errors, each error in units of its own standard deviation. */
typedef enum nnref_statistic {
    NNREF_RMS,          /* the root mean square */
    NNREF_WEIGHTED_RMS, /* the same, where an element counts as its variance does */
    NNREF_OFFSET,       /* the mean */
    NNREF_GAIN,         /* the mean, counted away from zero */
    NNREF_STATISTICS
} nnref_statistic;

typedef struct nnref_statistics {
    double of[NNREF_STATISTICS];
} nnref_statistics;

/* The errors that sound implementations make in a tensor. */
typedef struct nnref_noise {
    nnref_view deviations; /* each element's standard deviation; infinity where nothing can be said */
    /* NULL if they come from the operator's row, and then they leave out the result's own rounding. */
    nnref_array *const *samples;
    bool labels;   /* an element is right if the exact result or a sample has it */
    double least;  /* what any deviation is raised to */
    double scale;  /* at least 1: how many times greater the reference's errors are than expected */
    double margin; /* the deviations that an element may be off by */
    double limits[NNREF_STATISTICS];
    nnref_statistics found; /* in the supplied tensor */
    bool refuted; /* a statistic has failed, so each element is held to what is usual, not to what is possible */
} nnref_noise;

/* Tensors of one shape. Those that the measure does not use may be without data. */
typedef struct nnref_evidence {
    nnref_view actual, reference, precise, bounds;
    nnref_view input; /* of an operator whose results for zeros and infinities are tabled */
    const nnref_bound *bound;
    nnref_noise noise;  /* for NNREF_MEASURE_EXPECTED */
    nnref_dtype format; /* if set, `actual` was computed in it, and only then given its own type */
    double negligible;  /* zeros are no junk in place of results that are all this small */
    bool is_auto;       /* a bound that is infinite does not excuse NaN or infinity */
    bool first_only;    /* measuring stops soon after the first wrong element */
    /* NULL, or hears each element's error over bound, some at a time and in order. */
    void (*watch)(void *user, const double *ratios, int count);
    void *user;
} nnref_evidence;

/* The tensor that errors are measured from. */
static inline const nnref_view *nnref_expected(const nnref_evidence *e)
{
    nnref_measure measure = e->bound ? e->bound->measure : NNREF_MEASURE_EXACT;

    if (measure == NNREF_MEASURE_BITS || measure == NNREF_MEASURE_TOLERANCE || measure == NNREF_MEASURE_INTERVAL)
        return &e->reference;
    return &e->precise;
}

/* The type whose last place the tensor was rounded to. */
static inline nnref_dtype nnref_coarser_type(const nnref_evidence *e)
{
    return e->format && nnref_dtypes[e->format].frac < nnref_dtypes[e->actual.dtype].frac ? e->format : e->actual.dtype;
}

/* Any NaN is the same as any other. */
static inline bool nnref_same_value(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b;
}

#endif
