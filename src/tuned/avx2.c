/* The inner loops for AVX2, FMA and F16C. Only this file's functions may use those instructions. */
#include "tuned/level.h"

#ifdef NNREF_HAS_AVX2
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma,f16c"))), apply_to = function)
#else
#pragma GCC target("avx2,fma,f16c")
#endif

#define VECTOR_BYTES 32
#define TILE_SUMS 12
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

SPECIALIZED void zip(int64_t size, __m256i a, __m256i b, __m256i *to)
{
    to[0] = size == 1   ? _mm256_unpacklo_epi8(a, b)
            : size == 2 ? _mm256_unpacklo_epi16(a, b)
            : size == 4 ? _mm256_unpacklo_epi32(a, b)
                        : _mm256_unpacklo_epi64(a, b);
    to[1] = size == 1   ? _mm256_unpackhi_epi8(a, b)
            : size == 2 ? _mm256_unpackhi_epi16(a, b)
            : size == 4 ? _mm256_unpackhi_epi32(a, b)
                        : _mm256_unpackhi_epi64(a, b);
}

/* Two squares with sides of 16 bytes, one in each half of the vectors. log2(n) perfect shuffles transpose them. */
SPECIALIZED void transpose_squares(int64_t size, int64_t from_stride, int64_t to_stride, const char *from, char *to)
{
    const int64_t n = 16 / size;
    __m256i rows[16], next[16];

#pragma GCC unroll 16
    for (int64_t i = 0; i < n; i++)
        rows[i] =
            _mm256_loadu2_m128i((const void *)(from + (i + n) * from_stride), (const void *)(from + i * from_stride));
#pragma GCC unroll 4
    for (int round = 0; round < __builtin_ctzll((uint64_t)n); round++) {
#pragma GCC unroll 8
        for (int64_t i = 0; i < n / 2; i++)
            zip(size, rows[i], rows[i + n / 2], &next[2 * i]);
#pragma GCC unroll 16
        for (int64_t i = 0; i < n; i++)
            rows[i] = next[i];
    }
#pragma GCC unroll 16
    for (int64_t i = 0; i < n; i++)
        store(to + i * to_stride, (vf32)rows[i]);
}

SPECIALIZED void transpose_corner(int64_t size, const nnref_plane *p, const char *from, char *to, int64_t done[2])
{
    const int64_t n = 16 / size, band = 4 * n, from_stride = p->from_stride, to_stride = p->to_stride;
    const int64_t rows = p->rows / (2 * n) * (2 * n), columns = p->columns / n * n;

    for (int64_t top = 0; top < rows; top += band)
        for (int64_t c = 0; c < columns; c += n)
            for (int64_t r = top; r < nnref_min(top + band, rows); r += 2 * n)
                transpose_squares(size, from_stride, to_stride, from + r * from_stride + c * size,
                                  to + c * to_stride + r * size);
    done[0] = rows;
    done[1] = columns;
}

#ifdef __clang__
#pragma clang attribute pop
#endif

const nnref_loops nnref_avx2_loops = LOOPS;
#endif
