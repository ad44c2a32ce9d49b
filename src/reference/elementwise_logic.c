/* Elementwise operators on bits and truth values, and comparisons. */
#include "reference/elementwise.h"

static int64_t count_leading_zeros(int64_t value, int width)
{
    int64_t count = width;

    for (uint64_t bits = nnref_zero_extend(value, width); bits; bits >>= 1)
        count--;
    return count;
}

NNREF_SCALAR(nnref_scalar_and, nnref_int(in[0].i &in[1].i))
NNREF_SCALAR(nnref_scalar_or, nnref_int(in[0].i | in[1].i))
NNREF_SCALAR(nnref_scalar_xor, nnref_int(in[0].i ^ in[1].i))
NNREF_SCALAR(nnref_scalar_bitwise_not, nnref_int(~in[0].i))
NNREF_SCALAR(nnref_scalar_logical_not, nnref_int(!in[0].i))
NNREF_SCALAR(nnref_scalar_clz, nnref_int(count_leading_zeros(in[0].i, nnref_dtypes[x->in_t].bits)))
NNREF_SCALAR(nnref_scalar_select, in[0].i ? in[1] : in[2])

static bool is_equal(const nnref_args *x, nnref_value a, nnref_value b)
{
    return nnref_is_float(x->in_t) ? a.f == b.f : a.i == b.i;
}

static bool is_less(const nnref_args *x, nnref_value a, nnref_value b)
{
    return nnref_is_float(x->in_t) ? a.f < b.f : nnref_int_less(x->in_t, a.i, b.i);
}

NNREF_SCALAR(nnref_scalar_equal, nnref_int(is_equal(x, in[0], in[1])))
NNREF_SCALAR(nnref_scalar_less, nnref_int(is_less(x, in[0], in[1])))
NNREF_SCALAR(nnref_scalar_less_equal, nnref_int(is_less(x, in[0], in[1]) || is_equal(x, in[0], in[1])))
NNREF_SCALAR(nnref_scalar_greater, nnref_int(is_less(x, in[1], in[0])))
NNREF_SCALAR(nnref_scalar_greater_equal, nnref_int(is_less(x, in[1], in[0]) || is_equal(x, in[0], in[1])))

static bool is_infinite(const nnref_elementwise_attrs *a, double value)
{
    return isinf(value) && (value > 0 ? a->positive : a->negative);
}

NNREF_SCALAR(nnref_scalar_is_nan, nnref_int(isnan(in[0].f) != 0))
NNREF_SCALAR(nnref_scalar_is_inf, nnref_int(is_infinite(x->attrs, in[0].f)))

static bool shifts_all_out(const nnref_args *x, int64_t shift)
{
    return shift < 0 || shift >= nnref_dtypes[x->in_t].bits;
}

static int64_t shift_left(const nnref_args *x, int64_t value, int64_t shift)
{
    return shifts_all_out(x, shift) ? 0 : (int64_t)((uint64_t)value << shift);
}

static int64_t shift_right(const nnref_args *x, int64_t value, int64_t shift)
{
    if (nnref_dtypes[x->in_t].is_signed)
        return value >> (shifts_all_out(x, shift) ? 63 : shift);
    return shifts_all_out(x, shift) ? 0 : (int64_t)((uint64_t)value >> shift);
}

NNREF_SCALAR(nnref_scalar_shift_left, nnref_int(shift_left(x, in[0].i, in[1].i)))
NNREF_SCALAR(nnref_scalar_shift_right, nnref_int(shift_right(x, in[0].i, in[1].i)))

/* TOSA's shifts leave that case open. */
static bool shift_in_range(const nnref_args *x, int64_t shift, nnref_fault *fault)
{
    return !shifts_all_out(x, shift) ||
           nnref_unpredictable(fault, "shift.range", "the shift is %" PRId64 ", outside 0 to %d", shift,
                               nnref_dtypes[x->in_t].bits - 1);
}

bool nnref_scalar_arithmetic_right_shift(const nnref_args *x, const nnref_value *in, nnref_value *out,
                                         nnref_fault *fault)
{
    if (!shift_in_range(x, in[1].i, fault))
        return false;
    out->i = in[0].i >> in[1].i;
    if (((const nnref_map_attrs *)x->attrs)->round && in[1].i > 0)
        out->i += in[0].i >> (in[1].i - 1) & 1;
    return true;
}

bool nnref_scalar_logical_left_shift(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    if (!shift_in_range(x, in[1].i, fault))
        return false;
    out->i = shift_left(x, in[0].i, in[1].i);
    return true;
}

bool nnref_scalar_logical_right_shift(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    if (!shift_in_range(x, in[1].i, fault))
        return false;
    out->i = (int64_t)(nnref_zero_extend(in[0].i, nnref_dtypes[x->in_t].bits) >> in[1].i);
    return true;
}
