/* nn.resize. Interpolation goes one axis at a time in fp64, and rounds once at the end. */
#include "reference/accuracies.h"
#include "reference/estimate.h"
#include "reference/layers.h"
#include "reference/quant.h"

static bool is_unchanged(const nnref_args *x, int32_t axis)
{
    const nnref_resized_axis *r = &((const nnref_resample_attrs *)x->attrs)->along[axis];

    return r->numerator == r->denominator && r->start == 0 && r->end == 1;
}

/* position / scale. With a scale that was given in fp32, a nearest sample must not hang on the scale's own rounding:
 * 1 over the fp32 value of 1 / 3 is 3. */
static double unscaled(const nnref_resample_attrs *a, int32_t axis, double position)
{
    double quotient = position * a->along[axis].denominator / a->along[axis].numerator;

    return a->mode == NNREF_NEAREST && a->fp32_scales && fabs(quotient) < 0x1p22 ? (float)quotient : quotient;
}

/* Where an output index lies in the input; NaN if a crop puts it outside. */
static double coordinate(const nnref_args *x, int32_t axis, int64_t index)
{
    const nnref_resample_attrs *a = x->attrs;
    const nnref_resized_axis *r = &a->along[axis];
    double o = (double)index, in = (double)x->in[0].shape[axis], whole = (double)x->out[0].shape[axis];
    double out = a->fractional_length ? in * r->numerator / r->denominator : whole;

    switch (a->coordinates) {
    case NNREF_HALF_PIXEL:
        return unscaled(a, axis, o + 0.5) - 0.5;
    case NNREF_HALF_PIXEL_SYMMETRIC:
        return (in - 1) / 2 + unscaled(a, axis, o - (whole - 1) / 2);
    case NNREF_PYTORCH_HALF_PIXEL:
        return out > 1 ? unscaled(a, axis, o + 0.5) - 0.5 : 0;
    case NNREF_TF_HALF_PIXEL_FOR_NN:
        return unscaled(a, axis, o + 0.5);
    case NNREF_ALIGN_CORNERS:
        return out > 1 ? o * (in - 1) / (out - 1) : 0;
    case NNREF_ASYMMETRIC:
        return unscaled(a, axis, o);
    default:
        break;
    }
    /* In this form, the last sample of a roi that ends at 1 is exactly the last element. */
    double at =
        out > 1 ? (r->start * (out - 1 - o) + r->end * o) * (in - 1) / (out - 1) : (r->start + r->end) * (in - 1) / 2;
    return at >= 0 && at <= in - 1 ? at : NAN;
}

static int64_t nearest_source(const nnref_args *x, int32_t axis, int64_t index)
{
    const nnref_resample_attrs *a = x->attrs;
    bool shrinks = a->along[axis].numerator < a->along[axis].denominator;

    if (is_unchanged(x, axis))
        return index;
    double at = coordinate(x, axis, index);
    if (isnan(at))
        return -1;
    if (a->nearest_mode == NNREF_ROUND_PREFER_FLOOR)
        at = ceil(at - 0.5);
    else if (a->nearest_mode == NNREF_ROUND_PREFER_CEIL)
        at = floor(at + 0.5);
    else if (a->nearest_mode == NNREF_NEAREST_CEIL || (a->nearest_mode == NNREF_CEIL_IF_SHRINKING && shrinks))
        at = ceil(at);
    return nnref_clip(nnref_saturate(NNREF_INT64, floor(at)), 0, x->in[0].shape[axis] - 1);
}

/* The filter: a triangle, or Keys's cubic. */
static double weight_at(const nnref_resample_attrs *a, double distance)
{
    double d = fabs(distance), k = a->cubic_coeff_a;

    if (a->mode == NNREF_LINEAR)
        return fmax(1 - d, 0);
    if (d < 1)
        return ((k + 2) * d - (k + 3)) * d * d + 1;
    return d < 2 ? k * (d - 1) * (d - 2) * (d - 2) : 0;
}

/* One axis's interpolation. The errors are absent unless `t` is set, and in the first pass. */
typedef struct pass {
    nnref_dtype t;
    int32_t axis;
    nnref_split in;
    nnref_view from, from_error, to, to_error;
} pass;

/* How far an implementation's weight may be off: by the error of the coordinate, and that of the filter. */
static double weight_error(const nnref_args *x, const pass *p, double at, double stretch)
{
    const nnref_resample_attrs *a = x->attrs;
    bool whole_axis = a->coordinates == NNREF_HALF_PIXEL_SYMMETRIC || a->coordinates == NNREF_TF_CROP_AND_RESIZE;
    double unit = p->t == NNREF_FP64 ? 0x1p-52 : 0x1p-23, k = fabs(a->cubic_coeff_a);
    double shift = 2 * unit * (fabs(at) + 1 + (whole_axis ? (double)p->in.length : 0)) / stretch;

    return a->mode == NNREF_LINEAR ? shift + unit : (1.5 + k) * shift + (4 + 16 * k) * unit;
}

/* The weighted sum of the line from `first` on, around `at`. Taps outside it take the nearest edge, or nothing. */
static nnref_estimate sample(const nnref_args *x, const pass *p, int64_t first, double at)
{
    const nnref_resample_attrs *a = x->attrs;
    double stretch = a->antialias ? fmax(a->along[p->axis].denominator / a->along[p->axis].numerator, 1) : 1;
    double slack = p->t ? weight_error(x, p, at, stretch) : 0, weights = 0, nearby = 0, taps = 0;
    double reach = ((a->mode == NNREF_LINEAR ? 1 : 2) + fmin(slack, 1)) * stretch;
    nnref_total sum = {0};

    for (int64_t tap = (int64_t)ceil(at - reach); tap <= (int64_t)floor(at + reach); tap++) {
        int64_t inside = nnref_clip(tap, 0, p->in.length - 1), index = first + inside * p->in.right;
        if (inside != tap && a->exclude_outside)
            continue;
        double weight = weight_at(a, ((double)tap - at) / stretch);
        nnref_estimate value = {nnref_load_real(&p->from, index), nnref_element_or(&p->from_error, index, 0).value};
        if (weight != 0) /* so that an infinity beside the sample does not make it NaN */
            nnref_total_add_product(&sum, value, weight);
        weights += weight;
        nearby += isfinite(value.value) ? fabs(value.value) : 0;
        taps++;
    }
    nnref_estimate y = nnref_total_of(p->t, &sum);
    y.error += slack * nearby;
    if (!a->antialias && !a->exclude_outside)
        return (nnref_estimate){y.value, y.error + nnref_inexact(p->t, nnref_exactly(sum.magnitude), 0.5).error};
    return nnref_over(p->t, y, (nnref_estimate){weights, slack * taps});
}

static bool resample_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const pass *p = plan;
    int64_t out = x->out[0].shape[p->axis], line = index / p->in.right / out * p->in.right + index % p->in.right;
    double at = coordinate(x, p->axis, index / p->in.right % out);
    nnref_estimate y = isnan(at) ? nnref_exactly(0) : sample(x, p, nnref_line_start(&p->in, line), at);

    (void)fault;
    nnref_store(&p->to, index, nnref_real(y.value));
    if (p->t)
        nnref_store(&p->to_error, index, nnref_real(y.error));
    return true;
}

/* Leaves the result in `p->from`, whose shape is `shape`. */
static void resample_axis(const nnref_args *x, pass *p, int64_t *shape)
{
    p->in = nnref_split_at(&p->from, p->axis);
    shape[p->axis] = x->out[0].shape[p->axis];
    p->to.count = p->in.left * shape[p->axis] * p->in.right;
    p->to = nnref_temporary_like(x->job, &p->to, NNREF_FP64);
    if (p->t)
        p->to_error = nnref_temporary_like(x->job, &p->to, NNREF_FP64);
    nnref_for_each(x, p->to.count, 4, resample_one, p);
    p->from = p->to;
    p->from_error = p->to_error;
}

static bool is_cropped_away(const nnref_args *x, int64_t index)
{
    const nnref_view *output = &x->out[0];

    if (((const nnref_resample_attrs *)x->attrs)->coordinates != NNREF_TF_CROP_AND_RESIZE)
        return false;
    for (int32_t axis = output->rank - 1; axis >= 0; index /= output->shape[axis--])
        if (isnan(coordinate(x, axis, index % output->shape[axis])))
            return true;
    return false;
}

static bool finish_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const pass *p = plan;
    nnref_estimate y = {nnref_load_real(&p->from, index), nnref_element_or(&p->from_error, index, 0).value};

    (void)fault;
    if (is_cropped_away(x, index))
        y = nnref_exactly(((const nnref_resample_attrs *)x->attrs)->extrapolation_value);
    if (nnref_is_float(x->out_t))
        nnref_store(&x->out[0], index, nnref_outcome(x, y));
    else
        nnref_store_quantized(x, 0, index, 0,
                              p->t ? nnref_whole_within(y.value, y.error, x->mode == NNREF_MODE_BOUNDS)
                                   : nnref_round_whole(y.value, x->rounding.ties));
    return true;
}

static bool has_interval(const nnref_args *x)
{
    return !nnref_is_float(x->out_t) && !nnref_rounding_is_named(x->rounding);
}

static nnref_status interpolate(const nnref_args *x)
{
    int64_t shape[NNREF_MAX_RANK];
    pass p = {nnref_is_float(x->out_t) ? nnref_working_type(x) : NNREF_NO_TYPE, .from = x->in[0]};

    if (has_interval(x) && x->mode != NNREF_MODE_REFERENCE)
        p.t = NNREF_FP32;
    for (int32_t i = 0; i < p.from.rank; i++)
        shape[i] = p.from.shape[i];
    p.from.shape = shape;
    p.to = p.from;
    for (int grows = 0; grows <= 1; grows++)
        for (p.axis = p.from.rank - 1; p.axis >= 0 && !nnref_job_status(x->job); p.axis--)
            if (!is_unchanged(x, p.axis) && (x->out[0].shape[p.axis] > x->in[0].shape[p.axis]) == grows)
                resample_axis(x, &p, shape);
    return nnref_for_each(x, x->out[0].count, 1, finish_one, &p);
}

nnref_status nnref_plain_nn_resize(const nnref_args *x)
{
    const nnref_resample_attrs *a = x->attrs;

    if (a->mode == NNREF_NEAREST)
        return nnref_pick_elements(x, nearest_source, nnref_attr_value(x, a->extrapolation_value));
    return interpolate(x);
}

static void choose_measure(const nnref_args *x, nnref_bound *bound)
{
    if (((const nnref_resample_attrs *)x->attrs)->mode == NNREF_NEAREST)
        bound->measure = NNREF_MEASURE_EXACT;
    else if (has_interval(x))
        bound->measure = NNREF_MEASURE_INTERVAL;
}

const nnref_accuracy nnref_nn_resize_accuracy = {
    "exact for NEAREST; else a dot product for each axis, with weights from fp32 coordinates",
    {NNREF_MEASURE_PRECOMPUTED},
    choose_measure,
    nnref_bounds_from_kernel};
