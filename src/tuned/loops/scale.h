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

/* With shifts over 32, the products' high halves are enough, and every value fits. */
typedef struct high_scaler {
    vu64 even, odd; /* multipliers */
    vi32 shift;
} high_scaler;

SPECIALIZED high_scaler high_scaler_at(const nnref_scaling *s, int64_t lane)
{
    vu64 multiplier = (vu64)load(s->multiplier + lane);

    return (high_scaler){multiplier, multiplier >> 32, (vi32)load(s->shift + lane) - 33};
}

SPECIALIZED vi32 scale_high(nnref_scale_method method, high_scaler s, const char *from, int32_t zp)
{
    const uint64_t first_round = method == NNREF_SCALE_ONCE ? 0 : 1U << 30,
                   away = method == NNREF_SCALE_TWICE ? 1U << 31 : 0;
    vu64 value = (vu64)load(from);
    vu64 even = multiply_low(value, s.even) + first_round - (value & away);
    vu64 odd = multiply_low(value >> 32, s.odd) + first_round - (value >> 32 & away);

    return ((high_halves(even, odd) >> s.shift) + (2 * zp + 1)) >> 1;
}

/* That needs little set-up, so the elements are taken in order. */
SPECIALIZED void scale_high_halves(nnref_scale_method method, nnref_scaling s, const char *from, char *to,
                                   int64_t count)
{
    vi32 low = (vi32)splat32(s.low), high = (vi32)splat32(s.high);

    for (int64_t i = 0, lane = 0; i < count; i += LANES, lane = lane + LANES < s.period ? lane + LANES : 0) {
        vi32 result = scale_high(method, high_scaler_at(&s, lane), from + 4 * i, s.output_zp);
        store(to + 4 * i, (vf32)extreme_int32(false, extreme_int32(true, result, low), high));
    }
}

/* A panel at a time, whose constants stay in registers. Unsigned bytes pass through int8's range. */
SPECIALIZED void scale_panels(nnref_scale_method method, nnref_scaling s, const char *from, char *const *to,
                              int64_t rows)
{
    const int8_t flip = s.low < 0 ? 0 : INT8_MIN;
    const int32_t zp = s.output_zp + flip;

    for (int64_t lane = 0; lane < s.period; lane += PANEL_WIDTH / 4) {
        high_scaler first = high_scaler_at(&s, lane), second = high_scaler_at(&s, lane + LANES);
        for (int64_t r = 0; r < rows; r++) {
            const char *sums = from + 4 * (r * s.period + lane);
            store_bytes(to[r] + lane, scale_high(method, first, sums, zp),
                        scale_high(method, second, sums + VECTOR_BYTES, zp), flip);
        }
    }
}

static bool scale_to_bytes(const nnref_scaling *s, const char *from, char *const *to, int64_t rows)
{
    if (s->method > NNREF_SCALE_TWICE_UP || s->least_shift <= 32 || s->high != s->low + UINT8_MAX)
        return false;
    if (s->method == NNREF_SCALE_ONCE)
        scale_panels(NNREF_SCALE_ONCE, *s, from, to, rows);
    else if (s->method == NNREF_SCALE_TWICE)
        scale_panels(NNREF_SCALE_TWICE, *s, from, to, rows);
    else
        scale_panels(NNREF_SCALE_TWICE_UP, *s, from, to, rows);
    return true;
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

SPECIALIZED vf64 pick64(vi64 mask, vf64 set, vf64 clear)
{
    return (vf64)pick((vi32)mask, (vf32)set, (vf32)clear);
}

/* From and to the low halves of 64-bit lanes. An integer lies in the low bits of its sum with 1.5 * 2^52, and that sum
 * rounds ties to even. A product whose last bit is set is no tie, and lies on the same side of all others. */
SPECIALIZED vu64 scale_half_in_fp64(const nnref_scaling *s, vu64 values, vf64 multiplier)
{
    const vf64 base = (vf64){0} + 0x1.8p52, low = (vf64){0} + (s->low - s->output_zp),
               high = (vf64){0} + (s->high - s->output_zp);
    vf64 wide = (vf64)(((values & UINT32_MAX) ^ 0x80000000) | (vu64)base) - (base + 0x1p31);
    vf64 product = (vf64)((vu64)(wide * multiplier) | 1);

    product = pick64(product > low, product, low);
    return (vu64)(pick64(product < high, product, high) + base);
}

static void scale_in_fp64(nnref_scaling s, const char *from, char *to, int64_t count)
{
    for (int64_t i = 0, lane = 0; i < count; i += LANES, lane = lane + LANES < s.period ? lane + LANES : 0) {
        vu64 values = (vu64)load(from + 4 * i), high = (vu64)load(s.multiplier + lane),
             low = (vu64)load(s.shift + lane);
        vu64 even = scale_half_in_fp64(&s, values, (vf64)join_halves(low, high));
        vu64 odd = scale_half_in_fp64(&s, values >> 32, (vf64)join_halves(low >> 32, high >> 32));
        store(to + 4 * i, (vf32)(join_halves(even, odd) + s.output_zp));
    }
}

/* A value that fits its shift gives a result of 31 bits, which no zero point can push out of int32. */
SPECIALIZED bool scale_by(nnref_scale_method method, const nnref_scaling *s, const char *from, char *to, int64_t count)
{
    vi32 too_large = {0};

    if (s->least_shift > 32) {
        scale_high_halves(method, *s, from, to, count);
        return true;
    }
    for (int64_t lane = 0; lane < nnref_min(s->period, count); lane += LANES)
        too_large |= scale_lanes(method, s, lane, from, to, count);
    return !any(too_large);
}

static bool scale(const nnref_scaling *s, const char *from, char *to, int64_t count)
{
    if (s->method == NNREF_SCALE_ONCE)
        return scale_by(NNREF_SCALE_ONCE, s, from, to, count);
    if (s->method == NNREF_SCALE_TWICE)
        return scale_by(NNREF_SCALE_TWICE, s, from, to, count);
    if (s->method == NNREF_SCALE_TWICE_UP)
        return scale_by(NNREF_SCALE_TWICE_UP, s, from, to, count);
    if (s->method == NNREF_SCALE_IN_FP64) {
        scale_in_fp64(*s, from, to, count);
        return true;
    }
    for (int64_t lane = 0; lane < nnref_min(s->period, count); lane += LANES)
        scale_in_fp32(s, lane, from, to, count);
    return true;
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
