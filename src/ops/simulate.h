/* What a sound implementation of one operator gives: the errors to expect of it, and results that have such errors.
 * docs/concepts/criterion.md explains the method. */
#ifndef NNREF_OPS_SIMULATE_H
#define NNREF_OPS_SIMULATE_H

#include "ops/op.h"

/* What to expect of a validated operator on one set of inputs. The lists are in the validator's order, and last until
 * the next operator. */
typedef struct nnref_expectation {
    nnref_array *const *in;
    nnref_array **exact;
    /* The two parts of nnref_errors, or the ends of an integer's interval. A list or an entry is NULL if the operator
     * makes no such error, or if only samples can tell it. */
    nnref_array **own, **shared, **low, **high;
    bool rounds; /* its float results are rounded at the end */
} nnref_expectation;

/* The results that errors are measured from: floats in fp64, and integers as the reference rounds them. */
nnref_status nnref_op_exact(const nnref_op *op, const nnref_validator *v, nnref_array *const *in, nnref_array **out);

/* `exact` has those results for `in`, or is NULL. With a `stream` the errors are rough, and may go there; `shared` is
 * then NULL. nnref_expectation_drop() is due even on failure. */
nnref_status nnref_op_expect(const nnref_op *op, const nnref_validator *v, nnref_array *const *in,
                             nnref_array *const *exact, nnref_error_stream *stream, nnref_expectation *e);
void nnref_expectation_drop(const nnref_validator *v, nnref_expectation *e);

/* Runs the operator as nnref_op_exact() does, and adds random errors. With seed 0, every rounding is the real one.
 * `near` is NULL, or an expectation for inputs that differ from `in` by no more than errors. */
nnref_status nnref_op_sample(const nnref_op *op, const nnref_validator *v, const nnref_expectation *near, uint64_t seed,
                             nnref_array *const *in, nnref_array **out);

/* An fp64 copy of a float tensor, with the errors of rounding it to `dtype`. If `was_rounded`, the tensor is the result
 * of that rounding, and the copy stands for what it was before. */
nnref_array *nnref_with_rounding_errors(nnref_job *job, const nnref_array *value, nnref_dtype dtype, bool was_rounded,
                                        uint64_t seed);

/* An fp64 copy of a float tensor, with errors of one standard deviation. */
nnref_array *nnref_with_errors(nnref_job *job, const nnref_array *value, double deviation, uint64_t seed);

/* The context's compute type, if it takes the place of this one; else NNREF_NO_TYPE. */
static inline nnref_dtype nnref_compute_type_for(const nnref_job *job, nnref_dtype declared)
{
    bool is_converted = declared == NNREF_FP32 || declared == NNREF_FP16 || declared == NNREF_BF16;

    return is_converted ? job->context->compute_type : NNREF_NO_TYPE;
}

/* The operator with the types that it has on a device with that compute type. Its sums are in fp32. */
nnref_validator nnref_with_compute_type(const nnref_op *op, const nnref_validator *v);
/* Whether nnref_op_sample() gives an input the compute type's errors as it reads it, which spares a copy of it. */
bool nnref_rounds_as_it_reads(const nnref_op *op, size_t slot, const nnref_job *job, const nnref_array *value);
/* A reference to a tensor as a device with that compute type holds it. */
nnref_array *nnref_in_compute_type(nnref_job *job, nnref_array *value, uint64_t seed);
/* Unset fp64 elements, which stand for a tensor of the same declared type. */
nnref_array *nnref_new_precise(nnref_job *job, const nnref_array *like);

#endif
