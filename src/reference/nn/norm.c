/* The normalizations: computed in fp64 and rounded once. */
#include "reference/nn/norm.h"

static double inverse_deviation(const nnref_args *x, double numerator, double variance)
{
    return numerator / sqrt(variance + ((const nnref_norm_attrs *)x->attrs)->epsilon);
}

static NNREF_SCALAR(batch_norm, nnref_real((in[0].f - in[3].f) * inverse_deviation(x, in[1].f, in[4].f) + in[2].f))

    nnref_status nnref_map_batch_norm(const nnref_args *x, nnref_scalar_fn *scalar)
{
    int32_t after = x->in[0].rank - (int32_t)((const nnref_norm_attrs *)x->attrs)->axis - x->in[1].rank;
    nnref_view in[5] = {x->in[0]};

    for (size_t i = 1; i < NNREF_COUNT(in); i++)
        in[i] = nnref_with_unit_axes(x, &x->in[i], after);
    return nnref_map_over(x, in, NNREF_COUNT(in), scalar);
}

nnref_status nnref_plain_batch_norm(const nnref_args *x)
{
    return nnref_map_batch_norm(x, batch_norm);
}

/* What the second stage of layer normalization reads. */
enum { INPUT, GAMMA, BETA, MEAN, FACTOR, OPERANDS };

static bool row_statistics(const nnref_args *x, const void *plan, int64_t row, nnref_fault *fault)
{
    const nnref_view *operands = plan;
    int64_t length = x->in[0].count / x->out[1].count;
    double sum = 0, squares = 0;

    (void)fault;
    for (int64_t i = 0; i < length; i++)
        sum += nnref_load(&x->in[0], row * length + i).f;
    double mean = sum / (double)length;
    for (int64_t i = 0; i < length; i++) {
        double deviation = nnref_load(&x->in[0], row * length + i).f - mean;
        squares += deviation * deviation;
    }
    const double statistics[] = {mean, inverse_deviation(x, 1, squares / (double)length)};
    for (size_t i = 0; i < NNREF_COUNT(statistics); i++) {
        nnref_store(&operands[MEAN + i], row, nnref_real(statistics[i]));
        nnref_store(&x->out[1 + i], row, nnref_real(statistics[i]));
    }
    return true;
}

static NNREF_SCALAR(layer_norm, nnref_real((in[INPUT].f - in[MEAN].f) * in[FACTOR].f * in[GAMMA].f + in[BETA].f))

    nnref_status nnref_plain_layer_norm(const nnref_args *x)
{
    double one = 1, zero = 0;
    nnref_view in[OPERANDS] = {x->in[0], x->in[1].dtype ? x->in[1] : (nnref_view){NNREF_FP64, .count = 1, .data = &one},
                               x->in[2].dtype ? x->in[2] : (nnref_view){NNREF_FP64, .count = 1, .data = &zero}};
    int64_t rows = x->out[1].count;

    if (x->tuned && x->tuned->standardize(x, ((const nnref_norm_attrs *)x->attrs)->epsilon))
        return nnref_job_status(x->job);
    for (size_t i = MEAN; i < OPERANDS; i++)
        in[i] = nnref_temporary_like(x->job, &x->out[1], NNREF_FP64);
    if (nnref_for_each(x, rows, 2 * (double)x->in[0].count / (double)rows, row_statistics, in))
        return x->job->status;
    return nnref_map_over(x, in, OPERANDS, layer_norm);
}

static bool lp_norm_line(const nnref_args *x, const void *plan, int64_t line, nnref_fault *fault)
{
    const nnref_norm_attrs *a = x->attrs;
    const nnref_split *split = plan;
    int64_t first = nnref_line_start(split, line), end = first + split->length * split->right;
    double sum = 0;

    (void)fault;
    for (int64_t i = first; i < end; i += split->right) {
        double size = fabs(nnref_load(&x->in[0], i).f);
        sum += a->p == 2 ? size * size : size;
    }
    sum = sum < a->epsilon ? a->epsilon : sum;
    double norm = a->p == 2 ? sqrt(sum) : sum;
    bool is_zero = norm == 0 && a->zero_norm == NNREF_ZERO_NORM_IS_ZERO;
    for (int64_t i = first; i < end; i += split->right)
        nnref_store(&x->out[0], i, nnref_real(is_zero ? 0 : nnref_load(&x->in[0], i).f / norm));
    return true;
}

nnref_status nnref_plain_lp_norm(const nnref_args *x)
{
    nnref_split split = nnref_split_at(&x->in[0], ((const nnref_norm_attrs *)x->attrs)->axis);

    return nnref_for_each(x, split.left * split.right, 2 * (double)split.length, lp_norm_line, &split);
}

nnref_neighbourhood nnref_neighbourhood_of(const nnref_args *x)
{
    const nnref_lrn_attrs *a = x->attrs;
    const nnref_view *input = &x->in[0];
    double size = (double)a->size, cells = a->within_channel ? size * size : size;
    nnref_neighbourhood n = {.axis = {nnref_split_at(input, nnref_channel_axis(a->layout, input->rank)), {1, 1, 1}},
                             .before = (a->size - (a->even_size == NNREF_EVEN_AFTER)) / 2,
                             .after = (a->size - (a->even_size == NNREF_EVEN_BEFORE)) / 2,
                             .alpha = a->divide_alpha ? a->alpha / cells : a->alpha};

    for (int k = 0; a->within_channel && k < 2; k++)
        n.axis[k] = nnref_split_at(input, nnref_first_spatial_axis(a->layout) + k);
    n.cells = fmin(cells, (double)n.axis[0].length * (double)n.axis[1].length);
    return n;
}

double nnref_squares_around(const nnref_args *x, const nnref_neighbourhood *n, int64_t index, int64_t *cells)
{
    int64_t low[2], high[2];
    double squares = 0;

    for (int k = 0; k < 2; k++) {
        int64_t at = index / n->axis[k].right % n->axis[k].length;
        low[k] = -nnref_min(n->before, at);
        high[k] = nnref_min(n->after, n->axis[k].length - 1 - at);
    }
    for (int64_t i = low[0]; i <= high[0]; i++) {
        for (int64_t j = low[1]; j <= high[1]; j++) {
            double value = nnref_load(&x->in[0], index + i * n->axis[0].right + j * n->axis[1].right).f;
            squares += value * value;
        }
    }
    *cells = (high[0] - low[0] + 1) * (high[1] - low[1] + 1);
    return squares;
}

static bool lrn_element(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_lrn_attrs *a = x->attrs;
    const nnref_neighbourhood *n = plan;
    int64_t cells;
    double divisor = pow(a->bias + n->alpha * nnref_squares_around(x, n, index, &cells), a->beta);

    (void)fault;
    nnref_store(&x->out[0], index, nnref_real(nnref_load(&x->in[0], index).f / divisor));
    return true;
}

nnref_status nnref_plain_lrn(const nnref_args *x)
{
    nnref_neighbourhood n = nnref_neighbourhood_of(x);

    return nnref_for_each(x, x->in[0].count, n.cells, lrn_element, &n);
}
