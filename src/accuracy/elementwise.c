/* TOSA's "Precision Requirements" for elementwise operators. The bounds tensors hold what Arm's do. */
#include "accuracy/accuracy.h"

const nnref_accuracy nnref_exact = {.summary = "exact", .bound = {NNREF_MEASURE_EXACT}};
const nnref_accuracy nnref_unchanged = {.summary = "exact, subnormals included",
                                        .bound = {NNREF_MEASURE_EXACT, .keeps_subnormals = true}};
const nnref_accuracy nnref_half_ulp = {.summary = "0.5 ulp", .bound = {NNREF_MEASURE_ULP, .ulp = 0.5}};
const nnref_accuracy nnref_one_ulp = {.summary = "1 ulp", .bound = {NNREF_MEASURE_ULP, .ulp = 1}};
const nnref_accuracy nnref_sign_accuracy = {.summary = "exact", .bound = {NNREF_MEASURE_EXACT, .tabled = true}};
const nnref_accuracy nnref_whole_number_accuracy = {.summary = "0.5 ulp",
                                                    .bound = {NNREF_MEASURE_ULP, .ulp = 0.5, .tabled = true}};
const nnref_accuracy nnref_reciprocal_accuracy = {.summary = "1 ulp",
                                                  .bound = {NNREF_MEASURE_ULP, .ulp = 1, .tabled = true}};
const nnref_accuracy nnref_rsqrt_accuracy = {.summary = "2 ulp",
                                             .bound = {NNREF_MEASURE_ULP, .ulp = 2, .tabled = true}};
const nnref_accuracy nnref_five_ulps = {.summary = "5 ulp", .bound = {NNREF_MEASURE_ULP, .ulp = 5}};

static double exp_base(const nnref_args *x)
{
    return nnref_dtypes[x->out_t].size > 2 ? 3 : 1;
}

static double pow_error(const nnref_args *args, double x, double y)
{
    if (x == 0 || y == 0)
        return 0;
    double out_ref = pow(x, y), power = y * log(x);
    double mul_err = nnref_abs_error_bound(args->out_t, power, 5.5, fabs(0.55 * y), 1);
    double exp_err = nnref_abs_error_bound(args->out_t, out_ref, exp_base(args) + 2 * fabs(power + mul_err), 0, 1);
    /* Where fp64 underflows, the product could be 0 times infinity. */
    return (out_ref == 0 && isfinite(power) ? exp(power + mul_err) : out_ref * expm1(mul_err)) + exp_err;
}

NNREF_BOUNDS(exp_bounds, 2 * fabs(in[0].f))
NNREF_BOUNDS(log_bounds, ((void)in, 5))
NNREF_BOUNDS(sigmoid_bounds, 2 * (1 + fabs(in[0].f)))
NNREF_BOUNDS(tanh_bounds, 8 * fabs(in[0].f))
NNREF_BOUNDS(sin_bounds, in[0].f)
NNREF_BOUNDS(cos_bounds, 1 + fabs(in[0].f))
NNREF_BOUNDS(pow_bounds, pow_error(x, in[0].f, in[1].f))

/* The row's base is that of 16-bit floats. */
static void scale_base(const nnref_args *x, nnref_bound *bound)
{
    bound->base_bound *= exp_base(x);
}

static void floor_at_pi_normals(const nnref_args *x, nnref_bound *bound)
{
    bound->max_compare = NNREF_PI * nnref_normal_min(x->out_t);
}

const nnref_accuracy nnref_exp_accuracy = {.summary =
                                               "relative error (3 + 2|x|) * 2^-fraction bits; 1 for 3 in 16-bit floats",
                                           .bound = {NNREF_MEASURE_ABS_ERROR, .tabled = true, .base_bound = 1},
                                           .adjust = scale_base,
                                           .bounds = exp_bounds};
const nnref_accuracy nnref_log_accuracy = {.summary = "error max(5|y|, 0.5) * 2^-fraction bits",
                                           .bound = {NNREF_MEASURE_ABS_ERROR, .tabled = true, .lower_bound = 0.5},
                                           .bounds = log_bounds};
const nnref_accuracy nnref_sigmoid_accuracy = {.summary = "relative error 2(1 + |x|) * 2^-fraction bits",
                                               .bound = {NNREF_MEASURE_ABS_ERROR, .tabled = true},
                                               .bounds = sigmoid_bounds};
const nnref_accuracy nnref_tanh_accuracy = {
    .summary = "error max(4(3 + 2|x|)|y|, 0.5) * 2^-fraction bits; 1 for 3 in 16-bit floats",
    .bound = {NNREF_MEASURE_ABS_ERROR, .tabled = true, .lower_bound = 0.5, .base_bound = 4},
    .adjust = scale_base,
    .bounds = tanh_bounds};
const nnref_accuracy nnref_sin_accuracy = {.summary = "error 2|x| * 2^-(fraction bits / 2)",
                                           .bound = {NNREF_MEASURE_ABS_ERROR, .tabled = true, .base_bound = 2,
                                                     .normal_divisor = 2, .bound_as_magnitude = true},
                                           .adjust = floor_at_pi_normals,
                                           .bounds = sin_bounds};
const nnref_accuracy nnref_cos_accuracy = {.summary = "error (1 + |x|) * 2^-(fraction bits / 2)",
                                           .bound = {NNREF_MEASURE_ABS_ERROR, .tabled = true, .base_bound = 1,
                                                     .normal_divisor = 2, .bound_as_magnitude = true},
                                           .bounds = cos_bounds};
const nnref_accuracy nnref_pow_accuracy = {
    .summary = "that of exp(y * log(x))", .bound = {NNREF_MEASURE_PRECOMPUTED}, .bounds = pow_bounds};
