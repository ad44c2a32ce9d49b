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


def split_heads(x: Array, heads: int | None) -> Array:
    return x if x.ndim == 4 else x.reshape(*x.shape[:2], heads or 1, -1).swapaxes(1, 2)


def additive(mask: Tensor | None, shape: tuple[int, ...], pad_mask: bool) -> Array:
    if mask is None:
        return np.zeros(shape)
    bias = mask.values.astype(float)
    if mask.dtype == "bool":
        bias = np.where(bias != 0, 0, -np.inf)
    if pad_mask:
        widths = [(0, 0)] * (bias.ndim - 1) + [(0, shape[-1] - bias.shape[-1])]
        bias = np.pad(bias, widths, constant_values=-np.inf)
    return np.broadcast_to(bias, shape).copy()


@operator("nn.attention", outputs=("output", "present_key", "present_value", "scores"))
def attention(
    Q: Tensor,
    K: Tensor,
    V: Tensor,
    mask: Tensor | None = None,
    past_key: Tensor | None = None,
    past_value: Tensor | None = None,
    key_lengths: Tensor | None = None,
    *,
    scale: float | None = None,
    is_causal: bool = False,
    left_window: int = -1,
    right_window: int = -1,
    softcap: float = 0,
    q_heads: int | None = None,
    kv_heads: int | None = None,
    pad_mask: bool = False,
    softmax_type: str | None = None,
    scores_stage: str = "PRODUCT",
) -> tuple[Tensor, ...]:
    q = split_heads(Q.values, q_heads)
    k, v = split_heads(K.values, kv_heads), split_heads(V.values, kv_heads)
    past = past_key.shape[2] if past_key else 0
    if past_key and past_value:
        k, v = np.concatenate([past_key.values, k], 2), np.concatenate([past_value.values, v], 2)
    group, keys = q.shape[1] // k.shape[1], np.arange(k.shape[2])
    product = (
        q @ k.repeat(group, 1).swapaxes(2, 3) * (q.shape[3] ** -0.5 if scale is None else scale)
    )
    capped = softcap * np.tanh(product / softcap) if softcap > 0 else product
    bias, weights = additive(mask, product.shape, pad_mask), np.zeros(product.shape)
    for n, h, i in np.ndindex(q.shape[:3]):
        length = key_lengths.values[n] if key_lengths else len(keys)
        position = i + (length - q.shape[2] if key_lengths else past)
        hidden = (keys >= length) | (is_causal & (keys > position))
        hidden |= (left_window >= 0) & (keys < position - left_window)
        hidden |= (right_window >= 0) & (keys > position + right_window)
        bias[n, h, i, hidden] = -np.inf
        if not np.isneginf(bias[n, h, i]).all():
            row = capped[n, h, i] + bias[n, h, i]
            weights[n, h, i] = np.exp(row - row.max()) / np.exp(row - row.max()).sum()
    y = weights @ v.repeat(group, 1)
    if len(Q.shape) == 3:
        y = y.swapaxes(1, 2).reshape(*Q.shape[:2], -1)
    stages = {"PRODUCT": product, "CAPPED": capped, "MASKED": capped + bias, "SOFTMAX": weights}
    return (
        Tensor(Q.dtype, y),
        Tensor(K.dtype, k),
        Tensor(V.dtype, v),
        Tensor(Q.dtype, stages[scores_stage]),
    )
