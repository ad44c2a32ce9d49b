"""The keyword arguments that every function takes."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from . import _native

if TYPE_CHECKING:
    from ._native import Handle

File: TypeAlias = str | os.PathLike[str]
Tolerance: TypeAlias = str | Mapping[str, float] | None


class Settings(TypedDict, total=False):
    """Each overrides what a case says. None leaves the default."""

    level: str | None
    profiles: str | Sequence[str] | None
    extensions: str | Sequence[str] | None
    tosa_version: str | None
    target: str | os.PathLike[str] | None
    dynamic: bool | None
    dim_params: str | None
    tolerance: Tolerance
    allow: str | Sequence[str] | None
    strict: bool | None
    compute_type: str | None
    arithmetic: File | None
    kernels: str | None
    layout: str | None
    pad_to: int | None
    match: str | None
    map: File | None
    save_map: File | None
    threads: int | None
    plain: bool | None
    cpu_level: int | None
    max_memory: float | None
    max_work: float | None
    max_iterations: float | None


_WORDS = {
    "level",
    "profiles",
    "extensions",
    "tosa_version",
    "dim_params",
    "compute_type",
    "kernels",
    "layout",
    "match",
}


def cpu_levels() -> list[str]:
    """The names of this machine's levels of tuned kernels. `cpu_level` is an index into them."""
    names: list[str] = []
    while name := _native.cpu_level_name(len(names)):
        names.append(name)
    return names


def _tolerance(tolerance: Tolerance) -> str:
    if isinstance(tolerance, str) and tolerance.lower() in ("auto", "spec", "exact"):
        return tolerance
    known = isinstance(tolerance, Mapping) and tolerance.keys() <= {"ulp", "atol", "rtol"}
    if not known or isinstance(tolerance, str) or not tolerance:
        raise ValueError(
            f"tolerance is {tolerance!r}, but must be 'auto', 'spec', 'exact', "
            "or any of ulp, atol and rtol"
        )
    if not all(0 <= amount < math.inf for amount in tolerance.values()):
        raise ValueError(f"tolerance is {tolerance!r}, but must be finite and not negative")
    return ",".join(f"{name}={float(amount)!r}" for name, amount in tolerance.items())


def _text(name: str, value: Any) -> str | bytes:
    """A value as the command line would have it."""
    if name in ("target", "arithmetic", "map", "save_map"):
        return os.fsencode(value)
    if name == "tolerance":
        return _tolerance(value)
    if name == "strict":
        return "1" if value else "0"
    try:
        if name == "allow":
            return value if isinstance(value, str) else ",".join(value)
        if name in _WORDS:
            return value if isinstance(value, str) else ",".join(value) or "none"
        whole = int(value) if isinstance(value, float) and value.is_integer() else value
        return f"{max(min(operator.index(whole), 2**63 - 1), -(2**63)):d}"
    except TypeError:
        raise TypeError(f"{name} cannot be {value!r}") from None


def pack_settings(settings: Mapping[str, Any], *base: Handle) -> Handle:
    """With a `base`, they are added to its own."""
    for name in settings:
        if name not in Settings.__annotations__:
            raise TypeError(f"no setting is called {name!r}; an operator's attributes go in attrs")
    given = [(name, _text(name, value)) for name, value in settings.items() if value is not None]
    return _native.options(*base, *given)
