/* RESCALE, and the scaling helpers. */
#include "reference/kernels.h"

bool nnref_scale_32(int64_t *value, int64_t multiplier, int64_t shift, bool double_round, nnref_fault *fault)
{
    int64_t round = INT64_C(1) << (shift - 1);

    if (*value < -round || *value >= round)
        return nnref_unpredictable(fault, "rescale.value_range", "%" PRId64 " does not fit %" PRId64 " bits, the shift",
                                   *value, shift);
    if (double_round && shift > 31)
        round += *value >= 0 ? INT64_C(1) << 30 : -(INT64_C(1) << 30);
    *value = (*value * multiplier + round) >> shift;
    return true;
}

static bool fits_int32(int64_t result, nnref_fault *fault)
{
    return nnref_fits(NNREF_INT32, result) ||
           nnref_unpredictable(fault, "rescale.overflow", "the result %" PRId64 " is outside int32", result);
}

static bool scale_16(int64_t *value, int64_t multiplier, int64_t shift, nnref_fault *fault)
{
    *value = (*value * multiplier + (INT64_C(1) << (shift - 1))) >> shift;
    return fits_int32(*value, fault);
}

static int64_t extend(nnref_value value, nnref_dtype dtype, bool is_unsigned)
{
    return is_unsigned ? (int64_t)nnref_zero_extend(value.i, nnref_dtypes[dtype].bits) : value.i;
}

/* An end of the interval that INEXACT_ROUND allows. */
static int64_t inexact_end(double out_ref, double output_zp, bool highest)
{
    double err_bnd = 0.5 + (3 * fabs(out_ref) + fabs(out_ref + output_zp)) * 0x1p-24;

    return (int64_t)(highest ? floor(out_ref + err_bnd + output_zp) : ceil(out_ref - err_bnd + output_zp));
}

static bool rescale_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_rescale_attrs *a = x->attrs;
    const nnref_format *out = &nnref_dtypes[x->out_t];
    int64_t c = a->per_channel ? index % x->in[1].count : 0;
    int64_t multiplier = nnref_load(&x->in[1], c).i, shift = nnref_load(&x->in[2], c).i;
    int64_t output_zp = extend(nnref_load_single(&x->in[4]), x->out_t, a->output_unsigned);
    int64_t value = extend(nnref_load(&x->in[0], index), x->in_t, a->input_unsigned) -
                    extend(nnref_load_single(&x->in[3]), x->in_t, a->input_unsigned);
    int64_t result = value;

    (void)plan;
    if (!(a->scale32 ? nnref_scale_32(&result, multiplier, shift, a->rounding_mode == NNREF_DOUBLE_ROUND, fault)
                     : scale_16(&result, multiplier, shift, fault)))
        return false;
    result += output_zp;
    if (!fits_int32(result, fault))
        return false;
    if (a->rounding_mode == NNREF_INEXACT_ROUND && x->mode != NNREF_MODE_REFERENCE)
        result = inexact_end(ldexp((double)value * (double)multiplier, (int)-shift), (double)output_zp,
                             x->mode == NNREF_MODE_BOUNDS);
    /* The text compares an unsigned result as unsigned, which would send a negative one to the maximum. */
    result = a->output_unsigned ? nnref_clip(result, 0, out->max - out->min) : nnref_clip(result, out->min, out->max);
    nnref_store(&x->out[0], index, nnref_int(result));
    return true;
}

nnref_status nnref_plain_rescale(const nnref_args *x)
{
    if (x->tuned && x->tuned->rescale(x))
        return nnref_job_status(x->job);
    return nnref_for_each(x, x->out[0].count, 1, rescale_one, NULL);
}
