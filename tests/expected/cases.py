"""Reading case files, as docs/reference/case-files.md describes them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import yaml
from arithmetic import BLOCK_SCALED, BLOCK_SIZE, Number, Scaled, Tensor, Uncomputable, each, rounded

Case = dict[str, Any]

SCALARS = {
    "merge": "<<",
    "bool": "true|True|TRUE|false|False|FALSE",
    "float": r"[-+]?((\.\d+|\d+\.?\d*)([eE][-+]?\d+)?|0x[\da-fA-F.]+(p[-+]?\d+)?|\.inf|\.nan)",
}


class Loader(yaml.CSafeLoader):
    """Keeps numbers exact, so that each is rounded only once: to its tensor's type."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


def number(_: Loader, node: yaml.ScalarNode) -> Number:
    text = node.value
    if text.endswith((".inf", ".nan")):
        return float(text.replace(".", ""))
    if "x" in text:
        return float.fromhex(text) if "p" in text else int(text, 16)
    if text.lstrip("+-").isdigit():
        return int(text)
    # A Fraction has no -0.
    return Fraction(text) or float(text)


for tag, form in SCALARS.items():
    Loader.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"({form})$"), None)
Loader.add_constructor("tag:yaml.org,2002:float", number)


def read_cases(path: Path) -> Iterator[Case]:
    for document in yaml.load_all(path.read_text(), Loader):
        if "op" in document or "graph" in document:
            yield document
        yield from document.get("cases", [])


def has_values(spec: Any) -> bool:
    """Whether a tensor, or any in a list, is more than a declaration."""
    if isinstance(spec, list):
        return any(map(has_values, spec))
    return any(key in spec for key in ("data", "fill", "random", "file"))


def read_block_scaled(spec: dict[str, Any]) -> Tensor:
    dtype = BLOCK_SCALED[spec["dtype"]]
    values = read_tensor({k: v for k, v in spec.items() if k != "scales"} | {"dtype": "fp64"})
    scales = rounded(spec["scales"], "fp8e8m0").reshape(-1, 1)
    blocks = values.values.reshape(-1, BLOCK_SIZE)
    elements = each(lambda x, scale: Scaled.of(x, scale, dtype), blocks, scales)
    return Tensor(spec["dtype"], elements.reshape(values.shape))


def read_tensor(spec: dict[str, Any]) -> Tensor:
    if "scales" in spec:
        return read_block_scaled(spec)
    if "fill" in spec:
        return Tensor(spec["dtype"], np.full(spec["shape"], spec["fill"], dtype=object))
    if "data" not in spec:
        raise Uncomputable("a tensor has neither `data` nor `fill`")
    values = np.array(spec["data"], dtype=object)
    shape: Any = spec.get("shape", values.shape)
    if all(isinstance(size, int) and size >= 0 for size in shape):
        values = values.reshape(shape)
    return Tensor(spec["dtype"], values)


def read_operand(spec: Any) -> Tensor | list[Tensor]:
    return [read_tensor(item) for item in spec] if isinstance(spec, list) else read_tensor(spec)


def read_attribute(value: Any) -> Any:
    if isinstance(value, dict):
        return read_tensor(value)
    if isinstance(value, list):
        return [read_attribute(item) for item in value]
    return float(value) if isinstance(value, Fraction) else value


def outputs_of(case: Case) -> dict[str, Any]:
    outputs = case.get("outputs", {})
    return outputs if isinstance(outputs, dict) else {name: {} for name in outputs}
