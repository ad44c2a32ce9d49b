/* The bounds of the frameworks' pools and convolutions. docs/reference/bounds.md derives them. */
#include "accuracy/estimate.h"
#include "reference/matrix_product.h"

static void adjust_conv(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_product_bound(x, bound, nnref_conv_terms(x), x->in[2].dtype != NNREF_NO_TYPE);
}

static nnref_status conv_bounds(const nnref_args *x)
{
    nnref_product p = nnref_conv_product(x);

    return nnref_product_bounds(x, &p, ((const nnref_nn_window_attrs *)x->attrs)->local_bound);
}

static nnref_status conv_errors(const nnref_args *x, const nnref_errors *errors)
{
    const nnref_nn_window_attrs *a = x->attrs;
    int32_t after_channels = x->out[0].rank - 1 - nnref_channel_axis(a->layout, x->out[0].rank);
    nnref_dot_product dot = {.terms = nnref_conv_terms(x),
                             .factors = 2,
                             .has_taps = nnref_most_taps(a->axis) > 1,
                             .mixes_inputs = !a->local_bound,
                             .bias = nnref_with_unit_axes(x, &x->in[2], after_channels)};

    return nnref_dot_errors(x, errors, &dot);
}

const nnref_accuracy nnref_nn_conv_accuracy = {.summary = "a dot product of one output channel's terms",
                                               .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                               .adjust = adjust_conv,
                                               .bounds = conv_bounds,
                                               .errors = conv_errors};

typedef struct fused_plan {
    nnref_view sums; /* the precise convolution */
    const nnref_errors *errors;
    double terms;
} fused_plan;

/* What the epilogue makes of an error in its operand. Measured over more than any sound error, the slope also covers an
 * operand that crosses a bend. */
static double through_epilogue(const nnref_epilogue *f, double operand, double deviation, double reach)
{
    double y = nnref_run_epilogue(f, operand);
    double change =
        fmax(fabs(nnref_run_epilogue(f, operand + reach) - y), fabs(nnref_run_epilogue(f, operand - reach) - y));

    return isfinite(reach) && reach > 0 ? deviation * (change / reach) : deviation;
}

static double epilogue_bound(nnref_dtype t, const nnref_epilogue *f, double operand)
{
    nnref_estimate y = nnref_estimate_activation(t, &f->function, operand);

    return (f->gates ? nnref_times(t, y, nnref_exactly(operand)) : y).error;
}

static bool add_epilogue_errors(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const double deviations_reached = 16, share_of_bound = 0.25;
    const fused_plan *p = plan;
    const nnref_epilogue *f = &((const nnref_nn_window_attrs *)x->attrs)->epilogue;
    double sum = nnref_load_real(&p->sums, index), residual = nnref_load_or(&x->in[NNREF_SLOT_RESIDUAL], index, 0);
    double own = nnref_load_real(&p->errors->own, index), shared = nnref_load_real(&p->errors->shared, index);
    double operand = sum + residual, approximation = share_of_bound * epilogue_bound(x->out_t, f, operand);

    (void)fault;
    /* The sum may start from the residual. Or else it is narrowed before that is added, and again after. */
    own += nnref_relative_rounding(x->declared_acc_t) * sqrt(p->terms + 1) * fabs(residual);
    own = hypot(own, hypot(nnref_rounding_error(x->out_t, sum), nnref_rounding_error(x->out_t, operand)));
    if (!(fmax(fabs(sum), fabs(operand)) <= nnref_normal_max(x->out_t)))
        own = INFINITY;
    double reach = deviations_reached * (own + shared);
    nnref_store(&p->errors->own, index, nnref_real(through_epilogue(f, operand, own, reach) + approximation));
    nnref_store(&p->errors->shared, index, nnref_real(through_epilogue(f, operand, shared, reach) + approximation));
    return true;
}

static nnref_status fused_conv_errors(const nnref_args *x, const nnref_errors *errors)
{
    fused_plan p = {nnref_temporary_like(x->job, &x->out[0], NNREF_FP64), errors, nnref_conv_terms(x)};
    nnref_args conv = *x;

    conv.plain = nnref_plain_nn_conv;
    conv.out = &p.sums;
    if (nnref_job_status(x->job) || nnref_plain_nn_conv(&conv) || conv_errors(&conv, errors))
        return nnref_job_status(x->job);
    return nnref_for_each(x, p.sums.count, 32, add_epilogue_errors, &p);
}

const nnref_accuracy nnref_fused_conv_accuracy = {
    .summary = "the expected errors of nn.conv and of the addition, as the activation passes them on, and its own",
    .bound = {NNREF_MEASURE_EXPECTED},
    .errors = fused_conv_errors};

/* The relative error of TOSA's POW with this result, in units of the last place of 1; or of one rounding. */
static double power_error(double p, double logarithm)
{
    return p == 1 || p == 2 ? 2 : 3 + 0.55 * fmax(p, 1 / p) + 7.5 * fabs(logarithm);
}

/* Turns a precise norm into the error that it may have. */
static bool norm_error(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_nn_window_attrs *a = x->attrs;
    double norm = nnref_load(&x->out[0], index).f, p = nnref_pool_power(a), sum = pow(norm, p),
           terms = *(const double *)plan;
    double u = ldexp(1, -nnref_dtypes[x->out_t].frac), error = terms * nnref_normal_min(x->declared_acc_t);
    double ksb = (double)nnref_ksb(terms, x->declared_acc_t, x->out_t) + 1;

    (void)fault;
    if (sum > 0)
        error += sum * (ksb + power_error(p, fabs(log(sum)) + log(terms))) * u;
    double high = pow(sum + error, 1 / p), low = pow(fmax(sum - error, 0), 1 / p);
    error = fmax(high - norm, norm - low) + (norm > 0 ? high * power_error(p, log(norm)) * u : 0);
    if (sum * (a->kind == NNREF_POOL_L2 ? terms : 1) > nnref_normal_max(x->declared_acc_t))
        error = INFINITY;
    nnref_store(&x->out[0], index, nnref_real(fmax(error, nnref_normal_min(x->out_t) * u)));
    return true;
}

static nnref_status pool_bounds(const nnref_args *x)
{
    const nnref_nn_window_attrs *a = x->attrs;
    double terms = fmax(nnref_most_taps(a->axis), 1);

    if (a->kind == NNREF_POOL_AVERAGE)
        return nnref_run_on_magnitudes(x, 1, true);
    nnref_plain_nn_pool(x);
    return nnref_for_each(x, x->out[0].count, 50, norm_error, &terms);
}

static void adjust_pool(const nnref_args *x, nnref_bound *bound)
{
    const nnref_nn_window_attrs *a = x->attrs;

    if (a->kind == NNREF_POOL_MAX)
        return;
    bound->measure = a->kind == NNREF_POOL_AVERAGE ? NNREF_MEASURE_DOT_PRODUCT : NNREF_MEASURE_PRECOMPUTED;
    nnref_set_dot_bound(x, bound, nnref_most_taps(a->axis), true);
}

static nnref_status average_errors(const nnref_args *x, const nnref_errors *errors)
{
    double terms = fmax(nnref_most_taps(((const nnref_nn_window_attrs *)x->attrs)->axis), 1);

    return nnref_dot_errors(x, errors, &(nnref_dot_product){.terms = terms, .factors = 1, .coefficient = 1 / terms});
}

const nnref_accuracy nnref_nn_pool_accuracy = {.summary = "MAX is exact; AVERAGE is a dot product of the window's "
                                                          "terms; L2 and LP add the errors of the powers and the root",
                                               .bound = {NNREF_MEASURE_EXACT},
                                               .adjust = adjust_pool,
                                               .bounds = pool_bounds,
                                               .errors = average_errors};
