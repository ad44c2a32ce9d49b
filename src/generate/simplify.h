/* The ways to make a call simpler, and the measure of how simple it is. */
#ifndef NNREF_GENERATE_SIMPLIFY_H
#define NNREF_GENERATE_SIMPLIFY_H

#include "generate/draft.h"

/* Compared in this order, so that shrinking ends. */
typedef struct nnref_complexity {
    double elements, arguments, values;
    uint64_t digest; /* tells calls of equal weight apart */
} nnref_complexity;

nnref_complexity nnref_complexity_of(const nnref_draft *d);
bool nnref_is_simpler(const nnref_complexity *a, const nnref_complexity *b);

/* Makes reduction `number`, which may break a rule or change nothing. False past the last. */
typedef bool nnref_simplify_fn(nnref_draft *d, size_t number);

nnref_simplify_fn nnref_simplify_sizes, nnref_simplify_arguments, nnref_simplify_values;

#endif
