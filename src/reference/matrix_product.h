/* What matrix products, and the convolutions of frameworks, have in common. */
#ifndef NNREF_REFERENCE_MATRIX_PRODUCT_H
#define NNREF_REFERENCE_MATRIX_PRODUCT_H

#include "families/matrix.h"
#include "families/window.h"
#include "reference/quantized.h"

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
/* Selects from `parameter`, which broadcasts to `whole`. With `per_row`, a vector runs down the rows. */
nnref_selector nnref_broadcast_selector(const nnref_view *parameter, const nnref_view *whole, bool per_row);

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

/* [rows, inner] by [inner, columns]. */
nnref_product nnref_matrix_product(int64_t rows, int64_t inner, int64_t columns, bool transpose_a, bool transpose_b);
/* Two stacks of matrices, whose batch axes broadcast. Either may be a vector, unless it is transposed. */
nnref_product nnref_matmul_product(const nnref_args *x, bool transpose_b);

/* Whether all of an operand's zero points are the same. */
bool nnref_has_one_zp(const nnref_quant *q);
/* The sums alone, with the type of `sums`. */
nnref_status nnref_sum_products(const nnref_args *x, const nnref_product *product, const nnref_view *sums);
/* The sums that x->plain would requantize, as a temporary: in int64 if they may wrap. `scaler` may be NULL. */
nnref_view nnref_whole_sums(const nnref_args *x, const nnref_product *product, nnref_scaler *scaler);
/* The sums, requantized if the output has a scale. */
nnref_status nnref_run_product(const nnref_args *x, const nnref_product *product);

/* A float nn.fully_connected on parts of another operator's operands. It points into itself, so it cannot be copied. */
typedef struct nnref_layer {
    nnref_args args;
    nnref_matrix_attrs attrs;
    nnref_view in[3], out; /* the input, the weight and the bias */
    nnref_quant quant[3];
    int64_t shapes[3][2];
} nnref_layer;

/* The views have the types of the first input and the output of `x`, and no data yet. There is no bias. */
void nnref_layer_init(nnref_layer *layer, const nnref_args *x, int64_t rows, int64_t inner, int64_t columns,
                      nnref_matrix_layout layout);
/* nn.matmul_nbits is such a layer for each band of its columns, whose weights alone are dequantized at a time. */
typedef struct nnref_nbits_band {
    nnref_layer layer; /* its output is a temporary */
    int64_t first, columns;
} nnref_nbits_band;

/* Calls `use` for each band. Its temporaries go after the call. */
nnref_status nnref_for_each_nbits_band(const nnref_args *x, const void *user,
                                       void (*use)(const nnref_args *x, nnref_nbits_band *band, const void *user));
/* Copy between a tensor of the operator's output shape and one of the band's. */
void nnref_nbits_take(const nnref_nbits_band *band, const nnref_view *whole, const nnref_view *part);
void nnref_nbits_put(const nnref_nbits_band *band, const nnref_view *part, const nnref_view *whole);

/* Parts of the kernels, for the bounds. */
nnref_product nnref_conv_product(const nnref_args *x);
nnref_product nnref_fully_connected_product(const nnref_args *x);
/* The sums of the products' magnitudes, without the bias, in fp64. */
nnref_view nnref_sum_magnitudes(const nnref_args *x, const nnref_product *p);
/* The first scale times the second, over the output's: in fp32 steps, or else in fp64. */
double nnref_multiplier_at(const nnref_args *x, const nnref_product *p, int64_t index, nnref_dtype precision);
/* Each channel's multiplier, for a tuned kernel. False without one, or if the multipliers vary in other ways. */
bool nnref_requantizer_of(const nnref_args *x, const nnref_product *p, nnref_dtype precision, nnref_requantizer *r);
/* Has the tuned kernel requantize the sums, unless the product has done that. False if it declines. */
bool nnref_requantize_tuned(nnref_scaler *scaler, const nnref_view *sums);

#endif
