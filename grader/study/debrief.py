"""What a learner reads after a pass: the author's `debrief.md`, with the learner's own results in it."""

import re
import textwrap
from pathlib import Path

from rich.console import Console

from grader.course.model import Exercise
from grader.judge.engine import Engine
from grader.reports.terminal.prompt import Markdown
from grader.reports.terminal.text import make_console
from grader.result import Result
from grader.study.checker import Checker
from grader.submissions.submission import Submission
from grader.words import printable

_CALL = re.compile(r"^\{\{ *(.+?) *\}\}[ \t]*$", re.MULTILINE)


def has_debrief(exercise: Exercise, result: Result) -> bool:
    """It lies in `solutions/`, so a handout has none."""
    return result.verdict == "passed" and result.suite == "hidden" and exercise.debrief.is_file()


def print_debrief(checker: Checker, exercise: Exercise, path: Path, result: Result, console: Console) -> None:
    if has_debrief(exercise, result):
        text = debrief(checker.warm([exercise]), exercise, checker.workspace.read(exercise, path))
        console.print("", Markdown(text))


def rehearse_debrief(exercise: Exercise) -> None:
    """The first Markdown that is drawn costs slow imports."""
    if exercise.debrief.is_file():
        make_console().render_lines(Markdown("A call:\n\n    >>> f()"))


def debrief(engine: Engine, exercise: Exercise, submission: Submission) -> str:
    """As Markdown."""
    text = exercise.debrief.read_text("utf-8-sig", "replace")
    calls = _CALL.findall(text) if exercise.runs_code else []
    answers = engine.show_calls(exercise, submission, calls) if calls else {}

    def filled(call: re.Match[str]) -> str:
        answer = answers.get(call[1]) or "(no result: try this call yourself)"
        # Indented, it is a block of code whatever it holds.
        return "\n" + textwrap.indent(printable(f">>> {call[1]}\n{answer}"), "    ", lambda line: True) + "\n"

    return re.sub(r"\n{3,}", "\n\n", _CALL.sub(filled, text))
