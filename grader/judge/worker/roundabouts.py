"""Changes that make a task pass by getting round its fault. To blame what they change would be a wrong cause."""

import ast

from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.suspects import Vocabulary
from grader.judge.records import Outcome
from grader.judge.worker.trials import Trials
from grader.source.edits.guided import Change
from grader.source.edits.text import ParsedSource, Splice

Fault = tuple[tuple[Splice, ...], Cause]  # a repair, and what it says was wrong
_UNKNOWN: Fault = (), NO_CAUSE
_NEEDLESS_IF = Cause("extra_step", "This `if` catches inputs that it should not: the answer is right without it.")
_TURNED_ROUND = Cause("extra_step", "`1 -` gives the share of the other outcome. The value is right without it.")
_TOO_WIDE = Cause("wrong_condition", "This test also holds for inputs that it should let through.")
_LIKELY_IN_ITSELF = 0.02


class Roundabouts:
    """For the task whose tests are `own`, which rests on `statements` of `code`. `model` is of the reference."""

    def __init__(
        self, trials: Trials, own: list[Outcome], code: ParsedSource, statements: list[ast.stmt], model: Vocabulary
    ) -> None:
        self._trials, self._own, self._code, self._statements, self._model = trials, own, code, statements, model

    def fault_behind(self, change: Change) -> Fault | None:
        """For a change with which the task passes. None if it mends the fault itself."""
        trials, own = self._trials, self._own
        if change.kind == "extra_line" and not trials.mends_all(change.splices, own):
            return _UNKNOWN
        if change.splices[0].text.strip("'") == "median" and "median" not in self._model.words | self._model.texts:
            return _UNKNOWN  # of 0s and 1s it is 0 or 1, which switches a term off
        if (undone := _without_negation(change, self._statements, self._code)) and trials.mends(undone, own):
            return undone, _TURNED_ROUND  # the change only turned it round a second time
        branching = _if_around(change, self._statements, self._code)
        return self._behind_test(change, branching) if branching else None

    def _behind_test(self, change: Change, branching: ast.If) -> Fault | None:
        trials, own = self._trials, self._own
        never, always = ((self._code.replace(branching.test, word),) for word in ("False", "True"))
        if not branching.orelse and trials.mends(never, own):
            if trials.mends_all(never, own):
                return never, _NEEDLESS_IF
            if not trials.mends_all(change.splices, own):  # it too only turns the test off
                return never, _TOO_WIDE
        if change.likelihood < _LIKELY_IN_ITSELF and trials.mends(always, own):
            return _UNKNOWN  # it only steers round the branch in which the fault lies
        return None


def _without_negation(change: Change, statements: list[ast.stmt], code: ParsedSource) -> tuple[Splice, ...]:
    """Drop the `1 -` that stands in front of what the change is in."""
    start, end, _ = change.splices[0]
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.BinOp(ast.Constant(1), ast.Sub(), rest) if code.start(rest) <= start and end <= code.end(rest):
                return (code.replace(node, f"({code.text(rest)})"),)
    return ()


def _if_around(change: Change, statements: list[ast.stmt], code: ParsedSource) -> ast.If | None:
    """The one whose condition the change is in."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.If):
            start, end = code.start(node.test), code.end(node.test)
            if all(start <= one.start and one.end <= end for one in change.splices):
                return node
    return None
