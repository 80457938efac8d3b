"""Compare an answer with the expected one, and find the place where they differ."""

import math
import sys
from array import array
from collections import UserList, deque
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

from grader.sandbox.remote import array_likes
from grader.sandbox.remote.classes import is_data_type

_SCALARS = frozenset({float, int, str, bool, type(None)})
_classes: dict[tuple[str, tuple[str, ...]], tuple[type, ...]] = {}


class Difference(NamedTuple):
    kind: str  # "value", "length", "key", "extra" or "type"
    path: tuple[Any, ...]
    got: Any
    want: Any


class Mismatch(AssertionError):
    def __init__(self, got: Any, want: Any, difference: Difference, what: str) -> None:
        super().__init__(f"{what or 'the answer'}: {difference}")
        self.got, self.want, self.difference, self.what = got, want, difference, what


def is_a(value: Any, module: str, *names: str) -> bool:
    """A type test that imports no library, and that no `__class__` can fool."""
    kinds = _classes.get((module, names))
    if kinds is None:
        if (library := sys.modules.get(module)) is None:
            return False
        kinds = _classes[module, names] = tuple(getattr(library, name) for name in names)
    return issubclass(type(value), kinds)


def plain(value: Any) -> Any:
    """One level of an array, Series or frame as the list, number or dict that it stands for."""
    if type(value) in _SCALARS:
        return value
    if is_a(value, "numpy", "ndarray", "generic"):
        return value.tolist()
    if is_a(value, "pandas", "DataFrame"):
        return {name: column for name, column in value.items()}  # noqa: C416 (dict() would look keys up)
    if is_a(value, "pandas", "Series", "Index", "Categorical") or is_a(
        value, "pandas.api.extensions", "ExtensionArray"
    ):
        return value.tolist()
    return list(value) if issubclass(type(value), tuple | range | deque | array | UserList) else value


def is_number(value: Any) -> bool:
    return issubclass(type(value), int | float | Real | Decimal)


def difference(got: Any, want: Any, rel: float, abs: float, path: tuple[Any, ...] = ()) -> Difference | None:
    """The first place where `got` is not `want`, whichever containers and number types hold them."""
    if type(got) in _SCALARS and type(want) in _SCALARS and got == want:
        return None
    got, want = _contents(got), _contents(want)
    if _equal_in_bulk(got, want, rel, abs):
        return None
    if isinstance(want, Mapping) and is_a(got, "pandas", "Series"):
        got = got.to_dict()
    if is_a(got, "pandas", "DataFrame") and isinstance(plain(want), list):
        got = got.to_numpy()
    got, want = plain(got), plain(want)
    if isinstance(want, Mapping):
        if not issubclass(type(got), dict):
            return Difference("type", path, got, want)
        for key in want:
            if key not in got:
                return Difference("key", path, list(got), key)
        for key in got:
            if key not in want:
                return Difference("extra", path, key, list(want))
        pairs: Any = ((key, got[key], want[key]) for key in want)
    elif isinstance(want, list):
        if not issubclass(type(got), list):
            return Difference("type", path, got, want)
        if len(got) != len(want):
            return Difference("length", path, len(got), len(want))
        if _SCALARS.issuperset(map(type, got)) and _SCALARS.issuperset(map(type, want)) and got == want:
            return None  # as a column of labels is
        pairs = zip(range(len(want)), got, want, strict=True)
    elif is_number(want):
        if not is_number(got):
            return Difference("type", path, got, want)
        return None if _close(got, want, rel, abs) else Difference("value", path, got, want)
    else:
        same = got is want or (not isinstance(got, list | dict) and plain(got == want) is True)
        return None if same else Difference("value", path, got, want)
    for step, own, other in pairs:
        if found := difference(own, other, rel, abs, (*path, step)):
            return found
    return None


def _contents(value: Any) -> Any:
    """Another library's array or table as NumPy's or pandas'."""
    if type(value) in (float, int, str, list) or is_data_type(type(value)):
        return value
    contents = array_likes.contents(value) if array_likes.is_array_like(type(value)) else None
    return value if contents is None else contents


def _close(got: Any, want: Any, rel: float, absolute: float) -> bool:
    try:
        if got == want or (math.isnan(got) and math.isnan(want)):
            return True
        return math.isfinite(want) and abs(float(got) - float(want)) <= max(absolute, rel * abs(float(want)))
    except (ArithmeticError, ValueError):
        return False


def _equal_in_bulk(got: Any, want: Any, rel: float, absolute: float) -> bool:
    """A shortcut for long arrays; a False is settled item by item."""
    if not all(is_a(side, "numpy", "ndarray") or is_a(side, "pandas", "Series") for side in (got, want)):
        return False
    if all(is_a(getattr(side, "array", None), "pandas", "Categorical") for side in (got, want)):
        return bool(got.array.equals(want.array))
    if got.shape != want.shape or got.dtype.kind not in "fiub" or want.dtype.kind not in "fiub":
        return False
    np = sys.modules["numpy"]
    got, want = np.asarray(got), np.asarray(want)
    if "O" in (got.dtype.kind, want.dtype.kind):  # nullable numbers, with gaps
        return False
    got, want = got.astype(float), want.astype(float)
    if not np.isfinite(want).all():
        return False
    return bool((abs(got - want) <= np.maximum(absolute, rel * abs(want))).all())
