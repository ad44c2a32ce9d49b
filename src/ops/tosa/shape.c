/* The rows of TOSA's operators on shapes. */
#include "families/shape.h"
#include "ops/type_sets.h"

/* clang-format off */
#define SHAPES(name, flags) {name, 1, RANK(1), CONSTANT | (flags)}
#define NUMBER(name) {name, 0, RANK(1), CONSTANT | NNREF_PORT_SINGLE, NNREF_INT32}
static const nnref_port one_shape[] = {SHAPES("input", 0), {0}};
static const nnref_port two_shapes[] = {SHAPES("input1", 0), SHAPES("input2", 0), {0}};
static const nnref_port output[] = {{"output", 0, RANK(1), 0, NNREF_SHAPE}, {0}};

static const nnref_schema no_attributes = NO_ATTRIBUTES(nnref_tosa_shape_attrs);
static const nnref_schema dim_schema = SCHEMA(nnref_tosa_shape_attrs, AXIS(nnref_tosa_shape_attrs));
static const nnref_schema assert_schema = SCHEMA(nnref_tosa_shape_attrs,
    {NNREF_FIELD(nnref_tosa_shape_attrs, allow_broadcast, BOOL), "a size of 1 agrees with any other"});

#define MEASURED(dtype, needs) {{NNREF_##dtype}, (needs) | NNREF_EXT_SHAPE}
#define MEASURED_BLOCKS(dtype, ...) MEASURED(dtype, NEEDS_##dtype)
/* The column has its one type's name, by which Python knows to make a shape of plain numbers. */
static const nnref_types shape_types = {{"shape"}, ROWS({{NNREF_SHAPE}, NNREF_EXT_SHAPE})};
static const nnref_types dim_types = {{"in_t"}, ROWS(
    MEASURED(BOOL, PRO_ANY), MEASURED(INT8, PRO_INT), MEASURED(INT16, PRO_INT), MEASURED(INT32, PRO_INT),
    MEASURED(INT64, NNREF_EXT_INT64), MEASURED(FP8E4M3, NNREF_EXT_FP8E4M3), MEASURED(FP8E5M2, NNREF_EXT_FP8E5M2),
    MEASURED(FP16, PRO_FP), MEASURED(BF16, NNREF_EXT_BF16), MEASURED(FP32, PRO_FP),
    EACH_BLOCK_SCALED(MEASURED_BLOCKS, 0))};

#define KERNEL .plain = nnref_plain_store_shape, .accuracy = &nnref_exact
#define ON_SHAPES(in, rules) KERNEL, .traits = NNREF_ON_SHAPES, \
    .signature = {.inputs = (in), .outputs = output, .schema = &no_attributes, .types = &shape_types, .check = (rules), SINCE_1_1}

const nnref_op nnref_tosa_shape_ops[] = {
    {.name = "tosa.dim", .summary = "The size of a tensor along one axis, as a shape of length 1.", KERNEL,
     .signature = {.inputs = PORTS({"input1", 1, RANK_FROM(1)}), .outputs = output, .schema = &dim_schema,
                   .types = &dim_types, .check = nnref_check_dim, SINCE_1_1}},
    {.name = "tosa.concat_shape", .summary = "Joins shapes.",
     ON_SHAPES(PORTS(SHAPES("input", NNREF_PORT_LIST)), nnref_check_concat_shape)},
    {.name = "tosa.slice_shape", .summary = "Some consecutive sizes of a shape.",
     ON_SHAPES(PORTS(SHAPES("input", 0), NUMBER("start"), NUMBER("size")), nnref_check_slice_shape)},
    {.name = "tosa.assert_equal_shape", .summary = "Makes it an error if two shapes differ.", KERNEL, .traits = NNREF_ON_SHAPES,
     .signature = {.inputs = two_shapes, .outputs = nnref_no_ports, .schema = &assert_schema, .types = &shape_types,
                   .check = nnref_check_assert_equal_shape, SINCE_1_1}},
    {.name = "tosa.add_shape", .summary = "The sums of two shapes' sizes.",
     ON_SHAPES(two_shapes, nnref_check_add_shape)},
    {.name = "tosa.sub_shape", .summary = "The differences of two shapes' sizes.",
     ON_SHAPES(two_shapes, nnref_check_sub_shape)},
    {.name = "tosa.mul_shape", .summary = "The products of two shapes' sizes.",
     ON_SHAPES(two_shapes, nnref_check_mul_shape)},
    {.name = "tosa.div_floor_shape", .summary = "The quotients of two shapes' sizes, rounded down.",
     ON_SHAPES(two_shapes, nnref_check_div_floor_shape)},
    {.name = "tosa.div_ceil_shape", .summary = "The quotients of two shapes' sizes, rounded up.",
     ON_SHAPES(two_shapes, nnref_check_div_ceil_shape)},
    {.name = "tosa.mod_shape", .summary = "The remainders of two shapes' sizes.",
     ON_SHAPES(two_shapes, nnref_check_mod_shape)},
    {.name = "tosa.max_shape", .summary = "The greater of each pair of sizes.",
     ON_SHAPES(two_shapes, nnref_check_max_shape)},
    {.name = "tosa.min_shape", .summary = "The lesser of each pair of sizes.",
     ON_SHAPES(two_shapes, nnref_check_min_shape)},
    {.name = "tosa.exp2_shape", .summary = "2 to the power of each size of a shape.",
     ON_SHAPES(one_shape, nnref_check_exp2_shape)},
    {.name = "tosa.log2_floor_shape", .summary = "The binary logarithm of each size, rounded down.",
     ON_SHAPES(one_shape, nnref_check_log2_floor_shape)},
    {.name = "tosa.log2_ceil_shape", .summary = "The binary logarithm of each size, rounded up.",
     ON_SHAPES(one_shape, nnref_check_log2_ceil_shape)},
    {0},
};
/* clang-format on */
