/* The bounds of the reductions. */
#include "families/reduce.h"
#include "accuracy/accuracy.h"

static void count_factors(const nnref_args *x, nnref_bound *bound)
{
    bound->n = x->in[0].shape[((const nnref_reduce_attrs *)x->attrs)->axis];
}

const nnref_accuracy nnref_reduce_product_accuracy = {
    .summary = "one rounding for each factor", .bound = {NNREF_MEASURE_REDUCE_PRODUCT}, .adjust = count_factors};

static void reduce_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->in[0].shape[((const nnref_reduce_attrs *)x->attrs)->axis], false);
}

const nnref_accuracy nnref_reduce_sum_accuracy = {.summary = "a dot product of the axis's terms",
                                                  .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                                  .adjust = reduce_terms,
                                                  .bounds = nnref_local_dot_bounds};

static void count_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->in[0].count / fmax((double)x->out[0].count, 1), true);
}

const nnref_accuracy nnref_mean_accuracy = {.summary = "a dot product of the reduced terms, and one rounding more",
                                            .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                            .adjust = count_terms,
                                            .bounds = nnref_local_dot_bounds};
