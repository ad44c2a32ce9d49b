/* ONNX's normalizations, Softmax among them. */
#include "formats/onnx/mapping.h"

static void map_softmax(nnref_onnx_node *node)
{
    nnref_onnx_pass_int(node, "axis", "axis", node->opset < 13 ? 1 : -1);
    if (node->opset < 13)
        nnref_onnx_set_int(node, "flatten", true);
}

static bool is_training(nnref_onnx_node *node)
{
    if (node->opset == 6)
        return !nnref_onnx_int(node, "is_test", 0);
    if (node->opset >= 14)
        return nnref_onnx_int(node, "training_mode", 0) != 0;
    for (size_t i = 1; i < node->out.count; i++)
        if (nnref_onnx_is_given(&node->out, i))
            return true;
    return false;
}

/* momentum concerns only training. `spatial` tells how many axes the parameters have, which they show themselves. */
static void map_batch_norm(nnref_onnx_node *node)
{
    const nnref_tensor *scale = nnref_onnx_input(node, 1);
    bool spatial = node->opset >= 9 || nnref_onnx_int(node, "spatial", 1);

    nnref_onnx_pass_float(node, "epsilon", "epsilon", 1e-5F);
    nnref_onnx_float(node, "momentum", 0.9F);
    if (is_training(node))
        nnref_onnx_lack(node, "BatchNormalization in training mode");
    if (spatial && scale && scale->rank > 1)
        nnref_onnx_reject(node, "scale has rank %d, not 1", (int)scale->rank);
}

static void map_layer_norm(nnref_onnx_node *node)
{
    nnref_onnx_pass_int(node, "axis", "axis", -1);
    nnref_onnx_pass_float(node, "epsilon", "epsilon", 1e-5F);
    nnref_onnx_pass_type(node, "stash_type", "acc_type", NNREF_FP32);
    if (!nnref_onnx_input(node, 1))
        nnref_onnx_reject(node, "input Scale is missing");
}

const nnref_onnx_row nnref_onnx_norm_rows[] = {
    {"Softmax", ALWAYS, "nn.softmax", INPUT, OUTPUT, map_softmax},
    {"LogSoftmax", ALWAYS, "nn.log_softmax", INPUT, OUTPUT, map_softmax},
    {"BatchNormalization", ALWAYS, "nn.batch_norm", ARGUMENTS("input", "gamma", "beta", "mean", "variance"), OUTPUT,
     map_batch_norm},
    {"LayerNormalization", SINCE(17), "nn.layer_norm", ARGUMENTS("input", "gamma", "beta"),
     ARGUMENTS("output", "mean", "inv_std_dev"), map_layer_norm},
    {"RMSNormalization", SINCE(23), "nn.rms_norm", ARGUMENTS("input", "gamma"), OUTPUT, map_layer_norm},
    {"LpNormalization", ALWAYS, "nn.lp_norm", INPUT, OUTPUT,
     .passes = ATTRS(NNREF_INTS("axis", -1), NNREF_INTS("p", 2))},
    {"LRN", ALWAYS, "nn.lrn", INPUT, OUTPUT,
     .passes = ATTRS({"size"}, NNREF_FLOATS("alpha", 1e-4F), NNREF_FLOATS("beta", 0.75F), NNREF_FLOATS("bias", 1))},
    {0},
};
