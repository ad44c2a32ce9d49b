"""Choosing a version of TOSA, and the draft's operators in files."""

import json
from pathlib import Path

import numpy as np
from harness import write

FLATTEN = """\
tosa_version: "1.1"
inputs: {x: {dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}}
outputs: {y: {dtype: int8}}
graph:
  nodes:
    - {op: tosa.dim, attrs: {axis: 0}, inputs: [x], outputs: [rows]}
    - {op: tosa.mul_shape, inputs: [rows, {dtype: shape, data: [3]}], outputs: [count]}
    - {op: tosa.reshape, inputs: [x, count], outputs: [y]}
"""
ARGMIN = "op: tosa.argmin\nattrs: {axis: 0}\ninputs: {input: {dtype: int8, data: [3, -2]}}\n"


def rules(report):
    return {finding["rule"] for finding in report["findings"]}


def test_the_option_yields_to_a_yaml_case(nnref):
    write("open.yaml", ARGMIN)
    write("fixed.yaml", ARGMIN + "tosa_version: 1.0.2\n")
    assert nnref.json("validate", "open.yaml", "--tosa-version", "1.1")["verdict"] == "valid"
    report = nnref.json("validate", "fixed.yaml", "--tosa-version", "1.1", status=1)
    assert rules(report) == {"version.operator"}


def test_a_generated_file_has_its_version_and_the_option_overrides_that(nnref):
    ops = ["tosa.argmin", "tosa.max_pool2d_v2", "tosa.row_gather"]
    flags = ["--tosa-version", "1.1", "--format", "tosa", "--dtype", "int8", "--count", "1"]
    nnref("generate", "--op", *ops, *flags, "--out", "g")
    assert nnref.json("test", "g")["passed"] == len(ops)
    for op in ops:
        report = nnref.json("validate", f"g/{op}-00000", "--tosa-version", "1.0.2", status=1)
        assert "version.operator" in rules(report)
    desc = json.loads(Path("g/tosa.argmin-00000/desc.json").read_text())
    assert desc["test_requirements"]["extensions_required"] == ["tosa-ext-argmin"]


def test_a_pattern_generates_only_the_operators_of_the_version(nnref):
    nnref("generate", "--op", "tosa.arg*", "--count", "1", "--out", "g")
    assert [folder.name for folder in Path("g").iterdir()] == ["tosa.argmax-00000"]


def test_an_extracted_case_keeps_its_version_and_a_computed_shape(nnref):
    write("flatten.yaml", FLATTEN)
    nnref("extract", "flatten.yaml", "--tensor", "y", "--out", "one")
    nnref("run", "one/case.yaml", "--out", "result")
    assert np.load("result/output.npy").tolist() == [1, 2, 3, 4, 5, 6]
    nnref("extract", "flatten.yaml", "--first", "count", "--tensor", "y", "--out", "two")
    assert nnref.json("validate", "two/case.yaml")["extensions"] == ["EXT-SHAPE"]
