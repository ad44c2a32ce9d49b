/* Shorthand for the rows of framework layers. */
#ifndef NNREF_OPS_NN_ROWS_H
#define NNREF_OPS_NN_ROWS_H

#include "ops/rows.h"
#include "reference/litert.h"

/* A float operator becomes a quantized one too with three additions to its row:
 *   - QUANTIZED(name, column) for each input and output that can be, after all other ports but before a list;
 *   - QUANTIZED_ROWS among its types, and ROUNDING among its attributes;
 *   - `.dequantizes = true`; and `.fixed_point`, if it has its own form of SINGLE_ROUND and DOUBLE_ROUND, and
 *     `.litert` if LiteRT has an integer kernel for it.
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
#define KERNELS {NNREF_FIELD(nnref_rounding, kernels, ENUM), \
    "LiteRT's kernels that give a quantized result, in place of requantize and ties; LITERT leaves them to --kernels", \
    "NONE", CHOICES("NONE", "LITERT", "ANY", "REFERENCE", "OPTIMIZED", "XNNPACK", "MICRO"), .is_rounding = true, .of_litert = true}
#define FUSED_ACTIVATION {NNREF_FIELD(nnref_rounding, fused_activation, ENUM), "limits the result", "NONE", \
    CHOICES("NONE", "RELU", "RELU_N1_TO_1", "RELU6"), .is_rounding = true, .of_litert = true}
#define ROUNDING REQUANTIZE("ANY", "FLOAT", "SINGLE_ROUND", "DOUBLE_ROUND"), TIES, KERNELS
#define UNDELEGATED {NNREF_FIELD(nnref_rounding, undelegated, BOOL), "XNNPACK leaves the operator to the optimized kernels", \
    "false", .is_rounding = true, .of_litert = true}
#define PRODUCT_ROUNDING ROUNDING, FUSED_ACTIVATION, UNDELEGATED, {NNREF_FIELD(nnref_rounding, wrap_sums, BOOL), \
    "an int32 sum that overflows keeps its low bits, and is not unpredictable", "false", .is_rounding = true}

/* Type rows of one column. */
#define NN_FLOAT_ROWS {{NNREF_FP32}}, {{NNREF_FP16}}, {{NNREF_BF16}}, {{NNREF_FP64}}
#define QUANTIZED_ROWS {{NNREF_UINT8}}, {{NNREF_INT8}}, {{NNREF_INT16}}

#define OPTIONAL_PARAMETER (NNREF_PORT_PARAMETER | NNREF_PORT_OPTIONAL)
/* A list of sizes or axes, and one that may be left out. */
#define INT_LIST(name) {name, 0, RANK(1), NNREF_PORT_PARAMETER, NNREF_INT64}
#define OPTIONAL_INT_LIST(name) {name, 0, RANK(1), OPTIONAL_PARAMETER, NNREF_INT64}

#define SIGNED_AXIS(attrs, summary, fallback) {NNREF_FIELD(attrs, axis, INT), summary "; a negative one counts from the end", fallback}

#define INTEGER_ROWS QUANTIZED_ROWS, {{NNREF_UINT16}}, {{NNREF_INT32}}, {{NNREF_INT64}}, {{NNREF_UINT32}}, {{NNREF_UINT64}}
#define NUMBER_ROWS NN_FLOAT_ROWS, QUANTIZED_ROWS, {{NNREF_UINT16}}, {{NNREF_INT32}}, {{NNREF_INT64}}

/* row(type, ...) for each type of a set. The last is every type that can be moved about. */
#define EACH_SMALL_FLOAT(row, ...) \
    row(NNREF_FP8E4M3, __VA_ARGS__), row(NNREF_FP8E5M2, __VA_ARGS__), row(NNREF_FP8E4M3FNUZ, __VA_ARGS__), \
    row(NNREF_FP8E5M2FNUZ, __VA_ARGS__), row(NNREF_FP4E2M1, __VA_ARGS__), row(NNREF_FP6E2M3, __VA_ARGS__), \
    row(NNREF_FP6E3M2, __VA_ARGS__)
#define EACH_SMALL_INTEGER(row, ...) \
    row(NNREF_INT4, __VA_ARGS__), row(NNREF_UINT4, __VA_ARGS__), row(NNREF_INT2, __VA_ARGS__), row(NNREF_UINT2, __VA_ARGS__)
#define EACH_TYPE(row, ...) \
    row(NNREF_FP32, __VA_ARGS__), row(NNREF_FP16, __VA_ARGS__), row(NNREF_BF16, __VA_ARGS__), row(NNREF_FP64, __VA_ARGS__), \
    row(NNREF_UINT8, __VA_ARGS__), row(NNREF_INT8, __VA_ARGS__), row(NNREF_INT16, __VA_ARGS__), row(NNREF_UINT16, __VA_ARGS__), \
    row(NNREF_INT32, __VA_ARGS__), row(NNREF_INT64, __VA_ARGS__), row(NNREF_UINT32, __VA_ARGS__), row(NNREF_UINT64, __VA_ARGS__), \
    row(NNREF_BOOL, __VA_ARGS__), EACH_SMALL_INTEGER(row, __VA_ARGS__), EACH_SMALL_FLOAT(row, __VA_ARGS__), \
    row(NNREF_FP8E8M0, __VA_ARGS__)
/* For those: a row of the type alone. */
#define ALONE(type, ...) {{type}}

#define SUM_TYPE(attrs, acc_column) \
    {NNREF_FIELD(attrs, acc_type, TYPE), "the type to sum in; fp32 for 16-bit floats if left out", "", .column = (acc_column)}
#define RESULT_TYPE(attrs, out_column) \
    {NNREF_FIELD(attrs, output_type, TYPE), "the output's type, where nothing else gives it", "", .column = (out_column)}
#define FLOAT_SUMS(row) \
    row(NNREF_FP32, NNREF_FP32), row(NNREF_FP16, NNREF_FP32), row(NNREF_FP16, NNREF_FP16), row(NNREF_BF16, NNREF_FP32), \
    row(NNREF_FP64, NNREF_FP64)
#define BYTE_PAIRS(row, out) \
    row(NNREF_UINT8, NNREF_UINT8, out), row(NNREF_UINT8, NNREF_INT8, out), row(NNREF_INT8, NNREF_UINT8, out), \
    row(NNREF_INT8, NNREF_INT8, out)
#define BYTE_SUMS(row) BYTE_PAIRS(row, NNREF_UINT8), BYTE_PAIRS(row, NNREF_INT8), BYTE_PAIRS(row, NNREF_INT32)
#define LAYER(type, acc) {{type, type, type, acc, type}}
#define BYTE_LAYER(in, weight, out) {{in, weight, out, NNREF_INT32, NNREF_INT32}}
#define INT16_LAYERS {{NNREF_INT16, NNREF_INT8, NNREF_INT16, NNREF_INT64, NNREF_INT64}}, \
    {{NNREF_INT16, NNREF_INT8, NNREF_INT16, NNREF_INT64, NNREF_INT32}}
/* An operand of a product may have a zero point without a scale. */
#define FACTOR(name, column, most_rank, shaped) \
    QUANT_PORTS(name, column, most_rank, NNREF_PORT_OR_PLAIN | (shaped), NNREF_PORT_OR_PLAIN | (shaped))
#define LAYER_INPUTS(input_ranks, weight_ranks) \
    PORTS({"input", 1, input_ranks}, {"weight", 2, weight_ranks}, {"bias", 5, RANK(1), NNREF_PORT_OPTIONAL}, \
          FACTOR("input", 1, 1, 0), FACTOR("weight", 2, 1, NNREF_PORT_SHAPED), QUANTIZED_OR_PLAIN("output", 3))
/* clang-format on */

/* Floats and quantized integers. */
extern const nnref_types nnref_real_types;
/* All that can be moved about. */
extern const nnref_types nnref_any_types;

#endif
