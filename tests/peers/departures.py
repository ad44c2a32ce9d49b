"""The known reasons for which an output's bits differ from those of Arm's model.

docs/reference/differences.md has each of them with a small case. Any other difference fails the
harness.
"""

import re

import arm
from arrays import Array

FUNCTIONS = {"cos", "erf", "exp", "log", "pow", "rsqrt", "sigmoid", "sin", "tanh"}
UNDER_NAN = "the values under a NaN scale, which mean nothing"


def explain(test: arm.Test, data_type: str, ours: Array, theirs: Array) -> str | None:
    """The reason for these differing elements, if it is a known one."""
    operator, name = test.operator, str(test)
    if operator in FUNCTIONS:
        return "functions are rounded once from fp64"
    if operator in ("fft2d", "rfft2d"):
        return "FFT coefficients are rounded once from fp64"
    if operator in ("matmul", "matmul_t") and re.search("_f16xf16_outf16|_outbf16", name):
        return "matrix products round each product to their 16-bit type"
    if operator == "rescale" and test.compliance(test.outputs[0][0])["mode"] == "RESCALE_INEXACT":
        return "INEXACT_ROUND is computed as SINGLE_ROUND"
    if operator == "resize" and data_type in ("BF16", "FP16") and "_modeB" in name:
        return "bilinear resize rounds each step to 16 bits"
    return None
