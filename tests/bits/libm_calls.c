#include "libm_calls.h"

#include <stdbool.h>

atomic_bool libm_was_called;

#define WRAP(name, type, parameters, arguments)                                                                        \
    type __real_##name parameters;                                                                                     \
    type __wrap_##name parameters;                                                                                     \
    type __wrap_##name parameters                                                                                      \
    {                                                                                                                  \
        atomic_store_explicit(&libm_was_called, true, memory_order_relaxed);                                           \
        return __real_##name arguments;                                                                                \
    }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
WRAP(acos, double, (double x), (x))
WRAP(acosh, double, (double x), (x))
WRAP(asin, double, (double x), (x))
WRAP(asinh, double, (double x), (x))
WRAP(atan, double, (double x), (x))
WRAP(atanh, double, (double x), (x))
WRAP(cos, double, (double x), (x))
WRAP(cosh, double, (double x), (x))
WRAP(erf, double, (double x), (x))
WRAP(erfc, double, (double x), (x))
WRAP(exp, double, (double x), (x))
WRAP(exp2, double, (double x), (x))
WRAP(expm1, double, (double x), (x))
WRAP(hypot, double, (double x, double y), (x, y))
WRAP(log, double, (double x), (x))
WRAP(log10, double, (double x), (x))
WRAP(log1p, double, (double x), (x))
WRAP(log2, double, (double x), (x))
WRAP(pow, double, (double x, double y), (x, y))
WRAP(sin, double, (double x), (x))
WRAP(sinh, double, (double x), (x))
WRAP(tan, double, (double x), (x))
WRAP(tanh, double, (double x), (x))
WRAP(erfcf, float, (float x), (x))
WRAP(expf, float, (float x), (x))
WRAP(expm1f, float, (float x), (x))
WRAP(logf, float, (float x), (x))
WRAP(tanhf, float, (float x), (x))

/* What gcc makes of a sin() and a cos() of one angle. */
void __real_sincos(double x, double *sine, double *cosine);
void __wrap_sincos(double x, double *sine, double *cosine);
void __wrap_sincos(double x, double *sine, double *cosine)
{
    atomic_store_explicit(&libm_was_called, true, memory_order_relaxed);
    __real_sincos(x, sine, cosine);
}
// NOLINTEND(bugprone-reserved-identifier)
