#include "core/accuracy.h"

double nnref_ulp(nnref_dtype dtype, double value)
{
    const nnref_format *t = &nnref_dtypes[dtype];

    return isnormal(value) ? ldexp(1, (int)nnref_max(ilogb(value), t->min_exp) - t->frac) : 0;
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
