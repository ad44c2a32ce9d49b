/* Loops over large tensors, a strip of elements at a time. A strip is an array of doubles on the stack, so a loop over
 * it asks for no element's type. If it has no branches and no calls either, the compiler vectorizes it. */
#ifndef NNREF_CORE_STRIPS_H
#define NNREF_CORE_STRIPS_H

#include "core/number.h"

enum { NNREF_STRIP = 256 };

/* No vector of it straddles two lines of the cache. */
typedef double nnref_strip[NNREF_STRIP] __attribute__((aligned(64)));

/* For a function with such loops: it is compiled for wider vectors too, where the loader can choose by the processor.
 * All forms give the same bits. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define NNREF_VECTORIZED static __attribute__((target_clones("avx512f", "avx2", "default"), flatten))
#else
#define NNREF_VECTORIZED static
#endif

/* How many of `count` elements the strip that starts at `first` has. */
static inline int nnref_strip_length(int64_t first, int64_t count)
{
    return (int)nnref_min(count - first, NNREF_STRIP);
}

/* As nnref_load_real(). It prefetches a later strip. */
void nnref_load_strip(const nnref_view *view, int64_t first, int length, double *strip);
/* To a tensor of fp64 or fp32. It prefetches likewise. */
void nnref_store_strip(const nnref_view *view, int64_t first, int length, const double *strip);

/* The compiler keeps the order of a sum, so a fast one is written as eight sums side by side. The order is then the
 * same on every processor. */
enum { NNREF_OCTET = 8 };
typedef double nnref_octet[NNREF_OCTET];

/* Loops over `count` elements, in whole octets. Element `first + k` belongs to sum `k`. GCC vectorizes the inner loop
 * only if it has not unrolled it. */
// NOLINTBEGIN(bugprone-macro-parentheses): it declares the two indices
#define NNREF_BY_OCTETS(first, k, count)                                                                               \
    for (int first = 0; first < (count); first += NNREF_OCTET)                                                         \
    _Pragma("GCC unroll 1") for (int k = 0; k < NNREF_OCTET; k++)
// NOLINTEND(bugprone-macro-parentheses)

static inline double nnref_octet_sum(const nnref_octet sums)
{
    return sums[0] + sums[4] + (sums[2] + sums[6]) + (sums[1] + sums[5] + (sums[3] + sums[7]));
}

double nnref_strip_squares(const double *strip, int length);
/* Of numbers that are not NaN; 0 if there are none. */
double nnref_strip_greatest(const double *strip, int length);

/* The range of a float tensor's magnitudes. */
typedef struct nnref_magnitudes {
    double least;    /* but for zeros; infinity if there are only those */
    double greatest; /* infinity or NaN if an element is */
} nnref_magnitudes;

nnref_magnitudes nnref_magnitudes_of(const nnref_view *view);
/* The greatest magnitude in a tensor of integers; 0 if it was left out. */
double nnref_greatest_integer(const nnref_view *view);

/* The rest stand for fmax(), fmin() and hypot(), which are calls. These two give `b` if either is NaN. */
static inline double nnref_greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double nnref_lesser(double a, double b)
{
    return a < b ? a : b;
}

/* A power of two near a magnitude, and its reciprocal. Numbers in that unit can be squared without overflow. */
typedef struct nnref_unit_size {
    double size, inverse;
} nnref_unit_size;

static inline nnref_unit_size nnref_unit_near(double magnitude)
{
    /* Every fourth exponent from the least on, since all of those have a normal reciprocal. */
    const int64_t upper_exponent = INT64_C(0x7fc) << 52, least = INT64_C(1) << 52,
                  twice_the_bias = INT64_C(0x7fe) << 52;
    int64_t bits = (nnref_real(magnitude).i & upper_exponent) | least;

    return (nnref_unit_size){nnref_int(bits).f, nnref_int(twice_the_bias - bits).f};
}

/* NaN if either is, even beside an infinity. */
static inline double nnref_hypot(double a, double b)
{
    nnref_unit_size unit = nnref_unit_near(fabs(a) + fabs(b));
    double x = a * unit.inverse, y = b * unit.inverse;

    return sqrt(x * x + y * y) * unit.size;
}

#endif
