"""Hold each task's code to the rules of `do_not_use`."""

import functools
import importlib
import math
import re
from collections.abc import Iterator

from grader.course.rules import Rule
from grader.judge.feedback.explain import quote_lines
from grader.judge.runner.notebook.suite import NotebookSuite
from grader.judge.runner.suite import PreparedSuite
from grader.judge.tasks import TaskTests
from grader.result import FORBIDDEN, TaskResult
from grader.source.bindings import StudentCode
from grader.source.placeholders import placed_lines
from grader.source.uses import ANY_OBJECT, OutsideUse, outside_uses
from grader.submissions.submission import Submission

_MOST_LINES = 3


class Breaches:
    """Of one submission. They are found from its source and the suite alone, so a student may always see them."""

    def __init__(self, suite: PreparedSuite, submission: Submission, tasks: list[TaskTests]) -> None:
        self._suite, self._submission, self._tasks = suite, submission, tasks

    def enforce(self, result: TaskResult, task: TaskTests) -> None:
        exercise = self._suite.exercise
        texts = [
            *exercise.do_not_use,
            *(text for one in exercise.tasks if one.id == task.id for text in one.do_not_use),
        ]
        if not texts or result.status in ("not_started", "not_graded"):
            return
        rules = [rule for rule in map(Rule.of, texts) if self._may_break(rule)]
        broken = [(use, rule) for use in (self._uses(task) if rules else ()) for rule in rules if breaks(use, rule)]
        if not broken:
            return
        used = " and ".join(dict.fromkeys(rule.words for _, rule in broken))
        lines = list(dict.fromkeys(self._submission.number_of(use.file, use.line) for use, _ in broken))
        quoted = quote_lines(self._submission, lines[:_MOST_LINES])
        result.open_feedback = f"This answer uses {used}, which the task does not allow.{quoted}"
        result.feedback = f"{result.open_feedback}\n{result.feedback}".strip()
        result.status, result.score = "failed", 0
        result.cause = result.open_cause = FORBIDDEN

    @functools.cached_property
    def _files(self) -> dict[str, str]:
        suite, submission = self._suite, self._submission
        main = suite.without_tests(submission) if isinstance(suite, NotebookSuite) else submission
        return {"": main.source, **submission.modules}

    @functools.cached_property
    def _code(self) -> StudentCode:
        return StudentCode(self._files, self._suite.exercise.module)

    def _may_break(self, rule: Rule) -> bool:
        """Most files never spell the name, and need no parsing. Python reads some other letters as ASCII ones."""
        word = rule.name.rpartition(".")[2]
        return any(not text.isascii() or re.search(rf"\b{word}\b", text) for text in self._files.values())

    def _uses(self, task: TaskTests) -> Iterator[OutsideUse]:
        suite, earlier = self._suite, self._tasks[: self._tasks.index(task)]
        if isinstance(suite, NotebookSuite):
            places = suite.places_in(self._submission).questions
            ends = [self._submission.line_of_cell(places[one.id].before) for one in (*earlier, task) if not one.manual]
            start, end = [0, *ends][-2:] if self._submission.notebook else (math.inf, math.inf)
            answers = [(cell.question, name) for cell in suite.master.cells for name in cell.answers]
            asked = {name for test in suite.tests if test.question == task.id for name in test.reads}
            own = {name for question, name in answers if question == task.id}
            settled = {name for question, name in answers if question in [one.id for one in earlier]}
        else:
            start = end = math.inf
            own, asked = {task.id}, _names_read(task)
            settled = {*(name for one in earlier for name in _names_read(one)), *(one.id for one in self._tasks)} - own
        asked = set(filter(self._code.defines, asked))
        # A test may also call an earlier task's function, to prepare its input.
        if asked - (others := settled - own - self._code.classes) - self._code.classes:
            asked -= others
        lines = {file: placed_lines(text) for file, text in self._files.items()}
        for use in outside_uses(self._code, asked, settled, start, end):
            if suite.given_lines(use.file).isdisjoint(lines[use.file][use.line - 1 : use.line]):
                yield use


def _names_read(task: TaskTests) -> set[str]:
    return {task.id, *(name for test in task.tests for name in (*test.names, *test.reads))}


def breaks(use: OutsideUse, rule: Rule) -> bool:
    owner, _, last = use.name.rpartition(".")
    is_within = f"{use.name}.".startswith(f"{rule.name}.")
    if use.is_guess and is_within and use.name != rule.name:
        return _has_member(rule.name, use.name)
    match rule.kind:
        case "built-in":
            return use.name == f"builtins.{rule.name}"
        case "method":
            return last == rule.name and owner not in ("", "builtins")
        case "word":  # an attribute that is only read may be a column, or a field of the test's own object
            return is_within or (last == rule.name and (use.is_called or not owner.startswith(ANY_OBJECT)))
    return is_within


def _has_member(module: str, name: str) -> bool:
    """Only a module that the author named is imported, never one of the student's choosing."""
    try:
        return hasattr(importlib.import_module(module), name.removeprefix(f"{module}.").partition(".")[0])
    except ImportError:
        return False
