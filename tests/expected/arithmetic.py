"""Number formats, tensors, and exact rounding.

A float of any format is held in fp64, which has room for all of them, and an integer or a bool as
Python's int. One +, -, * or / in fp64, rounded to a narrower format, is the correctly rounded
result in that format, because fp64 has more than twice as many bits.
"""

import functools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Number = int | float | Fraction


class Uncomputable(Exception):
    """The case asks for something that has no result here."""


@dataclass(frozen=True)
class FloatFormat:
    fraction_bits: int
    least_exponent: int
    largest: float
    has_infinity: bool = True
    has_subnormals: bool = True
    has_nan: bool = True
    has_minus_zero: bool = True


FLOATS = {
    "fp8e4m3": FloatFormat(3, -6, 448, has_infinity=False),
    "fp8e5m2": FloatFormat(2, -14, 57344),
    "fp8e4m3fnuz": FloatFormat(3, -7, 240, has_infinity=False, has_minus_zero=False),
    "fp8e5m2fnuz": FloatFormat(2, -15, 57344, has_infinity=False, has_minus_zero=False),
    "fp4e2m1": FloatFormat(1, 0, 6, has_infinity=False, has_nan=False),
    "fp6e2m3": FloatFormat(3, 0, 7.5, has_infinity=False, has_nan=False),
    "fp6e3m2": FloatFormat(2, -2, 28, has_infinity=False, has_nan=False),
    "fp8e8m0": FloatFormat(0, -127, 2.0**127, has_infinity=False),
    "mxint8": FloatFormat(6, 0, 127 / 64, has_infinity=False, has_nan=False, has_minus_zero=False),
    "fp16": FloatFormat(10, -14, 65504),
    "bf16": FloatFormat(7, -126, (2 - 2**-7) * 2**127),
    "fp32": FloatFormat(23, -126, (2 - 2**-23) * 2**127),
    "fp64": FloatFormat(52, -1022, (2 - 2**-52) * 2**1023),
    "dlfloat16": FloatFormat(9, -31, 8573157376, has_infinity=False, has_subnormals=False),
}

# TOSA's block-scaled types, and the types of their values.
BLOCK_SCALED = {
    f"bs32_fp8ue8m0_{value}": value
    for value in ("fp8e4m3", "fp8e5m2", "fp6e3m2", "fp6e2m3", "fp4e2m1", "mxint8")
}
BLOCK_SIZE = 32

INTEGERS = {
    "bool": range(2),
    "shape": range(-(2**63), 2**63),
    **{f"uint{bits}": range(2**bits) for bits in (2, 4, 8, 16, 32, 64)},
    **{
        f"int{bits}": range(-(2 ** (bits - 1)), 2 ** (bits - 1))
        for bits in (2, 4, 8, 16, 32, 48, 64)
    },
}


def round_integer(x: Number, ties: str = "EVEN") -> int:
    exact, half = Fraction(x), Fraction(1, 2)
    match ties:
        case "EVEN":
            return round(exact)
        case "AWAY":
            return math.trunc(exact + half if exact > 0 else exact - half)
        case "UP":
            return math.floor(exact + half)
        case "DOWN":
            return math.ceil(exact - half)
        case "TRUNCATE":
            return math.trunc(exact)
    raise Uncomputable(f"{ties} is not a way to round")


def last_place(x: Number, dtype: str) -> Fraction:
    """The distance between the floats around a finite x: one ulp."""
    form, magnitude = FLOATS[dtype], abs(Fraction(x))
    exponent = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
    if magnitude < Fraction(2) ** exponent:
        exponent -= 1
    if magnitude == 0 or exponent < form.least_exponent:
        exponent = form.least_exponent
    return Fraction(2) ** (exponent - form.fraction_bits)


@functools.cache
def _round_finite(x: Number, dtype: str, ties: str) -> Number:
    step = last_place(x, dtype)
    return round_integer(Fraction(x) / step, ties) * step


def round_float(x: Number, dtype: str, ties: str = "EVEN", saturate: bool = False) -> float:
    form, sign = FLOATS[dtype], -1.0 if x < 0 else 1.0
    if x == 0 or math.isnan(x):
        return float(x) if form.has_minus_zero or x != 0 else 0.0
    if math.isfinite(x):
        x = _round_finite(x, dtype, ties)
    magnitude = x if x > 0 else -x
    if magnitude > form.largest:
        if saturate:
            return sign * form.largest
        return sign * math.inf if form.has_infinity else math.nan
    if not form.has_subnormals and magnitude <= 2.0**form.least_exponent:
        return sign * 0.0
    return math.copysign(x, sign) if form.has_minus_zero else float(x)


def fit(x: Number, dtype: str) -> Any:
    """x as an element of the type. A float is rounded; an integer must not overflow."""
    if dtype in FLOATS:
        return round_float(x, dtype)
    if not math.isfinite(x) or x != int(x) or int(x) not in INTEGERS[dtype]:
        raise Uncomputable(f"{x} does not fit {dtype}")
    return int(x)


def each(function: Callable[..., Any], *operands: Any) -> Array:
    """Applies a function of numbers to arrays, which broadcast."""
    arrays = [np.asarray(operand, dtype=object) for operand in operands]
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), dtype=object)


def tabulate(shape: Iterable[int], function: Callable[..., Any]) -> Array:
    """The array whose element [i, j, ...] is function(i, j, ...)."""
    result = np.empty(tuple(shape), dtype=object)
    if result.size:
        for index in np.ndindex(result.shape):
            result[index] = function(*index)
    return result


def rounded(values: Any, dtype: str) -> Array:
    return each(lambda x: fit(x, dtype), values).astype(float if dtype in FLOATS else object)


class Scaled(float):
    """An element of a block-scaled tensor. It counts as its value times its scale."""

    value: float
    scale: float

    @classmethod
    def of(cls, value: Number, scale: Number, dtype: str) -> "Scaled":
        form = FLOATS[dtype]
        if dtype == "mxint8" and value < -form.largest:
            value = max(round_integer(value * 64), -128) / 64
        elif form.has_nan or not math.isnan(value):
            value = round_float(value, dtype, saturate=not form.has_nan)
        else:
            value = 0.0
        element = cls(value * float(scale))
        element.value, element.scale = value, float(scale)
        return element


def block_scale(block: Array, dtype: str) -> float:
    """The least power of two under which the block's greatest magnitude rounds without overflow."""
    if not all(map(math.isfinite, block)):
        return math.nan
    greatest = Fraction(max(map(abs, block)))
    for scale in (Fraction(2) ** exponent for exponent in range(-127, 127)):
        if (
            greatest <= 2**17 * scale
            and _round_finite(greatest / scale, dtype, "EVEN") <= FLOATS[dtype].largest
        ):
            return float(scale)
    return 2.0**127


def in_blocks(values: Any, dtype: str) -> Array:
    """Elements that were only moved keep their scales. Plain numbers are cast."""
    numbers = np.asarray(values, dtype=object)
    if all(isinstance(x, Scaled) for x in numbers.flat):
        return numbers
    blocks = numbers.reshape(-1, BLOCK_SIZE)
    scales = [[block_scale(block, dtype)] for block in blocks]
    return each(lambda x, s: Scaled.of(x / s, s, dtype), blocks, scales).reshape(numbers.shape)


def wrap(values: Any, dtype: str) -> Array:
    """Keeps the low bits of integers."""
    span = INTEGERS[dtype]
    return each(lambda x: (int(x) - span.start) % (span.stop - span.start) + span.start, values)


def saturate(values: Any, dtype: str) -> Array:
    span = INTEGERS[dtype]
    return each(lambda x: min(max(x, span[0]), span[-1]), values)


def total(terms: Iterable[Number], dtype: str) -> Any:
    """Sums in order, with each term and each partial sum in the type."""
    result = fit(0, dtype)
    for term in terms:
        result = fit(result + fit(term, dtype), dtype)
    return result


def maximum(a: Any, b: Any, nan_mode: str = "PROPAGATE") -> Any:
    """Of two equal numbers, such as +0 and -0, the first."""
    if math.isnan(a) or math.isnan(b):
        return _with_nan(a, b, nan_mode)
    return b if b > a else a


def minimum(a: Any, b: Any, nan_mode: str = "PROPAGATE") -> Any:
    """Of two equal numbers, the second."""
    if math.isnan(a) or math.isnan(b):
        return _with_nan(a, b, nan_mode)
    return a if a < b else b


def _with_nan(a: float, b: float, nan_mode: str) -> float:
    if nan_mode == "PROPAGATE":
        return math.nan
    return b if math.isnan(a) else a


class Tensor:
    """Making one rounds the values to its type. Only `nn.*` operands have a scale or zero point."""

    def __init__(self, dtype: str, values: Any) -> None:
        self.dtype = dtype
        is_scaled = dtype in BLOCK_SCALED
        self.values = (
            in_blocks(values, BLOCK_SCALED[dtype]) if is_scaled else rounded(values, dtype)
        )
        self.shape = self.values.shape
        self.is_float = is_scaled or dtype in FLOATS
        self.scale: Tensor | None = None
        self.zp: Tensor | None = None
