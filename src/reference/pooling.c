/* The one pooling loop. */
#include "reference/kernels.h"

static bool take(const nnref_pool *p, nnref_value *acc, nnref_value value)
{
    if (p->kind == NNREF_POOL_MAX) {
        *acc = nnref_extreme(p->input.dtype, true, *acc, value, p->nan_mode);
        return true;
    }
    if (!nnref_is_float(p->acc_t))
        value.i -= p->input_zp;
    return nnref_add(p->acc_t, acc, value);
}

static bool take_taps(const nnref_pool *p, const nnref_taps *taps, int axis, nnref_value *acc, int64_t at)
{
    if (axis == NNREF_AXES)
        return take(p, acc, nnref_load(&p->input, at));
    for (int64_t j = 0; j < taps[axis].count; j++)
        if (!take_taps(p, taps, axis + 1, acc, at + (taps[axis].in + j * taps[axis].in_step) * p->input_at.axis[axis]))
            return false;
    return true;
}

/* AVG_POOL2D's integer division: reciprocal_scale, then apply_scale_32. */
static bool divide_integer(const nnref_pool *p, nnref_value *acc, int64_t count, nnref_fault *fault)
{
    const nnref_traits *out = &nnref_dtypes[p->output.dtype];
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

static bool pool_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_pool *p = plan;
    int64_t at = nnref_coordinate(index, p->output_at.batch, p->batch) * p->input_at.batch +
                 nnref_coordinate(index, p->output_at.channel, p->channels) * p->input_at.channel;
    nnref_value acc = p->kind == NNREF_POOL_MAX ? nnref_extreme_start(p->input.dtype, true, p->nan_mode) : nnref_int(0);
    nnref_taps taps[NNREF_AXES];
    int64_t count = 1;

    (void)x;
    for (int i = 0; i < NNREF_AXES; i++) {
        taps[i] = nnref_taps_at(&p->axis[i], nnref_coordinate(index, p->output_at.axis[i], p->axis[i].out));
        count *= taps[i].count;
    }
    if (!take_taps(p, taps, 0, &acc, at))
        return nnref_unpredictable(fault, "sum.overflow", "a partial sum is %" PRId64 ", outside %s", acc.i,
                                   nnref_dtype_name(p->acc_t));
    /* The text narrows the count to the input's type first, which fp8 cannot hold; the precision rules do not. */
    if (p->kind == NNREF_POOL_AVERAGE && nnref_is_float(p->acc_t))
        acc.f = nnref_round(p->acc_t, acc.f / (double)count);
    else if (p->kind == NNREF_POOL_AVERAGE && !divide_integer(p, &acc, count, fault))
        return false;
    nnref_store(&p->output, index, acc);
    return true;
}

nnref_status nnref_pool_windows(const nnref_args *x, const nnref_pool *pool)
{
    if (x->tuned && x->tuned->pool && x->tuned->pool(x, pool))
        return nnref_job_status(x->job);
    return nnref_for_each(x, pool->output.count, nnref_most_taps(pool->axis), pool_one, pool);
}
