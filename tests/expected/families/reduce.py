"""Reductions, argmax and the mean."""

import functools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from arithmetic import FLOATS, Array, Tensor, fit, maximum, minimum, tabulate, total
from operators import formula, operator
from quantization import Output, pooled


def along(values: Array, axes: Sequence[int], function: Callable[[list[Any]], Any]) -> Array:
    """Replaces the elements on those axes, taken in row-major order, by one. The axes stay."""
    axes = [axis % values.ndim for axis in axes]

    def element(*index: int) -> Any:
        place = tuple(slice(None) if axis in axes else i for axis, i in enumerate(index))
        return function(np.ravel(values[place]).tolist())

    return tabulate([1 if axis in axes else n for axis, n in enumerate(values.shape)], element)


def greatest(line: list[Any], nan_mode: str) -> Any:
    return functools.reduce(lambda a, b: maximum(a, b, nan_mode), line)


def place_of_greatest(line: list[Any], nan_mode: str) -> int:
    """The first of them. A NaN is above all numbers, or below them all if it is ignored."""
    nan_rank = (1, 0) if nan_mode == "PROPAGATE" else (-1, 0)
    ranks = [nan_rank if math.isnan(x) else (0, x) for x in line]
    return ranks.index(max(ranks))


def quotient(dividend: Any, count: int, dtype: str) -> Any:
    """A sum over its count, in the sum's type."""
    if dtype in FLOATS:
        return fit(dividend / count if count else math.nan, dtype)
    return math.trunc(Fraction(dividend, count))


@operator("tosa.argmax")
def argmax(input: Tensor, *, axis: int, nan_mode: str = "PROPAGATE") -> Tensor:
    places = along(input.values, [axis], lambda line: place_of_greatest(line, nan_mode))
    return Tensor("int32", places.squeeze(axis))


@formula("tosa.reduce_all")
def reduce_all(input: Array, *, axis: int) -> Array:
    return along(input, [axis], all)


@formula("tosa.reduce_any")
def reduce_any(input: Array, *, axis: int) -> Array:
    return along(input, [axis], any)


@formula("tosa.reduce_max")
def reduce_max(input: Array, *, axis: int, nan_mode: str = "PROPAGATE") -> Array:
    return along(input, [axis], lambda line: greatest(line, nan_mode))


@formula("tosa.reduce_min")
def reduce_min(input: Array, *, axis: int, nan_mode: str = "PROPAGATE") -> Array:
    def least(line: list[Any]) -> Any:
        return functools.reduce(lambda a, b: minimum(a, b, nan_mode), line)

    return along(input, [axis], least)


@operator("tosa.reduce_product")
def reduce_product(input: Tensor, *, axis: int) -> Tensor:
    def product(line: list[float]) -> float:
        return functools.reduce(lambda a, b: fit(a * b, input.dtype), line)

    return Tensor(input.dtype, along(input.values, [axis], product))


@operator("tosa.reduce_sum")
def reduce_sum(input: Tensor, *, axis: int) -> Tensor:
    acc_type = "fp32" if input.dtype == "bf16" else input.dtype
    return Tensor(input.dtype, along(input.values, [axis], lambda line: total(line, acc_type)))


@operator("nn.mean")
def mean(
    input: Tensor,
    axes: Tensor | None = None,
    *,
    keep_dims: bool = True,
    empty_axes: str = "ALL",
    acc_type: str | None = None,
    out: Output,
) -> Tensor:
    reduced = () if axes is None else tuple(axes.values)
    if not reduced and empty_axes == "ALL":
        reduced = tuple(range(len(input.shape)))

    def means(values: Array, dtype: str) -> Array:
        y = along(values, reduced, lambda line: quotient(total(line, dtype), len(line), dtype))
        return y if keep_dims else y.squeeze(reduced)

    return pooled(means, input, acc_type, out)
