"""Choosing tests from Arm's conformance suite, and generating those that the cache lacks."""

import fcntl
import json
import subprocess
import tempfile
from pathlib import Path

import arm
from harness import NNREF, Options

# Arm's generator has no tests for these.
UNTESTED = {"custom", "variable", "variable_read", "variable_write", "const_shape"}
# It knows these by their earlier names, which end in _adaptive.
RENAMED = {"avg_pool2d_v2", "max_pool2d_v2"}
SAMPLED = (
    "add avg_pool2d cast conv2d exp matmul pad pow reduce_sum rescale resize rfft2d while_loop"
)
# With these, a sample takes minutes longer to generate.
SAMPLED_WITHOUT_EXTENSIONS = ["avg_pool2d", "conv2d", "pad"]
SAMPLE_SIZE = 25
SAMPLE_BYTES = 100_000
FFT_SAMPLE_BYTES = 20_000  # the time of Arm's FFT grows with the square of the size
# The draft of 1.1 has removed the operators whose names end so, but Arm's generator keeps them.
REMOVED = "_block_scaled"
# Their new tests take long to make, so only a tenth of each type row is made.
SLOW = ["matmul_t", "conv3d", "conv2d", "transpose_conv2d"]
SUITE_1_1 = arm.CACHE / "suite-1.1"


def operators() -> list[str]:
    """The operators that Arm's configuration and nnref both have."""
    config = arm.configuration()
    listing = subprocess.run([NNREF, "ops"], capture_output=True, text=True, check=True).stdout
    names = [line.split()[0] for line in listing.splitlines()]
    ours = {name.removeprefix("tosa.") for name in names if name.startswith("tosa.")}
    ours -= UNTESTED | RENAMED
    if ours - config.keys():
        raise SystemExit(f"Arm's generator lacks {sorted(ours - config.keys())}")
    return sorted(name for name in ours if config[name].get("from_version") != "1.1.0")


def size(test: arm.Test) -> int:
    return sum(file.stat().st_size for file in test.folder.iterdir() if file.is_file())


def spread(tests: list[arm.Test], count: int) -> list[arm.Test]:
    return tests[:: max(1, len(tests) // count)][:count]


def ensure(names: list[str], suite: Path, extension: str) -> None:
    if missing := [name for name in names if not (suite / name).is_dir()]:
        print(f"generating Arm's tests for {len(missing)} operators in {suite}", flush=True)
        arm.CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=arm.CACHE) as folder:
            arm.generate(missing, Path(folder), extension)
            arm.shelve(Path(folder), suite)


def tests(options: Options) -> list[arm.Test]:
    known = operators()
    names = options.operators or (SAMPLED.split() if options.sample else known)
    if unknown := sorted(set(names) - set(known)):
        raise SystemExit(f"Arm's suite has no tests for {', '.join(unknown)}")
    lean = [name for name in names if options.sample and name in SAMPLED_WITHOUT_EXTENSIONS]
    suite, lean_suite = arm.CACHE / "suite", arm.CACHE / "suite-without-extensions"
    ensure([name for name in names if name not in lean], suite, "all")
    ensure(lean, lean_suite, "none")
    chosen = []
    for name in names:
        folder = (lean_suite if name in lean else suite) / name
        found = [arm.Test(desc.parent) for desc in sorted(folder.glob("*/desc.json"))]
        if not found:
            raise SystemExit(f"no tests were generated for {name}")
        if options.sample:
            most = FFT_SAMPLE_BYTES if name == "rfft2d" else SAMPLE_BYTES
            found = spread([test for test in found if size(test) < most], SAMPLE_SIZE)
        chosen += found
    return chosen


def ensure_new(name: str) -> Path:
    """The folder of an operator's tests that are new in 1.1. Two processes may ask at once."""
    folder = SUITE_1_1 / name
    SUITE_1_1.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.is_dir():
            from arm_generator import generate_new  # importing Arm's generator takes a second

            print(f"generating Arm's 1.1 tests for {name} in {SUITE_1_1}", flush=True)
            share = 0 if name.endswith(REMOVED) else 0.1 if name in SLOW else 1
            with tempfile.TemporaryDirectory(dir=arm.CACHE) as scratch:
                generate_new(name, share, Path(scratch))
                (Path(scratch) / "tests").rename(folder)
    return folder


def new_count(name: str) -> int:
    """How many tests 1.1 adds for an operator, generated or not."""
    return len(json.loads((ensure_new(name) / "names.json").read_text()))


def new_tests(names: list[str]) -> list[arm.Test]:
    """The tests that are new in 1.1, of the named operators or of all that the draft keeps."""
    known = [name for name in arm.configuration() if not name.endswith(REMOVED)]
    if unknown := sorted(set(names) - set(known)):
        raise SystemExit(f"Arm's suite has no tests for {', '.join(unknown)}")
    folders = [ensure_new(name) for name in names or known]
    return [arm.Test(d.parent) for folder in folders for d in sorted(folder.glob("*/desc.json"))]
