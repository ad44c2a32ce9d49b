"""Arm's tosa-tools as a peer: its programs, and a cache of its tests and its outputs.

The cache lies outside the checkout, under NNREF_CACHE:
    suite/OPERATOR/TEST/            a conformance test, as Arm's generator wrote it
    suite/OPERATOR/TEST/ordinary/   the model's outputs, and run.json with its status and time
    suite/OPERATOR/TEST/precise/    the same in fp64, with the bounds files
    suite-1.1/OPERATOR/             likewise for the tests that are new in 1.1; names.json lists
                                    them all, generated or not
"""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

CACHE = Path(os.environ.get("NNREF_CACHE", Path.home() / ".cache" / "nnref"))
PACKAGE = Path(str(metadata.distribution("tosa-tools").locate_file("tosa_tools")))
MODEL = PACKAGE / "bin" / "tosa_reference_model"
VERIFY = PACKAGE / "bin" / "tosa_verify"
CONFIGURATION = PACKAGE / "conformance" / "cts-config_v1.0.json"
ERROR = 2  # the exit status of a model for an illegal graph
DRAFT = "1.1.0-draft"
# Without a PATH, the model cannot start gdb when it aborts, which would count as its time.
ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1", "PATH": "/nonexistent"}


@cache
def configuration() -> dict[str, Any]:
    """How the conformance generator makes each operator's tests."""
    entries = json.loads(CONFIGURATION.read_text())
    return {name: entry for name, entry in entries.items() if name != "$comment"}


def scales_of(values: Path) -> Path:
    """Where a block-scaled tensor has its scales."""
    return values.with_stem(f"{values.stem}_scale")


@dataclass(frozen=True)
class Run:
    """One run of a program that has the flags of Arm's model."""

    status: int
    seconds: float  # of processor time, so that a busy machine does not count
    folder: Path
    message: str


@dataclass(frozen=True)
class Test:
    """One of Arm's test folders."""

    folder: Path

    @cached_property
    def desc(self) -> Any:
        return json.loads((self.folder / "desc.json").read_text())

    def __str__(self) -> str:
        return self.folder.name

    @property
    def operator(self) -> str:
        return str(self.desc["test_details"]["operator"]).lower()

    def compliance(self, output: str) -> Any:
        return self.desc["meta"]["compliance"]["tensors"][output]

    def is_scaled(self, output: str) -> bool:
        return "scale_tensor_name" in self.compliance(output)

    @property
    def negative(self) -> bool:
        return bool(self.desc["expected_failure"])

    @property
    def wanted_status(self) -> int:
        return ERROR if self.negative else 0

    @property
    def outputs(self) -> list[tuple[str, str]]:
        return list(zip(self.desc["ofm_name"], self.desc["ofm_file"], strict=True))

    def run(self, program: Path, out: Path, precise: bool = False) -> Run:
        """Run a model the way that Arm's runner does, but with the outputs in `out`."""
        out.mkdir(parents=True, exist_ok=True)
        command = [str(program), "--tosa_level", "EIGHTK", "--output_dir", str(out)]
        command += ["--test_desc", str(self.folder / "desc.json")]
        command += ["--precise_mode=1"] if precise else []
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=ONE_THREAD
        ) as process:
            message = process.stderr.read() if process.stderr else b""
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        seconds = usage.ru_utime + usage.ru_stime
        return Run(process.returncode, seconds, out, message.decode(errors="replace")[-2000:])

    def arm(self, precise: bool = False) -> Run:
        """The result of Arm's model, which runs only if the cache lacks it."""
        out = self.folder / ("precise" if precise else "ordinary")
        record = out / "run.json"
        if not record.exists():
            run = self.run(MODEL, out, precise)
            partial = record.with_suffix(f".{os.getpid()}")
            partial.write_text(json.dumps([run.status, run.seconds, run.message]))
            partial.rename(record)
        status, seconds, message = json.loads(record.read_text())
        return Run(status, seconds, out, message)

    def verify(self, name: str, candidate: Path, reference: Path) -> bool:
        """Whether tosa_verify accepts `candidate`; the bounds file lies beside `reference`."""
        command = [str(VERIFY), "--test_desc", str(self.folder / "desc.json"), "--ofm_name", name]
        for flag, file in ("--imp_result_file", candidate), ("--ref_result_file", reference):
            command += [flag, f"{file},{scales_of(file)}" if self.is_scaled(name) else str(file)]
        if self.desc["test_requirements"]["bounds_file_required"]:
            command += ["--bnd_result_file", str(reference.with_name(f"bounds_{reference.name}"))]
        done = subprocess.run(command, capture_output=True, env=ONE_THREAD, check=False)
        if done.returncode not in (0, 2):
            raise RuntimeError(f"tosa_verify could not judge {self.folder}: {done.stderr!r}")
        return done.returncode == 0


def shelve(generated: Path, suite: Path) -> None:
    """Move freshly generated tests into the cache, a whole operator at a time."""
    staged = generated / "staged"
    for desc in sorted(generated.glob("operators/**/desc.json")):
        operator = Test(desc.parent).operator
        (staged / operator).mkdir(parents=True, exist_ok=True)
        desc.parent.rename(staged / operator / desc.parent.name)
    suite.mkdir(parents=True, exist_ok=True)
    for folder in staged.iterdir():
        shutil.rmtree(suite / folder.name, ignore_errors=True)
        folder.rename(suite / folder.name)


def generate(operators: list[str], out: Path) -> None:
    """Run Arm's generator for TOSA 1.0.2, with every profile."""
    command = [str(Path(sys.executable).with_name("tosa_verif_conformance_generator"))]
    command += ["--tosa-version", "1.0.2", "--profile", "all", "--extension", "all"]
    command += ["--output-type", "binary", "-j", str(os.cpu_count())]
    command += ["--build-directory", str(out / "build"), "--output-directory", str(out)]
    subprocess.run([*command, "--operators", *operators], check=True, capture_output=True)
