"""Fetch an iterator's items many at a time, where no test can tell: it takes them all, or was written for a list."""

from collections import deque
from collections.abc import Iterator
from time import perf_counter
from typing import Any

ONE_BY_ONE = 100  # the first items; they show whether the iterator hands out one object again and again
_MOST_ITEMS, _MOST_SECONDS = 1000, 0.02
_MOST_DRAINED = 2_000_000  # an endless one is to run out of time, not fill the judge's memory


class ReadAhead:
    """The judge's record of one iterator."""

    def __init__(self) -> None:
        self.items: deque[Any] = deque()
        self.is_drained = False
        self._count = 0
        self._last: Any = None
        self._reuses = False

    def wanted(self, lengths: set[int]) -> int:
        """Never past the end of one of the reference's lists: the item after it might never come."""
        if self._count < ONE_BY_ONE or (self._reuses and not self.is_drained):
            return 1
        ends = {_MOST_DRAINED} if self.is_drained else lengths
        end = min((length for length in ends if length > self._count), default=0)
        return max(min(end - self._count, self._count, _MOST_ITEMS), 1)

    def add(self, items: tuple[Any, ...]) -> None:
        self.items += items
        self._count += len(items)
        self._reuses |= items[-1] is self._last and type(self._last).__hash__ is None
        self._last = items[-1] if self._count < ONE_BY_ONE else None


class Batches:
    """The child's side. An exception waits until the items before it have been used."""

    def __init__(self) -> None:
        self._waiting: dict[int, Exception] = {}

    def take(self, iterator: Iterator[Any], count: int) -> tuple[Any, ...]:
        if id(iterator) in self._waiting:
            raise self._waiting.pop(id(iterator))
        items, deadline = [next(iterator)], perf_counter() + _MOST_SECONDS
        try:
            while len(items) < count and perf_counter() < deadline:
                items.append(next(iterator))
        except Exception as raised:
            self._waiting[id(iterator)] = raised
        return tuple(items)
