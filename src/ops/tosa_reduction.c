/* TOSA's ARGMAX and reductions. */
#include "ops/rows.h"

/* clang-format off */
static const nnref_port input[] = {{"input", 1, RANK_FROM(1)}, {0}};
static const nnref_port output[] = {{"output", 1, RANK_FROM(1)}, {0}};

static const nnref_schema extreme_schema = SCHEMA(nnref_axis_attrs, AXIS, NAN_MODE(nnref_axis_attrs));

static const nnref_types extreme_types = {{"in_out_t"}, ROWS(INT_ROWS(PRO_INT), FLOAT_ROWS)};
static const nnref_types sum_types = {{"in_out_t", "acc_t"}, ROWS(
    {{NNREF_INT32, NNREF_INT32}, PRO_INT}, {{NNREF_FP16, NNREF_FP16}, PRO_FP},
    {{NNREF_BF16, NNREF_FP32}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_FP32}, PRO_FP}), 2};
static const nnref_types argmax_types = {{"in_t", "out_t"}, ROWS(
    {{NNREF_INT8, NNREF_INT32}, PRO_INT}, {{NNREF_INT16, NNREF_INT32}, NNREF_EXT_INT16},
    {{NNREF_FP8E4M3, NNREF_INT32}, NNREF_EXT_FP8E4M3}, {{NNREF_FP8E5M2, NNREF_INT32}, NNREF_EXT_FP8E5M2},
    {{NNREF_FP16, NNREF_INT32}, PRO_FP}, {{NNREF_BF16, NNREF_INT32}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_INT32}, PRO_FP})};

#define REDUCTION(schema, types) {input, output, &(schema), &(types), nnref_check_reduce}

const nnref_op nnref_tosa_reduction_ops[] = {
    {"tosa.argmax", "The index of the first greatest element along an axis.",
     {input, PORTS({"output", 2, 0, NNREF_MAX_RANK - 1}), &extreme_schema, &argmax_types, nnref_check_argmax},
     nnref_plain_argmax, &nnref_exact},
    {"tosa.reduce_all", "Whether every element along an axis is true.",
     REDUCTION(nnref_axis_schema, nnref_bool_types), nnref_plain_reduce_all, &nnref_exact},
    {"tosa.reduce_any", "Whether any element along an axis is true.",
     REDUCTION(nnref_axis_schema, nnref_bool_types), nnref_plain_reduce_any, &nnref_exact},
    {"tosa.reduce_max", "The greatest element along an axis.",
     REDUCTION(extreme_schema, extreme_types), nnref_plain_reduce_max, &nnref_exact},
    {"tosa.reduce_min", "The least element along an axis.",
     REDUCTION(extreme_schema, extreme_types), nnref_plain_reduce_min, &nnref_exact},
    {"tosa.reduce_product", "The product along an axis.",
     REDUCTION(nnref_axis_schema, nnref_float_types), nnref_plain_reduce_product, &nnref_reduce_product_accuracy},
    {"tosa.reduce_sum", "The sum along an axis.",
     REDUCTION(nnref_axis_schema, sum_types), nnref_plain_reduce_sum, &nnref_reduce_sum_accuracy},
    {0},
};
/* clang-format on */
