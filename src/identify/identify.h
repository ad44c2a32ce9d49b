/* Finding the arithmetic that gave an operator's output. */
#ifndef NNREF_IDENTIFY_IDENTIFY_H
#define NNREF_IDENTIFY_IDENTIFY_H

#include "ops/op.h"

/* A validated operator with its inputs, and what a device and the reference made of them for the first output. */
typedef struct nnref_observation {
    const nnref_op *op;
    const nnref_validator *v;
    nnref_array *const *in;
    nnref_view actual, reference;
} nnref_observation;

/* The elements of two float tensors that have the same bits, or are both NaN. */
int64_t nnref_count_same(const nnref_view *a, const nnref_view *b);
bool nnref_all_same(const nnref_view *a, const nnref_view *b);

/* Lists, in the comparison, the built-in arithmetics that give every element. Returns the products that it
 * spent on that, at most `budget`. Only a lack of memory or a cancellation fails the job. */
double nnref_name_builtins(const nnref_observation *o, double budget, nnref_comparison *c);
/* In the result's arena. NULL if the operator has no sum of float products, or with the job failed. */
const nnref_identification *nnref_identify_output(const nnref_observation *o);

#endif
