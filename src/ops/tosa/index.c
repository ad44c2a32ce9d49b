/* The rows of TOSA's indexing operators. */
#include "families/index.h"
#include "ops/type_sets.h"

/* clang-format off */
#define BY_INT32(dtype, ...) {{NNREF_INT32, NNREF_##dtype}, __VA_ARGS__}
#define BY_INT64(dtype, needs) {{NNREF_INT64, NNREF_##dtype}, (needs) | NNREF_EXT_INT64, SINCE_1_1}
#define INTS(BY, ...) BY(INT8, __VA_ARGS__), BY(INT16, __VA_ARGS__), BY(INT32, __VA_ARGS__)
#define FLOATS(BY) BY(FP8E4M3, NNREF_EXT_FP8E4M3), BY(FP8E5M2, NNREF_EXT_FP8E5M2), BY(FP16, PRO_FP), \
    BY(BF16, NNREF_EXT_BF16), BY(FP32, PRO_FP)
#define BLOCKS_BY_EITHER(dtype, ...) BY_INT32(dtype, NEEDS_##dtype, SINCE_1_1), BY_INT64(dtype, NEEDS_##dtype)
#define INDEXED_ROWS BY_INT32(BOOL, PRO_ANY, SINCE_1_1), INTS(BY_INT32, PRO_ANY, SINCE_1_1), FLOATS(BY_INT32), \
    BY_INT64(BOOL, PRO_ANY), INTS(BY_INT64, PRO_ANY), BY_INT64(INT64, 0), FLOATS(BY_INT64), EACH_BLOCK_SCALED(BLOCKS_BY_EITHER, 0)

static const nnref_types indexed_types = {{"index_t", "in_out_t"}, ROWS(INTS(BY_INT32, PRO_INT, UNTIL_1_0), INDEXED_ROWS)};
static const nnref_types row_gather_types = {{"index_t", "in_out_t"}, ROWS(INDEXED_ROWS, BY_INT32(INT64, PRO_ANY | NNREF_EXT_INT64))};

#define GATHER_INPUTS(...) PORTS({"values", 2, RANK(3)}, {"indices", 1, RANK(2)}, {"row_count", 0, RANK(1), __VA_ARGS__})

const nnref_op nnref_tosa_index_ops[] = {
    {.name = "tosa.gather", .summary = "Picks rows of [N, K, C] values by [N, W] indices.",
     .signature = {.inputs = GATHER_INPUTS(CONSTANT | NNREF_PORT_SINGLE | NNREF_PORT_OPTIONAL | NNREF_PORT_ONE, NNREF_INT32, SINCE_1_1),
                   .outputs = OUTPUT(2, 3), .types = &indexed_types, .check = nnref_check_gather},
     .plain = nnref_plain_gather, .accuracy = &nnref_unchanged},
    {.name = "tosa.row_gather", .summary = "Picks row_count consecutive rows of [N, K, C] values for each of [N, W] indices.",
     .signature = {.inputs = GATHER_INPUTS(CONSTANT | NNREF_PORT_SINGLE, NNREF_INT32),
                   .outputs = OUTPUT(2, 3), .types = &row_gather_types, .check = nnref_check_gather, SINCE_1_1},
     .plain = nnref_plain_gather, .accuracy = &nnref_unchanged},
    {.name = "tosa.scatter", .summary = "Replaces rows of [N, K, C] values, at [N, W] indices, with [N, W, C] input.",
     .signature = {.inputs = PORTS({"values_in", 2, RANK(3)}, {"indices", 1, RANK(2)}, {"input", 2, RANK(3)}),
                   .outputs = PORTS({"values_out", 2, RANK(3)}), .types = &indexed_types, .check = nnref_check_scatter},
     .plain = nnref_plain_scatter, .accuracy = &nnref_unchanged},
    {0},
};
/* clang-format on */
