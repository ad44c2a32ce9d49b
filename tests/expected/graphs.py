"""Running a case: one operator, or a graph of them."""

import copy
import inspect
from typing import Any

from arithmetic import Tensor, Uncomputable
from cases import Case, has_values, outputs_of, read_attribute, read_operand, read_tensor
from operators import as_list, call, find, input_names, takes_list
from quantization import Output

BLOCK_ATTRIBUTES = ("then_graph", "else_graph", "cond_graph", "body_graph")


def flattened(operands: Any) -> list[Any]:
    """A node's inputs or outputs in order, whether they are given by position or by name."""
    if isinstance(operands, dict):
        return [item for operand in operands.values() for item in as_list(operand)]
    return list(operands)


def declared(specs: list[dict[str, Any]]) -> Output:
    first = specs[0] if specs else {}
    shape = read_tensor(first).shape if has_values(first) else first.get("shape")
    return Output(dtype=first.get("dtype", ""), shape=shape, count=len(specs))


class Run:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.graph = case.get("graph", {})
        self.version = case.get("tosa_version", "1.0.2")
        self.variables = {
            name: read_tensor(spec) for name, spec in self.graph.get("variables", {}).items()
        }

    def results(self, requantize: str = "ANY", ties: str = "ANY") -> dict[str, Any]:
        """The outputs by name. The arguments choose a rounding that the operator leaves open."""
        inputs = {name: read_operand(spec) for name, spec in self.case.get("inputs", {}).items()}
        outputs = outputs_of(self.case)
        if "op" in self.case:
            out = declared(flattened(outputs))
            out.requantize, out.ties = requantize, ties
            return self.operator(self.case, inputs, out)
        main = {**self.graph, "inputs": inputs, "outputs": outputs}
        return dict(zip(outputs, self.block(main, list(inputs.values())), strict=True))

    def operator(self, node: Case, inputs: Any, out: Output) -> dict[str, Any]:
        op = find(node["op"], self.version)
        given = {name: read_attribute(value) for name, value in node.get("attrs", {}).items()}
        for name in given.keys() & BLOCK_ATTRIBUTES:
            block = self.graph["blocks"][given[name]]
            given[name] = lambda tensors, block=block: self.block(block, tensors)
        if "variables" in inspect.signature(op.function).parameters:
            given["variables"] = self.variables
        if isinstance(inputs, dict):
            return call(op, given | inputs, out)
        for i, name in enumerate(input_names(op)[: len(inputs)]):
            given[name] = inputs[i:] if takes_list(op, name) else inputs[i]
        return call(op, given, out)

    def block(self, block: Case, inputs: list[Any]) -> list[Tensor]:
        specs = outputs_of(block) | block.get("tensors", {})
        known = dict(zip(block.get("inputs", {}), inputs, strict=True))
        for name, spec in block.get("tensors", {}).items():
            if has_values(spec):
                known[name] = read_tensor(spec)
        variable_of = {name: spec["variable"] for name, spec in specs.items() if "variable" in spec}

        def value(source: Any) -> Any:
            if isinstance(source, list):
                return [value(item) for item in source]
            if isinstance(source, dict):
                return read_tensor(source)
            # A copy, since each operator gives its operands their own scales.
            if source in variable_of:
                return copy.copy(self.variables[variable_of[source]])
            return copy.copy(known[source])

        def is_ready(node: Case) -> bool:
            names = [item for item in flattened(node.get("inputs", [])) if isinstance(item, str)]
            return all(name in known or name in variable_of for name in names)

        waiting = list(block.get("nodes", []))
        while waiting:
            node = next(filter(is_ready, waiting), None)
            if node is None:
                raise Uncomputable("an operator's input is never computed")
            waiting.remove(node)
            sources, targets = node.get("inputs", []), node.get("outputs", [])
            if isinstance(sources, dict):
                operands = {name: value(source) for name, source in sources.items()}
            else:
                operands = value(sources)
            out = declared([specs.get(name, {}) for name in flattened(targets)])
            results = self.operator(node, operands, out)
            if isinstance(targets, dict):
                results = {argument: results[argument] for argument in targets}
            for name, tensor in zip(flattened(targets), flattened(results), strict=False):
                known[name] = tensor
                if name in variable_of:
                    self.variables[variable_of[name]] = tensor
        return [value(name) for name in outputs_of(block)]
