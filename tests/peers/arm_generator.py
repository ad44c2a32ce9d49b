"""Arm's test generator, driven through its Python interface so that it writes only chosen tests.

The command lines, the selection and the tests' contents are those of Arm's conformance generator.
"""

import contextlib
import io
import json
import logging
import math
import multiprocessing
import random
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest import mock

import arm
import numpy as np
from semver import Version
from tosa_tools.conformance import tosa_verif_conformance_generator as conformance
from tosa_tools.generator import tosa_test_select, tosa_verif_build_tests

Command = list[str]
Choice = Callable[[list[Any]], list[Any]]
SMALL = 25_000  # elements in a test's operands


def commands(operator: str, version: str, out: Path) -> list[Command]:
    """The arguments with which the conformance generator would call tosa_verif_build_tests."""
    found: list[Command] = []

    def record(_folder: Path, command: Command) -> tuple[Command, int, str, str]:
        found.append(command[1:])
        return command, 0, "", ""

    flags = ["--profile", "all", "--extension", "all", "-j", "1", "--build-directory", str(out)]
    args, wanted = conformance.parse_args(flags), Version.parse(version)
    entry = arm.configuration()[operator]
    with mock.patch.object(conformance, "_run_sh_command_mp", record):
        for group in entry["generation"].values():
            if conformance.in_version(wanted, entry) and conformance.in_version(wanted, group):
                conformance.build_op_tests(
                    args,
                    wanted,
                    "positive" if group.get("no_negative_tests") else "both",
                    "all",
                    operator,
                    "all",
                    group["generator_args"],
                    group.get("negative_dim_range"),
                    entry.get("support_for", []),
                    entry.get("gen_filter"),
                    (arm.CONFIGURATION, group.get("selector", "default")),
                )
    return found


def versioned_commands(operator: str, version: str, out: Path) -> list[Command]:
    """A group that names a version of its own gives the same tests in every version."""
    return [c for c in commands(operator, version, out) if c.count("--tosa-version") == 1]


def spell_arrays_once() -> None:
    """Most of the time that a selection takes goes on printing the same few shapes."""
    argument = tosa_test_select.TosaTestSelect.getArg

    @cache
    def spelled(shape: tuple[int, ...]) -> str:
        return ",".join(str(np.array(shape)).splitlines())

    def quickly(test: Any, name: str) -> Any:
        shape = test.testArgs.argsDict.get(name) if name == "shape" else None
        if isinstance(shape, np.ndarray):
            return spelled(tuple(shape.tolist()))
        return argument(test, name)

    tosa_test_select.TosaTestSelect.getArg = quickly


def build_here(command: Command, choose: Choice) -> list[str]:
    selection = tosa_test_select.TosaTestSelectList.select
    names: list[str] = []

    def select(tests: Any, **how: Any) -> list[Any]:
        selected = selection(tests, **how)
        names.extend(map(str, selected))
        return choose(selected)

    logging.disable(logging.WARNING)  # of each shape that it finds too large
    spell_arrays_once()
    tosa_test_select.TosaTestSelectList.select = select
    with contextlib.redirect_stdout(io.StringIO()):
        if tosa_verif_build_tests.main(command):
            raise RuntimeError(f"tosa_verif_build_tests refuses {' '.join(command)}")
    return names


def build(batches: list[Command], choose: Choice) -> set[str]:
    """Write the chosen tests, and return the names of all that there were to choose from."""
    names: set[str] = set()
    for command in batches:
        # The generator changes its own tables, so each command gets a process.
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
            names.update(process.submit(build_here, command, choose).result())
    return names


def share_of_each_row(share: float, old: set[str], tests: list[Any]) -> list[Any]:
    """A seeded share of each type row's new tests, rounded up. A negative test is a row."""
    rows = defaultdict(list)
    for test in tests:
        if str(test) not in old:
            details = test.testArgs.argsDict
            types = *test.testArgs.dtypeList, details.get("acc_type"), details.get("out_type")
            rows[str(test) if test.isError() else str(types)].append(test)
    return [
        test
        for row in rows.values()
        for test in random.Random(str(row[0])).sample(row, math.ceil(share * len(row)))
    ]


def collect(built: Path, folder: Path) -> None:
    folder.mkdir()
    for desc in sorted(built.glob("**/desc.json")):
        if not (folder / desc.parent.name).exists():
            desc.parent.rename(folder / desc.parent.name)


def generate_new(operator: str, share: float, out: Path) -> None:
    """Write tests that 1.1 has and 1.0.2 lacks to out/tests, with a list of all their names."""
    old = build(versioned_commands(operator, "1.0.2", out), partial(share_of_each_row, 0, set()))
    batches = versioned_commands(operator, arm.DRAFT, out / "built")
    new = build(batches, partial(share_of_each_row, share, old))
    collect(out / "built", out / "tests")
    (out / "tests/names.json").write_text(json.dumps(sorted(new - old), indent=0))


def some_small_tests(count: int, tests: list[Any]) -> list[Any]:
    small = [test for test in tests if sum(map(math.prod, test.testArgs.shapeList)) < SMALL]
    return random.Random(len(small)).sample(small, min(count, len(small)))


def generate_sample(operator: str, version: str, count: int, out: Path) -> None:
    """Write about `count` small tests to out/tests, with some of each of the generator's groups."""
    batches = commands(operator, version, out / "built")
    build(batches, partial(some_small_tests, math.ceil(count / len(batches))))
    collect(out / "built", out / "tests")
