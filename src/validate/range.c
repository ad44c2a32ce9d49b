#include "validate/range.h"

#include "core/number.h"

/* A bound that has overflowed is at least this far from zero. */
#define FAR (INT64_C(1) << 62)

static bool is_endless(int64_t bound)
{
    return bound == INT64_MIN || bound == INT64_MAX;
}

static int64_t plus(int64_t a, int64_t b)
{
    int64_t sum;

    if (is_endless(a) || is_endless(b))
        return is_endless(a) ? a : b;
    return !__builtin_add_overflow(a, b, &sum) ? sum : a < 0 ? INT64_MIN : INT64_MAX;
}

static int64_t times(int64_t a, int64_t b)
{
    int64_t product;

    if (__builtin_mul_overflow(a, b, &product) || (product != 0 && (is_endless(a) || is_endless(b))))
        return (a < 0) != (b < 0) ? INT64_MIN : INT64_MAX;
    return product;
}

/* Moves the bounds in to values that have the remainder. A step that has overflowed says nothing. */
static nnref_range settle(int64_t low, int64_t high, int64_t step, int64_t rest)
{
    nnref_range r = nnref_between(nnref_min(low, FAR), nnref_max(high, -FAR));

    if (step < 2 || step > INT32_MAX || is_endless(rest))
        return r;
    r.step = step;
    r.rest = nnref_remainder(rest, step);
    if (r.low > -FAR && r.low < FAR)
        r.low += nnref_remainder(r.rest - r.low, step);
    if (r.high > -FAR && r.high < FAR)
        r.high -= nnref_remainder(r.high - r.rest, step);
    return r;
}

/* For arithmetic on remainders, a single value has step 0. */
static nnref_range stepped(nnref_range r)
{
    return r.low == r.high ? (nnref_range){r.low, r.high, 0, r.low} : r;
}

nnref_range nnref_range_of(int64_t value)
{
    return settle(value, value, 1, 0);
}

nnref_range nnref_range_add(nnref_range a, nnref_range b)
{
    a = stepped(a);
    b = stepped(b);
    return settle(plus(a.low, b.low), plus(a.high, b.high), nnref_gcd(a.step, b.step), plus(a.rest, b.rest));
}

nnref_range nnref_range_mul(nnref_range a, nnref_range b)
{
    a = stepped(a);
    b = stepped(b);
    const int64_t corners[] = {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)};
    const int64_t steps[] = {times(a.step, b.step), times(a.step, b.rest), times(a.rest, b.step)};
    int64_t low = INT64_MAX, high = INT64_MIN, step = 0;

    for (size_t i = 0; i < NNREF_COUNT(corners); i++) {
        low = nnref_min(low, corners[i]);
        high = nnref_max(high, corners[i]);
    }
    for (size_t i = 0; i < NNREF_COUNT(steps); i++)
        step = is_endless(steps[i]) ? 1 : nnref_gcd(step, steps[i]);
    return settle(low, high, step, times(a.rest, b.rest));
}

static int64_t over(int64_t bound, int64_t divisor)
{
    return is_endless(bound) ? bound : nnref_div_floor(bound, nnref_max(divisor, 1));
}

static nnref_range range_div(nnref_range a, nnref_range b)
{
    int64_t divisor = b.low == b.high ? b.low : 0;
    bool exact = divisor > 0 && a.step % divisor == 0;

    return settle(over(a.low, a.low < 0 ? b.low : b.high), over(a.high, a.high < 0 ? b.high : b.low),
                  exact ? a.step / divisor : 1, exact ? a.rest / divisor : 0);
}

static nnref_range range_mod(nnref_range a, nnref_range b)
{
    int64_t high = plus(nnref_max(b.high, 1), -1);

    if (a.low >= 0)
        high = nnref_min(high, a.high);
    if (b.low != b.high || b.low < 1)
        return settle(0, high, 1, 0);
    if (!is_endless(a.low) && !is_endless(a.high) && over(a.low, b.low) == over(a.high, b.low))
        return settle(nnref_remainder(a.low, b.low), nnref_remainder(a.high, b.low), 1, 0);
    return settle(0, high, nnref_gcd(a.step, b.low), a.rest);
}

nnref_range nnref_range_apply(nnref_expr_kind operation, nnref_range a, nnref_range b)
{
    switch (operation) {
    case NNREF_EXPR_SUM:
    case NNREF_EXPR_SUB:
        return nnref_range_add(a, nnref_range_mul(b, nnref_range_of(operation == NNREF_EXPR_SUM ? 1 : -1)));
    case NNREF_EXPR_MUL:
        return nnref_range_mul(a, b);
    case NNREF_EXPR_DIV:
        return range_div(a, b);
    case NNREF_EXPR_MOD:
        return range_mod(a, b);
    case NNREF_EXPR_MAX:
        return nnref_between(nnref_max(a.low, b.low), nnref_max(a.high, b.high));
    default:
        return nnref_between(nnref_min(a.low, b.low), nnref_min(a.high, b.high));
    }
}

nnref_range nnref_range_meet(nnref_range a, nnref_range b)
{
    const nnref_range *finer = a.step > b.step ? &a : &b;

    if ((a.rest - b.rest) % nnref_max(nnref_gcd(a.step, b.step), 1) != 0)
        return nnref_between(1, 0);
    return settle(nnref_max(a.low, b.low), nnref_min(a.high, b.high), finer->step, finer->rest);
}

nnref_range nnref_range_solve(nnref_range range, int64_t scale, int64_t offset)
{
    nnref_range sign = nnref_range_of(scale < 0 ? -1 : 1);
    nnref_range shift = nnref_range_mul(nnref_range_of(offset), nnref_range_of(-1));
    nnref_range r = nnref_range_mul(nnref_range_add(settle(range.low, range.high, 1, 0), shift), sign);

    scale = imaxabs(scale);
    return settle(is_endless(r.low) ? r.low : nnref_div_ceil(r.low, scale), over(r.high, scale), 1, 0);
}
