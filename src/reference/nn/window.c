/* The pools and convolutions of frameworks, put in terms of the shared geometry. */
#include "reference/elementwise.h"
#include "reference/matrix_product.h"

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

static nnref_layout data_layout(const nnref_nn_window_attrs *a, const nnref_view *view, int64_t groups)
{
    int32_t axis = nnref_channel_axis(a->layout, view->rank);
    nnref_layout layout = {.batch = stride_of(view, 0), .channel = stride_of(view, axis)};

    layout.group = view->shape[axis] / groups * layout.channel;
    set_spatial_strides(&layout, view, nnref_first_spatial_axis(a->layout));
    return layout;
}

static nnref_layout weight_layout(const nnref_nn_window_attrs *a, const nnref_view *weight)
{
    nnref_weight_axes at = nnref_weight_axes_of(a->weight_layout, weight->rank);
    int32_t grouped = at.groups_in ? at.in : at.out;
    nnref_layout layout = {stride_of(weight, at.out), weight->shape[grouped] / a->groups * stride_of(weight, grouped),
                           stride_of(weight, at.in)};

    set_spatial_strides(&layout, weight, at.kernel);
    return layout;
}

nnref_product nnref_conv_product(const nnref_args *x)
{
    const nnref_nn_window_attrs *a = x->attrs;
    int32_t axis = nnref_channel_axis(a->layout, x->in[0].rank);
    nnref_product p = {.conv = {.batch = x->in[0].shape[0],
                                .groups = a->groups,
                                .in_channels = x->in[0].shape[axis] / a->groups,
                                .out_channels = x->out[0].shape[axis] / a->groups,
                                .bias = x->in[2],
                                .input_at = data_layout(a, &x->in[0], a->groups),
                                .weight_at = weight_layout(a, &x->in[1]),
                                .output_at = data_layout(a, &x->out[0], a->groups)},
                       .terms = nnref_conv_terms(x)};

    memcpy(p.conv.axis, a->axis, sizeof a->axis);
    nnref_select_axis(&p.zp[1], p.conv.weight_at.group, a->groups);
    nnref_select_axis(&p.zp[1], p.conv.weight_at.batch, p.conv.out_channels);
    nnref_select_axis(&p.scale[1], p.conv.output_at.channel, x->out[0].shape[axis]);
    return p;
}

nnref_status nnref_plain_nn_conv(const nnref_args *x)
{
    nnref_product p = nnref_conv_product(x);

    return nnref_run_product(x, &p);
}

double nnref_run_epilogue(const nnref_epilogue *epilogue, double x)
{
    double y = nnref_activate(&epilogue->function, x) * (epilogue->gates ? x : 1);

    y = y < epilogue->low ? epilogue->low : y;
    return y > epilogue->high ? epilogue->high : y;
}

static bool finish_fused(const nnref_args *x, const void *epilogue, int64_t index, nnref_fault *fault)
{
    double sum = nnref_load_real(&x->out[0], index) + nnref_load_or(&x->in[NNREF_SLOT_RESIDUAL], index, 0);

    (void)fault;
    nnref_store(&x->out[0], index, nnref_real(nnref_run_epilogue(epilogue, nnref_round(x->out[0].dtype, sum))));
    return true;
}

nnref_status nnref_plain_fused_conv(const nnref_args *x)
{
    nnref_plain_nn_conv(x);
    return nnref_for_each(x, x->out[0].count, 4, finish_fused, &((const nnref_nn_window_attrs *)x->attrs)->epilogue);
}

static bool is_padded(const nnref_nn_window_attrs *a)
{
    for (int i = 0; i < NNREF_AXES; i++)
        if (a->axis[i].pad || a->pad_after[i])
            return true;
    return false;
}

nnref_status nnref_plain_nn_pool(const nnref_args *x)
{
    const nnref_nn_window_attrs *a = x->attrs;
    bool divisor_matters = a->kind != NNREF_POOL_MAX && (is_padded(a) || a->divisor == NNREF_WHOLE_KERNEL);
    nnref_pool p = {.kind = (nnref_pool_kind)a->kind,
                    .batch = x->in[0].shape[0],
                    .channels = x->in[0].shape[nnref_channel_axis(a->layout, x->in[0].rank)],
                    .input = x->in[0],
                    .output = x->out[0],
                    .input_at = data_layout(a, &x->in[0], 1),
                    .output_at = data_layout(a, &x->out[0], 1),
                    .acc_t = a->kind == NNREF_POOL_MAX       ? x->out[0].dtype
                             : a->kind == NNREF_POOL_AVERAGE ? x->acc_t
                                                             : NNREF_FP64,
                    .nan_mode = a->nan_mode,
                    .divisor = divisor_matters ? (nnref_divisor)a->divisor : NNREF_EXCLUDE_PAD,
                    .p = nnref_pool_power(a),
                    .empty_is_zero = a->empty_window == NNREF_EMPTY_IS_ZERO,
                    .indices = x->out[1],
                    .index_mode = (nnref_index_mode)a->index_mode};

    memcpy(p.axis, a->axis, sizeof a->axis);
    memcpy(p.pad_after, a->pad_after, sizeof a->pad_after);
    return nnref_pool_windows(x, &p);
}
