/* The one table of what each element type is. */
#ifndef NNREF_CORE_DTYPE_H
#define NNREF_CORE_DTYPE_H

#include <nnref/tensor.h>

typedef struct nnref_traits {
    const char *name, *numpy_name;
    uint8_t size;     /* bytes in memory */
    uint8_t bits;     /* of the number itself */
    uint8_t frac;     /* a float's fraction bits; 0 for any other type */
    bool no_infinity; /* the top exponent holds numbers too, and only all ones is NaN */
    int16_t min_exp;  /* of a float's smallest normal */
    int64_t min, max; /* of an integer */
} nnref_traits;

enum { NNREF_DTYPE_END = NNREF_DLFLOAT16 + 1 };

extern const nnref_traits nnref_dtypes[NNREF_DTYPE_END];

static inline bool nnref_is_float(nnref_dtype dtype)
{
    return nnref_dtypes[dtype].frac != 0;
}

static inline bool nnref_fits(nnref_dtype dtype, int64_t value)
{
    return nnref_dtypes[dtype].min <= value && value <= nnref_dtypes[dtype].max;
}

/* The types whose subnormals TOSA lets an implementation flush to zero. */
static inline bool nnref_may_flush(nnref_dtype dtype)
{
    return nnref_is_float(dtype) && nnref_dtypes[dtype].size > 1;
}

double nnref_normal_min(nnref_dtype dtype);
double nnref_normal_max(nnref_dtype dtype);

#endif
