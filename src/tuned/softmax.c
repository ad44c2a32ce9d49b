/* Softmax and its logarithm: the plain kernel's steps on a line held in fp64, with each exponential taken once.
 * An fp32 softmax is first estimated, which settles the bits of most lines. */
#include "core/strips.h"
#include "tuned/drivers.h"

/* The longer the line, the likelier that one of its elements is left open. */
enum { LONGEST_ESTIMATE = 8192 };
/* exp() gives 0 there too, but slowly, and a mask sends half of all terms there. */
#define ZERO_BELOW (-750.0)

typedef struct plan {
    nnref_split split;
    double beta;
    bool logarithm;
    bool estimates;
    int64_t room;  /* the length, in whole vectors */
    double *lines; /* two for each thread */
} plan;

/* With the sum of the terms, or its logarithm. */
NNREF_VECTORIZED void finish(const plan *p, double *restrict line, double total)
{
    for (int64_t i = 0; i < p->split.length; i++)
        line[i] = p->logarithm ? line[i] - total : line[i] / total;
}

/* The greatest element, or for a negative beta the least; NaN if there is one. The sign of a zero changes no term. */
NNREF_VECTORIZED double peak_of(const plan *p, const double *line)
{
    double sign = p->beta >= 0 ? 1 : -1, peak = -INFINITY;
    int64_t nans = 0;
    nnref_strip signed_line;

    for (int64_t first = 0; first < p->split.length; first += NNREF_STRIP) {
        int length = nnref_strip_length(first, p->split.length);
        for (int i = 0; i < length; i++) {
            signed_line[i] = sign * line[first + i];
            nans += isnan(signed_line[i]) != 0;
        }
        peak = nnref_greater(nnref_strip_greatest(signed_line, length), peak);
    }
    return nans ? NAN : sign * peak;
}

static void normalize(const plan *p, double *line)
{
    double peak = peak_of(p, line), beta = p->beta;
    double sum = 0, others = 0; /* all terms, and all but the peak's */
    bool logarithm = p->logarithm;

    for (int64_t i = 0, length = p->split.length; i < length; i++) {
        double exponent = beta * (line[i] - peak);
        if (exponent < ZERO_BELOW) {
            line[i] = logarithm ? exponent : 0;
            continue;
        }
        double term = exp(exponent);
        line[i] = logarithm ? exponent : term;
        sum += term;
        if (logarithm && exponent < 0)
            others += term;
    }
    finish(p, line, !p->logarithm ? sum : sum < 2 ? log1p(others) : log(sum));
}

static bool estimate_line(const nnref_args *x, const plan *p, int64_t first, double *terms)
{
    size_t bytes = (size_t)p->split.length * sizeof(float);
    float *line = (float *)(terms + p->room), *result = line + p->room;

    memcpy(line, nnref_address(&x->in[0], first), bytes);
    for (int64_t i = p->split.length; i < p->room; i++)
        line[i] = -INFINITY;
    if (!nnref_loops_of(x)->softmax((const char *)line, (char *)result, p->room, p->beta, terms))
        return false;
    memcpy(nnref_address(&x->out[0], first), result, bytes);
    return true;
}

static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    const nnref_loops *loops = nnref_loops_of(x);
    const nnref_view *in = &x->in[0], *out = &x->out[0];
    int64_t length = p->split.length, stride = p->split.right;
    double *line = p->lines + 2 * p->room * thread;

    for (; begin < end; begin++) {
        int64_t first = nnref_line_start(&p->split, begin);
        if (p->estimates && estimate_line(x, p, first, line))
            continue;
        if (stride == 1)
            loops->widen(in->dtype, nnref_address(in, first), NNREF_FP64, line, length, 0);
        else
            for (int64_t i = 0; i < length; i++)
                line[i] = nnref_load(in, first + i * stride).f;
        normalize(p, line);
        if (stride == 1)
            nnref_row_store(loops, line, out, first, length);
        else
            for (int64_t i = 0; i < length; i++)
                nnref_store(out, first + i * stride, nnref_real(line[i]));
    }
    return true;
}

bool nnref_tuned_softmax(const nnref_args *x, const nnref_split *split, double beta, bool logarithm)
{
    if (!nnref_is_float(x->in[0].dtype) || !nnref_is_float(x->out[0].dtype))
        return false;
    plan p = {*split, beta, logarithm, .room = nnref_div_ceil(split->length, NNREF_MAX_LANES) * NNREF_MAX_LANES};
    p.estimates = !logarithm && beta > 0 && split->right == 1 && split->length <= LONGEST_ESTIMATE &&
                  x->in[0].dtype == NNREF_FP32 && x->out[0].dtype == NNREF_FP32;
    p.lines = nnref_try_temporary(x, 2.0 * nnref_thread_count(x) * (double)p.room, sizeof(double));
    return p.lines && nnref_try_ranges(x, split->left * split->right, (double)split->length, run_range, &p);
}
