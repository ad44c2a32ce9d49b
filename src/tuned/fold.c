/* Pools and reductions. They see their input as a depthwise convolution does, and have its pixels. */
#include "tuned/drivers.h"
#include "tuned/pixels.h"
#include "tuned/scheme.h"

typedef struct plan {
    nnref_pool pool;
    nnref_fold fold; /* without taps */
    bool averages;
    nnref_dtype row_t;
    const char *input;
    nnref_layout input_at;
    nnref_pixels pixels;
} plan;

/* AVG_POOL2D's reciprocal_scale and apply_scale_32. */
static bool divide_integers(const nnref_loops *loops, const nnref_pool *pool, int64_t taps, char *acc, int64_t count)
{
    const nnref_format *out = &nnref_dtypes[pool->output.dtype];
    int32_t multiplier[NNREF_MAX_LANES], shift[NNREF_MAX_LANES], k = 0;

    while (INT64_C(1) << k < taps)
        k++;
    for (int i = 0; i < NNREF_MAX_LANES; i++) {
        multiplier[i] = (int32_t)((((INT64_C(1) << 30) + 1) << k) / taps);
        shift[i] = 30 + k;
    }
    return loops->scale(&(nnref_scaling){multiplier, shift, NNREF_MAX_LANES, NNREF_SCALE_ONCE, (int32_t)pool->output_zp,
                                         (int32_t)out->min, (int32_t)out->max},
                        acc, acc, count);
}

/* The loop itself divides the sums of fp32 and fp64. */
static bool divide(const nnref_loops *loops, const nnref_pool *pool, int64_t taps, char *acc, int64_t count)
{
    if (taps == 0 || taps > 1 << 24) /* fp32 must hold it */
        return false;
    if (pool->acc_t == NNREF_INT32)
        return divide_integers(loops, pool, taps, acc, count);
    for (int64_t i = 0; pool->acc_t == NNREF_FP16 && i < count; i++)
        ((nnref_f32 *)acc)[i] = (float)nnref_round(NNREF_FP16, ((nnref_f32 *)acc)[i] / (double)taps);
    return true;
}

/* One chunk of the channels of `pixels` pixels that have the same taps. */
static bool fold_pixels(const nnref_loops *loops, const plan *p, const nnref_fold *f, nnref_cursor *c, int64_t pixels,
                        int64_t channel)
{
    const nnref_pool *pool = &p->pool;
    int64_t count = nnref_min(pool->channels - channel, NNREF_CHUNK), stride = pool->output_at.channel;
    int64_t size = nnref_size_of(pool->output.dtype);
    bool direct = pool->output.dtype == p->row_t && stride == 1 && count * size % loops->panel_width == 0;
    nnref_buffer buffer, narrowed;

    for (; pixels > 0; pixels--, nnref_cursor_next(c)) {
        char *to = nnref_address(&pool->output, c->output + channel * stride), *acc = direct ? to : buffer.bytes;
        if (!loops->fold(f, p->input + (c->input + channel) * nnref_size_of(p->row_t), acc, count) ||
            (p->averages && !divide(loops, pool, f->divisor, acc, count)))
            return false;
        if (!direct)
            loops->narrow(p->row_t, acc, pool->output.dtype, stride == 1 ? to : narrowed.bytes, count);
        for (int64_t i = 0; stride != 1 && i < count; i++)
            nnref_store_bits(to, (size_t)size, i * stride, nnref_load_bits(narrowed.bytes, (size_t)size, i));
    }
    return true;
}

/* An item is one pixel of one chunk of channels. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    nnref_fold f = p->fold;

    (void)thread;
    while (begin < end) {
        int64_t channel = begin / p->pixels.count * NNREF_CHUNK;
        nnref_cursor c = nnref_cursor_at(&p->pixels, begin % p->pixels.count, &p->input_at, &p->pool.output_at);
        for (int i = 0; i < NNREF_AXES; i++) {
            f.count[i] = c.taps[i]->count;
            f.step[i] = f.count[i] > 1 ? c.taps[i]->in_step * p->input_at.axis[i] * nnref_size_of(p->row_t) : 0;
        }
        f.divisor = p->averages ? f.count[0] * f.count[1] * f.count[2] : 0;
        int64_t pixels = nnref_min(c.left, end - begin);
        if (!fold_pixels(nnref_loops_of(x), p, &f, &c, pixels, channel))
            return false;
        begin += pixels;
    }
    return true;
}

static const char *pack_input(const nnref_args *x, plan *p)
{
    const nnref_pool *pool = &p->pool;
    const nnref_loops *loops = nnref_loops_of(x);
    nnref_conv c = {{pool->axis[0], pool->axis[1], pool->axis[2]},
                    pool->batch,
                    pool->channels,
                    1,
                    1,
                    pool->input,
                    .input_at = pool->input_at};
    nnref_scheme s = {&c,
                      loops,
                      .input_t = p->row_t,
                      .lanewise = true,
                      .lanes = pool->channels,
                      .width = loops->panel_width / nnref_size_of(p->row_t)};

    c.input_at.group = pool->input_at.channel;
    c.input_zp = p->averages && p->row_t == NNREF_INT32 ? pool->input_zp : 0;
    return nnref_pack_input(x, &s, &p->input_at);
}

/* False for types that the loops cannot follow. */
static bool choose_types(plan *p)
{
    nnref_fold *f = &p->fold;
    nnref_dtype in_t = p->pool.input.dtype, row_t = p->row_t = nnref_row_type(in_t);

    f->acc_t = f->function == NNREF_FN_ADD || f->function == NNREF_FN_MUL ? p->pool.acc_t : row_t;
    f->start = nnref_fold_start(in_t, f->function, f->nan_mode);
    if (!row_t || nnref_row_type(p->pool.output.dtype) != row_t || (in_t == NNREF_INT32 && p->pool.input_zp))
        return false;
    return f->acc_t == row_t ||
           (f->acc_t == NNREF_FP16 && row_t == NNREF_FP32 && (in_t == NNREF_FP16 || nnref_size_of(in_t) == 1));
}

static bool fold(const nnref_args *x, plan *p)
{
    const nnref_pool *pool = &p->pool;
    int64_t chunks = nnref_div_ceil(pool->channels, NNREF_CHUNK);

    if (pool->input.count == 0 || pool->output.count == 0 || !choose_types(p) ||
        !nnref_pixels_sort(x, pool->axis, pool->batch, &p->pixels))
        return false;
    p->input = pack_input(x, p);
    return p->input &&
           nnref_try_ranges(x, chunks * p->pixels.count,
                            nnref_most_taps(pool->axis) * (double)pool->channels / (double)chunks, run_range, p);
}

bool nnref_tuned_pool(const nnref_args *x, const nnref_pool *pool)
{
    bool averages = pool->kind == NNREF_POOL_AVERAGE;
    plan p = {*pool, {averages ? NNREF_FN_ADD : NNREF_FN_MAXIMUM, .nan_mode = pool->nan_mode}, averages};

    return (averages || pool->kind == NNREF_POOL_MAX) && fold(x, &p);
}

/* The lines are the channels of a pool whose one window is the whole axis. */
bool nnref_tuned_reduce(const nnref_args *x, const nnref_split *split, nnref_function function, int nan_mode)
{
    bool is_last = split->right == 1;
    plan p = {.pool = {.axis = {NNREF_UNIT_AXIS, NNREF_UNIT_AXIS, NNREF_UNIT_AXIS},
                       .batch = is_last ? 1 : split->left,
                       .channels = is_last ? split->left : split->right,
                       .input = x->in[0],
                       .output = x->out[0],
                       .input_at = {split->length * split->right, 0, is_last ? split->length : 1, {0, 0, split->right}},
                       .output_at = {split->right, 0, 1},
                       .acc_t = x->acc_t},
              .fold = {function, .nan_mode = nan_mode}};

    p.pool.axis[2].in = p.pool.axis[2].kernel = split->length;
    return function != NNREF_FN_OTHER && fold(x, &p);
}
