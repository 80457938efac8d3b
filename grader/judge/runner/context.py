"""The run in progress, for code that cannot be handed it: audit hooks, patched functions and `grader.testing`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from grader.result import Picture

if TYPE_CHECKING:  # `grader.testing` imports this module under plain pytest too, so it stays light
    from grader.judge.runner.course_files import CourseFiles
    from grader.judge.runner.guards import Guard


@dataclass
class RunContext:
    """The defaults hold between runs and under plain pytest, where there is no child."""

    ask_child: Callable[..., Any] | None = None
    guard: "Guard | None" = None
    course_files: "CourseFiles | None" = None
    data_sets: dict[Any, Any] = field(default_factory=dict)  # built by `testing.once`, and kept for the whole class
    pictures: list[Picture] = field(default_factory=list)  # of the test that is running

    def students_influence(self) -> int:
        return self.course_files.students_influence() if self.course_files else 0


current = RunContext()


@contextmanager
def activated(context: RunContext) -> Iterator[None]:
    global current
    before, current = current, context
    try:
        yield
    finally:
        current = before
