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

nnref_status nnref_plain_dropout(const nnref_args *x)
{
    const nnref_view *mask = &x->out[1];

    memcpy(x->out[0].data, x->in[0].data, nnref_view_bytes(&x->out[0]));
    for (int64_t i = 0; i < mask->count; i++)
        nnref_store(mask, i, nnref_is_float(mask->dtype) ? nnref_real(1) : nnref_int(1));
    return NNREF_OK;
}

/* An integer result from its low 64 bits. If those are not all of it, `negative` is its sign. The store wraps. */
static nnref_value narrowed(const nnref_args *x, int64_t low_bits, bool overflowed, bool negative)
{
    const nnref_format *t = &nnref_dtypes[x->out_t];

    if (((const nnref_elementwise_attrs *)x->attrs)->overflow == NNREF_WRAP)
        return nnref_int(low_bits);
    if (overflowed)
        return nnref_int(negative ? t->min : nnref_int_greatest(x->out_t));
    return nnref_int(x->out_t == NNREF_UINT64 ? low_bits : nnref_clip(low_bits, t->min, t->max));
}

/* The type that integers are computed in. */
static nnref_dtype widest(const nnref_args *x)
{
    return x->in_t == NNREF_UINT64 ? NNREF_UINT64 : NNREF_INT64;
}

static bool is_negative(const nnref_args *x, nnref_value a)
{
    return nnref_as_real(x->in_t, a) < 0;
}

static nnref_value add(const nnref_args *x, nnref_value a, nnref_value b)
{
    if (nnref_is_float(x->in_t))
        return nnref_real(a.f + b.f);
    bool fits = nnref_add(widest(x), &a, b);

    return narrowed(x, a.i, !fits, is_negative(x, b));
}

static nnref_value subtract(const nnref_args *x, nnref_value a, nnref_value b)
{
    if (nnref_is_float(x->in_t))
        return nnref_real(a.f - b.f);
    bool fits = nnref_sub(widest(x), &a, b);

    return narrowed(x, a.i, !fits, !is_negative(x, b));
}

static nnref_value multiply(const nnref_args *x, nnref_value a, nnref_value b)
{
    if (nnref_is_float(x->in_t))
        return nnref_real(a.f * b.f);
    bool negative = is_negative(x, a) != is_negative(x, b), fits = nnref_multiply_integers(widest(x), &a, b);

    return narrowed(x, a.i, !fits, negative);
}

static nnref_value negate(const nnref_args *x, nnref_value a)
{
    return nnref_is_float(x->in_t) ? nnref_real(-a.f) : subtract(x, nnref_int(0), a);
}

static nnref_value magnitude(const nnref_args *x, nnref_value a)
{
    if (nnref_is_float(x->in_t))
        return nnref_real(fabs(a.f));
    return is_negative(x, a) ? negate(x, a) : a;
}

static nnref_value sign(const nnref_args *x, nnref_value a)
{
    if (nnref_is_float(x->in_t))
        return nnref_real(isnan(a.f) ? a.f : (a.f > 0) - (a.f < 0));
    return nnref_int(is_negative(x, a) ? -1 : a.i != 0);
}

static double total(const nnref_args *x, const nnref_value *in)
{
    double sum = in[0].f;

    for (size_t i = 1; i < x->n_data; i++)
        sum += in[i].f;
    return sum;
}

/* a + offset. An integer is rounded towards zero, and wraps. */
static nnref_value moved(const nnref_args *x, nnref_value a, double offset)
{
    if (nnref_is_float(x->in_t))
        return nnref_real(a.f + offset);
    nnref_value sum = add(x, a, nnref_int(nnref_saturate(NNREF_INT64, trunc(offset))));
    double whole = nnref_as_real(x->in_t, sum), fraction = offset - trunc(offset);
    return whole * fraction < 0 ? add(x, sum, nnref_int(fraction < 0 ? -1 : 1)) : sum;
}

static nnref_value shrink(const nnref_args *x, nnref_value value)
{
    const nnref_elementwise_attrs *a = x->attrs;
    double real = nnref_as_real(x->in_t, value);

    if (real < -a->lambda)
        return moved(x, value, a->bias);
    return real > a->lambda ? moved(x, value, -a->bias) : nnref_int(0);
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
NNREF_SCALAR(nnref_scalar_sign, sign(x, in[0]))
NNREF_SCALAR(nnref_scalar_shrink, shrink(x, in[0]))
NNREF_SCALAR(nnref_scalar_add_n, nnref_real(total(x, in)))
NNREF_SCALAR(nnref_scalar_mean_n, nnref_real(total(x, in) / (double)x->n_data))
NNREF_SCALAR(nnref_scalar_nn_max, extreme(x, true, in))
NNREF_SCALAR(nnref_scalar_nn_min, extreme(x, false, in))

bool nnref_scalar_nn_div(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    if (nnref_is_float(x->in_t))
        out->f = in[0].f / in[1].f;
    else if (x->in_t == NNREF_UINT64 && in[1].i != 0)
        out->i = (int64_t)((uint64_t)in[0].i / (uint64_t)in[1].i);
    else if (in[1].i == -1)
        *out = negate(x, in[0]);
    else
        return nnref_scalar_intdiv(x, in, out, fault);
    return true;
}

static double float_remainder(double a, double b, bool floors)
{
    double rest = fmod(a, b);

    if (floors && rest == 0)
        return copysign(0, b);
    return floors && (rest < 0) != (b < 0) ? rest + b : rest;
}

static int64_t signed_remainder(int64_t a, int64_t b, bool floors)
{
    int64_t rest = b == -1 ? 0 : a % b;

    return floors && rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

bool nnref_scalar_mod(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    bool floors = ((const nnref_elementwise_attrs *)x->attrs)->quotient != NNREF_MOD_TRUNCATE;

    if (nnref_is_float(x->in_t))
        out->f = float_remainder(in[0].f, in[1].f, floors);
    else if (in[1].i == 0)
        return nnref_scalar_intdiv(x, in, out, fault);
    else if (x->in_t == NNREF_UINT64)
        out->i = (int64_t)((uint64_t)in[0].i % (uint64_t)in[1].i);
    else
        out->i = signed_remainder(in[0].i, in[1].i, floors);
    return true;
}

/* By squaring. */
static nnref_value whole_power(const nnref_args *x, int64_t base, uint64_t exponent)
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
    if (whole >= 0 || nnref_is_huge(x->in[1].dtype, exponent))
        *out = whole_power(x, base, (uint64_t)whole);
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
    double exponent = nnref_as_real(x->in[1].dtype, in[1]);
    bool is_exact_square = exponent == 2 && nnref_round(NNREF_FP32, in[0].f) == in[0].f;
    out->f = is_exact_square ? in[0].f * in[0].f : pow(in[0].f, exponent);
    if (!real && in[1].i % 2) /* which a double beyond 2^53 no longer shows */
        out->f = copysign(out->f, in[0].f);
    return true;
}

/* A double cannot hold every int64, so an integer operand is read again. */
static nnref_value integer_bound(const nnref_args *x, size_t slot, double attribute)
{
    return slot < x->n_in && x->in[slot].dtype ? nnref_load(&x->in[slot], 0)
                                               : nnref_nearest_integer(x->in_t, attribute);
}

bool nnref_scalar_nn_clip(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    const nnref_map_attrs *a = x->attrs;

    if (nnref_is_float(x->in_t))
        return nnref_scalar_clamp(x, in, out, fault);
    *out = nnref_extreme(x->in_t, true, in[0], integer_bound(x, 1, a->min_val), a->nan_mode);
    *out = nnref_extreme(x->in_t, false, *out, integer_bound(x, 2, a->max_val), a->nan_mode);
    return true;
}
