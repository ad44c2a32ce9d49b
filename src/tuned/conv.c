/* Convolutions and matrix products: for each block of weights, each pixel in turn, a tile at a time. */
#include "tuned/drivers.h"
#include "tuned/pixels.h"
#include "tuned/scheme.h"

enum { TILE_BYTES = NNREF_TILE_ROWS * NNREF_MAX_PANEL };

/* What one thread keeps between ranges. */
typedef struct worker {
    _Alignas(64) char *weights;
    int64_t block; /* the one in `weights`, or -1 */
    int64_t group, first_lane, lanes;
} worker;

typedef struct plan {
    nnref_scheme s;
    nnref_pixels pixels;
    nnref_tile_fn *tile;
    const char *input, *bias;
    nnref_layout input_at;
    worker *workers;
} plan;

/* The plain kernel narrows a float sum to the output's type before it adds the bias. */
static void add_bias_after_rounding(const nnref_scheme *s, char *sums, const char *bias)
{
    nnref_dtype out_t = s->conv->output.dtype;
    int64_t count = NNREF_TILE_ROWS * s->width;
    char rounded[TILE_BYTES];

    s->loops->narrow(s->sum_t, sums, out_t, rounded, count);
    s->loops->widen(out_t, rounded, s->sum_t, sums, count, 0);
    for (int64_t row = 0; row < count; row += s->width)
        if (s->sum_t == NNREF_FP64)
            for (int64_t i = 0; i < s->width; i++)
                ((nnref_f64 *)sums)[row + i] += ((const nnref_f64 *)bias)[i];
        else
            for (int64_t i = 0; i < s->width; i++)
                ((nnref_f32 *)sums)[row + i] += ((const nnref_f32 *)bias)[i];
}

static bool sums_fit(const nnref_scheme *s, const nnref_f64 *sums, int rows, int64_t lanes)
{
    const nnref_traits *out = &nnref_dtypes[s->conv->output.dtype];

    for (int r = 0; r < rows; r++)
        for (int64_t i = 0; i < lanes; i++)
            if (sums[r * s->width + i] < (double)out->min || sums[r * s->width + i] > (double)out->max)
                return false;
    return true;
}

static void scatter(const nnref_scheme *s, const char *from, int64_t lanes, char *to)
{
    size_t size = (size_t)nnref_size_of(s->conv->output.dtype);
    int64_t stride = s->output_lane;

    if (stride == 1)
        memcpy(to, from, (size_t)lanes * size);
    else
        for (int64_t i = 0; i < lanes; i++)
            nnref_store_bits(to, size, i * stride, nnref_load_bits(from, size, i));
}

/* One panel whose outputs the tile cannot store itself: they have another type, lie apart, or do not fill it. */
static bool run_buffered(const plan *p, const nnref_tile *whole, int64_t panel, int64_t lanes)
{
    const nnref_scheme *s = &p->s;
    nnref_dtype out_t = s->conv->output.dtype;
    bool converts = out_t != s->sum_t, rounds = converts && nnref_is_float(out_t) && s->conv->bias.dtype;
    int64_t panel_width = s->loops->panel_width, size = nnref_size_of(out_t);
    const char *bias = whole->bias + panel * panel_width;
    _Alignas(64) char sums[TILE_BYTES] = {0}, narrowed[TILE_BYTES];
    nnref_tile t = *whole;

    t.panels = 1;
    t.weight += panel * t.panel_bytes;
    t.bias = rounds ? p->bias + s->groups * s->lanes * nnref_size_of(s->sum_t) : bias;
    for (int r = 0; r < NNREF_TILE_ROWS; r++) {
        t.input[r] += s->lanewise ? panel * panel_width : 0;
        t.output[r] = sums + r * panel_width;
    }
    p->tile(&t);
    if (rounds)
        add_bias_after_rounding(s, sums, bias);
    if (converts && !nnref_is_float(out_t) && !sums_fit(s, (const nnref_f64 *)sums, t.rows, lanes))
        return false;
    if (converts)
        s->loops->narrow(s->sum_t, sums, out_t, narrowed, t.rows * s->width);
    for (int r = 0; r < t.rows; r++)
        scatter(s, (converts ? narrowed : sums) + r * s->width * size, lanes,
                whole->output[r] + panel * s->width * s->output_lane * size);
    return true;
}

/* All of a tile but its rows. Neighbouring taps that follow each other in the input become one longer tap. */
static nnref_tile describe_taps(const plan *p, const worker *w, const nnref_cursor *cursor)
{
    const nnref_scheme *s = &p->s;
    int64_t size = nnref_size_of(s->operand_t), stride = s->steps * s->loops->panel_width;
    nnref_tile t = {.weight = w->weights,
                    .bias = p->bias + (w->group * s->lanes + w->first_lane) * nnref_size_of(s->sum_t),
                    .panels = s->conv->output.dtype == s->sum_t && s->output_lane == 1 ? w->lanes / s->width : 0,
                    .panel_bytes = s->panel_bytes,
                    .length = s->steps,
                    .step = (s->lanewise ? p->input_at.channel : s->depth) * size};

    for (int i = NNREF_AXES - 1; i >= 0; stride *= s->conv->axis[i--].kernel) {
        const nnref_taps *taps = cursor->taps[i];
        t.weight += taps->tap * stride;
        t.count[i] = taps->count;
        t.input_step[i] = taps->count > 1 ? taps->in_step * p->input_at.axis[i] * size : 0;
        t.weight_step[i] = taps->count > 1 ? taps->tap_step * stride : 0;
    }
    if (t.length == 1)
        t.step = t.input_step[2];
    if (t.input_step[2] == t.length * t.step && t.weight_step[2] == t.length * s->loops->panel_width) {
        t.length *= t.count[2];
        t.count[2] = 1;
    }
    return t;
}

/* Computes up to `count` pixels from `first` on, as far as they have the same taps. Returns how many; 0 after
 * an overflow. */
static int64_t run_patch(const plan *p, const worker *w, int64_t first, int64_t count)
{
    const nnref_scheme *s = &p->s;
    const nnref_conv *c = s->conv;
    nnref_cursor cursor = nnref_cursor_at(&p->pixels, first, &p->input_at, &c->output_at);
    nnref_tile t = describe_taps(p, w, &cursor);
    int64_t in_size = nnref_size_of(s->operand_t), out_size = nnref_size_of(c->output.dtype);
    const char *input = p->input + (s->lanewise ? w->first_lane : w->group * p->input_at.group) * in_size;
    char *output = nnref_address(&c->output, w->group * c->output_at.group + w->first_lane * s->output_lane);

    count = nnref_min(count, cursor.left);
    for (int64_t done = 0; done < count; done += t.rows) {
        t.rows = (int)nnref_min(count - done, NNREF_TILE_ROWS);
        for (int r = 0; r < NNREF_TILE_ROWS; r++) {
            t.input[r] = input + cursor.input * in_size;
            t.output[r] = output + cursor.output * out_size;
            if (done + r + 1 < count)
                nnref_cursor_next(&cursor);
        }
        p->tile(&t);
        for (int64_t panel = t.panels; panel * s->width < w->lanes; panel++)
            if (!run_buffered(p, &t, panel, nnref_min(w->lanes - panel * s->width, s->width)))
                return 0;
    }
    return count;
}

static void take_block(const nnref_scheme *s, worker *w, int64_t block)
{
    w->block = block;
    w->group = block / s->blocks;
    w->first_lane = block % s->blocks * s->block_lanes;
    w->lanes = nnref_min(s->lanes - w->first_lane, s->block_lanes);
    nnref_pack_weights(s, w->group, w->first_lane, w->lanes, w->weights);
}

/* An item is one pixel of one block. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    worker *w = &p->workers[thread];

    (void)x;
    while (begin < end) {
        if (w->block != begin / p->pixels.count)
            take_block(&p->s, w, begin / p->pixels.count);
        int64_t done = run_patch(p, w, begin % p->pixels.count, end - begin);
        if (done == 0)
            return false;
        begin += done;
    }
    return true;
}

static worker *new_workers(const nnref_args *x, const nnref_scheme *s, int threads)
{
    int64_t each = nnref_block_bytes(s);

    if (!nnref_has_room(x, threads * ((double)each + sizeof(worker))))
        return NULL;
    worker *workers = nnref_temporary(x->job, threads, sizeof(worker) + (size_t)each);
    for (int i = 0; workers && i < threads; i++)
        workers[i] = (worker){(char *)(workers + threads) + i * each, -1};
    return workers;
}

bool nnref_tuned_conv(const nnref_args *x, const nnref_conv *conv)
{
    const nnref_loops *loops = nnref_loops_of(x);
    int threads = nnref_thread_count(x);
    plan p;

    if (!nnref_scheme_choose(loops, conv, &p.s) || !nnref_pixels_sort(x, conv->axis, conv->batch, &p.pixels))
        return false;
    p.tile = (p.s.lanewise ? loops->lanewise : loops->shared)[p.s.sum];
    p.input = nnref_pack_input(x, &p.s, &p.input_at);
    p.bias = p.input ? nnref_pack_bias(x, &p.s) : NULL;
    p.workers = p.bias ? new_workers(x, &p.s, threads) : NULL;
    if (!p.workers)
        return false;
    double steps = nnref_most_taps(conv->axis) * (double)conv->in_channels * (double)p.s.lanes / (double)p.s.blocks;
    return nnref_try_ranges(x, p.s.groups * p.s.blocks * p.pixels.count, steps, run_range, &p);
}
