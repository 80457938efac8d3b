"""Read an nbgrader source notebook."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from grader.notebooks import autotests
from grader.notebooks.master import CellTest, Master, MasterCell, MasterError, MasterQuestion, source_of

# nbgrader's own, so that its copies read as untouched.
CODE_PROMPT = "# YOUR CODE HERE\nraise NotImplementedError()"
TEXT_PROMPT = "YOUR ANSWER HERE"


class _Region(NamedTuple):
    name: str
    words: str  # a pattern, looser than nbgrader's: a misspelt marker would hand out what it guards


_SOLUTION = _Region("SOLUTION", r"SOLUTION")
_HIDDEN_TESTS = _Region("HIDDEN TESTS", r"HIDDEN\w*[ _]+TEST")
_MARK_SCHEME = _Region("MARK SCHEME", r"MARK\w*[ _]+SCHEME")


def is_nbgrader(cells: list[dict[str, Any]]) -> bool:
    return any(_settings(cell).get("grade") or _settings(cell).get("task") for cell in cells)


def read_nbgrader(cells: list[dict[str, Any]], folder: Path) -> Master:
    master = Master("nbgrader")
    for number, saved in enumerate(cells, 1):
        settings, source, kind = _settings(saved), source_of(saved), saved.get("cell_type", "raw")
        prompt = CODE_PROMPT if kind == "code" else TEXT_PROMPT
        unsolved = _without(_SOLUTION, source, number, prompt)
        is_answer = bool(settings.get("solution")) or unsolved != source
        if is_answer and unsolved == source:
            unsolved = prompt
        public = _without(_MARK_SCHEME, _without(_HIDDEN_TESTS, unsolved, number), number)
        cell = MasterCell(number, kind, source, public, "answer" if is_answer else "given", original=saved)
        master.cells.append(cell)
        if settings.get("grade") or settings.get("task"):
            master.questions.append(question := _question(cell, settings))
            cell.question = question.id
            if kind == "code" and not settings.get("solution") and not settings.get("task"):
                _add_test(question, cell, master, folder)
        elif kind == "code" and _without(_HIDDEN_TESTS, source, number) != source:
            master.left_out.append((number, "its hidden tests are not run: make it an 'Autograder tests' cell"))
    return master


def without_solutions(source: str) -> str:
    """A module that students edit, as they get it."""
    return _without(_HIDDEN_TESTS, _without(_SOLUTION, source, 1, CODE_PROMPT), 1)


def _settings(cell: dict[str, Any]) -> dict[str, Any]:
    found = cell.get("metadata", {}).get("nbgrader")
    return found if isinstance(found, dict) else {}


def _question(cell: MasterCell, settings: dict[str, Any]) -> MasterQuestion:
    if not settings.get("grade_id"):
        raise MasterError(cell.number, "this graded cell has no id. Give it a `grade_id` in its metadata.")
    try:
        points = float(settings.get("points") or 0)
    except (TypeError, ValueError):
        points = -1
    if not 0 <= points < float("inf"):
        raise MasterError(cell.number, f"its points are {settings['points']!r}. Give a number, 0 or more.")
    return MasterQuestion(str(settings["grade_id"]), cell.number, points, manual=True)


def _add_test(question: MasterQuestion, cell: MasterCell, master: Master, folder: Path) -> None:
    public, source = autotests.without_autotests(cell.handed_out or ""), autotests.as_calls(cell.source)
    if public != cell.handed_out:
        master.left_out.append((cell.number, "its AUTOTEST lines count as hidden tests, as they need the solution"))
    if source != cell.source and not master.templates:
        master.templates = autotests.templates_near(folder)
        if not master.templates:
            raise MasterError(cell.number, "AUTOTEST lines need your course's autotests.yml. Put it beside the master.")
        autotests.read_templates(folder / master.templates)
        master.secret_files.append(master.templates)
    cell.handed_out, cell.role, question.manual = public, "test", False
    hidden = public != cell.source
    question.tests = [CellTest(cell.number, source, "cell", hidden, question.points, public if hidden else "")]


def _without(region: _Region, source: str, cell: int, prompt: str = "") -> str:
    kept, inside = [], False
    for line in source.split("\n"):
        marker = re.search(rf"\b(BEGIN|END)[ _]+{region.words}", line)
        if marker and marker[1] == "BEGIN":
            if inside:
                raise MasterError(cell, f"`BEGIN {region.name}` comes twice. Add `### END {region.name}` between.")
            inside, indent = True, line[: len(line) - len(line.lstrip())]
            kept += [indent + part for part in prompt.splitlines()]
        elif marker:
            inside = False
        elif not inside:
            kept.append(line)
    if inside:
        raise MasterError(cell, f"its `BEGIN {region.name}` never ends. Add `### END {region.name}` below it.")
    return "\n".join(kept)
