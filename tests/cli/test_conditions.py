"""What the commands say of unknown sizes, strides that do not divide, and TOSA 0.30."""

import numpy as np
import pytest
from harness import EXAMPLES, ROOT, addition, pooling, write

UNKNOWN = EXAMPLES / "unknown-height.yaml"
OLD = ROOT / "specs" / "tosa" / "window-0.30.yaml"


def messages(report):
    return [finding["message"] for finding in report["findings"]]


def test_the_manuals_example(nnref):
    lines = nnref("validate", UNKNOWN).stdout.replace(f"{ROOT}/", "")
    assert lines in (ROOT / "docs/concepts/unknown-dimensions.md").read_text()
    report = nnref.json("validate", UNKNOWN)
    assert report["verdict"] == "conditional"
    assert messages(report) == ["H >= 2", "(H - 2) % 2 == 0", "(W - 1) % 2 == 0"]
    assert report["outputs"][0]["shape"] == ["N", "H/2", "(W - 1)/2 + 1", "input.3"]


@pytest.mark.parametrize(("height", "rules"), [(4, []), (5, ["window.inexact"])])
def test_a_run_checks_the_conditions(nnref, height, rules):
    given = write("x.npy", np.zeros((1, height, 3, 2), np.float32))
    args = ["run", UNKNOWN, "--input", f"input={given}", "--out", "out"]
    report = nnref.json(*args, status=len(rules))
    assert [finding["rule"] for finding in report["findings"]] == rules


def test_dynamic_sizes_are_tied_by_dim_params(nnref):
    write("add.yaml", addition())
    loose = nnref.json("validate", "add.yaml", "--dynamic")
    assert messages(loose) == ["input1.0 == input2.0 or input1.0 == 1 or input2.0 == 1"]
    assert loose["outputs"][0]["shape"] == ["max(input1.0, input2.0)"]
    for params in ["0:0=a|1:0=a", "-1:0=a", " 0: 0=a | 1:0 = a"]:
        tied = nnref.json("validate", "add.yaml", "--dynamic", "--dim-params", params)
        assert (tied["verdict"], tied["outputs"][0]["shape"]) == ("valid", ["a"])


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        *((bad, "INPUT:DIM=NAME") for bad in ["0=a", "0:0=", "0:0=a|", "-2:0=a", "0:0=a b"]),
        ("2:0=a", "names input 2"),
        ("1:1=a", "input2 has rank 1"),
    ],
)
def test_wrong_dim_params_are_refused(nnref, params, cause):
    write("add.yaml", addition())
    assert cause in nnref("validate", "add.yaml", "--dim-params", params, status=2).stderr


def chain(length, pool, height):
    nodes = [pool | {"inputs": [f"t{i}"], "outputs": [f"t{i + 1}"]} for i in range(length)]
    inputs = {"t0": {"dtype": "fp32", "shape": [1, height, 1, 1]}}
    return {"inputs": inputs, "outputs": [f"t{length}"], "graph": {"nodes": nodes}}


def column_pool(kernel, stride, pad):
    attrs = {"kernel": [kernel, 1], "stride": [stride, 1], "pad": [pad, pad, 0, 0]}
    return {"op": "tosa.max_pool2d", "attrs": attrs}


def test_a_condition_is_listed_once(nnref):
    case = chain(1, column_pool(2, 2, 0), "H")
    case["graph"]["nodes"].append(column_pool(4, 2, 1) | {"inputs": ["t0"], "outputs": ["u"]})
    report = nnref.json("validate", write("twice.yaml", case))
    assert messages(report) == ["H >= 2", "(H - 2) % 2 == 0"]
    case["graph"]["nodes"].append(column_pool(1, 2, 0) | {"inputs": ["t0"], "outputs": ["v"]})
    report = nnref.json("validate", write("odd.yaml", case), status=1)
    assert messages(report)[-1].endswith("of stride 2, given the earlier conditions")


def test_sizes_stay_short_through_a_graph(nnref):
    layer = {"op": "nn.pool", "attrs": column_pool(3, 2, 1)["attrs"]}
    layer["attrs"] |= {"kind": "MAX", "layout": "NHWC"}
    report = nnref.json("validate", write("five.yaml", chain(5, layer, "H")))
    assert (report["verdict"], report["outputs"][0]["shape"][1]) == ("valid", "(H - 1)/32 + 1")
    assert nnref.json("validate", write("long.yaml", chain(5000, layer, "H")))["verdict"] == "valid"


def hints(report):
    return [finding["hint"] for finding in report["findings"] if finding["hint"]]


@pytest.mark.parametrize(
    ("case", "layer", "attrs"),
    [
        ("pool-leaves-a-remainder", "nn.pool", "kind MAX and layout NHWC"),
        ("conv2d-leaves-a-remainder", "nn.conv", "layout NHWC and weight_layout OHWI"),
        ("depthwise-leaves-a-remainder", "nn.conv", "layout NHWC, weight_layout HWIM"),
    ],
)
def test_an_inexact_stride_points_to_a_layer(nnref, case, layer, attrs):
    (hint,) = hints(nnref.json("validate", OLD, "--case", case, status=1))
    assert hint.startswith(f"{layer}, with {attrs}")


def test_the_layer_takes_what_the_hint_says(nnref):
    case = pooling(height=5)
    assert hints(nnref.json("validate", write("tosa.yaml", case), status=1))
    case["attrs"] |= {"kind": "MAX", "layout": "NHWC"}
    report = nnref.json("validate", write("nn.yaml", case | {"op": "nn.pool"}))
    assert report["outputs"][0]["shape"] == [1, 2, 2, 1]


def test_another_fault_leaves_out_the_hint(nnref):
    case = pooling(height=5)
    case["attrs"]["pad"] = [0, 0, -1, 0]
    assert not hints(nnref.json("validate", write("two.yaml", case), status=1))


@pytest.mark.parametrize(
    ("case", "status", "steps"),
    [
        ("out-shape-agrees", 0, "negate out_pad, to [-1, -1, 0, 0]; drop out_shape; add acc_type"),
        ("out-pad-may-not-be-negative", 1, "negate out_pad, to [1, 1, 0, 0]"),
        ("out-pad-may-pass-the-kernel", 0, "make out_pad [-2, 0, 0, 0], which is all"),
        ("pool-zero-points", 0, "make input_zp an input of shape [1]; make output_zp"),
        ("past-level-8k", 0, "choose level none"),
    ],
)
def test_a_note_says_how_to_carry_a_case_of_tosa_0_30(nnref, case, status, steps):
    text = nnref("validate", OLD, "--case", case, status=status).stdout
    assert ": note: tosa." in text
    assert f"to carry this to TOSA 1.0.2, {steps}" in text
    assert "\n  TOSA 0.30 " in text
