"""Arithmetic, functions, activations, comparisons, select and table."""

import functools
import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from arithmetic import FLOATS, Array, Tensor, each, fit, maximum, minimum, saturate, wrap
from operators import formula, operator
from quantization import (
    Output,
    centred,
    from_steps,
    multiply_fixed,
    reals,
    requantize,
    scale_of,
    store,
    zp_of,
)

from families.matrix import less_zp

Unary = Callable[[Array], Any]
Binary = Callable[[Array, Array], Any]


def erf(x: Array) -> Array:
    return each(math.erf, x).astype(float)


def sigmoid(x: Array) -> Array:
    return 1 / (1 + np.exp(-x))


def softplus(x: Array) -> Array:
    return np.logaddexp(0, x)


def divide(a: Array, b: Array) -> Array:
    """Integers are rounded towards zero."""
    if a.dtype == float:
        return a / b
    return each(lambda x, y: math.trunc(Fraction(x, y)), a, b)


# TOSA

TOSA_ACTIVATIONS: dict[str, Unary] = {"erf": erf, "sigmoid": sigmoid, "tanh": np.tanh}

TOSA_UNARY: dict[str, Unary] = {
    "abs": np.abs,
    "bitwise_not": np.invert,
    "ceil": np.ceil,
    "cos": np.cos,
    "exp": np.exp,
    "floor": np.floor,
    "log": np.log,
    "logical_not": lambda x: x == 0,
    "reciprocal": lambda x: 1 / x,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sin": np.sin,
}

TOSA_BINARY: dict[str, Binary] = {
    "add": np.add,
    "bitwise_and": np.bitwise_and,
    "bitwise_or": np.bitwise_or,
    "bitwise_xor": np.bitwise_xor,
    "intdiv": divide,
    "logical_and": np.bitwise_and,
    "logical_left_shift": np.left_shift,
    "logical_or": np.bitwise_or,
    "logical_xor": np.bitwise_xor,
    "pow": lambda x, y: abs(x) ** y,  # the base is not negative, and -0 gives 0
    "sub": np.subtract,
}

TOSA_COMPARISONS: dict[str, Binary] = {
    "equal": np.equal,
    "greater": np.greater,
    "greater_equal": np.greater_equal,
}


def comparison(test: Binary) -> Callable[[Tensor, Tensor], Tensor]:
    return lambda input1, input2: Tensor("bool", test(input1.values, input2.values))


def of_input(function: Unary) -> Unary:
    return lambda input: function(input)


def of_input1(function: Unary) -> Unary:
    return lambda input1: function(input1)


def of_both(function: Binary) -> Binary:
    return lambda input1, input2: function(input1, input2)


for name, unary in TOSA_ACTIVATIONS.items():
    formula(f"tosa.{name}")(of_input(unary))
for name, unary in TOSA_UNARY.items():
    formula(f"tosa.{name}")(of_input1(unary))
for name, binary in TOSA_BINARY.items():
    formula(f"tosa.{name}")(of_both(binary))
for name, binary in TOSA_COMPARISONS.items():
    operator(f"tosa.{name}")(comparison(binary))


@operator("tosa.clamp")
def clamp(input: Tensor, *, min_val: Any, max_val: Any, nan_mode: str = "PROPAGATE") -> Tensor:
    low, high = fit(min_val, input.dtype), fit(max_val, input.dtype)
    raised = each(maximum, input.values, low, nan_mode)
    return Tensor(input.dtype, each(minimum, raised, high, nan_mode))


@formula("tosa.arithmetic_right_shift")
def arithmetic_right_shift(input1: Array, input2: Array, *, round: bool) -> Array:
    half = (1 << input2) // 2 if round else 0
    return (input1 + half) >> input2


@operator("tosa.clz")
def clz(input1: Tensor) -> Tensor:
    width, bits = int(input1.dtype.removeprefix("int")), wrap(input1.values, f"u{input1.dtype}")
    return Tensor(input1.dtype, each(lambda x: width - x.bit_length(), bits))


@operator("tosa.logical_right_shift")
def logical_right_shift(input1: Tensor, input2: Tensor) -> Tensor:
    bits = wrap(input1.values, f"u{input1.dtype}")
    return Tensor(input1.dtype, wrap(bits >> input2.values, input1.dtype))


@formula("tosa.maximum")
def tosa_maximum(input1: Array, input2: Array, *, nan_mode: str = "PROPAGATE") -> Array:
    return each(maximum, input1, input2, nan_mode)


@formula("tosa.minimum")
def tosa_minimum(input1: Array, input2: Array, *, nan_mode: str = "PROPAGATE") -> Array:
    return each(minimum, input1, input2, nan_mode)


@operator("tosa.mul")
def tosa_mul(input1: Tensor, input2: Tensor, shift: Tensor | None = None) -> Tensor:
    product = input1.values * input2.values
    if input1.is_float:
        return Tensor(input1.dtype, product)
    places = 0 if shift is None else shift.values.item()
    if places == 0:
        dtype = "int64" if input1.dtype == "int64" else "int32"
        return Tensor(dtype, wrap(product, dtype))
    return Tensor("int32", (product + 2 ** (places - 1)) >> places)


@operator("tosa.negate")
def negate(input1: Tensor, input1_zp: Tensor | int = 0, output_zp: Tensor | None = None) -> Tensor:
    if input1.is_float:
        return Tensor(input1.dtype, -input1.values)
    zp = 0 if output_zp is None else output_zp.values.item()
    return Tensor(input1.dtype, saturate(zp - less_zp(input1, input1_zp), input1.dtype))


@operator("tosa.select")
def select(input1: Tensor, input2: Tensor, input3: Tensor) -> Tensor:
    return Tensor(input2.dtype, np.where(input1.values != 0, input2.values, input3.values))


@operator("tosa.table")
def look_up(input1: Tensor, table: Tensor) -> Tensor:
    def interpolate(x: int) -> int:
        entry, fraction = divmod(x + 32768, 128)
        return table.values[entry] * (128 - fraction) + table.values[entry + 1] * fraction

    if input1.dtype == "int8":
        return Tensor("int8", each(lambda x: table.values[x + 128], input1.values))
    return Tensor("int32", each(interpolate, input1.values))


# nn.*: functions and activations

NN_UNARY: dict[str, Unary] = {
    "abs": np.abs,
    "ceil": np.ceil,
    "erf": erf,
    "exp": np.exp,
    "floor": np.floor,
    "hard_swish": lambda x: x * np.clip(x / 6 + 1 / 2, 0, 1),
    "log": np.log,
    "negate": np.negative,
    "reciprocal": lambda x: 1 / x,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sigmoid": sigmoid,
    "softplus": softplus,
    "sqrt": np.sqrt,
    "square": lambda x: x * x,
}

for name, unary in NN_UNARY.items():
    formula(f"nn.{name}")(of_input(unary))


@formula("nn.relu")
def relu(input: Array, *, nan_mode: str = "PROPAGATE") -> Array:
    return each(maximum, input, 0, nan_mode)


@operator("nn.clip")
def clip(
    input: Tensor,
    min: Tensor | None = None,
    max: Tensor | None = None,
    *,
    min_val: float | None = None,
    max_val: float | None = None,
    finite: bool = False,
    nan_mode: str = "PROPAGATE",
    out: Output,
) -> Tensor:
    def bound(operand: Tensor | None, attribute: float | None, default: float) -> float:
        if operand is not None:
            return operand.values.item()
        return default if attribute is None else attribute

    end = FLOATS[input.dtype].largest if finite and input.is_float else math.inf
    raised = each(maximum, reals(input, out), bound(min, min_val, -end), nan_mode)
    return store(each(minimum, raised, bound(max, max_val, end), nan_mode), input, out)


@formula("nn.leaky_relu")
def leaky_relu(input: Array, *, alpha: float = 0.01) -> Array:
    return np.where(input < 0, alpha * input, input)


@formula("nn.prelu")
def prelu(input: Array, slope: Array, *, axis: int | None = None) -> Array:
    return np.where(input < 0, aligned(slope, input, axis) * input, input)


@formula("nn.linear")
def linear(input: Array, *, alpha: float = 1, beta: float = 0) -> Array:
    return alpha * input + beta


@formula("nn.tanh")
def tanh(input: Array, *, alpha: float = 1, beta: float = 1) -> Array:
    return alpha * np.tanh(beta * input)


@formula("nn.elu")
def elu(input: Array, *, alpha: float = 1) -> Array:
    return np.where(input < 0, alpha * np.expm1(input), input)


@formula("nn.hard_sigmoid")
def hard_sigmoid(input: Array, *, alpha: float = 0.2, beta: float = 0.5) -> Array:
    return np.clip(alpha * input + beta, 0, 1)


@formula("nn.gelu")
def gelu(input: Array, *, approximate: str = "NONE") -> Array:
    """Uses 1 + tanh(u) = 2 sigmoid(2 u) and 1 + erf(u) = erfc(-u), which do not cancel."""
    if approximate == "TANH":
        return input * sigmoid(2 * math.sqrt(2 / math.pi) * (input + 0.044715 * input**3))
    return input / 2 * each(math.erfc, -input / math.sqrt(2)).astype(float)


# nn.*: arithmetic


@formula("nn.squared_difference")
def squared_difference(input1: Array, input2: Array) -> Array:
    return (input1 - input2) ** 2


def aligned(second: Array, first: Array, axis: int | None) -> Array:
    """Puts the second input's first axis on `axis` of the first."""
    if axis is None or second.size == 1:
        return second
    return second.reshape(second.shape + (1,) * (first.ndim - axis % first.ndim - second.ndim))


def arithmetic(combine: Binary, a: Tensor, b: Tensor, axis: int | None, out: Output) -> Tensor:
    """A sum, difference or product, which has fixed-point forms of its own."""

    def of(x: Array, y: Array) -> Array:
        return combine(x, aligned(y, x, axis))

    if out.scale is None or not out.fixed_point:
        return store(of(reals(a, out), reals(b, out)), a, out)
    if a.dtype in ("int32", "int64"):
        steps = of(reals(a, out), reals(b, out)) / scale_of(out)
        return from_steps(steps, out.ties_or("UP"), a.dtype, zp_of(out))
    if combine is np.multiply:
        return requantize(of(centred(a), centred(b)), scale_of(a) * scale_of(b), a.dtype, out)
    common = 2 * max(scale_of(a), scale_of(b))
    headroom = 2**20 if a.dtype in ("int8", "uint8") else 2**15
    x, y = (
        each(multiply_fixed, centred(t) * headroom, scale_of(t) / common, out.requantize)
        for t in (a, b)
    )
    return requantize(of(x, y), common / headroom, a.dtype, out)


@operator("nn.add")
def add(input1: Tensor, input2: Tensor, *, axis: int | None = None, out: Output) -> Tensor:
    return arithmetic(np.add, input1, input2, axis, out)


@operator("nn.sub")
def sub(input1: Tensor, input2: Tensor, *, axis: int | None = None, out: Output) -> Tensor:
    return arithmetic(np.subtract, input1, input2, axis, out)


@operator("nn.mul")
def mul(input1: Tensor, input2: Tensor, *, axis: int | None = None, out: Output) -> Tensor:
    return arithmetic(np.multiply, input1, input2, axis, out)


@formula("nn.div")
def div(input1: Array, input2: Array, *, axis: int | None = None) -> Array:
    return divide(input1, aligned(input2, input1, axis))


@formula("nn.pow")
def power(input1: Array, input2: Array, *, axis: int | None = None) -> Array:
    def of_integer(base: int, exponent: float) -> int:
        if exponent == int(exponent):
            return math.trunc(Fraction(base) ** int(exponent))
        return math.trunc(math.pow(base, exponent))

    def of_float(base: float, exponent: float) -> float:
        y = np.power(base, float(exponent))
        # An odd exponent above 2^53 is even as a float.
        return math.copysign(y, base) if exponent % 2 == 1 else y

    function = of_float if input1.dtype == float else of_integer
    return each(function, input1, aligned(input2, input1, axis))


@formula("nn.max")
def nn_max(
    input1: Array, input2: list[Array] | None = None, *, nan_mode: str = "PROPAGATE"
) -> Array:
    return functools.reduce(lambda a, b: each(maximum, a, b, nan_mode), input2 or [], input1)


@formula("nn.min")
def nn_min(
    input1: Array, input2: list[Array] | None = None, *, nan_mode: str = "PROPAGATE"
) -> Array:
    return functools.reduce(lambda a, b: each(minimum, a, b, nan_mode), input2 or [], input1)
