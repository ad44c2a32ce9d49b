"""Runs generated cases on real libraries through nnref test --sut.

docs/implementations.md has each known disagreement with a small case. Any other fails the harness,
and is shrunk into the cache.
"""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import arm
from harness import ROOT, Failure, Options, Tally
from sut import generate, nnref, python

PRODUCTS = ["nn.conv", "nn.matmul"]
SHARED = "add sub mul div max min abs sqrt exp log relu leaky_relu sigmoid tanh elu softmax"
SHARED += " log_softmax pool conv matmul"
ONEDNN = [f"nn.{name}" for name in f"{SHARED} square linear gelu".split()]
ONEDNN_TOSA = ["tosa.conv2d", "tosa.conv3d", "tosa.matmul"]
RUNTIME = f"{SHARED} floor ceil reciprocal erf negate softplus hard_sigmoid gemm transpose flatten"
MOST_ROUNDS = 20

CLOSE = "(low-precision-approximation|unexplained)"
KNOWN_OF_ONEDNN = {
    r"nan-dropped \S+": "a maximum drops NaN",
    r"unexplained nn\.exp fp32": "exp of NaN is infinity",
    r"(softmax-no-max-shift nn\.\w+|unexplained nn\.softmax fp32)": "softmax of NaN or infinity",
    rf"{CLOSE} nn\.(log|log_softmax)( fp32)?": "the logarithm is beyond its bound",
    rf"{CLOSE} nn\.gelu( fp32)?": "gelu is beyond its bound",
    r"pair-sum-saturates \S+": "pairs of 8-bit products saturate",
    r"unexplained \w+\.conv(2d|3d)? int8": "int8 weights lose their last bit",
    r"unexplained \w+\.matmul u?int8": "an int32 result passes through fp32",
    r"refused-legal nn\.(conv|matmul) u?int8": "uint8 weights are refused",
    r"refused-legal nn\.pool fp32": "a window of padding alone is refused",
}
KNOWN_OF_RUNTIME = {
    r"(pair-sum-saturates|pad-raw-zero) nn\.(conv|matmul)": "pairs of 8-bit products saturate",
    r"unexplained nn\.erf fp32": "erf of NaN is 1",
    r"same-pad-undilated nn\.pool": "SAME padding ignores the dilation",
    r"unexplained nn\.pool fp32": "a maximum drops NaN, and gives the lowest float if all are NaN",
    r"refused-legal nn\.(conv|matmul) uint8": "some zero points for each channel are refused",
    r"refused-legal nn\.conv fp32": "SAME padding with a dilation is refused",
    r"refused-legal nn\.pool fp32": "a pad as large as the kernel is refused",
}
KNOWN_OF_ARM = {
    r"accepted-illegal tosa\.(reduce_\w+|table) output\.shape": "a wrong output shape is accepted",
    r"crash tosa\.(identity|negate|pad|rescale|reshape) signal \d+": "a wrong type crashes it",
    r"unexplained tosa\.r?fft2d fp32": "FFT angles are computed in fp32",
}


@dataclass(frozen=True)
class Library:
    name: str
    command: str
    # Operators, their first input's types, and how many times the usual count they get.
    parts: list[tuple[list[str], str | None, int]]
    count: int  # of each operator in a round
    # The adapters map arguments and leave the rest unread, so they say little on illegal calls.
    legal_only: bool
    known: dict[str, str]  # patterns for "CAUSE OP DETAIL", and what they are


def explain(library: Library, group: Any) -> list[str] | Exception:
    key = f"{group['cause']} {group['op']} {group['detail'] or ''}".strip()
    for pattern, explanation in library.known.items():
        if re.fullmatch(pattern, key):
            return [explanation]
    return Failure(f"{group['count']} of {key}")


def shrink(library: Library, group: Any) -> str:
    out = arm.CACHE / "shrunk" / library.name
    report = nnref("test", group["path"], "--sut", library.command, "--shrink", "--out", out)
    return " ".join(group["shrunk"] or group["not_shrunk"] for group in report["groups"])


def run(library: Library, options: Options, tally: Tally) -> None:
    """Goes on with new seeds until enough cases have run. A skipped one has not."""
    wanted, count = (250, library.count // 8) if options.sample else (10_000, library.count)
    shrunk: dict[tuple[str, str, str], str] = {}
    for seed in range(MOST_ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            for i, (operators, types, times) in enumerate(library.parts):
                flags = [f"--seed={seed}", f"--count={count * times}"]
                flags += [f"--dtype={types}"] if types else []
                generate(Path(folder, str(i)), operators, *flags, legal_only=library.legal_only)
            report = nnref("test", folder, "--sut", library.command)
            tally.passed += report["passed"]
            tally.skipped += report["skipped"]
            for case in report["cases"]:
                if case["status"] == "failed" and not case["cause"]:
                    tally.record(case["case"], Failure(case["reason"]))
            for group in report["groups"]:
                outcome, key = (
                    explain(library, group),
                    (group["cause"], group["op"], group["detail"]),
                )
                if isinstance(outcome, list):
                    tally.passed += group["count"]
                    tally.remarks[outcome[0]] += group["count"]
                    continue
                shrunk[key] = shrunk.get(key) or shrink(library, group)
                tally.failed += group["count"]
                print(f"FAILED seed {seed}: {outcome}: {shrunk[key]}", flush=True)
        print(f"  {library.name}, seed {seed}: {tally}", flush=True)
        if tally.passed + tally.failed >= wanted:
            return
    tally.record(library.name, Failure(f"fewer than {wanted} cases ran"))


def onednn(options: Options, tally: Tally) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plugin, source = f"{folder}/onednn.so", ROOT / "examples" / "onednn" / "plugin.c"
        command = ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", str(source), "-ldnnl"]
        subprocess.run([*command, "-o", plugin], check=True)
        floats = [*ONEDNN, *ONEDNN_TOSA, "tosa.avg_pool2d", "tosa.max_pool2d"]
        parts = [(floats, "fp32", 1), (PRODUCTS + ONEDNN_TOSA, "int8,uint8", 1)]
        run(Library("onednn", plugin, [*parts], 160, True, KNOWN_OF_ONEDNN), options, tally)


def onnx_runtime(options: Options, tally: Tally) -> None:
    command = python(ROOT / "examples" / "onnxruntime" / "adapter.py")
    parts = [([f"nn.{name}" for name in RUNTIME.split()], "fp32", 1), (PRODUCTS, "uint8", 4)]
    run(Library("onnx-runtime", command, [*parts], 120, True, KNOWN_OF_RUNTIME), options, tally)


def arm_model(options: Options, tally: Tally) -> None:
    run(
        Library("arm", str(arm.MODEL), [(["tosa.*"], None, 1)], 40, False, KNOWN_OF_ARM),
        options,
        tally,
    )
