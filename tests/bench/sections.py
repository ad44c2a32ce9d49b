"""The measurements. Each is a ratio of two things that were run side by side."""

import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import arithmetic
import arm
import networks
import numpy as np
import onnx_models
import onnxruntime
import suite
from failures import failing_comparisons
from harness import NNREF, NNREF_MODEL, Options, silence
from judging import against_numpy, peak_memory, whole_dump
from layers import LAYERS, chain
from litert_models import litert_models
from nnref import cpu_levels, load
from report import Report
from timing import Command, best_calls, best_commands, mean_calls, run
from tosa_tools import tosa_reference_model

MS, MB = 1e3, 1e-6
TRANSFORMERS = ["vit-base-dynamo", "whisper-tiny-encoder-dynamo", "smollm2-dynamo"]

EVERY_TEST = Options(sample=False, operators=[], specification=None)


def onnx_session(model: bytes | Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


def nnref(*arguments: str | Path) -> Command:
    return [NNREF, *arguments, "--threads", "1"]


def arm_model(folder: Path, out: Path, *flags: str) -> Command:
    out.mkdir(exist_ok=True)
    return [arm.MODEL, "--test_desc", folder / "desc.json", "--output_dir", out, *flags]


def speed_targets(report: Report, what: str, ratios: list[float], mean: int) -> None:
    report.target(f"the mean speed-up on {what}", geometric_mean(ratios), least=mean)
    report.target(f"the least speed-up on {what}", min(ratios), least=10)


def single_layers(report: Report) -> None:
    """13 layers, in process, against Arm's model and ONNX Runtime"""
    report.heading("layer", "Arm ms", "nnref ms", "ORT ms", "Arm / nnref", "nnref / ORT")
    for name, make in LAYERS.items():
        layer = make()
        theirs = partial(tosa_reference_model.run, layer.tosa, [layer.input])
        runtime = partial(onnx_session(layer.onnx).run, None, {"x": layer.onnx_input})
        with load(layer.write(report.scratch / name), threads=1) as ours, silence():
            if theirs()[1] != tosa_reference_model.GraphStatus.TOSA_VALID:
                raise SystemExit(f"Arm's model refuses {name}")
            report.chart[name] = best_calls([theirs, ours.run, runtime], report.rounds)
        slow, own, fast = report.chart[name]
        report.row(name, slow * MS, own * MS, fast * MS, slow / own, own / fast)
    speed_targets(report, "layers", [slow / own for slow, own, _ in report.chart.values()], 60)


def whole_networks(report: Report) -> None:
    """six networks, whole commands: time and peak memory against Arm's model"""
    folder, speeds, sizes = networks.ensure(), [], []
    report.heading("network", "Arm ms", "nnref ms", "Arm / nnref", "Arm MB", "nnref MB")
    for name in networks.NAMES:
        commands = [
            arm_model(folder / name, report.scratch / "arm"),
            nnref("run", folder / name, "--out", report.scratch / "nnref"),
        ]
        theirs, ours = best_commands(commands, report.rounds)
        speeds.append(theirs.seconds / ours.seconds)
        sizes.append(ours.peak_bytes / theirs.peak_bytes)
        memory = theirs.peak_bytes * MB, ours.peak_bytes * MB
        report.row(name, theirs.seconds * MS, ours.seconds * MS, speeds[-1], *memory)
    speed_targets(report, "networks", speeds, 15)
    report.target("the greatest peak memory over Arm's", max(sizes), most=1)


def loaded_networks(report: Report) -> None:
    """nine networks, loaded once, against ONNX Runtime's inference, at each CPU level"""
    folder, levels = networks.ensure(), cpu_levels()
    ratios: dict[str, list[float]] = {"fp32": [], "int8": []}
    report.heading("network, loaded once       ", "ORT ms", *(f"{name} / ORT" for name in levels))
    for path in [folder / name for name in networks.NAMES] + onnx_models.ensure(TRANSFORMERS):
        session = onnx_session(path / "model.onnx")
        if path.name in TRANSFORMERS:
            case, feed = path / "model.onnx", onnx_models.inputs_of(path)
        else:  # the TOSA graph has its own inputs
            case = path
            feed = {i.name: np.load(path / f"onnx_{i.name}.npy") for i in session.get_inputs()}
        with ExitStack() as stack:
            calls: list[Callable[[], object]] = [partial(session.run, None, feed)]
            for level in range(len(levels)):
                ours = stack.enter_context(load(case, threads=1, cpu_level=level))
                calls.append(partial(ours.run, None if case == path else feed))
            fast, *own = best_calls(
                calls, 2 + report.rounds
            )  # weights are kept from the second run
        ratios["int8" if path.name.endswith("int8") else "fp32"].append(own[-1] / fast)
        report.row(path.name, fast * MS, *(seconds / fast for seconds in own))
    for kind, most in ("fp32", 2), ("int8", 1.5):
        report.target(f"the greatest {kind} time over ONNX Runtime's", max(ratios[kind]), most=most)


def onnx_files(report: Report) -> None:
    """ONNX models as people export them, loaded once, against ONNX Runtime's inference"""
    report.heading("ONNX model, loaded once  ", "nnref ms", "ORT ms", "nnref / ORT")
    for folder in onnx_models.ensure([]):
        feed, session = onnx_models.inputs_of(folder), onnx_session(folder / "model.onnx")
        with (
            load(folder / "model.onnx", threads=1) as ours,
            warnings.catch_warnings(action="ignore"),
        ):
            calls = [partial(ours.run, feed), partial(session.run, None, feed)]
            own, fast = best_calls(list(calls), 2 + report.rounds)
        report.row(folder.name, own * MS, fast * MS, own / fast)


def two_threads(report: Report) -> None:
    """ResNet-18, loaded once, on two threads against one; it needs two idle cores"""
    folder, ratios = networks.ensure(), []
    report.heading("network, elapsed time", "1 thread ms", "2 threads ms", "speed-up")
    for name in "resnet18_fp32", "resnet18_int8":
        with load(folder / name, threads=1) as alone, load(folder / name, threads=2) as together:
            one, two = best_calls([alone.run, together.run], 2 * report.rounds, time.perf_counter)
        ratios.append(one / two)
        report.row(name, one * MS, two * MS, one / two)
    report.target("the least speed-up from two threads", min(ratios), least=1.6)


def busy_cores(report: Report) -> None:
    """ResNet-18 while other processes keep every core busy: a thread for each core against one"""
    folder, ratios, cores = networks.ensure(), [], len(os.sched_getaffinity(0))
    report.heading("network, elapsed time", "1 thread ms", f"{cores} threads ms", "slow-down")
    others = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(cores)]
    try:
        for name in "resnet18_fp32", "resnet18_int8":
            with (
                load(folder / name, threads=1) as alone,
                load(folder / name, threads=cores) as many,
            ):
                one, more = mean_calls([alone.run, many.run], 3 * report.rounds)
            ratios.append(more / one)
            report.row(name, one * MS, more * MS, more / one)
    finally:
        for process in others:
            process.kill()
            process.wait()
    report.target("the greatest slow-down on busy cores", max(ratios), most=1.3)


def dot_product_criterion(data_type: str, ksb: int) -> dict[str, Any]:
    """What Arm's generator would put in the desc.json of the 3x3 layers."""
    info = {"s": 0, "ksb": ksb, "abs_bound": 2 * ksb, "variance_error_bound": 1.6 * ksb}
    tensor = {"mode": "DOT_PRODUCT", "data_type": data_type, "shape": [1, 56, 56, 64]}
    return {"compliance": {"version": "1.2", "tensors": {"y": tensor | {"dot_product_info": info}}}}


def comparison(report: Report) -> None:
    """nnref compare on a convolution, against Arm's precise run and tosa_verify"""
    report.heading("comparison", "precise ms", "verify ms", "nnref ms", "Arm / nnref")
    ratios = []
    for name, data_type, ksb in ("conv3x3-fp32", "FP32", 577), ("conv3x3-fp16", "FP16", 2):
        meta = dot_product_criterion(data_type, ksb)
        needs = {"bounds_file_required": True}
        folder = LAYERS[name]().write(
            report.scratch / f"compare-{name}", meta=meta, test_requirements=needs
        )
        run(arm_model(folder, folder / "candidate"))
        candidate, precise = folder / "candidate" / "y.npy", folder / "precise"
        verify: Command = [arm.VERIFY, "--test_desc", folder / "desc.json", "--ofm_name", "y"]
        verify += ["--imp_result_file", candidate, "--ref_result_file", precise / "y.npy"]
        verify += ["--bnd_result_file", precise / "bounds_y.npy"]
        commands = [arm_model(folder, precise, "--precise_mode=1"), verify]
        commands += [nnref("compare", folder, candidate)]
        model, verifier, ours = (use.seconds for use in best_commands(commands, report.rounds))
        ratios.append((model + verifier) / ours)
        report.row(name, model * MS, verifier * MS, ours * MS, ratios[-1])
    report.target("the least speed-up on a comparison", min(ratios), least=10)


def growth(report: Report, name: str, small: Command, large: Command) -> float:
    one, ten = best_commands([small, large], 2 * report.rounds)
    ratios = ten.seconds / one.seconds, ten.peak_bytes / one.peak_bytes
    report.row(name, one.seconds * MS, ten.seconds * MS, *ratios)
    return max(ratios)


def larger_batch(report: Report) -> None:
    """nnref run on ten times the batch: time and peak memory"""
    report.heading("batch", "1 ms", "10 ms", "time ratio", "memory ratio")
    ratios = []
    for name in "conv3x3-fp32", "depthwise-int8", "add-fp32":
        folders = [LAYERS[name](n).write(report.scratch / f"{name}-{n}") for n in (1, 10)]
        small, large = (nnref("run", folder, "--out", folder / "out") for folder in folders)
        ratios.append(growth(report, name, small, large))
    report.target("the greatest growth with ten times the batch", max(ratios), most=11)


def longer_graph(report: Report) -> None:
    """nnref validate on 10,000 and on 100,000 operators: time and peak memory"""
    report.heading("validation", "10,000 ms", "100,000 ms", "time ratio", "memory ratio")
    short, long = report.scratch / "short.yaml", report.scratch / "long.yaml"
    short.write_text(chain(10_000))
    long.write_text(chain(100_000))
    ratio = growth(report, "additions", [NNREF, "validate", short], [NNREF, "validate", long])
    # The larger graph outgrows the caches; a quadratic step would give 100.
    report.target("the growth with ten times the operators", ratio, most=15)


def generation(report: Report) -> None:
    """nnref generate: the default suite of a few operators, written as files"""
    report.heading("generation", "cases", "ms", "cases a second")
    rates = []
    for op in (
        "tosa.add",
        "tosa.conv2d",
        "tosa.rescale",
        "tosa.while_loop",
        "nn.pool",
        "nn.lstm_cell",
    ):
        folder = report.scratch / f"generated-{op}"
        command: Command = [NNREF, "generate", "--op", op, "--out", folder]
        seconds = best_commands([command], report.rounds)[0].seconds
        cases = len(list(folder.iterdir()))
        rates.append(cases / seconds)
        report.row(op, str(cases), seconds * MS, rates[-1])
    report.target("the least number of cases a second", min(rates), least=1000)


def device_models(report: Report) -> None:
    """a 128 x 1,024 x 128 product in each built-in arithmetic, against mmasim"""
    rates = arithmetic.with_mmasim("speed")
    report.heading("arithmetic, operands", "nnref M/s", "mmasim M/s", "nnref / mmasim")
    for name, (own, theirs) in rates.items():
        report.row(name, own / 1e6, theirs / 1e6, own / theirs)
    least = min(own for own, _ in rates.values()) / 1e6
    report.target("the least millions of products a second", least, least=100)


def seconds_on(test: arm.Test, program: Path, scratch: Path) -> float:
    with tempfile.TemporaryDirectory(dir=scratch) as out:
        done = test.run(program, Path(out))
    if program == NNREF_MODEL and done.status != test.wanted_status:
        raise SystemExit(f"nnref-tosa-model exits {done.status} on {test}\n{done.message}")
    return done.seconds


def whole_suite(report: Report) -> None:
    """Arm's conformance suite: one nnref test against one run of the model for each test"""
    tests = suite.tests(EVERY_TEST)
    ours = run(nnref("test", *sorted({test.folder.parent for test in tests}))).seconds
    theirs = sum(seconds_on(test, arm.MODEL, report.scratch) for test in tests)
    report.heading("suite", "tests", "Arm s", "nnref s", "Arm / nnref")
    report.row("TOSA 1.0.2", f"{len(tests):,}", theirs, ours, theirs / ours)
    report.target("the speed-up on the suite", theirs / ours, least=20)


def new_suite(report: Report) -> None:
    """Arm's tests that are new in 1.1: nnref-tosa-model against the model, one run for each test"""
    tests, made, whole = suite.new_tests(EVERY_TEST), np.zeros(3), np.zeros(3)
    for folder, group in groupby(tests, lambda test: test.folder.parent):
        programs = arm.MODEL, NNREF_MODEL
        rows = [[1, *(seconds_on(test, p, report.scratch) for p in programs)] for test in group]
        made += np.sum(rows, axis=0)
        # Of the slowest operators' tests, only a sample is made. It stands for them all.
        whole += np.mean(rows, axis=0) * len(json.loads((folder / "names.json").read_text()))
    report.heading("tests that are new in 1.1", "tests", "Arm s", "nnref s", "Arm / nnref")
    for name, (count, theirs, ours) in ("those that are made", made), ("all, estimated", whole):
        report.row(name, f"{count:,.0f}", theirs, ours, theirs / ours)
    report.target("the speed-up on the tests that are made", made[1] / made[2], least=20)


SECTIONS = {
    "layers": single_layers,
    "networks": whole_networks,
    "loaded": loaded_networks,
    "models": onnx_files,
    "litert": litert_models,
    "threads": two_threads,
    "busy": busy_cores,
    "compare": comparison,
    "product": against_numpy,
    "failures": failing_comparisons,
    "dump": whole_dump,
    "memory": peak_memory,
    "batch": larger_batch,
    "validation": longer_graph,
    "generation": generation,
    "arithmetic": device_models,
    "suite": whole_suite,
    "suite-1.1": new_suite,
}
