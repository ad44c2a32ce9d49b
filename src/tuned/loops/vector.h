/* The vectors of one CPU level. The file that includes this defines VECTOR_BYTES; TILE_SUMS, how many
 * registers a tile may fill with sums; HAS_FMA, whether add_product32() is fused; and, if it has add_quads(), QUAD_TYPE
 * for the bytes of its input. */
#ifndef NNREF_TUNED_LOOPS_VECTOR_H
#define NNREF_TUNED_LOOPS_VECTOR_H

#include "tuned/level.h"

#ifndef VECTOR_BYTES
#define VECTOR_BYTES 16
#define TILE_SUMS 12
#define HAS_FMA false
#endif

/* For a function with arguments that are constants in each caller. */
#ifdef __OPTIMIZE__
#define SPECIALIZED static inline __attribute__((always_inline))
#else
#define SPECIALIZED static inline
#endif

/* For a loop whose count is such a constant, up to 16. With a sanitizer's checks, its copies take long to compile. */
#ifdef __SANITIZE_ADDRESS__
#define UNROLLED
#elif defined(__clang__)
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

typedef float vf32 __attribute__((vector_size(VECTOR_BYTES)));
typedef double vf64 __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vi32 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vu32 __attribute__((vector_size(VECTOR_BYTES)));
typedef int64_t vi64 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vu64 __attribute__((vector_size(VECTOR_BYTES)));
typedef float loose_vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

enum { LANES = VECTOR_BYTES / 4, PANEL_WIDTH = 2 * VECTOR_BYTES };
enum { MOST_VECTORS = 8 }; /* side by side in one loop: enough additions at once to hide their latency */

_Static_assert((int)LANES <= NNREF_MAX_LANES && NNREF_MAX_LANES % LANES == 0, "rows are padded to NNREF_MAX_LANES");
_Static_assert((int)PANEL_WIDTH <= NNREF_MAX_PANEL, "packed operands are padded by NNREF_MAX_PANEL");
_Static_assert(NNREF_CHUNK % (2 * NNREF_MAX_LANES) == 0, "a chunk is whole panels");
_Static_assert(TILE_SUMS >= 2 * NNREF_TILE_ROWS, "a tile has at least one panel");

#define FP32_NAN INT32_C(0x7fc00000)
#define FP64_NAN INT64_C(0x7ff8000000000000)

/* vf32 also carries the bits of the other kinds. */
SPECIALIZED vf32 load(const void *at)
{
    return *(const loose_vector *)at;
}

SPECIALIZED void store(void *at, vf32 value)
{
    *(loose_vector *)at = value;
}

SPECIALIZED vf32 pick(vi32 mask, vf32 set, vf32 clear)
{
    return (vf32)((mask & (vi32)set) | (~mask & (vi32)clear));
}

SPECIALIZED vf32 splat32(int32_t bits)
{
    return (vf32)((vi32){0} + bits);
}

SPECIALIZED vf32 splat64(int64_t bits)
{
    return (vf32)((vi64){0} + bits);
}

SPECIALIZED vf32 canonical32(vf32 value)
{
    return pick(value != value, splat32(FP32_NAN), value); // NOLINT(misc-redundant-expression)
}

SPECIALIZED vf32 canonical64(vf32 value)
{
    vi64 is_nan = (vf64)value != (vf64)value; // NOLINT(misc-redundant-expression)

    return (vf32)(((vi64)value & ~is_nan) | (is_nan & FP64_NAN));
}

SPECIALIZED bool any(vi32 mask)
{
    int32_t bits = 0;

    for (int i = 0; i < LANES; i++)
        bits |= mask[i];
    return bits != 0;
}

/* Each level defines these. */
SPECIALIZED vf32 round_to_fp16(vf32 value);
/* sum + a * b, fused or not: the product is exact. */
SPECIALIZED vf32 add_product32(vf32 sum, vf32 a, vf32 b);
SPECIALIZED vf64 add_product64(vf64 sum, vf64 a, vf64 b);
/* Adds the products of the two int16 in each lane. */
SPECIALIZED vi32 add_pairs(vi32 sum, vf32 a, vf32 b);
#ifdef QUAD_TYPE
/* Likewise for the four bytes, where the sum may wrap. */
SPECIALIZED vi32 add_quads(vi32 sum, vf32 input, vf32 weight);
#endif
/* An int8 for each lane. */
SPECIALIZED vi32 load_bytes(const char *at);
/* Two vectors, each lane saturated to int8 and then XORed with `flip`. */
SPECIALIZED void store_bytes(char *at, vi32 a, vi32 b, int8_t flip);
/* The low byte of each of the first `count` lanes. */
SPECIALIZED void store_low_bytes(char *at, vi32 value, int64_t count);
/* The high halves of the 64-bit lanes, in turn. */
SPECIALIZED vi32 high_halves(vu64 even, vu64 odd);
SPECIALIZED vi32 extreme_int32(bool greatest, vi32 a, vi32 b);
/* The full products of the low halves of 64-bit lanes, which are signed. */
SPECIALIZED vu64 multiply_low(vu64 a, vu64 b);
/* These do as many of the first elements as the level has instructions for, and return how many. */
static int64_t widen_fp16(const nnref_u16 *from, nnref_f32 *to, int64_t count);
static int64_t narrow_fp16(const nnref_f32 *from, nnref_u16 *to, int64_t count);
/* Within each 16 bytes: the low halves' elements of `size` bytes in turn, and then the high halves'. */
SPECIALIZED void zip(int64_t size, vf32 a, vf32 b, vf32 to[2]);
/* The first 16 bytes of a vector, and any 16. */
SPECIALIZED vf32 load_side(const void *at);
SPECIALIZED void store_side(void *at, vf32 value, int side);

#endif
