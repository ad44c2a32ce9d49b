/* The geometry that every convolution, matrix product and pool reduces to. */
#ifndef NNREF_CORE_WINDOW_H
#define NNREF_CORE_WINDOW_H

#include "core/kernel.h"

enum { NNREF_AXES = 3 };

/* Tap k of output o lies at o * stride - pad + k * dilation, on a line where input i lies at i * spread. A transposed
 * convolution has its stride as the spread, and a negative dilation. */
typedef struct nnref_axis {
    int64_t in, out, kernel, stride, dilation, pad, spread;
} nnref_axis;

#define NNREF_UNIT_AXIS ((nnref_axis){.in = 1, .out = 1, .kernel = 1, .stride = 1, .dilation = 1, .spread = 1})

/* The taps of one output that meet the input: number j of them is tap + j * tap_step, on input in + j * in_step. */
typedef struct nnref_taps {
    int64_t count, tap, tap_step, in, in_step;
} nnref_taps;

nnref_taps nnref_taps_at(const nnref_axis *axis, int64_t out);
/* The most taps that can meet the input, over all axes. */
double nnref_most_taps(const nnref_axis axis[NNREF_AXES]);

/* Element strides. For weights, `batch` is the stride of an output channel within its group. */
typedef struct nnref_layout {
    int64_t batch, group, channel, axis[NNREF_AXES];
} nnref_layout;

/* The layout [batch, depth, height, width, group, channel]. */
nnref_layout nnref_channels_last(int64_t groups, int64_t channels, int64_t depth, int64_t height, int64_t width);

/* Where element `index` of a dense tensor lies along an axis with this stride and size. */
static inline int64_t nnref_coordinate(int64_t index, int64_t stride, int64_t size)
{
    return size > 1 ? index / stride % size : 0;
}

/* Each output is the sum, in `acc_t` and in the order depth, height, width, channel, of (input - input_zp) *
 * (weight - weight_zp). That is narrowed to the output's type, and then the bias is added. The context's
 * arithmetic, if it has one, takes the place of all that for floats. */
typedef struct nnref_conv {
    nnref_axis axis[NNREF_AXES];
    int64_t batch, groups, in_channels, out_channels; /* channels are per group */
    nnref_view input, weight, bias, output;           /* the bias has no type, one element or one per channel */
    nnref_layout input_at, weight_at, output_at;
    int64_t input_zp, weight_zp;
    nnref_dtype acc_t;
} nnref_conv;

typedef enum nnref_pool_kind {
    NNREF_POOL_MAX,
    NNREF_POOL_AVERAGE,
    NNREF_POOL_L2, /* the root of the average square */
    NNREF_POOL_LP  /* the p-norm, without a divisor */
} nnref_pool_kind;

typedef enum nnref_divisor { NNREF_EXCLUDE_PAD, NNREF_INCLUDE_PAD, NNREF_WHOLE_KERNEL } nnref_divisor;

typedef enum nnref_index_mode {
    NNREF_INDEX_TENSOR,
    NNREF_INDEX_COLUMN_MAJOR,
    NNREF_INDEX_BATCH_ITEM,
    NNREF_INDEX_PLANE,
    NNREF_INDEX_KERNEL
} nnref_index_mode;

typedef struct nnref_pool {
    nnref_pool_kind kind;
    nnref_axis axis[NNREF_AXES];
    int64_t batch, channels;
    nnref_view input, output;
    nnref_layout input_at, output_at;
    int64_t input_zp, output_zp;
    nnref_dtype acc_t;
    int nan_mode;
    bool rounds_count; /* to `acc_t`, before a float average is divided by it */
    /* Tuned kernels are offered only a maximum or an average that needs none of these, and has no empty window. */
    nnref_divisor divisor;
    int64_t pad_after[NNREF_AXES];
    double p;
    bool empty_is_zero; /* the maximum of a window of padding alone; else it is the lowest value */
    nnref_view indices; /* of the maxima, if it has any elements */
    nnref_index_mode index_mode;
} nnref_pool;

#endif
