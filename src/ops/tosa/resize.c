/* The rows of TOSA's resize. */
#include "families/resize.h"
#include "ops/type_sets.h"

/* clang-format off */
#define FLOAT_RESIZE(dtype, needs) {{dtype, dtype}, needs}
#define NEAREST_RESIZE(type, ...) {{NNREF_##type, NNREF_##type}, NEEDS_##type, 1 + NNREF_NEAREST_NEIGHBOR, SINCE_1_1}

static const nnref_schema resize_schema = SCHEMA(nnref_tosa_resize_attrs,
    {NNREF_FIELD(nnref_tosa_resize_attrs, mode, ENUM), "how to sample", .choices = CHOICES("NEAREST_NEIGHBOR", "BILINEAR"),
     .picks_rows = true});

static const nnref_types resize_types = {{"in_t", "out_t"}, ROWS(
    {{NNREF_INT8, NNREF_INT32}, PRO_INT, 1 + NNREF_BILINEAR}, {{NNREF_INT8, NNREF_INT8}, PRO_INT, 1 + NNREF_NEAREST_NEIGHBOR},
    {{NNREF_INT16, NNREF_INT48}, NNREF_EXT_INT16, 1 + NNREF_BILINEAR},
    {{NNREF_INT16, NNREF_INT16}, NNREF_EXT_INT16, 1 + NNREF_NEAREST_NEIGHBOR},
    FLOAT_RESIZE(NNREF_FP16, PRO_FP), FLOAT_RESIZE(NNREF_BF16, NNREF_EXT_BF16), FLOAT_RESIZE(NNREF_FP32, PRO_FP),
    {{NNREF_FP8E4M3, NNREF_FP8E4M3}, NNREF_EXT_FP8E4M3, SINCE_1_1}, {{NNREF_FP8E5M2, NNREF_FP8E5M2}, NNREF_EXT_FP8E5M2, SINCE_1_1},
    EACH_BLOCK_SCALED(NEAREST_RESIZE, 0))};

const nnref_op nnref_tosa_resize_ops[] = {
    {.name = "tosa.resize", .summary = "Resamples the height and width of an NHWC tensor; scale is y_n, y_d, x_n, x_d.",
     .signature = {.inputs = PORTS({"input", 1, RANK(4)}, SHAPE_INPUT("scale"), SHAPE_INPUT("offset"), SHAPE_INPUT("border")),
                   .outputs = PORTS({"output", 2, RANK(4)}), .schema = &resize_schema, .types = &resize_types,
                   .check = nnref_check_resize},
     .plain = nnref_plain_resize, .accuracy = &nnref_resize_accuracy, .traits = NNREF_RESIZE},
    {0},
};
/* clang-format on */
