"""Generating suites, and running nnref test --sut on them."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from arm import ONE_THREAD
from harness import NNREF, expect


def nnref(*arguments: str | Path) -> Any:
    environment = ONE_THREAD | {"OPENBLAS_NUM_THREADS": "1"}
    command = [NNREF, *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, env=environment, check=False)
    expect(done.returncode in (0, 1), f"nnref {arguments[0]}: {done.stderr.decode()}")
    return json.loads(done.stdout)


def python(*arguments: str | Path) -> str:
    return shlex.join([sys.executable, "-B", *map(str, arguments)])


def generate(out: Path, operators: list[str], *options: str, legal_only: bool = False) -> Path:
    nnref("generate", "--op", *operators, "--out", out, *options)
    for case in list(out.glob("*/case.yaml")) if legal_only else []:
        if "\nexpect: " in case.read_text():
            shutil.rmtree(case.parent)
    return out
