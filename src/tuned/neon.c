/* The inner loops for AArch64's NEON, with and without the dot products of Armv8.2. */
#include "tuned/level.h"

#ifdef NNREF_ARM_LEVELS
#include <arm_neon.h>

#define VECTOR_BYTES 16
#define TILE_SUMS 24
#define HAS_FMA true
#define QUAD_TYPE NNREF_INT8
#include "tuned/loops/all.h"

SPECIALIZED vf32 round_to_fp16(vf32 value)
{
    return (vf32)vcvt_f32_f16(vcvt_f16_f32((float32x4_t)value));
}

SPECIALIZED vf32 add_product32(vf32 sum, vf32 a, vf32 b)
{
    return (vf32)vfmaq_f32((float32x4_t)sum, (float32x4_t)a, (float32x4_t)b);
}

SPECIALIZED vf64 add_product64(vf64 sum, vf64 a, vf64 b)
{
    return (vf64)vfmaq_f64((float64x2_t)sum, (float64x2_t)a, (float64x2_t)b);
}

/* The first of each pair, and then the second. A tile takes its operands apart once, for several sums. */
SPECIALIZED vi32 add_pairs(vi32 sum, vf32 a, vf32 b)
{
    int32x4_t half = vmlal_s16((int32x4_t)sum, vmovn_s32((int32x4_t)a), vmovn_s32((int32x4_t)b));

    return (vi32)vmlal_s16(half, vshrn_n_s32((int32x4_t)a, 16), vshrn_n_s32((int32x4_t)b, 16));
}

/* SDOT by its encoding: the intrinsic, and clang's assembler, would need the whole file to be compiled for it. */
SPECIALIZED vi32 add_quads(vi32 sum, vf32 input, vf32 weight)
{
    __asm__(".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
            ".set .Lnumber_v\\n, \\n\n"
            ".endr\n"
            ".inst 0x4e809400 | .Lnumber_%0 | (.Lnumber_%1 << 5) | (.Lnumber_%2 << 16)"
            : "+w"(sum)
            : "w"(input), "w"(weight));
    return sum;
}

SPECIALIZED vi32 load_bytes(const char *at)
{
    return (vi32)vmovl_s16(vget_low_s16(vmovl_s8((int8x8_t)vdup_n_s32(*(const nnref_i32 *)at))));
}

SPECIALIZED void store_bytes(char *at, vi32 a, vi32 b, int8_t flip)
{
    int16x8_t words = vcombine_s16(vqmovn_s32((int32x4_t)a), vqmovn_s32((int32x4_t)b));

    vst1_s8((int8_t *)at, veor_s8(vqmovn_s16(words), vdup_n_s8(flip)));
}

SPECIALIZED void store_low_bytes(char *at, vi32 value, int64_t count)
{
    int16x4_t words = vmovn_s32((int32x4_t)value);
    int8x8_t bytes = vmovn_s16(vcombine_s16(words, words));

    memcpy(at, &bytes, (size_t)count);
}

SPECIALIZED vi32 high_halves(vu64 even, vu64 odd)
{
    return (vi32)vtrn2q_s32((int32x4_t)even, (int32x4_t)odd);
}

SPECIALIZED vi32 extreme_int32(bool greatest, vi32 a, vi32 b)
{
    return (vi32)(greatest ? vmaxq_s32((int32x4_t)a, (int32x4_t)b) : vminq_s32((int32x4_t)a, (int32x4_t)b));
}

SPECIALIZED vu64 multiply_low(vu64 a, vu64 b)
{
    return (vu64)vmull_s32(vmovn_s64((int64x2_t)a), vmovn_s64((int64x2_t)b));
}

static int64_t widen_fp16(const nnref_u16 *from, nnref_f32 *to, int64_t count)
{
    int64_t i = 0;

    for (; i + LANES <= count; i += LANES)
        store(to + i, (vf32)vcvt_f32_f16((float16x4_t)vld1_u8((const uint8_t *)(from + i))));
    return i;
}

static int64_t narrow_fp16(const nnref_f32 *from, nnref_u16 *to, int64_t count)
{
    int64_t i = 0;

    for (; i + LANES <= count; i += LANES)
        vst1_u8((uint8_t *)(to + i), (uint8x8_t)vcvt_f16_f32((float32x4_t)canonical32(load(from + i))));
    return i;
}

SPECIALIZED void zip(int64_t size, vf32 a, vf32 b, vf32 to[2])
{
    to[0] = size == 1   ? (vf32)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b)
            : size == 2 ? (vf32)vzip1q_u16((uint16x8_t)a, (uint16x8_t)b)
            : size == 4 ? (vf32)vzip1q_u32((uint32x4_t)a, (uint32x4_t)b)
                        : (vf32)vzip1q_u64((uint64x2_t)a, (uint64x2_t)b);
    to[1] = size == 1   ? (vf32)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b)
            : size == 2 ? (vf32)vzip2q_u16((uint16x8_t)a, (uint16x8_t)b)
            : size == 4 ? (vf32)vzip2q_u32((uint32x4_t)a, (uint32x4_t)b)
                        : (vf32)vzip2q_u64((uint64x2_t)a, (uint64x2_t)b);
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

const nnref_loops nnref_neon_loops = LOOPS(NULL, NULL, NNREF_NO_TYPE);
const nnref_loops nnref_neon_dot_loops = LOOPS(shared_quads, column_of_quads, QUAD_TYPE);
#endif
