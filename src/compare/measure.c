#include "compare/measure.h"

#include "compare/noise.h"

/* How one element fares. */
typedef struct mark {
    double ratio;
    double allowed; /* the error that would have passed; 0 where that has no meaning */
    double units;   /* a dot product's signed error */
    bool overflowed;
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

/* Whether a value is what a type makes of a result that is too large for it. */
static bool is_overflow(nnref_dtype dtype, double test, double ref, double allowed)
{
    if (!(fabs(ref) + allowed > nnref_normal_max(dtype)))
        return false;
    return isnan(test) ? nnref_overflows_to_nan(dtype) : test * ref == INFINITY;
}

static mark mark_not_finite(const nnref_evidence *e, double test, double ref, double allowed)
{
    if (isnan(ref))
        return yes_or_no(isnan(test));
    if (isinf(ref)) /* On the way, an infinity may have met a zero or its own negative. */
        return yes_or_no(test == ref || isnan(test));
    if (is_overflow(e->actual.dtype, test, ref, allowed) || (e->format && is_overflow(e->format, test, ref, allowed)))
        return (mark){.overflowed = true};
    return yes_or_no(false);
}

static mark mark_by_noise(const nnref_evidence *e, int64_t i, double test, double ref)
{
    nnref_dtype dtype = nnref_coarser_type(e);
    double allowed = nnref_noise_allowed(e, i, ref), error = test - ref;
    bool overflowed = isfinite(ref) && !isfinite(test);

    if (isinf(allowed))
        return (mark){.allowed = allowed, .overflowed = overflowed};
    if (e->noise.labels)
        return yes_or_no(nnref_noise_has_label(e, i, test) || test == nnref_load_real(&e->reference, i));
    if (!isfinite(error) && nnref_same_value(test, nnref_load_real(&e->reference, i)))
        return (mark){.overflowed = overflowed};
    if (!isfinite(error))
        return mark_not_finite(e, test, ref, allowed);
    if (fabs(error) <= allowed || test == nnref_load_real(&e->reference, i))
        return marked(true, error, allowed);
    return marked(test == 0 && nnref_may_flush(dtype) && fabs(ref) - allowed < nnref_normal_min(dtype), error, allowed);
}

/* What an operator's own rules ask beyond the distance that its bound allows. */
static bool breaks_rules(const nnref_evidence *e, double test, double ref, double allowed)
{
    const nnref_bound *b = e->bound;
    nnref_dtype dtype = e->actual.dtype;

    if (isnan(ref))
        return false;
    if (b->keeps_subnormals)
        return test != ref;
    if (b->converts &&
        (test == 0 ? !signbit(test) != !signbit(ref) : !isfinite(test) && isfinite(nnref_round(dtype, ref))))
        return true;
    if (!e->is_auto || test == ref)
        return false;
    if (isinf(ref))
        return !is_overflow(dtype, test, ref, 0);
    return !isfinite(test) && !is_overflow(dtype, test, ref, fmin(allowed, fabs(ref)));
}

static mark mark_element(const nnref_evidence *e, int64_t i, double test, double ref)
{
    const nnref_bound *b = e->bound;
    nnref_dtype dtype = e->actual.dtype;
    double bnd = e->bounds.data ? nnref_load_real(&e->bounds, i) : 0;

    if (b->measure == NNREF_MEASURE_EXPECTED)
        return mark_by_noise(e, i, test, ref);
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
    double allowed = nnref_allowed_error(b, dtype, ref, bnd);
    if (breaks_rules(e, test, ref, allowed))
        return yes_or_no(false);
    return within(dtype, test, ref, allowed, b->ulp_lower > 0 ? b->ulp_lower * nnref_ulp(dtype, ref) : allowed);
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
    bool is_unsigned = b->unsigned_data && !nnref_is_float(e->actual.dtype);
    const nnref_view *expected = nnref_expected(e);
    double sum = 0, sum_of_squares = 0, count = (double)e->actual.count;
    nnref_score score = {0};
    int64_t finite = 0;

    for (int64_t i = 0; i < e->actual.count && !(e->first_only && score.wrong); i++) {
        double test = is_unsigned ? (double)integer_at(b, &e->actual, i) : nnref_load_real(&e->actual, i);
        double ref = is_unsigned ? (double)integer_at(b, expected, i) : nnref_load_real(expected, i);
        mark m = mark_element(e, i, test, ref);
        score.unjudged += isinf(m.allowed) && isfinite(ref);
        score.overflowed += m.overflowed;
        score.max_ratio = m.ratio > score.max_ratio ? m.ratio : score.max_ratio;
        if (m.ratio > 1) {
            score.wrong++;
            rank(&score, (nnref_element){i, test, ref, m.ratio});
        }
        if (e->watch)
            e->watch(e->user, m.ratio);
        sum += m.units;
        sum_of_squares += m.units * m.units;
        finite += expected == &e->precise && add_squares(&score, e, i, test, m.allowed);
    }
    finish(&score, nnref_coarser_type(e), finite);
    if (b->measure == NNREF_MEASURE_EXPECTED && !(e->first_only && score.wrong))
        score.statistic = nnref_noise_refutation(e, &score.statistic_ratio);
    if (b->variance_error_bound > 0) {
        test_statistic(&score, "the sum of squared errors", sum_of_squares, b->variance_error_bound * count);
        if (b->s >= 3 && b->s <= 5)
            test_statistic(&score, "the sum of errors", fabs(sum), sqrt(10 * b->variance_error_bound * count));
    }
    return score;
}
