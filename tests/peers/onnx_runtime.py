"""ONNX Runtime on random nodes."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import batch
import numpy as np
import onnx
from harness import Failure, Options, Skip, Tally, expect
from onnx import numpy_helper
from onnx.reference import ReferenceEvaluator
from onnx_models import run_unoptimized
from onnx_nodes.node import DEPARTURES, FAMILIES, INACCURACIES, Array, Departure, Draw, Node

CASES, SAMPLED, LEAST_SHARE = 300, 30, 2 / 3


def run_model(model: onnx.ModelProto, *inputs: Array) -> list[Array]:
    given = {port.name: x for port, x in zip(model.graph.input, inputs, strict=False)}
    return list(run_unoptimized(model.SerializeToString(), given).values())


def tolerance(node: Node, outputs: list[Array]) -> dict[str, float]:
    """How near nnref's reference must be, whatever nnref's own bound allows."""
    if outputs[0].dtype.kind != "f" or outputs[0].itemsize == 1:
        return {"rtol": 0, "atol": node.op.startswith("QLinear") * 1}
    step = {2: 2e-3, 4: 2e-5, 8: 1e-12}[outputs[0].itemsize]
    return {"rtol": step, "atol": step * 4}


def write_test(folder: Path, node: Node, outputs: list[Array]) -> None:
    model, x = node.model(), np.asarray(node.inputs[0])
    data = folder / "test_data_set_0"
    data.mkdir(parents=True)
    onnx.save(model, folder / "model.onnx")
    onnx.save_tensor(numpy_helper.from_array(x), data / "input_0.pb")
    for i, output in enumerate(outputs):
        onnx.save_tensor(numpy_helper.from_array(output), data / f"output_{i}.pb")
    (folder / "data.json").write_text(json.dumps(tolerance(node, outputs)))


def run_node(node: Node) -> list[Array]:
    if not node.by_reference:
        return run_model(node.model(), np.asarray(node.inputs[0]))
    outputs = ReferenceEvaluator(node.model()).run(None, {"x0": node.inputs[0]})
    return [np.asarray(output) for output in outputs]


def find_departure(node: Node) -> Departure | None:
    return DEPARTURES[node.op](node) if node.op in DEPARTURES else None


def second_opinion(node: Node, departure: Departure) -> list[Array] | None:
    if departure.by_reference:  # it takes no empty tensor for an input that is left out
        inputs = [x if x is not None and x.size else None for x in node.inputs]
        return run_node(replace(node, inputs=inputs, by_reference=True))
    return run_node(departure.equal_node) if departure.equal_node else None


def random_nodes(options: Options, tally: Tally) -> None:
    count = SAMPLED if options.sample else CASES
    families = [f for f in FAMILIES if not options.operators or f.__name__ in options.operators]
    nodes = {
        f"{family.__name__}-{i}": family(Draw(f"{family.__name__} {i}"))
        for family in families
        for i in range(count)
    }
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        for name, node in nodes.items():
            write_test(Path(first, name), node, run_node(node))
        near, bounded = batch.test(Path(first)), batch.test(Path(first), "--tolerance", "auto")
        far = [name for name in nodes if batch.complaint(near[name])]
        departures = {name: found for name in far if (found := find_departure(nodes[name]))}
        for name, departure in departures.items():
            if outputs := second_opinion(nodes[name], departure):
                write_test(Path(second, name), nodes[name], outputs)
        retried = batch.test(Path(second))
    agreed = Counter[str]()

    def check(name: str) -> Iterator[str]:
        node, family = nodes[name], name.partition("-")[0]
        if departure := departures.get(name):
            if name not in retried:
                raise Skip(f"ONNX Runtime departs from the text: {departure.reason}")
            complaint = batch.complaint(retried[name])
            expect(complaint is None, f"{node}: by the second opinion too: {complaint}")
            yield f"pass on a second opinion: {departure.reason}"
            return
        expect(name not in far, f"{node}: {batch.complaint(near[name])}")
        if complaint := batch.complaint(bounded[name]):
            reason = INACCURACIES.get(node.op)
            expect(reason is not None, f"{node}: outside the bound: {complaint}")
            yield f"near, but outside nnref's bound: {reason}"
            return
        agreed[family] += 1
        yield f"cases of {family} agree"

    tally.run(check, nodes)
    few = [f.__name__ for f in families if agreed[f.__name__] < count * LEAST_SHARE]
    if few:
        tally.record("coverage", Failure(f"too few cases agree in {few}"))
