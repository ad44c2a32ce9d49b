/* Softmax and its logarithm: computed in fp64 and rounded once. */
#include "reference/nn/norm.h"

typedef struct lines {
    nnref_split split;
    double beta;
    bool logarithm;
} lines;

typedef struct line {
    int64_t first;
    double peak; /* the element with the greatest beta * x */
    double sum, log_sum;
} line;

static double exponent_at(const nnref_args *x, const lines *l, const line *row, int64_t i)
{
    return l->beta * (nnref_load(&x->in[0], row->first + i * l->split.right).f - row->peak);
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
    for (int64_t i = 0; i < l->split.length; i++) {
        double exponent = exponent_at(x, l, &row, i);
        double result = l->logarithm ? exponent - row.log_sum : exp(exponent) / row.sum;
        nnref_store(&x->out[0], row.first + i * l->split.right, nnref_real(result));
    }
    return true;
}

nnref_split nnref_softmax_lines(const nnref_args *x)
{
    const nnref_softmax_attrs *a = x->attrs;
    nnref_split split = nnref_split_at(&x->in[0], a->axis);

    return a->flatten ? (nnref_split){split.left, split.length * split.right, 1} : split;
}

static nnref_status run(const nnref_args *x, bool logarithm)
{
    lines l = {nnref_softmax_lines(x), ((const nnref_softmax_attrs *)x->attrs)->beta, logarithm};

    if (x->tuned && x->tuned->softmax(x, &l.split, l.beta, logarithm))
        return nnref_job_status(x->job);
    return nnref_for_each(x, l.split.left * l.split.right, (double)l.split.length, softmax_line, &l);
}

nnref_status nnref_plain_softmax(const nnref_args *x)
{
    return run(x, false);
}

nnref_status nnref_plain_log_softmax(const nnref_args *x)
{
    return run(x, true);
}
