"""Reductions, argmax and scans."""

import functools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from arithmetic import FLOATS, Array, Tensor, each, fit, maximum, minimum, saturate, tabulate, total
from operators import formula, operator
from quantization import Output, accumulator, pooled, reals, store


def along(values: Array, axes: Sequence[int], function: Callable[[list[Any]], Any]) -> Array:
    """Replaces the elements on those axes, taken in row-major order, by one. The axes stay."""
    axes = [axis % values.ndim for axis in axes]

    def element(*index: int) -> Any:
        place = tuple(slice(None) if axis in axes else i for axis, i in enumerate(index))
        return function(np.ravel(values[place]).tolist())

    return tabulate([1 if axis in axes else n for axis, n in enumerate(values.shape)], element)


def greatest(line: list[Any], nan_mode: str) -> Any:
    return functools.reduce(lambda a, b: maximum(a, b, nan_mode), line)


def least(line: list[Any], nan_mode: str) -> Any:
    return functools.reduce(lambda a, b: minimum(a, b, nan_mode), line)


def product(line: list[Any], dtype: str) -> Any:
    if dtype not in FLOATS:
        return math.prod(line)
    return functools.reduce(lambda a, b: fit(a * b, dtype), line, 1.0)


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
def argmax(input: Tensor, *, axis: int, nan_mode: str = "PROPAGATE", out: Output) -> Tensor:
    places = along(input.values, [axis], lambda line: place_of_greatest(line, nan_mode))
    return Tensor(out.dtype or "int32", places.squeeze(axis))


@operator("tosa.argmin")
def argmin(input: Tensor, *, axis: int, nan_mode: str = "PROPAGATE", out: Output) -> Tensor:
    places = along(
        input.values, [axis], lambda line: place_of_greatest([-value for value in line], nan_mode)
    )
    return Tensor(out.dtype or "int32", places.squeeze(axis))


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
    return along(input, [axis], lambda line: least(line, nan_mode))


@operator("tosa.reduce_product")
def reduce_product(input: Tensor, *, axis: int) -> Tensor:
    return Tensor(input.dtype, along(input.values, [axis], lambda line: product(line, input.dtype)))


@operator("tosa.reduce_sum")
def reduce_sum(input: Tensor, *, axis: int) -> Tensor:
    acc_type = "fp32" if input.dtype == "bf16" else input.dtype
    return Tensor(input.dtype, along(input.values, [axis], lambda line: total(line, acc_type)))


def reduced_axes(input: Tensor, axes: Tensor | None, empty_axes: str) -> tuple[int, ...]:
    listed = () if axes is None else tuple(axes.values)
    return tuple(range(len(input.shape))) if not listed and empty_axes == "ALL" else listed


def wide_type(input: Tensor, acc_type: str | None) -> str:
    return "uint64" if input.dtype in ("uint32", "uint64") else accumulator(input, acc_type)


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
    reduced = reduced_axes(input, axes, empty_axes)

    def means(values: Array, dtype: str) -> Array:
        y = along(values, reduced, lambda line: quotient(total(line, dtype), len(line), dtype))
        return y if keep_dims else y.squeeze(reduced)

    return pooled(means, input, wide_type(input, acc_type), out)


def log_sum_exp(line: list[Any]) -> float:
    return float(np.logaddexp.reduce(np.array(line, float), initial=-math.inf))


def sum_of_squares(line: list[Any], dtype: str) -> Any:
    return total([x * x for x in line], dtype)


def root(x: Any) -> Any:
    return math.isqrt(x) if isinstance(x, int) else math.sqrt(x)


# Each takes a line and the type to accumulate in.
Fold = Callable[[list[Any], str], Any]

FOLDS: dict[str, Fold] = {
    "sum": total,
    "reduce_product": product,
    "reduce_l1": lambda line, dtype: total(map(abs, line), dtype),
    "reduce_l2": lambda line, dtype: root(sum_of_squares(line, dtype)),
    "sum_square": sum_of_squares,
    "log_sum": lambda line, dtype: np.log(float(total(line, dtype))),
    "log_sum_exp": lambda line, dtype: log_sum_exp(line),
}


def reduction(fold: Fold) -> Callable[..., Tensor]:
    def reduce(
        input: Tensor,
        axes: Tensor | None = None,
        *,
        keep_dims: bool = True,
        empty_axes: str = "ALL",
        acc_type: str | None = None,
        out: Output | None = None,
    ) -> Tensor:
        reduced = reduced_axes(input, axes, empty_axes)
        if out and out.scale is not None:
            y = along(reals(input, out), reduced, lambda line: fold(line, "fp32"))
            return store(y if keep_dims else y.squeeze(reduced), input, out)
        y = along(input.values, reduced, lambda line: fold(line, wide_type(input, acc_type)))
        y = y if input.is_float else each(math.trunc, y)
        return Tensor(input.dtype, y if keep_dims else y.squeeze(reduced))

    return reduce


def extreme(choose: Callable[[list[Any], str], Any], of_nothing: float) -> Callable[..., Tensor]:
    def reduce(
        input: Tensor, axes: Tensor | None = None, *, nan_mode: str = "PROPAGATE", **attrs: Any
    ) -> Tensor:
        empty = of_nothing if input.is_float else saturate(of_nothing, input.dtype).item()
        return reduction(lambda line, _: choose(line, nan_mode) if line else empty)(
            input, axes, **attrs
        )

    return reduce


def place(sign: int) -> Callable[..., Tensor]:
    def find(
        input: Tensor,
        *,
        axis: int = 0,
        keep_dims: bool = True,
        last_index: bool = False,
        nan_mode: str = "PROPAGATE",
    ) -> Tensor:
        def index(line: list[Any]) -> int:
            if last_index:
                return len(line) - 1 - place_of_greatest(line[::-1], nan_mode)
            return place_of_greatest(line, nan_mode)

        y = along(sign * input.values, [axis], index)
        return Tensor("int64", y if keep_dims else y.squeeze(axis))

    return find


def running(
    values: Array, axis: int, of_prefix: Callable[[list[Any]], Any], exclusive: bool = False
) -> Array:
    axis %= values.ndim

    def element(*index: int) -> Any:
        prefix = slice(index[axis] + (not exclusive))
        return of_prefix(values[(*index[:axis], prefix, *index[axis + 1 :])].tolist())

    return tabulate(values.shape, element)


def scan(fold: Fold) -> Callable[..., Tensor]:
    def run(
        input: Tensor,
        axis: Tensor,
        *,
        exclusive: bool = False,
        reverse: bool = False,
        acc_type: str | None = None,
    ) -> Tensor:
        at, dtype = axis.values.item(), wide_type(input, acc_type)
        flipped = (at,) if reverse else ()
        y = running(np.flip(input.values, flipped), at, lambda line: fold(line, dtype), exclusive)
        return Tensor(input.dtype, np.flip(y, flipped))

    return run


for name, fold in FOLDS.items():
    operator(f"nn.{name}")(reduction(fold))
operator("nn.reduce_max")(extreme(greatest, -math.inf))
operator("nn.reduce_min")(extreme(least, math.inf))
operator("nn.argmax")(place(1))
operator("nn.argmin")(place(-1))
operator("nn.cumsum")(scan(total))
operator("nn.cumprod")(scan(product))


@formula("nn.log_cumsum_exp")
def log_cumsum_exp(input: Array, *, axis: int = 0) -> Array:
    return running(input, axis, log_sum_exp)


@formula("nn.hardmax")
def hardmax(
    input: Array, *, axis: int = -1, flatten: bool = False, nan_mode: str = "PROPAGATE"
) -> Array:
    axis %= input.ndim
    x = input.reshape(*input.shape[:axis], -1) if flatten else input
    chosen = along(x, [axis], lambda line: place_of_greatest(line, nan_mode))
    return (np.indices(x.shape)[axis] == chosen).reshape(input.shape)
