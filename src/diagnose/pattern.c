/* Describing the wrong elements, where no cause explains them. */
#include "base/table.h"
#include "diagnose/diagnosis.h"
#include "diagnose/geometry.h"

/* A place is mentioned if as many random errors would all lie in it less often than this. */
#define CHANCE 0.02
/* A formula is mentioned if it fits this share of the wrong elements, and at least so many. */
#define FITTING_SHARE 0.9
/* A miss is narrow if no element is further off than so many times its limit, and no more than this share is wrong. */
#define NARROW_RATIO 2.0
#define NARROW_SHARE 0.01
enum { LEAST_FITTING = 3, FURTHEST_SHIFT = 3 };

void nnref_add_pattern(nnref_diagnosis *d, const char *id, const char *format, ...)
{
    nnref_arena *arena = &d->cmp->job->result->arena;
    nnref_comparison *c = d->comparison;
    va_list values;
    va_start(values, format);
    nnref_pattern pattern = {id, nnref_arena_vprintf(arena, format, values)};
    va_end(values);
    NNREF_APPEND(arena, c->patterns, c->n_patterns, &pattern);
}

static double actual_at(const nnref_diagnosis *d, int64_t i)
{
    return nnref_load_real(&d->evidence.actual, i);
}

static double right_at(const nnref_diagnosis *d, int64_t i)
{
    return nnref_load_real(nnref_expected(&d->evidence), i);
}

static bool is_significant(const nnref_diagnosis *d, int64_t part, int64_t whole)
{
    return d->comparison->wrong > 1 && pow((double)part / (double)whole, (double)d->comparison->wrong) < CHANCE;
}

static void describe_borders(nnref_diagnosis *d, const nnref_geometry *g)
{
    const nnref_view *actual = &d->evidence.actual;
    int64_t borders = 0;

    for (int64_t i = 0; i < actual->count; i++) {
        bool is_border = nnref_geometry_is_border(g, actual, i);
        if (d->wrong[i] && !is_border)
            return;
        borders += is_border;
    }
    if (is_significant(d, borders, actual->count))
        nnref_add_pattern(d, "borders-only", "only elements at the borders are wrong");
}

static void describe_axis(nnref_diagnosis *d, int32_t axis, bool is_channel)
{
    nnref_split split = nnref_split_at(&d->evidence.actual, axis);
    int64_t low = split.length, high = 0;

    for (int64_t i = 0; i < d->evidence.actual.count; i++) {
        low = d->wrong[i] ? nnref_min(low, i / split.right % split.length) : low;
        high = d->wrong[i] ? nnref_max(high, i / split.right % split.length) : high;
    }
    if (!is_significant(d, high - low + 1, split.length))
        return;
    if (low == high && is_channel)
        nnref_add_pattern(d, "one-channel", "only channel %" PRId64 " (axis %" PRId32 ") is wrong", low, axis);
    else if (high == split.length - 1)
        nnref_add_pattern(d, "last-columns",
                          "only the last %" PRId64 " of the %" PRId64 " places along axis %" PRId32 " %s wrong",
                          high - low + 1, split.length, axis, low == high ? "is" : "are");
    else if (low == high)
        nnref_add_pattern(d, "one-index", "only index %" PRId64 " of axis %" PRId32 " is wrong", low, axis);
}

/* An image without a window has the borders of a padded 3 x 3 one. */
static nnref_geometry image_of(const nnref_view *view, bool channels_last)
{
    nnref_geometry g = {view->rank == 4 ? 2 : 0, channels_last ? 1 : 2, channels_last ? view->rank - 1 : 1};

    for (int32_t i = 0; i < g.axes; i++)
        g.axis[i] = (nnref_spatial){view->shape[g.first + i], view->shape[g.first + i], 3, 1, 1, 1, 1};
    return g;
}

static void describe_places(nnref_diagnosis *d)
{
    const nnref_view *actual = &d->evidence.actual;
    int64_t node = d->comparison->node;
    nnref_geometry g = {0};
    nnref_experiment e;

    if (node >= 0 && nnref_experiment_begin(&e, &d->sandbox, &d->cmp->reference, (size_t)node))
        g = nnref_geometry_of(&e);
    if (!g.axes)
        g = image_of(actual, node < 0 || nnref_op_is_tosa(d->cmp->entry->nodes[node]->op));
    describe_borders(d, &g);
    for (int32_t axis = 0; axis < actual->rank; axis++)
        describe_axis(d, axis, axis == g.channel && actual->rank > 2);
}

/* The right value `shift` places along an axis, times `factor`, plus `offset`. */
typedef struct formula {
    double factor, offset;
    int32_t axis;
    int64_t shift;
} formula;

static bool fits(const nnref_diagnosis *d, formula f)
{
    nnref_split split = f.shift ? nnref_split_at(&d->evidence.actual, f.axis) : (nnref_split){1, 1, 1};
    int64_t tried = 0, fitting = 0;

    for (int64_t i = 0; i < d->evidence.actual.count; i++) {
        int64_t place = i / split.right % split.length - f.shift;
        if (!d->wrong[i] || place < 0 || place >= split.length)
            continue;
        double left = fabs(actual_at(d, i) - (right_at(d, i - f.shift * split.right) * f.factor + f.offset));
        tried++;
        fitting += 16 * left < fabs(actual_at(d, i) - right_at(d, i));
    }
    return fitting >= LEAST_FITTING && (double)fitting >= FITTING_SHARE * (double)tried &&
           2 * tried >= d->comparison->wrong;
}

static void describe_shift(nnref_diagnosis *d)
{
    for (int64_t by = 1; by <= FURTHEST_SHIFT; by++) {
        for (int32_t axis = 0; axis < d->evidence.actual.rank; axis++) {
            bool later = fits(d, (formula){1, 0, axis, by});
            if (!later && !fits(d, (formula){1, 0, axis, -by}))
                continue;
            nnref_add_pattern(d, "shifted", "the values lie %" PRId64 " place%s too %s along axis %" PRId32, by,
                              by > 1 ? "s" : "", later ? "late" : "early", axis);
            return;
        }
    }
}

static void describe_values(nnref_diagnosis *d)
{
    bool one_value = true, by_one = !nnref_is_float(d->evidence.actual.dtype);
    double first = d->comparison->n_worst ? actual_at(d, d->comparison->worst[0].index) : 0;
    double offset = 0, actuals = 0, rights = 0;

    for (int64_t i = 0; i < d->evidence.actual.count; i++) {
        double actual = actual_at(d, i), right = right_at(d, i);
        if (!d->wrong[i])
            continue;
        one_value &= actual == first || (isnan(actual) && isnan(first));
        by_one &= fabs(actual - right) == 1;
        offset += (actual - right) / (double)d->comparison->wrong;
        actuals += right < 0 ? -actual : actual;
        rights += fabs(right);
    }
    if (by_one)
        nnref_add_pattern(d, "off-by-one", "every wrong element is off by 1");
    if (one_value && !by_one && d->comparison->wrong > 1)
        nnref_add_pattern(d, "unwritten", "every wrong element is %.9g, as if it was never written",
                          isnan(first) ? NAN : first);
    else if (fits(d, (formula){1, offset}))
        nnref_add_pattern(d, "constant-offset", "the wrong elements are too %s by %.4g", offset > 0 ? "high" : "low",
                          fabs(offset));
    else if (fits(d, (formula){actuals / rights}))
        nnref_add_pattern(d, "constant-factor", "the wrong elements are %.7g times the right ones", actuals / rights);
    else
        describe_shift(d);
}

/* A tensor of the wrong shape has no bound, so half the type's bits must agree. */
static bool agrees(const nnref_diagnosis *d, int64_t i, int64_t k, double scale)
{
    double actual = actual_at(d, i), right = right_at(d, k);
    int frac = nnref_dtypes[d->evidence.actual.dtype].frac;

    return actual == right || (isnan(actual) && isnan(right)) ||
           (frac && fabs(actual - right) <= ldexp(scale, -frac / 2));
}

/* The element of the right tensor that has the coordinates of element `index` of the supplied one, or -1. */
static int64_t counterpart(const nnref_view *actual, const nnref_view *right, int64_t index)
{
    int64_t at = 0, stride = 1;

    for (int32_t axis = actual->rank - 1; axis >= 0; index /= actual->shape[axis], stride *= right->shape[axis--]) {
        if (index % actual->shape[axis] >= right->shape[axis])
            return -1;
        at += index % actual->shape[axis] * stride;
    }
    return at;
}

static void describe_shape(nnref_diagnosis *d)
{
    const nnref_view *actual = &d->evidence.actual, *right = nnref_expected(&d->evidence);
    bool reshaped = actual->count == right->count, overlaps = actual->rank == right->rank;
    double scale = 0;

    if (!actual->count || !right->count)
        return;
    for (int64_t i = 0; i < right->count; i++)
        scale = isfinite(right_at(d, i)) ? fmax(scale, fabs(right_at(d, i))) : scale;
    for (int64_t i = 0; i < actual->count; i++) {
        int64_t k = overlaps ? counterpart(actual, right, i) : -1;
        reshaped = reshaped && agrees(d, i, i, scale);
        overlaps = overlaps && (k < 0 || agrees(d, i, k, scale));
    }
    if (reshaped)
        nnref_add_pattern(d, "reshaped", "the values are right and in the right order; only the shape differs");
    else if (overlaps)
        nnref_add_pattern(d, "overlap-right", "the values are right as far as the two shapes overlap");
}

static void describe_narrow_miss(nnref_diagnosis *d)
{
    const nnref_comparison *c = d->comparison;

    if (nnref_is_float(c->tensor.dtype) && !c->problem && c->max_ratio <= NARROW_RATIO &&
        (double)c->wrong <= NARROW_SHARE * (double)c->count)
        nnref_add_pattern(d, "narrow-miss",
                          "a narrow miss: the worst error is %.3g times its limit, which suggests a slightly less "
                          "accurate method rather than a fault",
                          c->max_ratio);
}

void nnref_describe_patterns(nnref_diagnosis *d)
{
    if (d->wrong_shape) {
        describe_shape(d);
    } else if (d->comparison->wrong) {
        describe_narrow_miss(d);
        describe_places(d);
        if (d->evidence.actual.dtype != NNREF_BOOL)
            describe_values(d);
    }
}
