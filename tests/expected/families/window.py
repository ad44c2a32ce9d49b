"""Convolutions and pools. The work is done with the channels last, as in TOSA."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from arithmetic import INTEGERS, Array, Scaled, Tensor, fit, rounded, saturate, tabulate, total
from operators import operator
from quantization import Output, accumulator, centred, finish_sums, pooled, scale_of, zp_of

from families.convert import apply_scale
from families.matrix import less_zp
from families.reduce import greatest, place_of_greatest, quotient

Index = tuple[int, ...]
Sizes = Sequence[int]


@dataclass
class Axis:
    """One spatial axis of a window."""

    size: int
    kernel: int
    stride: int
    dilation: int
    before: int
    after: int
    outputs: int = 0
    transposed: bool = False

    @property
    def extent(self) -> int:
        return (self.kernel - 1) * self.dilation + 1

    def taps(self, o: int, padded: bool = False) -> Iterator[tuple[int, int]]:
        """The places in the kernel and in the input that output o reads."""
        cells = range(-self.before, self.size + self.after) if padded else range(self.size)
        for k in range(self.kernel):
            if self.transposed:
                i, rest = divmod(o + self.before - k * self.dilation, self.stride)
            else:
                i, rest = o * self.stride - self.before + k * self.dilation, 0
            if rest == 0 and i in cells:
                yield k, i


def axes_of(
    sizes: Sizes, kernel: Sizes, stride: Sizes = (), dilation: Sizes = (), pad: Sizes = ()
) -> list[Axis]:
    ones, pad = [1] * len(sizes), pad or [0] * 2 * len(sizes)
    return list(map(Axis, sizes, kernel, stride or ones, dilation or ones, pad[0::2], pad[1::2]))


def share(axis: Axis, padding: int, pad_mode: str) -> None:
    """Only SAME_UPPER has the odd unit at the end."""
    axis.before = padding // 2 if pad_mode == "SAME_UPPER" else padding - padding // 2
    axis.after = padding - axis.before


def slide(
    axes: list[Axis],
    pad_mode: str = "EXPLICIT",
    ceil_mode: bool = False,
    last_window: str = "DROP_IN_CEIL_MODE",
) -> list[Axis]:
    """Gives each axis its number of windows."""
    drops = last_window == "DROP" or (last_window == "DROP_IN_CEIL_MODE" and ceil_mode)
    for axis in axes:
        if pad_mode.startswith("SAME"):
            axis.outputs = math.ceil(axis.size / axis.stride)
            needed = (axis.outputs - 1) * axis.stride + axis.extent
            share(axis, max(needed - axis.size, 0), pad_mode)
            continue
        steps = (axis.before + axis.size + axis.after - axis.extent) / axis.stride
        axis.outputs = (math.ceil(steps) if ceil_mode else math.floor(steps)) + 1
        if drops and (axis.outputs - 1) * axis.stride - axis.before >= axis.size:
            axis.outputs -= 1
    return axes


def spread(
    axes: list[Axis], pad_mode: str = "EXPLICIT", output_pad: Sizes = (), output_size: Sizes = ()
) -> list[Axis]:
    """Makes the axes those of a transposed convolution, whose pads crop the output."""
    for i, axis in enumerate(axes):
        axis.transposed = True
        full = (axis.size - 1) * axis.stride + axis.extent + (output_pad[i] if output_pad else 0)
        if output_size or pad_mode.startswith("SAME"):
            axis.outputs = output_size[i] if output_size else axis.size * axis.stride
            share(axis, max(full - axis.outputs, 0), pad_mode)
        else:
            axis.outputs = full - axis.before - axis.after
    return axes


def window(axes: list[Axis], position: Sizes, padded: bool = False) -> list[tuple[Index, Index]]:
    """The taps of one output, in row-major order: each one's place in the kernel and the input."""
    lines = [axis.taps(o, padded) for axis, o in zip(axes, position, strict=True)]
    return [
        (tuple(k for k, _ in taps), tuple(i for _, i in taps)) for taps in itertools.product(*lines)
    ]


def each_output(x: Array, axes: list[Axis], channels: int, function: Callable[..., Any]) -> Array:
    """Tabulates function(n, position, c)."""
    shape = [len(x), *(axis.outputs for axis in axes), channels]
    return tabulate(shape, lambda n, *rest: function(n, rest[:-1], rest[-1]))


def convolve(x: Array, w: Array, axes: list[Axis], groups: int, acc_type: str) -> Array:
    """The sums of products. w is [output channels, kernel..., input channels of a group]."""
    group_inputs, group_outputs = w.shape[-1], len(w) // groups

    def factor(element: Any) -> Any:
        return fit(element, acc_type) if isinstance(element, Scaled) else element

    def element(n: int, position: Index, m: int) -> Any:
        first = m // group_outputs * group_inputs
        products = (
            factor(x[n, *i, first + c]) * factor(w[m, *k, c])
            for k, i in window(axes, position)
            for c in range(group_inputs)
        )
        return total(products, acc_type)

    return each_output(x, axes, len(w), element)


def pool(x: Array, axes: list[Axis], function: Callable[[list[Any], Index], Any]) -> Array:
    """Tabulates function(a window's real cells, its position)."""

    def element(n: int, position: Index, c: int) -> Any:
        return function([x[n, *i, c] for _, i in window(axes, position)], position)

    return each_output(x, axes, x.shape[-1], element)


# TOSA. Version 0.30 has no acc_type, and sums in the output's type.


def with_bias(sums: Array, bias: Tensor) -> Tensor:
    return Tensor(bias.dtype, rounded(sums, bias.dtype) + bias.values)


@operator("tosa.conv2d", "tosa.conv3d")
def tosa_conv(
    input: Tensor,
    weight: Tensor,
    bias: Tensor,
    input_zp: Tensor | int = 0,
    weight_zp: Tensor | int = 0,
    *,
    pad: Sizes,
    stride: Sizes,
    dilation: Sizes,
    acc_type: str | None = None,
) -> Tensor:
    x, w = less_zp(input, input_zp), less_zp(weight, weight_zp)
    axes = slide(axes_of(x.shape[1:-1], w.shape[1:-1], stride, dilation, pad))
    return with_bias(convolve(x, w, axes, 1, acc_type or bias.dtype), bias)


@operator("tosa.depthwise_conv2d")
def depthwise_conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor,
    input_zp: Tensor | int = 0,
    weight_zp: Tensor | int = 0,
    *,
    pad: Sizes,
    stride: Sizes,
    dilation: Sizes,
    acc_type: str | None = None,
) -> Tensor:
    x, channels = less_zp(input, input_zp), input.shape[-1]
    w = by_output_channel(less_zp(weight, weight_zp), "HWIM", channels)
    axes = slide(axes_of(x.shape[1:-1], w.shape[1:-1], stride, dilation, pad))
    return with_bias(convolve(x, w, axes, channels, acc_type or bias.dtype), bias)


@operator("tosa.transpose_conv2d")
def transpose_conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor,
    input_zp: Tensor | int = 0,
    weight_zp: Tensor | int = 0,
    *,
    out_pad: Sizes,
    stride: Sizes,
    acc_type: str,
) -> Tensor:
    x, w = less_zp(input, input_zp), less_zp(weight, weight_zp)
    axes = spread(axes_of(x.shape[1:-1], w.shape[1:-1], stride, pad=[-p for p in out_pad]))
    return with_bias(convolve(x, w, axes, 1, acc_type), bias)


@operator("tosa.transpose_conv2d 0.30")
def transpose_conv2d_0_30(
    input: Tensor,
    weight: Tensor,
    bias: Tensor,
    input_zp: Tensor | int = 0,
    weight_zp: Tensor | int = 0,
    *,
    out_pad: Sizes,
    stride: Sizes,
) -> Tensor:
    """Here out_pad crops, and a sum starts from the bias and goes through the inputs in order."""
    x, w = less_zp(input, input_zp), less_zp(weight, weight_zp)
    axes = spread(axes_of(x.shape[1:-1], w.shape[1:-1], stride, pad=out_pad))

    def element(n: int, position: Index, m: int) -> Any:
        taps = reversed(window(axes, position))
        products = [x[n, *i, c] * w[m, *k, c] for k, i in taps for c in range(w.shape[-1])]
        return total([bias.values[m], *products], bias.dtype)

    return Tensor(bias.dtype, each_output(x, axes, len(w), element))


@operator("tosa.max_pool2d")
def max_pool2d(
    input: Tensor, *, kernel: Sizes, stride: Sizes, pad: Sizes, nan_mode: str = "PROPAGATE"
) -> Tensor:
    axes = slide(axes_of(input.shape[1:-1], kernel, stride, pad=pad))
    return Tensor(input.dtype, pool(input.values, axes, lambda cells, _: greatest(cells, nan_mode)))


@operator("tosa.avg_pool2d")
def avg_pool2d(
    input: Tensor,
    input_zp: Tensor | int = 0,
    output_zp: Tensor | int = 0,
    *,
    kernel: Sizes,
    stride: Sizes,
    pad: Sizes,
    acc_type: str | None = None,
    rounds_count: bool = False,
) -> Tensor:
    acc_type = acc_type or (input.dtype if input.is_float else "int32")

    def average(cells: list[Any], _: Index) -> Any:
        if input.is_float:
            count: Any = fit(len(cells), acc_type) if rounds_count else len(cells)
            return quotient(total(cells, acc_type), count, acc_type)
        # The count's reciprocal, as a multiplier of 31 bits that errs upwards.
        k = (len(cells) - 1).bit_length()
        return apply_scale(total(cells, acc_type), (2**30 + 1) * 2**k // len(cells), 30 + k)

    axes = slide(axes_of(input.shape[1:-1], kernel, stride, pad=pad))
    y = pool(less_zp(input, input_zp), axes, average)
    if input.is_float:
        return Tensor(input.dtype, y)
    zp = output_zp if isinstance(output_zp, int) else output_zp.values.item()
    return Tensor(input.dtype, saturate(y + zp, input.dtype))


avg_pool2d_1_1 = operator("tosa.avg_pool2d 1.1")(functools.partial(avg_pool2d, rounds_count=True))


@operator("tosa.max_pool2d_v2", "tosa.max_pool2d_adaptive")
def max_pool2d_v2(
    input: Tensor, kernel: Tensor, stride: Tensor, pad: Tensor, *, nan_mode: str = "PROPAGATE"
) -> Tensor:
    k, s, p = (shape.values.tolist() for shape in (kernel, stride, pad))
    return max_pool2d(input, kernel=k, stride=s, pad=p, nan_mode=nan_mode)


@operator("tosa.avg_pool2d_v2", "tosa.avg_pool2d_adaptive")
def avg_pool2d_v2(
    input: Tensor,
    input_zp: Tensor | int = 0,
    output_zp: Tensor | int = 0,
    kernel: Any = None,
    stride: Any = None,
    pad: Any = None,
    *,
    acc_type: str,
) -> Tensor:
    k, s, p = (shape.values.tolist() for shape in (kernel, stride, pad))
    return avg_pool2d_1_1(input, input_zp, output_zp, kernel=k, stride=s, pad=p, acc_type=acc_type)


# nn.*


def channels_last(values: Array, layout: str) -> Array:
    return np.moveaxis(values, 1, -1) if layout == "NCHW" else values


def in_layout(tensor: Tensor, layout: str) -> Tensor:
    return Tensor(tensor.dtype, np.moveaxis(tensor.values, -1, 1)) if layout == "NCHW" else tensor


def by_output_channel(w: Array, weight_layout: str, groups: int) -> Array:
    """The weight as `convolve` takes it."""
    letters = weight_layout.replace("M", "O").replace("HW", "k" * (w.ndim - 2))
    w = np.moveaxis(w, [letters.index("O"), letters.index("I")], [0, -1])
    if weight_layout in ("IOHW", "HWOI", "MIHW", "HWIM"):
        # These have the input channels of all groups, and the output channels of one.
        return np.concatenate(np.split(w, groups, axis=-1))
    return w


def centred_weight(weight: Tensor, weight_layout: str, groups: int) -> Array:
    """Each output channel may have its own zero point."""
    return (by_output_channel(weight.values, weight_layout, groups).T - zp_of(weight)).T


@operator("nn.conv")
def conv(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    *,
    layout: str = "NCHW",
    kernel: Sizes = (),
    stride: Sizes = (),
    dilation: Sizes = (),
    pad: Sizes = (),
    pad_mode: str = "EXPLICIT",
    groups: int = 1,
    weight_layout: str = "OIHW",
    acc_type: str | None = None,
    out: Output,
) -> Tensor:
    x, w = channels_last(centred(input), layout), centred_weight(weight, weight_layout, groups)
    axes = axes_of(x.shape[1:-1], kernel or w.shape[1:-1], stride, dilation, pad)
    axes = slide(axes, pad_mode)
    sums = convolve(x, w, axes, groups, accumulator(input, acc_type))
    unit = scale_of(input) * scale_of(weight)
    return in_layout(finish_sums(sums, bias, input, unit, out), layout)


@operator("nn.conv_transpose")
def conv_transpose(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    *,
    layout: str = "NCHW",
    kernel: Sizes = (),
    stride: Sizes = (),
    dilation: Sizes = (),
    pad: Sizes = (),
    pad_mode: str = "EXPLICIT",
    output_pad: Sizes = (),
    output_size: Sizes = (),
    groups: int = 1,
    weight_layout: str = "IOHW",
    acc_type: str | None = None,
    out: Output,
) -> Tensor:
    x, w = channels_last(centred(input), layout), centred_weight(weight, weight_layout, groups)
    axes = axes_of(x.shape[1:-1], kernel or w.shape[1:-1], stride, dilation, pad)
    axes = spread(axes, pad_mode, output_pad, output_size)
    sums = convolve(x, w, axes, groups, accumulator(input, acc_type))
    unit = scale_of(input) * scale_of(weight)
    return in_layout(finish_sums(sums, bias, input, unit, out), layout)


def pool_indices(x: Array, axes: list[Axis], layout: str, index_mode: str, nan_mode: str) -> Array:
    def offset(n: int, k: Index, i: Index, c: int) -> Any:
        batch, *sizes, channels = x.shape
        match index_mode:
            case "KERNEL":
                return np.ravel_multi_index(k, [axis.kernel for axis in axes])
            case "PLANE":
                return np.ravel_multi_index(i, sizes)
            case "COLUMN_MAJOR":
                return np.ravel_multi_index((n, c, *i[::-1]), (batch, channels, *sizes[::-1]))
            case "BATCH_ITEM":
                n = 0
        if layout == "NCHW":
            return np.ravel_multi_index((n, c, *i), (batch, channels, *sizes))
        return np.ravel_multi_index((n, *i, c), x.shape)

    def element(n: int, position: Index, c: int) -> int:
        taps = window(axes, position)
        if not taps:
            return -1
        winner = place_of_greatest([x[n, *i, c] for _, i in taps], nan_mode)
        return int(offset(n, *taps[winner], c))

    return each_output(x, axes, x.shape[-1], element)


@operator("nn.pool", outputs=("output", "indices"))
def nn_pool(
    input: Tensor,
    *,
    kind: str,
    layout: str = "NCHW",
    kernel: Sizes = (),
    stride: Sizes = (),
    dilation: Sizes = (),
    pad: Sizes = (),
    pad_mode: str = "EXPLICIT",
    global_: bool = False,
    ceil_mode: bool = False,
    last_window: str = "DROP_IN_CEIL_MODE",
    divisor: str = "EXCLUDE_PAD",
    p: float = 2,
    index_mode: str = "TENSOR",
    empty_window: str = "LOWEST",
    nan_mode: str = "PROPAGATE",
    acc_type: str | None = None,
    out: Output,
) -> tuple[Tensor, ...]:
    x = channels_last(input.values, layout)
    axes = axes_of(x.shape[1:-1], x.shape[1:-1] if global_ else kernel, stride, dilation, pad)
    axes = slide(axes, pad_mode, ceil_mode and pad_mode != "VALID", last_window)

    def count(position: Index) -> int:
        if divisor == "KERNEL":
            return math.prod(axis.kernel for axis in axes)
        return len(window(axes, position, padded=divisor == "INCLUDE_PAD"))

    def statistic(cells: list[Any], position: Index, dtype: str) -> Any:
        if not cells and kind == "MAX" and empty_window == "LOWEST":
            return INTEGERS[input.dtype][0] if dtype in INTEGERS else -math.inf
        if not cells:
            return 0
        match kind:
            case "MAX":
                return greatest(cells, nan_mode)
            case "AVERAGE":
                return quotient(total(cells, dtype), count(position), dtype)
            case "L2":
                return math.sqrt(sum(x * x for x in cells) / count(position))
        return sum(abs(x) ** p for x in cells) ** (1 / p)

    def statistics(values: Array, dtype: str) -> Array:
        return pool(channels_last(values, layout), axes, functools.partial(statistic, dtype=dtype))

    output = in_layout(pooled(statistics, input, acc_type, out), layout)
    if kind != "MAX":
        return (output,)
    indices = Tensor("int64", pool_indices(x, axes, layout, index_mode, nan_mode))
    return output, in_layout(indices, layout)
