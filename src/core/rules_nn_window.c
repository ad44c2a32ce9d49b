/* Rules of quantized operands, and of the framework layers that are sums over windows. */
#include "core/rules.h"

const nnref_rule nnref_nn_window_rules[] = {
    {"quant.scale_missing", NNREF_ERROR, "nnref",
     "Either every operand that can be quantized has a scale, or the operator takes them all without one."},
    {"quant.type", NNREF_ERROR, "nnref",
     "A scale is fp16, bf16, fp32 or fp64. Only an integer or fp8 operand has a scale or a zero point."},
    {"quant.scale_value", NNREF_ERROR, "nnref", "A scale that an operator requantizes with is positive and finite."},
    {"quant.shape", NNREF_ERROR, "ONNX QuantizeLinear, QLinearConv and QLinearMatMul",
     "A scale or zero point has one element or, where the operator allows it, one for each channel, row or block."},
    {0},
};
