/* The rows of the frameworks' convolutions and pools. */
#include "families/window.h"
#include "ops/nn/rows.h"

/* clang-format off */
#define SLIDING(member, kind) NNREF_FIELD(nnref_nn_window_attrs, member, kind)
#define GEOMETRY(kernel_summary, pad_summary) \
    {SLIDING(layout, ENUM), "channels first or last, with 1 to 3 spatial axes", "NCHW", CHOICES("NCHW", "NHWC")}, \
    {SLIDING(kernel, INTS), kernel_summary, ""}, \
    {SLIDING(stride, INTS), "for each spatial axis; 1 if left out", "", .per_axis = 1, .filler = 1}, \
    {SLIDING(dilation, INTS), "for each spatial axis; 1 if left out", "", .per_axis = 1, .filler = 1}, \
    {SLIDING(pad, INTS), pad_summary " before and after each spatial axis in turn: top, bottom, left, right", "", \
     .per_axis = 2}, \
    {SLIDING(pad_mode, ENUM), "SAME pads by the stride, with the odd unit at the end (UPPER) or the start (LOWER)", \
     "EXPLICIT", CHOICES("EXPLICIT", "VALID", "SAME_UPPER", "SAME_LOWER")}
#define CONV_FIELDS(default_layout) \
    {SLIDING(groups, INT), "how many separate sets of channels there are", "1"}, \
    {SLIDING(weight_layout, ENUM), "the order of the weight's axes; MIHW and HWIM are depthwise", default_layout, \
     CHOICES("OIHW", "OHWI", "HWIO", "IHWO", "IOHW", "HWOI", "MIHW", "HWIM")}, \
    {SLIDING(local_bound, BOOL), "bound each output's error by its own inputs, not the greatest", "true"}, \
    SUM_TYPE(nnref_nn_window_attrs, 4), RESULT_TYPE(nnref_nn_window_attrs, 3), ROUNDING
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
    NAN_MODE(nnref_nn_window_attrs), SUM_TYPE(nnref_nn_window_attrs, 2), ROUNDING);
static const nnref_schema conv_schema = SCHEMA(nnref_nn_window_attrs,
    GEOMETRY("the weight's spatial sizes, checked if given", "added"), CONV_FIELDS("OIHW"));
static const nnref_schema conv_transpose_schema = SCHEMA(nnref_nn_window_attrs,
    GEOMETRY("the weight's spatial sizes, checked if given", "cropped"),
    {SLIDING(output_pad, INTS), "added at the end of each spatial axis; 0 if left out", "", .per_axis = 1},
    {SLIDING(output_size, INTS), "the output's spatial sizes, from which the pads follow", ""}, CONV_FIELDS("IOHW"));
#define PAIR(a, b) {{a, b}}
static const nnref_types pool_types = {{"in_out_t", "acc_t"},
    ROWS(FLOAT_SUMS(PAIR), PAIR(NNREF_UINT8, NNREF_INT32), PAIR(NNREF_INT8, NNREF_INT32), PAIR(NNREF_INT16, NNREF_INT32)), 2};
static const nnref_types layer_types = {{"in_t", "weight_t", "out_t", "acc_t", "bias_t"},
    ROWS(FLOAT_SUMS(LAYER), BYTE_SUMS(BYTE_LAYER)), 4};
#define SPATIAL 3, NNREF_AXES + 2

const nnref_op nnref_nn_window_ops[] = {
    {.name = "nn.pool", .summary = "The maximum, average or norm of each window.",
     .signature = {.inputs = PORTS({"input", 1, SPATIAL}, QUANTIZED_OR_PLAIN("input", 1), QUANTIZED_OR_PLAIN("output", 1)),
                   .outputs = PORTS({"output", 1, SPATIAL}, {"indices", 0, SPATIAL, NNREF_PORT_OPTIONAL | NNREF_PORT_LABELS, NNREF_INT64}),
                   .schema = &pool_schema, .types = &pool_types, .check = nnref_check_nn_pool},
     .plain = nnref_plain_nn_pool, .accuracy = &nnref_nn_pool_accuracy, .dequantizes = true,
     .fixed_point = nnref_fixed_point_linear, .traits = NNREF_POOL | NNREF_SUM | NNREF_EXTREMUM},
    {.name = "nn.conv", .summary = "Convolves along 1 to 3 axes, with groups.",
     .signature = {.inputs = LAYER_INPUTS(SPATIAL, SPATIAL), .outputs = PORTS({"output", 3, SPATIAL}),
                   .schema = &conv_schema, .types = &layer_types, .check = nnref_check_nn_conv},
     .plain = nnref_plain_nn_conv, .accuracy = &nnref_nn_conv_accuracy, .traits = NNREF_CONVOLUTION | NNREF_GROUPED},
    {.name = "nn.conv_transpose", .summary = "The transposed convolution along 1 to 3 axes, with groups.",
     .signature = {.inputs = LAYER_INPUTS(SPATIAL, SPATIAL), .outputs = PORTS({"output", 3, SPATIAL}),
                   .schema = &conv_transpose_schema, .types = &layer_types, .check = nnref_check_nn_conv_transpose},
     .plain = nnref_plain_nn_conv, .accuracy = &nnref_nn_conv_accuracy,
     .traits = NNREF_CONVOLUTION | NNREF_TRANSPOSED | NNREF_GROUPED},
    {0},
};
/* clang-format on */
