/* The rows of TOSA's conversions. */
#include "families/convert.h"
#include "ops/type_sets.h"

/* clang-format off */
#define TO_INTS(from, needs) {{from, NNREF_INT8}, needs}, {{from, NNREF_INT16}, needs}, {{from, NNREF_INT32}, needs}
#define TO_FLOATS(from, needs, bf16_needs) \
    {{from, NNREF_FP16}, needs}, {{from, NNREF_BF16}, (bf16_needs) | NNREF_EXT_BF16}, {{from, NNREF_FP32}, needs}
#define TO_FP8(from, needs) \
    {{from, NNREF_FP8E4M3}, (needs) | NNREF_EXT_FP8E4M3}, {{from, NNREF_FP8E5M2}, (needs) | NNREF_EXT_FP8E5M2}
#define FROM_INT(from, other, third) \
    {{from, NNREF_BOOL}, PRO_INT}, {{from, other}, PRO_INT}, {{from, third}, PRO_INT}, TO_FLOATS(from, PRO_FP, 0)
#define NEW_PAIR(a, b, needs) {{NNREF_##a, NNREF_##b}, needs, SINCE_1_1}, {{NNREF_##b, NNREF_##a}, needs, SINCE_1_1}
#define BOTH_WAYS(block_scaled, plain) NEW_PAIR(plain, block_scaled, NEEDS_##plain | NEEDS_##block_scaled)
#define FLAG(member, summary, fallback) {NNREF_FIELD(nnref_rescale_attrs, member, BOOL), summary, fallback}

static const nnref_types cast_types = {{"in_t", "out_t"}, ROWS(
    TO_INTS(NNREF_BOOL, PRO_INT),
    FROM_INT(NNREF_INT8, NNREF_INT16, NNREF_INT32),
    FROM_INT(NNREF_INT16, NNREF_INT8, NNREF_INT32),
    FROM_INT(NNREF_INT32, NNREF_INT8, NNREF_INT16),
    TO_INTS(NNREF_BF16, NNREF_EXT_BF16), TO_FP8(NNREF_BF16, NNREF_EXT_BF16), {{NNREF_BF16, NNREF_FP32}, NNREF_EXT_BF16},
    TO_FLOATS(NNREF_FP8E4M3, NNREF_EXT_FP8E4M3, NNREF_EXT_FP8E4M3),
    TO_FLOATS(NNREF_FP8E5M2, NNREF_EXT_FP8E5M2, NNREF_EXT_FP8E5M2),
    TO_INTS(NNREF_FP16, PRO_FP), TO_FP8(NNREF_FP16, 0), {{NNREF_FP16, NNREF_FP32}, PRO_FP},
    TO_INTS(NNREF_FP32, PRO_FP), TO_FP8(NNREF_FP32, 0), {{NNREF_FP32, NNREF_BF16}, NNREF_EXT_BF16},
    {{NNREF_FP32, NNREF_FP16}, PRO_FP},
    NEW_PAIR(BOOL, FP32, PRO_FP), NEW_PAIR(BOOL, INT64, NNREF_EXT_INT64), NEW_PAIR(INT32, INT64, NNREF_EXT_INT64),
    EACH_BLOCK_SCALED(BOTH_WAYS, FP8E4M3), EACH_BLOCK_SCALED(BOTH_WAYS, FP8E5M2), EACH_BLOCK_SCALED(BOTH_WAYS, FP16),
    EACH_BLOCK_SCALED(BOTH_WAYS, BF16), EACH_BLOCK_SCALED(BOTH_WAYS, FP32))};
static const nnref_types rescale_types = {{"in_t", "out_t"}, ROWS(
    TO_INTS(NNREF_INT8, PRO_INT), TO_INTS(NNREF_INT16, PRO_INT), TO_INTS(NNREF_INT32, PRO_INT),
    TO_INTS(NNREF_INT48, NNREF_EXT_INT16))};

static const nnref_schema cast_schema = SCHEMA(nnref_tosa_cast_attrs,
    {NNREF_FIELD(nnref_tosa_cast_attrs, input_unsigned, BOOL), "the bits of the input are unsigned", "false", SINCE_1_1});
static const nnref_schema rescale_schema = SCHEMA(nnref_rescale_attrs,
    FLAG(scale32, "the multiplier is int32, not int16", NULL),
    {NNREF_FIELD(nnref_rescale_attrs, rounding_mode, ENUM), "how the product is rounded",
     .choices = CHOICES("SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND")},
    FLAG(per_channel, "each element of the last axis has its own multiplier and shift", NULL),
    FLAG(input_unsigned, "the bits of the input and its zero point are unsigned", NULL),
    FLAG(output_unsigned, "the bits of the output and its zero point are unsigned", NULL));

const nnref_op nnref_tosa_convert_ops[] = {
    {.name = "tosa.cast", .summary = "Converts to another type: floats round and saturate, integers keep their low bits.",
     .signature = {.inputs = nnref_input_port, .outputs = nnref_output2_port, .types = &cast_types,
                   .schema = &cast_schema, .check = nnref_check_tosa_cast},
     .plain = nnref_plain_cast, .accuracy = &nnref_cast_accuracy, .scalar = nnref_scalar_cast, .function = NNREF_FN_CAST,
     .traits = NNREF_CAST},
    {.name = "tosa.rescale", .summary = "(input - input_zp) * multiplier / 2^shift + output_zp, rounded and saturated.",
     .signature = {.inputs = PORTS({"input", 1, ANY_RANK}, {"multiplier", 0, RANK(1), CONSTANT},
                       {"shift", 0, RANK(1), CONSTANT, NNREF_INT8}, {"input_zp", 1, ZERO_BY_DEFAULT},
                       {"output_zp", 2, ZERO_BY_DEFAULT}),
                   .outputs = nnref_output2_port, .schema = &rescale_schema, .types = &rescale_types,
                   .check = nnref_check_rescale},
     .plain = nnref_plain_rescale, .accuracy = &nnref_rescale_accuracy, .traits = NNREF_SCALING},
    {0},
};
/* clang-format on */
