/* The attributes of the framework layers that have no window. Members after a blank line are set by the rules. */
#ifndef NNREF_CORE_LAYER_ATTRS_H
#define NNREF_CORE_LAYER_ATTRS_H

#include "core/attrs.h"

typedef enum nnref_overflow { NNREF_WRAP, NNREF_SATURATE, NNREF_OVERFLOW_AUTO } nnref_overflow;

typedef enum nnref_broadcast { NNREF_BROADCAST_NUMPY, NNREF_BROADCAST_INPUT2, NNREF_BROADCAST_NONE } nnref_broadcast;

typedef struct nnref_elementwise_attrs {
    nnref_map_attrs map; /* first, so that TOSA's scalars find it */
    double alpha, beta;
    nnref_ints axis;
    int broadcast, overflow, approximate;
    bool finite;

    int32_t unit_axes; /* to add after input2's own */
} nnref_elementwise_attrs;

typedef struct nnref_cast_attrs {
    nnref_dtype out_type;
    int rounding, ties, overflow; /* rounding is 0 to truncate; ties is an nnref_ties less 1 */
    bool saturate;
} nnref_cast_attrs;

/* Batch, layer and Lp normalization. */
typedef struct nnref_norm_attrs {
    int64_t axis, p;
    double epsilon;
    nnref_dtype acc_type;
    int zero_norm; /* 0 for zero, 1 for NaN */
} nnref_norm_attrs;

typedef enum nnref_even_size { NNREF_EVEN_AFTER, NNREF_EVEN_BEFORE, NNREF_EVEN_BOTH } nnref_even_size;

typedef struct nnref_lrn_attrs {
    int64_t size;
    double alpha, beta, bias;
    bool within_channel, divide_alpha;
    int layout, even_size; /* layout is 0 for channels first */
} nnref_lrn_attrs;

typedef struct nnref_mean_attrs {
    bool keep_dims;
    int empty_axes; /* 0 for all, 1 for none */
    nnref_dtype acc_type;

    bool reduced[NNREF_MAX_RANK];
} nnref_mean_attrs;

typedef enum nnref_interpolation { NNREF_NEAREST, NNREF_LINEAR, NNREF_CUBIC } nnref_interpolation;

typedef enum nnref_coordinates {
    NNREF_HALF_PIXEL,
    NNREF_HALF_PIXEL_SYMMETRIC,
    NNREF_PYTORCH_HALF_PIXEL,
    NNREF_TF_HALF_PIXEL_FOR_NN,
    NNREF_ALIGN_CORNERS,
    NNREF_ASYMMETRIC,
    NNREF_TF_CROP_AND_RESIZE
} nnref_coordinates;

typedef enum nnref_nearest_mode {
    NNREF_ROUND_PREFER_FLOOR,
    NNREF_ROUND_PREFER_CEIL,
    NNREF_NEAREST_FLOOR,
    NNREF_NEAREST_CEIL,
    NNREF_CEIL_IF_SHRINKING
} nnref_nearest_mode;

typedef enum nnref_aspect_ratio { NNREF_STRETCH, NNREF_NOT_LARGER, NNREF_NOT_SMALLER } nnref_aspect_ratio;

/* The scale is a fraction, so that a coordinate that is exactly a tie is computed as one. */
typedef struct nnref_resized_axis {
    double numerator, denominator, start, end;
} nnref_resized_axis;

typedef struct nnref_resample_attrs {
    int mode, coordinates, nearest_mode, aspect_ratio;
    nnref_ints axes;
    double cubic_coeff_a, extrapolation_value;
    bool exclude_outside, antialias, recompute_scale, fractional_length;

    nnref_resized_axis along[NNREF_MAX_RANK];
    bool fp32_scales;
} nnref_resample_attrs;

typedef enum nnref_pad_mode {
    NNREF_PAD_CONSTANT,
    NNREF_PAD_REFLECT,
    NNREF_PAD_EDGE,
    NNREF_PAD_WRAP,
    NNREF_PAD_SYMMETRIC
} nnref_pad_mode;

typedef struct nnref_pad_attrs {
    int mode;
    double value;

    int64_t before[NNREF_MAX_RANK], after[NNREF_MAX_RANK];
} nnref_pad_attrs;

/* Reshape, flatten, split, splitter and merger. */
typedef struct nnref_shape_attrs {
    int64_t axis;
    nnref_ints num_outputs, origins, sizes, shape;
    bool allow_zero;
} nnref_shape_attrs;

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

typedef enum nnref_direction { NNREF_FORWARD, NNREF_REVERSE, NNREF_BIDIRECTIONAL } nnref_direction;

typedef enum nnref_coupling { NNREF_UNCOUPLED, NNREF_INPUT_FROM_FORGET, NNREF_FORGET_FROM_INPUT } nnref_coupling;

typedef struct nnref_lstm_attrs {
    int direction, coupling;
    bool batch_first;
    nnref_ints hidden_size, activations;
    nnref_floats alphas, betas;
    double gate_clip, cell_clip, readout_clip, projection_clip;

    nnref_activation functions[2][3]; /* for each direction: of the gates, the candidate and the readout */
} nnref_lstm_attrs;

/* The inputs of nn.lstm. */
enum {
    NNREF_LSTM_INPUT,
    NNREF_LSTM_WEIGHT,
    NNREF_LSTM_RECURRENCE,
    NNREF_LSTM_BIAS,
    NNREF_LSTM_HIDDEN,
    NNREF_LSTM_CELL,
    NNREF_LSTM_PEEPHOLE,
    NNREF_LSTM_LENGTHS
};

/* The gates, in the order that nn.lstm packs them. The candidate has no peephole. */
enum { NNREF_GATE_I, NNREF_GATE_O, NNREF_GATE_F, NNREF_GATE_C, NNREF_GATES };

/* The inputs of nn.lstm_cell. Each group has one for each gate. */
enum {
    NNREF_CELL_INPUT,
    NNREF_CELL_HIDDEN,
    NNREF_CELL_CELL,
    NNREF_CELL_WEIGHTS,
    NNREF_CELL_RECURRENCES = NNREF_CELL_WEIGHTS + NNREF_GATES,
    NNREF_CELL_BIASES = NNREF_CELL_RECURRENCES + NNREF_GATES,
    NNREF_CELL_PEEPHOLES = NNREF_CELL_BIASES + NNREF_GATES,
    NNREF_CELL_PROJECTION = NNREF_CELL_PEEPHOLES + NNREF_GATE_C,
    NNREF_CELL_PROJECTION_BIAS
};

#endif
