"""Changes that make a task pass by getting round its fault. To blame what they change would be a wrong cause."""

import ast
import re

from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.describe import clean
from grader.judge.feedback.suspects.scene import Vocabulary
from grader.judge.records import Outcome
from grader.judge.worker.causes.trials import Trials
from grader.source.edits.guided import SUSPECT, Change
from grader.source.edits.scope import names_read
from grader.source.edits.text import ParsedSource, Splice

Fault = tuple[tuple[Splice, ...], Cause]  # a repair, and what it says was wrong
_UNKNOWN: Fault = (), NO_CAUSE
_NEEDLESS_IF = Cause("extra_step", "This `if` catches inputs that it should not: the answer is right without it.")
_TURNED_ROUND = Cause("extra_step", "`1 -` gives the share of the other outcome. The value is right without it.")
_SHARED = Cause("shared_object", "This hands on the very list, so what is added to it there stays in it afterwards.")
_OUT_BY_A_FACTOR = Cause(
    "wrong_factor", "It is out by a constant factor. Check each number that you multiply or divide by, and the units."
)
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
        undone = (
            () if change.kind == SUSPECT + "missing_step" else _without_negation(change, self._statements, self._code)
        )
        if undone and trials.mends(undone, own):
            return undone, _TURNED_ROUND  # the change only turned it round a second time
        if change.kind == "step" and (copied := _as_a_copy(change, self._code)) and trials.mends(copied, own):
            return copied, _SHARED
        if self._may_be_another_factor(change):
            return (), _OUT_BY_A_FACTOR
        if any(test.status == "timeout" for test in own) and _undoes_a_division(change, self._code):
            return _UNKNOWN  # a search that no longer halves goes through every item, and so comes to an end
        if _skips_the_work(change, self._statements, self._code):
            return _UNKNOWN
        if rescaled := _fits_on_raw_rows(change, self._statements, self._code):
            return change.splices, rescaled
        branching = _if_around(change, self._statements, self._code)
        return self._behind_test(change, branching) if branching else None

    def _may_be_another_factor(self, change: Change) -> bool:
        """Whether it scales a product in which any other number, or a step elsewhere, would do as well."""
        code, (start, end, new) = self._code, change.splices[0]
        nodes = [node for statement in self._statements for node in ast.walk(statement)]
        products = (node for node in nodes if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Div))
        factors = [one for node in products for one in (node.left, node.right) if isinstance(one, ast.Constant)]
        changed = next((one for one in factors if (code.start(one), code.end(one)) == (start, end)), None)
        if change.kind == "factor":
            return not any(
                type(node) is ast.Assign
                and code.text(node.value) == code.source[start:end]
                and type(node.value) is ast.Name
                for node in nodes
            )
        if not changed or names_read(ast.parse(new)) or change.kind == "off_by_one":
            return False
        others = [one for one in factors if one is not changed and one.value not in self._model.numbers]
        return changed.value in (*self._model.numbers, 1) or "*" in new or bool(others)

    def _behind_test(self, change: Change, branching: ast.If | ast.IfExp) -> Fault | None:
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


def _as_a_copy(change: Change, code: ParsedSource) -> tuple[Splice, ...]:
    """To put a list into another kind of container also copies it."""
    start, end, text = change.splices[0]
    name = code.source[start:end]
    return (
        (Splice(start, end, f"{name}.copy()"),)
        if re.search(rf"(deque|list|set|tuple)\({re.escape(name)}\)$", text)
        else ()
    )


def _undoes_a_division(change: Change, code: ParsedSource) -> bool:
    start, end, text = change.splices[0]
    return (text == "1" and code.source[:start].rstrip().endswith("/")) or (
        "/" in code.source[start:end] and "/" not in text
    )


def _skips_the_work(change: Change, statements: list[ast.stmt], code: ParsedSource) -> bool:
    """Whether an argument takes the place of the whole answer. That passes where it is what the answer comes near."""
    start, end, text = change.splices[0]
    for function in (one for one in statements if isinstance(one, ast.FunctionDef) and len(one.body) > 2):
        match function.body[-1]:
            case ast.Return(ast.Call() | ast.BinOp() as answer) if (
                code.start(function.body[-1]) <= start <= code.start(answer)
            ):
                is_whole = end == code.end(answer)
                return is_whole and text.removeprefix("return ") in [one.arg for one in function.args.args]
    return False


def _fits_on_raw_rows(change: Change, statements: list[ast.stmt], code: ParsedSource) -> Cause | None:
    """To leave the training rows unscaled mends a fault in how the new rows are scaled."""
    start, end, raw = change.splices[0]
    scaled = code.source[start:end]
    settings = (node for one in statements for node in ast.walk(one) if isinstance(node, ast.Assign))
    is_scaled = any(code.text(one.targets[0]) == scaled and f"{raw}.std(" in code.text(one) for one in settings)
    text = f"The model is fitted on `{scaled}`, but the rows that it is then given are not scaled in the same way."
    return (
        Cause("new_rows_not_transformed", clean(text, 200))
        if is_scaled and code.source.endswith(".fit(", 0, start)
        else None
    )


def _if_around(change: Change, statements: list[ast.stmt], code: ParsedSource) -> ast.If | ast.IfExp | None:
    """The one whose condition the change is in."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.If | ast.IfExp):
            start, end = code.start(node.test), code.end(node.test)
            if all(start <= one.start and one.end <= end for one in change.splices):
                return node
    return None
