/* Fourier transforms, and the windows and filters that go with them. */
#ifndef NNREF_FAMILIES_TRANSFORM_H
#define NNREF_FAMILIES_TRANSFORM_H

#include "families/family.h"

typedef struct nnref_fft_attrs {
    bool inverse, local_bound;
} nnref_fft_attrs;

/* nn.dft and nn.stft. Both cut frames of `length` samples, each `step` after the last, from every line along `axis`. */
typedef struct nnref_dft_attrs {
    int64_t axis;
    bool inverse, onesided;

    int64_t length, frames, step;
    bool has_window, lacks_parts; /* the input has no last axis of real and imaginary parts */
} nnref_dft_attrs;

typedef struct nnref_cosine_window_attrs {
    double alpha, beta, gamma;
    bool periodic;
    nnref_dtype output_type;
} nnref_cosine_window_attrs;

typedef struct nnref_mel_attrs {
    nnref_dtype output_type;
} nnref_mel_attrs;

enum { NNREF_MEL_BANDS, NNREF_MEL_DFT_LENGTH, NNREF_MEL_SAMPLE_RATE, NNREF_MEL_LOWER_EDGE, NNREF_MEL_UPPER_EDGE };

nnref_check_fn nnref_check_fft2d, nnref_check_rfft2d, nnref_check_dft, nnref_check_stft, nnref_check_cosine_window,
    nnref_check_mel_weights;

nnref_kernel nnref_plain_fft2d, nnref_plain_rfft2d, nnref_plain_dft, nnref_plain_cosine_window, nnref_plain_mel_weights;

extern const nnref_accuracy nnref_fft_accuracy, nnref_dft_accuracy, nnref_cosine_window_accuracy,
    nnref_mel_weights_accuracy;

#endif
