/* Strided copies, for packing and for the layout operators. */
#ifndef NNREF_TUNED_MOVE_H
#define NNREF_TUNED_MOVE_H

#include "tuned/level.h"

typedef struct nnref_move_axis {
    int64_t count, from, to; /* the strides are in bytes */
} nnref_move_axis;

/* Start one with nnref_move_begin(), and add axes in any order. No two elements may have the same destination. */
typedef struct nnref_move {
    int64_t size; /* of an element */
    int rank;
    nnref_move_axis axis[2 * NNREF_MAX_RANK + 2];
} nnref_move;

void nnref_move_begin(nnref_move *move, nnref_dtype dtype);
/* These strides are in elements. */
void nnref_move_add(nnref_move *move, int64_t count, int64_t from, int64_t to);
/* Copies, on this thread, and uses the move up. */
void nnref_move_run(const nnref_loops *loops, nnref_move *move, const char *from, char *to);

#endif
