/* The framework layers that are sums over windows, and conversions by a scale. */
#ifndef NNREF_REFERENCE_NN_KERNELS_WINDOW_H
#define NNREF_REFERENCE_NN_KERNELS_WINDOW_H

#include "core/attrs_window.h"
#include "reference/accuracies.h"
#include "reference/kernels.h"
#include "reference/quant.h"

/* Finds the element of a parameter that belongs to an element of a dense tensor. The parameter's index is made of the
 * tensor's coordinates along some axes, outermost first. */
typedef struct nnref_selector {
    int count;
    struct {
        int64_t stride, size;
    } axis[NNREF_MAX_RANK];
} nnref_selector;

void nnref_select_axis(nnref_selector *selector, int64_t stride, int64_t size);
int64_t nnref_select(const nnref_selector *selector, int64_t index);

/* A convolution or matrix product of x->in[0] and x->in[1] into x->out[0], in any of the types. */
typedef struct nnref_product {
    nnref_conv conv;         /* without its views, zero points and accumulator; but with the bias */
    nnref_selector zp[2];    /* from each operand's elements */
    nnref_selector scale[2]; /* from the output's elements */
    double terms;            /* in each sum */
    /* Matrices that broadcast are multiplied in several slices. Each has these counts, and the number that a selector
     * finds from the slice's own. */
    int64_t slices, slice_count[2];
    nnref_selector slice[2];
} nnref_product;

/* The sums alone, with the type of `sums`. */
nnref_status nnref_sum_products(const nnref_args *x, const nnref_product *product, const nnref_view *sums);
/* The sums, requantized if the output has a scale. */
nnref_status nnref_run_product(const nnref_args *x, const nnref_product *product);
/* The part of an `adjust` that every product has. */
void nnref_set_product_bound(const nnref_args *x, nnref_bound *bound, double terms, bool has_bias);
nnref_status nnref_product_bounds(const nnref_args *x, bool local);

nnref_kernel nnref_plain_nn_pool, nnref_plain_nn_conv, nnref_plain_nn_fully_connected, nnref_plain_nn_matmul,
    nnref_plain_nn_gemm, nnref_plain_nn_quantize, nnref_plain_nn_dequantize;

extern const nnref_accuracy nnref_nn_pool_accuracy, nnref_nn_conv_accuracy, nnref_nn_fully_connected_accuracy,
    nnref_nn_matmul_accuracy, nnref_nn_gemm_accuracy, nnref_nn_quantize_accuracy, nnref_nn_dequantize_accuracy;

#endif
