/* Pools and reductions: a row of channels takes in one tap after another, by the loops of the elementwise operators. */
#include "tuned/drivers.h"
#include "tuned/move.h"
#include "tuned/pixels.h"

typedef struct plan {
    nnref_pool pool; /* with channels that are dense in the input */
    nnref_row_op op;
    nnref_value start;
    bool averages;
    nnref_pixels pixels;
    int64_t chunks; /* of channels */
} plan;

static bool take_tap(const nnref_loops *loops, const plan *p, int64_t at, char *acc, int64_t count)
{
    const nnref_pool *pool = &p->pool;
    nnref_buffer buffer;
    const char *rows[] = {acc, nnref_row_read(loops, pool->input.dtype, nnref_address(&pool->input, at), p->op.dtype,
                                              count, (int32_t)pool->input_zp, buffer.bytes)};

    if (!loops->apply(&p->op, rows, acc, count))
        return false;
    if (pool->acc_t != p->op.dtype) {
        loops->narrow(p->op.dtype, acc, pool->acc_t, buffer.bytes, count);
        loops->widen(pool->acc_t, buffer.bytes, p->op.dtype, acc, count, 0);
    }
    return true;
}

static bool take_taps(const nnref_loops *loops, const plan *p, const nnref_cursor *c, int64_t at, char *acc,
                      int64_t count)
{
    const int64_t *stride = p->pool.input_at.axis;

    for (int64_t d = 0; d < c->taps[0]->count; d++)
        for (int64_t h = 0; h < c->taps[1]->count; h++)
            for (int64_t w = 0; w < c->taps[2]->count; w++)
                if (!take_tap(loops, p,
                              at + d * c->taps[0]->in_step * stride[0] + h * c->taps[1]->in_step * stride[1] +
                                  w * c->taps[2]->in_step * stride[2],
                              acc, count))
                    return false;
    return true;
}

/* AVG_POOL2D's reciprocal_scale and apply_scale_32. */
static bool divide_integers(const nnref_loops *loops, const nnref_pool *pool, int64_t taps, char *acc, int64_t count)
{
    const nnref_traits *out = &nnref_dtypes[pool->output.dtype];
    int32_t multiplier[NNREF_MAX_LANES], shift[NNREF_MAX_LANES], k = 0;

    while (INT64_C(1) << k < taps)
        k++;
    for (int i = 0; i < NNREF_MAX_LANES; i++) {
        multiplier[i] = (int32_t)((((INT64_C(1) << 30) + 1) << k) / taps);
        shift[i] = 30 + k;
    }
    return loops->scale(&(nnref_scaling){multiplier, shift, NNREF_MAX_LANES, false, (int32_t)pool->output_zp,
                                         (int32_t)out->min, (int32_t)out->max},
                        acc, acc, count);
}

static bool divide(const nnref_loops *loops, const nnref_pool *pool, int64_t taps, char *acc, int64_t count)
{
    if (taps == 0 || taps > 1 << 24) /* fp32 must hold it */
        return false;
    if (pool->acc_t == NNREF_INT32)
        return divide_integers(loops, pool, taps, acc, count);
    if (pool->acc_t == NNREF_FP32)
        for (int64_t i = 0; i < count; i++)
            ((nnref_f32 *)acc)[i] /= (float)taps;
    else if (pool->acc_t == NNREF_FP64)
        for (int64_t i = 0; i < count; i++)
            ((nnref_f64 *)acc)[i] /= (double)taps;
    else
        for (int64_t i = 0; i < count; i++)
            ((nnref_f32 *)acc)[i] = (float)nnref_round(pool->acc_t, ((nnref_f32 *)acc)[i] / (double)taps);
    return true;
}

static bool fold_chunk(const nnref_loops *loops, const plan *p, const nnref_cursor *c, int64_t channel)
{
    const nnref_pool *pool = &p->pool;
    int64_t count = nnref_min(pool->channels - channel, NNREF_CHUNK), stride = pool->output_at.channel;
    size_t size = (size_t)nnref_size_of(pool->output.dtype);
    char *to = nnref_address(&pool->output, c->output + channel * stride);
    nnref_buffer acc, narrowed;

    nnref_row_fill((const char *)&p->start, nnref_size_of(p->op.dtype), acc.bytes,
                   nnref_div_ceil(count, NNREF_MAX_LANES) * NNREF_MAX_LANES);
    if (!take_taps(loops, p, c, c->input + channel, acc.bytes, count) ||
        (p->averages &&
         !divide(loops, pool, c->taps[0]->count * c->taps[1]->count * c->taps[2]->count, acc.bytes, count)))
        return false;
    loops->narrow(p->op.dtype, acc.bytes, pool->output.dtype, stride == 1 ? to : narrowed.bytes, count);
    for (int64_t i = 0; stride != 1 && i < count; i++)
        nnref_store_bits(to, size, i * stride, nnref_load_bits(narrowed.bytes, size, i));
    return true;
}

/* An item is one pixel of one chunk of channels. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;

    (void)thread;
    while (begin < end) {
        int64_t channel = begin / p->pixels.count * NNREF_CHUNK;
        nnref_cursor c = nnref_cursor_at(&p->pixels, begin % p->pixels.count, &p->pool.input_at, &p->pool.output_at);
        for (int64_t last = nnref_min(begin + c.left, end); begin < last; begin++, nnref_cursor_next(&c))
            if (!fold_chunk(nnref_loops_of(x), p, &c, channel))
                return false;
    }
    return true;
}

static bool put_channels_last(const nnref_args *x, nnref_pool *pool)
{
    nnref_layout at = nnref_channels_last(1, pool->channels, pool->axis[0].in, pool->axis[1].in, pool->axis[2].in);
    nnref_view moved = {0};
    nnref_move move;

    if (nnref_has_room(x, (double)nnref_view_bytes(&pool->input)))
        moved = nnref_temporary_like(x->job, &pool->input, pool->input.dtype);
    if (!moved.data)
        return false;
    nnref_move_begin(&move, moved.dtype);
    nnref_move_add(&move, pool->batch, pool->input_at.batch, at.batch);
    for (int i = 0; i < NNREF_AXES; i++)
        nnref_move_add(&move, pool->axis[i].in, pool->input_at.axis[i], at.axis[i]);
    nnref_move_add(&move, pool->channels, pool->input_at.channel, 1);
    nnref_move_run(nnref_loops_of(x), &move, pool->input.data, moved.data);
    pool->input = moved;
    pool->input_at = at;
    return true;
}

/* Sets the row's type and first value. False for types that the rows cannot follow. */
static bool choose_rows(plan *p)
{
    nnref_pool *pool = &p->pool;
    nnref_function function = p->op.function;
    nnref_dtype in_t = pool->input.dtype, row_t = nnref_row_type(in_t);
    nnref_value start = nnref_int(function == NNREF_FN_AND);

    if (function == NNREF_FN_MAXIMUM || function == NNREF_FN_MINIMUM)
        start = nnref_extreme_start(in_t, function == NNREF_FN_MAXIMUM, p->op.nan_mode);
    if (function == NNREF_FN_MUL)
        start = nnref_real(1);
    if (function != NNREF_FN_ADD && function != NNREF_FN_MUL)
        pool->acc_t = row_t;
    if (function != NNREF_FN_ADD || row_t != NNREF_INT32)
        pool->input_zp = 0;
    if (!row_t || nnref_row_type(pool->output.dtype) != row_t || (in_t == NNREF_INT32 && pool->input_zp))
        return false;
    p->op.dtype = row_t;
    nnref_store(&(nnref_view){row_t, .data = &p->start}, 0, start);
    if (row_t == NNREF_INT32)
        return pool->acc_t == row_t && function != NNREF_FN_MUL;
    return pool->acc_t == row_t || pool->acc_t == in_t || (pool->acc_t == NNREF_FP16 && nnref_size_of(in_t) == 1);
}

static bool fold(const nnref_args *x, plan *p)
{
    nnref_pool *pool = &p->pool;

    if (pool->input.count == 0 || pool->output.count == 0 || !choose_rows(p) ||
        !nnref_pixels_sort(x, pool->axis, pool->batch, &p->pixels) ||
        (pool->channels > 1 && pool->input_at.channel != 1 && !put_channels_last(x, pool)))
        return false;
    p->chunks = nnref_div_ceil(pool->channels, NNREF_CHUNK);
    return nnref_try_ranges(x, p->chunks * p->pixels.count,
                            nnref_most_taps(pool->axis) * (double)pool->channels / (double)p->chunks, run_range, p);
}

bool nnref_tuned_pool(const nnref_args *x, const nnref_pool *pool)
{
    bool averages = pool->kind == NNREF_POOL_AVERAGE;
    plan p = {*pool, {averages ? NNREF_FN_ADD : NNREF_FN_MAXIMUM, .nan_mode = pool->nan_mode}, .averages = averages};

    return (averages || pool->kind == NNREF_POOL_MAX) && fold(x, &p);
}

/* The lines are the channels of a pool whose one window is the whole axis. */
bool nnref_tuned_reduce(const nnref_args *x, const nnref_split *split, nnref_function function, int nan_mode)
{
    bool is_last = split->right == 1;
    plan p = {{.axis = {NNREF_UNIT_AXIS, NNREF_UNIT_AXIS, NNREF_UNIT_AXIS},
               .batch = is_last ? 1 : split->left,
               .channels = is_last ? split->left : split->right,
               .input = x->in[0],
               .output = x->out[0],
               .input_at = {split->length * split->right, 0, is_last ? split->length : 1, {0, 0, split->right}},
               .output_at = {split->right, 0, 1},
               .acc_t = x->acc_t},
              {function, .nan_mode = nan_mode}};

    p.pool.axis[2].in = p.pool.axis[2].kernel = split->length;
    return function != NNREF_FN_OTHER && fold(x, &p);
}
