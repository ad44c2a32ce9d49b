"""Operators that take or give indices."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from arithmetic import Array, Tensor, tabulate
from operators import formula, operator


@formula("tosa.gather", "tosa.row_gather")
def gather(values: Array, indices: Array, row_count: Array | None = None) -> Array:
    rows = 1 if row_count is None else row_count.item()
    shape = (indices.shape[0], indices.shape[1] * rows, values.shape[2])
    return tabulate(shape, lambda n, w, c: values[n, indices[n, w // rows] + w % rows, c])


@formula("tosa.scatter", outputs=("values_out",))
def scatter(values_in: Array, indices: Array, input: Array) -> Array:
    values_out = values_in.copy()
    for n, rows in enumerate(indices):
        values_out[n, list(rows)] = input[n]
    return values_out


@formula("nn.gather")
def take(input: Array, indices: Array, *, axis: int = 0) -> Array:
    return np.take(input, indices.astype(int), axis)


@operator("nn.nonzero")
def nonzero(input: Tensor) -> Tensor:
    return Tensor("int64", np.argwhere(input.values != 0).T.astype(object))


def int64(values: Any, *shape: int) -> Tensor:
    return Tensor("int64", np.array(values, dtype=int).reshape(shape or -1).astype(object))


def element_places(indices: Array, axis: int) -> tuple[Array, ...]:
    places = list(np.indices(indices.shape))
    places[axis] = indices.astype(int)
    return tuple(places)


@formula("nn.gather_elements")
def gather_elements(input: Array, indices: Array, *, axis: int = 0) -> Array:
    return input[element_places(indices, axis)]


@formula("nn.gather_nd")
def gather_nd(input: Array, indices: Array, *, batch_dims: int = 0) -> Array:
    outer = indices.shape[:-1]
    output = np.zeros(outer + input.shape[batch_dims + indices.shape[-1] :], input.dtype)
    for p in np.ndindex(outer):
        output[p] = input[p[:batch_dims] + tuple(indices[p])]
    return output


def scattered(input: Array, targets: Array, updates: Array, reduction: str) -> Array:
    """Each update goes to the element whose number is its target."""
    groups = [[x] for x in input.ravel().tolist()]
    for target, update in zip(targets.ravel(), updates.ravel().tolist(), strict=True):
        groups[target].append(update)

    def reduced(group: list[Any]) -> Any:
        if reduction == "MEAN":
            return sum(group) / len(group) if input.dtype.kind == "f" else sum(group) // len(group)
        if reduction in ("MAX", "MIN") and any(map(math.isnan, group)):
            return math.nan
        folds: dict[str, Any] = {"ADD": sum, "MUL": math.prod, "MAX": max, "MIN": min}
        return group[-1] if reduction == "NONE" else folds[reduction](group)

    return np.array([reduced(group) for group in groups], input.dtype).reshape(input.shape)


def numbered(input: Array) -> Array:
    return np.arange(input.size).reshape(input.shape)


@formula("nn.scatter_elements")
def scatter_elements(
    input: Array, indices: Array, updates: Array, *, axis: int = 0, reduction: str = "NONE"
) -> Array:
    return scattered(
        input, gather_elements(numbered(input), indices, axis=axis), updates, reduction
    )


@formula("nn.scatter_nd")
def scatter_nd(input: Array, indices: Array, updates: Array, *, reduction: str = "NONE") -> Array:
    return scattered(input, gather_nd(numbered(input), indices), updates, reduction)


@formula("nn.tensor_scatter")
def tensor_scatter(
    input: Array,
    update: Array,
    write_indices: Array | None = None,
    *,
    axis: int = -2,
    circular: bool = False,
) -> Array:
    output = input.copy()
    for prefix in np.ndindex(input.shape[:axis]):
        for step in range(update.shape[axis]):
            place = step + (0 if write_indices is None else write_indices[prefix[0]])
            output[*prefix, place % input.shape[axis] if circular else place] = update[
                *prefix, step
            ]
    return output


@operator("nn.one_hot")
def one_hot(
    indices: Tensor, values: Tensor, depth: Tensor, *, axis: int = -1, negative_indices: bool = True
) -> Tensor:
    size = int(depth.values.item())
    whole, places = indices.values.astype(int)[..., None], np.arange(size)
    is_on = (whole == places) | ((whole == places - size) & negative_indices)
    return Tensor(values.dtype, values.values[np.moveaxis(is_on, -1, axis).astype(int)])


@formula("nn.compress")
def compress(input: Array, condition: Array, *, axis: int | None = None) -> Array:
    return np.compress(condition.astype(bool), input, axis)


@operator("nn.unique", outputs=("output", "indices", "inverse_indices", "counts"))
def unique(input: Tensor, *, axis: int | None = None, sorted: bool = True) -> tuple[Tensor, ...]:
    x = input.values.ravel() if axis is None else input.values
    slices = [np.ravel(part).tolist() for part in np.moveaxis(x, axis or 0, 0)]
    distinct = [part for i, part in enumerate(slices) if slices.index(part) == i]
    if sorted:
        distinct.sort()
    first = [slices.index(part) for part in distinct]
    return (
        Tensor(input.dtype, np.take(x, np.array(first, dtype=int), axis)),
        int64(first),
        int64([distinct.index(part) for part in slices]),
        int64([slices.count(part) for part in distinct]),
    )


@operator("nn.top_k", outputs=("output", "indices"))
def top_k(
    input: Tensor, k: Tensor, *, axis: int = -1, largest: bool = True, sorted: bool = True
) -> tuple[Tensor, Tensor]:
    order = np.argsort(-input.values if largest else input.values, axis, kind="stable")
    first = np.take(order, np.arange(k.values.item()), axis)
    values = np.take_along_axis(input.values, first, axis)
    return Tensor(input.dtype, values), Tensor("int64", first.astype(object))


Box = list[tuple[Fraction, Fraction]]


def intersection_over_union(a: Box, b: Box) -> Fraction:
    def area(box: Box) -> Fraction:
        return Fraction(math.prod(max(high - low, Fraction(0)) for low, high in box))

    both = area([(max(p[0], q[0]), min(p[1], q[1])) for p, q in zip(a, b, strict=True)])
    return both / (area(a) + area(b) - both) if both else both


@operator("nn.non_max_suppression")
def non_max_suppression(
    boxes: Tensor,
    scores: Tensor,
    max_boxes: Tensor | None = None,
    iou_threshold: Tensor | None = None,
    score_threshold: Tensor | None = None,
    *,
    center_point_box: bool = False,
) -> Tensor:
    def number(given: Tensor | None, default: float) -> Any:
        return default if given is None else given.values.item()

    def box(batch: int, index: int) -> Box:
        numbers = [Fraction(x) for x in boxes.values[batch, index]]
        pairs = numbers[::2], numbers[1::2]
        return [
            (p - q / 2, p + q / 2) if center_point_box else (min(p, q), max(p, q)) for p, q in pairs
        ]

    rows = []
    for batch, label in np.ndindex(scores.shape[:2]):
        own, kept = scores.values[batch, label], list[int]()
        for i in np.argsort(-own, kind="stable"):
            overlaps = [intersection_over_union(box(batch, i), box(batch, k)) for k in kept]
            if own[i] >= number(score_threshold, -math.inf) and max(overlaps, default=0) <= number(
                iou_threshold, 0
            ):
                kept.append(i)
        rows += [(batch, label, i) for i in kept[: max(number(max_boxes, 0), 0)]]
    return int64(rows, len(rows), 3)
