"""Operators that only move elements."""

import math
from typing import Any

import numpy as np
from arithmetic import Array, Tensor
from operators import formula, operator
from quantization import Output


def box(origin: Any, sizes: Any) -> tuple[slice, ...]:
    return tuple(slice(start, start + size) for start, size in zip(origin, sizes, strict=True))


@operator("tosa.const", "nn.constant")
def const(*, values: Any, out: Output) -> Tensor:
    if isinstance(values, Tensor):
        return values
    shape = -1 if out.shape is None else out.shape
    return Tensor(out.dtype, np.array(values, dtype=object).reshape(shape))


@formula("tosa.concat", "nn.concat")
def concat(input1: list[Array], *, axis: int) -> Array:
    return np.concatenate(input1, axis)


# TOSA


@operator("tosa.const_shape")
def const_shape(*, values: Any) -> Tensor:
    return const(values=values, out=Output(dtype="shape"))


@formula("tosa.identity")
def tosa_identity(input1: Array) -> Array:
    return input1


@formula("tosa.pad")
def tosa_pad(input1: Array, padding: Array, pad_const: Array) -> Array:
    return np.pad(input1, padding.astype(int).reshape(-1, 2), constant_values=pad_const)


@formula("tosa.reshape")
def tosa_reshape(input1: Array, shape: Array) -> Array:
    return input1.reshape(tuple(shape))


@formula("tosa.reverse")
def reverse(input1: Array, *, axis: int) -> Array:
    return np.flip(input1, axis)


@formula("tosa.slice")
def tosa_slice(input1: Array, start: Array, size: Array) -> Array:
    return input1[box(start, size)]


@formula("tosa.tile")
def tile(input1: Array, multiples: Array) -> Array:
    return np.tile(input1, tuple(multiples))


@formula("tosa.transpose")
def tosa_transpose(input1: Array, *, perms: list[int]) -> Array:
    return input1.transpose(perms)


# nn.*


@formula("nn.identity")
def identity(input: Array) -> Array:
    return input


@formula("nn.flatten")
def flatten(input: Array, *, axis: int = 1) -> Array:
    return input.reshape(math.prod(input.shape[:axis]), math.prod(input.shape[axis:]))


@formula("nn.reshape")
def reshape(input: Array, shape: Array, *, allow_zero: bool = False) -> Array:
    if allow_zero:
        return input.reshape(tuple(shape))
    return input.reshape([size or input.shape[axis] for axis, size in enumerate(shape)])


@formula("nn.transpose")
def transpose(input: Array, *, perms: list[int] | None = None) -> Array:
    return input.transpose(perms)


@formula("nn.permute")
def permute(input: Array, *, perms: list[int]) -> Array:
    return np.moveaxis(input, range(input.ndim), perms)


@formula("nn.pad")
def pad(
    input: Array,
    pads: Array,
    pad_const: Array | None = None,
    axes: Array | None = None,
    *,
    mode: str = "CONSTANT",
    value: float = 0,
) -> Array:
    if input.ndim == 0:
        return input
    amounts = np.zeros((input.ndim, 2), dtype=int)
    amounts[list(range(input.ndim) if axes is None else axes)] = pads.reshape(2, -1).T
    crops, widths = np.maximum(-amounts, 0), np.maximum(amounts, 0)

    def cropped(x: Array) -> Array:
        return x[box(crops[:, 0], x.shape - crops.sum(axis=1))]

    if mode == "CONSTANT":
        # Padding first gives the same, and lets a crop reach past the input.
        fill = value if pad_const is None else pad_const
        return cropped(np.pad(input, widths, constant_values=fill))
    numpy_mode: Any = mode.lower()
    return np.pad(cropped(input), widths, numpy_mode)


@formula("nn.merger")
def merger(input1: list[Array], *, origins: list[int], shape: list[int] | None = None) -> Array:
    corners = np.reshape(origins, (len(input1), -1))
    extent = (corners + np.array([part.shape for part in input1])).max(axis=0)
    output = np.zeros(shape or extent, dtype=input1[0].dtype)
    # Backwards, so that the first input wins an overlap.
    for corner, part in zip(corners[::-1], input1[::-1], strict=True):
        output[box(corner, part.shape)] = part
    return output


@operator("nn.split")
def split(
    input: Tensor, sizes: Tensor | None = None, *, axis: int = 0, num_outputs: int = 0, out: Output
) -> list[Tensor]:
    if sizes is None:
        count = num_outputs or out.count
        cuts = [i * math.ceil(input.shape[axis] / count) for i in range(1, count)]
    else:
        cuts = list(np.cumsum(sizes.values)[:-1])
    return [Tensor(input.dtype, part) for part in np.split(input.values, cuts, axis)]


@operator("nn.splitter")
def splitter(input: Tensor, *, origins: list[int], sizes: list[int]) -> list[Tensor]:
    rank = len(input.shape)
    boxes = map(box, np.reshape(origins, (-1, rank)), np.reshape(sizes, (-1, rank)))
    return [Tensor(input.dtype, input.values[place]) for place in boxes]


@operator("nn.shape")
def shape_of(input: Tensor, *, start: int = 0, end: int | None = None) -> Tensor:
    return Tensor("int64", np.array(input.shape[start:end], dtype=object))


@formula("nn.unsqueeze")
def unsqueeze(input: Array, axes: Array) -> Array:
    return np.expand_dims(input, tuple(axes))


@formula("nn.slice")
def strided_slice(
    input: Array, starts: Array, ends: Array, axes: Array | None = None, steps: Array | None = None
) -> Array:
    """Unlike Python, ONNX clamps a start before the first element to it, going backwards too."""
    for i, (start, end) in enumerate(zip(starts, ends, strict=True)):
        axis, step = i if axes is None else axes[i], 1 if steps is None else steps[i]
        size = input.shape[axis]
        places = range(size)[max(start, -size) : end : step]
        input = np.take(input, np.array(places, dtype=int), axis)
    return input
