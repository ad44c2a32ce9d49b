/* What is known of an integer: its bounds, and its remainder by some step. */
#ifndef NNREF_VALIDATE_RANGE_H
#define NNREF_VALIDATE_RANGE_H

#include "base/integers.h"

/* A `low` of INT64_MIN or a `high` of INT64_MAX is no bound. The value is `rest` plus a multiple of `step`. */
typedef struct nnref_range {
    int64_t low, high, step, rest;
} nnref_range;

static inline nnref_range nnref_between(int64_t low, int64_t high)
{
    return (nnref_range){low, high, 1, 0};
}

static inline nnref_range nnref_any_value(void)
{
    return nnref_between(INT64_MIN, INT64_MAX);
}

/* The operations on sizes, by their signs. An expression is a symbol, a sum (any polynomial but a lone atom), or one of
 * the last four. */
typedef enum nnref_expr_kind {
    NNREF_EXPR_SYMBOL,
    NNREF_EXPR_SUM = '+',
    NNREF_EXPR_SUB = '-',
    NNREF_EXPR_MUL = '*',
    NNREF_EXPR_DIV = '/',
    NNREF_EXPR_MOD = '%',
    NNREF_EXPR_MAX = '>',
    NNREF_EXPR_MIN = '<'
} nnref_expr_kind;

/* Each of these holds every value that the operation can give. Divisors below 1 are left out. */
nnref_range nnref_range_of(int64_t value);
nnref_range nnref_range_add(nnref_range a, nnref_range b);
nnref_range nnref_range_mul(nnref_range a, nnref_range b);
nnref_range nnref_range_apply(nnref_expr_kind operation, nnref_range a, nnref_range b);
/* What both say. If they cannot both hold, `low` may be above `high`. */
nnref_range nnref_range_meet(nnref_range a, nnref_range b);
/* The x for which scale * x + offset is within the bounds of `range`. The scale is not 0. */
nnref_range nnref_range_solve(nnref_range range, int64_t scale, int64_t offset);

#endif
