"""Putting a case to a Python function, and judging its answer as `nnref test --sut` does."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

from . import _native
from ._calls import Call, unpack_call
from ._case import Case, bind, judge, of_call
from ._errors import IllegalError
from ._reports import Comparison
from ._tensors import Operands

if TYPE_CHECKING:
    from ._native import RawSample

Implementation: TypeAlias = Callable[[Call], Operands]


class Refused(Exception):
    """An implementation raises this to say that a call is illegal."""

    __module__ = "nnref.testing"


@dataclass(frozen=True)
class Attempt:
    status: str  # passed, skipped or failed
    message: str = ""
    cause: str = ""
    detail: str = ""  # what sets apart failures of one cause and operator
    size: int = 0  # input elements
    comparison: Comparison | None = None
    exception: Exception | None = None


def test_alone(case: Case) -> Attempt:
    """Whether nnref itself gives what a case from a file expects."""
    status, report = _native.test(*case._raw)
    return Attempt(status, report.partition(" ")[2].strip(), "bad-case")


def _flatten(tensors: dict[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in tensors.items():
        if isinstance(value, list):
            yield from ((f"{name}_{i}", item) for i, item in enumerate(value))
        else:
            yield name, value


def _judge(case: Case, names: dict[str, str], first_type: str, answer: object) -> Attempt:
    """`names` leads from the call's names for the outputs to the case's."""
    try:
        given = bind(answer, list(names), names, "output")
        if missing := [name for name in names if name not in given]:
            raise ValueError(f"{missing[0]} is missing")
        actual = {names[name]: value for name, value in given.items()}
        comparison = judge(case._raw, case._pack(None), actual, [], partial=True)
    except IllegalError:
        raise
    except (TypeError, ValueError) as error:
        return Attempt("failed", f"its answer cannot be read: {error}", "no-output")
    if comparison:
        return Attempt("passed")
    best = [tensor.causes[0] for tensor in comparison.tensors if tensor.causes]
    cause = next((cause.id for cause in best if cause.explained == 1), None)
    detail = "" if cause else first_type
    return Attempt("failed", str(comparison), cause or "unexplained", detail, comparison=comparison)


def _ask(implementation: Implementation, case: Case, call: Call, tensors: list[str]) -> Attempt:
    legal = case.expect in ("valid", "conditional")
    first_type = call.dtypes.get(next(iter(call.inputs), ""), "")
    names = dict(zip((name for name, _ in _flatten(call.outputs)), tensors, strict=False))
    try:
        answer = implementation(call)
    except NotImplementedError as error:
        reason = f": {error}" if str(error) else ""
        return Attempt("skipped", f"unsupported by the implementation{reason}")
    except Refused as error:
        message = f"it is legal, but was refused: {error}".removesuffix(": ")
        failure = Attempt("failed", message, "refused-legal", first_type, exception=error)
        return failure if legal else Attempt("passed")
    except Exception as error:
        message = f"it raised {error!r}"
        return Attempt("failed", message, "crash", type(error).__name__, exception=error)
    if legal:
        return _judge(case, names, first_type, answer)
    found = case.validate()
    rule = found.findings[0].rule if found.findings else ""
    message = f"it is illegal, but was not refused\n{found}"
    return Attempt("failed", message, "accepted-illegal", rule)


def attempt(implementation: Implementation, case: Case) -> Attempt:
    if case.path and (own := test_alone(case)).status != "passed":
        blame = "nnref itself fails this case: " if own.status == "failed" else ""
        return replace(own, message=blame + own.message)
    if case.expect == "unsupported":
        return Attempt("skipped", "its verdict is unsupported, so it says nothing of others")
    raw = case._raw
    try:
        packed, tensors = _native.call(*raw)
        call = unpack_call(packed)
    except ValueError as error:
        return Attempt("skipped", str(error))
    size = sum(array.size for _, array in _flatten(call.inputs))  # type: ignore[attr-defined]
    outcome = _ask(implementation, case, call, list(tensors))
    if case.expect == "unpredictable" and outcome.status == "failed":
        return Attempt("skipped", "it was not refused, but an unpredictable case need not be")
    return replace(outcome, size=size)


def shrink(implementation: Implementation, case: Case, first: Attempt) -> tuple[Case, Attempt]:
    """The smallest case that is found to fail in the same way."""
    settings, parent = case._raw
    smallest = case, first

    def fails_alike(sample: RawSample) -> bool:
        nonlocal smallest
        candidate = of_call(settings, f"{case.name}-shrunk", sample[1], sample[2], parent)
        outcome = attempt(implementation, candidate)
        alike = (outcome.status, outcome.cause, outcome.detail) == (
            "failed",
            first.cause,
            first.detail,
        )
        if alike:
            smallest = candidate, outcome
        return alike

    if first.cause != "bad-case":
        fails_alike(_native.shrink(settings, parent, fails_alike))
    return smallest
