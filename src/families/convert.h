/* Conversions between types and scales. */
#ifndef NNREF_FAMILIES_CONVERT_H
#define NNREF_FAMILIES_CONVERT_H

#include "families/elementwise.h"

typedef enum nnref_rounding_mode { NNREF_SINGLE_ROUND, NNREF_INEXACT_ROUND, NNREF_DOUBLE_ROUND } nnref_rounding_mode;

typedef struct nnref_rescale_attrs {
    bool scale32, per_channel, input_unsigned, output_unsigned;
    int rounding_mode;
} nnref_rescale_attrs;

typedef enum nnref_cast_rounding { NNREF_CAST_TRUNCATES, NNREF_CAST_TO_NEAREST } nnref_cast_rounding;

typedef struct nnref_cast_attrs {
    nnref_dtype out_type;
    int rounding, ties, overflow; /* ties is an nnref_ties less 1 */
    bool saturate;
} nnref_cast_attrs;

/* nn.quantize and nn.dequantize. */
typedef struct nnref_scaling_attrs {
    int64_t axis, block_size;
    bool saturate, exact_ties_even;
    nnref_dtype precision, output_type;
} nnref_scaling_attrs;

nnref_check_fn nnref_check_rescale, nnref_check_nn_quantize, nnref_check_nn_dequantize;
nnref_sizes_fn nnref_sizes_cast;

nnref_kernel nnref_plain_rescale, nnref_plain_nn_quantize, nnref_plain_nn_dequantize;
nnref_scalar_fn nnref_scalar_cast, nnref_scalar_nn_cast;

/* Parts of the kernels, for their bounds and for other families. */

/* apply_scale_32. The multiplier and shift are in range. */
bool nnref_scale_32(int64_t *value, int64_t multiplier, int64_t shift, bool double_round, nnref_fault *fault);

typedef struct nnref_rescale_operands {
    int64_t value; /* less its zero point */
    int64_t multiplier, shift, output_zp;
} nnref_rescale_operands;

nnref_rescale_operands nnref_rescale_operands_at(const nnref_args *x, int64_t index);
void nnref_store_rescaled(const nnref_args *x, int64_t index, int64_t result);

/* Which scale and zero point an element of nn.quantize or nn.dequantize has. `split` is NULL if there is only one. */
int64_t nnref_scale_index(const nnref_args *x, const nnref_split *split, int64_t index);

extern const nnref_accuracy nnref_cast_accuracy, nnref_rescale_accuracy, nnref_nn_quantize_accuracy,
    nnref_nn_dequantize_accuracy;

#endif
