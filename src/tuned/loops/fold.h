/* The inner loop of pools and reductions. Each lane is one output, which takes its taps in the plain order. */
#ifndef NNREF_TUNED_LOOPS_FOLD_H
#define NNREF_TUNED_LOOPS_FOLD_H

#include "tuned/loops/apply.h"

/* `acc_t` is the row's type, or fp16. */
SPECIALIZED vf32 take(nnref_dtype acc_t, nnref_function function, vf32 acc, vf32 value, vi32 ignore, vi32 *overflow)
{
    if (function == NNREF_FN_MAXIMUM || function == NNREF_FN_MINIMUM)
        return extreme(acc_t, function == NNREF_FN_MAXIMUM, acc, value, ignore);
    if (function == NNREF_FN_AND || function == NNREF_FN_OR)
        return (vf32)logic(acc_t, function, acc, value);
    acc = arithmetic(acc_t, function, acc, value, overflow);
    return acc_t == NNREF_FP16 ? round_to_fp16(acc) : acc;
}

SPECIALIZED bool fold_each(nnref_dtype acc_t, nnref_function function, const nnref_fold *f, const char *from, char *to,
                           int64_t count)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    _Static_assert(sizeof numbers >= VECTOR_BYTES, "each lane has a number");
    const int64_t size = acc_t == NNREF_FP64 ? 8 : 4, step = f->step[2];
    vi32 ignore = (vi32)splat32(-(f->nan_mode == NNREF_IGNORE)), overflow = {0};
    vf32 start = splat(acc_t == NNREF_FP16 ? NNREF_FP32 : acc_t, f->start);

    for (int64_t i = 0; i < count * size; i += INT64_C(2) * VECTOR_BYTES) {
        vf32 low = start, high = start;
        vi32 low_overflow = {0}, high_overflow = {0}, lane = (vi32)load(numbers) + (int32_t)(i / size);
        for (int64_t d = 0; d < f->count[0]; d++)
            for (int64_t h = 0; h < f->count[1]; h++) {
                const char *row = from + i + d * f->step[0] + h * f->step[1];
                for (int64_t w = 0; w < f->count[2]; w++) {
                    low = take(acc_t, function, low, load(row + w * step), ignore, &low_overflow);
                    high = take(acc_t, function, high, load(row + w * step + VECTOR_BYTES), ignore, &high_overflow);
                }
            }
        overflow |= (low_overflow & (lane < (int32_t)count)) | (high_overflow & (lane + LANES < (int32_t)count));
        store(to + i, low);
        store(to + i + VECTOR_BYTES, high);
    }
    return !any(overflow < 0);
}

#define FOLD(type, name)                                                                                               \
    if (f->acc_t == NNREF_##type && f->function == NNREF_FN_##name)                                                    \
    return fold_each(NNREF_##type, NNREF_FN_##name, f, from, to, count)

static bool fold(const nnref_fold *f, const char *from, char *to, int64_t count)
{
    FOLD(FP32, ADD);
    FOLD(FP32, MAXIMUM);
    FOLD(FP32, MINIMUM);
    FOLD(FP32, MUL);
    FOLD(INT32, ADD);
    FOLD(INT32, MAXIMUM);
    FOLD(INT32, MINIMUM);
    FOLD(INT32, AND);
    FOLD(INT32, OR);
    FOLD(FP64, ADD);
    FOLD(FP64, MAXIMUM);
    FOLD(FP64, MINIMUM);
    FOLD(FP64, MUL);
    FOLD(FP16, ADD);
    FOLD(FP16, MUL);
    return false;
}

#endif
