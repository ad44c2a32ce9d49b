#include "accuracy/estimate.h"

#include "core/spacing.h"

/* A product in which zero times infinity is zero. */
static double scaled(double a, double b)
{
    double product = fabs(a * b);

    return a == 0 || b == 0 ? 0 : product;
}

static double unit(nnref_dtype t)
{
    return nnref_two_to(-nnref_dtypes[t].frac);
}

/* e^error - 1. For the usual small error, four terms of its series are as good. */
static double growth(double error)
{
    return error < 0x1p-13 ? error + error * error * (0.5 + error * (1.0 / 6 + error * (1.0 / 24))) : expm1(error);
}

static nnref_dtype sum_type(nnref_dtype t)
{
    return t == NNREF_FP64 ? NNREF_FP64 : NNREF_FP32;
}

void nnref_allow_truncation(const nnref_args *x, nnref_bound *bound)
{
    if (!nnref_is_float(x->out_t))
        bound->measure = NNREF_MEASURE_INTERVAL;
}

void nnref_store_estimate(const nnref_args *x, int64_t index, nnref_estimate e)
{
    double end = e.value + (x->mode == NNREF_MODE_BOUNDS ? e.error : -e.error);

    if (x->out_t == NNREF_BOOL)
        end = x->mode == NNREF_MODE_BOUNDS ? fabs(e.value) + e.error : fmax(fabs(e.value) - e.error, 0);
    nnref_store(&x->out[0], index, nnref_is_float(x->out_t) ? nnref_error_of(x, e) : nnref_truncated(x->out_t, end));
}

nnref_estimate nnref_inexact(nnref_dtype t, nnref_estimate a, double units)
{
    double magnitude = fabs(a.value) + a.error, flushed = nnref_spacing_of(sum_type(t)).first_binade;
    double added = units * unit(t) * nnref_greater(magnitude, nnref_spacing_of(t).first_binade) +
                   (magnitude < flushed ? magnitude : 0);

    return (nnref_estimate){a.value, isfinite(a.value) && magnitude != 0 ? a.error + added : 0};
}

nnref_estimate nnref_constant(nnref_dtype t, double value)
{
    return (nnref_estimate){value, isfinite(value) ? fabs(nnref_round(t, value) - value) : 0};
}

static bool is_exactly(nnref_estimate a, double value)
{
    return a.value == value && a.error == 0;
}

nnref_estimate nnref_plus(nnref_dtype t, nnref_estimate a, nnref_estimate b)
{
    nnref_estimate sum = {a.value + b.value, a.error + b.error};

    return is_exactly(a, 0) || is_exactly(b, 0) ? sum : nnref_inexact(t, sum, 0.5);
}

nnref_estimate nnref_minus(nnref_dtype t, nnref_estimate a, nnref_estimate b)
{
    return nnref_plus(t, a, (nnref_estimate){-b.value, b.error});
}

nnref_estimate nnref_times(nnref_dtype t, nnref_estimate a, nnref_estimate b)
{
    nnref_estimate product = {a.value * b.value, scaled(a.value, b.error) + scaled(a.error, fabs(b.value) + b.error)};
    double rounded = nnref_inexact(t, product, 0.5).error;

    return (nnref_estimate){product.value, is_exactly(a, 1) || is_exactly(b, 1) ? product.error : rounded};
}

/* RECIPROCAL and MUL. */
nnref_estimate nnref_over(nnref_dtype t, nnref_estimate a, nnref_estimate b)
{
    double quotient = a.value / b.value, least = fabs(b.value) - b.error;

    double spread = a.error + scaled(quotient, b.error);
    return nnref_inexact(t, (nnref_estimate){quotient, scaled(spread, least > 0 ? 1 / least : INFINITY)}, 1.5);
}

/* RSQRT and MUL. */
nnref_estimate nnref_root(nnref_dtype t, nnref_estimate a)
{
    double root = sqrt(a.value);

    double spread = a.error < a.value ? a.error / (root + sqrt(a.value - a.error)) : sqrt(a.error);
    return nnref_inexact(t, (nnref_estimate){root, spread}, 2.5);
}

double nnref_exp_units(nnref_dtype t, double x)
{
    return (nnref_dtypes[t].size > 2 ? 3 : 1) + 2 * fabs(x);
}

double nnref_log_error(nnref_dtype t, double result)
{
    return nnref_greater(5 * fabs(result), 0.5) * unit(t);
}

nnref_estimate nnref_estimate_exp(nnref_dtype t, nnref_estimate a)
{
    double y = exp(a.value);

    return nnref_inexact(t, (nnref_estimate){y, scaled(y, growth(a.error))}, nnref_exp_units(t, a.value));
}

/* LOG, MUL and EXP, as in TOSA's POW. The steps between libm's calls are apart, for the sake of strips. */
static double raised(double a, double b)
{
    return b == 2 ? a * a : pow(a, b);
}

static nnref_estimate exponent_of(nnref_dtype t, nnref_estimate logarithm, nnref_estimate b)
{
    return nnref_times(t, b, (nnref_estimate){logarithm.value, logarithm.error + nnref_log_error(t, logarithm.value)});
}

static nnref_estimate power_of(nnref_dtype t, double power, nnref_estimate exponent, double relative)
{
    return nnref_inexact(t, (nnref_estimate){power, scaled(power, relative)},
                         nnref_exp_units(t, fabs(exponent.value) + exponent.error));
}

static bool has_exact_power(nnref_estimate a, double b)
{
    return is_exactly(a, 0) || b == 0 || !isfinite(a.value) || !isfinite(b);
}

nnref_estimate nnref_power(nnref_dtype t, nnref_estimate a, nnref_estimate b)
{
    double power = raised(a.value, b.value), base = fabs(a.value);

    if (has_exact_power(a, b.value))
        return nnref_exactly(power);
    double spread = a.error == 0 ? 0 : a.error < base ? -log1p(-a.error / base) : INFINITY;
    nnref_estimate exponent = exponent_of(t, (nnref_estimate){log(base), spread}, b);
    return power_of(t, power, exponent, growth(exponent.error));
}

NNREF_VECTORIZED void find_powers(nnref_dtype t, int length, const double *a, double b, nnref_estimates *restrict y)
{
    nnref_estimates exponents;

    for (int i = 0; i < length; i++) {
        y->value[i] = raised(a[i], b);
        exponents.value[i] = log(fabs(a[i]));
    }
    for (int i = 0; i < length; i++) {
        nnref_estimate exponent = exponent_of(t, nnref_exactly(exponents.value[i]), nnref_exactly(b));
        exponents.value[i] = exponent.value;
        exponents.error[i] = exponent.error;
    }
    for (int i = 0; i < length; i++)
        y->error[i] = growth(exponents.error[i]);
    for (int i = 0; i < length; i++) {
        nnref_estimate exponent = {exponents.value[i], exponents.error[i]};
        double error = power_of(t, y->value[i], exponent, y->error[i]).error;
        y->error[i] = has_exact_power(nnref_exactly(a[i]), b) ? 0 : error;
    }
}

void nnref_powers(nnref_dtype t, int length, const double *a, double b, nnref_estimates *y)
{
    find_powers(t, length, a, b, y);
}

nnref_estimate nnref_limit(nnref_estimate a, double low, double high)
{
    double value = a.value < low ? low : a.value > high ? high : a.value;
    double below = value - fmax(a.value - a.error, low), above = fmin(a.value + a.error, high) - value;

    return (nnref_estimate){value, below > 0 || above > 0 || value == a.value ? fmin(a.error, high - low) : 0};
}

nnref_estimate nnref_total_of(nnref_dtype t, const nnref_total *sum)
{
    if (!isfinite(sum->value))
        return nnref_exactly(sum->value);
    nnref_estimate magnitude = {sum->magnitude, sum->error};
    return (nnref_estimate){sum->value,
                            nnref_inexact(t, magnitude, (double)nnref_ksb(sum->terms, sum_type(t), t)).error};
}

/* TOSA's bound is relative. Libraries compute (1 + tanh(x / 2)) / 2 or a rational function of that kind, whose error
 * near 0 is that of the numbers near 1 / 2. */
static double sigmoid_error(nnref_dtype t, double x, double y)
{
    double error = nnref_inexact(t, nnref_exactly(y), isfinite(x) ? 2 * (1 + fabs(x)) : 0).error;

    return nnref_greater(nnref_lesser(error, 1), 2 * unit(sum_type(t)));
}

nnref_estimate nnref_estimate_sigmoid(nnref_dtype t, double x)
{
    double y = nnref_sigmoid(x);

    return (nnref_estimate){y, sigmoid_error(t, x, y)};
}

NNREF_VECTORIZED void find_sigmoid_errors(nnref_dtype t, int length, const double *x, nnref_estimates *restrict y)
{
    for (int i = 0; i < length; i++)
        y->error[i] = sigmoid_error(t, x[i], y->value[i]);
}

void nnref_sigmoid_errors(nnref_dtype t, int length, const double *x, nnref_estimates *y)
{
    find_sigmoid_errors(t, length, x, y);
}

/* The slope of tanh is at most 1, and at most 4 exp(-2|x|). */
nnref_estimate nnref_estimate_tanh(nnref_dtype t, nnref_estimate a)
{
    double y = tanh(a.value);

    if (!isfinite(a.value))
        return nnref_exactly(y);
    double slope = fmin(4 * exp(-2 * (fabs(a.value) - a.error)), 1);
    double own = fmax(4 * nnref_exp_units(t, a.value) * fabs(y), 0.5) * unit(t);
    return (nnref_estimate){y, fmin(scaled(slope, a.error) + own, 2)};
}

static nnref_estimate affine(nnref_dtype t, const nnref_activation *f, nnref_estimate a)
{
    return nnref_plus(t, nnref_times(t, nnref_constant(t, f->alpha), a), nnref_constant(t, f->beta));
}

/* EXP and SUB, though the value comes from expm1. */
static nnref_estimate exp_less_one(nnref_dtype t, double x)
{
    return nnref_inexact(t, (nnref_estimate){expm1(x), scaled(exp(x), nnref_exp_units(t, x) * unit(t))}, 0.5);
}

/* EXP, ADD and LOG, though the value comes from a form that neither overflows nor cancels. */
static nnref_estimate softplus(nnref_dtype t, double x)
{
    double y = (x > 0 ? x : 0) + log1p(exp(-fabs(x)));

    return (nnref_estimate){y,
                            (scaled(nnref_sigmoid(x), nnref_exp_units(t, x)) + 0.5) * unit(t) + nnref_log_error(t, y)};
}

nnref_estimate nnref_estimate_activation(nnref_dtype t, const nnref_activation *f, double x)
{
    nnref_estimate a = nnref_exactly(x), alpha = nnref_constant(t, f->alpha);

    switch (f->kind) {
    case NNREF_SIGMOID:
        return nnref_estimate_sigmoid(t, x);
    case NNREF_TANH:
        return nnref_times(t, alpha, nnref_estimate_tanh(t, nnref_times(t, nnref_constant(t, f->beta), a)));
    case NNREF_RELU:
        return nnref_limit(a, 0, INFINITY);
    case NNREF_RELU6:
        return nnref_limit(a, 0, 6);
    case NNREF_AFFINE:
        return affine(t, f, a);
    case NNREF_LEAKY_RELU:
        return x < 0 ? nnref_times(t, alpha, a) : a;
    case NNREF_THRESHOLDED_RELU:
        return x < f->alpha ? nnref_exactly(0) : a;
    case NNREF_HARD_SIGMOID:
        return nnref_limit(affine(t, f, a), 0, 1);
    case NNREF_ELU:
        return x < 0 ? nnref_times(t, alpha, exp_less_one(t, x)) : a;
    case NNREF_SOFTSIGN:
        return nnref_over(t, a, nnref_plus(t, nnref_exactly(1), nnref_exactly(fabs(x))));
    default:
        return softplus(t, x);
    }
}

nnref_estimate nnref_estimate_gelu(nnref_dtype t, double x, bool through_tanh)
{
    nnref_estimate a = nnref_exactly(x), step;

    if (through_tanh) {
        nnref_estimate cubic =
            nnref_times(t, nnref_constant(t, NNREF_GELU_CUBIC), nnref_times(t, a, nnref_times(t, a, a)));
        nnref_estimate z = nnref_times(t, nnref_constant(t, NNREF_ROOT_TWO_OVER_PI), nnref_plus(t, a, cubic));
        /* Beyond 10, tanh is 1 in any implementation, while TOSA's bound on it would go on growing. */
        step = (nnref_estimate){2 * nnref_sigmoid(2 * z.value), nnref_estimate_tanh(t, nnref_limit(z, -10, 10)).error};
    } else {
        nnref_estimate z = nnref_times(t, nnref_constant(t, NNREF_ROOT_HALF), a);
        double spread = scaled(1.13 * exp(-z.value * z.value), z.error); /* erf's slope */
        /* erf is added to 1, so near 0 it need be no closer than near 1. */
        double units = nnref_dtypes[t].size > 2 ? 10 : 5;
        step = (nnref_estimate){erfc(-z.value), nnref_inexact(t, (nnref_estimate){1, spread}, units).error};
    }
    return nnref_times(t, nnref_exactly(0.5 * x), nnref_inexact(t, step, 0.5));
}
