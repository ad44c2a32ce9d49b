/* Rules of the framework layers that have no window. */
#include "core/rules.h"

const nnref_rule nnref_nn_rules[] = {
    {"axis.repeated", NNREF_ERROR, "ONNX Pad, ReduceMean, Resize", "No axis is in a list of axes twice."},
    {"broadcast.limit", NNREF_ERROR, "ONNX PRelu, LayerNormalization, and Add up to opset 6",
     "An operand that may only be broadcast onto the first input, or not at all, needs no more than that."},
    {"clip.bounds", NNREF_ERROR, "nnref",
     "A bound is an attribute or an operand of one element, not both; with scales, it is an attribute."},
    {"softmax.beta", NNREF_ERROR, "nnref", "beta is finite."},

    {"norm.epsilon", NNREF_ERROR, "nnref", "epsilon is finite and not negative."},
    {"norm.parameter", NNREF_ERROR, "ONNX BatchNormalization",
     "gamma, beta, mean and variance have the input's sizes from the axis on, for as many axes as gamma has."},
    {"norm.order", NNREF_ERROR, "ONNX LpNormalization", "p is 1 or 2."},
    {"lrn.size", NNREF_ERROR, "ONNX LRN", "size is at least 1."},
    {"lrn.rank", NNREF_ERROR, "Arm NN 20.08 Normalization", "Within a channel, the input has rank 4."},

    {"resize.target", NNREF_ERROR, "ONNX Resize", "Exactly one of scales and sizes is given and not empty."},
    {"resize.scale", NNREF_ERROR, "ONNX Resize", "Each scale is positive and finite."},
    {"resize.size", NNREF_ERROR, "ONNX Resize", "No output size is negative, and an empty axis stays empty."},
    {"resize.roi", NNREF_ERROR, "ONNX Resize", "TF_CROP_AND_RESIZE has a roi, of finite values."},

    {"reshape.entry", NNREF_ERROR, "ONNX Reshape",
     "No size is below -1; -1 occurs once at most, and not beside a size of 0; a 0 that copies has an axis to copy."},
    {"pad.size", NNREF_ERROR, "ONNX Pad",
     "No output size is negative, and a mode that repeats the input has an element left to repeat."},
    {"pad.value", NNREF_ERROR, "nnref", "The fill is `value` or a `pad_const` of one element, not both."},
    {"split.count", NNREF_ERROR, "ONNX Split",
     "There is one output for each of sizes, or num_outputs of them; the two are not both given."},
    {"split.size", NNREF_ERROR, "ONNX Split", "The parts are not negative, and add up to the input's size."},
    {"box.bounds", NNREF_ERROR, "Arm NN 20.08 Splitter, Concat", "Each box lies inside the whole tensor."},

    {"lstm.shape", NNREF_ERROR, "ONNX LSTM; Arm NN 20.08 Lstm",
     "The operands agree on the batch, the directions, and the sizes of the input, the cell and the output."},
    {"lstm.operands", NNREF_ERROR, "Arm NN 20.08 Lstm",
     "A gate has weights unless it is coupled, and then no operand at all; projection_bias has a projection."},
    {"lstm.clip", NNREF_ERROR, "Arm NN 20.08 Lstm", "No clip is negative or NaN."},
    {"lstm.activations", NNREF_ERROR, "ONNX LSTM",
     "activations, alphas and betas are empty, or have three entries for each direction."},
    {"lstm.length", NNREF_ERROR, "ONNX LSTM", "Each length is from 0 to the number of steps."},
    {0},
};
