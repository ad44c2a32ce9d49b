#include "validate/dim.h"

#include "validate/validator.h"

/* An unknown size has a name, or only an identity. Arithmetic on one gives a new unknown. */
typedef struct nnref_expr {
    const char *name;
} nnref_expr;

static const nnref_expr poison = {NULL};

nnref_dim nnref_dim_poison(void)
{
    return (nnref_dim){0, &poison};
}

bool nnref_dim_is_poison(nnref_dim dim)
{
    return dim.expr == &poison;
}

nnref_dim nnref_dim_named(nnref_job *job, const char *name)
{
    const nnref_expr *expr = nnref_arena_copy(&job->arena, &(nnref_expr){name}, 1, sizeof *expr);

    return (nnref_dim){0, expr ? expr : &poison};
}

const char *nnref_dim_name(nnref_dim dim)
{
    return dim.expr ? dim.expr->name : NULL;
}

const char *nnref_dim_text(nnref_validator *v, nnref_dim dim)
{
    if (!dim.expr)
        return nnref_text(v, "%" PRId64, dim.value);
    return dim.expr->name ? dim.expr->name : "?";
}

static bool any_poison(nnref_dim a, nnref_dim b)
{
    return nnref_dim_is_poison(a) || nnref_dim_is_poison(b);
}

static bool same(nnref_dim a, nnref_dim b)
{
    if (!a.expr || !b.expr)
        return a.expr == b.expr && a.value == b.value;
    return a.expr == b.expr || (a.expr->name && b.expr->name && strcmp(a.expr->name, b.expr->name) == 0);
}

static nnref_dim outcome(nnref_validator *v, nnref_dim a, char operation, nnref_dim b, int64_t value, bool overflow)
{
    if (any_poison(a, b))
        return nnref_dim_poison();
    if (a.expr || b.expr)
        return nnref_dim_named(v->job, NULL);
    if (nnref_fail_if(v, overflow, "size.overflow", NULL, "%" PRId64 " %c %" PRId64 " overflows", a.value, operation,
                      b.value))
        return nnref_dim_poison();
    return nnref_dim_of(value);
}

nnref_dim nnref_dim_add(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    int64_t sum;
    bool overflow = __builtin_add_overflow(a.value, b.value, &sum);

    return nnref_dim_is(a, 0) ? b : nnref_dim_is(b, 0) ? a : outcome(v, a, '+', b, sum, overflow);
}

nnref_dim nnref_dim_sub(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    int64_t difference;
    bool overflow = __builtin_sub_overflow(a.value, b.value, &difference);

    return nnref_dim_is(b, 0) ? a : outcome(v, a, '-', b, difference, overflow);
}

nnref_dim nnref_dim_mul(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    int64_t product;
    bool overflow = __builtin_mul_overflow(a.value, b.value, &product);

    return nnref_dim_is(a, 1) ? b : nnref_dim_is(b, 1) ? a : outcome(v, a, '*', b, product, overflow);
}

nnref_dim nnref_dim_div(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    if (!b.expr && b.value <= 1)
        return b.value == 1 ? a : nnref_dim_poison();
    return outcome(v, a, '/', b, b.expr ? 0 : nnref_div_floor(a.value, b.value), false);
}

nnref_dim nnref_dim_mod(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    if (!b.expr && b.value <= 1)
        return b.value == 1 ? nnref_dim_of(0) : nnref_dim_poison();
    int64_t remainder = b.expr ? 0 : a.value % b.value;
    return outcome(v, a, '%', b, remainder < 0 ? remainder + b.value : remainder, false);
}

nnref_dim nnref_dim_max(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    return same(a, b) ? a : outcome(v, a, ',', b, nnref_max(a.value, b.value), false);
}

static nnref_claim relation(nnref_validator *v, nnref_dim a, const char *sign, nnref_dim b, bool holds)
{
    if (any_poison(a, b) || same(a, b))
        return nnref_claim_of(true);
    if (!a.expr && !b.expr)
        return nnref_claim_of(holds);
    return (nnref_claim){NNREF_OPEN, nnref_text(v, "%s %s %s", nnref_dim_text(v, a), sign, nnref_dim_text(v, b))};
}

nnref_claim nnref_eq(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    return relation(v, a, "==", b, false);
}

nnref_claim nnref_le(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    return relation(v, a, "<=", b, a.value <= b.value);
}

nnref_claim nnref_power_of_two(nnref_validator *v, nnref_dim a)
{
    if (a.expr && !nnref_dim_is_poison(a))
        return (nnref_claim){NNREF_OPEN, nnref_text(v, "%s is a power of two", nnref_dim_text(v, a))};
    return nnref_claim_of(a.expr || (a.value > 0 && (a.value & (a.value - 1)) == 0));
}

nnref_claim nnref_either(nnref_validator *v, nnref_claim a, nnref_claim b)
{
    if (a.truth == NNREF_OPEN && b.truth == NNREF_OPEN)
        return (nnref_claim){NNREF_OPEN, nnref_text(v, "%s or %s", a.text, b.text)};
    return a.truth == NNREF_TRUE || b.truth == NNREF_FALSE ? a : b;
}

nnref_claim nnref_both(nnref_validator *v, nnref_claim a, nnref_claim b)
{
    if (a.truth == NNREF_OPEN && b.truth == NNREF_OPEN)
        return (nnref_claim){NNREF_OPEN, nnref_text(v, "(%s) and (%s)", a.text, b.text)};
    return a.truth == NNREF_FALSE || b.truth == NNREF_TRUE ? a : b;
}
