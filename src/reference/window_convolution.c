/* The one convolution. */
#include "core/strips.h"
#include "families/window.h"
#include "reference/window_device.h"

typedef struct dot {
    nnref_value acc;
    int64_t non_finite; /* weights met */
    const nnref_weight_change *change;
} dot;

typedef struct plan {
    const nnref_conv *conv;
    const int64_t *non_finite; /* for each output channel, its infinite and NaN weights; NULL unless on magnitudes */
} plan;

static double changed(const nnref_weight_change *change, nnref_dtype acc_t, double weight)
{
    union {
        double wide;
        float single;
    } cell;
    nnref_view view = {acc_t, .count = 1, .data = &cell};

    nnref_store(&view, 0, nnref_real(weight));
    change->apply(change->how, &view);
    return nnref_load(&view, 0).f;
}

static bool add_channels(const nnref_conv *c, dot *sum, int64_t input_at, int64_t weight_at)
{
    bool is_float = nnref_is_float(c->acc_t);

    for (int64_t ic = 0; ic < c->in_channels; ic++) {
        nnref_value value = nnref_load(&c->input, input_at + ic * c->input_at.channel);
        nnref_value weight = nnref_load(&c->weight, weight_at + ic * c->weight_at.channel);
        if (is_float) {
            sum->non_finite += !isfinite(weight.f);
            weight.f = sum->change ? changed(sum->change, c->acc_t, weight.f) : weight.f;
        } else {
            value.i -= c->input_zp;
            weight.i -= c->weight_zp;
        }
        if (!nnref_add(c->acc_t, &sum->acc, nnref_mul(c->acc_t, value, weight)))
            return false;
    }
    return true;
}

static bool add_taps(const nnref_conv *c, const nnref_taps *taps, int axis, dot *sum, int64_t input_at,
                     int64_t weight_at)
{
    if (axis == NNREF_AXES)
        return add_channels(c, sum, input_at, weight_at);
    const nnref_taps *t = &taps[axis];
    for (int64_t j = 0; j < t->count; j++)
        if (!add_taps(c, taps, axis + 1, sum, input_at + (t->in + j * t->in_step) * c->input_at.axis[axis],
                      weight_at + (t->tap + j * t->tap_step) * c->weight_at.axis[axis]))
            return false;
    return true;
}

static bool convolve_one(const nnref_args *x, const void *data, int64_t index, nnref_fault *fault)
{
    const plan *p = data;
    const nnref_conv *c = p->conv;
    int64_t n = nnref_coordinate(index, c->output_at.batch, c->batch);
    int64_t g = nnref_coordinate(index, c->output_at.group, c->groups);
    int64_t oc = nnref_coordinate(index, c->output_at.channel, c->out_channels), channel = g * c->out_channels + oc;
    nnref_dtype out_t = c->output.dtype;
    nnref_taps taps[NNREF_AXES];
    dot sum = {.change = x->weight_change};

    for (int i = 0; i < NNREF_AXES; i++)
        taps[i] = nnref_taps_at(&c->axis[i], nnref_coordinate(index, c->output_at.axis[i], c->axis[i].out));
    if (!add_taps(c, taps, 0, &sum, n * c->input_at.batch + g * c->input_at.group,
                  oc * c->weight_at.batch + g * c->weight_at.group))
        return nnref_unpredictable(fault, "sum.overflow", "a partial sum is %" PRId64 ", outside %s", sum.acc.i,
                                   nnref_dtype_name(c->acc_t));
    if (p->non_finite && sum.non_finite < p->non_finite[channel])
        sum.acc.f = NAN; /* tosa_extra_multiplies: a pad's zero times such a weight */
    if (nnref_is_float(out_t))
        sum.acc.f = nnref_round(out_t, sum.acc.f);
    if (c->bias.dtype && !nnref_add(out_t, &sum.acc, nnref_load(&c->bias, c->bias.count == 1 ? 0 : channel)))
        return nnref_unpredictable(fault, "sum.overflow", "the sum with the bias is %" PRId64 ", outside %s", sum.acc.i,
                                   nnref_dtype_name(out_t));
    nnref_store(&c->output, index, sum.acc);
    return true;
}

/* NULL if every weight is finite. */
static const int64_t *count_non_finite(const nnref_args *x, const nnref_conv *c)
{
    int64_t *counts = NULL;

    if (!nnref_is_float(c->weight.dtype) || isfinite(nnref_magnitudes_of(&c->weight).greatest))
        return NULL;
    for (int64_t i = 0; i < c->weight.count; i++) {
        if (isfinite(nnref_load_real(&c->weight, i)))
            continue;
        counts = counts ? counts : NNREF_NEW(&x->job->scratch, int64_t, (size_t)(c->groups * c->out_channels));
        if (!counts)
            return NULL;
        counts[nnref_coordinate(i, c->weight_at.group, c->groups) * c->out_channels +
               nnref_coordinate(i, c->weight_at.batch, c->out_channels)]++;
    }
    return counts;
}

nnref_status nnref_convolve(const nnref_args *x, const nnref_conv *conv)
{
    plan p = {conv, x->on_magnitudes ? count_non_finite(x, conv) : NULL};

    if (nnref_runs_on_device(x, conv))
        return nnref_convolve_on_device(x, conv);
    if (!p.non_finite && conv->input.count && conv->output.count && x->tuned && x->tuned->conv(x, conv))
        return nnref_job_status(x->job);
    return nnref_for_each(x, conv->output.count, nnref_most_taps(conv->axis) * (double)conv->in_channels, convolve_one,
                          &p);
}
