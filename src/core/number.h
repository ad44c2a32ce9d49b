/* Reading, writing and adding elements of any type. Kernels know formats only through these. */
#ifndef NNREF_CORE_NUMBER_H
#define NNREF_CORE_NUMBER_H

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/integers.h"
#include "core/float_format.h"

#define NNREF_PI 3.14159265358979323846

#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Excess precision would change results: use -msse2 -mfpmath=sse on x86, or -fexcess-precision=fast on s390x"
#endif

/* A tensor whose sizes are all known. An operand that was left out has no type. */
typedef struct nnref_view {
    nnref_dtype dtype;
    int32_t rank;
    const int64_t *shape;
    int64_t count;
    void *data;
} nnref_view;

nnref_view nnref_view_of(const nnref_tensor *tensor);
nnref_tensor nnref_tensor_of(const char *name, const nnref_view *view);

static inline size_t nnref_view_bytes(const nnref_view *view)
{
    return (size_t)view->count * nnref_dtypes[view->dtype].size;
}

/* `f` for a float type, `i` for any other. All zeros is zero in both. A uint64 lies in `i` as its bits. */
typedef union nnref_value {
    int64_t i;
    double f;
} nnref_value;

static inline nnref_value nnref_int(int64_t i)
{
    return (nnref_value){.i = i};
}

static inline nnref_value nnref_real(double f)
{
    return (nnref_value){.f = f};
}

/* Whether it is a uint64 from 2^63 on, so that `i` is negative and the number is not. */
static inline bool nnref_is_huge(nnref_dtype dtype, nnref_value value)
{
    return dtype == NNREF_UINT64 && value.i < 0;
}

static inline double nnref_as_real(nnref_dtype dtype, nnref_value value)
{
    if (nnref_is_float(dtype))
        return value.f;
    return nnref_is_huge(dtype, value) ? (double)(uint64_t)value.i : (double)value.i;
}

/* a < b, for two integers of the type. */
static inline bool nnref_int_less(nnref_dtype dtype, int64_t a, int64_t b)
{
    return dtype == NNREF_UINT64 ? (uint64_t)a < (uint64_t)b : a < b;
}

/* The greatest integer of the type, as an nnref_value holds it. */
static inline int64_t nnref_int_greatest(nnref_dtype dtype)
{
    return dtype == NNREF_UINT64 ? (int64_t)UINT64_MAX : nnref_dtypes[dtype].max;
}

/* The integer of the type that has the low bits of `bits`. */
static inline int64_t nnref_int_wrap(nnref_dtype dtype, uint64_t bits)
{
    const nnref_format *t = &nnref_dtypes[dtype];

    return t->is_signed ? nnref_sign_extend(bits, t->bits) : (int64_t)bits & nnref_int_greatest(dtype);
}

static inline nnref_value nnref_load(const nnref_view *view, int64_t index)
{
    const nnref_format *t = &nnref_dtypes[view->dtype];
    uint64_t bits = nnref_load_bits(view->data, t->size, index);
    float single;

    switch (view->dtype) {
    case NNREF_BOOL:
        return nnref_int(bits != 0);
    case NNREF_FP64:
        return nnref_int((int64_t)bits);
    case NNREF_FP32:
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        return nnref_real(single);
    default:
        if (t->kind == NNREF_FLOATING)
            return nnref_real(nnref_float_decode(view->dtype, (uint32_t)bits));
        return nnref_int(t->is_signed ? nnref_sign_extend(bits, 8 * t->size) : (int64_t)bits);
    }
}

static inline double nnref_load_real(const nnref_view *view, int64_t index)
{
    return nnref_as_real(view->dtype, nnref_load(view, index));
}

/* The one element of a zero point or the like; zero if the operand was left out. */
static inline nnref_value nnref_load_single(const nnref_view *view)
{
    return view->dtype ? nnref_load(view, 0) : nnref_int(0);
}

/* Rounds a float, and keeps the low bits of an integer. Every NaN is stored as the type's one positive quiet NaN. */
static inline void nnref_store(const nnref_view *view, int64_t index, nnref_value value)
{
    const nnref_format *t = &nnref_dtypes[view->dtype];
    uint64_t bits = (uint64_t)value.i;

    if (view->dtype == NNREF_FP64)
        bits = isnan(value.f) ? UINT64_C(0x7ff8000000000000) : bits;
    else if (t->kind == NNREF_FLOATING)
        bits = nnref_float_encode(view->dtype, value.f);
    nnref_store_bits(view->data, t->size, index, bits);
}

/* A sum, product or quotient of two narrower floats, taken in fp64 and then rounded here, is correctly rounded: fp64
 * has more than twice their precision. */
static inline double nnref_round(nnref_dtype dtype, double value)
{
    if (dtype == NNREF_FP64)
        return value;
    return dtype == NNREF_FP32 ? (float)value : nnref_float_round(dtype, value);
}

/* apply_add_s, apply_sub_s: false if an integer result does not fit the type. */
static inline bool nnref_add(nnref_dtype dtype, nnref_value *acc, nnref_value value)
{
    if (dtype == NNREF_UINT64)
        return !__builtin_add_overflow((uint64_t)acc->i, (uint64_t)value.i, (uint64_t *)&acc->i);
    if (!nnref_is_float(dtype))
        return !__builtin_add_overflow(acc->i, value.i, &acc->i) && nnref_fits(dtype, acc->i);
    acc->f = nnref_round(dtype, acc->f + value.f);
    return true;
}

static inline bool nnref_sub(nnref_dtype dtype, nnref_value *acc, nnref_value value)
{
    if (dtype == NNREF_UINT64)
        return !__builtin_sub_overflow((uint64_t)acc->i, (uint64_t)value.i, (uint64_t *)&acc->i);
    if (!nnref_is_float(dtype))
        return !__builtin_sub_overflow(acc->i, value.i, &acc->i) && nnref_fits(dtype, acc->i);
    acc->f = nnref_round(dtype, acc->f - value.f);
    return true;
}

/* apply_mul_s: an integer product keeps its low bits. */
static inline nnref_value nnref_mul(nnref_dtype dtype, nnref_value a, nnref_value b)
{
    if (nnref_is_float(dtype))
        return nnref_real(nnref_round(dtype, a.f * b.f));
    return nnref_int(nnref_int_wrap(dtype, (uint64_t)a.i * (uint64_t)b.i));
}

typedef enum nnref_nan_mode { NNREF_PROPAGATE, NNREF_IGNORE } nnref_nan_mode;

/* apply_max_s if `greatest`, else apply_min_s. Of two equal values, the maximum is `a` and the minimum is `b`. */
static inline nnref_value nnref_extreme(nnref_dtype dtype, bool greatest, nnref_value a, nnref_value b, int nan_mode)
{
    if (!nnref_is_float(dtype))
        return nnref_int_less(dtype, a.i, b.i) == greatest ? b : a;
    if (isnan(a.f) || isnan(b.f))
        return nan_mode == NNREF_PROPAGATE ? nnref_real(NAN) : isnan(a.f) ? b : a;
    return (a.f >= b.f) == greatest ? a : b;
}

/* Where a running nnref_extreme() starts. */
static inline nnref_value nnref_extreme_start(nnref_dtype dtype, bool greatest, int nan_mode)
{
    if (!nnref_is_float(dtype))
        return nnref_int(greatest ? nnref_dtypes[dtype].min : nnref_int_greatest(dtype));
    return nnref_real(nan_mode == NNREF_IGNORE ? NAN : greatest ? -INFINITY : INFINITY);
}

#endif
