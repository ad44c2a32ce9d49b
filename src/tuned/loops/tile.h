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

/* What is a constant in each copy of the loop. */
typedef struct shape {
    nnref_sum sum;
    bool lanewise;
    int rows, vectors;
} shape;

SPECIALIZED bool is_fp64(nnref_sum sum)
{
    return sum == NNREF_SUM_FP64 || sum == NNREF_SUM_FP64_EXACT;
}

/* A NaN stays one, since no operand has a bit in the half that is dropped. */
SPECIALIZED vf32 round_to_bf16(vf32 value)
{
    return (vf32)(((vu32)value + 0x7fff + ((vu32)value >> 16 & 1)) & 0xffff0000);
}

/* fp32 holds a product of two fp16 values exactly, and has the 2 * 11 + 2 bits that make rounding a sum twice safe. A
 * product of two bf16 values that it does not hold is out of bf16's range too. */
SPECIALIZED void accumulate(nnref_sum sum, sums *acc, vf32 input, vf32 weight)
{
    if (sum == NNREF_SUM_FP32)
        acc->fp32 += input * weight;
    else if (sum == NNREF_SUM_FP32_EXACT)
        acc->fp32 = add_product32(acc->fp32, input, weight);
    else if (sum == NNREF_SUM_FP16)
        acc->fp32 = round_to_fp16(acc->fp32 + round_to_fp16(input * weight));
    else if (sum == NNREF_SUM_BF16)
        acc->fp32 = round_to_bf16(acc->fp32 + round_to_bf16(input * weight));
    else if (sum == NNREF_SUM_FP64)
        acc->fp64 += (vf64)input * (vf64)weight;
    else if (sum == NNREF_SUM_FP64_EXACT)
        acc->fp64 = add_product64(acc->fp64, (vf64)input, (vf64)weight);
    else if (sum == NNREF_SUM_PAIRS)
        acc->int32 = add_pairs(acc->int32, input, weight);
#ifdef QUAD_TYPE
    else if (sum == NNREF_SUM_QUADS)
        acc->int32 = add_quads(acc->int32, input, weight);
#endif
    else
        acc->int32 += (vi32)input * (vi32)weight;
}

SPECIALIZED vf32 with_bias(nnref_sum sum, const sums *acc, vf32 bias)
{
    if (is_fp64(sum))
        return canonical64((vf32)(acc->fp64 + (vf64)bias));
    if (sum == NNREF_SUM_FP32 || sum == NNREF_SUM_FP32_EXACT || sum == NNREF_SUM_FP16 || sum == NNREF_SUM_BF16)
        return canonical32(acc->fp32 + bias);
    return (vf32)((vu32)acc->int32 + (vu32)bias);
}

/* The input of one vector of a row. */
SPECIALIZED vf32 input_at(shape s, const char *row, int64_t vector)
{
    if (s.sum == NNREF_SUM_BYTES)
        return (vf32)load_bytes(row + vector * LANES);
    if (s.lanewise)
        return load(row + vector * VECTOR_BYTES);
    return is_fp64(s.sum) ? splat64(*(const nnref_i64 *)row) : splat32(*(const nnref_i32 *)row);
}

SPECIALIZED void add_tap(shape s, const nnref_tile *t, sums acc[][MOST_VECTORS], int64_t at, const char *weight)
{
    for (int64_t left = t->length; left > 0; left--) {
        vf32 weights[MOST_VECTORS];
        UNROLLED
        for (int64_t v = 0; v < s.vectors; v++)
            weights[v] = load(weight + v / 2 * t->panel_bytes + v % 2 * VECTOR_BYTES);
        UNROLLED
        for (int r = 0; r < s.rows; r++)
            UNROLLED
        for (int64_t v = 0; v < s.vectors; v++)
            accumulate(s.sum, &acc[r][v], input_at(s, t->input[r] + at, v), weights[v]);
        at += t->step;
        weight += t->step_bytes;
    }
}

SPECIALIZED void sum_panels(shape s, const nnref_tile *t, int64_t panel)
{
    const char *weight = t->weight + panel * t->panel_bytes;
    int64_t lane = panel * PANEL_WIDTH, first = !s.lanewise ? 0 : s.sum == NNREF_SUM_BYTES ? lane / 4 : lane;
    sums acc[NNREF_TILE_ROWS][MOST_VECTORS];

    UNROLLED
    for (int r = 0; r < s.rows; r++)
        UNROLLED
    for (int64_t v = 0; v < s.vectors; v++) {
        vf32 start = load(t->start[r] + lane + v * VECTOR_BYTES);
        acc[r][v] = (sums){start, (vf64)start, (vi32)start};
    }
    for (int64_t d = 0; d < t->count[0]; d++)
        for (int64_t h = 0; h < t->count[1]; h++)
            for (int64_t w = 0; w < t->count[2]; w++)
                add_tap(s, t, acc, first + d * t->input_step[0] + h * t->input_step[1] + w * t->input_step[2],
                        weight + d * t->weight_step[0] + h * t->weight_step[1] + w * t->weight_step[2]);
    UNROLLED
    for (int64_t v = 0; v < s.vectors; v++) {
        int64_t at = lane + v * VECTOR_BYTES;
        vf32 bias = load(t->bias + at);
        UNROLLED
        for (int r = 0; r < s.rows; r++)
            store(t->output[r] + at, with_bias(s.sum, &acc[r][v], bias));
    }
    for (int r = 0; s.vectors == 1 && r < s.rows; r++)
        store(t->output[r] + lane + VECTOR_BYTES, (vf32){0});
}

/* Takes as many panels at a time as the level has registers for, and the last ones singly. */
SPECIALIZED void sum_rows(nnref_sum sum, bool lanewise, int rows, const nnref_tile *t)
{
    const int together = rows == 1 ? MOST_VECTORS / 2 : 4 * rows <= TILE_SUMS ? 2 : 1;
    const bool halves = rows == NNREF_TILE_ROWS && t->ends_in_half;
    int64_t panel = 0, whole = t->panels - halves;

    for (; together > 1 && panel + together <= whole; panel += together)
        sum_panels((shape){sum, lanewise, rows, 2 * together}, t, panel);
    for (; panel < whole; panel++)
        sum_panels((shape){sum, lanewise, rows, 2}, t, panel);
    if (halves)
        sum_panels((shape){sum, lanewise, rows, 1}, t, panel);
}

#define TILE(name, sum, lanewise)                                                                                      \
    static void name(const nnref_tile *t)                                                                              \
    {                                                                                                                  \
        if (t->rows > 4)                                                                                               \
            sum_rows(sum, lanewise, NNREF_TILE_ROWS, t);                                                               \
        else if (t->rows > ((lanewise) ? 1 : 2))                                                                       \
            sum_rows(sum, lanewise, 4, t);                                                                             \
        else if (t->rows == 2 && !(lanewise))                                                                          \
            sum_rows(sum, lanewise, 2, t);                                                                             \
        else                                                                                                           \
            sum_rows(sum, lanewise, 1, t);                                                                             \
    }

TILE(shared_fp32, NNREF_SUM_FP32, false)
TILE(shared_fp32_exact, NNREF_SUM_FP32_EXACT, false)
TILE(shared_fp16, NNREF_SUM_FP16, false)
TILE(shared_bf16, NNREF_SUM_BF16, false)
TILE(shared_fp64, NNREF_SUM_FP64, false)
TILE(shared_fp64_exact, NNREF_SUM_FP64_EXACT, false)
TILE(shared_pairs, NNREF_SUM_PAIRS, false)
#ifdef QUAD_TYPE
TILE(shared_quads, NNREF_SUM_QUADS, false)
#endif
TILE(lanewise_fp32, NNREF_SUM_FP32, true)
TILE(lanewise_fp16, NNREF_SUM_FP16, true)
TILE(lanewise_bf16, NNREF_SUM_BF16, true)
TILE(lanewise_fp64, NNREF_SUM_FP64, true)
TILE(lanewise_bytes, NNREF_SUM_BYTES, true)

/* Half of fp32 is 12 of its 24 digits, from 2^-63 to below 2^64. Half of fp64 is 26 of 53, from 2^-511 to below
 * 2^512. */
static bool are_short(nnref_dtype dtype, const char *values, int64_t count)
{
    vi32 fails = {0};

    for (int64_t i = 0; i < count * nnref_size_of(dtype); i += VECTOR_BYTES)
        if (dtype == NNREF_FP32) {
            vi32 bits = (vi32)load(values + i) & INT32_MAX;
            fails |= (bits & 0xfff) | (((vf32)bits < 0x1p-63F) & bits) | ((vf32)bits >= 0x1p64F);
        } else {
            vi64 bits = (vi64)load(values + i) & INT64_MAX;
            fails |= (vi32)((bits & 0x7ffffff) | (((vf64)bits < 0x1p-511) & bits) | ((vf64)bits >= 0x1p512));
        }
    return !any(fails);
}

#endif
