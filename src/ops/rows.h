/* Shorthand for the files that hold rows, and the parts that several of them share. */
#ifndef NNREF_OPS_ROWS_H
#define NNREF_OPS_ROWS_H

#include "ops/traits.h"

/* clang-format off */
#define PORTS(...) (const nnref_port[]){__VA_ARGS__, {0}}
#define ROWS(...) (const nnref_type_row[]){__VA_ARGS__, {{0}}}
#define SCHEMA(attrs, ...) {sizeof(attrs), (const nnref_field[]){__VA_ARGS__, {0}}}
/* For a struct that only the rules fill. */
#define NO_ATTRIBUTES(attrs) {sizeof(attrs), (const nnref_field[]){{0}}}
#define CHOICES(...) (const char *const[]){__VA_ARGS__, NULL}

#define RANK(rank) rank, rank
#define RANK_FROM(rank) rank, NNREF_MAX_RANK
#define ANY_RANK RANK_FROM(0)

#define CONSTANT (NNREF_PORT_PARAMETER | NNREF_PORT_CONSTANT)
/* A compile-time constant of shape [1], which is 0 if it is left out. */
#define ZERO_BY_DEFAULT RANK(1), CONSTANT | NNREF_PORT_SINGLE | NNREF_PORT_OPTIONAL
#define SHAPE_INPUT(name) {name, 0, RANK(1), CONSTANT, NNREF_SHAPE}

#define NAN_MODE(attrs) {NNREF_FIELD(attrs, nan_mode, ENUM), "whether a NaN wins a comparison", "PROPAGATE", CHOICES("PROPAGATE", "IGNORE")}
#define AXIS(attrs) {NNREF_FIELD(attrs, axis, INT), "the axis, from 0"}

#define PRO_INT NNREF_PRO_INT
#define PRO_FP NNREF_PRO_FP
#define PRO_ANY NNREF_PROFILES
/* Ends a signature, type row, port or field that TOSA 1.1 added, or a type row that it replaced. */
#define SINCE_1_1 NNREF_SINCE(1_1)
#define UNTIL_1_0 NNREF_UNTIL(1_0)

/* Type rows of one column. */
#define FLOAT_ROWS {{NNREF_FP16}, PRO_FP}, {{NNREF_BF16}, NNREF_EXT_BF16}, {{NNREF_FP32}, PRO_FP}
#define FP8_ROWS {{NNREF_FP8E4M3}, NNREF_EXT_FP8E4M3}, {{NNREF_FP8E5M2}, NNREF_EXT_FP8E5M2}
#define INT_ROWS(needs) {{NNREF_INT8}, needs}, {{NNREF_INT16}, needs}, {{NNREF_INT32}, needs}
#define INT64_ROW {{NNREF_INT64}, NNREF_EXT_INT64, SINCE_1_1}
#define OUTPUT(column, rank) PORTS({"output", column, RANK(rank)})
#define SUM_ROWS \
    {{NNREF_FP8E4M3, NNREF_FP16}, NNREF_EXT_FP8E4M3}, {{NNREF_FP8E5M2, NNREF_FP16}, NNREF_EXT_FP8E5M2}, \
    {{NNREF_FP16, NNREF_FP16}, PRO_FP}, {{NNREF_FP16, NNREF_FP32}, PRO_FP}, \
    {{NNREF_BF16, NNREF_FP32}, NNREF_EXT_BF16}, {{NNREF_FP32, NNREF_FP32}, PRO_FP}
/* clang-format on */

extern const nnref_port nnref_no_ports[];
/* One tensor of any rank, whose type is the first column's; "output2" has the second's. */
extern const nnref_port nnref_input_port[], nnref_input1_port[], nnref_output_port[], nnref_output2_port[];
extern const nnref_types nnref_float_types, nnref_bool_types;

#endif
