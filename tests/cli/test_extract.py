from pathlib import Path

import numpy as np
import pytest
from harness import (
    X,
    accumulator,
    chain,
    chain_values,
    computed_reshape,
    listing,
    values,
    write,
    write_test,
)
from numpy.testing import assert_array_equal


def result_of(nnref, folder):
    nnref("run", f"{folder}/case.yaml", "--out", "result")
    return np.load("result/output.npy")


@pytest.mark.parametrize("name", "abcy")
def test_the_case_computes_the_same_tensor(nnref, name):
    write_test("t", chain(), {"x": X})
    assert nnref.json("extract", "t", "--tensor", name, "--out", "cut")["file"] == "cut/case.yaml"
    assert_array_equal(result_of(nnref, "cut"), chain_values()[name], strict=True)
    assert nnref.json("test", "cut")["verdict_only"] == 1


@pytest.mark.parametrize(("name", "expected"), [("s", [11, 22]), ("y", [12, 24])])
def test_a_variable_has_its_value_at_that_operator(nnref, name, expected):
    write_test("t", accumulator(), {"x": np.int32([1, 2])})
    nnref("extract", "t", "--tensor", name, "--out", "cut")
    assert result_of(nnref, "cut").tolist() == expected


def test_an_operator_that_overflows_can_be_cut_out(nnref):
    write_test("t", chain(), {"x": np.full_like(X, 2**31 - 1)})
    nnref("extract", "t", "--tensor", "b", "--out", "cut")
    assert (
        nnref.json("run", "cut/case.yaml", "--out", "out", status=1)["verdict"] == "unpredictable"
    )
    assert (
        nnref.json("extract", "t", "--tensor", "y", "--out", "out", status=1)["verdict"]
        == "unpredictable"
    )


@pytest.mark.parametrize("name", ["x", "absent"])
def test_only_an_operators_output_can_be_named(nnref, name):
    write_test("t", chain(), {"x": X})
    assert (
        "no operator makes"
        in nnref("extract", "t", "--tensor", name, "--out", "cut", status=2).stderr
    )


def test_control_flow_is_refused(nnref):
    branch = {"inputs": {"p": {"dtype": "int32", "shape": [1]}}, "outputs": ["p"], "nodes": []}
    attrs = {"then_graph": "branch", "else_graph": "branch"}
    node = {"op": "tosa.cond_if", "attrs": attrs, "inputs": ["c", "x"], "outputs": ["y"]}
    inputs = {"c": values("bool", [True]), "x": values("int32", [1])}
    write(
        "g.yaml",
        {
            "inputs": inputs,
            "graph": {"nodes": [node], "blocks": {"branch": branch}},
            "outputs": ["y"],
        },
    )
    assert (
        "made by tosa.cond_if"
        in nnref("extract", "g.yaml", "--tensor", "y", "--out", "cut", status=2).stderr
    )
    assert listing(".") == ["g.yaml"]


def test_a_computed_shape_is_written_as_numbers(nnref):
    nnref("extract", write("g.yaml", computed_reshape()), "--tensor", "r", "--out", "cut")
    assert "output: {dtype: int32, shape: [3, 4]}" in Path("cut/case.yaml").read_text()
    assert result_of(nnref, "cut").tolist() == np.arange(12).reshape(3, 4).tolist()
