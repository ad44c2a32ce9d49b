/* TOSA's pools and convolutions. */
#include "families/window.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_window_rules[] = {
    {"window.kernel", NNREF_ERROR, "TOSA 1.0.2 pools", "Each kernel size is at least 1."},
    {"window.stride", NNREF_ERROR, "TOSA 1.0.2 pools and convolutions", "Each stride is at least 1."},
    {"window.dilation", NNREF_ERROR, "TOSA 1.0.2 convolutions", "Each dilation is at least 1."},
    {"window.pad_negative", NNREF_ERROR, "TOSA 1.0.2 pools and convolutions", "No pad is negative."},
    {"window.pad_size", NNREF_ERROR, "TOSA 1.0.2 pools", "Each pad is less than the kernel size."},
    {"window.out_pad", NNREF_ERROR, "TOSA 1.0.2 TRANSPOSE_CONV2D",
     "Each out_pad is greater than minus the kernel size."},
    {"version.argument", NNREF_ERROR, "TOSA 1.0.2 Operator Arguments",
     "An argument of a later version of TOSA says only what the chosen one does without it."},
    {"version.out_shape", NNREF_ERROR, "TOSA 0.30 TRANSPOSE_CONV2D",
     "With tosa_version 0.30, out_shape is the shape that the other arguments give.", NNREF_UNTIL(0_30)},
    {"version.carry", NNREF_VALID, "TOSA 0.30 pools and convolutions",
     "A case of TOSA 0.30 means the same in 1.0.2. If not, this note says what to change; it is no fault.",
     NNREF_UNTIL(0_30)},
    {"window.inexact", NNREF_ERROR, "TOSA 1.0.2 idiv_check",
     "The stride divides the distance from the first window to the last."},
    {"window.empty", NNREF_ERROR, "TOSA 1.0.2 pools and convolutions", "The output size is at least 1."},
    {"level.kernel", NNREF_UNPREDICTABLE, "TOSA 1.0.2 Levels",
     "A kernel size times its dilation, and an FFT's height and width, are at most MAX_KERNEL."},
    {"level.stride", NNREF_UNPREDICTABLE, "TOSA 1.0.2 Levels", "Each stride is at most MAX_STRIDE."},
    {"level.pad", NNREF_UNPREDICTABLE, "TOSA 1.0.2 Levels", "Each pad and out_pad is at most MAX_KERNEL."},
    {"conv.channels", NNREF_ERROR, "TOSA 1.0.2 convolutions",
     "The input and the weights have the same number of input channels."},
    {"conv.bias", NNREF_ERROR, "TOSA 1.0.2 convolutions", "The bias has one element, or one for each output channel."},
    {0},
};

typedef struct window {
    const nnref_tosa_window_attrs *a;
    int32_t axes;
    const nnref_operand *weight; /* NULL for a pool */
    int32_t first_kernel_axis;   /* in the weights */
    const char *pad_name;
} window;

static bool is_0_30(const nnref_validator *v)
{
    return nnref_job_version(v->job) == NNREF_TOSA_0_30;
}

static const char *axis_name(const window *w, size_t axis)
{
    static const char *const names[NNREF_AXES] = {"depth", "height", "width"};

    return names[(axis + NNREF_AXES - (size_t)w->axes) % NNREF_AXES];
}

static void check_level(nnref_validator *v, const char *rule, const char *name, nnref_ints list, size_t index,
                        int64_t most)
{
    if (nnref_fail_if(v, list.at[index] > most, rule, name, "%s[%zu] is %" PRId64 "; level %s allows %" PRId64, name,
                      index, list.at[index], v->level->name, most))
        nnref_suggest_entry(v, name, list, index, most);
}

/* The rules that every window has on one axis. */
static bool check_stride_and_levels(nnref_validator *v, const window *w, size_t axis)
{
    check_level(v, "level.stride", "stride", w->a->stride, axis, v->level->max_stride);
    for (size_t i = 2 * axis; i < 2 * axis + 2; i++)
        check_level(v, "level.pad", w->pad_name, w->a->pad, i, v->level->max_kernel);
    return nnref_check_least(v, "window.stride", "stride", w->a->stride, axis, 1);
}

static bool check_pads(nnref_validator *v, const window *w, size_t axis)
{
    bool before = nnref_check_least(v, "window.pad_negative", "pad", w->a->pad, 2 * axis, 0);

    return nnref_check_least(v, "window.pad_negative", "pad", w->a->pad, 2 * axis + 1, 0) && before;
}

static void suggest_input(nnref_validator *v, const window *w, size_t axis, int64_t size, int64_t output)
{
    const char *name = axis_name(w, axis);

    nnref_suggest_size(v, &v->in[0], (int32_t)axis + 1, nnref_dim_of(size),
                       nnref_text(v, "input %s %" PRId64 " (output %s %" PRId64 ")", name, size, name, output));
}

/* Suggests `change` more padding in all, at the end as far as it fits there. */
static void suggest_pads(nnref_validator *v, const window *w, size_t axis, int64_t change, int64_t output)
{
    int64_t most = nnref_min(v->level->max_kernel, w->weight ? INT32_MAX : w->a->kernel.at[axis] - 1);
    int64_t pad[2 * NNREF_AXES], *own = &pad[2 * axis];

    if (change > INT64_C(2) * INT32_MAX)
        return;
    memcpy(pad, w->a->pad.at, w->a->pad.count * sizeof *pad);
    int64_t total = own[0] + own[1] + change;
    own[1] = nnref_clip(own[1] + change, 0, most);
    own[0] = total - own[1];
    if (own[0] < 0 || own[0] > most)
        return;
    nnref_suggest_attr(v, "pad", pad, w->a->pad.count,
                       nnref_text(v, " (output %s %" PRId64 ")", axis_name(w, axis), output));
}

static const char *span_text(nnref_validator *v, const window *w, size_t axis, nnref_dim extent, nnref_dim span)
{
    bool dilated = w->weight && w->a->dilation.at[axis] > 1;

    return nnref_text(v, "%s %s + pads %" PRId64 ",%" PRId64 " - %skernel %s = %s", axis_name(w, axis),
                      nnref_dim_text(v, v->in[0].dim[axis + 1]), w->a->pad.at[2 * axis], w->a->pad.at[2 * axis + 1],
                      dilated ? "dilated " : "", nnref_dim_text(v, extent), nnref_dim_text(v, span));
}

/* The number of windows that cover `extent` inputs each. */
static nnref_dim count_windows(nnref_validator *v, const window *w, size_t axis, nnref_dim extent)
{
    int64_t stride = w->a->stride.at[axis], pads = w->a->pad.at[2 * axis] + w->a->pad.at[2 * axis + 1];
    nnref_dim input = v->in[0].dim[axis + 1];
    nnref_dim span = nnref_dim_sub(v, nnref_dim_affine(v, input, 1, pads), extent);
    nnref_dim remainder = nnref_dim_mod(v, span, nnref_dim_of(stride));
    bool known = nnref_dim_known(span) && nnref_dim_known(input);

    if (nnref_fail_unless(v, nnref_at_least(v, span, 0), "window.empty", "pad", "%s leaves no room for a window",
                          span_text(v, w, axis, extent, span))) {
        if (known) {
            suggest_pads(v, w, axis, -span.value, 1);
            suggest_input(v, w, axis, input.value - span.value, 1);
        }
        return nnref_dim_poison();
    }
    if (nnref_fail_unless(v, nnref_is(v, remainder, 0), "window.inexact", "stride",
                          "%s is not a multiple of stride %" PRId64, span_text(v, w, axis, extent, span), stride)) {
        int64_t over = remainder.value, fewer = span.value / stride + 1;
        if (known) {
            suggest_pads(v, w, axis, -over, fewer); /* first, since frameworks round the output size down */
            suggest_pads(v, w, axis, stride - over, fewer + 1);
            suggest_input(v, w, axis, input.value - over + (input.value > over ? 0 : stride),
                          fewer + (input.value <= over));
        }
        return nnref_dim_poison();
    }
    return nnref_dim_affine(v, nnref_dim_div(v, span, nnref_dim_of(stride)), 1, 1);
}

static void count_steps(nnref_validator *v, nnref_dim taps, nnref_dim inputs)
{
    if (nnref_dim_known(taps) && nnref_dim_known(inputs))
        v->steps *= (double)nnref_min(taps.value, inputs.value);
}

static nnref_dim check_pool_axis(nnref_validator *v, const window *w, size_t axis)
{
    int64_t kernel = w->a->kernel.at[axis];
    bool sized = nnref_check_least(v, "window.kernel", "kernel", w->a->kernel, axis, 1), usable = sized;

    check_level(v, "level.kernel", "kernel", w->a->kernel, axis, v->level->max_kernel);
    usable &= check_stride_and_levels(v, w, axis);
    usable &= check_pads(v, w, axis);
    for (size_t i = 2 * axis; sized && i < 2 * axis + 2; i++)
        if (nnref_fail_if(v, w->a->pad.at[i] >= kernel, "window.pad_size", "pad",
                          "pad[%zu] is %" PRId64 ", not less than the kernel's %s %" PRId64, i, w->a->pad.at[i],
                          axis_name(w, axis), kernel))
            nnref_suggest_entry(v, "pad", w->a->pad, i, kernel - 1);
    count_steps(v, nnref_dim_of(kernel), v->in[0].dim[axis + 1]);
    return usable ? count_windows(v, w, axis, nnref_dim_of(kernel)) : nnref_dim_poison();
}

/* `has_types` says whether the layer takes the operator's types as they are. */
static void point_to_layer(nnref_validator *v, const char *layer, const char *attributes, bool has_types)
{
    v->stride_hint = nnref_text(v, "%s, with %s, takes this stride and rounds the output size down%s", layer,
                                attributes, has_types ? "" : ", though not on these types as they are");
}

static void check_pool(nnref_validator *v, bool average)
{
    window w = {v->attrs, 2, .pad_name = "pad"};
    nnref_dim *out = nnref_infer(v, 0, 4, v->in[0].dim);
    nnref_dtype dtype = v->in[0].dtype;

    for (size_t axis = 0; axis < 2; axis++)
        out[axis + 1] = check_pool_axis(v, &w, axis);
    point_to_layer(v, "nn.pool", average ? "kind AVERAGE and layout NHWC" : "kind MAX and layout NHWC",
                   nnref_is_wide_float(dtype) || (!average && !nnref_is_float(dtype)));
    if (is_0_30(v))
        nnref_check_tosa_0_30(v, 0, false);
}

void nnref_check_max_pool2d(nnref_validator *v)
{
    check_pool(v, false);
}

void nnref_check_avg_pool2d(nnref_validator *v)
{
    nnref_check_zero_point(v, &v->in[1]);
    nnref_check_zero_point(v, &v->in[2]);
    check_pool(v, true);
}

/* Takes a shape's values as the attribute of that name. False if they are unknown, or past what an attribute holds. */
static bool read_window_input(nnref_validator *v, const nnref_operand *shape, size_t length, const char *rule_below,
                              const char *rule_above, nnref_ints *list)
{
    if (!nnref_check_length(v, shape, (int64_t)length) || shape->dtype != NNREF_SHAPE)
        return false;
    if (!nnref_operand_ints(v, shape, list)) {
        if (!shape->poisoned)
            nnref_infer_unknown(v, 4, "window.inexact", shape->name, shape->name);
        return false;
    }
    for (size_t i = 0; i < list->count; i++)
        if (nnref_fail_if(v, !nnref_fits(NNREF_INT32, list->at[i]), list->at[i] < 0 ? rule_below : rule_above,
                          shape->name, "%s[%zu] is %" PRId64 ", outside int32", shape->name, i, list->at[i]))
            return false;
    return list->count == length;
}

/* The kernel, the stride and the pad are the last three inputs. */
static void check_pool_v2(nnref_validator *v, bool average)
{
    nnref_tosa_window_attrs *a = v->attrs;
    const nnref_operand *shapes = &v->in[v->n_in - 3];
    bool known = read_window_input(v, &shapes[0], 2, "window.kernel", "level.kernel", &a->kernel);

    known &= read_window_input(v, &shapes[1], 2, "window.stride", "level.stride", &a->stride);
    known &= read_window_input(v, &shapes[2], 4, "window.pad_negative", "level.pad", &a->pad);
    if (known) {
        check_pool(v, average);
        return;
    }
    nnref_dim *out = v->out[0].rank == 4 ? (nnref_dim *)v->out[0].dim : nnref_infer(v, 0, 4, NULL);
    out[0] = v->in[0].dim[0];
    out[3] = v->in[0].dim[3];
}

void nnref_check_max_pool2d_v2(nnref_validator *v)
{
    check_pool_v2(v, false);
}

void nnref_check_avg_pool2d_v2(nnref_validator *v)
{
    nnref_check_zero_point(v, &v->in[1]);
    nnref_check_zero_point(v, &v->in[2]);
    check_pool_v2(v, true);
}

static nnref_dim check_kernel_level(nnref_validator *v, const window *w, size_t axis, int64_t dilation)
{
    int32_t at = w->first_kernel_axis + (int32_t)axis;
    nnref_dim kernel = w->weight->dim[at];
    int64_t most = v->level->max_kernel / nnref_max(dilation, 1);

    if (!is_0_30(v) &&
        nnref_fail_unless(v, nnref_at_most(v, kernel, most), "level.kernel", "weight",
                          "kernel %s %s times dilation %" PRId64 " is above %" PRId64 ", which level %s allows",
                          axis_name(w, axis), nnref_dim_text(v, kernel), dilation, v->level->max_kernel,
                          v->level->name)) {
        if (most > 0)
            nnref_suggest_size(v, w->weight, at, nnref_dim_of(most), NULL);
        if (nnref_dim_known(kernel) && kernel.value <= v->level->max_kernel)
            nnref_suggest_entry(v, "dilation", w->a->dilation, axis, v->level->max_kernel / kernel.value);
    }
    return kernel;
}

static nnref_dim check_conv_axis(nnref_validator *v, const window *w, size_t axis)
{
    int64_t dilation = w->a->dilation.at[axis];
    nnref_dim kernel = check_kernel_level(v, w, axis, dilation);
    bool usable = nnref_check_least(v, "window.dilation", "dilation", w->a->dilation, axis, 1);

    usable &= check_stride_and_levels(v, w, axis);
    usable &= check_pads(v, w, axis);
    count_steps(v, kernel, v->in[0].dim[axis + 1]);
    return usable ? count_windows(v, w, axis, nnref_dim_affine(v, kernel, dilation, 1 - dilation)) : nnref_dim_poison();
}

/* In 1.0.2 a negative out_pad crops, by less than the kernel. In 0.30 a positive one does, and none is negative. */
static bool check_out_pad(nnref_validator *v, const window *w, size_t index, nnref_dim kernel)
{
    int64_t pad = w->a->pad.at[index];

    if (is_0_30(v))
        return nnref_check_least(v, "window.pad_negative", "out_pad", w->a->pad, index, 0);
    if (pad >= 0 || !nnref_fail_unless(v, nnref_at_least(v, kernel, 1 - pad), "window.out_pad", "out_pad",
                                       "out_pad[%zu] is %" PRId64 ", which crops the whole kernel %s %s", index, pad,
                                       axis_name(w, index / 2), nnref_dim_text(v, kernel)))
        return true;
    if (nnref_dim_known(kernel))
        nnref_suggest_entry(v, "out_pad", w->a->pad, index, 1 - kernel.value);
    return false;
}

static nnref_dim check_transposed_axis(nnref_validator *v, const window *w, size_t axis)
{
    const int64_t *pad = w->a->pad.at;
    int64_t stride = w->a->stride.at[axis], sign = is_0_30(v) ? -1 : 1;
    nnref_dim input = v->in[0].dim[axis + 1], kernel = check_kernel_level(v, w, axis, 1);
    bool usable = check_stride_and_levels(v, w, axis);

    for (size_t i = 2 * axis; i < 2 * axis + 2; i++)
        usable &= check_out_pad(v, w, i, kernel);
    if (!usable)
        return nnref_dim_poison();
    count_steps(v, nnref_dim_div_up(v, kernel, stride), input);
    nnref_dim size = nnref_dim_add(
        v, nnref_dim_affine(v, input, stride, sign * (pad[2 * axis] + pad[2 * axis + 1]) - stride), kernel);
    if (!nnref_fail_unless(v, nnref_at_least(v, size, 1), "window.empty", "out_pad",
                           "out_pad %" PRId64 ",%" PRId64 " leaves an output %s of %s", pad[2 * axis],
                           pad[2 * axis + 1], axis_name(w, axis), nnref_dim_text(v, size)))
        return size;
    int64_t enough = pad[2 * axis + 1] + sign * (1 - size.value);
    if (nnref_dim_known(size) && (enough >= 0 || !is_0_30(v)))
        nnref_suggest_entry(v, "out_pad", w->a->pad, 2 * axis + 1, enough);
    return nnref_dim_poison();
}

typedef nnref_dim axis_check(nnref_validator *v, const window *w, size_t axis);

static void check_convolution(nnref_validator *v, const window *w, axis_check *check_axis, nnref_dim out_channels)
{
    const nnref_operand *bias = &v->in[2];
    nnref_dim *out = nnref_infer(v, 0, w->axes + 2, v->in[0].dim);

    nnref_check_zero_point(v, &v->in[3]);
    nnref_check_zero_point(v, &v->in[4]);
    for (size_t axis = 0; axis < (size_t)w->axes; axis++)
        out[axis + 1] = check_axis(v, w, axis);
    out[w->axes + 1] = out_channels;
    nnref_claim for_all = is_0_30(v) ? nnref_claim_of(false) : nnref_is(v, bias->dim[0], 1);
    if (nnref_fail_unless(v, nnref_either(v, nnref_eq(v, bias->dim[0], out_channels), for_all), "conv.bias", "bias",
                          "bias has %s elements for %s output channels", nnref_dim_text(v, bias->dim[0]),
                          nnref_dim_text(v, out_channels)))
        nnref_suggest_size(v, bias, 0, out_channels, NULL);
    point_to_layer(v, "nn.conv",
                   w->first_kernel_axis ? "layout NHWC and weight_layout OHWI"
                                        : "layout NHWC, weight_layout HWIM and a group for each input channel",
                   nnref_is_wide_float(v->in[1].dtype) ||
                       (v->in[0].dtype == NNREF_INT8 && v->in[1].dtype == NNREF_INT8));
    if (is_0_30(v))
        nnref_check_tosa_0_30(v, w->first_kernel_axis, check_axis == check_transposed_axis);
}

static void check_dense(nnref_validator *v, const char *pad_name, axis_check *check_axis)
{
    int32_t last = v->in[0].rank - 1;
    nnref_dim channels = nnref_check_agree(v, "conv.channels", "the channel count", &v->in[0], last, &v->in[1], last);

    count_steps(v, channels, channels);
    check_convolution(v, &(window){v->attrs, last - 1, &v->in[1], 1, pad_name}, check_axis, v->in[1].dim[0]);
}

void nnref_check_conv(nnref_validator *v)
{
    check_dense(v, "pad", check_conv_axis);
}

void nnref_check_transpose_conv2d(nnref_validator *v)
{
    check_dense(v, "out_pad", check_transposed_axis);
}

void nnref_check_depthwise_conv2d(nnref_validator *v)
{
    nnref_dim channels = nnref_check_agree(v, "conv.channels", "the channel count", &v->in[0], 3, &v->in[1], 2);

    check_convolution(v, &(window){v->attrs, 2, &v->in[1], 0, "pad"}, check_conv_axis,
                      nnref_dim_mul(v, channels, v->in[1].dim[3]));
}
