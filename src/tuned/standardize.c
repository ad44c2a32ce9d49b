/* Layer normalization: the plain kernel's steps on rows held in fp64. Several rows are summed side by side, since each
 * addition in one row must wait for the one before. */
#include "tuned/broadcast.h"

enum { ROWS = 4 };

typedef struct plan {
    int64_t rows, length;
    double epsilon;
    double *gamma, *beta;
    double *lines; /* ROWS for each thread */
} plan;

static void find_statistics(const plan *p, const double *lines, double mean[ROWS], double factor[ROWS])
{
    int64_t length = p->length;
    double sum[ROWS] = {0}, squares[ROWS] = {0};

    for (int64_t i = 0; i < length; i++)
        for (int r = 0; r < ROWS; r++)
            sum[r] += lines[r * length + i];
    for (int r = 0; r < ROWS; r++)
        mean[r] = sum[r] / (double)length;
    for (int64_t i = 0; i < length; i++)
        for (int r = 0; r < ROWS; r++)
            squares[r] += (lines[r * length + i] - mean[r]) * (lines[r * length + i] - mean[r]);
    for (int r = 0; r < ROWS; r++)
        factor[r] = 1 / sqrt(squares[r] / (double)length + p->epsilon);
}

static void normalize(const plan *p, double *restrict line, double mean, double factor)
{
    const double *gamma = p->gamma, *beta = p->beta;

    for (int64_t i = 0; i < p->length; i++)
        line[i] = (line[i] - mean) * factor * gamma[i] + beta[i];
}

/* An item is ROWS rows. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    const nnref_loops *loops = nnref_loops_of(x);
    double *lines = p->lines + (int64_t)thread * ROWS * p->length, mean[ROWS], factor[ROWS];

    for (int64_t row = begin * ROWS; row < end * ROWS; row += ROWS) {
        int64_t rows = nnref_min(ROWS, p->rows - row), count = rows * p->length;
        loops->widen(x->in[0].dtype, nnref_address(&x->in[0], row * p->length), NNREF_FP64, lines, count, 0);
        memset(lines + count, 0, (size_t)(ROWS * p->length - count) * sizeof *lines);
        find_statistics(p, lines, mean, factor);
        for (int64_t r = 0; r < rows; r++) {
            normalize(p, lines + r * p->length, mean[r], factor[r]);
            nnref_store(&x->out[1], row + r, nnref_real(mean[r]));
            nnref_store(&x->out[2], row + r, nnref_real(factor[r]));
        }
        nnref_row_store(loops, lines, &x->out[0], row * p->length, count);
    }
    return true;
}

/* False unless every row has the same values of the operand. */
static bool read_row(const nnref_args *x, const nnref_view *operand, double absent, int64_t length, double *to)
{
    nnref_broadcast b;

    if (operand->dtype) {
        nnref_broadcast_begin(&b, operand, &x->out[0]);
        if (operand->count != length || (length > 1 && (b.size[0] != length || !b.stride[0])))
            return false;
    }
    for (int64_t i = 0; i < length; i++)
        to[i] = operand->dtype ? nnref_load(operand, i).f : absent;
    return true;
}

bool nnref_tuned_standardize(const nnref_args *x, double epsilon)
{
    if (x->in[0].count == 0 || !nnref_is_float(x->in[0].dtype) || !nnref_row_type(x->in[0].dtype))
        return false;
    plan p = {x->out[1].count, x->in[0].count / x->out[1].count, epsilon};
    p.gamma = nnref_try_temporary(x, (2 + (double)ROWS * nnref_thread_count(x)) * (double)p.length, sizeof(double));
    if (!p.gamma)
        return false;
    p.beta = p.gamma + p.length;
    p.lines = p.beta + p.length;
    return read_row(x, &x->in[1], 1, p.length, p.gamma) && read_row(x, &x->in[2], 0, p.length, p.beta) &&
           nnref_try_ranges(x, nnref_div_ceil(p.rows, ROWS), 3.0 * ROWS * (double)p.length, run_range, &p);
}
