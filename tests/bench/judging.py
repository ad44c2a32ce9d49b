"""The time and the memory of nnref compare, at the size of a language model."""

import math
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ml_dtypes
import networks
import numpy as np
import onnx
import onnx_models
import onnxruntime
from failures import large_product
from harness import NNREF
from onnx import helper
from report import Report
from timing import Command, best_calls, run

Array = np.ndarray[Any, Any]
GIGABYTE, ROWS = 10**9, 128


def compare(*arguments: str | Path) -> Command:
    return [NNREF, "compare", *arguments, "--threads=1"]


def in_turns(command: Command, call: Callable[[], object], rounds: int) -> tuple[float, float]:
    turns = [(run(command).seconds, *best_calls([call], 1)) for _ in range(rounds)]
    return min(turn[0] for turn in turns), min(turn[1] for turn in turns)


def against_numpy(report: Report) -> None:
    """a passing nnref compare of a large product, against NumPy's fp64 product and allclose"""
    command = compare(*large_product(report.scratch)["right"])
    a, b = (np.load(report.scratch / f"{name}.npy").view(ml_dtypes.bfloat16) for name in "AB")
    y = np.fromfile(report.scratch / "right.bin", ml_dtypes.bfloat16).reshape(len(a), -1)
    a, b, y = (values.astype("f8") for values in (a, b, y))
    ours, theirs = in_turns(command, lambda: np.allclose(y, a @ b, 0.01, 0.01), report.rounds)
    report.heading("passing comparison", "nnref ms", "NumPy ms", "nnref / NumPy")
    report.row("bf16 product", 1e3 * ours, 1e3 * theirs, ours / theirs)
    report.target("the time of a passing comparison over NumPy's", ours / theirs, most=2.5)


def write_whole_dump(path: Path, inputs: dict[str, Array], dump: Path) -> None:
    """In parts, since ONNX Runtime holds all of a run's outputs at once."""
    model = onnx.load(path, load_external_data=False)
    names, parts = onnx_models.tensors_of(model), 3
    (dump.parent / "model.onnx.data").write_bytes(path.with_suffix(".onnx.data").read_bytes())
    dump.mkdir()
    for part in range(parts):
        model.graph.ClearField("output")
        model.graph.output.extend(map(helper.make_empty_tensor_value_info, names[part::parts]))
        onnx.save(model, dump.parent / "part.onnx")
        for name, values in onnx_models.run_unoptimized(dump.parent / "part.onnx", inputs).items():
            np.save(dump / networks.file_of(name), values)


def whole_dump(report: Report) -> None:
    """nnref compare of every tensor of SmolLM2 at 512 tokens, against ONNX Runtime's inference"""
    (folder,) = onnx_models.ensure(["smollm2-512-dynamo"], "onnx-models-long")
    model, inputs = folder / "model.onnx", onnx_models.inputs_of(folder)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    infer = partial(onnxruntime.InferenceSession(model, options).run, None, inputs)
    with tempfile.TemporaryDirectory(dir=report.scratch) as scratch:
        dump = Path(scratch, "dump")
        write_whole_dump(model, inputs, dump)
        command = compare(model, dump, *onnx_models.bindings(inputs, Path(scratch)))
        ours, theirs = in_turns(command, infer, report.rounds)
    report.heading("comparison of a whole dump", "nnref ms", "ORT ms", "nnref / ORT")
    report.row("SmolLM2, 512 tokens", 1e3 * ours, 1e3 * theirs, ours / theirs)
    report.target("the time of that comparison over ONNX Runtime's", ours / theirs, most=8)


def multiply_and_save(x: Array, path: Path, rng: np.random.Generator) -> tuple[Array, Array]:
    """x times a random square matrix that is saved in parts, and the last 8 terms of that."""
    size, y = x.shape[1], np.zeros(x.shape, "f4")
    with path.open("wb") as file:
        for part in np.array_split(x.astype("f4"), 16, axis=1):
            uniform = rng.random((part.shape[1], size), "f4") - np.float32(0.5)
            weights = (uniform * np.float32(math.sqrt(12 / size))).astype(x.dtype)
            weights.tofile(file)
            y += part @ weights.astype("f4")
    return y, part[:, -8:] @ weights[-8:].astype("f4")


def write_layers(folder: Path, dtype: Any, count: int) -> dict[str, Command]:
    """A chain of products with 1 GB of weights, and dumps whose last tensor is right or wrong."""
    rng = np.random.default_rng(0)
    size = math.isqrt(GIGABYTE // count // np.dtype(dtype).itemsize)
    kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    ports = [helper.make_tensor_value_info(f"y{i}", kind, (ROWS, size)) for i in (0, count)]
    graph = helper.make_graph([], "layers", ports[:1], ports[1:])
    tensors = [rng.standard_normal((ROWS, size), "f4").astype(dtype)]
    for i in range(count):
        y, last_terms = multiply_and_save(tensors[-1], folder / f"w{i}", rng)
        tensors.append(y.astype(dtype))
        graph.node.append(helper.make_node("MatMul", [f"y{i}", f"w{i}"], [f"y{i + 1}"]))
        weights = graph.initializer.add(name=f"w{i}", data_type=kind, dims=(size, size))
        weights.data_location = onnx.TensorProto.EXTERNAL
        weights.external_data.add(key="location", value=f"w{i}")
    onnx.save(helper.make_model(graph), folder / "model.onnx")
    noise = rng.standard_normal((ROWS, size), "f4")
    outputs: dict[str, Array] = {
        "right": y,
        "8 terms missing": y - last_terms,
        "noise": y + noise / 20,
        "junk": noise,
    }
    for name, output in outputs.items():
        (folder / name).mkdir()
        for i, tensor in enumerate([*tensors[:-1], output.astype(dtype)]):
            tensor.tofile(folder / name / f"y{i}.bin")
    return {name: compare(folder / "model.onnx", folder / name) for name in outputs}


def peak_memory(report: Report) -> None:
    """the peak memory of nnref compare with 1 GB of weights, as it passes and as it fails"""
    peaks = []
    report.heading(f"1 GB of weights, {ROWS} rows".ljust(40), "seconds", "peak GB")
    for kind, dtype in ("fp32", np.float32), ("bf16", ml_dtypes.bfloat16):
        for what, count in ("one product", 1), ("16 layers", 16):
            with tempfile.TemporaryDirectory(dir=report.scratch) as folder:
                for name, command in write_layers(Path(folder), dtype, count).items():
                    use = run(command, status=int(name != "right"))
                    peaks.append(use.peak_bytes / GIGABYTE)
                    report.row(f"{kind}, {what}, {name}", use.seconds, peaks[-1])
    report.target("the greatest peak memory in GB", max(peaks), most=1.5)
