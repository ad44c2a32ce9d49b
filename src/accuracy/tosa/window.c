/* The bounds of TOSA's convolutions and average pool. */
#include "families/window.h"
#include "accuracy/accuracy.h"

static void conv_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->in[1].count / (double)x->out[0].shape[x->out[0].rank - 1], true);
}

static nnref_status conv_bounds(const nnref_args *x)
{
    return nnref_run_on_magnitudes(x, 1, ((const nnref_tosa_window_attrs *)x->attrs)->local_bound);
}

const nnref_accuracy nnref_conv_accuracy = {.summary = "a dot product of one output channel's terms",
                                            .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                            .adjust = conv_terms,
                                            .bounds = conv_bounds};

static void pool_terms(const nnref_args *x, nnref_bound *bound)
{
    const int64_t *kernel = ((const nnref_tosa_window_attrs *)x->attrs)->kernel.at;

    nnref_set_dot_bound(x, bound, (double)kernel[0] * (double)kernel[1], false);
}

const nnref_accuracy nnref_avg_pool_accuracy = {.summary = "a dot product of the kernel's terms",
                                                .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                                .adjust = pool_terms,
                                                .bounds = nnref_local_dot_bounds};
