/* ONNX's matrix products, and Attention. */
#include "formats/onnx/mapping.h"

static int64_t declared_size(const nnref_onnx_node *node, size_t index, int32_t axis)
{
    return nnref_onnx_input_rank(node, index) == 2 ? nnref_onnx_input(node, index)->shape[axis] : NNREF_UNKNOWN;
}

static bool is_broadcast(const nnref_onnx_node *node, int64_t rows, int64_t columns)
{
    return nnref_onnx_input_rank(node, 2) == 0 || nnref_onnx_input_rank(node, 2) == 1 ||
           (declared_size(node, 2, 0) == 1 && rows > 1) || (declared_size(node, 2, 1) == 1 && columns > 1);
}

static void map_gemm(nnref_onnx_node *node)
{
    bool transpose_a = nnref_onnx_int(node, "transA", 0), transpose_b = nnref_onnx_int(node, "transB", 0);

    nnref_onnx_set_int(node, "transpose_a", transpose_a);
    nnref_onnx_set_int(node, "transpose_b", transpose_b);
    nnref_onnx_pass_float(node, "alpha", "alpha", 1);
    nnref_onnx_pass_float(node, "beta", "beta", 1);
    if (node->opset < 11 && !nnref_onnx_input(node, 2))
        nnref_onnx_reject(node, "Gemm needs C before opset 11");
    if (node->opset < 7 && !nnref_onnx_int(node, "broadcast", 0) &&
        is_broadcast(node, declared_size(node, 0, transpose_a), declared_size(node, 1, !transpose_b)))
        nnref_onnx_reject(node, "C lacks the product's shape, and broadcast is 0");
}

static void map_quantized_matmul(nnref_onnx_node *node)
{
    for (size_t i = 0; i < node->in.count; i++)
        if (nnref_onnx_input_type(node, i) == NNREF_FP8E4M3 || nnref_onnx_input_type(node, i) == NNREF_FP8E5M2)
            nnref_onnx_lack(node, "QLinearMatMul of fp8");
}

static void map_attention(nnref_onnx_node *node)
{
    static const char *const stages[] = {"PRODUCT", "CAPPED", "MASKED", "SOFTMAX"};
    int64_t stage = nnref_onnx_int(node, "qk_matmul_output_mode", 0);

    nnref_onnx_pass(node, "scale", "scale");
    nnref_onnx_pass(node, "softcap", "softcap");
    nnref_onnx_pass(node, "q_num_heads", "q_heads");
    nnref_onnx_pass(node, "kv_num_heads", "kv_heads");
    nnref_onnx_pass_flag(node, "is_causal", "is_causal", false);
    nnref_onnx_set_int(node, "pad_mask", node->opset >= 24);
    nnref_onnx_pass_type(node, "softmax_precision", "softmax_type", NNREF_NO_TYPE);
    if (stage >= 0 && stage < (int64_t)NNREF_COUNT(stages))
        nnref_onnx_set_string(node, "scores_stage", stages[stage]);
    else
        nnref_onnx_reject(node, "qk_matmul_output_mode is %lld, outside 0 to 3", (long long)stage);
    if (node->opset >= 25) {
        nnref_onnx_pass_int(node, "left_window_size", "left_window", -1);
        nnref_onnx_pass_int(node, "right_window_size", "right_window", -1);
    }
}

const nnref_onnx_row nnref_onnx_matrix_rows[] = {
    {"Gemm", ALWAYS, "nn.gemm", ARGUMENTS("A", "B", "C"), OUTPUT, map_gemm},
    {"MatMul", ALWAYS, "nn.matmul", ARGUMENTS("A", "B"), OUTPUT},
    {"MatMulInteger", SINCE(10), "nn.matmul", ARGUMENTS("A", "B", "A_zp", "B_zp"), OUTPUT,
     .with = ATTRS(NNREF_STRING("output_type", "int32"))},
    {"QLinearMatMul", SINCE(10), "nn.matmul", ARGUMENTS(SCALED("A"), SCALED("B"), "output_scale", "output_zp"), OUTPUT,
     map_quantized_matmul},
    {"Attention", 23, 23, "nn.attention", ARGUMENTS("Q", "K", "V", "mask", "past_key", "past_value"),
     ARGUMENTS("output", "present_key", "present_value", "scores"), map_attention},
    {"Attention", SINCE(24), "nn.attention", ARGUMENTS("Q", "K", "V", "mask", "past_key", "past_value", "key_lengths"),
     ARGUMENTS("output", "present_key", "present_value", "scores"), map_attention},
    {0},
};
