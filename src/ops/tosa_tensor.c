/* TOSA's convolutions, pools, matrix product and Fourier transforms. */
#include "ops/rows.h"

/* clang-format off */
#define WINDOW(member, count, summary) {NNREF_FIELD(nnref_window_attrs, member, INTS), summary, .length = (count)}
#define ACC_TYPE(acc_column) {NNREF_FIELD(nnref_window_attrs, acc_type, TYPE), "the type to sum in", .column = (acc_column)}
#define LOCAL_BOUND(attrs) \
    {NNREF_FIELD(attrs, local_bound, BOOL), "bound each output's error by its own inputs, not the greatest", "false"}
#define POOL_FIELDS WINDOW(kernel, 2, "y, x"), WINDOW(stride, 2, "y, x"), WINDOW(pad, 4, "top, bottom, left, right")
#define CONV2D_FIELDS WINDOW(pad, 4, "top, bottom, left, right"), WINDOW(stride, 2, "y, x"), WINDOW(dilation, 2, "y, x")
#define CONV3D_FIELDS \
    WINDOW(pad, 6, "front, back, top, bottom, left, right"), WINDOW(stride, 3, "d, y, x"), WINDOW(dilation, 3, "d, y, x")
#define TRANSPOSED_FIELDS \
    {"out_pad", offsetof(nnref_window_attrs, pad), NNREF_FIELD_INTS, "top, bottom, left, right; negative crops", .length = 4}, \
    WINDOW(stride, 2, "y, x")
#define CONV_INPUTS(rank) \
    PORTS({"input", 1, RANK(rank)}, {"weight", 2, RANK(rank)}, {"bias", 3, RANK(1)}, \
          {"input_zp", 1, ZERO_BY_DEFAULT}, {"weight_zp", 2, ZERO_BY_DEFAULT})
#define OUTPUT(column, rank) PORTS({"output", column, RANK(rank)})
#define FFT_OUTPUTS PORTS({"output_real", 1, RANK(3)}, {"output_imag", 1, RANK(3)})

static const nnref_schema avg_pool_schema = SCHEMA(nnref_window_attrs, POOL_FIELDS, ACC_TYPE(2));
static const nnref_schema max_pool_schema = SCHEMA(nnref_window_attrs, POOL_FIELDS, NAN_MODE(nnref_window_attrs));
static const nnref_schema conv2d_schema = SCHEMA(nnref_window_attrs, CONV2D_FIELDS, ACC_TYPE(4), LOCAL_BOUND(nnref_window_attrs));
static const nnref_schema conv3d_schema = SCHEMA(nnref_window_attrs, CONV3D_FIELDS, ACC_TYPE(4), LOCAL_BOUND(nnref_window_attrs));
static const nnref_schema transpose_conv_schema = SCHEMA(nnref_window_attrs,
    TRANSPOSED_FIELDS, ACC_TYPE(4), LOCAL_BOUND(nnref_window_attrs));

#define OLD_ACC_TYPE(acc_column) {NNREF_FIELD(nnref_window_attrs, acc_type, TYPE), "the type to sum in", "", .column = (acc_column)}
#define OLD_ZERO_POINT(name, which) \
    {name, offsetof(nnref_window_attrs, zero_points[which]), NNREF_FIELD_INTS, "a zero point", "", .length = 1}
#define OLD_CONV_FIELDS OLD_ACC_TYPE(4), LOCAL_BOUND(nnref_window_attrs), OLD_ZERO_POINT("input_zp", 0), OLD_ZERO_POINT("weight_zp", 1)

static const nnref_schema avg_pool_0_30 = SCHEMA(nnref_window_attrs,
    POOL_FIELDS, OLD_ACC_TYPE(2), OLD_ZERO_POINT("input_zp", 0), OLD_ZERO_POINT("output_zp", 1));
static const nnref_schema conv2d_0_30 = SCHEMA(nnref_window_attrs, CONV2D_FIELDS, OLD_CONV_FIELDS);
static const nnref_schema conv3d_0_30 = SCHEMA(nnref_window_attrs, CONV3D_FIELDS, OLD_CONV_FIELDS);
static const nnref_schema transpose_conv_0_30 = SCHEMA(nnref_window_attrs, TRANSPOSED_FIELDS, OLD_CONV_FIELDS,
    {NNREF_FIELD(nnref_window_attrs, out_shape, INTS), "the output's shape", "", .length = 4});

static const nnref_schema fft_schema = SCHEMA(nnref_fft_attrs,
    {NNREF_FIELD(nnref_fft_attrs, inverse, BOOL), "the inverse transform, not normalized"}, LOCAL_BOUND(nnref_fft_attrs));
static const nnref_schema rfft_schema = SCHEMA(nnref_fft_attrs, LOCAL_BOUND(nnref_fft_attrs));

#define SUM_ROWS \
    {{NNREF_FP8E4M3, NNREF_FP16}, NNREF_EXT_FP8E4M3}, {{NNREF_FP8E5M2, NNREF_FP16}, NNREF_EXT_FP8E5M2}, \
    {{NNREF_FP16, NNREF_FP16}, PRO_FP}, {{NNREF_FP16, NNREF_FP32}, PRO_FP}, \
    {{NNREF_BF16, NNREF_FP32}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_FP32}, PRO_FP}

static const nnref_types avg_pool_types = {{"in_out_t", "acc_t"},
    ROWS({{NNREF_INT8, NNREF_INT32}, PRO_INT}, {{NNREF_INT16, NNREF_INT32}, NNREF_EXT_INT16}, SUM_ROWS), 2};
static const nnref_types matmul_types = {{"in_t", "out_t"},
    ROWS({{NNREF_INT8, NNREF_INT32}, PRO_INT}, {{NNREF_INT16, NNREF_INT48}, NNREF_EXT_INT16}, SUM_ROWS)};
static const nnref_types max_pool_types = {{"in_out_t"},
    ROWS({{NNREF_INT8}, PRO_INT}, {{NNREF_INT16}, NNREF_EXT_INT16}, FP8_ROWS, FLOAT_ROWS)};
static const nnref_types conv_types = {{"in_t", "weight_t", "out_t", "acc_t"}, ROWS(
    {{NNREF_INT8, NNREF_INT8, NNREF_INT32, NNREF_INT32}, PRO_INT},
    {{NNREF_INT8, NNREF_INT4, NNREF_INT32, NNREF_INT32}, NNREF_EXT_INT4},
    {{NNREF_INT16, NNREF_INT8, NNREF_INT48, NNREF_INT48}, NNREF_EXT_INT16},
    {{NNREF_FP8E4M3, NNREF_FP8E4M3, NNREF_FP16, NNREF_FP16}, NNREF_EXT_FP8E4M3},
    {{NNREF_FP8E5M2, NNREF_FP8E5M2, NNREF_FP16, NNREF_FP16}, NNREF_EXT_FP8E5M2},
    {{NNREF_FP16, NNREF_FP16, NNREF_FP16, NNREF_FP16}, PRO_FP},
    {{NNREF_FP16, NNREF_FP16, NNREF_FP16, NNREF_FP32}, PRO_FP},
    {{NNREF_BF16, NNREF_BF16, NNREF_BF16, NNREF_FP32}, NNREF_EXT_BF16},
    {{NNREF_FP32, NNREF_FP32, NNREF_FP32, NNREF_FP32}, PRO_FP}), 4};
static const nnref_types fft_types = {{"in_out_t"}, ROWS({{NNREF_FP32}, NNREF_EXT_FFT})};

const nnref_op nnref_tosa_tensor_ops[] = {
    {"tosa.avg_pool2d", "Averages the real elements in each window of an NHWC tensor.",
     {PORTS({"input", 1, RANK(4)}, {"input_zp", 1, ZERO_BY_DEFAULT}, {"output_zp", 1, ZERO_BY_DEFAULT}), OUTPUT(1, 4),
      &avg_pool_schema, &avg_pool_types, nnref_check_avg_pool2d, &avg_pool_0_30},
     nnref_plain_avg_pool2d, &nnref_avg_pool_accuracy},
    {"tosa.conv2d", "Convolves an NHWC tensor with [OC, KH, KW, IC] weights.",
     {CONV_INPUTS(4), OUTPUT(3, 4), &conv2d_schema, &conv_types, nnref_check_conv, &conv2d_0_30},
     nnref_plain_conv, &nnref_conv_accuracy},
    {"tosa.conv3d", "Convolves an NDHWC tensor with [OC, KD, KH, KW, IC] weights.",
     {CONV_INPUTS(5), OUTPUT(3, 5), &conv3d_schema, &conv_types, nnref_check_conv, &conv3d_0_30},
     nnref_plain_conv, &nnref_conv_accuracy},
    {"tosa.depthwise_conv2d", "Convolves each channel of an NHWC tensor alone, with [KH, KW, C, M] weights.",
     {CONV_INPUTS(4), OUTPUT(3, 4), &conv2d_schema, &conv_types, nnref_check_depthwise_conv2d, &conv2d_0_30},
     nnref_plain_depthwise_conv2d, &nnref_conv_accuracy},
    {"tosa.fft2d", "The Fourier transform of each plane of a complex [N, H, W] tensor.",
     {PORTS({"input_real", 1, RANK(3)}, {"input_imag", 1, RANK(3)}), FFT_OUTPUTS, &fft_schema, &fft_types,
      nnref_check_fft2d}, nnref_plain_fft2d, &nnref_fft_accuracy},
    {"tosa.matmul", "Multiplies [N, H, C] by [N, C, W] matrices.",
     {PORTS({"A", 1, RANK(3)}, {"B", 1, RANK(3)}, {"A_zp", 1, ZERO_BY_DEFAULT}, {"B_zp", 1, ZERO_BY_DEFAULT}),
      OUTPUT(2, 3), NULL, &matmul_types, nnref_check_matmul}, nnref_plain_matmul, &nnref_matmul_accuracy},
    {"tosa.max_pool2d", "The greatest element in each window of an NHWC tensor.",
     {PORTS({"input", 1, RANK(4)}), OUTPUT(1, 4), &max_pool_schema, &max_pool_types, nnref_check_max_pool2d, &max_pool_schema},
     nnref_plain_max_pool2d, &nnref_exact},
    {"tosa.rfft2d", "Columns 0 to W/2 of the Fourier transform of each plane of a real [N, H, W] tensor.",
     {PORTS({"input_real", 1, RANK(3)}), FFT_OUTPUTS, &rfft_schema, &fft_types, nnref_check_rfft2d},
     nnref_plain_rfft2d, &nnref_fft_accuracy},
    {"tosa.transpose_conv2d", "The transposed convolution of an NHWC tensor with [OC, KH, KW, IC] weights.",
     {CONV_INPUTS(4), OUTPUT(3, 4), &transpose_conv_schema, &conv_types, nnref_check_transpose_conv2d, &transpose_conv_0_30},
     nnref_plain_transpose_conv2d, &nnref_conv_accuracy},
    {0},
};
/* clang-format on */
