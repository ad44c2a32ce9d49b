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
    {"quant.block_size", NNREF_ERROR, "ONNX QuantizeLinear", "The block size is not negative."},
    {"quant.float_ties", NNREF_ERROR, "nnref", "An fp8 result rounds ties to even."},

    {"window.pad_mode", NNREF_ERROR, "ONNX Conv, ConvTranspose and the pools",
     "The pads are left at 0 where pad_mode or output_size decides them."},
    {"pool.global", NNREF_ERROR, "nnref", "A global pool has no kernel, stride, dilation or padding of its own."},
    {"pool.p", NNREF_ERROR, "ONNX LpPool", "p is positive and finite."},
    {"pool.indices", NNREF_ERROR, "ONNX MaxPool", "Only a maximum has indices."},
    {"conv.rank", NNREF_ERROR, "ONNX Conv", "The weight has the input's rank."},
    {"conv.groups", NNREF_ERROR, "ONNX Conv and ConvTranspose",
     "There is at least one group, and all have as many channels. A depthwise weight has one group per input channel."},
    {"conv.kernel", NNREF_ERROR, "ONNX Conv", "A kernel attribute, if given, has the weight's sizes."},
    {"conv.bias_length", NNREF_ERROR, "ONNX Conv", "The bias has one element for each output channel."},
    {"conv.output_pad", NNREF_ERROR, "ONNX ConvTranspose",
     "Each output_pad is at least 0, and below the stride or the dilation."},
    {"conv.output_size", NNREF_ERROR, "ONNX ConvTranspose",
     "Each output_size is at most what no pads and the greatest output_pad give."},
    {"gemm.addend", NNREF_ERROR, "ONNX Gemm", "C broadcasts to the product's shape."},
    {"gemm.factor", NNREF_ERROR, "nnref", "With integer matrices, alpha and beta are int32 values."},
    {0},
};
