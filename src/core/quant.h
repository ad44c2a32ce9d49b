/* Quantized tensors: an element q stands for (q - zp) * scale. docs/concepts/quantization.md has the rules. */
#ifndef NNREF_CORE_QUANT_H
#define NNREF_CORE_QUANT_H

#include "core/number.h"

typedef enum nnref_requantization {
    NNREF_REQUANTIZE_ANY,
    NNREF_REQUANTIZE_FLOAT,
    NNREF_REQUANTIZE_SINGLE,
    NNREF_REQUANTIZE_DOUBLE
} nnref_requantization;

typedef enum nnref_ties {
    NNREF_TIES_ANY,
    NNREF_TIES_EVEN,
    NNREF_TIES_AWAY,
    NNREF_TIES_UP,
    NNREF_TIES_TRUNCATE
} nnref_ties;

/* Whose integer arithmetic an operator has: LITERT stands for that of the context's kernels, and ANY for that of all
 * four sets of kernels and of any other sound rounding. */
typedef enum nnref_kernels {
    NNREF_KERNELS_NONE,
    NNREF_KERNELS_LITERT,
    NNREF_KERNELS_ANY,
    NNREF_KERNELS_REFERENCE,
    NNREF_KERNELS_OPTIMIZED,
    NNREF_KERNELS_XNNPACK,
    NNREF_KERNELS_MICRO,
    NNREF_KERNELS_END
} nnref_kernels;

/* As the option `kernels` spells them. */
extern const char *const nnref_kernels_names[NNREF_KERNELS_END];

typedef enum nnref_fused_clamp {
    NNREF_CLAMP_NONE,
    NNREF_CLAMP_RELU,
    NNREF_CLAMP_RELU_N1_TO_1,
    NNREF_CLAMP_RELU6
} nnref_fused_clamp;

/* The attributes that say how an operator's result is finished. */
typedef struct nnref_rounding {
    int requantize, ties;
    bool wrap_sums, undelegated;
    int kernels, fused_activation;
} nnref_rounding;

/* A named rounding has one right result. Otherwise any integer within the real-valued bound is right. */
static inline bool nnref_rounding_is_named(nnref_rounding rounding)
{
    return rounding.kernels ? rounding.kernels != NNREF_KERNELS_ANY : rounding.requantize || rounding.ties;
}

static inline bool nnref_rounding_is_fixed_point(nnref_rounding rounding)
{
    return rounding.requantize >= NNREF_REQUANTIZE_SINGLE;
}

/* What an operand's `_scale` and `_zp` inputs hold. One that was left out has no type. */
typedef struct nnref_quant {
    nnref_view scale, zp;
    nnref_dtype dtype, scale_t; /* as declared, of the operand and of its scale */
    nnref_view held;            /* an input before a precise run widens it: if block-scaled, it has its own scales */
} nnref_quant;

/* Parameter `index`, or the only one. */
static inline double nnref_scale_at(const nnref_quant *q, int64_t index)
{
    return q->scale.dtype ? nnref_load_real(&q->scale, q->scale.count > 1 ? index : 0) : 1;
}

static inline double nnref_zp_at(const nnref_quant *q, int64_t index)
{
    return q->zp.dtype ? nnref_load_real(&q->zp, q->zp.count > 1 ? index : 0) : 0;
}

/* Rounds to a whole number. NNREF_TIES_ANY rounds ties to even. */
double nnref_round_whole(double value, int ties);
/* A whole number, or an infinity, clamped to an integer type. */
int64_t nnref_saturate(nnref_dtype dtype, double whole);
/* `sum` times a positive multiplier, as a whole number: in fp32, or with a 31-bit multiplier and a shift. */
double nnref_requantize(int64_t sum, double multiplier, nnref_rounding rounding);
/* The same in the fixed-point modes, for a value that need not be whole. */
double nnref_requantize_real(double value, double multiplier, nnref_rounding rounding);
/* The lowest or highest whole number that a real number within `error` of `value` can round to. */
double nnref_whole_within(double value, double error, bool highest);

/* A real result as an element of any type. An integer is rounded towards zero and saturates; NaN gives 0. */
static inline nnref_value nnref_truncated(nnref_dtype dtype, double value)
{
    if (nnref_is_float(dtype))
        return nnref_real(value);
    if (dtype == NNREF_BOOL)
        return nnref_int(value != 0);
    return nnref_int(isnan(value) ? 0 : nnref_saturate(dtype, trunc(value)));
}

#endif
