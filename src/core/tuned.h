/* The faster kernels that a CPU level offers. Each gives exactly the bits of the plain kernel, or declines by
 * returning false; one that sees a REQUIRE fail declines too, and leaves the finding to the plain kernel. A lack of
 * memory or a cancellation is left in the job. */
#ifndef NNREF_CORE_TUNED_H
#define NNREF_CORE_TUNED_H

#include "core/box.h"
#include "core/prepared.h"
#include "core/window.h"

/* Sums on their way to the first output, as nnref_requantize() and nnref_store_quantized() take them there. */
typedef struct nnref_requantizer {
    nnref_view sums;
    const double *multipliers; /* sum i has number i / stride % channels */
    int64_t channels, stride;
    nnref_rounding rounding;
    bool in_fp64; /* in place of `rounding`: the product is taken in fp64, and its ties go away from zero */
} nnref_requantizer;

/* Lets a tuned product scale its int32 sums as it finishes them, so that they never lie in memory. If it does, its own
 * output is left unset. */
typedef struct nnref_scaler {
    const nnref_args *x;                  /* whose first output gets the results */
    const nnref_requantizer *requantizer; /* NULL if `x` is a RESCALE */
    bool is_done;
} nnref_scaler;

/* What a fused activation leaves of an integer output's range. */
typedef struct nnref_limits {
    int64_t low, high;
} nnref_limits;

typedef struct nnref_tuned {
    bool (*conv)(const nnref_args *x, const nnref_conv *conv);
    /* The same with a fused multiply-add for each term, in fp32. A sum that is -0 comes out as +0. */
    bool (*fused_conv)(const nnref_args *x, const nnref_conv *conv);
    bool (*pool)(const nnref_args *x, const nnref_pool *pool);
    bool (*map)(const nnref_args *x, nnref_function function);
    /* Folds each line of the first input with a function of two elements. */
    bool (*reduce)(const nnref_args *x, const nnref_split *split, nnref_function function, int nan_mode);
    bool (*softmax)(const nnref_args *x, const nnref_split *split, double beta, bool logarithm);
    /* Layer normalization, with its three inputs and outputs. */
    bool (*standardize)(const nnref_args *x, double epsilon);
    bool (*rescale)(const nnref_args *x);
    bool (*requantize)(const nnref_args *x, const nnref_requantizer *requantizer);
    /* Quantizes with an fp32 quotient and ties to even, or dequantizes. The parameters lie along the split's axis. */
    bool (*affine)(const nnref_args *x, const nnref_quant *q, const nnref_split *split);
    bool (*fft)(const nnref_args *x, const double *cosines, const double *sines); /* for each ay * W + ax */
    bool (*copy)(const nnref_args *x, const nnref_box *box, const nnref_view *from, const nnref_view *to);
    bool (*convert)(const nnref_args *x, const nnref_view *from, const nnref_view *to); /* as nnref_convert() */
    /* A kernel for a convolution of the first input, whose int32 sums are requantized to the first output. */
    nnref_prepared (*prepare_layer)(const nnref_args *x, const nnref_conv *conv, const nnref_requantizer *requantizer,
                                    nnref_limits limits);
} nnref_tuned;

/* As nnref_convert(), by a tuned kernel if there is one. */
void nnref_convert_quickly(const nnref_args *x, const nnref_view *from, const nnref_view *to);
/* A tensor of floats in another type: itself, or a temporary, whose data is NULL on failure. */
nnref_view nnref_converted(const nnref_args *x, const nnref_view *from, nnref_dtype dtype);

#endif
