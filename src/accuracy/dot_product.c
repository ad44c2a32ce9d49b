/* "Dot product accuracy requirements": the operators whose outputs are sums. */
#include "accuracy/accuracy.h"

enum { WEIGHT = 1, BIAS = 2 };

void nnref_set_dot_bound(const nnref_args *x, nnref_bound *bound, double terms, bool has_bias)
{
    if (!nnref_is_float(x->out_t))
        return;
    bound->ksb = nnref_ksb(terms, x->declared_acc_t, x->out_t) + has_bias;
    bound->abs_bound = 2 * (double)bound->ksb;
    bound->data_set_variance = 1.6 * (double)bound->ksb;
}

static double greater_or_nan(double a, double b)
{
    return isnan(a) || a > b ? a : b;
}

/* The least magnitude that an element of operand k counts with, since a subnormal may be flushed. */
static double floor_of(const nnref_args *x, size_t k, bool as_arm)
{
    nnref_dtype own = x->in_quant[k].dtype;

    if (nnref_job_version(x->job) >= NNREF_TOSA_1_1 && nnref_is_float(own))
        return nnref_normal_min(nnref_is_block_scaled(own) ? NNREF_FP32 : own);
    return nnref_normal_min(as_arm && k == BIAS ? x->out_t : x->in_t);
}

static void take_magnitudes(const void *least, const nnref_view *weights)
{
    double *values = weights->data, floor = *(const double *)least;

    for (int64_t i = 0, count = weights->count; i < count; i++)
        values[i] = greater_or_nan(fabs(values[i]), floor);
}

nnref_status nnref_run_on_magnitudes(const nnref_args *x, size_t n_inputs, bool local)
{
    nnref_view *in = nnref_arena_copy(&x->job->scratch, x->in, x->n_in, sizeof *in);
    bool as_arm = !x->job->bounds_by_the_text;
    double greatest[2] = {0}; /* of the first two operands */
    double least_weight = 0;
    nnref_weight_change change = {take_magnitudes, &least_weight};
    nnref_args magnitudes = *x;

    for (size_t k = 0; in && k < x->n_data; k++) {
        if (!in[k].dtype)
            continue;
        if (k == WEIGHT && k >= n_inputs && nnref_is_float(in[k].dtype) && in[k].dtype != NNREF_FP64) {
            least_weight = floor_of(x, k, as_arm); /* only a product leaves them in their own type */
            magnitudes.weight_change = &change;
            continue;
        }
        in[k] = nnref_temporary_like(x->job, &x->in[k], NNREF_FP64);
        double *values = in[k].data, least = floor_of(x, k, as_arm);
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
    magnitudes.on_magnitudes = true;
    return x->plain(&magnitudes);
}

nnref_status nnref_local_dot_bounds(const nnref_args *x)
{
    return nnref_run_on_magnitudes(x, 1, true);
}
