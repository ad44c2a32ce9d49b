"""TOSA's operators on shapes."""

from collections.abc import Callable

import numpy as np
from arithmetic import Array, Tensor, each
from operators import formula, operator


@operator("tosa.dim")
def dim(input1: Tensor, *, axis: int) -> Tensor:
    return Tensor("shape", np.array([input1.shape[axis]], dtype=object))


@formula("tosa.concat_shape")
def concat_shape(input: list[Array]) -> Array:
    return np.concatenate(input)


@formula("tosa.slice_shape")
def slice_shape(input: Array, start: Array, size: Array) -> Array:
    return input[start.item() :][: size.item()]


@operator("tosa.assert_equal_shape", outputs=())
def assert_equal_shape(input1: Tensor, input2: Tensor, *, allow_broadcast: bool) -> tuple[()]:
    return ()


def of_two(function: Callable[[int, int], int]) -> Callable[[Array, Array], Array]:
    return lambda input1, input2: each(function, input1, input2)


def of_one(function: Callable[[int], int]) -> Callable[[Array], Array]:
    return lambda input: each(function, input)


formula("tosa.add_shape")(of_two(lambda a, b: a + b))
formula("tosa.sub_shape")(of_two(lambda a, b: a - b))
formula("tosa.mul_shape")(of_two(lambda a, b: a * b))
formula("tosa.div_floor_shape")(of_two(lambda a, b: a // b))
formula("tosa.div_ceil_shape")(of_two(lambda a, b: -(-a // b)))
formula("tosa.mod_shape")(of_two(lambda a, b: a % b))
formula("tosa.max_shape")(of_two(max))
formula("tosa.min_shape")(of_two(min))
formula("tosa.exp2_shape")(of_one(lambda size: 1 << size))
formula("tosa.log2_floor_shape")(of_one(lambda size: size.bit_length() - 1))
formula("tosa.log2_ceil_shape")(of_one(lambda size: (size - 1).bit_length()))
