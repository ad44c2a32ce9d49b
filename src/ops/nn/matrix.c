/* The rows of the frameworks' matrix products. */
#include "families/matrix.h"
#include "ops/nn/matrix_attention.h"
#include "ops/nn/rows.h"

/* clang-format off */
#define MATRIX(member, kind) NNREF_FIELD(nnref_matrix_attrs, member, kind)
static const nnref_schema fully_connected_schema = SCHEMA(nnref_matrix_attrs,
    {MATRIX(axis, INT), "the first of the input's axes that are features; a negative one counts from the end", "1"},
    {MATRIX(weight_layout, ENUM), "[outputs, features] or [features, outputs]", "OI", CHOICES("OI", "IO")},
    SUM_TYPE(nnref_matrix_attrs, 4), RESULT_TYPE(nnref_matrix_attrs, 3), ROUNDING);
static const nnref_schema matmul_schema = SCHEMA(nnref_matrix_attrs,
    SUM_TYPE(nnref_matrix_attrs, 4), RESULT_TYPE(nnref_matrix_attrs, 3), ROUNDING);
static const nnref_schema gemm_schema = SCHEMA(nnref_matrix_attrs,
    {MATRIX(alpha, FLOAT), "the factor on the product", "1"}, {MATRIX(beta, FLOAT), "the factor on C", "1"},
    {MATRIX(transpose_a, BOOL), "A is [K, M]", "false"}, {MATRIX(transpose_b, BOOL), "B is [N, K]", "false"},
    SUM_TYPE(nnref_matrix_attrs, 2));
#define PAIR(a, b) {{a, b}}
#define PRODUCT(type, acc) {{type, type, type, acc}}
#define BYTE_PRODUCT(in, weight, out) {{in, weight, out, NNREF_INT32}}
static const nnref_types layer_types = {{"in_t", "weight_t", "out_t", "acc_t", "bias_t"},
    ROWS(FLOAT_SUMS(LAYER), BYTE_SUMS(BYTE_LAYER)), 4};
static const nnref_types matmul_types = {{"A_t", "B_t", "out_t", "acc_t"},
    ROWS(FLOAT_SUMS(PRODUCT), BYTE_SUMS(BYTE_PRODUCT), PRODUCT(NNREF_INT32, NNREF_INT64), PRODUCT(NNREF_INT64, NNREF_INT64)), 4};
static const nnref_types gemm_types = {{"in_out_t", "acc_t"},
    ROWS(FLOAT_SUMS(PAIR), PAIR(NNREF_INT32, NNREF_INT64), PAIR(NNREF_INT64, NNREF_INT64)), 2};

#define ATTENTION(member, kind) NNREF_FIELD(nnref_attention_attrs, member, kind)
static const nnref_schema attention_schema = SCHEMA(nnref_attention_attrs,
    {ATTENTION(scale, FLOATS), "the factor on Q K^T; else 1 over the root of a head's size", "", .length = 1},
    {ATTENTION(is_causal, BOOL), "a query sees no later key. The first query follows the past, or else has position 0; "
     "with key_lengths, the last query is at the last key", "false"},
    {ATTENTION(left_window, INT), "how many earlier keys a query sees; -1 for all", "-1"},
    {ATTENTION(right_window, INT), "how many later keys a query sees; -1 for all", "-1"},
    {ATTENTION(softcap, FLOAT), "if positive, a score s becomes softcap * tanh(s / softcap) before the mask", "0"},
    {ATTENTION(q_heads, INTS), "the number of heads in Q, which rank 3 needs", "", .length = 1},
    {ATTENTION(kv_heads, INTS), "the same in K and V", "", .length = 1},
    {ATTENTION(pad_mask, BOOL), "the keys past the mask's last axis are hidden, even if its size is 1", "false"},
    {ATTENTION(softmax_type, TYPE), "the type of the softmax; else Q's", ""},
    {ATTENTION(scores_stage, ENUM), "what the output `scores` shows", "PRODUCT", CHOICES("PRODUCT", "CAPPED", "MASKED", "SOFTMAX")});

#define ANY_VALUES(t) {{t, NNREF_FP32}}, {{t, NNREF_FP16}}, {{t, NNREF_BF16}}, {{t, NNREF_FP64}}
static const nnref_types attention_types = {{"in_out_t", "value_t"},
    ROWS(ANY_VALUES(NNREF_FP32), ANY_VALUES(NNREF_FP16), ANY_VALUES(NNREF_BF16), ANY_VALUES(NNREF_FP64))};
#define MAYBE(name, column) {name, column, RANK(4), NNREF_PORT_OPTIONAL}

const nnref_op nnref_nn_matrix_ops[] = {
    {.name = "nn.fully_connected", .summary = "Multiplies the input's features by a weight matrix, and adds a bias.",
     .signature = {.inputs = LAYER_INPUTS(RANK_FROM(1), RANK(2)), .outputs = PORTS({"output", 3, RANK_FROM(1)}),
                   .schema = &fully_connected_schema, .types = &layer_types, .check = nnref_check_nn_fully_connected},
     .plain = nnref_plain_nn_fully_connected, .accuracy = &nnref_nn_fully_connected_accuracy,
     .traits = NNREF_DOT_PRODUCT | NNREF_BIASED},
    {.name = "nn.matmul", .summary = "Multiplies matrices, or stacks of them that broadcast, as NumPy's matmul does.",
     .signature = {.inputs = PORTS({"A", 1, RANK_FROM(1)}, {"B", 2, RANK_FROM(1)},
                       FACTOR("A", 1, NNREF_MAX_RANK, NNREF_PORT_SHAPED),
                       FACTOR("B", 2, NNREF_MAX_RANK, NNREF_PORT_SHAPED), QUANTIZED_OR_PLAIN("output", 3)),
                   .outputs = PORTS({"output", 3, ANY_RANK}), .schema = &matmul_schema, .types = &matmul_types,
                   .check = nnref_check_nn_matmul},
     .plain = nnref_plain_nn_matmul, .accuracy = &nnref_nn_matmul_accuracy, .traits = NNREF_DOT_PRODUCT},
    {.name = "nn.gemm", .summary = "alpha * A * B + beta * C.",
     .signature = {.inputs = PORTS({"A", 1, RANK(2)}, {"B", 1, RANK(2)}, {"C", 1, 0, 2, NNREF_PORT_OPTIONAL}),
                   .outputs = PORTS({"output", 1, RANK(2)}), .schema = &gemm_schema, .types = &gemm_types,
                   .check = nnref_check_nn_gemm},
     .plain = nnref_plain_nn_gemm, .accuracy = &nnref_nn_gemm_accuracy, .traits = NNREF_DOT_PRODUCT | NNREF_BIASED},
    {.name = "nn.attention",
     .summary = "softmax(scale * Q K^T + mask) V, on [batch, heads, length, size] or [batch, length, heads * size].",
     .signature = {.inputs = PORTS({"Q", 1, 3, 4}, {"K", 1, 3, 4}, {"V", 2, 3, 4}, {"mask", 0, 0, 4, NNREF_PORT_OPTIONAL},
                       MAYBE("past_key", 1), MAYBE("past_value", 2), {"key_lengths", 0, RANK(1), NNREF_PORT_OPTIONAL, NNREF_INT64}),
                   .outputs = PORTS({"output", 1, 3, 4}, MAYBE("present_key", 1), MAYBE("present_value", 2), MAYBE("scores", 1)),
                   .schema = &attention_schema, .types = &attention_types, .check = nnref_define_attention},
     .kind = NNREF_OP_DEFINED, .rules = nnref_attention_rules},
    {0},
};
/* clang-format on */
