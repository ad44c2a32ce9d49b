/* Running a float kernel on quantized tensors. */
#ifndef NNREF_REFERENCE_QUANT_H
#define NNREF_REFERENCE_QUANT_H

#include "core/accuracy.h"

/* Dequantizes to fp32, runs x->plain, and quantizes. `fixed_point`, which may be NULL, does the whole job instead
 * for SINGLE_ROUND and DOUBLE_ROUND. Unless the rounding is named, the precise mode gives the lowest integer that
 * `accuracy` or double rounding allows, and the bounds mode the highest. */
nnref_status nnref_run_quantized(const nnref_args *x, const nnref_accuracy *accuracy, nnref_kernel *fixed_point);

/* The `fixed_point` of an operator whose result scales with its first input, such as a mean. It runs x->plain on
 * q - zp in fp64. DOUBLE_ROUND rounds that to a whole number before it changes to the output's scale. */
nnref_kernel nnref_fixed_point_linear;
/* Those of the elementwise operators. */
nnref_kernel nnref_fixed_point_add, nnref_fixed_point_sub, nnref_fixed_point_mul;

/* An `adjust`: an integer output with a scale and no named rounding lies in an interval. */
void nnref_allow_any_rounding(const nnref_args *x, nnref_bound *bound);

/* Stores a whole number plus zero point `parameter` in output `slot`, saturating. NaN counts as 0. */
void nnref_store_quantized(const nnref_args *x, size_t slot, int64_t index, int64_t parameter, double whole);

#endif
