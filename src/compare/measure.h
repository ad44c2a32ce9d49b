/* Judging one tensor's elements. */
#ifndef NNREF_COMPARE_MEASURE_H
#define NNREF_COMPARE_MEASURE_H

#include "compare/evidence.h"

enum { NNREF_WORST_SHOWN = 10 };

typedef struct nnref_score {
    int64_t wrong;
    int64_t unjudged;   /* elements that could have had any value */
    int64_t overflowed; /* elements that are far from a finite exact result, and pass because of an overflow */
    double max_ratio;
    nnref_element worst[NNREF_WORST_SHOWN];
    size_t n_worst;
    const char *statistic; /* the test on the whole tensor that failed, or NULL */
    double statistic_ratio;
    /* Root mean squares, over the elements where all is finite: of the errors, of the least error that rounding
     * explains, of the precise values, and of the errors that the bound allows. All are 0 for a copy of an exact
     * result. */
    double error, reference_error, rounding, magnitude, allowed;
} nnref_score;

nnref_score nnref_measure_tensor(const nnref_evidence *e);
/* Whether the supplied tensor's element `from` would pass in the place of element `index`. */
bool nnref_element_passes(const nnref_evidence *e, int64_t index, int64_t from);

static inline bool nnref_score_passes(const nnref_score *score)
{
    return score->wrong == 0 && !score->statistic;
}

#endif
