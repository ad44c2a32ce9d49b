/* The errors that softmax and its logarithm may have. */
#include "accuracy/estimate.h"
#include "reference/nn/norm.h"

typedef struct lines {
    nnref_split split;
    double beta;
    bool logarithm;
} lines;

typedef struct line {
    int64_t first;
    double peak; /* the element with the greatest beta * x */
    double sum, log_sum, sum_error;
} line;

static double exponent_at(const nnref_args *x, const lines *l, const line *row, int64_t i)
{
    return l->beta * (nnref_load(&x->in[0], row->first + i * l->split.right).f - row->peak);
}

/* The bounds are those of SUB, MUL, EXP, REDUCE_SUM, RECIPROCAL or LOG, and MUL or SUB in a row.
 * docs/reference/bounds.md derives them. This is the relative error of one exponential. */
static double term_error(nnref_dtype dtype, double exponent)
{
    return ldexp((nnref_dtypes[dtype].size > 2 ? 3 : 1) + 3 * fabs(exponent), -nnref_dtypes[dtype].frac);
}

static double relative_sum_error(const nnref_args *x, const lines *l, const line *row)
{
    nnref_dtype acc_t = x->out_t == NNREF_FP64 ? NNREF_FP64 : NNREF_FP32;
    double error = 0, least = nnref_normal_min(x->out_t);

    for (int64_t i = 0; i < l->split.length; i++) {
        double exponent = exponent_at(x, l, row, i), term = exp(exponent);
        error += term < least ? term : term * term_error(x->out_t, exponent);
    }
    return error / row->sum +
           ldexp((double)nnref_ksb((double)l->split.length, acc_t, x->out_t), -nnref_dtypes[x->out_t].frac);
}

static double error_bound(const nnref_args *x, const lines *l, const line *row, double exponent, double result)
{
    double u = ldexp(1, -nnref_dtypes[x->out_t].frac), least = nnref_normal_min(x->out_t);

    if (!isfinite(exponent))
        return 0;
    if (l->logarithm)
        return (fabs(exponent) + fmax(5 * row->log_sum, 0.5) + 0.5 * fabs(result)) * u + expm1(row->sum_error);
    return fmin(
        fmax(result * expm1(fmin(term_error(x->out_t, exponent) + row->sum_error + 1.5 * u, 700)), 2 * least * u), 1);
}

/* The peak's own term is 1. Where it dominates, the sum has lost the digits of the others that its logarithm needs. */
static double log_of_sum(const nnref_args *x, const lines *l, const line *row)
{
    double others = 0;

    if (!(row->sum < 2))
        return log(row->sum);
    for (int64_t i = 0; i < l->split.length; i++) {
        double exponent = exponent_at(x, l, row, i);
        others += exponent < 0 ? exp(exponent) : 0;
    }
    return log1p(others);
}

static bool softmax_line(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const lines *l = plan;
    bool greatest = l->beta >= 0;
    line row = {nnref_line_start(&l->split, index)};
    nnref_value peak = nnref_extreme_start(NNREF_FP64, greatest, NNREF_PROPAGATE);

    (void)fault;
    for (int64_t i = 0; i < l->split.length; i++)
        peak = nnref_extreme(NNREF_FP64, greatest, peak, nnref_load(&x->in[0], row.first + i * l->split.right),
                             NNREF_PROPAGATE);
    row.peak = peak.f;
    for (int64_t i = 0; i < l->split.length; i++)
        row.sum += exp(exponent_at(x, l, &row, i));
    if (l->logarithm)
        row.log_sum = log_of_sum(x, l, &row);
    row.sum_error = relative_sum_error(x, l, &row);
    for (int64_t i = 0; i < l->split.length; i++) {
        double exponent = exponent_at(x, l, &row, i);
        double result = l->logarithm ? exponent - row.log_sum : exp(exponent) / row.sum;
        double error = error_bound(x, l, &row, exponent, result);
        nnref_store(&x->out[0], row.first + i * l->split.right, nnref_error_of(x, (nnref_estimate){result, error}));
    }
    return true;
}

static nnref_status run(const nnref_args *x, bool logarithm)
{
    lines l = {nnref_softmax_lines(x), ((const nnref_softmax_attrs *)x->attrs)->beta, logarithm};

    return nnref_for_each(x, l.split.left * l.split.right, (double)l.split.length, softmax_line, &l);
}

static nnref_status softmax_bounds(const nnref_args *x)
{
    return run(x, false);
}

static nnref_status log_softmax_bounds(const nnref_args *x)
{
    return run(x, true);
}

const nnref_accuracy nnref_softmax_accuracy = NNREF_COMPOSED_ACCURACY(softmax_bounds);
const nnref_accuracy nnref_log_softmax_accuracy = NNREF_COMPOSED_ACCURACY(log_softmax_bounds);
