/* The bounds of the frameworks' functions: those of the TOSA operators that each is made of. */
#include "accuracy/estimate.h"

/* Beyond it a sigmoid or a tanh is as near to 1 as ever, while TOSA's bounds on them would go on growing. */
#define SATURATED 10.0

static nnref_estimate activate(const nnref_args *x, nnref_activation_kind kind, double value)
{
    const nnref_elementwise_attrs *a = x->attrs;

    return nnref_estimate_activation(x->out_t, &(nnref_activation){kind, a->alpha, a->beta}, value);
}

/* LiteRT and PyTorch multiply first, and divide by 6 last. */
static nnref_estimate hard_swish(nnref_dtype t, nnref_estimate a)
{
    static const nnref_activation gate = {NNREF_HARD_SIGMOID, 1.0 / 6, 0.5};
    nnref_estimate gated = nnref_times(t, a, nnref_estimate_activation(t, &gate, a.value));
    nnref_estimate sixfold = nnref_times(t, a, nnref_limit(nnref_plus(t, a, nnref_exactly(3)), 0, 6));
    nnref_estimate divided_last = nnref_times(t, sixfold, nnref_constant(t, 1.0 / 6));

    if (isfinite(divided_last.value) && isfinite(divided_last.error))
        gated.error = fmax(gated.error, divided_last.error);
    return gated;
}

/* The slope of the sigmoid is at most 1 / 4, and at most exp(-|x|). */
static nnref_estimate silu(const nnref_args *x, double value)
{
    nnref_dtype t = x->out_t;
    double alpha = ((const nnref_elementwise_attrs *)x->attrs)->alpha;
    nnref_estimate z = nnref_times(t, nnref_constant(t, alpha), nnref_exactly(value));
    nnref_estimate gate = {nnref_sigmoid(z.value), nnref_estimate_sigmoid(t, fmin(z.value, SATURATED)).error};

    gate.error += z.error * fmin(exp(z.error - fabs(z.value)), 0.25);
    return nnref_times(t, nnref_exactly(value), gate);
}

/* alpha * exp(z) - alpha; or alpha * (exp(z) - 1), which rounds a number of that size once more. */
static nnref_estimate scaled_exp_less_one(nnref_dtype t, nnref_estimate alpha, nnref_estimate z)
{
    return nnref_inexact(t, nnref_minus(t, nnref_times(t, alpha, nnref_estimate_exp(t, z)), alpha), 0.5);
}

static nnref_estimate celu(nnref_dtype t, const nnref_elementwise_attrs *a, nnref_estimate x)
{
    nnref_estimate alpha = nnref_constant(t, a->alpha);

    return x.value < 0 ? scaled_exp_less_one(t, alpha, nnref_over(t, x, alpha)) : x;
}

static nnref_estimate selu(nnref_dtype t, const nnref_elementwise_attrs *a, nnref_estimate x)
{
    nnref_estimate elu = x.value < 0 ? scaled_exp_less_one(t, nnref_constant(t, a->alpha), x) : x;

    return nnref_times(t, nnref_constant(t, a->gamma), elu);
}

static nnref_estimate mish(const nnref_args *x, double value)
{
    nnref_estimate softplus = activate(x, NNREF_SOFTPLUS, fmin(value, SATURATED));

    return nnref_times(x->out_t, nnref_exactly(value), nnref_estimate_tanh(x->out_t, softplus));
}

/* `y` above the threshold, else 0. An implementation may hold the threshold in `t`, and then decide the other way. */
static nnref_estimate above(nnref_dtype t, double x, double threshold, nnref_estimate y)
{
    if ((x > threshold) != (x > nnref_round(t, threshold)))
        return (nnref_estimate){y.value, y.error + fabs(y.value)};
    return x > threshold ? y : nnref_exactly(0);
}

static nnref_estimate thresholded_relu(nnref_dtype t, const nnref_elementwise_attrs *a, double x)
{
    return above(t, x, a->alpha, nnref_exactly(x));
}

/* The lower branch mirrors the upper one. */
static nnref_estimate shrink(nnref_dtype t, const nnref_elementwise_attrs *a, double x)
{
    double mirrored = a->lambda >= 0 ? fabs(x) : x < -a->lambda ? -x : x;

    return above(t, mirrored, a->lambda, nnref_minus(t, nnref_exactly(mirrored), nnref_constant(t, a->bias)));
}

/* In any order, each partial sum is at most the sum of the magnitudes. */
static nnref_estimate add_n(const nnref_args *x, const nnref_value *in, double divisor)
{
    nnref_total sum = {0};

    for (size_t i = 0; i < x->n_data; i++)
        nnref_total_add(&sum, nnref_exactly(in[i].f / divisor));
    double units = 0.5 * (sum.terms - 1) + (divisor > 1 ? 1.5 : 0);
    return (nnref_estimate){sum.value, nnref_inexact(x->out_t, nnref_exactly(sum.magnitude), units).error};
}

static bool through_tanh(const nnref_args *x)
{
    return ((const nnref_elementwise_attrs *)x->attrs)->approximate == NNREF_GELU_TANH;
}

NNREF_COMPOSED(div, nnref_over(x->out_t, nnref_exactly(in[0].f), nnref_exactly(in[1].f)))
NNREF_COMPOSED(sqrt, nnref_root(x->out_t, nnref_exactly(in[0].f)))
NNREF_COMPOSED(linear, activate(x, NNREF_AFFINE, in[0].f))
NNREF_COMPOSED(nn_tanh, activate(x, NNREF_TANH, in[0].f))
NNREF_COMPOSED(leaky_relu, activate(x, NNREF_LEAKY_RELU, in[0].f))
NNREF_COMPOSED(elu, activate(x, NNREF_ELU, in[0].f))
NNREF_COMPOSED(softplus, activate(x, NNREF_SOFTPLUS, in[0].f))
NNREF_COMPOSED(hard_sigmoid, activate(x, NNREF_HARD_SIGMOID, in[0].f))
NNREF_COMPOSED(hard_swish, hard_swish(x->out_t, nnref_exactly(in[0].f)))
NNREF_COMPOSED(silu, silu(x, in[0].f))
NNREF_COMPOSED(gelu, nnref_estimate_gelu(x->out_t, in[0].f, through_tanh(x)))
NNREF_COMPOSED(celu, celu(x->out_t, x->attrs, nnref_exactly(in[0].f)))
NNREF_COMPOSED(selu, selu(x->out_t, x->attrs, nnref_exactly(in[0].f)))
NNREF_COMPOSED(mish, mish(x, in[0].f))
NNREF_COMPOSED(softsign, activate(x, NNREF_SOFTSIGN, in[0].f))
NNREF_COMPOSED(thresholded_relu, thresholded_relu(x->out_t, x->attrs, in[0].f))
NNREF_COMPOSED(shrink, shrink(x->out_t, x->attrs, in[0].f))
NNREF_COMPOSED(swiglu, nnref_times(x->out_t, silu(x, in[0].f), nnref_exactly(in[1].f)))
NNREF_COMPOSED(geglu,
               nnref_times(x->out_t, nnref_estimate_gelu(x->out_t, in[0].f, through_tanh(x)), nnref_exactly(in[1].f)))
NNREF_COMPOSED(add_n, add_n(x, in, 1))
NNREF_COMPOSED(mean_n, add_n(x, in, (double)x->n_data))

NNREF_VECTORIZED void store_bounds(const nnref_args *x, int64_t first, int length, nnref_estimates *restrict y)
{
    for (int i = 0; i < length; i++)
        y->error[i] = nnref_error_of(x, (nnref_estimate){y->value[i], y->error[i]}).f;
    nnref_store_strip(&x->out[0], first, length, y->error);
}

static void estimate_sigmoids(const nnref_args *x, int64_t first, int length, const double *in, nnref_estimates *y)
{
    if (x->precise)
        nnref_load_strip(x->precise, first, length, y->value);
    for (int i = 0; !x->precise && i < length; i++)
        y->value[i] = nnref_sigmoid(in[i]);
    nnref_sigmoid_errors(x->out_t, length, in, y);
}

/* Those of powers if `exponent` is set, and else of sigmoids. */
static int64_t bounds_in_strips(const nnref_args *x, const void *exponent, int64_t begin, int64_t end, int thread,
                                nnref_fault *fault)
{
    nnref_strip in;
    nnref_estimates y;

    (void)thread;
    (void)fault;
    for (int64_t first = begin; first < end; first += NNREF_STRIP) {
        int length = nnref_strip_length(first, end);
        nnref_load_strip(&x->in[0], first, length, in);
        if (exponent)
            nnref_powers(x->out_t, length, in, *(const double *)exponent, &y);
        else
            estimate_sigmoids(x, first, length, in, &y);
        store_bounds(x, first, length, &y);
    }
    return end;
}

static nnref_estimate power(const nnref_args *x, const nnref_value *in)
{
    return nnref_power(x->out_t, nnref_exactly(in[0].f), nnref_exactly(nnref_as_real(x->in[1].dtype, in[1])));
}

NNREF_BOUNDS(each_power_bounds, nnref_error_of(x, power(x, in)).f)

static nnref_status nn_pow_bounds(const nnref_args *x)
{
    if (x->in[1].count != 1)
        return each_power_bounds(x);
    return nnref_for_ranges(x, x->out[0].count, 1, bounds_in_strips, &(double){nnref_load_real(&x->in[1], 0)});
}

const nnref_accuracy nnref_nn_pow_accuracy = NNREF_COMPOSED_ACCURACY(nn_pow_bounds);

static void note_sigmoid_floor(const nnref_args *x, nnref_bound *bound)
{
    bound->negligible = nnref_estimate_sigmoid(x->out_t, -INFINITY).error;
}

static nnref_status nn_sigmoid_bounds(const nnref_args *x)
{
    return nnref_for_ranges(x, x->out[0].count, 1, bounds_in_strips, NULL);
}

const nnref_accuracy nnref_nn_sigmoid_accuracy = {.summary = NNREF_COMPOSED_SUMMARY,
                                                  .bound = {NNREF_MEASURE_PRECOMPUTED},
                                                  .adjust = note_sigmoid_floor,
                                                  .bounds = nn_sigmoid_bounds};
