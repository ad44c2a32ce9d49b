/* Sizes that may be unknown, and claims about them. Rules touch sizes only through these, so that each is written
 * once. A step that fails gives poison, about which every claim holds: that silences the rules that depend on it. */
#ifndef NNREF_VALIDATE_DIM_H
#define NNREF_VALIDATE_DIM_H

#include "core/job.h"

struct nnref_validator;

typedef struct nnref_dim {
    int64_t value;
    const struct nnref_expr *expr; /* NULL if the size is `value` */
} nnref_dim;

static inline nnref_dim nnref_dim_of(int64_t value)
{
    return (nnref_dim){value, NULL};
}

static inline bool nnref_dim_known(nnref_dim dim)
{
    return !dim.expr;
}

static inline bool nnref_dim_is(nnref_dim dim, int64_t value)
{
    return !dim.expr && dim.value == value;
}

/* A size, for counting steps; 1 if it is unknown. */
static inline double nnref_dim_or_one(nnref_dim dim)
{
    return dim.expr ? 1 : (double)dim.value;
}

nnref_dim nnref_dim_poison(void);
bool nnref_dim_is_poison(nnref_dim dim);
/* The size that a name stands for, which is a new unknown of at least 1 if it stands for none yet. NULL gives an
 * unknown that is like no other, and may be 0. */
nnref_dim nnref_dim_named(nnref_job *job, const char *name);
/* What a name stands for so far; poison if nothing. */
nnref_dim nnref_dim_bound_to(nnref_job *job, const char *name);
/* Lets a name stand for a size of the tensor at the job's site, or checks that it does. NULL is ignored. */
void nnref_dim_tie(struct nnref_validator *v, const char *name, nnref_dim dim, const char *argument);
/* A new unknown, TENSOR.AXIS. A NULL tensor is the operator's output. */
nnref_dim nnref_dim_fresh(nnref_job *job, const char *tensor, int32_t axis, int64_t least);
/* An unknown integer, TENSOR[INDEX]. If `is_one_value`, it is the same whenever it is asked for. */
nnref_dim nnref_dim_element(nnref_job *job, const char *tensor, int64_t index, bool is_one_value);
/* An unknown size in words, or NULL. Equal words in one job are equal sizes. */
const char *nnref_dim_name(nnref_dim dim);
/* For messages. It lasts until the next operator. */
const char *nnref_dim_text(struct nnref_validator *v, nnref_dim dim);

/* Overflow is a finding. Division rounds down; a divisor below 1 gives poison. */
nnref_dim nnref_dim_add(struct nnref_validator *v, nnref_dim a, nnref_dim b);
nnref_dim nnref_dim_sub(struct nnref_validator *v, nnref_dim a, nnref_dim b);
nnref_dim nnref_dim_mul(struct nnref_validator *v, nnref_dim a, nnref_dim b);
nnref_dim nnref_dim_div(struct nnref_validator *v, nnref_dim a, nnref_dim b);
nnref_dim nnref_dim_mod(struct nnref_validator *v, nnref_dim a, nnref_dim b);
nnref_dim nnref_dim_max(struct nnref_validator *v, nnref_dim a, nnref_dim b);
nnref_dim nnref_dim_min(struct nnref_validator *v, nnref_dim a, nnref_dim b);

/* a * factor + offset */
static inline nnref_dim nnref_dim_affine(struct nnref_validator *v, nnref_dim a, int64_t factor, int64_t offset)
{
    return nnref_dim_add(v, nnref_dim_mul(v, a, nnref_dim_of(factor)), nnref_dim_of(offset));
}

static inline nnref_dim nnref_dim_div_up(struct nnref_validator *v, nnref_dim a, int64_t divisor)
{
    return nnref_dim_div(v, nnref_dim_affine(v, a, 1, divisor - 1), nnref_dim_of(divisor));
}

/* The same for a divisor that may be unknown, or so large that adding it would overflow. */
static inline nnref_dim nnref_dim_div_up_by_dim(struct nnref_validator *v, nnref_dim a, nnref_dim divisor)
{
    return nnref_dim_affine(v, nnref_dim_div(v, nnref_dim_affine(v, a, 1, -1), divisor), 1, 1);
}

typedef enum nnref_truth { NNREF_FALSE, NNREF_TRUE, NNREF_OPEN } nnref_truth;

/* A claim is judged on the premise that the conditions listed so far hold. */
typedef struct nnref_claim {
    nnref_truth truth;
    const struct nnref_clause *clauses; /* the conditions of an open claim; they last until the next operator */
    bool by_conditions;                 /* it is false only because of conditions that were listed before */
} nnref_claim;

static inline nnref_claim nnref_claim_of(bool holds)
{
    return (nnref_claim){holds ? NNREF_TRUE : NNREF_FALSE, NULL};
}

nnref_claim nnref_eq(struct nnref_validator *v, nnref_dim a, nnref_dim b);
nnref_claim nnref_le(struct nnref_validator *v, nnref_dim a, nnref_dim b);
nnref_claim nnref_power_of_two(struct nnref_validator *v, nnref_dim a);
nnref_claim nnref_either(struct nnref_validator *v, nnref_claim a, nnref_claim b);
nnref_claim nnref_both(struct nnref_validator *v, nnref_claim a, nnref_claim b);

static inline nnref_claim nnref_is(struct nnref_validator *v, nnref_dim a, int64_t value)
{
    return nnref_eq(v, a, nnref_dim_of(value));
}

static inline nnref_claim nnref_at_least(struct nnref_validator *v, nnref_dim a, int64_t least)
{
    return nnref_le(v, nnref_dim_of(least), a);
}

static inline nnref_claim nnref_at_most(struct nnref_validator *v, nnref_dim a, int64_t most)
{
    return nnref_le(v, a, nnref_dim_of(most));
}

#endif
