/* The pools and convolutions of frameworks, put in terms of the shared geometry. docs/nn-windows.md derives their
 * bounds. */
#include "reference/nn_kernels_window.h"

static int64_t stride_of(const nnref_view *view, int32_t axis)
{
    return nnref_split_at(view, axis).right;
}

static void set_spatial_strides(nnref_layout *layout, const nnref_view *view, int32_t first)
{
    int32_t axes = view->rank - 2;

    for (int32_t i = 0; i < NNREF_AXES; i++) /* an axis that is not there has size 1, and is outermost */
        layout->axis[i] = i < NNREF_AXES - axes ? stride_of(view, first) * view->shape[first]
                                                : stride_of(view, first + i - (NNREF_AXES - axes));
}

static nnref_layout data_layout(const nnref_sliding_attrs *a, const nnref_view *view, int64_t groups)
{
    int32_t axis = nnref_channel_axis(a, view->rank);
    nnref_layout layout = {.batch = stride_of(view, 0), .channel = stride_of(view, axis)};

    layout.group = view->shape[axis] / groups * layout.channel;
    set_spatial_strides(&layout, view, nnref_first_spatial_axis(a));
    return layout;
}

static nnref_layout weight_layout(const nnref_sliding_attrs *a, const nnref_view *weight)
{
    nnref_weight_axes at = nnref_weight_axes_of(a->weight_layout, weight->rank);
    int32_t grouped = at.groups_in ? at.in : at.out;
    nnref_layout layout = {stride_of(weight, at.out), weight->shape[grouped] / a->groups * stride_of(weight, grouped),
                           stride_of(weight, at.in)};

    set_spatial_strides(&layout, weight, at.kernel);
    return layout;
}

static double conv_terms(const nnref_args *x)
{
    int64_t channels = x->out[0].shape[nnref_channel_axis(x->attrs, x->out[0].rank)];

    return (double)x->in[1].count / (double)nnref_max(channels, 1);
}

nnref_status nnref_plain_nn_conv(const nnref_args *x)
{
    const nnref_sliding_attrs *a = x->attrs;
    int32_t axis = nnref_channel_axis(a, x->in[0].rank);
    nnref_product p = {.conv = {.batch = x->in[0].shape[0],
                                .groups = a->groups,
                                .in_channels = x->in[0].shape[axis] / a->groups,
                                .out_channels = x->out[0].shape[axis] / a->groups,
                                .bias = x->in[2],
                                .input_at = data_layout(a, &x->in[0], a->groups),
                                .weight_at = weight_layout(a, &x->in[1]),
                                .output_at = data_layout(a, &x->out[0], a->groups)},
                       .terms = conv_terms(x)};

    memcpy(p.conv.axis, a->axis, sizeof a->axis);
    nnref_select_axis(&p.zp[1], p.conv.weight_at.group, a->groups);
    nnref_select_axis(&p.zp[1], p.conv.weight_at.batch, p.conv.out_channels);
    nnref_select_axis(&p.scale[1], p.conv.output_at.channel, x->out[0].shape[axis]);
    return nnref_run_product(x, &p);
}

static void adjust_conv(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_product_bound(x, bound, conv_terms(x), x->in[2].dtype != NNREF_NO_TYPE);
}

static nnref_status conv_bounds(const nnref_args *x)
{
    return nnref_product_bounds(x, ((const nnref_sliding_attrs *)x->attrs)->local_bound);
}

const nnref_accuracy nnref_nn_conv_accuracy = {
    "a dot product of one output channel's terms", {NNREF_MEASURE_DOT_PRODUCT}, adjust_conv, conv_bounds};

static bool is_padded(const nnref_sliding_attrs *a)
{
    for (int i = 0; i < NNREF_AXES; i++)
        if (a->axis[i].pad || a->pad_after[i])
            return true;
    return false;
}

static double power_of(const nnref_sliding_attrs *a)
{
    return a->kind == NNREF_POOL_LP ? a->p : 2;
}

nnref_status nnref_plain_nn_pool(const nnref_args *x)
{
    const nnref_sliding_attrs *a = x->attrs;
    bool divisor_matters = a->kind != NNREF_POOL_MAX && (is_padded(a) || a->divisor == NNREF_WHOLE_KERNEL);
    nnref_pool p = {.kind = (nnref_pool_kind)a->kind,
                    .batch = x->in[0].shape[0],
                    .channels = x->in[0].shape[nnref_channel_axis(a, x->in[0].rank)],
                    .input = x->in[0],
                    .output = x->out[0],
                    .input_at = data_layout(a, &x->in[0], 1),
                    .output_at = data_layout(a, &x->out[0], 1),
                    .acc_t = a->kind == NNREF_POOL_MAX       ? x->out[0].dtype
                             : a->kind == NNREF_POOL_AVERAGE ? x->acc_t
                                                             : NNREF_FP64,
                    .nan_mode = a->nan_mode,
                    .divisor = divisor_matters ? (nnref_divisor)a->divisor : NNREF_EXCLUDE_PAD,
                    .p = power_of(a),
                    .empty_is_zero = a->empty_window != 0,
                    .indices = x->out[1],
                    .index_mode = (nnref_index_mode)a->index_mode};

    memcpy(p.axis, a->axis, sizeof a->axis);
    memcpy(p.pad_after, a->pad_after, sizeof a->pad_after);
    return nnref_pool_windows(x, &p);
}

/* The relative error of TOSA's POW with this result, in units of the last place of 1; or of one rounding. */
static double power_error(double p, double logarithm)
{
    return p == 1 || p == 2 ? 2 : 3 + 0.55 * fmax(p, 1 / p) + 7.5 * fabs(logarithm);
}

/* Turns a precise norm into the error that it may have. */
static bool norm_error(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_sliding_attrs *a = x->attrs;
    double norm = nnref_load(&x->out[0], index).f, p = power_of(a), sum = pow(norm, p), terms = *(const double *)plan;
    double u = ldexp(1, -nnref_dtypes[x->out_t].frac), error = terms * nnref_normal_min(x->declared_acc_t);
    double ksb = (double)nnref_ksb(terms, x->declared_acc_t, x->out_t) + 1;

    (void)fault;
    if (sum > 0)
        error += sum * (ksb + power_error(p, fabs(log(sum)) + log(terms))) * u;
    double high = pow(sum + error, 1 / p), low = pow(fmax(sum - error, 0), 1 / p);
    error = fmax(high - norm, norm - low) + (norm > 0 ? high * power_error(p, log(norm)) * u : 0);
    if (sum * (a->kind == NNREF_POOL_L2 ? terms : 1) > nnref_normal_max(x->declared_acc_t))
        error = INFINITY;
    nnref_store(&x->out[0], index, nnref_real(fmax(error, nnref_normal_min(x->out_t) * u)));
    return true;
}

static nnref_status pool_bounds(const nnref_args *x)
{
    const nnref_sliding_attrs *a = x->attrs;
    double terms = fmax(nnref_most_taps(a->axis), 1);

    if (a->kind == NNREF_POOL_AVERAGE)
        return nnref_run_on_magnitudes(x, 1, true);
    nnref_plain_nn_pool(x);
    return nnref_for_each(x, x->out[0].count, 50, norm_error, &terms);
}

static void adjust_pool(const nnref_args *x, nnref_bound *bound)
{
    const nnref_sliding_attrs *a = x->attrs;

    if (a->kind == NNREF_POOL_MAX)
        return;
    bound->measure = a->kind == NNREF_POOL_AVERAGE ? NNREF_MEASURE_DOT_PRODUCT : NNREF_MEASURE_PRECOMPUTED;
    nnref_set_dot_bound(x, bound, nnref_most_taps(a->axis), true);
}

const nnref_accuracy nnref_nn_pool_accuracy = {
    "MAX is exact; AVERAGE is a dot product of the window's terms; L2 and LP add the errors of the powers and the root",
    {NNREF_MEASURE_EXACT},
    adjust_pool,
    pool_bounds};
