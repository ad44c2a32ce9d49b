/* The rows of the frameworks' resize. */
#include "families/resize.h"
#include "ops/nn/rows.h"

/* clang-format off */
static const nnref_types resize_types = {{"in_out_t"}, ROWS(NUMBER_ROWS, {{NNREF_BOOL}})};

#define RESIZE(member, kind) NNREF_FIELD(nnref_nn_resize_attrs, member, kind)
static const nnref_schema resize = SCHEMA(nnref_nn_resize_attrs,
    {RESIZE(mode, ENUM), "how to sample", "NEAREST", CHOICES("NEAREST", "LINEAR", "CUBIC")},
    {RESIZE(coordinates, ENUM), "where an output index lies in the input", "HALF_PIXEL",
     CHOICES("HALF_PIXEL", "HALF_PIXEL_SYMMETRIC", "PYTORCH_HALF_PIXEL", "TF_HALF_PIXEL_FOR_NN", "ALIGN_CORNERS",
             "ASYMMETRIC", "TF_CROP_AND_RESIZE")},
    {RESIZE(nearest_mode, ENUM), "how NEAREST rounds that place", "ROUND_PREFER_FLOOR",
     CHOICES("ROUND_PREFER_FLOOR", "ROUND_PREFER_CEIL", "FLOOR", "CEIL", "CEIL_IF_SHRINKING")},
    {RESIZE(axes, INTS), "those that roi, scales and sizes are for; else all", ""},
    {RESIZE(aspect_ratio, ENUM), "whether sizes are exact, or limits for one common scale", "STRETCH",
     CHOICES("STRETCH", "NOT_LARGER", "NOT_SMALLER")},
    {RESIZE(recompute_scale, BOOL), "coordinates use output size / input size, not the scale that gave the size", "false"},
    {RESIZE(fractional_length, BOOL), "coordinates use input size * scale for the output size, before it is rounded", "false"},
    {RESIZE(antialias, BOOL), "the filter widens by 1 / scale on an axis that shrinks", "false"},
    {RESIZE(exclude_outside, BOOL), "taps outside the input have no weight, instead of the edge's value", "false"},
    {RESIZE(cubic_coeff_a, FLOAT), "the cubic filter's slope at distance 1", "-0.75"},
    {RESIZE(extrapolation_value, FLOAT), "the result where TF_CROP_AND_RESIZE samples outside the input", "0"},
    ROUNDING);

const nnref_op nnref_nn_resize_ops[] = {
    {.name = "nn.resize", .summary = "Resamples any axes, by scales or to sizes.",
     .signature = {.inputs = PORTS({"input", 1, RANK_FROM(1)}, {"roi", 0, RANK(1), OPTIONAL_PARAMETER},
                       {"scales", 0, RANK(1), OPTIONAL_PARAMETER}, OPTIONAL_INT_LIST("sizes"),
                       QUANTIZED_OR_PLAIN("input", 1), QUANTIZED_OR_PLAIN("output", 1)),
                   .outputs = nnref_output_port, .schema = &resize, .types = &resize_types, .check = nnref_check_nn_resize},
     .plain = nnref_plain_nn_resize, .accuracy = &nnref_nn_resize_accuracy, .dequantizes = true, .traits = NNREF_RESIZE},
    {0},
};
/* clang-format on */
