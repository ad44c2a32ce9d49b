/* What can be shown of an expression. */
#include "core/number.h"
#include "validate/expr.h"

/* How many atoms a proof may take apart, one inside another. */
enum { DEEPEST_PROOF = 4 };

static nnref_range sum_range(const nnref_expr *e, bool given)
{
    nnref_range sum = nnref_range_of(0);

    for (const nnref_term *t = e->terms; t < e->terms + e->n_terms; t++) {
        nnref_range product = nnref_range_of(t->times);
        for (size_t i = 0; i < t->degree; i++)
            product = nnref_range_mul(product, nnref_expr_range(nnref_dim_from(t->factor[i]), given));
        sum = nnref_range_add(sum, product);
    }
    return sum;
}

static nnref_range range_from_parts(const nnref_expr *e, bool given)
{
    if (e->kind == NNREF_EXPR_SYMBOL || e->kind == NNREF_EXPR_SUM)
        return e->kind == NNREF_EXPR_SUM ? sum_range(e, given) : e->own;
    nnref_range a = nnref_expr_range(e->a, given), b = nnref_expr_range(e->b, given);
    switch (e->kind) {
    case NNREF_EXPR_DIV:
        return nnref_range_div(a, b);
    case NNREF_EXPR_MOD:
        return nnref_range_mod(a, b);
    case NNREF_EXPR_MAX:
        return nnref_between(nnref_max(a.low, b.low), nnref_max(a.high, b.high));
    default:
        return nnref_between(nnref_min(a.low, b.low), nnref_min(a.high, b.high));
    }
}

nnref_range nnref_expr_range(nnref_dim dim, bool given)
{
    const nnref_expr *e = dim.expr;

    if (!e || nnref_dim_is_poison(dim))
        return e ? nnref_any_value() : nnref_range_of(dim.value);
    nnref_range range = range_from_parts(e, given);
    if (!given)
        return range;
    nnref_range scaled = nnref_range_mul(e->core->given, nnref_range_of(e->scale));
    return nnref_range_meet(range, nnref_range_add(scaled, nnref_range_of(e->offset)));
}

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
