/* The canonical forms of quotients and remainders. None relies on a condition, so that the same
 * arithmetic gives the same expression anywhere in a graph. */
#include "validate/expr.h"

static nnref_dim plus(nnref_job *job, nnref_dim a, int64_t constant)
{
    return nnref_expr_sum(job, 1, a, 1, nnref_dim_of(constant));
}

/* An atom, or its value if the operands' ranges leave it only one. */
static nnref_dim atom_or_value(nnref_job *job, nnref_expr_kind kind, nnref_dim a, nnref_dim b)
{
    nnref_dim atom = nnref_expr_atom(job, kind, a, b);
    nnref_range range = nnref_expr_range(atom, false);

    return range.low == range.high ? nnref_dim_of(range.low) : atom;
}

/* A quotient by a number that is one of the terms, as it stands; else NULL. */
static const nnref_expr *inner_quotient(nnref_dim dim)
{
    nnref_poly poly = nnref_poly_of(dim);

    for (const nnref_term *t = poly.term; t < poly.term + poly.count; t++)
        if (t->times == 1 && t->degree == 1 && t->factor[0]->kind == NNREF_EXPR_DIV && !t->factor[0]->b.expr)
            return t->factor[0];
    return NULL;
}

static nnref_dim quotient(nnref_job *job, nnref_dim a, int64_t divisor);

/* The same, where the divisor divides no term but the constant. That ends up above -divisor and at most 0. */
static nnref_dim proper_quotient(nnref_job *job, nnref_dim a, int64_t divisor)
{
    const nnref_expr *e = a.expr, *inner = inner_quotient(a);
    int64_t common = nnref_gcd(e->scale, divisor), both;

    if (e->scale < 0) /* -x/d = -((x + d - 1)/d) */
        return nnref_expr_product(job, nnref_dim_of(-1),
                                  quotient(job, nnref_expr_sum(job, -1, a, 1, nnref_dim_of(divisor - 1)), divisor));
    if (common > 1)
        return quotient(job,
                        nnref_expr_sum(job, e->scale / common, nnref_dim_from(e->core), 1,
                                       nnref_dim_of(nnref_div_floor(e->offset, common))),
                        divisor / common);
    if (inner && !__builtin_mul_overflow(inner->b.value, divisor, &both)) { /* (x/c + y)/d = (x + c*y)/(c*d) */
        nnref_dim others = nnref_expr_sum(job, 1, a, -1, nnref_dim_from(inner));
        return quotient(job, nnref_expr_sum(job, 1, inner->a, inner->b.value, others), both);
    }
    int64_t whole = nnref_div_ceil(e->offset, divisor);
    nnref_dim dividend = nnref_expr_sum(job, 1, a, -divisor, nnref_dim_of(whole));
    return plus(job, atom_or_value(job, NNREF_EXPR_DIV, dividend, nnref_dim_of(divisor)), whole);
}

static nnref_dim quotient(nnref_job *job, nnref_dim a, int64_t divisor)
{
    nnref_poly poly = nnref_poly_of(a), whole = {0};

    for (size_t i = 0; i < poly.count; i++) {
        nnref_term term = poly.term[i];
        term.times = term.degree > 0 && term.times % divisor == 0 ? term.times / divisor : 0;
        nnref_poly_add(&whole, term);
    }
    nnref_dim part = nnref_poly_dim(job, &whole), rest = nnref_expr_sum(job, 1, a, -divisor, part);
    if (nnref_dim_is_poison(rest))
        return rest;
    rest = rest.expr ? proper_quotient(job, rest, divisor) : nnref_dim_of(nnref_div_floor(rest.value, divisor));
    return nnref_expr_sum(job, 1, part, 1, rest);
}

/* Each coefficient becomes the least that leaves the same remainder. */
static nnref_dim reduced(nnref_job *job, nnref_dim a, int64_t divisor)
{
    nnref_poly poly = nnref_poly_of(a), rest = {.spilled = poly.spilled};

    for (size_t i = 0; i < poly.count; i++) {
        nnref_term term = poly.term[i];
        term.times = nnref_remainder(term.times, divisor);
        term.times -= term.times > (term.degree > 0 ? divisor / 2 : 0) ? divisor : 0;
        nnref_poly_add(&rest, term);
    }
    return nnref_poly_dim(job, &rest);
}

static nnref_dim rest_of(nnref_job *job, nnref_dim a, int64_t divisor)
{
    a = reduced(job, a, divisor);
    if (!a.expr || nnref_dim_is_poison(a))
        return a.expr ? a : nnref_dim_of(nnref_remainder(a.value, divisor));
    int64_t common = nnref_gcd(a.expr->scale, divisor), odd = nnref_remainder(a.expr->offset, common);
    if (common == 1)
        return atom_or_value(job, NNREF_EXPR_MOD, a, nnref_dim_of(divisor));
    return nnref_expr_sum(job, common, rest_of(job, quotient(job, a, common), divisor / common), 1, nnref_dim_of(odd));
}

/* Takes the unknown part of a divisor out of both, if it divides the dividend too. Gives that part, or 1. */
static nnref_dim cancel(nnref_job *job, nnref_dim *a, nnref_dim *b)
{
    if (!b->expr || b->expr->scale <= 0)
        return nnref_dim_of(1);
    int64_t number = b->expr->offset == INT64_MIN ? 1 : nnref_gcd(b->expr->scale, b->expr->offset);
    nnref_dim part = nnref_expr_exact(job, *b, nnref_dim_of(number)), rest = nnref_expr_exact(job, *a, part);
    if (nnref_dim_is_poison(rest))
        return nnref_dim_of(1);
    *a = rest;
    *b = nnref_dim_of(number);
    return part;
}

nnref_dim nnref_expr_div(nnref_job *job, nnref_dim a, nnref_dim b)
{
    cancel(job, &a, &b);
    return b.expr ? atom_or_value(job, NNREF_EXPR_DIV, a, b) : quotient(job, a, b.value);
}

nnref_dim nnref_expr_mod(nnref_job *job, nnref_dim a, nnref_dim b)
{
    nnref_dim part = cancel(job, &a, &b);

    return b.expr ? atom_or_value(job, NNREF_EXPR_MOD, a, b) : nnref_expr_product(job, part, rest_of(job, a, b.value));
}
