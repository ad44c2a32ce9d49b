"""Cases: loaded, generated, or made from one call."""

from __future__ import annotations

import difflib
import itertools
import json
import operator
import os
import tempfile
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, Unpack, cast

from numpy.typing import DTypeLike

from . import _native
from ._calls import Call, unpack_call, until_none
from ._errors import FileError, RunWarning
from ._reports import Comparison, Note, Validation, Verdict, read
from ._settings import File, Settings, Tolerance, pack_settings
from ._tensors import Array, Operands, Tensor, dtype_name, pack, unpack, unpack_array

if TYPE_CHECKING:
    from ._native import Handle, RawCall, RawInputs, RawTensor, RawTensors

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview
Actual: TypeAlias = Operands | File
REFERENCE, PRECISE, BOUNDS = range(3)  # nnref_mode


def _no_such(what: str, name: object, known: Iterable[str]) -> ValueError:
    nearest = difflib.get_close_matches(str(name), list(known), 1, 0)
    return ValueError(
        f"there is no {what} {name!r}" + (f"; the nearest is {nearest[0]!r}" if nearest else "")
    )


def bind(given: object, order: list[str], known: Iterable[str], what: str) -> dict[str, Any]:
    """Tensors by name. Those without one go by `order`, and a list NAME stands for NAME_0..."""
    if not isinstance(given, Mapping):
        values = given if isinstance(given, list | tuple) else [] if given is None else [given]
        if len(values) > len(order):
            raise ValueError(f"{len(values)} tensors are given for {order}")
        given = dict(zip(order, values, strict=False))
    bound: dict[str, Any] = {}
    names = set(known)
    for name, value in given.items():
        if name not in names and isinstance(value, list | tuple) and f"{name}_0" in names:
            bound |= {f"{name}_{i}": item for i, item in enumerate(value)}
        elif value is not None:
            bound[name] = value
    for name in bound:
        if name not in names:
            raise _no_such(what, name, names)
    return bound


def _paths_in(actual: object) -> tuple[bytes, ...]:
    items: Sequence[Any] = actual if isinstance(actual, list | tuple) else [actual]
    if all(isinstance(item, str | os.PathLike) for item in items):
        return tuple(map(os.fsencode, items))
    return ()


class Case:
    """An operator or a graph, with any inputs that came with it. load() and generate() make them.

    Where a method takes `inputs`, they replace the case's own: by name, or in order. Any number
    of threads may share a case.
    """

    name: str
    path: Path | None
    """The file that it came from."""
    op: str | None
    """Its only operator besides constants; None for any other graph."""
    expect: Verdict
    outputs: dict[str, Tensor]
    """As they are declared. validate() infers the rest."""

    def __init__(self, handle: Handle) -> None:
        self._handle: Handle | None = handle
        self._instance: Handle | None = None
        self._running = threading.Lock()
        self.name, path, self.op, expect, inputs, outputs, variables = _native.describe(self._raw)
        self.path = None if path is None else Path(os.fsdecode(path))
        self.expect = cast(Verdict, expect)
        self.outputs = {str(raw[0]): unpack(raw) for raw in outputs}
        self._output_order = [str(raw[0]) for raw in outputs]
        self._input_order = [str(raw[0]) for raw in inputs]
        self._declared = {str(raw[0]): raw for raw in inputs}
        self._has_variables = bool(variables)

    @property
    def _raw(self) -> Handle:
        if (handle := self._handle) is None:
            raise ValueError(f"the case {self.name!r} is closed")
        return handle

    @property
    def inputs(self) -> dict[str, Tensor]:
        """The inputs in order, with copies of any values."""
        return {str(raw[0]): unpack(raw) for raw in _native.inputs(self._raw)}

    @property
    def call(self) -> Call:
        """The case as an implementation gets it. ValueError for a graph, or without values."""
        return unpack_call(_native.call(self._raw)[0])

    @property
    def state(self) -> dict[str, Array]:
        """Copies of the graph's variables, as run() has left them."""
        with self._running:
            variables = _native.variables(self._instance or self._raw)
        return {str(raw[0]): unpack_array(raw) for raw in variables if raw[3] is not None}

    def _by_name(self, given: object) -> object:
        """A .tflite model's tensors may be given by their indices."""
        if not isinstance(given, Mapping):
            return given
        named = {_native.proper_name(self._raw, str(key)): value for key, value in given.items()}
        if len(named) < len(given):
            raise ValueError("a tensor is given both by its name and by its index")
        return named

    def _pack_state(self, state: Mapping[str, Any]) -> RawTensors:
        types = {str(raw[0]): raw[1] for raw in _native.variables(self._raw)}
        given = bind(state, [], types, "variable")
        return tuple(pack(name, value, types[name]) for name, value in given.items())

    def _pack(self, inputs: Operands) -> RawInputs:
        if not (isinstance(inputs, list) and len(inputs) == len(self._input_order)):
            given = bind(self._by_name(inputs), self._input_order, self._declared, "input")
            inputs = [given.get(name) for name in self._input_order]
        return tuple(map(self._pack_input, self._input_order, inputs))

    def _pack_input(self, name: str, value: object) -> RawTensor | None:
        return None if value is None else pack(name, value, self._declared[name][1])

    def _pack_dump(self, arrays: object) -> RawTensors:
        names = arrays if isinstance(arrays, Mapping) else self._output_order
        given = bind(arrays, self._output_order, names, "output")
        packed = tuple(pack(str(name), value) for name, value in given.items())
        for name, _, _, values in packed:
            if values is None:
                raise ValueError(f"{name} has no values")
        return packed

    def validate(self, inputs: Operands = None) -> Validation:
        """Check every rule and infer the outputs, without running anything."""
        return read(Validation, json.loads(_native.validate(self._raw, self._pack(inputs))))

    def run(self, inputs: Operands = None, *, precise: bool = False) -> dict[str, Array]:
        """The outputs, by name and in order. A graph's variables last from run to run."""
        packed, mode = self._pack(inputs), PRECISE if precise else REFERENCE
        # An instance also keeps its buffers. Without variables, other threads do without it.
        if not self._running.acquire(blocking=self._has_variables):
            return run_packed(self._raw, packed, mode)
        try:
            instance = self._instance = self._instance or _native.instance(self._raw)
            return run_packed(instance, packed, mode)
        finally:
            self._running.release()

    def reset(self) -> None:
        """Give the graph's variables their first values again."""
        with self._running:
            self._instance = None

    def compare(
        self,
        inputs: Operands = None,
        *,
        actual: Actual,
        state: Mapping[str, Any] | None = None,
        tolerance: Tolerance = None,
        allow: str | Sequence[str] | None = None,
        compute_type: str | None = None,
        kernels: str | None = None,
        strict: bool | None = None,
        arithmetic: File | None = None,
        layout: str | None = None,
        pad_to: int | None = None,
        match: str | None = None,
        map: File | None = None,
        save_map: File | None = None,
    ) -> Comparison:
        """Judge another implementation's outputs and, by name, any intermediate tensors.

        `actual` may also be the path of a dump, or a list of paths. Arrays count as a dump too if
        `layout`, `pad_to`, `match`, `map` or `save_map` is given, and may then have any names.
        The graph's variables start from their first values, or from those of `state`.
        """
        of_dump = {
            "layout": layout,
            "pad_to": pad_to,
            "match": match,
            "map": map,
            "save_map": save_map,
        }
        settings = {"tolerance": tolerance, "allow": allow, "compute_type": compute_type}
        case = pack_settings(
            {**settings, **of_dump, "strict": strict, "arithmetic": arithmetic, "kernels": kernels},
            self._raw,
        )
        packed = self._pack(inputs) + (self._pack_state(state) if state else ())
        paths, arrays = self._pack_actual(case, packed, actual)
        if paths or _native.describes_dump(case):
            return read(Comparison, json.loads(_native.compare_dump(case, packed, paths, arrays)))
        return read(Comparison, json.loads(_native.compare(case, packed, arrays)))

    def _pack_actual(
        self, handle: Handle, inputs: RawInputs, actual: Actual
    ) -> tuple[tuple[bytes, ...], RawTensors]:
        """The paths of a dump, or else the arrays."""
        if paths := _paths_in(actual):
            return paths, ()
        if _native.describes_dump(handle):
            return (), self._pack_dump(actual)
        types = {str(name): dtype for name, dtype, *_ in _native.infer(handle, inputs)}
        given = bind(
            self._by_name(actual), self._output_order, types, "output or intermediate tensor"
        )
        return (), tuple(pack(name, value, types[name]) for name, value in given.items())

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write a case of one operator as FOLDER/case.yaml, with the reference's result."""
        _native.save(self._raw, os.fsencode(folder))

    def close(self) -> None:
        """Let go of the memory and the mapped files, once no other thread is using them."""
        self._handle = None
        self.reset()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<nnref.Case {self.name!r}>"


def of_call(settings: Handle, name: str, call: RawCall, expect: int = 0) -> Case:
    """A case of one operator. Another case's handle gives it that one's settings and tolerance."""
    return Case(_native.make(settings, name, call, expect))


def run_packed(handle: Handle, inputs: RawInputs, mode: int) -> dict[str, Array]:
    outputs, notes = _native.run(handle, inputs, mode)
    for note in notes:
        warnings.warn(str(Note(*note)), RunWarning, stacklevel=3)
    return {str(raw[0]): unpack_array(raw) for raw in outputs}


def save_model(content: bytes | bytearray | memoryview, folder: str) -> Path:
    """Under the suffix that its FlatBuffers identifier calls for; ONNX has none."""
    suffix = {b"TOSA": "tosa", b"TFL3": "tflite"}.get(bytes(content[4:8]), "onnx")
    path = Path(folder, f"model.{suffix}")
    path.write_bytes(content)
    return path


def _load_bytes(settings: Handle, content: bytes | bytearray | memoryview) -> Handle:
    with tempfile.TemporaryDirectory() as folder:  # a mapped file outlasts its name
        path = save_model(content, folder)
        try:
            return _native.load(settings, bytes(path))
        except FileError as error:
            raise FileError(str(error).replace(str(path), "the model's bytes")) from None


def load_packed(source: Source, settings: Handle, keep_path: bool = True) -> list[Case]:
    if isinstance(source, bytes | bytearray | memoryview):
        cases = _load_bytes(settings, source)
    else:
        cases = _native.load(settings, os.fsencode(source))
    keep_path = keep_path and isinstance(source, str | os.PathLike)
    handles = (_native.pick(cases, index, keep_path) for index in itertools.count())
    return list(map(Case, until_none(handles)))


def load_all(source: Source, **settings: Unpack[Settings]) -> list[Case]:
    """The cases of a YAML file, of a model's file or bytes, or of a TOSA or ONNX test folder."""
    return load_packed(source, pack_settings(settings))


def load(source: Source, case: str | None = None, **settings: Unpack[Settings]) -> Case:
    """As load_all(), for a source's only case, or the one of this name."""
    cases = load_all(source, **settings)
    chosen = [each for each in cases if case in (None, each.name)]
    if not cases:
        raise FileError(f"{source!s}: there is no case in it")
    if not chosen:
        raise _no_such("case", case, (each.name for each in cases))
    if len(chosen) > 1:
        advice = "rename one" if case else f"choose one, such as case={cases[0].name!r}"
        raise ValueError(f"{cases[0].path} has {len(chosen)} such cases; {advice}")
    return chosen[0]


def generate(
    op: str,
    *,
    count: int | None = None,
    seed: int = 0,
    dtypes: DTypeLike | Iterable[DTypeLike] = (),
    **settings: Unpack[Settings],
) -> Iterator[Case]:
    """The cases of `nnref generate`: four in five are legal, and the fifth breaks one rule.

    By default there are enough for every type and rule. `dtypes` limits the first input's type.
    """
    if not 0 <= operator.index(seed) < 2**64 or (count is not None and count < 0):
        raise ValueError("seed must be from 0 to 2**64 - 1, and count must not be negative")
    several = isinstance(dtypes, Iterable) and not isinstance(dtypes, str)
    names = map(dtype_name, cast(Any, dtypes if several else [dtypes]))
    typed = tuple((None, name, None, None) for name in names)
    packed = pack_settings(settings)
    generator = _native.generator(packed, op, operator.index(seed), typed)
    indices = range(_native.suite_size(generator) if count is None else count)
    samples = filter(None, (_native.generate(generator, index) for index in indices))
    return (of_call(packed, name or op, call, expect) for name, call, expect in samples)
