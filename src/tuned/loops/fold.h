/* The inner loop of pools and reductions. Each lane is one output, which takes its taps in the plain order. */
#ifndef NNREF_TUNED_LOOPS_FOLD_H
#define NNREF_TUNED_LOOPS_FOLD_H

#include "tuned/loops/apply.h"

/* As extreme() where a NaN propagates, but written so that a compiler can use an instruction for the maximum. */
SPECIALIZED vf32 maximum_or_nan(vf32 acc, vf32 value)
{
    for (int i = 0; i < LANES; i++)
        acc[i] = value[i] > acc[i] ? value[i] : acc[i];
    return (vf32)((vi32)acc | (value != value)); // NOLINT(misc-redundant-expression)
}

/* `acc_t` is the row's type, or fp16. */
SPECIALIZED vf32 take(nnref_dtype acc_t, nnref_function function, vf32 acc, vf32 value, bool ignores, vi32 *overflow)
{
    if (function == NNREF_FN_MAXIMUM && acc_t == NNREF_FP32 && !ignores)
        return maximum_or_nan(acc, value);
    if (function == NNREF_FN_MAXIMUM || function == NNREF_FN_MINIMUM)
        return extreme(acc_t, function == NNREF_FN_MAXIMUM, acc, value, (vi32)splat32(-ignores));
    if (function == NNREF_FN_AND || function == NNREF_FN_OR)
        return (vf32)logic(acc_t, function, acc, value);
    acc = arithmetic(acc_t, function, acc, value, overflow);
    return acc_t == NNREF_FP16 ? round_to_fp16(acc) : acc;
}

/* Several vectors side by side, of which `count` lanes matter. Returns the sign bits of their overflows. */
SPECIALIZED vi32 fold_vectors(nnref_dtype acc_t, nnref_function function, bool ignores, int vectors,
                              const nnref_fold *f, const char *from, char *to, int64_t count)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    _Static_assert(sizeof numbers >= VECTOR_BYTES, "each lane has a number");
    vf32 acc[MOST_VECTORS];
    vi32 overflow[MOST_VECTORS], all = {0};

    UNROLLED
    for (int v = 0; v < vectors; v++) {
        acc[v] = splat(acc_t == NNREF_FP16 ? NNREF_FP32 : acc_t, f->start);
        overflow[v] = (vi32){0};
    }
    for (int64_t d = 0; d < f->count[0]; d++)
        for (int64_t h = 0; h < f->count[1]; h++)
            for (int64_t w = 0; w < f->count[2]; w++) {
                const char *tap = from + d * f->step[0] + h * f->step[1] + w * f->step[2];
                UNROLLED
                for (int64_t v = 0; v < vectors; v++)
                    acc[v] = take(acc_t, function, acc[v], load(tap + v * VECTOR_BYTES), ignores, &overflow[v]);
            }
    if (function == NNREF_FN_ADD && (acc_t == NNREF_FP32 || acc_t == NNREF_FP64) && f->divisor) {
        UNROLLED
        for (int v = 0; v < vectors; v++)
            acc[v] = arithmetic(acc_t, NNREF_FN_DIV, acc[v], splat(acc_t, nnref_real((double)f->divisor)), NULL);
    }
    UNROLLED
    for (int64_t v = 0; v < vectors; v++) {
        all |= overflow[v] & ((vi32)load(numbers) < (int32_t)(count - v * LANES));
        store(to + v * VECTOR_BYTES, acc_t == NNREF_INT32  ? acc[v]
                                     : acc_t == NNREF_FP64 ? canonical64(acc[v])
                                                           : canonical32(acc[v]));
    }
    return all;
}

SPECIALIZED bool fold_each(nnref_dtype acc_t, nnref_function function, bool ignores, const nnref_fold *f,
                           const char *from, char *to, int64_t count)
{
    const int64_t size = acc_t == NNREF_FP64 ? 8 : 4, lanes = VECTOR_BYTES / size;
    vi32 overflow = {0};
    int64_t i = 0;

    for (; i + MOST_VECTORS * lanes <= count; i += MOST_VECTORS * lanes)
        overflow |= fold_vectors(acc_t, function, ignores, MOST_VECTORS, f, from + i * size, to + i * size, count - i);
    for (; i < count; i += 2 * lanes)
        overflow |= fold_vectors(acc_t, function, ignores, 2, f, from + i * size, to + i * size, count - i);
    return !any(overflow < 0);
}

SPECIALIZED bool fold_in(nnref_dtype acc_t, nnref_function function, const nnref_fold *f, const char *from, char *to,
                         int64_t count)
{
    bool heeds_nan = acc_t != NNREF_INT32 && (function == NNREF_FN_MAXIMUM || function == NNREF_FN_MINIMUM);

    if (heeds_nan && f->nan_mode == NNREF_IGNORE)
        return fold_each(acc_t, function, true, f, from, to, count);
    return fold_each(acc_t, function, false, f, from, to, count);
}

#define FOLD(type, name)                                                                                               \
    if (f->acc_t == NNREF_##type && f->function == NNREF_FN_##name)                                                    \
    return fold_in(NNREF_##type, NNREF_FN_##name, f, from, to, count)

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
