/* Functions of one element, or of the elements that several tensors have at one place. */
#ifndef NNREF_FAMILIES_ELEMENTWISE_H
#define NNREF_FAMILIES_ELEMENTWISE_H

#include "families/family.h"

/* TOSA's. */
typedef struct nnref_map_attrs {
    double min_val, max_val;
    bool round;
    int nan_mode;
} nnref_map_attrs;

typedef enum nnref_overflow { NNREF_WRAP, NNREF_SATURATE, NNREF_OVERFLOW_AUTO } nnref_overflow;

typedef enum nnref_broadcast_mode {
    NNREF_BROADCAST_NUMPY,
    NNREF_BROADCAST_INPUT2,
    NNREF_BROADCAST_NONE
} nnref_broadcast_mode;

#define NNREF_ROOT_HALF 0.70710678118654752440
#define NNREF_ROOT_TWO_OVER_PI 0.79788456080286535588
#define NNREF_GELU_CUBIC 0.044715

typedef enum nnref_gelu_form { NNREF_GELU_ERF, NNREF_GELU_TANH } nnref_gelu_form;

/* How the quotient behind a remainder is rounded. */
typedef enum nnref_mod_quotient { NNREF_MOD_FLOOR, NNREF_MOD_TRUNCATE, NNREF_MOD_INTEGER_FLOOR } nnref_mod_quotient;

typedef struct nnref_elementwise_attrs {
    nnref_map_attrs map; /* first, so that TOSA's scalars find it */
    double alpha, beta, gamma, lambda, bias;
    nnref_ints axis;
    int broadcast, overflow, approximate, quotient;
    bool finite, positive, negative, numeric_mask, shift_powers_of_two;
    nnref_dtype output_type;

    int32_t unit_axes; /* to add after input2's own */
} nnref_elementwise_attrs;

typedef enum nnref_activation_kind {
    NNREF_SIGMOID,
    NNREF_TANH,
    NNREF_RELU,
    NNREF_RELU6,
    NNREF_AFFINE,
    NNREF_LEAKY_RELU,
    NNREF_THRESHOLDED_RELU,
    NNREF_HARD_SIGMOID,
    NNREF_ELU,
    NNREF_SOFTSIGN,
    NNREF_SOFTPLUS
} nnref_activation_kind;

typedef struct nnref_activation {
    nnref_activation_kind kind;
    double alpha, beta;
} nnref_activation;

nnref_check_fn nnref_check_nary, nnref_check_clamp, nnref_check_arithmetic_right_shift, nnref_check_mul,
    nnref_check_negate, nnref_check_table;
nnref_check_fn nnref_check_nn_binary, nnref_check_nn_prelu, nnref_check_nn_extreme, nnref_check_nn_relu,
    nnref_check_nn_clip, nnref_check_nn_where, nnref_check_nn_list, nnref_check_nn_mod, nnref_check_nn_gated,
    nnref_check_dropout;
nnref_check_fn nnref_define_bias_gelu, nnref_define_bias_split_gelu, nnref_define_bias_add;
nnref_sizes_fn nnref_sizes_add, nnref_sizes_sub, nnref_sizes_mul, nnref_sizes_div, nnref_sizes_mod, nnref_sizes_max,
    nnref_sizes_min, nnref_sizes_negate, nnref_sizes_abs;
nnref_sizes_fn nnref_sizes_equal, nnref_sizes_less, nnref_sizes_less_equal, nnref_sizes_greater,
    nnref_sizes_greater_equal;

/* Applies x->scalar to each element of the data operands, which are broadcast from their last axes. */
nnref_kernel nnref_plain_map;
/* The same, with input2 on the axis that the attributes name. */
nnref_kernel nnref_plain_nn_map;
nnref_kernel nnref_plain_dropout;
/* SINGLE_ROUND and DOUBLE_ROUND of quantized operands. */
nnref_kernel nnref_fixed_point_add, nnref_fixed_point_sub, nnref_fixed_point_mul;

double nnref_activate(const nnref_activation *f, double x);

nnref_scalar_fn nnref_scalar_add, nnref_scalar_sub, nnref_scalar_mul, nnref_scalar_intdiv, nnref_scalar_abs,
    nnref_scalar_negate, nnref_scalar_maximum, nnref_scalar_minimum, nnref_scalar_clamp, nnref_scalar_table;
nnref_scalar_fn nnref_scalar_and, nnref_scalar_or, nnref_scalar_xor, nnref_scalar_bitwise_not, nnref_scalar_logical_not,
    nnref_scalar_clz, nnref_scalar_arithmetic_right_shift, nnref_scalar_logical_left_shift,
    nnref_scalar_logical_right_shift, nnref_scalar_shift_left, nnref_scalar_shift_right, nnref_scalar_select,
    nnref_scalar_equal, nnref_scalar_greater, nnref_scalar_greater_equal, nnref_scalar_less, nnref_scalar_less_equal,
    nnref_scalar_is_nan, nnref_scalar_is_inf;
nnref_scalar_fn nnref_scalar_ceil, nnref_scalar_floor, nnref_scalar_cos, nnref_scalar_sin, nnref_scalar_exp,
    nnref_scalar_log, nnref_scalar_erf, nnref_scalar_sigmoid, nnref_scalar_tanh, nnref_scalar_reciprocal,
    nnref_scalar_rsqrt, nnref_scalar_pow;
nnref_scalar_fn nnref_scalar_squared_difference, nnref_scalar_same;
nnref_scalar_fn nnref_scalar_round, nnref_scalar_tan, nnref_scalar_asin, nnref_scalar_acos, nnref_scalar_atan,
    nnref_scalar_sinh, nnref_scalar_cosh, nnref_scalar_asinh, nnref_scalar_acosh, nnref_scalar_atanh,
    nnref_scalar_log1p, nnref_scalar_expm1;
nnref_scalar_fn nnref_scalar_nn_add, nnref_scalar_nn_sub, nnref_scalar_nn_mul, nnref_scalar_nn_div, nnref_scalar_nn_pow,
    nnref_scalar_nn_max, nnref_scalar_nn_min, nnref_scalar_nn_abs, nnref_scalar_nn_negate, nnref_scalar_nn_clip,
    nnref_scalar_prelu, nnref_scalar_mod, nnref_scalar_sign, nnref_scalar_shrink, nnref_scalar_add_n,
    nnref_scalar_mean_n;
nnref_scalar_fn nnref_scalar_sqrt, nnref_scalar_square, nnref_scalar_linear, nnref_scalar_nn_tanh,
    nnref_scalar_leaky_relu, nnref_scalar_elu, nnref_scalar_softplus, nnref_scalar_hard_sigmoid,
    nnref_scalar_hard_swish, nnref_scalar_gelu, nnref_scalar_silu, nnref_scalar_celu, nnref_scalar_selu,
    nnref_scalar_mish, nnref_scalar_softsign, nnref_scalar_thresholded_relu, nnref_scalar_swiglu, nnref_scalar_geglu;

extern const nnref_accuracy nnref_sign_accuracy, nnref_whole_number_accuracy, nnref_reciprocal_accuracy,
    nnref_rsqrt_accuracy, nnref_exp_accuracy, nnref_log_accuracy, nnref_sigmoid_accuracy, nnref_tanh_accuracy,
    nnref_sin_accuracy, nnref_cos_accuracy, nnref_pow_accuracy;
extern const nnref_accuracy nnref_div_accuracy, nnref_nn_pow_accuracy, nnref_sqrt_accuracy, nnref_leaky_relu_accuracy,
    nnref_linear_accuracy, nnref_nn_sigmoid_accuracy, nnref_nn_tanh_accuracy, nnref_elu_accuracy,
    nnref_softplus_accuracy, nnref_hard_sigmoid_accuracy, nnref_hard_swish_accuracy, nnref_gelu_accuracy,
    nnref_silu_accuracy, nnref_celu_accuracy, nnref_selu_accuracy, nnref_mish_accuracy, nnref_softsign_accuracy,
    nnref_thresholded_relu_accuracy, nnref_shrink_accuracy, nnref_swiglu_accuracy, nnref_geglu_accuracy,
    nnref_add_n_accuracy, nnref_mean_n_accuracy;
extern const nnref_accuracy nnref_nn_sin_accuracy, nnref_nn_cos_accuracy, nnref_tan_accuracy, nnref_hyperbolic_accuracy,
    nnref_expm1_accuracy, nnref_inverse_accuracy;

#endif
