/* How far a result may be from the precise one. */
#ifndef NNREF_CORE_ACCURACY_H
#define NNREF_CORE_ACCURACY_H

#include <stdatomic.h>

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
    NNREF_MEASURE_FROM_BLOCK,     /* within a last place of ref / bnd, times bnd, which is the input's scale */
    NNREF_MEASURE_INTERVAL,       /* an integer from ref to bnd; a float beside it, within `ulp` */
    NNREF_MEASURE_EXPECTED,       /* near ref, by the errors that the declared arithmetic is expected to make */
    NNREF_MEASURE_BITS,           /* the bits of the reference result */
    NNREF_MEASURE_TOLERANCE       /* within `ulp`, `atol` and `rtol` of the reference result */
} nnref_measure;

/* A measure with its parameters, under the names that Arm's tests give them. */
typedef struct nnref_bound {
    nnref_measure measure;
    double ulp, ulp_lower, atol, rtol;
    int64_t ksb, s;                         /* s is the number of the specification's data set */
    double abs_bound, variance_error_bound; /* the statistical tests apply only if the latter is set */
    double data_set_variance;               /* what that limit is on the specification's data sets */
    double lower_bound, base_bound, normal_divisor, max_compare;
    int64_t n;
    double max, scale, ulp_bound;
    bool bound_as_magnitude, unsigned_data;
    bool tabled;           /* of one input, whose zeros and infinities must give exactly the precise result */
    bool keeps_subnormals; /* the operator's rules do not let an implementation flush them */
    bool converts;         /* a zero must have the right sign, and only what rounds to infinity may become it */
    bool may_order_zeros;  /* an implementation may take -0 to be less than +0 */
    double negligible;     /* results up to this lie where the function has saturated, so 0 is as good as they are */
} nnref_bound;

enum { NNREF_ERROR_BLOCK = 1 << 14 }; /* elements */

/* Takes the errors of an output as they are found, so that one number for each element is all that is held. */
typedef struct nnref_error_stream {
    /* It is given a block's strips in order and by one thread, and may then be given them again. It leaves the numbers
     * to hold in `own`. */
    void (*take)(struct nnref_error_stream *stream, int64_t first, int length, double *own, double *shared);
    atomic_bool is_out_of_range; /* one of those does not fit fp32 */
} nnref_error_stream;

/* The errors that sound implementations make in one output, before its last rounding: for each element, two standard
 * deviations. Infinity means that the declared arithmetic may overflow on the way there. */
typedef struct nnref_errors {
    nnref_view own;    /* independent of the other elements' */
    nnref_view shared; /* may have one direction in many elements, as that of a common divisor has */
    /* Four digits will do. Not so for samples: their random numbers depend on every bit of the values. */
    bool is_rough;
    /* The views are in fp64, unless this is set, as it may be for a product. Then `own` is in fp32, and alone. */
    nnref_error_stream *stream;
} nnref_errors;

/* What a row says of its operator's accuracy. */
typedef struct nnref_accuracy {
    const char *summary;
    nnref_bound bound;                                       /* of a float result; integers are exact... */
    void (*adjust)(const nnref_args *x, nnref_bound *bound); /* ...unless this, if set, says otherwise */
    /* Computes bnd, for the measures that use it. For an interval it computes ref too, in the precise mode. */
    nnref_kernel *bounds;
    /* Fills in the errors of each float output; x->out holds the precise results. It serves the measures
     * that nnref_measure_needs_errors() names; under any other, the errors follow from the bound. */
    nnref_status (*errors)(const nnref_args *x, const nnref_errors *errors);
    /* In its place, where errors feed back: the precise kernel, with random errors from the job's seed at every step.
     */
    nnref_kernel *simulate;
} nnref_accuracy;

static inline bool nnref_measure_uses_bounds(nnref_measure measure)
{
    return measure == NNREF_MEASURE_DOT_PRODUCT || measure == NNREF_MEASURE_FP_SPECIAL ||
           measure == NNREF_MEASURE_ABS_ERROR || measure == NNREF_MEASURE_PRECOMPUTED ||
           measure == NNREF_MEASURE_FROM_BLOCK || measure == NNREF_MEASURE_INTERVAL;
}

/* Whether the measure has no bound, or a worst case that grows with the number of terms until it admits anything. */
static inline bool nnref_measure_needs_errors(nnref_measure measure)
{
    return measure == NNREF_MEASURE_EXPECTED || measure == NNREF_MEASURE_DOT_PRODUCT ||
           measure == NNREF_MEASURE_REDUCE_PRODUCT;
}

/* tosa_reference_ulp. */
double nnref_ulp(nnref_dtype dtype, double value);
/* The gap between neighbouring values of a type around `value`. */
double nnref_last_place(nnref_dtype dtype, double value);
/* The standard deviation of the error of rounding this value, or of flushing it where hardware commonly does. */
double nnref_rounding_error(nnref_dtype dtype, double value);
/* The same relative to the value, averaged over a binade. */
double nnref_relative_rounding(nnref_dtype dtype);
/* How far from `ref` a measure that has one such distance allows a result to be; else 0. */
double nnref_allowed_error(const nnref_bound *bound, nnref_dtype dtype, double ref, double bnd);
/* calcAbsErrorBound. */
double nnref_abs_error_bound(nnref_dtype dtype, double magnitude, double factor, double lower_bound, double divisor);
/* The rounding errors that a sum of `terms` terms in `acc_t` counts for, in units of `out_t`: ksb without the bias. */
int64_t nnref_ksb(double terms, nnref_dtype acc_t, nnref_dtype out_t);

#endif
