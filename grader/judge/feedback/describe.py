"""Put values into a few safe words, without asking the student's process anything."""

import os
import re
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Mapping, MappingView
from itertools import islice
from pathlib import PurePath
from typing import Any

from grader.judge.feedback.compare import is_a
from grader.sandbox.remote.proxy import Mirror, Proxy, handle_of
from grader.sandbox.wire.containers import base_of

_MOST_ITEMS, _MOST_CHARACTERS = 8, 70
_FEW_ITEMS = 2  # such a list is shown at this many more levels
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def without_addresses(text: str) -> str:
    """An object's place in memory differs on every run."""
    return _ADDRESS.sub("", text) if " at 0x" in text else text


def clean(text: str, most: int = 300) -> str:
    """Text of a student's making, cut short and with nothing that steers a terminal."""
    shown = text[:most]
    shown = without_addresses(shown if shown.isprintable() else _UNPRINTABLE.sub("?", shown))
    return shown + " ..." if len(text) > most else shown


def describe(value: Any, digits: int = 6, depth: int = 2) -> str:
    kind = type(value)
    if value is None or kind is bool:
        return repr(value)
    if kind is not float and is_a(value, "numpy", "generic") and value.dtype.kind in "biufU":
        return describe(value.item(), digits)
    if issubclass(kind, float):
        return repr(float(f"{float.__float__(value):.{digits}g}"))
    if issubclass(kind, int):
        return int.__repr__(value) if int.bit_length(value) < 200 else f"a number of {int.bit_length(value):,} bits"
    if issubclass(kind, str):
        text = _without_temporary_folder(str.__str__(value))
        return clean(repr(text[:_MOST_CHARACTERS])) + ("..." if len(text) > _MOST_CHARACTERS else "")

    def inner(item: Any) -> str:
        return describe(item, digits, depth - 1)

    if issubclass(kind, dict):
        return _listed("{}", dict.items(value), dict.__len__(value), depth, lambda p: f"{inner(p[0])}: {inner(p[1])}")
    if issubclass(kind, tuple):
        shown = _listed("()", tuple.__iter__(value), tuple.__len__(value), depth, inner)
        return f"{shown[:-1]},)" if tuple.__len__(value) == 1 else shown
    if issubclass(kind, list | set | deque):
        base = base_of(value)
        if base is set and not set.__len__(value):
            return "set()"
        return _listed("{}" if base is set else "[]", base.__iter__(value), base.__len__(value), depth, inner)
    if is_a(value, "pandas", "DataFrame"):
        return f"<DataFrame of {len(value):,} rows>"
    if is_a(value, "numpy", "ndarray") or is_a(value, "pandas", "Series", "Index", "Categorical"):
        if value.ndim == 0:
            return describe(value.item(), digits, 0)
        if value.ndim > 1 and (value.size > 9 or depth < 2):
            return f"<array of shape {value.shape}>"
        if depth > 1 and is_a(value, "pandas", "Series") and len(value) <= _MOST_ITEMS and _has_names(value):
            return _listed("{}", value.items(), len(value), depth, lambda p: f"{inner(p[0])}: {inner(p[1])}")
        # pandas would turn all its labels into a list before it gave the first.
        return _listed("[]", getattr(value, "iloc", value)[:_MOST_ITEMS], len(value), depth, inner)
    if kind is Mirror or issubclass(kind, type):
        return clean(value.__name__, 40)
    if issubclass(kind, Proxy) or kind.__repr__ is object.__repr__:
        return f"<{clean(kind.__name__, 40)} object>"
    if callable(value) and isinstance(name := getattr(value, "__name__", None), str):
        return name
    if issubclass(kind, PurePath):
        value = kind(_without_temporary_folder(str(value)))
    is_brief = depth > 0 and not isinstance(value, MappingView | Mapping | slice)
    return clean(" ".join(repr(value).split()), _MOST_CHARACTERS) if is_brief else f"<{kind.__name__}>"


def _has_names(series: Any) -> bool:
    return len(series) > 0 and type(series.index[0]) is str


def _without_temporary_folder(text: str) -> str:
    """Its name differs from run to run, and holds that of the test."""
    if not (tempfile.tempdir and text.startswith(tempfile.tempdir)):
        return text
    is_named = os.path.dirname(text) != tempfile.tempdir or "." in os.path.basename(text)
    return os.path.basename(text) if is_named else "temp"


def _listed(brackets: str, items: Iterable[Any], count: int, depth: int, show: Callable[[Any], str]) -> str:
    if depth <= 0 and count and (count > _FEW_ITEMS or depth <= -_FEW_ITEMS):
        return f"{brackets[0]}...{brackets[1]}"
    shown = [show(item) for item in islice(items, _MOST_ITEMS if count <= _MOST_ITEMS else 3)]
    if count > len(shown):
        shown.append(f"... {count:,} in all")
    return brackets[0] + ", ".join(shown) + brackets[1]


def describe_apart(got: Any, want: Any) -> tuple[str, str]:
    """Both values, with as many digits as it takes to tell them apart."""
    for digits in (6, 10, 17):
        pair = describe(got, digits), describe(want, digits)
        if pair[0] != pair[1]:
            return pair
    return describe(got), describe(want)


def describe_error(error: BaseException) -> str:
    name = clean(type(error).__name__, 60)
    try:
        # A library's own wording may call on an object that stayed in the child, as patsy's does.
        holds_objects = not handle_of(error) and any(map(handle_of, vars(error).values()))
        text = clean((BaseException.__str__(error) if holds_objects else str(error)).strip())
    except Exception:
        text = ""
    return f"{name}: {text}" if text else name
