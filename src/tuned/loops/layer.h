/* The inner loop of a prepared layer of bytes: the sums of a band of pixels by a column of channels, and their scaling.
 */
#ifndef NNREF_TUNED_LOOPS_LAYER_H
#define NNREF_TUNED_LOOPS_LAYER_H

#include "tuned/loops/scale.h"
#include "tuned/loops/tile.h"

enum { COLUMN_VECTORS = TILE_SUMS / NNREF_TILE_ROWS };

SPECIALIZED void sum_pixels(shape s, const nnref_column *c, const char *input, const int32_t *pixel_at, vi32 *to)
{
    sums acc[NNREF_TILE_ROWS][COLUMN_VECTORS];
    const char *rows[NNREF_TILE_ROWS], *weight = c->weights;

    UNROLLED
    for (int r = 0; r < s.rows; r++) {
        rows[r] = input + pixel_at[r];
        UNROLLED
        for (int64_t v = 0; v < s.vectors; v++)
            acc[r][v].int32 = (vi32)load(c->bias + v * LANES);
    }
    const int32_t *step_at = c->step_at, *end = step_at + c->steps;
    do {
        vf32 weights[COLUMN_VECTORS];
        UNROLLED
        for (int64_t v = 0; v < s.vectors; v++, weight += VECTOR_BYTES)
            weights[v] = load(weight);
        UNROLLED
        for (int r = 0; r < s.rows; r++)
            UNROLLED
        for (int64_t v = 0; v < s.vectors; v++)
            accumulate(s.sum, &acc[r][v], input_at(s, rows[r] + *step_at, v), weights[v]);
    } while (++step_at < end);
    UNROLLED
    for (int r = 0; r < s.rows; r++)
        UNROLLED
    for (int v = 0; v < s.vectors; v++)
        to[r * s.vectors + v] = acc[r][v].int32;
}

SPECIALIZED void sum_band(nnref_sum sum, int vectors, const nnref_column *c, const nnref_layer_band *b, vi32 *to)
{
    const bool lanewise = sum == NNREF_SUM_BYTES;
    int64_t i = 0;

    for (; i + NNREF_TILE_ROWS <= b->pixels; i += NNREF_TILE_ROWS)
        sum_pixels((shape){sum, lanewise, NNREF_TILE_ROWS, vectors}, c, b->input, b->pixel_at + i, to + i * vectors);
    for (; i + 3 <= b->pixels; i += 3)
        sum_pixels((shape){sum, lanewise, 3, vectors}, c, b->input, b->pixel_at + i, to + i * vectors);
    for (; i < b->pixels; i++)
        sum_pixels((shape){sum, lanewise, 1, vectors}, c, b->input, b->pixel_at + i, to + i * vectors);
}

/* One vector of channels, whose constants stay in registers. Without a method, the sums are scaled already. */
SPECIALIZED void store_channels(nnref_scale_method method, const nnref_scaling *s, int64_t lane, int64_t count,
                                const vi32 *band_sums, nnref_layer_band b)
{
    const high_scaler constants = high_scaler_at(s, lane);
    const vi32 low = (vi32)splat32(s->low), high = (vi32)splat32(s->high);
    const int32_t zp = s->output_zp;
    const int64_t vectors = s->period / LANES;

    for (int64_t i = 0; i < b.pixels; i++) {
        vi32 value = band_sums[i * vectors + lane / LANES];
        if (method) {
            value = scale_high(method, constants, (const char *)&value, zp);
            value = extreme_int32(false, extreme_int32(true, value, low), high);
        }
        store_low_bytes(b.output + i * b.output_step + lane, value, count);
    }
}

SPECIALIZED void store_band(nnref_scale_method method, const nnref_column *c, const nnref_layer_band *b,
                            const vi32 *band_sums)
{
    int64_t lane = 0;

    for (; lane + LANES <= c->channels; lane += LANES)
        store_channels(method, &c->scaling, lane, LANES, band_sums, *b);
    if (lane < c->channels)
        store_channels(method, &c->scaling, lane, c->channels - lane, band_sums, *b);
}

static bool scale_band(const nnref_column *c, const nnref_layer_band *b, vi32 *band_sums)
{
    nnref_scale_method method = c->scaling.least_shift > 32 ? c->scaling.method : NNREF_SCALE_NONE;

    if (method == NNREF_SCALE_TWICE)
        store_band(NNREF_SCALE_TWICE, c, b, band_sums);
    else if (method == NNREF_SCALE_TWICE_UP)
        store_band(NNREF_SCALE_TWICE_UP, c, b, band_sums);
    else if (scale(&c->scaling, (char *)band_sums, (char *)band_sums, b->pixels * c->scaling.period))
        store_band(NNREF_SCALE_NONE, c, b, band_sums);
    else
        return false;
    return true;
}

SPECIALIZED bool run_column(nnref_sum sum, const nnref_column *c, const nnref_layer_band *b)
{
    vi32 band_sums[NNREF_LAYER_BAND * COLUMN_VECTORS];

    UNROLLED
    for (int vectors = 1; vectors <= COLUMN_VECTORS; vectors++)
        if (c->scaling.period == (int64_t)vectors * LANES)
            sum_band(sum, vectors, c, b, band_sums);
    return scale_band(c, b, band_sums);
}

#define COLUMN(name, sum)                                                                                              \
    static bool name(const nnref_column *c, const nnref_layer_band *b)                                                 \
    {                                                                                                                  \
        return run_column(sum, c, b);                                                                                  \
    }

COLUMN(column_of_bytes, NNREF_SUM_BYTES)
COLUMN(column_of_pairs, NNREF_SUM_PAIRS)
#ifdef QUAD_TYPE
COLUMN(column_of_quads, NNREF_SUM_QUADS)
#endif

#endif
