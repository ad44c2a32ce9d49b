/* An operator as a device computes it that holds its floats in the context's compute_type. docs/guides/comparing.md
 * says what is assumed of the device. */
#ifndef NNREF_COMPARE_ROUNDED_H
#define NNREF_COMPARE_ROUNDED_H

#include "core/array.h"
#include "ops/op.h"

/* Whether such a device would round the operator's first output. */
bool nnref_rounds(const nnref_op *op, const nnref_validator *v);
/* Gives the validator's float data and outputs the compute type, and returns `in` rounded to it: a reference each. */
nnref_array **nnref_round_operands(const nnref_op *op, nnref_validator *v, nnref_array *const *in);
/* Turns the specification's bound for those operands into the device's. */
void nnref_round_bound(nnref_bound *bound);
/* A reference to a precise result, rounded to the compute type and then held as `dtype`. NULL with the job failed. */
nnref_array *nnref_round_result(nnref_job *job, nnref_array *precise, nnref_dtype dtype);

#endif
