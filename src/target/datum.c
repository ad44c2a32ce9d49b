#include "target/datum.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/words.h"

enum { BYTES_A_STEP = 32, MOST_SHOWN_ITEMS = 64 };

const struct nnref_sign_row nnref_signs[NNREF_N_SIGNS] = {
    [NNREF_SIGN_OR] = {"or", NNREF_GRIP_OR},      [NNREF_SIGN_AND] = {"and", NNREF_GRIP_AND},
    [NNREF_SIGN_EQ] = {"==", NNREF_GRIP_COMPARE}, [NNREF_SIGN_NE] = {"!=", NNREF_GRIP_COMPARE},
    [NNREF_SIGN_LE] = {"<=", NNREF_GRIP_COMPARE}, [NNREF_SIGN_GE] = {">=", NNREF_GRIP_COMPARE},
    [NNREF_SIGN_LT] = {"<", NNREF_GRIP_COMPARE},  [NNREF_SIGN_GT] = {">", NNREF_GRIP_COMPARE},
    [NNREF_SIGN_IN] = {"in", NNREF_GRIP_COMPARE}, [NNREF_SIGN_ADD] = {"+", NNREF_GRIP_SUM},
    [NNREF_SIGN_SUB] = {"-", NNREF_GRIP_SUM},     [NNREF_SIGN_MUL] = {"*", NNREF_GRIP_PRODUCT},
    [NNREF_SIGN_DIV] = {"/", NNREF_GRIP_PRODUCT}, [NNREF_SIGN_MOD] = {"%", NNREF_GRIP_PRODUCT},
    [NNREF_SIGN_MIN] = {"min", NNREF_GRIP_ATOM},  [NNREF_SIGN_MAX] = {"max", NNREF_GRIP_ATOM},
};

bool nnref_reckoner_spent(const nnref_reckoner *r)
{
    return r->steps < 0 || r->arena.failed;
}

bool nnref_reckoner_spend(nnref_reckoner *r, size_t steps)
{
    r->steps = nnref_reckoner_spent(r) || steps > (uint64_t)r->steps ? -1 : r->steps - (int64_t)steps;
    return r->steps >= 0;
}

static const char *vformat(nnref_reckoner *r, const char *format, va_list values) NNREF_PRINTF(2, 0);
static const char *vformat(nnref_reckoner *r, const char *format, va_list values)
{
    const char *text = nnref_reckoner_spent(r) ? "" : nnref_arena_vprintf(&r->arena, format, values);

    nnref_reckoner_spend(r, 1 + strlen(text) / BYTES_A_STEP);
    return text;
}

const char *nnref_reckoner_format(nnref_reckoner *r, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    const char *text = vformat(r, format, values);
    va_end(values);
    return text;
}

nnref_datum nnref_datum_open(nnref_reckoner *r, nnref_grip grip, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    const char *text = vformat(r, format, values);
    va_end(values);
    return (nnref_datum){NNREF_DATUM_OPEN, grip, text, .ties = NULL};
}

nnref_datum nnref_datum_list(nnref_reckoner *r, size_t count, nnref_datum **items)
{
    *items = nnref_reckoner_spend(r, count) ? NNREF_NEW(&r->arena, nnref_datum, count) : NULL;
    return *items ? (nnref_datum){NNREF_DATUM_LIST, .items = *items, .count = count} : nnref_datum_fault("");
}

static const char *list_text(nnref_reckoner *r, nnref_datum list)
{
    const char *text = "";

    for (size_t i = 0; i < list.count && i < MOST_SHOWN_ITEMS && !nnref_reckoner_spent(r); i++)
        text =
            nnref_reckoner_format(r, "%s%s%s", text, i ? ", " : "", nnref_datum_text(r, list.items[i], NNREF_GRIP_IF));
    return nnref_reckoner_format(r, "[%s%s]", text, list.count > MOST_SHOWN_ITEMS ? ", ..." : "");
}

const char *nnref_datum_text(nnref_reckoner *r, nnref_datum datum, nnref_grip grip)
{
    switch (datum.kind) {
    case NNREF_DATUM_BOOL:
        return datum.number ? "true" : "false";
    case NNREF_DATUM_INT:
        return nnref_reckoner_format(r, "%" PRId64, datum.number);
    case NNREF_DATUM_REAL:
        return nnref_reckoner_format(r, "%.9g", datum.real);
    case NNREF_DATUM_LIST:
        return list_text(r, datum);
    case NNREF_DATUM_OPEN:
        return datum.grip < grip ? nnref_reckoner_format(r, "(%s)", datum.text) : datum.text;
    default:
        return datum.text;
    }
}

bool nnref_datum_known(nnref_reckoner *r, nnref_datum datum)
{
    if (datum.kind == NNREF_DATUM_TENSOR) {
        for (int32_t i = 0; i < datum.tensor->rank; i++)
            if (datum.tensor->shape[i] == NNREF_UNKNOWN)
                return false;
        return datum.tensor->rank >= 0;
    }
    for (size_t i = 0; datum.kind == NNREF_DATUM_LIST && i < datum.count && nnref_reckoner_spend(r, 1); i++)
        if (!nnref_datum_known(r, datum.items[i]))
            return false;
    return datum.kind != NNREF_DATUM_OPEN;
}

static nnref_datum formula(nnref_reckoner *r, nnref_sign sign, nnref_datum a, nnref_datum b)
{
    nnref_grip grip = nnref_signs[sign].grip;
    const char *text = nnref_signs[sign].text;

    if (grip == NNREF_GRIP_ATOM)
        return nnref_datum_open(r, grip, "%s(%s, %s)", text, nnref_datum_text(r, a, NNREF_GRIP_IF),
                                nnref_datum_text(r, b, NNREF_GRIP_IF));
    return nnref_datum_open(r, grip, "%s %s %s", nnref_datum_text(r, a, grip + (grip == NNREF_GRIP_COMPARE)), text,
                            nnref_datum_text(r, b, grip + (grip > NNREF_GRIP_AND)));
}

bool nnref_datum_same_formula(nnref_reckoner *r, nnref_datum a, nnref_datum b)
{
    return a.kind == NNREF_DATUM_OPEN && b.kind == NNREF_DATUM_OPEN &&
           nnref_reckoner_spend(r, strlen(a.text) / BYTES_A_STEP) && strcmp(a.text, b.text) == 0;
}

static nnref_datum connect(nnref_reckoner *r, nnref_sign sign, nnref_datum a, nnref_datum b)
{
    bool decisive = sign == NNREF_SIGN_OR;

    if (nnref_datum_is(a, decisive) || nnref_datum_is(b, !decisive) || nnref_datum_same_formula(r, a, b))
        return a;
    if (nnref_datum_is(b, decisive) || nnref_datum_is(a, !decisive))
        return b;
    nnref_datum joined = formula(r, sign, a, b);
    if (sign == NNREF_SIGN_AND && a.ties && b.ties) {
        joined.ties = nnref_reckoner_format(r, "%s, %s", a.ties, b.ties);
        joined.count = a.count + b.count;
    } else if (sign == NNREF_SIGN_OR) {
        joined.ties = a.ties ? a.ties : b.ties;
        joined.count = a.ties ? a.count : b.count;
    }
    return joined;
}

nnref_datum nnref_datum_not(nnref_reckoner *r, nnref_datum a)
{
    if (a.kind == NNREF_DATUM_OPEN)
        return nnref_datum_open(r, NNREF_GRIP_NOT, "not %s", nnref_datum_text(r, a, NNREF_GRIP_SUM));
    return a.kind == NNREF_DATUM_BOOL ? nnref_datum_bool(!a.number) : a;
}

static double real_of(nnref_datum number)
{
    return number.kind == NNREF_DATUM_REAL ? number.real : (double)number.number;
}

static nnref_datum equal_lists(nnref_reckoner *r, nnref_datum a, nnref_datum b)
{
    nnref_datum all = nnref_datum_bool(a.count == b.count);

    for (size_t i = 0; i < a.count && !nnref_datum_is(all, false) && all.kind != NNREF_DATUM_FAULT; i++)
        all = nnref_datum_apply(r, NNREF_SIGN_AND, all, nnref_datum_apply(r, NNREF_SIGN_EQ, a.items[i], b.items[i]));
    return all;
}

static nnref_datum equal(nnref_reckoner *r, nnref_datum a, nnref_datum b)
{
    if (nnref_datum_same_formula(r, a, b))
        return nnref_datum_bool(true);
    if (a.kind == NNREF_DATUM_OPEN || b.kind == NNREF_DATUM_OPEN) {
        nnref_datum claim = formula(r, NNREF_SIGN_EQ, a, b);
        if (a.kind == b.kind) {
            claim.ties = nnref_reckoner_format(r, "%s and %s", a.text, b.text);
            claim.count = 1;
        }
        return claim;
    }
    if (a.kind == NNREF_DATUM_LIST)
        return equal_lists(r, a, b);
    if (a.kind == NNREF_DATUM_WORD)
        return nnref_datum_bool(nnref_same_word(a.text, b.text));
    if (a.kind == NNREF_DATUM_REAL || b.kind == NNREF_DATUM_REAL)
        return nnref_datum_bool(real_of(a) == real_of(b));
    return nnref_datum_bool(a.number == b.number);
}

static nnref_datum unequal(nnref_reckoner *r, nnref_datum a, nnref_datum b)
{
    nnref_datum same = equal(r, a, b);

    return same.kind == NNREF_DATUM_OPEN ? formula(r, NNREF_SIGN_NE, a, b) : nnref_datum_not(r, same);
}

static nnref_datum contains(nnref_reckoner *r, nnref_datum item, nnref_datum list)
{
    nnref_datum any = nnref_datum_bool(false);

    if (list.kind == NNREF_DATUM_OPEN)
        return formula(r, NNREF_SIGN_IN, item, list);
    for (size_t i = 0; i < list.count && !nnref_datum_is(any, true) && any.kind != NNREF_DATUM_FAULT; i++)
        any = nnref_datum_apply(r, NNREF_SIGN_OR, any, nnref_datum_apply(r, NNREF_SIGN_EQ, item, list.items[i]));
    return any;
}

static nnref_datum join_lists(nnref_reckoner *r, nnref_datum a, nnref_datum b)
{
    nnref_datum *items = NULL, list = nnref_datum_list(r, a.count + b.count, &items);

    for (size_t i = 0; items && i < list.count; i++)
        items[i] = i < a.count ? a.items[i] : b.items[i - a.count];
    return list;
}

static nnref_datum order(nnref_sign sign, nnref_datum a, nnref_datum b)
{
    bool whole = a.kind == NNREF_DATUM_INT && b.kind == NNREF_DATUM_INT;
    bool less = whole ? a.number < b.number : real_of(a) < real_of(b);
    bool more = whole ? a.number > b.number : real_of(a) > real_of(b);
    bool same = whole ? a.number == b.number : real_of(a) == real_of(b);

    if (sign == NNREF_SIGN_MIN || sign == NNREF_SIGN_MAX)
        return (sign == NNREF_SIGN_MIN ? more : less) ? b : a;
    return nnref_datum_bool((sign == NNREF_SIGN_LE || sign == NNREF_SIGN_LT ? less : more) ||
                            (same && (sign == NNREF_SIGN_LE || sign == NNREF_SIGN_GE)));
}

/* Division rounds down, and the remainder has the divisor's sign. */
static nnref_datum divide(nnref_sign sign, int64_t a, int64_t b)
{
    if (b == 0)
        return nnref_datum_fault("it divides by zero");
    if (a == INT64_MIN && b == -1)
        return nnref_datum_fault("a number overflows");
    bool inexact_below_zero = a % b != 0 && (a < 0) != (b < 0);
    return nnref_datum_int(sign == NNREF_SIGN_DIV ? a / b - inexact_below_zero : a % b + (inexact_below_zero ? b : 0));
}

static nnref_datum whole_arithmetic(nnref_sign sign, int64_t a, int64_t b)
{
    int64_t result = 0;

    if (sign == NNREF_SIGN_DIV || sign == NNREF_SIGN_MOD)
        return divide(sign, a, b);
    bool overflow = sign == NNREF_SIGN_ADD   ? __builtin_add_overflow(a, b, &result)
                    : sign == NNREF_SIGN_SUB ? __builtin_sub_overflow(a, b, &result)
                                             : __builtin_mul_overflow(a, b, &result);
    return overflow ? nnref_datum_fault("a number overflows") : nnref_datum_int(result);
}

static nnref_datum real_arithmetic(nnref_sign sign, double a, double b)
{
    double result = sign == NNREF_SIGN_ADD   ? a + b
                    : sign == NNREF_SIGN_SUB ? a - b
                    : sign == NNREF_SIGN_MUL ? a * b
                    : sign == NNREF_SIGN_DIV ? a / b
                                             : a - b * floor(a / b);

    return (nnref_datum){NNREF_DATUM_REAL, .real = result};
}

static bool is_int(nnref_datum datum, int64_t value)
{
    return datum.kind == NNREF_DATUM_INT && datum.number == value;
}

static nnref_datum open_arithmetic(nnref_reckoner *r, nnref_sign sign, nnref_datum a, nnref_datum b)
{
    bool sum = nnref_signs[sign].grip == NNREF_GRIP_SUM, product = sign == NNREF_SIGN_MUL;

    if (nnref_datum_same_formula(r, a, b) && sign != NNREF_SIGN_ADD && nnref_signs[sign].grip != NNREF_GRIP_PRODUCT)
        return sign >= NNREF_SIGN_MIN   ? a
               : sign == NNREF_SIGN_SUB ? nnref_datum_int(0)
                                        : nnref_datum_bool(sign == NNREF_SIGN_LE || sign == NNREF_SIGN_GE);
    if ((sum && is_int(b, 0)) || ((product || sign == NNREF_SIGN_DIV) && is_int(b, 1)) || (product && is_int(a, 0)))
        return a;
    if ((sign == NNREF_SIGN_ADD && is_int(a, 0)) || (product && (is_int(a, 1) || is_int(b, 0))))
        return b;
    return formula(r, sign, a, b);
}

nnref_datum nnref_datum_apply(nnref_reckoner *r, nnref_sign sign, nnref_datum a, nnref_datum b)
{
    if (a.kind == NNREF_DATUM_FAULT || b.kind == NNREF_DATUM_FAULT)
        return a.kind == NNREF_DATUM_FAULT ? a : b;
    if (!nnref_reckoner_spend(r, 1))
        return nnref_datum_fault("");
    if (sign == NNREF_SIGN_OR || sign == NNREF_SIGN_AND)
        return connect(r, sign, a, b);
    if (sign == NNREF_SIGN_EQ || sign == NNREF_SIGN_NE)
        return sign == NNREF_SIGN_EQ ? equal(r, a, b) : unequal(r, a, b);
    if (sign == NNREF_SIGN_IN)
        return contains(r, a, b);
    if (a.kind == NNREF_DATUM_OPEN || b.kind == NNREF_DATUM_OPEN)
        return open_arithmetic(r, sign, a, b);
    if (a.kind == NNREF_DATUM_LIST)
        return join_lists(r, a, b);
    if (nnref_signs[sign].grip == NNREF_GRIP_COMPARE || sign >= NNREF_SIGN_MIN)
        return order(sign, a, b);
    if (a.kind == NNREF_DATUM_INT && b.kind == NNREF_DATUM_INT)
        return whole_arithmetic(sign, a.number, b.number);
    return real_arithmetic(sign, real_of(a), real_of(b));
}
