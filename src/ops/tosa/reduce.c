/* The rows of TOSA's reductions. */
#include "families/reduce.h"
#include "ops/rows.h"

/* clang-format off */
static const nnref_port input[] = {{"input", 1, RANK_FROM(1)}, {0}};
static const nnref_port output[] = {{"output", 1, RANK_FROM(1)}, {0}};

static const nnref_schema axis_schema = SCHEMA(nnref_reduce_attrs, AXIS(nnref_reduce_attrs));
static const nnref_schema extreme_schema = SCHEMA(nnref_reduce_attrs, AXIS(nnref_reduce_attrs), NAN_MODE(nnref_reduce_attrs));

static const nnref_types extreme_types = {{"in_out_t"}, ROWS(INT_ROWS(PRO_INT), INT64_ROW, FLOAT_ROWS)};
static const nnref_types sum_types = {{"in_out_t", "acc_t"}, ROWS(
    {{NNREF_INT32, NNREF_INT32}, PRO_INT}, {{NNREF_INT64, NNREF_INT64}, NNREF_EXT_INT64, SINCE_1_1},
    {{NNREF_FP16, NNREF_FP16}, PRO_FP}, {{NNREF_BF16, NNREF_FP32}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_FP32}, PRO_FP}), 2};

#define AS_INT32(in_t, needs) {{NNREF_##in_t, NNREF_INT32}, needs}
#define AS_INT64(in_t, needs) {{NNREF_##in_t, NNREF_INT64}, (needs) | NNREF_EXT_INT64, .on_request = true, SINCE_1_1}
#define FLOAT_PLACES(AS, needs) AS(FP8E4M3, (needs) | NNREF_EXT_FP8E4M3), AS(FP8E5M2, (needs) | NNREF_EXT_FP8E5M2), \
    AS(FP16, (needs) | PRO_FP), AS(BF16, (needs) | NNREF_EXT_BF16), AS(FP32, (needs) | PRO_FP)
#define PLACE_ROWS(needs) ROWS(AS_INT32(INT8, (needs) | PRO_INT), AS_INT32(INT16, (needs) | NNREF_EXT_INT16), \
    FLOAT_PLACES(AS_INT32, needs), AS_INT64(INT8, needs), AS_INT64(INT16, needs), AS_INT64(INT32, needs), \
    AS_INT64(INT64, needs), FLOAT_PLACES(AS_INT64, needs))
static const nnref_types argmax_types = {{"in_t", "out_t"}, PLACE_ROWS(0)};
static const nnref_types argmin_types = {{"in_t", "out_t"}, PLACE_ROWS(NNREF_EXT_ARGMIN)};

#define REDUCTION(attrs, rows) \
    .signature = {.inputs = input, .outputs = output, .schema = &(attrs), .types = &(rows), .check = nnref_check_reduce}

const nnref_op nnref_tosa_reduce_ops[] = {
    {.name = "tosa.argmax", .summary = "The index of the first greatest element along an axis.",
     .signature = {.inputs = input, .outputs = PORTS({"output", 2, 0, NNREF_MAX_RANK - 1, NNREF_PORT_LABELS}),
                   .schema = &extreme_schema, .types = &argmax_types, .check = nnref_check_argmax},
     .plain = nnref_plain_argmax, .accuracy = &nnref_unchanged, .traits = NNREF_REDUCTION},
    {.name = "tosa.argmin", .summary = "The index of the first least element along an axis.",
     .signature = {.inputs = input, .outputs = PORTS({"output", 2, 0, NNREF_MAX_RANK - 1, NNREF_PORT_LABELS}),
                   .schema = &extreme_schema, .types = &argmin_types, .check = nnref_check_argmax, SINCE_1_1},
     .plain = nnref_plain_argmin, .accuracy = &nnref_unchanged, .traits = NNREF_REDUCTION},
    {.name = "tosa.reduce_all", .summary = "Whether every element along an axis is true.",
     REDUCTION(axis_schema, nnref_bool_types), .plain = nnref_plain_reduce, .accuracy = &nnref_exact,
     .function = NNREF_FN_AND, .traits = NNREF_REDUCTION},
    {.name = "tosa.reduce_any", .summary = "Whether any element along an axis is true.",
     REDUCTION(axis_schema, nnref_bool_types), .plain = nnref_plain_reduce, .accuracy = &nnref_exact,
     .function = NNREF_FN_OR, .traits = NNREF_REDUCTION},
    {.name = "tosa.reduce_max", .summary = "The greatest element along an axis.", REDUCTION(extreme_schema, extreme_types),
     .plain = nnref_plain_reduce, .accuracy = &nnref_exact, .function = NNREF_FN_MAXIMUM,
     .traits = NNREF_REDUCTION | NNREF_EXTREMUM},
    {.name = "tosa.reduce_min", .summary = "The least element along an axis.", REDUCTION(extreme_schema, extreme_types),
     .plain = nnref_plain_reduce, .accuracy = &nnref_exact, .function = NNREF_FN_MINIMUM,
     .traits = NNREF_REDUCTION | NNREF_EXTREMUM},
    {.name = "tosa.reduce_product", .summary = "The product along an axis.", REDUCTION(axis_schema, nnref_float_types),
     .plain = nnref_plain_reduce, .accuracy = &nnref_reduce_product_accuracy, .function = NNREF_FN_MUL,
     .traits = NNREF_REDUCTION},
    {.name = "tosa.reduce_sum", .summary = "The sum along an axis.", REDUCTION(axis_schema, sum_types),
     .plain = nnref_plain_reduce, .accuracy = &nnref_reduce_sum_accuracy, .function = NNREF_FN_ADD,
     .traits = NNREF_REDUCTION | NNREF_SUM},
    {0},
};
/* clang-format on */
