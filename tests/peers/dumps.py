"""Dumps as runtimes and their tools write them: each takes one command, and a fault comes first."""

import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import networks
import numpy as np
import onnx
import onnx_models
from dump_forms import FORMS, Tensors
from harness import BUILD, ROOT, Options, Skip, Tally, expect
from onnx import numpy_helper

sys.path.append(str(ROOT / "tests/manual"))
from pages import examples, pattern_of

MODELS = ["resnet18-ts", "resnet18-dynamo", "mobilenet_v3_small-ts", "mobilenet_v3_small-dynamo"]
SEEDS = range(3)
LEAST_JUDGED = 0.9


def every_tensor(model: onnx.ModelProto, inputs: Tensors) -> Tensors:
    nodes = [node for node in model.graph.node if node.op_type != "Constant"]
    return onnx_models.compute(model, inputs, [name for node in nodes for name in node.output])


def lose_a_channel(model: onnx.ModelProto, sound: Tensors, seed: int) -> str:
    """One convolution skips its last input channel. Returns the name of its result."""
    weights = {tensor.name: tensor for tensor in model.graph.initializer}
    dense = [
        node
        for node in model.graph.node
        if node.op_type == "Conv"
        and node.input[1] in weights
        and 8 <= weights[node.input[1]].dims[1] <= 128
        and sound[node.input[0]][:, -1].any()
    ]
    victim = dense[np.random.default_rng(seed).integers(len(dense))]
    values = numpy_helper.to_array(weights[victim.input[1]]).copy()
    values[:, -1] = 0
    weights[victim.input[1]].CopyFrom(numpy_helper.from_array(values, victim.input[1]))
    return str(victim.output[0])


def compare(folder: Path, dump: Path, *options: str) -> Any:
    inputs = f"--input={folder / 'inputs.npz'}"
    return networks.nnref("compare", folder / "model.onnx", dump, inputs, *options)


def expect_pass(report: Any, least: float) -> None:
    expect(report["verdict"] == "pass", report["reason"])
    expect(len(report["tensors"]) >= least, f"only {len(report['tensors'])} tensors were judged")


def expect_only(report: Any, culprit: str) -> None:
    blamed = [item["tensor"] for item in report["wrong"]]
    expect(blamed == [culprit], f"{blamed} are blamed for {culprit}")


def forms(options: Options, tally: Tally) -> None:
    def check(item: tuple[Path, int | None]) -> Iterator[str]:
        """Without a seed, the run is sound."""
        folder, seed = item
        model, inputs = onnx.load(folder / "model.onnx"), onnx_models.inputs_of(folder)
        tensors = every_tensor(model, inputs)
        culprit = None if seed is None else lose_a_channel(model, tensors, seed)
        tensors = every_tensor(model, inputs)
        for form in FORMS:
            with tempfile.TemporaryDirectory() as scratch:
                form.write(dump := Path(scratch, form.name), tensors)
                report = compare(folder, dump, *form.options.split())
                if culprit:
                    expect_only(report, culprit)
                    yield "faulty dumps fail on the planted layer alone"
                    continue
                expect_pass(report, LEAST_JUDGED * len(tensors))
                yield f"sound dumps pass with {len(report['tensors']) / len(tensors):.0%} judged"
                if form.options and "--match" not in form.options and "raw" not in form.name:
                    report = compare(folder, dump)
                    expect(report["verdict"] == "fail", f"{form.name} passes without its options")
                    expect(report["hint"] == form.options, f"{form.name}: {report['reason']}")
                    yield "dumps without their options get those as a hint"

    items = itertools.product(onnx_models.ensure(options.operators or MODELS), [None, *SEEDS])
    tally.run(check, items, lambda item: f"{item[0].name}, seed {item[1]}")


class Tools:
    """Each check has a tool write its own files for ResNet-18."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self.scratch, self.python = folder, scratch, networks.export_python()
        self.model, self.image = folder / "model.onnx", scratch / "x.npy"
        self.count = len(onnx.load(self.model).graph.node)
        np.save(self.image, onnx_models.inputs_of(folder)["x"])

    def dump(self, tool: str, *arguments: str | Path) -> Path:
        out = Path(tempfile.mkdtemp(dir=self.scratch), "dump.npz")
        script = Path(__file__).with_name("tool_dumps.py")
        subprocess.run([self.python, "-I", script, tool, out, self.image, *arguments], check=True)
        return out

    def polygraphy(self) -> Iterator[str]:
        inputs, outputs = self.scratch / "inputs.json", self.scratch / "outputs.json"
        command: list[str | Path] = [
            Path(sys.executable).with_name("polygraphy"),
            "run",
            self.model,
            "--onnxrt",
        ]
        command += ["--onnx-outputs", "mark", "all", "--save-inputs", inputs]
        subprocess.run([*command, "--save-outputs", outputs], check=True, capture_output=True)
        report = networks.nnref("compare", self.model, inputs, outputs)
        expect_pass(report, LEAST_JUDGED * self.count)
        yield f"Polygraphy: {report['reason']}"

    def hooks(self, precision: str, *options: str) -> Iterator[str]:
        """Hooks have no tensor for a sum."""
        report = compare(self.folder, self.dump("hooks", precision), "--match=values", *options)
        expect_pass(report, 0.8 * self.count)
        yield f"PyTorch's hooks in {precision}: {report['reason']}"

    def zeroed_hook(self) -> Iterator[str]:
        for module, node in ("layer2.0.bn1", "conv1/Conv"), ("layer3.1.act1", "act1/Relu"):
            report = compare(self.folder, self.dump("hooks", "float32", module), "--match=values")
            culprit = f"/{module[:6]}/{module[:8]}/{node}_output_0"
            expect([item["tensor"] for item in report["wrong"][:1]] == [culprit], report["reason"])
            yield "zeroed modules are reported first in the hooks' dump"

    def open_vino(self, precision: str, *options: str) -> Iterator[str]:
        dump = self.dump("openvino", self.model, precision)
        if not dump.exists():
            raise Skip(f"OpenVINO has no {precision} on this processor")
        report = compare(self.folder, dump, *options)
        expect_pass(report, LEAST_JUDGED * self.count)
        if options:
            report_without = compare(self.folder, dump)
            expect(report_without["hint"] == " ".join(options), report_without["reason"])
        yield f"OpenVINO in {precision}: {report['reason']}"


def tools(options: Options, tally: Tally) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        t = Tools(onnx_models.ensure(["resnet18-ts"])[0], Path(scratch))
        checks = {
            "Polygraphy": t.polygraphy(),
            "hooks in fp32": t.hooks("float32", "--strict"),
            "hooks in bf16": t.hooks("bfloat16", "--compute-type=bf16"),
            "a zeroed hook": t.zeroed_hook(),
            "OpenVINO in fp32": t.open_vino("f32"),
            "OpenVINO in bf16": t.open_vino("bf16", "--compute-type", "bf16"),
        }
        tally.run(lambda name: checks[name], checks)


def guide(options: Options, tally: Tally) -> None:
    """The manual's commands on ResNet-18 print what it shows, but for digits that vary."""
    path = f"{BUILD}:{networks.export_python().parent}:{os.environ['PATH']}"

    def without_figures(text: str) -> str:
        return re.sub(r"\d+( of \d+ elements)", r"N\1", text.replace("\n\n", "\n"))

    def check(page: Path) -> Iterator[str]:
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "examples").symlink_to(ROOT / "examples")
            Path(scratch, "build").symlink_to(BUILD)
            for example in (e for e in examples(page) if "ResNet-18" in (e.obstacle or "")):
                done = subprocess.run(
                    ["bash", "-c", example.text],
                    cwd=scratch,
                    env=os.environ | {"PATH": path},
                    capture_output=True,
                    text=True,
                )
                pattern = pattern_of(without_figures(example.shown or "...\n"))
                shows = re.fullmatch(pattern, without_figures(done.stdout))
                expect(done.returncode < 2 and bool(shows), f"{example.text}: {done}")
                yield "commands print what the page shows"

    tally.run(check, [ROOT / "README.md", ROOT / "docs/guides/wrong-layer.md"])
