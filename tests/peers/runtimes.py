"""Sound runtimes raise no alarm on ResNet-18, and wrong scales in one layer always do."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import networks
import numpy as np
import onnx
from harness import Options, Tally, expect
from onnx import TensorProto, numpy_helper

INPUTS = 10
RUNTIMES = ["onnxruntime", "openvino", "pytorch"]
WRONG_SCALES = 16


def replace(tensor: TensorProto, values: Any) -> None:
    tensor.CopyFrom(numpy_helper.from_array(values, tensor.name))


def in_fp16(model: onnx.ModelProto) -> onnx.ModelProto:
    for tensor in model.graph.initializer:
        if tensor.data_type == TensorProto.FLOAT:
            replace(tensor, numpy_helper.to_array(tensor).astype(np.float16))
    model.graph.ClearField("value_info")
    for port in *model.graph.input, *model.graph.output:
        port.type.tensor_type.elem_type = TensorProto.FLOAT16
    return model


def with_7_bit_weights(model: onnx.ModelProto) -> onnx.ModelProto:
    """On x86 without VNNI, pairs of products saturate with larger ones: a real fault."""
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    for node in model.graph.node:
        weights = tensors.get(node.input[0])
        if node.op_type == "DequantizeLinear" and weights and weights.data_type == TensorProto.INT8:
            replace(weights, numpy_helper.to_array(weights).clip(-63, 63))
    return model


def with_wrong_scales(model: onnx.ModelProto) -> onnx.ModelProto:
    """The last 16 channels of the middle convolution get the first channel's scale."""
    makers = {node.output[0]: node for node in model.graph.node}
    convolutions = [node for node in model.graph.node if node.op_type == "Conv"]
    name = makers[convolutions[len(convolutions) // 2].input[1]].input[1]
    (tensor,) = (tensor for tensor in model.graph.initializer if tensor.name == name)
    scales = numpy_helper.to_array(tensor).copy()
    scales[-WRONG_SCALES:] = scales[0]
    replace(tensor, scales)
    return model


class Network:
    """A model, and inputs that are one photograph moved about."""

    def __init__(self, folder: Path, model: onnx.ModelProto, photo: Any) -> None:
        folder.mkdir()
        self.folder, self.path, self.port = folder, folder / "model.onnx", model.graph.input[0].name
        self.inputs = [folder / f"{i}.npy" for i in range(INPUTS)]
        onnx.save(model, self.path)
        for i, file in enumerate(self.inputs):
            np.save(file, np.roll(photo[..., :: (-1) ** i], (19 * i, 41 * i), (2, 3)))

    def dumps(self, python: Path, runtime: str, device_model: Path, out: Path) -> None:
        script = Path(__file__).with_name("runtime_dumps.py")
        subprocess.run([python, "-I", script, runtime, device_model, out, *self.inputs], check=True)

    def compare(self, dumps: Path, number: int, kind: str) -> Any:
        options = [f"--input={self.port}={self.inputs[number]}", "--threads=1"]
        if (dumps / "compute_type").exists():
            options.append(f"--compute-type={(dumps / 'compute_type').read_text()}")
        return networks.nnref("compare", self.path, dumps / str(number) / kind, *options)


def judge_runtime(network: Network, python: Path, runtime: str, tally: Tally) -> None:
    label = f"{runtime} on {network.folder.name}"

    def check(case: tuple[int, str]) -> Iterator[str]:
        report = network.compare(Path(dumps), *case)
        doubts = [(t["tensor"], t["problem"]) for t in report["tensors"] if t["verdict"] != "pass"]
        expect(report["verdict"] == "pass", f"{report['verdict']}: {doubts[:3]}")
        yield f"{label}: {case[1]} pass"

    with tempfile.TemporaryDirectory() as dumps:
        network.dumps(python, runtime, network.path, Path(dumps))
        cases = [(number, kind) for number in range(INPUTS) for kind in ("bare", "layers")]
        tally.run(check, cases, lambda case: f"{label}, input {case[0]}, {case[1]}")


def judge_wrong_scales(network: Network, python: Path, tally: Tally) -> None:
    def check(number: int) -> Iterator[str]:
        verdict = network.compare(Path(dumps), number, "bare")["verdict"]
        expect(verdict != "pass", "it passes")
        yield f"with {WRONG_SCALES} wrong scales, the bare output gets {verdict}"

    with tempfile.TemporaryDirectory() as dumps:
        onnx.save(with_wrong_scales(onnx.load(network.path)), Path(dumps, "faulty.onnx"))
        network.dumps(python, "onnxruntime", Path(dumps, "faulty.onnx"), Path(dumps))
        tally.run(check, range(INPUTS), lambda number: f"wrong scales, input {number}")


def run(options: Options, tally: Tally) -> None:
    exported, python = networks.ensure(), networks.export_python()
    floats, quantized = (exported / f"resnet18_{kind}" / "model.onnx" for kind in ("fp32", "int8"))
    photo = np.load(floats.with_name("onnx_input_0.npy"))
    with tempfile.TemporaryDirectory() as scratch:
        fp32 = Network(Path(scratch, "fp32"), onnx.load(floats), photo)
        fp16 = Network(Path(scratch, "fp16"), in_fp16(onnx.load(floats)), photo.astype(np.float16))
        qdq = Network(Path(scratch, "QDQ"), with_7_bit_weights(onnx.load(quantized)), photo)
        judge_wrong_scales(qdq, python, tally)
        for network in qdq, fp16, fp32:
            for runtime in RUNTIMES:
                judge_runtime(network, python, runtime, tally)
