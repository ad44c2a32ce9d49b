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

nnref_dim nnref_dim_poison(void);
bool nnref_dim_is_poison(nnref_dim dim);
/* An unknown size. Equal names are equal sizes; NULL gives one that is like no other. */
nnref_dim nnref_dim_named(nnref_job *job, const char *name);
/* An unknown size in words, or NULL. */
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

/* a * factor + offset */
static inline nnref_dim nnref_dim_affine(struct nnref_validator *v, nnref_dim a, int64_t factor, int64_t offset)
{
    return nnref_dim_add(v, nnref_dim_mul(v, a, nnref_dim_of(factor)), nnref_dim_of(offset));
}

typedef enum nnref_truth { NNREF_FALSE, NNREF_TRUE, NNREF_OPEN } nnref_truth;

typedef struct nnref_claim {
    nnref_truth truth;
    const char *text; /* of an open claim; it lasts until the next operator */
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
