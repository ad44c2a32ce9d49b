/* The errors that sound implementations make in softmax and the normalizations. docs/reference/bounds.md lists the
 * steps that they come from. */
#include "reference/nn/norm.h"
#include "accuracy/accuracy.h"
#include "core/strips.h"

/* A root or a reciprocal from a fast instruction is off by about this many roundings. */
#define FAST_FUNCTION 3.0

/* What sums and functions are computed in, where the operator declares no type for them. */
static nnref_dtype wide_type(const nnref_args *x)
{
    return x->out_t == NNREF_FP64 ? NNREF_FP64 : NNREF_FP32;
}

static double total(nnref_error_pair e)
{
    return hypot(e.own, e.shared);
}

static void store_errors(const nnref_errors *errors, int64_t index, double own, double shared)
{
    nnref_store(&errors->own, index, nnref_real(own));
    nnref_store(&errors->shared, index, nnref_real(shared));
}

/* The lines that an operator sums along. */
typedef struct lines {
    nnref_split split;
    const nnref_errors *errors;
    nnref_dtype acc_t;
    double alike;
    bool logarithm;
} lines;

static nnref_status for_each_line(const nnref_args *x, lines l, nnref_dtype acc_t, nnref_item_fn *visit)
{
    l.acc_t = nnref_accumulator(x, acc_t);
    l.alike = nnref_alike_share(x, &x->in[0]);
    return nnref_for_each(x, l.split.left * l.split.right, 8 * (double)l.split.length, visit, &l);
}

/* Some elements of one line. */
typedef struct piece {
    int64_t first, stride;
    int length;
} piece;

static piece piece_of(const lines *l, int64_t line, int64_t start)
{
    return (piece){nnref_line_start(&l->split, line) + start * l->split.right, l->split.right,
                   nnref_strip_length(start, l->split.length)};
}

static void load_piece(const nnref_view *view, piece p, double *strip)
{
    if (p.stride == 1)
        nnref_load_strip(view, p.first, p.length, strip);
    else
        for (int i = 0; i < p.length; i++)
            strip[i] = nnref_load(view, p.first + i * p.stride).f;
}

static void store_piece(const nnref_view *errors, piece p, const double *strip)
{
    if (p.stride == 1)
        nnref_store_strip(errors, p.first, p.length, strip);
    else
        for (int i = 0; i < p.length; i++)
            ((double *)errors->data)[p.first + i * p.stride] = strip[i];
}

/* One line of a softmax. */
typedef struct softmax {
    double peak, peak_input; /* the greatest result, and its input times beta */
    double squares, term_errors;
} softmax;

NNREF_VECTORIZED void load_exponents(const nnref_args *x, piece p, double offset, double *exponents)
{
    double beta = ((const nnref_softmax_attrs *)x->attrs)->beta;

    load_piece(&x->in[0], p, exponents);
    for (int i = 0; i < p.length; i++)
        exponents[i] = beta * exponents[i] - offset;
}

/* In each term, the difference from the peak and the exponential are both rounded, and the exponential makes a quarter
 * of the error that TOSA allows it. */
NNREF_VECTORIZED void add_terms(const nnref_args *x, const lines *l, piece p, softmax *s)
{
    double rounding = nnref_relative_rounding(x->out_t), quarter = nnref_last_place(wide_type(x), 1) / 4;
    double least = nnref_normal_min(wide_type(x)); /* where libraries stop the exponential */
    nnref_strip shares, exponents, errors;
    bool logarithm = l->logarithm;

    load_piece(&x->out[0], p, shares);
    load_exponents(x, p, s->peak_input, exponents);
    for (int i = 0; logarithm && i < p.length; i++)
        shares[i] = exp(shares[i]);
    for (int i = 0; i < p.length; i++) {
        double size = fabs(exponents[i]), relative = rounding * sqrt(size * size + 1) + (3 + 2 * size) * quarter;
        errors[i] = shares[i] > 0 ? shares[i] * relative : 0;
    }
    s->squares += nnref_strip_squares(shares, p.length);
    s->term_errors += nnref_strip_squares(errors, p.length);
    for (int i = 0; i < p.length; i++)
        errors[i] = logarithm ? rounding * fabs(exponents[i]) : errors[i] + least;
    store_piece(&l->errors->own, p, errors);
}

static bool softmax_line(const nnref_args *x, const void *plan, int64_t line, nnref_fault *fault)
{
    const lines *l = plan;
    double rounding = nnref_relative_rounding(x->out_t);
    nnref_strip strip;
    softmax s = {-INFINITY, -INFINITY};

    (void)fault;
    for (int64_t start = 0; start < l->split.length; start += NNREF_STRIP) {
        piece p = piece_of(l, line, start);
        load_piece(&x->out[0], p, strip);
        s.peak = nnref_greater(nnref_strip_greatest(strip, p.length), s.peak);
        load_exponents(x, p, 0, strip);
        s.peak_input = nnref_greater(nnref_strip_greatest(strip, p.length), s.peak_input);
    }
    for (int64_t start = 0; start < l->split.length; start += NNREF_STRIP)
        add_terms(x, l, piece_of(l, line, start), &s);
    double sum = l->logarithm ? exp(-s.peak) : 1 / s.peak;
    double of_sum =
        total(nnref_sum_errors(l->acc_t, (double)l->split.length, sum, sum * sqrt(s.squares), l->alike)) / sum;
    /* The sum is rounded, and so is its reciprocal or its logarithm. */
    double common =
        sqrt(of_sum * of_sum + s.term_errors + rounding * rounding * (1 + (l->logarithm ? s.peak * s.peak : 1)));
    for (int64_t start = 0; start < l->split.length; start += NNREF_STRIP) {
        piece p = piece_of(l, line, start);
        load_piece(&x->out[0], p, strip);
        for (int i = 0; i < p.length; i++)
            strip[i] = l->logarithm ? common : common * strip[i];
        store_piece(&l->errors->shared, p, strip);
    }
    return true;
}

static nnref_status softmax_errors(const nnref_args *x, const nnref_errors *errors)
{
    return for_each_line(x, (lines){nnref_softmax_lines(x), errors}, wide_type(x), softmax_line);
}

static nnref_status log_softmax_errors(const nnref_args *x, const nnref_errors *errors)
{
    return for_each_line(x, (lines){nnref_softmax_lines(x), errors, .logarithm = true}, wide_type(x), softmax_line);
}

/* Most implementations fold the mean into the offset, which cancels where the input is near the mean. */
static double batch_norm_error(const nnref_args *x, const nnref_value *in, bool shared)
{
    enum { INPUT, GAMMA, BETA, MEAN, VARIANCE };
    double gain = in[GAMMA].f / sqrt(in[VARIANCE].f + ((const nnref_norm_attrs *)x->attrs)->epsilon);
    double rounding = nnref_relative_rounding(x->out_t);

    if (!shared)
        return hypot(nnref_rounding_error(x->out_t, in[INPUT].f * gain),
                     nnref_rounding_error(x->out_t, in[INPUT].f - in[MEAN].f) * gain);
    if (!(fabs(gain) * (1 + fabs(in[INPUT].f) + fabs(in[MEAN].f)) <= nnref_normal_max(x->out_t)))
        return INFINITY;
    double of_gain = hypot(FAST_FUNCTION * rounding * gain, nnref_rounding_error(x->out_t, gain));
    return hypot(of_gain * (in[INPUT].f - in[MEAN].f), 2 * rounding * hypot(in[MEAN].f * gain, in[BETA].f));
}

NNREF_STATIC_SCALAR(batch_norm_own, nnref_real(batch_norm_error(x, in, false)))
NNREF_STATIC_SCALAR(batch_norm_shared, nnref_real(batch_norm_error(x, in, true)))

static nnref_status batch_norm_errors(const nnref_args *x, const nnref_errors *errors)
{
    nnref_args own = *x, shared = *x;

    own.out = &errors->own;
    shared.out = &errors->shared;
    nnref_map_batch_norm(&own, batch_norm_own);
    return nnref_map_batch_norm(&shared, batch_norm_shared);
}

typedef struct rows {
    const nnref_errors *errors;
    nnref_dtype acc_t;
    double alike;
    bool one_pass;
} rows;

/* The error of the mean of the squares of a row's distances from `centre`. */
static double mean_square_error(const nnref_args *x, const rows *r, int64_t row, double centre)
{
    int64_t length = x->in[0].count / x->out[1].count;
    double squares = 0, norm = 0;

    for (int64_t i = 0; i < length; i++) {
        double distance = nnref_load(&x->in[0], row * length + i).f - centre;
        squares += distance * distance;
        norm = hypot(norm, distance * distance);
    }
    return total(nnref_sum_errors(r->acc_t, (double)length, squares, norm, r->alike)) / (double)length;
}

/* The errors of the outputs mean and inv_std_dev. */
static bool row_errors(const nnref_args *x, const void *plan, int64_t row, nnref_fault *fault)
{
    const rows *r = plan;
    double length = (double)x->in[0].count / (double)x->out[1].count,
           rounding = nnref_relative_rounding(x->declared_acc_t);
    double mean = nnref_load(&x->out[1], row).f, factor = nnref_load(&x->out[2], row).f;
    double deviation = sqrt(fmax(1 / (factor * factor) - ((const nnref_norm_attrs *)x->attrs)->epsilon, 0));
    double size = hypot(mean, deviation);
    double of_mean = total(nnref_sum_errors(r->acc_t, length, length * mean, sqrt(length) * size, r->alike)) / length;
    of_mean += 2 * nnref_rounding_error(x->declared_acc_t, mean);
    /* A running mean, as in Welford's method, errs by a rounding of itself in every distance. */
    double of_variance =
        mean_square_error(x, r, row, r->one_pass ? 0 : mean) + of_mean * of_mean + 2 * deviation * rounding * size;

    (void)fault;
    if (r->one_pass)
        of_variance += 2 * fabs(mean) * of_mean;
    double relative = of_variance * factor * factor;
    store_errors(&r->errors[1], row, of_mean, 0);
    store_errors(&r->errors[2], row,
                 r->one_pass && relative > 0.25 ? INFINITY : factor * (relative / 2 + FAST_FUNCTION * rounding), 0);
    return true;
}

enum { INPUT, GAMMA, MEAN, FACTOR, MEAN_ERROR, FACTOR_ERROR, OPERANDS };

/* The factor may be applied to the input and the mean apart. The result is narrowed before gamma, and before beta. */
static double layer_norm_error(const nnref_args *x, const nnref_value *in)
{
    double normal = (in[INPUT].f - in[MEAN].f) * in[FACTOR].f;
    double apart = 2 * nnref_relative_rounding(x->declared_acc_t) * hypot(in[INPUT].f, in[MEAN].f) * in[FACTOR].f;

    return hypot(in[GAMMA].f * hypot(apart, nnref_rounding_error(x->out_t, normal)),
                 nnref_rounding_error(x->out_t, normal * in[GAMMA].f));
}

NNREF_STATIC_SCALAR(layer_norm_own, nnref_real(layer_norm_error(x, in)))
NNREF_STATIC_SCALAR(layer_norm_shared,
                    nnref_real(fabs(in[GAMMA].f) *
                               hypot(in[MEAN_ERROR].f * in[FACTOR].f, (in[INPUT].f - in[MEAN].f) * in[FACTOR_ERROR].f)))

static nnref_status layer_norm_errors(const nnref_args *x, const nnref_errors *errors)
{
    const nnref_view one = {.dtype = NNREF_FP64, .count = 1, .data = &(double){1}};
    const nnref_view in[OPERANDS] = {x->in[0],     x->in[1].dtype ? x->in[1] : one, x->out[1], x->out[2], errors[1].own,
                                     errors[2].own};
    rows r = {.errors = errors,
              .acc_t = nnref_accumulator(x, x->declared_acc_t),
              .alike = nnref_alike_share(x, &x->in[0]),
              .one_pass =
                  ((const nnref_norm_attrs *)x->attrs)->one_pass || nnref_takes_shortcut(x, NNREF_ONE_PASS_VARIANCE)};

    if (nnref_for_each(x, x->out[1].count, 8 * (double)x->in[0].count / (double)x->out[1].count, row_errors, &r) ||
        !x->in[0].count)
        return nnref_job_status(x->job);
    nnref_map_into(x, &errors->own, in, OPERANDS, layer_norm_own);
    return nnref_map_into(x, &errors->shared, in, OPERANDS, layer_norm_shared);
}

/* Each term is rounded, and so are the norm and its reciprocal. */
static bool lp_norm_line(const nnref_args *x, const void *plan, int64_t line, nnref_fault *fault)
{
    const nnref_norm_attrs *a = x->attrs;
    const lines *l = plan;
    int64_t first = nnref_line_start(&l->split, line), end = first + l->split.length * l->split.right;
    double sum = 0, norm = 0;

    (void)fault;
    for (int64_t i = first; i < end; i += l->split.right) {
        double size = fabs(nnref_load(&x->in[0], i).f), term = a->p == 2 ? size * size : size;
        sum += term;
        norm = hypot(norm, term);
    }
    double of_sum = total(nnref_sum_errors(l->acc_t, (double)l->split.length, sum, norm, l->alike));
    double relative = sum > 0 ? of_sum / fmax(sum, a->epsilon) / (double)a->p : 0;
    relative += 2 * nnref_relative_rounding(x->out_t) + FAST_FUNCTION * nnref_relative_rounding(wide_type(x));
    for (int64_t i = first; i < end; i += l->split.right)
        store_errors(l->errors, i, 0, relative * fabs(nnref_load(&x->out[0], i).f));
    return true;
}

static nnref_status lp_norm_errors(const nnref_args *x, const nnref_errors *errors)
{
    nnref_split split = nnref_split_at(&x->in[0], ((const nnref_norm_attrs *)x->attrs)->axis);

    return for_each_line(x, (lines){split, errors}, wide_type(x), lp_norm_line);
}

typedef struct neighbourhood {
    nnref_neighbourhood around;
    const nnref_errors *errors;
    double *largest; /* across channels, the greatest sum of squares up to each */
} neighbourhood;

/* Across channels, libraries slide one sum along, so the roundings of earlier channels stay in it. */
static double *largest_so_far(const nnref_args *x, const nnref_neighbourhood *n)
{
    const nnref_split *channels = &n->axis[0];
    double *sums = nnref_temporary(x->job, x->in[0].count, sizeof *sums);
    int64_t cells;

    for (int64_t i = 0; sums && i < x->in[0].count; i++)
        sums[i] = fmax(nnref_squares_around(x, n, i, &cells),
                       i / channels->right % channels->length ? sums[i - channels->right] : 0);
    return sums;
}

/* The base takes a few roundings. The power, an exponential of a logarithm, makes a quarter of TOSA's error. */
static bool lrn_element(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_lrn_attrs *a = x->attrs;
    const neighbourhood *n = plan;
    const nnref_split *channels = &n->around.axis[0];
    int64_t cells;
    double squares = nnref_squares_around(x, &n->around, index, &cells), base = a->bias + n->around.alpha * squares;
    double rounding = nnref_relative_rounding(x->out_t), wide = nnref_relative_rounding(wide_type(x));
    double steps = n->largest ? 2 * (double)(index / channels->right % channels->length) : 0;
    double held = fabs(a->bias) + fabs(n->around.alpha) * (n->largest ? n->largest[index] : squares);
    double of_base = wide * sqrt(steps + (double)cells) * held + 2 * rounding * (fabs(a->bias) + fabs(base - a->bias));
    double of_power = rounding + (3 + 7.5 * fabs(a->beta * log(fabs(base)))) * nnref_last_place(wide_type(x), 1) / 4;
    double y = fabs(nnref_load(&x->out[0], index).f);

    (void)fault;
    if (!(squares <= nnref_normal_max(wide_type(x))))
        of_base = INFINITY;
    store_errors(n->errors, index, 0, y == 0 ? 0 : y * (fabs(a->beta * of_base / base) + of_power));
    return true;
}

static nnref_status lrn_errors(const nnref_args *x, const nnref_errors *errors)
{
    neighbourhood n = {nnref_neighbourhood_of(x), errors};

    if (!((const nnref_lrn_attrs *)x->attrs)->within_channel)
        n.largest = largest_so_far(x, &n.around);
    return nnref_for_each(x, x->in[0].count, n.around.cells, lrn_element, &n);
}

#define BY_ERRORS(kernel)                                                                                              \
    {                                                                                                                  \
        .summary = "the expected error of its steps", .bound = {NNREF_MEASURE_EXPECTED}, .errors = (kernel)            \
    }

const nnref_accuracy nnref_softmax_accuracy = BY_ERRORS(softmax_errors);
const nnref_accuracy nnref_log_softmax_accuracy = BY_ERRORS(log_softmax_errors);
const nnref_accuracy nnref_batch_norm_accuracy = BY_ERRORS(batch_norm_errors);
const nnref_accuracy nnref_layer_norm_accuracy = BY_ERRORS(layer_norm_errors);
const nnref_accuracy nnref_lp_norm_accuracy = BY_ERRORS(lp_norm_errors);
const nnref_accuracy nnref_lrn_accuracy = BY_ERRORS(lrn_errors);
