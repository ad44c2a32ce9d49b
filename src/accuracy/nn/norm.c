/* The errors that the normalizations may have. */
#include "reference/nn/norm.h"
#include "accuracy/estimate.h"

static nnref_estimate deviation(nnref_dtype t, const nnref_args *x, nnref_estimate variance)
{
    return nnref_root(t, nnref_plus(t, variance, nnref_constant(t, ((const nnref_norm_attrs *)x->attrs)->epsilon)));
}

/* Most implementations fold the mean into the offset, which cancels where the input is near the mean. */
static nnref_estimate batch_norm(const nnref_args *x, const nnref_value *in)
{
    nnref_dtype t = x->out_t;
    nnref_estimate value = nnref_exactly(in[0].f), beta = nnref_constant(t, in[2].f), mean = nnref_constant(t, in[3].f);
    nnref_estimate gain = nnref_over(t, nnref_constant(t, in[1].f), deviation(t, x, nnref_constant(t, in[4].f)));
    nnref_estimate y = nnref_plus(t, nnref_times(t, nnref_minus(t, value, mean), gain), beta);

    if (t) {
        nnref_estimate offset = nnref_minus(t, beta, nnref_times(t, mean, gain));
        y.error = fmax(y.error, nnref_plus(t, nnref_times(t, value, gain), offset).error);
    }
    return y;
}

static bool batch_norm_element(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    (void)fault;
    *out = nnref_error_of(x, batch_norm(x, in));
    return true;
}

/* What the second stage of layer normalization reads. */
enum { INPUT, GAMMA, BETA, MEAN, MEAN_ERROR, FACTOR, FACTOR_ERROR, OPERANDS };

static nnref_status batch_norm_bounds(const nnref_args *x)
{
    return nnref_map_batch_norm(x, batch_norm_element);
}

static void keep_statistic(const nnref_args *x, const nnref_view *kept, size_t slot, int64_t row, nnref_estimate e)
{
    nnref_store(&kept[0], row, nnref_real(e.value));
    nnref_store(&kept[1], row, nnref_real(e.error));
    nnref_store(&x->out[slot], row, nnref_error_of(x, e));
}

static bool row_statistics(const nnref_args *x, const void *plan, int64_t row, nnref_fault *fault)
{
    const nnref_view *operands = plan;
    nnref_dtype t = x->declared_acc_t;
    int64_t length = x->in[0].count / x->out[1].count;
    nnref_total sum = {0}, squares = {0}, raw_squares = {0};

    (void)fault;
    for (int64_t i = 0; i < length; i++)
        nnref_total_add(&sum, nnref_constant(t, nnref_load(&x->in[0], row * length + i).f));
    nnref_estimate count = nnref_constant(t, (double)length), mean = nnref_over(t, nnref_total_of(t, &sum), count);
    for (int64_t i = 0; i < length; i++) {
        nnref_estimate value = nnref_constant(t, nnref_load(&x->in[0], row * length + i).f);
        nnref_estimate d = nnref_minus(t, value, mean);
        nnref_total_add(&squares, nnref_times(t, d, d));
        nnref_total_add(&raw_squares, nnref_times(t, value, value));
    }
    nnref_estimate variance = nnref_over(t, nnref_total_of(t, &squares), count);
    /* ONNX's function for the operator takes the mean of the squares less the square of the mean, which cancels. */
    nnref_estimate mean_square = nnref_over(t, nnref_total_of(t, &raw_squares), count);
    variance.error = fmax(variance.error, nnref_minus(t, mean_square, nnref_times(t, mean, mean)).error);
    keep_statistic(x, &operands[MEAN], 1, row, mean);
    keep_statistic(x, &operands[FACTOR], 2, row, nnref_over(t, nnref_exactly(1), deviation(t, x, variance)));
    return true;
}

static nnref_estimate layer_norm(const nnref_args *x, const nnref_value *in)
{
    nnref_dtype s = x->declared_acc_t, t = x->out_t;
    nnref_estimate d = nnref_minus(s, nnref_constant(s, in[INPUT].f), (nnref_estimate){in[MEAN].f, in[MEAN_ERROR].f});
    nnref_estimate normal = nnref_times(s, d, (nnref_estimate){in[FACTOR].f, in[FACTOR_ERROR].f});

    normal = nnref_inexact(t, normal, s == t ? 0 : 0.5);
    return nnref_plus(t, nnref_times(t, normal, nnref_exactly(in[GAMMA].f)), nnref_exactly(in[BETA].f));
}

static bool layer_norm_element(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    (void)fault;
    *out = nnref_error_of(x, layer_norm(x, in));
    return true;
}

static nnref_status layer_norm_bounds(const nnref_args *x)
{
    double one = 1, zero = 0;
    nnref_view in[OPERANDS] = {x->in[0], x->in[1].dtype ? x->in[1] : (nnref_view){NNREF_FP64, .count = 1, .data = &one},
                               x->in[2].dtype ? x->in[2] : (nnref_view){NNREF_FP64, .count = 1, .data = &zero}};
    int64_t rows = x->out[1].count;

    for (size_t i = MEAN; i < OPERANDS; i++)
        in[i] = nnref_temporary_like(x->job, &x->out[1], NNREF_FP64);
    if (nnref_for_each(x, rows, 2 * (double)x->in[0].count / (double)rows, row_statistics, in))
        return x->job->status;
    return nnref_map_over(x, in, OPERANDS, layer_norm_element);
}

static bool lp_norm_line(const nnref_args *x, const void *plan, int64_t line, nnref_fault *fault)
{
    const nnref_norm_attrs *a = x->attrs;
    const nnref_split *split = plan;
    nnref_dtype t = x->out_t;
    int64_t first = nnref_line_start(split, line), end = first + split->length * split->right;
    nnref_total sum = {0};

    (void)fault;
    for (int64_t i = first; i < end; i += split->right) {
        double size = fabs(nnref_load(&x->in[0], i).f);
        nnref_total_add_product(&sum, nnref_exactly(size), a->p == 2 ? size : 1);
    }
    nnref_estimate norm = nnref_limit(nnref_total_of(t, &sum), a->epsilon, INFINITY);
    norm.error += norm.value == a->epsilon ? nnref_constant(t, a->epsilon).error : 0;
    norm = a->p == 2 ? nnref_root(t, norm) : norm;
    for (int64_t i = first; i < end; i += split->right) {
        nnref_estimate y = nnref_over(t, nnref_element_or(&x->in[0], i, 0), norm);
        nnref_store(&x->out[0], i, nnref_error_of(x, norm.value == 0 && !a->zero_norm ? nnref_exactly(0) : y));
    }
    return true;
}

static nnref_status lp_norm_bounds(const nnref_args *x)
{
    nnref_split split = nnref_split_at(&x->in[0], ((const nnref_norm_attrs *)x->attrs)->axis);

    return nnref_for_each(x, split.left * split.right, 2 * (double)split.length, lp_norm_line, &split);
}

typedef struct neighbourhood {
    nnref_neighbourhood around;
    double *passed; /* across channels, the sum of the squares up to each */
} neighbourhood;

/* Across channels, libraries slide one sum along: each channel so far has added one term to it and taken one away. */
static double sliding_error(const nnref_args *x, const neighbourhood *plan, int64_t index)
{
    const nnref_neighbourhood *n = &plan->around;
    const nnref_split *channels = &n->axis[0];
    double steps = (double)(index / channels->right % channels->length), width = (double)(n->before + n->after + 2);
    int64_t ahead = nnref_min(n->after, channels->length - 1 - (int64_t)steps);
    double squares = fmin(width, steps) * plan->passed[index + ahead * channels->right];

    return (steps * fabs(((const nnref_lrn_attrs *)x->attrs)->bias) + fabs(n->alpha) * squares) *
           (x->out_t == NNREF_FP64 ? 0x1p-52 : 0x1p-23);
}

static double *squares_so_far(const nnref_args *x, const nnref_split *channels)
{
    double *sums = nnref_temporary(x->job, x->in[0].count, sizeof *sums);

    for (int64_t i = 0; sums && i < x->in[0].count; i++) {
        double value = nnref_load(&x->in[0], i).f;
        sums[i] = (isfinite(value) ? value * value : 0) +
                  (i / channels->right % channels->length ? sums[i - channels->right] : 0);
    }
    return sums;
}

static bool lrn_element(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_lrn_attrs *a = x->attrs;
    const neighbourhood *n = plan;
    nnref_dtype t = x->out_t;
    int64_t cells;
    double sum = nnref_squares_around(x, &n->around, index, &cells);
    nnref_total squares = {.value = sum, .magnitude = sum, .terms = (double)cells};

    (void)fault;
    nnref_estimate spread =
        nnref_times(t, nnref_inexact(t, nnref_exactly(n->around.alpha), 1), nnref_total_of(t, &squares));
    spread.error += n->passed ? sliding_error(x, n, index) : 0;
    nnref_estimate divisor =
        nnref_power(t, nnref_plus(t, nnref_constant(t, a->bias), spread), nnref_constant(t, a->beta));
    nnref_store(&x->out[0], index, nnref_error_of(x, nnref_over(t, nnref_element_or(&x->in[0], index, 0), divisor)));
    return true;
}

static nnref_status lrn_bounds(const nnref_args *x)
{
    neighbourhood n = {nnref_neighbourhood_of(x)};

    if (!((const nnref_lrn_attrs *)x->attrs)->within_channel)
        n.passed = squares_so_far(x, &n.around.axis[0]);
    return nnref_for_each(x, x->in[0].count, n.around.cells, lrn_element, &n);
}

const nnref_accuracy nnref_batch_norm_accuracy = NNREF_COMPOSED_ACCURACY(batch_norm_bounds);
const nnref_accuracy nnref_layer_norm_accuracy = NNREF_COMPOSED_ACCURACY(layer_norm_bounds);
const nnref_accuracy nnref_lp_norm_accuracy = NNREF_COMPOSED_ACCURACY(lp_norm_bounds);
const nnref_accuracy nnref_lrn_accuracy = NNREF_COMPOSED_ACCURACY(lrn_bounds);
