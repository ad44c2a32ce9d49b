/* Shorthand for the rows of framework layers. */
#ifndef NNREF_OPS_NN_ROWS_H
#define NNREF_OPS_NN_ROWS_H

#include "ops/rows.h"
#include "reference/quant.h"

/* A float operator becomes a quantized one too with three additions to its row:
 *   - QUANTIZED(name, column) for each input and output that can be, after all other ports but before a list;
 *   - QUANTIZED_ROWS among its types, and ROUNDING among its attributes;
 *   - `.dequantizes = true`; and `.fixed_point`, if it has its own form of SINGLE_ROUND and DOUBLE_ROUND.
 * The rules on scales and zero points follow from the ports. Rules find these operands in v->in like any other.
 * Kernels do not find them in x->in, but in x->in_quant and x->out_quant. A list has one of each for every tensor,
 * or one for all. */

/* clang-format off */
#define QUANT_PORTS(name, column, most_rank, scale_flags, zp_flags) \
    {name "_scale", 0, 0, most_rank, NNREF_PORT_PARAMETER | NNREF_PORT_OPTIONAL | NNREF_PORT_SCALE | (scale_flags)}, \
    {name "_zp", column, 0, most_rank, NNREF_PORT_PARAMETER | NNREF_PORT_OPTIONAL | NNREF_PORT_ZERO_POINT | (zp_flags)}
/* An integer operand must have a scale. */
#define QUANTIZED(name, column) QUANT_PORTS(name, column, 1, 0, 0)
/* Without scales, the row's kernel gets the integers as they are. */
#define QUANTIZED_OR_PLAIN(name, column) QUANT_PORTS(name, column, 1, NNREF_PORT_OR_PLAIN, 0)

#define TIES {NNREF_FIELD(nnref_rounding, ties, ENUM), "how a quantized result rounds its halves; ANY leaves it open", \
    "ANY", CHOICES("ANY", "EVEN", "AWAY", "UP", "TRUNCATE"), .is_rounding = true}
#define REQUANTIZE(...) {NNREF_FIELD(nnref_rounding, requantize, ENUM), \
    "the arithmetic that gives a quantized result; ANY leaves it open", "ANY", CHOICES(__VA_ARGS__), .is_rounding = true}
#define ROUNDING REQUANTIZE("ANY", "FLOAT", "SINGLE_ROUND", "DOUBLE_ROUND"), TIES

/* Type rows of one column. */
#define NN_FLOAT_ROWS {{NNREF_FP32}}, {{NNREF_FP16}}, {{NNREF_BF16}}, {{NNREF_FP64}}
#define QUANTIZED_ROWS {{NNREF_UINT8}}, {{NNREF_INT8}}, {{NNREF_INT16}}
/* clang-format on */

#endif
