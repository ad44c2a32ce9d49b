"""What validation and comparison find. The fields are keys of the command's JSON."""

import json
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias, TypeVar

from ._tensors import Tensor

Verdict: TypeAlias = Literal["valid", "conditional", "unsupported", "unpredictable", "error"]
Judgement: TypeAlias = Literal["pass", "fail", "inconclusive"]
_Record = TypeVar("_Record")


@dataclass(frozen=True)
class Finding:
    """A broken rule, a condition on unknown sizes, or a note."""

    rule: str
    verdict: Verdict
    message: str
    fixes: tuple[str, ...]
    """The nearest legal forms."""
    hint: str | None
    source: str | None
    target: str | None
    op: str | None
    argument: str | None
    block: str | None
    node: int | None
    tensor: str | None
    location: str | None
    line: int | None
    column: int | None


@dataclass(frozen=True)
class Placement:
    """What a target makes of one operator."""

    place: Literal["device", "conditional", "fallback", "unknown"]
    rules: tuple[str, ...]
    op: str | None
    block: str | None
    node: int | None
    tensor: str | None
    location: str | None


@dataclass(frozen=True)
class Validation:
    """True if the verdict is valid or conditional. str() gives the report of `nnref validate`."""

    verdict: Verdict
    findings: tuple[Finding, ...]
    outputs: dict[str, Tensor]
    profiles: tuple[str, ...]
    extensions: tuple[str, ...]
    placement: tuple[Placement, ...]
    _text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict in ("valid", "conditional")

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Element:
    """A wrong element."""

    index: tuple[int, ...]
    actual: float
    expected: float
    error_over_bound: float


@dataclass(frozen=True)
class Cause:
    """A known fault, or another convention, that reproduces a tensor's values."""

    id: str
    message: str
    explained: float
    """The share of the wrong elements."""
    convention: str | None
    attribute: str | None
    tensor: str
    op: str | None
    node: int | None


@dataclass(frozen=True)
class Note:
    """A warning, or a pattern in the wrong elements."""

    id: str
    message: str
    tensor: str | None


@dataclass(frozen=True)
class TensorComparison:
    """The judgement of one tensor."""

    tensor: str
    passed: bool
    criterion: str | None
    problem: str | None
    """A failure of the whole tensor, such as a wrong shape."""
    elements: int
    wrong_elements: int
    error_over_bound: float
    worst: tuple[Element, ...]
    causes: tuple[Cause, ...]
    patterns: tuple[Note, ...]
    heuristic: bool
    """The errors to expect come from a simulation, as they do for a span."""
    error: float
    reference_error: float
    follows: bool
    """It may only echo an earlier failure."""
    span: tuple[int, ...]
    """The operators under suspicion, by index."""
    op: str | None
    node: int | None
    location: str | None
    verdict: Judgement
    within_spec: bool
    """It does not pass, but meets TOSA's own bound."""
    allowed: str | None
    """The cause that it passes by, under the setting `allow`."""


@dataclass(frozen=True)
class Comparison:
    """True if it passed. str() gives the report of `nnref compare`, with the diagnosis."""

    passed: bool
    tensors: tuple[TensorComparison, ...] = field(repr=False)
    wrong: tuple[TensorComparison, ...] = field(repr=False)
    causes: tuple[Cause, ...]
    patterns: tuple[Note, ...]
    warnings: tuple[Note, ...]
    findings: tuple[Finding, ...]
    verdict: Judgement
    _text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self._text


def _make(kind: type[_Record], document: dict[str, Any], **own: object) -> _Record:
    def read(value: Any, wanted: object) -> object:
        if wanted is float and isinstance(value, str):  # "NaN" or an infinity
            return float(value)
        return tuple(value) if isinstance(value, list) else value

    if "text" in document:
        own["_text"] = document["text"].rstrip("\n")
    rest = [f for f in fields(kind) if f.name not in own]  # type: ignore[arg-type]
    return kind(**own, **{f.name: read(document[f.name], f.type) for f in rest})


def _make_all(kind: type[_Record], items: list[dict[str, Any]]) -> tuple[_Record, ...]:
    return tuple(_make(kind, item) for item in items)


def read_findings(document: dict[str, Any]) -> tuple[Finding, ...]:
    return tuple(
        _make(Finding, item, fixes=tuple(fix["text"] for fix in item["fixes"]))
        for item in document["findings"]
    )


def read_validation(text: str) -> Validation:
    document = json.loads(text)
    return _make(
        Validation,
        document,
        findings=read_findings(document),
        outputs={
            item["name"]: Tensor(item["dtype"], item["shape"]) for item in document["outputs"]
        },
        placement=tuple(
            _make(Placement, item, rules=tuple(reason["rule"] for reason in item["reasons"]))
            for item in document["placement"] or ()
        ),
    )


def _read_tensor(item: dict[str, Any]) -> TensorComparison:
    return _make(
        TensorComparison,
        item,
        passed=item["verdict"] == "pass",
        worst=_make_all(Element, item["worst"]),
        causes=_make_all(Cause, item["causes"]),
        patterns=_make_all(Note, item["patterns"]),
        span=tuple(suspect["node"] for suspect in item["span"]),
    )


def read_comparison(text: str) -> Comparison:
    document = json.loads(text)
    return _make(
        Comparison,
        document,
        passed=document["verdict"] == "pass",
        tensors=tuple(map(_read_tensor, document["tensors"])),
        wrong=tuple(map(_read_tensor, document["wrong"])),
        causes=_make_all(Cause, document["causes"]),
        patterns=_make_all(Note, document["patterns"]),
        warnings=_make_all(Note, document["warnings"]),
        findings=read_findings(document),
    )
