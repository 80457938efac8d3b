"""Sift many changes in one run, by making only the call that went wrong. That proves nothing, but costs little."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from grader.judge.feedback import slips
from grader.judge.feedback.summaries import OBJECT, distance, is_error, summarize
from grader.judge.records import Outcome, Run
from grader.judge.runner.student import StudentProcess
from grader.sandbox.host.errors import Stopped
from grader.submissions.submission import Submission

_NEAR, _EXACT = 0.1, 0.01  # shares of the student's distance from the reference's answer
_MOST_PASSED = 3


class _WrongCall(NamedTuple):
    test: str
    number: int  # among the test's answers
    got: Any
    want: Any

    @property
    def is_precise(self) -> bool:
        return slips.is_precise([(self.got, self.want)])

    def gap(self, answer: Any) -> float:
        """From the reference's answer, as a share of the student's gap."""
        return distance(answer, self.want, self.want) / distance(self.got, self.want, self.want)


class Screening:
    """`own` and `expected` are one task's tests, for the student and the reference."""

    def __init__(self, own: list[Outcome], expected: list[Outcome]) -> None:
        self.calls = [
            _WrongCall(test.key, number, got.summary, want.summary)
            for test, right in zip(own, expected, strict=True)
            for number, (got, want) in enumerate(zip(test.answers, right.answers, strict=False))
            if test.status != "passed" and test.call == got.call == want.call and not want.call.isidentifier()
            if want.summary not in (None, OBJECT) and not is_error(want.summary)
            if distance(got.summary, want.summary, want.summary) > 1e-6
        ]
        self._passed: list[int] | None = None

    def wrong_parts(self) -> list[bool]:
        return slips.wrong_parts([(call.got, call.want) for call in self.calls])

    def run(self, rerun: Callable[..., Run], submission: Submission, texts: Iterable[str]) -> list[int] | None:
        """The positions of the changed statements that give nearly the reference's answer. None if it cannot tell."""
        # The more digits there are to hit, the fewer changes do so by chance.
        call = max(self.calls, key=lambda call: call.is_precise)

        def afterwards(student: StudentProcess) -> None:
            with contextlib.suppress(Stopped, Exception, SystemExit):  # whatever the student's code does
                self._screen(student, call, texts)

        rerun(submission, {call.test}, afterwards=afterwards)
        return self._passed

    def _screen(self, student: StudentProcess, call: _WrongCall, texts: Iterable[str]) -> None:
        made = student.log.first[call.number]
        request = "grader.sandbox.child.replay", "replayer", made.target, made.args, made.kwargs
        replay, self._passed = student.connection.ask("run", None, request), []
        for position, text in enumerate(texts):
            if (gap := call.gap(_answer(replay, text))) <= _NEAR:
                self._passed.append(position)
                if len(self._passed) == _MOST_PASSED or (gap <= _EXACT and call.is_precise):
                    return
        if not (self._passed or is_error(call.got)) and abs(call.gap(_answer(replay, "")) - 1) > _NEAR:
            self._passed = None  # the call does not go as it did in the test


def _answer(replay: Callable[[str], Any], text: str) -> Any:
    with contextlib.suppress(Exception, SystemExit):
        return summarize(replay(text))
    return None
