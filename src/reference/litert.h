/* The integer arithmetic of LiteRT's four sets of kernels, which x->rounding.kernels chooses among. A row's `litert`
 * takes the place of its other kernels. docs/reference/tflite.md has the formulas. */
#ifndef NNREF_REFERENCE_LITERT_H
#define NNREF_REFERENCE_LITERT_H

#include "reference/fixed_point.h"
#include "reference/quantized.h"

nnref_kernel nnref_litert_add, nnref_litert_sub, nnref_litert_mul, nnref_litert_div, nnref_litert_squared_difference,
    nnref_litert_clip, nnref_litert_leaky_relu, nnref_litert_prelu, nnref_litert_abs, nnref_litert_requantize,
    nnref_litert_quantize;
nnref_kernel nnref_litert_sigmoid, nnref_litert_tanh, nnref_litert_hard_swish, nnref_litert_elu, nnref_litert_gelu,
    nnref_litert_exp, nnref_litert_log, nnref_litert_sqrt, nnref_litert_rsqrt;
nnref_kernel nnref_litert_conv, nnref_litert_conv_transpose, nnref_litert_fully_connected, nnref_litert_matmul;
nnref_kernel nnref_litert_softmax, nnref_litert_log_softmax, nnref_litert_lp_norm;
nnref_kernel nnref_litert_pool, nnref_litert_mean, nnref_litert_sum, nnref_litert_resize, nnref_litert_concat;
nnref_prepare_fn nnref_prepare_litert_conv, nnref_prepare_litert_fully_connected, nnref_prepare_litert_pool;
/* nn.resize, with LiteRT's fp32 coordinates for the nearest element if kernels are named. */
nnref_kernel nnref_plain_resize_by_kernels;

/* Sets of kernels, for nnref_litert_lack(). */
enum {
    NNREF_OPTIMIZED = 1 << NNREF_KERNELS_OPTIMIZED,
    NNREF_XNNPACK = 1 << NNREF_KERNELS_XNNPACK,
    NNREF_MICRO = 1 << NNREF_KERNELS_MICRO,
    NNREF_ALL_KERNELS = 1 << NNREF_KERNELS_REFERENCE | NNREF_OPTIMIZED | NNREF_XNNPACK | NNREF_MICRO
};

/* Whether a row's `litert` runs, if it has one. */
static inline bool nnref_runs_litert(const nnref_args *x)
{
    return x->rounding.kernels && x->out_quant[0].scale.dtype;
}

static inline bool nnref_litert_is(const nnref_args *x, unsigned kernels)
{
    return kernels >> x->rounding.kernels & 1;
}

/* Warns that the result only stands in for that of the chosen kernels, if they are among these. */
void nnref_litert_lack(const nnref_args *x, unsigned kernels);
/* For a form of an operator that LiteRT does not have: that warning, and the result without named kernels. */
nnref_status nnref_litert_lack_form(const nnref_args *x);

/* The optimized kernels take `width` elements at a time, with ties up, and the last few with ties away from zero. */
static inline nnref_ties nnref_litert_ties(int64_t index, int64_t count, int64_t width)
{
    return index < count / width * width ? NNREF_TIES_UP : NNREF_TIES_AWAY;
}

/* Limits the first output as the attribute `fused_activation` says. */
nnref_status nnref_clamp_fused(const nnref_args *x);
/* Those limits, for an output of integers. */
nnref_limits nnref_fused_limits(const nnref_args *x);

/* Input `k`'s scale and zero point, and the first output's. */
static inline float nnref_in_scale(const nnref_args *x, size_t k)
{
    return (float)nnref_scale_at(&x->in_quant[k], 0);
}

static inline int64_t nnref_in_zp(const nnref_args *x, size_t k)
{
    return (int64_t)nnref_zp_at(&x->in_quant[k], 0);
}

static inline float nnref_out_scale(const nnref_args *x)
{
    return (float)nnref_scale_at(x->out_quant, 0);
}

static inline int64_t nnref_out_zp(const nnref_args *x)
{
    return (int64_t)nnref_zp_at(x->out_quant, 0);
}

/* The element of the first output that lies so many steps from its zero point. */
static inline nnref_value nnref_out_steps(const nnref_args *x, double steps)
{
    return nnref_int(nnref_saturate(x->out_t, steps + nnref_zp_at(x->out_quant, 0)));
}

/* The exponent of the power of two that is nearest to a scale. False unless LiteRT takes them to be equal. */
static inline bool nnref_scale_exponent(double scale, int *exponent)
{
    double real = scale > 0 && isfinite(scale) ? log2(scale) : 0.5;

    *exponent = (int)round(real);
    return fabs(real - *exponent) < 1e-3;
}

/* A function of int16, as LiteRT interpolates it between 513 entries. */
typedef struct nnref_table16 {
    const nnref_args *x;
    double (*function)(const nnref_args *x, double value);
    nnref_dtype precision; /* of the steps that make an entry */
    double in_scale, in_zp, out_scale, out_zp;
} nnref_table16;

int64_t nnref_table16_look_up(const nnref_table16 *table, int64_t value);

#endif
