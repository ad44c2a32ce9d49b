/* For defining the elements of elementwise operators. */
#ifndef NNREF_REFERENCE_SCALAR_H
#define NNREF_REFERENCE_SCALAR_H

#include "reference/kernels.h"

/* Defines an nnref_scalar_fn that cannot fail, from an expression in `x` and `in`. The store rounds it. */
#define NNREF_SCALAR(name, value)                                                                                      \
    bool name(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)                        \
    {                                                                                                                  \
        (void)x;                                                                                                       \
        (void)fault;                                                                                                   \
        *out = (value);                                                                                                \
        return true;                                                                                                   \
    }

#endif
