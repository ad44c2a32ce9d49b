"""Whole ONNX models as people export and publish them, judged on ONNX Runtime's tensors."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import arm
import networks
import numpy as np
import onnx
import onnxruntime
from harness import Options, Tally, expect
from huggingface_hub import hf_hub_download
from onnx import helper, numpy_helper

Array = np.ndarray[Any, Any]
onnxruntime.set_default_logger_severity(4)

# ONNX's STFT takes [batch, length, 1 or 2], and this model declares [batch, length].
OVERLOOKED_FAULTS = {"kokoro-hub-quantized": ["the signal has rank 2, not 3"]}


def ensure(names: list[str], cache: str = "onnx-models") -> list[Path]:
    """The models' folders; all, if none is named. Making them takes about ten minutes, once."""
    folder, script = arm.CACHE / cache, Path(__file__).with_name("export_onnx_models.py")
    subprocess.run([networks.export_python(), "-I", script, folder, *names], check=True)
    return [folder / name for name in names] or sorted(folder.iterdir())


def inputs_of(folder: Path) -> dict[str, Array]:
    return dict(np.load(folder / "inputs.npz"))


def tensors_of(model: onnx.ModelProto) -> list[str]:
    return [name for node in model.graph.node for name in node.output if name]


def run_unoptimized(model: Path | bytes, inputs: dict[str, Array]) -> dict[str, Array]:
    settings = onnxruntime.SessionOptions()
    settings.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    settings.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, settings)
    names = [output.name for output in session.get_outputs()]
    return dict(zip(names, session.run(None, inputs), strict=True))


def compute(model: onnx.ModelProto, inputs: dict[str, Array], names: list[str]) -> dict[str, Array]:
    """ONNX Runtime's values of these tensors, which become the model's outputs."""
    model.graph.ClearField("output")
    model.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    return run_unoptimized(model.SerializeToString(), inputs)


def write_dump(
    model: onnx.ModelProto, inputs: dict[str, Array], names: list[str], dump: Path
) -> None:
    dump.mkdir()
    for name, values in compute(model, inputs, names).items():
        np.save(dump / networks.file_of(name), values)


def bindings(inputs: dict[str, Array], scratch: Path) -> list[str]:
    for name, values in inputs.items():
        np.save(scratch / quote(name, safe=""), values)
    return [f"--input={name}={scratch / quote(name, safe='')}.npy" for name in inputs]


def judge(path: Path, inputs: dict[str, Array], device: onnx.ModelProto, names: list[str]) -> Any:
    """The report on some tensors of ONNX Runtime, as it runs the device's version of a model."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        write_dump(device, inputs, names, scratch / "dump")
        return networks.nnref("compare", path, scratch / "dump", *bindings(inputs, scratch))


def every_tensor(name: str, path: Path, inputs: dict[str, Array]) -> Iterator[str]:
    validation, known = networks.nnref("validate", path), OVERLOOKED_FAULTS.get(name, [])
    verdict, allowed = validation["verdict"], ["error"] if known else ["valid", "conditional"]
    faults = [f["message"] for f in validation["findings"] if f["verdict"] != "conditional"]
    expect(verdict in allowed and faults == known, f"its verdict is {verdict}: {faults[:3]}")
    with tempfile.TemporaryDirectory() as out:
        ran = networks.nnref("run", path, *bindings(inputs, Path(out)), "--out", Path(out, "y"))
    expect(ran["verdict"] == "valid", f"it does not run: {ran['findings'][:1]}")
    model = onnx.load(path)
    names = tensors_of(model)
    report = judge(path, inputs, model, names)
    doubts = [(t["tensor"], t["problem"]) for t in report["tensors"] if t["verdict"] != "pass"]
    expect(report["verdict"] == "pass", f"{report['verdict']}: {doubts[:3]}")
    random = sum(warning["id"] == "random" for warning in report["warnings"])
    judged = len(report["tensors"])
    expect(judged + random == len(names), f"{judged} of {len(names)} tensors were judged")
    yield f"{name} passes on {judged} tensors" + (f"; {random} more are random" if random else "")


def models(options: Options, tally: Tally) -> None:
    def check(folder: Path) -> Iterator[str]:
        return every_tensor(folder.name, folder / "model.onnx", inputs_of(folder))

    tally.run(check, ensure(options.operators), lambda folder: folder.name)


def whole_networks(options: Options, tally: Tally) -> None:
    def check(folder: Path) -> Iterator[str]:
        inputs = {"input_0": np.load(folder / "onnx_input_0.npy")}
        return every_tensor(folder.name, folder / "model.onnx", inputs)

    folders = [networks.ensure() / name for name in networks.NAMES if not name.startswith("minilm")]
    tally.run(check, folders, lambda folder: folder.name)


def published_transformer(options: Options, tally: Tally) -> None:
    """all-MiniLM-L6-v2 where Hugging Face's cache has it, with an unknown batch and length."""
    path = Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))

    def check(shape: tuple[int, int]) -> Iterator[str]:
        (output,) = networks.nnref("validate", path)["outputs"]
        expect(output["shape"] == ["batch_size", "sequence_length", 384], f"the output is {output}")
        ids = np.random.default_rng(0).integers(1000, 20000, shape)
        mask = np.ones_like(ids)
        mask[1:, -3:] = 0
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        return every_tensor(f"MiniLM at {shape}", path, inputs)

    tally.run(check, [(1, 16), (3, 37)])


class Attention:
    """The nodes of a decoder's middle attention layer. Each fault gives the node it changes."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self.graph = model.graph
        self.makers = {name: node for node in model.graph.node for name in node.output}
        softmaxes = [node for node in model.graph.node if node.op_type == "Softmax"]
        self.softmax = softmaxes[len(softmaxes) // 2]
        self.masked = self.makers[self.softmax.input[0]]
        self.scaled = self.makers[self.makers[self.masked.input[0]].input[0]]

    def set_operand(self, node: onnx.NodeProto, value: float) -> onnx.NodeProto:
        self.graph.initializer.append(numpy_helper.from_array(np.array(value, "f"), "planted"))
        node.input[1] = "planted"
        return node

    def no_mask(self) -> onnx.NodeProto:
        return self.set_operand(self.masked, 0)

    def scale_off_by_a_thousandth(self) -> onnx.NodeProto:
        return self.set_operand(self.scaled, 1.001 * 64**-0.25)

    def softmax_over_queries(self) -> onnx.NodeProto:
        self.softmax.attribute[0].i = -2
        return self.softmax


def planted_in_attention(options: Options, tally: Tally) -> None:
    (folder,) = ensure(["smollm2-dynamo"])
    path, inputs = folder / "model.onnx", inputs_of(folder)

    def check(plant: Callable[[Attention], onnx.NodeProto]) -> Iterator[str]:
        model = onnx.load(path)
        culprit, logits = plant(Attention(model)).output[0], model.graph.output[0].name
        wrong = judge(path, inputs, model, tensors_of(model))["wrong"]
        expect([item["tensor"] for item in wrong] == [culprit], f"blames {len(wrong)} tensors")
        yield "with every tensor, one operator is blamed"
        # What hooks on the modules give: the input of each normalization.
        residuals = [node.input[0] for node in model.graph.node if node.op_type == "Pow"]
        wrong = judge(path, inputs, model, [*residuals, logits])["wrong"]
        expect(len(wrong) == 1, f"blames {[item['tensor'] for item in wrong]}")
        span = [item["tensor"] for item in wrong[0]["span"]]
        expect(culprit in span and set(span) & set(residuals) == {span[-1]}, f"blames {span}")
        yield "with the residual stream alone, one attention layer is blamed"

    faults = [
        Attention.no_mask,
        Attention.scale_off_by_a_thousandth,
        Attention.softmax_over_queries,
    ]
    tally.run(check, faults, lambda plant: plant.__name__)
