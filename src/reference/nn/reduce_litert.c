/* LiteRT's integer kernels for pools, means and sums. */
#include "families/reduce.h"
#include "families/window.h"
#include "reference/litert.h"

/* An element, from the operator's exact result on the input less its zero point. */
typedef nnref_value finish_fn(const nnref_args *x, int64_t index, double exact);

static nnref_status run_exactly(const nnref_args *x, finish_fn *finish, unsigned lacking)
{
    nnref_args real;

    nnref_litert_lack(x, lacking);
    nnref_run_dequantized(x, NNREF_MODE_PRECISE, nnref_scale_at(x->in_quant, 0), &real);
    for (int64_t i = 0; i < x->out->count && !x->job->status; i++)
        nnref_store(x->out, i, finish(x, i, nnref_load(real.out, i).f));
    return nnref_job_status(x->job);
}

/* The stored values are pooled, so ties go away from the stored 0, and nothing is rescaled. */
static nnref_value pooled(const nnref_args *x, int64_t index, double exact)
{
    (void)index;
    return nnref_int(nnref_saturate(x->out_t, round(exact + nnref_zp_at(x->in_quant, 0))));
}

nnref_status nnref_litert_pool(const nnref_args *x)
{
    int kind = ((const nnref_nn_window_attrs *)x->attrs)->kind;

    if (kind != NNREF_POOL_MAX && kind != NNREF_POOL_AVERAGE)
        return nnref_litert_lack_form(x);
    return run_exactly(x, pooled, 0);
}

static bool has_whole_windows(const nnref_nn_window_attrs *a)
{
    for (const nnref_axis *axis = a->axis; axis < a->axis + NNREF_AXES; axis++)
        if (nnref_taps_at(axis, 0).count < axis->kernel || nnref_taps_at(axis, axis->out - 1).count < axis->kernel)
            return false;
    return true;
}

/* An average of whole windows is a depthwise convolution with weights of 1. Its multiplier is a little over the
 * reciprocal of their number, so that a tie stays one or goes away from zero. */
nnref_prepared nnref_prepare_litert_pool(const nnref_args *x)
{
    const nnref_nn_window_attrs *a = x->attrs;

    if (!nnref_runs_litert(x) || a->kind != NNREF_POOL_AVERAGE || a->layout != NNREF_CHANNELS_LAST ||
        !has_whole_windows(a) || (x->n_out > 1 && x->out[1].count))
        return (nnref_prepared){0};
    int64_t channels = x->in->shape[x->in->rank - 1];
    nnref_conv c = {.axis = {a->axis[0], a->axis[1], a->axis[2]},
                    .batch = x->in->shape[0],
                    .groups = channels,
                    .in_channels = 1,
                    .out_channels = 1,
                    .input = x->in[0],
                    .weight = {NNREF_INT8, .count = 1, .data = &(int8_t){1}},
                    .output = {NNREF_INT32, .count = x->out->count},
                    .input_at = nnref_channels_last(channels, 1, a->axis[0].in, a->axis[1].in, a->axis[2].in),
                    .output_at = nnref_channels_last(channels, 1, a->axis[0].out, a->axis[1].out, a->axis[2].out),
                    .acc_t = NNREF_INT32};
    double multiplier = nextafter(1 / nnref_most_taps(a->axis), 2);
    nnref_args without_zp = *x;
    without_zp.out_quant = &(nnref_quant){0};
    return x->tuned->prepare_layer(&without_zp, &c, &(nnref_requantizer){{0}, &multiplier, 1, 1, .in_fp64 = true},
                                   nnref_fused_limits(x));
}

static nnref_multiplier to_output(const nnref_args *x)
{
    return nnref_multiplier_of((double)nnref_in_scale(x, 0) / nnref_out_scale(x));
}

static nnref_value summed(const nnref_args *x, int64_t index, double exact)
{
    (void)index;
    return nnref_out_steps(x, (double)nnref_fixed_rescale(nnref_saturate(NNREF_INT32, exact), to_output(x)));
}

/* The division is folded into the multiplier. */
static nnref_value averaged(const nnref_args *x, int64_t index, double exact)
{
    int64_t count = x->in->count / x->out->count;
    nnref_multiplier m = to_output(x);
    int shift = (int)nnref_min(ilogb((double)count), nnref_min(32, 31 + m.shift));

    (void)index;
    m = (nnref_multiplier){(m.mantissa << shift) / count, m.shift - shift};
    return nnref_out_steps(x,
                           (double)nnref_fixed_rescale(nnref_saturate(NNREF_INT32, round(exact * (double)count)), m));
}

static int64_t stored_sum(const nnref_args *x, double mean)
{
    int64_t count = x->in->count / x->out->count;

    return nnref_saturate(NNREF_INT32, round((mean + nnref_zp_at(x->in_quant, 0)) * (double)count));
}

/* The stored values are averaged, and the input's zero point is taken off later, as a whole number. */
static nnref_value averaged_as_stored(const nnref_args *x, int64_t index, double exact)
{
    int64_t count = x->in->count / x->out->count, channels = x->in->shape[3];
    float zero = (float)nnref_in_zp(x, 0) * nnref_in_scale(x, 0) / nnref_out_scale(x);
    float factor = nnref_in_scale(x, 0) / ((float)count * nnref_out_scale(x));
    nnref_rounding rounding = {NNREF_REQUANTIZE_DOUBLE, nnref_litert_ties(index % channels, channels, 16)};

    return nnref_out_steps(x, nnref_requantize(stored_sum(x, exact), factor, rounding) - roundf(zero));
}

/* XNNPACK scales the sum of the stored values, and adds both zero points as one fp32 number. */
static nnref_value averaged_in_fp32(const nnref_args *x, int64_t index, double exact)
{
    int64_t count = x->in->count / x->out->count;
    float factor = nnref_in_scale(x, 0) / nnref_out_scale(x) * (1 / (float)count);
    float offset = (float)nnref_out_zp(x) - (float)(nnref_in_zp(x, 0) * count) * factor;

    (void)index;
    return nnref_int(nnref_saturate(x->out_t, nearbyintf((float)stored_sum(x, exact) * factor + offset)));
}

nnref_status nnref_litert_sum(const nnref_args *x)
{
    return run_exactly(x, summed, NNREF_OPTIMIZED | NNREF_XNNPACK);
}

nnref_status nnref_litert_mean(const nnref_args *x)
{
    const nnref_reduce_attrs *a = x->attrs;
    bool is_over_image = x->in->rank == 4 && !a->reduced[0] && a->reduced[1] && a->reduced[2] && !a->reduced[3];

    if (x->in->count == 0 || nnref_dtypes[x->in_t].size > 2)
        return nnref_litert_lack_form(x);
    if (nnref_litert_is(x, NNREF_OPTIMIZED) && is_over_image && a->keep_dims && x->in_t != NNREF_INT16)
        return run_exactly(x, averaged_as_stored, 0);
    if (nnref_litert_is(x, NNREF_XNNPACK) && x->in_t != NNREF_INT16)
        return run_exactly(x, averaged_in_fp32, 0);
    return run_exactly(x, averaged, 0);
}
