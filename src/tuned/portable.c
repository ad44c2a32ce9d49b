/* The inner loops for any CPU, in vectors of 16 bytes. */
#define VECTOR_BYTES 16
#define TILE_SUMS 12
#define HAS_FMA false
#include "tuned/loops/all.h"

/* Adding a number whose last place is fp16's does the rounding; scaling up and down again does the overflow. */
SPECIALIZED vf32 round_to_fp16(vf32 value)
{
    vi32 sign = (vi32)value & INT32_MIN, exponent = (vi32)value & 0x7f800000;
    const int32_t least = (127 - 14) << 23, greatest = (127 + 16) << 23;

    exponent =
        (vi32)pick(exponent < least, splat32(least), pick(exponent > greatest, splat32(greatest), (vf32)exponent));
    vf32 base = (vf32)(exponent + (13 << 23)), rounded = (vf32)((vi32)value ^ sign) + base - base;
    return (vf32)((vi32)(rounded * 0x1p112F * 0x1p-112F) | sign);
}

SPECIALIZED vf32 add_product32(vf32 sum, vf32 a, vf32 b)
{
    return sum + a * b;
}

SPECIALIZED vf64 add_product64(vf64 sum, vf64 a, vf64 b)
{
    return sum + a * b;
}

SPECIALIZED vi32 add_pairs(vi32 sum, vf32 a, vf32 b)
{
    return sum + ((vi32)((vu32)a << 16) >> 16) * ((vi32)((vu32)b << 16) >> 16) + ((vi32)a >> 16) * ((vi32)b >> 16);
}

SPECIALIZED vi32 load_bytes(const char *at)
{
    const int8_t *bytes = (const int8_t *)at;

    return (vi32){bytes[0], bytes[1], bytes[2], bytes[3]};
}

SPECIALIZED void store_bytes(char *at, vi32 a, vi32 b, int8_t flip)
{
    for (int i = 0; i < 2 * LANES; i++)
        at[i] = (char)(nnref_clip(i < LANES ? a[i] : b[i - LANES], INT8_MIN, INT8_MAX) ^ flip);
}

SPECIALIZED void store_low_bytes(char *at, vi32 value, int64_t count)
{
    for (int i = 0; i < count; i++)
        at[i] = (char)value[i];
}

SPECIALIZED vi32 high_halves(vu64 even, vu64 odd)
{
    return (vi32)(even >> 32 | (odd & ~(uint64_t)UINT32_MAX));
}

SPECIALIZED vi32 extreme_int32(bool greatest, vi32 a, vi32 b)
{
    return (vi32)pick(greatest ? a > b : a < b, (vf32)a, (vf32)b);
}

SPECIALIZED vu64 multiply_low(vu64 a, vu64 b)
{
    return (vu64){(uint64_t)((int64_t)(int32_t)a[0] * (int32_t)b[0]),
                  (uint64_t)((int64_t)(int32_t)a[1] * (int32_t)b[1])};
}

// NOLINTBEGIN(readability-non-const-parameter): the other levels write through these
static int64_t widen_fp16(const nnref_u16 *from, nnref_f32 *to, int64_t count)
{
    (void)from, (void)to, (void)count;
    return 0;
}

static int64_t narrow_fp16(const nnref_f32 *from, nnref_u16 *to, int64_t count)
{
    (void)from, (void)to, (void)count;
    return 0;
}
// NOLINTEND(readability-non-const-parameter)

SPECIALIZED void zip(int64_t size, vf32 a, vf32 b, vf32 to[2])
{
    UNROLLED
    for (int64_t i = 0; i < VECTOR_BYTES; i += size) {
        memcpy((char *)to + 2 * i, (const char *)&a + i, (size_t)size);
        memcpy((char *)to + 2 * i + size, (const char *)&b + i, (size_t)size);
    }
}

SPECIALIZED vf32 load_side(const void *at)
{
    return load(at);
}

SPECIALIZED void store_side(void *at, vf32 value, int side)
{
    (void)side;
    store(at, value);
}

const nnref_loops nnref_portable_loops = LOOPS(NULL, NULL, NNREF_NO_TYPE);
