/* Softmax. */
#include "ops/rows.h"

/* clang-format off */
static const nnref_schema schema = SCHEMA(nnref_axis_attrs,
    {NNREF_FIELD(nnref_axis_attrs, axis, INT), "the axis; a negative one counts from the end", "-1"},
    {NNREF_FIELD(nnref_axis_attrs, beta, FLOAT), "the factor on the input", "1"});
static const nnref_types types = {{"in_out_t"}, ROWS({{NNREF_FP16}}, {{NNREF_BF16}}, {{NNREF_FP32}})};

#define SOFTMAX {PORTS({"input", 1, RANK_FROM(1)}), nnref_output_port, &schema, &types, nnref_check_softmax}

const nnref_op nnref_nn_softmax_ops[] = {
    {"nn.softmax", "exp(beta * x) over its sum along an axis.", SOFTMAX, nnref_plain_softmax, &nnref_softmax_accuracy},
    {"nn.log_softmax", "The logarithm of the softmax.", SOFTMAX, nnref_plain_log_softmax, &nnref_softmax_accuracy},
    {0},
};
/* clang-format on */
