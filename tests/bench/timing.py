"""Taking times. Contenders take turns, and each keeps its best, so that a disturbance hits all."""

import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Command = list[str | Path]

# A child's peak memory starts at its parent's, so commands are started by a small process.
LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, use = os.wait4(child, 0)
print(use.ru_utime + use.ru_stime, use.ru_maxrss * 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Use:
    seconds: float  # of processor time
    peak_bytes: int


def run(command: Command, status: int = 0) -> Use:
    launcher: Command = [sys.executable, "-I", "-S", "-c", LAUNCHER]
    done = subprocess.run(launcher + command, capture_output=True, text=True, check=False)
    if done.returncode != status:
        words = " ".join(map(str, command))
        raise SystemExit(f"{words} exits {done.returncode}\n{done.stderr[-2000:]}")
    seconds, peak = done.stdout.split()
    return Use(float(seconds), int(peak))


def best_commands(commands: list[Command], rounds: int) -> list[Use]:
    turns = [[run(command) for command in commands] for _ in range(rounds)]
    return [
        Use(min(use.seconds for use in uses), min(use.peak_bytes for use in uses))
        for uses in zip(*turns, strict=True)
    ]


def best_calls(
    calls: list[Callable[[], object]], rounds: int, clock: Callable[[], float] = time.thread_time
) -> list[float]:
    """In a turn, a call is repeated for a fifth of a second. Each reading covers 5 ms or more,
    since a virtual machine's clock can stand still for less."""
    best = [float("inf")] * len(calls)
    for _ in range(rounds):
        for i, call in enumerate(calls):
            begun = end = clock()
            while end - begun < 0.2:
                start, count = end, 0
                while end - start < 0.005:
                    call()
                    end, count = clock(), count + 1
                best[i] = min(best[i], (end - start) / count)
    return best


def mean_calls(calls: list[Callable[[], object]], rounds: int) -> list[float]:
    """Elapsed times where the disturbance is the point, so the luckiest call will not do."""
    turns = [[timeit.timeit(call, number=5) / 5 for call in calls] for _ in range(rounds)]
    return [sum(times) / rounds for times in zip(*turns, strict=True)]
