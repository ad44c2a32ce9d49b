/* The one table of number formats: what each element type is. */
#ifndef NNREF_CORE_DTYPE_H
#define NNREF_CORE_DTYPE_H

#include <nnref/tensor.h>

typedef enum nnref_number_kind { NNREF_INTEGER, NNREF_BOOLEAN, NNREF_FLOATING } nnref_number_kind;

/* Which codes of a float are NaN. */
typedef enum nnref_nan_codes {
    NNREF_NO_NAN,
    NNREF_NAN_TOP_EXPONENT, /* the top exponent with any fraction but 0, as in IEEE 754 */
    NNREF_NAN_ALL_ONES,     /* the rest of the top exponent holds numbers */
    NNREF_NAN_MINUS_ZERO    /* the sign bit alone; there is one zero */
} nnref_nan_codes;

typedef struct nnref_format {
    const char *name, *numpy_name; /* the latter is OCP's for a block-scaled type */
    nnref_number_kind kind;
    bool is_signed;
    uint8_t size;     /* bytes in memory */
    uint8_t bits;     /* of the number itself */
    int64_t min, max; /* of an integer, as far as int64_t reaches: see nnref_is_huge() for the rest of uint64 */
    /* Of a float. One without a sign is all exponent: it has no zero and no subnormals. */
    uint8_t frac;             /* fraction bits */
    int16_t min_exp, max_exp; /* of the smallest and the largest normal number */
    bool has_infinity;        /* the top exponent with a fraction of 0 */
    nnref_nan_codes nan;
    /* Of a block-scaled float. Its bits are its values', and its exponents those that values times scales reach. */
    nnref_blocks blocks;
} nnref_format;

enum { NNREF_DTYPE_END = NNREF_BS32_MXINT8 + 1 };
extern const nnref_format nnref_dtypes[NNREF_DTYPE_END];

static inline bool nnref_is_float(nnref_dtype dtype)
{
    return nnref_dtypes[dtype].kind == NNREF_FLOATING;
}

static inline bool nnref_is_block_scaled(nnref_dtype dtype)
{
    return nnref_dtypes[dtype].blocks.size > 0;
}

/* The type of its values, without their scales. */
static inline nnref_dtype nnref_value_type(nnref_dtype dtype)
{
    return nnref_is_block_scaled(dtype) ? nnref_dtypes[dtype].blocks.value_type : dtype;
}

/* One of 16 bits or more. */
static inline bool nnref_is_wide_float(nnref_dtype dtype)
{
    return nnref_is_float(dtype) && nnref_dtypes[dtype].bits >= 16;
}

/* A float whose overflow gives NaN, for lack of an infinity. One that has neither saturates. */
static inline bool nnref_overflows_to_nan(nnref_dtype dtype)
{
    return !nnref_dtypes[dtype].has_infinity && nnref_dtypes[dtype].nan != NNREF_NO_NAN;
}

/* One that does not fill its bytes, which can therefore hold what the type does not. */
static inline bool nnref_has_spare_bits(nnref_dtype dtype)
{
    return dtype != NNREF_BOOL && nnref_dtypes[dtype].bits < 8 * nnref_dtypes[dtype].size;
}

static inline bool nnref_fits(nnref_dtype dtype, int64_t value)
{
    return nnref_dtypes[dtype].min <= value && value <= nnref_dtypes[dtype].max;
}

/* The types whose subnormals TOSA lets an implementation flush to zero. */
static inline bool nnref_may_flush(nnref_dtype dtype)
{
    return nnref_is_wide_float(dtype);
}

double nnref_normal_min(nnref_dtype dtype);
double nnref_normal_max(nnref_dtype dtype);

#endif
