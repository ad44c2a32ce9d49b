/* The bounds of TOSA's CAST and RESCALE. */
#include "families/convert.h"
#include "accuracy/accuracy.h"
#include "core/blocks.h"

nnref_bound nnref_block_bound(nnref_dtype dtype)
{
    return (nnref_bound){NNREF_MEASURE_ULP, .ulp = nnref_value_type(dtype) == NNREF_FP8E4M3 ? 2 : 1};
}

static void bound_between_floats(const nnref_args *x, nnref_bound *bound)
{
    if (nnref_is_block_scaled(x->out_t)) {
        *bound = nnref_block_bound(x->out_t);
    } else if (nnref_is_block_scaled(x->in_t)) {
        *bound = (nnref_bound){NNREF_MEASURE_FROM_BLOCK};
    } else if (nnref_is_float(x->in_t) && nnref_is_float(x->out_t)) {
        bound->ulp_lower = 1;
        bound->converts = true;
    }
}

static nnref_status input_scales(const nnref_args *x)
{
    for (int64_t first = 0; first < x->out[0].count; first += NNREF_BLOCK_SIZE) {
        double scale = nnref_block_scale_at(&x->in_quant[0].held, x->in_t, first);
        for (int64_t i = first; i < first + NNREF_BLOCK_SIZE; i++)
            nnref_store(&x->out[0], i, nnref_real(scale));
    }
    return nnref_job_status(x->job);
}

const nnref_accuracy nnref_cast_accuracy = {
    .summary = "0.5 ulp; between floats, 1 ulp towards zero; from or to a block-scaled type, 1 ulp under the scale",
    .bound = {NNREF_MEASURE_ULP, .ulp = 0.5},
    .adjust = bound_between_floats,
    .bounds = input_scales};

/* An end of the interval that INEXACT_ROUND allows. */
static bool inexact_end(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    nnref_rescale_operands r = nnref_rescale_operands_at(x, index);
    double out_ref = ldexp((double)r.value * (double)r.multiplier, (int)-r.shift), output_zp = (double)r.output_zp;
    double err_bnd = 0.5 + (3 * fabs(out_ref) + fabs(out_ref + output_zp)) * 0x1p-24;
    bool highest = x->mode == NNREF_MODE_BOUNDS;

    (void)plan;
    (void)fault;
    nnref_store_rescaled(
        x, index, (int64_t)(highest ? floor(out_ref + err_bnd + output_zp) : ceil(out_ref - err_bnd + output_zp)));
    return true;
}

/* The kernel runs first, for its REQUIREs. */
static nnref_status inexact_interval(const nnref_args *x)
{
    return x->plain(x) ? nnref_job_status(x->job) : nnref_for_each(x, x->out[0].count, 1, inexact_end, NULL);
}

static void allow_inexact_rounding(const nnref_args *x, nnref_bound *bound)
{
    const nnref_rescale_attrs *a = x->attrs;

    if (a->rounding_mode == NNREF_INEXACT_ROUND)
        *bound = (nnref_bound){NNREF_MEASURE_INTERVAL, .unsigned_data = a->output_unsigned};
}

const nnref_accuracy nnref_rescale_accuracy = {.summary =
                                                   "exact; INEXACT_ROUND allows the error of an fp32 multiplication",
                                               .bound = {NNREF_MEASURE_EXACT},
                                               .adjust = allow_inexact_rounding,
                                               .bounds = inexact_interval};
