/* TOSA's operators that move elements: data layout, gather and scatter, and resize. */
#include "ops/rows.h"

/* clang-format off */
#define INPUT {"input1", 1, RANK_FROM(1)}
#define SIZES(name) {name, 0, RANK(1), CONSTANT, NNREF_SHAPE}
#define INDEXED(dtype, needs) {{NNREF_INT32, dtype}, needs}
#define FLOAT_RESIZE(dtype, needs) {{dtype, dtype}, needs}

static const nnref_port output[] = {{"output", 1, RANK_FROM(1)}, {0}};

static const nnref_schema transpose_schema = SCHEMA(nnref_transpose_attrs,
    {NNREF_FIELD(nnref_transpose_attrs, perms, INTS), "for each output axis, the input's"});
static const nnref_schema resize_schema = SCHEMA(nnref_resize_attrs,
    {NNREF_FIELD(nnref_resize_attrs, mode, ENUM), "how to sample", .choices = CHOICES("NEAREST_NEIGHBOR", "BILINEAR"),
     .picks_rows = true});

static const nnref_types moved_types = {{"in_out_t"}, ROWS({{NNREF_BOOL}, PRO_ANY}, INT_ROWS(PRO_INT), FP8_ROWS, FLOAT_ROWS)};
static const nnref_types concat_types = {{"in_out_t"}, ROWS({{NNREF_BOOL}, PRO_ANY}, {{NNREF_INT8}, PRO_INT},
    {{NNREF_INT16}, NNREF_EXT_INT16}, {{NNREF_INT32}, PRO_INT}, FP8_ROWS, FLOAT_ROWS)};
static const nnref_types indexed_types = {{"index_t", "in_out_t"}, ROWS(
    INDEXED(NNREF_INT8, PRO_INT), INDEXED(NNREF_INT16, PRO_INT), INDEXED(NNREF_INT32, PRO_INT),
    INDEXED(NNREF_FP8E4M3, NNREF_EXT_FP8E4M3), INDEXED(NNREF_FP8E5M2, NNREF_EXT_FP8E5M2),
    INDEXED(NNREF_FP16, PRO_FP), INDEXED(NNREF_BF16, NNREF_EXT_BF16), INDEXED(NNREF_FP32, PRO_FP))};
static const nnref_types resize_types = {{"in_t", "out_t"}, ROWS(
    {{NNREF_INT8, NNREF_INT32}, PRO_INT, 1 + NNREF_BILINEAR}, {{NNREF_INT8, NNREF_INT8}, PRO_INT, 1 + NNREF_NEAREST_NEIGHBOR},
    {{NNREF_INT16, NNREF_INT48}, NNREF_EXT_INT16, 1 + NNREF_BILINEAR},
    {{NNREF_INT16, NNREF_INT16}, NNREF_EXT_INT16, 1 + NNREF_NEAREST_NEIGHBOR},
    FLOAT_RESIZE(NNREF_FP16, PRO_FP), FLOAT_RESIZE(NNREF_BF16, NNREF_EXT_BF16), FLOAT_RESIZE(NNREF_FP32, PRO_FP))};

const nnref_op nnref_tosa_layout_ops[] = {
    {"tosa.concat", "Joins tensors along an axis.",
     {PORTS({"input1", 1, RANK_FROM(1), NNREF_PORT_LIST}), output, &nnref_axis_schema, &concat_types, nnref_check_concat},
     nnref_plain_concat, &nnref_exact},
    {"tosa.pad", "Surrounds a tensor with a value; padding is before and after for each axis.",
     {PORTS(INPUT, SIZES("padding"), {"pad_const", 1, RANK(1), CONSTANT | NNREF_PORT_SINGLE}), output, NULL,
      &moved_types, nnref_check_pad}, nnref_plain_pad, &nnref_exact},
    {"tosa.reshape", "The same elements under another shape.",
     {PORTS({"input1", 1, ANY_RANK}, SIZES("shape")), nnref_output_port, NULL, &moved_types, nnref_check_reshape},
     NULL, &nnref_exact, .kind = NNREF_OP_ALIAS},
    {"tosa.reverse", "Reverses one axis.",
     {PORTS(INPUT), output, &nnref_axis_schema, &moved_types, nnref_check_reverse}, nnref_plain_reverse, &nnref_exact},
    {"tosa.slice", "A box out of a tensor.",
     {PORTS(INPUT, SIZES("start"), SIZES("size")), output, NULL, &moved_types, nnref_check_slice},
     nnref_plain_slice, &nnref_exact},
    {"tosa.tile", "Repeats a tensor along each axis.",
     {PORTS(INPUT, SIZES("multiples")), output, NULL, &moved_types, nnref_check_tile}, nnref_plain_tile, &nnref_exact},
    {"tosa.transpose", "Reorders the axes.",
     {PORTS(INPUT), output, &transpose_schema, &moved_types, nnref_check_transpose}, nnref_plain_transpose, &nnref_exact},

    {"tosa.gather", "Picks rows of [N, K, C] values by [N, W] indices.",
     {PORTS({"values", 2, RANK(3)}, {"indices", 1, RANK(2)}), PORTS({"output", 2, RANK(3)}), NULL, &indexed_types,
      nnref_check_gather}, nnref_plain_gather, &nnref_exact},
    {"tosa.scatter", "Replaces rows of [N, K, C] values, at [N, W] indices, with [N, W, C] input.",
     {PORTS({"values_in", 2, RANK(3)}, {"indices", 1, RANK(2)}, {"input", 2, RANK(3)}), PORTS({"values_out", 2, RANK(3)}),
      NULL, &indexed_types, nnref_check_scatter}, nnref_plain_scatter, &nnref_exact},

    {"tosa.resize", "Resamples the height and width of an NHWC tensor; scale is y_n, y_d, x_n, x_d.",
     {PORTS({"input", 1, RANK(4)}, SIZES("scale"), SIZES("offset"), SIZES("border")), PORTS({"output", 2, RANK(4)}),
      &resize_schema, &resize_types, nnref_check_resize}, nnref_plain_resize, &nnref_resize_accuracy},
    {0},
};
/* clang-format on */
