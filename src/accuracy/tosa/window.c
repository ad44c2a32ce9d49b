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

static nnref_status conv_errors(const nnref_args *x, const nnref_errors *errors)
{
    double terms = (double)x->in[1].count / (double)x->out[0].shape[x->out[0].rank - 1];

    return nnref_dot_errors(
        x, errors,
        &(nnref_dot_product){.terms = terms, .factors = 2, .bias = x->in[2], .has_taps = x->in[1].shape[1] > 1});
}

const nnref_accuracy nnref_conv_accuracy = {.summary = "a dot product of one output channel's terms",
                                            .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                            .adjust = conv_terms,
                                            .bounds = conv_bounds,
                                            .errors = conv_errors};

static void pool_terms(const nnref_args *x, nnref_bound *bound)
{
    const int64_t *kernel = ((const nnref_tosa_window_attrs *)x->attrs)->kernel.at;

    nnref_set_dot_bound(x, bound, (double)kernel[0] * (double)kernel[1], false);
}

static nnref_status pool_errors(const nnref_args *x, const nnref_errors *errors)
{
    const int64_t *kernel = ((const nnref_tosa_window_attrs *)x->attrs)->kernel.at;
    double terms = (double)kernel[0] * (double)kernel[1];

    return nnref_dot_errors(x, errors, &(nnref_dot_product){.terms = terms, .factors = 1, .coefficient = 1 / terms});
}

const nnref_accuracy nnref_avg_pool_accuracy = {.summary = "a dot product of the kernel's terms",
                                                .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                                .adjust = pool_terms,
                                                .bounds = nnref_local_dot_bounds,
                                                .errors = pool_errors};
