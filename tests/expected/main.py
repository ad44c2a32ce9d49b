"""Recomputes the expected values of test vectors, without nnref, and reports each difference.

A value must have the same bits, except that any NaN equals any other. A case widens that only by a
tolerance in numbers, such as {ulp: 8}, or by leaving the rounding of integers open. The status is
1 if a case differs, or cannot be computed.
"""

import argparse
import math
import os
import sys
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import families  # noqa: F401 (it fills the table of operators)
import numpy as np
import yaml
from arithmetic import (
    BLOCK_SCALED,
    BLOCK_SIZE,
    FLOATS,
    Scaled,
    Tensor,
    Uncomputable,
    last_place,
    round_float,
)
from cases import Case, has_values, outputs_of, read_cases, read_tensor
from graphs import Run
from operators import as_list
from quantization import admitted_roundings

SPECS = Path(__file__).resolve().parents[2] / "specs"

# Cases that record what another implementation gave, rounding errors and all.
MEASURED = {"softmax-as-arm-nn": "its values are Arm NN 20.08's, with that library's fp32 errors"}


def spelled(x: Any, dtype: str) -> str:
    """The fewest digits that a case file reads as this element."""
    if dtype == "bool":
        return "true" if x else "false"
    if isinstance(x, Scaled):
        return f"{spelled(x.value, 'fp32')} * {spelled(x.scale, 'fp32')}"
    if isinstance(x, int):
        return str(x)
    if not math.isfinite(x):
        return str(x).replace("inf", ".inf").replace("nan", ".nan")
    if x == 0:
        return str(x)
    ties = "AWAY" if dtype == "dlfloat16" else "EVEN"
    texts = (repr(float(f"{x:.{digits}g}")) for digits in range(1, 18))
    shortest = next(text for text in texts if round_float(Fraction(text), dtype, ties) == x)
    return (repr(x) if x.is_integer() and abs(x) < 2**24 else shortest).removesuffix(".0")


def agree(stated: Any, computed: Any, dtype: str, tolerance: Any) -> bool:
    if isinstance(stated, Scaled):
        pairs = (stated.value, computed.value), (stated.scale, computed.scale)
        return all(agree(a, b, "fp64", None) for a, b in pairs)
    if math.isnan(stated) or math.isnan(computed):
        return math.isnan(stated) and math.isnan(computed)
    if not isinstance(tolerance, dict) or math.isinf(stated) or math.isinf(computed):
        return stated == computed and math.copysign(1, stated) == math.copysign(1, computed)
    ulp = last_place(stated, dtype) if dtype in FLOATS else 1
    bound = tolerance.get("ulp", 0) * ulp + tolerance.get("atol", 0)
    return abs(stated - computed) <= bound + tolerance.get("rtol", 0) * abs(stated)


def compare(name: str, stated: Tensor, candidates: list[Tensor], tolerance: Any) -> Iterator[str]:
    """Each stated element must agree with that of one candidate."""
    computed, dtype = candidates[0], stated.dtype
    if (dtype, stated.shape) != (computed.dtype, computed.shape):
        forms = [f"{t.dtype} {list(t.shape)}" for t in (stated, computed)]
        yield f"{name} is {forms[0]} in the case, and {forms[1]} here"
        return
    for index, _ in np.ndenumerate(stated.values):
        value = stated.values.item(index)
        if not any(agree(value, t.values.item(index), dtype, tolerance) for t in candidates):
            texts = spelled(value, dtype), spelled(computed.values.item(index), dtype)
            yield f"{name}{list(index)} is {texts[0]} in the case, and {texts[1]} here"


def right_results(case: Case) -> list[dict[str, Any]]:
    """The reference result, and then those of the other roundings that the case leaves open."""
    results = [Run(case).results()]
    names_rounding = any(
        case.get("attrs", {}).get(a, "ANY") != "ANY" for a in ("requantize", "ties")
    )
    if "op" in case and case.get("tolerance", "spec") == "spec" and not names_rounding:
        results += [Run(case).results(*rounding) for rounding in admitted_roundings(case["op"])]
    return results


def differences(case: Case) -> Iterator[str]:
    if case.get("name") in MEASURED:
        raise Uncomputable(MEASURED[case["name"]])
    results = right_results(case)
    for name, operand in outputs_of(case).items():
        specs, candidates = as_list(operand), [as_list(r.get(name, [])) for r in results]
        if len(specs) != len(candidates[0]):
            yield f"{name} has {len(specs)} tensors in the case, and {len(candidates[0])} here"
            continue
        for i, spec in enumerate(specs):
            if has_values(spec):
                label = f"{name}_{i}" if isinstance(operand, list) else name
                tolerance = spec.get("tolerance", case.get("tolerance"))
                yield from compare(label, read_tensor(spec), [c[i] for c in candidates], tolerance)


def audit(cases: list[tuple[str, Case]]) -> int:
    counts: Counter[str] = Counter()
    status = 0
    for place, case in cases:
        if not has_values(list(outputs_of(case).values())):
            counts["without values"] += 1
            continue
        if "kernels" in case.get("attrs", {}):
            counts["from LiteRT"] += 1
            continue
        try:
            found = list(differences(case))
        except Uncomputable as reason:
            print(f"SKIP {place}: {reason}")
            counts["skipped"] += 1
            if case.get("name") not in MEASURED:
                status = 1
            continue
        except Exception as error:
            error.add_note(f"while computing {place}")
            raise
        for difference in found:
            print(f"DIFF {place}: {difference}")
            status = 1
        counts["checked"] += 1
        counts["differ"] += bool(found)
    print(
        f"{counts['checked']} checked, {counts['differ']} differ, {counts['skipped']} skipped; "
        f"{counts['without values']} without expected values"
        + (f"; {counts['from LiteRT']} with LiteRT's own" if counts["from LiteRT"] else "")
    )
    return status


def as_yaml(operand: Tensor | list[Tensor]) -> str:
    if isinstance(operand, list):
        return f"[{', '.join(map(as_yaml, operand))}]"
    elements = operand.values.ravel().tolist()
    if operand.dtype in BLOCK_SCALED:
        values = ", ".join(spelled(x.value, "fp32") for x in elements)
        scales = ", ".join(spelled(x.scale, "fp32") for x in elements[::BLOCK_SIZE])
        data = f"data: [{values}], scales: [{scales}]"
    else:
        data = f"data: [{', '.join(spelled(x, operand.dtype) for x in elements)}]"
    return f"{{dtype: {operand.dtype}, shape: {list(operand.shape)}, {data}}}"


def show(cases: list[tuple[str, Case]]) -> int:
    for place, case in cases:
        try:
            results = Run(case).results()
        except Uncomputable as reason:
            print(f"{place}: {reason}", file=sys.stderr)
            return 1
        print(f"# {place}\noutputs:")
        for name, operand in results.items():
            print(f"  {name}: {as_yaml(operand)}")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="case files or folders; else specs/")
    parser.add_argument("--show", metavar="NAME", help="print the outputs of the cases so named")
    options = parser.parse_args()
    cases = []
    for root in options.files or [Path(os.path.relpath(SPECS))]:
        for path in sorted(root.rglob("*.yaml")) if root.is_dir() else [root]:
            try:
                cases += [(f"{path}: {c.get('name', path.stem)}", c) for c in read_cases(path)]
            except (OSError, yaml.YAMLError) as error:
                parser.error(f"{path}: {error}")
    if options.show:
        cases = [(place, case) for place, case in cases if place.endswith(f": {options.show}")]
    if not cases:
        parser.error(f"no case is named {options.show}" if options.show else "there are no cases")
    np.seterr(all="ignore")  # infinities and NaNs are results like any other
    return show(cases) if options.show else audit(cases)


if __name__ == "__main__":
    sys.exit(main())
