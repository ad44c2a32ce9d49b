/* Unknown sizes as canonical expressions: polynomials over atoms, which are symbols, quotients, remainders, maxima and
 * minima. A job holds each expression once, so equal ones are the same pointer and the same text.
 *
 * An expression is bounded in terms, degree and text, so that each step takes constant time. Here, a result past those
 * bounds is poison, as is whatever is computed from it; dim.c makes an opaque unknown of it. */
#ifndef NNREF_VALIDATE_EXPR_H
#define NNREF_VALIDATE_EXPR_H

#include "base/table.h"
#include "validate/dim.h"
#include "validate/range.h"

enum { NNREF_MOST_TERMS = 16, NNREF_MOST_FACTORS = 8, NNREF_LONGEST_EXPR = 400 };

typedef struct nnref_expr nnref_expr;

/* A coefficient times atoms, which are in the order of their making. */
typedef struct nnref_term {
    int64_t times;
    size_t degree;
    const nnref_expr *factor[NNREF_MOST_FACTORS];
} nnref_term;

/* Terms of higher degree come first, so a constant is last. All zeros is 0. */
typedef struct nnref_poly {
    size_t count;
    bool spilled; /* past the bounds */
    nnref_term term[NNREF_MOST_TERMS];
} nnref_poly;

struct nnref_expr {
    nnref_expr_kind kind;
    size_t serial;
    const char *text;
    const char *name;     /* a symbol's, without the quotes that its text may have; else the text */
    const char *spelling; /* of a remainder: as a rule first wrote it, which a condition follows */
    nnref_dim a, b;       /* of the kinds with two operands */
    const nnref_term *terms;
    size_t n_terms;
    /* It equals scale * core + offset. A core has no constant, no common divisor and a positive first term. */
    const nnref_expr *core;
    int64_t scale, offset;
    nnref_range own;   /* of a symbol */
    nnref_range given; /* of a core: what follows from the conditions so far */
};

/* What a job knows of unknown sizes. */
typedef struct nnref_symbols {
    nnref_table exprs;  /* by their text, in the order of their serials */
    nnref_table named;  /* what the caller's names stand for; see dim.c */
    nnref_table unique; /* of nnref_dim: symbols that are made once for a key */
    nnref_names stated; /* the conditions so far, each with its rule's verdict */
    size_t renamed;     /* symbols whose name was taken */
    /* NULL, or another job's, whose expressions this one uses and never changes. Its conditions do not count here. */
    const struct nnref_symbols *outer;
    int64_t allowance; /* with `outer`, the expressions that may still be formed; below 0, each is poison */
} nnref_symbols;

/* NULL if memory is short. */
nnref_symbols *nnref_symbols_of(nnref_job *job);

static inline nnref_dim nnref_dim_from(const nnref_expr *expr)
{
    return (nnref_dim){0, expr};
}

static inline bool nnref_dim_same(nnref_dim a, nnref_dim b)
{
    return a.expr == b.expr && (a.expr || a.value == b.value);
}

/* The job's own copy, in which `given` and `spelling` may be changed. */
nnref_expr *nnref_expr_edit(nnref_job *job, const nnref_expr *expr);

/* expr.c: polynomials, and the making of expressions. */

nnref_poly nnref_poly_of(nnref_dim dim);
void nnref_poly_add(nnref_poly *poly, nnref_term term);
nnref_dim nnref_poly_dim(nnref_job *job, const nnref_poly *poly);

/* A new symbol. If the name is taken, it gets a number. */
nnref_dim nnref_expr_symbol(nnref_job *job, const char *name, nnref_range range);
/* An atom as it stands, without simplifying. */
nnref_dim nnref_expr_atom(nnref_job *job, nnref_expr_kind kind, nnref_dim a, nnref_dim b);
/* j * a + k * b */
nnref_dim nnref_expr_sum(nnref_job *job, int64_t j, nnref_dim a, int64_t k, nnref_dim b);
nnref_dim nnref_expr_product(nnref_job *job, nnref_dim a, nnref_dim b);
/* a / b if the polynomials divide without a remainder; else poison. */
nnref_dim nnref_expr_exact(nnref_job *job, nnref_dim a, nnref_dim b);

/* With `given`, here and below, the conditions so far are taken to hold. */
nnref_range nnref_expr_range(nnref_dim dim, bool given);

/* expr_divide.c. A divisor is at least 1. */

nnref_dim nnref_expr_div(nnref_job *job, nnref_dim a, nnref_dim b);
nnref_dim nnref_expr_mod(nnref_job *job, nnref_dim a, nnref_dim b);

/* expr_prove.c */

/* Any operation, in its canonical form. */
nnref_dim nnref_expr_apply(nnref_job *job, nnref_expr_kind op, nnref_dim a, nnref_dim b);
/* Whether a <= b can be shown. */
bool nnref_expr_proves_le(nnref_job *job, nnref_dim a, nnref_dim b, bool given);
/* Notes that the conditions so far keep a size within the bounds of `range`. */
void nnref_expr_learn(nnref_job *job, nnref_dim dim, nnref_range range);

/* claim.c: the conditions of an open claim, joined by "and". */
const char *nnref_claim_text(struct nnref_validator *v, nnref_claim claim);

/* expr_text.c */

const char *nnref_symbol_text(nnref_arena *arena, const char *name);
const char *nnref_atom_text(nnref_arena *arena, nnref_expr_kind kind, nnref_dim a, nnref_dim b);
const char *nnref_poly_text(nnref_arena *arena, const nnref_poly *poly);

#endif
