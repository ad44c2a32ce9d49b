/* The rows of TOSA's matrix products. */
#include "families/matrix.h"
#include "ops/type_sets.h"

/* clang-format off */
#define ALIKE(in_t, out_t, needs) {{NNREF_##in_t, NNREF_##out_t, NNREF_##in_t}, needs}
#define FP8_PAIR(a, b, out_t, ...) {{NNREF_##a, NNREF_##out_t, NNREF_##b}, NNREF_EXT_##a | NNREF_EXT_##b, __VA_ARGS__}

/* Before 1.1, B_t is in_t. */
static const nnref_types matmul_types = {{"in_t", "out_t", "B_t"}, ROWS(
    ALIKE(INT8, INT32, PRO_INT), ALIKE(INT16, INT48, NNREF_EXT_INT16),
    ALIKE(FP8E4M3, FP16, NNREF_EXT_FP8E4M3), ALIKE(FP8E5M2, FP16, NNREF_EXT_FP8E5M2),
    FP8_PAIR(FP8E4M3, FP8E5M2, FP16, SINCE_1_1), FP8_PAIR(FP8E5M2, FP8E4M3, FP16, SINCE_1_1),
    FP8_PAIR(FP8E4M3, FP8E4M3, FP32, .on_request = true, SINCE_1_1), FP8_PAIR(FP8E4M3, FP8E5M2, FP32, .on_request = true, SINCE_1_1),
    FP8_PAIR(FP8E5M2, FP8E4M3, FP32, .on_request = true, SINCE_1_1), FP8_PAIR(FP8E5M2, FP8E5M2, FP32, .on_request = true, SINCE_1_1),
    ALIKE(FP16, FP16, PRO_FP), ALIKE(FP16, FP32, PRO_FP), ALIKE(BF16, FP32, NNREF_EXT_BF16), ALIKE(FP32, FP32, PRO_FP))};

#define PAIR(a, b, out_t) {{NNREF_##a, NNREF_##b, NNREF_##out_t}, NEEDS_##a | NEEDS_##b | NEEDS_##out_t}
#define BY_FP16(a, out_t) PAIR(a, FP16, out_t)

/* fp16 goes into bf16 with any type but fp16 and fp32. */
static const nnref_types matmul_t_types = {{"A_t", "B_t", "out_t"}, ROWS(
    {{NNREF_INT8, NNREF_INT8, NNREF_INT32}, PRO_INT}, {{NNREF_INT16, NNREF_INT16, NNREF_INT48}, NNREF_EXT_INT16},
    PAIR(FP8E4M3, FP8E4M3, FP16), PAIR(FP8E4M3, FP8E5M2, FP16), PAIR(FP8E5M2, FP8E4M3, FP16), PAIR(FP8E5M2, FP8E5M2, FP16),
    PAIR(FP16, FP16, FP16),
    PAIRS_UP_TO(BF16, PAIR, BF16), EACH_SMALL(BY_FP16, BF16), BY_FP16(BF16, BF16), WITH_SMALL_OR(FP16, BF16, PAIR, BF16),
    ALL_PAIRS(PAIR, FP32))};

#define STACK(name, column) {name, column, RANK(3), .revised = &(const nnref_port){name, column, RANK_FROM(2), SINCE_1_1}}

const nnref_op nnref_tosa_matrix_ops[] = {
    {.name = "tosa.matmul", .summary = "Multiplies [N, H, C] by [N, C, W] matrices; since 1.1, of any rank from 2, and broadcasting.",
     .signature = {.inputs = PORTS(STACK("A", 1), STACK("B", 3), {"A_zp", 1, ZERO_BY_DEFAULT},
                       {"B_zp", 3, ZERO_BY_DEFAULT}),
                   .outputs = PORTS(STACK("output", 2)), .types = &matmul_types, .check = nnref_check_matmul},
     .plain = nnref_plain_matmul, .accuracy = &nnref_matmul_accuracy, .traits = NNREF_MATRIX_PRODUCT},
    {.name = "tosa.matmul_t", .summary = "Multiplies [..., H, C] by the transpose of [..., W, C]; the batch axes broadcast.",
     .signature = {.inputs = PORTS({"A", 1, RANK_FROM(2)}, {"B", 2, RANK_FROM(2)}, {"A_zp", 1, ZERO_BY_DEFAULT},
                       {"B_zp", 2, ZERO_BY_DEFAULT}),
                   .outputs = PORTS({"output", 3, RANK_FROM(2)}), .types = &matmul_t_types, .check = nnref_check_matmul_t,
                   SINCE_1_1},
     .plain = nnref_plain_matmul_t, .accuracy = &nnref_matmul_accuracy, .traits = NNREF_MATRIX_PRODUCT | NNREF_TRANSPOSED},
    {0},
};
/* clang-format on */
