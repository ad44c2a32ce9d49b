"""Casts, rescaling and quantization."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from arithmetic import (
    FLOATS,
    Number,
    Tensor,
    each,
    round_float,
    round_integer,
    rounded,
    wrap,
)
from arithmetic import saturate as clamp
from operators import operator
from quantization import Output, from_steps, scale_of, zp_of


def to_float(values: Any, dtype: str, ties: str, saturate: bool) -> Tensor:
    if dtype == "dlfloat16" and ties == "EVEN":
        ties = "AWAY"
    return Tensor(dtype, each(round_float, values, dtype, ties, saturate and "fp8" in dtype))


@operator("nn.cast")
def cast(
    input: Tensor,
    *,
    rounding: str = "TRUNCATE",
    ties: str = "EVEN",
    overflow: str = "AUTO",
    saturate: bool = True,
    out: Output,
) -> Tensor:
    def whole(x: Number) -> Number:
        if not math.isfinite(x):
            return x
        return round_integer(x, ties if rounding == "NEAREST" else "TRUNCATE")

    if out.dtype == "bool":
        return Tensor("bool", input.values != 0)
    if out.dtype in FLOATS:
        return to_float(input.values, out.dtype, ties, saturate)
    if overflow == "AUTO":
        overflow = "SATURATE" if input.is_float else "WRAP"
    limit = clamp if overflow == "SATURATE" else wrap
    return Tensor(out.dtype, limit(each(whole, input.values), out.dtype))


@operator("tosa.cast")
def tosa_cast(input: Tensor, *, out: Output) -> Tensor:
    return cast(input, rounding="NEAREST", ties="EVEN", overflow="AUTO", saturate=False, out=out)


def apply_scale(value: int, multiplier: int, shift: int, double_round: bool = False) -> int:
    """value * multiplier / 2^shift, with halves rounded up."""
    product = value * multiplier
    if double_round and shift > 31:
        product += 2**30 if value >= 0 else -(2**30)
    return (product + 2 ** (shift - 1)) >> shift


@operator("tosa.rescale")
def rescale(
    input: Tensor,
    multiplier: Tensor,
    shift: Tensor,
    input_zp: Tensor | None = None,
    output_zp: Tensor | None = None,
    *,
    scale32: bool,
    rounding_mode: str,
    per_channel: bool,
    input_unsigned: bool,
    output_unsigned: bool,
    out: Output,
) -> Tensor:
    dtype = out.dtype if output_zp is None else output_zp.dtype
    read_as = f"u{input.dtype}" if input_unsigned else input.dtype
    write_as = f"u{dtype}" if output_unsigned else dtype

    def zero_point(zp: Tensor | None, meaning: str) -> int:
        return 0 if zp is None else wrap(zp.values, meaning).item()

    # One multiplier and shift for each channel lie along the last axis.
    factors = [t.values if per_channel else t.values.item() for t in (multiplier, shift)]
    value = wrap(input.values, read_as) - zero_point(input_zp, read_as)
    if rounding_mode == "INEXACT_ROUND":
        exact = each(lambda x, m, s: Fraction(x * m, 2**s), value, *factors)
        scaled = each(round_integer, exact, out.ties_or("UP"))
    else:
        scaled = each(apply_scale, value, *factors, scale32 and rounding_mode == "DOUBLE_ROUND")
    return Tensor(dtype, wrap(clamp(scaled + zero_point(output_zp, write_as), write_as), dtype))


def per_element(parameter: Any, shape: tuple[int, ...], axis: int, block_size: int) -> Any:
    """A scale or zero point, arranged to broadcast over its tensor."""
    if np.ndim(parameter) == 0:
        return parameter
    if block_size:
        return parameter.take(np.arange(shape[axis]) // block_size, axis)
    return parameter.reshape([-1 if i == axis % len(shape) else 1 for i in range(len(shape))])


@operator("nn.quantize")
def quantize(
    input: Tensor,
    output_scale: Tensor,
    *,
    axis: int = 1,
    block_size: int = 0,
    precision: str | None = None,
    saturate: bool = True,
    out: Output,
) -> Tensor:
    out.scale = output_scale
    scale, zp = (per_element(p, input.shape, axis, block_size) for p in (scale_of(out), zp_of(out)))
    precision = precision or output_scale.dtype
    steps = rounded(rounded(input.values, precision) / rounded(scale, precision), precision)
    if out.dtype in FLOATS:
        # Adding a zero point of 0 would turn -0 into +0.
        return to_float(np.where(zp == 0, steps, steps + zp), out.dtype, "EVEN", saturate)
    return from_steps(steps, out.ties_or("EVEN"), out.dtype or "uint8", zp)


@operator("nn.dequantize")
def dequantize(
    input: Tensor, input_scale: Tensor, *, axis: int = 1, block_size: int = 0, out: Output
) -> Tensor:
    input.scale = input_scale
    scale, zp = (
        per_element(p, input.shape, axis, block_size) for p in (scale_of(input), zp_of(input))
    )
    dtype = out.dtype or input_scale.dtype
    working = "fp64" if dtype == "fp64" else "fp32"
    product = rounded(input.values - zp, working) * rounded(scale, working)
    return Tensor(dtype, rounded(product, working))
