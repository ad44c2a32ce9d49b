/* Conversions between types and scales. */
#ifndef NNREF_FAMILIES_CONVERT_H
#define NNREF_FAMILIES_CONVERT_H

#include "families/elementwise.h"

typedef enum nnref_rounding_mode { NNREF_SINGLE_ROUND, NNREF_INEXACT_ROUND, NNREF_DOUBLE_ROUND } nnref_rounding_mode;

typedef struct nnref_tosa_cast_attrs {
    bool input_unsigned;
} nnref_tosa_cast_attrs;

typedef struct nnref_rescale_attrs {
    bool scale32, per_channel, input_unsigned, output_unsigned;
    int rounding_mode;
} nnref_rescale_attrs;

typedef enum nnref_cast_rounding {
    NNREF_CAST_TRUNCATES,
    NNREF_CAST_TO_NEAREST,
    NNREF_CAST_BY_WIDTH
} nnref_cast_rounding;

/* After those of nnref_overflow. */
enum { NNREF_CAST_OVERFLOW_AUTO = NNREF_SATURATE + 1, NNREF_CAST_OVERFLOW_ANY };
typedef enum nnref_exponent_rounding {
    NNREF_EXPONENT_UP,
    NNREF_EXPONENT_DOWN,
    NNREF_EXPONENT_NEAREST
} nnref_exponent_rounding;

/* nn.cast, nn.cast_like and nn.bitcast. */
typedef struct nnref_cast_attrs {
    nnref_dtype out_type;
    int rounding, ties, overflow; /* ties is an nnref_ties less 1 */
    int exponent_rounding;
    bool saturate, fnuz_infinity_is_nan, optional;
} nnref_cast_attrs;

/* Whether a cast's rounding is an error of the arithmetic, like a sum's, and no part of the exact result. */
static inline bool nnref_cast_is_optional(const nnref_args *x)
{
    return ((const nnref_cast_attrs *)x->attrs)->optional && nnref_is_float(x->in_t) &&
           (x->out_t == NNREF_FP16 || x->out_t == NNREF_BF16);
}

/* nn.quantize and nn.dequantize. */
typedef struct nnref_scaling_attrs {
    int64_t axis, block_size;
    bool saturate, exact_ties_even;
    nnref_dtype precision, output_type;
} nnref_scaling_attrs;

typedef struct nnref_dynamic_round_attrs {
    int64_t axis;
    bool asymmetric, pointwise;
} nnref_dynamic_round_attrs;

nnref_check_fn nnref_define_dynamic_round;

typedef struct nnref_gather_dequantize_attrs {
    int64_t gather_axis, axis, block_size, bits; /* the rules make `bits` 8 unless codes are packed */
} nnref_gather_dequantize_attrs;

/* nn.pack and nn.unpack. */
typedef struct nnref_pack_attrs {
    int64_t axis, radix, group_size;
    nnref_dtype output_type;
    /* From the rules: radix ^ group_size, and the bits that it takes to count that far. */
    uint64_t group_values;
    int group_bits;
} nnref_pack_attrs;

/* GGUF's formats, each with the elements and the bytes of one block. */
/* clang-format off */
#define NNREF_BLOCK_FORMATS(X) \
    X(Q4_0, 32, 18) X(Q4_1, 32, 20) X(Q5_0, 32, 22) X(Q5_1, 32, 24) X(Q8_0, 32, 34) X(Q8_1, 32, 36) \
    X(Q2_K, 256, 84) X(Q3_K, 256, 110) X(Q4_K, 256, 144) X(Q5_K, 256, 176) X(Q6_K, 256, 210) X(Q8_K, 256, 292) \
    X(IQ4_NL, 32, 18) X(IQ4_XS, 256, 136) X(TQ1_0, 256, 54) X(TQ2_0, 256, 66) X(MXFP4, 32, 17) X(NVFP4, 64, 36) \
    X(Q1_0, 128, 18) X(Q2_0, 64, 18)
/* clang-format on */

typedef struct nnref_packed_attrs {
    int format;
    nnref_ints shape;
    nnref_dtype output_type;
    int64_t block_elements, block_bytes; /* from the rules */
} nnref_packed_attrs;

nnref_check_fn nnref_check_tosa_cast, nnref_check_rescale, nnref_check_nn_cast, nnref_check_nn_quantize,
    nnref_check_nn_dequantize, nnref_check_dynamic_quantize, nnref_check_gather_dequantize, nnref_check_pack,
    nnref_check_unpack, nnref_check_dequantize_packed;
nnref_sizes_fn nnref_sizes_cast;

nnref_kernel nnref_plain_cast, nnref_plain_rescale, nnref_plain_nn_quantize, nnref_plain_nn_dequantize,
    nnref_plain_cast_like, nnref_plain_bitcast, nnref_plain_dynamic_quantize, nnref_plain_gather_dequantize,
    nnref_plain_pack, nnref_plain_unpack, nnref_plain_dequantize_packed;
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

/* (code - zp) * scale, as nn.dequantize rounds it for an output of `dtype`. */
double nnref_dequantized(nnref_dtype dtype, double code, double zp, double scale);
/* A value on its way to a narrower float, moved off a tie in the direction of `ties`. */
double nnref_break_tie(double value, int ties);
/* The same with what a small float has no code for replaced. `saturate` matters only to a type with a NaN. */
double nnref_saturate_float(nnref_dtype dtype, double value, bool saturate);
/* Whether nn.cast takes a float to a whole number that the output's type lacks. */
bool nnref_cast_overflows(const nnref_args *x, double value);

/* What nn.dynamic_quantize finds in its input, and the nn.quantize that it then is. */
typedef struct nnref_dynamic_quantization {
    double least, greatest; /* 0 is among the values */
    float scale;
    uint8_t zero_point;
    nnref_scaling_attrs attrs;
    nnref_quant quant; /* points at `scale` and `zero_point` */
    nnref_args quantize;
} nnref_dynamic_quantization;

/* False after a finding. */
bool nnref_plan_dynamic_quantization(const nnref_args *x, nnref_dynamic_quantization *q);
void nnref_store_dynamic_parameters(const nnref_args *x, const nnref_dynamic_quantization *q);

extern const nnref_accuracy nnref_nn_cast_accuracy, nnref_dynamic_quantize_accuracy, nnref_cast_accuracy,
    nnref_rescale_accuracy, nnref_nn_quantize_accuracy, nnref_nn_dequantize_accuracy;

#endif
