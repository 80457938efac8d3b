"""Sift many changes in one run, by making each in the running child and trying the task's tests on it.

That costs more than to make one call again, and serves where no call tells: variables, objects, prints, files,
and answers that many changes hit by chance.
"""

import contextlib
import re
from collections.abc import Callable, Collection, Iterable, Iterator

from grader.judge.records import Outcome, Run
from grader.judge.runner.student import StudentProcess
from grader.judge.runner.suite_run import Retest
from grader.judge.worker.causes.screening import MOST_PASSED, ChangedText
from grader.sandbox.host.errors import Stopped
from grader.submissions.submission import Submission

_CHEAP, _LEAST_CHANCE = 10, 0.00005  # a dearer change needs this chance for each unit of its cost
_LOOK_ON, _LOOK_FURTHER = 12, 60  # this many more changes are tried after one has passed, as it may have a rival
# Rough costs, as in `screening`.
_BUDGET, _FOR_A_RUN, _FOR_A_TEST, _REQUESTS_FOR_ONE, _ROUNDS_FOR_ONE = 1400, 30, 2, 3, 300
_DRAWS_FOR_ONE = 10  # in a comprehension, whose rounds are not counted
_STARTS_AFRESH = re.compile(r".*\b(subplots|figure|default_rng|RandomState|seed)\(")  # no copy stands in for these
_DEAR_CALLS = {
    "subplots|figure|plot|hist|scatter|bar": 15,
    "fit": 12,
    r"read_\w+|merge|groupby|pivot\w*|to_datetime": 4,
}


class Retesting:
    """`own` are one task's tests, and `statements` the texts of the top-level statements that `names` rest on."""

    def __init__(self, own: list[Outcome], names: Collection[str], statements: list[str], is_endless: bool) -> None:
        self._first = first = next(test for test in own if test.status != "passed")
        self._keys = {test.key for test in own if test is first or {*test.names} <= {*names, *first.names}}
        self._statements, self._is_endless = statements, is_endless
        self._costs = [_cost_of(text) for text in statements]
        self._starts = [number for number, text in enumerate(statements) if _STARTS_AFRESH.match(text)][-1:]
        self._spent = 0
        self.can_tell = False  # whether any change has been tried

    def sift(
        self, rerun: Callable[..., Run], submission: Submission, texts: Iterable[ChangedText]
    ) -> Iterator[list[int]]:
        """For each run, the positions of the texts with which the tests pass."""
        pending, passed = enumerate(texts), list[int]()

        def afterwards(student: StudentProcess, retest: Retest) -> None:
            with contextlib.suppress(Stopped, Exception, SystemExit):  # whatever the student's code does
                passed.extend(self._screen(student, retest, pending))

        while self._spent < _BUDGET:
            self._spent += _FOR_A_RUN + 2 * sum(self._costs)
            passed.clear()
            rerun(
                submission, self._keys, first=self._first.name, afterwards=afterwards, only_afterwards=self._is_endless
            )
            if not passed:
                return
            yield passed[:]

    def _screen(
        self, student: StudentProcess, retest: Retest, pending: Iterator[tuple[int, ChangedText]]
    ) -> Iterator[int]:
        ask = student.connection.ask
        change, allow_more = ask(
            "run",
            None,
            ("grader.sandbox.child.changing", "changer", student.module, (*self._statements,), self._is_endless),
        )
        if next(retest()):  # so it fails only after other tests, or these statements are not the whole story
            return

        def all_pass() -> bool:
            if not next(results := retest()):
                return False
            ask("run", None, ("operator", "call", allow_more))  # other tests may have larger inputs
            return all(results)

        count, left = 0, -1
        for position, (texts, _, chance, is_doubtful) in pending:
            texts = {start: self._statements[start] for start in self._starts if start < min(texts)} | texts
            is_definition = all(map(_is_definition, texts.values()))
            cost = sum(self._costs[min(texts) :]) + (self._costs[min(texts)] if is_definition else 0)
            if cost > _CHEAP and chance < _LEAST_CHANCE * cost:
                continue
            rounds = ask("run", None, ("operator", "call", change, *texts.items()))
            if rounds is not None and all_pass():
                count, left = count + 1, left if count else 1 + (_LOOK_FURTHER if is_doubtful else _LOOK_ON)
                yield position
            if rounds is not None:
                self.can_tell = True
                cost += _FOR_A_TEST + student.log.requests // _REQUESTS_FOR_ONE + rounds // _ROUNDS_FOR_ONE
            self._spent, left = self._spent + 1 + cost, left - 1
            if self._spent >= _BUDGET or count == MOST_PASSED or not left:
                break


def _is_definition(text: str) -> bool:
    return text.startswith(("def ", "class ", "@"))


def _cost_of(text: str) -> int:
    """To run a statement; for a definition, to call it."""
    calls = sum(cost * len(re.findall(rf"\.({names})\(", text)) for names, cost in _DEAR_CALLS.items())
    return calls + sum(int(rounds) // _DRAWS_FOR_ONE for rounds in re.findall(r"range\(([\d_]+)\)\]", text))
