/* The rows of TOSA's convolutions and pools. */
#include "families/window.h"
#include "ops/type_sets.h"

/* clang-format off */
#define WINDOW(member, count, summary) {NNREF_FIELD(nnref_tosa_window_attrs, member, INTS), summary, .length = (count)}
#define ACC_TYPE(acc_column) {NNREF_FIELD(nnref_tosa_window_attrs, acc_type, TYPE), "the type to sum in", .column = (acc_column)}
#define LOCAL_BOUND(attrs) \
    {NNREF_FIELD(attrs, local_bound, BOOL), "bound each output's error by its own inputs, not the greatest", "false"}
#define POOL_FIELDS WINDOW(kernel, 2, "y, x"), WINDOW(stride, 2, "y, x"), WINDOW(pad, 4, "top, bottom, left, right")
#define CONV2D_FIELDS WINDOW(pad, 4, "top, bottom, left, right"), WINDOW(stride, 2, "y, x"), WINDOW(dilation, 2, "y, x")
#define CONV3D_FIELDS \
    WINDOW(pad, 6, "front, back, top, bottom, left, right"), WINDOW(stride, 3, "d, y, x"), WINDOW(dilation, 3, "d, y, x")
#define TRANSPOSED_FIELDS \
    {"out_pad", offsetof(nnref_tosa_window_attrs, pad), NNREF_FIELD_INTS, "top, bottom, left, right; negative crops", .length = 4}, \
    WINDOW(stride, 2, "y, x")
#define CONV_INPUTS(rank) \
    PORTS({"input", 1, RANK(rank)}, {"weight", 2, RANK(rank)}, {"bias", 3, RANK(1)}, \
          {"input_zp", 1, ZERO_BY_DEFAULT}, {"weight_zp", 2, ZERO_BY_DEFAULT})
static const nnref_schema avg_pool_schema = SCHEMA(nnref_tosa_window_attrs, POOL_FIELDS, ACC_TYPE(2));
static const nnref_schema max_pool_schema = SCHEMA(nnref_tosa_window_attrs, POOL_FIELDS, NAN_MODE(nnref_tosa_window_attrs));
static const nnref_schema avg_pool_v2_schema = SCHEMA(nnref_tosa_window_attrs, ACC_TYPE(2));
static const nnref_schema max_pool_v2_schema = SCHEMA(nnref_tosa_window_attrs, NAN_MODE(nnref_tosa_window_attrs));
static const nnref_schema conv2d_schema = SCHEMA(nnref_tosa_window_attrs, CONV2D_FIELDS, ACC_TYPE(4), LOCAL_BOUND(nnref_tosa_window_attrs));
static const nnref_schema conv3d_schema = SCHEMA(nnref_tosa_window_attrs, CONV3D_FIELDS, ACC_TYPE(4), LOCAL_BOUND(nnref_tosa_window_attrs));
static const nnref_schema transpose_conv_schema = SCHEMA(nnref_tosa_window_attrs,
    TRANSPOSED_FIELDS, ACC_TYPE(4), LOCAL_BOUND(nnref_tosa_window_attrs));

#define SCHEMA_0_30(...) {sizeof(nnref_tosa_window_attrs), (const nnref_field[]){__VA_ARGS__, {0}}, NNREF_UNTIL(0_30)}
#define OLD_ACC_TYPE(acc_column) {NNREF_FIELD(nnref_tosa_window_attrs, acc_type, TYPE), "the type to sum in", "", .column = (acc_column)}
#define OLD_ZERO_POINT(name, which) \
    {name, offsetof(nnref_tosa_window_attrs, zero_points[which]), NNREF_FIELD_INTS, "a zero point", "", .length = 1}
#define OLD_CONV_FIELDS OLD_ACC_TYPE(4), LOCAL_BOUND(nnref_tosa_window_attrs), OLD_ZERO_POINT("input_zp", 0), OLD_ZERO_POINT("weight_zp", 1)

static const nnref_schema avg_pool_0_30 = SCHEMA_0_30(
    POOL_FIELDS, OLD_ACC_TYPE(2), OLD_ZERO_POINT("input_zp", 0), OLD_ZERO_POINT("output_zp", 1));
static const nnref_schema max_pool_0_30 = SCHEMA_0_30(POOL_FIELDS, NAN_MODE(nnref_tosa_window_attrs));
static const nnref_schema conv2d_0_30 = SCHEMA_0_30(CONV2D_FIELDS, OLD_CONV_FIELDS);
static const nnref_schema conv3d_0_30 = SCHEMA_0_30(CONV3D_FIELDS, OLD_CONV_FIELDS);
static const nnref_schema transpose_conv_0_30 = SCHEMA_0_30(TRANSPOSED_FIELDS, OLD_CONV_FIELDS,
    {NNREF_FIELD(nnref_tosa_window_attrs, out_shape, INTS), "the output's shape", "", .length = 4});

static const nnref_types avg_pool_types = {{"in_out_t", "acc_t"},
    ROWS({{NNREF_INT8, NNREF_INT32}, PRO_INT}, {{NNREF_INT16, NNREF_INT32}, NNREF_EXT_INT16}, SUM_ROWS), 2};
static const nnref_types max_pool_types = {{"in_out_t"},
    ROWS({{NNREF_INT8}, PRO_INT}, {{NNREF_INT16}, NNREF_EXT_INT16}, FP8_ROWS, FLOAT_ROWS)};
#define CONV_COLUMNS {"in_t", "weight_t", "out_t", "acc_t"}
#define INTEGER_CONV_ROWS \
    {{NNREF_INT8, NNREF_INT8, NNREF_INT32, NNREF_INT32}, PRO_INT}, \
    {{NNREF_INT8, NNREF_INT4, NNREF_INT32, NNREF_INT32}, NNREF_EXT_INT4}, \
    {{NNREF_INT16, NNREF_INT8, NNREF_INT48, NNREF_INT48}, NNREF_EXT_INT16}
#define FLOAT_CONV_ROWS(...) \
    {{NNREF_FP8E4M3, NNREF_FP8E4M3, NNREF_FP16, NNREF_FP16}, NNREF_EXT_FP8E4M3, __VA_ARGS__}, \
    {{NNREF_FP8E5M2, NNREF_FP8E5M2, NNREF_FP16, NNREF_FP16}, NNREF_EXT_FP8E5M2, __VA_ARGS__}, \
    {{NNREF_FP16, NNREF_FP16, NNREF_FP16, NNREF_FP16}, PRO_FP, __VA_ARGS__}, \
    {{NNREF_FP16, NNREF_FP16, NNREF_FP16, NNREF_FP32}, PRO_FP, __VA_ARGS__}, \
    {{NNREF_BF16, NNREF_BF16, NNREF_BF16, NNREF_FP32}, NNREF_EXT_BF16, __VA_ARGS__}, \
    {{NNREF_FP32, NNREF_FP32, NNREF_FP32, NNREF_FP32}, PRO_FP, __VA_ARGS__}
#define MIXED_CONV_ROW(in, weight, out, acc) \
    {{NNREF_##in, NNREF_##weight, NNREF_##out, NNREF_##acc}, NEEDS_##in | NEEDS_##weight | NEEDS_##out, SINCE_1_1}
static const nnref_types depthwise_types = {CONV_COLUMNS, ROWS(INTEGER_CONV_ROWS, FLOAT_CONV_ROWS()), 4};
/* 1.1's rows are those of the specification's pull request 77, and include the ones that they replace. */
static const nnref_types conv_types = {CONV_COLUMNS, ROWS(INTEGER_CONV_ROWS, FLOAT_CONV_ROWS(UNTIL_1_0),
    PAIRS_UP_TO(FP16, MIXED_CONV_ROW, FP16, FP16), PAIRS_UP_TO(FP16, MIXED_CONV_ROW, FP16, FP32),
    PAIRS_UP_TO(BF16, MIXED_CONV_ROW, BF16, BF16), PAIRS_UP_TO(BF16, MIXED_CONV_ROW, BF16, FP32),
    ALL_PAIRS(MIXED_CONV_ROW, FP32, FP32)), 4};

/* These have two names each. */
#define WINDOW_INPUTS SHAPE_INPUT("kernel"), SHAPE_INPUT("stride"), SHAPE_INPUT("pad")
#define AVG_POOL_V2 \
    .signature = {.inputs = PORTS({"input", 1, RANK(4)}, {"input_zp", 1, ZERO_BY_DEFAULT}, {"output_zp", 1, ZERO_BY_DEFAULT}, \
                                  WINDOW_INPUTS), \
                  .outputs = OUTPUT(1, 4), .schema = &avg_pool_v2_schema, .types = &avg_pool_types, \
                  .check = nnref_check_avg_pool2d_v2, SINCE_1_1}, \
    .plain = nnref_plain_avg_pool2d, .accuracy = &nnref_avg_pool_accuracy, .traits = NNREF_POOL | NNREF_SUM
#define MAX_POOL_V2 \
    .signature = {.inputs = PORTS({"input", 1, RANK(4)}, WINDOW_INPUTS), .outputs = OUTPUT(1, 4), .schema = &max_pool_v2_schema, \
                  .types = &max_pool_types, .check = nnref_check_max_pool2d_v2, SINCE_1_1}, \
    .plain = nnref_plain_max_pool2d, .accuracy = &nnref_exact, .traits = NNREF_POOL | NNREF_EXTREMUM

const nnref_op nnref_tosa_window_ops[] = {
    {.name = "tosa.avg_pool2d", .summary = "Averages the real elements in each window of an NHWC tensor.",
     .signature = {.inputs = PORTS({"input", 1, RANK(4)}, {"input_zp", 1, ZERO_BY_DEFAULT},
                       {"output_zp", 1, ZERO_BY_DEFAULT}),
                   .outputs = OUTPUT(1, 4), .schema = &avg_pool_schema, .types = &avg_pool_types,
                   .check = nnref_check_avg_pool2d, .former = &avg_pool_0_30},
     .plain = nnref_plain_avg_pool2d, .accuracy = &nnref_avg_pool_accuracy, .traits = NNREF_POOL | NNREF_SUM},
    {.name = "tosa.avg_pool2d_v2", .summary = "tosa.avg_pool2d, with the kernel, stride and pad as inputs.", AVG_POOL_V2},
    {.name = "tosa.avg_pool2d_adaptive", .summary = "The earlier name of tosa.avg_pool2d_v2.", AVG_POOL_V2},
    {.name = "tosa.conv2d", .summary = "Convolves an NHWC tensor with [OC, KH, KW, IC] weights.",
     .signature = {.inputs = CONV_INPUTS(4), .outputs = OUTPUT(3, 4), .schema = &conv2d_schema, .types = &conv_types,
                   .check = nnref_check_conv, .former = &conv2d_0_30},
     .plain = nnref_plain_conv, .accuracy = &nnref_conv_accuracy, .traits = NNREF_CONVOLUTION},
    {.name = "tosa.conv3d", .summary = "Convolves an NDHWC tensor with [OC, KD, KH, KW, IC] weights.",
     .signature = {.inputs = CONV_INPUTS(5), .outputs = OUTPUT(3, 5), .schema = &conv3d_schema, .types = &conv_types,
                   .check = nnref_check_conv, .former = &conv3d_0_30},
     .plain = nnref_plain_conv, .accuracy = &nnref_conv_accuracy, .traits = NNREF_CONVOLUTION},
    {.name = "tosa.depthwise_conv2d",
     .summary = "Convolves each channel of an NHWC tensor alone, with [KH, KW, C, M] weights.",
     .signature = {.inputs = CONV_INPUTS(4), .outputs = OUTPUT(3, 4), .schema = &conv2d_schema, .types = &depthwise_types,
                   .check = nnref_check_depthwise_conv2d, .former = &conv2d_0_30},
     .plain = nnref_plain_depthwise_conv2d, .accuracy = &nnref_conv_accuracy, .traits = NNREF_CONVOLUTION | NNREF_GROUPED},
    {.name = "tosa.max_pool2d", .summary = "The greatest element in each window of an NHWC tensor.",
     .signature = {.inputs = PORTS({"input", 1, RANK(4)}), .outputs = OUTPUT(1, 4), .schema = &max_pool_schema,
                   .types = &max_pool_types, .check = nnref_check_max_pool2d, .former = &max_pool_0_30},
     .plain = nnref_plain_max_pool2d, .accuracy = &nnref_exact, .traits = NNREF_POOL | NNREF_EXTREMUM},
    {.name = "tosa.max_pool2d_v2", .summary = "tosa.max_pool2d, with the kernel, stride and pad as inputs.", MAX_POOL_V2},
    {.name = "tosa.max_pool2d_adaptive", .summary = "The earlier name of tosa.max_pool2d_v2.", MAX_POOL_V2},
    {.name = "tosa.transpose_conv2d",
     .summary = "The transposed convolution of an NHWC tensor with [OC, KH, KW, IC] weights.",
     .signature = {.inputs = CONV_INPUTS(4), .outputs = OUTPUT(3, 4), .schema = &transpose_conv_schema,
                   .types = &conv_types, .check = nnref_check_transpose_conv2d, .former = &transpose_conv_0_30},
     .plain = nnref_plain_transpose_conv2d, .accuracy = &nnref_conv_accuracy,
     .traits = NNREF_CONVOLUTION | NNREF_TRANSPOSED},
    {0},
};
/* clang-format on */
