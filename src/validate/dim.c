/* Arithmetic on sizes, and their names. */
#include "validate/dim.h"

#include "validate/expr.h"
#include "validate/validator.h"

/* Far above any tensor that can exist, and far enough below INT64_MAX to be compared with "to the end". */
#define LARGEST_SIZE (INT64_C(1) << 60)

/* What one of the caller's names stands for. */
typedef struct binding {
    nnref_dim dim;
    const char *origin; /* the tensor that had the name first */
} binding;

static const char *name_here(const nnref_job *job)
{
    return job->site.tensor ? job->site.tensor : "size";
}

nnref_dim nnref_dim_fresh(nnref_job *job, const char *tensor, int32_t axis, int64_t least)
{
    if (job->running) /* no rule will ask, and a loop would pile them up */
        return nnref_dim_poison();
    const char *name = nnref_arena_printf(&job->scratch, "%s.%" PRId32, tensor ? tensor : name_here(job), axis);
    return nnref_expr_symbol(job, name, nnref_between(least, LARGEST_SIZE));
}

static binding *binding_of(nnref_job *job, const char *name)
{
    return job->symbols && name ? nnref_table_find(&job->symbols->named, name) : NULL;
}

static nnref_dim give_name(nnref_job *job, const char *name, nnref_dim dim)
{
    nnref_symbols *symbols = nnref_symbols_of(job);
    binding fresh = {dim, job->site.tensor ? job->site.tensor : "a variable"};

    if (symbols)
        nnref_table_add(&job->arena, &symbols->named, nnref_arena_text(&job->arena, name), &fresh, sizeof fresh);
    return dim;
}

nnref_dim nnref_dim_bound_to(nnref_job *job, const char *name)
{
    const binding *bound = binding_of(job, name);

    return bound ? bound->dim : nnref_dim_poison();
}

void nnref_dim_tie(nnref_validator *v, const char *name, nnref_dim dim, const char *argument)
{
    nnref_job *job = v->job;

    if (!name || nnref_dim_is_poison(dim))
        return;
    binding *bound = binding_of(job, name);
    if (!bound)
        give_name(job, name, dim);
    else if (job->running && !nnref_dim_known(bound->dim))
        bound->dim = dim; /* a size that hung on data */
    else
        nnref_fail_unless(v, nnref_eq(v, dim, bound->dim), "dim.mismatch", argument, "%s is %s in %s, but %s in %s",
                          name, nnref_dim_text(v, bound->dim), bound->origin, nnref_dim_text(v, dim), job->site.tensor);
}

nnref_dim nnref_dim_named(nnref_job *job, const char *name)
{
    if (!name)
        return nnref_expr_symbol(job, nnref_arena_printf(&job->scratch, "%s.size", name_here(job)),
                                 nnref_between(0, LARGEST_SIZE));
    const binding *bound = binding_of(job, name);
    return bound ? bound->dim : give_name(job, name, nnref_expr_symbol(job, name, nnref_between(1, LARGEST_SIZE)));
}

/* The same symbol for the same key. */
static nnref_dim symbol_for(nnref_job *job, const char *key, const char *name, nnref_range range)
{
    nnref_symbols *symbols = nnref_symbols_of(job);

    if (!symbols)
        return nnref_dim_poison();
    const nnref_dim *found = nnref_table_find(&symbols->unique, key);
    if (found)
        return *found;
    nnref_dim symbol = nnref_expr_symbol(job, name, range);
    nnref_table_add(&job->arena, &symbols->unique, nnref_arena_text(&job->arena, key), &symbol, sizeof symbol);
    return symbol;
}

nnref_dim nnref_dim_element(nnref_job *job, const char *tensor, int64_t index, bool is_one_value)
{
    const char *name = nnref_arena_printf(&job->scratch, "%s[%" PRId64 "]", tensor, index);

    return is_one_value ? symbol_for(job, name, name, nnref_any_value())
                        : nnref_expr_symbol(job, name, nnref_any_value());
}

const char *nnref_dim_name(nnref_dim dim)
{
    return dim.expr ? dim.expr->name : NULL;
}

static nnref_range range_of(nnref_expr_kind op, nnref_dim a, nnref_dim b, bool given)
{
    return nnref_range_apply(op, nnref_expr_range(a, given), nnref_expr_range(b, given));
}

/* An operation with an unknown operand. A result too large to write becomes a symbol that keeps only its range. */
static nnref_dim unknown(nnref_validator *v, nnref_dim a, nnref_expr_kind op, nnref_dim b)
{
    if (nnref_dim_is_poison(a) || nnref_dim_is_poison(b))
        return nnref_dim_poison();
    nnref_dim result = nnref_expr_apply(v->job, op, a, b);
    if (nnref_dim_is_poison(result))
        result = symbol_for(v->job, nnref_text(v, "(%s)%c(%s)", nnref_dim_text(v, a), op, nnref_dim_text(v, b)),
                            nnref_text(v, "%s.size", name_here(v->job)), range_of(op, a, b, false));
    /* The factors of (H - 2)*(W - 2) say more of its sign than its terms do. */
    nnref_expr_learn(v->job, result, range_of(op, a, b, true));
    return result;
}

static nnref_dim checked(nnref_validator *v, nnref_dim a, nnref_expr_kind op, nnref_dim b, int64_t value, bool overflow)
{
    if (a.expr || b.expr)
        return unknown(v, a, op, b);
    if (nnref_fail_if(v, overflow, "size.overflow", NULL, "%" PRId64 " %c %" PRId64 " overflows", a.value, op, b.value))
        return nnref_dim_poison();
    return nnref_dim_of(value);
}

nnref_dim nnref_dim_add(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    int64_t sum;
    bool overflow = __builtin_add_overflow(a.value, b.value, &sum);

    return nnref_dim_is(a, 0) ? b : nnref_dim_is(b, 0) ? a : checked(v, a, NNREF_EXPR_SUM, b, sum, overflow);
}

nnref_dim nnref_dim_sub(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    int64_t difference;
    bool overflow = __builtin_sub_overflow(a.value, b.value, &difference);

    return nnref_dim_is(b, 0) ? a : checked(v, a, NNREF_EXPR_SUB, b, difference, overflow);
}

nnref_dim nnref_dim_mul(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    int64_t product;
    bool overflow = __builtin_mul_overflow(a.value, b.value, &product);

    return nnref_dim_is(a, 1) ? b : nnref_dim_is(b, 1) ? a : checked(v, a, NNREF_EXPR_MUL, b, product, overflow);
}

nnref_dim nnref_dim_div(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    if (!b.expr && b.value < 1)
        return nnref_dim_poison();
    return nnref_dim_is(b, 1) ? a
                              : checked(v, a, NNREF_EXPR_DIV, b, b.expr ? 0 : nnref_div_floor(a.value, b.value), false);
}

nnref_dim nnref_dim_mod(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    if (!b.expr && b.value < 1)
        return nnref_dim_poison();
    nnref_dim rest = checked(v, a, NNREF_EXPR_MOD, b, b.expr ? 0 : nnref_remainder(a.value, b.value), false);
    if (rest.expr && rest.expr->kind == NNREF_EXPR_MOD && !rest.expr->spelling)
        nnref_expr_edit(v->job, rest.expr)->spelling = nnref_atom_text(&v->job->arena, NNREF_EXPR_MOD, a, b);
    return rest;
}

nnref_dim nnref_dim_max(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    return checked(v, a, NNREF_EXPR_MAX, b, nnref_max(a.value, b.value), false);
}

nnref_dim nnref_dim_min(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    return checked(v, a, NNREF_EXPR_MIN, b, nnref_min(a.value, b.value), false);
}
