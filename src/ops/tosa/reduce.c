/* The rows of TOSA's reductions. */
#include "families/reduce.h"
#include "ops/rows.h"

/* clang-format off */
static const nnref_port input[] = {{"input", 1, RANK_FROM(1)}, {0}};
static const nnref_port output[] = {{"output", 1, RANK_FROM(1)}, {0}};

static const nnref_schema axis_schema = SCHEMA(nnref_reduce_attrs, AXIS(nnref_reduce_attrs));
static const nnref_schema extreme_schema = SCHEMA(nnref_reduce_attrs, AXIS(nnref_reduce_attrs), NAN_MODE(nnref_reduce_attrs));

static const nnref_types extreme_types = {{"in_out_t"}, ROWS(INT_ROWS(PRO_INT), FLOAT_ROWS)};
static const nnref_types sum_types = {{"in_out_t", "acc_t"}, ROWS(
    {{NNREF_INT32, NNREF_INT32}, PRO_INT}, {{NNREF_FP16, NNREF_FP16}, PRO_FP},
    {{NNREF_BF16, NNREF_FP32}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_FP32}, PRO_FP}), 2};
static const nnref_types argmax_types = {{"in_t", "out_t"}, ROWS(
    {{NNREF_INT8, NNREF_INT32}, PRO_INT}, {{NNREF_INT16, NNREF_INT32}, NNREF_EXT_INT16},
    {{NNREF_FP8E4M3, NNREF_INT32}, NNREF_EXT_FP8E4M3}, {{NNREF_FP8E5M2, NNREF_INT32}, NNREF_EXT_FP8E5M2},
    {{NNREF_FP16, NNREF_INT32}, PRO_FP}, {{NNREF_BF16, NNREF_INT32}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_INT32}, PRO_FP})};
static const nnref_types argmin_types = {{"in_t", "out_t"}, ROWS({{NNREF_INT8, NNREF_INT32}, PRO_INT | NNREF_EXT_ARGMIN})};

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
