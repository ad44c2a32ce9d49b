#include "tuned/scaling.h"

#include "core/strips.h"

nnref_dtype nnref_rescaled_type(nnref_dtype dtype, bool is_unsigned)
{
    if (!is_unsigned)
        return dtype;
    return dtype == NNREF_INT8 ? NNREF_UINT8 : dtype == NNREF_INT16 ? NNREF_UINT16 : NNREF_NO_TYPE;
}

int32_t nnref_rescaled_zero_point(const nnref_view *zp, nnref_dtype dtype)
{
    return zp->dtype ? (int32_t)nnref_load(&(nnref_view){dtype, .data = zp->data}, 0).i : 0;
}

nnref_channels nnref_scaler_channels(const nnref_scaler *scaler)
{
    const nnref_rescale_attrs *a = scaler->x->attrs;

    if (scaler->requantizer)
        return (nnref_channels){scaler->requantizer->channels, scaler->requantizer->stride};
    return (nnref_channels){a->per_channel ? scaler->x->in[1].count : 1, 1};
}

static void set_output(nnref_scaling *s, nnref_dtype out_t, int32_t zp)
{
    s->output_zp = zp;
    s->low = (int32_t)nnref_dtypes[out_t].min;
    s->high = (int32_t)nnref_dtypes[out_t].max;
}

/* With a 16-bit multiplier RESCALE has no REQUIRE on the value's range, but the same result inside that range. */
static bool describe_rescale(const nnref_args *x, int64_t channels, nnref_scaling *s)
{
    const nnref_rescale_attrs *a = x->attrs;
    const nnref_loops *loops = nnref_loops_of(x);
    nnref_dtype out_t = nnref_rescaled_type(x->out_t, a->output_unsigned);

    if (!nnref_row_type(nnref_rescaled_type(x->in_t, a->input_unsigned)) || !out_t)
        return false;
    s->method = a->scale32 && a->rounding_mode == NNREF_DOUBLE_ROUND ? NNREF_SCALE_TWICE : NNREF_SCALE_ONCE;
    set_output(s, out_t, nnref_rescaled_zero_point(&x->in[4], out_t));
    loops->widen(x->in[1].dtype, x->in[1].data, NNREF_INT32, s->multiplier, channels, 0);
    loops->widen(x->in[2].dtype, x->in[2].data, NNREF_INT32, s->shift, channels, 0);
    return true;
}

/* NNREF_SCALE_NONE for the roundings that no framework's kernels use. */
static nnref_scale_method method_of(const nnref_requantizer *r)
{
    int ties = r->rounding.ties;

    if (r->in_fp64)
        return NNREF_SCALE_IN_FP64;
    if (r->rounding.requantize == NNREF_REQUANTIZE_SINGLE)
        return !ties || ties == NNREF_TIES_UP ? NNREF_SCALE_ONCE : NNREF_SCALE_NONE;
    if (r->rounding.requantize == NNREF_REQUANTIZE_DOUBLE)
        return !ties || ties == NNREF_TIES_AWAY ? NNREF_SCALE_TWICE
               : ties == NNREF_TIES_UP          ? NNREF_SCALE_TWICE_UP
                                                : NNREF_SCALE_NONE;
    return ties <= NNREF_TIES_EVEN ? NNREF_SCALE_IN_FP32 : NNREF_SCALE_NONE;
}

/* As nnref_requantize() takes a multiplier apart. Past a shift of 62, every result is 0. */
static void set_constants(nnref_scale_method method, double multiplier, int32_t *mantissa, int32_t *shift)
{
    const uint64_t leading_one = UINT64_C(1) << 52;
    uint64_t bits;

    memcpy(&bits, &multiplier, sizeof bits);
    if (method == NNREF_SCALE_IN_FP32) {
        memcpy(mantissa, &(float){(float)multiplier}, sizeof *mantissa);
        *shift = 0;
    } else if (method == NNREF_SCALE_IN_FP64) {
        *mantissa = (int32_t)(bits >> 32);
        *shift = (int32_t)(uint32_t)bits;
    } else {
        uint32_t rounded = (uint32_t)(((bits % leading_one + leading_one) + (1 << 21)) >> 22), carry = rounded >> 31;
        int32_t places = 31 + 1022 - (int32_t)(bits >> 52 & 0x7ff) - (int32_t)carry;
        *mantissa = places > 62 ? 0 : (int32_t)(rounded >> carry);
        *shift = places > 62 ? 62 : places;
    }
}

NNREF_VECTORIZED bool set_all_constants(nnref_scale_method method, const double *multipliers, int64_t count,
                                        int32_t *restrict mantissas, int32_t *restrict shifts)
{
    int64_t usable = 0;

    for (int64_t i = 0; i < count; i++) {
        usable += (multipliers[i] >= 0) & (multipliers[i] < 0x1p28);
        set_constants(method, multipliers[i], &mantissas[i], &shifts[i]);
    }
    return usable == count;
}

static bool describe_requantizer(const nnref_args *x, const nnref_requantizer *r, nnref_scaling *s)
{
    nnref_dtype out_t = x->out[0].dtype;

    s->method = method_of(r);
    if (!s->method || nnref_is_float(out_t) || nnref_size_of(out_t) > 2 || nnref_size_of(x->out_quant[0].zp.dtype) > 2)
        return false;
    set_output(s, out_t, (int32_t)nnref_zp_at(x->out_quant, 0));
    return set_all_constants(s->method, r->multipliers, r->channels, s->multiplier, s->shift);
}

static void repeat(int32_t *values, int64_t channels, int64_t count)
{
    for (int64_t done = channels; done < count; done *= 2)
        memcpy(values + done, values, (size_t)nnref_min(done, count - done) * sizeof *values);
}

bool nnref_scaling_of(const nnref_scaler *scaler, int64_t more, nnref_scaling *s)
{
    int64_t channels = nnref_scaler_channels(scaler).count, length = channels + more;
    int32_t *constants = nnref_try_temporary(scaler->x, 2 * (double)length, sizeof *constants), least = INT32_MAX;

    if (!constants)
        return false;
    *s = (nnref_scaling){constants, constants + length};
    if (!(scaler->requantizer ? describe_requantizer(scaler->x, scaler->requantizer, s)
                              : describe_rescale(scaler->x, channels, s)))
        return false;
    for (int64_t i = 0; i < channels; i++)
        least = s->shift[i] < least ? s->shift[i] : least;
    s->least_shift = least;
    repeat(s->multiplier, channels, length);
    repeat(s->shift, channels, length);
    return true;
}

/* Where every negative result ends at the lower limit, its ties do not matter, and those that go up take less work. */
void nnref_scaling_limit(nnref_scaling *s, nnref_limits limits)
{
    s->low = (int32_t)limits.low;
    s->high = (int32_t)limits.high;
    if (s->method == NNREF_SCALE_TWICE && s->low >= s->output_zp)
        s->method = NNREF_SCALE_TWICE_UP;
}
