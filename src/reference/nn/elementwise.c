/* The elementwise arithmetic of framework layers. Unlike TOSA's, integers wrap or saturate. */
#include "reference/elementwise.h"

nnref_status nnref_plain_nn_map(const nnref_args *x)
{
    int32_t unit_axes = ((const nnref_elementwise_attrs *)x->attrs)->unit_axes;
    bool is_extreme = x->function == NNREF_FN_MAXIMUM || x->function == NNREF_FN_MINIMUM;
    nnref_view aligned[2] = {x->in[0]};
    nnref_args map = *x;

    if (unit_axes) {
        aligned[1] = nnref_with_unit_axes(x, &x->in[1], unit_axes);
        map.in = aligned;
    }
    if (!nnref_is_float(x->in_t) || (is_extreme && x->n_data != 2))
        map.function = NNREF_FN_OTHER; /* only there do these layers agree with TOSA's operators */
    return nnref_plain_map(&map);
}

/* An integer result from its low 64 bits. If those are not all of it, `negative` is its sign. The store wraps. */
static nnref_value narrowed(const nnref_args *x, int64_t low_bits, bool overflowed, bool negative)
{
    const nnref_format *t = &nnref_dtypes[x->out_t];

    if (((const nnref_elementwise_attrs *)x->attrs)->overflow == NNREF_WRAP)
        return nnref_int(low_bits);
    return nnref_int(!overflowed ? nnref_clip(low_bits, t->min, t->max) : negative ? t->min : t->max);
}

static nnref_value add(const nnref_args *x, nnref_value a, nnref_value b)
{
    int64_t sum;

    if (nnref_is_float(x->in_t))
        return nnref_real(a.f + b.f);
    bool overflowed = __builtin_add_overflow(a.i, b.i, &sum);

    return narrowed(x, sum, overflowed, b.i < 0);
}

static nnref_value subtract(const nnref_args *x, nnref_value a, nnref_value b)
{
    int64_t difference;

    if (nnref_is_float(x->in_t))
        return nnref_real(a.f - b.f);
    bool overflowed = __builtin_sub_overflow(a.i, b.i, &difference);

    return narrowed(x, difference, overflowed, b.i > 0);
}

static nnref_value multiply(const nnref_args *x, nnref_value a, nnref_value b)
{
    int64_t product;

    if (nnref_is_float(x->in_t))
        return nnref_real(a.f * b.f);
    bool overflowed = __builtin_mul_overflow(a.i, b.i, &product);
    return narrowed(x, product, overflowed, (a.i < 0) != (b.i < 0));
}

static nnref_value negate(const nnref_args *x, nnref_value a)
{
    return nnref_is_float(x->in_t) ? nnref_real(-a.f) : subtract(x, nnref_int(0), a);
}

static bool is_negative(const nnref_args *x, nnref_value a)
{
    return nnref_is_float(x->in_t) ? a.f < 0 : a.i < 0;
}

static nnref_value magnitude(const nnref_args *x, nnref_value a)
{
    if (nnref_is_float(x->in_t))
        return nnref_real(fabs(a.f));
    return a.i < 0 ? negate(x, a) : a;
}

static nnref_value extreme(const nnref_args *x, bool greatest, const nnref_value *in)
{
    nnref_value best = in[0];

    for (size_t i = 1; i < x->n_data; i++)
        best = nnref_extreme(x->in_t, greatest, best, in[i], ((const nnref_map_attrs *)x->attrs)->nan_mode);
    return best;
}

NNREF_SCALAR(nnref_scalar_nn_add, add(x, in[0], in[1]))
NNREF_SCALAR(nnref_scalar_nn_sub, subtract(x, in[0], in[1]))
NNREF_SCALAR(nnref_scalar_nn_mul, multiply(x, in[0], in[1]))
NNREF_SCALAR(nnref_scalar_nn_negate, negate(x, in[0]))
NNREF_SCALAR(nnref_scalar_nn_abs, magnitude(x, in[0]))
NNREF_SCALAR(nnref_scalar_prelu, is_negative(x, in[0]) ? multiply(x, in[0], in[1]) : in[0])
NNREF_SCALAR(nnref_scalar_nn_max, extreme(x, true, in))
NNREF_SCALAR(nnref_scalar_nn_min, extreme(x, false, in))

bool nnref_scalar_nn_div(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    if (nnref_is_float(x->in_t))
        out->f = in[0].f / in[1].f;
    else if (in[1].i == -1)
        *out = negate(x, in[0]);
    else
        return nnref_scalar_intdiv(x, in, out, fault);
    return true;
}

/* By squaring. The exponent is not negative. */
static nnref_value whole_power(const nnref_args *x, int64_t base, int64_t exponent)
{
    bool overflowed = false, negative = base < 0 && exponent % 2;
    int64_t power = 1;

    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2)
            overflowed |= __builtin_mul_overflow(power, base, &power);
        if (exponent > 1)
            overflowed |= __builtin_mul_overflow(base, base, &base);
    }
    return narrowed(x, power, overflowed, negative);
}

static bool integer_power(const nnref_args *x, int64_t base, nnref_value exponent, nnref_value *out, nnref_fault *fault)
{
    bool real = nnref_is_float(x->in[1].dtype);

    if (real && !(exponent.f == floor(exponent.f) && fabs(exponent.f) < 0x1p63)) {
        double power = trunc(pow((double)base, exponent.f));
        out->i = fabs(power) < 0x1p63 ? narrowed(x, (int64_t)power, false, false).i : 0;
        return fabs(power) < 0x1p63 ||
               nnref_unpredictable(fault, "integer.overflow", "%" PRId64 " to the power %.9g is %g", base, exponent.f,
                                   power);
    }
    int64_t whole = real ? (int64_t)exponent.f : exponent.i;
    if (whole >= 0)
        *out = whole_power(x, base, whole);
    else if (base == 0)
        return nnref_unpredictable(fault, "intdiv.zero", "0 is raised to the power %" PRId64, whole);
    else
        out->i = base != 1 && base != -1 ? 0 : whole % 2 ? base : 1;
    return true;
}

bool nnref_scalar_nn_pow(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    if (!nnref_is_float(x->in_t))
        return integer_power(x, in[0].i, in[1], out, fault);
    bool real = nnref_is_float(x->in[1].dtype);
    out->f = pow(in[0].f, real ? in[1].f : (double)in[1].i);
    if (!real && in[1].i % 2) /* which a double beyond 2^53 no longer shows */
        out->f = copysign(out->f, in[0].f);
    return true;
}

/* A double cannot hold every int64, so an integer operand is read again. */
static int64_t integer_bound(const nnref_args *x, size_t slot, double attribute)
{
    return slot < x->n_in && x->in[slot].dtype ? nnref_load(&x->in[slot], 0).i : nnref_saturate(x->in_t, attribute);
}

bool nnref_scalar_nn_clip(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    const nnref_map_attrs *a = x->attrs;

    if (nnref_is_float(x->in_t))
        return nnref_scalar_clamp(x, in, out, fault);
    out->i = nnref_clip(in[0].i, integer_bound(x, 1, a->min_val), integer_bound(x, 2, a->max_val));
    return true;
}
