/* A prepared convolution or matrix product from bytes to bytes, with the channels last. Its input is copied between
 * pads of the zero point, so every pixel has the same taps, and two lists of offsets are all the geometry that is left.
 */
#ifndef NNREF_TUNED_LAYER_H
#define NNREF_TUNED_LAYER_H

#include "tuned/level.h"

/* The input between its pads. */
typedef struct nnref_padded {
    nnref_dtype dtype;
    int32_t shift; /* is taken off each element */
    int fill;      /* each byte of a pad */
    int64_t bytes; /* with room to read a vector past the end */
    /* The input's rows are its longest pieces that no pad divides. */
    int64_t rows, row_length;
    int32_t *row_at;
} nnref_padded;

typedef struct nnref_byte_layer {
    nnref_padded input;
    nnref_column_fn *run;
    bool lanewise;
    int64_t pixels, channels, n_columns;
    double work; /* in steps, as the threads' loop weighs them */
    int32_t *pixel_at;
    nnref_column *columns;
} nnref_byte_layer;

/* The function of the nnref_prepared that nnref_tuned_prepare_layer() gives. */
bool nnref_run_byte_layer(const nnref_args *x, const void *layer);

#endif
