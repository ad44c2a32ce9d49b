#include "core/strips.h"

/* Elements in a caller's buffer, which need not be aligned. */
typedef uint16_t loose_u16 __attribute__((aligned(1), may_alias));
typedef uint32_t loose_u32 __attribute__((aligned(1), may_alias));
typedef uint64_t loose_u64 __attribute__((aligned(1), may_alias));
typedef float loose_f32 __attribute__((aligned(1), may_alias));

static inline float float_of(uint32_t bits)
{
    float value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float from_fp16(uint32_t code)
{
    uint32_t size = code & 0x7fff, rebias = size >= 0x7c00 ? 255 - 31 : 127 - 15;
    float subnormal = (float)(int32_t)size * 0x1p-24F, other = float_of((size << 13) + (rebias << 23));

    return copysignf(size < 0x400 ? subnormal : other, float_of(code << 16));
}

#define EACH(element)                                                                                                  \
    for (int i = 0; i < length; i++)                                                                                   \
    strip[i] = (element)

NNREF_VECTORIZED void load(const nnref_view *view, int64_t first, int length, double *restrict strip)
{
    const void *from = (const char *)view->data + first * nnref_dtypes[view->dtype].size;

    if (view->dtype == NNREF_FP64)
        memcpy(strip, from, (size_t)length * sizeof *strip);
    else if (view->dtype == NNREF_FP32)
        EACH(float_of(((const loose_u32 *)from)[i]));
    else if (view->dtype == NNREF_BF16)
        EACH(float_of((uint32_t)((const loose_u16 *)from)[i] << 16));
    else if (view->dtype == NNREF_FP16)
        EACH(from_fp16(((const loose_u16 *)from)[i]));
    else if (view->dtype == NNREF_INT8)
        EACH(((const int8_t *)from)[i]);
    else if (view->dtype == NNREF_UINT8)
        EACH(((const uint8_t *)from)[i]);
    else
        EACH(nnref_load_real(view, first + i));
}

/* A processor's own prefetching stops at the end of each page. */
static void prefetch(const nnref_view *view, int64_t first, int length)
{
    enum { CACHE_LINE = 64, AHEAD = 4 * NNREF_STRIP };
    int64_t size = nnref_dtypes[view->dtype].size, end = nnref_min(first + AHEAD + length, view->count) * size;

    for (int64_t at = (first + AHEAD) * size; at < end; at += CACHE_LINE)
        __builtin_prefetch((const char *)view->data + at);
}

void nnref_load_strip(const nnref_view *view, int64_t first, int length, double *strip)
{
    load(view, first, length, strip);
    prefetch(view, first, length);
}

NNREF_VECTORIZED void store(const nnref_view *view, int64_t first, int length, const double *strip)
{
    loose_f32 *singles = view->data;

    if (view->dtype == NNREF_FP64)
        memcpy((double *)view->data + first, strip, (size_t)length * sizeof *strip);
    else
        for (int i = 0; i < length; i++)
            singles[first + i] = (float)strip[i];
}

void nnref_store_strip(const nnref_view *view, int64_t first, int length, const double *strip)
{
    store(view, first, length, strip);
    prefetch(view, first, length);
}

NNREF_VECTORIZED double sum_squares(const double *strip, int length)
{
    nnref_octet sums = {0};
    int whole = length - length % NNREF_OCTET;
    double rest = 0;

    NNREF_BY_OCTETS (first, k, whole) {
        sums[k] += strip[first + k] * strip[first + k];
    }
    for (int i = whole; i < length; i++)
        rest += strip[i] * strip[i];
    return nnref_octet_sum(sums) + rest;
}

double nnref_strip_squares(const double *strip, int length)
{
    return sum_squares(strip, length);
}

NNREF_VECTORIZED double greatest_of(const double *strip, int length)
{
    double first_value = length ? strip[0] : 0, greatest = first_value;
    int whole = length - length % NNREF_OCTET;
    nnref_octet lanes;

    for (int k = 0; k < NNREF_OCTET; k++)
        lanes[k] = first_value;
    NNREF_BY_OCTETS (first, k, whole) {
        lanes[k] = nnref_greater(strip[first + k], lanes[k]);
    }
    for (int i = whole; i < length; i++)
        greatest = nnref_greater(strip[i], greatest);
    for (int k = 0; k < NNREF_OCTET; k++)
        greatest = nnref_greater(lanes[k], greatest);
    return greatest;
}

double nnref_strip_greatest(const double *strip, int length)
{
    return greatest_of(strip, length);
}

/* Without their signs, the codes of IEEE's floats are in the order of their magnitudes. 0 less 1 is the greatest. */
#define FIND_CODES(type, loose_type)                                                                                   \
    do {                                                                                                               \
        type below_least = (type)(-1), most = 0;                                                                       \
        for (int64_t i = 0; i < view->count; i++) {                                                                    \
            type code = ((const loose_type *)view->data)[i] & (type)(-1) >> 1, below = (type)(code - 1);               \
            below_least = below < below_least ? below : below_least;                                                   \
            most = code > most ? code : most;                                                                          \
        }                                                                                                              \
        nnref_store_bits(codes, sizeof(type), 0, (type)(below_least + 1));                                             \
        nnref_store_bits(codes, sizeof(type), 1, most);                                                                \
    } while (0)

NNREF_VECTORIZED void find_codes(const nnref_view *view, void *codes)
{
    if (view->dtype == NNREF_FP64)
        FIND_CODES(uint64_t, loose_u64);
    else if (view->dtype == NNREF_FP32)
        FIND_CODES(uint32_t, loose_u32);
    else
        FIND_CODES(uint16_t, loose_u16);
}

nnref_magnitudes nnref_magnitudes_of(const nnref_view *view)
{
    uint64_t codes[2];
    nnref_view ends = {view->dtype, .count = 2, .data = codes};
    nnref_magnitudes m = {INFINITY, 0};

    if (nnref_is_wide_float(view->dtype) && nnref_dtypes[view->dtype].has_infinity) {
        find_codes(view, codes);
        view = &ends;
    }
    for (int64_t i = 0; i < view->count; i++) {
        double size = fabs(nnref_load_real(view, i));
        m.least = size > 0 && size < m.least ? size : m.least;
        m.greatest = size > m.greatest || isnan(size) ? size : m.greatest;
    }
    return m;
}

NNREF_VECTORIZED uint32_t greatest_int32(const void *data, int64_t count)
{
    uint32_t greatest = 0;

    for (int64_t i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)nnref_load_bits(data, sizeof bits, i), magnitude = bits >> 31 ? -bits : bits;
        greatest = magnitude > greatest ? magnitude : greatest;
    }
    return greatest;
}

double nnref_greatest_integer(const nnref_view *view)
{
    double greatest = 0;

    if (view->dtype == NNREF_INT32)
        return greatest_int32(view->data, view->count);
    for (int64_t i = 0; view->dtype && i < view->count; i++)
        greatest = nnref_greater(fabs(nnref_load_real(view, i)), greatest);
    return greatest;
}
