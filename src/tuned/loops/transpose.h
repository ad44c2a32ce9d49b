/* Transposing a plane. */
#ifndef NNREF_TUNED_LOOPS_TRANSPOSE_H
#define NNREF_TUNED_LOOPS_TRANSPOSE_H

#include "tuned/loops/vector.h"

enum { SIDE = 16, LINE = 64 }; /* the bytes in a row of a square, and in a line of the cache */

/* Squares that lie side by side, one in each 16 bytes of the vectors. log2(n) perfect shuffles transpose them. Each of
 * their columns goes to a line of its own. */
SPECIALIZED void transpose_squares(int64_t size, int64_t squares, nnref_plane p, const char *from, char *to)
{
    const int64_t n = SIDE / size;
    vf32 rows[SIDE], next[SIDE];

    UNROLLED
    for (int64_t i = 0; i < n; i++)
        rows[i] = squares > 1 ? load(from + i * p.from_stride) : load_side(from + i * p.from_stride);
    UNROLLED
    for (int round = 0; round < __builtin_ctzll((uint64_t)n); round++) {
        UNROLLED
        for (int64_t i = 0; i < n / 2; i++)
            zip(size, rows[i], rows[i + n / 2], &next[2 * i]);
        UNROLLED
        for (int64_t i = 0; i < n; i++)
            rows[i] = next[i];
    }
    UNROLLED
    for (int square = 0; square < squares; square++)
        UNROLLED
    for (int64_t i = 0; i < n; i++)
        store_side(to + (square * n + i) * LINE, rows[i], square);
}

/* `bytes` of each of so many rows that a column fills at most a line. Lines that lie a power of two apart push each
 * other out of the cache, so each is put together on the stack, and then written at once. */
SPECIALIZED void transpose_tile(int64_t size, int64_t bytes, int64_t rows, nnref_plane p, const char *from, char *to)
{
    const int64_t n = SIDE / size, width = bytes / size, squares = bytes > SIDE ? VECTOR_BYTES / SIDE : 1;
    _Alignas(LINE) char lines[LINE][LINE];

    for (int64_t r = 0; r < rows; r += n)
#pragma GCC unroll 1
        for (int64_t c = 0; c < width; c += squares * n)
            transpose_squares(size, squares, p, from + r * p.from_stride + c * size, &lines[c][r * size]);
    if (rows * size == LINE) {
        for (int64_t c = 0; c < width; c++)
            for (int at = 0; at < LINE; at += VECTOR_BYTES)
                store(to + c * p.to_stride + at, load(&lines[c][at]));
        return;
    }
    for (int64_t at = 0; at < rows * size; at += SIDE)
        for (int64_t c = 0; c < width; c++)
            memcpy(to + c * p.to_stride + at, &lines[c][at], SIDE);
}

/* Takes `bytes` of each row at a time. Starts at `column`, and returns the first column that is left. */
SPECIALIZED int64_t transpose_columns(int64_t size, int64_t bytes, nnref_plane p, int64_t column, const char *from,
                                      char *to)
{
    const int64_t width = bytes / size, end = column + (p.columns - column) / width * width;

    for (int64_t top = 0; top < p.rows; top += LINE / size)
        for (int64_t left = column; left < end; left += width)
            transpose_tile(size, bytes, nnref_min(p.rows - top, LINE / size), p,
                           from + top * p.from_stride + left * size, to + left * p.to_stride + top * size);
    return end;
}

SPECIALIZED void transpose_singly(int64_t size, nnref_plane p, const char *restrict from, char *restrict to,
                                  int64_t row, int64_t column)
{
    for (; row < p.rows; row += SIDE)
        for (int64_t c = column; c < p.columns; c++)
            for (int64_t r = row; r < nnref_min(row + SIDE, p.rows); r++)
                memcpy(to + c * p.to_stride + r * size, from + r * p.from_stride + c * size, (size_t)size);
}

/* For the same reason, whole lines of the source are read at once where there are any. */
SPECIALIZED void transpose_sized(int64_t size, nnref_plane p, const char *from, char *to)
{
    nnref_plane top = p;

    top.rows -= p.rows % (SIDE / size);
    int64_t column = transpose_columns(size, LINE, top, 0, from, to);
    column = transpose_columns(size, SIDE, top, column, from, to);
    transpose_singly(size, top, from, to, 0, column);
    transpose_singly(size, p, from, to, top.rows, 0);
}

/* The few rows of bytes that make up one step of an integer sum. */
SPECIALIZED void interleave(int64_t rows, nnref_plane p, const char *restrict from, char *restrict to)
{
    for (int64_t c = 0; c < p.columns; c++)
        UNROLLED
    for (int64_t r = 0; r < rows; r++)
        to[rows * c + r] = from[r * p.from_stride + c];
}

static void transpose(const nnref_plane *p, const char *from, char *to)
{
    if (p->size == 1 && p->rows == 2 && p->to_stride == 2)
        interleave(2, *p, from, to);
    else if (p->size == 1 && p->rows == 4 && p->to_stride == 4)
        interleave(4, *p, from, to);
    else if (p->size == 1)
        transpose_sized(1, *p, from, to);
    else if (p->size == 2)
        transpose_sized(2, *p, from, to);
    else if (p->size == 4)
        transpose_sized(4, *p, from, to);
    else
        transpose_sized(8, *p, from, to);
}

#endif
