/* ONNX's Resize. Its names for choices are nn.resize's, in lower case. */
#include <string.h>

#include "formats/onnx/mapping.h"

/* The text names no coordinates and no rounding. These are ONNX Runtime's. */
static void map_opset10(nnref_onnx_node *node)
{
    nnref_onnx_pass_choice(node, "mode", "mode", ARGUMENTS("nearest", "linear"));
    nnref_onnx_set_string(node, "coordinates", "ASYMMETRIC");
    nnref_onnx_set_string(node, "nearest_mode", "CEIL_IF_SHRINKING");
}

/* True if it crops. */
static bool map_coordinates(nnref_onnx_node *node)
{
    const char *of_opset = node->opset < 13    ? "tf_half_pixel_for_nn"
                           : node->opset >= 19 ? "half_pixel_symmetric"
                                               : NULL;
    const char *choice = nnref_onnx_pass_choice(
        node, "coordinate_transformation_mode", "coordinates",
        ARGUMENTS("half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric", "tf_crop_and_resize", of_opset));

    if (strcmp(choice, "align_corners") == 0) /* as ONNX's tests read length_resized */
        nnref_onnx_set_int(node, "fractional_length", true);
    return strcmp(choice, "tf_crop_and_resize") == 0;
}

static void map_resize(nnref_onnx_node *node)
{
    nnref_onnx_pass_choice(node, "mode", "mode", ARGUMENTS("nearest", "linear", "cubic"));
    nnref_onnx_pass_choice(node, "nearest_mode", "nearest_mode",
                           ARGUMENTS("round_prefer_floor", "round_prefer_ceil", "floor", "ceil"));
    nnref_onnx_pass(node, "cubic_coeff_a", "cubic_coeff_a");
    nnref_onnx_pass_flag(node, "exclude_outside", "exclude_outside", false);
    double outside = nnref_onnx_float(node, "extrapolation_value", 0);
    if (map_coordinates(node))
        nnref_onnx_set_float(node, "extrapolation_value", outside);
    if (node->opset < 18)
        return;
    nnref_onnx_pass(node, "axes", "axes");
    nnref_onnx_pass_flag(node, "antialias", "antialias", false);
    nnref_onnx_pass_choice(node, "keep_aspect_ratio_policy", "aspect_ratio",
                           ARGUMENTS("stretch", "not_larger", "not_smaller"));
}

const nnref_onnx_row nnref_onnx_resize_rows[] = {
    {"Resize", 10, 10, "nn.resize", ARGUMENTS("input", "scales"), OUTPUT, map_opset10},
    {"Resize", SINCE(11), "nn.resize", ARGUMENTS("input", "roi", "scales", "sizes"), OUTPUT, map_resize},
    {0},
};
