#include "tuned/move.h"

#include <stdlib.h>

void nnref_move_begin(nnref_move *move, nnref_dtype dtype)
{
    move->size = nnref_size_of(dtype);
    move->rank = 0;
}

/* The axes stay in the order of the source, so that it is read forwards. */
void nnref_move_add(nnref_move *move, int64_t count, int64_t from, int64_t to)
{
    nnref_move_axis axis = {count, from * move->size, to * move->size};

    if (count == 1)
        return;
    int i = move->rank++;
    for (; i > 0 && llabs(move->axis[i - 1].from) < llabs(axis.from); i--)
        move->axis[i] = move->axis[i - 1];
    move->axis[i] = axis;
}

/* Removes an axis; -1 stands for one of a single element. */
static nnref_move_axis take(nnref_move *move, int index)
{
    if (index < 0)
        return (nnref_move_axis){1, move->size, move->size};
    nnref_move_axis axis = move->axis[index];
    move->rank--;
    memmove(&move->axis[index], &move->axis[index + 1], (size_t)(move->rank - index) * sizeof axis);
    return axis;
}

static void join_axes(nnref_move *move)
{
    for (int i = move->rank - 1; i > 0; i--) {
        nnref_move_axis *outer = &move->axis[i - 1], *inner = &move->axis[i];
        if (outer->from == inner->count * inner->from && outer->to == inner->count * inner->to) {
            inner->count *= outer->count;
            take(move, i - 1);
        }
    }
}

static int find_dense(const nnref_move *move, bool in_source, bool in_destination)
{
    int i = move->rank - 1;

    while (i >= 0 &&
           ((in_source && move->axis[i].from != move->size) || (in_destination && move->axis[i].to != move->size)))
        i--;
    return i;
}

/* A processor does not foresee pieces of about a line of the cache that lie far apart, as a panel's weights do. */
static inline void copy_sized(size_t size, nnref_move_axis a, nnref_move_axis b, const char *from, char *to)
{
    enum { LINE = 64, AHEAD = 16 };
    const int64_t a_ahead = b.count > AHEAD ? 0 : AHEAD, b_ahead = AHEAD - a_ahead;

    for (int64_t i = 0; i < a.count; i++)
        for (int64_t j = 0; j < b.count; j++) {
            const char *piece = from + i * a.from + j * b.from;
            if (size >= 32 && size <= 128 && i + a_ahead < a.count && j + b_ahead < b.count)
                for (size_t at = 0; at <= size; at += LINE)
                    __builtin_prefetch(piece + a_ahead * a.from + b_ahead * b.from + at);
            memcpy(to + i * a.to + j * b.to, piece, size);
        }
}

static void copy_plane(int64_t size, nnref_move_axis a, nnref_move_axis b, const char *from, char *to)
{
    if (size == 1)
        copy_sized(1, a, b, from, to);
    else if (size == 2)
        copy_sized(2, a, b, from, to);
    else if (size == 4)
        copy_sized(4, a, b, from, to);
    else if (size == 8)
        copy_sized(8, a, b, from, to);
    else if (size == 16)
        copy_sized(16, a, b, from, to);
    else if (size == 32)
        copy_sized(32, a, b, from, to);
    else if (size == 64)
        copy_sized(64, a, b, from, to);
    else if (size == 128)
        copy_sized(128, a, b, from, to);
    else
        copy_sized((size_t)size, a, b, from, to);
}

void nnref_move_run(const nnref_loops *loops, nnref_move *move, const char *from, char *to)
{
    int64_t at[NNREF_COUNT(move->axis)], from_at = 0, to_at = 0;

    for (int i = 0; i < move->rank; i++) {
        at[i] = 0;
        if (move->axis[i].count == 0)
            return;
    }
    join_axes(move);
    move->size *= take(move, find_dense(move, true, true)).count; /* a dense row is one large element */
    bool transposes = move->size <= 8 && (move->size & (move->size - 1)) == 0 && find_dense(move, true, false) >= 0 &&
                      find_dense(move, false, true) >= 0 && find_dense(move, true, true) < 0;
    nnref_move_axis inner = take(move, transposes ? find_dense(move, true, false) : move->rank - 1);
    nnref_move_axis outer = take(move, transposes ? find_dense(move, false, true) : move->rank - 1);
    nnref_plane plane = {move->size, outer.count, inner.count, outer.from, inner.to};
    for (int i = 0; i >= 0;) {
        if (transposes)
            loops->transpose(&plane, from + from_at, to + to_at);
        else
            copy_plane(move->size, outer, inner, from + from_at, to + to_at);
        for (i = move->rank - 1; i >= 0; i--) {
            int64_t step = at[i] + 1 < move->axis[i].count ? 1 : -at[i];
            at[i] += step;
            from_at += step * move->axis[i].from;
            to_at += step * move->axis[i].to;
            if (step > 0)
                break;
        }
    }
}
