"""Between NumPy's arrays and the library's tensors."""

from __future__ import annotations

import operator
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._frameworks import numpy_dtype, to_numpy

if TYPE_CHECKING:
    from ._native import RawTensor

Array: TypeAlias = NDArray[Any]
Size: TypeAlias = int | str | None

_OWN: dict[str, np.dtype[Any]] = {
    "bool": np.dtype(bool),
    **{f"{u}int{bits}": np.dtype(f"{u}int{bits}") for u in ("", "u") for bits in (8, 16, 32, 64)},
    "fp4e2m1": np.dtype(ml_dtypes.float4_e2m1fn),
    "fp6e2m3": np.dtype(ml_dtypes.float6_e2m3fn),
    "fp6e3m2": np.dtype(ml_dtypes.float6_e3m2fn),
    "fp8e4m3fnuz": np.dtype(ml_dtypes.float8_e4m3fnuz),
    "fp8e5m2fnuz": np.dtype(ml_dtypes.float8_e5m2fnuz),
    "fp8e8m0": np.dtype(ml_dtypes.float8_e8m0fnu),
    "fp8e4m3": np.dtype(ml_dtypes.float8_e4m3fn),
    "fp8e5m2": np.dtype(ml_dtypes.float8_e5m2),
    "bf16": np.dtype(ml_dtypes.bfloat16),
    "fp16": np.dtype(np.float16),
    "fp32": np.dtype(np.float32),
    "fp64": np.dtype(np.float64),
}
_BORROWED = {
    "mxint8": "int8",
    **dict.fromkeys(["int2", "int4"], "int8"),
    **dict.fromkeys(["uint2", "uint4"], "uint8"),
    **dict.fromkeys(["int48", "shape"], "int64"),
    "dlfloat16": "uint16",
}
STORAGE = _OWN | {name: _OWN[other] for name, other in _BORROWED.items()}
_BLOCK_SIZE = 32
# The block-scaled types, and the types of their values.
_VALUE_TYPES = {
    f"bs32_fp8ue8m0_{value}": value
    for value in ("fp8e4m3", "fp8e5m2", "fp6e3m2", "fp6e2m3", "fp4e2m1", "mxint8")
}


def _cell(value: str) -> np.dtype[Any]:
    """A 16-bit element, with a value in the low byte and its block's scale in the high one."""
    fields = [("value", STORAGE[value]), ("scale", STORAGE["fp8e8m0"])]
    return np.dtype(fields if sys.byteorder == "little" else fields[::-1])


STORAGE |= {name: _cell(value) for name, value in _VALUE_TYPES.items()}
_CELLS = {STORAGE[name]: name for name in _VALUE_TYPES}
# These are taken as inputs. Their sign is not extended, as the library's is.
_LOW_BITS = {n: np.dtype(getattr(ml_dtypes, n)) for n in ("int2", "int4", "uint2", "uint4")}
_NAMES = {dtype.name: name for name, dtype in (_OWN | _LOW_BITS).items()}
_NARROW = {
    **{f"int{bits}": range(-(2 ** (bits - 1)), 2 ** (bits - 1)) for bits in (2, 4, 48)},
    **{f"uint{bits}": range(2**bits) for bits in (2, 4)},
}


def dtype_name(dtype: DTypeLike) -> str:
    if isinstance(dtype, str):
        name = _native.dtype_name(dtype)
    else:
        dtype = numpy_dtype(dtype)
        name = _CELLS.get(dtype) or _NAMES.get(dtype.name)
    if not name:
        raise TypeError(f"nnref has no type {dtype}; it has {', '.join(STORAGE)}")
    return name


def as_array(value: object) -> Array:
    """In the host's byte order. A cast would not do: those of ml_dtypes ignore the order."""
    array = to_numpy(value)
    return array if array.dtype.isnative else array.byteswap().view(array.dtype.newbyteorder())


def _is_bits(array: Array, dtype: str | None) -> bool:
    """np.load gives the types of ml_dtypes as void."""
    return dtype in STORAGE and array.dtype == np.dtype(f"V{STORAGE[dtype].itemsize}")


def _from_bits(array: Array, dtype: str) -> Array:
    return array.view(_LOW_BITS.get(dtype, STORAGE[dtype])).astype(STORAGE[dtype], copy=False)


def _as_uint64(data: ArrayLike) -> ArrayLike:
    """NumPy makes floats of a list that has integers on both sides of 2^63."""
    numbers = np.asarray(data, object)
    fits = all(isinstance(n, int) and 0 <= n < 2**64 for n in numbers.flat)
    return numbers.astype(np.uint64) if fits else data


def _round(source: Array, dtype: str) -> Array:
    """The casts of ml_dtypes go through float32, and so round twice."""
    wide = source if source.dtype in (np.int64, np.uint64) else source.astype(np.float64)
    rounded = _native.round(pack(None, wide), dtype)
    if isinstance(rounded, int):
        raise ValueError(f"{dtype} cannot hold {source.flat[rounded]}")
    return np.frombuffer(rounded, STORAGE[dtype]).reshape(source.shape)


def _numbers(array: Array, dtype: str) -> Array:
    """What the elements stand for."""
    if dtype in _VALUE_TYPES:
        scales: Array = array["scale"].astype(np.float64)
        return np.multiply(_numbers(array["value"], _VALUE_TYPES[dtype]), scales)
    return array.astype(np.float64) / 64 if dtype == "mxint8" else array.astype(np.float64)


def _without_rounding(source: Array, dtype: str) -> Array:
    array = _round(source, dtype)
    held = _numbers(array, dtype)
    lost = source[(held != source) & ~(np.isnan(held) & np.isnan(source))]
    if lost.size:
        hint = "; tosa.cast rounds an array" if dtype in _VALUE_TYPES else ""
        raise ValueError(f"{dtype} cannot hold {lost.flat[0]}{hint}")
    return array


def _join(values: Array, scales: ArrayLike, dtype: str) -> Array:
    if not values.ndim or values.shape[-1] % _BLOCK_SIZE:
        raise ValueError(f"shape {values.shape} does not end with whole blocks of {_BLOCK_SIZE}")
    shape = (*values.shape[:-1], values.shape[-1] // _BLOCK_SIZE)
    powers = _convert(as_array(scales), "fp8e8m0")  # as an array, so that none is rounded
    if powers.ndim and powers.shape not in (shape, (values.size // _BLOCK_SIZE,)):
        raise ValueError(f"values of shape {values.shape} take {shape} scales, not {powers.shape}")
    cells = np.empty(values.shape, STORAGE[dtype])
    cells["value"] = values
    cells["scale"] = powers.reshape(shape).repeat(_BLOCK_SIZE, axis=-1) if powers.ndim else powers
    return cells


def _convert(data: ArrayLike, dtype: str) -> Array:
    """Only Python's own numbers are rounded, as those of a case file are."""
    if dtype == "uint64" and _is_literal(data):
        data = _as_uint64(data)
    source, storage = as_array(data), STORAGE[dtype]
    if _is_bits(source, dtype):
        return _from_bits(source, dtype)
    if source.dtype == storage:
        return source
    if not np.can_cast(source.dtype, np.float64, "same_kind"):
        raise TypeError(f"{source.dtype} values cannot be {dtype}")
    if (storage.kind not in "biu" or dtype == "mxint8") and _is_literal(data):
        return _round(source, dtype)
    if dtype in _VALUE_TYPES or dtype == "mxint8":
        return _without_rounding(source.astype(np.float64), dtype)
    if source.dtype.kind == "V":
        source = source.astype(np.float64)  # ml_dtypes lacks some casts among its own types
    with np.errstate(all="ignore"):
        array = source.astype(storage)
        kept = (array.astype(source.dtype) == source) & ((array < 0) == (source < 0))
        kept |= (array != array) & (source != source)
    if not kept.all():
        raise ValueError(f"{dtype} cannot hold {source[~kept].flat[0]}")
    return array


def _is_literal(value: object) -> bool:
    return isinstance(value, list | tuple | range | int | float) and not isinstance(
        value, np.generic
    )


def _check_range(array: Array, dtype: str) -> None:
    if dtype in _NARROW:
        outside = array[(array < _NARROW[dtype].start) | (array >= _NARROW[dtype].stop)]
        if outside.size:
            raise ValueError(f"{dtype} cannot hold {outside.flat[0]}")


def _size(size: SupportsIndex | str | None) -> Size:
    if size is None or isinstance(size, str):
        return None if size == "?" else size
    return None if size == -1 else operator.index(size)


@dataclass(frozen=True, init=False, eq=False)
class Tensor:
    """A tensor that an array cannot stand for: one without values, or of a type that NumPy lacks.

    A size is a number, a name, or None for an unknown one. With `data`, the shape is the data's
    unless one is given.

    A block-scaled tensor is made from its values as `data`, with their `scales`. Its own `data`,
    like any result of such a type, is an array with the fields "value" and "scale".
    """

    dtype: str | None
    shape: tuple[Size, ...] | None
    data: Array | None

    def __init__(
        self,
        dtype: DTypeLike | None = None,
        shape: Sequence[SupportsIndex | str | None] | None = None,
        *,
        data: ArrayLike | None = None,
        scales: ArrayLike | None = None,
    ) -> None:
        name = None if dtype is None else dtype_name(dtype)
        sizes = None if shape is None else tuple(map(_size, shape))
        array = None
        if scales is not None:
            if name not in _VALUE_TYPES or data is None:
                raise TypeError("scales go with a block-scaled dtype, and with data")
            values = Tensor(_VALUE_TYPES[name], shape, data=data).data
            data = _join(as_array(values), scales, name)
        if data is not None:
            data = data if _is_literal(data) else as_array(data)
            name = name or dtype_name(as_array(data).dtype)
            if name == "dlfloat16" and as_array(data).dtype not in (np.uint16, np.dtype("V2")):
                raise TypeError("dlfloat16 values are given as their bits, in a uint16 array")
            array = _convert(data, name)
            _check_range(array, name)
            array = array if shape is None else array.reshape(shape)  # type: ignore[arg-type]
            sizes = array.shape
        vars(self).update(dtype=name, shape=sizes, data=array)

    def _part(self, field: str) -> Array:
        if self.dtype not in _VALUE_TYPES or self.data is None:
            raise TypeError("only a block-scaled tensor with data has values and scales")
        return self.data[field]

    @property
    def values(self) -> Array:
        """A block-scaled tensor's values, without their scales. mxint8 counts steps of 1/64."""
        return self._part("value").copy()

    @property
    def scales(self) -> Array:
        """A block-scaled tensor's scales: one for each 32 values along the last axis."""
        return self._part("scale")[..., ::_BLOCK_SIZE].copy()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tensor) and self._key() == other._key()

    def _key(self) -> object:
        return self.dtype, self.shape, None if self.data is None else self.data.tobytes()


# Each item is a Tensor or an array, or a list of them. A checker cannot infer that of a mixed list.
Operands: TypeAlias = Mapping[str, Any] | Sequence[Any] | Tensor | ArrayLike | None


def pack(name: str | None, value: object, wanted: str | None = None) -> RawTensor:
    """`wanted` is the type that is expected here. It decides only what the value leaves open."""
    if type(value) is np.ndarray and wanted in STORAGE and value.dtype == STORAGE[wanted]:
        return name, wanted, value.shape, value.ravel().view(np.uint8)
    try:
        dtype, shape, array = _parts(value, wanted)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"{name or 'a tensor'}: {error}") from None
    if array is None or dtype is None:
        return name, dtype, shape, None
    return name, dtype, shape, np.asarray(array, STORAGE[dtype]).ravel().view(np.uint8)


def _parts(
    value: Any, wanted: str | None
) -> tuple[str | None, tuple[Size, ...] | None, Array | None]:
    if not isinstance(value, Tensor) and wanted in STORAGE and _is_literal(value):
        value = Tensor(wanted, data=value)
    if isinstance(value, Tensor):
        return value.dtype, value.shape, value.data
    array = as_array(value)
    if wanted and _is_bits(array, wanted):
        return wanted, array.shape, _from_bits(array, wanted)
    dtype = dtype_name(array.dtype)
    if wanted and _BORROWED.get(wanted) == dtype:
        return wanted, array.shape, array
    return dtype, array.shape, array


def unpack_array(raw: RawTensor) -> Array:
    _, dtype, shape, buffer = raw
    return np.ndarray(shape, STORAGE[dtype or ""], buffer)  # type: ignore[arg-type]


def unpack(raw: RawTensor) -> Tensor:
    tensor = Tensor(raw[1], raw[2])
    if raw[3] is not None:
        vars(tensor).update(data=unpack_array(raw))  # an illegal case may be out of range
    return tensor
