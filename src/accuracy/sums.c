/* The errors that sound implementations make in sums. docs/reference/bounds.md derives them. */
#include "accuracy/accuracy.h"
#include "accuracy/squares.h"
#include "core/random.h"
#include "core/spacing.h"

/* Matrix units cut each addend and partial sum towards zero. At the worst, Volta's, that is as if this share of the
 * roundings went one way, less what the margin covers. */
#define TRUNCATED_SHARE 0.7
/* Winograd's transforms, up to F(6, 3), multiply a rounding error by some tens. */
#define WINOGRAD_GROWTH 30.0
#define TF32_GAP 0x1p-10
/* The squares of a large product's terms are summed in fp32. That is accurate enough unless there are very many, or
 * they are so alike that their variance is below this share of their mean square. Few terms often are. */
#define LARGE_PRODUCT 0x1p22
#define LEAST_VARIANCE 0.01
enum { FEWEST_FP32_TERMS = 16, MOST_FP32_TERMS = 1 << 14 };

bool nnref_takes_shortcut(const nnref_args *x, nnref_shortcut shortcut)
{
    x->job->result->shortcuts |= 1U << shortcut;
    return nnref_context_allows(x->job->context, nnref_shortcut_ids[shortcut]);
}

static bool is_narrower(nnref_dtype a, nnref_dtype b)
{
    return nnref_dtypes[a].frac < nnref_dtypes[b].frac;
}

nnref_dtype nnref_accumulator(const nnref_args *x, nnref_dtype declared)
{
    bool could_narrow = nnref_dtypes[x->in_t].bits == 16 && is_narrower(x->in_t, declared);

    return could_narrow && nnref_takes_shortcut(x, NNREF_NARROW_ACCUMULATOR) ? x->in_t : declared;
}

/* What the sums of a tensor have in common. */
typedef struct summation {
    nnref_spacing spacing; /* of the accumulator, as are the next two */
    double greatest, rounding;
    double terms, root_of_terms, alike;
} summation;

static summation summation_of(nnref_dtype acc_t, double terms, double alike)
{
    return (summation){
        nnref_spacing_of(acc_t), nnref_normal_max(acc_t), nnref_relative_rounding(acc_t), terms, sqrt(terms), alike};
}

/* The typical size of the partial sums, which wander from 0 to the sum. */
static inline double partial_sum(double sum, double norm)
{
    nnref_unit_size unit = nnref_unit_near(fabs(sum) + norm);
    double y = sum * unit.inverse, root = norm * unit.inverse;

    return sqrt((2 * y * y + root * root) * (1.0 / 6)) * unit.size;
}

static inline nnref_error_pair errors_of_sum(summation s, double sum, double norm, double partial)
{
    double size = fabs(sum);
    nnref_unit_size unit = nnref_unit_near(size + norm);
    double y = size * unit.inverse, squares = norm * unit.inverse * (norm * unit.inverse);
    /* Terms that differ by less than a last place of the partial sum are all rounded the same way. */
    double gap = nnref_gap_at(s.spacing, partial) * unit.inverse, gaps = gap * gap * (s.terms * s.terms);
    double spread = squares * s.terms - y * y; /* their variance, which is likewise multiplied */
    double one_way = nnref_greater(nnref_lesser(gaps / nnref_greater(spread, 0), 1), s.alike);
    double step = s.rounding * partial, underflow = nnref_rounding_at(s.spacing, norm * (1 / s.root_of_terms));
    bool fits = size + 4 * norm <= s.greatest; /* or a pad may be multiplied by an infinite weight */
    bool is_rounded = fits & (size + norm > 0) & (s.terms > 0);

    return (nnref_error_pair){.own = is_rounded ? (step + underflow) * s.root_of_terms
                                     : fits     ? 0
                                                : INFINITY,
                              .shared = is_rounded ? step * (s.terms - 1) * one_way : 0};
}

nnref_error_pair nnref_sum_errors(nnref_dtype acc_t, double terms, double sum, double norm, double alike)
{
    return errors_of_sum(summation_of(acc_t, terms, alike), sum, norm, partial_sum(sum, norm));
}

double nnref_alike_share(const nnref_args *x, const nnref_view *values)
{
    return sqrt(nnref_repeat_chance(&x->job->scratch, values));
}

nnref_status nnref_map_into(const nnref_args *x, const nnref_view *to, const nnref_view *in, size_t count,
                            nnref_scalar_fn *scalar)
{
    nnref_args map = *x;

    map.out = to;
    map.n_out = 1;
    map.in_t = map.out_t = x->out_t;
    return nnref_map_over(&map, in, count, scalar);
}

typedef struct dot_plan {
    const nnref_dot_product *dot;
    const nnref_errors *errors;
    summation summation;
    bool tf32, winograd;
    nnref_view biases; /* one for each element */
    nnref_term_squares squares;
    double typical_norm;
    atomic_bool *needs_fp64; /* some sum of squares is one that fp32 does not do for */
} dot_plan;

typedef struct dot_strip {
    int length;
    nnref_strip sum, norm, bias, own, shared;
} dot_strip;

static double coefficient_of(const dot_plan *p)
{
    return p->dot->coefficient ? fabs(p->dot->coefficient) : 1;
}

/* Turns the results into sums without the bias, and the squares into norms. False if one of those is in doubt. */
NNREF_VECTORIZED bool find_sums(const dot_plan *p, dot_strip *s)
{
    double bias_factor = p->dot->bias_factor ? p->dot->bias_factor : 1, root = sqrt(coefficient_of(p));
    double units[2] = {p->squares.units[0], p->squares.units[1]}, least = p->squares.least_trusted;
    double alike_at = sqrt(p->dot->terms * (1 - LEAST_VARIANCE));
    int64_t doubts = 0;
    int length = s->length;

    for (int i = 0; p->dot->bias.dtype && i < length; i++) {
        s->bias[i] *= bias_factor;
        s->sum[i] -= s->bias[i];
    }
    for (int i = 0; i < length; i++) {
        double squares = s->norm[i], norm = sqrt(squares) * units[0] * units[1] * root;
        doubts += (squares < least) | ((norm > 0) & (fabs(s->sum[i]) > alike_at * norm));
        s->norm[i] = norm;
    }
    return doubts == 0;
}

/* The loops are apart since a processor overlaps short ones better. */
NNREF_VECTORIZED void find_errors_of_sums(summation all, dot_strip *s)
{
    nnref_strip partials;
    int length = s->length;

    for (int i = 0; i < length; i++)
        partials[i] = partial_sum(s->sum[i], s->norm[i]);
    for (int i = 0; i < length; i++) {
        nnref_error_pair e = errors_of_sum(all, s->sum[i], s->norm[i], partials[i]);
        s->own[i] = e.own;
        s->shared[i] = e.shared;
    }
}

/* The coefficient is rounded, and so is the product with it. */
static void find_errors_with_coefficient(const dot_plan *p, dot_strip *s)
{
    double coefficient = coefficient_of(p);

    for (int i = 0; i < s->length; i++) {
        double sum = s->sum[i] / coefficient, norm = s->norm[i] / coefficient;
        nnref_error_pair e = errors_of_sum(p->summation, sum, norm, partial_sum(sum, norm));
        s->own[i] = e.own * coefficient;
        s->shared[i] = e.shared * coefficient + 2 * p->summation.rounding * fabs(s->sum[i]);
    }
}

/* The sum may start from the bias. Or else that is added to the narrowed sum, and may be narrowed itself. */
NNREF_VECTORIZED void add_bias_errors(const nnref_args *x, const dot_plan *p, dot_strip *s)
{
    nnref_spacing spacing = nnref_spacing_of(x->out_t);
    double steps = p->summation.rounding * sqrt(p->dot->terms + 1), greatest = nnref_normal_max(x->out_t);

    for (int i = 0, length = s->length; i < length; i++) {
        double own = nnref_hypot(s->own[i] + steps * fabs(s->bias[i]), nnref_rounding_at(spacing, s->sum[i]));
        s->own[i] = s->bias[i] == 0 ? s->own[i] : fabs(s->sum[i]) <= greatest ? own : INFINITY;
    }
}

static void add_shortcut_errors(const nnref_args *x, const dot_plan *p, dot_strip *s)
{
    double growth = WINOGRAD_GROWTH * nnref_relative_rounding(p->tf32 ? NNREF_FP16 : x->in_t);

    for (int i = 0; p->tf32 && i < s->length; i++) { /* the operands are rounded, or cut */
        s->own[i] += TF32_GAP / 2 * s->norm[i];
        s->shared[i] += TF32_GAP / 2 * fabs(s->sum[i]);
    }
    for (int i = 0; p->winograd && i < s->length; i++)
        s->own[i] += growth * (s->norm[i] + p->typical_norm);
}

NNREF_VECTORIZED bool fit_fp32(int length, const double *errors)
{
    int64_t others = 0;

    for (int i = 0; i < length; i++)
        others += ((errors[i] > 0) & (errors[i] < FLT_MIN)) | ((errors[i] > FLT_MAX) & (errors[i] < INFINITY));
    return others == 0;
}

static void hand_over(const nnref_errors *errors, int64_t first, dot_strip *s)
{
    if (errors->stream) {
        errors->stream->take(errors->stream, first, s->length, s->own, s->shared);
        if (!fit_fp32(s->length, s->own))
            errors->stream->is_out_of_range = true;
    } else {
        nnref_store_strip(&errors->shared, first, s->length, s->shared);
    }
    nnref_store_strip(&errors->own, first, s->length, s->own);
}

static bool errors_of_block(const nnref_args *x, const void *plan, int64_t block, nnref_fault *fault)
{
    const dot_plan *p = plan;
    int64_t end = nnref_min((block + 1) * NNREF_ERROR_BLOCK, x->out[0].count);
    dot_strip s;

    (void)fault;
    for (int64_t first = block * NNREF_ERROR_BLOCK; first < end; first += NNREF_STRIP) {
        s.length = nnref_strip_length(first, end);
        nnref_load_strip(&x->out[0], first, s.length, s.sum);
        nnref_load_strip(p->squares.sums, first, s.length, s.norm);
        if (p->dot->bias.dtype)
            nnref_load_strip(&p->biases, first, s.length, s.bias);
        if (!find_sums(p, &s) && p->squares.sums->dtype == NNREF_FP32)
            *p->needs_fp64 = true;
        if (p->dot->coefficient)
            find_errors_with_coefficient(p, &s);
        else
            find_errors_of_sums(p->summation, &s);
        if (p->dot->bias.dtype)
            add_bias_errors(x, p, &s);
        add_shortcut_errors(x, p, &s);
        hand_over(p->errors, first, &s);
    }
    return true;
}

NNREF_STATIC_SCALAR(first_operand, in[0])

static double typical_norm(const nnref_term_squares *squares)
{
    double sum = 0;

    for (int64_t i = 0; i < squares->sums->count; i++) {
        double value = nnref_load(squares->sums, i).f;
        sum += isfinite(value) ? value : 0;
    }
    return sqrt(sum / (double)squares->sums->count) * squares->units[0] * squares->units[1];
}

/* False if there are no squares, or they do not do. */
static bool errors_from(const nnref_args *x, dot_plan p, nnref_term_squares squares)
{
    int64_t count = x->out[0].count;
    atomic_bool needs_fp64 = false;

    p.squares = squares;
    p.needs_fp64 = &needs_fp64;
    if (!squares.sums)
        return false;
    if (p.winograd)
        p.typical_norm = typical_norm(&squares);
    if (p.dot->bias.dtype)
        nnref_map_into(x, &p.biases, &p.dot->bias, 1, first_operand);
    nnref_for_each(x, nnref_div_ceil(count, NNREF_ERROR_BLOCK), 8 * (double)nnref_min(count, NNREF_ERROR_BLOCK),
                   errors_of_block, &p);
    return !needs_fp64;
}

static bool suits_fp32(const nnref_args *x, const nnref_dot_product *dot)
{
    return dot->factors == 2 && !dot->coefficient && x->in[1].dtype != NNREF_FP64 && dot->terms >= FEWEST_FP32_TERMS &&
           dot->terms <= MOST_FP32_TERMS && dot->terms * (double)x->out[0].count >= LARGE_PRODUCT;
}

nnref_status nnref_dot_errors(const nnref_args *x, const nnref_errors *errors, const nnref_dot_product *dot)
{
    bool multiplied = dot->factors == 2;
    nnref_dtype acc_t = nnref_accumulator(x, x->declared_acc_t);
    double alike = nnref_alike_share(x, &x->in[0]) * (multiplied ? nnref_alike_share(x, &x->in[1]) : 1);
    dot_plan p = {.dot = dot,
                  .errors = errors,
                  .tf32 = multiplied && x->in_t == NNREF_FP32 && nnref_takes_shortcut(x, NNREF_TF32_OPERANDS),
                  .winograd = dot->has_taps && (dot->mixes_inputs || nnref_takes_shortcut(x, NNREF_WINOGRAD))};

    if (multiplied && acc_t == NNREF_FP32 && (p.tf32 || is_narrower(x->in_t, NNREF_FP32)))
        alike = fmax(alike, TRUNCATED_SHARE);
    p.summation = summation_of(acc_t, dot->terms, alike);
    /* The biases and the squares lie in the room of the errors, each of which then takes its place. */
    if (dot->bias.dtype)
        p.biases = errors->stream ? nnref_temporary_like(x->job, &errors->own, NNREF_FP32) : errors->shared;
    if (nnref_job_status(x->job))
        return nnref_job_status(x->job);
    if (!errors->is_rough || !suits_fp32(x, dot) ||
        !errors_from(x, p, nnref_square_products_in_fp32(x, dot->terms, &errors->own)))
        errors_from(x, p, nnref_square_terms(x, dot->factors, multiplied));
    return nnref_job_status(x->job);
}
