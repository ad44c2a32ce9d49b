"""Matrix products."""

import itertools
import math
from typing import Any

import numpy as np
from arithmetic import Array, Tensor, each, rounded, tabulate, total, wrap
from operators import formula, operator
from quantization import Output, accumulator, centred, finish_sums, from_steps, scale_of, zp_of

TOSA_RESULTS = {"int8": "int32", "int16": "int48", "fp8e4m3": "fp16", "fp8e5m2": "fp16"}


def multiply(a: Array, b: Array, acc_type: str) -> Array:
    """Multiplies stacks of matrices, with each product and each partial sum in acc_type."""
    rows, columns = np.broadcast_arrays(a[..., :, None, :], b.swapaxes(-1, -2)[..., None, :, :])
    products = rows * columns
    if acc_type in ("int64", "uint64"):
        products = wrap(products, acc_type)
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
    dtype = out.dtype or TOSA_RESULTS.get(A.dtype, "fp16" if A.dtype == "fp16" else "fp32")
    a, b = less_zp(A, A_zp), less_zp(B, B_zp)
    if A.is_float:
        a, b = rounded(a, dtype), rounded(b, dtype)
    return Tensor(dtype, multiply(a, b, dtype))


@operator("tosa.matmul_t")
def matmul_t(
    A: Tensor, B: Tensor, A_zp: Tensor | int = 0, B_zp: Tensor | int = 0, *, out: Output
) -> Tensor:
    return tosa_matmul(A, Tensor(B.dtype, B.values.swapaxes(-1, -2)), A_zp, B_zp, out=out)


def for_each_row(parameter: Any) -> Any:
    return parameter[:, None] if np.ndim(parameter) == 1 else parameter


@operator("nn.matmul")
def matmul(A: Tensor, B: Tensor, *, acc_type: str | None = None, out: Output) -> Tensor:
    a, b = np.atleast_2d(A.values - for_each_row(zp_of(A))), centred(B)
    sums = multiply(a, b[:, None] if b.ndim == 1 else b, accumulator(A, acc_type))
    output = finish_sums(sums, None, A, for_each_row(scale_of(A)) * scale_of(B), out)
    if A.is_float and out.dtype == "fp32":
        output = Tensor("fp32", sums)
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


def transposed(x: Array, transpose: bool) -> Array:
    return x.swapaxes(-1, -2) if transpose and x.ndim > 1 else x


def activated(
    x: Array, name: str, alpha: float | None, beta: float | None, gamma: float | None
) -> Array:
    def elu(factor: float) -> Array:
        return np.where(x < 0, factor * np.expm1(x), x)

    functions = {
        "NONE": lambda: x,
        "RELU": lambda: np.maximum(x, 0),
        "LEAKY_RELU": lambda: np.where(x < 0, (alpha or 0.01) * x, x),
        "SIGMOID": lambda: 1 / (1 + np.exp(-x)),
        "TANH": lambda: (alpha or 1) * np.tanh((beta or 1) * x),
        "ELU": lambda: elu(alpha or 1),
        "SELU": lambda: (gamma or 1.0507010221481323) * elu(alpha or 1.6732631921768188),
        "HARD_SIGMOID": lambda: np.clip((alpha or 0.2) * x + (beta or 0.5), 0, 1),
        "SOFTPLUS": lambda: np.logaddexp(0, x),
        "SOFTSIGN": lambda: x / (1 + abs(x)),
        "THRESHOLDED_RELU": lambda: np.where(x > (alpha or 1), x, 0),
    }
    return np.asarray(functions[name]())


@formula("nn.fused_gemm")
def fused_gemm(
    A: Array,
    B: Array,
    C: Array | None = None,
    *,
    alpha: float = 1,
    beta: float = 1,
    transpose_a: bool = False,
    transpose_b: bool = False,
    activation: str = "NONE",
    activation_alpha: float | None = None,
    activation_beta: float | None = None,
    activation_gamma: float | None = None,
) -> Array:
    y = alpha * (transposed(A, transpose_a) @ transposed(B, transpose_b))
    y = y + beta * C if C is not None and beta else y
    return activated(y, activation, activation_alpha, activation_beta, activation_gamma)


@formula("nn.fused_matmul")
def fused_matmul(
    A: Array,
    B: Array,
    *,
    alpha: float = 1,
    transpose_a: bool = False,
    transpose_b: bool = False,
    transpose_batch_a: bool = False,
    transpose_batch_b: bool = False,
) -> Array:
    a = np.moveaxis(A, 0, -2) if transpose_batch_a else A
    b = np.moveaxis(B, 0, -2) if transpose_batch_b else B
    return np.asarray(alpha * (transposed(a, transpose_a) @ transposed(b, transpose_b)))


@operator("nn.scaled_matmul")
def scaled_matmul(
    A: Tensor,
    B: Tensor,
    C: Tensor | None = None,
    bias: Tensor | None = None,
    *,
    alpha: float = 1,
    transpose_a: bool = False,
    transpose_b: bool = False,
    out: Output,
) -> Tensor:
    a = (transposed(A.values, transpose_a) - for_each_row(zp_of(A))) * for_each_row(scale_of(A))
    b = (transposed(B.values, transpose_b) - zp_of(B)) * scale_of(B)
    y = alpha * (a @ b + (C.values * for_each_row(scale_of(A)) * scale_of(B) if C else 0))
    y = np.asarray(y + (bias.values if bias else 0), dtype=float)
    if out.zp is None:
        assert A.scale is not None
        return Tensor(A.scale.dtype, y)
    if out.zp.is_float:
        return Tensor(out.zp.dtype, y / scale_of(out) + zp_of(out))
    return from_steps(y / scale_of(out), "EVEN", out.zp.dtype, zp_of(out))


@formula("nn.dynamic_quantize_matmul")
def dynamic_quantize_matmul(A: Array, B: Array, bias: Array | None = None) -> Array:
    low, high = min(A.min(), 0), max(A.max(), 0)
    scale = (high - low) / 255
    zp = np.rint(-low / scale)
    a = (np.clip(np.rint(A / scale) + zp, 0, 255) - zp) * scale
    return np.asarray(a @ B + (0 if bias is None else bias))


def codes(packed: Array, columns: int, bits: int) -> Array:
    """A row for each column of the weights."""
    stream = np.unpackbits(packed.astype(np.uint8).reshape(columns, -1), 1, bitorder="little")
    return np.asarray(stream.reshape(columns, -1, bits) @ 2 ** np.arange(bits))


@operator("nn.matmul_nbits")
def matmul_nbits(
    A: Tensor,
    B: Tensor,
    scales: Tensor,
    zero_points: Tensor | None = None,
    blocks: Tensor | None = None,
    bias: Tensor | None = None,
    *,
    inner_size: int,
    columns: int,
    block_size: int,
    bits: int = 4,
    precision: str = "AS_GIVEN",
) -> Tensor:
    y = np.zeros((*A.shape[:-1], columns)) + (bias.values if bias else 0)
    if B.values.size == 0:
        return Tensor(A.dtype, y)
    rows = np.arange(inner_size)
    block = blocks.values[rows].astype(int) if blocks else rows // block_size
    zp: Any = 2 ** (bits - 1)
    if zero_points:
        table = zero_points.values.reshape(columns, -1)
        zp = (table if zero_points.is_float else codes(table, columns, bits))[:, block]
    weights = (codes(B.values, columns, bits)[:, rows] - zp) * scales.values.reshape(columns, -1)[
        :, block
    ]
    return Tensor(A.dtype, y + A.values @ weights.T)


@formula("nn.grouped_matmul")
def grouped_matmul(
    input: Array,
    weight: Array,
    groups: Array,
    bias: Array | None = None,
    *,
    transpose_b: bool = False,
) -> Array:
    chosen = groups.astype(int)
    y = np.einsum("mk,mskn->msn", input, transposed(weight, transpose_b)[chosen])
    return np.asarray(y if bias is None else y + bias[chosen])


@formula("nn.einsum")
def einsum(input: list[Array], *, equation: str) -> Array:
    return np.asarray(np.einsum(equation, *input))


@formula("nn.determinant")
def determinant(input: Array) -> Array:
    """By Leibniz's formula."""
    n, result = input.shape[-1], np.zeros(input.shape[:-2])
    for order in itertools.permutations(range(n)):
        inversions = sum(a > b for a, b in itertools.combinations(order, 2))
        result = result + (-1) ** inversions * input[..., np.arange(n), np.array(order, int)].prod(
            -1
        )
    return result
