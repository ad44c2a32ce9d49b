/* A prepared kernel has done all the work on an operator's shapes, attributes and constants once, for an instance that
 * runs the operator again and again. It gives the bits of the usual kernel, with its fused activation. */
#ifndef NNREF_CORE_PREPARED_H
#define NNREF_CORE_PREPARED_H

#include "core/kernel.h"

typedef struct nnref_prepared {
    /* False to decline these values, and then the usual kernel runs. */
    bool (*run)(const nnref_args *x, const void *plan);
    const void *plan;
} nnref_prepared;

/* Only the constants among the inputs have data, and no output has. The job's scratch arena lasts as long as the
 * result. All zeros to decline. */
typedef nnref_prepared nnref_prepare_fn(const nnref_args *x);

/* Zeroed memory for a plan, 64-byte aligned. NULL, and the kernel declines, if the instance has no room for it. */
void *nnref_prepared_memory(const nnref_args *x, double count, size_t size);

/* Whether an input is a constant, or was left out. */
static inline bool nnref_is_known(const nnref_view *view)
{
    return view->data || !view->dtype;
}

#endif
