"""Arm's conformance suite, judged by Arm's verifier: nnref against Arm's model, and the reverse."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import arm
import arrays
import departures
import suite
from harness import NNREF_MODEL, Failure, Options, Tally, expect

EQUAL = "outputs equal to Arm's, bit for bit"
NAN_SCALE = 0xFF


def compare_blocks(data_type: str, ours: Path, theirs: Path) -> str:
    scales = arrays.bits(arrays.load(arm.scales_of(ours)))
    expect((scales == arrays.bits(arrays.load(arm.scales_of(theirs)))).all(), "the scales differ")
    where = arrays.differing(arrays.load(ours, data_type), arrays.load(theirs, data_type))
    under = scales.ravel()[where.reshape(scales.size, -1).any(axis=1)]
    expect((under == NAN_SCALE).all(), f"the values differ in {under.size} blocks")
    return f"outputs that differ: {departures.UNDER_NAN}" if under.size else EQUAL


def compare_bits(test: arm.Test, name: str, ours: Path, theirs: Path) -> str:
    data_type = test.compliance(name)["data_type"]
    if test.is_scaled(name):
        return compare_blocks(data_type, ours, theirs)
    a, b = arrays.load(ours, data_type), arrays.load(theirs, data_type)
    where = arrays.differing(a, b)
    if not where.any():
        return EQUAL
    if reason := departures.explain(test, data_type, a[where], b[where]):
        return f"outputs that differ: {reason}"
    raise Failure(f"{where.sum()} of {a.size} differ from Arm's: {a[where][:3]}, {b[where][:3]}")


def judge(tests: list[arm.Test], tally: Tally) -> list[tuple[str, float, float]]:
    """Gives each test's operator, and the processor times of nnref and of Arm's model."""
    seconds: list[tuple[str, float, float]] = []

    def check(test: arm.Test) -> Iterator[str]:
        with tempfile.TemporaryDirectory() as folder:
            ours, theirs = test.run(NNREF_MODEL, Path(folder)), test.arm()
            seconds.append((test.operator, ours.seconds, theirs.seconds))
            wanted = test.wanted_status
            expect(ours.status == wanted, f"exit {ours.status}, not {wanted}: {ours.message}")
            yield "negative tests" if test.negative else "positive tests"
            for name, file in [] if test.negative else test.outputs:
                reference = test.arm(precise=True).folder / file
                expect(test.verify(name, ours.folder / file, reference), f"{name} is not compliant")
                yield compare_bits(test, name, ours.folder / file, theirs.folder / file)

    tally.run(check, tests)
    ours, theirs = sum(row[1] for row in seconds), sum(row[2] for row in seconds)
    print(f"processor time, one run for each test: nnref {ours:.1f} s, Arm's model {theirs:.1f} s")
    return seconds


def judge_nnref(options: Options, tally: Tally) -> None:
    judge(suite.tests(options), tally)


def judge_nnref_on_1_1(options: Options, tally: Tally) -> None:
    tests = suite.new_tests(options)
    seconds = judge(tests, tally)
    for name, count in Counter(test.operator for test in tests).items():
        tally.remarks[f"ran in the group {arm.configuration()[name]['group']}"] += count
        if name in suite.SLOW and not options.sample:
            own = [row for row in seconds if row[0] == name]
            ours, theirs = sum(row[1] for row in own), sum(row[2] for row in own)
            print(f"{name}: {count} of {suite.new_count(name)} tests, from every type row", end="")
            print(f"; nnref {ours:.1f} s, Arm's model {theirs:.1f} s")
    for name in [] if options.operators or options.sample else arm.configuration():
        if name.endswith(suite.REMOVED):
            print(f"left out: {suite.new_count(name)} tests of {name}, which the draft has removed")


def judge_swapped(tests: list[arm.Test], tally: Tally) -> None:
    def check(test: arm.Test) -> Iterator[str]:
        with tempfile.TemporaryDirectory() as folder:
            ours = test.run(NNREF_MODEL, Path(folder), precise=True)
            expect(ours.status == 0, f"exit {ours.status}: {ours.message}")
            written = sorted(file.name for file in ours.folder.glob("*.npy"))
            wanted = sorted(file.name for file in test.arm(precise=True).folder.glob("*.npy"))
            expect(written == wanted, f"wrote {written}, not {wanted}")
            for name, file in test.outputs:
                candidate = test.arm().folder / file
                expect(test.verify(name, candidate, ours.folder / file), f"Arm's {name} fails")
                yield test.compliance(name)["mode"]

    tally.run(check, [test for test in tests if not test.negative])


def judge_arm(options: Options, tally: Tally) -> None:
    judge_swapped(suite.tests(options), tally)


def judge_arm_on_1_1(options: Options, tally: Tally) -> None:
    judge_swapped(suite.new_tests(options), tally)
