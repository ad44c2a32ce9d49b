/* The inner loops for AVX-512 (F, BW, DQ and VL), with and without VNNI. Only this file's functions may use
 * those instructions. */
#include "tuned/level.h"

#ifdef NNREF_X86_LEVELS
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512bw,avx512dq,avx512vl")
#endif

#define VECTOR_BYTES 64
#define TILE_SUMS 24
#define HAS_FMA true
#define QUAD_TYPE NNREF_UINT8
#include "tuned/loops/all.h"

SPECIALIZED vf32 round_to_fp16(vf32 value)
{
    return _mm512_cvtph_ps(_mm512_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT));
}

SPECIALIZED vf32 add_product32(vf32 sum, vf32 a, vf32 b)
{
    return _mm512_fmadd_ps(a, b, sum);
}

SPECIALIZED vf64 add_product64(vf64 sum, vf64 a, vf64 b)
{
    return _mm512_fmadd_pd(a, b, sum);
}

SPECIALIZED vi32 add_pairs(vi32 sum, vf32 a, vf32 b)
{
    return sum + (vi32)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

/* In assembly, since the intrinsic would need the whole file to be compiled for VNNI. */
SPECIALIZED vi32 add_quads(vi32 sum, vf32 input, vf32 weight)
{
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(input), "v"(weight));
    return sum;
}

SPECIALIZED vi32 load_bytes(const char *at)
{
    return (vi32)_mm512_cvtepi8_epi32(_mm_loadu_si128((const void *)at));
}

SPECIALIZED void store_bytes(char *at, vi32 a, vi32 b, int8_t flip)
{
    _mm_storeu_si128((void *)at, _mm512_cvtsepi32_epi8((__m512i)a) ^ _mm_set1_epi8(flip));
    _mm_storeu_si128((void *)(at + LANES), _mm512_cvtsepi32_epi8((__m512i)b) ^ _mm_set1_epi8(flip));
}

SPECIALIZED void store_low_bytes(char *at, vi32 value, int64_t count)
{
    if (count == LANES)
        _mm_storeu_si128((void *)at, _mm512_cvtepi32_epi8((__m512i)value));
    else
        _mm_mask_storeu_epi8(at, (__mmask16)((1U << count) - 1), _mm512_cvtepi32_epi8((__m512i)value));
}

SPECIALIZED vi32 high_halves(vu64 even, vu64 odd)
{
    return (vi32)_mm512_mask_blend_epi32(0xaaaa, (__m512i)(even >> 32), (__m512i)odd);
}

SPECIALIZED vi32 extreme_int32(bool greatest, vi32 a, vi32 b)
{
    return (vi32)(greatest ? _mm512_max_epi32((__m512i)a, (__m512i)b) : _mm512_min_epi32((__m512i)a, (__m512i)b));
}

SPECIALIZED vu64 multiply_low(vu64 a, vu64 b)
{
    return (vu64)_mm512_mul_epi32((__m512i)a, (__m512i)b);
}

static int64_t widen_fp16(const nnref_u16 *from, nnref_f32 *to, int64_t count)
{
    int64_t i = 0;

    for (; i + LANES <= count; i += LANES)
        store(to + i, _mm512_cvtph_ps(_mm256_loadu_si256((const void *)(from + i))));
    return i;
}

static int64_t narrow_fp16(const nnref_f32 *from, nnref_u16 *to, int64_t count)
{
    int64_t i = 0;

    for (; i + LANES <= count; i += LANES)
        _mm256_storeu_si256((void *)(to + i), _mm512_cvtps_ph(canonical32(load(from + i)), _MM_FROUND_TO_NEAREST_INT));
    return i;
}

SPECIALIZED void zip(int64_t size, vf32 a, vf32 b, vf32 to[2])
{
    __m512i x = (__m512i)a, y = (__m512i)b;

    to[0] = (vf32)(size == 1   ? _mm512_unpacklo_epi8(x, y)
                   : size == 2 ? _mm512_unpacklo_epi16(x, y)
                   : size == 4 ? _mm512_unpacklo_epi32(x, y)
                               : _mm512_unpacklo_epi64(x, y));
    to[1] = (vf32)(size == 1   ? _mm512_unpackhi_epi8(x, y)
                   : size == 2 ? _mm512_unpackhi_epi16(x, y)
                   : size == 4 ? _mm512_unpackhi_epi32(x, y)
                               : _mm512_unpackhi_epi64(x, y));
}

SPECIALIZED vf32 load_side(const void *at)
{
    return (vf32)_mm512_zextsi128_si512(_mm_loadu_si128(at));
}

SPECIALIZED void store_side(void *at, vf32 value, int side)
{
    _mm_storeu_ps(at, side == 0   ? _mm512_castps512_ps128(value)
                      : side == 1 ? _mm512_extractf32x4_ps(value, 1)
                      : side == 2 ? _mm512_extractf32x4_ps(value, 2)
                                  : _mm512_extractf32x4_ps(value, 3));
}

#ifdef __clang__
#pragma clang attribute pop
#endif

const nnref_loops nnref_avx512_loops = LOOPS(NULL, NULL, NNREF_NO_TYPE);
const nnref_loops nnref_avx512_vnni_loops = LOOPS(shared_quads, column_of_quads, QUAD_TYPE);
#endif
