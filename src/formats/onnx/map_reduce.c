/* ONNX's reductions. */
#include "formats/onnx/mapping.h"

static void map_mean(nnref_onnx_node *node)
{
    nnref_onnx_pass_flag(node, "keepdims", "keep_dims", true);
    if (node->opset < 18)
        nnref_onnx_pass_as_operand(node, "axes", "axes");
    else if (nnref_onnx_int(node, "noop_with_empty_axes", 0))
        nnref_onnx_set_string(node, "empty_axes", "NONE");
}

const nnref_onnx_row nnref_onnx_reduce_rows[] = {
    {"ReduceMean", 6, 17, "nn.mean", INPUT, OUTPUT, map_mean},
    {"ReduceMean", SINCE(18), "nn.mean", ARGUMENTS("input", "axes"), OUTPUT, map_mean},
    {0},
};
