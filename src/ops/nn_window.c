/* The pools, convolutions and matrix products of frameworks, and conversions by a scale. */
#include "ops/nn_rows.h"
#include "reference/nn_kernels_window.h"
#include "validate/nn_checks_window.h"

/* clang-format off */
#define SLIDING(member, kind) NNREF_FIELD(nnref_sliding_attrs, member, kind)
#define MATRIX(member, kind) NNREF_FIELD(nnref_matrix_attrs, member, kind)
#define SCALING(member, kind) NNREF_FIELD(nnref_scaling_attrs, member, kind)

#define SUM_TYPE(attrs, acc_column) \
    {NNREF_FIELD(attrs, acc_type, TYPE), "the type to sum in; fp32 for 16-bit floats if left out", "", .column = (acc_column)}
#define RESULT_TYPE(attrs, out_column) \
    {NNREF_FIELD(attrs, output_type, TYPE), "the output's type, where nothing else gives it", "", .column = (out_column)}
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
    SUM_TYPE(nnref_sliding_attrs, 4), RESULT_TYPE(nnref_sliding_attrs, 3), ROUNDING
#define GRANULARITY \
    {SCALING(axis, INT), "the axis along which the scale varies, if it does; a negative one counts from the end", "1"}, \
    {SCALING(block_size, INT), "how many places along the axis share a scale of the input's rank; 0 for no blocks", "0"}

static const nnref_schema pool_schema = SCHEMA(nnref_sliding_attrs,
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
    NAN_MODE(nnref_sliding_attrs), SUM_TYPE(nnref_sliding_attrs, 2), ROUNDING);
static const nnref_schema conv_schema = SCHEMA(nnref_sliding_attrs,
    GEOMETRY("the weight's spatial sizes, checked if given", "added"), CONV_FIELDS("OIHW"));
static const nnref_schema conv_transpose_schema = SCHEMA(nnref_sliding_attrs,
    GEOMETRY("the weight's spatial sizes, checked if given", "cropped"),
    {SLIDING(output_pad, INTS), "added at the end of each spatial axis; 0 if left out", "", .per_axis = 1},
    {SLIDING(output_size, INTS), "the output's spatial sizes, from which the pads follow", ""}, CONV_FIELDS("IOHW"));
static const nnref_schema fully_connected_schema = SCHEMA(nnref_matrix_attrs,
    {MATRIX(axis, INT), "the first of the input's axes that are features; a negative one counts from the end", "1"},
    {MATRIX(weight_layout, ENUM), "[outputs, features] or [features, outputs]", "OI", CHOICES("OI", "IO")},
    SUM_TYPE(nnref_matrix_attrs, 4), RESULT_TYPE(nnref_matrix_attrs, 3), ROUNDING);
static const nnref_schema matmul_schema = SCHEMA(nnref_matrix_attrs,
    SUM_TYPE(nnref_matrix_attrs, 4), RESULT_TYPE(nnref_matrix_attrs, 3), ROUNDING);
static const nnref_schema gemm_schema = SCHEMA(nnref_matrix_attrs,
    {MATRIX(alpha, FLOAT), "the factor on the product", "1"}, {MATRIX(beta, FLOAT), "the factor on C", "1"},
    {MATRIX(transpose_a, BOOL), "A is [K, M]", "false"}, {MATRIX(transpose_b, BOOL), "B is [N, K]", "false"},
    SUM_TYPE(nnref_matrix_attrs, 2));
static const nnref_schema quantize_schema = SCHEMA(nnref_scaling_attrs, GRANULARITY,
    {SCALING(precision, TYPE), "the type to divide in; the scale's if left out", ""},
    {SCALING(saturate, BOOL), "an fp8 result beyond its type is the greatest finite one", "true"},
    RESULT_TYPE(nnref_scaling_attrs, 2), TIES);
static const nnref_schema dequantize_schema = SCHEMA(nnref_scaling_attrs, GRANULARITY,
    {SCALING(output_type, TYPE), "the output's type; the declared one or else the scale's if left out", ""});

#define FLOAT_SUMS(row) \
    row(NNREF_FP32, NNREF_FP32), row(NNREF_FP16, NNREF_FP32), row(NNREF_FP16, NNREF_FP16), row(NNREF_BF16, NNREF_FP32), \
    row(NNREF_FP64, NNREF_FP64)
#define BYTE_PAIRS(row, out) \
    row(NNREF_UINT8, NNREF_UINT8, out), row(NNREF_UINT8, NNREF_INT8, out), row(NNREF_INT8, NNREF_UINT8, out), \
    row(NNREF_INT8, NNREF_INT8, out)
#define BYTE_SUMS(row) BYTE_PAIRS(row, NNREF_UINT8), BYTE_PAIRS(row, NNREF_INT8), BYTE_PAIRS(row, NNREF_INT32)
#define PAIR(a, b) {{a, b}}
#define PRODUCT(type, acc) {{type, type, type, acc}}
#define LAYER(type, acc) {{type, type, type, acc, type}}
#define BYTE_PRODUCT(in, weight, out) {{in, weight, out, NNREF_INT32}}
#define BYTE_LAYER(in, weight, out) {{in, weight, out, NNREF_INT32, NNREF_INT32}}
#define QUANTIZE_FROM(in) \
    PAIR(in, NNREF_UINT8), PAIR(in, NNREF_INT8), PAIR(in, NNREF_UINT16), PAIR(in, NNREF_INT16), PAIR(in, NNREF_INT4), \
    PAIR(in, NNREF_INT32), PAIR(in, NNREF_FP8E4M3), PAIR(in, NNREF_FP8E5M2)

static const nnref_types pool_types = {{"in_out_t", "acc_t"},
    ROWS(FLOAT_SUMS(PAIR), PAIR(NNREF_UINT8, NNREF_INT32), PAIR(NNREF_INT8, NNREF_INT32), PAIR(NNREF_INT16, NNREF_INT32)), 2};
static const nnref_types layer_types = {{"in_t", "weight_t", "out_t", "acc_t", "bias_t"},
    ROWS(FLOAT_SUMS(LAYER), BYTE_SUMS(BYTE_LAYER)), 4};
static const nnref_types matmul_types = {{"A_t", "B_t", "out_t", "acc_t"},
    ROWS(FLOAT_SUMS(PRODUCT), BYTE_SUMS(BYTE_PRODUCT), PRODUCT(NNREF_INT32, NNREF_INT64), PRODUCT(NNREF_INT64, NNREF_INT64)), 4};
static const nnref_types gemm_types = {{"in_out_t", "acc_t"},
    ROWS(FLOAT_SUMS(PAIR), PAIR(NNREF_INT32, NNREF_INT64), PAIR(NNREF_INT64, NNREF_INT64)), 2};
static const nnref_types quantize_types = {{"in_t", "out_t"}, ROWS(QUANTIZE_FROM(NNREF_FP32), QUANTIZE_FROM(NNREF_FP16),
    QUANTIZE_FROM(NNREF_BF16), QUANTIZE_FROM(NNREF_FP64), QUANTIZE_FROM(NNREF_INT32))};
static const nnref_types dequantize_types = {{"in_t"}, ROWS(QUANTIZED_ROWS, {{NNREF_UINT16}}, {{NNREF_INT4}},
    {{NNREF_INT32}}, {{NNREF_FP8E4M3}}, {{NNREF_FP8E5M2}})};

#define SPATIAL 3, NNREF_AXES + 2
/* An operand of a product may have a zero point without a scale. */
#define FACTOR(name, column, most_rank, shaped) \
    QUANT_PORTS(name, column, most_rank, NNREF_PORT_OR_PLAIN | (shaped), NNREF_PORT_OR_PLAIN | (shaped))
#define LAYER_INPUTS(input_ranks, weight_ranks) \
    PORTS({"input", 1, input_ranks}, {"weight", 2, weight_ranks}, {"bias", 5, RANK(1), NNREF_PORT_OPTIONAL}, \
          FACTOR("input", 1, 1, 0), FACTOR("weight", 2, 1, NNREF_PORT_SHAPED), QUANTIZED_OR_PLAIN("output", 3))
#define SCALED(name, column) \
    {name "_scale", 0, ANY_RANK, NNREF_PORT_PARAMETER | NNREF_PORT_SCALE | NNREF_PORT_SHAPED | NNREF_PORT_ANY_VALUE}, \
    {name "_zp", column, ANY_RANK, NNREF_PORT_PARAMETER | NNREF_PORT_ZERO_POINT | NNREF_PORT_SHAPED | NNREF_PORT_OPTIONAL}

const nnref_op nnref_nn_window_ops[] = {
    {"nn.pool", "The maximum, average or norm of each window.",
     {PORTS({"input", 1, SPATIAL}, QUANTIZED_OR_PLAIN("input", 1), QUANTIZED_OR_PLAIN("output", 1)),
      PORTS({"output", 1, SPATIAL}, {"indices", 0, SPATIAL, NNREF_PORT_OPTIONAL, NNREF_INT64}), &pool_schema, &pool_types,
      nnref_check_nn_pool}, nnref_plain_nn_pool, &nnref_nn_pool_accuracy,
     .dequantizes = true, .fixed_point = nnref_fixed_point_linear},
    {"nn.conv", "Convolves along 1 to 3 axes, with groups.",
     {LAYER_INPUTS(SPATIAL, SPATIAL), PORTS({"output", 3, SPATIAL}), &conv_schema, &layer_types, nnref_check_nn_conv},
     nnref_plain_nn_conv, &nnref_nn_conv_accuracy},
    {"nn.conv_transpose", "The transposed convolution along 1 to 3 axes, with groups.",
     {LAYER_INPUTS(SPATIAL, SPATIAL), PORTS({"output", 3, SPATIAL}), &conv_transpose_schema, &layer_types,
      nnref_check_nn_conv_transpose}, nnref_plain_nn_conv, &nnref_nn_conv_accuracy},
    {"nn.fully_connected", "Multiplies the input's features by a weight matrix, and adds a bias.",
     {LAYER_INPUTS(RANK_FROM(1), RANK(2)), PORTS({"output", 3, RANK_FROM(1)}), &fully_connected_schema, &layer_types,
      nnref_check_nn_fully_connected}, nnref_plain_nn_fully_connected, &nnref_nn_fully_connected_accuracy},
    {"nn.matmul", "Multiplies matrices, or stacks of them that broadcast, as NumPy's matmul does.",
     {PORTS({"A", 1, RANK_FROM(1)}, {"B", 2, RANK_FROM(1)}, FACTOR("A", 1, NNREF_MAX_RANK, NNREF_PORT_SHAPED),
            FACTOR("B", 2, NNREF_MAX_RANK, NNREF_PORT_SHAPED), QUANTIZED_OR_PLAIN("output", 3)),
      PORTS({"output", 3, ANY_RANK}), &matmul_schema, &matmul_types, nnref_check_nn_matmul},
     nnref_plain_nn_matmul, &nnref_nn_matmul_accuracy},
    {"nn.gemm", "alpha * A * B + beta * C.",
     {PORTS({"A", 1, RANK(2)}, {"B", 1, RANK(2)}, {"C", 1, 0, 2, NNREF_PORT_OPTIONAL}), PORTS({"output", 1, RANK(2)}),
      &gemm_schema, &gemm_types, nnref_check_nn_gemm}, nnref_plain_nn_gemm, &nnref_nn_gemm_accuracy},
    {"nn.quantize", "Divides by a scale, rounds, adds a zero point and saturates.",
     {PORTS({"input", 1, ANY_RANK}, SCALED("output", 2)), nnref_output2_port, &quantize_schema, &quantize_types,
      nnref_check_nn_quantize}, nnref_plain_nn_quantize, &nnref_nn_quantize_accuracy},
    {"nn.dequantize", "Subtracts a zero point, and multiplies by a scale.",
     {PORTS({"input", 1, ANY_RANK}, SCALED("input", 1)), PORTS({"output", 0, ANY_RANK}), &dequantize_schema,
      &dequantize_types, nnref_check_nn_dequantize}, nnref_plain_nn_dequantize, &nnref_nn_dequantize_accuracy},
    {0},
};
/* clang-format on */
