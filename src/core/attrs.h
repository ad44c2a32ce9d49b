/* Operators' attributes, as the rules and kernels read them. A schema in the operator's row fills each struct. */
#ifndef NNREF_CORE_ATTRS_H
#define NNREF_CORE_ATTRS_H

#include <nnref/tensor.h>

typedef struct nnref_ints {
    size_t count;
    const int64_t *at;
} nnref_ints;

typedef struct nnref_floats {
    size_t count;
    const double *at;
} nnref_floats;

/* A tensor; or, if that is NULL, numbers that take their type and shape from elsewhere. */
typedef struct nnref_literal {
    const nnref_tensor *tensor;
    nnref_floats numbers;
} nnref_literal;

/* Pools and convolutions. `pad` is a transposed convolution's out_pad. */
typedef struct nnref_window_attrs {
    nnref_ints kernel, stride, pad, dilation;
    nnref_dtype acc_type;
    bool local_bound;
    int nan_mode;
    nnref_ints zero_points[2], out_shape; /* of TOSA 0.30: the input's, then the weight's or the output's */
} nnref_window_attrs;

typedef struct nnref_fft_attrs {
    bool inverse, local_bound;
} nnref_fft_attrs;

/* Elementwise operators. */
typedef struct nnref_map_attrs {
    double min_val, max_val;
    bool round;
    int nan_mode;
} nnref_map_attrs;

/* Operators that work along one axis. */
typedef struct nnref_axis_attrs {
    int64_t axis;
    double beta;
    int nan_mode;
    bool flatten;
} nnref_axis_attrs;

typedef struct nnref_transpose_attrs {
    nnref_ints perms;
} nnref_transpose_attrs;

typedef enum nnref_resize_mode { NNREF_NEAREST_NEIGHBOR, NNREF_BILINEAR } nnref_resize_mode;

typedef struct nnref_resize_attrs {
    int mode;
} nnref_resize_attrs;

typedef enum nnref_rounding_mode { NNREF_SINGLE_ROUND, NNREF_INEXACT_ROUND, NNREF_DOUBLE_ROUND } nnref_rounding_mode;

typedef struct nnref_rescale_attrs {
    bool scale32, per_channel, input_unsigned, output_unsigned;
    int rounding_mode;
} nnref_rescale_attrs;

typedef struct nnref_const_attrs {
    nnref_literal values;
} nnref_const_attrs;

typedef struct nnref_custom_attrs {
    const char *operator_name, *domain_name;
    nnref_ints implementation_attrs;
} nnref_custom_attrs;

typedef struct nnref_control_attrs {
    const char *then_graph, *else_graph, *cond_graph, *body_graph;
} nnref_control_attrs;

typedef struct nnref_variable_attrs {
    const char *name;
    nnref_ints var_shape;
    nnref_dtype type;
    nnref_literal initial_value;
} nnref_variable_attrs;

#endif
