import csv
import re

import numpy as np
import pytest
from harness import (
    EXAMPLES,
    ROOT,
    X,
    addition,
    chain,
    chain_values,
    computed_reshape,
    pooling,
    unary,
    write,
    write_test,
)

GPU = ROOT / "tests" / "data" / "gpu-outputs"
VERDICTS = list(csv.DictReader((GPU / "verdicts.tsv").read_text().splitlines(), delimiter="\t"))
STATUS = {"pass": 0, "fail": 1}


def test_every_gpu_output_has_a_verdict():
    assert sorted(row["case"] for row in VERDICTS) == sorted(
        path.parent.name for path in GPU.glob("*/vendor.npy")
    )
    assert len(VERDICTS) == 21


@pytest.mark.parametrize("row", VERDICTS, ids=lambda row: row["case"])
def test_gpu_outputs_get_the_specifications_verdict(nnref, row):
    folder = GPU / row["case"]
    report = nnref.json(
        "compare", folder / "case.yaml", folder / "vendor.npy", status=STATUS[row["verdict"]]
    )
    assert report["verdict"] == row["verdict"]


@pytest.mark.parametrize(("name", "verdict"), [("log-accurate", "pass"), ("log-fast", "fail")])
def test_the_examples(nnref, name, verdict):
    done = nnref(
        "compare",
        EXAMPLES / name / "case.yaml",
        EXAMPLES / name / "vendor.npy",
        status=STATUS[verdict],
    )
    assert done.stdout.splitlines()[-1].startswith(f"{verdict}: ")


def test_a_wrong_element_is_shown_with_its_index_and_values(nnref):
    write("a.yaml", addition([[1, 2, 3], [4, 5, 6]], [[10, 10, 10]]))
    write("v.npy", np.int32([[11, 12, 13], [99, 15, 16]]))
    text = nnref("compare", "a.yaml", "v.npy", status=1).stdout
    assert "1 of 6 elements is wrong" in text
    assert re.search(r"\[1, 0\] +99 +14 +inf", text)
    report = nnref.json("compare", "a.yaml", "v.npy", status=1)
    assert (report["verdict"], report["causes"], report["warnings"]) == ("fail", [], [])
    assert report["wrong"][0]["worst"] == [
        {"index": [1, 0], "actual": 99, "expected": 14, "error_over_bound": "Infinity"}
    ]


def test_nan_is_a_string_in_json(nnref):
    write("a.yaml", addition(dtype="fp32"))
    report = nnref.json("compare", "a.yaml", write("v.npy", np.float32([11, np.nan])), status=1)
    assert report["wrong"][0]["worst"][0]["actual"] == "NaN"


@pytest.mark.parametrize("given", ["v/output.bin", "output=v/output.bin", "v"])
def test_raw_outputs_in_order_by_name_or_in_a_folder(nnref, given):
    write("v/notes.txt", "")
    write("a.yaml", addition())
    for data, status in [([11, 22], 0), ([11, 23], 1), ([11], 2)]:
        np.array(data, "<i4").tofile("v/output.bin")
        nnref("compare", "a.yaml", given, status=status)


@pytest.mark.parametrize(("name", "sign"), [("r", 1), ("y", -1)])
def test_a_raw_file_takes_a_shape_that_the_graph_computes(nnref, name, sign):
    write("g.yaml", computed_reshape())
    write(
        "dump/y.npy" if name == "r" else "dump/r.npy",
        -sign * np.arange(12, dtype="<i4").reshape(3, 4),
    )
    for data, status in [(range(12), 0), ([*range(11), 12], 1), (range(11), 2)]:
        (sign * np.array(data, "<i4")).tofile(f"dump/{name}.bin")
        nnref("compare", "g.yaml", "dump", status=status)


@pytest.mark.parametrize("data", [np.int32([[11, 22]]), np.int64([11, 22])])
def test_another_shape_or_type_fails(nnref, data):
    report = nnref.json("compare", write("a.yaml", addition()), write("v.npy", data), status=1)
    assert report["wrong"][0]["problem"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["v.npy", "v.npy"], "one file too many"),
        (["v.npy", "output=v.npy"], "given twice"),
        (["outptu=v.npy"], "the nearest is 'output'"),
        (["absent.npy"], "absent.npy"),
    ],
)
def test_files_that_cannot_be_bound(nnref, given, message):
    write("v.npy", np.int32([11, 22]))
    assert message in nnref.json("compare", write("a.yaml", addition()), *given, status=2)["error"]


@pytest.mark.parametrize(
    ("tolerance", "status"),
    [
        ("spec", 1),
        ("exact", 1),
        ("ulp=1", 1),
        ("ulp=2", 0),
        ("{atol: 1e-5}", 0),
        ("atol=1e-7, rtol=1e-8", 1),
        ("rtol=1e-6", 0),
    ],
)
def test_tolerance_overrides_the_case(nnref, tolerance, status):
    write("a.yaml", addition(dtype="fp32", tolerance={"ulp": 100}))
    write("v.npy", np.float32([11 + 2 * 2**-20, 22]))  # one ulp at 11 is 2^-20
    nnref("compare", "a.yaml", "v.npy")
    nnref("compare", "a.yaml", "v.npy", "--tolerance", tolerance, status=status)


def test_strict_fails_a_bound_that_proves_nothing(nnref):
    """A sum of 4096 ones in fp16 sticks at 2048, which the specification's bound allows."""
    inputs = {"input": {"file": str(write("ones.npy", np.ones(4096, np.float16)))}}
    write("a.yaml", {"op": "tosa.reduce_sum", "attrs": {"axis": 0}, "inputs": inputs})
    write("v.npy", np.float16([2048]))
    command = ["compare", "a.yaml", "v.npy", "--tolerance=spec"]
    assert "bound-too-wide" in [warning["id"] for warning in nnref.json(*command)["warnings"]]
    assert "[bound-too-wide]" in nnref(*command, "--strict", status=1).stdout


def test_a_test_folder_is_judged_by_its_own_criterion(nnref):
    compliance = {"mode": "ULP", "data_type": "FP32", "shape": [2], "ulp_info": {"ulp": 3}}
    meta = {"compliance": {"version": "1.2", "tensors": {"y": compliance}}}
    write_test("t", unary("ABS", "FP32"), {"x": np.float32([-1.5, 2])}, meta=meta)
    for ulps, status in [(3, 0), (4, 1)]:
        write("v/out-y.npy", np.float32([1.5 + ulps * 2**-23, 2]))
        nnref("compare", "t", "v", status=status)


def test_an_illegal_case_has_no_right_result(nnref):
    report = nnref.json("compare", write("a.yaml", pooling(5)), write("v.npy", X), status=1)
    assert (report["verdict"], report["findings"][0]["rule"]) == ("fail", "window.inexact")


def dump_with_b_wrong(names):
    write_test("t", chain(), {"x": X})
    tensors = chain_values(b=chain_values()["b"] + 1)
    for name in names:
        write(f"v/{name}.npy", tensors[name])


def test_the_wrong_operator_is_named_and_no_other(nnref):
    dump_with_b_wrong("abcy")
    (wrong,) = nnref.json("compare", "t", "v", status=1)["wrong"]
    assert (wrong["tensor"], wrong["op"], wrong["node"]) == ("b", "tosa.add", 2)
    assert (
        "The fault is in operator 2, tosa.add, which makes b"
        in nnref("compare", "t", "v", status=1).stdout
    )


def test_a_subset_gives_the_shortest_span(nnref):
    dump_with_b_wrong("acy")
    (wrong,) = nnref.json("compare", "t", "v", status=1)["wrong"]
    assert [suspect["tensor"] for suspect in wrong["span"]] == ["b", "c"]
    assert "one of 2 operators" in nnref("compare", "t", "v", status=1).stdout


def test_a_missing_output_fails_and_a_stray_file_is_named(nnref):
    dump_with_b_wrong("a")
    write("v/Y.npy", chain_values()["y"])
    report = nnref.json("compare", "t", "v", status=1)
    assert ([wrong["tensor"] for wrong in report["wrong"]], report["unused_files"]) == (
        ["y"],
        ["v/Y.npy"],
    )


@pytest.mark.parametrize("op", ["tosa.pow", "nn.pow"])
@pytest.mark.parametrize(("value", "status"), [(0, 0), (1e-10, 1), (5, 1)])
def test_a_power_that_underflows_fp64_still_has_a_bound(nnref, op, value, status):
    """0.5 ** 1e30 is 0 to far beyond any error of 1e30 * log(0.5)."""
    inputs = "{input1: {dtype: fp32, data: [0.5]}, input2: {dtype: fp32, data: [1e30]}}"
    write("pow.yaml", f"op: {op}\ninputs: {inputs}")
    np.save("y.npy", np.float32([value]))
    nnref("compare", "pow.yaml", "y.npy", status=status)
