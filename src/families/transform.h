/* Fourier transforms. */
#ifndef NNREF_FAMILIES_TRANSFORM_H
#define NNREF_FAMILIES_TRANSFORM_H

#include "families/family.h"

typedef struct nnref_fft_attrs {
    bool inverse, local_bound;
} nnref_fft_attrs;

nnref_check_fn nnref_check_fft2d, nnref_check_rfft2d;

nnref_kernel nnref_plain_fft2d, nnref_plain_rfft2d;

extern const nnref_accuracy nnref_fft_accuracy;

#endif
