#include "compare/measure.h"

#include "compare/noise.h"
#include "compare/scales.h"
#include "core/blocks.h"
#include "core/spacing.h"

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

static mark mark_integer(const nnref_evidence *e, int64_t i, int64_t test)
{
    const nnref_bound *b = e->bound;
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

/* tosa_reference_check_fp for a value under its scale. TOSA lets one that is too large for its type saturate, or
 * become NaN or infinite; the default criterion does not. */
static mark mark_unscaled(const nnref_evidence *e, double test, double ref)
{
    nnref_dtype dtype = nnref_value_type(e->actual.dtype);
    double allowed = e->bound->ulp * (dtype == NNREF_MXINT8 ? nnref_last_place(dtype, 1) : nnref_ulp(dtype, ref));

    if (nnref_dtypes[dtype].nan != NNREF_NO_NAN && !e->is_auto)
        return within(dtype, test, ref, allowed, allowed);
    if (!e->is_auto && (isnan(ref) || test == nnref_round(dtype, ref)))
        return marked(true, test - ref, allowed);
    return near(test, ref, allowed);
}

/* tosa_reference_check_scale, or else the reference's own scale and value. */
static mark mark_block_scaled(const nnref_evidence *e, int64_t i, int64_t at, double ref)
{
    double scale = nnref_block_scale_at(&e->actual, e->actual.dtype, at), right_scale = nnref_reference_scale(e, i);
    double value = nnref_unscaled_at(&e->actual, at);

    if (!nnref_scale_is_allowed(e, scale, right_scale))
        return yes_or_no(false);
    if (e->bound->measure != NNREF_MEASURE_ULP) {
        double right = nnref_is_block_scaled(e->reference.dtype) ? nnref_unscaled_at(&e->reference, i) : ref / scale;
        return yes_or_no(e->bound->measure == NNREF_MEASURE_BITS ? same_bits(value, right)
                                                                 : nnref_same_value(value, right));
    }
    if (isnan(right_scale))
        return yes_or_no(true);
    mark m = mark_unscaled(e, value, ref / scale);
    m.allowed *= scale;
    return m;
}

/* `test` is element `at` of the supplied tensor, and stands in the place of element `i`. */
static mark mark_element(const nnref_evidence *e, int64_t i, int64_t at, double test, double ref)
{
    const nnref_bound *b = e->bound;
    nnref_dtype dtype = e->actual.dtype;
    double bnd = e->bounds.data ? nnref_load_real(&e->bounds, i) : 0;

    if (b->measure == NNREF_MEASURE_EXPECTED)
        return mark_by_noise(e, i, test, ref);
    if (b->measure == NNREF_MEASURE_TOLERANCE)
        return near(test, ref, b->atol + b->rtol * fabs(ref) + (b->ulp > 0 ? b->ulp * last_place(dtype, ref) : 0));
    if (!nnref_is_float(dtype))
        return mark_integer(e, i, integer_at(b, &e->actual, at));
    if (nnref_judges_scales(e))
        return mark_block_scaled(e, i, at, ref);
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

static bool is_unsigned(const nnref_evidence *e)
{
    return e->bound->unsigned_data && !nnref_is_float(e->actual.dtype);
}

static double number_at(const nnref_evidence *e, const nnref_view *view, int64_t i)
{
    return is_unsigned(e) ? (double)integer_at(e->bound, view, i) : nnref_load_real(view, i);
}

bool nnref_element_passes(const nnref_evidence *e, int64_t index, int64_t from)
{
    return mark_element(e, index, from, number_at(e, &e->actual, from), number_at(e, nnref_expected(e), index)).ratio <=
           1;
}

/* Most elements are finite, and no special rule touches them. The next functions give those of a strip the marks that
 * mark_element() would, without branches. They leave the rest to it, with this in the place of a ratio. */
#define UNMARKED (-1.0)

typedef struct strip {
    int64_t first;
    int length;
    nnref_strip test, ref;
    nnref_strip reference; /* only if `ref` is the precise result */
    nnref_strip allowed;   /* not finite where more than the distance may count */
    nnref_strip ratio;
} strip;

NNREF_VECTORIZED void find_distances_of_bound(const nnref_evidence *e, strip *s)
{
    const nnref_bound *b = e->bound;
    nnref_spacing spacing = nnref_spacing_of(e->actual.dtype);
    double ulps = b->measure == NNREF_MEASURE_ULP ? b->ulp : 0;
    int length = s->length;

    if (b->measure == NNREF_MEASURE_ULP || b->measure == NNREF_MEASURE_EXACT) {
        for (int i = 0; i < length; i++)
            s->allowed[i] = isnormal(s->ref[i]) ? ulps * nnref_gap_at(spacing, s->ref[i]) : 0;
        return;
    }
    if (e->bounds.data)
        nnref_load_strip(&e->bounds, s->first, length, s->allowed);
    for (int i = 0; b->measure != NNREF_MEASURE_PRECOMPUTED && i < length; i++)
        s->allowed[i] = nnref_allowed_error(b, e->actual.dtype, s->ref[i], e->bounds.data ? s->allowed[i] : 0);
}

NNREF_VECTORIZED void leave_to_special_rules(const nnref_evidence *e, strip *s)
{
    nnref_strip inputs;
    int length = s->length;

    for (int i = 0; e->bound->converts && i < length; i++)
        s->allowed[i] = s->test[i] == 0 ? NAN : s->allowed[i];
    for (int i = 0; (e->bound->keeps_subnormals || e->bound->ulp_lower > 0) && i < length; i++)
        s->allowed[i] = s->test[i] != s->ref[i] ? NAN : s->allowed[i];
    if (!e->input.data)
        return;
    nnref_load_strip(&e->input, s->first, length, inputs);
    for (int i = 0; i < length; i++)
        s->allowed[i] = inputs[i] == 0 || isinf(inputs[i]) ? NAN : s->allowed[i];
}

static void find_allowed_distances(const nnref_evidence *e, strip *s)
{
    nnref_measure measure = e->bound->measure;
    bool is_distance = measure == NNREF_MEASURE_EXACT || measure == NNREF_MEASURE_ULP ||
                       measure == NNREF_MEASURE_ABS_ERROR || (measure == NNREF_MEASURE_PRECOMPUTED && e->bounds.data);

    if (measure == NNREF_MEASURE_EXPECTED && !e->noise.labels) {
        nnref_noise_allowed_in_strip(e, s->first, s->length, s->ref, s->reference, s->allowed);
    } else if (is_distance && nnref_is_float(e->actual.dtype) && !nnref_judges_scales(e)) {
        find_distances_of_bound(e, s);
        leave_to_special_rules(e, s);
    } else {
        for (int i = 0; i < s->length; i++)
            s->allowed[i] = NAN;
    }
}

static inline uint64_t bits_of(double value)
{
    return (uint64_t)nnref_real(value).i;
}

/* Whether every element is finite, passes, and is no worse than an earlier one. Then none needs a mark. Gathering the
 * signs of differences is quicker than comparing. Adding 1 to an exponent sets the sign of an infinity or a NaN. */
NNREF_VECTORIZED bool is_unremarkable(const strip *s, const nnref_score *score)
{
    const uint64_t exponent_one = UINT64_C(1) << 52, sign = UINT64_C(1) << 63;
    double most = nnref_lesser(score->max_ratio, 1);
    uint64_t gathered = 0;

    for (int i = 0, length = s->length; i < length; i++) {
        double test = s->test[i], ref = s->ref[i], allowed = s->allowed[i];
        uint64_t slack = bits_of(most * allowed - fabs(test - ref));
        gathered |= slack | (slack + exponent_one) | bits_of(test - (ref - allowed)) | bits_of(ref + allowed - test);
    }
    return !(gathered & sign);
}

NNREF_VECTORIZED void mark_strip_by_noise(strip *s)
{
    for (int i = 0, length = s->length; i < length; i++) {
        double test = s->test[i], error = fabs(test - s->ref[i]), allowed = s->allowed[i];
        double ratio = error == 0 ? 0 : error / allowed, own = s->reference[i];
        double failed = test != 0 && test != own ? nnref_greater(ratio, 1 + DBL_EPSILON) : UNMARKED;
        s->ratio[i] = !isfinite(error + allowed) ? UNMARKED : error <= allowed ? ratio : failed;
    }
}

NNREF_VECTORIZED void mark_strip_within(strip *s)
{
    for (int i = 0, length = s->length; i < length; i++) {
        double test = s->test[i], ref = s->ref[i], allowed = s->allowed[i], ratio = fabs(test - ref) / allowed;
        double mark_within = test >= ref - allowed && test <= ref + allowed && ratio <= 1 ? ratio : UNMARKED;
        double mark_finite = test == ref ? 0 : test != 0 ? mark_within : UNMARKED;
        s->ratio[i] = isfinite(allowed) ? mark_finite : UNMARKED;
    }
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

/* What has been gathered from the strips so far. The score's root mean squares hold sums of squares until finish(). */
typedef struct tally {
    nnref_score score;
    double finite;               /* elements in those sums */
    double units, squared_units; /* of a dot product's errors */
} tally;

static void mark_the_rest(const nnref_evidence *e, strip *s, tally *t)
{
    for (int i = 0; i < s->length; i++) {
        if (s->ratio[i] != UNMARKED)
            continue;
        mark m = mark_element(e, s->first + i, s->first + i, s->test[i], s->ref[i]);
        s->ratio[i] = m.ratio;
        s->allowed[i] = m.allowed;
        t->score.unjudged += isinf(m.allowed) && isfinite(s->ref[i]);
        t->score.overflowed += m.overflowed;
        t->units += m.units;
        t->squared_units += m.units * m.units;
    }
}

static void add_ratios(const strip *s, nnref_score *score)
{
    double greatest = nnref_strip_greatest(s->ratio, s->length);

    score->max_ratio = nnref_greater(greatest, score->max_ratio);
    for (int i = 0; greatest > 1 && i < s->length; i++) {
        score->wrong += s->ratio[i] > 1;
        if (s->ratio[i] >=
            (score->n_worst < NNREF_WORST_SHOWN ? 1 + DBL_EPSILON : score->worst[score->n_worst - 1].ratio))
            rank(score, (nnref_element){s->first + i, s->test[i], s->ref[i], s->ratio[i]});
    }
}

typedef struct squares {
    double error, reference_error, magnitude, allowed;
} squares;

NNREF_VECTORIZED squares sum_squares(const strip *s)
{
    nnref_octet errors = {0}, own_errors = {0}, sizes = {0}, bounds = {0};

    NNREF_BY_OCTETS (first, k, s->length) {
        double precise = s->ref[first + k], allowed = s->allowed[first + k];
        double error = s->test[first + k] - precise, own = s->reference[first + k] - precise;
        errors[k] += error * error;
        own_errors[k] += own * own;
        sizes[k] += precise * precise;
        bounds[k] += allowed * allowed;
    }
    return (squares){nnref_octet_sum(errors), nnref_octet_sum(own_errors), nnref_octet_sum(sizes),
                     nnref_octet_sum(bounds)};
}

static void leave_out(strip *s, int i)
{
    s->test[i] = s->ref[i] = s->reference[i] = s->allowed[i] = 0;
}

/* This uses the strip up. */
static void add_squares(strip *s, tally *t)
{
    for (int i = s->length; i % NNREF_OCTET; i++)
        leave_out(s, i);
    squares sums = sum_squares(s);
    t->finite += s->length;
    if (!isfinite(sums.error + sums.reference_error + sums.allowed)) {
        for (int i = 0; i < s->length; i++) {
            s->allowed[i] = isfinite(s->allowed[i]) ? s->allowed[i] : s->ref[i];
            if (!isfinite(s->test[i] - s->ref[i]) || !isfinite(s->reference[i] - s->ref[i])) {
                leave_out(s, i);
                t->finite--;
            }
        }
        sums = sum_squares(s);
    }
    t->score.error += sums.error;
    t->score.reference_error += sums.reference_error;
    t->score.magnitude += sums.magnitude;
    t->score.allowed += sums.allowed;
}

static void add_strip(const nnref_evidence *e, int64_t first, tally *t)
{
    const nnref_view *expected = nnref_expected(e);
    strip s;

    s.first = first;
    s.length = nnref_strip_length(first, e->actual.count);
    nnref_load_strip(&e->actual, first, s.length, s.test);
    nnref_load_strip(expected, first, s.length, s.ref);
    if (expected == &e->precise)
        nnref_load_strip(&e->reference, first, s.length, s.reference);
    for (int i = 0; is_unsigned(e) && i < s.length; i++) {
        s.test[i] = number_at(e, &e->actual, first + i);
        s.ref[i] = number_at(e, expected, first + i);
    }
    find_allowed_distances(e, &s);
    if (e->watch || !is_unremarkable(&s, &t->score)) {
        (e->bound->measure == NNREF_MEASURE_EXPECTED ? mark_strip_by_noise : mark_strip_within)(&s);
        mark_the_rest(e, &s, t);
        add_ratios(&s, &t->score);
    }
    if (e->watch)
        e->watch(e->user, s.ratio, s.length);
    if (expected != &e->precise)
        return;
    if (is_unsigned(e))
        nnref_load_strip(expected, first, s.length, s.ref);
    add_squares(&s, t);
}

static void finish(nnref_score *score, nnref_dtype dtype, double finite)
{
    double *means[] = {&score->error, &score->reference_error, &score->magnitude, &score->allowed};

    for (size_t i = 0; i < NNREF_COUNT(means); i++)
        *means[i] = finite > 0 ? sqrt(*means[i] / finite) : NAN;
    /* A quarter of a last place for floats; for integers, one element in 10,000 that is off by 1. */
    score->rounding = nnref_is_float(dtype) ? last_place(dtype, score->magnitude) / 4 : 0.01;
}

/* Whether the supplied tensor is a copy of an exact result, and has some finite element. It has no errors then. */
static bool is_exact_copy(const nnref_evidence *e)
{
    const nnref_view *actual = &e->actual;

    return e->bound->measure == NNREF_MEASURE_EXACT && !e->watch && !is_unsigned(e) && actual->count > 0 &&
           e->precise.data == e->reference.data && e->precise.dtype == actual->dtype &&
           isfinite(nnref_load_real(actual, 0)) && memcmp(actual->data, e->precise.data, nnref_view_bytes(actual)) == 0;
}

nnref_score nnref_measure_tensor(const nnref_evidence *e)
{
    const nnref_bound *b = e->bound;
    double count = (double)e->actual.count;
    tally t = {0};
    nnref_score *score = &t.score;

    if (is_exact_copy(e))
        return *score;
    for (int64_t first = 0; first < e->actual.count && !(e->first_only && score->wrong); first += NNREF_STRIP)
        add_strip(e, first, &t);
    finish(score, nnref_coarser_type(e), t.finite);
    if (b->measure == NNREF_MEASURE_EXPECTED && !(e->first_only && score->wrong))
        score->statistic = nnref_noise_refutation(e, &score->statistic_ratio);
    if (b->variance_error_bound > 0) {
        test_statistic(score, "the sum of squared errors", t.squared_units, b->variance_error_bound * count);
        if (b->s >= 3 && b->s <= 5)
            test_statistic(score, "the sum of errors", fabs(t.units), sqrt(10 * b->variance_error_bound * count));
    }
    return *score;
}
