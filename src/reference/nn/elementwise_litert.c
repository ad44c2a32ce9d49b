/* LiteRT's integer kernels for sums, products and the functions that are linear in pieces. */
#include <stdlib.h>

#include "core/strips.h"
#include "reference/elementwise.h"
#include "reference/litert.h"

enum { BYTE_HEADROOM = 20 }; /* of a sum, in bits */

static int64_t centred(const nnref_args *x, const nnref_value *in, size_t k)
{
    return in[k].i - nnref_in_zp(x, k);
}

/* The first scale times another, over the output's. */
static double factor_with(const nnref_args *x, double other)
{
    return nnref_in_scale(x, 0) * other / nnref_out_scale(x);
}

static bool is_xnnpack(const nnref_args *x)
{
    return nnref_litert_is(x, NNREF_XNNPACK) && x->in_t != NNREF_INT16;
}

static double twice_greater_scale(const nnref_args *x)
{
    return 2 * fmaxf(nnref_in_scale(x, 0), nnref_in_scale(x, 1));
}

/* Input `k` in units of twice the greater scale over 2^headroom. */
static int64_t in_common_unit(const nnref_args *x, const nnref_value *in, size_t k, int headroom)
{
    return nnref_fixed_times(centred(x, in, k) * (1 << headroom), nnref_in_scale(x, k) / twice_greater_scale(x));
}

static bool xnnpack_takes_sum(const nnref_args *x)
{
    float a = nnref_in_scale(x, 0) / nnref_out_scale(x), b = nnref_in_scale(x, 1) / nnref_out_scale(x);

    return is_xnnpack(x) && fminf(a, b) >= 0x1p-10F && fmaxf(a, b) < 256;
}

/* Each input has a multiplier of up to 21 bits, and the sum is rounded once. */
static int64_t xnnpack_sum(const nnref_args *x, const nnref_value *in, int sign)
{
    float a = nnref_in_scale(x, 0) / nnref_out_scale(x), b = nnref_in_scale(x, 1) / nnref_out_scale(x);
    int shift = 20 - ilogbf(fmaxf(a, b));
    double sum = nearbyint(ldexp(a, shift)) * (double)centred(x, in, 0) +
                 nearbyint(ldexp(b, shift)) * (double)(sign * centred(x, in, 1));

    return nnref_saturate(NNREF_INT32, floor(ldexp(sum, -shift) + 0.5));
}

/* In int16, scales that are powers of two may only be shifted. */
static bool shifts_to_output(const nnref_args *x, int shifts[2])
{
    int output = 0;
    bool are_powers = nnref_scale_exponent(nnref_out_scale(x), &output);

    for (size_t k = 0; k < 2; k++) {
        are_powers &= nnref_scale_exponent(nnref_in_scale(x, k), &shifts[k]);
        shifts[k] -= output;
    }
    return are_powers && nnref_max(shifts[0], shifts[1]) == 0;
}

static int64_t sum(const nnref_args *x, const nnref_value *in, int sign)
{
    const nnref_elementwise_attrs *a = x->attrs;
    bool is_micro = nnref_litert_is(x, NNREF_MICRO), is_wide = x->in_t == NNREF_INT16;
    int headroom = is_wide ? 15 : BYTE_HEADROOM, shifts[2];

    if (xnnpack_takes_sum(x))
        return xnnpack_sum(x, in, sign);
    if (is_wide && a->shift_powers_of_two && !is_micro && shifts_to_output(x, shifts))
        return nnref_fixed_shift(in[0].i, shifts[0], 32) + sign * nnref_fixed_shift(in[1].i, shifts[1], 32);
    return nnref_fixed_times(in_common_unit(x, in, 0, headroom) + sign * in_common_unit(x, in, 1, headroom),
                             ldexp(twice_greater_scale(x), -headroom) / nnref_out_scale(x));
}

static int64_t squared_difference(const nnref_args *x, const nnref_value *in)
{
    int headroom = x->in_t == NNREF_INT16 ? 0 : 7;
    int64_t d = in_common_unit(x, in, 0, headroom) - in_common_unit(x, in, 1, headroom);
    double unit = ldexp(twice_greater_scale(x), -headroom);

    return nnref_fixed_times(d * d, unit * unit / nnref_out_scale(x));
}

static int64_t product(const nnref_args *x, const nnref_value *in)
{
    int64_t whole = centred(x, in, 0) * centred(x, in, 1);
    float factor = nnref_in_scale(x, 0) * nnref_in_scale(x, 1) / nnref_out_scale(x);

    if (is_xnnpack(x) && factor >= 0x1p-16 && factor < 256)
        return nnref_saturate(NNREF_INT32, nnref_requantize(whole, factor, (nnref_rounding){NNREF_REQUANTIZE_FLOAT}));
    return nnref_fixed_times(whole, factor_with(x, nnref_in_scale(x, 1)));
}

/* LiteRT's division may shift a 32-bit number by more than that, which C leaves undefined. This is what comes of it
 * on 64-bit processors. */
static int64_t shifted_too_far(int64_t value, int right)
{
    return (value >> right % 32) + (value >= 0);
}

static bool divide(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    int64_t divisor = centred(x, in, 1), dividend = divisor < 0 ? -centred(x, in, 0) : centred(x, in, 0);

    if (divisor == 0)
        return nnref_unpredictable(fault, "intdiv.zero", "the divisor is 0");
    nnref_multiplier inverse = nnref_fixed_reciprocal(llabs(divisor), 31);
    nnref_multiplier m =
        nnref_multiplier_of(nnref_in_scale(x, 0) / ((double)nnref_in_scale(x, 1) * nnref_out_scale(x)));
    int headroom = __builtin_clrsb((int)dividend);
    int64_t quotient = nnref_fixed_rescale(dividend, (nnref_multiplier){inverse.mantissa, headroom});
    m.shift += inverse.shift - headroom;
    quotient = m.shift < -31 ? shifted_too_far(nnref_fixed_mul(quotient, m.mantissa, 32), -m.shift)
                             : nnref_fixed_rescale(quotient, m);
    *out = nnref_out_steps(x, (double)quotient);
    return true;
}

static int64_t rescaled(const nnref_args *x, int64_t steps)
{
    return nnref_fixed_times(steps, factor_with(x, 1));
}

/* XNNPACK keeps 8 bits after the point of a factor, if it is in this range. Else it leaves the operator to others. */
static bool suits_xnnpack(const nnref_args *x, float factor)
{
    return is_xnnpack(x) && x->in_t == x->out_t && fabsf(factor) >= 0x1p-8F && fabsf(factor) <= 128;
}

static int64_t rescaled_by_xnnpack(int64_t steps, float factor)
{
    return (steps * (int64_t)nearbyintf(256 * factor) + 128) >> 8;
}

static double steps_to(double limit, float scale)
{
    return roundf((float)limit / scale);
}

/* Micro's RELU6 takes the output to be quantized as the input is. */
static double clipped(const nnref_args *x, const nnref_value *in)
{
    const nnref_map_attrs *a = x->attrs;
    bool is_kept = nnref_litert_is(x, NNREF_MICRO) && a->min_val == 0 && a->max_val == 6;
    float scale = is_kept ? nnref_in_scale(x, 0) : nnref_out_scale(x);
    int64_t steps = is_kept ? centred(x, in, 0) : rescaled(x, centred(x, in, 0));

    return fmin(fmax((double)steps, steps_to(a->min_val, scale)), steps_to(a->max_val, scale)) +
           (double)(is_kept ? nnref_in_zp(x, 0) - nnref_out_zp(x) : 0);
}

static int64_t leaky(const nnref_args *x, const nnref_value *in)
{
    float alpha = (float)((const nnref_elementwise_attrs *)x->attrs)->alpha;
    float gain = nnref_in_scale(x, 0) / nnref_out_scale(x);
    int64_t steps = centred(x, in, 0);

    if (suits_xnnpack(x, gain) && suits_xnnpack(x, gain * alpha))
        return rescaled_by_xnnpack(steps, steps > 0 ? gain : gain * alpha);
    if (steps >= 0)
        return rescaled(x, steps);
    return (alpha < 0 ? -1 : 1) * nnref_fixed_times(steps, factor_with(x, fabsf(alpha)));
}

static int64_t sloped(const nnref_args *x, const nnref_value *in)
{
    if (centred(x, in, 0) >= 0)
        return rescaled(x, centred(x, in, 0));
    return nnref_fixed_times(centred(x, in, 0) * centred(x, in, 1), factor_with(x, nnref_in_scale(x, 1)));
}

static int64_t requantized(const nnref_args *x, const nnref_value *in)
{
    float gain = nnref_in_scale(x, 0) / nnref_out_scale(x);

    return suits_xnnpack(x, gain) ? rescaled_by_xnnpack(centred(x, in, 0), gain) : rescaled(x, centred(x, in, 0));
}

static nnref_status map(const nnref_args *x, nnref_scalar_fn *element)
{
    if (nnref_dtypes[x->in_t].size > 2 || x->in_t == NNREF_UINT16)
        return nnref_litert_lack_form(x);
    return nnref_map_with(x, x->plain, element);
}

/* Defines a kernel from the steps of an element. */
#define KERNEL(name, steps)                                                                                            \
    static NNREF_SCALAR(name##_element, nnref_out_steps(x, (double)(steps))) nnref_status name(const nnref_args *x)    \
    {                                                                                                                  \
        return map(x, name##_element);                                                                                 \
    }

KERNEL(nnref_litert_mul, product(x, in))
KERNEL(nnref_litert_squared_difference, squared_difference(x, in))
KERNEL(nnref_litert_clip, clipped(x, in))
KERNEL(nnref_litert_leaky_relu, leaky(x, in))
KERNEL(nnref_litert_prelu, sloped(x, in))
KERNEL(nnref_litert_abs, rescaled(x, llabs(centred(x, in, 0))))

enum { DROPPED = 31 - BYTE_HEADROOM };

/* in_common_unit() of a byte, in 32-bit steps that a compiler vectorizes. The mantissa is cut where the first rounding
 * takes place. */
typedef struct byte_term {
    uint8_t flip; /* makes it unsigned */
    int32_t zp, upper, lower, right;
} byte_term;

static byte_term byte_term_of(const nnref_args *x, size_t k)
{
    nnref_multiplier m = nnref_multiplier_of(nnref_in_scale(x, k) / twice_greater_scale(x));
    int64_t least = nnref_dtypes[x->in_t].min;

    return (byte_term){(uint8_t)least, (int32_t)(nnref_in_zp(x, k) - least), (int32_t)(m.mantissa >> DROPPED),
                       (int32_t)(m.mantissa % (1 << DROPPED)), -m.shift};
}

static inline int32_t term_at(byte_term t, uint8_t byte)
{
    int32_t steps = (byte ^ t.flip) - t.zp, half = t.right ? 1 << (t.right - 1) : 0;
    int32_t high = steps * t.upper + ((steps * t.lower + (1 << (DROPPED - 1))) >> DROPPED);

    return (high + half - ((high < 0) & (t.right > 0))) >> t.right;
}

NNREF_VECTORIZED void add_terms(byte_term first, byte_term second, int32_t sign, const uint8_t *a, const uint8_t *b,
                                int32_t *restrict sums, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        sums[i] = term_at(first, a[i]) + sign * term_at(second, b[i]);
}

/* sum() of two tensors of bytes with one shape. */
static bool sum_tuned(const nnref_args *x, int sign)
{
    int64_t count = x->out->count;

    if (!x->tuned || nnref_dtypes[x->in_t].bits != 8 || xnnpack_takes_sum(x) || x->in[0].count != count ||
        x->in[1].count != count)
        return false;
    double multiplier = ldexp(twice_greater_scale(x), -BYTE_HEADROOM) / nnref_out_scale(x);
    nnref_requantizer r = {
        nnref_temporary_like(x->job, x->out, NNREF_INT32), &multiplier, 1, 1, {NNREF_REQUANTIZE_DOUBLE}};
    if (!r.sums.data)
        return true;
    add_terms(byte_term_of(x, 0), byte_term_of(x, 1), sign, x->in[0].data, x->in[1].data, r.sums.data, count);
    return x->tuned->requantize(x, &r);
}

NNREF_STATIC_SCALAR(add_element, nnref_out_steps(x, (double)sum(x, in, 1)))
NNREF_STATIC_SCALAR(sub_element, nnref_out_steps(x, (double)sum(x, in, -1)))

nnref_status nnref_litert_add(const nnref_args *x)
{
    return sum_tuned(x, 1) ? nnref_job_status(x->job) : map(x, add_element);
}

nnref_status nnref_litert_sub(const nnref_args *x)
{
    return sum_tuned(x, -1) ? nnref_job_status(x->job) : map(x, sub_element);
}

nnref_status nnref_litert_div(const nnref_args *x)
{
    return map(x, divide);
}

NNREF_STATIC_SCALAR(requantize_element, nnref_out_steps(x, (double)requantized(x, in)))

nnref_status nnref_litert_requantize(const nnref_args *x)
{
    return nnref_map_with(x, x->plain, requantize_element);
}

/* The fast kernels multiply by the reciprocal, with ties to even. The optimized ones do so in whole vectors of 8. */
static bool quantize_fast(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    float value = (float)nnref_load_real(x->in, index), scale = nnref_out_scale(x);
    bool is_in_vector = index < x->in->count / 8 * 8 || (nnref_litert_is(x, NNREF_XNNPACK) && x->out_t != NNREF_INT16);

    (void)plan;
    (void)fault;
    nnref_store_quantized(x, 0, index, 0,
                          is_in_vector ? nearbyintf(value * (1 / scale)) : round((double)value / scale));
    return true;
}

nnref_status nnref_litert_quantize(const nnref_args *x)
{
    bool has_fast_form = x->in_t == NNREF_FP32 && x->out_quant->scale.count == 1 &&
                         (x->out_t == NNREF_INT8 || x->out_t == NNREF_UINT8 || x->out_t == NNREF_INT16);
    nnref_args away = *x;

    if (has_fast_form && nnref_litert_is(x, NNREF_OPTIMIZED | NNREF_XNNPACK))
        return nnref_for_each(x, x->out->count, 4, quantize_fast, NULL);
    away.rounding = (nnref_rounding){.ties = NNREF_TIES_AWAY};
    return x->plain(&away);
}
