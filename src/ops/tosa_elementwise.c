/* TOSA's activation functions, elementwise operators and comparisons. */
#include "ops/rows.h"

/* clang-format off */
static const nnref_port two_inputs[] = {{"input1", 1, ANY_RANK}, {"input2", 1, ANY_RANK}, {0}};

static const nnref_schema nan_schema = SCHEMA(nnref_map_attrs, NAN_MODE(nnref_map_attrs));
static const nnref_schema round_schema = SCHEMA(nnref_map_attrs,
    {NNREF_FIELD(nnref_map_attrs, round, BOOL), "round to nearest, ties upwards"});
static const nnref_schema clamp_schema = SCHEMA(nnref_map_attrs,
    {NNREF_FIELD(nnref_map_attrs, min_val, FLOAT), "the least result, in the input's type"},
    {NNREF_FIELD(nnref_map_attrs, max_val, FLOAT), "the greatest result, in the input's type"}, NAN_MODE(nnref_map_attrs));

static const nnref_types sum_types = {{"in_out_t"}, ROWS({{NNREF_INT32}, PRO_ANY}, FLOAT_ROWS)};
static const nnref_types ordered_types = {{"in_out_t"}, ROWS({{NNREF_INT32}, PRO_INT}, FLOAT_ROWS)};
static const nnref_types bit_types = {{"in_out_t"}, ROWS(INT_ROWS(PRO_INT))};
static const nnref_types shift_types = {{"in_out_t"}, ROWS(INT_ROWS(PRO_ANY))};
static const nnref_types intdiv_types = {{"in_out_t"}, ROWS({{NNREF_INT32}, PRO_ANY})};
static const nnref_types clz_types = {{"in_out_t"}, ROWS({{NNREF_INT32}, PRO_INT})};
static const nnref_types clamp_types = {{"in_out_t"},
    ROWS({{NNREF_INT8}, PRO_INT}, {{NNREF_INT16}, NNREF_EXT_INT16}, FLOAT_ROWS)};
static const nnref_types select_types = {{"in_out_t"}, ROWS({{NNREF_BOOL}, PRO_ANY}, INT_ROWS(PRO_INT), FLOAT_ROWS)};

#define WIDENING_ROWS(int32_needs) \
    {{NNREF_INT8, NNREF_INT32}, PRO_INT}, {{NNREF_INT16, NNREF_INT32}, PRO_INT}, {{NNREF_INT32, NNREF_INT32}, int32_needs}, \
    {{NNREF_FP16, NNREF_FP16}, PRO_FP}, {{NNREF_BF16, NNREF_BF16}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_FP32}, PRO_FP}

static const nnref_types mul_types = {{"in_t", "out_t"}, ROWS(WIDENING_ROWS(PRO_ANY))};
static const nnref_types negate_types = {{"in_out_t", "acc_t"}, ROWS(WIDENING_ROWS(PRO_INT)), 2};
static const nnref_types table_types = {{"in_t", "table_t", "out_t"}, ROWS(
    {{NNREF_INT8, NNREF_INT8, NNREF_INT8}, PRO_INT}, {{NNREF_INT16, NNREF_INT16, NNREF_INT32}, NNREF_EXT_INT16})};
static const nnref_types comparison_types = {{"in_t", "out_t"}, ROWS(
    {{NNREF_INT32, NNREF_BOOL}, PRO_INT}, {{NNREF_FP16, NNREF_BOOL}, PRO_FP},
    {{NNREF_BF16, NNREF_BOOL}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_BOOL}, PRO_FP})};

#define ACTIVATION {nnref_input_port, nnref_output_port, NULL, &nnref_float_types, nnref_check_unary}, nnref_plain_map
#define UNARY(types) {nnref_input1_port, nnref_output_port, NULL, &(types), nnref_check_unary}, nnref_plain_map
#define BINARY(types, schema) {two_inputs, nnref_output_port, schema, &(types), nnref_check_nary}, nnref_plain_map
#define COMPARISON {two_inputs, nnref_output2_port, NULL, &comparison_types, nnref_check_nary}, nnref_plain_map

const nnref_op nnref_tosa_elementwise_ops[] = {
    {"tosa.clamp", "Limits each element to a range.",
     {nnref_input_port, nnref_output_port, &clamp_schema, &clamp_types, nnref_check_clamp},
     nnref_plain_map, &nnref_exact, nnref_scalar_clamp},
    {"tosa.erf", "The error function.", ACTIVATION, &nnref_five_ulps, nnref_scalar_erf},
    {"tosa.sigmoid", "1 / (1 + exp(-x)).", ACTIVATION, &nnref_sigmoid_accuracy, nnref_scalar_sigmoid},
    {"tosa.tanh", "The hyperbolic tangent.", ACTIVATION, &nnref_tanh_accuracy, nnref_scalar_tanh},

    {"tosa.add", "The sum.", BINARY(sum_types, NULL), &nnref_half_ulp, nnref_scalar_add},
    {"tosa.arithmetic_right_shift", "Shifts right, keeping the sign.",
     BINARY(bit_types, &round_schema), &nnref_exact, nnref_scalar_arithmetic_right_shift},
    {"tosa.bitwise_and", "The bits that both have.", BINARY(bit_types, NULL), &nnref_exact, nnref_scalar_and},
    {"tosa.bitwise_or", "The bits that either has.", BINARY(bit_types, NULL), &nnref_exact, nnref_scalar_or},
    {"tosa.bitwise_xor", "The bits that differ.", BINARY(bit_types, NULL), &nnref_exact, nnref_scalar_xor},
    {"tosa.intdiv", "The quotient, rounded towards zero.", BINARY(intdiv_types, NULL), &nnref_exact, nnref_scalar_intdiv},
    {"tosa.logical_and", "Whether both are true.", BINARY(nnref_bool_types, NULL), &nnref_exact, nnref_scalar_and},
    {"tosa.logical_left_shift", "Shifts left.", BINARY(shift_types, NULL), &nnref_exact, nnref_scalar_logical_left_shift},
    {"tosa.logical_right_shift", "Shifts right, bringing in zeros.",
     BINARY(shift_types, NULL), &nnref_exact, nnref_scalar_logical_right_shift},
    {"tosa.logical_or", "Whether either is true.", BINARY(nnref_bool_types, NULL), &nnref_exact, nnref_scalar_or},
    {"tosa.logical_xor", "Whether exactly one is true.", BINARY(nnref_bool_types, NULL), &nnref_exact, nnref_scalar_xor},
    {"tosa.maximum", "The greater of the two.", BINARY(ordered_types, &nan_schema), &nnref_exact, nnref_scalar_maximum},
    {"tosa.minimum", "The lesser of the two.", BINARY(ordered_types, &nan_schema), &nnref_exact, nnref_scalar_minimum},
    {"tosa.mul", "The product; for int32, its low bits or else a rounded right shift of it.",
     {PORTS({"input1", 1, ANY_RANK}, {"input2", 1, ANY_RANK}, {"shift", 0, ZERO_BY_DEFAULT, NNREF_INT8}),
      nnref_output2_port, NULL, &mul_types, nnref_check_mul}, nnref_plain_map, &nnref_half_ulp, nnref_scalar_mul},
    {"tosa.pow", "input1 to the power of input2.", BINARY(nnref_float_types, NULL), &nnref_pow_accuracy, nnref_scalar_pow},
    {"tosa.sub", "The difference.", BINARY(sum_types, NULL), &nnref_half_ulp, nnref_scalar_sub},
    {"tosa.table", "Looks each element up in a table; int16 interpolates, with 7 fraction bits.",
     {PORTS({"input1", 1, ANY_RANK}, {"table", 2, RANK(1), CONSTANT}), PORTS({"output", 3, ANY_RANK}), NULL,
      &table_types, nnref_check_table}, nnref_plain_map, &nnref_exact, nnref_scalar_table},

    {"tosa.abs", "The magnitude.", UNARY(ordered_types), &nnref_sign_accuracy, nnref_scalar_abs},
    {"tosa.bitwise_not", "Inverts every bit.", UNARY(bit_types), &nnref_exact, nnref_scalar_bitwise_not},
    {"tosa.ceil", "Rounds up to a whole number.", UNARY(nnref_float_types), &nnref_whole_number_accuracy, nnref_scalar_ceil},
    {"tosa.clz", "The number of leading zero bits.", UNARY(clz_types), &nnref_exact, nnref_scalar_clz},
    {"tosa.cos", "The cosine, of radians.", UNARY(nnref_float_types), &nnref_cos_accuracy, nnref_scalar_cos},
    {"tosa.exp", "e to the power of each element.", UNARY(nnref_float_types), &nnref_exp_accuracy, nnref_scalar_exp},
    {"tosa.floor", "Rounds down to a whole number.", UNARY(nnref_float_types), &nnref_whole_number_accuracy, nnref_scalar_floor},
    {"tosa.log", "The natural logarithm.", UNARY(nnref_float_types), &nnref_log_accuracy, nnref_scalar_log},
    {"tosa.logical_not", "Whether it is false.", UNARY(nnref_bool_types), &nnref_exact, nnref_scalar_logical_not},
    {"tosa.negate", "Changes the sign, around the zero points.",
     {PORTS({"input1", 1, ANY_RANK}, {"input1_zp", 1, ZERO_BY_DEFAULT}, {"output_zp", 1, ZERO_BY_DEFAULT}),
      nnref_output_port, NULL, &negate_types, nnref_check_negate}, nnref_plain_map, &nnref_sign_accuracy, nnref_scalar_negate},
    {"tosa.reciprocal", "1 / x.", UNARY(nnref_float_types), &nnref_reciprocal_accuracy, nnref_scalar_reciprocal},
    {"tosa.rsqrt", "1 / sqrt(x).", UNARY(nnref_float_types), &nnref_rsqrt_accuracy, nnref_scalar_rsqrt},
    {"tosa.sin", "The sine, of radians.", UNARY(nnref_float_types), &nnref_sin_accuracy, nnref_scalar_sin},

    {"tosa.select", "input2 where input1 is true, else input3.",
     {PORTS({"input1", 0, ANY_RANK, 0, NNREF_BOOL}, {"input2", 1, ANY_RANK}, {"input3", 1, ANY_RANK}),
      nnref_output_port, NULL, &select_types, nnref_check_nary}, nnref_plain_map, &nnref_exact, nnref_scalar_select},

    {"tosa.equal", "Whether the two are equal.", COMPARISON, &nnref_exact, nnref_scalar_equal},
    {"tosa.greater", "Whether input1 is greater.", COMPARISON, &nnref_exact, nnref_scalar_greater},
    {"tosa.greater_equal", "Whether input1 is greater or equal.", COMPARISON, &nnref_exact, nnref_scalar_greater_equal},
    {0},
};
/* clang-format on */
