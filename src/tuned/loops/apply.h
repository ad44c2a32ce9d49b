/* Elementwise functions, a vector at a time. */
#ifndef NNREF_TUNED_LOOPS_APPLY_H
#define NNREF_TUNED_LOOPS_APPLY_H

#include "tuned/loops/vector.h"

/* An operator applied in the lanes of `dtype`. */
#define IN_FLOATS(result, a, operator, b)                                                                              \
    (dtype == NNREF_FP64 ? (result)((vf64)(a) operator(vf64)(b)) : (result)((a) operator(b)))
#define COMPARE(a, operator, b) (dtype == NNREF_INT32 ? (vi32)(a) operator(vi32)(b) : IN_FLOATS(vi32, a, operator, b))

SPECIALIZED vf32 splat(nnref_dtype dtype, nnref_value value)
{
    if (dtype == NNREF_FP32)
        return (float)value.f - (vf32){0};
    return dtype == NNREF_FP64 ? splat64(value.i) : splat32((int32_t)value.i);
}

/* As nnref_extreme(). `ignore` is a mask. A NaN in `b` fails the comparison, and so is taken unless it is ignored. */
SPECIALIZED vf32 extreme(nnref_dtype dtype, bool greatest, vf32 a, vf32 b, vi32 ignore)
{
    if (dtype == NNREF_INT32)
        return (vf32)extreme_int32(greatest, (vi32)a, (vi32)b);
    vf32 deciding = pick(ignore, b, a);
    return pick((greatest ? COMPARE(a, >=, b) : COMPARE(a, <, b)) | COMPARE(deciding, !=, deciding), a, b);
}

/* The sign bits of `overflow` gather the integer results that do not fit. */
SPECIALIZED vf32 integer_arithmetic(nnref_function function, vu32 a, vu32 b, vi32 *overflow)
{
    vu32 negative = (vu32)((vi32)a >> 31);
    vu32 result = function == NNREF_FN_ADD   ? a + b
                  : function == NNREF_FN_SUB ? a - b
                  : function == NNREF_FN_MUL ? a * b
                                             : (a ^ negative) - negative;

    if (function != NNREF_FN_MUL)
        *overflow |= (vi32)(function == NNREF_FN_ADD   ? (a ^ result) & (b ^ result)
                            : function == NNREF_FN_SUB ? (a ^ result) & (a ^ b)
                                                       : result);
    return (vf32)result;
}

SPECIALIZED vf32 arithmetic(nnref_dtype dtype, nnref_function function, vf32 a, vf32 b, vi32 *overflow)
{
    if (dtype == NNREF_INT32)
        return integer_arithmetic(function, (vu32)a, (vu32)b, overflow);
    if (function == NNREF_FN_ABS)
        return (vf32)((vi32)a & (vi32)(dtype == NNREF_FP64 ? splat64(INT64_MAX) : splat32(INT32_MAX)));
    if (function == NNREF_FN_MUL)
        return IN_FLOATS(vf32, a, *, b);
    if (function == NNREF_FN_DIV)
        return IN_FLOATS(vf32, a, /, b);
    return function == NNREF_FN_ADD ? IN_FLOATS(vf32, a, +, b) : IN_FLOATS(vf32, a, -, b);
}

/* The functions whose results are bits rather than numbers. */
SPECIALIZED vi32 logic(nnref_dtype dtype, nnref_function function, vf32 a, vf32 b)
{
    switch (function) {
    case NNREF_FN_AND:
        return (vi32)a & (vi32)b;
    case NNREF_FN_OR:
        return (vi32)a | (vi32)b;
    case NNREF_FN_XOR:
        return (vi32)a ^ (vi32)b;
    case NNREF_FN_EQUAL:
        return COMPARE(a, ==, b) & 1;
    case NNREF_FN_IS_NAN:
        return COMPARE(a, !=, a) & 1; // NOLINT(misc-redundant-expression)
    case NNREF_FN_GREATER:
        return COMPARE(a, >, b) & 1;
    default:
        return COMPARE(a, >=, b) & 1;
    }
}

SPECIALIZED bool apply_each(nnref_dtype dtype, nnref_function function, const nnref_row_op *op, const char *const *from,
                            char *to, int64_t count)
{
    const bool unary = function == NNREF_FN_ABS || function == NNREF_FN_CLAMP || function == NNREF_FN_IS_NAN;
    const bool is_logic =
        (function >= NNREF_FN_AND && function <= NNREF_FN_GREATER_EQUAL) || function == NNREF_FN_IS_NAN;
    const char *first = from[0], *second = from[unary ? 0 : 1], *third = from[function == NNREF_FN_SELECT ? 2 : 0];
    vi32 ignore = (vi32)splat32(-(op->nan_mode == NNREF_IGNORE)), overflow = {0};
    vf32 low = splat(dtype, op->low), high = splat(dtype, op->high);

    for (int64_t i = 0; i < count * (dtype == NNREF_FP64 ? 8 : 4); i += VECTOR_BYTES) {
        vf32 a = load(first + i), b = load(second + i), result;
        if (is_logic)
            result = (vf32)logic(dtype, function, a, b);
        else if (function == NNREF_FN_SELECT)
            result = pick((vi32)a != 0, b, load(third + i));
        else if (function == NNREF_FN_CLAMP)
            result = extreme(dtype, false, extreme(dtype, true, a, low, ignore), high, ignore);
        else if (function == NNREF_FN_MAXIMUM || function == NNREF_FN_MINIMUM)
            result = extreme(dtype, function == NNREF_FN_MAXIMUM, a, b, ignore);
        else
            result = arithmetic(dtype, function, a, b, &overflow);
        if (!is_logic && dtype != NNREF_INT32)
            result = dtype == NNREF_FP64 ? canonical64(result) : canonical32(result);
        store(to + i, result);
    }
    return !any(overflow < 0);
}

#define APPLY(function)                                                                                                \
    case function:                                                                                                     \
        return apply_each(dtype, function, op, from, to, count)

SPECIALIZED bool apply_in(nnref_dtype dtype, const nnref_row_op *op, const char *const *from, char *to, int64_t count)
{
    switch (op->function) {
        APPLY(NNREF_FN_ADD);
        APPLY(NNREF_FN_SUB);
        APPLY(NNREF_FN_MUL);
        APPLY(NNREF_FN_DIV);
        APPLY(NNREF_FN_IS_NAN);
        APPLY(NNREF_FN_MAXIMUM);
        APPLY(NNREF_FN_MINIMUM);
        APPLY(NNREF_FN_CLAMP);
        APPLY(NNREF_FN_ABS);
        APPLY(NNREF_FN_AND);
        APPLY(NNREF_FN_OR);
        APPLY(NNREF_FN_XOR);
        APPLY(NNREF_FN_EQUAL);
        APPLY(NNREF_FN_GREATER);
        APPLY(NNREF_FN_GREATER_EQUAL);
        APPLY(NNREF_FN_SELECT);
    default:
        return false;
    }
}

static bool apply(const nnref_row_op *op, const char *const *from, char *to, int64_t count)
{
    if (op->dtype == NNREF_FP32)
        return apply_in(NNREF_FP32, op, from, to, count);
    if (op->dtype == NNREF_FP64)
        return apply_in(NNREF_FP64, op, from, to, count);
    return apply_in(NNREF_INT32, op, from, to, count);
}

#endif
