/* Arithmetic on integers, and their bits. */
#ifndef NNREF_BASE_INTEGERS_H
#define NNREF_BASE_INTEGERS_H

#include <inttypes.h>
#include <string.h>

static inline int64_t nnref_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t nnref_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t nnref_clip(int64_t value, int64_t low, int64_t high)
{
    return nnref_min(nnref_max(value, low), high);
}

/* These three need a positive divisor. */
static inline int64_t nnref_div_floor(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

static inline int64_t nnref_div_ceil(int64_t a, int64_t b)
{
    return a / b + (a % b > 0);
}

/* From 0 to below the divisor. */
static inline int64_t nnref_remainder(int64_t a, int64_t divisor)
{
    return a % divisor + (a % divisor < 0 ? divisor : 0);
}

/* Not negative. Neither number may be INT64_MIN. */
static inline int64_t nnref_gcd(int64_t a, int64_t b)
{
    return b == 0 ? imaxabs(a) : nnref_gcd(b, a % b);
}

/* The low `bits` bits, read as unsigned or as signed. */
static inline uint64_t nnref_zero_extend(int64_t value, int bits)
{
    return (uint64_t)value & UINT64_MAX >> (64 - bits);
}

static inline int64_t nnref_sign_extend(uint64_t value, int bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline uint64_t nnref_load_bits(const void *data, size_t size, int64_t index)
{
    const unsigned char *at = (const unsigned char *)data + (size_t)index * size;
    uint16_t two;
    uint32_t four;
    uint64_t eight;

    switch (size) {
    case 1:
        return *at;
    case 2:
        memcpy(&two, at, 2);
        return two;
    case 4:
        memcpy(&four, at, 4);
        return four;
    default:
        memcpy(&eight, at, 8);
        return eight;
    }
}

static inline void nnref_store_bits(void *data, size_t size, int64_t index, uint64_t bits)
{
    unsigned char *at = (unsigned char *)data + (size_t)index * size;

    switch (size) {
    case 1:
        *at = (unsigned char)bits;
        break;
    case 2:
        memcpy(at, &(uint16_t){(uint16_t)bits}, 2);
        break;
    case 4:
        memcpy(at, &(uint32_t){(uint32_t)bits}, 4);
        break;
    default:
        memcpy(at, &bits, 8);
    }
}

#endif
