"""Values that can change in place, and the table that keeps both sides' copies of them alike."""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from itertools import chain, count, islice
from operator import is_
from typing import Any

CONTAINERS: dict[str, type] = {
    kind.__name__: kind for kind in (list, dict, set, deque, bytearray, OrderedDict, defaultdict, Counter)
}
# After a call, only this much stays linked, so that a long test does not pay for all it ever sent.
_MOST_KEPT, _LARGEST_KEPT_ARRAY = 48, 20_000
MANY_ITEMS, FEW_ITEMS = 200_000, 500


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
        items = items_of(value)
        return len(items) != len(state) or not all(map(is_, items, state))
    if hasattr(value, "iloc"):
        names = [[*map(str, axis.names)] for side in (value, state) for axis in side.axes]
        renamed = value.ndim == 1 and value.name is not state.name
        return renamed or names[: value.ndim] != names[value.ndim :] or not value.equals(state)
    return value.shape != state.shape or value.tobytes() != state.tobytes()


class Links:
    """Which of this side's containers have a twin on the other side, and their state when last alike."""

    def __init__(self, first_number: int) -> None:
        self._numbers = count(first_number, 2)
        self._parity = first_number % 2
        self.values: dict[int, Any] = {}
        self.number_of: dict[int, int] = {}
        self._states: dict[int, Any] = {}
        self.before_change: Callable[[Any], None] = lambda value: None

    def link(self, value: Any, number: int | None = None) -> int:
        if number is None:
            number = self.number_of.get(id(value)) or next(self._numbers)
        self.values[number] = value
        self.number_of[id(value)] = number
        return number

    def settle(self, number: int, state: Any) -> None:
        self._states.pop(number, None)  # the newest go last
        self._states[number] = state

    def settle_if_kept(self, number: int) -> None:
        value = self.values[number]
        if not hasattr(value, "iloc") and value.size <= _LARGEST_KEPT_ARRAY:
            self.settle(number, value.copy())

    def is_own(self, number: int) -> bool:
        return number % 2 == self._parity

    def changed(self, thorough: bool) -> list[Any]:
        """Around a callback only the newest small ones are looked at, or sorting by a key would be quadratic."""
        numbers = self._states if thorough else self.recent(FEW_ITEMS)
        return [self.values[n] for n in numbers if has_changed(self.values[n], self._states[n])]

    def recent(self, room: int) -> list[int]:
        """The links worth keeping between calls: the newest small containers and arrays."""
        kept: list[int] = []
        for number, state in islice(reversed(self._states.items()), _MOST_KEPT):
            size = len(state) if type(state) is list else room + 1 if hasattr(state, "iloc") else state.size
            if size <= room:
                kept.append(number)
                room -= size
        return kept[::-1]

    def keep_only(self, numbers: Iterable[int]) -> None:
        self._states = {number: self._states[number] for number in numbers if number in self._states}
        self.values = {number: self.values[number] for number in self._states}
        self.number_of = {id(value): number for number, value in self.values.items()}
