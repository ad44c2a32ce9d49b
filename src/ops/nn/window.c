/* The rows of the frameworks' convolutions and pools. */
#include "families/window.h"
#include "ops/definition.h"
#include "ops/nn/rows.h"
#include "validate/checks.h"

static nnref_attr list_attr(const char *name, nnref_ints list)
{
    return (nnref_attr){name, NNREF_ATTR_INT, list.count, list.at};
}

/* Each tap becomes a channel of its own, for a convolution with a kernel of one cell. */
static void define_deform_conv(nnref_validator *v)
{
    const nnref_nn_window_attrs *a = v->attrs;
    const nnref_operand *weight = &v->in[1];
    nnref_definition *d = nnref_define(v);
    nnref_dim pointwise[NNREF_MAX_RANK] = {weight->dim[0]};

    nnref_check_deform_conv(v);
    if (!d)
        return;
    for (int32_t i = 1; i < weight->rank; i++)
        pointwise[i] = i == 1 ? nnref_dims_product(v, weight, 1, weight->rank) : nnref_dim_of(1);
    const nnref_operand *columns =
        nnref_apply(d, "nn.deform_im2col",
                    NNREF_OPERANDS(nnref_define_input(d, 0), nnref_define_input(d, NNREF_SLOT_OFFSET),
                                   nnref_or_left_out(nnref_define_input(d, NNREF_SLOT_MASK)),
                                   nnref_define_sizes(d, weight->rank - 2, weight->dim + 2)),
                    NNREF_ATTRS(list_attr("stride", a->stride), list_attr("dilation", a->dilation),
                                list_attr("pad", a->pad), NNREF_INTS("offset_groups", a->offset_groups)));
    weight = nnref_apply_reshape(d, nnref_define_input(d, 1), weight->rank, pointwise);
    nnref_define_output(d, 0,
                        nnref_apply(d, "nn.conv", NNREF_OPERANDS(columns, weight, nnref_define_input(d, 2)),
                                    NNREF_ATTRS(NNREF_INTS("groups", a->groups))));
}

/* The past state, or as many zeros, and then the input. */
static const nnref_operand *with_history(nnref_definition *d, nnref_dim history)
{
    const nnref_operand *input = nnref_define_input(d, 0), *past = nnref_define_input(d, 3);

    if (past)
        return nnref_apply(d, "nn.concat", NNREF_OPERANDS(past, input), NNREF_ATTRS(NNREF_INTS("axis", 2)));
    return nnref_apply(d, "nn.pad", NNREF_OPERANDS(input, nnref_define_sizes(d, 6, (nnref_dim[6]){[2] = history})),
                       NULL);
}

static void define_causal_conv(nnref_validator *v)
{
    const nnref_causal_conv_attrs *a = v->attrs;
    nnref_definition *d = nnref_define(v);
    nnref_dim channels = v->in[0].dim[1], length = v->in[0].dim[2];

    nnref_check_causal_conv(v);
    if (!d)
        return;
    const nnref_operand *samples = with_history(d, nnref_dim_affine(v, v->in[1].dim[2], a->dilation, -a->dilation));
    const nnref_operand *y = nnref_define_input(d, 0);
    /* The result has the input's shape, which is all there is to an empty one, or to one that is not being run. */
    if (nnref_dim_known(channels) && channels.value > 0 && nnref_dim_known(length) && length.value > 0)
        y = nnref_apply(d, "nn.conv", NNREF_OPERANDS(samples, nnref_define_input(d, 1), nnref_define_input(d, 2)),
                        NNREF_ATTRS(NNREF_INTS("groups", channels.value), NNREF_INTS("dilation", a->dilation)));
    nnref_define_output(
        d, 0, nnref_apply(d, a->activation == NNREF_CONV_SILU ? "nn.silu" : "nn.identity", NNREF_OPERANDS(y), NULL));
    const nnref_operand *start = nnref_define_sizes(d, 3, (nnref_dim[3]){[2] = length});
    nnref_define_output(
        d, 1, nnref_apply(d, "nn.slice", NNREF_OPERANDS(samples, start, nnref_define_sizes(d, 3, samples->dim)), NULL));
}

/* clang-format off */
#define SLIDING(member, kind) NNREF_FIELD(nnref_nn_window_attrs, member, kind)
#define STRIDE {SLIDING(stride, INTS), "for each spatial axis; 1 if left out", "", .per_axis = 1, .filler = 1}
#define DILATION {SLIDING(dilation, INTS), "for each spatial axis; 1 if left out", "", .per_axis = 1, .filler = 1}
#define PAD(summary) \
    {SLIDING(pad, INTS), summary " before and after each spatial axis in turn: top, bottom, left, right", "", .per_axis = 2}
#define GROUPS {SLIDING(groups, INT), "how many separate sets of channels there are", "1"}
#define OFFSET_GROUPS {SLIDING(offset_groups, INT), "how many sets of channels have offsets of their own", "1"}
#define GEOMETRY(kernel_summary, pad_summary) \
    {SLIDING(layout, ENUM), "channels first or last, with 1 to 3 spatial axes", "NCHW", CHOICES("NCHW", "NHWC")}, \
    {SLIDING(kernel, INTS), kernel_summary, ""}, STRIDE, DILATION, PAD(pad_summary), \
    {SLIDING(pad_mode, ENUM), "SAME pads by the stride, with the odd unit at the end (UPPER) or the start (LOWER)", \
     "EXPLICIT", CHOICES("EXPLICIT", "VALID", "SAME_UPPER", "SAME_LOWER")}
#define CONV_FIELDS(default_layout) GROUPS, \
    {SLIDING(weight_layout, ENUM), "the order of the weight's axes; MIHW and HWIM are depthwise", default_layout, \
     CHOICES("OIHW", "OHWI", "HWIO", "IHWO", "IOHW", "HWOI", "MIHW", "HWIM")}, \
    {SLIDING(local_bound, BOOL), "bound each output's error by its own inputs, not the greatest", "true"}, \
    SUM_TYPE(nnref_nn_window_attrs, 4)
#define INTEGER_FIELDS RESULT_TYPE(nnref_nn_window_attrs, 3), PRODUCT_ROUNDING
static const nnref_schema pool_schema = SCHEMA(nnref_nn_window_attrs,
    {SLIDING(kind, ENUM), "L2 is the root of the average square; LP is the p-norm", NULL, CHOICES("MAX", "AVERAGE", "L2", "LP")},
    GEOMETRY("for each spatial axis, unless the pool is global", "added"),
    {SLIDING(global, BOOL), "one window, as large as the input", "false"},
    {SLIDING(ceil_mode, BOOL), "round the number of windows up", "false"},
    {SLIDING(last_window, ENUM), "what becomes of a last window that starts past the input", "DROP_IN_CEIL_MODE",
     CHOICES("DROP_IN_CEIL_MODE", "DROP", "KEEP")},
    {SLIDING(divisor, ENUM), "the cells that AVERAGE and L2 count; KERNEL includes those past the pads", "EXCLUDE_PAD",
     CHOICES("EXCLUDE_PAD", "INCLUDE_PAD", "KERNEL")},
    {SLIDING(p, FLOAT), "the power of LP", "2"},
    {SLIDING(index_mode, ENUM), "what the indices count within", "TENSOR",
     CHOICES("TENSOR", "COLUMN_MAJOR", "BATCH_ITEM", "PLANE", "KERNEL")},
    {SLIDING(empty_window, ENUM), "the MAX of a window that has only padding", "LOWEST", CHOICES("LOWEST", "ZERO")},
    NAN_MODE(nnref_nn_window_attrs), SUM_TYPE(nnref_nn_window_attrs, 2), ROUNDING, FUSED_ACTIVATION);
static const nnref_schema conv_schema = SCHEMA(nnref_nn_window_attrs,
    GEOMETRY("the weight's spatial sizes, checked if given", "added"), CONV_FIELDS("OIHW"), INTEGER_FIELDS);
static const nnref_schema conv_transpose_schema = SCHEMA(nnref_nn_window_attrs,
    GEOMETRY("the weight's spatial sizes, checked if given", "cropped"),
    {SLIDING(output_pad, INTS), "added at the end of each spatial axis; 0 if left out", "", .per_axis = 1},
    {SLIDING(output_size, INTS), "the output's spatial sizes, from which the pads follow", ""},
    CONV_FIELDS("IOHW"), INTEGER_FIELDS);
static const nnref_schema fused_conv_schema = SCHEMA(nnref_nn_window_attrs,
    GEOMETRY("the weight's spatial sizes, checked if given", "added"), CONV_FIELDS("OIHW"),
    {SLIDING(activation, ENUM), "applied last", "NONE",
     CHOICES("NONE", "SILU", "RELU", "LEAKY_RELU", "CLIP", "SIGMOID", "TANH", "HARD_SIGMOID", "HARD_SWISH")},
    {SLIDING(activation_params, FLOATS), "LEAKY_RELU's alpha, HARD_SIGMOID's alpha and beta, or CLIP's two bounds", ""});
static const nnref_schema deform_conv_schema = SCHEMA(nnref_nn_window_attrs,
    {SLIDING(kernel, INTS), "the weight's spatial sizes, checked if given", ""}, STRIDE, DILATION, PAD("added"), GROUPS,
    OFFSET_GROUPS);
static const nnref_schema causal_conv_schema = SCHEMA(nnref_causal_conv_attrs,
    {NNREF_FIELD(nnref_causal_conv_attrs, dilation, INT), "the distance between taps", "1"},
    {NNREF_FIELD(nnref_causal_conv_attrs, activation, ENUM), "applied last", "NONE", CHOICES("NONE", "SILU")});
static const nnref_schema deform_im2col_schema = SCHEMA(nnref_nn_window_attrs, STRIDE, DILATION, PAD("added"), OFFSET_GROUPS);
static const nnref_schema col2im_schema = SCHEMA(nnref_nn_window_attrs,
    {SLIDING(stride, INTS), "for each axis of image_shape; 1 if left out", ""},
    {SLIDING(dilation, INTS), "for each axis of image_shape; 1 if left out", ""},
    {SLIDING(pad, INTS), "before and after each axis of image_shape in turn: top, bottom, left, right", ""});
static const nnref_schema max_unpool_schema = SCHEMA(nnref_nn_window_attrs,
    {SLIDING(kernel, INTS), "the pool's, for each spatial axis"}, STRIDE, PAD("cropped, unless output_shape is given,"));
#define PAIR(a, b) {{a, b}}
static const nnref_types pool_types = {{"in_out_t", "acc_t"},
    ROWS(FLOAT_SUMS(PAIR), PAIR(NNREF_UINT8, NNREF_INT32), PAIR(NNREF_INT8, NNREF_INT32), PAIR(NNREF_INT16, NNREF_INT32)), 2};
static const nnref_types layer_types = {{"in_t", "weight_t", "out_t", "acc_t", "bias_t"},
    ROWS(FLOAT_SUMS(LAYER), BYTE_SUMS(BYTE_LAYER), INT16_LAYERS), 4};
static const nnref_types fused_types = {{"in_t", "weight_t", "out_t", "acc_t", "bias_t"}, ROWS(FLOAT_SUMS(LAYER)), 4};
static const nnref_types float_types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS)};
static const nnref_types col2im_types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS, INTEGER_ROWS, {{NNREF_BOOL}})};
#define SPATIAL 3, NNREF_AXES + 2

const nnref_op nnref_nn_window_ops[] = {
    {.name = "nn.pool", .summary = "The maximum, average or norm of each window.",
     .signature = {.inputs = PORTS({"input", 1, SPATIAL}, QUANTIZED_OR_PLAIN("input", 1), QUANTIZED_OR_PLAIN("output", 1)),
                   .outputs = PORTS({"output", 1, SPATIAL}, {"indices", 0, SPATIAL, NNREF_PORT_OPTIONAL | NNREF_PORT_LABELS, NNREF_INT64}),
                   .schema = &pool_schema, .types = &pool_types, .check = nnref_check_nn_pool},
     .plain = nnref_plain_nn_pool, .accuracy = &nnref_nn_pool_accuracy, .dequantizes = true,
     .fixed_point = nnref_fixed_point_linear, .traits = NNREF_POOL | NNREF_SUM | NNREF_EXTREMUM,
     .litert = nnref_litert_pool, .prepare = nnref_prepare_litert_pool},
    {.name = "nn.conv", .summary = "Convolves along 1 to 3 axes, with groups.",
     .signature = {.inputs = LAYER_INPUTS(SPATIAL, SPATIAL), .outputs = PORTS({"output", 3, SPATIAL}),
                   .schema = &conv_schema, .types = &layer_types, .check = nnref_check_nn_conv},
     .plain = nnref_plain_nn_conv, .accuracy = &nnref_nn_conv_accuracy, .traits = NNREF_CONVOLUTION | NNREF_GROUPED,
     .litert = nnref_litert_conv, .prepare = nnref_prepare_litert_conv},
    {.name = "nn.conv_transpose", .summary = "The transposed convolution along 1 to 3 axes, with groups.",
     .signature = {.inputs = LAYER_INPUTS(SPATIAL, SPATIAL), .outputs = PORTS({"output", 3, SPATIAL}),
                   .schema = &conv_transpose_schema, .types = &layer_types, .check = nnref_check_nn_conv_transpose},
     .plain = nnref_plain_nn_conv, .accuracy = &nnref_nn_conv_accuracy,
     .traits = NNREF_CONVOLUTION | NNREF_TRANSPOSED | NNREF_GROUPED, .litert = nnref_litert_conv_transpose},
    {.name = "nn.fused_conv", .summary = "activation(nn.conv + residual).",
     .signature = {.inputs = PORTS({"input", 1, SPATIAL}, {"weight", 2, SPATIAL}, {"bias", 5, RANK(1), NNREF_PORT_OPTIONAL},
                       {"residual", 3, SPATIAL, NNREF_PORT_OPTIONAL}),
                   .outputs = PORTS({"output", 3, SPATIAL}), .schema = &fused_conv_schema, .types = &fused_types,
                   .check = nnref_check_fused_conv},
     .plain = nnref_plain_fused_conv, .accuracy = &nnref_fused_conv_accuracy},
    {.name = "nn.deform_conv", .summary = "A convolution whose taps are moved by offsets, and weighed by a mask.",
     .signature = {.inputs = PORTS({"input", 1, SPATIAL}, {"weight", 1, SPATIAL}, {"bias", 1, RANK(1), NNREF_PORT_OPTIONAL},
                       {"offset", 1, SPATIAL}, {"mask", 1, SPATIAL, NNREF_PORT_OPTIONAL}),
                   .outputs = PORTS({"output", 1, SPATIAL}), .schema = &deform_conv_schema, .types = &float_types,
                   .check = define_deform_conv},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.causal_conv", .summary = "A depthwise convolution over [batch, channels, length] that looks only back.",
     .signature = {.inputs = PORTS({"input", 1, RANK(3)}, {"weight", 1, RANK(3)}, {"bias", 1, RANK(1), NNREF_PORT_OPTIONAL},
                       {"past_state", 1, RANK(3), NNREF_PORT_OPTIONAL}),
                   .outputs = PORTS({"output", 1, RANK(3)}, {"present_state", 1, RANK(3), NNREF_PORT_OPTIONAL}),
                   .schema = &causal_conv_schema, .types = &float_types, .check = define_causal_conv},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.deform_im2col", .summary = "Gives each tap of a deformed window a channel of its own.",
     .signature = {.inputs = PORTS({"input", 1, SPATIAL}, {"offset", 1, SPATIAL}, {"mask", 1, SPATIAL, NNREF_PORT_OPTIONAL},
                       INT_LIST("block_shape")),
                   .outputs = PORTS({"output", 1, SPATIAL}), .schema = &deform_im2col_schema, .types = &float_types,
                   .check = nnref_check_deform_im2col},
     .plain = nnref_plain_deform_im2col, .accuracy = &nnref_deform_im2col_accuracy},
    {.name = "nn.col2im", .summary = "Adds blocks, each a column of the input, into an image.",
     .signature = {.inputs = PORTS({"input", 1, RANK(3)}, INT_LIST("image_shape"), INT_LIST("block_shape")),
                   .outputs = nnref_output_port, .schema = &col2im_schema, .types = &col2im_types,
                   .check = nnref_check_col2im},
     .plain = nnref_plain_col2im, .accuracy = &nnref_col2im_accuracy},
    {.name = "nn.max_unpool", .summary = "Puts each element at its index in a tensor of zeros.",
     .signature = {.inputs = PORTS({"input", 1, RANK_FROM(3)}, {"indices", 0, RANK_FROM(3), 0, NNREF_INT64},
                       OPTIONAL_INT_LIST("output_shape")),
                   .outputs = nnref_output_port, .schema = &max_unpool_schema, .types = &float_types,
                   .check = nnref_check_max_unpool},
     .plain = nnref_plain_max_unpool, .accuracy = &nnref_max_unpool_accuracy},
    {0},
};
/* clang-format on */
