"""`compare --target zdnn-z16` on the outputs of a NumPy model of a DLFLOAT16 device."""

import numpy as np
import pytest
from harness import write
from numpy.lib.stride_tricks import sliding_window_view

TARGET = ["--target", "zdnn-z16"]


def dlfloat(x):
    """Round to nine fraction bits, ties away from zero, with the format's range."""
    fraction, exponent = np.frexp(np.abs(np.float64(x)))
    size = np.ldexp(np.floor(fraction * 1024 + 0.5), exponent - 10)
    size = np.where(size <= 2.0**-31, 0, np.where(size > 8573157376, np.nan, size))
    return np.copysign(size, x).astype(np.float32)


def normal(seed, *shape):
    return np.random.default_rng(seed).standard_normal(shape, np.float32)


def conv(x, w, bias):
    windows = sliding_window_view(x, w.shape[2:], axis=(2, 3))
    return np.einsum("nchwij,ocij->nohw", windows, w) + bias[:, None, None]


def average(x):
    return sliding_window_view(x, (3, 3), axis=(2, 3)).mean(axis=(4, 5))


def softmax(x):
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


IMAGE = normal(1, 1, 16, 10, 10)
FILTER = {"input": IMAGE, "weight": normal(2, 8, 16, 3, 3), "bias": normal(3, 8)}
PAIR = {"input1": IMAGE, "input2": normal(4, 1, 16, 10, 10)}
LAYERS = {
    "nn.conv": (FILTER, {}, conv),
    "nn.matmul": ({"A": normal(5, 16, 200), "B": normal(6, 200, 16)}, {}, np.matmul),
    "nn.pool": ({"input": IMAGE}, {"kind": "AVERAGE", "kernel": [3, 3]}, average),
    "nn.add": (PAIR, {}, np.add),
    "nn.mul": (PAIR, {}, np.multiply),
    "nn.max": (PAIR, {}, np.maximum),
    "nn.relu": ({"input": IMAGE}, {}, lambda x: np.maximum(x, 0)),
    "nn.clip": ({"input": IMAGE}, {"min_val": 0, "max_val": 0.7}, lambda x: np.clip(x, 0, 0.7)),
    "nn.tanh": ({"input": IMAGE}, {}, np.tanh),
    "nn.exp": ({"input": IMAGE}, {}, np.exp),
    "nn.softmax": ({"input": IMAGE[0]}, {}, softmax),
}


def files(inputs):
    return {name: {"file": str(write(f"{name}.npy", x))} for name, x in inputs.items()}


def device(layer, *inputs):
    return dlfloat(layer(*map(dlfloat, inputs)))


def judge(nnref, output, *options, status=0):
    return nnref.json("compare", "case.yaml", write("out.npy", output), *options, status=status)


@pytest.mark.parametrize("op", LAYERS)
def test_the_device_passes_and_a_fault_of_2_percent_fails(nnref, op):
    inputs, attrs, layer = LAYERS[op]
    write("case.yaml", {"op": op, "attrs": attrs, "inputs": files(inputs)})
    right = device(layer, *inputs.values())
    report = judge(nnref, right, *TARGET, "--strict")
    assert report["tensors"][0]["criterion"].endswith(", in dlfloat16")
    assert judge(nnref, right, status=1)["verdict"] == "fail"
    faulty = dlfloat(right * 1.02)
    assert judge(nnref, faulty, *TARGET, status=1)["verdict"] == "fail"
    judge(nnref, faulty, *TARGET, "--tolerance", "atol=0.1,rtol=0.05")


def test_truncating_instead_of_rounding_fails(nnref):
    write("case.yaml", {"op": "nn.relu", "inputs": files({"input": IMAGE})})
    truncated = (np.maximum(IMAGE, 0).view(np.uint32) & ~np.uint32(0x3FFF)).view(np.float32)
    judge(nnref, truncated, *TARGET, status=1)


def test_an_operator_left_to_the_cpu_passes(nnref):
    write("case.yaml", {"op": "nn.add", "inputs": files(PAIR)})
    assert judge(nnref, PAIR["input1"] + PAIR["input2"], *TARGET)["verdict"] == "pass"


def test_the_format_replaces_a_cases_own_tolerance(nnref):
    write("case.yaml", {"op": "nn.add", "inputs": files(PAIR), "tolerance": "exact"})
    judge(nnref, device(np.add, *PAIR.values()), *TARGET)


def test_overflow_gives_nan_and_underflow_zero(nnref):
    pair = {"input1": np.float32([1e5, 1e-5, 1e10, 3]), "input2": np.float32([1e5, 1e-5, 0, 2])}
    write("case.yaml", {"op": "nn.mul", "inputs": files(pair)})
    judge(nnref, np.float32([np.nan, 0, np.nan, 6]), *TARGET)
    judge(nnref, np.float32([np.nan, 0, np.nan, np.nan]), *TARGET, status=1)


def test_fp16_is_rounded_again_on_its_way_out(nnref):
    pair = {
        "input1": np.float16([*IMAGE[0, 0, 0] * 1e-3, 65504, 1025]),
        "input2": np.float16([*IMAGE[0, 0, 1] * 1e-3, 1, 1]),
    }
    write("case.yaml", {"op": "nn.mul", "inputs": files(pair)})
    with np.errstate(over="ignore"):
        right = device(np.multiply, *pair.values()).astype(np.float16)
    assert list(right[-2:]) == [np.inf, 1026]
    judge(nnref, right, *TARGET)
    right[-1] = 1040
    judge(nnref, right, *TARGET, status=1)


def test_a_graph_is_judged_against_a_run_in_the_format(nnref):
    nodes = [
        {"op": "nn.conv", "inputs": list(FILTER), "outputs": ["a"]},
        {"op": "nn.relu", "inputs": ["a"], "outputs": ["b"]},
        {"op": "nn.pool", "attrs": LAYERS["nn.pool"][1], "inputs": ["b"], "outputs": ["c"]},
    ]
    write("case.yaml", {"inputs": files(FILTER), "outputs": ["c"], "graph": {"nodes": nodes}})
    a = device(conv, *FILTER.values())
    c = device(average, np.maximum(a, 0))
    assert judge(nnref, c, *TARGET)["tensors"][0]["heuristic"]
    judge(nnref, c, status=1)
    judge(nnref, dlfloat(c * 1.02), *TARGET, status=1)

    a = dlfloat(a * 1.02)
    c = device(average, np.maximum(a, 0))
    report = judge(nnref, c, f"a={write('a.npy', a)}", *TARGET, status=1)
    assert [wrong["tensor"] for wrong in report["wrong"]] == ["a"]


def test_dlfloat16_files_hold_the_bits(nnref):
    numbers = np.float32([1, -2, 0.1])
    cast = {"op": "nn.cast", "attrs": {"out_type": "dlfloat16"}}
    nnref("run", write("to.yaml", cast | {"inputs": files({"input": numbers})}), "--out", "to")
    assert list(np.load("to/output.npy")) == [0x3E00, 0xC000, 0x3733]
    held = {"input": {"dtype": "dlfloat16", "file": "to/output.npy"}}
    back = write("back.yaml", cast | {"attrs": {"out_type": "fp32"}, "inputs": held})
    nnref("run", back, "--out", "back")
    assert list(np.load("back/output.npy")) == list(dlfloat(numbers))
