"""`nnref compare` against tosa_verify, on Arm's outputs as they are and with planted errors.

For a planted error, one element moves away from Arm's value, one representable step at a time, to
the last value that nnref accepts. tosa_verify must accept that one too, and refuse the next.
"""

import subprocess
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import arm
import arrays
import numpy as np
import suite
from arrays import Array
from harness import NNREF, Options, Tally, expect

SMALL = 30_000  # bytes of a test in which errors are planted


def nnref_accepts(test: arm.Test, folder: Path) -> bool:
    files = [str(folder / file) for _, file in test.outputs]
    command = [str(NNREF), "compare", "--threads", "1", str(test.folder), *files]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    expect(done.returncode in (0, 1), f"compare exits {done.returncode}: {done.stderr}")
    return done.returncode == 0


def arm_accepts(test: arm.Test, folder: Path) -> bool:
    reference = test.arm(precise=True).folder
    return all(test.verify(name, folder / file, reference / file) for name, file in test.outputs)


def untouched(test: arm.Test) -> Iterator[str]:
    ours, theirs = nnref_accepts(test, test.arm().folder), arm_accepts(test, test.arm().folder)
    expect(ours == theirs, f"nnref says {ours}, and tosa_verify {theirs}")
    yield "untouched outputs"


def ladder(data_type: str, width: int) -> tuple[Callable[[int], int], Callable[[int], int], range]:
    """Maps between an element's bits and its place among the type's values, and those places."""
    sign = 1 << (8 * width - 1)
    if data_type.startswith(("FP", "BF")):
        infinity = {"FP32": 0x7F800000, "FP16": 0x7C00, "BF16": 0x7F80, "FP8E5M2": 0x7C}
        top = infinity.get(data_type, 0x7E)  # fp8e4m3 ends at a number
        return (
            lambda bits: sign - bits if bits & sign else bits,
            lambda place: sign - place if place < 0 else place,
            range(-top, top + 1),
        )
    half = {"INT4": 7, "INT48": 1 << 47}.get(data_type, sign)
    return (
        lambda bits: bits - 2 * (bits & sign),
        lambda place: place % (2 * sign),
        range(2) if data_type == "BOOL" else range(-half, half),
    )


def last_accepted(accepts: Callable[[int], bool], most: int) -> int:
    """The greatest number of steps, up to `most`, at which the verdict is still a pass."""
    good, bad = 0, 1
    while bad <= most and accepts(bad):
        good, bad = bad, bad * 8
    bad = min(bad, most + 1)
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if accepts(middle) else (good, middle)
    return good


def plant(test: arm.Test, folder: Path, original: Array, direction: int) -> Iterator[str]:
    name, file = test.outputs[0]
    to_place, to_bits, places = ladder(test.compliance(name)["data_type"], original.itemsize)
    changed = original.copy()
    elements = arrays.bits(changed.reshape(-1))
    usable = [i for i, bits in enumerate(elements) if to_place(int(bits)) in places]
    if not usable:
        return
    index = usable[zlib.crc32(f"{test}{direction}".encode()) % len(usable)]
    start = to_place(int(elements[index]))
    most = places[-1] - start if direction > 0 else start - places[0]
    header = (test.arm().folder / file).read_bytes()[: -original.nbytes]  # NumPy would respell <V2

    def accepted_by(judge: Callable[[arm.Test, Path], bool], steps: int) -> bool:
        elements[index] = to_bits(start + direction * steps)
        (folder / file).write_bytes(header + changed.tobytes())
        return judge(test, folder)

    edge = last_accepted(lambda steps: accepted_by(nnref_accepts, steps), most)
    where = f"element {index}, {direction * edge} steps from bits {to_bits(start):#x}"
    expect(accepted_by(arm_accepts, edge), f"only nnref accepts {where}")
    yield f"just inside, {test.compliance(name)['mode']}"
    if edge < most:
        expect(not accepted_by(arm_accepts, edge + 1), f"only tosa_verify accepts beyond {where}")
        yield f"just outside, {test.compliance(name)['mode']}"


def plant_in_blocks(test: arm.Test, path: Path, what: str) -> Iterator[str]:
    """Packed values and scales have no ladder, so a byte moves by a few fixed steps."""
    original, size = path.read_bytes(), np.load(path).nbytes
    for step in (-64, -3, -2, -1, 1, 2, 3, 64):
        changed = bytearray(original)
        index = zlib.crc32(f"{test}{step}".encode()) % size
        changed[index - size] = (changed[index - size] + step) % 256
        path.write_bytes(changed)
        ours, theirs = nnref_accepts(test, path.parent), arm_accepts(test, path.parent)
        expect(ours == theirs, f"nnref says {ours} to {step:+} in byte {index} of the {what}")
        yield f"changed {what}, {'accepted' if ours else 'refused'} by both"
    path.write_bytes(original)


def planted(test: arm.Test) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        for file in test.arm().folder.glob("*.npy"):
            Path(folder, file.name).write_bytes(file.read_bytes())
        if test.is_scaled(test.outputs[0][0]):
            values = Path(folder, test.outputs[0][1])
            yield from plant_in_blocks(test, values, "values")
            yield from plant_in_blocks(test, arm.scales_of(values), "scales")
            return
        original = np.load(test.arm().folder / test.outputs[0][1])
        for direction in (1, -1):
            yield from plant(test, Path(folder), original, direction)


def representatives(tests: list[arm.Test], count: int) -> list[arm.Test]:
    """A few small tests for each operator, compliance mode and type."""
    groups: dict[tuple[str, str, str], list[arm.Test]] = {}
    for test in tests:
        compliance = test.compliance(test.outputs[0][0])
        key = (test.operator, compliance["mode"], compliance["data_type"])
        groups.setdefault(key, []).append(test)
    chosen = []
    for group in groups.values():
        small = [test for test in group if suite.size(test) < SMALL]
        chosen += suite.spread(small or [min(group, key=suite.size)], count)
    return chosen


def run(options: Options, tally: Tally) -> None:
    tests = [test for test in suite.tests(options) if not test.negative]
    tally.run(untouched, tests)
    tally.run(planted, representatives(tests, 1 if options.sample else 2))


def run_on_1_1(options: Options, tally: Tally) -> None:
    tests = [test for test in suite.new_tests(options) if not test.negative]
    tally.run(untouched, tests)
    tally.run(planted, representatives(tests, 1 if options.sample else 2))
