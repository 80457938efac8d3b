"""Sift many changes in one run, by making only the call that went wrong. That proves nothing, but costs little."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from grader.judge.feedback import slips
from grader.judge.feedback.compare import is_a
from grader.judge.feedback.summaries import OBJECT, distance, is_error, numbers_in, summarize
from grader.judge.records import Outcome, Run
from grader.judge.runner.student import StudentProcess
from grader.sandbox.host.errors import Stopped
from grader.submissions.submission import Submission

_NEARER, _NEAR, _EXACT = 0.7, 0.25, 0.02  # shares of the student's distance from the reference's answer
_LIKELY = 0.05  # such a change need only come nearer: a sound method may be some way from the reference's
MOST_PASSED, _MOST_RIVALS = 4, 5
_FOR_A_RIVAL = 3  # it may be this many times less likely
_ROWS_FOR_SMALL = 500
_LEAST_CHANCE = 0.0001  # for each unit of cost
# Rough costs, in calls of plain Python. They follow from the code and its input, never from a timing.
_BUDGET, _FOR_A_RUN, _FOR_A_FIT, _FOR_A_TABLE, _ROWS_FOR_ONE = 450, 30, 10, 2, 2500


class ChangedText(NamedTuple):
    statements: dict[int, str]  # those that a change is in, by their positions among all that the task rests on
    settled: int  # how many of the function's own come before it, with all its fits
    chance: float  # that it is the repair
    is_doubtful: bool  # it may pass by taking another way, and not by mending the student's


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
        got, want = self.got, self.want
        if _is_laid_out_otherwise(got, want):
            answer, got, want = (sorted(numbers_in(one)) for one in (answer, got, want))
        return distance(answer, want, want) / distance(got, want, want)


def _is_laid_out_otherwise(got: Any, want: Any) -> bool:
    """As a table is beside an array of the same size. The test may accept both."""
    if type(got) is not list or type(want) is not list or [*map(type, got)] == [*map(type, want)]:
        return False
    ours, theirs = sorted(numbers_in(got)), sorted(numbers_in(want))
    return len(ours) == len(theirs) and distance(ours, theirs, theirs) > 1e-6


class Screening:
    """`own` and `expected` are one task's tests, for the student and the reference."""

    def __init__(self, own: list[Outcome], expected: list[Outcome]) -> None:
        self._calls = [
            _WrongCall(test.key, number, got.summary, want.summary)
            for test, right in zip(own, expected, strict=True)
            for number, (got, want) in enumerate(zip(test.answers, right.answers, strict=False))
            if test.status != "passed" and test.call == got.call == want.call and not want.call.isidentifier()
            if want.summary not in (None, OBJECT) and not is_error(want.summary)
            if distance(got.summary, want.summary, want.summary) > 1e-6
        ]
        self.can_tell = bool(self._calls)
        self.is_precise = any(call.is_precise for call in self._calls)
        self._spent = 0

    def wrong_parts(self) -> list[bool]:
        return slips.wrong_parts([(call.got, call.want) for call in self._calls])

    def sift(
        self, rerun: Callable[..., Run], submission: Submission, texts: Iterable[ChangedText], fits: int
    ) -> Iterator[list[int]]:
        """For each run, the positions of the texts that give nearly the reference's answer. A call `fits` models."""
        pending, passed = enumerate(texts), list[int]()

        def afterwards(student: StudentProcess, _: object) -> None:
            with contextlib.suppress(Stopped, Exception, SystemExit):  # whatever the student's code does
                passed.extend(self._screen(student, call, pending, fits))

        while self.can_tell and self._spent < _BUDGET:
            # The more digits there are to hit, the fewer changes do so by chance.
            call, self.can_tell = max(self._calls, key=lambda call: call.is_precise), False
            self._spent += _FOR_A_RUN
            passed.clear()
            rerun(submission, {call.test}, afterwards=afterwards)
            if not passed:
                return
            yield passed[:]

    def _screen(
        self, student: StudentProcess, call: _WrongCall, pending: Iterator[tuple[int, ChangedText]], fits: int
    ) -> Iterator[int]:
        made, count, rivals_left, least = student.log.first[call.number], 0, math.inf, 0.0
        tables = [arg for arg in made.args if is_a(arg, "pandas", "DataFrame") or is_a(arg, "numpy", "ndarray")]
        rows = max((table.shape[0] for table in tables if table.shape), default=0)
        unfitted = 1 + min(_FOR_A_TABLE, 1 + rows // _ROWS_FOR_SMALL) * bool(tables) + rows // _ROWS_FOR_ONE
        most = 5000 + 4 * max(rows, len(made.value) if type(made.value) is list else 0)
        start = "grader.sandbox.child.replay", "replayer", made.target, made.args, made.kwargs, most
        replay = student.connection.ask("run", None, start)
        for position, (texts, settled, chance, is_doubtful) in pending:
            cost = unfitted + (0 if settled else _FOR_A_FIT * fits)
            if chance < _LEAST_CHANCE * unfitted:
                break
            if chance < _LEAST_CHANCE * cost:
                continue
            request = "operator", "call", replay, "\n".join(texts.values()), settled
            answer = summarize(student.connection.ask("run", None, request))  # not logged
            self._spent += cost if answer is not None else 1 + cost // 2  # an error often comes early
            self.can_tell |= answer is not None
            if (gap := call.gap(answer)) <= (_NEARER if chance >= _LIKELY else _NEAR):
                count += 1
                yield position
            if (
                gap <= _EXACT and call.is_precise and not (least or (is_doubtful and not fits))
            ):  # most likely the repair, but it may have a rival
                rivals_left, least = _MOST_RIVALS + 1, chance / _FOR_A_RIVAL
            rivals_left -= 1
            if self._spent >= _BUDGET or count == MOST_PASSED or not rivals_left or chance < least:
                break
        self.can_tell |= is_error(call.got)
