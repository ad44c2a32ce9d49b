#include "validate/expr.h"

#include <string.h>

static const nnref_expr poison = {.text = "?"};

nnref_dim nnref_dim_poison(void)
{
    return nnref_dim_from(&poison);
}

bool nnref_dim_is_poison(nnref_dim dim)
{
    return dim.expr == &poison;
}

nnref_symbols *nnref_symbols_of(nnref_job *job)
{
    if (!job->symbols)
        job->symbols = NNREF_NEW(&job->arena, nnref_symbols, 1);
    return job->symbols;
}

nnref_expr *nnref_expr_edit(nnref_job *job, const nnref_expr *expr)
{
    return job->symbols->exprs.items[expr->serial];
}

static int compare_factors(const nnref_term *a, const nnref_term *b)
{
    if (a->degree != b->degree)
        return a->degree > b->degree ? -1 : 1;
    for (size_t i = 0; i < a->degree; i++)
        if (a->factor[i] != b->factor[i])
            return a->factor[i]->serial < b->factor[i]->serial ? -1 : 1;
    return 0;
}

void nnref_poly_add(nnref_poly *poly, nnref_term term)
{
    nnref_term *at = poly->term, *end = poly->term + poly->count;

    while (at < end && compare_factors(at, &term) < 0)
        at++;
    if (at < end && compare_factors(at, &term) == 0) {
        poly->spilled |= __builtin_add_overflow(at->times, term.times, &at->times);
        if (at->times == 0) {
            memmove(at, at + 1, (size_t)(end - at - 1) * sizeof term);
            poly->count--;
        }
    } else if (term.times != 0 && poly->count == NNREF_MOST_TERMS) {
        poly->spilled = true;
    } else if (term.times != 0) {
        memmove(at + 1, at, (size_t)(end - at) * sizeof term);
        *at = term;
        poly->count++;
    }
}

/* Adds `by` times each term of `other`. */
static void add_multiple(nnref_poly *poly, const nnref_term *by, const nnref_poly *other)
{
    poly->spilled |= other->spilled;
    for (const nnref_term *t = other->term; t < other->term + other->count && !poly->spilled; t++) {
        nnref_term product = {.degree = by->degree + t->degree};
        if (product.degree > NNREF_MOST_FACTORS || __builtin_mul_overflow(by->times, t->times, &product.times)) {
            poly->spilled = true;
            return;
        }
        for (size_t i = 0, j = 0; i + j < product.degree;) {
            bool first = j == t->degree || (i < by->degree && by->factor[i]->serial < t->factor[j]->serial);
            product.factor[i + j] = first ? by->factor[i] : t->factor[j];
            i += first;
            j += !first;
        }
        nnref_poly_add(poly, product);
    }
}

nnref_poly nnref_poly_of(nnref_dim dim)
{
    nnref_poly poly = {.spilled = nnref_dim_is_poison(dim)};

    if (!dim.expr)
        nnref_poly_add(&poly, (nnref_term){dim.value});
    else if (dim.expr->kind != NNREF_EXPR_SUM && !poly.spilled)
        nnref_poly_add(&poly, (nnref_term){1, 1, {dim.expr}});
    for (size_t i = 0; dim.expr && i < dim.expr->n_terms; i++)
        poly.term[poly.count++] = dim.expr->terms[i];
    return poly;
}

/* The job's expression with this one's text, which is a copy of it if it is new. */
static nnref_dim intern(nnref_job *job, nnref_expr fresh)
{
    nnref_symbols *symbols = nnref_symbols_of(job);

    if (!symbols || (fresh.kind != NNREF_EXPR_SYMBOL && strlen(fresh.text) > NNREF_LONGEST_EXPR))
        return nnref_dim_poison();
    if (symbols->outer && --symbols->allowance < 0)
        return nnref_dim_poison();
    const nnref_expr *found = nnref_table_find(&symbols->exprs, fresh.text);
    if (!found && symbols->outer)
        found = nnref_table_find(&symbols->outer->exprs, fresh.text);
    if (found)
        return nnref_dim_from(found);
    fresh.serial = symbols->exprs.count + (symbols->outer ? symbols->outer->exprs.count : 0);
    fresh.text = nnref_arena_text(&job->arena, fresh.text);
    fresh.name = fresh.name ? nnref_arena_text(&job->arena, fresh.name) : fresh.text;
    fresh.terms = nnref_arena_copy(&job->arena, fresh.terms, fresh.n_terms, sizeof *fresh.terms);
    fresh.scale = fresh.core ? fresh.scale : 1;
    fresh.given = nnref_any_value();
    if (nnref_job_status(job) == NNREF_NO_MEMORY) /* a text that was cut short must not stand for it */
        return nnref_dim_poison();
    nnref_expr *expr = nnref_table_add(&job->arena, &symbols->exprs, fresh.text, &fresh, sizeof fresh);
    if (!expr)
        return nnref_dim_poison();
    expr->core = fresh.core ? fresh.core : expr;
    return nnref_dim_from(expr);
}

static bool is_usable(const nnref_poly *poly)
{
    for (size_t i = 0; i < poly->count; i++)
        if (poly->term[i].degree > 0 && poly->term[i].times == INT64_MIN) /* which cannot be negated */
            return false;
    return !poly->spilled;
}

/* False if the core is past the bounds. */
static bool find_core(nnref_job *job, const nnref_poly *poly, nnref_expr *fresh)
{
    nnref_poly core = *poly;

    if (core.term[core.count - 1].degree == 0)
        fresh->offset = core.term[--core.count].times;
    for (size_t i = 0; i < core.count; i++)
        fresh->scale = nnref_gcd(fresh->scale, core.term[i].times);
    fresh->scale *= core.term[0].times < 0 ? -1 : 1;
    if (fresh->scale == 0 || (fresh->scale == 1 && fresh->offset == 0))
        return true;
    for (size_t i = 0; i < core.count; i++)
        core.term[i].times /= fresh->scale;
    fresh->core = nnref_poly_dim(job, &core).expr;
    return !nnref_dim_is_poison(nnref_dim_from(fresh->core));
}

nnref_dim nnref_poly_dim(nnref_job *job, const nnref_poly *poly)
{
    const nnref_term *first = poly->term;
    nnref_expr fresh = {NNREF_EXPR_SUM, .terms = poly->term, .n_terms = poly->count};

    if (!is_usable(poly))
        return nnref_dim_poison();
    if (poly->count == 0 || first->degree == 0)
        return nnref_dim_of(poly->count ? first->times : 0);
    if (poly->count == 1 && first->degree == 1 && first->times == 1)
        return nnref_dim_from(first->factor[0]);
    fresh.text = nnref_poly_text(&job->scratch, poly);
    return find_core(job, poly, &fresh) ? intern(job, fresh) : nnref_dim_poison();
}

nnref_dim nnref_expr_symbol(nnref_job *job, const char *name, nnref_range range)
{
    nnref_symbols *symbols = nnref_symbols_of(job);
    nnref_expr fresh = {NNREF_EXPR_SYMBOL, .text = nnref_symbol_text(&job->scratch, name), .name = name, .own = range};

    while (symbols && nnref_table_find(&symbols->exprs, fresh.text) && !job->scratch.failed) {
        fresh.name = nnref_arena_printf(&job->scratch, "%s#%zu", name, ++symbols->renamed + 1);
        fresh.text = nnref_symbol_text(&job->scratch, fresh.name);
    }
    return intern(job, fresh);
}

nnref_dim nnref_expr_atom(nnref_job *job, nnref_expr_kind kind, nnref_dim a, nnref_dim b)
{
    if (nnref_dim_is_poison(a) || nnref_dim_is_poison(b))
        return nnref_dim_poison();
    return intern(job, (nnref_expr){kind, .text = nnref_atom_text(&job->scratch, kind, a, b), .a = a, .b = b});
}

nnref_dim nnref_expr_sum(nnref_job *job, int64_t j, nnref_dim a, int64_t k, nnref_dim b)
{
    nnref_poly sum = {0}, part = nnref_poly_of(a);

    add_multiple(&sum, &(nnref_term){j}, &part);
    part = nnref_poly_of(b);
    add_multiple(&sum, &(nnref_term){k}, &part);
    return nnref_poly_dim(job, &sum);
}

nnref_dim nnref_expr_product(nnref_job *job, nnref_dim a, nnref_dim b)
{
    nnref_poly left = nnref_poly_of(a), right = nnref_poly_of(b), product = {.spilled = left.spilled};

    for (size_t i = 0; i < left.count; i++)
        add_multiple(&product, &left.term[i], &right);
    return nnref_poly_dim(job, &product);
}

static bool divide_term(const nnref_term *a, const nnref_term *b, nnref_term *quotient)
{
    size_t matched = 0;

    if (a->times == INT64_MIN || a->times % b->times != 0)
        return false;
    *quotient = (nnref_term){a->times / b->times};
    for (size_t i = 0; i < a->degree; i++) {
        if (matched < b->degree && a->factor[i] == b->factor[matched])
            matched++;
        else
            quotient->factor[quotient->degree++] = a->factor[i];
    }
    return matched == b->degree;
}

nnref_dim nnref_expr_exact(nnref_job *job, nnref_dim a, nnref_dim b)
{
    nnref_poly rest = nnref_poly_of(a), divisor = nnref_poly_of(b), quotient = {0};
    nnref_term step;

    if (divisor.count == 0)
        return nnref_dim_poison();
    while (rest.count > 0 && !quotient.spilled && divide_term(rest.term, divisor.term, &step)) {
        nnref_poly_add(&quotient, step);
        step.times = -step.times;
        add_multiple(&rest, &step, &divisor);
        quotient.spilled |= rest.spilled;
    }
    return rest.count == 0 && !rest.spilled ? nnref_poly_dim(job, &quotient) : nnref_dim_poison();
}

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

nnref_range nnref_expr_range(nnref_dim dim, bool given)
{
    const nnref_expr *e = dim.expr;

    if (!e || nnref_dim_is_poison(dim))
        return e ? nnref_any_value() : nnref_range_of(dim.value);
    nnref_range range = e->own;
    if (e->kind == NNREF_EXPR_SUM)
        range = sum_range(e, given);
    else if (e->kind != NNREF_EXPR_SYMBOL)
        range = nnref_range_apply(e->kind, nnref_expr_range(e->a, given), nnref_expr_range(e->b, given));
    if (!given)
        return range;
    nnref_range scaled = nnref_range_mul(e->core->given, nnref_range_of(e->scale));
    return nnref_range_meet(range, nnref_range_add(scaled, nnref_range_of(e->offset)));
}
