"""How often to look for changes in large values that both a test and the student's code hold on to."""

import sys
from collections import Counter
from types import FrameType

_ITEMS_PER_TEST = 10_000_000  # about a third of a second on each side

Line = tuple[str, int]


class SyncSchedule:
    """A full scan at every call, until scans have cost a test too much.

    After that, a line of the suite gets one ever more rarely, unless a scan there has found a change.
    """

    def __init__(self, course: tuple[str, ...]) -> None:
        self._course = course
        self.spent = 0
        self._calls: Counter[Line] = Counter()
        self._needed: set[Line] = set()
        self._line: Line = ("", 0)

    def is_due(self) -> bool:
        if self.spent <= _ITEMS_PER_TEST:
            return True
        frame: FrameType | None = sys._getframe()
        while frame and not frame.f_code.co_filename.startswith(self._course):
            frame = frame.f_back
        line = self._line = (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)
        self._calls[line] += 1
        return line in self._needed or self._calls[line].bit_count() == 1  # the 1st, 2nd, 4th, 8th...

    def note_need(self) -> None:
        """A change before or in the current call mattered, so its line always gets a full scan from now on."""
        if self._calls[self._line] > 1:  # a change before a line's first call was made before the loop
            self._needed.add(self._line)
