/* The inner loops for AVX2, FMA and F16C. Only this file's functions may use those instructions. */
#include "tuned/level.h"

#ifdef NNREF_X86_LEVELS
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma,f16c"))), apply_to = function)
#else
#pragma GCC target("avx2,fma,f16c")
#endif

#define VECTOR_BYTES 32
#define TILE_SUMS 12
#define HAS_FMA true
#include "tuned/loops/all.h"

SPECIALIZED vf32 round_to_fp16(vf32 value)
{
    return _mm256_cvtph_ps(_mm256_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT));
}

SPECIALIZED vf32 add_product32(vf32 sum, vf32 a, vf32 b)
{
    return _mm256_fmadd_ps(a, b, sum);
}

SPECIALIZED vf64 add_product64(vf64 sum, vf64 a, vf64 b)
{
    return _mm256_fmadd_pd(a, b, sum);
}

SPECIALIZED vi32 add_pairs(vi32 sum, vf32 a, vf32 b)
{
    return sum + (vi32)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

SPECIALIZED vi32 load_bytes(const char *at)
{
    return (vi32)_mm256_cvtepi8_epi32(_mm_loadl_epi64((const void *)at));
}

SPECIALIZED void store_bytes(char *at, vi32 a, vi32 b, int8_t flip)
{
    __m256i words = _mm256_packs_epi32((__m256i)a, (__m256i)b);
    __m256i bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(words, words), (__m256i)(vi32){0, 4, 1, 5});

    _mm_storeu_si128((void *)at, _mm256_castsi256_si128(bytes) ^ _mm_set1_epi8(flip));
}

SPECIALIZED void store_low_bytes(char *at, vi32 value, int64_t count)
{
    __m256i halves = _mm256_shuffle_epi8((__m256i)value, _mm256_set1_epi32(0x0c080400));
    __m128i bytes = _mm_unpacklo_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));

    memcpy(at, &bytes, (size_t)count);
}

SPECIALIZED vi32 high_halves(vu64 even, vu64 odd)
{
    return (vi32)_mm256_blend_epi32((__m256i)(even >> 32), (__m256i)odd, 0xaa);
}

SPECIALIZED vi32 extreme_int32(bool greatest, vi32 a, vi32 b)
{
    return (vi32)(greatest ? _mm256_max_epi32((__m256i)a, (__m256i)b) : _mm256_min_epi32((__m256i)a, (__m256i)b));
}

SPECIALIZED vu64 multiply_low(vu64 a, vu64 b)
{
    return (vu64)_mm256_mul_epi32((__m256i)a, (__m256i)b);
}

static int64_t widen_fp16(const nnref_u16 *from, nnref_f32 *to, int64_t count)
{
    int64_t i = 0;

    for (; i + LANES <= count; i += LANES)
        store(to + i, _mm256_cvtph_ps(_mm_loadu_si128((const void *)(from + i))));
    return i;
}

static int64_t narrow_fp16(const nnref_f32 *from, nnref_u16 *to, int64_t count)
{
    int64_t i = 0;

    for (; i + LANES <= count; i += LANES)
        _mm_storeu_si128((void *)(to + i), _mm256_cvtps_ph(canonical32(load(from + i)), _MM_FROUND_TO_NEAREST_INT));
    return i;
}

SPECIALIZED void zip(int64_t size, vf32 a, vf32 b, vf32 to[2])
{
    __m256i x = (__m256i)a, y = (__m256i)b;

    to[0] = (vf32)(size == 1   ? _mm256_unpacklo_epi8(x, y)
                   : size == 2 ? _mm256_unpacklo_epi16(x, y)
                   : size == 4 ? _mm256_unpacklo_epi32(x, y)
                               : _mm256_unpacklo_epi64(x, y));
    to[1] = (vf32)(size == 1   ? _mm256_unpackhi_epi8(x, y)
                   : size == 2 ? _mm256_unpackhi_epi16(x, y)
                   : size == 4 ? _mm256_unpackhi_epi32(x, y)
                               : _mm256_unpackhi_epi64(x, y));
}

SPECIALIZED vf32 load_side(const void *at)
{
    return (vf32)_mm256_zextsi128_si256(_mm_loadu_si128(at));
}

SPECIALIZED void store_side(void *at, vf32 value, int side)
{
    _mm_storeu_si128(at, side ? _mm256_extracti128_si256((__m256i)value, 1) : _mm256_castsi256_si128((__m256i)value));
}

#ifdef __clang__
#pragma clang attribute pop
#endif

const nnref_loops nnref_avx2_loops = LOOPS(NULL, NULL, NNREF_NO_TYPE);
#endif
