"""Matrix products."""

import math
from typing import Any

import numpy as np
from arithmetic import Array, Tensor, each, rounded, tabulate, total, wrap
from operators import operator
from quantization import Output, accumulator, centred, finish_sums, scale_of, zp_of

TOSA_RESULTS = {"int8": "int32", "int16": "int48", "fp8e4m3": "fp16", "fp8e5m2": "fp16"}


def multiply(a: Array, b: Array, acc_type: str) -> Array:
    """Multiplies stacks of matrices, with each product and each partial sum in acc_type."""
    rows, columns = np.broadcast_arrays(a[..., :, None, :], b.swapaxes(-1, -2)[..., None, :, :])
    products = rows * columns
    if acc_type == "int64":
        products = wrap(products, "int64")
    return tabulate(products.shape[:-1], lambda *index: total(products[index], acc_type))


def less_zp(operand: Tensor, zp: Tensor | int) -> Array:
    """A TOSA operand less its zero point, which in version 0.30 is an attribute."""
    if operand.is_float:
        return operand.values
    return each(lambda x, z: x - z, operand.values, zp if isinstance(zp, int) else zp.values[0])


@operator("tosa.matmul")
def tosa_matmul(
    A: Tensor, B: Tensor, A_zp: Tensor | int = 0, B_zp: Tensor | int = 0, *, out: Output
) -> Tensor:
    dtype = TOSA_RESULTS.get(A.dtype, "fp32")
    if A.dtype == "fp16":
        dtype = out.dtype or "fp16"
    return Tensor(dtype, multiply(less_zp(A, A_zp), less_zp(B, B_zp), dtype))


def for_each_row(parameter: Any) -> Any:
    return parameter[:, None] if np.ndim(parameter) == 1 else parameter


@operator("nn.matmul")
def matmul(A: Tensor, B: Tensor, *, acc_type: str | None = None, out: Output) -> Tensor:
    a, b = np.atleast_2d(A.values - for_each_row(zp_of(A))), centred(B)
    sums = multiply(a, b[:, None] if b.ndim == 1 else b, accumulator(A, acc_type))
    output = finish_sums(sums, None, A, for_each_row(scale_of(A)) * scale_of(B), out)
    added_axes = tuple(axis for axis, t in ((-2, A), (-1, B)) if len(t.shape) == 1)
    return Tensor(output.dtype, output.values.squeeze(added_axes))


@operator("nn.fully_connected")
def fully_connected(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    *,
    axis: int = 1,
    weight_layout: str = "OI",
    acc_type: str | None = None,
    out: Output,
) -> Tensor:
    w = (weight.values.T if weight_layout == "OI" else weight.values) - zp_of(weight)
    leading = input.shape[:axis]
    x = centred(input).reshape(math.prod(leading), len(w))
    sums = multiply(x, w, accumulator(input, acc_type)).reshape(*leading, w.shape[1])
    return finish_sums(sums, bias, input, scale_of(input) * scale_of(weight), out)


@operator("nn.gemm")
def gemm(
    A: Tensor,
    B: Tensor,
    C: Tensor | None = None,
    *,
    alpha: float = 1,
    beta: float = 1,
    transpose_a: bool = False,
    transpose_b: bool = False,
    acc_type: str | None = None,
) -> Tensor:
    acc_type = accumulator(A, acc_type)
    a = A.values.T if transpose_a else A.values
    b = B.values.T if transpose_b else B.values
    y = rounded(rounded(alpha, acc_type) * multiply(a, b, acc_type), acc_type)
    if C is not None:
        y = rounded(y + rounded(rounded(beta, acc_type) * C.values, acc_type), acc_type)
    return Tensor(A.dtype, y)
