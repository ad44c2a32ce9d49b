#include "core/window.h"

#include <stdlib.h>

/* Euclid's algorithm: the greatest common divisor g of a and m, and x with a * x = g modulo m. */
static int64_t divisor_and_inverse(int64_t a, int64_t m, int64_t *inverse)
{
    int64_t x = 1, other = 0;

    while (m) {
        int64_t quotient = a / m, remainder = a % m, next = x - quotient * other;
        a = m;
        m = remainder;
        x = other;
        other = next;
    }
    *inverse = x;
    return a;
}

nnref_taps nnref_taps_at(const nnref_axis *axis, int64_t out)
{
    int64_t origin = out * axis->stride - axis->pad, last = (axis->in - 1) * axis->spread;
    int64_t dilation = llabs(axis->dilation);
    int64_t near = axis->dilation > 0 ? -origin : origin - last; /* from tap 0 to the end of the input that it meets */
    int64_t first = nnref_max(0, nnref_div_ceil(near, dilation));
    int64_t final = nnref_min(axis->kernel - 1, nnref_div_floor(near + last, dilation));
    int64_t step = 1;

    if (axis->spread > 1) { /* only every step-th tap meets an input rather than a gap */
        int64_t inverse, common = divisor_and_inverse(dilation, axis->spread, &inverse);
        if (near % common != 0)
            return (nnref_taps){0};
        step = axis->spread / common;
        first += nnref_remainder(nnref_remainder(near / common, step) * nnref_remainder(inverse, step) - first, step);
    }
    if (first > final)
        return (nnref_taps){0};
    return (nnref_taps){(final - first) / step + 1, first, step, (origin + first * axis->dilation) / axis->spread,
                        step * axis->dilation / axis->spread};
}

double nnref_most_taps(const nnref_axis axis[NNREF_AXES])
{
    double taps = 1;

    for (int i = 0; i < NNREF_AXES; i++) {
        int64_t step = llabs(axis[i].dilation) == 1 ? axis[i].spread : 1;
        taps *= (double)nnref_min(nnref_div_ceil(axis[i].kernel, step), axis[i].in);
    }
    return taps;
}

nnref_layout nnref_channels_last(int64_t groups, int64_t channels, int64_t depth, int64_t height, int64_t width)
{
    int64_t pixel = groups * channels;

    return (nnref_layout){.batch = depth * height * width * pixel,
                          .group = channels,
                          .channel = 1,
                          .axis = {height * width * pixel, width * pixel, pixel}};
}
