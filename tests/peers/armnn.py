"""Arm NN's reference back end on random layers."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import batch
from harness import Options, Tally, expect

CASES, SAMPLED = 200, 20
HERE = Path(__file__).parent
SYSTEM_PYTHON = "/usr/bin/python3"


def write_cases(folder: Path, count: int) -> None:
    extras = folder / "extras.so"
    flags = ["-std=c++14", "-shared", "-fPIC", "-o", str(extras)]
    subprocess.run(["g++", *flags, HERE / "armnn_extras.cpp", "-larmnn"], check=True)
    command = [
        SYSTEM_PYTHON,
        "-B",
        str(HERE / "armnn_layers.py"),
        str(folder),
        str(count),
        str(extras),
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    expect(done.returncode == 0, f"Arm NN exits {done.returncode}: {done.stderr}")


def run(options: Options, tally: Tally) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_cases(Path(scratch), SAMPLED if options.sample else CASES)
        bounded, near = batch.test(Path(scratch, "bounded")), batch.test(Path(scratch, "near"))
        exact = batch.test(Path(scratch, "near"), "--tolerance", "exact")

    def check(name: str) -> Iterator[str]:
        for reports in (near, bounded):
            complaint = batch.complaint(reports[name])
            expect(complaint is None, f"{complaint}")
        family, kind, _ = name.split("-")
        yield f"{kind} cases of {family}"
        if kind == "uint8":
            differs = batch.complaint(exact[name])
            yield "uint8 cases differ by 1 somewhere" if differs else "uint8 cases are equal"

    tally.run(check, near)
