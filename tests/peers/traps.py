"""Small cases on which a judge of float results is easily wrong.

The right results are ONNX Runtime's or NumPy's. They must pass, and the faulty ones must fail.
"""

import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from harness import Options, Tally, expect
from networks import nnref
from onnx import helper, numpy_helper
from onnx_runtime import run_model

Array = np.ndarray[Any, Any]
SEEDS = 20


def node(op: str, inputs: str, outputs: str, **attrs: Any) -> onnx.NodeProto:
    return helper.make_node(op, inputs.split(), outputs.split(","), **attrs)


def changed(y: Array, where: Any, values: Any) -> Array:
    y = y.copy()
    y[where] = values
    return y


class Trap:
    """A case that gives y, in a folder of its own."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.rng = folder, np.random.default_rng(seed)
        self.arguments: list[str | Path] = []

    def normal(self, *shape: int, scale: float = 1, dtype: str = "f4") -> Array:
        return (self.rng.standard_normal(shape) * scale).astype(dtype)

    def save(self, name: str, values: Array) -> Path:
        np.save(self.folder / f"{name}.npy", values)
        return self.folder / f"{name}.npy"

    def model(self, x: Array, nodes: list[onnx.NodeProto], **constants: Any) -> Array:
        """Makes the case a model from x to y, and returns ONNX Runtime's y."""
        kind = helper.np_dtype_to_tensor_dtype(x.dtype)
        graph = helper.make_graph(
            nodes,
            "trap",
            [helper.make_tensor_value_info("x", kind, x.shape)],
            [helper.make_tensor_value_info("y", kind, None)],
            [numpy_helper.from_array(np.asarray(v), name) for name, v in constants.items()],
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
        onnx.save(model, self.folder / "model.onnx")
        self.arguments = [self.folder / "model.onnx", f"--input=x={self.save('x', x)}"]
        return run_model(model, x)[0]

    def graph(self, inputs: dict[str, Array], nodes: list[Any], dtype: str) -> None:
        files = {name: {"file": self.save(name, x).name} for name, x in inputs.items()}
        case = {"inputs": files, "graph": {"nodes": nodes}, "outputs": {"y": {"dtype": dtype}}}
        (self.folder / "case.yaml").write_text(json.dumps(case))
        self.arguments = [self.folder / "case.yaml"]

    def gets(self, verdict: str, name: str, tensors: dict[str, Array]) -> None:
        files = [f"{tensor}={self.save(tensor, values)}" for tensor, values in tensors.items()]
        given = nnref("compare", self.arguments[0], *files, *self.arguments[1:])["verdict"]
        expect(given == verdict, f"{name} gets {given}")

    def passes(self, **results: Array) -> None:
        for name, y in results.items():
            self.gets("pass", name, {"y": y})

    def fails(self, **results: Array) -> None:
        for name, y in results.items():
            self.gets("fail", name, {"y": y})


def norm_far_from_zero(t: Trap) -> None:
    """A worst-case bound is infinite here."""
    x = t.normal(2, 4096) + 30
    t.model(x, [node("LayerNormalization", "x g", "y")], g=np.ones(4096, "f4"))
    y = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + np.float32(1e-5))
    t.passes(numpy=y)
    t.fails(nans=y * np.nan, zeros=y * 0, negated=-y)


def fp16_large_products(t: Trap) -> None:
    nodes = [node("MatMul", "x w", "m"), node("Mul", "m s", "a"), node("Softmax", "a", "y")]
    x, w = t.normal(4, 1024, scale=12, dtype="f2"), t.normal(1024, 8, scale=12, dtype="f2")
    y = t.model(x, nodes, w=w, s=np.float16(1 / 4096))
    t.passes(runtime=y)
    t.gets("fail", "NaN in every layer", dict.fromkeys("may", y * np.float16("nan")))


def long_lstm(t: Trap) -> None:
    w, r = t.rng.uniform(-1, 1, (2, 1, 512, 128)).astype("f4") / np.float32(128**0.5)
    y = t.model(t.normal(50, 1, 128), [node("LSTM", "x W R", ",y", hidden_size=128)], W=w, R=r)
    t.passes(runtime=y)
    t.fails(zeros=y * 0, scaled=y * np.float32(1.001))


def tosa_fp16_sum(t: Trap) -> None:
    """TOSA's bound, alone, admits zeros here."""
    a, b = t.normal(1, 16, 1024, dtype="f2"), t.normal(1, 1024, 16, dtype="f2")
    nodes = [{"op": "tosa.matmul", "inputs": ["a", "b"], "outputs": ["y"]}]
    t.graph({"a": a, "b": b}, nodes, "fp16")
    y = np.cumsum(a[..., None] * b[:, None], 2, dtype="f2")[:, :, -1]
    t.passes(in_fp16=y, in_fp32=(a.astype("f4") @ b.astype("f4")).astype("f2"))
    t.fails(zeros=y * 0, half_the_terms=a[..., :512] @ b[:, :512])


def masked_logits(t: Trap) -> None:
    """One scale of error for a whole tensor would hide its small elements."""
    mask = changed(np.zeros((8, 64), "f4"), np.s_[:, -1], -1e9)
    nodes = [node("MatMul", "x w", "m"), node("Add", "m k", "y")]
    t.passes(runtime=t.model(t.normal(8, 256), nodes, w=t.normal(256, 64, scale=1 / 16), k=mask))
    t.fails(zeros=mask)


def boxes_and_scores(t: Trap) -> None:
    nodes = [node("MatMul", "x w", "m"), node("Sigmoid", "m", "u"), node("Mul", "u s", "box")]
    nodes += [node("MatMul", "x v", "l"), node("Sigmoid", "l", "score")]
    nodes += [node("Concat", "box score", "y", axis=1)]
    w, v = (t.normal(256, columns, scale=1 / 16, dtype="f2") for columns in (4, 80))
    y = t.model(t.normal(8, 256, dtype="f2"), nodes, w=w, v=v, s=np.float16(640))
    t.passes(runtime=y)
    t.fails(top_score_lost=changed(y, (0, 4 + y[0, 4:].argmax()), 0))


def class_labels(t: Trap) -> None:
    """A label is no magnitude."""
    x, w = t.normal(1, 256, 64, dtype="f2"), t.normal(1, 64, 1000, dtype="f2")
    product = {"op": "nn.matmul", "inputs": ["x", "w"], "outputs": ["logits"]}
    best = {"op": "tosa.argmax", "attrs": {"axis": 2}, "inputs": ["logits"], "outputs": ["y"]}
    t.graph({"x": x, "w": w}, [product, best], "int32")
    logits = x.astype("f4") @ w.astype("f4")
    y = logits.astype("f2").argmax(2).astype("i4")
    t.passes(rounded=y, unrounded=logits.argmax(2).astype("i4"))
    t.fails(plus_one=(y + 1) % 1000, one_label=changed(y, (0, 7), logits[0, 7].argmin()))


def quantized_layers(t: Trap) -> None:
    """A rounding that differs by one step spreads, but not without limit."""
    step, scale, x = np.float32(0.0317), np.float32(0.00293137), t.normal(32, 128)
    parameters = {"s": step, "z": np.uint8(128), "ws": scale, "wz": np.int8(0)}
    for depth in 10, 2:
        drawn = np.clip(t.normal(depth, 128, 128, scale=29).round(), -63, 63).astype("i1")
        nodes = [node("QuantizeLinear", "x s z", "q0")]
        nodes += [
            node("QLinearMatMul", f"q{i} s z w{i} ws wz s z", f"q{i + 1}") for i in range(depth)
        ]
        nodes += [node("DequantizeLinear", f"q{depth} s z", "y")]
        y = t.model(x, nodes, **parameters, **{f"w{i}": w for i, w in enumerate(drawn)})
        t.passes(runtime=y)
        t.fails(eight_steps_high=y + 8 * step)
    q = np.clip(np.round(x / step), -128, 127)
    for w in drawn:
        q = np.clip(np.floor(q @ w.astype("f8") * scale), -128, 127)
    t.fails(rounds_down=(q * step).astype("f4"))


def sigmoid_tail(t: Trap) -> None:
    nodes = [node("Gemm", "x w b", "m"), node("Sigmoid", "m", "y")]
    w, bias = t.normal(256, 64, scale=1 / 16), np.full(64, -10, "f4")
    y = t.model(t.normal(8, 256), nodes, w=w, b=bias)
    t.passes(runtime=y)
    t.fails(zeros=y * 0)


def one_number(t: Trap) -> None:
    """The reference's own error can be small by luck."""
    nodes = [node("MatMul", "x w", "m"), node("Relu", "m", "r"), node("MatMul", "r v", "y")]
    for _ in range(150):
        w, v = t.normal(256, 32, scale=1 / 16), t.normal(32, 1, scale=1 / 6)
        y = t.model(t.normal(1, 256), nodes, w=w, v=v)
        t.passes(runtime=y)
        t.fails(a_thousandth_high=y + np.float32(1e-3))


TRAPS = [
    norm_far_from_zero,
    fp16_large_products,
    long_lstm,
    tosa_fp16_sum,
    masked_logits,
    boxes_and_scores,
    class_labels,
    quantized_layers,
    sigmoid_tail,
    one_number,
]


def run(options: Options, tally: Tally) -> None:
    def check(case: tuple[Callable[[Trap], None], int]) -> Iterator[str]:
        with tempfile.TemporaryDirectory() as folder:
            case[0](Trap(Path(folder), case[1]))
        yield f"seeds of {case[0].__name__}"

    cases = [(trap, seed) for seed in range(1 if options.sample else SEEDS) for trap in TRAPS]
    tally.run(check, cases, lambda case: f"{case[0].__name__}, seed {case[1]}")
