/* The faster kernels that a CPU level offers. Each gives exactly the bits of the plain kernel, or declines by
 * returning false; one that sees a REQUIRE fail declines too, and leaves the finding to the plain kernel. A lack of
 * memory or a cancellation is left in the job. */
#ifndef NNREF_CORE_TUNED_H
#define NNREF_CORE_TUNED_H

#include "core/box.h"
#include "core/window.h"

typedef struct nnref_tuned {
    bool (*conv)(const nnref_args *x, const nnref_conv *conv);
    bool (*pool)(const nnref_args *x, const nnref_pool *pool);
    bool (*op)(const nnref_args *x, const char *name); /* a whole operator */
} nnref_tuned;

#endif
