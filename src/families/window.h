/* Convolutions and pools. */
#ifndef NNREF_FAMILIES_WINDOW_H
#define NNREF_FAMILIES_WINDOW_H

#include "families/elementwise.h"

/* TOSA's. `pad` is a transposed convolution's out_pad. */
typedef struct nnref_tosa_window_attrs {
    nnref_ints kernel, stride, pad, dilation;
    nnref_dtype acc_type;
    bool local_bound;
    int nan_mode;
    nnref_ints zero_points[2], out_shape; /* of TOSA 0.30: the input's, then the weight's or the output's */
} nnref_tosa_window_attrs;

typedef enum nnref_window_padding {
    NNREF_PADS_EXPLICIT,
    NNREF_PADS_VALID,
    NNREF_PADS_SAME_UPPER,
    NNREF_PADS_SAME_LOWER
} nnref_window_padding;

typedef enum nnref_last_window { NNREF_DROP_IN_CEIL_MODE, NNREF_DROP_LAST, NNREF_KEEP_LAST } nnref_last_window;

typedef enum nnref_empty_window { NNREF_EMPTY_IS_LOWEST, NNREF_EMPTY_IS_ZERO } nnref_empty_window;

typedef enum nnref_weight_layout {
    NNREF_OIHW,
    NNREF_OHWI,
    NNREF_HWIO,
    NNREF_IHWO,
    NNREF_IOHW,
    NNREF_HWOI,
    NNREF_MIHW,
    NNREF_HWIM
} nnref_weight_layout;

/* Where a weight tensor has its output channels, its input channels and its first kernel axis. */
typedef struct nnref_weight_axes {
    int32_t out, in, kernel;
    bool groups_in; /* the input axis spans all groups and the output axis one, rather than the reverse */
} nnref_weight_axes;

static inline nnref_weight_axes nnref_weight_axes_of(int layout, int32_t rank)
{
    const nnref_weight_axes all[] = {
        [NNREF_OIHW] = {0, 1, 2},
        [NNREF_OHWI] = {0, rank - 1, 1},
        [NNREF_HWIO] = {rank - 1, rank - 2, 0},
        [NNREF_IHWO] = {rank - 1, 0, 1},
        [NNREF_IOHW] = {1, 0, 2, true},
        [NNREF_HWOI] = {rank - 2, rank - 1, 0, true},
        [NNREF_MIHW] = {0, 1, 2, true},
        [NNREF_HWIM] = {rank - 1, rank - 2, 0, true},
    };

    return all[layout];
}

typedef enum nnref_conv_activation {
    NNREF_CONV_NONE,
    NNREF_CONV_SILU,
    NNREF_CONV_RELU,
    NNREF_CONV_LEAKY_RELU,
    NNREF_CONV_CLIP,
    NNREF_CONV_SIGMOID,
    NNREF_CONV_TANH,
    NNREF_CONV_HARD_SIGMOID,
    NNREF_CONV_HARD_SWISH
} nnref_conv_activation;

/* Each of those is function(x), or x times that if it `gates`, limited to `low` to `high`. */
typedef struct nnref_epilogue {
    nnref_activation function;
    bool gates;
    double low, high;
} nnref_epilogue;

/* The frameworks' operators with a window. An empty list stands for its default on every axis. */
typedef struct nnref_nn_window_attrs {
    nnref_ints kernel, stride, dilation, pad, output_pad, output_size;
    int layout, weight_layout, pad_mode, last_window, kind, divisor, index_mode, empty_window, nan_mode, activation;
    int64_t groups, offset_groups;
    double p;
    nnref_floats activation_params;
    bool ceil_mode, global, local_bound;
    nnref_dtype acc_type, output_type;

    size_t spatial_axes;
    nnref_axis axis[NNREF_AXES]; /* unit axes, and then those */
    int64_t pad_after[NNREF_AXES];
    nnref_epilogue epilogue;
} nnref_nn_window_attrs;

typedef struct nnref_causal_conv_attrs {
    int64_t dilation;
    int activation;
} nnref_causal_conv_attrs;

/* The inputs of nn.fused_conv and nn.deform_conv that follow nn.conv's three. */
enum { NNREF_SLOT_RESIDUAL = 3, NNREF_SLOT_OFFSET = 3, NNREF_SLOT_MASK };

/* That of L2 or LP. */
static inline double nnref_pool_power(const nnref_nn_window_attrs *a)
{
    return a->kind == NNREF_POOL_LP ? a->p : 2;
}

/* In each sum of nn.conv or nn.conv_transpose. */
static inline double nnref_conv_terms(const nnref_args *x)
{
    int64_t channels =
        x->out[0].shape[nnref_channel_axis(((const nnref_nn_window_attrs *)x->attrs)->layout, x->out[0].rank)];

    return (double)x->in[1].count / (double)nnref_max(channels, 1);
}

nnref_check_fn nnref_check_avg_pool2d, nnref_check_max_pool2d, nnref_check_avg_pool2d_v2, nnref_check_max_pool2d_v2,
    nnref_check_conv, nnref_check_depthwise_conv2d, nnref_check_transpose_conv2d;
nnref_check_fn nnref_check_nn_pool, nnref_check_nn_conv, nnref_check_nn_conv_transpose, nnref_check_fused_conv,
    nnref_check_deform_conv, nnref_check_causal_conv, nnref_check_deform_im2col, nnref_check_col2im,
    nnref_check_max_unpool;

/* The loops behind all of them, and behind the matrix products. Each gives a tuned kernel the first try. */
nnref_status nnref_convolve(const nnref_args *x, const nnref_conv *conv);
/* TOSA reads each factor in the accumulator's type. That matters for one that has scales, and for fp16 in a sum of
 * bf16; those become temporaries. */
nnref_view nnref_tosa_factor(const nnref_args *x, const nnref_view *view);
nnref_status nnref_pool_windows(const nnref_args *x, const nnref_pool *pool);

nnref_kernel nnref_plain_conv, nnref_plain_depthwise_conv2d, nnref_plain_transpose_conv2d, nnref_plain_avg_pool2d,
    nnref_plain_max_pool2d;
nnref_kernel nnref_plain_nn_pool, nnref_plain_nn_conv, nnref_plain_fused_conv, nnref_plain_deform_im2col,
    nnref_plain_col2im, nnref_plain_max_unpool;

double nnref_run_epilogue(const nnref_epilogue *epilogue, double x);
/* Where element `index` of nn.deform_im2col lies in the input. Returns its factor from the mask. */
struct nnref_point;
double nnref_deformed_point(const nnref_args *x, int64_t index, struct nnref_point *point);

extern const nnref_accuracy nnref_conv_accuracy, nnref_avg_pool_accuracy;
extern const nnref_accuracy nnref_nn_pool_accuracy, nnref_nn_conv_accuracy, nnref_fused_conv_accuracy,
    nnref_deform_im2col_accuracy, nnref_col2im_accuracy, nnref_max_unpool_accuracy;

#endif
