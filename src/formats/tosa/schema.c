#include "formats/tosa/schema.h"

/* The start of a field's initializer, in a struct or in an attribute table. */
#define MEMBER(type, name, kind) #name, offsetof(nnref_tosa_##type, name), NNREF_FLAT_##kind
#define VECTOR(type, name, kind) MEMBER(type, name, kind), .is_vector = true
#define VERSION_PART(type, name) "_" #name, offsetof(nnref_tosa_##type, name), NNREF_FLAT_INT32, .fallback = -1
#define SLOT(slot, name, kind) name, (slot) * sizeof(nnref_flat_value), NNREF_FLAT_##kind
#define INTS_SLOT(slot, name) SLOT(slot, name, INT32), .is_vector = true
#define ENUM_SLOT(slot, name, choices) SLOT(slot, name, UINT32), NNREF_TOSA_ENUM_##choices

/* clang-format off */
#define TABLE(name, type) {name, sizeof(nnref_tosa_##type), type##_fields, NNREF_COUNT(type##_fields)}
#define ATTRIBUTES(name, fields) {name, NNREF_COUNT(fields) * sizeof(nnref_flat_value), fields, NNREF_COUNT(fields)}
/* clang-format on */

static const nnref_flat_field mark_fields[] = {
    {VERSION_PART(mark, major)},
    {VERSION_PART(mark, minor)},
    {VERSION_PART(mark, patch)},
    {"_draft", offsetof(nnref_tosa_mark, draft), NNREF_FLAT_BOOL, .fallback = 1},
};
static const nnref_flat_table version_table = TABLE("Version", mark);

static const nnref_flat_field software_fields[] = {
    {VERSION_PART(software, major)},
    {VERSION_PART(software, minor)},
    {VERSION_PART(software, micro)},
    {"_modifier", offsetof(nnref_tosa_software, modifier), NNREF_FLAT_TEXT},
};
static const nnref_flat_table software_table = TABLE("SoftwareVersion", software);

static const nnref_flat_field compatibility_fields[] = {
    {MEMBER(compatibility, min_reader_version, TABLE), .table = &software_table},
    {MEMBER(compatibility, features, UINT64)},
};
static const nnref_flat_table compatibility_table = TABLE("SerializationCompatibility", compatibility);

static const nnref_flat_field tensor_fields[] = {
    {MEMBER(tensor, name, TEXT)},
    {VECTOR(tensor, shape, INT32)},
    {MEMBER(tensor, type, UINT32), NNREF_TOSA_ENUM_DTYPE},
    {MEMBER(tensor, data, BYTES)},
    {MEMBER(tensor, variable, BOOL)},
    {MEMBER(tensor, is_unranked, BOOL)},
    {MEMBER(tensor, variable_name, TEXT)},
    {MEMBER(tensor, offset, UINT64)},
    {MEMBER(tensor, size, UINT64)},
    {MEMBER(tensor, scale_type, UINT32), NNREF_TOSA_ENUM_DTYPE},
    {MEMBER(tensor, scale_data, BYTES)},
    {MEMBER(tensor, block_shape, UINT32), NNREF_TOSA_ENUM_BLOCK_SHAPE},
    {MEMBER(tensor, scale_offset, UINT64)},
    {MEMBER(tensor, scale_size, UINT64)},
};
static const nnref_flat_table tensor_table = TABLE("TosaTensor", tensor);

static const nnref_flat_field shape_fields[] = {
    {MEMBER(shape, name, TEXT)},
    {MEMBER(shape, rank, UINT32)},
    {MEMBER(shape, data, BYTES)},
};
static const nnref_flat_table shape_table = TABLE("TosaShape", shape);

static const nnref_flat_field location_fields[] = {{MEMBER(location, text, TEXT)}};
static const nnref_flat_table location_table = TABLE("OpLocation", location);

static const nnref_flat_field operator_fields[] = {
    {MEMBER(operator, op, UINT32), NNREF_TOSA_ENUM_OP},
    {MEMBER(operator, attribute_type, UINT8), NNREF_TOSA_ENUM_ATTRIBUTE},
    {MEMBER(operator, attribute, UNION)},
    {VECTOR(operator, inputs, TEXT)},
    {VECTOR(operator, outputs, TEXT)},
    {MEMBER(operator, location, TABLE), .table = &location_table},
};
static const nnref_flat_table operator_table = TABLE("TosaOperator", operator);

static const nnref_flat_field block_fields[] = {
    {MEMBER(block, name, TEXT)},
    {VECTOR(block, operators, TABLE), .table = &operator_table},
    {VECTOR(block, tensors, TABLE), .table = &tensor_table},
    {VECTOR(block, inputs, TEXT)},
    {VECTOR(block, outputs, TEXT)},
    {VECTOR(block, shapes, TABLE), .table = &shape_table},
};
static const nnref_flat_table block_table = TABLE("TosaBasicBlock", block);

static const nnref_flat_field region_fields[] = {
    {MEMBER(region, name, TEXT)},
    {VECTOR(region, blocks, TABLE), .table = &block_table},
};
static const nnref_flat_table region_table = TABLE("TosaRegion", region);

static const nnref_flat_field graph_fields[] = {
    {MEMBER(graph, version, TABLE), .table = &version_table},
    {VECTOR(graph, regions, TABLE), .table = &region_table},
    {MEMBER(graph, software_version, TABLE), .table = &software_table},
    {MEMBER(graph, compatibility, TABLE), .table = &compatibility_table},
};
const nnref_flat_table nnref_tosa_graph_table = TABLE("TosaGraph", graph);
const nnref_flat_table nnref_tosa_header_table = {"TosaGraph", sizeof(nnref_tosa_graph), graph_fields, 1, true};

/* The attribute tables. Their fields have the names that the specification gives to the attributes. */
static const nnref_flat_field axis[] = {{SLOT(0, "axis", INT32)}};
static const nnref_flat_field nan_mode[] = {{ENUM_SLOT(0, "nan_mode", NAN_MODE)}};
static const nnref_flat_field axis_and_nan_mode[] = {{SLOT(0, "axis", INT32)}, {ENUM_SLOT(1, "nan_mode", NAN_MODE)}};
static const nnref_flat_field acc_type[] = {{ENUM_SLOT(0, "acc_type", DTYPE)}};
static const nnref_flat_field assert_equal[] = {{SLOT(0, "allow_broadcast", BOOL)}};
static const nnref_flat_field avg_pool[] = {
    {INTS_SLOT(0, "kernel")},
    {INTS_SLOT(1, "stride")},
    {INTS_SLOT(2, "pad")},
    {ENUM_SLOT(3, "acc_type", DTYPE)},
};
static const nnref_flat_field max_pool[] = {
    {INTS_SLOT(0, "kernel")},
    {INTS_SLOT(1, "stride")},
    {INTS_SLOT(2, "pad")},
    {ENUM_SLOT(3, "nan_mode", NAN_MODE)},
};
static const nnref_flat_field conv[] = {
    {INTS_SLOT(0, "pad")},          {INTS_SLOT(1, "stride")},          {INTS_SLOT(2, "dilation")},
    {SLOT(3, "local_bound", BOOL)}, {ENUM_SLOT(4, "acc_type", DTYPE)},
};
static const nnref_flat_field transpose_conv[] = {
    {INTS_SLOT(0, "out_pad")},
    {INTS_SLOT(1, "stride")},
    {SLOT(2, "local_bound", BOOL)},
    {ENUM_SLOT(3, "acc_type", DTYPE)},
};
static const nnref_flat_field fft[] = {{SLOT(0, "inverse", BOOL)}, {SLOT(1, "local_bound", BOOL)}};
static const nnref_flat_field rfft[] = {{SLOT(0, "local_bound", BOOL)}};
static const nnref_flat_field clamp[] = {
    {SLOT(0, "min_val", BYTES), .meaning = NNREF_TOSA_ELEMENT},
    {SLOT(1, "max_val", BYTES), .meaning = NNREF_TOSA_ELEMENT},
    {ENUM_SLOT(2, "nan_mode", NAN_MODE)},
};
static const nnref_flat_field shift[] = {{SLOT(0, "round", BOOL)}};
static const nnref_flat_field transpose[] = {{INTS_SLOT(0, "perms")}};
static const nnref_flat_field resize[] = {{ENUM_SLOT(0, "mode", RESIZE_MODE)}};
static const nnref_flat_field cast[] = {{SLOT(0, "input_unsigned", BOOL), .meaning = NNREF_TOSA_LATER_FLAG}};
static const nnref_flat_field rescale[] = {
    {SLOT(0, "scale32", BOOL)},         {ENUM_SLOT(1, "rounding_mode", ROUNDING_MODE)},
    {SLOT(2, "per_channel", BOOL)},     {SLOT(3, "input_unsigned", BOOL)},
    {SLOT(4, "output_unsigned", BOOL)},
};
static const nnref_flat_field custom[] = {
    {SLOT(0, "operator_name", TEXT)},
    {SLOT(1, "domain_name", TEXT)},
    {SLOT(2, "implementation_attrs", BYTES)},
};
static const nnref_flat_field cond_if[] = {
    {SLOT(0, "then_graph", TEXT), .meaning = NNREF_TOSA_GRAPH_NAME},
    {SLOT(1, "else_graph", TEXT), .meaning = NNREF_TOSA_GRAPH_NAME},
};
static const nnref_flat_field while_loop[] = {
    {SLOT(0, "cond_graph", TEXT), .meaning = NNREF_TOSA_GRAPH_NAME},
    {SLOT(1, "body_graph", TEXT), .meaning = NNREF_TOSA_GRAPH_NAME},
};

static const struct {
    const char *name;
    nnref_flat_table attribute;
} ops[] = {
    {"UNKNOWN", {"NONE", .partial = true}},
    {"ARGMAX", ATTRIBUTES("ArgMaxAttribute", axis_and_nan_mode)},
    {"AVG_POOL2D", ATTRIBUTES("AvgPool2dAttribute", avg_pool)},
    {"CONV2D", ATTRIBUTES("Conv2dAttribute", conv)},
    {"CONV3D", ATTRIBUTES("Conv3dAttribute", conv)},
    {"DEPTHWISE_CONV2D", ATTRIBUTES("DepthwiseConv2dAttribute", conv)},
    {"FFT2D", ATTRIBUTES("FFT2dAttribute", fft)},
    {"MATMUL", {"MatMulAttribute"}},
    {"MAX_POOL2D", ATTRIBUTES("MaxPool2dAttribute", max_pool)},
    {"RFFT2D", ATTRIBUTES("RFFT2dAttribute", rfft)},
    {"TRANSPOSE_CONV2D", ATTRIBUTES("TransposeConv2dAttribute", transpose_conv)},
    {"CLAMP", ATTRIBUTES("ClampAttribute", clamp)},
    {"ERF", {"ErfAttribute"}},
    {"SIGMOID", {"SigmoidAttribute"}},
    {"TANH", {"TanhAttribute"}},
    {"ADD", {"AddAttribute"}},
    {"ARITHMETIC_RIGHT_SHIFT", ATTRIBUTES("ArithmeticRightShiftAttribute", shift)},
    {"BITWISE_AND", {"BitwiseAndAttribute"}},
    {"BITWISE_OR", {"BitwiseOrAttribute"}},
    {"BITWISE_XOR", {"BitwiseXorAttribute"}},
    {"INTDIV", {"IntDivAttribute"}},
    {"LOGICAL_AND", {"LogicalAndAttribute"}},
    {"LOGICAL_LEFT_SHIFT", {"LogicalLeftShiftAttribute"}},
    {"LOGICAL_RIGHT_SHIFT", {"LogicalRightShiftAttribute"}},
    {"LOGICAL_OR", {"LogicalOrAttribute"}},
    {"LOGICAL_XOR", {"LogicalXorAttribute"}},
    {"MAXIMUM", ATTRIBUTES("MaximumAttribute", nan_mode)},
    {"MINIMUM", ATTRIBUTES("MinimumAttribute", nan_mode)},
    {"MUL", {"MulAttribute"}},
    {"POW", {"PowAttribute"}},
    {"SUB", {"SubAttribute"}},
    {"TABLE", {"TableAttribute"}},
    {"ABS", {"AbsAttribute"}},
    {"BITWISE_NOT", {"BitwiseNotAttribute"}},
    {"CEIL", {"CeilAttribute"}},
    {"CLZ", {"ClzAttribute"}},
    {"COS", {"CosAttribute"}},
    {"EXP", {"ExpAttribute"}},
    {"FLOOR", {"FloorAttribute"}},
    {"LOG", {"LogAttribute"}},
    {"LOGICAL_NOT", {"LogicalNotAttribute"}},
    {"NEGATE", {"NegateAttribute"}},
    {"RECIPROCAL", {"ReciprocalAttribute"}},
    {"RSQRT", {"RsqrtAttribute"}},
    {"SIN", {"SinAttribute"}},
    {"SELECT", {"SelectAttribute"}},
    {"EQUAL", {"EqualAttribute"}},
    {"GREATER", {"GreaterAttribute"}},
    {"GREATER_EQUAL", {"GreaterEqualAttribute"}},
    {"REDUCE_ALL", ATTRIBUTES("ReduceAllAttribute", axis)},
    {"REDUCE_ANY", ATTRIBUTES("ReduceAnyAttribute", axis)},
    {"REDUCE_MAX", ATTRIBUTES("ReduceMaxAttribute", axis_and_nan_mode)},
    {"REDUCE_MIN", ATTRIBUTES("ReduceMinAttribute", axis_and_nan_mode)},
    {"REDUCE_PRODUCT", ATTRIBUTES("ReduceProductAttribute", axis)},
    {"REDUCE_SUM", ATTRIBUTES("ReduceSumAttribute", axis)},
    {"CONCAT", ATTRIBUTES("ConcatAttribute", axis)},
    {"PAD", {"PadAttribute"}},
    {"RESHAPE", {"ReshapeAttribute"}},
    {"REVERSE", ATTRIBUTES("ReverseAttribute", axis)},
    {"SLICE", {"SliceAttribute"}},
    {"TILE", {"TileAttribute"}},
    {"TRANSPOSE", ATTRIBUTES("TransposeAttribute", transpose)},
    {"GATHER", {"GatherAttribute"}},
    {"SCATTER", {"ScatterAttribute"}},
    {"RESIZE", ATTRIBUTES("ResizeAttribute", resize)},
    {"CAST", ATTRIBUTES("CastAttribute", cast)},
    {"RESCALE", ATTRIBUTES("RescaleAttribute", rescale)},
    {"CONST", {"ConstAttribute"}},
    {"IDENTITY", {"IdentityAttribute"}},
    {"CUSTOM", ATTRIBUTES("CustomAttribute", custom)},
    {"COND_IF", ATTRIBUTES("CondIfAttribute", cond_if)},
    {"WHILE_LOOP", ATTRIBUTES("WhileLoopAttribute", while_loop)},
    {"VARIABLE", {"VariableAttribute"}},
    {"VARIABLE_WRITE", {"VariableWriteAttribute"}},
    {"VARIABLE_READ", {"VariableReadAttribute"}},
    {"CONST_SHAPE", {"ConstShapeAttribute"}},
    /* The 1.1 draft. */
    {"MATMUL_T_BLOCK_SCALED", {"MatMulTBlockScaledAttribute", .partial = true}},
    {"CAST_FROM_BLOCK_SCALED", {"CastFromBlockScaledAttribute", .partial = true}},
    {"CAST_TO_BLOCK_SCALED", {"CastToBlockScaledAttribute", .partial = true}},
    {"DIM", ATTRIBUTES("DimAttribute", axis)},
    {"CONCAT_SHAPE", {"ConcatShapeAttribute"}},
    {"ADD_SHAPE", {"AddShapeAttribute"}},
    {"SUB_SHAPE", {"SubShapeAttribute"}},
    {"MUL_SHAPE", {"MulShapeAttribute"}},
    {"SLICE_SHAPE", {"SliceShapeAttribute"}},
    {"EXP2_SHAPE", {"Exp2ShapeAttribute"}},
    {"LOG2_CEIL_SHAPE", {"Log2CeilShapeAttribute"}},
    {"LOG2_FLOOR_SHAPE", {"Log2FloorShapeAttribute"}},
    {"MAX_SHAPE", {"MaxShapeAttribute"}},
    {"MIN_SHAPE", {"MinShapeAttribute"}},
    {"MOD_SHAPE", {"ModShapeAttribute"}},
    {"DIV_CEIL_SHAPE", {"DivCeilShapeAttribute"}},
    {"DIV_FLOOR_SHAPE", {"DivFloorShapeAttribute"}},
    {"ASSERT_EQUAL_SHAPE", ATTRIBUTES("AssertEqualShapeAttribute", assert_equal)},
    {"CONV2D_BLOCK_SCALED", {"Conv2dBlockScaledAttribute", .partial = true}},
    {"MAX_POOL2D_ADAPTIVE", ATTRIBUTES("MaxPool2dAdaptiveAttribute", nan_mode)},
    {"AVG_POOL2D_ADAPTIVE", ATTRIBUTES("AvgPool2dAdaptiveAttribute", acc_type)},
    {"RESHAPE_BLOCK_SCALED", {"ReshapeBlockScaledAttribute", .partial = true}},
    {"ROW_GATHER_BLOCK_SCALED", {"RowGatherBlockScaledAttribute", .partial = true}},
    {"ROW_GATHER", {"RowGatherAttribute"}},
    {"MATMUL_T", {"MatMulTAttribute"}},
    {"ARGMIN", ATTRIBUTES("ArgMinAttribute", axis_and_nan_mode)},
};

static const struct {
    const char *name;
    nnref_dtype dtype;
} dtypes[] = {
    {"UNKNOWN"},
    {"BOOL", NNREF_BOOL},
    {"INT4", NNREF_INT4},
    {"INT8", NNREF_INT8},
    {"INT16", NNREF_INT16},
    {"INT32", NNREF_INT32},
    {"INT48", NNREF_INT48},
    {"FP32", NNREF_FP32},
    {"FP16", NNREF_FP16},
    {"BF16", NNREF_BF16},
    {"SHAPE", NNREF_SHAPE},
    {"FP8E4M3", NNREF_FP8E4M3},
    {"FP8E5M2", NNREF_FP8E5M2},
    /* The 1.1 draft. */
    {"FP6E2M3", NNREF_FP6E2M3},
    {"FP6E3M2", NNREF_FP6E3M2},
    {"FP4E2M1", NNREF_FP4E2M1},
    {"FP8UE8M0", NNREF_FP8E8M0},
    {"INT64", NNREF_INT64},
    {"MXINT8", NNREF_MXINT8},
};

static const char *const small_enums[][4] = {
    [NNREF_TOSA_ENUM_RESIZE_MODE] = {"UNKNOWN", "NEAREST", "BILINEAR"},
    [NNREF_TOSA_ENUM_NAN_MODE] = {"UNKNOWN", "PROPAGATE", "IGNORE"},
    [NNREF_TOSA_ENUM_ROUNDING_MODE] = {"UNKNOWN", "SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"},
    [NNREF_TOSA_ENUM_BLOCK_SHAPE] = {"UNKNOWN"},
    [NNREF_TOSA_ENUM_FEATURE] = {"NONE", "MXFP", "CAST_INPUT_UNSIGNED"},
};

const nnref_flat_table *nnref_tosa_attribute_table(int64_t tag)
{
    return &ops[(uint64_t)tag < NNREF_COUNT(ops) ? tag : 0].attribute;
}

const char *nnref_tosa_enum_name(int choices, int64_t value)
{
    uint64_t at = (uint64_t)value;

    if (choices == NNREF_TOSA_ENUM_OP)
        return at < NNREF_COUNT(ops) ? ops[at].name : NULL;
    if (choices == NNREF_TOSA_ENUM_ATTRIBUTE)
        return at < NNREF_COUNT(ops) ? ops[at].attribute.name : NULL;
    if (choices == NNREF_TOSA_ENUM_DTYPE)
        return at < NNREF_COUNT(dtypes) ? dtypes[at].name : NULL;
    if (choices == NNREF_TOSA_ENUM_BLOCK_SHAPE && value == 32)
        return "BLOCK_SHAPE_32";
    return at < NNREF_COUNT(small_enums[0]) ? small_enums[choices][at] : NULL;
}

static const nnref_flat_table *union_table(int choices, int64_t tag)
{
    (void)choices; /* the schema has one union */
    return nnref_tosa_attribute_table(tag);
}

const nnref_flat_schema nnref_tosa_schema = {
    .identifier = "TOSA", .enum_name = nnref_tosa_enum_name, .union_table = union_table};

const char *nnref_tosa_spec_name(int choices, int64_t value)
{
    const char *name = nnref_tosa_enum_name(choices, value);

    if (choices == NNREF_TOSA_ENUM_RESIZE_MODE && value == 1)
        return "NEAREST_NEIGHBOR";
    return name ? name : "UNKNOWN";
}

nnref_dtype nnref_tosa_dtype(int64_t type)
{
    return (uint64_t)type < NNREF_COUNT(dtypes) ? dtypes[type].dtype : NNREF_NO_TYPE;
}

size_t nnref_tosa_packed_bits(nnref_dtype dtype)
{
    return dtype == NNREF_BOOL ? 8 : (size_t)nnref_dtype_bits(dtype);
}
