/* Running a float kernel on quantized tensors. */
#ifndef NNREF_REFERENCE_QUANTIZED_H
#define NNREF_REFERENCE_QUANTIZED_H

#include "families/family.h"

/* Dequantizes to fp32, runs x->plain, and quantizes. `fixed_point`, which may be NULL, does the whole job instead
 * for SINGLE_ROUND and DOUBLE_ROUND. */
nnref_status nnref_run_quantized(const nnref_args *x, nnref_kernel *fixed_point);

/* The `fixed_point` of an operator whose result scales with its first input, such as a mean. It runs x->plain on
 * q - zp in fp64. DOUBLE_ROUND rounds that to a whole number before it changes to the output's scale. */
nnref_kernel nnref_fixed_point_linear;

/* Runs x->plain as an fp32 operator on real values; or, with a `unit`, in fp64 on multiples of it. `real` gets its
 * arguments and results. */
nnref_status nnref_run_dequantized(const nnref_args *x, nnref_mode mode, double unit, nnref_args *real);
/* Room for a float kernel's outputs. One without a scale, such as a pool's indices, is written in place. */
const nnref_view *nnref_real_outputs(const nnref_args *x, nnref_dtype dtype);

/* Stores a whole number plus zero point `parameter` in output `slot`, saturating. NaN counts as 0. */
void nnref_store_quantized(const nnref_args *x, size_t slot, int64_t index, int64_t parameter, double whole);

#endif
