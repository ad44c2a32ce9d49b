/* Transcendental functions of fp32, by Ziv's method. A polynomial gives the fp64 value to 2^-43. If everything within
 * a margin of it rounds to one fp32 number, so does libm's result; the few other elements are left to libm. */
#ifndef NNREF_TUNED_LOOPS_ESTIMATE_H
#define NNREF_TUNED_LOOPS_ESTIMATE_H

#include "families/elementwise.h"
#include "tuned/loops/convert.h"

#define MARGIN 0x1p-39

/* As many fp32 numbers as a vector has fp64 ones. */
typedef float half_vector __attribute__((vector_size(VECTOR_BYTES / 2), aligned(1), may_alias));
typedef int32_t half_mask __attribute__((vector_size(VECTOR_BYTES / 2)));

enum { WIDE_LANES = LANES / 2 };

SPECIALIZED vf64 all(double value)
{
    return value - (vf64){0};
}

SPECIALIZED vf64 load_wide(const char *from, int64_t index)
{
    const nnref_f32 *narrow = (const nnref_f32 *)from + index;
    vf64 wide;

    for (int i = 0; i < WIDE_LANES; i++)
        wide[i] = narrow[i];
    return wide;
}

/* These two keep a NaN. */
SPECIALIZED vf64 at_least(vf64 x, double low)
{
    return (vf64)pick((vi32)(x < low), (vf32)all(low), (vf32)x);
}

SPECIALIZED vf64 within(vf64 x, double limit)
{
    return at_least((vf64)pick((vi32)(x > limit), (vf32)all(limit), (vf32)x), -limit);
}

/* An even number of coefficients, the highest first. Two chains hide the latency of one. */
SPECIALIZED vf64 polynomial(const double *coefficients, int count, vf64 x)
{
    vf64 square = x * x, odd = all(coefficients[0]), even = all(coefficients[1]);

#pragma GCC unroll 16
    for (int i = 2; i < count; i += 2) {
        odd = add_product64(all(coefficients[i]), odd, square);
        even = add_product64(all(coefficients[i + 1]), even, square);
    }
    return add_product64(even, odd, x);
}

/* exp(x) is 2^k exp(x - k ln 2), and that is Taylor's series. Adding 1.5 * 2^52 leaves k in the low bits. */
SPECIALIZED vf64 near_exp(vf64 x)
{
    static const double series[] = {1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720,
                                    1. / 120,      1. / 24,      1. / 6,      1. / 2,     1,         1};
    vf64 shifted = add_product64(all(0x1.8p52), x, all(0x1.71547652b82fep0));
    vf64 rest = add_product64(x, shifted - 0x1.8p52, all(-0x1.62e42fefa39efp-1));

    return (vf64)(((vu64)shifted + 1023) << 52) * polynomial(series, NNREF_COUNT(series), rest);
}

/* erf(x) / x for |x| up to 4, interpolated at the 24 Chebyshev points of x^2 / 8 - 1. */
SPECIALIZED vf64 near_erf(vf64 x)
{
    static const double series[] = {
        -0x1.fb55555555555p-22, 0x1.987aaaaaaaaabp-20, -0x1.f65aaaaaaaaa7p-20, 0x1.47dc15555555dp-18,
        -0x1.45c6900000002p-16, 0x1.ab70bf5555553p-15, -0x1.ea0d4f2aaaaa7p-14, 0x1.1dbbd91000001p-12,
        -0x1.41a5e36400000p-11, 0x1.535ca59d00000p-10, -0x1.51e74fbbd5557p-9,  0x1.3e072acd65555p-8,
        -0x1.1a02b665aa000p-7,  0x1.d637191782aadp-7,  -0x1.7034efd28b000p-6,  0x1.0ed5162ec9854p-5,
        -0x1.76e8650fff800p-5,  0x1.ea97f38ee7972p-5,  -0x1.3215d8b4df9b6p-4,  0x1.717efc68c377ep-4,
        -0x1.b92e95c197b96p-4,  0x1.0dabaf063d72fp-3,  -0x1.69a0ccda3e047p-3,  0x1.6a040781a4876p-2};

    /* For x * x, clang would choose s390x's MDEBR, which QEMU 7.2 computes wrongly. */
    return x * polynomial(series, NNREF_COUNT(series), x * (x * 0.125) - 1);
}

/* erfc(x) exp(x^2) for x from 0 to 32 / 3, interpolated at the 18 Chebyshev points of (1.75 x - 4) / (x + 4). */
SPECIALIZED vf64 near_erfc(vf64 x)
{
    static const double series[] = {-0x1.b648d0f7c0613p-32, -0x1.360f05813256cp-30, 0x1.446a87a49b0f6p-27,
                                    0x1.0841e00d38cf4p-26,  -0x1.a48b85026e279p-23, 0x1.a128a958ad9d6p-24,
                                    0x1.e18d816fe1f52p-19,  -0x1.da2937340d525p-17, -0x1.3ddb96a6b64b4p-16,
                                    0x1.ce122e4162e94p-12,  -0x1.4d2fcfcb383a3p-9,  0x1.3dd531e75cb91p-7,
                                    -0x1.d121dd76214d3p-6,  0x1.13e8bae2d4aa0p-4,   -0x1.1048d5fe40ac7p-3,
                                    0x1.c45b765c64679p-3,   -0x1.3d34541aaf88ap-2,  0x1.d2e08a2babce6p-3};
    vf64 size = (vf64)((vi64)x & INT64_MAX);
    vf64 tail = near_exp(-size * size) * polynomial(series, NNREF_COUNT(series), (1.75 * size - 4) / (size + 4));

    return (vf64)pick((vi32)(x < 0), (vf32)(2 - tail), (vf32)tail);
}

SPECIALIZED vf64 near_sigmoid(vf64 x)
{
    return 1 / (1 + near_exp(-x));
}

/* Past each limit, the fp32 result no longer changes, or is x itself. A product with -infinity is NaN. */
SPECIALIZED vf64 near_value(nnref_function function, vf64 x)
{
    const double limit = function == NNREF_FN_ERF         ? 4
                         : function == NNREF_FN_GELU      ? 15
                         : function == NNREF_FN_GELU_TANH ? 11
                                                          : 110;
    vf64 near = within(x, limit), factor = at_least(x, -limit) * (x - x + 1); // NOLINT(misc-redundant-expression)

    switch (function) {
    case NNREF_FN_ERF:
        return near_erf(near);
    case NNREF_FN_EXP:
        return near_exp(near);
    case NNREF_FN_SIGMOID:
        return near_sigmoid(near);
    case NNREF_FN_SILU:
        return factor * near_sigmoid(near);
    case NNREF_FN_GELU:
        return 0.5 * factor * near_erfc(-NNREF_ROOT_HALF * near);
    default:
        return factor * near_sigmoid(2 * (NNREF_ROOT_TWO_OVER_PI * (near + NNREF_GELU_CUBIC * (near * (near * near)))));
    }
}

/* Stores what every number within the margin rounds to; else NaN. The mask has the lanes where it stored NaN. */
SPECIALIZED half_mask store_settled(char *to, int64_t index, vf64 below, vf64 above)
{
    half_vector low = __builtin_convertvector(below, half_vector), high = __builtin_convertvector(above, half_vector);
    half_mask open = low != high;

    *(half_vector *)(to + index * 4) = (half_vector)((half_mask)low | open);
    return open;
}

SPECIALIZED bool is_clear(half_mask mask)
{
    int32_t bits = 0;

    for (int i = 0; i < WIDE_LANES; i++)
        bits |= mask[i];
    return bits == 0;
}

SPECIALIZED bool estimate_each(nnref_function function, const char *from, char *to, int64_t count)
{
    half_mask open = {0};

    for (int64_t i = 0; i < count; i += WIDE_LANES) {
        vf64 y = near_value(function, load_wide(from, i));
        open |= store_settled(to, i, y * (1 - MARGIN), y * (1 + MARGIN));
    }
    return is_clear(open);
}

#define ESTIMATE(name)                                                                                                 \
    if (function == NNREF_FN_##name)                                                                                   \
    return estimate_each(NNREF_FN_##name, from, to, count)

static bool estimate(nnref_function function, const char *from, char *to, int64_t count)
{
    ESTIMATE(ERF);
    ESTIMATE(EXP);
    ESTIMATE(SIGMOID);
    ESTIMATE(SILU);
    ESTIMATE(GELU);
    return estimate_each(NNREF_FN_GELU_TANH, from, to, count);
}

/* The bits of floats, made to compare as the floats do. It is its own inverse. */
SPECIALIZED vi32 in_order(vi32 bits)
{
    return bits ^ (bits >> 31 & INT32_MAX);
}

static float greatest_of(const char *from, int64_t count)
{
    vi32 greatest = (vi32)splat32(INT32_MIN);
    int32_t best = INT32_MIN;

    for (int64_t i = 0; i < count; i += LANES)
        greatest = extreme_int32(true, greatest, in_order((vi32)load(from + i * 4)));
    for (int i = 0; i < LANES; i++)
        best = greatest[i] > best ? greatest[i] : best;
    return float_of(in_order((vi32)splat32(best))[0]);
}

/* The margin has the errors of a term and of the sum of terms, and the roundings of this sum and of the plain kernel's.
 * Terms below exp(-110) round to 0, and are too small to move the sum, which is at least 1. */
static bool softmax(const char *from, char *to, int64_t count, double beta, double *terms)
{
    double peak = greatest_of(from, count), margin = 0x1p-42 + (double)count * 0x1p-52, sum = 0;
    vf64 sums = {0};
    half_mask open = {0};

    for (int64_t i = 0; i < count; i += WIDE_LANES) {
        vf64 term = near_exp(at_least(beta * (load_wide(from, i) - peak), -110));
        store(terms + i, (vf32)term);
        sums += term;
    }
    for (int i = 0; i < WIDE_LANES; i++)
        sum += sums[i];
    double below = (1 - margin) / sum, above = (1 + margin) / sum;
    for (int64_t i = 0; i < count; i += WIDE_LANES)
        open |= store_settled(to, i, (vf64)load(terms + i) * below, (vf64)load(terms + i) * above);
    return is_clear(open);
}

#endif
