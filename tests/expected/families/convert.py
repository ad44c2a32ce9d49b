"""Casts, rescaling and quantization."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from arithmetic import (
    BLOCK_SCALED,
    FLOATS,
    INTEGERS,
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
from quantization import Output, from_steps, reals, scale_of, store, zp_of


def to_float(values: Any, dtype: str, ties: str, saturate: bool) -> Tensor:
    if dtype == "dlfloat16" and ties == "EVEN":
        ties = "AWAY"
    if dtype == "fp4e2m1":
        values = each(lambda x: 6 if math.isnan(x) else x, values)
    saturates = (saturate and "fp8" in dtype) or not FLOATS[dtype].has_nan
    return Tensor(dtype, each(round_float, values, dtype, ties, saturates))


def power_of_two(x: Number, rounding: str, saturate: bool) -> float:
    powers = [2.0**exponent for exponent in range(-127, 128)]
    if math.isnan(x) or not (saturate or powers[0] <= x <= powers[-1]):
        return math.nan
    below = max((p for p in powers if p <= x), default=powers[0])
    above = min((p for p in powers if p >= x), default=powers[-1])
    nearest = below if x < (below + above) / 2 else above
    return {"UP": above, "DOWN": below, "NEAREST": nearest}[rounding]


@operator("nn.cast")
def cast(
    input: Tensor,
    *,
    rounding: str = "TRUNCATE",
    ties: str = "EVEN",
    overflow: str = "AUTO",
    saturate: bool = True,
    fnuz_infinity_is_nan: bool = False,
    exponent_rounding: str = "UP",
    optional: bool = False,  # it changes only what a comparison accepts
    out: Output,
) -> Tensor:
    def whole(x: Number) -> Number:
        if not math.isfinite(x):
            return x
        return round_integer(x, ties if rounding == "NEAREST" else "TRUNCATE")

    if out.dtype == "bool":
        return Tensor("bool", input.values != 0)
    if out.dtype == "fp8e8m0":
        return Tensor(out.dtype, each(power_of_two, input.values, exponent_rounding, saturate))
    if out.dtype in FLOATS:
        values = input.values
        if fnuz_infinity_is_nan and out.dtype.endswith("fnuz"):
            values = each(lambda x: math.nan if math.isinf(x) else x, values)
        return to_float(values, out.dtype, ties, saturate)
    if rounding == "BY_WIDTH" and INTEGERS[out.dtype].stop <= 16:
        rounding, overflow = "NEAREST", "ANY" if overflow == "AUTO" else overflow
    if overflow == "AUTO":
        overflow = "SATURATE" if input.is_float else "WRAP"
    limit = clamp if overflow == "SATURATE" else wrap
    return Tensor(out.dtype, limit(each(whole, input.values), out.dtype))


@operator("nn.cast_like")
def cast_like(input: Tensor, like: Tensor, **attributes: Any) -> Tensor:
    return cast(input, out=Output(like.dtype), **attributes)


@operator("nn.bitcast")
def bitcast(input: Tensor, *, out: Output) -> Tensor:
    if input.dtype in INTEGERS and out.dtype in INTEGERS:
        return Tensor(out.dtype, wrap(input.values, out.dtype))
    if out.dtype == "fp4e2m1":
        magnitudes = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0]
        numbers = magnitudes + [-x for x in magnitudes]
        return Tensor(out.dtype, each(lambda code: numbers[code % 16], input.values))
    source, target = (np.dtype(name.replace("fp", "float")) for name in (input.dtype, out.dtype))
    return Tensor(out.dtype, input.values.astype(source).view(target).astype(object))


@operator("tosa.cast")
def tosa_cast(input: Tensor, *, input_unsigned: bool = False, out: Output) -> Tensor:
    if input_unsigned:
        input = Tensor(f"u{input.dtype}", wrap(input.values, f"u{input.dtype}"))
    if input.dtype in BLOCK_SCALED or out.dtype in BLOCK_SCALED:
        return Tensor(out.dtype, each(float, input.values))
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
    precision = precision or {"fp8e8m0": "fp32", "int32": "fp64"}.get(
        output_scale.dtype, output_scale.dtype
    )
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


@operator("nn.dynamic_quantize", outputs=("output", "scale", "zero_point"))
def dynamic_quantize(input: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    least, greatest = input.values.min(initial=0), input.values.max(initial=0)
    scale = Tensor("fp32", round_float(greatest - least, "fp32") / 255 or 1)
    zero_point = from_steps(rounded(-least / scale.values, "fp32"), "EVEN", "uint8", 0)
    return quantize(input, scale, out=Output("uint8", zp=zero_point)), scale, zero_point


@operator("nn.requantize")
def requantize(input: Tensor, *, out: Output) -> Tensor:
    like = Tensor(out.dtype, 0)
    like.scale = input.scale
    return store(reals(input, out), like, out)


@operator("nn.dynamic_round")
def dynamic_round(input: Tensor, *, axis: int = -1, asymmetric: bool = False) -> Tensor:
    rows = input.values.reshape(math.prod(input.shape[:axis]), -1)
    above, below = (np.max(x, 1, initial=0, keepdims=True) for x in (rows, -rows))
    reach = rounded(above + below, "fp32") / 255 if asymmetric else np.maximum(above, below) / 127
    scale, zp = rounded(reach, "fp32"), np.zeros(reach.shape, int)
    if asymmetric:
        offset = rounded(rounded(below - 128 * scale, "fp32") / scale, "fp32")
        zp = from_steps(offset, "EVEN", "int8", 0).values
    codes = from_steps(rounded(rows / scale, "fp32"), "EVEN", "int8", zp).values
    return Tensor("fp32", ((codes - zp) * scale).reshape(input.shape))


@operator("nn.gather_dequantize")
def gather_dequantize(
    input: Tensor,
    indices: Tensor,
    input_scale: Tensor,
    *,
    gather_axis: int = 0,
    axis: int = 1,
    block_size: int = 0,
    bits: int = 8,
    out: Output,
) -> Tensor:
    def codes(packed: Tensor) -> Any:
        if input.dtype != "uint8":
            return packed.values
        parts = [packed.values >> shift & 2**bits - 1 for shift in range(0, 8, bits)]
        return np.stack(parts, -1).reshape(*packed.shape[:-1], -1)

    table = codes(input)
    blocks = np.arange(table.shape[axis]) // (block_size or table.shape[axis])
    middle = 2 ** (bits - 1) if input.dtype == "uint8" else 0
    zp = codes(input.zp).take(blocks, axis) if input.zp else middle
    product = rounded((table - zp) * input_scale.values.take(blocks, axis), "fp32")
    size, margins = table.shape[gather_axis], [(0, 0)] * table.ndim
    margins[gather_axis] = (0, 1)
    places = each(lambda i: i % size if -size <= i < size else size, indices.values).astype(int)
    gathered = np.pad(product, margins).take(places, gather_axis)
    return Tensor(out.dtype or input_scale.dtype, gathered)
