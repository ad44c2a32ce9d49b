/* Conversions between fp64 and the narrower binary formats. They use integers only, so no rounding mode matters. */
#ifndef NNREF_CORE_FLOAT_FORMAT_H
#define NNREF_CORE_FLOAT_FORMAT_H

#include "core/dtype.h"

/* Rounds to nearest, ties to even. Overflow gives infinity, or NaN in a format without one. Every NaN becomes the
 * format's one positive quiet NaN. dlfloat16 differs: ties go away from zero, and its NaN keeps the sign.
 * So does fp8e8m0: ties go up, what is too small gives its least value, and what is not positive gives NaN.
 * The code of a block-scaled type is a cell, here with the scale that the value calls for by itself. */
uint32_t nnref_float_encode(nnref_dtype dtype, double value);
double nnref_float_decode(nnref_dtype dtype, uint32_t code);
/* Both in turn. */
double nnref_float_round(nnref_dtype dtype, double value);

/* A block-scaled element: see core/blocks.h. */
static inline uint32_t nnref_cell(uint32_t value_code, uint32_t scale_code)
{
    return scale_code << 8 | value_code;
}

static inline uint32_t nnref_value_code(uint32_t cell)
{
    return cell & 0xff;
}

static inline uint32_t nnref_scale_code(uint32_t cell)
{
    return cell >> 8;
}

/* calc_block_scale: the least scale under which a block's greatest magnitude does not overflow. NaN if that is not
 * finite. */
uint32_t nnref_scale_code_for(nnref_dtype dtype, double greatest);
/* The cell that is nearest to a number, under this scale. */
uint32_t nnref_cell_encode(nnref_dtype dtype, double value, uint32_t scale_code);

/* An integer as a double that rounds to `dtype` as the integer itself would. */
double nnref_float_from_int(nnref_dtype dtype, int64_t value);
double nnref_float_from_uint(nnref_dtype dtype, uint64_t value);

#endif
