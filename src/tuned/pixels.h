/* The output pixels of a window operator, in an order that puts those with the same taps together. A kernel then
 * needs no padding and no test for borders: it is given only the taps that meet the input. */
#ifndef NNREF_TUNED_PIXELS_H
#define NNREF_TUNED_PIXELS_H

#include "tuned/level.h"

/* Outputs along one axis, a period apart, that meet the input with the same taps. */
typedef struct nnref_span {
    int64_t before; /* outputs in earlier spans */
    int64_t count, out;
    nnref_taps taps; /* of the first */
} nnref_span;

typedef struct nnref_pixels {
    int64_t count, batch;
    struct {
        nnref_span *spans;
        int64_t n_spans, out, period, advance; /* the input moves by `advance` in a period */
    } axis[NNREF_AXES];
} nnref_pixels;

/* False if the memory is not to be had. */
bool nnref_pixels_sort(const nnref_args *x, const nnref_axis axis[NNREF_AXES], int64_t batch, nnref_pixels *pixels);

/* A place in a patch: the pixels of one span on each axis, in all batches. */
typedef struct nnref_cursor {
    const nnref_taps *taps[NNREF_AXES];
    int64_t left;          /* pixels in the patch, from this one on */
    int64_t input, output; /* the offsets of its first tap and its output, in elements */
    struct {
        int64_t at, count, input, output;
    } digit[NNREF_AXES + 1];
} nnref_cursor;

nnref_cursor nnref_cursor_at(const nnref_pixels *pixels, int64_t index, const nnref_layout *input,
                             const nnref_layout *output);

static inline void nnref_cursor_next(nnref_cursor *c)
{
    for (int i = NNREF_AXES; i >= 0; i--) {
        int64_t step = c->digit[i].at + 1 < c->digit[i].count ? 1 : -c->digit[i].at;
        c->digit[i].at += step;
        c->input += step * c->digit[i].input;
        c->output += step * c->digit[i].output;
        if (step > 0)
            return;
    }
}

#endif
