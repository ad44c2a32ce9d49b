#include "core/float_format.h"

#include "core/number.h"

enum { FP64_FRAC = 52, FP64_BIAS = 1023 };

/* The code after the largest finite one: infinity, or else NaN, or else no code of the format. */
static uint32_t overflow_code(const nnref_format *t)
{
    uint32_t all_ones = (UINT32_C(1) << (t->bits - 1)) - 1;

    if (t->has_infinity)
        return all_ones >> t->frac << t->frac;
    return t->nan == NNREF_NAN_ALL_ONES ? all_ones : all_ones + 1;
}

static uint32_t nan_code(const nnref_format *t)
{
    if (t->nan == NNREF_NAN_TOP_EXPONENT)
        return overflow_code(t) | UINT32_C(1) << (t->frac - 1);
    return t->nan == NNREF_NO_NAN ? 0 : overflow_code(t);
}

/* For any row with a sign and subnormals. Without a NaN, overflow saturates and NaN becomes 0. */
static uint32_t encode_by_row(const nnref_format *t, double value)
{
    const uint64_t one = UINT64_C(1) << FP64_FRAC;
    uint32_t overflow = overflow_code(t);
    uint64_t bits = (uint64_t)nnref_real(value).i;

    if (isnan(value))
        return nan_code(t);
    uint32_t sign = (uint32_t)(bits >> 63) << (t->bits - 1);
    uint32_t zero = t->nan == NNREF_NAN_MINUS_ZERO ? 0 : sign;
    int above_min = (int)(bits >> FP64_FRAC & 0x7ff) - FP64_BIAS - t->min_exp;
    int shift = FP64_FRAC - t->frac + (above_min < 0 ? -above_min : 0);
    if (shift > FP64_FRAC + 1)
        return zero;

    /* The leading one is kept: it adds the exponent field's 1, and a carry out of the fraction adds another. */
    uint64_t significand = (bits & (one - 1)) | one;
    uint64_t rounded = (significand + (UINT64_C(1) << (shift - 1)) - 1 + (significand >> shift & 1)) >> shift;
    uint64_t code = ((uint64_t)(above_min > 0 ? above_min : 0) << t->frac) + rounded;
    if (code < overflow)
        return code ? sign | (uint32_t)code : zero;
    if (t->has_infinity)
        return sign | overflow;
    return t->nan == NNREF_NO_NAN ? sign | (overflow - 1) : nan_code(t);
}

static double power_of_two(int exponent)
{
    return nnref_int((int64_t)(exponent + FP64_BIAS) << FP64_FRAC).f;
}

static double decode_by_row(const nnref_format *t, uint32_t code)
{
    uint32_t sign = UINT32_C(1) << (t->bits - 1), one = UINT32_C(1) << t->frac;
    uint32_t magnitude = code & (sign - 1), overflow = overflow_code(t);

    if (magnitude >= one && magnitude < overflow) { /* a normal number, of which only the exponent's bias changes */
        uint64_t rebias = (uint64_t)(FP64_BIAS - 1 + t->min_exp) << FP64_FRAC;
        uint64_t bits = ((uint64_t)magnitude << (FP64_FRAC - t->frac)) + rebias;
        return nnref_int((int64_t)(bits | (uint64_t)(code & sign) << (64 - t->bits))).f;
    }
    if (code == sign && t->nan == NNREF_NAN_MINUS_ZERO)
        return NAN;
    double value = magnitude < one                            ? magnitude * power_of_two(t->min_exp - t->frac)
                   : magnitude == overflow && t->has_infinity ? INFINITY
                                                              : NAN;
    return code & sign ? -value : value;
}

/* DLFLOAT16 is fp64 with the exponent's bias changed and the fraction cut, except for its lowest and highest codes. */
enum { DLFLOAT_FRAC = 9, DLFLOAT_BIAS = 31, DLFLOAT_SIGN = 0x8000, DLFLOAT_NINF = 0x7fff };
enum { DLFLOAT_CUT = FP64_FRAC - DLFLOAT_FRAC, DLFLOAT_REBIAS = (FP64_BIAS - DLFLOAT_BIAS) << DLFLOAT_FRAC };

static uint32_t encode_dlfloat(double value)
{
    uint32_t sign = signbit(value) ? DLFLOAT_SIGN : 0;
    uint64_t bits = (uint64_t)nnref_real(value).i;
    int64_t code = (int64_t)(((bits & INT64_MAX) + (UINT64_C(1) << (DLFLOAT_CUT - 1))) >> DLFLOAT_CUT) - DLFLOAT_REBIAS;
    return sign | (uint32_t)(code < 0 ? 0 : code > DLFLOAT_NINF ? DLFLOAT_NINF : code);
}

static double decode_dlfloat(uint32_t code)
{
    uint32_t magnitude = code & DLFLOAT_NINF;
    double value = magnitude ? nnref_int((int64_t)(magnitude + DLFLOAT_REBIAS) << DLFLOAT_CUT).f : 0;

    return copysign(magnitude == DLFLOAT_NINF ? NAN : value, code & DLFLOAT_SIGN ? -1 : 1);
}

enum { E8M0_BIAS = 127, E8M0_NAN = 0xff };

static uint32_t encode_e8m0(double value)
{
    int64_t bits = nnref_real(value).i;

    if (bits <= 0 || !isfinite(value))
        return E8M0_NAN;
    int64_t exponent = ((bits + (INT64_C(1) << (FP64_FRAC - 1))) >> FP64_FRAC) - FP64_BIAS;
    return (uint32_t)nnref_clip(exponent + E8M0_BIAS, 0, E8M0_NAN);
}

static double decode_e8m0(uint32_t code)
{
    return code == E8M0_NAN ? NAN : power_of_two((int)code - E8M0_BIAS);
}

/* Its row describes a sign and a magnitude. Two's complement adds -2, and has one zero. */
static uint32_t encode_mxint8(double value)
{
    enum { SIGN = 0x80, STEPS = 64 };
    uint32_t code = encode_by_row(&nnref_dtypes[NNREF_MXINT8], value);

    if (value * STEPS <= INT8_MIN + 0.5)
        return SIGN;
    return code & SIGN ? (uint8_t)(SIGN - code) : code;
}

uint32_t nnref_scale_code_for(nnref_dtype dtype, double greatest)
{
    nnref_dtype value_t = nnref_dtypes[dtype].blocks.value_type;
    const nnref_format *t = &nnref_dtypes[value_t];

    if (!isfinite(greatest))
        return E8M0_NAN;
    int64_t field = nnref_real(greatest).i >> FP64_FRAC;
    int exponent = (int)nnref_clip(field - FP64_BIAS - t->max_exp, -E8M0_BIAS, E8M0_BIAS);
    double scaled = greatest * power_of_two(-exponent);
    double tie = nnref_normal_max(value_t) + power_of_two(t->max_exp - t->frac - 1);
    /* Only where the code of all ones is NaN is the greatest value an even code, which the tie rounds to. */
    bool overflows = t->nan == NNREF_NAN_ALL_ONES ? scaled > tie : scaled >= tie;
    return (uint32_t)nnref_min(exponent + overflows + E8M0_BIAS, E8M0_NAN - 1);
}

static uint32_t encode_plain(nnref_dtype dtype, double value)
{
    if (dtype == NNREF_FP8E8M0)
        return encode_e8m0(value);
    if (dtype == NNREF_MXINT8)
        return encode_mxint8(value);
    return dtype == NNREF_DLFLOAT16 ? encode_dlfloat(value) : encode_by_row(&nnref_dtypes[dtype], value);
}

static double decode_plain(nnref_dtype dtype, uint32_t code)
{
    if (dtype == NNREF_FP8E8M0)
        return decode_e8m0(code);
    if (dtype == NNREF_MXINT8)
        return (double)nnref_sign_extend(code, 8) / 64;
    return dtype == NNREF_DLFLOAT16 ? decode_dlfloat(code) : decode_by_row(&nnref_dtypes[dtype], code);
}

uint32_t nnref_cell_encode(nnref_dtype dtype, double value, uint32_t scale_code)
{
    return nnref_cell(encode_plain(nnref_value_type(dtype), value / decode_e8m0(scale_code)), scale_code);
}

uint32_t nnref_float_encode(nnref_dtype dtype, double value)
{
    if (nnref_is_block_scaled(dtype))
        return nnref_cell_encode(dtype, value, nnref_scale_code_for(dtype, fabs(value)));
    return encode_plain(dtype, value);
}

double nnref_float_decode(nnref_dtype dtype, uint32_t code)
{
    if (nnref_is_block_scaled(dtype))
        return decode_plain(nnref_value_type(dtype), nnref_value_code(code)) * decode_e8m0(nnref_scale_code(code));
    return decode_plain(dtype, code);
}

/* Among the normal numbers of fp16 and bf16, only the fraction gets shorter. */
double nnref_float_round(nnref_dtype dtype, double value)
{
    const nnref_format *t = &nnref_dtypes[dtype];
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7ff) - 1023, dropped = 52 - t->frac;
    if ((dtype != NNREF_FP16 && dtype != NNREF_BF16) || exponent < t->min_exp || exponent >= t->max_exp)
        return nnref_float_decode(dtype, nnref_float_encode(dtype, value));
    bits = (bits + (UINT64_C(1) << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped << dropped;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double nnref_float_from_int(nnref_dtype dtype, int64_t value)
{
    const int64_t exact = INT64_C(1) << 53, low_bits = 0x7ff;

    /* Rounding to odd first keeps a second rounding right. */
    if (dtype != NNREF_FP64 && (value > exact || value < -exact) && (value & low_bits))
        value = (value & ~low_bits) | (low_bits + 1);
    return (double)value;
}

double nnref_float_from_uint(nnref_dtype dtype, uint64_t value)
{
    /* The bit that is shifted out only says that something lay beyond the last kept one. */
    if (value > INT64_MAX)
        return 2 * nnref_float_from_int(dtype, (int64_t)(value >> 1 | (value & 1)));
    return nnref_float_from_int(dtype, (int64_t)value);
}
