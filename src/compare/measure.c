#include "compare/measure.h"

/* Without a bound, an error may be this many times the reference's own. docs/guides/comparing.md gives the reasons. */
#define HEURISTIC_FACTOR 10.0

/* How one element fares. */
typedef struct mark {
    double ratio;
    double allowed; /* the error that would have passed; 0 where that has no meaning */
    double units;   /* a dot product's signed error */
} mark;

static mark yes_or_no(bool pass)
{
    return (mark){pass ? 0 : INFINITY};
}

/* Error over bound, kept on the side of 1 that the verdict is on. */
static mark marked(bool pass, double error, double allowed)
{
    double ratio = error == 0 ? 0 : fabs(error) / allowed;

    if (pass)
        return (mark){ratio <= 1 ? ratio : 0, allowed}; /* above 1 only by a rule on flushing or overflow */
    return (mark){isnan(ratio) ? INFINITY : fmax(ratio, nextafter(1, 2)), allowed};
}

/* tosa_reference_check_fp_bnd, with a bound of its own towards zero. */
static mark within(nnref_dtype dtype, double test, double ref, double away, double towards)
{
    if (isnan(ref))
        return yes_or_no(isnan(test));
    if (test == ref || !isfinite(away))
        return (mark){0, away};
    if (ref < 0) {
        ref = -ref;
        test = -test;
    }
    double largest = nnref_normal_max(dtype), ref_max = ref + away, ref_min = ref - towards;
    ref_max = ref_max > largest ? INFINITY : ref_max;
    ref_min = ref_min > largest ? INFINITY : ref_min < -largest ? -INFINITY : ref_min;
    bool pass = test >= ref_min && test <= ref_max;
    if (test == 0 && nnref_may_flush(dtype))
        pass = ref_min < nnref_normal_min(dtype);
    else if (isnan(test) && nnref_overflows_to_nan(dtype))
        pass = isinf(ref_max);
    return marked(pass, test - ref, test < ref ? towards : away);
}

/* The loop body of tosa_reference_check_dotproduct. */
static mark dot_product(const nnref_bound *b, nnref_dtype dtype, double test, double ref, double bnd)
{
    double half_ulp = 0.5 / (double)(INT64_C(1) << nnref_dtypes[dtype].frac);

    if (isnan(ref))
        return yes_or_no(isnan(test));
    if (!isfinite(nnref_round(dtype, bnd * (1 + b->abs_bound * half_ulp))))
        return (mark){0, INFINITY};
    if (bnd == 0)
        return yes_or_no(ref == 0 && test == 0);
    double unit = fmax(bnd * half_ulp, nnref_normal_min(dtype)), units = (test - ref) / unit;
    mark m = marked(fabs(units) <= b->abs_bound, test - ref, b->abs_bound * unit);
    m.units = units;
    return m;
}

static bool is_same_kind(double test, double ref, double bnd)
{
    if (isnan(ref) || isnan(test))
        return isnan(test) && (isnan(ref) || isnan(bnd));
    return (ref == 0 && test == 0) || (!isinf(ref) == !isinf(test) && !signbit(ref) == !signbit(test));
}

static double allowed_error(const nnref_bound *b, nnref_dtype dtype, double ref, double bnd)
{
    double divisor = b->normal_divisor > 0 ? b->normal_divisor : 1, error;

    switch (b->measure) {
    case NNREF_MEASURE_ULP:
        return b->ulp * nnref_ulp(dtype, ref);
    case NNREF_MEASURE_ABS_ERROR:
        error = b->bound_as_magnitude ? nnref_abs_error_bound(dtype, bnd, b->base_bound, b->lower_bound, divisor)
                                      : nnref_abs_error_bound(dtype, ref, bnd + b->base_bound, b->lower_bound, divisor);
        return error < b->max_compare ? b->max_compare : error;
    case NNREF_MEASURE_PRECOMPUTED:
        return bnd;
    case NNREF_MEASURE_REDUCE_PRODUCT:
        return fmax(fabs(ref), nnref_normal_min(dtype)) *
               expm1((double)b->n * log1p(ldexp(1, -nnref_dtypes[dtype].frac - 1)));
    case NNREF_MEASURE_MAX_RELATIVE:
        return fmax(nnref_abs_error_bound(dtype, b->max, b->ulp_bound, 0, 1), b->max * b->scale);
    default:
        return 0;
    }
}

static bool same_bits(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static mark near(double test, double ref, double allowed)
{
    if (!isfinite(ref) || !isfinite(test))
        return yes_or_no(same_bits(test, ref));
    return marked(fabs(test - ref) <= allowed, test - ref, allowed);
}

static double last_place(nnref_dtype dtype, double value)
{
    return nnref_is_float(dtype) ? nnref_ulp(dtype, fmax(fabs(value), nnref_normal_min(dtype))) : 1;
}

static int64_t integer_at(const nnref_bound *b, const nnref_view *view, int64_t i)
{
    int64_t value = nnref_load(view, i).i;

    return b->unsigned_data ? (int64_t)nnref_zero_extend(value, nnref_dtypes[view->dtype].bits) : value;
}

static mark mark_integer(const nnref_evidence *e, int64_t i)
{
    const nnref_bound *b = e->bound;
    int64_t test = integer_at(b, &e->actual, i);
    int64_t low = integer_at(b, b->measure == NNREF_MEASURE_BITS ? &e->reference : &e->precise, i);
    int64_t high = b->measure == NNREF_MEASURE_INTERVAL ? integer_at(b, &e->bounds, i) : low;

    if (b->measure != NNREF_MEASURE_INTERVAL)
        return yes_or_no(test == low);
    return marked(low <= test && test <= high, (double)test - ((double)low + (double)high) / 2,
                  ((double)high - (double)low + 1) / 2);
}

static nnref_dtype coarser_type(const nnref_evidence *e)
{
    return e->format && nnref_dtypes[e->format].frac < nnref_dtypes[e->actual.dtype].frac ? e->format : e->actual.dtype;
}

/* Of the values that `dtype` would store as `test`, the nearest to `ref`. */
static double before_storing(nnref_dtype dtype, double test, double ref)
{
    if (isnan(test) || !isfinite(ref))
        return test;
    if (isinf(test))
        return copysign(fmax(fabs(ref), nnref_normal_max(dtype)), test);
    double half = last_place(dtype, test) / 2;
    return fmin(fmax(ref, test - half), test + half);
}

static mark mark_element(const nnref_evidence *e, int64_t i, double test, double ref)
{
    const nnref_bound *b = e->bound;
    nnref_dtype dtype = e->format ? e->format : e->actual.dtype;
    double bnd = e->bounds.data ? nnref_load_real(&e->bounds, i) : 0;

    if (e->format && (test != 0 || fabs(ref) >= nnref_normal_min(dtype))) /* else the format's own underflow decides */
        test = before_storing(e->actual.dtype, test, ref);
    if (b->measure == NNREF_MEASURE_TOLERANCE)
        return near(test, ref, b->atol + b->rtol * fabs(ref) + (b->ulp > 0 ? b->ulp * last_place(dtype, ref) : 0));
    if (!nnref_is_float(dtype))
        return mark_integer(e, i);
    double input = e->input.data ? nnref_load_real(&e->input, i) : 1;
    if (b->measure == NNREF_MEASURE_BITS || input == 0 || isinf(input))
        return yes_or_no(same_bits(test, ref));
    if (b->measure == NNREF_MEASURE_DOT_PRODUCT)
        return dot_product(b, dtype, test, ref, bnd);
    if (b->measure == NNREF_MEASURE_FP_SPECIAL)
        return yes_or_no(is_same_kind(test, ref, bnd));
    double allowed = allowed_error(b, dtype, ref, bnd);
    return within(dtype, test, ref, allowed, b->ulp_lower > 0 ? b->ulp_lower * nnref_ulp(dtype, ref) : allowed);
}

static mark mark_without_bound(const nnref_evidence *e, int64_t i, double test, double ref, double greatest_own_error)
{
    nnref_dtype dtype = coarser_type(e);

    if (same_bits(test, nnref_load_real(&e->reference, i)))
        return (mark){0};
    return near(test, ref,
                fmax(HEURISTIC_FACTOR * greatest_own_error,
                     nnref_is_float(dtype) ? HEURISTIC_FACTOR * last_place(dtype, ref) : 1));
}

static double greatest_own_error(const nnref_evidence *e)
{
    double greatest = 0;

    for (int64_t i = 0; i < e->actual.count; i++) {
        double error = fabs(nnref_load_real(&e->reference, i) - nnref_load_real(&e->precise, i));
        greatest = isfinite(error) && error > greatest ? error : greatest;
    }
    return greatest;
}

static bool is_worse(const nnref_element *a, const nnref_element *b)
{
    return a->ratio != b->ratio ? a->ratio > b->ratio : fabs(a->actual - a->expected) > fabs(b->actual - b->expected);
}

static void rank(nnref_score *score, nnref_element element)
{
    size_t at = score->n_worst;

    score->n_worst += score->n_worst < NNREF_WORST_SHOWN;
    for (; at > 0 && is_worse(&element, &score->worst[at - 1]); at--)
        if (at < NNREF_WORST_SHOWN)
            score->worst[at] = score->worst[at - 1];
    if (at < NNREF_WORST_SHOWN)
        score->worst[at] = element;
}

static void test_statistic(nnref_score *score, const char *name, double value, double limit)
{
    if (!score->statistic && value > limit) {
        score->statistic = name;
        score->statistic_ratio = value / limit;
    }
}

/* The score's root mean squares hold sums of squares until finish(). */
static bool add_squares(nnref_score *score, const nnref_evidence *e, int64_t i, double test, double allowed)
{
    double precise = nnref_load_real(&e->precise, i), error = test - precise;
    double own = nnref_load_real(&e->reference, i) - precise;

    if (!isfinite(error) || !isfinite(own))
        return false;
    score->error += error * error;
    score->reference_error += own * own;
    score->magnitude += precise * precise;
    score->allowed += isfinite(allowed) ? allowed * allowed : precise * precise;
    return true;
}

static void finish(nnref_score *score, nnref_dtype dtype, int64_t finite)
{
    double *means[] = {&score->error, &score->reference_error, &score->magnitude, &score->allowed};

    for (size_t i = 0; i < NNREF_COUNT(means); i++)
        *means[i] = finite ? sqrt(*means[i] / (double)finite) : NAN;
    /* A quarter of a last place for floats; for integers, one element in 10,000 that is off by 1. */
    score->rounding = nnref_is_float(dtype) ? last_place(dtype, score->magnitude) / 4 : 0.01;
}

nnref_score nnref_measure_tensor(const nnref_evidence *e)
{
    const nnref_bound *b = e->bound;
    bool from_reference = b && (b->measure == NNREF_MEASURE_BITS || b->measure == NNREF_MEASURE_TOLERANCE);
    bool is_unsigned = b && b->unsigned_data && !nnref_is_float(e->actual.dtype);
    bool show_reference = from_reference || (b && b->measure == NNREF_MEASURE_INTERVAL);
    double own = b ? 0 : greatest_own_error(e), sum = 0, sum_of_squares = 0, count = (double)e->actual.count;
    nnref_score score = {0};
    int64_t finite = 0;

    for (int64_t i = 0; i < e->actual.count; i++) {
        const nnref_view *expected = show_reference ? &e->reference : &e->precise;
        double test = is_unsigned ? (double)integer_at(b, &e->actual, i) : nnref_load_real(&e->actual, i);
        double ref = is_unsigned ? (double)integer_at(b, expected, i) : nnref_load_real(expected, i);
        mark m = b ? mark_element(e, i, test, ref) : mark_without_bound(e, i, test, ref, own);
        score.max_ratio = m.ratio > score.max_ratio ? m.ratio : score.max_ratio;
        if (m.ratio > 1) {
            score.wrong++;
            rank(&score, (nnref_element){i, test, ref, m.ratio});
        }
        if (e->watch)
            e->watch(e->user, m.ratio);
        sum += m.units;
        sum_of_squares += m.units * m.units;
        finite += !show_reference && add_squares(&score, e, i, test, m.allowed);
    }
    finish(&score, coarser_type(e), finite);
    if (!b)
        test_statistic(&score, "the root-mean-square error", score.error,
                       HEURISTIC_FACTOR * fmax(score.reference_error, score.rounding));
    if (b && b->variance_error_bound > 0) {
        test_statistic(&score, "the sum of squared errors", sum_of_squares, b->variance_error_bound * count);
        if (b->s >= 3 && b->s <= 5)
            test_statistic(&score, "the sum of errors", fabs(sum), sqrt(10 * b->variance_error_bound * count));
    }
    return score;
}
