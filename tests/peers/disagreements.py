"""The known disagreements of real libraries, each with the condition under which it occurs.

docs/evidence/implementations.md shows each as a small case. Wrong values count as explained only if
the library passes the same case once the condition is taken out of it, so none can hide another
fault.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import yaml

Array = np.ndarray[Any, Any]
FP32 = np.finfo(np.float32)


class Case:
    """A generated case that a library failed, with nnref's report on it."""

    def __init__(self, report: Any) -> None:
        self.report = report
        self.path = Path(report["path"])
        self.keys = yaml.safe_load(self.path.read_text())
        self.attrs = self.keys.get("attrs", {})
        self.op: str = self.keys.get("op", report["case"].split("-")[0])
        inputs = self.keys.get("inputs", {}).items()
        self.inputs = {name: each if isinstance(each, list) else [each] for name, each in inputs}

    def files(self, *names: str) -> list[Path]:
        """Of these inputs, or of all."""
        chosen = [self.inputs.get(name, []) for name in names or self.inputs]
        return [self.path.with_name(tensor["file"]) for each in chosen for tensor in each]

    def values(self, *names: str) -> Array:
        return np.concatenate([np.load(file).ravel() for file in self.files(*names)] or [[]])

    def tensor(self, *names: str) -> Any:
        return next(self.inputs[name][0] for name in names if name in self.inputs)

    def change(self, how: Callable[[Array], Array], *names: str) -> None:
        for file in self.files(*names):
            old = np.load(file)
            np.save(file, how(old).astype(old.dtype))
        self.rewrite()

    def rewrite(self, more: str = "") -> None:
        """Without expected values, the reference judges the changed case."""
        head, mark, outputs = self.path.read_text().partition("\noutputs:")
        self.path.write_text(head + mark + re.sub(r",\s+file:[^}]+", "", outputs) + more)


@dataclass(frozen=True)
class Known:
    name: str
    ops: str  # a pattern
    when: Callable[[Case], object]
    # Takes the condition out of a case. Without it, `when` must account for the whole answer.
    remedy: Callable[[Case], None] | None = None


def has_wrong_values(case: Case) -> bool:
    return bool(case.report.get("wrong"))


def on_values(name: str, ops: str, marked: Callable[[Array], Array]) -> Known:
    """The fault needs such an input value."""
    return Known(
        name,
        ops,
        lambda case: has_wrong_values(case) and marked(case.values()).any(),
        lambda case: case.change(lambda x: np.where(marked(x), 1, x)),
    )


def within(
    name: str, ops: str, atol: Callable[[Case], float], rtol: float = 0, when: Any = bool
) -> Known:
    """The library misses the bound, but by no more than this."""
    return Known(
        name,
        ops,
        lambda case: has_wrong_values(case) and when(case),
        lambda case: case.rewrite(f"tolerance: {{atol: {atol(case):.3e}, rtol: {rtol:.3e}}}\n"),
    )


def refused(name: str, ops: str, message: str, when: Callable[[Case], object]) -> Known:
    def holds(case: Case) -> object:
        said = case.report["cause"] == "refused-legal" and re.search(message, case.report["reason"])
        return said and when(case)

    return Known(name, ops, holds)


def unchecked(name: str, ops: str, cause: str, rules: str) -> Known:
    """What a library does with an illegal case that breaks one of these rules."""

    def holds(case: Case) -> object:
        broken = " ".join(case.keys.get("rules", []))
        return case.report["cause"] == cause and re.fullmatch(rules, broken)

    return Known(name, ops, holds)


def is_subnormal(x: Array) -> Array:
    return (x != 0) & (abs(x) < FP32.smallest_normal)


def gives_lowest_for_minus_infinity(case: Case) -> bool:
    if not has_wrong_values(case):
        return False
    (tensor,) = case.report["wrong"]
    pairs = {(element["actual"], element["expected"]) for element in tensor["worst"]}
    all_seen = len(tensor["worst"]) == tensor["wrong_elements"]
    all_alike = "unwritten" in [pattern["id"] for pattern in tensor["patterns"]]
    return pairs == {(float(FP32.min), "-Infinity")} and (all_seen or all_alike)


def has_dilated_same_pads(case: Case) -> bool:
    return case.attrs.get("pad_mode", "").startswith("SAME") and max(listed(case, "dilation")) > 1


def listed(case: Case, name: str) -> list[int]:
    return list(np.ravel(case.attrs.get(name, [])))


def has_pad_as_large_as_kernel(case: Case) -> bool:
    kernel = np.repeat(listed(case, "kernel"), 2)
    return "pad" in case.attrs and bool((listed(case, "pad") >= kernel).any())


def has_window_without_input(case: Case) -> bool:
    first = 1 if case.attrs.get("layout") == "NHWC" else 2
    ins, outs = case.tensor("input")["shape"], case.keys["outputs"]["output"]["shape"]
    steps = zip(*(listed(case, name) for name in ("kernel", "stride", "dilation")), strict=True)
    for axis, (kernel, stride, dilation) in enumerate(steps):
        size, count = ins[first + axis], outs[first + axis]
        total = max(0, (count - 1) * stride + (kernel - 1) * dilation + 1 - size)
        same = {"SAME_UPPER": total // 2, "SAME_LOWER": total - total // 2, "VALID": 0}
        before = same.get(case.attrs.get("pad_mode"), (listed(case, "pad") or [0] * 6)[2 * axis])
        cells = np.arange(count)[:, None] * stride - before + np.arange(kernel) * dilation
        if not ((cells >= 0) & (cells < size)).any(1).all():
            return True
    return False


def has_gap_as_large_as_input(case: Case) -> bool:
    first, dilation = 1 if case.attrs.get("layout") == "NHWC" else 2, listed(case, "dilation")
    sizes = case.tensor("input")["shape"][first : first + len(dilation)]
    return any(step > size for step, size in zip(dilation, sizes, strict=True))


def types_of(case: Case) -> tuple[str, str]:
    return case.tensor("input", "A")["dtype"], case.tensor("weight", "B")["dtype"]


def may_saturate(case: Case) -> bool:
    """No pair can, if all weights are within 64 of 0."""
    large = abs(case.values("weight", "B").astype(float)) > 64
    return has_wrong_values(case) and types_of(case)[1] == "int8" and bool(large.any())


def has_odd_signed_weights(case: Case) -> bool:
    signed = has_wrong_values(case) and types_of(case) == ("int8", "int8")
    return signed and bool((case.values("weight") & 1).any())


def greatest_integer(case: Case) -> float:
    """No sum is larger, with 128 added to a signed input or not."""
    weight, outputs = case.values("weight", "B"), case.keys["outputs"]["output"]["shape"]
    terms = case.tensor("A")["shape"][-1] if "A" in case.inputs else weight.size / min(outputs[1:])
    largest = abs(weight.astype(float)).max(initial=0)
    return 255 * largest * terms + abs(case.values("bias").astype(float)).max(initial=0)


def allow_fp32_angles(case: Case) -> None:
    """A tolerance cannot allow for overflow, or an infinity times a sine that is just off 0."""
    case.change(lambda x: np.where(abs(x) < 1e30, x, 1))
    planes = sum(abs(np.load(file).astype(float)).sum((1, 2)) for file in case.files())
    case.rewrite(f"tolerance: {{atol: {np.max(planes) * 2.0**-19:.3e}}}\n")


PRODUCTS = r"\w+\.(conv(2d|3d)?|matmul)"
POOLS = r"nn\.pool|tosa\.max_pool2d"
SOFTMAXES = r"nn\.(log_)?softmax"
PAIRS_SATURATE = Known(
    "pairs of 8-bit products saturate",
    PRODUCTS,
    may_saturate,
    lambda case: case.change(lambda weight: weight >> 2 << 1, "weight", "B"),
)
LOWEST = Known("a max pool gives the lowest float for -inf", POOLS, gives_lowest_for_minus_infinity)

OF_ONEDNN = [
    on_values("a maximum drops NaN", rf"nn\.(max|min|relu)|{POOLS}", np.isnan),
    LOWEST,
    on_values("exp of NaN is infinity", r"nn\.exp", np.isnan),
    on_values("softmax of NaN or infinity gives numbers", SOFTMAXES, lambda x: ~np.isfinite(x)),
    on_values("the logarithm of a subnormal is about -88", r"nn\.log", is_subnormal),
    within("the logarithm is beyond its bound", r"nn\.log(_softmax)?", lambda _: 5e-6, 5e-7),
    Known(
        "int8 weights lose their last bit",
        r"\w+\.conv(2d|3d)?",
        has_odd_signed_weights,
        lambda case: case.change(lambda weight: weight & ~1, "weight"),
    ),
    PAIRS_SATURATE,
    within(
        "an int32 sum passes through fp32",
        PRODUCTS,
        lambda case: greatest_integer(case) * 2.0**-23,
        when=lambda case: types_of(case)[1] == "int8" and greatest_integer(case) > 2**24,
    ),
    refused(
        "uint8 weights are refused", PRODUCTS, "status 2$", lambda c: types_of(c)[1] == "uint8"
    ),
    refused("a window without input is refused", POOLS, "status 2$", has_window_without_input),
    refused("a dilation above the size is refused", POOLS, "status 2$", has_gap_as_large_as_input),
]
OF_RUNTIME = [
    PAIRS_SATURATE,
    Known(
        "an 8-bit product of no terms is left unwritten",
        r"nn\.matmul",
        lambda c: (
            has_wrong_values(c) and types_of(c)[0] == "uint8" and not c.tensor("A")["shape"][-1]
        ),
    ),
    Known(
        "a Gemm of no terms ignores beta",
        r"nn\.gemm",
        lambda c: has_wrong_values(c) and not c.values("A").size and c.attrs.get("beta", 1) != 1,
    ),
    on_values("erf of NaN is 1", r"nn\.erf", np.isnan),
    on_values("a max pool drops NaN", POOLS, np.isnan),
    LOWEST,
    Known(
        "SAME padding ignores the dilation",
        POOLS,
        lambda case: has_dilated_same_pads(case) and case.report["cause"] == "same-pad-undilated",
    ),
    refused("SAME with a dilation is refused", r"nn\.conv", "Dilation not", has_dilated_same_pads),
    refused("a pad as large as the kernel is refused", POOLS, "Pad sh", has_pad_as_large_as_kernel),
    refused(
        "a filter's zero points must be equal",
        r"nn\.conv",
        "per-channel filter must be same",
        lambda case: len(set(case.values("weight_zp"))) > 1,
    ),
    refused(
        "a batched B with one scale or zero point for each column is refused",
        r"nn\.matmul",
        "IsBQuantParamSupported|weight zero point must be|weight scale must be",
        lambda c: len(c.tensor("B")["shape"]) > 2 and c.tensor("B_zp", "B_scale")["shape"][0] > 1,
    ),
    refused(
        "an empty A is not broadcast against B",
        r"nn\.matmul",
        "left operand cannot broadcast",
        lambda case: case.tensor("A")["shape"][0] == 0,
    ),
]
ACCEPTED, CRASH = "accepted-illegal", "crash"
CONTROL = r"tosa\.(cond_if|while_loop)"
OF_ARM = [
    Known("FFT angles are in fp32", r"tosa\.r?fft2d", has_wrong_values, allow_fp32_angles),
    unchecked(
        "a wrong type crashes it", ".*", CRASH, r"type\.combination|rescale\.multiplier_type"
    ),
    unchecked(
        "a wrong type is accepted", r"tosa\.(mul|variable\w*)", ACCEPTED, r"type\.combination"
    ),
    unchecked(
        "a larger output is accepted", r"tosa\.(reduce_\w+|table)", ACCEPTED, r"output\.shape"
    ),
    unchecked(
        "a zero point or shift of two elements is accepted",
        r"tosa\.(\w*conv[23]d|mul|rescale)",
        ACCEPTED,
        r"operand\.single",
    ),
    unchecked("a parameter's wrong rank is accepted", r"tosa\.rescale", ACCEPTED, r"operand\.rank"),
    unchecked("blocks may nest too deeply", CONTROL, ACCEPTED, r"control\.nesting"),
    unchecked("a malformed block is accepted", CONTROL, ACCEPTED, r"graph\.(cycle|\w\wdefined)"),
    unchecked("a malformed block crashes it", CONTROL, CRASH, r"graph\.\w\wdefined"),
]
