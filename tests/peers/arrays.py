"""Arm's .npy files as arrays of their real types."""

from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

DISGUISED = {
    "BF16": ml_dtypes.bfloat16,
    "FP8E4M3": ml_dtypes.float8_e4m3fn,
    "FP8E5M2": ml_dtypes.float8_e5m2,
}


def load(path: Path, data_type: str = "") -> Array:
    """Read a file whose TOSA type is `data_type`; a precise result stays fp64."""
    array: Array = np.load(path)
    if data_type in DISGUISED and array.dtype != np.float64:
        return array.view(DISGUISED[data_type])
    return array


def bits(array: Array) -> Array:
    return array.view(f"u{array.itemsize}")


def differing(a: Array, b: Array) -> Array:
    """Where the bits differ. Any NaN counts as any other, as everywhere in TOSA."""
    if a.dtype != b.dtype or a.shape != b.shape:
        raise ValueError(f"{a.dtype} {a.shape} against {b.dtype} {b.shape}")
    with np.errstate(invalid="ignore"):
        different: Array = (bits(a) != bits(b)) & ~((a != a) & (b != b))
    return different
