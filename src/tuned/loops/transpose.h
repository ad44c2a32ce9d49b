/* Transposing a plane. */
#ifndef NNREF_TUNED_LOOPS_TRANSPOSE_H
#define NNREF_TUNED_LOOPS_TRANSPOSE_H

#include "tuned/loops/vector.h"

enum { BAND = 16 }; /* rows that are read side by side */

SPECIALIZED void transpose_part(int64_t size, nnref_plane p, const char *restrict from, char *restrict to, int64_t row,
                                int64_t column)
{
    for (; row < p.rows; row += BAND)
        for (int64_t c = column; c < p.columns; c++)
            for (int64_t r = row; r < nnref_min(row + BAND, p.rows); r++)
                memcpy(to + c * p.to_stride + r * size, from + r * p.from_stride + c * size, (size_t)size);
}

SPECIALIZED void transpose_sized(int64_t size, const nnref_plane *p, const char *from, char *to)
{
    nnref_plane top = *p;
    int64_t done[2] = {0, 0};

    transpose_corner(size, p, from, to, done);
    top.rows = done[0];
    transpose_part(size, top, from, to, 0, done[1]);
    transpose_part(size, *p, from, to, done[0], 0);
}

static void interleave(const char *restrict first, const char *restrict second, char *restrict to, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        to[2 * i] = first[i];
        to[2 * i + 1] = second[i];
    }
}

static void transpose(const nnref_plane *p, const char *from, char *to)
{
    if (p->size == 1 && p->rows == 2 && p->to_stride == 2)
        interleave(from, from + p->from_stride, to, p->columns);
    else if (p->size == 1)
        transpose_sized(1, p, from, to);
    else if (p->size == 2)
        transpose_sized(2, p, from, to);
    else if (p->size == 4)
        transpose_sized(4, p, from, to);
    else
        transpose_sized(8, p, from, to);
}

#endif
