"""Prove a cause by trial: make one small change to the student's code, and see whether the task then passes."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby, islice

from msgspec.structs import replace

from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.explain import quote_lines
from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.suspects.scene import Suspect
from grader.judge.records import Outcome, Run, names_used_by
from grader.judge.worker.causes.examiner import names_in
from grader.source.edits.text import Splice, lines_of, spliced_in_place
from grader.submissions.submission import Submission

_MOST_CLASSICS, _MOST_TRIALS = 3, 16  # for one task, and for one submission


class Trials:
    """Of one submission, whose own run gave `tests`."""

    def __init__(self, work: ParsedWork, tests: list[Outcome], rerun: Callable[..., Run]) -> None:
        self.work, self._submission, self.rerun = work, work.submission, rerun
        self._tests, self._passed = tests, [test for test in tests if test.status == "passed"]
        self.failing = {name for test in tests if test.status != "passed" for name in test.names}
        self.sound = names_used_by(tests) - self.failing
        self._left, self._behind = _MOST_TRIALS, dict[tuple[str, ...], set[int]]()
        self.last_repair: Collection[Splice] = ()

    @property
    def are_spent(self) -> bool:
        return not self._left

    def last_repair_mends(self, own: list[Outcome]) -> bool:
        """Whether this task fails for the fault that was found at an earlier one."""
        return bool(self.last_repair) and self.mends(self.last_repair, own)

    def classic(self, suspects: Iterable[Suspect], own: list[Outcome]) -> Cause:
        for suspect in islice(suspects, _MOST_CLASSICS):
            if self.mends(suspect.changes, own):
                return self.at_line(self.narrowed(suspect.changes, own), Cause(suspect.code, suspect.text))
        return NO_CAUSE

    def narrowed(self, splices: Collection[Splice], own: list[Outcome]) -> Collection[Splice]:
        """A slip is put right wherever it seems to be, but perhaps only one of those lines has it."""
        lines = [
            list(same) for _, same in groupby(sorted(splices), lambda one: one.first_line(self._submission.source))
        ]
        alone = (line for line in lines[:_MOST_CLASSICS] if len(lines) > 1 and self.mends(line, own))
        return next(alone, splices)

    def mends(self, splices: Collection[Splice], own: list[Outcome]) -> bool:
        """Whether the task passes, and no test is lost that rests on the change. Most trials end at the first test."""
        if self.are_spent:
            return False
        self._left -= 1
        first = next(test.name for test in own if test.status != "passed")
        lines = {one.first_line(self._submission.source) for one in splices}
        called = names_used_by(own)
        # A test of the task's functions among others is one of edge cases, and is left to `mends_all`.
        others = (test for test in self._passed if called.isdisjoint(test.names) or called >= {*test.names})
        keys = {test.key for test in own} | {test.key for test in others if lines & self._lines_behind(test)}
        tests = self.rerun(self.changed(splices), keys, until_failure=True, first=first).tests
        if any(test.status == "timeout" for test in tests):
            self._left = 0
        return keys <= {test.key for test in tests if test.status == "passed"}

    def _lines_behind(self, test: Outcome) -> set[int]:
        if (names := (*names_in([test]),)) not in self._behind:
            self._behind[names] = lines_of(self.work.behind(names))
        return self._behind[names]

    def mends_all(self, splices: Collection[Splice], own: list[Outcome]) -> bool:
        """Whether every other test of the task's functions passes too, as one of their edge cases may not."""
        called = names_used_by(own)
        return self.mends(splices, own + [test for test in self._tests if called.intersection(test.names)])

    def changed(self, splices: Collection[Splice]) -> Submission:
        source = self._submission.source
        added = [(one.first_line(source), one.text.count("\n") - source.count("\n", *one[:2])) for one in set(splices)]
        cells = [
            (first + sum(more for line, more in added if line < first and more > 0), number)
            for first, number in self._submission.cells
        ]
        return replace(self._submission, source=spliced_in_place(source, splices), cells=cells)

    def at_line(self, splices: Collection[Splice], cause: Cause, shown: Collection[int] = ()) -> Cause:
        """The cause below the line that the repair is on, unless that line alone is `shown` already."""
        self.last_repair, line = splices, min(splices).first_line(self._submission.source)
        if cause.code == "missing_case" and min(splices).start == min(splices).end:  # a new line, below the docstring
            line = max(node.lineno for node in self.work.body if node.lineno <= line)
        quoted = "" if {line} == {*shown} else quote_lines(self._submission, [line])
        return cause._replace(text=f"{quoted}\n{cause.text}")
