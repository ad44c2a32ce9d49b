/* Parts of nn.resize's kernel, for its bounds. */
#ifndef NNREF_REFERENCE_NN_RESIZE_H
#define NNREF_REFERENCE_NN_RESIZE_H

#include "families/resize.h"

/* The interpolation along one axis. */
typedef struct nnref_resize_pass {
    int32_t axis;
    nnref_split in;
    double stretch; /* of the filter */
    nnref_view from, to;
} nnref_resize_pass;

/* Interpolates in fp64, one axis at a time. `after`, which may be NULL, sees each pass when it is done. */
typedef void nnref_resize_pass_fn(const nnref_args *x, const nnref_resize_pass *pass, void *user);
nnref_view nnref_interpolate(const nnref_args *x, nnref_resize_pass_fn *after, void *user);

/* The taps that make one element of a pass. */
typedef struct nnref_resize_taps {
    int64_t first, last; /* along the axis, perhaps outside it */
    int64_t line;        /* the index of the input line's first element */
    double at;           /* where the element lies in that line; NaN if it is cropped away */
} nnref_resize_taps;

/* They reach `slack` further than the filter does. */
nnref_resize_taps nnref_resize_taps_of(const nnref_args *x, const nnref_resize_pass *p, int64_t index, double slack);
/* The input element of a tap, or -1 if it takes no part. Taps outside the line take the nearest edge, or nothing. */
int64_t nnref_resize_tap(const nnref_args *x, const nnref_resize_pass *p, const nnref_resize_taps *taps, int64_t tap,
                         double *weight);

bool nnref_is_cropped_away(const nnref_args *x, int64_t index);

#endif
