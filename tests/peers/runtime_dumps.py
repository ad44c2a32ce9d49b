"""Run an ONNX image network on a CPU runtime, as it comes.

usage: runtime_dumps.py RUNTIME MODEL OUT_DIR INPUT.npy...

For input N, OUT_DIR/N/bare has the output of an ordinary run, and OUT_DIR/N/layers every tensor.
OUT_DIR/compute_type names the type that the runtime says it chose, if that is not the model's own.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
import onnx
import onnxruntime
import openvino
import torch
from onnx import helper, numpy_helper
from torch.nn import functional

Array = np.ndarray[Any, Any]
Runner = Callable[[Array], list[Array]]


def onnx_runtime(model: onnx.ModelProto, out: Path) -> Runner:
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), settings)
    return lambda x: list(session.run(None, {model.graph.input[0].name: x}))


def open_vino(model: onnx.ModelProto, out: Path) -> Runner:
    core = openvino.Core()
    compiled = core.compile_model(core.read_model(model.SerializeToString(), b""), "CPU")
    chosen = compiled.get_property("INFERENCE_PRECISION_HINT")
    if chosen != openvino.Type.f32:
        (out / "compute_type").write_text("bf16" if chosen == openvino.Type.bf16 else "fp16")
    return lambda x: list(compiled(x).to_tuple())


def along(parameter: Any, x: Any, a: Any) -> Any:
    """A scale or zero point, in the shape that spreads it over x."""
    if parameter.numel() == 1:
        return parameter
    return parameter.reshape([-1 if i == a.get("axis", 1) else 1 for i in range(x.dim())])


def quantize(a: Any, x: Any, scale: Any, zero: Any) -> Any:
    ends = torch.iinfo(zero.dtype)
    codes = torch.round(x / along(scale, x, a)) + along(zero, x, a)
    return codes.clamp(ends.min, ends.max).to(zero.dtype)


def dequantize(a: Any, x: Any, scale: Any, zero: Any = None) -> Any:
    return (x.int() - (0 if zero is None else along(zero, x, a).int())) * along(scale, x, a)


# PyTorch's kernel for each operator of these networks. Its convolutions are oneDNN's.
TORCH: dict[str, Callable[..., Any]] = {
    "Conv": lambda a, x, w, b=None: functional.conv2d(
        x, w, b, a["strides"], a["pads"][:2], a["dilations"], a["group"]
    ),
    "MaxPool": lambda a, x: functional.max_pool2d(
        x, a["kernel_shape"], a["strides"], a["pads"][:2]
    ),
    "Gemm": lambda a, x, w, b: functional.linear(x, w if a.get("transB") else w.T, b),
    "ReduceMean": lambda a, x, axes: x.mean(axes.tolist(), keepdim=bool(a.get("keepdims", 1))),
    "Reshape": lambda a, x, shape: x.reshape(shape.tolist()),
    "Relu": lambda a, x: x.relu(),
    "Clip": lambda a, x, low, high: x.clamp(low, high),
    "Add": lambda a, x, y: x + y,
    "QuantizeLinear": quantize,
    "DequantizeLinear": dequantize,
}


def pytorch(model: onnx.ModelProto, out: Path) -> Runner:
    def run(x: Array) -> list[Array]:
        held = {t.name: torch.tensor(numpy_helper.to_array(t)) for t in model.graph.initializer}
        held[model.graph.input[0].name] = torch.tensor(x)
        for node in model.graph.node:
            attrs = {a.name: helper.get_attribute_value(a) for a in node.attribute}
            held[node.output[0]] = TORCH[node.op_type](attrs, *(held[n] for n in node.input if n))
        return [held[port.name].numpy() for port in model.graph.output]

    torch.set_num_threads(1)
    return run


RUNTIMES = {"onnxruntime": onnx_runtime, "openvino": open_vino, "pytorch": pytorch}


def computed_tensors(model: onnx.ModelProto) -> list[str]:
    """Those that depend on the input."""
    names = [model.graph.input[0].name]
    for node in model.graph.node:
        if set(node.input) & set(names):
            names += node.output
    return names[1:]


def main(runtime: str, path: str, out: str, *inputs: str) -> None:
    model = onnx.load(path)
    for kind, names in ("bare", [model.graph.output[0].name]), ("layers", computed_tensors(model)):
        model.graph.ClearField("output")
        model.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
        run = RUNTIMES[runtime](model, Path(out))
        for number, file in enumerate(inputs):
            folder = Path(out, str(number), kind)
            folder.mkdir(parents=True)
            for name, values in zip(names, run(np.load(file)), strict=True):
                np.save(folder / f"{quote(name, safe=':')}.npy", values)


if __name__ == "__main__":
    main(*sys.argv[1:])
