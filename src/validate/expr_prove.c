/* What can be shown of an expression, and the canonical forms of maxima and minima, which need that. */
#include "validate/expr.h"

/* How many atoms a proof may take apart, one inside another. */
enum { DEEPEST_PROOF = 4 };

static bool is_loosenable(const nnref_expr *atom)
{
    return atom->kind == NNREF_EXPR_MAX || atom->kind == NNREF_EXPR_MIN ||
           (atom->kind == NNREF_EXPR_DIV && !atom->b.expr);
}

/* Ranges alone miss that H/2 <= H. So the newest quotient, maximum or minimum is put in terms of its operands. */
static bool never_negative(nnref_job *job, nnref_dim dim, bool given, int depth)
{
    nnref_range range = nnref_expr_range(dim, given);
    const nnref_term *last = NULL;

    if (range.low >= 0 || range.high < 0 || depth == 0 || !dim.expr)
        return range.low >= 0;
    for (size_t i = 0; i < dim.expr->n_terms; i++)
        if (dim.expr->terms[i].degree == 1 && is_loosenable(dim.expr->terms[i].factor[0]))
            last = &dim.expr->terms[i];
    if (!last)
        return false;
    const nnref_expr *atom = last->factor[0];
    nnref_dim others = nnref_expr_sum(job, 1, dim, -last->times, nnref_dim_from(atom));
    if (atom->kind == NNREF_EXPR_DIV) { /* d * (x/d) = x - x % d, and y >= 0 if d * y + d - 1 >= 0 */
        int64_t d = atom->b.value;
        nnref_dim multiple = nnref_expr_sum(job, 1, atom->a, -1, nnref_expr_mod(job, atom->a, atom->b));
        others = nnref_expr_sum(job, d, others, 1, nnref_dim_of(d - 1));
        return never_negative(job, nnref_expr_sum(job, 1, others, last->times, multiple), given, depth - 1);
    }
    bool one_will_do = (atom->kind == NNREF_EXPR_MAX) == (last->times > 0);
    if (never_negative(job, nnref_expr_sum(job, 1, others, last->times, atom->a), given, depth - 1) == one_will_do)
        return one_will_do;
    return never_negative(job, nnref_expr_sum(job, 1, others, last->times, atom->b), given, depth - 1);
}

bool nnref_expr_proves_le(nnref_job *job, nnref_dim a, nnref_dim b, bool given)
{
    nnref_range left = nnref_expr_range(a, given), right = nnref_expr_range(b, given);

    if (!a.expr && !b.expr)
        return a.value <= b.value;
    /* No size is outside int64_t, so those bounds hold whatever else is known. */
    if (left.high <= right.low || nnref_dim_is(a, INT64_MIN) || nnref_dim_is(b, INT64_MAX))
        return true;
    return never_negative(job, nnref_expr_sum(job, 1, b, -1, a), given, DEEPEST_PROOF);
}

static void narrow(nnref_job *job, const nnref_expr *core, nnref_range range)
{
    nnref_expr_edit(job, core)->given = nnref_range_meet(core->given, range);
}

void nnref_expr_learn(nnref_job *job, nnref_dim dim, nnref_range range)
{
    if (!dim.expr || nnref_dim_is_poison(dim))
        return;
    const nnref_expr *core = dim.expr->core;
    narrow(job, core, nnref_range_solve(range, dim.expr->scale, dim.expr->offset));
    if (core->kind != NNREF_EXPR_MOD || core->b.expr || core->b.value > INT32_MAX ||
        core->given.low != core->given.high)
        return;
    const nnref_expr *dividend = core->a.expr;
    int64_t step = core->b.value;
    if (dividend->scale == 1)
        narrow(job, dividend->core,
               (nnref_range){INT64_MIN, INT64_MAX, step, nnref_remainder(core->given.low - dividend->offset, step)});
}

/* The operands of nested maxima, or minima: oldest first and a number last, without those that another dominates. */
typedef struct operands {
    nnref_expr_kind kind;
    size_t count;
    nnref_dim at[NNREF_MOST_TERMS];
} operands;

static bool dominates(nnref_job *job, const operands *r, nnref_dim a, nnref_dim b)
{
    return r->kind == NNREF_EXPR_MAX ? nnref_expr_proves_le(job, b, a, false) : nnref_expr_proves_le(job, a, b, false);
}

static bool enter(nnref_job *job, operands *r, nnref_dim dim)
{
    size_t kept = 0;

    if (dim.expr && dim.expr->kind == r->kind)
        return enter(job, r, dim.expr->a) && enter(job, r, dim.expr->b);
    for (size_t i = 0; i < r->count; i++)
        if (dominates(job, r, r->at[i], dim))
            return true;
    for (size_t i = 0; i < r->count; i++)
        if (!dominates(job, r, dim, r->at[i]))
            r->at[kept++] = r->at[i];
    if (kept == NNREF_MOST_TERMS)
        return false;
    r->count = kept + 1;
    for (; kept > 0 && dim.expr && (!r->at[kept - 1].expr || r->at[kept - 1].expr->serial > dim.expr->serial); kept--)
        r->at[kept] = r->at[kept - 1];
    r->at[kept] = dim;
    return true;
}

static nnref_dim extreme(nnref_job *job, nnref_expr_kind kind, nnref_dim a, nnref_dim b)
{
    operands r = {kind};

    if (!enter(job, &r, a) || !enter(job, &r, b))
        return nnref_dim_poison();
    for (size_t i = 1; i < r.count; i++)
        r.at[0] = nnref_expr_atom(job, kind, r.at[0], r.at[i]);
    return r.at[0];
}

nnref_dim nnref_expr_apply(nnref_job *job, nnref_expr_kind op, nnref_dim a, nnref_dim b)
{
    switch (op) {
    case NNREF_EXPR_SUM:
    case NNREF_EXPR_SUB:
        return nnref_expr_sum(job, 1, a, op == NNREF_EXPR_SUM ? 1 : -1, b);
    case NNREF_EXPR_MUL:
        return nnref_expr_product(job, a, b);
    case NNREF_EXPR_DIV:
        return nnref_expr_div(job, a, b);
    case NNREF_EXPR_MOD:
        return nnref_expr_mod(job, a, b);
    default:
        return extreme(job, op, a, b);
    }
}
