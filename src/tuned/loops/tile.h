/* The inner loop of every convolution and matrix product. Each lane is one output, summed in the plain order. */
#ifndef NNREF_TUNED_LOOPS_TILE_H
#define NNREF_TUNED_LOOPS_TILE_H

#include "tuned/loops/vector.h"

/* One of these is used. Keeping a sum in its own type lets the compiler leave it in one register. */
typedef struct sums {
    vf32 fp32;
    vf64 fp64;
    vi32 int32;
} sums;

/* fp32 holds a product of two fp16 values exactly, and has the 2 * 11 + 2 bits that make rounding a sum twice safe. */
SPECIALIZED void accumulate(nnref_sum sum, sums *acc, vf32 input, vf32 weight)
{
    if (sum == NNREF_SUM_FP32)
        acc->fp32 += input * weight;
    else if (sum == NNREF_SUM_FP16)
        acc->fp32 = round_to_fp16(acc->fp32 + round_to_fp16(input * weight));
    else if (sum == NNREF_SUM_FP64)
        acc->fp64 += (vf64)input * (vf64)weight;
    else
        acc->int32 += sum == NNREF_SUM_PAIRS ? multiply_pairs(input, weight) : (vi32)input * (vi32)weight;
}

SPECIALIZED vf32 with_bias(nnref_sum sum, const sums *acc, vf32 bias)
{
    if (sum == NNREF_SUM_FP64)
        return canonical64((vf32)(acc->fp64 + (vf64)bias));
    if (sum == NNREF_SUM_FP32 || sum == NNREF_SUM_FP16)
        return canonical32(acc->fp32 + bias);
    return (vf32)(acc->int32 + (vi32)bias);
}

SPECIALIZED void add_tap(nnref_sum sum, bool lanewise, int rows, const nnref_tile *t, sums acc[][2], int64_t at,
                         const char *weight)
{
    const char *end = weight + t->length * 2 * VECTOR_BYTES;

    do {
        vf32 low = load(weight), high = load(weight + VECTOR_BYTES);
#pragma GCC unroll 8
        for (int r = 0; r < rows; r++) {
            const char *input = t->input[r] + at;
            vf32 first = lanewise                ? load(input)
                         : sum == NNREF_SUM_FP64 ? splat64(*(const nnref_i64 *)input)
                                                 : splat32(*(const nnref_i32 *)input);
            accumulate(sum, &acc[r][0], first, low);
            accumulate(sum, &acc[r][1], lanewise ? load(input + VECTOR_BYTES) : first, high);
        }
        at += t->step;
        weight += (ptrdiff_t)2 * VECTOR_BYTES;
    } while (weight != end);
}

SPECIALIZED void sum_panel(nnref_sum sum, bool lanewise, int rows, const nnref_tile *t, int64_t panel)
{
    const char *weight = t->weight + panel * t->panel_bytes;
    int64_t lane = panel * 2 * VECTOR_BYTES;
    sums acc[NNREF_TILE_ROWS][2];

#pragma GCC unroll 8
    for (int r = 0; r < rows; r++)
        acc[r][0] = acc[r][1] = (sums){{0}};
    for (int64_t d = 0; d < t->count[0]; d++)
        for (int64_t h = 0; h < t->count[1]; h++)
            for (int64_t w = 0; w < t->count[2]; w++)
                add_tap(sum, lanewise, rows, t, acc,
                        (lanewise ? lane : 0) + d * t->input_step[0] + h * t->input_step[1] + w * t->input_step[2],
                        weight + d * t->weight_step[0] + h * t->weight_step[1] + w * t->weight_step[2]);
#pragma GCC unroll 8
    for (int r = 0; r < rows; r++) {
        store(t->output[r] + lane, with_bias(sum, &acc[r][0], load(t->bias + lane)));
        store(t->output[r] + lane + VECTOR_BYTES, with_bias(sum, &acc[r][1], load(t->bias + lane + VECTOR_BYTES)));
    }
}

/* Fewer rows than half would only wait for their own additions. */
#define TILE(name, sum, lanewise)                                                                                      \
    static void name(const nnref_tile *t)                                                                              \
    {                                                                                                                  \
        for (int64_t panel = 0; panel < t->panels; panel++)                                                            \
            if (t->rows > NNREF_TILE_ROWS / 2)                                                                         \
                sum_panel(sum, lanewise, NNREF_TILE_ROWS, t, panel);                                                   \
            else                                                                                                       \
                sum_panel(sum, lanewise, NNREF_TILE_ROWS / 2, t, panel);                                               \
    }

TILE(shared_fp32, NNREF_SUM_FP32, false)
TILE(shared_fp16, NNREF_SUM_FP16, false)
TILE(shared_fp64, NNREF_SUM_FP64, false)
TILE(shared_pairs, NNREF_SUM_PAIRS, false)
TILE(lanewise_fp32, NNREF_SUM_FP32, true)
TILE(lanewise_fp16, NNREF_SUM_FP16, true)
TILE(lanewise_fp64, NNREF_SUM_FP64, true)
TILE(lanewise_int32, NNREF_SUM_INT32, true)

#endif
