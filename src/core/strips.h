/* Loops over large tensors, a strip of elements at a time. A strip is an array of doubles on the stack, so a loop over
 * it asks for no element's type. If it has no branches and no calls either, the compiler vectorizes it. */
#ifndef NNREF_CORE_STRIPS_H
#define NNREF_CORE_STRIPS_H

#include "core/number.h"

enum { NNREF_STRIP = 256 };

/* For a function with such loops: it is compiled for wider vectors too, where the loader can choose by the processor.
 * Both forms give the same bits. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define NNREF_VECTORIZED static __attribute__((target_clones("avx2", "default"), flatten))
#else
#define NNREF_VECTORIZED static
#endif

/* How many of `count` elements the strip that starts at `first` has. */
static inline int nnref_strip_length(int64_t first, int64_t count)
{
    return (int)nnref_min(count - first, NNREF_STRIP);
}

/* As nnref_load_real(). */
void nnref_load_strip(const nnref_view *view, int64_t first, int length, double *strip);

/* The order of these sums is the same on every processor. */
double nnref_strip_sum(const double *strip, int length);
double nnref_strip_squares(const double *strip, int length);
/* Of numbers that are not NaN; 0 if there are none. */
double nnref_strip_greatest(const double *strip, int length);

/* The range of a float tensor's magnitudes. */
typedef struct nnref_magnitudes {
    double least;    /* but for zeros; infinity if there are only those */
    double greatest; /* infinity or NaN if an element is */
} nnref_magnitudes;

nnref_magnitudes nnref_magnitudes_of(const nnref_view *view);

/* fmax(), fmin() and hypot() are calls. The first two of these give `b` if either is NaN. */
static inline double nnref_greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double nnref_lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double nnref_hypot(double a, double b)
{
    double x = fabs(a), y = fabs(b), greater = x > y ? x : y, lesser = x > y ? y : x;
    double share = x == y ? 1 : lesser / greater;

    return greater * sqrt(1 + share * share);
}

#endif
