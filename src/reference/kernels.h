/* The plain kernels: one loop for every type, in the specification's order. */
#ifndef NNREF_REFERENCE_KERNELS_H
#define NNREF_REFERENCE_KERNELS_H

#include "core/attrs.h"
#include "core/tuned.h"

/* The loops that several operators share. Each gives a tuned kernel the first try. */
nnref_status nnref_convolve(const nnref_args *x, const nnref_conv *conv);
nnref_status nnref_pool_windows(const nnref_args *x, const nnref_pool *pool);

/* A box of the shape of `like`, at the origins of two dense tensors of the same rank. */
nnref_box nnref_box_of(const nnref_view *like, const nnref_view *from, const nnref_view *to);
nnref_status nnref_copy_box(const nnref_args *x, nnref_box *box, const nnref_view *from, const nnref_view *to);

/* apply_scale_32. The multiplier and shift are in range. */
bool nnref_scale_32(int64_t *value, int64_t multiplier, int64_t shift, bool double_round, nnref_fault *fault);

nnref_kernel nnref_plain_conv, nnref_plain_depthwise_conv2d, nnref_plain_transpose_conv2d, nnref_plain_matmul,
    nnref_plain_avg_pool2d, nnref_plain_max_pool2d;
nnref_kernel nnref_plain_fft2d, nnref_plain_rfft2d;
nnref_kernel nnref_plain_argmax, nnref_plain_reduce_all, nnref_plain_reduce_any, nnref_plain_reduce_max,
    nnref_plain_reduce_min, nnref_plain_reduce_product, nnref_plain_reduce_sum;
nnref_kernel nnref_plain_softmax, nnref_plain_log_softmax;
nnref_kernel nnref_plain_concat, nnref_plain_pad, nnref_plain_reverse, nnref_plain_slice, nnref_plain_tile,
    nnref_plain_transpose;
nnref_kernel nnref_plain_gather, nnref_plain_scatter;
nnref_kernel nnref_plain_resize, nnref_plain_rescale, nnref_plain_custom;

/* Applies x->scalar to each element of the data operands, which are broadcast from their last axes. */
nnref_kernel nnref_plain_map;
/* The name by which tuned kernels know a function. */
nnref_function nnref_function_of(nnref_scalar_fn *scalar);

nnref_scalar_fn nnref_scalar_add, nnref_scalar_sub, nnref_scalar_mul, nnref_scalar_intdiv, nnref_scalar_abs,
    nnref_scalar_negate, nnref_scalar_maximum, nnref_scalar_minimum, nnref_scalar_clamp, nnref_scalar_table,
    nnref_scalar_cast;
nnref_scalar_fn nnref_scalar_and, nnref_scalar_or, nnref_scalar_xor, nnref_scalar_bitwise_not, nnref_scalar_logical_not,
    nnref_scalar_clz, nnref_scalar_arithmetic_right_shift, nnref_scalar_logical_left_shift,
    nnref_scalar_logical_right_shift, nnref_scalar_select, nnref_scalar_equal, nnref_scalar_greater,
    nnref_scalar_greater_equal;
nnref_scalar_fn nnref_scalar_ceil, nnref_scalar_floor, nnref_scalar_cos, nnref_scalar_sin, nnref_scalar_exp,
    nnref_scalar_log, nnref_scalar_erf, nnref_scalar_sigmoid, nnref_scalar_tanh, nnref_scalar_reciprocal,
    nnref_scalar_rsqrt, nnref_scalar_pow;

#endif
