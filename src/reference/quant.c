#include "reference/quant.h"

/* A float kernel's arguments, and the results that its quantized outputs come from. */
typedef struct real_run {
    nnref_args args;
    const nnref_view *bounds; /* for each output, if the measure uses them */
    nnref_bound bound;
    double reach; /* the greatest magnitude that a sum of scaled raw inputs and zero points can have */
} real_run;

typedef struct conversion {
    const real_run *run;
    size_t slot;
} conversion;

void nnref_allow_any_rounding(const nnref_args *x, nnref_bound *bound)
{
    if (x->out_quant[0].scale.dtype && !nnref_is_float(x->out_t))
        *bound = (nnref_bound){nnref_rounding_is_named(x->rounding) ? NNREF_MEASURE_EXACT : NNREF_MEASURE_INTERVAL};
}

void nnref_store_quantized(const nnref_args *x, size_t slot, int64_t index, int64_t parameter, double whole)
{
    double shifted = (isnan(whole) ? 0 : whole) + nnref_zp_at(&x->out_quant[slot], parameter);

    nnref_store(&x->out[slot], index, nnref_int(nnref_saturate(x->out[slot].dtype, shifted)));
}

/* (q - zp) * scale, rounded to `precision` and held as `dtype`. Adds the operand's share to `reach`. */
static nnref_view dequantized(const nnref_args *x, size_t slot, double scale, nnref_dtype precision, real_run *run)
{
    nnref_view real = nnref_temporary_like(x->job, &x->in[slot], run->args.acc_t);
    double zp = nnref_zp_at(&x->in_quant[slot], 0), greatest = 0;

    for (int64_t i = 0; real.data && i < real.count; i++) {
        double q = nnref_load_real(&x->in[slot], i);
        greatest = fmax(greatest, fabs(q));
        nnref_store(&real, i, nnref_real(nnref_round(precision, (q - zp) * scale)));
    }
    run->reach += (greatest + fabs(zp)) * scale;
    return real;
}

/* Room for a float kernel's outputs. One without a scale, such as a pool's indices, is written in place. */
static const nnref_view *real_outputs(const nnref_args *x, nnref_dtype dtype)
{
    nnref_view *out = nnref_arena_copy(&x->job->scratch, x->out, x->n_out, sizeof *out);

    for (size_t i = 0; out && i < x->n_out; i++)
        if (x->out_quant[i].scale.dtype)
            out[i] = nnref_temporary_like(x->job, &x->out[i], dtype);
    return out;
}

/* Runs x->plain as an fp32 operator on real values; or, with a `unit`, in fp64 on multiples of it. */
static nnref_status run_real(const nnref_args *x, nnref_mode mode, double unit, real_run *run)
{
    nnref_view *in = nnref_arena_copy(&x->job->scratch, x->in, x->n_in, sizeof *in);
    nnref_args *real = &run->args;

    *run = (real_run){*x};
    real->in_t = real->out_t = real->declared_acc_t = NNREF_FP32;
    real->acc_t = mode == NNREF_MODE_REFERENCE ? NNREF_FP32 : NNREF_FP64;
    real->mode = mode;
    real->in = in;
    real->out = real_outputs(x, real->acc_t);
    for (size_t i = 0; in && i < x->n_in; i++) {
        double scale = nnref_scale_at(&x->in_quant[i], 0);
        if (x->in_quant[i].scale.dtype)
            in[i] = dequantized(x, i, unit > 0 ? scale / unit : scale, unit > 0 ? NNREF_FP64 : NNREF_FP32, run);
    }
    real->in_quant = NNREF_NEW(&x->job->scratch, nnref_quant, x->n_in);
    real->out_quant = NNREF_NEW(&x->job->scratch, nnref_quant, x->n_out);
    return nnref_job_status(x->job) ? x->job->status : x->plain(real);
}

static nnref_status convert_outputs(const nnref_args *x, const real_run *run, nnref_item_fn *convert)
{
    for (size_t i = 0; i < x->n_out && !nnref_job_status(x->job); i++)
        if (x->out_quant[i].scale.dtype)
            nnref_for_each(x, x->out[i].count, 1, convert, &(conversion){run, i});
    return nnref_job_status(x->job);
}

static bool quantize_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const conversion *c = plan;
    double steps = nnref_load(&c->run->args.out[c->slot], index).f / nnref_scale_at(&x->out_quant[c->slot], 0);

    (void)fault;
    nnref_store_quantized(x, c->slot, index, 0, nnref_round_whole((float)steps, x->rounding.ties));
    return true;
}

static bool rescale_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const conversion *c = plan;
    double value = nnref_load(&c->run->args.out[c->slot], index).f;

    (void)fault;
    if (x->rounding.requantize == NNREF_REQUANTIZE_DOUBLE)
        value = nnref_round_whole(value, NNREF_TIES_UP);
    value = value * nnref_scale_at(&x->in_quant[0], 0) / nnref_scale_at(&x->out_quant[c->slot], 0);
    nnref_store_quantized(x, c->slot, index, 0,
                          nnref_round_whole(value, x->rounding.ties ? x->rounding.ties : NNREF_TIES_UP));
    return true;
}

nnref_status nnref_fixed_point_linear(const nnref_args *x)
{
    real_run run;

    if (run_real(x, NNREF_MODE_PRECISE, nnref_scale_at(&x->in_quant[0], 0), &run))
        return nnref_job_status(x->job);
    return convert_outputs(x, &run, rescale_one);
}

static bool requantize_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const conversion *c = plan;
    double unit = nnref_scale_at(&x->in_quant[0], 0), value = nnref_load(&c->run->args.out[c->slot], index).f / unit;
    double multiplier = unit / nnref_scale_at(&x->out_quant[c->slot], 0);

    (void)fault;
    nnref_store_quantized(x, c->slot, index, 0, nnref_requantize_real(value, multiplier, x->rounding));
    return true;
}

/* For an operator without a form of its own: the fp64 result, in units of the first input's scale, is requantized. */
static nnref_status fixed_point_real(const nnref_args *x)
{
    real_run run;

    if (run_real(x, NNREF_MODE_PRECISE, 1, &run))
        return nnref_job_status(x->job);
    return convert_outputs(x, &run, requantize_one);
}

/* How far from `ref` an fp32 result may be. */
static double float_error(const nnref_bound *b, double ref, double bnd)
{
    switch (b->measure) {
    case NNREF_MEASURE_ULP:
        return fmax(b->ulp, b->ulp_lower) * nnref_ulp(NNREF_FP32, ref);
    case NNREF_MEASURE_DOT_PRODUCT:
        return b->abs_bound * bnd * 0x1p-24;
    case NNREF_MEASURE_ABS_ERROR:
        return nnref_abs_error_bound(NNREF_FP32, b->bound_as_magnitude ? bnd : ref,
                                     b->base_bound + (b->bound_as_magnitude ? 0 : bnd), b->lower_bound,
                                     fmax(b->normal_divisor, 1));
    case NNREF_MEASURE_PRECOMPUTED:
        return bnd;
    case NNREF_MEASURE_MAX_RELATIVE:
        return fmax(b->max * b->scale, b->ulp_bound * nnref_ulp(NNREF_FP32, b->max));
    default:
        return 0;
    }
}

static bool bound_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const conversion *c = plan;
    const real_run *run = c->run;
    const nnref_quant *q = &x->out_quant[c->slot];
    double ref = nnref_load(&run->args.out[c->slot], index).f, scale = nnref_scale_at(q, 0);
    double error = float_error(&run->bound, ref, run->bounds ? nnref_load(&run->bounds[c->slot], index).f : 0);
    double conversions = 0x1p-22 * ((fabs(ref) + run->reach) / scale + fabs(nnref_zp_at(q, 0)));

    (void)fault;
    nnref_store_quantized(x, c->slot, index, 0,
                          nnref_whole_within(ref / scale, error / scale + conversions, x->mode == NNREF_MODE_BOUNDS));
    return true;
}

static nnref_status real_interval(const nnref_args *x, const nnref_accuracy *accuracy)
{
    real_run run;

    if (run_real(x, NNREF_MODE_PRECISE, 0, &run))
        return nnref_job_status(x->job);
    run.bound = accuracy->bound;
    if (accuracy->adjust)
        accuracy->adjust(&run.args, &run.bound);
    if (accuracy->bounds && nnref_measure_uses_bounds(run.bound.measure)) {
        nnref_args bounds = run.args;
        bounds.mode = NNREF_MODE_BOUNDS;
        bounds.out = run.bounds = real_outputs(x, NNREF_FP64);
        if (nnref_job_status(x->job) || accuracy->bounds(&bounds))
            return nnref_job_status(x->job);
    }
    return convert_outputs(x, &run, bound_one);
}

/* Widens one end of the interval to what double rounding gives. */
static nnref_status admit_double_rounding(const nnref_args *x, nnref_kernel *fixed_point)
{
    nnref_args twice = *x;

    twice.mode = NNREF_MODE_REFERENCE;
    twice.out = real_outputs(x, x->out_t);
    for (int ties = NNREF_TIES_EVEN; ties <= NNREF_TIES_UP && !nnref_job_status(x->job); ties++) {
        twice.rounding = (nnref_rounding){NNREF_REQUANTIZE_DOUBLE, ties};
        if (fixed_point(&twice))
            break;
        for (size_t k = 0; k < x->n_out; k++)
            for (int64_t i = 0; i < x->out[k].count; i++)
                nnref_store(&x->out[k], i,
                            nnref_extreme(x->out_t, x->mode == NNREF_MODE_BOUNDS, nnref_load(&x->out[k], i),
                                          nnref_load(&twice.out[k], i), NNREF_PROPAGATE));
    }
    return nnref_job_status(x->job);
}

nnref_status nnref_run_quantized(const nnref_args *x, const nnref_accuracy *accuracy, nnref_kernel *fixed_point)
{
    real_run run;

    if (nnref_rounding_is_fixed_point(x->rounding))
        return fixed_point ? fixed_point(x) : fixed_point_real(x);
    if (x->mode != NNREF_MODE_REFERENCE && !nnref_rounding_is_named(x->rounding))
        return real_interval(x, accuracy) || !fixed_point ? nnref_job_status(x->job)
                                                          : admit_double_rounding(x, fixed_point);
    if (run_real(x, NNREF_MODE_REFERENCE, 0, &run))
        return nnref_job_status(x->job);
    return convert_outputs(x, &run, quantize_one);
}
