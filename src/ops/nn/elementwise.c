/* The rows of the frameworks' elementwise operators. */
#include "families/elementwise.h"
#include "ops/nn/rows.h"

/* clang-format off */
#define TO_ANY_POWER(t) {{t, NNREF_FP32}}, {{t, NNREF_FP16}}, {{t, NNREF_BF16}}, {{t, NNREF_FP64}}, {{t, NNREF_INT8}}, \
    {{t, NNREF_INT16}}, {{t, NNREF_INT32}}, {{t, NNREF_INT64}}, {{t, NNREF_UINT8}}, {{t, NNREF_UINT16}}, \
    {{t, NNREF_UINT32}}, {{t, NNREF_UINT64}}
#define ONNX_FP8_ROWS {{NNREF_FP8E4M3}}, {{NNREF_FP8E5M2}}, {{NNREF_FP8E4M3FNUZ}}, {{NNREF_FP8E5M2FNUZ}}

static const nnref_types float_types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS)};
static const nnref_types integer_types = {{"in_out_t"}, ROWS(INTEGER_ROWS)};
static const nnref_types number_types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS, INTEGER_ROWS)};
static const nnref_types truth_types = {{"in_out_t"}, ROWS({{NNREF_BOOL}})};
static const nnref_types where_types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS, INTEGER_ROWS, {{NNREF_BOOL}})};
static const nnref_types dropout_types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS, ONNX_FP8_ROWS)};
static const nnref_types ordered_types = {{"in_t"}, ROWS(NN_FLOAT_ROWS, INTEGER_ROWS)};
static const nnref_types equality_types = {{"in_t"}, ROWS(NN_FLOAT_ROWS, INTEGER_ROWS, {{NNREF_BOOL}})};
static const nnref_types classified_types = {{"in_t"}, ROWS(NN_FLOAT_ROWS, ONNX_FP8_ROWS)};
#define TO_ANY_CODE(t) {{t, NNREF_UINT8}}, {{t, NNREF_INT8}}, {{t, NNREF_INT16}}, {{t, NNREF_INT32}}
static const nnref_types requantize_types = {{"in_t", "out_t"}, ROWS(
    TO_ANY_CODE(NNREF_UINT8), TO_ANY_CODE(NNREF_INT8), TO_ANY_CODE(NNREF_INT16), TO_ANY_CODE(NNREF_INT32))};
static const nnref_types pow_types = {{"in_out_t", "exponent_t"}, ROWS(
    TO_ANY_POWER(NNREF_FP32), TO_ANY_POWER(NNREF_FP16), TO_ANY_POWER(NNREF_BF16), TO_ANY_POWER(NNREF_FP64),
    TO_ANY_POWER(NNREF_INT32), TO_ANY_POWER(NNREF_INT64))};

#define FIELD(member, kind) NNREF_FIELD(nnref_elementwise_attrs, member, kind)
#define ATTRS(...) SCHEMA(nnref_elementwise_attrs, __VA_ARGS__, ROUNDING)
#define BROADCAST(fallback) {FIELD(broadcast, ENUM), "which inputs may be broadcast: all, the second only, or none", \
    fallback, CHOICES("NUMPY", "INPUT2", "NONE")}
#define ALIGNMENT {FIELD(axis, INTS), "the axis of input1 that input2's first lies on; else their last axes meet", "", .length = 1}
#define INTEGER_OVERFLOW {FIELD(overflow, ENUM), "what an integer result without a scale does outside its type", "WRAP", \
    CHOICES("WRAP", "SATURATE")}
#define ALPHA(fallback) {FIELD(alpha, FLOAT), "as in the formula", fallback}
#define BETA(fallback) {FIELD(beta, FLOAT), "as in the formula", fallback}
#define APPROXIMATE {FIELD(approximate, ENUM), "TANH has tanh(sqrt(2 / pi) (x + 0.044715 x^3)) for the erf", "NONE", \
    CHOICES("NONE", "TANH")}
/* Of an operator that has no quantized form. */
#define PLAIN_ATTRS(...) SCHEMA(nnref_elementwise_attrs, __VA_ARGS__)

static const nnref_schema arithmetic = ATTRS(BROADCAST("NUMPY"), ALIGNMENT, INTEGER_OVERFLOW, FUSED_ACTIVATION);
static const nnref_schema sum = ATTRS(BROADCAST("NUMPY"), ALIGNMENT, INTEGER_OVERFLOW, FUSED_ACTIVATION,
    {FIELD(shift_powers_of_two, BOOL), "under `kernels`, int16 inputs whose scales are powers of two are only shifted", "false",
     .of_litert = true});
static const nnref_schema real_pair = ATTRS(BROADCAST("NUMPY"));
static const nnref_schema requantize = ATTRS(RESULT_TYPE(nnref_elementwise_attrs, 2));
static const nnref_schema power = PLAIN_ATTRS(BROADCAST("NUMPY"), ALIGNMENT, INTEGER_OVERFLOW);
static const nnref_schema pair = PLAIN_ATTRS(BROADCAST("NUMPY"), ALIGNMENT);
static const nnref_schema extreme = ATTRS(BROADCAST("NUMPY"), NAN_MODE(nnref_map_attrs));
static const nnref_schema prelu = ATTRS(BROADCAST("INPUT2"),
    {FIELD(axis, INTS), "the axis that a slope of rank 1 lies on; else the last", "", .length = 1}, INTEGER_OVERFLOW);
static const nnref_schema plain = SCHEMA(nnref_elementwise_attrs, ROUNDING);
static const nnref_schema sign = ATTRS(INTEGER_OVERFLOW);
static const nnref_schema relu = ATTRS(NAN_MODE(nnref_map_attrs));
static const nnref_schema clip = ATTRS(
    {NNREF_FIELD(nnref_map_attrs, min_val, FLOAT), "the lower bound, as a real number", "-inf"},
    {NNREF_FIELD(nnref_map_attrs, max_val, FLOAT), "the upper bound, which wins if it is the lesser", "inf"},
    {FIELD(finite, BOOL), "a bound that is left out is the type's last finite value, not infinity", "false"},
    NAN_MODE(nnref_map_attrs));
static const nnref_schema linear = ATTRS(ALPHA("1"), BETA("0"));
static const nnref_schema scaled_tanh = ATTRS(ALPHA("1"), BETA("1"));
static const nnref_schema leaky_relu = ATTRS(ALPHA("0.01"));
static const nnref_schema unit_alpha = ATTRS(ALPHA("1"));
static const nnref_schema hard_sigmoid = ATTRS(ALPHA("0.2"), BETA("0.5"));
static const nnref_schema gelu = ATTRS(APPROXIMATE);
static const nnref_schema selu = ATTRS(ALPHA("1.67326324235438"),
    {FIELD(gamma, FLOAT), "as in the formula", "1.05070098735548"});
static const nnref_schema none = NO_ATTRIBUTES(nnref_elementwise_attrs);
static const nnref_schema list = PLAIN_ATTRS(BROADCAST("NUMPY"));
static const nnref_schema mod = PLAIN_ATTRS(BROADCAST("NUMPY"),
    {FIELD(quotient, ENUM), "how the quotient is rounded; INTEGER_FLOOR is FLOOR, and refuses floats", "FLOOR",
     CHOICES("FLOOR", "TRUNCATE", "INTEGER_FLOOR")});
static const nnref_schema shrink = PLAIN_ATTRS({FIELD(lambda, FLOAT), "as in the formula", "0.5"},
    {FIELD(bias, FLOAT), "as in the formula", "0"});
static const nnref_schema is_inf = PLAIN_ATTRS({FIELD(positive, BOOL), "+infinity counts", "true"},
    {FIELD(negative, BOOL), "-infinity counts", "true"});
static const nnref_schema plain_alpha = PLAIN_ATTRS(ALPHA("1"));
static const nnref_schema gelu_form = PLAIN_ATTRS(APPROXIMATE);
static const nnref_schema where = PLAIN_ATTRS(REQUANTIZE("ANY", "FLOAT"), TIES);
static const nnref_schema dropout = PLAIN_ATTRS({FIELD(numeric_mask, BOOL), "the mask has the input's type, not bool", "false"});

#define OR_PLAIN(name) QUANTIZED_OR_PLAIN(name, 1)

static const nnref_port real_input[] = {{"input", 1, ANY_RANK}, QUANTIZED("input", 1), QUANTIZED("output", 1), {0}};
static const nnref_port number_input[] = {{"input", 1, ANY_RANK}, OR_PLAIN("input"), OR_PLAIN("output"), {0}};
static const nnref_port two_inputs[] = {{"input1", 1, ANY_RANK}, {"input2", 1, ANY_RANK},
    OR_PLAIN("input1"), OR_PLAIN("input2"), OR_PLAIN("output"), {0}};
static const nnref_port plain_pair[] = {{"input1", 1, ANY_RANK}, {"input2", 1, ANY_RANK}, {0}};
static const nnref_port input_list[] = {{"inputs", 1, ANY_RANK, NNREF_PORT_LIST}, {0}};
static const nnref_port gated_pair[] = {{"gate", 1, ANY_RANK}, {"value", 1, ANY_RANK}, {0}};
static const nnref_port biased_input[] = {{"input", 1, RANK_FROM(1)}, {"bias", 1, RANK(1)}, {0}};
static const nnref_port truth_output[] = {{"output", 0, ANY_RANK, 0, NNREF_BOOL}, {0}};
static const nnref_port many_inputs[] = {{"input1", 1, ANY_RANK}, OR_PLAIN("input1"), OR_PLAIN("input2"), OR_PLAIN("output"),
    {"input2", 1, ANY_RANK, NNREF_PORT_LIST | NNREF_PORT_OPTIONAL}, {0}};

/* The signature and kernel of a row that needs no more than its function of elements. */
#define MAP(in, attrs, rows, rules) .plain = nnref_plain_nn_map, .dequantizes = true, \
    .signature = {.inputs = (in), .outputs = nnref_output_port, .schema = &(attrs), .types = &(rows), .check = (rules)}
#define BINARY MAP(two_inputs, arithmetic, number_types, nnref_check_nn_binary)
#define SUM MAP(two_inputs, sum, number_types, nnref_check_nn_binary)
#define EXTREME MAP(many_inputs, extreme, number_types, nnref_check_nn_extreme)
#define SIGN MAP(number_input, sign, number_types, nnref_check_unary)
#define FUNCTION(attrs) MAP(real_input, attrs, nnref_real_types, nnref_check_unary)
/* The same without a quantized form. */
#define PLAIN_MAP(in, out, attrs, rows, rules) .plain = nnref_plain_nn_map, \
    .signature = {.inputs = (in), .outputs = (out), .schema = &(attrs), .types = &(rows), .check = (rules)}
#define UNARY(attrs, rows) PLAIN_MAP(nnref_input_port, nnref_output_port, attrs, rows, nnref_check_unary)
#define LIBM(function, bound) UNARY(none, float_types), .scalar = nnref_scalar_##function, .accuracy = &(bound)
#define CLASSIFIES(attrs) PLAIN_MAP(nnref_input_port, truth_output, attrs, classified_types, nnref_check_unary), \
    .accuracy = &nnref_exact
#define PAIR(rows, out) PLAIN_MAP(plain_pair, out, pair, rows, nnref_check_nn_binary), .accuracy = &nnref_exact
#define ORDER PAIR(ordered_types, truth_output), .traits = NNREF_NOT_COMMUTATIVE
#define LOGICAL PAIR(truth_types, nnref_output_port)
#define BITWISE PAIR(integer_types, nnref_output_port)
#define LIST PLAIN_MAP(input_list, nnref_output_port, list, float_types, nnref_check_nn_list)
#define GATED(attrs) PLAIN_MAP(gated_pair, nnref_output_port, attrs, float_types, nnref_check_nn_gated), \
    .traits = NNREF_APPROXIMATED
#define DEFINED(in, attrs, definition) .kind = NNREF_OP_DEFINED, \
    .signature = {.inputs = (in), .outputs = nnref_output_port, .schema = &(attrs), .types = &float_types, .check = (definition)}

const nnref_op nnref_nn_elementwise_ops[] = {
    {.name = "nn.add", .summary = "The sum.", SUM,
     .accuracy = &nnref_half_ulp, .scalar = nnref_scalar_nn_add, .function = NNREF_FN_ADD,
     .fixed_point = nnref_fixed_point_add, .on_sizes = nnref_sizes_add, .litert = nnref_litert_add},
    {.name = "nn.sub", .summary = "The difference.", SUM,
     .accuracy = &nnref_half_ulp, .scalar = nnref_scalar_nn_sub, .function = NNREF_FN_SUB,
     .fixed_point = nnref_fixed_point_sub, .traits = NNREF_NOT_COMMUTATIVE, .on_sizes = nnref_sizes_sub,
     .litert = nnref_litert_sub},
    {.name = "nn.mul", .summary = "The product.", BINARY,
     .accuracy = &nnref_half_ulp, .scalar = nnref_scalar_nn_mul, .function = NNREF_FN_MUL,
     .fixed_point = nnref_fixed_point_mul, .on_sizes = nnref_sizes_mul, .litert = nnref_litert_mul},
    {.name = "nn.div", .summary = "The quotient; of integers, rounded towards zero.", BINARY,
     .accuracy = &nnref_div_accuracy, .scalar = nnref_scalar_nn_div, .function = NNREF_FN_DIV,
     .traits = NNREF_NOT_COMMUTATIVE | NNREF_DIVISION | NNREF_QUOTIENT | NNREF_TRUNCATES, .on_sizes = nnref_sizes_div,
     .litert = nnref_litert_div},
    {.name = "nn.pow", .summary = "input1 to the power of input2, as in C; an integer result is rounded towards zero.",
     .signature = {.inputs = PORTS({"input1", 1, ANY_RANK}, {"input2", 2, ANY_RANK}), .outputs = nnref_output_port,
                   .schema = &power, .types = &pow_types, .check = nnref_check_nn_binary},
     .plain = nnref_plain_nn_map, .accuracy = &nnref_nn_pow_accuracy, .scalar = nnref_scalar_nn_pow, .function = NNREF_FN_POW,
     .traits = NNREF_POWER},
    {.name = "nn.max", .summary = "The greatest of input1 and any number of input2.", EXTREME,
     .accuracy = &nnref_exact, .scalar = nnref_scalar_nn_max, .function = NNREF_FN_MAXIMUM, .traits = NNREF_EXTREMUM,
     .on_sizes = nnref_sizes_max},
    {.name = "nn.min", .summary = "The least of input1 and any number of input2.", EXTREME,
     .accuracy = &nnref_exact, .scalar = nnref_scalar_nn_min, .function = NNREF_FN_MINIMUM, .traits = NNREF_EXTREMUM,
     .on_sizes = nnref_sizes_min},
    {.name = "nn.abs", .summary = "The magnitude.", SIGN,
     .accuracy = &nnref_exact, .scalar = nnref_scalar_nn_abs, .function = NNREF_FN_ABS, .on_sizes = nnref_sizes_abs,
     .litert = nnref_litert_abs},
    {.name = "nn.negate", .summary = "Changes the sign.", SIGN, .accuracy = &nnref_exact, .scalar = nnref_scalar_nn_negate,
     .on_sizes = nnref_sizes_negate},
    {.name = "nn.floor", .summary = "Rounds down to a whole number.", FUNCTION(plain),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_floor, .traits = NNREF_JUMPS},
    {.name = "nn.ceil", .summary = "Rounds up to a whole number.", FUNCTION(plain),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_ceil, .traits = NNREF_JUMPS},
    {.name = "nn.square", .summary = "x * x.", FUNCTION(plain), .accuracy = &nnref_half_ulp, .scalar = nnref_scalar_square},
    {.name = "nn.sqrt", .summary = "The square root.", FUNCTION(plain),
     .accuracy = &nnref_sqrt_accuracy, .scalar = nnref_scalar_sqrt, .traits = NNREF_APPROXIMATED | NNREF_POSITIVE_DOMAIN,
     .litert = nnref_litert_sqrt},
    {.name = "nn.reciprocal", .summary = "1 / x.", FUNCTION(plain),
     .accuracy = &nnref_one_ulp, .scalar = nnref_scalar_reciprocal, .traits = NNREF_APPROXIMATED | NNREF_DIVISION},
    {.name = "nn.exp", .summary = "e to the power of each element.", FUNCTION(plain),
     .accuracy = &nnref_exp_accuracy, .scalar = nnref_scalar_exp, .function = NNREF_FN_EXP, .traits = NNREF_APPROXIMATED,
     .litert = nnref_litert_exp},
    {.name = "nn.log", .summary = "The natural logarithm.", FUNCTION(plain),
     .accuracy = &nnref_log_accuracy, .scalar = nnref_scalar_log, .traits = NNREF_APPROXIMATED | NNREF_POSITIVE_DOMAIN,
     .litert = nnref_litert_log},
    {.name = "nn.erf", .summary = "The error function.", FUNCTION(plain),
     .accuracy = &nnref_five_ulps, .scalar = nnref_scalar_erf, .function = NNREF_FN_ERF, .traits = NNREF_APPROXIMATED},
    {.name = "nn.relu", .summary = "max(x, 0).", MAP(number_input, relu, number_types, nnref_check_nn_relu),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_nn_clip, .function = NNREF_FN_CLAMP, .litert = nnref_litert_clip},
    {.name = "nn.clip", .summary = "min(max(x, lower), upper), with each bound as an attribute or as an operand.",
     .signature = {.inputs = PORTS({"input", 1, ANY_RANK}, {"min", 1, 0, 1, OPTIONAL_PARAMETER},
                       {"max", 1, 0, 1, OPTIONAL_PARAMETER}, OR_PLAIN("input"), OR_PLAIN("output")),
                   .outputs = nnref_output_port, .schema = &clip, .types = &number_types, .check = nnref_check_nn_clip},
     .plain = nnref_plain_nn_map, .accuracy = &nnref_exact, .scalar = nnref_scalar_nn_clip, .function = NNREF_FN_CLAMP,
     .dequantizes = true, .litert = nnref_litert_clip},
    {.name = "nn.prelu", .summary = "slope * x below 0, else x.",
     .signature = {.inputs = PORTS({"input", 1, ANY_RANK}, {"slope", 1, ANY_RANK}, OR_PLAIN("input"), OR_PLAIN("slope"),
                       OR_PLAIN("output")),
                   .outputs = nnref_output_port, .schema = &prelu, .types = &number_types, .check = nnref_check_nn_prelu},
     .plain = nnref_plain_nn_map, .accuracy = &nnref_half_ulp, .scalar = nnref_scalar_prelu, .dequantizes = true,
     .litert = nnref_litert_prelu},
    {.name = "nn.leaky_relu", .summary = "alpha * x below 0, else x.", FUNCTION(leaky_relu),
     .accuracy = &nnref_leaky_relu_accuracy, .scalar = nnref_scalar_leaky_relu, .litert = nnref_litert_leaky_relu},
    {.name = "nn.linear", .summary = "alpha * x + beta.", FUNCTION(linear),
     .accuracy = &nnref_linear_accuracy, .scalar = nnref_scalar_linear},
    {.name = "nn.sigmoid", .summary = "1 / (1 + exp(-x)).", FUNCTION(plain),
     .accuracy = &nnref_nn_sigmoid_accuracy, .scalar = nnref_scalar_sigmoid, .function = NNREF_FN_SIGMOID,
     .traits = NNREF_APPROXIMATED, .litert = nnref_litert_sigmoid},
    {.name = "nn.tanh", .summary = "alpha * tanh(beta * x).", FUNCTION(scaled_tanh),
     .accuracy = &nnref_nn_tanh_accuracy, .scalar = nnref_scalar_nn_tanh, .traits = NNREF_APPROXIMATED,
     .litert = nnref_litert_tanh},
    {.name = "nn.elu", .summary = "alpha * (exp(x) - 1) below 0, else x.", FUNCTION(unit_alpha),
     .accuracy = &nnref_elu_accuracy, .scalar = nnref_scalar_elu, .traits = NNREF_APPROXIMATED, .litert = nnref_litert_elu},
    {.name = "nn.softplus", .summary = "log(1 + exp(x)).", FUNCTION(plain),
     .accuracy = &nnref_softplus_accuracy, .scalar = nnref_scalar_softplus, .traits = NNREF_APPROXIMATED},
    {.name = "nn.hard_sigmoid", .summary = "alpha * x + beta, limited to 0 to 1.", FUNCTION(hard_sigmoid),
     .accuracy = &nnref_hard_sigmoid_accuracy, .scalar = nnref_scalar_hard_sigmoid},
    {.name = "nn.hard_swish", .summary = "x times (x / 6 + 1 / 2, limited to 0 to 1).", FUNCTION(plain),
     .accuracy = &nnref_hard_swish_accuracy, .scalar = nnref_scalar_hard_swish, .litert = nnref_litert_hard_swish},
    {.name = "nn.gelu", .summary = "x / 2 * (1 + erf(x / sqrt(2))).", FUNCTION(gelu),
     .accuracy = &nnref_gelu_accuracy, .scalar = nnref_scalar_gelu, .function = NNREF_FN_GELU,
     .traits = NNREF_APPROXIMATED,
     .litert = nnref_litert_gelu},
    {.name = "nn.silu", .summary = "x * sigmoid(alpha * x).", FUNCTION(unit_alpha),
     .accuracy = &nnref_silu_accuracy, .scalar = nnref_scalar_silu, .function = NNREF_FN_SILU,
     .traits = NNREF_APPROXIMATED},
    {.name = "nn.celu", .summary = "alpha * (exp(x / alpha) - 1) below 0, else x.", FUNCTION(unit_alpha),
     .accuracy = &nnref_celu_accuracy, .scalar = nnref_scalar_celu, .traits = NNREF_APPROXIMATED},
    {.name = "nn.selu", .summary = "gamma times the ELU.", FUNCTION(selu),
     .accuracy = &nnref_selu_accuracy, .scalar = nnref_scalar_selu, .traits = NNREF_APPROXIMATED},
    {.name = "nn.mish", .summary = "x * tanh(softplus(x)).", FUNCTION(plain),
     .accuracy = &nnref_mish_accuracy, .scalar = nnref_scalar_mish, .traits = NNREF_APPROXIMATED},
    {.name = "nn.softsign", .summary = "x / (1 + |x|).", FUNCTION(plain),
     .accuracy = &nnref_softsign_accuracy, .scalar = nnref_scalar_softsign},
    {.name = "nn.thresholded_relu", .summary = "x above alpha, else 0.", UNARY(plain_alpha, float_types),
     .accuracy = &nnref_thresholded_relu_accuracy, .scalar = nnref_scalar_thresholded_relu, .traits = NNREF_JUMPS},
    {.name = "nn.shrink", .summary = "x + bias below -lambda, x - bias above lambda, else 0.", UNARY(shrink, number_types),
     .accuracy = &nnref_shrink_accuracy, .scalar = nnref_scalar_shrink, .traits = NNREF_JUMPS},
    {.name = "nn.swiglu", .summary = "The SiLU of the gate, times the value.", GATED(plain_alpha),
     .accuracy = &nnref_swiglu_accuracy, .scalar = nnref_scalar_swiglu},
    {.name = "nn.geglu", .summary = "The GELU of the gate, times the value.", GATED(gelu_form),
     .accuracy = &nnref_geglu_accuracy, .scalar = nnref_scalar_geglu},
    {.name = "nn.bias_gelu", .summary = "The GELU of input + bias.", DEFINED(biased_input, gelu_form, nnref_define_bias_gelu)},
    {.name = "nn.bias_split_gelu", .summary = "Of input + bias, the first half of the last axis times the GELU of the second.",
     DEFINED(biased_input, none, nnref_define_bias_split_gelu)},
    {.name = "nn.bias_add", .summary = "input + bias + skip.",
     DEFINED(PORTS({"input", 1, RANK_FROM(1)}, {"bias", 1, RANK(1)}, {"skip", 1, RANK_FROM(1)}), none, nnref_define_bias_add)},
    {.name = "nn.add_n", .summary = "The sum of any number of tensors.", LIST,
     .accuracy = &nnref_add_n_accuracy, .scalar = nnref_scalar_add_n},
    {.name = "nn.mean_n", .summary = "The mean of any number of tensors.", LIST,
     .accuracy = &nnref_mean_n_accuracy, .scalar = nnref_scalar_mean_n},
    {.name = "nn.mod", .summary = "What a division leaves: with the divisor's sign, or for TRUNCATE the dividend's.",
     PLAIN_MAP(plain_pair, nnref_output_port, mod, number_types, nnref_check_nn_mod), .accuracy = &nnref_half_ulp,
     .scalar = nnref_scalar_mod, .traits = NNREF_NOT_COMMUTATIVE | NNREF_DIVISION | NNREF_JUMPS, .on_sizes = nnref_sizes_mod},
    {.name = "nn.sign", .summary = "-1, 0 or 1.", UNARY(none, number_types),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_sign, .traits = NNREF_JUMPS},
    {.name = "nn.round", .summary = "Rounds to the nearest whole number, and halves to the even one.", LIBM(round, nnref_exact),
     .traits = NNREF_JUMPS},
    {.name = "nn.sin", .summary = "The sine, of radians.", LIBM(sin, nnref_nn_sin_accuracy),
     .traits = NNREF_APPROXIMATED},
    {.name = "nn.cos", .summary = "The cosine, of radians.", LIBM(cos, nnref_nn_cos_accuracy),
     .traits = NNREF_APPROXIMATED},
    {.name = "nn.tan", .summary = "The tangent, of radians.", LIBM(tan, nnref_tan_accuracy),
     .traits = NNREF_TANGENT},
    {.name = "nn.asin", .summary = "The inverse sine.", LIBM(asin, nnref_inverse_accuracy),
     .traits = NNREF_DOMAIN_ENDS_AT_ONE},
    {.name = "nn.acos", .summary = "The inverse cosine.", LIBM(acos, nnref_inverse_accuracy),
     .traits = NNREF_DOMAIN_ENDS_AT_ONE},
    {.name = "nn.atan", .summary = "The inverse tangent.", LIBM(atan, nnref_inverse_accuracy),
     .traits = NNREF_APPROXIMATED},
    {.name = "nn.sinh", .summary = "The hyperbolic sine.", LIBM(sinh, nnref_hyperbolic_accuracy),
     .traits = NNREF_APPROXIMATED},
    {.name = "nn.cosh", .summary = "The hyperbolic cosine.", LIBM(cosh, nnref_hyperbolic_accuracy),
     .traits = NNREF_APPROXIMATED},
    {.name = "nn.asinh", .summary = "The inverse hyperbolic sine.", LIBM(asinh, nnref_inverse_accuracy),
     .traits = NNREF_APPROXIMATED},
    {.name = "nn.acosh", .summary = "The inverse hyperbolic cosine.", LIBM(acosh, nnref_inverse_accuracy),
     .traits = NNREF_DOMAIN_ENDS_AT_ONE | NNREF_POSITIVE_DOMAIN},
    {.name = "nn.atanh", .summary = "The inverse hyperbolic tangent.", LIBM(atanh, nnref_inverse_accuracy),
     .traits = NNREF_DOMAIN_ENDS_AT_ONE},
    {.name = "nn.log1p", .summary = "log(1 + x), also for a tiny x.", LIBM(log1p, nnref_five_ulps),
     .traits = NNREF_DOMAIN_ENDS_AT_ONE},
    {.name = "nn.expm1", .summary = "exp(x) - 1, also for a tiny x.", LIBM(expm1, nnref_expm1_accuracy),
     .traits = NNREF_APPROXIMATED},
    {.name = "nn.is_nan", .summary = "Whether it is NaN.", CLASSIFIES(none), .scalar = nnref_scalar_is_nan, .function = NNREF_FN_IS_NAN},
    {.name = "nn.is_inf", .summary = "Whether it is infinite.", CLASSIFIES(is_inf), .scalar = nnref_scalar_is_inf},
    {.name = "nn.equal", .summary = "Whether the two are equal.", PAIR(equality_types, truth_output),
     .scalar = nnref_scalar_equal, .function = NNREF_FN_EQUAL, .on_sizes = nnref_sizes_equal},
    {.name = "nn.less", .summary = "Whether input1 is less.", ORDER, .scalar = nnref_scalar_less, .on_sizes = nnref_sizes_less},
    {.name = "nn.less_equal", .summary = "Whether input1 is less or equal.", ORDER,
     .scalar = nnref_scalar_less_equal, .on_sizes = nnref_sizes_less_equal},
    {.name = "nn.greater", .summary = "Whether input1 is greater.", ORDER,
     .scalar = nnref_scalar_greater, .function = NNREF_FN_GREATER, .on_sizes = nnref_sizes_greater},
    {.name = "nn.greater_equal", .summary = "Whether input1 is greater or equal.", ORDER,
     .scalar = nnref_scalar_greater_equal, .function = NNREF_FN_GREATER_EQUAL, .on_sizes = nnref_sizes_greater_equal},
    {.name = "nn.logical_and", .summary = "Whether both are true.", LOGICAL, .scalar = nnref_scalar_and},
    {.name = "nn.logical_or", .summary = "Whether either is true.", LOGICAL, .scalar = nnref_scalar_or},
    {.name = "nn.logical_xor", .summary = "Whether exactly one is true.", LOGICAL, .scalar = nnref_scalar_xor},
    {.name = "nn.logical_not", .summary = "Whether it is false.", UNARY(none, truth_types),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_logical_not},
    {.name = "nn.bitwise_and", .summary = "The bits that both have.", BITWISE, .scalar = nnref_scalar_and},
    {.name = "nn.bitwise_or", .summary = "The bits that either has.", BITWISE, .scalar = nnref_scalar_or},
    {.name = "nn.bitwise_xor", .summary = "The bits that differ.", BITWISE, .scalar = nnref_scalar_xor},
    {.name = "nn.bitwise_not", .summary = "Inverts every bit.", UNARY(none, integer_types),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_bitwise_not},
    {.name = "nn.shift_left", .summary = "Shifts input1 left by input2 bits.", BITWISE,
     .scalar = nnref_scalar_shift_left, .traits = NNREF_SHIFT},
    {.name = "nn.shift_right", .summary = "Shifts input1 right by input2 bits, keeping its sign.", BITWISE,
     .scalar = nnref_scalar_shift_right, .traits = NNREF_SHIFT},
    {.name = "nn.where", .summary = "input1 where the condition is true, else input2.",
     .signature = {.inputs = PORTS({"condition", 0, ANY_RANK, 0, NNREF_BOOL}, {"input1", 1, ANY_RANK}, {"input2", 1, ANY_RANK},
                       OR_PLAIN("input1"), OR_PLAIN("input2"), OR_PLAIN("output")),
                   .outputs = nnref_output_port, .schema = &where, .types = &where_types, .check = nnref_check_nn_where},
     .plain = nnref_plain_map, .accuracy = &nnref_exact, .scalar = nnref_scalar_select, .function = NNREF_FN_SELECT,
     .dequantizes = true, .moves_elements = true},
    {.name = "nn.dropout", .summary = "The input, and a mask that is true everywhere. Training must not drop anything.",
     .signature = {.inputs = PORTS({"input", 1, ANY_RANK}, {"ratio", 0, 0, 1, OPTIONAL_PARAMETER},
                       {"training", 0, 0, 1, OPTIONAL_PARAMETER, NNREF_BOOL}),
                   .outputs = PORTS({"output", 1, ANY_RANK}, {"mask", 0, ANY_RANK, NNREF_PORT_OPTIONAL}),
                   .schema = &dropout, .types = &dropout_types, .check = nnref_check_dropout},
     .plain = nnref_plain_dropout, .accuracy = &nnref_exact, .moves_elements = true},
    {.name = "nn.rsqrt", .summary = "1 / sqrt(x).", FUNCTION(plain),
     .accuracy = &nnref_rsqrt_accuracy, .scalar = nnref_scalar_rsqrt, .traits = NNREF_APPROXIMATED | NNREF_POSITIVE_DOMAIN,
     .litert = nnref_litert_rsqrt},
    {.name = "nn.squared_difference", .summary = "The square of the difference.",
     MAP(PORTS({"input1", 1, ANY_RANK}, {"input2", 1, ANY_RANK}, QUANTIZED("input1", 1), QUANTIZED("input2", 1),
               QUANTIZED("output", 1)), real_pair, nnref_real_types, nnref_check_nn_binary),
     .accuracy = &nnref_five_ulps, .scalar = nnref_scalar_squared_difference, .litert = nnref_litert_squared_difference},
    {.name = "nn.requantize", .summary = "The same real values, with another scale, zero point or type.",
     .signature = {.inputs = PORTS({"input", 1, ANY_RANK}, QUANTIZED("input", 1), QUANTIZED("output", 2)),
                   .outputs = nnref_output2_port, .schema = &requantize, .types = &requantize_types, .check = nnref_check_unary},
     .plain = nnref_plain_nn_map, .accuracy = &nnref_exact, .scalar = nnref_scalar_same, .dequantizes = true,
     .litert = nnref_litert_requantize},
    {0},
};
/* clang-format on */
