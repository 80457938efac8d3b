"""Collect a file of plain tests once for a class: collecting costs more than running them.

The file is still executed for each student. Only pytest's items are kept, and are given its new functions and values.
"""

import itertools
import types
from typing import Any, Self

import pytest

from grader.sandbox.remote.proxy import handle_of
from grader.sandbox.wire.packing import pack

Parameters = dict[str, Any]
_STEERS_COLLECTION = frozenset({"pytestmark", "pytest_generate_tests", "pytest_plugins", "__test__"})
_PARAMETER_SET = type(pytest.param())


class KeptTests:
    def __init__(self, shape: object, items: list[pytest.Function]) -> None:
        self._shape, self.items = shape, items
        self._names = list(dict.fromkeys(item.originalname for item in items))

    @classmethod
    def of(cls, module: types.ModuleType, items: list[Any]) -> Self | None:
        """None unless reading the module here gives just what pytest found in it."""
        if not (read := _read(module, list(dict.fromkeys(item.originalname for item in items)))):
            return None
        shape, calls = read
        found = [(item.obj, item.callspec.params if hasattr(item, "callspec") else {}) for item in items]
        return cls(shape, items) if _identities(calls) == _identities(found) else None

    def refill(self, module: types.ModuleType) -> bool:
        """False if the student's file has led this one to define other tests."""
        read = _read(module, self._names)
        if not read or read[0] != self._shape:
            return False
        for item, (function, parameters) in zip(self.items, read[1], strict=True):
            item.obj = function
            if parameters:
                item.callspec.params.update(parameters)
        return True


def _read(module: types.ModuleType, tests: list[str]) -> tuple[object, list[tuple[Any, Parameters]]] | None:
    """All that decides which items pytest would make, and the function and parameters of each."""
    names = vars(module)
    shape: list[object] = [*names]
    calls = []
    if not tests or _STEERS_COLLECTION.intersection(names):
        return None
    for function in map(names.get, tests):
        if type(function) is not types.FunctionType:
            return None
        marks = getattr(function, "pytestmark", [])
        choices = [_choices(mark) for mark in marks if mark.name == "parametrize"]
        if not all(choices):
            return None
        shape += [function.__code__, [*vars(function)], [mark.name for mark in marks]]
        shape += [[[*row] for row in rows] for rows in choices]
        for rows in itertools.product(*choices):
            calls.append((function, {name: value for row in rows for name, value in row.items()}))
    return shape, calls


def _choices(mark: pytest.Mark) -> list[Parameters]:
    """Empty where pytest would do more than hand the values over, or would name them by running the student's code."""
    match mark.args:
        case (str() | list() | tuple() as given, list() | tuple() | range() as rows) if _has_plain_ids(mark):
            names = [name.strip() for name in given.split(",")] if isinstance(given, str) else list(given)
            is_bare = isinstance(given, str) and len(names) == 1
        case _:
            return []
    choices = []
    for row in rows:
        values: Any = (row,) if is_bare else row
        if type(row) is _PARAMETER_SET:
            values = None if row.marks else row.values
        if type(values) not in (tuple, list) or not values or len(values) != len(names) or any(map(handle_of, values)):
            return []
        choices.append(dict(zip(names, values, strict=True)))
    return choices


def _has_plain_ids(mark: pytest.Mark) -> bool:
    ids = mark.kwargs.get("ids", ())
    is_plain = type(ids) in (list, tuple) or (ids in (str, repr) and pack(mark.args[1]) is not None)
    return is_plain and mark.kwargs.keys() <= {"ids"}


def _identities(calls: list[tuple[Any, Parameters]]) -> list[object]:
    return [(id(function), {name: id(value) for name, value in given.items()}) for function, given in calls]
