/* How far a result may be from the precise one. */
#ifndef NNREF_CORE_ACCURACY_H
#define NNREF_CORE_ACCURACY_H

#include "core/kernel.h"

/* "ref" is the precise result, and "bnd" the bounds tensor. */
typedef enum nnref_measure {
    NNREF_MEASURE_EXACT,          /* equal to ref; any NaN, either zero, and zero for a subnormal will do */
    NNREF_MEASURE_ULP,            /* within `ulp`; towards zero, within `ulp_lower` if that is set */
    NNREF_MEASURE_DOT_PRODUCT,    /* within `abs_bound` units of bnd's last place */
    NNREF_MEASURE_FP_SPECIAL,     /* NaN, infinity and sign as in ref */
    NNREF_MEASURE_ABS_ERROR,      /* within calcAbsErrorBound of ref and bnd */
    NNREF_MEASURE_PRECOMPUTED,    /* within bnd */
    NNREF_MEASURE_REDUCE_PRODUCT, /* within the rounding errors of `n` factors */
    NNREF_MEASURE_MAX_RELATIVE,   /* within a fraction of `max` */
    NNREF_MEASURE_INTERVAL,       /* an integer from ref to bnd */
    NNREF_MEASURE_BITS,           /* the bits of the reference result */
    NNREF_MEASURE_TOLERANCE       /* within `ulp`, `atol` and `rtol` of the reference result */
} nnref_measure;

/* A measure with its parameters, under the names that Arm's tests give them. */
typedef struct nnref_bound {
    nnref_measure measure;
    double ulp, ulp_lower, atol, rtol;
    int64_t ksb, s;                         /* s is the number of the specification's data set */
    double abs_bound, variance_error_bound; /* the statistical tests apply only if the latter is set */
    double lower_bound, base_bound, normal_divisor, max_compare;
    int64_t n;
    double max, scale, ulp_bound;
    bool bound_as_magnitude, unsigned_data;
    bool tabled; /* of one input, whose zeros and infinities must give exactly the precise result */
} nnref_bound;

/* What a row says of its operator's accuracy. */
typedef struct nnref_accuracy {
    const char *summary;
    nnref_bound bound;                                       /* of a float result; integers are exact... */
    void (*adjust)(const nnref_args *x, nnref_bound *bound); /* ...unless this, if set, says otherwise */
    /* Computes bnd, for the measures that use it. For an interval it computes ref too, in the precise mode. */
    nnref_kernel *bounds;
} nnref_accuracy;

static inline bool nnref_measure_uses_bounds(nnref_measure measure)
{
    return measure == NNREF_MEASURE_DOT_PRODUCT || measure == NNREF_MEASURE_FP_SPECIAL ||
           measure == NNREF_MEASURE_ABS_ERROR || measure == NNREF_MEASURE_PRECOMPUTED ||
           measure == NNREF_MEASURE_INTERVAL;
}

/* tosa_reference_ulp. */
double nnref_ulp(nnref_dtype dtype, double value);
/* calcAbsErrorBound. */
double nnref_abs_error_bound(nnref_dtype dtype, double magnitude, double factor, double lower_bound, double divisor);
/* The rounding errors that a sum of `terms` terms in `acc_t` counts for, in units of `out_t`: ksb without the bias. */
int64_t nnref_ksb(double terms, nnref_dtype acc_t, nnref_dtype out_t);

#endif
