"""Values that can change in place: how to read, compare and refill them."""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from itertools import chain
from operator import is_
from typing import Any

from grader.sandbox import internals

CONTAINERS: dict[str, type] = {
    kind.__name__: kind for kind in (list, dict, set, deque, bytearray, OrderedDict, defaultdict, Counter)
}


def is_bulk(value: Any) -> bool:
    """An array, Series or frame."""
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    kind = type(value)
    return bool(numpy and issubclass(kind, numpy.ndarray)) or bool(
        pandas and issubclass(kind, (pandas.DataFrame, pandas.Series))
    )


def base_of(value: Any) -> Any:
    """The container type whose methods to use, since a subclass may have its own."""
    return next(kind for kind in type(value).__mro__ if CONTAINERS.get(kind.__name__) is kind)


def items_of(value: Any) -> list[Any]:
    """A container's items; for a mapping, keys and values by turns."""
    if type(value) is list:
        return value.copy()
    base = base_of(value)
    return list(chain.from_iterable(base.items(value)) if issubclass(base, dict) else base.__iter__(value))


def fill(value: Any, items: list[Any]) -> None:
    base = base_of(value)
    base.clear(value)
    # Python loops, which a time limit can interrupt: keys may be chosen so that their hashes collide.
    if issubclass(base, dict):
        for key, item in zip(items[::2], items[1::2], strict=True):
            base.__setitem__(value, key, item)
    elif base is set:
        for item in items:
            set.add(value, item)
    else:
        base.extend(value, items)


def snapshot(value: Any) -> Any:
    return value.copy() if is_bulk(value) else items_of(value)


def restore(value: Any, state: Any) -> None:
    if not is_bulk(value):
        fill(value, state)
    elif hasattr(value, "iloc"):
        value.__init__(state)
    elif value.flags.writeable and value.size == state.size:
        if value.shape != state.shape:
            value.resize(state.shape, refcheck=False)
        value[...] = state


def has_changed(value: Any, state: Any) -> bool:
    if type(state) is list:
        items = value if type(value) is list else items_of(value)
        return len(items) != len(state) or not all(map(is_, items, state))
    if hasattr(value, "iloc"):
        names = [[*map(str, axis.names)] for side in (value, state) for axis in side.axes]
        renamed = value.ndim == 1 and value.name is not state.name
        return renamed or names[: value.ndim] != names[value.ndim :] or not value.equals(state)
    return value.shape != state.shape or value.tobytes() != state.tobytes()


def write_columns(value: Any, state: Any, columns: list[int]) -> None:
    """Through pandas, which knows which of a frame's views are to follow it and which are lazy copies."""
    for at in columns if value.shape == state.shape else ():
        where = slice(None) if value.ndim == 1 else (slice(None), at)
        if value.iloc[where].dtype == state.iloc[where].dtype:
            value.iloc[where] = state.iloc[where].array


def column_memory(value: Any) -> list[Any]:
    return [_owner(column) for column in internals.column_arrays(value)]


def _owner(array: Any) -> Any:
    return array.base if is_bulk(getattr(array, "base", None)) else array


def memory_of(value: Any, columns: bool) -> list[Any]:
    """The arrays that own the memory of a view or, if asked, of a frame's columns."""
    if not is_bulk(value):
        return []
    if not hasattr(value, "iloc"):
        return [] if value.base is None else [value.base]
    arrays = filter(is_bulk, internals.block_arrays(value)) if columns else []
    return [_owner(array) for array in arrays]
