"""Integer .tflite models against LiteRT's reference kernels."""

from collections.abc import Callable
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from harness import silence
from litert import published_models, random_runs
from nnref import cpu_levels, load
from report import Report
from tflite_networks import networks
from tflite_writer import Array
from timing import best_calls


def inference(content: bytes, resolver: Any, inputs: list[Array]) -> Callable[[], list[Array]]:
    with silence():
        interpreter = Interpreter(
            model_content=content, num_threads=1, experimental_op_resolver_type=resolver
        )
        interpreter.allocate_tensors()
    sources = [port["index"] for port in interpreter.get_input_details()]
    results = [port["index"] for port in interpreter.get_output_details()]

    def infer() -> list[Array]:
        for index, values in zip(sources, inputs, strict=True):
            interpreter.set_tensor(index, values)
        interpreter.invoke()
        return [interpreter.get_tensor(index) for index in results]

    return infer


def seconds_on(name: str, content: bytes, rounds: int) -> list[float] | None:
    """Of LiteRT's reference kernels, XNNPACK and each level. None unless the model takes int8."""
    cases = [load(content, threads=1, cpu_level=level) for level in range(len(cpu_levels()))]
    if next(iter(cases[0].inputs.values())).dtype != "int8":
        return None
    inputs = list(random_runs(cases[0], name, 1)[0])
    try:
        resolvers = OpResolverType.BUILTIN_REF, OpResolverType.AUTO
        theirs = [inference(content, resolver, inputs) for resolver in resolvers]
    except (RuntimeError, ValueError):
        print(f"LiteRT refuses {name}")
        return None
    for _ in range(4):  # the later runs have the prepared kernels that are timed
        expected = theirs[0]()
        if not all(all(map(np.array_equal, expected, c.run(inputs).values())) for c in cases):
            raise SystemExit(f"nnref and LiteRT disagree on {name}")
    return best_calls([*theirs, *(partial(case.run, inputs) for case in cases)], rounds)


def litert_models(report: Report) -> None:
    """int8 .tflite models, loaded once, against LiteRT's reference kernels"""
    own = sorted(report.tflite_models.rglob("*.tflite")) if report.tflite_models else []
    models = networks() | {path.stem: path.read_bytes() for path in published_models() + own}
    gains = []
    report.heading("speed-up, loaded once   ", "LiteRT ms", "XNNPACK", *cpu_levels())
    for name, content in models.items():
        if times := seconds_on(name, content, report.rounds):
            reference, *others = times
            gains.append([reference / seconds for seconds in others])
            report.row(name, reference * 1e3, *gains[-1])
    means = [geometric_mean(column) for column in zip(*gains, strict=True)]
    report.row("geometric mean", "", *means)
    report.target("the mean speed-up on LiteRT's reference", means[-1], least=10)
