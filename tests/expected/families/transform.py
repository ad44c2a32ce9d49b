"""The Fourier transforms, as true values rounded once.

An implementation rounds its coefficients and partial sums, so most vectors allow it the
specification's bound around these.
"""

import math
from fractions import Fraction

import numpy as np
from arithmetic import Array, each, tabulate
from operators import formula

QUARTER_TURN = Fraction(1, 4)


def sine(turns: Fraction) -> float:
    """Folds the angle into the first quadrant, so that zeros and symmetries are exact."""
    turns %= 1
    if turns > 2 * QUARTER_TURN:
        return -sine(1 - turns)
    return math.sin(math.tau * min(turns, 2 * QUARTER_TURN - turns))


def coefficients(height: int, width: int, oy: int, ox: int) -> tuple[Array, Array]:
    """The cosine and the sine of each input's angle, for one output."""
    turns = tabulate(
        [height, width], lambda y, x: Fraction(y * oy, height) + Fraction(x * ox, width)
    )
    return each(sine, turns + QUARTER_TURN), each(sine, turns)


def exact_sum(*planes: Array) -> float:
    terms = np.ravel(planes)
    return math.fsum(terms) if all(map(math.isfinite, terms)) else sum(terms)


@formula("tosa.fft2d", outputs=("output_real", "output_imag"))
def fft2d(input_real: Array, input_imag: Array, *, inverse: bool) -> tuple[Array, Array]:
    _, height, width = input_real.shape
    output_real, output_imag = np.zeros_like(input_real), np.zeros_like(input_real)
    for n, oy, ox in np.ndindex(input_real.shape):
        real, imag = input_real[n], input_imag[n]
        cos, sin = coefficients(height, width, oy, ox)
        if inverse:
            sin = -sin
        output_real[n, oy, ox] = exact_sum(real * cos, imag * sin)
        output_imag[n, oy, ox] = exact_sum(imag * cos, -real * sin)
    return output_real, output_imag


@formula("tosa.rfft2d", outputs=("output_real", "output_imag"))
def rfft2d(input_real: Array) -> tuple[Array, Array]:
    batch, height, width = input_real.shape
    output_real, output_imag = np.zeros((2, batch, height, width // 2 + 1))
    for n, oy, ox in np.ndindex(output_real.shape):
        cos, sin = coefficients(height, width, oy, ox)
        # An input at a whole or half turn on both axes is left out, even if it is infinite.
        rows = 2 * oy * np.arange(height) % height != 0
        columns = 2 * ox * np.arange(width) % width != 0
        output_real[n, oy, ox] = exact_sum(input_real[n] * cos)
        output_imag[n, oy, ox] = exact_sum((-input_real[n] * sin)[rows[:, None] | columns])
    return output_real, output_imag
