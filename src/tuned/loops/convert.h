/* Conversions of whole rows, written without branches so that the compiler vectorises them. */
#ifndef NNREF_TUNED_LOOPS_CONVERT_H
#define NNREF_TUNED_LOOPS_CONVERT_H

#include "tuned/loops/vector.h"

#define EACH(statement)                                                                                                \
    for (int64_t i = 0; i < count; i++)                                                                                \
    statement

/* A float format of 8 or 16 bits, as fp32's bits see it. */
typedef struct format {
    int shift, sign_shift;      /* from its fraction's and sign's places to fp32's */
    int32_t rebias;             /* between the exponent fields */
    int32_t normal, overflow;   /* the codes of the least normal number, and after the greatest */
    int32_t nan, infinity;      /* `infinity` is the code that an overflow gives */
    float unit, subnormal_base; /* the least subnormal, and the fp32 value whose last place is that */
} format;

static format format_of(nnref_dtype dtype)
{
    const nnref_format *t = &nnref_dtypes[dtype];
    int32_t nan = (int32_t)nnref_float_encode(dtype, NAN), overflow = (int32_t)nnref_float_encode(dtype, INFINITY);
    float unit = (float)nnref_float_decode(dtype, 1);

    return (format){23 - t->frac, 32 - t->bits,  (126 + t->min_exp) << 23, 1 << t->frac, overflow, nan, overflow,
                    unit,         unit * 0x1p23F};
}

SPECIALIZED int32_t bits_of(float value)
{
    int32_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

SPECIALIZED float float_of(int32_t bits)
{
    float value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

/* `condition ? set : clear`, in a form that needs no proof that computing both is harmless. */
SPECIALIZED int32_t choose(bool condition, int32_t set, int32_t clear)
{
    return (-(int32_t)condition & set) | (((int32_t)condition - 1) & clear);
}

SPECIALIZED uint32_t decode(format f, uint32_t code)
{
    uint32_t sign = code << f.sign_shift & 0x80000000U;
    int32_t magnitude = (int32_t)(code & 0x7fffffffU >> f.sign_shift);
    int32_t bits = choose(magnitude < f.normal, bits_of((float)magnitude * f.unit), (magnitude << f.shift) + f.rebias);

    bits = choose((magnitude >= f.overflow) | ((int32_t)code == f.nan), FP32_NAN, bits);
    return sign | (uint32_t)choose((magnitude == f.infinity) & (f.infinity != f.nan), 0x7f800000, bits);
}

SPECIALIZED uint32_t encode(format f, uint32_t bits)
{
    int32_t magnitude = (int32_t)(bits & 0x7fffffffU);
    uint32_t field = (uint32_t)(magnitude - f.rebias);
    int32_t normal = (int32_t)((field + (1U << (f.shift - 1)) - 1 + (field >> f.shift & 1)) >> f.shift);
    int32_t subnormal = bits_of(float_of(magnitude) + f.subnormal_base) - bits_of(f.subnormal_base);
    int32_t code = choose(magnitude < f.rebias + (1 << 23), subnormal, normal);

    code = choose(magnitude > 0x7f800000, f.nan, code < f.overflow ? code : f.overflow);
    return (uint32_t)(code | choose(code == f.nan, 0, (int32_t)((bits & 0x80000000U) >> f.sign_shift)));
}

static void widen_to_fp32(nnref_dtype dtype, const void *restrict from, nnref_u32 *restrict to, int64_t count)
{
    const nnref_u16 *halves = from;

    if (dtype == NNREF_BF16) {
        EACH(to[i] = (uint32_t)halves[i] << 16);
        return;
    }
    int64_t done = dtype == NNREF_FP16 ? widen_fp16(from, (nnref_f32 *)to, count) : 0;
    if (done == count)
        return;
    format f = format_of(dtype);
    if (dtype == NNREF_FP16)
        for (int64_t i = done; i < count; i++)
            to[i] = decode(f, halves[i]);
    else
        EACH(to[i] = decode(f, ((const uint8_t *)from)[i]));
}

static void narrow_from_fp32(const nnref_u32 *restrict from, nnref_dtype dtype, void *restrict to, int64_t count)
{
    if (dtype == NNREF_FP32) {
        EACH(((nnref_i32 *)to)[i] = choose((int32_t)(from[i] & 0x7fffffffU) > 0x7f800000, FP32_NAN, (int32_t)from[i]));
        return;
    }
    int64_t done = dtype == NNREF_FP16 ? narrow_fp16((const nnref_f32 *)from, to, count) : 0;
    if (done == count)
        return;
    format f = format_of(dtype);
    if (nnref_size_of(dtype) == 2)
        for (int64_t i = done; i < count; i++)
            ((nnref_u16 *)to)[i] = (uint16_t)encode(f, from[i]);
    else
        EACH(((uint8_t *)to)[i] = (uint8_t)encode(f, from[i]));
}

static void widen_to_int32(nnref_dtype dtype, const void *restrict from, nnref_i32 *restrict to, int64_t count,
                           int32_t zp)
{
    if (dtype == NNREF_BOOL)
        EACH(to[i] = ((const uint8_t *)from)[i] != 0);
    else if (dtype == NNREF_UINT8)
        EACH(to[i] = ((const uint8_t *)from)[i] - zp);
    else if (dtype == NNREF_UINT16)
        EACH(to[i] = ((const nnref_u16 *)from)[i] - zp);
    else if (dtype == NNREF_INT16)
        EACH(to[i] = ((const nnref_i16 *)from)[i] - zp);
    else if (dtype == NNREF_INT32)
        EACH(to[i] = ((const nnref_i32 *)from)[i] - zp);
    else
        EACH(to[i] = ((const int8_t *)from)[i] - zp);
}

static void widen_to_int16(nnref_dtype dtype, const void *restrict from, nnref_i16 *restrict to, int64_t count,
                           int16_t zp)
{
    if (dtype == NNREF_UINT8)
        EACH(to[i] = (int16_t)(((const uint8_t *)from)[i] - zp));
    else
        EACH(to[i] = (int16_t)(((const int8_t *)from)[i] - zp));
}

/* Either kind of byte to either kind: the result fits, so its low bits are right. */
static void shift_bytes(const uint8_t *restrict from, uint8_t *restrict to, int64_t count, uint8_t zp)
{
    EACH(to[i] = (uint8_t)(from[i] - zp));
}

static void widen_to_fp64(nnref_dtype dtype, const void *restrict from, nnref_f64 *restrict to, int64_t count,
                          int32_t zp)
{
    int32_t middle[NNREF_CHUNK];

    if (nnref_size_of(dtype) == 8) {
        EACH(to[i] = (double)((const nnref_i64 *)from)[i] - zp);
    } else if (nnref_is_float(dtype)) {
        const nnref_f32 *singles = dtype == NNREF_FP32 ? from : (const nnref_f32 *)middle;
        if (dtype != NNREF_FP32)
            widen_to_fp32(dtype, from, (nnref_u32 *)middle, count);
        EACH(to[i] = singles[i]);
    } else {
        widen_to_int32(dtype, from, middle, count, 0);
        EACH(to[i] = (double)middle[i] - zp);
    }
}

static void widen(nnref_dtype from_t, const void *from, nnref_dtype to_t, void *to, int64_t count, int32_t zp)
{
    if (from_t == to_t && zp == 0)
        memcpy(to, from, (size_t)(count * nnref_size_of(to_t)));
    else if (to_t == NNREF_FP32)
        widen_to_fp32(from_t, from, to, count);
    else if (to_t == NNREF_INT32)
        widen_to_int32(from_t, from, to, count, zp);
    else if (to_t == NNREF_INT16)
        widen_to_int16(from_t, from, to, count, (int16_t)zp);
    else if (nnref_size_of(to_t) == 1)
        shift_bytes(from, to, count, (uint8_t)zp);
    else
        for (int64_t i = 0; i < count; i += NNREF_CHUNK)
            widen_to_fp64(from_t, (const char *)from + i * nnref_size_of(from_t), (nnref_f64 *)to + i,
                          nnref_min(count - i, NNREF_CHUNK), zp);
}

static void narrow_from_int32(const nnref_i32 *restrict from, int64_t size, void *restrict to, int64_t count)
{
    if (size == 1)
        EACH(((uint8_t *)to)[i] = (uint8_t)from[i]);
    else if (size == 2)
        EACH(((nnref_u16 *)to)[i] = (uint16_t)from[i]);
    else
        memcpy(to, from, (size_t)(count * size));
}

static void narrow_from_fp64(const nnref_f64 *restrict from, nnref_dtype dtype, void *restrict to, int64_t count)
{
    const nnref_i64 *bits = (const nnref_i64 *)from;

    if (dtype == NNREF_FP64)
        EACH(((nnref_i64 *)to)[i] = (bits[i] & INT64_MAX) > INT64_C(0x7ff0000000000000) ? FP64_NAN : bits[i]);
    else if (dtype == NNREF_FP32)
        EACH(((nnref_i32 *)to)[i] = choose(isnan((float)from[i]), FP32_NAN, bits_of((float)from[i])));
    else
        EACH(nnref_store_bits(to, (size_t)nnref_size_of(dtype), i, (uint64_t)(int64_t)from[i]));
}

static void narrow(nnref_dtype from_t, const void *from, nnref_dtype to_t, void *to, int64_t count)
{
    if (from_t == NNREF_FP32)
        narrow_from_fp32(from, to_t, to, count);
    else if (from_t == NNREF_INT32)
        narrow_from_int32(from, nnref_size_of(to_t), to, count);
    else
        narrow_from_fp64(from, to_t, to, count);
}

#endif
