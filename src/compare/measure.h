/* Judging one tensor's elements. */
#ifndef NNREF_COMPARE_MEASURE_H
#define NNREF_COMPARE_MEASURE_H

#include "core/accuracy.h"

enum { NNREF_WORST_SHOWN = 10 };

/* Tensors of one shape. Those that the measure does not use may be without data. */
typedef struct nnref_evidence {
    nnref_view actual, reference, precise, bounds;
    nnref_view input;         /* of an operator whose results for zeros and infinities are tabled */
    const nnref_bound *bound; /* NULL to weigh the error against the reference's own */
    nnref_dtype format;       /* if set, `actual` was computed in it, and only then given its own type */
    /* NULL, or hears each element's error over bound, in order. */
    void (*watch)(void *user, double ratio);
    void *user;
} nnref_evidence;

typedef struct nnref_score {
    int64_t wrong;
    double max_ratio;
    nnref_element worst[NNREF_WORST_SHOWN];
    size_t n_worst;
    const char *statistic; /* the test on the whole tensor that failed, or NULL */
    double statistic_ratio;
    /* Root mean squares, over the elements where all is finite: of the errors, of the least error that rounding
     * explains, of the precise values, and of the errors that the bound allows. */
    double error, reference_error, rounding, magnitude, allowed;
} nnref_score;

nnref_score nnref_measure_tensor(const nnref_evidence *e);

static inline bool nnref_score_passes(const nnref_score *score)
{
    return score->wrong == 0 && !score->statistic;
}

#endif
