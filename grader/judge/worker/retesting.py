"""Sift many changes in one run, by making each in the running child and trying the failed tests on it.

That costs more than to make one call again, and serves where no call tells: variables, objects, prints and files.
"""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator

from grader.judge.records import Outcome, Run
from grader.judge.runner.student import StudentProcess
from grader.judge.worker.screening import LEAST_CHANCE, MOST_PASSED, ChangedText
from grader.sandbox.host.errors import Stopped
from grader.submissions.submission import Submission

_LOOK_ON = 4  # this many more changes are tried after one has passed, as it may have a rival
# Rough costs, as in `screening`.
_BUDGET, _FOR_A_RUN, _FOR_A_TEST, _REQUESTS_FOR_ONE, _ROUNDS_FOR_ONE = 900, 30, 2, 3, 300
_DEAR_WORDS = {r"subplots|figure|\.plot|hist|scatter|\.bar": 25, r"\.fit|read_|merge|groupby|pivot|to_datetime": 4}


class Retesting:
    """`own` are one task's tests, and `statements` the texts of the top-level statements that it rests on."""

    def __init__(self, own: list[Outcome], statements: list[str]) -> None:
        self._failed, self._statements = [test for test in own if test.status != "passed"], statements
        self._costs = [_cost_of(text) for text in statements]
        self._spent = 0

    def sift(
        self, rerun: Callable[..., Run], submission: Submission, texts: Iterable[ChangedText]
    ) -> Iterator[list[int]]:
        """For each run, the positions of the texts with which those tests pass."""
        pending, passed = enumerate(texts), list[int]()

        def afterwards(student: StudentProcess, tests_pass: Callable[[], bool]) -> None:
            with contextlib.suppress(Stopped, Exception, SystemExit):  # whatever the student's code does
                passed.extend(self._screen(student, tests_pass, pending))

        while self._spent < _BUDGET:
            self._spent += _FOR_A_RUN + 2 * sum(self._costs)
            passed.clear()
            rerun(submission, {test.key for test in self._failed}, afterwards=afterwards)
            if not passed:
                return
            yield passed[:]

    def _screen(
        self, student: StudentProcess, tests_pass: Callable[[], bool], pending: Iterator[tuple[int, ChangedText]]
    ) -> Iterator[int]:
        ask = student.connection.ask
        change = ask("run", None, ("grader.sandbox.child.changing", "changer", student.module, (*self._statements,)))
        if tests_pass():  # so they fail only after other tests, or these statements are not the whole story
            return
        count, left = 0, -1
        for position, (texts, _, chance) in pending:
            is_definition = all(map(_is_definition, texts.values()))
            cost = sum(self._costs[min(texts) :]) + (self._costs[min(texts)] if is_definition else 0)
            if chance < LEAST_CHANCE * cost:
                continue
            rounds = ask("run", None, ("operator", "call", change, *texts.items()))
            if rounds is not None and tests_pass():
                count, left = count + 1, left if count else _LOOK_ON + 1
                yield position
            if rounds is not None:
                cost += _FOR_A_TEST + student.log.requests // _REQUESTS_FOR_ONE + rounds // _ROUNDS_FOR_ONE
            self._spent, left = self._spent + 1 + cost, left - 1
            if self._spent >= _BUDGET or count == MOST_PASSED or not left:
                break


def _is_definition(text: str) -> bool:
    return text.startswith(("def ", "class ", "@"))


def _cost_of(text: str) -> int:
    """To run a statement; for a definition, to call it."""
    return sum(cost * len(re.findall(words, text)) for words, cost in _DEAR_WORDS.items())
