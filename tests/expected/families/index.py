"""Gather and scatter."""

from arithmetic import Array, tabulate
from operators import formula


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
