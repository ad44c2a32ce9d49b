/* The bound of TOSA's MATMUL and MATMUL_T. */
#include "families/matrix.h"
#include "accuracy/accuracy.h"

static double inner_size(const nnref_args *x)
{
    return (double)x->in[0].shape[x->in[0].rank - 1];
}

static void matmul_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, inner_size(x), false);
}

static nnref_status matmul_errors(const nnref_args *x, const nnref_errors *errors)
{
    return nnref_dot_errors(x, errors, &(nnref_dot_product){.terms = inner_size(x), .factors = 2});
}

const nnref_accuracy nnref_matmul_accuracy = {.summary = "a dot product of C terms",
                                              .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                              .adjust = matmul_terms,
                                              .bounds = nnref_local_dot_bounds,
                                              .errors = matmul_errors};
