/* Every inner loop, and the initializer of a level's table. */
#ifndef NNREF_TUNED_LOOPS_ALL_H
#define NNREF_TUNED_LOOPS_ALL_H

#include "tuned/drivers.h"
#include "tuned/loops/apply.h"
#include "tuned/loops/convert.h"
#include "tuned/loops/estimate.h"
#include "tuned/loops/fold.h"
#include "tuned/loops/fourier.h"
#include "tuned/loops/layer.h"
#include "tuned/loops/scale.h"
#include "tuned/loops/tile.h"
#include "tuned/loops/transpose.h"

/* `quads` and `quad_column` are shared_quads and column_of_quads, or NULL for a CPU without those instructions. */
/* clang-format off */
#define LOOPS(quads, quad_column, input_t) {                                                                           \
    .drivers = NNREF_DRIVERS, .panel_width = PANEL_WIDTH,                                                              \
    .shared = {[NNREF_SUM_FP32] = shared_fp32, [NNREF_SUM_FP32_EXACT] = shared_fp32_exact,                             \
               [NNREF_SUM_FP16] = shared_fp16, [NNREF_SUM_BF16] = shared_bf16, [NNREF_SUM_FP64] = shared_fp64,         \
               [NNREF_SUM_FP64_EXACT] = shared_fp64_exact, [NNREF_SUM_PAIRS] = shared_pairs,                           \
               [NNREF_SUM_QUADS] = (quads)}, .quad_t = (input_t), .has_fma = HAS_FMA,                                  \
    .lanewise = {[NNREF_SUM_FP32] = lanewise_fp32, [NNREF_SUM_FP16] = lanewise_fp16,                                   \
                 [NNREF_SUM_BF16] = lanewise_bf16, [NNREF_SUM_FP64] = lanewise_fp64,                                   \
                 [NNREF_SUM_BYTES] = lanewise_bytes},                                                                  \
    .column = {[NNREF_SUM_BYTES] = column_of_bytes, [NNREF_SUM_PAIRS] = column_of_pairs,                               \
               [NNREF_SUM_QUADS] = (quad_column)}, .column_lanes = (int64_t)COLUMN_VECTORS * LANES,                    \
    .are_short = are_short, .widen = widen, .narrow = narrow, .transpose = transpose, .fourier = fourier,              \
    .fold = fold, .apply = apply, .scale = scale, .scale_to_bytes = scale_to_bytes, .round = round_to_int32,           \
    .estimate = estimate, .softmax = softmax}
/* clang-format on */

#endif
