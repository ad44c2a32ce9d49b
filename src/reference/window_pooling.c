/* The one pooling loop. */
#include "families/convert.h"
#include "families/window.h"

typedef struct pooled {
    nnref_value acc;
    int64_t taken, best; /* how many cells so far, and which of them was the first maximum */
} pooled;

static void take_maximum(const nnref_pool *p, pooled *w, nnref_value value)
{
    nnref_value old = w->acc;

    w->acc = nnref_extreme(p->input.dtype, true, old, value, p->nan_mode);
    bool still_nan = nnref_is_float(p->input.dtype) && isnan(old.f) && isnan(w->acc.f);
    if (w->acc.i != old.i && !still_nan)
        w->best = w->taken;
    w->taken++;
}

static bool take(const nnref_pool *p, pooled *w, nnref_value value)
{
    if (p->kind == NNREF_POOL_MAX) {
        take_maximum(p, w, value);
        return true;
    }
    if (p->kind != NNREF_POOL_AVERAGE)
        value.f = p->p == 2 ? value.f * value.f : pow(fabs(value.f), p->p);
    else if (!nnref_is_float(p->acc_t))
        value.i -= p->input_zp;
    return nnref_add(p->acc_t, &w->acc, value);
}

static bool take_taps(const nnref_pool *p, const nnref_taps *taps, int axis, pooled *w, int64_t at)
{
    if (axis == NNREF_AXES)
        return take(p, w, nnref_load(&p->input, at));
    for (int64_t j = 0; j < taps[axis].count; j++)
        if (!take_taps(p, taps, axis + 1, w, at + (taps[axis].in + j * taps[axis].in_step) * p->input_at.axis[axis]))
            return false;
    return true;
}

/* AVG_POOL2D's integer division: reciprocal_scale, then apply_scale_32. */
static bool divide_integer(const nnref_pool *p, nnref_value *acc, int64_t count, nnref_fault *fault)
{
    const nnref_format *out = &nnref_dtypes[p->output.dtype];
    int k = 0;

    if (count > UINT32_MAX)
        return nnref_unpredictable(fault, "sum.overflow", "the window has %" PRId64 " elements", count);
    while (INT64_C(1) << k < count)
        k++;
    if (!nnref_scale_32(&acc->i, (((INT64_C(1) << 30) + 1) << k) / count, 30 + k, false, fault))
        return false;
    acc->i = nnref_clip(acc->i + p->output_zp, out->min, out->max);
    return true;
}

/* The number of cell `best` of a window in batch item `n` and channel `c`. */
static int64_t index_of(const nnref_pool *p, const nnref_taps *taps, int64_t best, int64_t n, int64_t c)
{
    int64_t offset = c * p->input_at.channel, in_plane = 0, by_column = 0, plane = 1;
    uint64_t in_kernel = 0, kernel = 1;

    for (int i = NNREF_AXES - 1; i >= 0; best /= taps[i--].count) {
        int64_t j = best % taps[i].count, in = taps[i].in + j * taps[i].in_step;
        offset += in * p->input_at.axis[i];
        in_plane += in * plane;
        by_column = by_column * p->axis[i].in + in;
        in_kernel += (uint64_t)(taps[i].tap + j * taps[i].tap_step) * kernel;
        plane *= p->axis[i].in;
        kernel *= (uint64_t)p->axis[i].kernel;
    }
    const int64_t numbers[] = {[NNREF_INDEX_TENSOR] = n * p->input_at.batch + offset,
                               [NNREF_INDEX_COLUMN_MAJOR] = (n * p->channels + c) * plane + by_column,
                               [NNREF_INDEX_BATCH_ITEM] = offset,
                               [NNREF_INDEX_PLANE] = in_plane,
                               [NNREF_INDEX_KERNEL] = (int64_t)in_kernel};
    return numbers[p->index_mode];
}

static double divisor_of(const nnref_pool *p, int64_t index, int64_t count)
{
    double divisor = 1;

    if (p->divisor == NNREF_EXCLUDE_PAD)
        return p->rounds_count ? nnref_round(p->acc_t, (double)count) : (double)count;
    for (int i = 0; i < NNREF_AXES; i++) {
        nnref_axis padded = p->axis[i];
        padded.in += padded.pad + p->pad_after[i];
        padded.pad = 0;
        nnref_taps taps = nnref_taps_at(&padded, nnref_coordinate(index, p->output_at.axis[i], padded.out));
        divisor *= (double)(p->divisor == NNREF_WHOLE_KERNEL ? padded.kernel : taps.count);
    }
    return divisor;
}

/* TOSA 1.0.2 narrows the count to the input's type first, which fp8 cannot hold; the precision rules do not. */
static double finish_sum(const nnref_pool *p, double sum, int64_t index, int64_t count)
{
    if (p->kind != NNREF_POOL_LP)
        sum = nnref_round(p->acc_t, sum / divisor_of(p, index, count));
    if (p->kind == NNREF_POOL_AVERAGE)
        return sum;
    return p->p == 2 ? sqrt(sum) : pow(sum, 1 / p->p);
}

static bool pool_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_pool *p = plan;
    int64_t n = nnref_coordinate(index, p->output_at.batch, p->batch);
    int64_t c = nnref_coordinate(index, p->output_at.channel, p->channels), count = 1;
    bool maximum = p->kind == NNREF_POOL_MAX;
    pooled w = {maximum ? nnref_extreme_start(p->input.dtype, true, p->nan_mode) : nnref_int(0)};
    nnref_taps taps[NNREF_AXES];

    (void)x;
    for (int i = 0; i < NNREF_AXES; i++) {
        taps[i] = nnref_taps_at(&p->axis[i], nnref_coordinate(index, p->output_at.axis[i], p->axis[i].out));
        count *= taps[i].count;
    }
    if (count == 0)
        w.acc =
            maximum && !p->empty_is_zero ? nnref_extreme_start(p->input.dtype, true, NNREF_PROPAGATE) : nnref_int(0);
    else if (!take_taps(p, taps, 0, &w, n * p->input_at.batch + c * p->input_at.channel))
        return nnref_unpredictable(fault, "sum.overflow", "a partial sum is %" PRId64 ", outside %s", w.acc.i,
                                   nnref_dtype_name(p->acc_t));
    else if (!maximum && nnref_is_float(p->acc_t))
        w.acc.f = finish_sum(p, w.acc.f, index, count);
    else if (!maximum && !divide_integer(p, &w.acc, count, fault))
        return false;
    nnref_store(&p->output, index, w.acc);
    if (p->indices.count)
        nnref_store(&p->indices, index, nnref_int(count ? index_of(p, taps, w.best, n, c) : -1));
    return true;
}

static bool suits_tuned_kernels(const nnref_pool *p)
{
    if (p->kind > NNREF_POOL_AVERAGE || p->divisor != NNREF_EXCLUDE_PAD || p->indices.count || !p->output.count)
        return false;
    if (p->rounds_count && nnref_is_float(p->acc_t) && nnref_most_taps(p->axis) > ldexp(2, nnref_dtypes[p->acc_t].frac))
        return false; /* some count may not be a value of the type */
    for (int i = 0; i < NNREF_AXES; i++)
        for (int64_t out = 0; out < p->axis[i].out; out++)
            if (nnref_taps_at(&p->axis[i], out).count == 0)
                return false;
    return true;
}

nnref_status nnref_pool_windows(const nnref_args *x, const nnref_pool *pool)
{
    if (x->tuned && suits_tuned_kernels(pool) && x->tuned->pool(x, pool))
        return nnref_job_status(x->job);
    return nnref_for_each(x, pool->output.count, nnref_most_taps(pool->axis), pool_one, pool);
}
