/* Sums that the tiles cannot store themselves, because they are to be scaled, or the outputs have another type, lie
 * apart, or do not fill a panel. They wait here for a row of pixels, and are then converted together. */
#ifndef NNREF_TUNED_PENDING_H
#define NNREF_TUNED_PENDING_H

#include "tuned/scheme.h"

enum { NNREF_PENDING_ROWS = 16 * NNREF_TILE_ROWS };

typedef struct nnref_pending {
    const nnref_scheme *s;
    const char *bias;
    int64_t lanes, width; /* `width` is the lanes in whole panels */
    int64_t rows, most_rows;
    char *output[NNREF_PENDING_ROWS];
    char *sums, *narrowed;
    nnref_scaling scaling; /* of these lanes */
} nnref_pending;

/* The plain kernel narrows a float sum to the output's type before it adds the bias, so then the tiles must not. */
static inline bool nnref_bias_comes_late(const nnref_scheme *s)
{
    return s->conv->bias.dtype && nnref_is_float(s->conv->output.dtype) && s->conv->output.dtype != s->sum_t;
}

/* The bytes of `room` that nnref_pending_begin() needs. */
int64_t nnref_pending_bytes(const nnref_scheme *s);
void nnref_pending_begin(nnref_pending *p, const nnref_scheme *s, const nnref_block *b, const char *bias, char *room);
/* These two are false if an integer does not fit the output, or its scaling. The first points a tile's outputs here. */
bool nnref_pending_divert(nnref_pending *p, nnref_tile *tile);
bool nnref_pending_store(nnref_pending *p);

#endif
