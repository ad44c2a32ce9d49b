"""Block-scaled tensors. Expected values come from NumPy."""

import pickle

import ml_dtypes
import nnref
import numpy as np
import pytest
from nnref import Tensor
from numpy.testing import assert_array_equal

DRAFT = {"tosa_version": "1.1"}
TYPES = ["mxfp8_e4m3", "mxfp8_e5m2", "mxfp6_e3m2", "mxfp6_e2m3", "mxfp4", "bs32_fp8ue8m0_mxint8"]
VALUES = np.resize([1, -1.5, 0.5, 0, 1.5], (2, 64))
SCALES = np.array([[1, 4], [0.125, 2.0**20]])
NUMBERS = (VALUES * SCALES.repeat(32, axis=1)).astype(np.float32)


def cast(x, dtype):
    return nnref.run("tosa.cast", x, outputs=dtype, **DRAFT)["output"]


@pytest.mark.parametrize("dtype", TYPES)
def test_values_and_scales_go_in_and_come_out(dtype):
    tensor = Tensor(dtype, data=VALUES, scales=SCALES)
    assert_array_equal(tensor.scales.astype(float), SCALES)
    assert_array_equal(tensor.values.astype(float), VALUES * (64 if "int8" in dtype else 1))
    assert_array_equal(cast(tensor, "fp32"), NUMBERS, strict=True)
    assert pickle.loads(pickle.dumps(tensor)) == tensor
    assert Tensor(dtype, data=tensor.values, scales=tensor.scales) == tensor


@pytest.mark.parametrize("dtype", TYPES)
def test_a_result_is_an_input_again(dtype):
    blocks = cast(NUMBERS, dtype)
    assert blocks.dtype.names is not None and set(blocks.dtype.names) == {"value", "scale"}
    assert Tensor(data=blocks) == Tensor(dtype, data=NUMBERS)
    assert_array_equal(cast(blocks, "fp32"), NUMBERS)


def test_a_product_takes_two_types():
    a = Tensor("mxfp4", data=VALUES[:1], scales=SCALES[:1])
    b = np.ones((1, 64), ml_dtypes.float8_e4m3fn)
    product = nnref.run("tosa.matmul_t", [a, b], outputs="fp32", **DRAFT)
    assert product["output"].item() == NUMBERS[0].sum()


def test_a_wrong_scale_fails():
    right = cast(NUMBERS, "mxfp4")
    wrong = right.copy()
    wrong["scale"][0, :32] = 2
    assert nnref.compare("tosa.cast", NUMBERS, outputs="mxfp4", actual=right, **DRAFT)
    assert not nnref.compare("tosa.cast", NUMBERS, outputs="mxfp4", actual=wrong, **DRAFT)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"data": VALUES, "scales": [1, 2, 4]}, r"take \(2, 2\) scales"),
        ({"data": VALUES, "scales": 3}, "cannot hold 3"),
        ({"data": VALUES[:, :40], "scales": 1}, "whole blocks"),
        ({"data": NUMBERS + 0.3}, "tosa.cast rounds an array"),
    ],
)
def test_nothing_is_rounded_or_padded_in_silence(keywords, message):
    with pytest.raises(ValueError, match=message):
        Tensor("mxfp4", **keywords)
