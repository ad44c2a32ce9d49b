"""Validating, running and comparing one operator."""

import itertools
from typing import Unpack

from . import _native
from ._calls import Attrs, Outputs, pack_call, until_none
from ._case import PRECISE, REFERENCE, Case, of_call, run_packed
from ._reports import Comparison, Validation
from ._settings import Settings, pack_settings
from ._tensors import Array, Operands


def _case(op: str, inputs: Operands, attrs: Attrs, outputs: Outputs, settings: Settings) -> Case:
    return of_call(pack_settings(settings), op, pack_call(op, inputs, attrs, outputs))


def ops() -> list[str]:
    """The names of all operators."""
    return list(until_none(map(_native.op_name, itertools.count())))


def validate(
    op: str,
    inputs: Operands = None,
    attrs: Attrs = None,
    *,
    outputs: Outputs = None,
    **settings: Unpack[Settings],
) -> Validation:
    """Check every rule and infer the outputs. An illegal operator is no exception here.

    The arguments are those of run(), but a Tensor without values may stand for an input.
    """
    return _case(op, inputs, attrs, outputs, settings).validate()


def run(
    op: str,
    inputs: Operands = None,
    attrs: Attrs = None,
    *,
    outputs: Outputs = None,
    precise: bool = False,
    **settings: Unpack[Settings],
) -> dict[str, Array]:
    """Compute an operator's outputs, by name, or raise IllegalError.

    `inputs` is a mapping by argument, a list in order, or one array. `outputs` has the same forms,
    with a type or a Tensor for each: it is needed where the type is a choice, and to ask for an
    optional output. With `precise`, floats are computed and returned in fp64.
    """
    case = _case(op, inputs, attrs, outputs, settings)
    return run_packed(case._raw, case._pack(None), PRECISE if precise else REFERENCE)


def compare(
    op: str,
    inputs: Operands = None,
    attrs: Attrs = None,
    *,
    actual: Operands,
    outputs: Outputs = None,
    **settings: Unpack[Settings],
) -> Comparison:
    """Judge another implementation's outputs, by default by the operator's accuracy bound.

    A mismatch is no exception here, but an illegal operator raises IllegalError.
    """
    return _case(op, inputs, attrs, outputs, settings).compare(actual=actual)
