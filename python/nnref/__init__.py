"""A reference for neural-network tensor operators: is it legal, what is the result, and why is
another implementation's different?"""

from pathlib import Path as _Path

from . import _native, testing, tosa_reference_model
from ._calls import Call
from ._case import Case, generate, load, load_all
from ._cut import Bisection, Extraction, Operator, bisect, extract
from ._drift import Drift, KernelDrift, LayerDrift, Loss, QuantizationDrift, drift
from ._errors import (
    ComparisonWarning,
    Error,
    FileError,
    IllegalError,
    InconclusiveError,
    LimitError,
    MismatchError,
    RunWarning,
)
from ._identify import Identification, identify
from ._operators import compare, from_torch, ops, run, validate
from ._reports import (
    Cause,
    Comparison,
    Element,
    Finding,
    Note,
    Placement,
    Rounding,
    TensorComparison,
    Validation,
)
from ._settings import Settings, cpu_levels
from ._tensors import Tensor

__version__ = _native.version()
SPECS = _Path(__file__).parent / "specs"
"""The folder of nnref's own vectors and target profiles."""

__all__ = [
    "SPECS",
    "Bisection",
    "Call",
    "Case",
    "Cause",
    "Comparison",
    "ComparisonWarning",
    "Drift",
    "Element",
    "Error",
    "Extraction",
    "FileError",
    "Finding",
    "Identification",
    "IllegalError",
    "InconclusiveError",
    "KernelDrift",
    "LayerDrift",
    "LimitError",
    "Loss",
    "MismatchError",
    "Note",
    "Operator",
    "Placement",
    "QuantizationDrift",
    "Rounding",
    "RunWarning",
    "Settings",
    "Tensor",
    "TensorComparison",
    "Validation",
    "bisect",
    "compare",
    "cpu_levels",
    "drift",
    "extract",
    "from_torch",
    "generate",
    "identify",
    "load",
    "load_all",
    "ops",
    "run",
    "testing",
    "tosa_reference_model",
    "validate",
]
