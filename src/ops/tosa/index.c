/* The rows of TOSA's indexing operators. */
#include "families/index.h"
#include "ops/rows.h"

/* clang-format off */
#define INDEXED(dtype, needs) {{NNREF_INT32, dtype}, needs}
static const nnref_types indexed_types = {{"index_t", "in_out_t"}, ROWS(
    INDEXED(NNREF_INT8, PRO_INT), INDEXED(NNREF_INT16, PRO_INT), INDEXED(NNREF_INT32, PRO_INT),
    INDEXED(NNREF_FP8E4M3, NNREF_EXT_FP8E4M3), INDEXED(NNREF_FP8E5M2, NNREF_EXT_FP8E5M2),
    INDEXED(NNREF_FP16, PRO_FP), INDEXED(NNREF_BF16, NNREF_EXT_BF16), INDEXED(NNREF_FP32, PRO_FP))};

const nnref_op nnref_tosa_index_ops[] = {
    {.name = "tosa.gather", .summary = "Picks rows of [N, K, C] values by [N, W] indices.",
     .signature = {.inputs = PORTS({"values", 2, RANK(3)}, {"indices", 1, RANK(2)}),
                   .outputs = PORTS({"output", 2, RANK(3)}), .types = &indexed_types, .check = nnref_check_gather},
     .plain = nnref_plain_gather, .accuracy = &nnref_unchanged},
    {.name = "tosa.scatter", .summary = "Replaces rows of [N, K, C] values, at [N, W] indices, with [N, W, C] input.",
     .signature = {.inputs = PORTS({"values_in", 2, RANK(3)}, {"indices", 1, RANK(2)}, {"input", 2, RANK(3)}),
                   .outputs = PORTS({"values_out", 2, RANK(3)}), .types = &indexed_types, .check = nnref_check_scatter},
     .plain = nnref_plain_scatter, .accuracy = &nnref_unchanged},
    {0},
};
/* clang-format on */
