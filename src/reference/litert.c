#include "reference/litert.h"

#include "reference/elementwise.h"

void nnref_litert_lack(const nnref_args *x, unsigned kernels)
{
    if (!nnref_litert_is(x, kernels))
        return;
    x->job->lacked_kernels = true;
    nnref_job_warn(x->job, "kernels-not-modelled", x->job->site.tensor,
                   "nnref does not model the %s kernels for this operator, so their result may differ",
                   nnref_kernels_names[x->rounding.kernels]);
}

nnref_status nnref_litert_lack_form(const nnref_args *x)
{
    nnref_litert_lack(x, NNREF_ALL_KERNELS);
    return nnref_run_quantized(x, NULL);
}

static nnref_value limit_of(const nnref_args *x, bool is_upper)
{
    static const float limits[][2] = {
        [NNREF_CLAMP_RELU] = {0, INFINITY}, [NNREF_CLAMP_RELU_N1_TO_1] = {-1, 1}, [NNREF_CLAMP_RELU6] = {0, 6}};
    float real = limits[x->rounding.fused_activation][is_upper];

    if (nnref_is_float(x->out_t))
        return nnref_real(real);
    if (isinf(real))
        return nnref_int(nnref_int_greatest(x->out_t));
    return nnref_out_steps(x, roundf(real / nnref_out_scale(x)));
}

nnref_limits nnref_fused_limits(const nnref_args *x)
{
    if (!x->rounding.fused_activation)
        return (nnref_limits){nnref_dtypes[x->out_t].min, nnref_dtypes[x->out_t].max};
    return (nnref_limits){limit_of(x, false).i, limit_of(x, true).i};
}

/* In place. A quantized output often has no values beyond the limits. */
static bool clamp_tuned(const nnref_args *x, nnref_value low, nnref_value high)
{
    nnref_dtype dtype = x->out->dtype;
    nnref_map_attrs limits = {nnref_as_real(dtype, low), nnref_as_real(dtype, high), .nan_mode = NNREF_PROPAGATE};
    nnref_args clamp = {x->job,
                        &limits,
                        x->out,
                        x->out,
                        1,
                        1,
                        .n_data = 1,
                        .in_t = dtype,
                        .out_t = dtype,
                        .acc_t = dtype,
                        .scalar = nnref_scalar_clamp,
                        .tuned = x->tuned};

    if (!nnref_is_float(dtype) && low.i == nnref_dtypes[dtype].min && high.i == nnref_dtypes[dtype].max)
        return true;
    return x->tuned->map(&clamp, NNREF_FN_CLAMP);
}

nnref_status nnref_clamp_fused(const nnref_args *x)
{
    if (!x->rounding.fused_activation || nnref_job_status(x->job))
        return nnref_job_status(x->job);
    nnref_value low = limit_of(x, false), high = limit_of(x, true);
    if (x->tuned && clamp_tuned(x, low, high))
        return nnref_job_status(x->job);
    for (int64_t i = 0; i < x->out->count; i++) {
        nnref_value value = nnref_extreme(x->out->dtype, true, nnref_load(x->out, i), low, NNREF_PROPAGATE);
        nnref_store(x->out, i, nnref_extreme(x->out->dtype, false, value, high, NNREF_PROPAGATE));
    }
    return NNREF_OK;
}

/* Each entry but the last is moved by half the error that interpolation makes midway to the next. */
static int64_t entry(const nnref_table16 *t, int64_t i)
{
    nnref_dtype p = t->precision;
    double first = nnref_round(p, t->in_scale * (INT16_MIN - t->in_zp));
    double last = nnref_round(p, t->in_scale * (INT16_MAX - t->in_zp)), step = nnref_round(p, last - first) / 512;
    double range =
        nnref_round(p, t->out_scale * (INT16_MAX - t->out_zp)) - nnref_round(p, t->out_scale * (INT16_MIN - t->out_zp));
    double gain = nnref_round(p, 65536 / nnref_round(p, range));
    double at = i == 512 ? last : nnref_round(p, first + nnref_round(p, (double)i * step));
    double places[] = {at, at + step / 2, first + nnref_round(p, (double)(i + 1) * step)}, values[3];

    for (int k = 0; k < 3; k++)
        values[k] = nnref_round(p, gain * t->function(t->x, nnref_round(p, places[k])));
    double error = round(nnref_round(p, values[2] + round(values[0])) / 2) - round(values[1]);
    return nnref_saturate(NNREF_INT16, round(values[0]) - (i == 512 ? 0 : round(error / 2)));
}

int64_t nnref_table16_look_up(const nnref_table16 *table, int64_t value)
{
    int64_t base = entry(table, 256 + (value >> 7));
    int64_t slope = nnref_sign_extend((uint64_t)(entry(table, 257 + (value >> 7)) - base), 16);

    return nnref_sign_extend((uint64_t)(base + ((slope * (value & 127) + 64) >> 7)), 16);
}
