"""File names, folders and leniency are those of tosa_reference_model 2026.11.0."""

import re
from pathlib import Path

import numpy as np
import pytest
from harness import (
    ROOT,
    X,
    accumulator,
    chain,
    chain_values,
    graph,
    listing,
    operator,
    snapshot,
    tensor,
    unary,
    write,
    write_test,
)
from numpy.testing import assert_array_equal


def test_the_manual_has_every_flag(model):
    manual = (ROOT / "docs/guides/arm-model.md").read_text()
    assert [
        flag for flag in re.findall(r"--[a-z_]+", model("--help").stdout) if flag not in manual
    ] == []


def test_the_command_line_of_arms_runner(model):
    desc = write_test("t", chain(), {"x": X})
    desc.write_text("\ufeff" + desc.read_text(), encoding="utf-8")
    model(
        "--tosa_level",
        "EIGHTK",
        "--operator_fbs",
        "absent.fbs",
        "--test_desc",
        desc,
        "-l",
        "HIGH",
        "-dALL",
    )
    assert_array_equal(np.load("t/out-y.npy"), chain_values()["y"], strict=True)


def test_without_a_descriptor_outputs_go_to_the_working_directory(model):
    write_test("t", chain(), {"x": X})
    inputs = ["--flatbuffer_dir=t", "--tosa_file=graph.json", "--ifm_name=x", "--ifm_file=in-x.npy"]
    model(
        *inputs,
        "--ofm_name=y,y",
        "--ofm_file",
        f"y.npy,{Path('far/50%.npy').resolve()}",
        "--terminate_early",
    )
    for file in ["y.npy", "far/50%.npy"]:
        assert_array_equal(np.load(file), chain_values()["y"])


def test_flags_override_the_descriptor(model):
    desc = write_test("t", chain(), {"x": X}, ifm_file=["absent.npy"])
    model(
        "--test_desc",
        desc,
        "--ifm_file",
        "in-x.npy",
        "--output_dir",
        "out",
        "--ofm_file",
        "sub/r.npy",
    )
    assert_array_equal(np.load("out/sub/r.npy"), chain_values()["y"])


@pytest.mark.parametrize(
    ("required", "files"), [(True, ["bounds_out-y.npy", "out-y.npy"]), (False, ["out-y.npy"])]
)
def test_precise_mode_writes_fp64_and_bounds(model, required, files):
    x = np.float32([-0.5, 3])
    desc = write_test(
        "t", unary("EXP", "FP32"), {"x": x}, test_requirements={"bounds_file_required": required}
    )
    model("--test_desc", desc, "--output_dir", "out", "--precise_mode=1")
    assert listing("out") == files
    np.testing.assert_allclose(np.load("out/out-y.npy"), np.exp(np.float64(x)), rtol=1e-15)
    if required:
        assert_array_equal(np.load("out/bounds_out-y.npy"), np.float64([1, 6]), strict=True)


@pytest.mark.parametrize(
    ("tosa", "x", "status"),
    [
        (chain(), np.full_like(X, 2**31 - 1), 1),
        (unary("ABS", "INT32", "FP32"), X, 2),
        (
            graph([operator("ABS", ["absent"], ["y"])], [tensor("x"), tensor("y")], ["x"], ["y"]),
            X,
            2,
        ),
        (
            graph(
                [operator("CUSTOM", ["x"], ["y"], operator_name="a", domain_name="b")],
                [tensor("x"), tensor("y")],
                ["x"],
                ["y"],
            ),
            X,
            2,
        ),
        (chain(), X[:1], 3),
        (chain(), np.float32(X), 3),
    ],
)
def test_exit_codes_and_no_files_without_a_result(model, tosa, x, status):
    desc = write_test("t", tosa, {"x": x})
    before = snapshot()
    assert model("--test_desc", desc, status=status).stderr
    assert snapshot() == before


@pytest.mark.parametrize(
    "flag",
    [
        "--bogus",
        "--eval=2",
        "--tosa_level=9K",
        "--fp_format=%n",
        "--ofm_name=x",
        "--ifm_name=y",
        "--ifm_name=x,x",
        "--tosa_file=absent.tosa",
        "--test_desc=absent.json",
        "--ofm_file=in-x.npy",
        "--ofm_file=desc.json",
    ],
)
def test_wrong_usage_is_3(model, flag):
    desc = write_test("t", chain(), {"x": X})
    before = snapshot()
    assert model("--test_desc", desc, flag, status=3).stderr.startswith("nnref-tosa-model: ")
    assert snapshot() == before


def test_a_descriptor_cannot_write_outside_its_folder(model):
    desc = write_test("t", chain(), {"x": X}, ofm_file=["../y.npy"])
    assert "--ofm_file" in model("--test_desc", desc, status=3).stderr
    assert listing(".") == ["t"]


@pytest.mark.parametrize(
    ("flag", "without_inputs"),
    [("--validate_only=1", 0), ("--eval=0", 3), ("--output_tensors=0", 3)],
)
def test_switches_that_write_nothing(model, flag, without_inputs):
    desc = write_test("t", chain(), {"x": X})
    before = snapshot()
    model("--test_desc", desc, flag)
    assert snapshot() == before
    model("--test_desc", desc, flag, "--ifm_file=absent.npy", status=without_inputs)


def test_the_level(model):
    pool = operator(
        "MAX_POOL2D",
        ["x"],
        ["y"],
        kernel=[1, 1],
        stride=[8193, 1],
        pad=[0] * 4,
        nan_mode="PROPAGATE",
    )
    pool["attribute_type"] = "MaxPool2dAttribute"
    write(
        "g.json", graph([pool], [tensor(name, "FP32", [1, 1, 1, 1]) for name in "xy"], ["x"], ["y"])
    )
    model("--tosa_file=g.json", "--validate_only=1", status=1)
    model("--tosa_file=g.json", "--validate_only=1", "--tosa_level=NONE")


@pytest.mark.parametrize(
    "x", [np.int8([-56, 3]), np.uint8([200, 3]), np.int16([[200], [3]]), np.int32([-56, 3])]
)
def test_integers_of_other_widths_and_shapes_are_read(model, x):
    model("--test_desc", write_test("t", unary("CAST", "INT8", "INT32"), {"x": x}))
    assert_array_equal(np.load("t/out-y.npy"), np.int32([-56, 3]), strict=True)


def test_an_integer_that_does_not_fit_is_refused(model):
    desc = write_test("t", unary("CAST", "INT8", "INT32"), {"x": np.int32([0, 256])})
    assert "element 1 is 256" in model("--test_desc", desc, status=3).stderr


def test_variable_files_carry_state_between_runs(model):
    desc = write_test(
        "t", accumulator(), {"x": np.int32([1, 2])}, variable_name=["v"], variable_file=["v.npy"]
    )
    for from_file, state in [(0, [11, 22]), (1, [12, 24]), (1, [13, 26]), (0, [11, 22])]:
        model(
            "--test_desc",
            desc,
            "--output_dir=out",
            f"--initialize_variable_tensor_from_numpy={from_file}",
        )
        assert np.load("t/v.npy").tolist() == state
        assert np.load("out/out-y.npy").tolist() == [state[0] + 1, state[1] + 2]
    assert not list(Path().rglob(".*"))


def test_outputs_and_variables_are_written_together_or_not_at_all(model):
    desc = write_test(
        "t", accumulator(), {"x": np.int32([1, 2])}, variable_name=["v"], variable_file=["v.npy"]
    )
    Path("t/v.npy").mkdir()
    before = snapshot()
    model("--test_desc", desc, "--output_dir=out", status=3)
    assert snapshot() == before


def test_dump_intermediates_prints_tensors(model):
    desc = write_test("t", unary("ABS", "FP32"), {"x": np.float32([-1.5, 2])})
    text = model("--test_desc", desc, "--dump_intermediates", "1", "--fp_format", "0.2").stdout
    assert "Name: y DType=FP32 isValid=1 Rank=1 Shape=[2, ]\n[ 1.50  2.00 ]\n" in text
