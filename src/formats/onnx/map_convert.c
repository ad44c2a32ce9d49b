/* ONNX's Cast and its quantization. */
#include "formats/onnx/mapping.h"

/* Out of range, a float has no defined integer. It saturates, except that ONNX's own tests have int4 wrap. */
static void map_cast(nnref_onnx_node *node)
{
    nnref_dtype to = nnref_onnx_pass_type(node, "to", "out_type", NNREF_NO_TYPE);

    if (!to)
        nnref_onnx_reject(node, "attribute to is missing");
    if (to == NNREF_INT4)
        nnref_onnx_set_string(node, "overflow", "WRAP");
    if (node->opset >= 19)
        nnref_onnx_pass_flag(node, "saturate", "saturate", true);
    if (node->opset >= 24) /* it concerns only float8e8m0, which nnref lacks */
        nnref_onnx_choice(node, "round_mode", ARGUMENTS("up", "down", "nearest"));
}

static void map_granularity(nnref_onnx_node *node)
{
    const nnref_tensor *scale = nnref_onnx_input(node, 1);

    if (node->opset >= 13)
        nnref_onnx_pass_int(node, "axis", "axis", 1);
    else if (scale && nnref_tensor_count(scale) > 1)
        nnref_onnx_reject(node, "%s takes only one scale before opset 13", node->op_type);
    if (node->opset >= 21)
        nnref_onnx_pass_int(node, "block_size", "block_size", 0);
}

static void map_quantize(nnref_onnx_node *node)
{
    nnref_dtype scale_t = nnref_onnx_input_type(node, 1);

    map_granularity(node);
    if (scale_t == NNREF_INT32)
        nnref_onnx_lack(node, "QuantizeLinear with an int32 scale");
    if (!nnref_onnx_input(node, 2))
        nnref_onnx_set_string(node, "output_type", "uint8");
    if (node->opset >= 19)
        nnref_onnx_pass_flag(node, "saturate", "saturate", true);
    if (node->opset >= 21)
        nnref_onnx_pass_type(node, "output_dtype", "output_type", NNREF_NO_TYPE);
    if (node->opset >= 23)
        nnref_onnx_pass_type(node, "precision", "precision", NNREF_NO_TYPE);
    /* A runtime may multiply by the scale's reciprocal, so only an exact tie has one right result. */
    nnref_onnx_set_int(node, "exact_ties_even", true);
}

static void map_dequantize(nnref_onnx_node *node)
{
    map_granularity(node);
    if (nnref_onnx_input_type(node, 1))
        nnref_onnx_set_string(node, "output_type", nnref_dtype_name(nnref_onnx_input_type(node, 1)));
    if (node->opset >= 23)
        nnref_onnx_pass_type(node, "output_dtype", "output_type", NNREF_NO_TYPE);
}

const nnref_onnx_row nnref_onnx_convert_rows[] = {
    {"Cast", ALWAYS, "nn.cast", INPUT, OUTPUT, map_cast},
    {"QuantizeLinear", SINCE(10), "nn.quantize", ARGUMENTS("input", "output_scale", "output_zp"), OUTPUT, map_quantize},
    {"DequantizeLinear", SINCE(10), "nn.dequantize", ARGUMENTS(SCALED("input")), OUTPUT, map_dequantize},
    {0},
};
