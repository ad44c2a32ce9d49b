/* The rows of TOSA's matrix products. */
#include "families/matrix.h"
#include "ops/rows.h"

/* clang-format off */
static const nnref_types matmul_types = {{"in_t", "out_t"},
    ROWS({{NNREF_INT8, NNREF_INT32}, PRO_INT}, {{NNREF_INT16, NNREF_INT48}, NNREF_EXT_INT16}, SUM_ROWS)};

const nnref_op nnref_tosa_matrix_ops[] = {
    {.name = "tosa.matmul", .summary = "Multiplies [N, H, C] by [N, C, W] matrices.",
     .signature = {.inputs = PORTS({"A", 1, RANK(3)}, {"B", 1, RANK(3)}, {"A_zp", 1, ZERO_BY_DEFAULT},
                       {"B_zp", 1, ZERO_BY_DEFAULT}),
                   .outputs = OUTPUT(2, 3), .types = &matmul_types, .check = nnref_check_matmul},
     .plain = nnref_plain_matmul, .accuracy = &nnref_matmul_accuracy, .traits = NNREF_DOT_PRODUCT},
    {0},
};
/* clang-format on */
