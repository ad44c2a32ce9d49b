"""Block-scaled tensors in files and comparisons, and TOSA 1.1's bounds. Results are by NumPy."""

import json
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from harness import listing, values, write

# The values' type, their bits, and the exponent of the greatest.
TYPES = {
    "fp8e4m3": (ml_dtypes.float8_e4m3fn, 8, 8),
    "fp8e5m2": (ml_dtypes.float8_e5m2, 8, 15),
    "fp6e3m2": (ml_dtypes.float6_e3m2fn, 6, 4),
    "fp6e2m3": (ml_dtypes.float6_e2m3fn, 6, 2),
    "fp4e2m1": (ml_dtypes.float4_e2m1fn, 4, 2),
    "mxint8": (np.int8, 8, 0),
}
X = np.random.default_rng(20).uniform(-100, 100, (2, 64)).astype(np.float32)
X[1] /= 64


def quantize(name):
    """The codes of X's values and scales."""
    dtype, _, top = TYPES[name]
    exponents = np.floor(np.log2(np.abs(X).reshape(2, 2, 32).max(2))) - top
    scaled = X / 2 ** exponents.repeat(32, axis=1)
    limit = 127 if name == "mxint8" else float(ml_dtypes.finfo(dtype).max)
    rounded = np.clip(np.rint(scaled * 64) if name == "mxint8" else scaled, -limit, limit)
    return rounded.astype(dtype).view(np.uint8), (exponents + 127).astype(np.uint8)


def pack(codes, name):
    bits = np.unpackbits(codes[..., None], axis=-1, count=TYPES[name][1], bitorder="little")
    return np.packbits(bits.reshape(2, -1), axis=-1, bitorder="little")


def case(op, inputs, version="1.1", **keys):
    write("case.yaml", {"op": f"tosa.{op}", "tosa_version": version, "inputs": inputs} | keys)


def cast_to(name):
    outputs = {"output": {"dtype": f"bs32_fp8ue8m0_{name}"}}
    case("cast", {"input": {"file": str(write("x.npy", X))}}, outputs=outputs)


def passes(nnref, *args, wanted):
    report = nnref.json("compare", "case.yaml", *args, status=int(not wanted))
    assert report["verdict"] == ("pass" if wanted else "fail")


@pytest.mark.parametrize("name", TYPES)
def test_a_result_is_written_as_packed_values_and_scales(nnref, name):
    cast_to(name)
    nnref("run", "case.yaml", "--out", "out")
    codes, scales = quantize(name)
    assert listing("out") == ["output.npy", "output_scale.npy"]
    assert np.array_equal(np.load("out/output.npy").view(np.uint8), pack(codes, name))
    assert np.array_equal(np.load("out/output_scale.npy").view(np.uint8), scales)


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize("tolerance", ["auto", "spec", "exact"])
@pytest.mark.parametrize("fault", [None, "value", "greater scale", "lesser scale"])
def test_a_wrong_value_or_scale_fails(nnref, name, tolerance, fault):
    cast_to(name)
    codes, scales = quantize(name)
    codes[1, np.abs(X[1]).argmax()] ^= (fault == "value") << TYPES[name][1] - 1
    scales[1, 1] = int(scales[1, 1]) + {"greater scale": 1, "lesser scale": -1}.get(fault, 0)
    write("y.npy", pack(codes, name))
    write("y_scale.npy", scales)
    passes(nnref, "y.npy", "--tolerance", tolerance, wanted=not fault)


@pytest.mark.parametrize("container", ["packed", "unpacked", "archive", "raw"])
def test_other_containers_are_read(nnref, container):
    cast_to("fp4e2m1")
    codes, scales = quantize("fp4e2m1")
    write("y.npy", codes if container == "unpacked" else pack(codes, "fp4e2m1"))
    write("y_scale.npy", scales)
    np.savez("y.npz", output=pack(codes, "fp4e2m1"), output_scale=scales)
    pack(codes, "fp4e2m1").tofile("y.bin")
    scales.tofile("y_scale.bin")
    file = {"archive": "y.npz", "raw": "y.bin"}.get(container, "y.npy")
    passes(nnref, file, "--tolerance", "exact", wanted=True)


def test_missing_or_too_few_scales_are_refused(nnref):
    cast_to("fp8e4m3")
    codes, scales = quantize("fp8e4m3")
    write("y.npy", codes)
    assert "y_scale.npy" in nnref("compare", "case.yaml", "y.npy", status=2).stderr
    write("y_scale.npy", scales[:1])
    assert "scales" in nnref("compare", "case.yaml", "y.npy", status=2).stderr


@pytest.mark.parametrize("op", ["cast", "concat", "matmul_t", "conv2d"])
def test_generated_folders_hold_what_the_model_writes(nnref, model, op):
    choice = ["--op", f"tosa.{op}", "--dtype", "mxfp6_e2m3", "--tosa-version", "1.1"]
    nnref("generate", *choice, "--format", "tosa", "--count", "4", "--out", "suite")
    assert "4 passed" in nnref("test", "suite").stdout
    folder = Path("suite", listing("suite")[0])
    desc = json.loads((folder / "desc.json").read_text())
    model("--test_desc", folder / "desc.json", "--output_dir", ".")
    assert nnref.json("compare", folder, *desc["ofm_file"])["verdict"] == "pass"


@pytest.mark.parametrize(
    "types", [("mxfp4", "fp16"), ("fp32", "mxfp8_e5m2"), ("fp8e4m3", "bf16"), ("fp32", "fp8e5m2")]
)
def test_a_mixed_product_may_have_other_bits_but_not_other_values(nnref, types):
    a, b = ({"dtype": t, "shape": [16, 64], "random": {"seed": len(t)}} for t in types)
    case("matmul_t", {"A": a, "B": b}, outputs={"output": {"dtype": "fp32"}})
    nnref("run", "case.yaml", "--out", "out")
    y = np.load("out/output.npy")
    passes(nnref, write("y.npy", np.nextafter(y, y * 2)), wanted=True)
    passes(nnref, write("y.npy", y * 1.5), wanted=False)


def judge(nnref, y, wanted):
    y.tofile("y.bin")
    passes(nnref, "y.bin", "--tolerance", "spec", wanted=wanted)


@pytest.mark.parametrize(("places", "wanted"), [(0, True), (1, True), (2, False)])
def test_a_cast_from_blocks_is_within_a_last_place(nnref, places, wanted):
    blocks = {"dtype": "mxfp4", "shape": [32], "fill": 1.5, "scales": 8}
    case("cast", {"input": blocks}, outputs={"output": {"dtype": "fp32"}})
    judge(nnref, np.full(32, 12 + places * 2.0**-20, np.float32), wanted)


@pytest.mark.parametrize("version", ["1.0.2", "1.1"])
class TestWhatTheDraftChanges:
    @pytest.mark.parametrize("places", [0, 1, 2])
    def test_bf16_may_be_truncated(self, nnref, version, places):
        case("add", {"input1": values("bf16", [1]), "input2": values("bf16", [7 / 1024])}, version)
        y = np.array([1 + (1 - places) / 128], ml_dtypes.bfloat16)
        judge(nnref, y, places <= (version == "1.1"))

    @pytest.mark.parametrize("errors", [8, 10, 24, 26])
    def test_an_fp32_sum_of_four_has_8_or_24_rounding_errors(self, nnref, version, errors):
        a, b = values("fp32", [[[1] * 4]]), values("fp32", [[[0.25]] * 4])
        case("matmul", {"A": a, "B": b}, version)
        judge(nnref, np.float32([1 + errors * 2.0**-24]), errors <= (24 if version == "1.1" else 8))

    def test_nearest_is_exact(self, nnref, version):
        lists = {"scale": [1, 1, 1, 1], "offset": [0, 0], "border": [0, 0]}
        inputs = {name: values("shape", data) for name, data in lists.items()}
        inputs = {"input": values("fp32", [[[[1]]]])} | inputs
        case("resize", inputs, version, attrs={"mode": "NEAREST_NEIGHBOR"})
        judge(nnref, np.float32([1 + 2**-23]), version != "1.1")

    def test_zeros_may_be_ordered(self, nnref, version):
        inputs = {"input1": values("fp32", [0.0, -0.0]), "input2": values("fp32", [-0.0, 0.0])}
        case("greater", inputs, version)
        judge(nnref, np.array([False, False]), True)
        judge(nnref, np.array([True, False]), version == "1.1")
        judge(nnref, np.array([False, True]), False)


@pytest.mark.parametrize("dtype", ["fp8e4m3", "mxfp4"])
@pytest.mark.parametrize(("errors", "wanted"), [(60_000, True), (70_000, False)])
def test_narrow_products_may_be_summed_in_fewer_bits(nnref, dtype, errors, wanted):
    ones = {"dtype": dtype, "shape": [1, 1, 32], "fill": 1}
    case("matmul_t", {"A": ones, "B": ones}, outputs={"output": {"dtype": "fp32"}})
    judge(nnref, np.float32([32 * (1 + errors * 2.0**-24)]), wanted)
