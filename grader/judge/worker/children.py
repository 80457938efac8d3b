"""Which runs of a suite may share a child. Two people's code never does, and a score needs a new one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from grader.sandbox.host.launchers import Launcher
from grader.sandbox.host.scratch import Layout
from grader.sandbox.host.shared_child import SharedChild

# "student" is the one who is being graded. "hint" tries many changes to one file, and proves the best afresh.
Owner = Literal["author", "student", "hint"]


class Children:
    """One for each judge."""

    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._shared: dict[Owner, SharedChild] = {}

    def for_score(self, owner: Owner, layout: Layout) -> Launcher:
        """A new child, which is then kept for the runs that explain the score."""
        self._end(owner)
        return self.for_evidence(owner, layout)

    def for_evidence(self, owner: Owner, layout: Layout) -> Launcher:
        if owner in self._shared and self._shared[owner].layout is not layout:
            self._end(owner)
        if owner not in self._shared:
            self._shared[owner] = SharedChild(self._launcher, layout, is_trusted=owner == "author")
        return self._shared[owner]

    @contextmanager
    def of_one_student(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._end("student")

    def _end(self, owner: Owner) -> None:
        if shared := self._shared.pop(owner, None):
            shared.end()
