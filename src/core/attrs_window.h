/* The attributes of the framework layers that are sums over windows, and of conversions by a scale. */
#ifndef NNREF_CORE_ATTRS_WINDOW_H
#define NNREF_CORE_ATTRS_WINDOW_H

#include "core/attrs.h"
#include "core/window.h"

typedef enum nnref_channel_order { NNREF_CHANNELS_FIRST, NNREF_CHANNELS_LAST } nnref_channel_order;

typedef enum nnref_window_padding {
    NNREF_PADS_EXPLICIT,
    NNREF_PADS_VALID,
    NNREF_PADS_SAME_UPPER,
    NNREF_PADS_SAME_LOWER
} nnref_window_padding;

typedef enum nnref_last_window { NNREF_DROP_IN_CEIL_MODE, NNREF_DROP_LAST, NNREF_KEEP_LAST } nnref_last_window;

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

/* nn.pool, nn.conv and nn.conv_transpose. An empty list stands for its default on every axis. */
typedef struct nnref_sliding_attrs {
    nnref_ints kernel, stride, dilation, pad, output_pad, output_size;
    int layout, weight_layout, pad_mode, last_window, kind, divisor, index_mode, empty_window, nan_mode;
    int64_t groups;
    double p;
    bool ceil_mode, global, local_bound;
    nnref_dtype acc_type, output_type;
    /* What the rules make of all that, once the sizes are known. */
    nnref_axis axis[NNREF_AXES];
    int64_t pad_after[NNREF_AXES];
} nnref_sliding_attrs;

static inline int32_t nnref_channel_axis(const nnref_sliding_attrs *a, int32_t rank)
{
    return a->layout == NNREF_CHANNELS_LAST ? rank - 1 : 1;
}

static inline int32_t nnref_first_spatial_axis(const nnref_sliding_attrs *a)
{
    return a->layout == NNREF_CHANNELS_LAST ? 1 : 2;
}

typedef enum nnref_matrix_layout { NNREF_OI, NNREF_IO } nnref_matrix_layout;

/* nn.fully_connected, nn.matmul and nn.gemm. */
typedef struct nnref_matrix_attrs {
    int64_t axis;
    int weight_layout;
    double alpha, beta;
    bool transpose_a, transpose_b;
    nnref_dtype acc_type, output_type;
} nnref_matrix_attrs;

/* nn.quantize and nn.dequantize. */
typedef struct nnref_scaling_attrs {
    int64_t axis, block_size;
    bool saturate;
    nnref_dtype precision, output_type;
} nnref_scaling_attrs;

#endif
