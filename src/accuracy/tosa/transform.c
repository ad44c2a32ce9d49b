/* The bounds of TOSA's Fourier transforms. */
#include "families/transform.h"
#include "accuracy/accuracy.h"
#include "accuracy/squares.h"

static void fft_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->n_in * (double)x->in[0].shape[1] * (double)x->in[0].shape[2], false);
}

static nnref_status fft_bounds(const nnref_args *x)
{
    return nnref_run_on_magnitudes(x, x->n_in, ((const nnref_fft_attrs *)x->attrs)->local_bound);
}

static nnref_status fft_errors(const nnref_args *x, const nnref_errors *errors)
{
    /* A coefficient comes from a rounded angle of up to 2 pi. A fast transform spreads errors over both parts. */
    const double coefficient_roundings = 8;
    const nnref_view *norms = nnref_term_norms(x, x->n_in, false);
    double terms = (double)x->n_in * (double)x->in[0].shape[1] * (double)x->in[0].shape[2];
    double alike = nnref_alike_share(x, &x->in[0]);

    for (int64_t i = 0; norms && i < x->out[0].count; i++) {
        double norm = hypot(nnref_load(&norms[0], i).f, nnref_load(&norms[1], i).f);
        double size = hypot(nnref_load(&x->out[0], i).f, nnref_load(&x->out[1], i).f);
        nnref_error_pair e = nnref_sum_errors(x->declared_acc_t, terms, size, norm, alike);
        e.own += coefficient_roundings * nnref_relative_rounding(x->declared_acc_t) * (norm + size);
        for (size_t k = 0; k < x->n_out; k++) {
            nnref_store(&errors[k].own, i, nnref_real(e.own));
            nnref_store(&errors[k].shared, i, nnref_real(e.shared));
        }
    }
    return nnref_job_status(x->job);
}

const nnref_accuracy nnref_fft_accuracy = {.summary = "a dot product of one plane's terms",
                                           .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                           .adjust = fft_terms,
                                           .bounds = fft_bounds,
                                           .errors = fft_errors};
