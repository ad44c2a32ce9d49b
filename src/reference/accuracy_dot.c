/* "Dot product accuracy requirements": the operators whose outputs are sums. */
#include "reference/accuracies.h"
#include "reference/kernels.h"

enum { BIAS = 2 };

void nnref_set_dot_bound(const nnref_args *x, nnref_bound *bound, double terms, bool has_bias)
{
    if (!nnref_is_float(x->out_t))
        return;
    bound->ksb = nnref_ksb(terms, x->declared_acc_t, x->out_t) + has_bias;
    bound->abs_bound = 2 * (double)bound->ksb;
}

static double greater_or_nan(double a, double b)
{
    return isnan(a) || a > b ? a : b;
}

nnref_status nnref_run_on_magnitudes(const nnref_args *x, size_t n_inputs, bool local)
{
    nnref_view *in = nnref_arena_copy(&x->job->scratch, x->in, x->n_in, sizeof *in);
    bool as_arm = !x->job->bounds_by_the_text;
    double greatest[2] = {0}; /* of the first two operands */
    nnref_args magnitudes = *x;

    for (size_t k = 0; in && k < x->n_data; k++) {
        if (!in[k].dtype)
            continue;
        in[k] = nnref_temporary_like(x->job, &x->in[k], NNREF_FP64);
        double *values = in[k].data, least = nnref_normal_min(as_arm && k == BIAS ? x->out_t : x->in_t);
        for (int64_t i = 0; values && i < in[k].count; i++) {
            values[i] = greater_or_nan(fabs(nnref_load_real(&x->in[k], i)), least);
            if (k < n_inputs)
                greatest[k] = greater_or_nan(greatest[k], values[i]);
        }
    }
    if (!in || nnref_job_status(x->job))
        return nnref_job_status(x->job);
    if (!as_arm)
        greatest[0] = greatest[1] = greater_or_nan(greatest[0], greatest[1]);
    for (size_t k = 0; !local && k < n_inputs; k++)
        for (int64_t i = 0; in[k].data && i < in[k].count; i++)
            ((double *)in[k].data)[i] = greatest[k];
    magnitudes.in = in;
    return x->plain(&magnitudes);
}

static nnref_status local_bounds(const nnref_args *x)
{
    return nnref_run_on_magnitudes(x, 1, true);
}

static nnref_status conv_bounds(const nnref_args *x)
{
    return nnref_run_on_magnitudes(x, 1, ((const nnref_window_attrs *)x->attrs)->local_bound);
}

static nnref_status fft_bounds(const nnref_args *x)
{
    return nnref_run_on_magnitudes(x, x->n_in, ((const nnref_fft_attrs *)x->attrs)->local_bound);
}

static void conv_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->in[1].count / (double)x->out[0].shape[x->out[0].rank - 1], true);
}

static void matmul_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->in[0].shape[2], false);
}

static void pool_terms(const nnref_args *x, nnref_bound *bound)
{
    const int64_t *kernel = ((const nnref_window_attrs *)x->attrs)->kernel.at;

    nnref_set_dot_bound(x, bound, (double)kernel[0] * (double)kernel[1], false);
}

static void reduce_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->in[0].shape[((const nnref_axis_attrs *)x->attrs)->axis], false);
}

static void fft_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->n_in * (double)x->in[0].shape[1] * (double)x->in[0].shape[2], false);
}

#define DOT_PRODUCT(terms)                                                                                             \
    "a dot product of " terms " terms",                                                                                \
    {                                                                                                                  \
        NNREF_MEASURE_DOT_PRODUCT                                                                                      \
    }

const nnref_accuracy nnref_conv_accuracy = {DOT_PRODUCT("one output channel's"), conv_terms, conv_bounds};
const nnref_accuracy nnref_matmul_accuracy = {DOT_PRODUCT("C"), matmul_terms, local_bounds};
const nnref_accuracy nnref_avg_pool_accuracy = {DOT_PRODUCT("the kernel's"), pool_terms, local_bounds};
const nnref_accuracy nnref_reduce_sum_accuracy = {DOT_PRODUCT("the axis's"), reduce_terms, local_bounds};
const nnref_accuracy nnref_fft_accuracy = {DOT_PRODUCT("one plane's"), fft_terms, fft_bounds};
