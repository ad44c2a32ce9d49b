/* The rows of TOSA's elementwise operators. */
#include "families/elementwise.h"
#include "ops/rows.h"

/* clang-format off */
static const nnref_port two_inputs[] = {{"input1", 1, ANY_RANK}, {"input2", 1, ANY_RANK}, {0}};

static const nnref_schema nan_schema = SCHEMA(nnref_map_attrs, NAN_MODE(nnref_map_attrs));
static const nnref_schema round_schema = SCHEMA(nnref_map_attrs,
    {NNREF_FIELD(nnref_map_attrs, round, BOOL), "round to nearest, ties upwards"});
static const nnref_schema clamp_schema = SCHEMA(nnref_map_attrs,
    {NNREF_FIELD(nnref_map_attrs, min_val, FLOAT), "the least result, in the input's type"},
    {NNREF_FIELD(nnref_map_attrs, max_val, FLOAT), "the greatest result, in the input's type"}, NAN_MODE(nnref_map_attrs));

static const nnref_types sum_types = {{"in_out_t"}, ROWS({{NNREF_INT32}, PRO_ANY}, INT64_ROW, FLOAT_ROWS)};
static const nnref_types ordered_types = {{"in_out_t"}, ROWS({{NNREF_INT32}, PRO_INT}, INT64_ROW, FLOAT_ROWS)};
static const nnref_types bit_types = {{"in_out_t"}, ROWS(INT_ROWS(PRO_INT), INT64_ROW)};
static const nnref_types shift_types = {{"in_out_t"}, ROWS(INT_ROWS(PRO_ANY), INT64_ROW)};
static const nnref_types intdiv_types = {{"in_out_t"}, ROWS({{NNREF_INT32}, PRO_ANY}, INT64_ROW)};
static const nnref_types clz_types = {{"in_out_t"}, ROWS({{NNREF_INT32}, PRO_INT}, INT64_ROW)};
static const nnref_types clamp_types = {{"in_out_t"},
    ROWS({{NNREF_INT8}, PRO_INT}, {{NNREF_INT16}, NNREF_EXT_INT16}, FLOAT_ROWS)};
static const nnref_types select_types = {{"in_out_t"}, ROWS({{NNREF_BOOL}, PRO_ANY}, INT_ROWS(PRO_INT), INT64_ROW, FLOAT_ROWS)};

#define WIDENING_ROWS(int32_needs) \
    {{NNREF_INT8, NNREF_INT32}, PRO_INT}, {{NNREF_INT16, NNREF_INT32}, PRO_INT}, {{NNREF_INT32, NNREF_INT32}, int32_needs}, \
    {{NNREF_INT64, NNREF_INT64}, NNREF_EXT_INT64, SINCE_1_1}, \
    {{NNREF_FP16, NNREF_FP16}, PRO_FP}, {{NNREF_BF16, NNREF_BF16}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_FP32}, PRO_FP}

static const nnref_types mul_types = {{"in_t", "out_t"}, ROWS(WIDENING_ROWS(PRO_ANY))};
static const nnref_types negate_types = {{"in_out_t", "acc_t"}, ROWS(WIDENING_ROWS(PRO_INT)), 2};
static const nnref_types table_types = {{"in_t", "table_t", "out_t"}, ROWS(
    {{NNREF_INT8, NNREF_INT8, NNREF_INT8}, PRO_INT}, {{NNREF_INT16, NNREF_INT16, NNREF_INT32}, NNREF_EXT_INT16})};
static const nnref_types comparison_types = {{"in_t", "out_t"}, ROWS(
    {{NNREF_INT32, NNREF_BOOL}, PRO_INT}, {{NNREF_INT64, NNREF_BOOL}, NNREF_EXT_INT64, SINCE_1_1},
    {{NNREF_FP16, NNREF_BOOL}, PRO_FP}, {{NNREF_BF16, NNREF_BOOL}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_BOOL}, PRO_FP})};

/* The signature and kernel of a row that needs no more than its function of elements. */
#define MAP(in, out, attrs, rows, rules) .plain = nnref_plain_map, \
    .signature = {.inputs = (in), .outputs = (out), .schema = (attrs), .types = &(rows), .check = (rules)}
#define ACTIVATION MAP(nnref_input_port, nnref_output_port, NULL, nnref_float_types, nnref_check_unary)
#define UNARY(rows) MAP(nnref_input1_port, nnref_output_port, NULL, rows, nnref_check_unary)
#define BINARY(rows, attrs) MAP(two_inputs, nnref_output_port, attrs, rows, nnref_check_nary)
#define COMPARISON MAP(two_inputs, nnref_output2_port, NULL, comparison_types, nnref_check_nary)

const nnref_op nnref_tosa_elementwise_ops[] = {
    {.name = "tosa.clamp", .summary = "Limits each element to a range.",
     .signature = {.inputs = nnref_input_port, .outputs = nnref_output_port, .schema = &clamp_schema,
                   .types = &clamp_types, .check = nnref_check_clamp},
     .plain = nnref_plain_map, .accuracy = &nnref_exact, .scalar = nnref_scalar_clamp, .function = NNREF_FN_CLAMP},
    {.name = "tosa.erf", .summary = "The error function.", ACTIVATION,
     .accuracy = &nnref_five_ulps, .scalar = nnref_scalar_erf, .function = NNREF_FN_ERF, .traits = NNREF_APPROXIMATED},
    {.name = "tosa.sigmoid", .summary = "1 / (1 + exp(-x)).", ACTIVATION,
     .accuracy = &nnref_sigmoid_accuracy, .scalar = nnref_scalar_sigmoid, .function = NNREF_FN_SIGMOID,
     .traits = NNREF_APPROXIMATED},
    {.name = "tosa.tanh", .summary = "The hyperbolic tangent.", ACTIVATION,
     .accuracy = &nnref_tanh_accuracy, .scalar = nnref_scalar_tanh, .traits = NNREF_APPROXIMATED},
    {.name = "tosa.add", .summary = "The sum.", BINARY(sum_types, NULL),
     .accuracy = &nnref_half_ulp, .scalar = nnref_scalar_add, .function = NNREF_FN_ADD},
    {.name = "tosa.arithmetic_right_shift", .summary = "Shifts right, keeping the sign.",
     MAP(two_inputs, nnref_output_port, &round_schema, bit_types, nnref_check_arithmetic_right_shift),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_arithmetic_right_shift, .traits = NNREF_SHIFT | NNREF_QUOTIENT},
    {.name = "tosa.bitwise_and", .summary = "The bits that both have.", BINARY(bit_types, NULL),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_and, .function = NNREF_FN_AND},
    {.name = "tosa.bitwise_or", .summary = "The bits that either has.", BINARY(bit_types, NULL),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_or, .function = NNREF_FN_OR},
    {.name = "tosa.bitwise_xor", .summary = "The bits that differ.", BINARY(bit_types, NULL),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_xor, .function = NNREF_FN_XOR},
    {.name = "tosa.intdiv", .summary = "The quotient, rounded towards zero.", BINARY(intdiv_types, NULL),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_intdiv,
     .traits = NNREF_NOT_COMMUTATIVE | NNREF_QUOTIENT | NNREF_TRUNCATES},
    {.name = "tosa.logical_and", .summary = "Whether both are true.", BINARY(nnref_bool_types, NULL),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_and, .function = NNREF_FN_AND},
    {.name = "tosa.logical_left_shift", .summary = "Shifts left.", BINARY(shift_types, NULL),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_logical_left_shift, .traits = NNREF_SHIFT},
    {.name = "tosa.logical_right_shift", .summary = "Shifts right, bringing in zeros.", BINARY(shift_types, NULL),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_logical_right_shift, .traits = NNREF_SHIFT},
    {.name = "tosa.logical_or", .summary = "Whether either is true.", BINARY(nnref_bool_types, NULL),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_or, .function = NNREF_FN_OR},
    {.name = "tosa.logical_xor", .summary = "Whether exactly one is true.", BINARY(nnref_bool_types, NULL),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_xor, .function = NNREF_FN_XOR},
    {.name = "tosa.maximum", .summary = "The greater of the two.", BINARY(ordered_types, &nan_schema),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_maximum, .function = NNREF_FN_MAXIMUM, .traits = NNREF_EXTREMUM},
    {.name = "tosa.minimum", .summary = "The lesser of the two.", BINARY(ordered_types, &nan_schema),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_minimum, .function = NNREF_FN_MINIMUM, .traits = NNREF_EXTREMUM},
    {.name = "tosa.mul", .summary = "The product; for int32, its low bits or else a rounded right shift of it.",
     .signature = {.inputs = PORTS({"input1", 1, ANY_RANK}, {"input2", 1, ANY_RANK},
                       {"shift", 0, ZERO_BY_DEFAULT, NNREF_INT8}),
                   .outputs = nnref_output2_port, .types = &mul_types, .check = nnref_check_mul},
     .plain = nnref_plain_map, .accuracy = &nnref_half_ulp, .scalar = nnref_scalar_mul, .function = NNREF_FN_MUL,
     .traits = NNREF_QUOTIENT},
    {.name = "tosa.pow", .summary = "input1 to the power of input2.", BINARY(nnref_float_types, NULL),
     .accuracy = &nnref_pow_accuracy, .scalar = nnref_scalar_pow, .traits = NNREF_POWER},
    {.name = "tosa.sub", .summary = "The difference.", BINARY(sum_types, NULL),
     .accuracy = &nnref_half_ulp, .scalar = nnref_scalar_sub, .function = NNREF_FN_SUB, .traits = NNREF_NOT_COMMUTATIVE},
    {.name = "tosa.table", .summary = "Looks each element up in a table; int16 interpolates, with 7 fraction bits.",
     .signature = {.inputs = PORTS({"input1", 1, ANY_RANK}, {"table", 2, RANK(1), CONSTANT}),
                   .outputs = PORTS({"output", 3, ANY_RANK}), .types = &table_types, .check = nnref_check_table},
     .plain = nnref_plain_map, .accuracy = &nnref_exact, .scalar = nnref_scalar_table},
    {.name = "tosa.abs", .summary = "The magnitude.", UNARY(ordered_types),
     .accuracy = &nnref_sign_accuracy, .scalar = nnref_scalar_abs, .function = NNREF_FN_ABS},
    {.name = "tosa.bitwise_not", .summary = "Inverts every bit.", UNARY(bit_types),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_bitwise_not},
    {.name = "tosa.ceil", .summary = "Rounds up to a whole number.", UNARY(nnref_float_types),
     .accuracy = &nnref_whole_number_accuracy, .scalar = nnref_scalar_ceil, .traits = NNREF_JUMPS},
    {.name = "tosa.clz", .summary = "The number of leading zero bits.", UNARY(clz_types),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_clz},
    {.name = "tosa.cos", .summary = "The cosine, of radians.", UNARY(nnref_float_types),
     .accuracy = &nnref_cos_accuracy, .scalar = nnref_scalar_cos, .traits = NNREF_APPROXIMATED},
    {.name = "tosa.exp", .summary = "e to the power of each element.", UNARY(nnref_float_types),
     .accuracy = &nnref_exp_accuracy, .scalar = nnref_scalar_exp, .function = NNREF_FN_EXP, .traits = NNREF_APPROXIMATED},
    {.name = "tosa.floor", .summary = "Rounds down to a whole number.", UNARY(nnref_float_types),
     .accuracy = &nnref_whole_number_accuracy, .scalar = nnref_scalar_floor, .traits = NNREF_JUMPS},
    {.name = "tosa.log", .summary = "The natural logarithm.", UNARY(nnref_float_types),
     .accuracy = &nnref_log_accuracy, .scalar = nnref_scalar_log, .traits = NNREF_APPROXIMATED | NNREF_POSITIVE_DOMAIN},
    {.name = "tosa.logical_not", .summary = "Whether it is false.", UNARY(nnref_bool_types),
     .accuracy = &nnref_exact, .scalar = nnref_scalar_logical_not},
    {.name = "tosa.negate", .summary = "Changes the sign, around the zero points.",
     .signature = {.inputs = PORTS({"input1", 1, ANY_RANK}, {"input1_zp", 1, ZERO_BY_DEFAULT},
                       {"output_zp", 1, ZERO_BY_DEFAULT}),
                   .outputs = nnref_output_port, .types = &negate_types, .check = nnref_check_negate},
     .plain = nnref_plain_map, .accuracy = &nnref_sign_accuracy, .scalar = nnref_scalar_negate},
    {.name = "tosa.reciprocal", .summary = "1 / x.", UNARY(nnref_float_types),
     .accuracy = &nnref_reciprocal_accuracy, .scalar = nnref_scalar_reciprocal, .traits = NNREF_APPROXIMATED | NNREF_DIVISION},
    {.name = "tosa.rsqrt", .summary = "1 / sqrt(x).", UNARY(nnref_float_types),
     .accuracy = &nnref_rsqrt_accuracy, .scalar = nnref_scalar_rsqrt, .traits = NNREF_APPROXIMATED | NNREF_POSITIVE_DOMAIN},
    {.name = "tosa.sin", .summary = "The sine, of radians.", UNARY(nnref_float_types),
     .accuracy = &nnref_sin_accuracy, .scalar = nnref_scalar_sin, .traits = NNREF_APPROXIMATED},
    {.name = "tosa.select", .summary = "input2 where input1 is true, else input3.",
     .signature = {.inputs = PORTS({"input1", 0, ANY_RANK, 0, NNREF_BOOL}, {"input2", 1, ANY_RANK}, {"input3", 1, ANY_RANK}),
                   .outputs = nnref_output_port, .types = &select_types, .check = nnref_check_nary},
     .plain = nnref_plain_map, .accuracy = &nnref_exact, .scalar = nnref_scalar_select, .function = NNREF_FN_SELECT},
    {.name = "tosa.equal", .summary = "Whether the two are equal.", COMPARISON,
     .accuracy = &nnref_exact, .scalar = nnref_scalar_equal, .function = NNREF_FN_EQUAL},
    {.name = "tosa.greater", .summary = "Whether input1 is greater.", COMPARISON,
     .accuracy = &nnref_exact, .scalar = nnref_scalar_greater, .function = NNREF_FN_GREATER,
     .traits = NNREF_NOT_COMMUTATIVE},
    {.name = "tosa.greater_equal", .summary = "Whether input1 is greater or equal.", COMPARISON,
     .accuracy = &nnref_exact, .scalar = nnref_scalar_greater_equal, .function = NNREF_FN_GREATER_EQUAL,
     .traits = NNREF_NOT_COMMUTATIVE},
    {0},
};
/* clang-format on */
