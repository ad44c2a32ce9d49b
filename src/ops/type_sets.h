/* TOSA 1.1 gives many type rows as sets of types, whose extensions follow from the types. A set here is a macro that
 * applies `row` to each member's name. */
#ifndef NNREF_OPS_TYPE_SETS_H
#define NNREF_OPS_TYPE_SETS_H

#include "ops/rows.h"

/* clang-format off */
#define NEEDS_FP32 PRO_FP
#define NEEDS_FP16 PRO_FP
#define NEEDS_BF16 (PRO_FP | NNREF_EXT_BF16)
#define NEEDS_FP8E4M3 (PRO_FP | NNREF_EXT_FP8E4M3)
#define NEEDS_FP8E5M2 (PRO_FP | NNREF_EXT_FP8E5M2)
#define NEEDS_BS32_FP8E4M3 (PRO_FP | NNREF_EXT_MX_COMMON | NNREF_EXT_MX_FP8E4M3)
#define NEEDS_BS32_FP8E5M2 (PRO_FP | NNREF_EXT_MX_COMMON | NNREF_EXT_MX_FP8E5M2)
#define NEEDS_BS32_FP6E3M2 (PRO_FP | NNREF_EXT_MX_COMMON | NNREF_EXT_MX_FP6E3M2)
#define NEEDS_BS32_FP6E2M3 (PRO_FP | NNREF_EXT_MX_COMMON | NNREF_EXT_MX_FP6E2M3)
#define NEEDS_BS32_FP4E2M1 (PRO_FP | NNREF_EXT_MX_COMMON | NNREF_EXT_MX_FP4E2M1)
#define NEEDS_BS32_MXINT8 (PRO_FP | NNREF_EXT_MX_COMMON | NNREF_EXT_MX_INT8)

#define EACH_BLOCK_SCALED(row, ...) \
    row(BS32_FP8E4M3, __VA_ARGS__), row(BS32_FP8E5M2, __VA_ARGS__), row(BS32_FP6E3M2, __VA_ARGS__), \
    row(BS32_FP6E2M3, __VA_ARGS__), row(BS32_FP4E2M1, __VA_ARGS__), row(BS32_MXINT8, __VA_ARGS__)
/* The floats with values of 8 bits or fewer. */
#define EACH_SMALL(row, ...) EACH_BLOCK_SCALED(row, __VA_ARGS__), row(FP8E4M3, __VA_ARGS__), row(FP8E5M2, __VA_ARGS__)

/* The second type of a pair. A macro cannot expand inside itself, so this spells the set again. */
#define WITH_SMALL(first, row, ...) \
    row(first, BS32_FP8E4M3, __VA_ARGS__), row(first, BS32_FP8E5M2, __VA_ARGS__), row(first, BS32_FP6E3M2, __VA_ARGS__), \
    row(first, BS32_FP6E2M3, __VA_ARGS__), row(first, BS32_FP4E2M1, __VA_ARGS__), row(first, BS32_MXINT8, __VA_ARGS__), \
    row(first, FP8E4M3, __VA_ARGS__), row(first, FP8E5M2, __VA_ARGS__)
#define WITH_SMALL_OR(first, wide, row, ...) WITH_SMALL(first, row, __VA_ARGS__), row(first, wide, __VA_ARGS__)
#define WITH_ANY(first, row, ...) \
    WITH_SMALL_OR(first, FP16, row, __VA_ARGS__), row(first, BF16, __VA_ARGS__), row(first, FP32, __VA_ARGS__)

/* Every pair of floats that are small or of the type `wide`; and every pair of floats. */
#define PAIRS_UP_TO(wide, row, ...) EACH_SMALL(WITH_SMALL_OR, wide, row, __VA_ARGS__), WITH_SMALL_OR(wide, wide, row, __VA_ARGS__)
#define ALL_PAIRS(row, ...) \
    EACH_SMALL(WITH_ANY, row, __VA_ARGS__), WITH_ANY(FP16, row, __VA_ARGS__), WITH_ANY(BF16, row, __VA_ARGS__), \
    WITH_ANY(FP32, row, __VA_ARGS__)

/* The rows of an operator that only moves elements, and has no other column. */
#define MOVED_ROW(type, ...) {{NNREF_##type}, NEEDS_##type, SINCE_1_1}
#define BLOCK_SCALED_ROWS EACH_BLOCK_SCALED(MOVED_ROW, 0)
/* clang-format on */

#endif
