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
SAMPLED_IN_1_1 = "argmin avg_pool2d_adaptive cast matmul matmul_t mul_shape row_gather"
SAMPLE_SIZE = 40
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


def tests_in(folder: Path) -> list[arm.Test]:
    if found := [arm.Test(desc.parent) for desc in sorted(folder.glob("*/desc.json"))]:
        return found
    raise SystemExit(f"no tests were generated in {folder}")


def sample(name: str, version: str) -> list[arm.Test]:
    """Some small tests of an operator. Only they are generated."""
    folder = arm.CACHE / "samples" / version / name
    if not folder.is_dir():
        from arm_generator import generate_sample  # importing Arm's generator takes a second

        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=arm.CACHE) as scratch:
            generate_sample(name, version, SAMPLE_SIZE, Path(scratch))
            (Path(scratch) / "tests").rename(folder)
    most = FFT_SAMPLE_BYTES if name == "rfft2d" else SAMPLE_BYTES
    return [test for test in tests_in(folder) if size(test) < most]


def tests(options: Options) -> list[arm.Test]:
    known, suite = operators(), arm.CACHE / "suite"
    names = options.operators or (SAMPLED.split() if options.sample else known)
    if unknown := sorted(set(names) - set(known)):
        raise SystemExit(f"Arm's suite has no tests for {', '.join(unknown)}")
    if options.sample:
        return [test for name in names for test in sample(name, "1.0.2")]
    if missing := [name for name in names if not (suite / name).is_dir()]:
        print(f"generating Arm's tests for {len(missing)} operators in {suite}", flush=True)
        arm.CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=arm.CACHE) as folder:
            arm.generate(missing, Path(folder))
            arm.shelve(Path(folder), suite)
    return [test for name in names for test in tests_in(suite / name)]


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


def new_tests(options: Options) -> list[arm.Test]:
    """The tests that are new in 1.1. A sample may also have some that 1.0.2 has."""
    known = [name for name in arm.configuration() if not name.endswith(REMOVED)]
    names = options.operators or (SAMPLED_IN_1_1.split() if options.sample else known)
    if unknown := sorted(set(names) - set(known)):
        raise SystemExit(f"Arm's suite has no tests for {', '.join(unknown)}")
    if options.sample:
        return [test for name in names for test in sample(name, arm.DRAFT)]
    folders = map(ensure_new, names)
    return [arm.Test(d.parent) for folder in folders for d in sorted(folder.glob("*/desc.json"))]
