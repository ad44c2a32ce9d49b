"""Integer .tflite models against LiteRT's reference kernels."""

from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from harness import silence
from litert import published_models, random_runs
from nnref import load
from report import Report
from tflite_writer import Array
from timing import best_calls


def infer(
    interpreter: Any, places: tuple[list[int], list[int]], inputs: list[Array]
) -> list[Array]:
    for index, values in zip(places[0], inputs, strict=True):
        interpreter.set_tensor(index, values)
    interpreter.invoke()
    return [interpreter.get_tensor(index) for index in places[1]]


def litert_models(report: Report) -> None:
    """int8 .tflite models, loaded once, against LiteRT's reference kernels"""
    own = sorted(report.tflite_models.rglob("*.tflite")) if report.tflite_models else []
    ratios, refused = [], []
    report.heading("int8 model, loaded once ", "LiteRT ms", "nnref ms", "LiteRT / nnref")
    for path in published_models() + own:
        try:
            with silence():
                theirs = Interpreter(
                    str(path), experimental_op_resolver_type=OpResolverType.BUILTIN_REF
                )
                ports = theirs.get_input_details(), theirs.get_output_details()
                if ports[0][0]["dtype"] != np.int8:
                    continue
                theirs.allocate_tensors()
        except (RuntimeError, ValueError):
            refused.append(path.stem)
            continue
        places = [port["index"] for port in ports[0]], [port["index"] for port in ports[1]]
        with load(path, threads=1) as ours:
            inputs = list(random_runs(ours, path.stem, 1)[0])
            calls = partial(infer, theirs, places, inputs), partial(ours.run, inputs)
            slow, fast = best_calls(list(calls), report.rounds)
        ratios.append(slow / fast)
        report.row(path.stem, slow * 1e3, fast * 1e3, ratios[-1])
    if refused:
        print(f"LiteRT refuses {', '.join(refused)}")
    report.target("the mean speed-up on LiteRT's reference", geometric_mean(ratios), least=10)
