/* The pools and convolutions of frameworks. */
#include "families/window.h"
#include "validate/checks.h"

const nnref_rule nnref_nn_window_rules[] = {
    {"window.pad_mode", NNREF_ERROR, "ONNX Conv, ConvTranspose and the pools",
     "The pads are left at 0 where pad_mode or output_size decides them."},
    {"pool.global", NNREF_ERROR, "nnref", "A global pool has no kernel, stride, dilation or padding of its own."},
    {"pool.p", NNREF_ERROR, "ONNX LpPool", "p is positive and finite."},
    {"pool.indices", NNREF_ERROR, "ONNX MaxPool", "Only a maximum has indices."},
    {"conv.rank", NNREF_ERROR, "ONNX Conv", "The weight has the input's rank."},
    {"conv.groups", NNREF_ERROR, "ONNX Conv and ConvTranspose",
     "There is at least one group, and all have as many channels. A depthwise weight has one group per input channel."},
    {"conv.kernel", NNREF_ERROR, "ONNX Conv", "A kernel attribute, if given, has the weight's sizes."},
    {"conv.bias_length", NNREF_ERROR, "ONNX Conv", "The bias has one element for each output channel."},
    {"conv.output_pad", NNREF_ERROR, "ONNX ConvTranspose",
     "Each output_pad is at least 0, and below the stride or the dilation."},
    {"conv.output_size", NNREF_ERROR, "ONNX ConvTranspose",
     "Each output_size is at most what no pads and the greatest output_pad give."},
    {0},
};

/* One spatial axis. */
typedef struct line {
    size_t index; /* among the spatial axes */
    int32_t at;   /* in the input */
    const char *name;
    int64_t stride, dilation;
    nnref_dim in, kernel, extent, before, after; /* the extent is that of the dilated kernel */
} line;

typedef nnref_dim axis_rules(nnref_validator *v, line *l);

static int64_t entry(nnref_ints list, size_t index, int64_t fallback)
{
    return list.count ? list.at[index] : fallback;
}

static size_t spatial_axes(const nnref_validator *v)
{
    return (size_t)v->in[0].rank - 2;
}

static bool check_length(nnref_validator *v, const char *name, nnref_ints list, size_t each)
{
    return !nnref_fail_if(v, list.count && list.count != each * spatial_axes(v), "attribute.length", name,
                          "%s has %zu values, but an input of rank %" PRId32 " needs %zu", name, list.count,
                          v->in[0].rank, each * spatial_axes(v));
}

static bool check_entries(nnref_validator *v, const char *rule, const char *name, nnref_ints list, size_t each,
                          int64_t least)
{
    bool usable = true;

    if (!check_length(v, name, list, each))
        return false;
    for (size_t i = 0; i < list.count; i++)
        usable &= nnref_check_least(v, rule, name, list, i, least);
    return usable;
}

static bool all_are(nnref_ints list, int64_t value)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.at[i] != value)
            return false;
    return true;
}

static bool check_attributes(nnref_validator *v)
{
    const nnref_nn_window_attrs *a = v->attrs;
    bool usable = check_entries(v, "window.kernel", "kernel", a->kernel, 1, 1);

    usable &= check_entries(v, "window.stride", "stride", a->stride, 1, 1);
    usable &= check_entries(v, "window.dilation", "dilation", a->dilation, 1, 1);
    usable &= check_entries(v, "window.pad_negative", "pad", a->pad, 2, 0);
    usable &= check_entries(v, "conv.output_pad", "output_pad", a->output_pad, 1, 0);
    usable &= check_entries(v, "window.empty", "output_size", a->output_size, 1, 1);
    if (!nnref_fail_if(v, usable && (a->pad_mode || a->output_size.count) && !all_are(a->pad, 0), "window.pad_mode",
                       "pad", "pad is %s, but %s decides the pads", nnref_list_text(v, a->pad),
                       a->pad_mode ? "pad_mode" : "output_size"))
        return usable;
    nnref_suggest_attr(v, "pad", (int64_t[2 * NNREF_AXES]){0}, a->pad.count, "");
    return false;
}

static line line_of(nnref_validator *v, size_t index, nnref_dim kernel)
{
    static const char *const names[NNREF_AXES] = {"depth", "height", "width"};
    const nnref_nn_window_attrs *a = v->attrs;
    int32_t at = nnref_first_spatial_axis(a->layout) + (int32_t)index;
    int64_t dilation = entry(a->dilation, index, 1);

    return (line){index,
                  at,
                  names[(NNREF_AXES - spatial_axes(v) + index) % NNREF_AXES],
                  entry(a->stride, index, 1),
                  dilation,
                  v->in[0].dim[at],
                  kernel,
                  nnref_dim_affine(v, kernel, dilation, 1 - dilation),
                  nnref_dim_of(entry(a->pad, 2 * index, 0)),
                  nnref_dim_of(entry(a->pad, 2 * index + 1, 0))};
}

/* Splits a total, taken as at least 0. The odd unit goes to the end for SAME_UPPER, else to the start. */
static void share_pads(nnref_validator *v, line *l, nnref_dim total)
{
    bool upper = ((const nnref_nn_window_attrs *)v->attrs)->pad_mode == NNREF_PADS_SAME_UPPER;

    total = nnref_dim_max(v, total, nnref_dim_of(0));
    nnref_dim half = nnref_dim_div(v, total, nnref_dim_of(2)), rest = nnref_dim_sub(v, total, half);
    l->before = upper ? half : rest;
    l->after = upper ? rest : half;
}

/* Suggests `change` more padding at the end or, if that would be negative, also at the start. */
static void suggest_pad(nnref_validator *v, const line *l, int64_t change)
{
    const nnref_nn_window_attrs *a = v->attrs;
    int64_t pad[2 * NNREF_AXES] = {0}, *own = &pad[2 * l->index];

    if (a->pad_mode || change > INT32_MAX)
        return;
    for (size_t i = 0; i < a->pad.count; i++)
        pad[i] = a->pad.at[i];
    own[0] += nnref_min(own[1] + change, 0);
    own[1] = nnref_max(own[1] + change, 0);
    if (own[0] >= 0 && own[1] <= INT32_MAX)
        nnref_suggest_attr(v, "pad", pad, 2 * spatial_axes(v), nnref_text(v, " (output %s 1)", l->name));
}

static void suggest_input(nnref_validator *v, const line *l, int64_t more)
{
    int64_t size;

    if (nnref_dim_known(l->in) && !__builtin_add_overflow(l->in.value, more, &size))
        nnref_suggest_size(v, &v->in[0], l->at, nnref_dim_of(size), nnref_text(v, "input %s %" PRId64, l->name, size));
}

static bool check_not_empty(nnref_validator *v, const line *l)
{
    if (!nnref_fail_unless(v, nnref_at_least(v, l->in, 1), "window.empty", "input", "input %s 0 leaves no window",
                           l->name))
        return true;
    suggest_input(v, l, 1);
    return false;
}

static nnref_dim same_size(nnref_validator *v, line *l)
{
    if (!check_not_empty(v, l))
        return nnref_dim_poison();
    nnref_dim out = nnref_dim_div_up(v, l->in, l->stride);
    share_pads(v, l,
               nnref_dim_sub(v, nnref_dim_add(v, nnref_dim_affine(v, out, l->stride, -l->stride), l->extent), l->in));
    return out;
}

/* One window fewer if the last starts past the input. That takes room for a whole window after the input, and then
 * there are at least as many windows as `starts`. Only a pool asks for this, so the extent is known. */
static nnref_dim drop_last_window(nnref_validator *v, const line *l, nnref_dim out, int64_t overhang)
{
    int64_t room = l->after.value + overhang - l->extent.value;

    if (room < 0)
        return out;
    nnref_dim starts = nnref_dim_div_up(v, nnref_dim_add(v, l->in, l->before), l->stride);
    return room < l->stride ? starts : nnref_dim_max(v, starts, nnref_dim_affine(v, out, 1, -1));
}

static nnref_dim forward_size(nnref_validator *v, line *l)
{
    const nnref_nn_window_attrs *a = v->attrs;

    if (a->pad_mode >= NNREF_PADS_SAME_UPPER)
        return same_size(v, l);
    int64_t overhang = a->ceil_mode ? l->stride - 1 : 0;
    nnref_dim span = nnref_dim_sub(v, nnref_dim_affine(v, l->in, 1, l->before.value + l->after.value), l->extent);
    if (nnref_fail_unless(v, nnref_at_least(v, span, -overhang), "window.empty", "pad",
                          "%s %s + pads %" PRId64 ",%" PRId64 " - %skernel %s = %s leaves no room for a window",
                          l->name, nnref_dim_text(v, l->in), l->before.value, l->after.value,
                          l->dilation > 1 ? "dilated " : "", nnref_dim_text(v, l->extent), nnref_dim_text(v, span))) {
        if (nnref_dim_known(span)) {
            suggest_pad(v, l, -overhang - span.value);
            suggest_input(v, l, -overhang - span.value);
        }
        return nnref_dim_poison();
    }
    nnref_dim steps = nnref_dim_div(v, nnref_dim_affine(v, span, 1, overhang), nnref_dim_of(l->stride));
    nnref_dim out = nnref_dim_affine(v, steps, 1, 1);
    if (a->last_window == NNREF_KEEP_LAST || (a->last_window == NNREF_DROP_IN_CEIL_MODE && !a->ceil_mode))
        return out;
    return l->before.value > 0 || check_not_empty(v, l) ? drop_last_window(v, l, out, overhang) : nnref_dim_poison();
}

static nnref_dim global_size(nnref_validator *v, line *l)
{
    return check_not_empty(v, l) ? nnref_dim_of(1) : nnref_dim_poison();
}

static nnref_dim requested_size(nnref_validator *v, const line *l, nnref_dim full, int64_t slack)
{
    const nnref_nn_window_attrs *a = v->attrs;

    if (!a->output_size.count)
        return check_not_empty(v, l) ? nnref_dim_affine(v, l->in, l->stride, 0) : nnref_dim_poison();
    int64_t size = a->output_size.at[l->index];
    nnref_dim most = nnref_dim_affine(v, full, 1, slack);
    if (!nnref_fail_unless(v, nnref_at_least(v, most, size), "conv.output_size", "output_size",
                           "output %s %" PRId64 " is above the %s that input %s %s can give", l->name, size,
                           nnref_dim_text(v, most), l->name, nnref_dim_text(v, l->in)))
        return nnref_dim_of(size);
    if (nnref_dim_known(most) && most.value > 0)
        nnref_suggest_entry(v, "output_size", a->output_size, l->index, most.value);
    return nnref_dim_poison();
}

static nnref_dim transposed_size(nnref_validator *v, line *l)
{
    const nnref_nn_window_attrs *a = v->attrs;
    int64_t extra = entry(a->output_pad, l->index, 0), slack = nnref_max(l->stride, l->dilation) - 1;
    nnref_dim full = nnref_dim_add(v, nnref_dim_affine(v, l->in, l->stride, -l->stride), l->extent);

    if (nnref_fail_if(v, extra > slack, "conv.output_pad", "output_pad",
                      "output_pad[%zu] is %" PRId64 ", not below stride %" PRId64 " or dilation %" PRId64, l->index,
                      extra, l->stride, l->dilation)) {
        nnref_suggest_entry(v, "output_pad", a->output_pad, l->index, slack);
        return nnref_dim_poison();
    }
    if (a->output_size.count || a->pad_mode >= NNREF_PADS_SAME_UPPER) {
        nnref_dim size = requested_size(v, l, full, slack);
        share_pads(v, l, nnref_dim_sub(v, nnref_dim_affine(v, full, 1, extra), size));
        return size;
    }
    nnref_dim size = nnref_dim_affine(v, full, 1, extra - l->before.value - l->after.value);
    if (!nnref_fail_unless(v, nnref_at_least(v, size, 1), "window.empty", "pad",
                           "pads %" PRId64 ",%" PRId64 " leave an output %s of %s", l->before.value, l->after.value,
                           l->name, nnref_dim_text(v, size)))
        return size;
    if (nnref_dim_known(size))
        suggest_pad(v, l, size.value - 1);
    return nnref_dim_poison();
}

/* Infers the spatial sizes, and leaves the geometry in the attributes for the kernel. */
static void check_axes(nnref_validator *v, const nnref_dim *kernel, axis_rules *size_of, nnref_dim *out)
{
    nnref_nn_window_attrs *a = v->attrs;
    size_t first = NNREF_AXES - spatial_axes(v);

    for (size_t i = 0; i < first; i++)
        a->axis[i] = NNREF_UNIT_AXIS;
    for (size_t i = 0; i < spatial_axes(v); i++) {
        line l = line_of(v, i, kernel[i]);
        out[l.at] = size_of(v, &l);
        nnref_axis forward = {l.in.value, out[l.at].value, l.kernel.value, l.stride, l.dilation, l.before.value, 1};
        nnref_axis back = {l.in.value, out[l.at].value, l.kernel.value, 1, -l.dilation, -l.before.value, l.stride};
        a->axis[first + i] = size_of == transposed_size ? back : forward;
        a->pad_after[first + i] = l.after.value;
        if (nnref_dim_known(l.kernel) && nnref_dim_known(l.in))
            v->steps *= (double)nnref_max(1, nnref_min(l.kernel.value, l.in.value));
    }
}

static bool check_pool_extent(nnref_validator *v)
{
    const nnref_nn_window_attrs *a = v->attrs;
    bool slides = a->kernel.count || !all_are(a->stride, 1) || !all_are(a->dilation, 1) || !all_are(a->pad, 0) ||
                  a->pad_mode >= NNREF_PADS_SAME_UPPER;

    return !nnref_fail_if(v, a->global && slides, "pool.global", "global",
                          "a global pool takes no kernel, stride, dilation or padding") &&
           !nnref_fail_if(v, !a->global && !a->kernel.count, "argument.missing", "kernel",
                          "attribute kernel is missing, and the pool is not global");
}

static void check_pool_kind(nnref_validator *v)
{
    const nnref_nn_window_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0], *input_scale = &v->in[1], *input_zp = &v->in[2];
    bool plain = !input_scale->name && !input_zp->name && !v->in[3].name;

    nnref_fail_if(v, !(a->p > 0 && isfinite(a->p)), "pool.p", "p", "p is %g", a->p);
    nnref_fail_if(v, a->kind != NNREF_POOL_MAX && v->declared[1].name, "pool.indices", "indices",
                  "indices are asked for, but kind is not MAX");
    nnref_fail_if(v, a->kind != NNREF_POOL_MAX && plain && input->dtype && !nnref_is_float(input->dtype),
                  "quant.scale_missing", "input_scale", "input is %s without a scale, which only MAX takes",
                  nnref_type_text(input->dtype));
}

void nnref_check_nn_pool(nnref_validator *v)
{
    const nnref_nn_window_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0];
    int32_t channels = nnref_channel_axis(a->layout, input->rank);
    nnref_dim kernel[NNREF_AXES];

    check_pool_kind(v);
    if (input->rank > NNREF_AXES + 2)
        return;
    nnref_dim *out = nnref_infer(v, 0, input->rank, NULL);
    out[0] = input->dim[0];
    out[channels] = input->dim[channels];
    bool usable = check_pool_extent(v);
    if (check_attributes(v) && usable) {
        for (size_t i = 0; i < spatial_axes(v); i++)
            kernel[i] =
                a->global ? input->dim[(size_t)nnref_first_spatial_axis(a->layout) + i] : nnref_dim_of(a->kernel.at[i]);
        check_axes(v, kernel, a->global ? global_size : forward_size, out);
    }
    nnref_dim *indices = nnref_infer(v, 1, input->rank, out);
    if (!v->declared[1].name) /* they then take no room */
        indices[0] = nnref_dim_of(0);
}

static bool check_divides(nnref_validator *v, const nnref_operand *weight, int32_t axis, const char *side)
{
    int64_t groups = ((const nnref_nn_window_attrs *)v->attrs)->groups;
    nnref_dim channels = weight->dim[axis];

    if (!nnref_fail_unless(v, nnref_is(v, nnref_dim_mod(v, channels, nnref_dim_of(groups)), 0), "conv.groups", "groups",
                           "%" PRId64 " groups do not divide the weight's %s %s channels", groups,
                           nnref_dim_text(v, channels), side))
        return true;
    nnref_suggest_size(v, weight, axis, nnref_dim_affine(v, nnref_dim_div_up(v, channels, groups), groups, 0), NULL);
    return false;
}

/* Gives the number of output channels. */
static nnref_dim check_groups(nnref_validator *v, nnref_weight_axes at)
{
    const nnref_nn_window_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0], *weight = &v->in[1];
    int32_t axis = nnref_channel_axis(a->layout, input->rank);
    nnref_dim given = input->dim[axis], groups = nnref_dim_of(a->groups);

    if (nnref_fail_if(v, a->groups < 1, "conv.groups", "groups", "groups is %" PRId64 ", below 1", a->groups)) {
        nnref_suggest_attr(v, "groups", &(int64_t){1}, 1, "");
        return nnref_dim_poison();
    }
    if (a->weight_layout >= NNREF_MIHW &&
        nnref_fail_unless(v, nnref_eq(v, weight->dim[at.in], groups), "conv.groups", "groups",
                          "groups is %" PRId64 ", but the depthwise weight has %s input channels", a->groups,
                          nnref_dim_text(v, weight->dim[at.in]))) {
        if (nnref_dim_known(weight->dim[at.in]) && weight->dim[at.in].value > 0)
            nnref_suggest_attr(v, "groups", &weight->dim[at.in].value, 1, "");
        return nnref_dim_poison();
    }
    bool divides = at.groups_in ? check_divides(v, weight, at.in, "input") : check_divides(v, weight, at.out, "output");
    nnref_dim taken = at.groups_in ? weight->dim[at.in] : nnref_dim_mul(v, weight->dim[at.in], groups);
    if (nnref_fail_unless(v, nnref_eq(v, given, taken), "conv.channels", "weight",
                          "input has %s channels, but weight %s in %" PRId64 " group%s takes %s",
                          nnref_dim_text(v, given), nnref_shape_text(v, weight), a->groups, a->groups > 1 ? "s" : "",
                          nnref_dim_text(v, taken)))
        nnref_suggest_size(v, input, axis, taken, NULL);
    if (nnref_dim_known(taken))
        v->steps *= (double)nnref_max(1, taken.value / a->groups);
    if (!divides)
        return nnref_dim_poison();
    return at.groups_in ? nnref_dim_mul(v, weight->dim[at.out], groups) : weight->dim[at.out];
}

static bool check_kernel(nnref_validator *v, int32_t first)
{
    const nnref_nn_window_attrs *a = v->attrs;
    const nnref_operand *weight = &v->in[1];
    bool usable = true;

    for (size_t i = 0; i < spatial_axes(v); i++) {
        nnref_dim size = weight->dim[(size_t)first + i];
        if (nnref_fail_unless(v, nnref_at_least(v, size, 1), "window.kernel", "weight", "weight %s has an empty kernel",
                              nnref_shape_text(v, weight))) {
            nnref_suggest_size(v, weight, first + (int32_t)i, nnref_dim_of(1), NULL);
            usable = false;
        } else if (a->kernel.count &&
                   nnref_fail_unless(v, nnref_is(v, size, a->kernel.at[i]), "conv.kernel", "kernel",
                                     "kernel[%zu] is %" PRId64 ", but weight %s has %s", i, a->kernel.at[i],
                                     nnref_shape_text(v, weight), nnref_dim_text(v, size))) {
            nnref_suggest_size(v, weight, first + (int32_t)i, nnref_dim_of(a->kernel.at[i]), NULL);
            usable = false;
        }
    }
    return usable;
}

static void check_convolution(nnref_validator *v, axis_rules *size_of)
{
    nnref_nn_window_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0], *weight = &v->in[1];

    if (input->rank > NNREF_AXES + 2 || weight->rank > NNREF_AXES + 2 ||
        nnref_fail_if(v, weight->rank != input->rank, "conv.rank", "weight",
                      "weight has rank %" PRId32 ", but input has rank %" PRId32, weight->rank, input->rank))
        return;
    nnref_weight_axes at = nnref_weight_axes_of(a->weight_layout, weight->rank);
    nnref_dim *out = nnref_infer(v, 0, input->rank, NULL), channels = check_groups(v, at);
    out[0] = input->dim[0];
    out[nnref_channel_axis(a->layout, input->rank)] = channels;
    nnref_check_channel_parameters(v, channels);
    if (check_attributes(v) && check_kernel(v, at.kernel))
        check_axes(v, weight->dim + at.kernel, size_of, out);
}

void nnref_check_nn_conv(nnref_validator *v)
{
    check_convolution(v, forward_size);
}

void nnref_check_nn_conv_transpose(nnref_validator *v)
{
    check_convolution(v, transposed_size);
}
