"""Write Arm NN's results on random layers as cases. Usage: armnn_layers.py FOLDER COUNT EXTRAS

FOLDER/bounded leaves the rounding open. FOLDER/near names Arm NN's, and has a fixed tolerance.
"""

import json
import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pyarmnn as ann
from armnn_driver import Array, Extras, Operand, describe, run


class Draw(Random):
    quantized: bool
    extras: Extras

    def flip(self) -> bool:
        return self.random() < 0.5

    def ints(self, count: int, low: int, high: int) -> list[int]:
        return [self.randint(low, high) for _ in range(count)]

    def shape(self, least_rank: int = 1) -> list[int]:
        return self.ints(self.randint(least_rank, 4), 1, 5)

    def real(self, low: float, high: float) -> float:
        return float(np.float32(self.uniform(low, high)))

    def floats(self, shape: Sequence[int], low: float = -4, high: float = 4) -> Operand:
        values = np.random.default_rng(self.getrandbits(32)).uniform(low, high, shape)
        return Operand(values.astype("float32"))

    def operand(self, shape: Sequence[int], low: float = -4, high: float = 4) -> Operand:
        """Values from low to high. A third of the scales are powers of two, which make ties."""
        x = self.floats(shape, low, high)
        if not self.quantized:
            return x
        scale = self.real(1, 1.5) * (max(high, 0) - min(low, 0)) / 255
        scale = (
            2.0 ** math.ceil(math.log2(scale))
            if self.random() < 1 / 3
            else float(np.float32(scale))
        )
        zp = round(-min(low, 0) / scale)
        return Operand(np.clip(np.round(x.values / scale) + zp, 0, 255).astype("uint8"), scale, zp)

    def bias(self, count: int, x: Operand, w: Operand) -> Operand:
        if not x.scale or not w.scale:
            return self.floats([count])
        return Operand(self.floats([count], -9000, 9000).values.astype("int32"), x.scale * w.scale)

    def layout(self) -> "Layout":
        return Layout(self.choice(["NCHW", "NHWC"]))


@dataclass
class Layout:
    name: str

    @property
    def code(self) -> Any:
        return getattr(ann, f"DataLayout_{self.name}")

    @property
    def channels(self) -> int:
        return self.name.index("C")

    def shape(self, batch: int, channels: int, sizes: Sequence[int]) -> list[int]:
        return [batch, channels, *sizes] if self.name == "NCHW" else [batch, *sizes, channels]


def literal(values: Any, dtype: str | None = None) -> dict[str, Any]:
    array = np.asarray(values, dtype)
    return {"dtype": array.dtype.name, "shape": list(array.shape), "data": array.ravel().tolist()}


@dataclass
class Case:
    op: str
    attrs: dict[str, Any]
    inputs: dict[str, Any]  # each an Operand, a list of them, or a literal
    outputs: dict[str, Any]
    moves: bool = False  # it copies elements, so it takes no scales and must be exact
    rounding: dict[str, str] = field(
        default_factory=lambda: {"requantize": "FLOAT", "ties": "AWAY"}
    )

    def spell(self, near: bool) -> dict[str, Any]:
        def tensors(operands: dict[str, Any]) -> dict[str, Any]:
            return {name: tensor(x) for name, x in operands.items()}

        def tensor(x: Any) -> Any:
            if isinstance(x, list):
                return list(map(tensor, x))
            return literal(x.values) if isinstance(x, Operand) else x

        parameters: dict[str, Any] = {}
        for name, given in ({} if self.moves else self.inputs | self.outputs).items():
            parts = given if isinstance(given, list) else [given]
            if isinstance(parts[0], Operand) and parts[0].values.dtype == np.uint8:
                shape = [len(parts)] if isinstance(given, list) else []
                parameters[f"{name}_scale"] = literal(
                    np.reshape([x.scale for x in parts], shape), "float32"
                )
                parameters[f"{name}_zp"] = literal(
                    np.reshape([x.zp for x in parts], shape), "uint8"
                )
        case = {
            "op": f"nn.{self.op}",
            "attrs": self.attrs,
            "inputs": tensors(self.inputs) | parameters,
        }
        case["outputs"] = tensors(self.outputs)
        if near and "output_scale" in parameters:
            return case | {"attrs": self.attrs | self.rounding, "tolerance": {"atol": 1}}
        return case | (
            {"tolerance": "exact" if self.moves else {"rtol": 2e-5, "atol": 2e-5}} if near else {}
        )


def movement(stride: list[int], pad: list[int], layout: Layout) -> dict[str, Any]:
    names = ["StrideY", "StrideX", "PadTop", "PadBottom", "PadLeft", "PadRight", "DataLayout"]
    return dict(zip(names, [*stride, *pad, layout.code], strict=True))


def pooling(r: Draw) -> Case:
    kind, layout, ceil, pads_count = (
        r.choice(["Max", "Average", "L2"]),
        r.layout(),
        r.flip(),
        r.flip(),
    )
    kernel, stride, (n, c) = r.ints(2, 1, 4), r.ints(2, 1, 3), r.ints(2, 1, 3)
    pad = [r.randrange(k) for k in kernel for _ in range(2)]  # no window is all padding
    sizes, counts = [k + r.randint(0, 5) for k in kernel], []
    for size, k, s, before, after in zip(sizes, kernel, stride, pad[::2], pad[1::2], strict=True):
        steps = (math.ceil if ceil else math.floor)((size + before + after - k) / s)
        counts.append(steps + (steps * s < size + before))
    x = r.operand(layout.shape(n, c, sizes))
    y = (x if r.flip() else r.operand([1])).blank(layout.shape(n, c, counts))
    descriptor = describe(
        "Pooling2d",
        PoolType=getattr(ann, f"PoolingAlgorithm_{kind}"),
        PoolHeight=kernel[0],
        PoolWidth=kernel[1],
        OutputShapeRounding=ann.OutputShapeRounding_Ceiling
        if ceil
        else ann.OutputShapeRounding_Floor,
        PaddingMethod=ann.PaddingMethod_IgnoreValue if pads_count else ann.PaddingMethod_Exclude,
        **movement(stride, pad, layout),
    )
    run("Pooling2d", [descriptor], [x], y)
    attrs = {"kind": kind, "layout": layout.name, "ceil_mode": ceil, "last_window": "DROP"}
    attrs |= {"kernel": kernel, "stride": stride, "pad": pad}
    attrs["divisor"] = "INCLUDE_PAD" if pads_count else "EXCLUDE_PAD"
    return Case("pool", attrs, {"input": x}, {"output": y})


def with_weights(
    r: Draw, layer: str, members: dict[str, Any], x: Operand, w: Operand, y: Operand, channels: int
) -> dict[str, Any]:
    constants = {"weight": w} | ({"bias": r.bias(channels, x, w)} if r.flip() else {})
    descriptor = describe(layer, BiasEnabled="bias" in constants, **members)
    run(layer, [descriptor, *(c.constant() for c in constants.values())], [x], y)
    return {"input": x} | constants


def convolution(r: Draw, depthwise: bool = False) -> Case:
    layout, kernel, stride, dilation = r.layout(), r.ints(2, 1, 3), r.ints(2, 1, 3), r.ints(2, 1, 2)
    pad, (n, c, m) = r.ints(4, 0, 2), r.ints(3, 1, 3)
    spans = [(k - 1) * d + 1 for k, d in zip(kernel, dilation, strict=True)]
    sizes = [span + r.randint(0, 4) for span in spans]
    counts = [
        (sizes[i] + pad[2 * i] + pad[2 * i + 1] - spans[i]) // stride[i] + 1 for i in range(2)
    ]
    x, channels = r.operand(layout.shape(n, c, sizes)), c * m if depthwise else m
    w = r.operand([m, c, *kernel] if depthwise else layout.shape(m, c, kernel), -1, 1)
    y = r.operand(layout.shape(n, channels, counts), -12, 12)
    members = {"DilationY": dilation[0], "DilationX": dilation[1]} | movement(stride, pad, layout)
    inputs = with_weights(r, "Depthwise" * depthwise + "Convolution2d", members, x, w, y, channels)
    attrs: dict[str, Any] = {
        "layout": layout.name,
        "stride": stride,
        "dilation": dilation,
        "pad": pad,
    }
    attrs["weight_layout"] = "MIHW" if depthwise else "OIHW" if layout.name == "NCHW" else "OHWI"
    return Case("conv", attrs | {"groups": c if depthwise else 1}, inputs, {"output": y})


def depthwise_convolution(r: Draw) -> Case:
    return convolution(r, depthwise=True)


def transposed_convolution(r: Draw) -> Case:
    layout, kernel, stride, (c, m) = r.layout(), r.ints(2, 1, 4), r.ints(2, 1, 3), r.ints(2, 1, 3)
    n = 1  # Arm NN divides the number of output channels by the batch size
    sizes, pad = r.ints(2, 1, 5), [r.randint(0, (k - 1) // 2) for k in kernel for _ in range(2)]
    counts = [
        (sizes[i] - 1) * stride[i] + kernel[i] - pad[2 * i] - pad[2 * i + 1] for i in range(2)
    ]
    x, w = r.operand(layout.shape(n, c, sizes)), r.operand(layout.shape(m, c, kernel), -1, 1)
    y = r.operand(layout.shape(n, m, counts), -12, 12)
    inputs = with_weights(r, "TransposeConvolution2d", movement(stride, pad, layout), x, w, y, m)
    attrs = {"layout": layout.name, "stride": stride, "pad": pad}
    attrs["weight_layout"] = "OIHW" if layout.name == "NCHW" else "OHWI"
    return Case("conv_transpose", attrs, inputs, {"output": y})


def fully_connected(r: Draw) -> Case:
    x, count, transposed = r.operand(r.ints(r.choice([2, 4]), 1, 4)), r.randint(1, 6), r.flip()
    features = math.prod(x.shape[1:])
    w = r.operand([count, features] if transposed else [features, count], -1, 1)
    y = r.operand([x.shape[0], count], -12, 12)
    inputs = with_weights(
        r, "FullyConnected", {"TransposeWeightMatrix": transposed}, x, w, y, count
    )
    return Case(
        "fully_connected", {"weight_layout": "OI" if transposed else "IO"}, inputs, {"output": y}
    )


def arithmetic(r: Draw) -> Case:
    layer = r.choice(
        ["Addition", "Subtraction", "Multiplication", "Division", "Minimum", "Maximum"]
    )
    shape = r.shape()
    a = r.operand([r.choice([n, n, 1]) for n in shape])
    b = r.operand([r.choice([n, n, 1]) for n in shape], 0.2 if layer == "Division" else -4)
    y = r.operand(np.broadcast_shapes(a.shape, b.shape), -9, 9)
    run(layer, [], [a, b], y)
    return Case(layer[:3].lower(), {}, {"input1": a, "input2": b}, {"output": y})


def activation(r: Draw) -> Case:
    a, b = r.real(0, 3), r.real(-3, 0)
    functions: dict[str, tuple[str, dict[str, Any]]] = {
        "Linear": ("linear", {"alpha": a, "beta": b}),
        "Sigmoid": ("sigmoid", {}),
        "TanH": ("tanh", {"alpha": a, "beta": b}),
        "ReLu": ("relu", {}),
        "BoundedReLu": ("clip", {"max_val": a, "min_val": b}),
        "SoftReLu": ("softplus", {}),
        "LeakyReLu": ("leaky_relu", {"alpha": a}),
        "Abs": ("abs", {}),
        "Sqrt": ("sqrt", {}),
        "Square": ("square", {}),
    }
    name = r.choice(list(functions))
    x = r.operand(r.shape(), 0 if name == "Sqrt" else -10, 10)
    y = r.operand(x.shape, -6, 9)
    code = getattr(ann, f"ActivationFunction_{name}")
    run("Activation", [describe("Activation", Function=code, A=a, B=b)], [x], y)
    return Case(*functions[name], {"input": x}, {"output": y})


def softmax(r: Draw) -> Case:
    x, beta = r.operand(r.shape()), r.real(0.1, 3)
    axis = r.randrange(-len(x.shape), len(x.shape))
    y = Operand(x.values, 1 / 256 if r.quantized else None)
    run("Softmax", [describe("Softmax", Beta=beta, Axis=axis)], [x], y)
    return Case("softmax", {"beta": beta, "axis": axis}, {"input": x}, {"output": y})


def batch_normalization(r: Draw) -> Case:
    layout, x, epsilon = r.layout(), r.operand(r.shape(4)), r.real(1e-4, 0.1)
    y, channels = r.operand(x.shape, -20, 20), [x.shape[layout.channels]]
    given = {"mean": r.operand(channels), "variance": r.operand(channels, 0.1, 3)}
    given |= {"beta": r.operand(channels), "gamma": r.operand(channels)}
    descriptor = describe("BatchNormalization", Eps=epsilon, DataLayout=layout.code)
    run("BatchNormalization", [descriptor, *(c.constant() for c in given.values())], [x], y)
    attrs = {"axis": layout.channels, "epsilon": epsilon}
    return Case("batch_norm", attrs, {"input": x} | given, {"output": y})


def l2_normalization(r: Draw) -> Case:
    layout, x, epsilon = r.layout(), r.operand(r.shape(4)), r.choice([1e-12, r.real(0.1, 9)])
    y = r.operand(x.shape, -1, 1)
    run(
        "L2Normalization",
        [describe("L2Normalization", Eps=epsilon, DataLayout=layout.code)],
        [x],
        y,
    )
    return Case(
        "lp_norm", {"axis": layout.channels, "epsilon": epsilon}, {"input": x}, {"output": y}
    )


def local_response_normalization(r: Draw) -> Case:
    within, size, (alpha, beta, k) = r.flip(), r.randint(1, 5), (r.real(0.2, 2) for _ in range(3))
    layout = Layout("NCHW") if within else r.layout()  # Arm NN ignores the layout of Within
    x = r.operand(r.shape(4))
    y = x.blank(x.shape)  # and it quantizes the output as the input is
    channel = getattr(ann, "NormalizationAlgorithmChannel_" + ("Within" if within else "Across"))
    members = {"NormChannelType": channel, "NormSize": size, "Alpha": alpha, "Beta": beta, "K": k}
    run("Normalization", [describe("Normalization", DataLayout=layout.code, **members)], [x], y)
    attrs = {"within_channel": within, "even_size": "BOTH", "layout": layout.name}
    attrs |= {"size": size, "alpha": alpha, "beta": beta, "bias": k, "divide_alpha": False}
    return Case("lrn", attrs, {"input": x}, {"output": y})


def mean(r: Draw) -> Case:
    x = r.operand(r.shape())
    axes = sorted(r.sample(range(len(x.shape)), r.randint(1, len(x.shape))))
    keep = r.flip() or len(axes) == len(x.shape)  # Arm NN has no rank 0
    y = r.operand(x.values.sum(tuple(axes), keepdims=keep).shape)
    run("Mean", [ann.MeanDescriptor(axes, keep)], [x], y)
    return Case(
        "mean", {"keep_dims": keep}, {"input": x, "axes": literal(axes, "int64")}, {"output": y}
    )


def resize(r: Draw) -> Case:
    layout, (n, c), sizes = r.layout(), r.ints(2, 1, 2), r.ints(2, 1, 12)
    linear, coordinates = r.random() < 0.7, r.choice(["ASYMMETRIC", "ALIGN_CORNERS", "HALF_PIXEL"])
    x = r.operand(layout.shape(n, c, r.ints(2, 1, 8)))
    y = x.blank(layout.shape(n, c, sizes))
    descriptor = describe(
        "Resize",
        Method=ann.ResizeMethod_Bilinear if linear else ann.ResizeMethod_NearestNeighbor,
        TargetHeight=sizes[0],
        TargetWidth=sizes[1],
        AlignCorners=coordinates == "ALIGN_CORNERS",
        HalfPixelCenters=coordinates == "HALF_PIXEL",
        DataLayout=layout.code,
    )
    run("Resize", [descriptor], [x], y)
    attrs = {"mode": "LINEAR" if linear else "NEAREST", "coordinates": coordinates}
    if not linear:
        attrs["nearest_mode"] = "FLOOR" if coordinates == "ASYMMETRIC" else "ROUND_PREFER_CEIL"
    return Case("resize", attrs, {"input": x, "sizes": literal(y.shape, "int64")}, {"output": y})


def views(r: Draw) -> tuple[int, list[int], list[list[int]], list[list[int]]]:
    """An axis, a shape, and the origins and shapes of boxes that fill it along that axis."""
    shape, lengths = r.shape(), r.ints(r.randint(1, 3), 1, 3)
    axis = r.randrange(len(shape))
    shape[axis] = sum(lengths)
    origins = [
        [sum(lengths[:v]) * (i == axis) for i in range(len(shape))] for v in range(len(lengths))
    ]
    return axis, shape, origins, [[*shape[:axis], n, *shape[axis + 1 :]] for n in lengths]


def place(descriptor: Any, origins: list[list[int]]) -> Any:
    for view, origin in enumerate(origins):
        for axis, start in enumerate(origin):
            descriptor.SetViewOriginCoord(view, axis, start)
    return descriptor


def merger(r: Draw) -> Case:
    axis, shape, origins, shapes = views(r)
    xs, y = list(map(r.operand, shapes)), r.operand(shape)
    descriptor = place(ann.ConcatDescriptor(len(xs), len(shape)), origins)
    descriptor.SetConcatAxis(axis)
    run("Concat", [descriptor], xs, y)
    if r.flip():
        return Case("concat", {"axis": axis}, {"input1": xs}, {"output": y})
    return Case("merger", {"origins": np.ravel(origins).tolist()}, {"input1": xs}, {"output": y})


def splitter(r: Draw) -> Case:
    axis, shape, origins, shapes = views(r)
    x = r.operand(shape)
    ys = list(map(x.blank, shapes))
    descriptor = place(ann.SplitterDescriptor(len(ys), len(shape)), origins)
    for view, sizes in enumerate(shapes):
        for i, size in enumerate(sizes):
            descriptor.SetViewSize(view, i, size)
    run("Splitter", [descriptor], [x], *ys)
    if r.flip():
        inputs = {"input": x, "sizes": literal([sizes[axis] for sizes in shapes], "int64")}
        return Case("split", {"axis": axis}, inputs, {"output": ys}, moves=True)
    attrs = {"origins": np.ravel(origins).tolist(), "sizes": np.ravel(shapes).tolist()}
    return Case("splitter", attrs, {"input": x}, {"output": ys}, moves=True)


def permutation(r: Draw) -> Case:
    x, op = r.operand(r.shape()), r.choice(["permute", "transpose"])
    perms = r.sample(range(len(x.shape)), len(x.shape))
    if op == "transpose":
        y = x.blank([x.shape[axis] for axis in perms])
        r.extras.transpose(perms, x, y)
    else:
        y = x.blank([x.shape[perms.index(axis)] for axis in range(len(perms))])
        run("Permute", [ann.PermuteDescriptor(ann.PermutationVector(tuple(perms)))], [x], y)
    return Case(op, {"perms": perms}, {"input": x}, {"output": y}, moves=True)


def reshape_and_constant(r: Draw) -> Case:
    x = r.operand(r.shape())
    if r.flip():
        y = x.blank(x.shape)
        run("Constant", [x.constant()], [], y)
        return Case("constant", {"values": literal(x.values)}, {}, {"output": y}, moves=True)
    y = x.blank([*r.sample(x.shape[2:], len(x.shape[2:])), math.prod(x.shape[:2])])
    run("Reshape", [ann.ReshapeDescriptor(ann.TensorShape(y.values.shape))], [x], y)
    inputs = {"input": x, "shape": literal(y.shape, "int64")}
    return Case("reshape", {}, inputs, {"output": y}, moves=True)


def pad(r: Draw) -> Case:
    x, value = r.operand(r.shape()), float(r.randint(0, 255))
    before, after = r.ints(len(x.shape), 0, 2), r.ints(len(x.shape), 0, 2)
    y = x.blank(np.sum([before, x.shape, after], 0))
    run("Pad", [ann.PadDescriptor(list(zip(before, after, strict=True)), value)], [x], y)
    inputs = {"input": x, "pads": literal(before + after, "int64")}
    return Case("pad", {"value": value}, inputs, {"output": y}, moves=True)


def floor(r: Draw) -> Case:
    x = r.operand(r.shape())
    y = x.blank(x.shape)
    run("Floor", [], [x], y)
    return Case("floor", {}, {"input": x}, {"output": y})


def conversion(r: Draw) -> Case:
    if not r.quantized:
        wide = r.floats([40], -2, 2).values * np.float32(2.0 ** r.randint(-26, 16))
        wide[::2] = (wide[::2].view("uint32") & 0xFFFFE000 | 0x1000).view("float32")  # ties
        values: Array = wide if r.flip() else r.extras.convert(wide)
        outputs = {"output": Operand(r.extras.convert(values))}
        return Case("cast", {"ties": "AWAY"}, {"input": Operand(values)}, outputs, moves=True)
    q = r.operand(r.shape())
    x = r.floats(q.shape, -6, 6)
    if r.flip():
        run("Dequantize", [], [q], x)
        return Case("dequantize", {}, {"input": q}, {"output": x})
    x.values = np.round(x.values * 64) / 64
    run("Quantize", [], [x], q)
    return Case("quantize", {"ties": "AWAY"}, {"input": x}, {"output": q}, rounding={})


def lstm(r: Draw) -> Case:
    (n, size, cells), cifg, peephole, projection = r.ints(3, 1, 5), r.flip(), r.flip(), r.flip()
    width = r.randint(1, 5) if projection else cells
    wanted: dict[str, tuple[str, list[int]]] = {}
    for gate in ["Forget", "Cell", "Output"] + ["Input"] * (not cifg):
        letter = gate[0].lower()
        wanted[f"weight_{letter}"] = (f"InputTo{gate}Weights", [cells, size])
        wanted[f"recurrence_{letter}"] = (f"RecurrentTo{gate}Weights", [cells, width])
        wanted[f"bias_{letter}"] = ("CellBias" if gate == "Cell" else f"{gate}GateBias", [cells])
        if peephole and gate != "Cell":
            wanted[f"peephole_{letter}"] = (f"CellTo{gate}Weights", [cells])
    if projection:  # without a bias, Arm NN adds to what the output held
        wanted["projection"] = ("ProjectionWeights", [width, cells])
        wanted["projection_bias"] = ("ProjectionBias", [width])
    given = {name: r.floats(shape, -1, 1) for name, (_, shape) in wanted.items()}
    constants, params = {name: x.constant() for name, x in given.items()}, ann.LstmInputParams()
    for name, (member, _) in wanted.items():
        setattr(params, f"m_{member}", constants[name])
    code, function = r.choice([(1, "RELU"), (3, "RELU6"), (4, "TANH"), (6, "SIGMOID")])
    cell_clip, projection_clip = (
        r.choice([0, r.real(0.2, 2)]),
        r.choice([0, r.real(0.2, 2)]) * projection,
    )
    descriptor = describe(
        "Lstm",
        ActivationFunc=code,
        CifgEnabled=cifg,
        PeepholeEnabled=peephole,
        ProjectionEnabled=projection,
        ClippingThresCell=cell_clip,
        ClippingThresProj=projection_clip,
    )
    state = {
        "input": r.floats([n, size]),
        "hidden": r.floats([n, width]),
        "cell": r.floats([n, cells]),
    }
    scratch, hidden, cell, y = (r.floats([n, k]) for k in (cells * (4 - cifg), width, cells, width))
    run("Lstm", [descriptor, params], list(state.values()), scratch, hidden, cell, y)
    attrs = {
        "coupling": "INPUT_FROM_FORGET" if cifg else "NONE",
        "activations": ["SIGMOID", function, function],
    }
    clips = {"cell_clip": cell_clip, "projection_clip": projection_clip}
    return Case("lstm_cell", attrs | clips, state | given, {"output": y, "cell_out": cell})


FAMILIES: list[Callable[[Draw], Case]] = [
    pooling,
    convolution,
    depthwise_convolution,
    transposed_convolution,
    fully_connected,
    arithmetic,
    activation,
    softmax,
    batch_normalization,
    l2_normalization,
    local_response_normalization,
    mean,
    resize,
    merger,
    splitter,
    permutation,
    reshape_and_constant,
    pad,
    floor,
    conversion,
    lstm,
]
FLOAT_ONLY = [floor, lstm]


def main(folder: Path, count: int, extras: Extras) -> None:
    for family in FAMILIES:
        for kind in ["float"] if family in FLOAT_ONLY else ["float", "uint8"]:
            cases = {}
            for i in range(count):
                name = f"{family.__name__}-{kind}-{i}"
                r = Draw(name)
                r.quantized, r.extras = kind == "uint8", extras
                cases[name] = family(r)
            for part in ("bounded", "near"):
                spelt = [
                    {"name": name} | case.spell(part == "near") for name, case in cases.items()
                ]
                text = (
                    json.dumps({"cases": spelt}).replace("Infinity", ".inf").replace("NaN", ".nan")
                )
                (folder / part).mkdir(exist_ok=True)
                (folder / part / f"{family.__name__}-{kind}.yaml").write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), Extras(sys.argv[3]))
