"""The example graphs inside tosa-tools, against the frameworks' results that come with them."""

import subprocess
import tempfile
from pathlib import Path

import arm
import numpy as np
from harness import NNREF, Options, Tally, expect

EXAMPLES = arm.PACKAGE / "assets" / "reference_model" / "examples"


def check(folder: Path) -> None:
    framework = folder.name.removeprefix("flatbuffer-")
    expected = np.load(folder.parent / f"{framework}_result.npy")
    with tempfile.TemporaryDirectory() as out:
        command = [str(NNREF), "run", str(folder), "--out", out]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        expect(done.returncode == 0, done.stdout + done.stderr)
        actual = np.load(Path(out, arm.Test(folder).outputs[0][1]))
    expect(actual.shape == expected.shape, f"shape {actual.shape}, not {expected.shape}")
    # The frameworks sum in another order.
    expect(np.allclose(actual, expected, rtol=1e-5, atol=1e-5), "the values differ")


def run(options: Options, tally: Tally) -> None:
    folders = [desc.parent for desc in sorted(EXAMPLES.glob("*/flatbuffer-*/desc.json"))]
    expect(any("lstm" in str(folder) for folder in folders), "the stateful LSTM is missing")
    tally.run(check, folders, lambda folder: str(folder.relative_to(EXAMPLES)))
