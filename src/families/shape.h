/* TOSA's operators on shapes. A shape must be known before the graph runs, so the rules work out the result, from sizes
 * that may be unknown. The one kernel stores it. */
#ifndef NNREF_FAMILIES_SHAPE_H
#define NNREF_FAMILIES_SHAPE_H

#include "families/family.h"

enum { NNREF_LONGEST_SHAPE = 2 * NNREF_MAX_RANK }; /* no level's MAX_SHAPE_LEN is greater */

typedef struct nnref_tosa_shape_attrs {
    int64_t axis;
    bool allow_broadcast;

    int64_t result[NNREF_LONGEST_SHAPE];
} nnref_tosa_shape_attrs;

nnref_check_fn nnref_check_dim, nnref_check_concat_shape, nnref_check_slice_shape, nnref_check_assert_equal_shape;
nnref_check_fn nnref_check_add_shape, nnref_check_sub_shape, nnref_check_mul_shape, nnref_check_max_shape,
    nnref_check_min_shape, nnref_check_div_floor_shape, nnref_check_div_ceil_shape, nnref_check_mod_shape;
nnref_check_fn nnref_check_exp2_shape, nnref_check_log2_floor_shape, nnref_check_log2_ceil_shape;

nnref_kernel nnref_plain_store_shape;

#endif
