/* The errors that sound implementations make in sums. docs/reference/bounds.md derives them. */
#include "accuracy/accuracy.h"
#include "core/random.h"

/* Matrix units cut each addend and partial sum towards zero. At the worst, Volta's, that is as if this share of the
 * roundings went one way, less what the margin covers. */
#define TRUNCATED_SHARE 0.7
/* Winograd's transforms, up to F(6, 3), multiply a rounding error by some tens. */
#define WINOGRAD_GROWTH 30.0
#define TF32_GAP 0x1p-10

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
    bool could_narrow = nnref_dtypes[x->in_t].size == 2 && is_narrower(x->in_t, declared);

    return could_narrow && nnref_takes_shortcut(x, NNREF_NARROW_ACCUMULATOR) ? x->in_t : declared;
}

nnref_error_pair nnref_sum_errors(nnref_dtype acc_t, double terms, double sum, double norm, double alike)
{
    double unit = fmax(fabs(sum), norm);

    if (!(fabs(sum) + 4 * norm <= nnref_normal_max(acc_t))) /* or a pad may be multiplied by an infinite weight */
        return (nnref_error_pair){.own = INFINITY};
    if (unit == 0 || terms == 0)
        return (nnref_error_pair){0};
    /* In units of `unit`, so that no square overflows. The partial sums wander from 0 to the sum. */
    double y = sum / unit, squares = norm / unit * (norm / unit), partial = sqrt(y * y / 3 + squares / 6);
    /* Terms that differ by less than a last place of the partial sum are all rounded the same way. */
    double gap = nnref_last_place(acc_t, partial * unit) / unit, variance = (squares - y * y / terms) / terms;
    double one_way = gap * gap < variance ? fmax(gap * gap / variance, alike) : 1;
    double step = nnref_relative_rounding(acc_t) * unit;
    double underflow = nnref_rounding_error(acc_t, norm / sqrt(terms));

    return (nnref_error_pair){.own = step * sqrt(terms * partial * partial) + sqrt(terms) * underflow,
                              .shared = step * partial * (terms - 1) * one_way};
}

double nnref_alike_share(const nnref_args *x, const nnref_view *values)
{
    return sqrt(nnref_repeat_chance(&x->job->scratch, values));
}

/* A power of two near the greatest finite magnitude. */
static double unit_of(const nnref_view *view)
{
    double greatest = DBL_MIN;

    for (int64_t i = 0; i < view->count; i++) {
        double size = fabs(nnref_load(view, i).f);
        greatest = size > greatest && isfinite(size) ? size : greatest;
    }
    return ldexp(1, ilogb(greatest));
}

const nnref_view *nnref_term_norms(const nnref_args *x, size_t count, bool multiplied)
{
    nnref_view *in = nnref_arena_copy(&x->job->scratch, x->in, x->n_in, sizeof *in);
    nnref_view *out = NNREF_NEW(&x->job->scratch, nnref_view, x->n_out);
    double units[2] = {1, 1};
    nnref_args squared = *x;

    if (!in || !out)
        return NULL;
    for (size_t k = 0; k < count && x->in_t == NNREF_FP64; k++) /* whose squares could overflow */
        units[k] = unit_of(&x->in[k]);
    if (count == 2 && !multiplied)
        units[0] = units[1] = fmax(units[0], units[1]);
    for (size_t k = 0; k < x->n_data; k++) {
        in[k] = k < count ? nnref_temporary_like(x->job, &x->in[k], NNREF_FP64) : (nnref_view){0};
        for (int64_t i = 0; in[k].data && i < in[k].count; i++) {
            double value = nnref_load(&x->in[k], i).f / units[k];
            ((double *)in[k].data)[i] = value * value;
        }
    }
    for (size_t k = 0; k < x->n_out; k++)
        out[k] = nnref_temporary_like(x->job, &x->out[k], x->out[k].dtype);
    squared.in = in;
    squared.out = out;
    squared.on_magnitudes = true;
    if (nnref_job_status(x->job) || x->plain(&squared))
        return NULL;
    for (size_t k = 0; k < x->n_out; k++)
        for (int64_t i = 0; out[k].dtype == NNREF_FP64 && i < out[k].count; i++)
            ((double *)out[k].data)[i] = sqrt(((double *)out[k].data)[i]) * units[0] * (multiplied ? units[1] : 1);
    return out;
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
    const nnref_view *norms, *biases; /* the latter may be NULL */
    nnref_dtype acc_t;
    double alike, typical_norm;
    bool tf32, winograd;
} dot_plan;

static bool dot_errors_at(const nnref_args *x, const void *data, int64_t index, nnref_fault *fault)
{
    const dot_plan *p = data;
    double coefficient = p->dot->coefficient ? fabs(p->dot->coefficient) : 1;
    double bias = p->biases ? nnref_load(p->biases, index).f * (p->dot->bias_factor ? p->dot->bias_factor : 1) : 0;
    double sum = nnref_load(&x->out[0], index).f - bias, norm = nnref_load(p->norms, index).f * sqrt(coefficient);
    nnref_error_pair e = nnref_sum_errors(p->acc_t, p->dot->terms, sum / coefficient, norm / coefficient, p->alike);
    double own = e.own * coefficient, shared = e.shared * coefficient, step = nnref_relative_rounding(p->acc_t);

    (void)fault;
    if (p->dot->coefficient) /* which is rounded, and so is the product */
        shared += 2 * step * fabs(sum);
    if (bias != 0) /* The sum may start from it. Or else it is added to the narrowed sum, and may be narrowed itself. */
        own = hypot(own + step * sqrt(p->dot->terms + 1) * fabs(bias), nnref_rounding_error(x->out_t, sum));
    if (bias != 0 && !(fabs(sum) <= nnref_normal_max(x->out_t)))
        own = INFINITY;
    if (p->tf32) { /* the operands are rounded, or cut */
        own += TF32_GAP / 2 * norm;
        shared += TF32_GAP / 2 * fabs(sum);
    }
    if (p->winograd)
        own += WINOGRAD_GROWTH * nnref_relative_rounding(p->tf32 ? NNREF_FP16 : x->in_t) * (norm + p->typical_norm);
    nnref_store(&p->errors->own, index, nnref_real(own));
    nnref_store(&p->errors->shared, index, nnref_real(shared));
    return true;
}

NNREF_STATIC_SCALAR(first_operand, in[0])

static double root_mean_square(const nnref_view *view)
{
    double squares = 0;

    for (int64_t i = 0; i < view->count; i++) {
        double value = nnref_load(view, i).f;
        squares += isfinite(value) ? value * value : 0;
    }
    return sqrt(squares / (double)view->count);
}

nnref_status nnref_dot_errors(const nnref_args *x, const nnref_errors *errors, const nnref_dot_product *dot)
{
    bool multiplied = dot->factors == 2;
    dot_plan p = {.dot = dot,
                  .errors = errors,
                  .norms = nnref_term_norms(x, dot->factors, multiplied),
                  .acc_t = nnref_accumulator(x, x->declared_acc_t),
                  .alike = nnref_alike_share(x, &x->in[0]) * (multiplied ? nnref_alike_share(x, &x->in[1]) : 1),
                  .tf32 = multiplied && x->in_t == NNREF_FP32 && nnref_takes_shortcut(x, NNREF_TF32_OPERANDS),
                  .winograd = dot->has_taps && (dot->mixes_inputs || nnref_takes_shortcut(x, NNREF_WINOGRAD))};

    if (nnref_job_status(x->job))
        return x->job->status;
    if (multiplied && p.acc_t == NNREF_FP32 && (p.tf32 || is_narrower(x->in_t, NNREF_FP32)))
        p.alike = fmax(p.alike, TRUNCATED_SHARE);
    if (p.winograd)
        p.typical_norm = root_mean_square(p.norms);
    if (dot->bias.dtype) { /* spread out in the room of the errors, each of which then takes its place */
        p.biases = &errors->own;
        nnref_map_into(x, p.biases, &dot->bias, 1, first_operand);
    }
    return nnref_for_each(x, x->out[0].count, 16, dot_errors_at, &p);
}
