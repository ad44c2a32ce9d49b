/* The rows of the frameworks' constants and layout operators. */
#include "families/layout.h"
#include "ops/definition.h"
#include "ops/nn/rows.h"
#include "validate/checks.h"

enum { OUTPUT_SCALE, OUTPUT_ZP, TRIPLES };
enum { TENSOR, SCALE, ZERO_POINT };

/* nn.concat of one member of each triple, after some other operands. */
static const nnref_operand *concat_members(nnref_definition *d, const nnref_operand *const *before, size_t member,
                                           int64_t axis)
{
    const nnref_operand **inputs = NNREF_NEW(&d->v->job->scratch, const nnref_operand *, d->v->n_in + 6);
    size_t count = 0;

    if (!inputs)
        return nnref_define_input(d, TRIPLES);
    for (; before && before[count]; count++)
        inputs[count] = before[count];
    for (size_t slot = TRIPLES + member; slot < d->v->n_in; slot += 3) {
        const nnref_operand *input = nnref_define_input(d, slot);
        inputs[count++] = member == TENSOR ? input : nnref_apply_reshape(d, input, 1, (nnref_dim[]){nnref_dim_of(1)});
    }
    return nnref_apply(d, "nn.concat", inputs, NNREF_ATTRS(NNREF_INTS("axis", axis)));
}

static const nnref_rule triple_rules[] = {
    {"triples.type", NNREF_ERROR, "ONNX Runtime QLinearConcat",
     "Each tensor and its zero point have the output's type, and its scale is fp32."},
    {0},
};

static void check_triple_types(nnref_validator *v)
{
    for (size_t item = 0; item < v->n_in - TRIPLES; item++) {
        nnref_dtype given = v->in[TRIPLES + item].dtype, wanted = item % 3 == SCALE ? NNREF_FP32 : v->out[0].dtype;
        if (nnref_fail_if(v, given && wanted && given != wanted, "triples.type", "triples",
                          "tensor %zu of triples is %s, not %s", item, nnref_type_text(given), nnref_type_text(wanted)))
            nnref_suggest(v, &(nnref_edit){NNREF_EDIT_TYPE, wanted, "triples", item}, 1, "tensor %zu of triples %s",
                          item, nnref_type_text(wanted));
    }
}

static void define_qlinear_concat(nnref_validator *v)
{
    nnref_definition *d = nnref_define(v);
    size_t count = v->n_in - TRIPLES;

    if (!d || count == 0 ||
        nnref_fail_if(v, count % 3 != 0, "argument.missing", "triples",
                      "triples has %zu tensors, which is no multiple of 3", count))
        return;
    check_triple_types(v);
    const nnref_operand *scales = concat_members(d, NULL, SCALE, 0);
    const nnref_operand *zero_points = concat_members(d, NULL, ZERO_POINT, 0);
    const nnref_operand *const *parameters = NNREF_OPERANDS(
        &nnref_with_scales, scales, zero_points, nnref_define_input(d, OUTPUT_SCALE), nnref_define_input(d, OUTPUT_ZP));
    nnref_define_output(d, 0, concat_members(d, parameters, TENSOR, ((const nnref_layout_attrs *)v->attrs)->axis));
}

/* clang-format off */
#define SHAPE(member, kind) NNREF_FIELD(nnref_layout_attrs, member, kind)
#define ORIGINS {SHAPE(origins, INTS), "the first index of each box on every axis, box after box"}

static const nnref_schema constant = SCHEMA(nnref_const_attrs,
    {NNREF_FIELD(nnref_const_attrs, values, LITERAL), "a tensor, or numbers for the declared output"});
static const nnref_schema reshape = SCHEMA(nnref_layout_attrs,
    {SHAPE(allow_zero, BOOL), "a 0 in shape is a size of 0, not the input's size on that axis", "false"});
static const nnref_schema flatten = SCHEMA(nnref_layout_attrs, SIGNED_AXIS(nnref_layout_attrs, "the first axis of the columns", "1"));
static const nnref_schema transpose = SCHEMA(nnref_transpose_attrs,
    {NNREF_FIELD(nnref_transpose_attrs, perms, INTS), "for each output axis, the input's; else the axes are reversed", ""});
static const nnref_schema permute = SCHEMA(nnref_transpose_attrs,
    {NNREF_FIELD(nnref_transpose_attrs, perms, INTS), "for each input axis, the output's"});
static const nnref_schema pad = SCHEMA(nnref_pad_attrs,
    {NNREF_FIELD(nnref_pad_attrs, mode, ENUM), "what the new elements are, as in NumPy", "CONSTANT",
     CHOICES("CONSTANT", "REFLECT", "EDGE", "WRAP", "SYMMETRIC")},
    {NNREF_FIELD(nnref_pad_attrs, value, FLOAT), "CONSTANT's fill, unless pad_const is given", "0"});
static const nnref_schema concat = SCHEMA(nnref_layout_attrs, SIGNED_AXIS(nnref_layout_attrs, "the axis", NULL), ROUNDING);
static const nnref_schema merger = SCHEMA(nnref_layout_attrs, ORIGINS,
    {SHAPE(shape, INTS), "the output's; else the smallest that holds the boxes", ""}, ROUNDING);
static const nnref_schema split = SCHEMA(nnref_layout_attrs, SIGNED_AXIS(nnref_layout_attrs, "the axis", "0"),
    {SHAPE(num_outputs, INTS), "if given, the last part may be smaller than the others", "", .length = 1});
static const nnref_schema splitter = SCHEMA(nnref_layout_attrs, ORIGINS, {SHAPE(sizes, INTS), "the shape of each box, box after box"});
#define INPUT {"input", 1, ANY_RANK}

static const nnref_port input_list[] = {QUANTIZED_OR_PLAIN("input1", 1), QUANTIZED_OR_PLAIN("output", 1),
    {"input1", 1, RANK_FROM(1), NNREF_PORT_LIST}, {0}};
static const nnref_port output_list[] = {{"output", 1, ANY_RANK, NNREF_PORT_LIST}, {0}};

#define MOVES(in, attrs, rules) \
    .signature = {.inputs = (in), .outputs = nnref_output_port, .schema = (attrs), .types = &nnref_any_types, .check = (rules)}

static const nnref_schema shape = SCHEMA(nnref_shape_attrs,
    {NNREF_FIELD(nnref_shape_attrs, start, INT), "the first axis; a negative one counts from the end", "0", .wide = true},
    {NNREF_FIELD(nnref_shape_attrs, end, INT), "the axis after the last; both are clamped to the rank", "32", .wide = true});
static const nnref_schema slice = NO_ATTRIBUTES(nnref_slice_attrs);

static const nnref_schema range = SCHEMA(nnref_range_attrs,
    {NNREF_FIELD(nnref_range_attrs, stash_type, TYPE), "the type that a device computes 16-bit floats in", "fp32"});
static const nnref_types range_types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS, {{NNREF_INT16}}, {{NNREF_INT32}}, {{NNREF_INT64}})};

static const nnref_schema eye_like = SCHEMA(nnref_diagonal_attrs,
    {NNREF_FIELD(nnref_diagonal_attrs, k, INT), "how far the diagonal lies above the main one", "0", .wide = true},
    {NNREF_FIELD(nnref_diagonal_attrs, output_type, TYPE), "the output's type; else as declared, or the input's", ""});
static const nnref_schema trilu = SCHEMA(nnref_diagonal_attrs,
    {NNREF_FIELD(nnref_diagonal_attrs, upper, BOOL), "keeps what is above the diagonal; else what is below", "true"});
static const nnref_schema blocks = SCHEMA(nnref_block_attrs,
    {NNREF_FIELD(nnref_block_attrs, blocksize, INT), "the side of a block"},
    {NNREF_FIELD(nnref_block_attrs, mode, ENUM), "DCR orders channels by the place in a block first, CRD last", "DCR", CHOICES("DCR", "CRD")});
static const nnref_schema center_crop_pad = SCHEMA(nnref_pad_attrs,
    {NNREF_FIELD(nnref_pad_attrs, axes, INTS), "those that shape has sizes for; else all", ""});
static const nnref_schema reverse_sequence = SCHEMA(nnref_sequence_attrs,
    {NNREF_FIELD(nnref_sequence_attrs, batch_axis, INT), "0 or 1", "1"},
    {NNREF_FIELD(nnref_sequence_attrs, time_axis, INT), "the other of the two", "0"});
static const nnref_schema qlinear_concat = SCHEMA(nnref_layout_attrs, SIGNED_AXIS(nnref_layout_attrs, "the axis", NULL));
static const nnref_types byte_types = {{"in_out_t"}, ROWS({{NNREF_UINT8}}, {{NNREF_INT8}})};
/* Those that have a zero. */
static const nnref_types filled_types = {{"in_out_t"}, ROWS(NUMBER_ROWS, {{NNREF_UINT32}}, {{NNREF_UINT64}}, {{NNREF_BOOL}})};

#define ONE_NUMBER(name) {name, 1, 0, 1, NNREF_PORT_PARAMETER}
#define INDEX_LIST(name, flags) {name, 0, RANK(1), NNREF_PORT_PARAMETER | (flags)}

const nnref_op nnref_nn_layout_ops[] = {
    {.name = "nn.constant", .summary = "A stored tensor.", MOVES(nnref_no_ports, &constant, nnref_check_const),
     .accuracy = &nnref_exact, .kind = NNREF_OP_CONSTANT},
    {.name = "nn.identity", .summary = "The input.", MOVES(nnref_input_port, NULL, nnref_check_unary),
     .accuracy = &nnref_exact, .kind = NNREF_OP_ALIAS, .moves_elements = true},
    {.name = "nn.reshape", .summary = "The same elements under another shape, in which one size may be -1.",
     .signature = {.inputs = PORTS(INPUT, INT_LIST("shape")), .outputs = nnref_output_port, .schema = &reshape,
                   .types = &nnref_any_types, .check = nnref_check_nn_reshape},
     .accuracy = &nnref_exact, .kind = NNREF_OP_ALIAS, .moves_elements = true},
    {.name = "nn.flatten", .summary = "The same elements as a matrix.",
     MOVES(nnref_input_port, &flatten, nnref_check_flatten), .accuracy = &nnref_exact, .kind = NNREF_OP_ALIAS,
     .moves_elements = true},
    {.name = "nn.transpose", .summary = "Reorders the axes, naming where each comes from.",
     MOVES(nnref_input_port, &transpose, nnref_check_nn_transpose), .plain = nnref_plain_transpose,
     .accuracy = &nnref_exact, .moves_elements = true},
    {.name = "nn.permute", .summary = "Reorders the axes, naming where each goes.",
     MOVES(nnref_input_port, &permute, nnref_check_permute), .plain = nnref_plain_transpose, .accuracy = &nnref_exact,
     .moves_elements = true},
    {.name = "nn.pad",
     .summary = "Extends or crops a tensor; pads is the amount before each axis, and then the amount after each.",
     .signature = {.inputs = PORTS(INPUT, INT_LIST("pads"), {"pad_const", 1, 0, 1, OPTIONAL_PARAMETER},
                       {"axes", 0, RANK(1), OPTIONAL_PARAMETER}),
                   .outputs = nnref_output_port, .schema = &pad, .types = &nnref_any_types, .check = nnref_check_nn_pad},
     .plain = nnref_plain_pad, .accuracy = &nnref_exact},
    {.name = "nn.concat", .summary = "Joins tensors along an axis.", MOVES(input_list, &concat, nnref_check_nn_concat),
     .plain = nnref_plain_concat, .accuracy = &nnref_exact, .dequantizes = true, .moves_elements = true,
     .litert = nnref_litert_concat, .prepare = nnref_prepare_copies},
    {.name = "nn.merger",
     .summary = "Places each input as a box in the output. The first wins an overlap, and a gap is 0.",
     MOVES(input_list, &merger, nnref_check_merger), .plain = nnref_plain_merger, .accuracy = &nnref_exact,
     .dequantizes = true},
    {.name = "nn.split", .summary = "Cuts a tensor along an axis, into parts of given or equal sizes.",
     .signature = {.inputs = PORTS({"input", 1, RANK_FROM(1)}, OPTIONAL_INT_LIST("sizes")), .outputs = output_list,
                   .schema = &split, .types = &nnref_any_types, .check = nnref_check_nn_split},
     .plain = nnref_plain_split, .accuracy = &nnref_exact, .moves_elements = true, .prepare = nnref_prepare_copies},
    {.name = "nn.splitter", .summary = "Copies a box of the input to each output.",
     .signature = {.inputs = nnref_input_port, .outputs = output_list, .schema = &splitter, .types = &nnref_any_types,
                   .check = nnref_check_splitter},
     .plain = nnref_plain_splitter, .accuracy = &nnref_exact, .moves_elements = true},
    {.name = "nn.shape", .summary = "The sizes of the input's axes from start up to end.",
     .signature = {.inputs = nnref_input_port, .outputs = PORTS({"output", 0, RANK(1), 0, NNREF_INT64}), .schema = &shape,
                   .types = &nnref_any_types, .check = nnref_check_shape},
     .plain = nnref_plain_shape, .accuracy = &nnref_exact},
    {.name = "nn.unsqueeze", .summary = "The same elements, with a new axis of size 1 at each of the output's axes listed.",
     MOVES(PORTS(INPUT, {"axes", 0, 0, 1, NNREF_PORT_PARAMETER | NNREF_PORT_AXES, NNREF_INT64}), NULL,
           nnref_check_unsqueeze),
     .accuracy = &nnref_exact, .kind = NNREF_OP_ALIAS, .moves_elements = true},
    {.name = "nn.slice", .summary = "Each step-th element from start up to end, along some axes; places are clamped.",
     MOVES(PORTS(INPUT, INDEX_LIST("starts", NNREF_PORT_INDICES), INDEX_LIST("ends", NNREF_PORT_INDICES),
                 INDEX_LIST("axes", NNREF_PORT_AXES | NNREF_PORT_OPTIONAL),
                 INDEX_LIST("steps", NNREF_PORT_INDICES | NNREF_PORT_OPTIONAL)), &slice, nnref_check_nn_slice),
     .plain = nnref_plain_slice, .accuracy = &nnref_exact, .moves_elements = true, .prepare = nnref_prepare_copies},
    {.name = "nn.squeeze", .summary = "The same elements without the axes listed, or else without all axes of size 1.",
     MOVES(PORTS(INPUT, {"axes", 0, 0, 1, OPTIONAL_PARAMETER | NNREF_PORT_AXES, NNREF_INT64}), NULL, nnref_check_squeeze),
     .accuracy = &nnref_exact, .kind = NNREF_OP_ALIAS, .moves_elements = true},
    {.name = "nn.expand", .summary = "The input, broadcast together with a tensor of this shape.",
     MOVES(PORTS(INPUT, INT_LIST("shape")), NULL, nnref_check_expand),
     .plain = nnref_plain_expand, .accuracy = &nnref_exact, .moves_elements = true},
    {.name = "nn.tile", .summary = "Repeats the whole input along each axis, 0 times or more.",
     MOVES(PORTS(INPUT, INT_LIST("multiples")), NULL, nnref_check_nn_tile),
     .plain = nnref_plain_tile, .accuracy = &nnref_exact, .moves_elements = true},
    {.name = "nn.range", .summary = "start, start + delta, start + 2 * delta and so on, up to but without limit.",
     .signature = {.inputs = PORTS(ONE_NUMBER("start"), ONE_NUMBER("limit"), ONE_NUMBER("delta")), .outputs = OUTPUT(1, 1),
                   .schema = &range, .types = &range_types, .check = nnref_check_range},
     .plain = nnref_plain_range, .accuracy = &nnref_range_accuracy},
    {.name = "nn.size", .summary = "The number of the input's elements.",
     .signature = {.inputs = nnref_input_port, .outputs = PORTS({"output", 0, RANK(0), 0, NNREF_INT64}),
                   .types = &nnref_any_types, .check = nnref_check_size},
     .plain = nnref_plain_size, .accuracy = &nnref_exact},
    {.name = "nn.eye_like", .summary = "A matrix of the input's shape, with ones on a diagonal and zeros elsewhere.",
     .signature = {.inputs = PORTS({"input", 1, RANK(2)}), .outputs = PORTS({"output", 0, RANK(2)}), .schema = &eye_like,
                   .types = &filled_types, .check = nnref_check_eye_like},
     .plain = nnref_plain_eye_like, .accuracy = &nnref_exact},
    {.name = "nn.trilu", .summary = "Each matrix with zeros on one side of the diagonal that lies k above the main one.",
     .signature = {.inputs = PORTS({"input", 1, RANK_FROM(2)}, {"k", 0, 0, 1, OPTIONAL_PARAMETER, NNREF_INT64}),
                   .outputs = nnref_output_port, .schema = &trilu, .types = &filled_types, .check = nnref_check_trilu},
     .plain = nnref_plain_trilu, .accuracy = &nnref_exact},
    {.name = "nn.depth_to_space", .summary = "Moves channels into square blocks of an NCHW image.",
     MOVES(PORTS({"input", 1, RANK(4)}), &blocks, nnref_check_depth_to_space),
     .plain = nnref_plain_depth_to_space, .accuracy = &nnref_exact, .moves_elements = true},
    {.name = "nn.space_to_depth", .summary = "Moves square blocks of an NCHW image into channels.",
     MOVES(PORTS({"input", 1, RANK(4)}), &blocks, nnref_check_space_to_depth),
     .plain = nnref_plain_space_to_depth, .accuracy = &nnref_exact, .moves_elements = true},
    {.name = "nn.center_crop_pad", .summary = "Crops, or pads with zeros, to a shape, alike at both ends of each axis.",
     .signature = {.inputs = PORTS(INPUT, INDEX_LIST("shape", 0)), .outputs = nnref_output_port, .schema = &center_crop_pad,
                   .types = &filled_types, .check = nnref_check_center_crop_pad},
     .plain = nnref_plain_zero_pad, .accuracy = &nnref_exact},
    {.name = "nn.reverse_sequence", .summary = "Reverses the first steps of each sequence of a batch.",
     MOVES(PORTS({"input", 1, RANK_FROM(2)}, {"lengths", 0, RANK(1), 0, NNREF_INT64}), &reverse_sequence,
           nnref_check_reverse_sequence),
     .plain = nnref_plain_reverse_sequence, .accuracy = &nnref_exact, .moves_elements = true},
    {.name = "nn.qlinear_concat", .summary = "nn.concat of quantized tensors, each followed by its own scale and zero point.",
     .signature = {.inputs = PORTS({"output_scale", 0, 0, 1, NNREF_PORT_PARAMETER, NNREF_FP32}, ONE_NUMBER("output_zp"),
                       {"triples", 0, ANY_RANK, NNREF_PORT_LIST}),
                   .outputs = nnref_output_port, .schema = &qlinear_concat, .types = &byte_types, .check = define_qlinear_concat},
     .kind = NNREF_OP_DEFINED, .rules = triple_rules},
    {0},
};
/* clang-format on */
