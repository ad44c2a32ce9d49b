/* Arithmetic that carries, beside each fp64 value, how far an implementation may be from it. Each step adds what TOSA
 * allows the same operator in type `t`. See docs/reference/bounds.md. */
#ifndef NNREF_ACCURACY_ESTIMATE_H
#define NNREF_ACCURACY_ESTIMATE_H

#include "accuracy/accuracy.h"
#include "core/strips.h"

typedef struct nnref_estimate {
    double value, error;
} nnref_estimate;

static inline nnref_estimate nnref_exactly(double value)
{
    return (nnref_estimate){value, 0};
}

/* What the bounds tensor holds for an element. */
static inline nnref_value nnref_error_of(const nnref_args *x, nnref_estimate e)
{
    /* In fp64, the precise result may be as far from the true one as the implementation is. */
    double error = e.error * (x->out_t == NNREF_FP64 ? 2 : 1);

    return nnref_real(isfinite(e.value) ? nnref_lesser(error, INFINITY) : 0);
}

/* For a kernel that stores nnref_truncated(): an `adjust` that gives an integer result an interval, and what its
 * `bounds` stores for an element of the first output. */
void nnref_allow_truncation(const nnref_args *x, nnref_bound *bound);
void nnref_store_estimate(const nnref_args *x, int64_t index, nnref_estimate e);

#define NNREF_COMPOSED_SUMMARY "that of the TOSA operators that it is made of"
#define NNREF_COMPOSED_ACCURACY(kernel)                                                                                \
    {                                                                                                                  \
        .summary = NNREF_COMPOSED_SUMMARY, .bound = {NNREF_MEASURE_PRECOMPUTED}, .bounds = (kernel)                    \
    }

/* Defines nnref_NAME_accuracy for an elementwise operator, from the estimate of one element. */
#define NNREF_COMPOSED(name, estimate)                                                                                 \
    NNREF_BOUNDS(name##_bounds, nnref_error_of(x, estimate).f)                                                         \
    const nnref_accuracy nnref_##name##_accuracy = NNREF_COMPOSED_ACCURACY(name##_bounds);

/* Adds an error of `units` times 2^-fraction bits, relative to the value. */
nnref_estimate nnref_inexact(nnref_dtype t, nnref_estimate a, double units);
/* A number that an implementation holds in `t`. */
nnref_estimate nnref_constant(nnref_dtype t, double value);

nnref_estimate nnref_plus(nnref_dtype t, nnref_estimate a, nnref_estimate b);
nnref_estimate nnref_minus(nnref_dtype t, nnref_estimate a, nnref_estimate b);
nnref_estimate nnref_times(nnref_dtype t, nnref_estimate a, nnref_estimate b);
nnref_estimate nnref_over(nnref_dtype t, nnref_estimate a, nnref_estimate b);
nnref_estimate nnref_root(nnref_dtype t, nnref_estimate a);
nnref_estimate nnref_power(nnref_dtype t, nnref_estimate a, nnref_estimate b);
/* NaN stays NaN. */
nnref_estimate nnref_limit(nnref_estimate a, double low, double high);

/* EXP's relative error, in units; and LOG's error. */
double nnref_exp_units(nnref_dtype t, double x);
double nnref_log_error(nnref_dtype t, double result);

nnref_estimate nnref_estimate_exp(nnref_dtype t, nnref_estimate a);
nnref_estimate nnref_estimate_sigmoid(nnref_dtype t, double x);
nnref_estimate nnref_estimate_tanh(nnref_dtype t, nnref_estimate a);
nnref_estimate nnref_estimate_activation(nnref_dtype t, const nnref_activation *f, double x);
nnref_estimate nnref_estimate_gelu(nnref_dtype t, double x, bool through_tanh);

/* The commonest two in a language model, for a strip of exact operands. */
typedef struct nnref_estimates {
    nnref_strip value, error;
} nnref_estimates;

/* `y` has the values already. */
void nnref_sigmoid_errors(nnref_dtype t, int length, const double *x, nnref_estimates *y);
void nnref_powers(nnref_dtype t, int length, const double *a, double b, nnref_estimates *y);

/* A sum in any order, in fp32 or wider. All zeros is the empty one. */
typedef struct nnref_total {
    double value, magnitude, error, terms;
} nnref_total;

static inline void nnref_total_add(nnref_total *sum, nnref_estimate term)
{
    sum->value += term.value;
    sum->magnitude += fabs(term.value);
    sum->error += term.error;
    sum->terms++;
}

/* Adds a product, which TOSA's bound on dot products covers. */
static inline void nnref_total_add_product(nnref_total *sum, nnref_estimate a, double weight)
{
    nnref_total_add(sum, (nnref_estimate){a.value * weight, weight == 0 ? 0 : a.error * fabs(weight)});
}

nnref_estimate nnref_total_of(nnref_dtype t, const nnref_total *sum);

#endif
