"""The criterion auto, on sound and faulty results by NumPy and by GPUs."""

import json
from pathlib import Path

import numpy as np
import pytest
from faults import conv, tf32
from harness import ROOT, write
from ml_dtypes import bfloat16

DATA = ROOT / "tests" / "data"
REPORTS = sorted(path.parent for path in DATA.glob("reports/*/faulty"))
RNG = np.random.default_rng(14)


def normal(*shape, dtype=np.float32):
    return np.random.default_rng(shape).standard_normal(shape).astype(dtype)


def tensor(name, x):
    if x.dtype == bfloat16:
        return {"dtype": "bf16", "file": str(write(f"{name}.npy", x.view(np.uint16)))}
    return {"file": str(write(f"{name}.npy", x))}


def write_case(op, inputs, **keys):
    files = {name: tensor(name, x) for name, x in inputs.items()}
    write("case.yaml", {"op": op, "inputs": files} | keys)


def judge(nnref, y, verdict, *options):
    """The report on the one tensor, which must get this verdict."""
    y.tofile("y.bin")
    report = nnref.json("compare", "case.yaml", "y.bin", *options, status=int(verdict != "pass"))
    assert report["verdict"] == report["tensors"][0]["verdict"] == verdict
    return report["tensors"][0] | {"warnings": report["warnings"]}


def ids(items):
    return [item["id"] for item in items]


@pytest.mark.parametrize("folder", REPORTS, ids=lambda folder: folder.name)
def test_reported_faults_fail_and_the_right_results_pass(nnref, folder):
    (case,) = [*folder.glob("*.onnx"), *folder.glob("*.yaml")]
    inputs = [f"--input={file.stem}={file}" for file in (folder / "inputs").iterdir()]
    assert nnref.json("compare", case, folder / "right", *inputs)["verdict"] == "pass"
    assert nnref.json("compare", case, folder / "faulty", *inputs, status=1)["verdict"] == "fail"


@pytest.mark.parametrize("library", ["cublas", "triton"])
@pytest.mark.parametrize(("name", "dtype"), [("fp16", np.float16), ("bf16", bfloat16)])
def test_tensor_cores_may_cut_their_sums(nnref, library, name, dtype):
    stored = np.load(DATA / "tensor-cores" / "products.npz")
    a, b, y = (stored[f"{name}-to-fp32-{library}/{part}"][None] for part in "aby")
    inputs = {"A": a.astype(dtype), "B": b.astype(dtype)}
    write_case("tosa.matmul", inputs, outputs={"output": {"dtype": "fp32"}})
    judge(nnref, y, "pass")
    judge(nnref, y.astype(np.float16).astype(np.float32), "fail")


def long_product(op="nn.matmul", dtype=bfloat16, **keys):
    a, b = normal(1, 48, 4096, dtype=dtype), normal(1, 4096, 64, dtype=dtype)
    write_case(op, {"A": a, "B": b}, **keys)
    return np.float64(a) @ np.float64(b)


def test_one_bad_element_and_a_slight_bias_both_show(nnref):
    exact = long_product()
    y = exact.astype(bfloat16)
    judge(nnref, y, "pass")
    y[0, 5, 7] += 8
    assert [element["index"] for element in judge(nnref, y, "fail")["worst"]] == [[0, 5, 7]]
    biased = judge(nnref, (exact * (1 + 2**-8)).astype(bfloat16), "fail")
    assert "mean error" in biased["problem"]


def test_the_count_of_wrong_elements_is_honest(nnref):
    bits = long_product().astype(bfloat16).view(np.uint16)
    bits[0, :24] += 1
    wrong = judge(nnref, bits, "fail")["wrong_elements"]
    assert bits.size * 0.4 < wrong <= bits.size * 0.5


def test_equal_terms_may_all_round_one_way(nnref):
    x = np.full((8, 576), 0.1, np.float32)
    write_case("tosa.reduce_sum", {"input": x}, attrs={"axis": 1})
    judge(nnref, np.cumsum(x, 1)[:, -1], "pass")
    judge(nnref, x.sum(1), "pass")
    judge(nnref, x[:, 1:].sum(1), "fail")


def test_tosa_s_bound_is_told_apart(nnref):
    zeros = np.float16(
        long_product("tosa.matmul", np.float16, outputs={"output": {"dtype": "fp16"}}) * 0
    )
    assert judge(nnref, zeros, "fail")["within_spec"]
    assert "--tolerance spec" in nnref("compare", "case.yaml", "y.bin", status=1).stdout
    assert "bound-too-wide" in ids(judge(nnref, zeros, "pass", "--tolerance", "spec")["warnings"])


def test_spec_means_auto_outside_tosa(nnref):
    judge(nnref, (long_product() * 0).astype(bfloat16), "fail", "--tolerance", "spec")


@pytest.mark.parametrize("tolerance", ["auto", "spec"])
@pytest.mark.parametrize(
    ("op", "inputs", "keys", "right", "wrong"),
    [
        ("tosa.cast", {"input": [-1e-30]}, {}, np.float16([-0.0]), np.float16([0])),
        ("tosa.cast", {"input": [65490]}, {}, np.float16([65504]), np.float16([np.inf])),
        ("tosa.reverse", {"input1": [1e-40]}, {"axis": 0}, np.float32([1e-40]), np.float32([0])),
        ("tosa.argmax", {"input": [0, 1e-40]}, {"axis": 0}, np.int32(1), np.int32(0)),
    ],
)
def test_what_tosa_s_text_forbids_fails(nnref, tolerance, op, inputs, keys, right, wrong):
    dtype = {"float16": "fp16", "float32": "fp32", "int32": "int32"}[right.dtype.name]
    inputs = {name: np.float32(x) for name, x in inputs.items()}
    write_case(op, inputs, attrs=keys, outputs={"output": {"dtype": dtype}})
    judge(nnref, right, "pass", "--tolerance", tolerance)
    judge(nnref, wrong, "fail", "--tolerance", tolerance)


def test_infinity_needs_an_overflow_of_the_declared_arithmetic(nnref):
    x = normal(8, 4, dtype=np.float16)
    x[0] = [60000, 60000, -60000, -50000]
    write_case("tosa.reduce_sum", {"input": x}, attrs={"axis": 1})
    with np.errstate(over="ignore"):
        y = np.cumsum(x, 1)[:, -1]
    assert y[0] == np.inf
    assert ids(judge(nnref, y, "pass")["warnings"]) == ["overflow"]
    y[1] = np.inf
    assert judge(nnref, y, "fail")["wrong_elements"] == 1


def test_a_nan_must_not_be_lost(nnref):
    a, b = normal(4, 16), normal(16, 4)
    a[0, 0] = np.nan
    write_case("nn.matmul", {"A": a, "B": b})
    judge(nnref, a @ b, "pass")
    assert judge(nnref, np.nan_to_num(a @ b), "fail")["wrong_elements"] == 4


def test_a_pad_may_be_multiplied_by_an_infinite_weight(nnref):
    x, w = normal(1, 1, 1, 2), normal(8, 1, 1, 1)
    w[0] = np.inf
    write_case("nn.conv", {"input": x, "weight": w}, attrs={"pad": [0, 0, 0, 1]})
    with np.errstate(invalid="ignore"):
        judge(nnref, w.reshape(1, 8, 1, 1) * np.pad(x, [(0, 0)] * 3 + [(0, 1)]), "pass")


def test_a_criterion_that_admits_junk_is_inconclusive(nnref):
    """In fp16, a sum of 4,096 ones sticks at 2,048."""
    write_case("tosa.reduce_sum", {"input": np.ones(4096, np.float16)}, attrs={"axis": 0})
    assert "zeros would pass" in judge(nnref, np.float16([2048]), "inconclusive")["problem"]
    printed = nnref("compare", "case.yaml", "y.bin", "--junit=j.xml", "--html=p.html", status=1)
    assert printed.stdout.splitlines()[-1].startswith("inconclusive: ")
    assert 'type="inconclusive"' in Path("j.xml").read_text()
    assert ">inconclusive<" in Path("p.html").read_text()


def test_a_suite_skips_an_inconclusive_case_by_name(nnref):
    outputs = {"output": {"dtype": "fp16", "data": [2048]}}
    ones = {"input": np.ones(4096, np.float16)}
    write_case("tosa.reduce_sum", ones, attrs={"axis": 0}, outputs=outputs, name="ones")
    (case,) = nnref.json("test", "case.yaml", status=1)["cases"]
    assert (case["case"], case["status"]) == ("ones", "skipped")
    assert case["reason"].startswith("inconclusive: ")


def test_a_narrow_miss_reads_differently_from_a_gross_one(nnref):
    x = normal(1000)
    write_case("nn.square", {"input": x})
    y = x * x
    y[3] = np.nextafter(y[3], np.inf if y[3] < np.float64(x[3]) ** 2 else -np.inf)
    assert "narrow-miss" in ids(judge(nnref, y, "fail")["patterns"])
    y[3] *= 2
    assert "narrow-miss" not in ids(judge(nnref, y, "fail")["patterns"])


def test_a_dequantized_value_is_judged_as_its_code(nnref):
    """Each product is a tie, so the code may be either neighbour, and no other."""
    x = np.arange(-20, 20, dtype=np.float32) + np.float32(0.5)
    constants = {
        "tenth": {"dtype": "fp32", "shape": [], "data": [0.1]},
        "zero": {"dtype": "int8", "shape": [], "data": [0]},
    }
    scaled = {"output_scale": "tenth", "output_zp": "zero"}
    nodes = [
        {"op": "nn.mul", "inputs": ["x", "tenth"], "outputs": ["m"]},
        {"op": "nn.quantize", "inputs": {"input": "m"} | scaled, "outputs": ["q"]},
        {"op": "nn.dequantize", "inputs": ["q", "tenth"], "outputs": ["y"]},
    ]
    graph = {"tensors": constants, "nodes": nodes}
    write("case.yaml", {"inputs": {"x": tensor("x", x)}, "graph": graph, "outputs": ["y"]})
    codes = np.floor(x) + RNG.integers(0, 2, x.size)
    judge(nnref, np.float32(codes) * np.float32(0.1), "pass")
    judge(nnref, np.float32(codes + 3) * np.float32(0.1), "fail")


def write_graph(inputs, nodes, constants=None):
    files = {name: tensor(name, x) for name, x in inputs.items()}
    graph = {"tensors": constants or {}, "nodes": nodes}
    write("case.yaml", {"inputs": files, "graph": graph, "outputs": ["y"]})


def test_the_expected_error_does_not_swell_in_a_deep_network(nnref):
    inputs, nodes = {"t0": normal(64, 128, dtype=np.float16)}, []
    y = inputs["t0"]
    for i in range(24):
        w = inputs[f"w{i}"] = np.float16(RNG.standard_normal((128, 128)) / 8)
        nodes.append({"op": "nn.matmul", "inputs": [f"t{i}", f"w{i}"], "outputs": [f"m{i}"]})
        nodes.append({"op": "nn.relu", "inputs": [f"m{i}"], "outputs": [f"t{i + 1}"]})
        y = np.maximum(np.float16(np.float32(y) @ np.float32(w)), 0)
    write_graph(inputs, [*nodes, {"op": "nn.negate", "inputs": ["t24"], "outputs": ["y"]}])
    judge(nnref, -y, "pass")
    judge(nnref, -y * np.float16(1.01), "fail")


def test_nor_in_bf16_where_most_units_are_off(nnref):
    """An error can only turn such a unit on, and weights with a mean add all those up."""
    rng = np.random.default_rng(0)
    inputs, nodes = {"t0": np.maximum(normal(32, 128) - 1, 0)}, []
    exact = y = inputs["t0"]
    for i in range(32):
        w = inputs[f"w{i}"] = np.float32(rng.normal(0.02, 0.24, (128, 128)))
        c = inputs[f"c{i}"] = np.float32(rng.normal(-1, 1, y.shape) - exact @ w)
        nodes.append({"op": "nn.gemm", "inputs": [f"t{i}", f"w{i}", f"c{i}"], "outputs": [f"m{i}"]})
        nodes.append({"op": "nn.relu", "inputs": [f"m{i}"], "outputs": [f"t{i + 1}"]})
        exact = np.maximum(exact @ w + c, 0)
        y, w, c = (x.astype(bfloat16).astype("f4") for x in (y, w, c))
        y = np.maximum(y @ w + c, 0)
    write_graph(inputs, [*nodes, {"op": "nn.negate", "inputs": ["t32"], "outputs": ["y"]}])
    judge(nnref, -y, "pass", "--compute-type=bf16")
    judge(nnref, -y * np.float32(1.5), "fail", "--compute-type=bf16")


def test_an_uncertain_divisor_is_not_taken_for_zero(nnref):
    """In bf16 the divisors are off by about 8 %, so errors six times as great can cancel them."""
    p, q = np.float32(
        np.random.default_rng(0).uniform([1.54, 1.5], [1.55, 1.51], (4096, 2))
    ).T.copy()
    nodes = [
        {"op": "nn.sub", "inputs": ["p", "q"], "outputs": ["d"]},
        {"op": "nn.div", "inputs": ["p", "d"], "outputs": ["y"]},
    ]
    write_graph({"p": p, "q": q}, nodes)
    p, q = (x.astype(bfloat16).astype("f4") for x in (p, q))
    judge(nnref, p / (p - q), "pass", "--compute-type=bf16")
    judge(nnref, p / (p - q) * np.float32(1.15), "fail", "--compute-type=bf16")


NEAR_POLES = {
    "div": lambda c, m: c / m,
    "mod": np.mod,
    "reciprocal": np.reciprocal,
    "log": np.log,
    "sqrt": np.sqrt,
    "acos": np.arccos,
    "atanh": np.arctanh,
    "tan": np.tan,
}


@pytest.mark.parametrize("op", NEAR_POLES)
def test_an_operand_may_reach_a_pole_or_leave_the_domain(nnref, op):
    """The device keeps its products in fp32, which neither the reference nor a sample does."""

    def short(values):
        return values.astype(bfloat16).astype("f4")

    inputs = {"x": normal(256, 64), "w": normal(64, 64) / 8, "v": normal(64, 256) / 8}
    inputs |= {"c": normal(256, 256)} if op in ("div", "mod") else {}
    nodes = [
        {"op": "nn.matmul", "inputs": ["x", "w"], "outputs": ["p"]},
        {"op": "nn.matmul", "inputs": ["p", "v"], "outputs": ["m"]},
        {"op": f"nn.{op}", "inputs": [*list(inputs)[3:], "m"], "outputs": ["y"]},
    ]
    write_graph(inputs, nodes)
    x, w, v, *others = map(short, inputs.values())
    for gain, verdict in ((1, "pass"), (1.05, "fail")):
        with np.errstate(all="ignore"):
            y = short(NEAR_POLES[op](*others, x @ w @ v * np.float32(gain)))
        judge(nnref, y, verdict, "--compute-type=bf16")


def test_the_root_of_a_rectified_value_is_never_nan(nnref):
    x, w = normal(64, 64, dtype=np.float16), normal(64, 128, dtype=np.float16)
    nodes = [
        {"op": "nn.matmul", "inputs": ["x", "w"], "outputs": ["m"]},
        {"op": "nn.relu", "inputs": ["m"], "outputs": ["r"]},
        {"op": "nn.sqrt", "inputs": ["r"], "outputs": ["y"]},
    ]
    write_graph({"x": x, "w": w}, nodes)
    m = np.float32(x) @ np.float32(w)
    y = np.float16(np.sqrt(np.maximum(m, 0)))
    judge(nnref, y, "pass")
    y.flat[np.argmin(np.abs(m))] = np.nan
    judge(nnref, y, "fail")


def test_a_floor_may_jump_where_its_input_is_nearly_whole(nnref):
    x, w = normal(256, 64, dtype=np.float16), normal(64, 256, dtype=np.float16)
    product = {"op": "nn.matmul", "inputs": ["x", "w"], "outputs": ["m"]}
    write_graph({"x": x, "w": w}, [product, {"op": "nn.floor", "inputs": ["m"], "outputs": ["y"]}])
    m = np.float32(x) @ np.float32(w)
    for result in m, np.float16(m):
        judge(nnref, np.float16(np.floor(result)), "pass")
    judge(nnref, np.float16(np.floor(m + 0.1)), "fail")


def write_sum_of_codes(a, b):
    """Gives their scale and zero point."""
    scale, zero = np.float32(0.1), 176
    constants = {
        "s": {"dtype": "fp32", "shape": [], "data": [0.1]},
        "z": {"dtype": "uint8", "shape": [], "data": [zero]},
    }
    nodes = [{"op": "nn.dequantize", "inputs": [q, "s", "z"], "outputs": [f"f{q}"]} for q in "ab"]
    nodes.append({"op": "nn.add", "inputs": ["fa", "fb"], "outputs": ["y"]})
    write_graph({"a": a, "b": b}, nodes, constants)
    return scale, zero


def test_a_fused_kernel_may_add_the_codes_of_dequantized_values(nnref):
    a, b = RNG.integers(150, 200, (2, 1000), np.uint8)
    scale, zero = write_sum_of_codes(a, b)
    y = a * scale + b * scale - np.float32(2 * zero) * scale
    judge(nnref, y, "pass")
    judge(nnref, y + np.float32(1e-4), "fail")
    for name, values in {"fa": a, "fb": b}.items():
        write(f"dump/{name}.npy", (np.float32(values) - zero) * scale)
    nnref("compare", "case.yaml", "dump", f"y={write('y.npy', y)}")


@pytest.mark.parametrize("dumped", [None, np.float32, bfloat16])
def test_a_narrow_device_may_fold_zero_points_too(nnref, dumped):
    """As OpenVINO does in bf16: two dequantized zeros add up to what is left of the constant."""
    a, b = np.random.default_rng(0).integers(174, 179, (2, 1000), np.uint8)
    scale, zero = write_sum_of_codes(a, b)
    y = np.float32((np.float64(a) + b) * scale - np.float32(2 * zero) * scale)  # fused
    both_zero = (a == zero) & (b == zero)
    assert y[both_zero].all()
    Path("dump").mkdir()
    for name, values in {"fa": a, "fb": b}.items() if dumped else ():
        ((np.float32(values) - zero) * scale).astype(dumped).tofile(f"dump/{name}.bin")
    for status, result in enumerate([y, y + np.float32(1e-3) * both_zero]):
        write("dump/y.npy", result)
        nnref("compare", "case.yaml", "dump", "--compute-type=bf16", status=status)


def test_a_near_tie_may_go_either_way_and_an_exact_one_only_to_even(nnref):
    x = np.float32([-10.499979, 0.5, 3.499])
    scaling = {"output_scale": np.float32(1), "output_zp": np.uint8(181)}
    inputs = {"input": x} | {name: np.array(value) for name, value in scaling.items()}
    write_case("nn.quantize", inputs, attrs={"exact_ties_even": True})
    judge(nnref, np.uint8([171, 181, 184]), "pass")
    judge(nnref, np.uint8([171, 182, 184]), "fail")
    judge(nnref, np.uint8([171, 181, 185]), "fail")
    inputs |= {"input": x * np.float32(0.22080703), "output_scale": np.array(0.22080703, "f4")}
    write_case("nn.quantize", inputs, attrs={"exact_ties_even": True})
    judge(nnref, np.uint8([170, 181, 184]), "pass")


def winograd(x, w):
    """F(4 x 4, 3 x 3) on one 6 x 6 tile, in fp32."""
    points = np.array([0, 1, -1, 2, -2.0])

    def evaluation(size):
        return np.vstack([np.vander(points, size, increasing=True), np.eye(size)[-1]])

    a, g, b = map(np.float32, (evaluation(4), evaluation(3), np.linalg.inv(evaluation(6))))
    tiles, filters = b.T @ x @ b, g @ w @ g.T
    return a.T @ (tiles[:, None] * filters).sum(2, dtype=np.float32) @ a


def tf32_product():
    a, b = normal(16, 256), normal(256, 16)
    write_case("nn.matmul", {"A": a, "B": b})
    return np.float32(tf32(a) @ tf32(b))


def pairwise_fp16_sum():
    a, b = normal(16, 1024, dtype=np.float16), normal(1024, 16, dtype=np.float16)
    write_case("nn.matmul", {"A": a, "B": b})
    blocks = (np.float32(a)[..., None] * b).reshape(16, 256, 4, 16).sum(2)
    return np.cumsum(np.float16(blocks), 1)[:, -1]


def one_pass_norm():
    x = normal(8, 512) + 300
    write_case("nn.layer_norm", {"input": x})
    mean = x.mean(1, keepdims=True)
    return (x - mean) / np.sqrt((x * x).mean(1, keepdims=True) - mean * mean + np.float32(1e-5))


def winograd_conv():
    x, w = normal(4, 4, 6, 6), normal(16, 4, 3, 3)
    write_case("nn.conv", {"input": x, "weight": w})
    y = winograd(x, w)
    exact = conv(x.transpose(0, 2, 3, 1), w.transpose(0, 2, 3, 1)).transpose(0, 3, 1, 2)
    np.testing.assert_allclose(y, exact, atol=1e-3)
    return y


@pytest.mark.parametrize(
    ("cause", "device"),
    [
        ("tf32-operands", tf32_product),
        ("narrow-accumulator", pairwise_fp16_sum),
        ("one-pass-variance", one_pass_norm),
        ("winograd", winograd_conv),
    ],
)
def test_a_shortcut_is_named_and_can_be_allowed(nnref, cause, device):
    y = device()
    report = judge(nnref, y, "fail")
    assert cause in ids(report["causes"] + report["patterns"])
    assert f"--allow {cause} accepts it" in nnref("compare", "case.yaml", "y.bin", status=1).stdout
    judge(nnref, y, "pass", "--allow", cause)
    judge(nnref, y * 0, "fail", "--allow", cause)
    judge(nnref, y, "fail", "--allow", "bias-missing")


def test_a_convolution_may_declare_winograd_s_method(nnref):
    y = winograd_conv()
    write(
        "case.yaml", json.loads(Path("case.yaml").read_text()) | {"attrs": {"local_bound": False}}
    )
    judge(nnref, y, "pass")


def test_any_cause_can_be_allowed(nnref):
    x, w, bias = normal(4, 8), normal(6, 8), normal(6)
    write_case("nn.fully_connected", {"input": x, "weight": w, "bias": bias})
    assert judge(nnref, x @ w.T, "fail")["causes"][0]["allow"] == "bias-missing"
    assert (
        judge(nnref, x @ w.T, "pass", "--allow=winograd,bias-missing")["allowed"] == "bias-missing"
    )
    refusal = nnref("compare", "case.yaml", "y.bin", "--allow=bias-mising", status=2)
    assert "did you mean bias-missing?" in refusal.stderr


@pytest.mark.parametrize("stored", [np.float16, np.float32])
def test_a_device_may_compute_in_a_narrower_type(nnref, stored):
    x, w = normal(16, 512), normal(512, 32) / 16
    nodes = [
        {"op": "nn.matmul", "inputs": ["x", "w"], "outputs": ["m"]},
        {"op": "nn.square", "inputs": ["m"], "outputs": ["y"]},
    ]
    inputs = {"x": tensor("x", x), "w": tensor("w", w)}
    write("case.yaml", {"inputs": inputs, "graph": {"nodes": nodes}, "outputs": ["y"]})
    m = np.float16(np.float32(np.float16(x)) @ np.float32(np.float16(w)))
    for name, values in {"m": m, "y": m * m}.items():
        write(f"dump/{name}.npy", stored(values))
    for supplied in "dump", "dump/y.npy":
        nnref("compare", "case.yaml", supplied, status=1)
        nnref("compare", "case.yaml", supplied, "--compute-type", "fp16")
    faulty = write("faulty.npy", stored(m * m * np.float16(1.01)))
    nnref("compare", "case.yaml", faulty, "--compute-type", "fp16", status=1)


@pytest.mark.parametrize("then", [None, "nn.flatten"])
def test_a_detector_that_finds_nothing_gets_a_verdict(nnref, then):
    x = normal(3, 5) - 24
    nodes = [{"op": "nn.sigmoid", "inputs": ["x"], "outputs": ["s" if then else "y"]}]
    nodes += [{"op": then, "inputs": ["s"], "outputs": ["y"]}] if then else []
    case = {"inputs": {"x": tensor("x", x)}, "outputs": ["y"], "graph": {"nodes": nodes}}
    write("case.yaml", case)
    y = np.float32(1 / (1 + np.exp(-x.astype("f8"))))
    judge(nnref, y, "pass")
    judge(nnref, y + np.float32(1e-5), "fail")


@pytest.mark.parametrize("op", ["nn.mul", "nn.matmul", "nn.sigmoid"])
@pytest.mark.parametrize("factor", [1.001, -1, 0, np.inf, -np.inf, np.nan, -np.nan])
def test_one_wrong_element_is_found_after_many_right_ones(nnref, op, factor):
    a, b = normal(61, 61), normal(61, 61).T.copy()
    names = {"nn.mul": ["input1", "input2"], "nn.matmul": "AB", "nn.sigmoid": ["input"]}
    write_case(op, dict(zip(names[op], (a, b), strict=False)))
    results = {"nn.mul": a * b, "nn.matmul": a @ b, "nn.sigmoid": 1 / (1 + np.exp(-a))}
    judge(nnref, results[op], "pass")
    for place in (40, 7), (60, 60):
        y = results[op].copy()
        y[place] *= factor
        assert place in [tuple(worst["index"]) for worst in judge(nnref, y, "fail")["worst"]]


def test_the_greatest_error_of_a_pass_is_that_of_all_elements(nnref):
    a, b = normal(70, 71), normal(71, 70).T.copy()
    write_case("nn.mul", {"input1": a, "input2": b})
    exact = a.astype("f8") * b
    half_ulps = np.exp2(np.floor(np.log2(abs(exact))) - 24)
    greatest = np.max(abs(a * b - exact) / half_ulps)
    assert judge(nnref, a * b, "pass")["error_over_bound"] == pytest.approx(greatest, rel=1e-9)
