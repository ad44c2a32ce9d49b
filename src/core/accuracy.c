#include "core/accuracy.h"

#include "core/spacing.h"

double nnref_ulp(nnref_dtype dtype, double value)
{
    return isnormal(value) ? nnref_last_place(dtype, value) : 0;
}

double nnref_last_place(nnref_dtype dtype, double value)
{
    return nnref_gap_at(nnref_spacing_of(dtype), value);
}

double nnref_rounding_error(nnref_dtype dtype, double value)
{
    return nnref_rounding_at(nnref_spacing_of(dtype), value);
}

double nnref_relative_rounding(nnref_dtype dtype)
{
    return 0.215 * nnref_spacing_of(dtype).epsilon;
}

double nnref_abs_error_bound(nnref_dtype dtype, double magnitude, double factor, double lower_bound, double divisor)
{
    if (!isfinite(factor) && magnitude == 0)
        return 0;
    double scale = fmax(fabs(magnitude), nnref_normal_min(dtype));
    if (lower_bound > 0)
        scale = fmax(lower_bound / factor, scale);
    /* An odd number of fraction bits keeps its half, as in Arm's verifier. */
    return exp2(-nnref_dtypes[dtype].frac / divisor) * scale * factor;
}

int64_t nnref_ksb(double terms, nnref_dtype acc_t, nnref_dtype out_t)
{
    return (int64_t)ceil(terms / sqrt(ldexp(1, nnref_dtypes[acc_t].frac - nnref_dtypes[out_t].frac)));
}

double nnref_allowed_error(const nnref_bound *b, nnref_dtype dtype, double ref, double bnd)
{
    double divisor = b->normal_divisor > 0 ? b->normal_divisor : 1, error;

    switch (b->measure) {
    case NNREF_MEASURE_ULP:
    case NNREF_MEASURE_INTERVAL:
        return b->ulp * nnref_ulp(dtype, ref);
    case NNREF_MEASURE_ABS_ERROR:
        error = b->bound_as_magnitude ? nnref_abs_error_bound(dtype, bnd, b->base_bound, b->lower_bound, divisor)
                                      : nnref_abs_error_bound(dtype, ref, bnd + b->base_bound, b->lower_bound, divisor);
        return error < b->max_compare ? b->max_compare : error;
    case NNREF_MEASURE_DOT_PRODUCT:
        return b->abs_bound * ldexp(bnd, -nnref_dtypes[dtype].frac - 1);
    case NNREF_MEASURE_FROM_BLOCK:
        return isnormal(ref) ? fmax(nnref_last_place(dtype, ref / bnd) * bnd, nnref_normal_min(dtype)) : 0;
    case NNREF_MEASURE_PRECOMPUTED:
        return bnd;
    case NNREF_MEASURE_REDUCE_PRODUCT:
        return fmax(fabs(ref), nnref_normal_min(dtype)) *
               expm1((double)b->n * log1p(ldexp(1, -nnref_dtypes[dtype].frac - 1)));
    case NNREF_MEASURE_MAX_RELATIVE:
        return fmax(nnref_abs_error_bound(dtype, b->max, b->ulp_bound, 0, 1), b->max * b->scale);
    default:
        return 0;
    }
}
