#include "tuned/pending.h"

enum { CACHED_BYTES = 24 << 10 }; /* stay in the first cache */

static int64_t most_rows(const nnref_scheme *s)
{
    return nnref_clip(CACHED_BYTES / (s->block_lanes * nnref_size_of(s->sum_t)), NNREF_TILE_ROWS, NNREF_PENDING_ROWS);
}

int64_t nnref_pending_bytes(const nnref_scheme *s)
{
    return 2 * most_rows(s) * s->block_lanes * nnref_size_of(s->sum_t);
}

void nnref_pending_begin(nnref_pending *p, const nnref_scheme *s, const nnref_block *b, const char *bias, char *room)
{
    p->s = s;
    p->bias = bias;
    p->lanes = b->lanes;
    p->width = nnref_div_ceil(b->lanes, s->width) * s->width;
    p->rows = 0;
    p->most_rows = most_rows(s);
    p->sums = room;
    p->narrowed = room + nnref_pending_bytes(s) / 2;
    p->scaling = s->scaling;
    if (s->scaling.method) {
        int64_t channel = (b->group * s->lanes + b->first_lane) % s->scaling.period;
        p->scaling.multiplier += channel;
        p->scaling.shift += channel;
        p->scaling.period = p->width;
    }
}

bool nnref_pending_divert(nnref_pending *p, nnref_tile *tile)
{
    int64_t row_bytes = p->width * nnref_size_of(p->s->sum_t);

    if (p->rows + NNREF_TILE_ROWS > p->most_rows && !nnref_pending_store(p))
        return false;
    for (int r = 0; r < NNREF_TILE_ROWS; r++) {
        p->output[p->rows + r] = tile->output[r];
        tile->output[r] = p->sums + (p->rows + r) * row_bytes;
    }
    p->rows += tile->rows;
    return true;
}

static void round_and_add_bias(nnref_pending *p)
{
    const nnref_scheme *s = p->s;
    int64_t count = p->rows * p->width, width = p->width;

    s->loops->narrow(s->sum_t, p->sums, s->conv->output.dtype, p->narrowed, count);
    s->loops->widen(s->conv->output.dtype, p->narrowed, s->sum_t, p->sums, count, 0);
    for (int64_t row = 0; row < count; row += width) {
        char *sums = p->sums + row * nnref_size_of(s->sum_t);
        s->loops->apply(&(nnref_row_op){NNREF_FN_ADD, s->sum_t}, (const char *[]){sums, p->bias}, sums, width);
    }
}

static bool sums_fit(const nnref_pending *p)
{
    const nnref_format *out = &nnref_dtypes[p->s->conv->output.dtype];
    const nnref_f64 *sums = (const nnref_f64 *)p->sums;

    for (int64_t r = 0; r < p->rows; r++)
        for (int64_t i = r * p->width; i < r * p->width + p->lanes; i++)
            if (sums[i] < (double)out->min || sums[i] > (double)out->max)
                return false;
    return true;
}

/* Pixels that follow each other are neighbours in the output if their channels are not. */
static void scatter(const nnref_pending *p, int64_t size, const char *from)
{
    for (int64_t first = 0, rows; first < p->rows; first += rows) {
        for (rows = 1; first + rows < p->rows && p->output[first + rows] == p->output[first] + rows * size;)
            rows++;
        nnref_plane plane = {size, rows, p->lanes, p->width * size, p->s->output_lane * size};
        p->s->loops->transpose(&plane, from + first * plane.from_stride, p->output[first]);
    }
}

/* Rows that follow each other in the output go there as one. */
static void copy_rows(const nnref_pending *p, int64_t size, const char *from)
{
    int64_t row_bytes = p->width * size;

    for (int64_t first = 0, rows; first < p->rows; first += rows) {
        for (rows = 1; p->lanes == p->width && first + rows < p->rows; rows++)
            if (p->output[first + rows] != p->output[first] + rows * row_bytes)
                break;
        memcpy(p->output[first], from + first * row_bytes, (size_t)(rows * p->lanes * size));
    }
}

static bool scale_into_output(const nnref_pending *p)
{
    const nnref_scheme *s = p->s;

    return p->scaling.method && s->output_lane == 1 && p->lanes == p->width &&
           s->loops->scale_to_bytes(&p->scaling, p->sums, p->output, p->rows);
}

static bool convert_and_copy(nnref_pending *p)
{
    const nnref_scheme *s = p->s;
    nnref_dtype out_t = s->output.dtype;
    int64_t size = nnref_size_of(out_t), count = p->rows * p->width;
    const char *from = out_t == s->sum_t ? p->sums : p->narrowed;

    if (nnref_bias_comes_late(s))
        round_and_add_bias(p);
    if (p->scaling.method && !s->loops->scale(&p->scaling, p->sums, p->sums, count))
        return false;
    if (nnref_is_float(s->sum_t) && !nnref_is_float(out_t) && !sums_fit(p))
        return false;
    if (out_t != s->sum_t)
        s->loops->narrow(s->sum_t, p->sums, out_t, p->narrowed, count);
    if (s->output_lane == 1 && p->lanes > 1)
        copy_rows(p, size, from);
    else
        scatter(p, size, from);
    return true;
}

bool nnref_pending_store(nnref_pending *p)
{
    bool fits = scale_into_output(p) || convert_and_copy(p);

    p->rows = 0;
    return fits;
}
