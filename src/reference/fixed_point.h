/* The fixed-point numbers of LiteRT's integer kernels, which come from the library gemmlowp. A number has `bits` bits,
 * 16 or 32, of which one is the sign and `whole` lie before the point. Results lie from -1 to 1 unless said. */
#ifndef NNREF_REFERENCE_FIXED_POINT_H
#define NNREF_REFERENCE_FIXED_POINT_H

#include "base/integers.h"

/* mantissa * 2^(shift - 31). */
typedef struct nnref_multiplier {
    int64_t mantissa;
    int shift;
} nnref_multiplier;

static inline int64_t nnref_fixed_saturate(int64_t value, int bits)
{
    return nnref_clip(value, -(INT64_C(1) << (bits - 1)), (INT64_C(1) << (bits - 1)) - 1);
}

/* value * 2^shift. To the left it saturates, and to the right its ties go away from zero. */
static inline int64_t nnref_fixed_shift(int64_t value, int shift, int bits)
{
    if (shift >= 0)
        return nnref_fixed_saturate(nnref_fixed_saturate(value, bits) * (INT64_C(1) << nnref_min(shift, 31)), bits);
    int right = (int)nnref_min(-shift, 62);
    return (value + (INT64_C(1) << (right - 1)) - (value < 0)) >> right;
}

/* The product has the whole bits of both factors. Its ties go up. */
static inline int64_t nnref_fixed_mul(int64_t a, int64_t b, int bits)
{
    return nnref_fixed_saturate((a * b + (INT64_C(1) << (bits - 2))) >> (bits - 1), bits);
}

/* A 32-bit value times a multiplier, rounded twice: to 31 bits with ties up, and then with ties away from zero. */
static inline int64_t nnref_fixed_rescale(int64_t value, nnref_multiplier m)
{
    int64_t high = nnref_fixed_mul(nnref_fixed_shift(value, m.shift > 0 ? m.shift : 0, 32), m.mantissa, 32);

    return m.shift < 0 ? nnref_fixed_shift(high, m.shift, 32) : high;
}

nnref_multiplier nnref_multiplier_of(double real);
/* A 48-bit value times the multiplier's first 16 bits, rounded once with ties up. */
int64_t nnref_fixed_rescale_wide(int64_t value, nnref_multiplier multiplier);

static inline int64_t nnref_fixed_times(int64_t value, double real)
{
    return nnref_fixed_rescale(value, nnref_multiplier_of(real));
}

/* Of a number that is not positive. */
int64_t nnref_fixed_exp(int64_t a, int whole, int bits);
int64_t nnref_fixed_sigmoid(int64_t a, int whole, int bits);
int64_t nnref_fixed_tanh(int64_t a, int whole, int bits);
/* Of a positive 32-bit number. */
nnref_multiplier nnref_fixed_reciprocal(int64_t a, int whole);
/* Of a 32-bit integer. */
nnref_multiplier nnref_fixed_rsqrt(int64_t a);
/* Of a 32-bit number that is at least 1. The result has 5 whole bits. */
int64_t nnref_fixed_log(int64_t a, int whole);

/* By a table, from a number in units of 1 / (3 * 4096), to 16 bits. */
int64_t nnref_tabled_sigmoid(int64_t a);
int64_t nnref_tabled_tanh(int64_t a);

#endif
