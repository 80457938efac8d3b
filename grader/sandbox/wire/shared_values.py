"""The table that keeps both sides' copies of a list, array or frame alike, for as long as both sides hold it."""

import sys
import weakref
from collections.abc import Callable, Iterable
from itertools import count, islice
from typing import Any

from grader.sandbox.wire.containers import column_memory, has_changed, memory_of, snapshot

_NEWEST, _FEW_ITEMS = 48, 500  # what a quick scan covers
_LARGEST_COPIED_AT_ONCE = 20_000
_ITEMS_PER_LINK = 50  # looking at a container costs as much as looking at this many of its items


def references(holder: Any, key: Any) -> int:
    return sys.getrefcount(holder[key])


HELD_ONCE = references([[]], 0)


class SharedValues:
    """Which of this side's containers have a twin on the other side, and their state when last alike."""

    def __init__(self, first_number: int) -> None:
        self._numbers = count(first_number, 2)
        self._parity = first_number % 2
        self.values: dict[int, Any] = {}
        self.number_of: dict[int, int] = {}
        self._states: dict[int, Any] = {}
        self._columns: dict[int, list[Any]] = {}  # weak references to the memory of this side's own frames
        self._crossed: set[int] = set()  # in the current request
        self.quick_scan = False  # look only at what has just crossed, and at the newest small ones
        self.before_change: Callable[[Any], None] = lambda value: None

    def link(self, value: Any, number: int | None = None) -> int:
        if number is None:
            number = self.number_of.get(id(value)) or next(self._numbers)
        self.values[number] = value
        self.number_of[id(value)] = number
        self._crossed.add(number)
        return number

    def settle(self, number: int, state: Any) -> None:
        self._states.pop(number, None)  # the newest go last
        self._states[number] = state
        if hasattr(state, "iloc") and self.is_own(number):
            self._columns[number] = [weakref.ref(memory) for memory in column_memory(self.values[number])]

    def columns_in_place(self, value: Any) -> list[int]:
        """Those of a frame's columns that still lie where they did, so that a view of one sees its changes."""
        before = self._columns.get(self.number_of[id(value)])
        pairs = enumerate(zip(before, column_memory(value), strict=False)) if before else ()
        return [at for at, (then, now) in pairs if then() is now]

    def settle_if_small(self, number: int) -> None:
        """A frame or a large array is copied only once the other side is known to have kept it."""
        value = self.values[number]
        if not hasattr(value, "iloc") and value.size <= _LARGEST_COPIED_AT_ONCE:
            self.settle(number, snapshot(value))

    def end_request(self) -> None:
        for number in self._crossed:
            if number in self.values and number not in self._states:
                self.settle(number, snapshot(self.values[number]))
        self._crossed.clear()

    def is_own(self, number: int) -> bool:
        return number % 2 == self._parity

    def changed(self, is_outermost: bool) -> list[Any]:
        """Around a callback only the newest small ones are looked at, or sorting by a key would be quadratic."""
        if not self._states:
            return []
        numbers = self._watched() if is_outermost else self._newest()
        states = self._states
        return [self.values[n] for n in numbers if n in states and has_changed(self.values[n], states[n])]

    def _watched(self) -> list[int]:
        return list(dict.fromkeys([*self._newest(), *self._crossed]) if self.quick_scan else self.values)

    def _newest(self) -> list[int]:
        found, room = [], _FEW_ITEMS
        for number, state in islice(reversed(self._states.items()), _NEWEST):
            if not hasattr(state, "iloc") and (size := _size(state)) <= room:
                found.append(number)
                room -= size
        return found[::-1]

    def cost(self) -> int:
        """The cost of a full scan, in items."""
        return sum(_ITEMS_PER_LINK + _size(state) for state in self._states.values())

    def release(self) -> list[int]:
        """Forget those that nothing on this side holds but this table, and give their numbers."""
        released: list[int] = []
        held = self._watched()
        while held:  # forgetting a container may free those in it
            before, still_held = len(released), []
            for number in held:
                if self._is_held(number):
                    still_held.append(number)
                else:
                    released.append(number)
                    self.forget([number])
            held = still_held if len(released) > before else []
        return released

    def _is_held(self, number: int) -> bool:
        if references(self.values, number) > HELD_ONCE:
            return True
        # A view keeps the memory of an array or a column, though not the array or the frame itself.
        memory = memory_of(self.values[number], columns=not self.is_own(number))
        return any(references(memory, at) > HELD_ONCE + 1 for at in range(len(memory)))

    def forget(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if number in self.values:
                self.number_of.pop(id(self.values.pop(number)), None)
                self._states.pop(number, None)
                self._columns.pop(number, None)


def _size(state: Any) -> int:
    return len(state) if type(state) is list else state.size // 4  # arrays compare faster
