"""Between Python's arguments and the library's call of one operator."""

from __future__ import annotations

import enum
import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._frameworks import is_array, is_torch_dtype
from ._tensors import Operands, Tensor, as_array, dtype_name, pack, unpack, unpack_array

if TYPE_CHECKING:
    from ._native import RawAttrs, RawCall, RawTensor, RawTensors

Attrs: TypeAlias = Mapping[str, Any] | None
Outputs: TypeAlias = Mapping[str, Any] | Sequence[Any] | Tensor | DTypeLike | None
_Item = TypeVar("_Item")


def until_none(items: Iterable[_Item | None]) -> Iterator[_Item]:
    return filter(None, itertools.takewhile(bool, items))


class _Argument(NamedTuple):
    type: str = ""
    is_list: bool = False


@functools.lru_cache(maxsize=1024)
def _arguments(op: str, role: str) -> dict[str | None, _Argument]:
    rows = until_none(_native.argument(op, index) for index in itertools.count())
    return {name: _Argument(kind, bool(many)) for its, name, kind, many in rows if its == role}


def _each(given: object, table: dict[str | None, _Argument]) -> Iterator[tuple[Any, Any, str]]:
    """The name, value and argument's type of each tensor."""
    if isinstance(given, Mapping):
        for name, value in given.items():
            argument = table.get(name, _Argument())
            several = argument.is_list and isinstance(value, list | tuple)
            yield from ((name, item, argument.type) for item in (value if several else [value]))
    elif given is not None:
        # With a list among other arguments, only the library knows which place is whose.
        places: Iterator[_Argument] = iter(table.values())
        if any(a.is_list for a in table.values()):
            places = itertools.cycle(places if len(table) == 1 else [])
        for value in given if isinstance(given, list | tuple) else [given]:
            yield None, value, next(places, _Argument()).type


def _scalars(value: Any) -> list[Any]:
    if isinstance(value, enum.Enum):
        return [value.name]
    if isinstance(value, str | int | float):
        return [value]
    if isinstance(value, type | np.dtype) or is_torch_dtype(value):
        return [dtype_name(value)]
    if isinstance(value, list | tuple | range | bytes | bytearray):
        return [scalar for item in value for scalar in _scalars(item)]
    array = as_array(value)
    if array.dtype.kind != "U" and not np.can_cast(array.dtype, np.float64, "same_kind"):
        raise TypeError(f"{value!r} is no number, string or type")
    return list(array.ravel().tolist())


def _attr_values(name: str, value: object, kind: str) -> tuple[Any, ...]:
    if isinstance(value, Tensor) or (kind == "tensor" and is_array(value)):
        return (pack(name, value),)
    try:
        values = _scalars(value)
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None
    if all(isinstance(item, str) for item in values):
        return tuple(values)
    if any(isinstance(item, str) for item in values):
        raise TypeError(f"{name} has both strings and numbers")
    if all(isinstance(item, int) and -(2**63) <= item < 2**63 for item in values):
        return tuple(values)
    return tuple(map(float, values))


def _pack_output(name: str | None, value: Any) -> RawTensor:
    tensor = value if isinstance(value, Tensor) else Tensor(value)
    return name, tensor.dtype, tensor.shape, None


def pack_call(op: str, inputs: Operands, attrs: Attrs, outputs: Outputs) -> RawCall:
    if not isinstance(op, str):
        raise TypeError(f"op must be a name such as 'tosa.add', not {type(op).__name__}")
    if not isinstance(attrs, Mapping | None):
        raise TypeError("attrs must be a mapping; several inputs go in one list or mapping")
    table = _arguments(op, "attribute")
    return (
        op,
        tuple(
            pack(name, value, kind)
            for name, value, kind in _each(inputs, _arguments(op, "input"))
            if value is not None or name is None
        ),
        tuple(
            (name, _attr_values(name, value, table.get(name, _Argument()).type))
            for name, value in (attrs or {}).items()
            if value is not None
        ),
        tuple(_pack_output(n, value) for n, value, _ in _each(outputs, _arguments(op, "output"))),
    )


@dataclass(frozen=True, eq=False)
class Call:
    """One operator, as an implementation under test is given it. An illegal call may break any
    of what is said here."""

    op: str
    inputs: dict[str, Any]
    """Arrays by argument, or a list of them where the argument is a list. They are copies."""
    attrs: dict[str, Any]
    """With the defaults. A list is a tuple, and an enum or a type is its name."""
    outputs: dict[str, Any]
    """A Tensor with the expected type and shape for each argument, or a list of them."""
    dtypes: dict[str, str]
    """The type of each array in `inputs` and `attrs`, which tells int4 from int8, for one."""


def _group(op: str, role: str, tensors: RawTensors, values: Iterable[object]) -> dict[str, Any]:
    grouped: dict[str, Any] = {}
    for (name, *_), value in zip(tensors, values, strict=True):
        if _arguments(op, role).get(name, _Argument()).is_list:
            grouped.setdefault(str(name), []).append(value)
        elif name in grouped:
            raise ValueError(f"{name} is given twice, which a Call cannot show")
        else:
            grouped[str(name)] = value
    return grouped


def _unpack_attrs(op: str, attrs: RawAttrs) -> Iterator[tuple[str, object]]:
    for name, values in attrs:
        kind = _arguments(op, "attribute").get(name, _Argument()).type
        if len(values) != 1 or kind in ("ints", "floats", "enums", "bytes"):
            yield name, values
        elif isinstance(values[0], tuple):
            yield name, unpack(values[0]).data
        else:
            yield name, bool(values[0]) if kind == "bool" and values[0] in (0, 1) else values[0]


def unpack_call(raw: RawCall) -> Call:
    op, inputs, attrs, outputs = raw
    constants = [(n, *v[0][1:]) for n, v in attrs if v and isinstance(v[0], tuple)]
    return Call(
        op,
        _group(op, "input", inputs, map(unpack_array, inputs)),
        dict(_unpack_attrs(op, attrs)),
        _group(op, "output", outputs, map(unpack, outputs)),
        {str(name): str(dtype) for name, dtype, *_ in reversed([*inputs, *constants])},
    )
