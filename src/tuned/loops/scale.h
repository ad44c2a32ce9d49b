/* Rounding to integers: RESCALE's scaling, requantization, and CAST from a float. */
#ifndef NNREF_TUNED_LOOPS_SCALE_H
#define NNREF_TUNED_LOOPS_SCALE_H

#include "tuned/loops/vector.h"

/* The constants of half of a vector's elements, in 64-bit lanes. Few CPUs shift those with their sign, so 2^63 is
 * added to the product, which leaves `excess` in the result. */
typedef struct scaler {
    vu64 multiplier, shift, round, excess;
    vu64 away; /* DOUBLE_ROUND's step between the two signs */
} scaler;

SPECIALIZED scaler scaler_of(nnref_scale_method method, vu64 multiplier, vu64 shift)
{
    vu64 top = (vu64)splat64(INT64_MIN), twice = (shift >> 5 & (uint64_t)(method != NNREF_SCALE_ONCE)) << 30;

    return (scaler){multiplier, shift, top + (top >> (64 - shift)) + twice, top >> shift, 2 * twice};
}

SPECIALIZED vu64 scale_half(nnref_scale_method method, const scaler *s, vu64 value)
{
    return (multiply_low(value, s->multiplier) + s->round -
            (method == NNREF_SCALE_TWICE ? value & s->away : (vu64){0})) >>
           s->shift;
}

SPECIALIZED vi32 join_halves(vu64 low, vu64 high)
{
    return (vi32)((low & UINT32_MAX) | high << 32);
}

/* The elements that share one vector of constants. Returns bits that are set if a value does not fit its shift. */
SPECIALIZED vi32 scale_lanes(nnref_scale_method method, const nnref_scaling *s, int64_t lane, const char *from,
                             char *to, int64_t count)
{
    vu64 multiplier = (vu64)load(s->multiplier + lane), shift = (vu64)load(s->shift + lane);
    scaler even = scaler_of(method, multiplier, shift & UINT32_MAX);
    scaler odd = scaler_of(method, multiplier >> 32, shift >> 32);
    vu32 offset = (uint32_t)s->output_zp - (vu32)join_halves(even.excess, odd.excess);
    vi32 low = (vi32)splat32(s->low), high = (vi32)splat32(s->high), magnitudes = {0};

    for (int64_t i = lane, period = s->period; i < count; i += period) {
        vi32 value = (vi32)load(from + 4 * i);
        vu32 result =
            (vu32)join_halves(scale_half(method, &even, (vu64)value), scale_half(method, &odd, (vu64)value >> 32));
        magnitudes |= value ^ value >> 31;
        store(to + 4 * i, (vf32)extreme_int32(false, extreme_int32(true, (vi32)(result + offset), low), high));
    }
    return magnitudes >> extreme_int32(false, (vi32)shift - 1, (vi32)splat32(31));
}

/* Adding 1.5 * 2^23 rounds a small product, and leaves it in the low bits. */
SPECIALIZED void scale_in_fp32(const nnref_scaling *s, int64_t lane, const char *from, char *to, int64_t count)
{
    const vf32 multiplier = load(s->multiplier + lane), base = splat32(0x4b400000);
    vi32 offset = (vi32)base - s->output_zp, low = offset + s->low, high = offset + s->high;

    for (int64_t i = lane, period = s->period; i < count; i += period) {
        vi32 bits = (vi32)(__builtin_convertvector((vi32)load(from + 4 * i), vf32) * multiplier + base);
        store(to + 4 * i, (vf32)(extreme_int32(false, extreme_int32(true, bits, low), high) - offset));
    }
}

/* A value that fits its shift gives a result of 31 bits, which no zero point can push out of int32. */
static bool scale(const nnref_scaling *s, const char *from, char *to, int64_t count)
{
    vi32 too_large = {0};

    for (int64_t lane = 0; lane < nnref_min(s->period, count); lane += LANES)
        if (s->method == NNREF_SCALE_IN_FP32)
            scale_in_fp32(s, lane, from, to, count);
        else if (s->method == NNREF_SCALE_ONCE)
            too_large |= scale_lanes(NNREF_SCALE_ONCE, s, lane, from, to, count);
        else if (s->method == NNREF_SCALE_TWICE)
            too_large |= scale_lanes(NNREF_SCALE_TWICE, s, lane, from, to, count);
        else
            too_large |= scale_lanes(NNREF_SCALE_TWICE_UP, s, lane, from, to, count);
    return !any(too_large);
}

/* Adding and taking away 2^23 rounds what is not whole already. */
static bool round_to_int32(const char *from, char *to, int64_t count, int32_t low, int32_t high)
{
    vi32 nan = {0};

    for (int64_t i = 0; i < 4 * count; i += VECTOR_BYTES) {
        vf32 value = load(from + i), magnitude = (vf32)((vi32)value & INT32_MAX);
        vi32 negative = (vi32)value >> 31, fits = magnitude < 0x1p31F;
        magnitude = pick(magnitude < 0x1p23F, magnitude + 0x1p23F - 0x1p23F, (vf32)((vi32)magnitude & fits));
        vi32 whole = (__builtin_convertvector(magnitude, vi32) ^ negative) - negative;
        whole = (vi32)pick(fits, (vf32)whole, (vf32)(negative ^ INT32_MAX));
        nan |= ((vi32)value & INT32_MAX) > 0x7f800000;
        store(to + i, (vf32)extreme_int32(false, extreme_int32(true, whole, (vi32)splat32(low)), (vi32)splat32(high)));
    }
    return !any(nan);
}

#endif
