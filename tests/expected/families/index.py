"""Gather and scatter."""

import numpy as np
from arithmetic import Array, Tensor, tabulate
from operators import formula, operator


@formula("tosa.gather")
def gather(values: Array, indices: Array) -> Array:
    shape = (*indices.shape, values.shape[2])
    return tabulate(shape, lambda n, w, c: values[n, indices[n, w], c])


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
