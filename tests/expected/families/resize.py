"""Resampling."""

import functools
import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from arithmetic import Array, Tensor, fit, round_integer, tabulate
from operators import operator
from quantization import Output, from_steps, reals, store

HALF = Fraction(1, 2)
WHOLE_AXIS = (Fraction(0), Fraction(1))


@operator("tosa.resize")
def tosa_resize(
    input: Tensor, scale: Tensor, offset: Tensor, border: Tensor, *, mode: str
) -> Tensor:
    batch, *sizes, channels = input.shape
    numerators, denominators = scale.values[0::2], scale.values[1::2]
    spans = (np.array(sizes, dtype=object) - 1) * numerators - offset.values + border.values
    dtype = input.dtype
    if mode == "BILINEAR":
        dtype = {"int8": "int32", "int16": "int48"}.get(dtype, dtype)
    resize_t = "fp32" if dtype.startswith("fp8") else dtype

    def taps(axis: int, o: int) -> list[tuple[int, Any]]:
        """The places that output o reads along an axis, with their weights."""
        unit = numerators[axis]
        below, rest = divmod(o * denominators[axis] + offset.values[axis], unit)
        first, second = max(below, 0), min(below + 1, sizes[axis] - 1)
        if mode == "NEAREST_NEIGHBOR":
            return [(second if 2 * rest >= unit else first, 1)]
        if not input.is_float:
            return [(first, unit - rest), (second, rest)]
        fraction = fit(fit(rest, resize_t) / fit(unit, resize_t), resize_t)
        return [(first, fit(1 - fraction, resize_t)), (second, fraction)]

    def element(n: int, oy: int, ox: int, c: int) -> Any:
        if mode == "NEAREST_NEIGHBOR":
            return input.values[n, taps(0, oy)[0][0], taps(1, ox)[0][0], c]
        terms = (
            fit(fit(input.values[n, y, x, c] * weight_y, resize_t) * weight_x, resize_t)
            for y, weight_y in taps(0, oy)
            for x, weight_x in taps(1, ox)
        )
        return functools.reduce(lambda a, b: fit(a + b, resize_t), terms)

    return Tensor(dtype, tabulate([batch, *(spans // denominators + 1), channels], element))


@dataclass
class Axis:
    """One axis of nn.resize."""

    size: int
    outputs: int
    scale: Fraction
    length: Fraction  # the output size, as the coordinates see it
    roi: tuple[Fraction, Fraction]

    def place(self, o: int, coordinates: str) -> Fraction:
        """Where output o samples the input."""
        (start, end), last = self.roi, self.size - 1
        match coordinates:
            case "ASYMMETRIC":
                return o / self.scale
            case "TF_HALF_PIXEL_FOR_NN":
                return (o + HALF) / self.scale
            case "HALF_PIXEL_SYMMETRIC":
                return last * HALF + (o - (self.outputs - 1) * HALF) / self.scale
            case "ALIGN_CORNERS" | "PYTORCH_HALF_PIXEL" if self.length <= 1:
                return Fraction(0)
            case "ALIGN_CORNERS":
                return o * last / (self.length - 1)
            case "TF_CROP_AND_RESIZE":
                share = o / (self.length - 1) if self.length > 1 else HALF
                return (start + (end - start) * share) * last
        return (o + HALF) / self.scale - HALF


def nearest(place: Fraction, nearest_mode: str, scale: Fraction) -> int:
    if nearest_mode == "CEIL_IF_SHRINKING":
        nearest_mode = "CEIL" if scale < 1 else "FLOOR"
    if nearest_mode in ("FLOOR", "CEIL"):
        return math.floor(place) if nearest_mode == "FLOOR" else math.ceil(place)
    return round_integer(place, "DOWN" if nearest_mode == "ROUND_PREFER_FLOOR" else "UP")


def filter_weight(distance: Fraction, mode: str, a: Fraction) -> Fraction:
    """A triangle, or Keys's cubic."""
    if mode == "LINEAR":
        return max(1 - distance, Fraction(0))
    if distance <= 1:
        return (a + 2) * distance**3 - (a + 3) * distance**2 + 1
    if distance < 2:
        return a * (distance**3 - 5 * distance**2 + 8 * distance - 4)
    return Fraction(0)


@operator("nn.resize")
def resize(
    input: Tensor,
    roi: Tensor | None = None,
    scales: Tensor | None = None,
    sizes: Tensor | None = None,
    *,
    mode: str = "NEAREST",
    coordinates: str = "HALF_PIXEL",
    nearest_mode: str = "ROUND_PREFER_FLOOR",
    axes: list[int] | None = None,
    aspect_ratio: str = "STRETCH",
    recompute_scale: bool = False,
    fractional_length: bool = False,
    only_grows: bool = False,
    antialias: bool = False,
    exclude_outside: bool = False,
    cubic_coeff_a: float = -0.75,
    extrapolation_value: float = 0,
    out: Output,
) -> Tensor:
    resized = axes or list(range(len(input.shape)))
    crops = coordinates == "TF_CROP_AND_RESIZE"

    def geometry(k: int) -> Axis:
        size, (start, end) = input.shape[resized[k]], WHOLE_AXIS
        if crops and roi is not None:
            start, end = map(Fraction, roi.values[k :: len(resized)])
        if sizes is not None and sizes.values.size:
            ratios = [Fraction(n, input.shape[resized[i]]) for i, n in enumerate(sizes.values)]
            choices = {"STRETCH": ratios[k], "NOT_LARGER": min(ratios), "NOT_SMALLER": max(ratios)}
            scale = choices[aspect_ratio]
            length = size * scale
            outputs = round_integer(length, "UP")
        else:
            assert scales is not None
            scale = Fraction(scales.values[k])
            length = Fraction(fit(size * (end - start) * scale, scales.dtype))
            outputs = math.floor(length)
        if recompute_scale:
            scale = Fraction(outputs, size)
        if not fractional_length:
            length = Fraction(outputs)
        return Axis(size, outputs, scale, length, (start, end))

    def taps(axis: Axis, place: Fraction) -> dict[int, Fraction]:
        if mode == "NEAREST":
            if scales is not None and not recompute_scale:
                # The scale is a rounded number, so the quotient by it is rounded too.
                shift = HALF if coordinates.endswith("HALF_PIXEL") else 0
                place = Fraction(fit(place + shift, scales.dtype)) - shift
            return {nearest(place, nearest_mode, axis.scale): Fraction(1)}
        width = 1 / axis.scale if antialias and axis.scale < 1 else Fraction(1)
        reach = range(math.floor(place - 2 * width), math.ceil(place + 2 * width) + 1)
        weights = {
            i: filter_weight(abs(i - place) / width, mode, Fraction(cubic_coeff_a))
            for i in reach
            if 0 <= i < axis.size or not exclude_outside
        }
        return {i: weight / sum(weights.values()) for i, weight in weights.items() if weight}

    y, outside = reals(input, out), np.zeros((1,) * len(input.shape), dtype=bool)
    for k, number in enumerate(resized):
        axis = geometry(k)
        if axis.scale == 1 and axis.roi == WHOLE_AXIS:
            continue
        places = [axis.place(o, coordinates) for o in range(axis.outputs)]
        y = resample(y, number, [taps(axis, place) for place in places])
        beyond = np.array([crops and not 0 <= place <= axis.size - 1 for place in places], bool)
        outside = outside | np.moveaxis(beyond.reshape([-1] + [1] * (y.ndim - 1)), 0, number)
    y = np.where(outside, extrapolation_value, y)
    if input.is_float or out.scale is not None:
        return store(y, input, out)
    return from_steps(y, out.ties_or("EVEN"), input.dtype, 0)


def resample(values: Array, axis: int, taps: list[dict[int, Fraction]]) -> Array:
    """Output o is a weighted sum over taps[o]. A tap outside the input takes the edge's value."""
    lines = np.moveaxis(values, axis, 0)

    def element(o: int, *rest: int) -> Any:
        first, *others = (
            weight * lines[min(max(i, 0), len(lines) - 1), *rest] for i, weight in taps[o].items()
        )
        return sum(others, first)

    return np.moveaxis(tabulate([len(taps), *lines.shape[1:]], element), 0, axis)
