/* The bounds of TOSA's Fourier transforms. */
#include "families/transform.h"
#include "accuracy/accuracy.h"

static void fft_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->n_in * (double)x->in[0].shape[1] * (double)x->in[0].shape[2], false);
}

static nnref_status fft_bounds(const nnref_args *x)
{
    return nnref_run_on_magnitudes(x, x->n_in, ((const nnref_fft_attrs *)x->attrs)->local_bound);
}

const nnref_accuracy nnref_fft_accuracy = {.summary = "a dot product of one plane's terms",
                                           .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                           .adjust = fft_terms,
                                           .bounds = fft_bounds};
