"""Random ONNX nodes, family by family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

Array = np.ndarray[Any, Any]
NEWEST = 25  # of ONNX Runtime


@dataclass
class Node:
    op: str
    opset: int
    inputs: Sequence[Array | None]
    attrs: dict[str, Any] = field(default_factory=dict)
    n_outputs: int = 1

    def __post_init__(self) -> None:
        self.attrs = {name: value for name, value in self.attrs.items() if value is not None}

    def __str__(self) -> str:
        def show(x: Array | None) -> str:
            if x is None:
                return "-"
            return f"{x.dtype}{list(x.shape)}" + (f"={x.tolist()}" if x.size <= 6 else "")

        return f"{self.op}-{self.opset}({', '.join(map(show, self.inputs))}) {self.attrs}"

    def shape(self, index: int) -> tuple[int, ...]:
        return np.asarray(self.inputs[index]).shape

    def model(self) -> onnx.ModelProto:
        """Every input but the first is an initializer, and no output is declared."""
        names = ["" if x is None else f"x{i}" for i, x in enumerate(self.inputs)]
        outputs = [f"y{i}" for i in range(self.n_outputs)]
        first, *rest = (
            numpy_helper.from_array(x, name)
            for x, name in zip(self.inputs, names, strict=True)
            if x is not None
        )
        graph = helper.make_graph(
            [helper.make_node(self.op, names, outputs, **self.attrs)],
            self.op,
            [helper.make_tensor_value_info(first.name, first.data_type, first.dims)],
            [helper.make_empty_tensor_value_info(name) for name in outputs],
            rest,
        )
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", self.opset)])


class Draw(Random):
    def flip(self) -> bool:
        return self.random() < 0.5

    def maybe(self, value: Any) -> Any:
        return value if self.flip() else None

    def ints(self, count: int, low: int, high: int) -> list[int]:
        return [self.randint(low, high) for _ in range(count)]

    def shape(self, least_rank: int = 0, most_rank: int = 4) -> list[int]:
        return self.ints(self.randint(least_rank, most_rank), 1, 5)

    def opset(self, first: int = 7) -> int:
        """Half are among the older ones, where most rules changed."""
        return self.randint(first, max(first, 13) if self.flip() else NEWEST)

    def axis(self, rank: int, opset: int) -> int:
        return self.randrange(-rank if opset >= 11 else 0, rank)

    def float_type(self) -> str:
        return self.choice(["float32", "float32", "float32", "float16"])

    def byte_type(self) -> str:
        return self.choice(["uint8", "int8"])

    def array(self, shape: Sequence[int], dtype: Any, low: float = -4, high: float = 4) -> Array:
        return np.asarray(
            np.random.default_rng(self.getrandbits(32)).uniform(low, high, shape)
        ).astype(dtype)

    def whole(self, shape: Sequence[int], dtype: Any) -> Array:
        """Over all of an integer type."""
        return self.array(shape, dtype, np.iinfo(dtype).min, np.iinfo(dtype).max + 0.99)

    def scale(self, shape: Sequence[int] = (), factor: float = 1) -> Array:
        return self.array(shape, "float32", 0.01 * factor, 0.05 * factor)

    def narrowed(self, shape: Sequence[int]) -> list[int]:
        """A shape that broadcasts to this one."""
        return [self.choice([n, n, 1]) for n in shape][
            self.choice([0, self.randint(0, len(shape))]) :
        ]


def int64(values: Sequence[int]) -> Array:
    return np.array(values, "int64")


def window(r: Draw, axes: int, dilated: bool) -> tuple[list[int], list[int], dict[str, Any]]:
    """An input's spatial sizes, a kernel that fits, and the attributes of its movement."""
    kernel = r.ints(axes, 1, 3)
    dilations = r.maybe(r.ints(axes, 1, 2)) if dilated else None
    attrs = {"strides": r.maybe(r.ints(axes, 1, 3)), "dilations": dilations}
    if r.random() < 0.3:
        attrs["auto_pad"] = r.choice(["VALID", "SAME_UPPER", "SAME_LOWER"])
    else:
        attrs["pads"] = r.maybe([r.randrange(k) for k in kernel * 2])
    spans = [(k - 1) * d + 1 for k, d in zip(kernel, dilations or [1] * axes, strict=True)]
    return [span + r.randint(0, 5) for span in spans], kernel, attrs


def pooling(r: Draw) -> Node:
    op = r.choice(["MaxPool", "AveragePool", "LpPool"] * 3 + ["GlobalAveragePool", "GlobalMaxPool"])
    opset, axes, dtype = r.opset(), r.randint(1, 3), r.float_type()
    dilated = opset >= {"MaxPool": 10, "AveragePool": 19}.get(op, 18)
    sizes, kernel, attrs = window(r, axes, dilated)
    x = r.array(r.ints(2, 1, 3) + sizes, dtype)
    if op.startswith("Global"):
        return Node(op, opset, [x])
    attrs["kernel_shape"] = kernel
    if opset >= (18 if op == "LpPool" else 10) and "auto_pad" not in attrs:
        attrs["ceil_mode"] = r.maybe(1)
    if op == "AveragePool":
        attrs["count_include_pad"] = r.maybe(1)
    if op == "LpPool":
        attrs["p"] = r.maybe(r.randint(1, 3))
    if op == "MaxPool" and opset >= 12 and r.random() < 0.2:
        x = r.whole(x.shape, r.byte_type())
    if op == "MaxPool" and opset >= 8 and r.flip():
        return Node(op, opset, [x], attrs | {"storage_order": r.maybe(1)}, 2)
    return Node(op, opset, [x], attrs)


def conv_shapes(r: Draw, axes: int) -> tuple[list[int], list[int], dict[str, Any]]:
    sizes, kernel, attrs = window(r, axes, True)
    group, fan_in, fan_out = r.ints(3, 1, 3)
    attrs |= {"group": group if group > 1 else r.maybe(1), "kernel_shape": r.maybe(kernel)}
    if attrs.get("auto_pad", "").startswith("SAME"):
        attrs["dilations"] = None  # ONNX Runtime refuses the two together
    return [r.randint(1, 2), group * fan_in, *sizes], [group * fan_out, fan_in, *kernel], attrs


def convolution(r: Draw) -> Node:
    x, w, attrs = conv_shapes(r, r.randint(1, 3))
    dtype = r.float_type()
    inputs = [r.array(x, dtype), r.array(w, dtype, -1, 1), r.maybe(r.array(w[:1], dtype))]
    return Node("Conv", r.opset(), inputs, attrs)


def transposed_convolution(r: Draw) -> Node:
    axes, dtype = r.randint(1, 3), r.float_type()
    sizes, kernel, attrs = window(r, axes, True)
    group, fan_in, fan_out = r.ints(3, 1, 3)
    strides, dilations = attrs["strides"] or [1] * axes, attrs["dilations"] or [1] * axes
    extra = r.maybe([r.randrange(s) for s in strides])
    attrs |= {"group": group, "kernel_shape": r.maybe(kernel), "output_padding": extra}
    if not attrs.get("pads") and attrs.get("auto_pad") != "VALID" and r.flip():
        parts = zip(sizes, kernel, strides, dilations, extra or [0] * axes, strict=True)
        full = [(n - 1) * s + (k - 1) * d + 1 + e for n, k, s, d, e in parts]
        attrs["output_shape"] = [max(1, n - r.randint(0, 3)) for n in full]
    x = r.array([r.randint(1, 2), group * fan_in, *sizes], dtype)
    w = r.array([group * fan_in, fan_out, *kernel], dtype, -1, 1)
    return Node(
        "ConvTranspose", r.opset(), [x, w, r.maybe(r.array([group * fan_out], dtype))], attrs
    )


def weights(r: Draw, shape: Sequence[int], dtype: str) -> Array:
    """Within 7 bits if signed: on some processors ONNX Runtime's sums of two products saturate."""
    return r.array(shape, dtype, -63, 63) if dtype == "int8" else r.whole(shape, dtype)


def byte_types(r: Draw) -> tuple[str, str]:
    return r.choice([("uint8", "uint8"), ("uint8", "int8"), ("int8", "int8")])


def integer_convolution(r: Draw) -> Node:
    x_shape, w_shape, attrs = conv_shapes(r, r.randint(1, 3))
    x_type, w_type = byte_types(r)
    x, w = r.whole(x_shape, x_type), weights(r, w_shape, w_type)
    x_zp, w_zp = r.whole([], x_type), weights(r, [], w_type)
    if r.flip():
        return Node("ConvInteger", r.opset(10), [x, w, r.maybe(x_zp), r.maybe(w_zp)], attrs)
    channels = w_shape[:1] if r.flip() else []
    inputs = [x, r.scale(), x_zp, w, r.scale(channels), np.full(channels, w_zp)]
    inputs += [r.scale([], 20), r.whole([], x_type)]
    bias = r.maybe(r.array(w_shape[:1], "int32", -9000, 9000))
    return Node("QLinearConv", r.opset(10), [*inputs, bias], attrs)


def product_shapes(r: Draw) -> tuple[list[int], list[int]]:
    batch, (m, k, n) = r.shape(0, 2), r.ints(3, 1, 9)
    a = [k] if r.random() < 0.15 else [*r.narrowed(batch), m, k]
    return a, [k] if r.random() < 0.15 else [*r.narrowed(batch), k, n]


def matrices(r: Draw) -> Node:
    dtype, opset = r.choice([r.float_type(), r.float_type(), "float64"]), r.opset()
    if r.flip():
        dtype = r.choice([dtype, dtype, "int32", "int64"]) if opset >= 9 else dtype
        return Node("MatMul", opset, [r.array(shape, dtype) for shape in product_shapes(r)])
    (m, k, n), flip_a, flip_b = r.ints(3, 1, 9), r.maybe(1), r.maybe(1)
    a, b = (
        r.array([k, m] if flip_a else [m, k], dtype),
        r.array([n, k] if flip_b else [k, n], dtype),
    )
    c = r.array(r.narrowed([m, n]), dtype)
    attrs = {name: r.maybe(r.uniform(-2, 2)) for name in ("alpha", "beta")}
    attrs |= {"transA": flip_a, "transB": flip_b}
    return Node("Gemm", opset, [a, b, r.maybe(c) if opset >= 11 else c], attrs)


def integer_matrices(r: Draw) -> Node:
    (a_shape, b_shape), (a_type, b_type) = product_shapes(r), byte_types(r)
    columns = b_shape[1:] if len(b_shape) == 2 and r.flip() else []
    a, b = r.whole(a_shape, a_type), weights(r, b_shape, b_type)
    a_zp, b_zp = r.whole([], a_type), weights(r, columns, b_type)
    if r.flip():
        return Node("MatMulInteger", r.opset(10), [a, b, r.maybe(a_zp), r.maybe(b_zp)])
    inputs = [a, r.scale(), a_zp, b, r.scale(columns), b_zp, r.scale([], 10), r.whole([], a_type)]
    return Node("QLinearMatMul", r.opset(10), inputs)


def softmax(r: Draw) -> Node:
    shape, opset, reach = r.shape(2), r.opset(), r.choice([1, 10, 200])
    x = r.array(shape, r.choice([r.float_type(), "float64"]), -reach, reach)
    return Node(
        r.choice(["Softmax", "LogSoftmax"]), opset, [x], {"axis": r.maybe(r.axis(x.ndim, opset))}
    )


def arithmetic(r: Draw) -> Node:
    op, shape = r.choice(["Add", "Sub", "Mul", "Div", "Min", "Max", "Pow", "PRelu"]), r.shape()
    opset = r.opset(8)
    dtype = r.choice(
        [r.float_type(), "float64", "int32", "int64"] if opset >= 12 else [r.float_type()]
    )
    if op == "PRelu":
        dtype = r.float_type()
        return Node(op, opset, [r.array(shape, dtype), r.array(r.narrowed(shape), dtype)])
    count = r.randint(1, 4) if op in ("Min", "Max") else 2
    inputs = [r.array(r.narrowed(shape), dtype, -20, 20) for _ in range(count)]
    if op == "Div":
        inputs[1] = np.where(inputs[1] == 0, 3, inputs[1])
    if op == "Pow":
        exponent_type = r.choice([dtype, "int32", "float32"]) if opset >= 12 else dtype
        base = r.array(inputs[0].shape, dtype, 1 if "int" in dtype else 0.1, 4)
        inputs = [base, r.array(inputs[1].shape, exponent_type, 0 if "int" in dtype else -3, 4)]
    return Node(op, opset, inputs)


FUNCTIONS = (
    "Abs Neg Floor Ceil Sqrt Exp Log Reciprocal Erf Tanh Sigmoid Relu LeakyRelu Elu Softplus"
)


def functions(r: Draw) -> Node:
    op = r.choice([*FUNCTIONS.split(), "HardSigmoid", "HardSwish", "Gelu", "Clip", "Clip"])
    opset, dtype = r.opset({"Erf": 9, "HardSwish": 14, "Gelu": 20}.get(op, 7)), r.float_type()
    x = r.array(r.shape(), dtype, 0.01 if op in ("Sqrt", "Log") else -6, 6)
    names = {"LeakyRelu": ["alpha"], "Elu": ["alpha"], "HardSigmoid": ["alpha", "beta"]}.get(op, [])
    attrs = {name: r.maybe(r.uniform(0, 2)) for name in names}
    if op == "Gelu":
        attrs["approximate"] = r.maybe(r.choice(["none", "tanh"]))
    if op == "Clip" and opset >= 11:
        return Node(op, opset, [x, r.maybe(r.array([], dtype)), r.maybe(r.array([], dtype))])
    if op == "Clip":
        attrs = {"min": r.maybe(r.uniform(-4, 0)), "max": r.maybe(r.uniform(0, 4))}
    return Node(op, opset, [x], attrs)


def normalization(r: Draw) -> Node:
    op = r.choice(["BatchNormalization", "LayerNormalization", "LpNormalization", "LRN"])
    opset, dtype = r.opset(17 if op == "LayerNormalization" else 7), r.float_type()
    x = r.array(r.shape(4 if op == "LRN" else 2), dtype)
    attrs = {"epsilon": r.maybe(r.uniform(1e-4, 0.1))}
    axis = r.maybe(r.axis(x.ndim, 11))
    if op == "BatchNormalization":
        gamma, beta, mean = (r.array(x.shape[1:2], dtype) for _ in range(3))
        return Node(op, opset, [x, gamma, beta, mean, r.array(x.shape[1:2], dtype, 0.1, 3)], attrs)
    if op == "LayerNormalization":
        gamma, beta = (r.array(x.shape[-1 if axis is None else axis :], dtype) for _ in range(2))
        return Node(op, opset, [x, gamma, r.maybe(beta)], attrs | {"axis": axis}, r.choice([1, 3]))
    if op == "LpNormalization":
        return Node(op, opset, [x], {"axis": axis, "p": r.maybe(r.randint(1, 2))})
    attrs = {name: r.maybe(r.uniform(0.1, 2)) for name in ("alpha", "beta", "bias")}
    return Node(op, opset, [x], attrs | {"size": r.choice([1, 3, 5])})


def mean(r: Draw) -> Node:
    opset, dtype = r.opset(), r.choice([r.float_type(), r.float_type(), "float64", "int32"])
    x = r.array(r.shape(1), dtype, -50, 50)
    chosen = r.sample(range(x.ndim), r.randint(0, x.ndim))
    axes = [axis - x.ndim if opset >= 11 and r.flip() else axis for axis in chosen]
    attrs = {"keepdims": r.maybe(r.randint(0, 1))}
    if opset < 18:
        return Node("ReduceMean", opset, [x], attrs | {"axes": axes or None})
    attrs["noop_with_empty_axes"] = r.maybe(1)
    return Node("ReduceMean", opset, [x, int64(axes) if axes or r.flip() else None], attrs)


def resize(r: Draw) -> Node:
    opset, mode = r.opset(10), r.choice(["nearest", "linear", "cubic"])
    x = r.array([1, r.randint(1, 2), *r.ints(2, 2, 7)], "float32")
    scales = np.array(
        [1, 1, *(r.choice([0.5, 2, 3, r.uniform(0.5, 3)]) for _ in range(2))], "float32"
    )
    if opset == 10:
        return Node(
            "Resize", opset, [x, scales], {"mode": r.maybe(r.choice(["nearest", "linear"]))}
        )
    coordinates = [
        "half_pixel",
        "pytorch_half_pixel",
        "align_corners",
        "asymmetric",
        "tf_crop_and_resize",
    ]
    coordinates += ["half_pixel_symmetric"] * (opset >= 19) + ["tf_half_pixel_for_nn"] * (
        opset < 13
    )
    attrs: dict[str, Any] = {"mode": mode, "coordinate_transformation_mode": r.choice(coordinates)}
    if mode == "nearest":
        attrs["nearest_mode"] = r.maybe(r.choice(["round_prefer_ceil", "floor", "ceil"]))
    if mode == "cubic":
        attrs |= {"cubic_coeff_a": r.maybe(-0.5), "exclude_outside": r.maybe(1)}
    if mode != "nearest" and opset >= 18:
        attrs["antialias"] = r.maybe(1)
    first = 2 if opset >= 18 and r.flip() else 0
    attrs["axes"] = [2, 3] if first else None
    absent = None if opset >= 13 else np.zeros(0, "float32")
    roi = absent
    if crop := attrs["coordinate_transformation_mode"] == "tf_crop_and_resize":
        starts, ends = (
            [0, 0, *r.array([2], float, -0.2, 0.4)],
            [1, 1, *r.array([2], float, 0.6, 1.2)],
        )
        roi = np.array(starts[first:] + ends[first:], "float32")
        attrs["extrapolation_value"] = r.maybe(r.uniform(-9, 9))
    if not crop and r.flip():
        return Node("Resize", opset, [x, roi, scales[first:]], attrs)
    if first and not crop:
        attrs["keep_aspect_ratio_policy"] = r.maybe(r.choice(["not_larger", "not_smaller"]))
    sizes = [*x.shape[:2], *r.ints(2, 3 if first else 1, 14)]
    return Node("Resize", opset, [x, roi, absent, int64(sizes[first:])], attrs)


def pad(r: Draw, x: Array, opset: int) -> Node:
    mode = r.choice(["constant", "reflect", "edge"] + ["wrap"] * (opset >= 19))
    axes = r.maybe(r.sample(range(x.ndim), r.randint(1, x.ndim))) if opset >= 18 else None
    sizes = [x.shape[axis] for axis in axes or range(x.ndim)] * 2
    # ONNX Runtime reads outside the input to wrap more than once.
    most = [{"reflect": n - 1, "wrap": n}.get(mode, 3) for n in sizes]
    pads = [r.randint(-(mode == "constant" and n > 2), m) for n, m in zip(sizes, most, strict=True)]
    value = r.maybe(r.array([], x.dtype)) if mode == "constant" else None
    if opset >= 11:
        inputs = [x, int64(pads), value] + ([int64(axes)] if axes else [])
        return Node("Pad", opset, inputs, {"mode": mode})
    attrs = {"mode": mode, "pads": pads, "value": None if value is None else float(value)}
    return Node("Pad", opset, [x], attrs)


def split(r: Draw, x: Array, opset: int) -> Node:
    axis, parts = r.axis(x.ndim, opset), r.ints(r.randint(1, 3), 1, 3)
    given, shape = r.flip(), list(x.shape)
    shape[axis] = sum(parts) if given else 3 * len(parts) - (opset >= 18 and r.flip())
    inputs, attrs = [r.array(shape, x.dtype)], dict[str, Any](axis=axis)
    if given and opset >= 13:
        inputs.append(int64(parts))
    elif given:
        attrs["split"] = parts
    elif opset >= 18:
        attrs["num_outputs"] = len(parts)
    return Node("Split", opset, inputs, attrs, len(parts))


def layout(r: Draw) -> Node:
    op = r.choice(["Concat", "Split", "Reshape", "Flatten", "Transpose", "Pad", "Pad", "Identity"])
    opset = r.opset()
    dtype = r.choice(["float32", "float64", "int32", "int8"] if opset >= 13 else ["float32"])
    x = r.array(r.shape(1), dtype, -99, 99)
    axis = r.axis(x.ndim, opset)
    if op in ("Pad", "Split"):
        return (pad if op == "Pad" else split)(r, x, opset)
    if op == "Concat":
        others = [np.take(x + 1, [0] * r.randint(0, 3), axis) for _ in range(r.randint(0, 3))]
        return Node(op, opset, [x, *others], {"axis": axis})
    if op == "Reshape":
        shape = r.sample([*x.shape, 1], x.ndim + 1)
        shape = [0 if x.shape[i : i + 1] == (n,) and r.flip() else n for i, n in enumerate(shape)]
        if r.flip():
            shape[r.randrange(len(shape))] = -1
        return Node(op, opset, [x, int64(shape)])
    if op == "Flatten":
        return Node(op, opset, [x], {"axis": r.maybe(r.choice([axis, x.ndim]))})
    perm = r.maybe(r.sample(range(x.ndim), x.ndim)) if op == "Transpose" else None
    return Node(op, opset, [x], {"perm": perm})


def cast(r: Draw) -> Node:
    types = [
        "bool",
        "int8",
        "uint8",
        "int16",
        "uint16",
        "int32",
        "int64",
        "float16",
        "float32",
        "float64",
    ]
    source, target = r.choice(types), r.choice(types)
    # A float outside an integer type has no defined result; an integer wraps.
    low, high = (0 if target[0] == "u" else -120, 120) if "int" in target else (-6e4, 6e4)
    if "float" in source:
        x = r.array(r.shape(), source, low, high)
    else:
        x = r.array(r.shape(), "int64", -6e4, 6e4) * r.randint(0, 9) // 9
        x = np.asarray(x).astype(source)
    return Node("Cast", r.opset(), [x], {"to": helper.np_dtype_to_tensor_dtype(np.dtype(target))})


def quantization(r: Draw) -> Node:
    opset, shape = r.choice([10, 13, 19, 21, 21, 23]), r.shape(1)
    dtype = r.choice(["uint8", "int8"] + ["int16", "uint16"] * (opset >= 21))
    axis, attrs = r.axis(len(shape), 11), {}
    parameters: list[int] = []
    if opset >= 13 and r.flip():
        parameters, attrs["axis"] = [shape[axis]], axis
        if opset >= 21 and shape[axis] > 1 and len(shape) > 1 and r.flip():
            parameters, attrs["block_size"] = list(shape), r.randint(1, shape[axis] - 1)
            parameters[axis] = -(-shape[axis] // attrs["block_size"])
    scale, zp = r.scale(parameters), r.whole(parameters, dtype)
    if r.flip():
        return Node("DequantizeLinear", opset, [r.whole(shape, dtype), scale, r.maybe(zp)], attrs)
    x = r.array(shape, "float32")
    if r.flip():  # ties
        x, scale = np.round(x * 8) / 8, np.full(parameters, 0.25, "float32")
    return Node("QuantizeLinear", opset, [x, scale, r.maybe(zp)], attrs)


def lstm(r: Draw) -> Node:
    direction = r.choice(["forward", "reverse", "bidirectional"])
    ways, (steps, batch, size, cells) = 1 + (direction == "bidirectional"), r.ints(4, 1, 4)

    def values(*shape: int) -> Array:
        return r.array(shape, "float32", -1, 1)

    inputs = [
        values(steps, batch, size),
        values(ways, 4 * cells, size),
        values(ways, 4 * cells, cells),
    ]
    inputs += [
        r.maybe(values(ways, 8 * cells)),
        r.maybe(np.array(r.ints(batch, 1, steps), "int32")),
    ]
    inputs += [r.maybe(values(ways, batch, cells)) for _ in range(2)]
    inputs += [r.maybe(values(ways, 3 * cells))]
    attrs = {"direction": direction, "hidden_size": cells, "input_forget": r.maybe(1)}
    attrs["clip"] = r.maybe(r.uniform(0.3, 2))
    if r.flip():
        attrs["activations"] = r.choices(["Sigmoid", "Tanh", "Relu", "Softsign"], k=3 * ways)
    return Node("LSTM", r.opset(), inputs, attrs, r.randint(1, 3))


FAMILIES: list[Callable[[Draw], Node]] = [
    pooling,
    convolution,
    transposed_convolution,
    integer_convolution,
    matrices,
    integer_matrices,
    softmax,
    arithmetic,
    functions,
    normalization,
    mean,
    resize,
    layout,
    cast,
    quantization,
    lstm,
]
