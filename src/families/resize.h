/* Resampling. */
#ifndef NNREF_FAMILIES_RESIZE_H
#define NNREF_FAMILIES_RESIZE_H

#include "families/family.h"

typedef enum nnref_resize_mode { NNREF_NEAREST_NEIGHBOR, NNREF_BILINEAR } nnref_resize_mode;

typedef struct nnref_tosa_resize_attrs {
    int mode;
} nnref_tosa_resize_attrs;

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

typedef struct nnref_nn_resize_attrs {
    int mode, coordinates, nearest_mode, aspect_ratio;
    nnref_ints axes;
    double cubic_coeff_a, extrapolation_value;
    bool exclude_outside, antialias, recompute_scale, fractional_length;

    nnref_resized_axis along[NNREF_MAX_RANK];
    bool fp32_scales;
} nnref_nn_resize_attrs;

nnref_check_fn nnref_check_resize, nnref_check_nn_resize;

nnref_kernel nnref_plain_resize, nnref_plain_nn_resize;

extern const nnref_accuracy nnref_resize_accuracy, nnref_nn_resize_accuracy;

#endif
