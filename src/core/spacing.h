/* How the values of a type are spaced, in a form that a loop over a strip can use. */
#ifndef NNREF_CORE_SPACING_H
#define NNREF_CORE_SPACING_H

#include "core/strips.h"

typedef struct nnref_spacing {
    double first_binade, last_binade; /* the gaps grow from this power of two to that one */
    double epsilon;                   /* the gap at 1 */
    double flushed_below;             /* by common hardware */
} nnref_spacing;

static inline double nnref_two_to(int exponent)
{
    return nnref_int((int64_t)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1)).f;
}

static inline nnref_spacing nnref_spacing_of(nnref_dtype dtype)
{
    const nnref_format *t = &nnref_dtypes[dtype];
    double least = nnref_two_to(t->min_exp);

    return (nnref_spacing){least, t->kind == NNREF_FLOATING ? 0x1p1023 : 1, nnref_two_to(-t->frac),
                           nnref_may_flush(dtype) && dtype != NNREF_FP16 ? least : 0};
}

/* nnref_last_place(). */
static inline double nnref_gap_at(nnref_spacing s, double value)
{
    double size = nnref_greater(nnref_lesser(fabs(value), s.last_binade), s.first_binade);

    return nnref_int(nnref_real(size).i & INT64_C(0x7ff0000000000000)).f * s.epsilon;
}

/* nnref_rounding_error(). Such an error is spread evenly over one gap. */
static inline double nnref_rounding_at(nnref_spacing s, double value)
{
    const double uniform_deviation = 0.28867513459481287;

    return nnref_greater(fabs(value) < s.flushed_below ? fabs(value) : 0, uniform_deviation * nnref_gap_at(s, value));
}

#endif
