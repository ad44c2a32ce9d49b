/* What a kernel derives from an operator's constants, such as packed weights, kept from run to run of an instance. */
#ifndef NNREF_CORE_KEPT_H
#define NNREF_CORE_KEPT_H

#include "core/kernel.h"

/* One operator's. */
typedef struct nnref_kept {
    const nnref_view *constants; /* those of its inputs that every run shares */
    size_t n_constants;
    double *room; /* bytes that the instance may still keep */
    struct nnref_derived *latest;
} nnref_kept;

/* Fills in `to`. False to decline. */
typedef bool nnref_derive_fn(const nnref_args *x, const void *plan, char *to);

/* `bytes`, 64-byte aligned, as `derive` filled them in this run or an earlier one. They must follow from the data of
 * `source` and the bytes of `key` alone. NULL, and the kernel does without, unless the source lies in a constant of
 * an instance that has room. Not for helper threads. */
const char *nnref_derive_once(const nnref_args *x, const nnref_view *source, const void *key, size_t key_size,
                              int64_t bytes, nnref_derive_fn *derive, const void *plan);

void nnref_kept_free(nnref_kept *kept, const nnref_allocator *allocator);

#endif
