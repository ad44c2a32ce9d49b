/* The rows of TOSA's constants and layout operators. */
#include "families/layout.h"
#include "ops/type_sets.h"

/* clang-format off */
#define INPUT {"input1", 1, RANK_FROM(1)}
static const nnref_port output[] = {{"output", 1, RANK_FROM(1)}, {0}};

static const nnref_schema axis_schema = SCHEMA(nnref_layout_attrs, AXIS(nnref_layout_attrs));
static const nnref_schema reverse_schema = SCHEMA(nnref_slice_attrs, AXIS(nnref_slice_attrs));
static const nnref_schema pad_schema = NO_ATTRIBUTES(nnref_pad_attrs), slice_schema = NO_ATTRIBUTES(nnref_slice_attrs);
static const nnref_schema transpose_schema = SCHEMA(nnref_transpose_attrs,
    {NNREF_FIELD(nnref_transpose_attrs, perms, INTS), "for each output axis, the input's"});
#define PAD_ROWS {{NNREF_BOOL}, PRO_ANY}, INT_ROWS(PRO_INT), INT64_ROW, FP8_ROWS, FLOAT_ROWS
static const nnref_types pad_types = {{"in_out_t"}, ROWS(PAD_ROWS)};
static const nnref_types moved_types = {{"in_out_t"}, ROWS(PAD_ROWS, BLOCK_SCALED_ROWS)};
static const nnref_types concat_types = {{"in_out_t"}, ROWS({{NNREF_BOOL}, PRO_ANY}, {{NNREF_INT8}, PRO_INT},
    {{NNREF_INT16}, NNREF_EXT_INT16}, {{NNREF_INT32}, PRO_INT}, INT64_ROW, FP8_ROWS, FLOAT_ROWS, BLOCK_SCALED_ROWS)};
#define DATA_ROWS ROWS({{NNREF_BOOL}, PRO_ANY}, {{NNREF_INT4}, NNREF_EXT_INT4}, INT_ROWS(PRO_ANY), \
                       {{NNREF_INT48}, NNREF_EXT_INT16}, INT64_ROW, FP8_ROWS, FLOAT_ROWS, BLOCK_SCALED_ROWS)
static const nnref_schema const_schema = SCHEMA(nnref_const_attrs,
    {NNREF_FIELD(nnref_const_attrs, values, LITERAL), "a tensor, or the numbers for the declared output"});
static const nnref_types const_types = {{"out_t"}, DATA_ROWS};
static const nnref_types identity_types = {{"in_out_t"}, DATA_ROWS};

const nnref_op nnref_tosa_layout_ops[] = {
    {.name = "tosa.concat", .summary = "Joins tensors along an axis.",
     .signature = {.inputs = PORTS({"input1", 1, RANK_FROM(1), NNREF_PORT_LIST}), .outputs = output,
                   .schema = &axis_schema, .types = &concat_types, .check = nnref_check_concat},
     .plain = nnref_plain_concat, .accuracy = &nnref_unchanged, .prepare = nnref_prepare_copies},
    {.name = "tosa.pad", .summary = "Surrounds a tensor with a value; padding is before and after for each axis.",
     .signature = {.inputs = PORTS(INPUT, SHAPE_INPUT("padding"), {"pad_const", 1, RANK(1), CONSTANT | NNREF_PORT_SINGLE}),
                   .outputs = output, .schema = &pad_schema, .types = &pad_types, .check = nnref_check_pad},
     .plain = nnref_plain_pad, .accuracy = &nnref_unchanged},
    {.name = "tosa.reshape", .summary = "The same elements under another shape.",
     .signature = {.inputs = PORTS({"input1", 1, ANY_RANK}, SHAPE_INPUT("shape")), .outputs = nnref_output_port,
                   .types = &moved_types, .check = nnref_check_reshape},
     .accuracy = &nnref_unchanged, .kind = NNREF_OP_ALIAS},
    {.name = "tosa.reverse", .summary = "Reverses one axis.",
     .signature = {.inputs = PORTS(INPUT), .outputs = output, .schema = &reverse_schema, .types = &moved_types,
                   .check = nnref_check_reverse},
     .plain = nnref_plain_slice, .accuracy = &nnref_unchanged},
    {.name = "tosa.slice", .summary = "A box out of a tensor.",
     .signature = {.inputs = PORTS(INPUT, SHAPE_INPUT("start"), SHAPE_INPUT("size")), .outputs = output, .types = &moved_types,
                   .schema = &slice_schema, .check = nnref_check_slice},
     .plain = nnref_plain_slice, .accuracy = &nnref_unchanged, .prepare = nnref_prepare_copies},
    {.name = "tosa.tile", .summary = "Repeats a tensor along each axis.",
     .signature = {.inputs = PORTS(INPUT, SHAPE_INPUT("multiples")), .outputs = output, .types = &moved_types,
                   .check = nnref_check_tile},
     .plain = nnref_plain_tile, .accuracy = &nnref_unchanged},
    {.name = "tosa.transpose", .summary = "Reorders the axes.",
     .signature = {.inputs = PORTS(INPUT), .outputs = output, .schema = &transpose_schema, .types = &moved_types,
                   .check = nnref_check_transpose},
     .plain = nnref_plain_transpose, .accuracy = &nnref_unchanged},
    {.name = "tosa.const", .summary = "A constant tensor.",
     .signature = {.inputs = nnref_no_ports, .outputs = nnref_output_port, .schema = &const_schema, .types = &const_types,
                   .check = nnref_check_const},
     .accuracy = &nnref_exact, .kind = NNREF_OP_CONSTANT},
    {.name = "tosa.const_shape", .summary = "A constant list of sizes.",
     .signature = {.inputs = nnref_no_ports, .outputs = PORTS({"output", 0, RANK(1), 0, NNREF_SHAPE}),
                   .schema = &const_schema, .check = nnref_check_const_shape},
     .accuracy = &nnref_exact, .kind = NNREF_OP_CONSTANT},
    {.name = "tosa.identity", .summary = "The input, unchanged.",
     .signature = {.inputs = nnref_input1_port, .outputs = nnref_output_port, .types = &identity_types,
                   .check = nnref_check_unary},
     .accuracy = &nnref_exact, .kind = NNREF_OP_ALIAS},
    {0},
};
/* clang-format on */
