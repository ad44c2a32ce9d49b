/* The ways to make a call simpler, and the measure of how simple it is. */
#ifndef NNREF_GENERATE_REDUCE_H
#define NNREF_GENERATE_REDUCE_H

#include "generate/draft.h"

/* Compared in this order, so that shrinking ends. */
typedef struct nnref_weight {
    double elements, arguments, values;
    uint64_t digest; /* tells calls of equal weight apart */
} nnref_weight;

nnref_weight nnref_weigh_case(const nnref_draft *d);
bool nnref_is_lighter(const nnref_weight *a, const nnref_weight *b);

/* Makes reduction `number`, which may break a rule or change nothing. False past the last. */
typedef bool nnref_reduction(nnref_draft *d, size_t number);

nnref_reduction nnref_reduce_sizes, nnref_reduce_arguments, nnref_reduce_values;

#endif
