/* The rows of the frameworks' matrix products. */
#include "ops/nn/matrix_definitions.h"
#include "ops/nn/rows.h"

/* clang-format off */
#define MATRIX(member, kind) NNREF_FIELD(nnref_matrix_attrs, member, kind)
static const nnref_schema fully_connected_schema = SCHEMA(nnref_matrix_attrs,
    {MATRIX(axis, INT), "the first of the input's axes that are features; a negative one counts from the end", "1"},
    {MATRIX(weight_layout, ENUM), "[outputs, features] or [features, outputs]", "OI", CHOICES("OI", "IO")},
    SUM_TYPE(nnref_matrix_attrs, 4), RESULT_TYPE(nnref_matrix_attrs, 3), PRODUCT_ROUNDING);
static const nnref_schema matmul_schema = SCHEMA(nnref_matrix_attrs,
    SUM_TYPE(nnref_matrix_attrs, 4), RESULT_TYPE(nnref_matrix_attrs, 3), PRODUCT_ROUNDING);
static const nnref_schema gemm_schema = SCHEMA(nnref_matrix_attrs,
    {MATRIX(alpha, FLOAT), "the factor on the product", "1"}, {MATRIX(beta, FLOAT), "the factor on C", "1"},
    {MATRIX(transpose_a, BOOL), "A is [K, M]", "false"}, {MATRIX(transpose_b, BOOL), "B is [N, K]", "false"},
    SUM_TYPE(nnref_matrix_attrs, 2));
#define PAIR(a, b) {{a, b}}
#define PRODUCT(type, acc) {{type, type, type, acc}}
#define BYTE_PRODUCT(in, weight, out) {{in, weight, out, NNREF_INT32}}
#define INTEGER_SUMS(row) \
    row(NNREF_INT32, NNREF_INT64), row(NNREF_INT64, NNREF_INT64), row(NNREF_UINT32, NNREF_UINT64), row(NNREF_UINT64, NNREF_UINT64)
#define WIDENING(a, b) {{a, b, NNREF_FP32, NNREF_FP32}, .on_request = true}
#define FP8_PRODUCTS(a, b) WIDENING(a, a), WIDENING(a, b), WIDENING(b, a), WIDENING(b, b)
static const nnref_types layer_types = {{"in_t", "weight_t", "out_t", "acc_t", "bias_t"},
    ROWS(FLOAT_SUMS(LAYER), BYTE_SUMS(BYTE_LAYER), INT16_LAYERS), 4};
static const nnref_types matmul_types = {{"A_t", "B_t", "out_t", "acc_t"},
    ROWS(FLOAT_SUMS(PRODUCT), BYTE_SUMS(BYTE_PRODUCT), INTEGER_SUMS(PRODUCT), WIDENING(NNREF_FP16, NNREF_FP16),
         WIDENING(NNREF_BF16, NNREF_BF16), FP8_PRODUCTS(NNREF_FP8E4M3, NNREF_FP8E5M2),
         FP8_PRODUCTS(NNREF_FP8E4M3FNUZ, NNREF_FP8E5M2FNUZ), {{NNREF_INT16, NNREF_INT8, NNREF_INT16, NNREF_INT64}},
         PRODUCT(NNREF_INT16, NNREF_INT64)), 4};
static const nnref_types gemm_types = {{"in_out_t", "acc_t"}, ROWS(FLOAT_SUMS(PAIR), INTEGER_SUMS(PAIR)), 2};

#define FUSED(member, kind) NNREF_FIELD(nnref_fused_attrs, member, kind)
#define FUSED_PRODUCT {FUSED(alpha, FLOAT), "the factor on the product", "1"}, \
    {FUSED(transpose_a, BOOL), "A's last two axes are swapped, if it has two", "false"}, \
    {FUSED(transpose_b, BOOL), "the same of B", "false"}
#define ACTIVATION_PARAMETER(name) \
    {FUSED(activation_##name, FLOATS), "the activation's " #name "; else that operator's default", "", .length = 1}
static const nnref_schema fused_gemm_schema = SCHEMA(nnref_fused_attrs, FUSED_PRODUCT,
    {FUSED(beta, FLOAT), "the factor on C, which is not read if this is 0", "1"},
    {FUSED(activation, ENUM), "the operator that is applied last", "NONE", CHOICES("NONE", "RELU", "LEAKY_RELU", "SIGMOID",
     "TANH", "ELU", "SELU", "HARD_SIGMOID", "SOFTPLUS", "SOFTSIGN", "THRESHOLDED_RELU")},
    ACTIVATION_PARAMETER(alpha), ACTIVATION_PARAMETER(beta), ACTIVATION_PARAMETER(gamma));
static const nnref_schema fused_matmul_schema = SCHEMA(nnref_fused_attrs, FUSED_PRODUCT,
    {FUSED(transpose_batch_a, BOOL), "before that, A's first axis becomes its last but one", "false"},
    {FUSED(transpose_batch_b, BOOL), "the same of B", "false"});
static const nnref_schema scaled_schema = SCHEMA(nnref_fused_attrs, FUSED_PRODUCT);
static const nnref_schema grouped_schema = SCHEMA(nnref_matrix_attrs, {MATRIX(transpose_b, BOOL), "weight is [groups, N, K]", "false"});
static const nnref_schema einsum_schema = SCHEMA(nnref_einsum_attrs,
    {NNREF_FIELD(nnref_einsum_attrs, equation, STRING), "such as bij,bjk->bik"});
#define NBITS(member, kind) NNREF_FIELD(nnref_nbits_attrs, member, kind)
static const nnref_schema nbits_schema = SCHEMA(nnref_nbits_attrs,
    {NBITS(inner_size, INT), "K, the rows of the weights"}, {NBITS(columns, INT), "N, their columns"},
    {NBITS(bits, INT), "of each weight", "4"}, {NBITS(block_size, INT), "how many weights of a column share a scale"},
    {NBITS(precision, ENUM), "the coarsest type that a device may hold A in; INT8 has a scale for each block", "AS_GIVEN",
     CHOICES("AS_GIVEN", "FP16", "BF16", "INT8")});

#define LAYER_FLOATS {{NNREF_FP32}}, {{NNREF_FP16}}, {{NNREF_BF16}}
#define WIDE_INTEGERS {{NNREF_INT32}}, {{NNREF_INT64}}, {{NNREF_UINT32}}, {{NNREF_UINT64}}
#define IN_FP32 PAIR(NNREF_FP32, NNREF_FP32), PAIR(NNREF_FP16, NNREF_FP32), PAIR(NNREF_BF16, NNREF_FP32)
static const nnref_types layer_floats = {{"in_out_t"}, ROWS(LAYER_FLOATS)};
static const nnref_types floats = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS)};
static const nnref_types fused_gemm_types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS, WIDE_INTEGERS)};
static const nnref_types einsum_types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS, WIDE_INTEGERS, QUANTIZED_ROWS, {{NNREF_UINT16}})};
static const nnref_types nbits_types = {{"in_out_t", "acc_t"}, ROWS(IN_FP32), 2};
static const nnref_types summed_floats = {{"in_out_t", "acc_t"}, ROWS(IN_FP32, PAIR(NNREF_FP64, NNREF_FP64)), 2};
static const nnref_types scaled_types = {{"A_t"}, ROWS({{NNREF_UINT8}}, {{NNREF_INT8}}, {{NNREF_FP8E4M3}}, {{NNREF_FP8E5M2}},
    {{NNREF_FP8E4M3FNUZ}}, {{NNREF_FP8E5M2FNUZ}})};
static const nnref_types dynamic_types = {{"in_out_t", "B_t"}, ROWS(PAIR(NNREF_FP32, NNREF_UINT8), PAIR(NNREF_FP32, NNREF_INT8))};

#define DEFAULT_SCALE(attrs) {NNREF_FIELD(attrs, scale, FLOATS), "the factor on Q K^T; else 1 over the root of a head's size", "", .length = 1}
#define ATTENTION(member, kind) NNREF_FIELD(nnref_attention_attrs, member, kind)
static const nnref_schema attention_schema = SCHEMA(nnref_attention_attrs,
    DEFAULT_SCALE(nnref_attention_attrs),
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

#define HEADS(member, kind) NNREF_FIELD(nnref_heads_attrs, member, kind)
#define MULTI_HEAD {HEADS(heads, INT), "the number of heads"}, DEFAULT_SCALE(nnref_heads_attrs), \
    {HEADS(is_causal, BOOL), "a query sees no later key; the first query follows the past", "false"}, \
    {HEADS(mask_value, FLOAT), "what is added to the scores that key_mask hides", "-10000"}
static const nnref_schema multi_head_schema = SCHEMA(nnref_heads_attrs, MULTI_HEAD);
static const nnref_schema self_attention_schema = SCHEMA(nnref_heads_attrs, MULTI_HEAD,
    {HEADS(sizes, INTS), "how many of weight's columns give Q, K and V; else a third each", "", .length = 3});
#define CACHED(member, kind) NNREF_FIELD(nnref_cached_attrs, member, kind)
static const nnref_schema cached_schema = SCHEMA(nnref_cached_attrs,
    {CACHED(q_heads, INT), "the number of heads in Q"}, {CACHED(kv_heads, INT), "the same in K and V"},
    DEFAULT_SCALE(nnref_cached_attrs), {CACHED(is_causal, BOOL), "a query sees no later key", "true"},
    {CACHED(window, INT), "how many keys a query sees, with its own; -1 for all", "-1"},
    {CACHED(softcap, FLOAT), "as for nn.attention", "0"},
    {CACHED(rotary, ENUM), "how the elements of Q and K are paired and rotated", "NONE", CHOICES("NONE", "HALVES", "INTERLEAVED")},
    {CACHED(zero_sink, BOOL), "a sink that is left out is 0, not -infinity", "false"},
    {CACHED(q_epsilon, FLOAT), "of the RMS norm that q_gamma asks for", "1e-6"}, {CACHED(k_epsilon, FLOAT), "the same for k_gamma", "1e-6"});
#define ROTARY(member, kind) NNREF_FIELD(nnref_rotary_attrs, member, kind)
static const nnref_schema rotary_schema = SCHEMA(nnref_rotary_attrs,
    {ROTARY(interleaved, BOOL), "a pair is two neighbours, not an element of each half", "false"},
    {ROTARY(rotated_size, INT), "how many of a head's first elements are rotated; 0 for all", "0"},
    {ROTARY(heads, INT), "at rank 3; if this and rotated_size are 0, a head has two elements for each of cos's columns", "0"});
#define LINEAR(member, kind) NNREF_FIELD(nnref_linear_attention_attrs, member, kind)
static const nnref_schema linear_schema = SCHEMA(nnref_linear_attention_attrs,
    {LINEAR(q_heads, INT), "the number of heads in Q"}, {LINEAR(kv_heads, INT), "the same in K"},
    {LINEAR(v_heads, INT), "the same in V and in the state; 0 for kv_heads", "0"},
    {LINEAR(scale, FLOATS), "the factor on the output; else 1 over the root of the size of Q's heads", "", .length = 1});

/* Without a past state, the first row that fits has one type for both. */
#define STATES(t, second, third) {{t, t, NNREF_FP32}}, {{t, second, NNREF_FP32}}, {{t, third, NNREF_FP32}}
static const nnref_types linear_types = {{"in_out_t", "state_t", "acc_t"}, ROWS(STATES(NNREF_FP32, NNREF_FP16, NNREF_BF16),
    STATES(NNREF_FP16, NNREF_FP32, NNREF_BF16), STATES(NNREF_BF16, NNREF_FP32, NNREF_FP16)), 3};
#define ANY_VALUES(t) {{t, NNREF_FP32}}, {{t, NNREF_FP16}}, {{t, NNREF_BF16}}, {{t, NNREF_FP64}}
static const nnref_types attention_types = {{"in_out_t", "value_t"},
    ROWS(ANY_VALUES(NNREF_FP32), ANY_VALUES(NNREF_FP16), ANY_VALUES(NNREF_BF16), ANY_VALUES(NNREF_FP64))};
#define TRIPLE(a, b, c) {{a, b, c}}
static const nnref_types byte_attention_types = {{"in_t", "weight_t", "out_t"},
    ROWS(BYTE_PAIRS(TRIPLE, NNREF_FP32), BYTE_PAIRS(TRIPLE, NNREF_FP16))};
#define MAYBE(name, column) {name, column, RANK(4), NNREF_PORT_OPTIONAL}
#define OPTIONAL(name, column, ranks) {name, column, ranks, NNREF_PORT_OPTIONAL}
#define KEY_MASK(most_rank) {"key_mask", 0, 1, most_rank, NNREF_PORT_OPTIONAL, NNREF_INT32}

const nnref_op nnref_nn_matrix_ops[] = {
    {.name = "nn.fully_connected", .summary = "Multiplies the input's features by a weight matrix, and adds a bias.",
     .signature = {.inputs = LAYER_INPUTS(RANK_FROM(1), RANK(2)), .outputs = PORTS({"output", 3, RANK_FROM(1)}),
                   .schema = &fully_connected_schema, .types = &layer_types, .check = nnref_check_nn_fully_connected},
     .plain = nnref_plain_nn_fully_connected, .accuracy = &nnref_nn_fully_connected_accuracy,
     .traits = NNREF_DOT_PRODUCT | NNREF_BIASED, .litert = nnref_litert_fully_connected,
     .prepare = nnref_prepare_litert_fully_connected},
    {.name = "nn.matmul", .summary = "Multiplies matrices, or stacks of them that broadcast, as NumPy's matmul does.",
     .signature = {.inputs = PORTS({"A", 1, RANK_FROM(1)}, {"B", 2, RANK_FROM(1)},
                       FACTOR("A", 1, NNREF_MAX_RANK, NNREF_PORT_SHAPED),
                       FACTOR("B", 2, NNREF_MAX_RANK, NNREF_PORT_SHAPED), QUANTIZED_OR_PLAIN("output", 3)),
                   .outputs = PORTS({"output", 3, ANY_RANK}), .schema = &matmul_schema, .types = &matmul_types,
                   .check = nnref_check_nn_matmul},
     .plain = nnref_plain_nn_matmul, .accuracy = &nnref_nn_matmul_accuracy, .traits = NNREF_MATRIX_PRODUCT,
     .litert = nnref_litert_matmul},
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
    {.name = "nn.multi_head_attention", .summary = "nn.attention after biases, with packed operands and a mask of integers.",
     .signature = {.inputs = PORTS({"Q", 1, 3, 5}, {"K", 1, 3, 5, NNREF_PORT_OPTIONAL}, {"V", 1, 3, 4, NNREF_PORT_OPTIONAL},
                       OPTIONAL("bias", 1, RANK(1)), KEY_MASK(3), MAYBE("score_bias", 1), MAYBE("past_key", 1), MAYBE("past_value", 1)),
                   .outputs = PORTS({"output", 1, RANK(3)}, MAYBE("present_key", 1), MAYBE("present_value", 1), MAYBE("scores", 1)),
                   .schema = &multi_head_schema, .types = &layer_floats, .check = nnref_define_multi_head_attention},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.self_attention", .summary = "nn.multi_head_attention of the Q, K and V that one matrix makes of the input.",
     .signature = {.inputs = PORTS({"input", 1, RANK(3)}, {"weight", 1, RANK(2)}, OPTIONAL("bias", 1, RANK(1)), KEY_MASK(4),
                       OPTIONAL("past", 1, RANK(5)), MAYBE("score_bias", 1)),
                   .outputs = PORTS({"output", 1, RANK(3)}, OPTIONAL("present", 1, RANK(5))),
                   .schema = &self_attention_schema, .types = &layer_floats, .check = nnref_define_self_attention},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.quantized_self_attention", .summary = "nn.self_attention whose Q, K and V come from nn.scaled_matmul of 8-bit operands.",
     .signature = {.inputs = PORTS({"input", 1, RANK(3)}, {"weight", 2, RANK(2)}, {"bias", 3, RANK(1)}, KEY_MASK(4),
                       OPTIONAL("past", 3, RANK(5)), {"input_scale", 3, 0, 1}, {"input_zp", 1, 0, 1, NNREF_PORT_OPTIONAL},
                       {"weight_scale", 3, 0, 1}, {"weight_zp", 2, 0, 1, NNREF_PORT_OPTIONAL}),
                   .outputs = PORTS({"output", 3, RANK(3)}, OPTIONAL("present", 3, RANK(5))),
                   .schema = &self_attention_schema, .types = &byte_attention_types, .check = nnref_define_quantized_self_attention},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.group_query_attention", .summary = "Adds keys and values to a cache with a length for each sequence, and attends to it.",
     .signature = {.inputs = PORTS({"Q", 1, RANK(3)}, OPTIONAL("K", 1, RANK(3)), OPTIONAL("V", 1, RANK(3)), MAYBE("past_key", 1),
                       MAYBE("past_value", 1), {"last_keys", 0, 0, 2, 0, NNREF_INT32}, OPTIONAL("cos", 1, RANK(2)),
                       OPTIONAL("sin", 1, RANK(2)), {"position_ids", 0, RANK(2), NNREF_PORT_OPTIONAL, NNREF_INT64},
                       MAYBE("score_bias", 1), OPTIONAL("sink", 1, RANK(1)), OPTIONAL("q_gamma", 1, RANK(1)),
                       OPTIONAL("k_gamma", 1, RANK(1)), {"total_length", 0, 0, 1, NNREF_PORT_PARAMETER, NNREF_INT32}),
                   .outputs = PORTS({"output", 1, RANK(3)}, MAYBE("present_key", 1), MAYBE("present_value", 1)),
                   .schema = &cached_schema, .types = &layer_floats, .check = nnref_define_group_query_attention},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.rotary_embedding", .summary = "Turns pairs of each head's elements by the angles of their token's position.",
     .signature = {.inputs = PORTS({"input", 1, 3, 4}, {"cos", 1, 2, 3}, {"sin", 1, 2, 3},
                       {"position_ids", 0, 0, 2, NNREF_PORT_OPTIONAL, NNREF_INT64}),
                   .outputs = PORTS({"output", 1, 3, 4}), .schema = &rotary_schema, .types = &layer_floats,
                   .check = nnref_define_rotary_embedding},
     .kind = NNREF_OP_DEFINED, .rules = nnref_rotary_rules},
    {.name = "nn.linear_attention", .summary = "Each token adds its key times its value to a state, and multiplies its query by that.",
     .signature = {.inputs = PORTS({"Q", 1, RANK(3)}, {"K", 1, RANK(3)}, {"V", 1, RANK(3)}, MAYBE("past_state", 2),
                       OPTIONAL("decay", 1, RANK(3)), OPTIONAL("beta", 1, RANK(3))),
                   .outputs = PORTS({"output", 1, RANK(3)}, {"present_state", 2, RANK(4)}, OPTIONAL("states", 2, RANK(5))),
                   .schema = &linear_schema, .types = &linear_types, .check = nnref_check_linear_attention},
     .plain = nnref_plain_linear_attention, .accuracy = &nnref_linear_attention_accuracy},
    {.name = "nn.fused_gemm", .summary = "An activation of alpha * A * B + beta * C, where A has any rank.",
     .signature = {.inputs = PORTS({"A", 1, RANK_FROM(1)}, {"B", 1, RANK(2)}, OPTIONAL("C", 1, ANY_RANK)),
                   .outputs = nnref_output_port, .schema = &fused_gemm_schema, .types = &fused_gemm_types,
                   .check = nnref_define_fused_gemm},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.fused_matmul", .summary = "alpha times nn.matmul of operands that may be transposed.",
     .signature = {.inputs = PORTS({"A", 1, RANK_FROM(1)}, {"B", 1, RANK_FROM(1)}), .outputs = nnref_output_port,
                   .schema = &fused_matmul_schema, .types = &floats, .check = nnref_define_fused_matmul},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.scaled_matmul", .summary = "alpha * A_scale * B_scale * (A * B + C) + bias, of 8-bit matrices; as floats, or quantized.",
     .signature = {.inputs = PORTS({"A", 1, RANK_FROM(1)}, {"B", 0, RANK_FROM(1)}, {"A_scale", 0, ANY_RANK},
                       OPTIONAL("A_zp", 1, ANY_RANK), {"B_scale", 0, ANY_RANK}, OPTIONAL("B_zp", 0, ANY_RANK),
                       {"C", 0, 0, 2, NNREF_PORT_OPTIONAL, NNREF_INT32}, OPTIONAL("bias", 0, RANK(1)),
                       {"output_scale", 0, 0, 1, NNREF_PORT_OPTIONAL}, {"output_zp", 0, 0, 1, NNREF_PORT_OPTIONAL}),
                   .outputs = PORTS({"output", 0, ANY_RANK}), .schema = &scaled_schema, .types = &scaled_types,
                   .check = nnref_define_scaled_matmul},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.dynamic_quantize_matmul", .summary = "nn.scaled_matmul of what nn.dynamic_quantize makes of A.",
     .signature = {.inputs = PORTS({"A", 1, RANK_FROM(1)}, {"B", 2, RANK_FROM(1)}, {"B_scale", 1, ANY_RANK},
                       OPTIONAL("B_zp", 2, ANY_RANK), OPTIONAL("bias", 1, RANK(1))),
                   .outputs = nnref_output_port, .types = &dynamic_types, .check = nnref_define_dynamic_quantize_matmul},
     .kind = NNREF_OP_DEFINED},
    {.name = "nn.matmul_nbits", .summary = "Multiplies by weights of 2, 4 or 8 bits, which are packed in blocks that each have a scale.",
     .signature = {.inputs = PORTS({"A", 1, RANK_FROM(1)}, {"B", 0, RANK(3), 0, NNREF_UINT8}, {"scales", 1, 1, 2},
                       {"zero_points", 0, 1, 2, NNREF_PORT_OPTIONAL}, {"blocks", 0, RANK(1), NNREF_PORT_OPTIONAL, NNREF_INT32},
                       OPTIONAL("bias", 1, RANK(1))),
                   .outputs = nnref_output_port, .schema = &nbits_schema, .types = &nbits_types, .check = nnref_check_matmul_nbits},
     .plain = nnref_plain_matmul_nbits, .accuracy = &nnref_matmul_nbits_accuracy},
    {.name = "nn.grouped_matmul", .summary = "Multiplies each row by each of the matrices that it chooses, as a mixture of experts does.",
     .signature = {.inputs = PORTS({"input", 1, RANK(2)}, {"weight", 1, RANK(3)}, {"groups", 0, RANK(2)}, OPTIONAL("bias", 1, RANK(2))),
                   .outputs = PORTS({"output", 1, RANK(3)}), .schema = &grouped_schema, .types = &summed_floats,
                   .check = nnref_check_grouped_matmul},
     .plain = nnref_plain_grouped_matmul, .accuracy = &nnref_grouped_matmul_accuracy},
    {.name = "nn.einsum", .summary = "Sums of products, in Einstein's notation.",
     .signature = {.inputs = PORTS({"input", 1, ANY_RANK, NNREF_PORT_LIST}), .outputs = nnref_output_port,
                   .schema = &einsum_schema, .types = &einsum_types, .check = nnref_define_einsum},
     .kind = NNREF_OP_DEFINED, .rules = nnref_einsum_rules},
    {.name = "nn.determinant", .summary = "The determinant of each matrix in the last two axes.",
     .signature = {.inputs = PORTS({"input", 1, RANK_FROM(2)}), .outputs = nnref_output_port, .types = &summed_floats,
                   .check = nnref_check_determinant},
     .plain = nnref_plain_determinant, .accuracy = &nnref_determinant_accuracy},
    {0},
};
/* clang-format on */
