"""Network-sized single layers, each as a TOSA graph and as the nearest ONNX model."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from onnx import helper, numpy_helper
from tosa_tools import tosa_serializer as ts

Array = Any
Shape = tuple[int, ...]
TOSA_TYPES = {
    "float32": ts.DType.FP32,
    "float16": ts.DType.FP16,
    "int8": ts.DType.INT8,
    "int32": ts.DType.INT32,
}
ZERO = np.zeros(1, "float32")


@dataclass(frozen=True)
class Layer:
    tosa: bytes
    input: Array
    onnx: bytes
    onnx_input: Array

    def write(self, folder: Path, **desc: Any) -> Path:
        """Write a TOSA test folder, whose input is x and whose output is y."""
        folder.mkdir(parents=True)
        (folder / "model.tosa").write_bytes(self.tosa)
        np.save(folder / "x.npy", self.input)
        desc |= {"tosa_file": "model.tosa", "ifm_name": ["x"], "ifm_file": ["x.npy"]}
        desc |= {"ofm_name": ["y"], "ofm_file": ["y.npy"]}
        (folder / "desc.json").write_text(json.dumps(desc))
        return folder


def random(shape: Shape, dtype: str, low: int = -127, high: int = 128) -> Array:
    rng = np.random.default_rng(shape)
    values = rng.standard_normal(shape) if "float" in dtype else rng.integers(low, high, shape)
    return values.astype(dtype)


def nchw(x: Array) -> Array:
    return x.transpose(0, 3, 1, 2).copy()


def serializer(x: Array) -> Any:
    s = ts.TosaSerializer("", targetMajor=1, targetMinor=0, targetPatch=0, targetDraft=False)
    s.addInputTensor(ts.TosaSerializerTensor("x", list(x.shape), TOSA_TYPES[x.dtype.name]))
    return s


def attribute(name: str, *values: Any) -> Any:
    attr = ts.TosaSerializerAttribute()
    getattr(attr, f"{name}Attribute")(*values)
    return attr


def tosa(op: Any, attr: Any, x: Array, consts: list[Array], shape: Shape, dtype: str) -> bytes:
    s = serializer(x)
    names = [
        s.addConst(list(c.shape), TOSA_TYPES[c.dtype.name], c, f"c{i}").name
        for i, c in enumerate(consts)
    ]
    s.addOutputTensor(s.currRegion.currBasicBlock.addTensor("y", list(shape), TOSA_TYPES[dtype]))
    s.addOperator(op, ["x", *names], ["y"], attr)
    return bytes(s.serialize())


def onnx(op: str, x: Array, consts: list[Array], dtype: str, **attrs: Any) -> tuple[bytes, Array]:
    kind = helper.np_dtype_to_tensor_dtype
    inits = [numpy_helper.from_array(np.asarray(c), f"c{i}") for i, c in enumerate(consts)]
    graph = helper.make_graph(
        [helper.make_node(op, ["x"] + [i.name for i in inits], ["y"], **attrs)],
        op,
        [helper.make_tensor_value_info("x", kind(x.dtype), x.shape)],
        [helper.make_tensor_value_info("y", kind(np.dtype(dtype)), None)],
        inits,
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 19)], ir_version=9)
    return model.SerializeToString(), x


def onnx_conv(x: Array, oihw: Array, bias: Array, **attrs: Any) -> tuple[bytes, Array]:
    """ONNX Runtime's fast kernels are fp32, and uint8 by int8."""
    if x.dtype != "int8":
        consts = [oihw.astype("float32"), bias.astype("float32")]
        return onnx("Conv", nchw(x).astype("float32"), consts, "float32", **attrs)
    one, middle = np.float32(1), np.uint8(128)
    consts = [one, middle, oihw, one, np.int8(0), np.float32(999), middle, bias]
    return onnx("QLinearConv", nchw(x).view("uint8"), consts, "uint8", **attrs)


def conv(dtype: str, size: int, ic: int, oc: int, k: int, stride: int, batch: int = 1) -> Layer:
    """A depthwise one if `oc` is 0."""
    is_int, depthwise, oc = dtype == "int8", oc == 0, oc or ic
    out, before = size // stride, (k - 1) // 2
    after = (out - 1) * stride + k - size - before
    x = random((batch, size, size, ic), dtype)
    w = random((k, k, ic, 1) if depthwise else (oc, k, k, ic), dtype)
    out_dtype = "int32" if is_int else dtype
    bias, zp = random((oc,), out_dtype), np.array([3 if is_int else 0], dtype)
    attr = attribute(
        "DepthwiseConv2d" if depthwise else "Conv2d",
        *([before, after] * 2, [stride] * 2, [1, 1], False),
        ts.DType.INT32 if is_int else ts.DType.FP32,
    )
    op = ts.Op.DEPTHWISE_CONV2D if depthwise else ts.Op.CONV2D
    graph = tosa(op, attr, x, [w, bias, zp, zp * 0], (batch, out, out, oc), out_dtype)
    oihw = w.transpose((2, 3, 0, 1) if depthwise else (0, 3, 1, 2)).copy()
    pads, group = [before, before, after, after], ic if depthwise else 1
    return Layer(graph, x, *onnx_conv(x, oihw, bias, pads=pads, strides=[stride] * 2, group=group))


def transpose_conv() -> Layer:
    x, w = random((1, 32, 32, 128), "float32"), random((64, 4, 4, 128), "float32")
    bias = random((64,), "float32")
    attr = attribute("TransposeConv2d", [-1] * 4, [2, 2], False, ts.DType.FP32)
    graph = tosa(ts.Op.TRANSPOSE_CONV2D, attr, x, [w, bias, ZERO, ZERO], (1, 64, 64, 64), "float32")
    consts = [w.transpose(3, 0, 1, 2).copy(), bias]
    peer = onnx("ConvTranspose", nchw(x), consts, "float32", pads=[1] * 4, strides=[2, 2])
    return Layer(graph, x, *peer)


def pool(average: bool) -> Layer:
    x, shape = random((1, 112, 112, 64), "float32"), (1, 56, 56, 64)
    window = ([3, 3], [2, 2], [1, 0, 1, 0])
    if average:
        attr = attribute("AvgPool2d", *window, ts.DType.FP32)
        graph = tosa(ts.Op.AVG_POOL2D, attr, x, [ZERO, ZERO], shape, "float32")
    else:
        attr = attribute("MaxPool2d", *window, ts.NanPropagationMode.PROPAGATE)
        graph = tosa(ts.Op.MAX_POOL2D, attr, x, [], shape, "float32")
    op = "AveragePool" if average else "MaxPool"
    peer = onnx(op, nchw(x), [], "float32", kernel_shape=[3, 3], strides=[2, 2], pads=[1, 1, 0, 0])
    return Layer(graph, x, *peer)


def matmul() -> Layer:
    x, w = random((1, 128, 768), "float32"), random((1, 768, 768), "float32")
    graph = tosa(ts.Op.MATMUL, attribute("MatMul"), x, [w, ZERO, ZERO], x.shape, "float32")
    return Layer(graph, x, *onnx("MatMul", x, [w[0]], "float32"))


def add(batch: int = 1) -> Layer:
    x, b = random((batch, 112, 112, 64), "float32"), random((1, 1, 1, 64), "float32")
    graph = tosa(ts.Op.ADD, attribute("Add"), x, [b], x.shape, "float32")
    return Layer(graph, x, *onnx("Add", x, [b], "float32"))


def rescale() -> Layer:
    x = random((1, 112, 112, 64), "int32", -30000, 30000)
    consts = [random((64,), "int32", 2**30, 2**31), np.full(64, 38, "int8")]
    consts += [np.zeros(1, "int32"), np.array([-5], "int8")]
    attr = attribute("Rescale", True, ts.RoundingMode.SINGLE_ROUND, True, False, False)
    peer = onnx("QuantizeLinear", x.astype("float32"), [np.float32(256), np.int8(-5)], "int8")
    return Layer(tosa(ts.Op.RESCALE, attr, x, consts, x.shape, "int8"), x, *peer)


def chain(length: int) -> str:
    """A YAML case of additions, each of which takes the one before and the input."""
    lines = [
        "inputs: {t0: {dtype: fp32, shape: [4]}}",
        f"outputs: {{t{length}: {{dtype: fp32}}}}",
        "graph:",
        " nodes:",
    ]
    lines += [
        f" - {{op: tosa.add, inputs: [t{i}, t0], outputs: [t{i + 1}]}}" for i in range(length)
    ]
    return "\n".join(lines)


LAYERS: dict[str, Callable[..., Layer]] = {
    "conv3x3-fp32": partial(conv, "float32", 56, 64, 64, 3, 1),
    "conv3x3-int8": partial(conv, "int8", 56, 64, 64, 3, 1),
    "conv3x3-fp16": partial(conv, "float16", 56, 64, 64, 3, 1),
    "conv1x1-fp32": partial(conv, "float32", 56, 64, 256, 1, 1),
    "conv7x7s2-fp32": partial(conv, "float32", 224, 3, 64, 7, 2),
    "depthwise-fp32": partial(conv, "float32", 112, 32, 0, 3, 1),
    "depthwise-int8": partial(conv, "int8", 112, 32, 0, 3, 1),
    "transpose-conv-fp32": transpose_conv,
    "matmul-fp32": matmul,
    "max-pool-fp32": partial(pool, False),
    "avg-pool-fp32": partial(pool, True),
    "add-fp32": add,
    "rescale-int8": rescale,
}
