"""Softmax and the normalizations, in fp64."""

import numpy as np
from arithmetic import Array, Tensor, tabulate
from operators import formula, operator
from quantization import accumulator


def axes_from(axis: int, rank: int) -> tuple[int, ...]:
    return tuple(range(axis % rank, rank))


@formula("nn.softmax")
def softmax(input: Array, *, axis: int = -1, beta: float = 1, flatten: bool = False) -> Array:
    axes = axes_from(axis, input.ndim) if flatten else axis
    if input.size == 0:
        return input
    powers = np.exp(beta * (input - input.max(axes, keepdims=True)))
    return powers / powers.sum(axes, keepdims=True)


@formula("nn.log_softmax")
def log_softmax(input: Array, *, axis: int = -1, beta: float = 1, flatten: bool = False) -> Array:
    axes = axes_from(axis, input.ndim) if flatten else axis
    if input.size == 0:
        return input
    z = beta * (input - input.max(axes, keepdims=True))
    # The sum less 1, which keeps the terms that are too small to change 1 + them.
    excess = np.where(z == 0, 0, np.exp(z)).sum(axes, keepdims=True)
    excess += (z == 0).sum(axes, keepdims=True) - 1
    return z - np.log1p(excess)


@formula("nn.batch_norm")
def batch_norm(
    input: Array,
    gamma: Array,
    beta: Array,
    mean: Array,
    variance: Array,
    *,
    axis: int = 1,
    epsilon: float = 1e-5,
) -> Array:
    shape = gamma.shape + (1,) * (input.ndim - axis % input.ndim - gamma.ndim)
    gamma, beta, mean, variance = (p.reshape(shape) for p in (gamma, beta, mean, variance))
    return (input - mean) / np.sqrt(variance + epsilon) * gamma + beta


@operator("nn.layer_norm", outputs=("output", "mean", "inv_std_dev"))
def layer_norm(
    input: Tensor,
    gamma: Tensor | None = None,
    beta: Tensor | None = None,
    *,
    axis: int = -1,
    epsilon: float = 1e-5,
    acc_type: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    x, axes = input.values, axes_from(axis, len(input.shape))
    mean = x.mean(axes, keepdims=True)
    deviation = np.sqrt(x.var(axes, keepdims=True) + epsilon)
    y = (x - mean) / deviation
    if gamma is not None:
        y = y * gamma.values
    if beta is not None:
        y = y + beta.values
    acc_type = accumulator(input, acc_type)
    return Tensor(input.dtype, y), Tensor(acc_type, mean), Tensor(acc_type, 1 / deviation)


@formula("nn.lp_norm")
def lp_norm(
    input: Array, *, axis: int = -1, p: int = 2, epsilon: float = 0, zero_norm: str = "ZERO"
) -> Array:
    norm = np.maximum((abs(input) ** p).sum(axis, keepdims=True), epsilon) ** (1 / p)
    return np.where(norm == 0, 0 if zero_norm == "ZERO" else np.nan, input / norm)


@formula("nn.lrn")
def lrn(
    input: Array,
    *,
    size: int,
    alpha: float = 1e-4,
    beta: float = 0.75,
    bias: float = 1,
    divide_alpha: bool = True,
    within_channel: bool = False,
    even_size: str = "AFTER",
    layout: str = "NCHW",
) -> Array:
    if within_channel:
        axes = [2, 3] if layout == "NCHW" else [1, 2]
    else:
        axes = [1] if layout == "NCHW" else [input.ndim - 1]
    before = (size - 1) // 2 if even_size == "AFTER" else size // 2
    after = (size - 1) // 2 if even_size == "BEFORE" else size // 2

    def square_sum(*index: int) -> float:
        region = tuple(
            slice(max(i - before, 0), i + after + 1) if axis in axes else i
            for axis, i in enumerate(index)
        )
        return (input[region] ** 2).sum()

    if divide_alpha:
        alpha /= size ** len(axes)
    return input / (bias + alpha * tabulate(input.shape, square_sum).astype(float)) ** beta


@operator("nn.rms_norm")
def rms_norm(
    input: Tensor,
    gamma: Tensor,
    *,
    axis: int = -1,
    epsilon: float = 1e-5,
    acc_type: str | None = None,
) -> Tensor:
    x = input.values
    mean_square = (x * x).mean(axes_from(axis, len(input.shape)), keepdims=True)
    return Tensor(gamma.dtype, x / np.sqrt(mean_square + epsilon) * gamma.values)
