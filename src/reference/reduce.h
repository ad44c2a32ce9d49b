/* For kernels and bounds that walk the elements of a reduction. */
#ifndef NNREF_REFERENCE_REDUCE_H
#define NNREF_REFERENCE_REDUCE_H

#include "families/reduce.h"

/* Some of the input's axes, innermost first. */
typedef struct nnref_axes {
    int32_t rank;
    int64_t count, size[NNREF_MAX_RANK], stride[NNREF_MAX_RANK];
} nnref_axes;

/* Element `i` of result `index` lies at the sum of the offsets of `index` in `kept` and of `i` in `reduced`. */
typedef struct nnref_reduction {
    nnref_axes kept, reduced;
} nnref_reduction;

nnref_reduction nnref_reduction_of(const nnref_args *x);

static inline int64_t nnref_offset_in(const nnref_axes *a, int64_t index)
{
    int64_t offset = 0;

    for (int32_t i = 0; i < a->rank - 1; index /= a->size[i++])
        offset += index % a->size[i] * a->stride[i];
    return a->rank ? offset + index * a->stride[a->rank - 1] : 0;
}

/* Calls `compute` for each result, with the reduction as its plan. */
nnref_status nnref_for_each_result(const nnref_args *x, nnref_item_fn *compute);

/* Offers the fold with x->function to the tuned kernels. False if they decline. */
bool nnref_reduce_tuned(const nnref_args *x);

/* Where the element that a scan takes in step `i` lies, from the start of its line. */
static inline int64_t nnref_scan_offset(const nnref_args *x, const nnref_reduction *r, int64_t i)
{
    bool reverse = ((const nnref_reduce_attrs *)x->attrs)->reverse;

    return nnref_offset_in(&r->reduced, reverse ? r->reduced.count - 1 - i : i);
}

/* What is folded, of each element. */
typedef enum nnref_term { NNREF_TERM_ITSELF, NNREF_TERM_MAGNITUDE, NNREF_TERM_SQUARE } nnref_term;

/* A fold with x->function, in x->acc_t. */
typedef struct nnref_running {
    nnref_value value;
    bool overflowed; /* of an integer */
} nnref_running;

nnref_running nnref_running_start(const nnref_args *x);
void nnref_running_take(const nnref_args *x, nnref_running *acc, nnref_value value);
/* Folds the elements of one result. False after a fault. */
bool nnref_fold_result(const nnref_args *x, const nnref_reduction *r, int64_t index, nnref_term term,
                       nnref_value *result, nnref_fault *fault);
/* False, with a fault, for an integer that does not fit the output. */
bool nnref_store_folded(const nnref_args *x, int64_t index, nnref_running acc, nnref_fault *fault);

#endif
