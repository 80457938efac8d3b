"""NumPy arrays and scalars by their parts. Imported only when one crosses."""

import math
import re
from typing import Any

import numpy as np

from grader.sandbox.wire.values import MOST_IMPLIED_ITEMS, NotData

_SIMPLE_DTYPE = re.compile(r"[<>|][biufcmMSUV]\d{1,8}(\[\w+\])?|\|O|T")


def split(value: Any) -> tuple[Any, ...]:
    if isinstance(value, np.ma.MaskedArray):
        return "masked", split_array(value.data), split_array(np.ma.getmaskarray(value))
    if isinstance(value, np.ndarray):
        return "matrix" if isinstance(value, np.matrix) else "array", split_array(np.asarray(value))
    if isinstance(value, np.generic):
        return "scalar", split_array(np.asarray(value))
    if isinstance(value, np.dtype):
        return "dtype", _split_dtype(value)
    raise NotData


def join(kind: str, parts: Any, mask: Any = None) -> Any:
    if kind == "dtype":
        return _join_dtype(parts)
    values = join_array(*parts)
    if kind == "masked":
        return np.ma.MaskedArray(values, join_array(*mask))
    return values[()] if kind == "scalar" else values.view(np.matrix) if kind == "matrix" else values


def unmasked(value: Any) -> Any:
    """None if nothing is masked."""
    if not (isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value)):
        return None
    return np.ma.filled(value.astype(float if value.dtype.kind in "biuf" else object), np.nan)


def split_array(values: np.ndarray) -> tuple[Any, ...]:
    order: Any = "F" if values.flags.f_contiguous and not values.flags.c_contiguous else "C"
    content = tuple(values.ravel(order).tolist()) if values.dtype.hasobject else values.tobytes(order)
    return _split_dtype(values.dtype), values.shape, order, content


def join_array(dtype_parts: Any, shape: tuple[int, ...], order: Any, content: Any) -> np.ndarray:
    dtype = _join_dtype(dtype_parts)
    if math.prod(size or 1 for size in shape) > max(len(content), MOST_IMPLIED_ITEMS):
        raise ValueError("the shape is too large for its content")
    if dtype.hasobject:
        flat = np.empty(len(content), dtype)
        for index, item in enumerate(content):
            flat[index] = item
    elif dtype.itemsize:
        flat = np.frombuffer(content, dtype)
    else:
        flat = np.empty(math.prod(shape), dtype)
    return flat.reshape(shape, order=order).copy(order)  # it owns its memory, so its views refer to it


def place_in(owner: Any, view: Any) -> tuple[int, ...] | None:
    """Where a view lies in the array that it was taken from: an offset, then the strides."""
    if not (_is_one_block(owner) and type(view) is np.ndarray and view.size):
        return None
    return view.ctypes.data - owner.ctypes.data, *view.strides


def as_view_of(owner: Any, copy: Any, offset: int, *strides: int) -> Any:
    """The copy itself, where this side's owner is laid out in another way."""
    if not (_is_one_block(owner) and type(copy) is np.ndarray and copy.dtype == owner.dtype and copy.size):
        return copy
    reach = [stride * (length - 1) for stride, length in zip(strides, copy.shape, strict=True)]
    first, last = offset + sum(min(step, 0) for step in reach), offset + sum(max(step, 0) for step in reach)
    if first < 0 or last + copy.itemsize > owner.nbytes:
        return copy
    view = np.ndarray(copy.shape, copy.dtype, owner.ravel("K"), offset, strides)
    return view if view.tobytes() == copy.tobytes() else copy


def _is_one_block(values: Any) -> bool:
    return type(values) is np.ndarray and values.flags.forc and not values.dtype.hasobject


def _split_dtype(dtype: np.dtype) -> Any:
    if dtype.fields is None:
        name = "T" if dtype.kind == "T" else dtype.str
        if not _SIMPLE_DTYPE.fullmatch(name):
            raise NotData
        return name
    fields = [(name, *dtype.fields[name][:2]) for name in dtype.names or ()]
    if sum(kind.itemsize for _, kind, _ in fields) != dtype.itemsize:
        raise NotData
    return tuple((name, _split_dtype(kind.base), kind.shape) for name, kind, _ in fields)


def _join_dtype(parts: Any) -> np.dtype:
    if type(parts) is tuple:
        dtype = np.dtype([(name, _join_dtype(kind), shape) for name, kind, shape in parts])
        if dtype.hasobject and dtype.itemsize > 4096:
            raise ValueError("the record is too large")
        return dtype
    if not _SIMPLE_DTYPE.fullmatch(parts):
        raise ValueError("unknown dtype")
    return np.dtype(parts)
