/* ONNX's operators without a window. */
#include "formats/onnx/mapping.h"

static void map_softmax(nnref_onnx_node *node)
{
    nnref_onnx_set_int(node, "axis", nnref_onnx_int(node, "axis", -1));
}

/* clang-format off */
const nnref_onnx_row nnref_onnx_layer_rows[] = {
    {"Softmax", 13, NNREF_ONNX_NEWEST, "nn.softmax", ARGUMENTS("input"), ARGUMENTS("output"), map_softmax},
    {0},
};
/* clang-format on */
