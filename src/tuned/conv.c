/* Convolutions and matrix products: for each block of weights, each pixel in turn, a tile at a time. */
#include "tuned/drivers.h"
#include "tuned/pending.h"
#include "tuned/pixels.h"
#include "tuned/weights.h"

/* What one thread is working on. */
typedef struct worker {
    _Alignas(64) nnref_block block;
    nnref_panels panels;
    nnref_tile_fn *tile;
    const char *bias;
    bool direct; /* the tiles store into the output itself */
    nnref_pending pending;
    char *packing_room, *pending_room;
    char *partial;     /* the sums of a band of pixels, from one slice to the next */
    uint32_t *zp_sums; /* for each tap and lane, what the packed input's zero point adds to a sum */
    uint32_t *corrected_bias;
} worker;

typedef struct plan {
    nnref_scheme s;
    nnref_pixels pixels;
    const char *input, *bias, *kept;
    nnref_layout input_at;
    bool input_is_short;
    int64_t bands;
    worker *workers;
} plan;

static const _Alignas(64) char zeros[NNREF_BLOCK_WIDTH];

/* An input of bytes is multiplied with its zero point in it, whose share is then taken out of the bias. */
static bool corrects_bias(const nnref_scheme *s)
{
    return s->packed_zp != 0;
}

static bool ends_the_sums(const nnref_scheme *s, const nnref_block *b)
{
    return b->first_step + b->steps == s->steps;
}

/* All of a tile but its rows. Neighbouring taps that follow each other in the input become one longer tap. */
static nnref_tile describe_taps(const plan *p, const worker *w, const nnref_cursor *cursor)
{
    const nnref_scheme *s = &p->s;
    const nnref_block *b = &w->block;
    int64_t size = nnref_size_of(s->input_t), stride = b->steps * w->panels.step_bytes;
    nnref_tile t = {.weight = w->panels.data,
                    .bias = ends_the_sums(s, b) && !nnref_bias_comes_late(s) ? w->bias : zeros,
                    .panels = nnref_div_ceil(b->lanes, s->width),
                    .panel_bytes = w->panels.panel_bytes,
                    .step_bytes = w->panels.step_bytes,
                    .ends_in_half = (b->lanes - 1) % s->width < s->width / 2,
                    .length = b->steps,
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
    if (t.input_step[2] == t.length * t.step && t.weight_step[2] == t.length * t.step_bytes) {
        t.length *= t.count[2];
        t.count[2] = 1;
    }
    return t;
}

/* The tile itself finds them, from one row of input that holds only the zero point. */
static void sum_zero_points(const nnref_scheme *s, const worker *w)
{
    const nnref_block *b = &w->block;
    char *row = memset(w->corrected_bias, (int)s->packed_zp & 0xff, (size_t)nnref_block_width(s, b));
    nnref_tile t = {.rows = 1,
                    .input = {row},
                    .start = {zeros},
                    .bias = zeros,
                    .panels = nnref_div_ceil(b->lanes, s->width),
                    .panel_bytes = w->panels.panel_bytes,
                    .step_bytes = w->panels.step_bytes,
                    .count = {1, 1, 1},
                    .length = b->steps};

    for (int64_t tap = 0; tap < s->taps; tap++) {
        t.weight = w->panels.data + tap * b->steps * t.step_bytes;
        t.output[0] = (char *)w->zp_sums + tap * nnref_block_width(s, b);
        w->tile(&t);
    }
}

/* Takes the sums of the taps that a patch meets out of its bias. Sums may wrap on the way: the result fits int32. */
static const char *correct_bias(const nnref_scheme *s, const worker *w, const nnref_cursor *cursor, const char *whole)
{
    const nnref_taps *d = cursor->taps[0], *h = cursor->taps[1], *v = cursor->taps[2];
    const nnref_axis *axis = s->conv->axis;
    int64_t bytes = nnref_block_width(s, &w->block), lanes = bytes / (int64_t)sizeof(uint32_t);
    uint32_t *bias = memcpy(w->corrected_bias, whole, (size_t)bytes);

    for (int64_t i = 0; i < d->count; i++)
        for (int64_t j = 0; j < h->count; j++)
            for (int64_t k = 0; k < v->count; k++) {
                int64_t row = (d->tap + i * d->tap_step) * axis[1].kernel + h->tap + j * h->tap_step;
                const uint32_t *sums = w->zp_sums + (row * axis[2].kernel + v->tap + k * v->tap_step) * lanes;
                for (int64_t lane = 0; lane < lanes; lane++)
                    bias[lane] -= sums[lane];
            }
    return (const char *)bias;
}

/* Computes up to `count` pixels from `first` on, as far as they have the same taps. Returns how many; 0 after
 * an overflow. */
static int64_t run_patch(const plan *p, worker *w, int64_t first, int64_t count)
{
    const nnref_scheme *s = &p->s;
    const nnref_conv *c = s->conv;
    const nnref_block *b = &w->block;
    nnref_cursor cursor = nnref_cursor_at(&p->pixels, first, &p->input_at, &c->output_at);
    nnref_tile t = describe_taps(p, w, &cursor);
    int64_t in_size = nnref_size_of(s->input_t), out_size = nnref_size_of(s->output.dtype);
    int64_t channel = s->lanewise ? b->first_lane : b->group * p->input_at.group + b->first_step * s->depth;
    const char *input = p->input + channel * in_size;
    char *output = nnref_address(&s->output, b->group * c->output_at.group + b->first_lane * s->output_lane);
    int64_t row_bytes = s->slices > 1 ? nnref_block_width(s, b) : 0;
    char *partial = w->partial + first % s->band * row_bytes;
    bool ends = ends_the_sums(s, b);

    if (corrects_bias(s))
        t.bias = correct_bias(s, w, &cursor, t.bias);
    count = nnref_min(count, cursor.left);
    for (int64_t done = 0; done < count; done += t.rows) {
        t.rows = count - done == 8 ? 4 : (int)nnref_min(count - done, NNREF_TILE_ROWS); /* 4 + 4 beats 6 + 2 */
        for (int r = 0; r < NNREF_TILE_ROWS; r++) {
            if (r < t.rows && done + r > 0) {
                nnref_cursor_next(&cursor);
                partial += row_bytes;
            }
            t.input[r] = input + cursor.input * in_size;
            t.start[r] = b->first_step ? partial : zeros;
            t.output[r] = ends ? output + cursor.output * out_size : partial;
        }
        if (ends && !w->direct && !nnref_pending_divert(&w->pending, &t))
            return 0;
        w->tile(&t);
    }
    return count;
}

static void take_block(const plan *p, worker *w, nnref_block b)
{
    const nnref_scheme *s = &p->s;

    if (w->block.number == b.number)
        return;
    w->block = b;
    w->bias = p->bias + (b.group * s->lanes + b.first_lane) * nnref_size_of(s->sum_t);
    w->direct = !s->scaling.method && s->output.dtype == s->sum_t && s->output_lane == 1 && b.lanes % s->width == 0;
    nnref_pending_begin(&w->pending, s, &b, w->bias, w->pending_room);
    w->panels = nnref_pack_weights(s, &b, p->kept, w->packing_room);
    nnref_dtype came_as = s->weight_change ? s->weight_t : s->conv->weight.dtype;
    bool exact = p->input_is_short && nnref_is_short(s, came_as, w->panels.data, nnref_block_count(s, &b));
    w->tile = (s->lanewise ? s->loops->lanewise : s->loops->shared)[exact ? s->exact_sum : s->sum];
    if (corrects_bias(s))
        sum_zero_points(s, w);
}

/* Pixels `begin` to `end` of one column of blocks, through all of its slices. */
static bool run_pixels(const plan *p, worker *w, int64_t column, int64_t begin, int64_t end)
{
    for (int64_t slice = 0; slice < p->s.slices; slice++) {
        take_block(p, w, nnref_block_at(&p->s, column, slice));
        for (int64_t first = begin, done; first < end; first += done) {
            done = run_patch(p, w, first, end - first);
            if (done == 0)
                return false;
        }
    }
    return nnref_pending_store(&w->pending);
}

/* An item is one band of pixels in one column. Without slices, neighbouring bands run as one. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;

    (void)x;
    for (int64_t count; begin < end; begin += count) {
        int64_t band = begin % p->bands;
        count = p->s.slices > 1 ? 1 : nnref_min(end - begin, p->bands - band);
        if (!run_pixels(p, &p->workers[thread], begin / p->bands, band * p->s.band,
                        nnref_min((band + count) * p->s.band, p->pixels.count)))
            return false;
    }
    return true;
}

static worker *new_workers(const nnref_args *x, const nnref_scheme *s, int threads)
{
    int64_t row = s->block_lanes * nnref_size_of(s->sum_t);
    int64_t packing = nnref_packing_bytes(s), pending = nnref_pending_bytes(s);
    int64_t partial = s->slices > 1 ? s->band * row : 0, zp_sums = corrects_bias(s) ? s->taps * row : 0;
    int64_t each = packing + pending + partial + zp_sums + row;
    worker *workers = nnref_try_temporary(x, threads, sizeof(worker) + (size_t)each);

    for (int i = 0; workers && i < threads; i++) {
        worker *w = &workers[i];
        w->block = (nnref_block){.number = -1};
        w->packing_room = (char *)(workers + threads) + i * each;
        w->pending_room = w->packing_room + packing;
        w->partial = w->pending_room + pending;
        w->zp_sums = (uint32_t *)(w->partial + partial);
        w->corrected_bias = (uint32_t *)(w->partial + partial + zp_sums);
    }
    return workers;
}

static bool run_scheme(const nnref_args *x, const nnref_scheme *scheme)
{
    plan p = {*scheme};
    const nnref_scheme *s = &p.s;
    const nnref_conv *conv = s->conv;

    if (!nnref_pixels_sort(x, conv->axis, conv->batch, &p.pixels))
        return false;
    p.input = nnref_pack_input(x, s, &p.input_at);
    p.bias = p.input ? nnref_pack_bias(x, s) : NULL;
    p.workers = p.bias ? new_workers(x, s, nnref_thread_count(x)) : NULL;
    if (!p.workers)
        return false;
    p.input_is_short = s->exact_sum != s->sum && nnref_is_short(s, conv->input.dtype, p.input, conv->input.count);
    p.kept = nnref_keep_weights(x, s);
    p.bands = nnref_div_ceil(p.pixels.count, s->band);
    double items = (double)s->columns * (double)p.bands;
    double steps = (double)conv->output.count * nnref_most_taps(conv->axis) * (double)conv->in_channels / items;
    return nnref_try_ranges(x, s->columns * p.bands, steps, run_range, &p);
}

/* If a REQUIRE of the scaler fails, it needs the sums after all, to say where. */
bool nnref_tuned_conv(const nnref_args *x, const nnref_conv *conv)
{
    nnref_scheme unscaled;

    if (!nnref_scheme_choose(x, conv, &unscaled))
        return false;
    nnref_scheme scaled = unscaled;
    if (nnref_scheme_add_scaling(x, &scaled) && run_scheme(x, &scaled)) {
        x->scaler->is_done = true;
        return true;
    }
    return run_scheme(x, &unscaled);
}

bool nnref_tuned_fused_conv(const nnref_args *x, const nnref_conv *conv)
{
    nnref_scheme s;

    if (!nnref_scheme_choose(x, conv, &s) || !s.loops->has_fma || s.exact_sum != NNREF_SUM_FP32_EXACT)
        return false;
    s.sum = s.exact_sum;
    return run_scheme(x, &s);
}
