/* Expressions as people write them. *, / and % bind alike, from the left, and / rounds down. */
#include <string.h>

#include "base/words.h"
#include "validate/expr.h"
#include "validate/validator.h"

static bool is_plain(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!nnref_is_letter(*c) && *c != '_' && (c == name || !strchr("0123456789.[]#", *c)))
            return false;
    return *name != '\0';
}

/* Quotes keep a name such as `a + b` from reading as an expression. One inside is doubled. */
const char *nnref_symbol_text(nnref_arena *arena, const char *name)
{
    if (is_plain(name))
        return name;
    char *text = NNREF_NEW(arena, char, 2 * strlen(name) + 3), *end = text;
    if (!text)
        return "";
    *end++ = '\'';
    for (; *name; name++) {
        if (*name == '\'')
            *end++ = '\'';
        *end++ = *name;
    }
    *end = '\'';
    return text;
}

static bool is_division(const nnref_expr *expr)
{
    return expr->kind == NNREF_EXPR_DIV || expr->kind == NNREF_EXPR_MOD;
}

static const char *enclosed(nnref_arena *arena, nnref_dim dim, bool parentheses)
{
    if (!dim.expr)
        return nnref_arena_printf(arena, dim.value < 0 && parentheses ? "(%" PRId64 ")" : "%" PRId64, dim.value);
    return parentheses ? nnref_arena_printf(arena, "(%s)", dim.expr->text) : dim.expr->text;
}

const char *nnref_atom_text(nnref_arena *arena, nnref_expr_kind kind, nnref_dim a, nnref_dim b)
{
    if (kind == NNREF_EXPR_MAX || kind == NNREF_EXPR_MIN)
        return nnref_arena_printf(arena, "%s(%s, %s)", kind == NNREF_EXPR_MAX ? "max" : "min",
                                  enclosed(arena, a, false), enclosed(arena, b, false));
    bool loose_a = !a.expr || a.expr->kind == NNREF_EXPR_SUM || is_division(a.expr);
    bool loose_b = b.expr && (b.expr->kind == NNREF_EXPR_SUM || is_division(b.expr));
    return nnref_arena_printf(arena, "%s%s%s", enclosed(arena, a, loose_a), kind == NNREF_EXPR_DIV ? "/" : " % ",
                              enclosed(arena, b, loose_b));
}

static const char *append_term(nnref_arena *arena, const char *text, const nnref_term *term)
{
    bool negative = term->times < 0;
    uint64_t times = negative ? -(uint64_t)term->times : (uint64_t)term->times;
    bool alone = times == 1 && term->degree == 1 && (*text || !negative), counted = times != 1 || term->degree == 0;

    text = nnref_arena_printf(arena, "%s%s", text, *text ? (negative ? " - " : " + ") : negative ? "-" : "");
    if (counted)
        text = nnref_arena_printf(arena, "%s%" PRIu64, text, times);
    for (size_t i = 0; i < term->degree; i++)
        text = nnref_arena_printf(
            arena, "%s%s%s", text, i || counted ? "*" : "",
            enclosed(arena, nnref_dim_from(term->factor[i]), !alone && is_division(term->factor[i])));
    return text;
}

/* The first positive term leads, so that a difference reads 5 - H. */
const char *nnref_poly_text(nnref_arena *arena, const nnref_poly *poly)
{
    size_t lead = 0;

    if (poly->count == 0)
        return "0";
    while (lead < poly->count && poly->term[lead].times < 0)
        lead++;
    const char *text = lead < poly->count ? append_term(arena, "", &poly->term[lead]) : "";
    for (size_t i = 0; i < poly->count; i++)
        if (i != lead)
            text = append_term(arena, text, &poly->term[i]);
    return text;
}

const char *nnref_dim_text(nnref_validator *v, nnref_dim dim)
{
    return dim.expr ? dim.expr->text : nnref_text(v, "%" PRId64, dim.value);
}
