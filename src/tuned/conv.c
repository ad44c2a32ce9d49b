/* Convolutions and matrix products: for each block of weights, each pixel in turn, a tile at a time. */
#include "tuned/drivers.h"
#include "tuned/pending.h"
#include "tuned/pixels.h"

/* The lanes that one thread is working on, and their packed weights. */
typedef struct worker {
    _Alignas(64) char *weights;
    int64_t block; /* -1 before the first */
    int64_t group, first_lane, lanes;
    const char *bias;
    bool direct; /* the tiles store into the output itself */
    nnref_pending pending;
} worker;

typedef struct plan {
    nnref_scheme s;
    nnref_pixels pixels;
    nnref_tile_fn *tile;
    const char *input, *bias;
    nnref_layout input_at;
    worker *workers;
} plan;

/* All of a tile but its rows. Neighbouring taps that follow each other in the input become one longer tap. */
static nnref_tile describe_taps(const plan *p, const worker *w, const nnref_cursor *cursor)
{
    static const char zeros[NNREF_CHUNK * sizeof(double)];
    const nnref_scheme *s = &p->s;
    int64_t size = nnref_size_of(s->operand_t), stride = s->steps * s->loops->panel_width;
    nnref_tile t = {.weight = w->weights,
                    .bias = nnref_bias_comes_late(s) ? zeros : w->bias,
                    .panels = nnref_div_ceil(w->lanes, s->width),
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
static int64_t run_patch(const plan *p, worker *w, int64_t first, int64_t count)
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
        if (!w->direct && !nnref_pending_divert(&w->pending, &t))
            return 0;
        p->tile(&t);
    }
    return count;
}

static void take_block(const plan *p, worker *w, int64_t block)
{
    const nnref_scheme *s = &p->s;

    w->block = block;
    w->group = block / s->blocks;
    w->first_lane = block % s->blocks * s->block_lanes;
    w->lanes = nnref_min(s->lanes - w->first_lane, s->block_lanes);
    w->bias = p->bias + (w->group * s->lanes + w->first_lane) * nnref_size_of(s->sum_t);
    w->direct = s->conv->output.dtype == s->sum_t && s->output_lane == 1 && w->lanes % s->width == 0;
    nnref_pending_begin(&w->pending, s, w->lanes, w->bias);
    nnref_pack_weights(s, w->group, w->first_lane, w->lanes, w->weights);
}

/* An item is one pixel of one block. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    worker *w = &p->workers[thread];

    (void)x;
    for (int64_t block = begin / p->pixels.count; begin < end; block++) {
        if (w->block != block)
            take_block(p, w, block);
        for (int64_t last = nnref_min(end, (block + 1) * p->pixels.count), done; begin < last; begin += done) {
            done = run_patch(p, w, begin - block * p->pixels.count, last - begin);
            if (done == 0)
                return false;
        }
        if (!nnref_pending_store(&w->pending))
            return false;
    }
    return true;
}

static worker *new_workers(const nnref_args *x, const nnref_scheme *s, int threads)
{
    int64_t each = nnref_block_bytes(s);
    worker *workers = nnref_try_temporary(x, threads, sizeof(worker) + (size_t)each);

    for (int i = 0; workers && i < threads; i++) {
        workers[i].weights = (char *)(workers + threads) + i * each;
        workers[i].block = -1;
    }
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
