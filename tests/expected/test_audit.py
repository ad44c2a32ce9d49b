"""The audit must notice a wrong expected value, and say what it could not check."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SPECS = HERE.parents[1] / "specs"

SIGMOID = """\
name: new
op: nn.sigmoid
inputs: {input: {dtype: fp16, data: [0, 1, -.inf]}}
"""


def audit(*arguments):
    command = [sys.executable, "-B", HERE / "main.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("file", "case", "right", "wrong"),
    [
        ("tosa/window-0.30", "conv-zero-points", "data: [124]", "data: [125]"),
        ("tosa/window-0.30", "one-row-is-left", "data: [102]", "data: [102.00001]"),
        ("tosa/window-0.30", "one-row-is-left", "1, 1], data: [102]", "1], data: [102]"),
        ("tosa/window-0.30", "one-row-is-left", "data: [102]", "data: [.nan]"),
        ("tosa/control", "while-loop-sums-four-to-one", "data: [10]}}", "data: [9]}}"),
        ("nn/convert-quantize", "quantize-e4m3-saturates", "[-0.0, 448, 448", "[0, 448, 448"),
        # Past a tolerance of 8 ulp, and away from a tie that may round either way.
        ("nn/norm", "softmax-fp64", "0.6652409557748218", "0.6652409557748238"),
        (
            "nn/convert-quantize",
            "quantize-any-rounding-takes-either-side",
            "[2, 0, 0, 2, 0]",
            "[2, 0, 0, 1, 0]",
        ),
    ],
)
def test_a_planted_value_is_noticed(tmp_path, file, case, right, wrong):
    text = (SPECS / f"{file}.yaml").read_text()
    start = text.index(f"name: {case}")
    planted = tmp_path / "planted.yaml"
    planted.write_text(text[:start] + text[start:].replace(right, wrong, 1))
    result = audit(planted)
    assert result.returncode == 1
    assert f"DIFF {planted}: {case}: " in result.stdout
    assert " checked, 1 differ, " in result.stdout


def test_an_operator_without_a_function_is_named_and_fails(tmp_path):
    text = SIGMOID.replace("sigmoid", "unheard_of") + "outputs: {output: {dtype: fp16, data: [0]}}"
    (tmp_path / "case.yaml").write_text(text)
    result = audit(tmp_path)
    assert result.returncode == 1
    assert "new: there is no function for nn.unheard_of" in result.stdout
    assert "0 checked, 0 differ, 1 skipped" in result.stdout


def test_shown_outputs_complete_a_case(tmp_path):
    path = tmp_path / "case.yaml"
    path.write_text(SIGMOID)
    assert audit(path).stdout == "0 checked, 0 differ, 0 skipped; 1 without expected values\n"
    shown = audit(path, "--show", "new").stdout
    assert "output: {dtype: fp16, shape: [3], data: [0.5, 0.731, 0.0]}" in shown
    path.write_text(SIGMOID + shown)
    assert audit(path).stdout == "1 checked, 0 differ, 0 skipped; 0 without expected values\n"


@pytest.mark.parametrize("arguments", [["missing.yaml"], [SPECS / "nn/reduce.yaml", "--show", "x"]])
def test_nothing_to_do_is_an_error(arguments):
    result = audit(*arguments)
    assert result.returncode == 2
    assert "error: " in result.stderr
