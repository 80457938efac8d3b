"""A notebook as a Submission: plain Python, or a quiz's answer sheet."""

import contextlib
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.course.model import PUBLIC_CHECKS, Exercise
from grader.errors import UserError
from grader.files import remembered_while_unchanged
from grader.notebooks.names import answer_cells
from grader.notebooks.places import PlaceFinder
from grader.notebooks.read import read_public_checks
from grader.source.cells import CellReader, TooManyMagics, open_cell
from grader.source.exports import exported_python, is_exported
from grader.source.notebook import add_outputs, read_cell, text_of, without_cargo
from grader.submissions.submission import Submission, UnreadCell
from grader.submissions.text_cells import note_code_in_text
from grader.submissions.tree import MB

MAX_NOTEBOOK = 100 * MB  # with its plots
MAX_SOURCE = 1 * MB
MOST_NOTES = 10
# What a set-up cell does to install and prepare the grader, which grading has no use for.
_SETUP_LINES = re.compile(
    r"^grader\.prepare\(.*\)[ \t]*$|^from importlib\.metadata import distributions\n+"
    r'if not list\(distributions\(name="oddsgrader"\)\):(\n+    .*)+',
    re.MULTILINE,
)
_SHOWN_SHEET = re.compile(r"# Answer sheet: (.+)")
_LOOKS_LIKE_CODE = re.compile(r"^\s*(def |class |import |\w+ ?= )", re.MULTILINE)
_PLAIN_PATH = re.compile(r"(?:\w[\w .-]*/)*\w[\w .-]*")


class Notebook(NamedTuple):
    cells: list[str]  # the text of each; empty for one that is not code, which keeps the numbering
    sheets: dict[str, tuple[int, str]]  # by quiz id: the cell and the last answers that `grader.quiz` showed
    saved: Sequence[dict[str, Any]] = ()


def without_setup(cell: str) -> str:
    """The other lines keep their numbers."""
    return _SETUP_LINES.sub(lambda found: "\n" * found[0].count("\n"), without_cargo(cell))


def parse_notebook(text: str, name: str) -> Notebook:
    # Not nbformat: it is slow to import, and objects to metadata that has no bearing on the grade.
    try:
        notebook = json.loads(without_cargo(text))
        if notebook.get("nbformat", 4) != 4:
            raise UserError(f"{name} is not in notebook format 4. Open it in Jupyter or Colab and save it.")
        cells, sheets = [], {}
        for number, cell in enumerate(notebook["cells"], 1):
            code = text_of(cell.get("source")) if cell["cell_type"] == "code" else ""
            cells.append(without_setup(code))
            for output in cell.get("outputs") or ():
                if sheet := _SHOWN_SHEET.match(text_of(output.get("data", {}).get("text/plain"))):
                    sheets[sheet[1].strip()] = (number, sheet.string)
    except json.JSONDecodeError as error:
        cause = f"it is cut short or damaged at line {error.lineno}"
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        cause = "it has no list of cells"
    else:
        return Notebook(cells, sheets, notebook["cells"])
    raise UserError(f"{name} cannot be read as a notebook: {cause}. Save or download it again as .ipynb.")


def from_notebook(notebook: Notebook, name: str, exercise: Exercise) -> Submission:
    if exercise.has_master:
        return note_code_in_text(_with_questions(notebook, name, exercise), notebook.saved)
    if exercise.runs_code:
        return note_code_in_text(from_cells(notebook.cells, name, exercise), notebook.saved)
    if exercise.id not in notebook.sheets:
        return from_cells(notebook.cells, name, exercise)
    number, sheet = notebook.sheets[exercise.id]
    return Submission(f"{sheet}\n", name, cells=[(1, number)])


def _with_questions(notebook: Notebook, name: str, exercise: Exercise) -> Submission:
    """Outputs are large, so only those that a marker will look at are kept."""
    submission = from_cells(notebook.cells, name, exercise)
    try:
        cells = submission.notebook = [read_cell(saved) for saved in notebook.saved]
    except TypeError:
        raise UserError(f"{name} has a cell that holds no text. Save or download it again as .ipynb.") from None
    for cell, code in zip(cells, notebook.cells, strict=True):
        cell.source = code if cell.kind == "code" else cell.source
    if manual := exercise.manual_tasks:
        places = place_finder(exercise.folder / PUBLIC_CHECKS).find(cells).questions
        for number in {number for id in manual if id in places for number in places[id].cells}:
            add_outputs(cells[number - 1], notebook.saved[number - 1])
    return submission


@remembered_while_unchanged
def place_finder(public_checks: Path) -> PlaceFinder:
    master = read_public_checks(public_checks)
    return PlaceFinder(master, answer_cells(master))


def from_cells(cells: Sequence[str], name: str, exercise: Exercise) -> Submission:
    """The work in a notebook's cells, which are numbered from 1."""
    if sum(map(len, cells)) > MAX_SOURCE:
        raise UserError(f"{name} holds more than the limit of {MAX_SOURCE // MB} MB of code.")
    reader = _Reader(name, exercise.file)
    for number, cell in enumerate(cells, 1):
        reader.add(number, text_of(cell))
    return reader.answer_sheet(exercise.id) if exercise.has_answer_sheet else reader.module()


def from_script(source: str, name: str) -> Submission:
    """A script that was exported from a notebook is read as one."""
    if not is_exported(source):
        return Submission(source, name)
    with _magics_limited(name):
        python, faults = exported_python(source)
    notes = _left_out([(f"{name}, line {line}", fault) for line, fault in faults])
    return Submission(python, name, notes=notes, exported=True)


@contextlib.contextmanager
def _magics_limited(name: str) -> Iterator[None]:
    try:
        yield
    except TooManyMagics:
        raise UserError(f"{name} has too many magics and shell lines to read. Remove some.") from None


def _left_out(faults: list[tuple[str, str]]) -> list[str]:
    notes = [f"{place}: this cell was left out, as it is not valid Python ({fault})." for place, fault in faults]
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"{len(notes) - MOST_NOTES} more cells were left out for the same reason."]
    return notes


class _Reader:
    def __init__(self, name: str, own_file: str) -> None:
        self.name, self.own_file = name, own_file
        self.code: list[tuple[int, str]] = []
        self.own_cell: tuple[int, str] | None = None
        self.written: dict[str, bytes] = {}

    def add(self, number: int, text: str) -> None:
        cell = open_cell(text)
        if written := cell.written_file():
            self._write(number, *written, cell.body, cell.text)
        elif not cell.magic and cell.body.strip():
            self.code.append((number, cell.body))

    def _write(self, number: int, path: str, appends: bool, cell: str, body: str) -> None:
        if path.rpartition("/")[2] == self.own_file:
            self.own_cell = (number, cell)
            self.code.append((number, cell))
        elif _PLAIN_PATH.fullmatch(path):
            self.written[path] = (self.written.get(path, b"") if appends else b"") + f"{body}\n".encode()

    def answer_sheet(self, id: str) -> Submission:
        if self.own_cell is None:
            note = f'{self.name} holds no answers. Run grader.quiz("{id}"), and save it with that output.'
            return Submission("", self.name, notes=[note])
        number, sheet = self.own_cell
        return Submission(f"{sheet}\n", self.name, cells=[(1, number)])

    def module(self) -> Submission:
        reader, sources, starts, line = CellReader(), [], [], 1
        in_code: list[tuple[str, str]] = []  # these are likelier to cost marks than prose is
        in_prose: list[tuple[str, str]] = []
        unread = []
        for number, cell in self.code:
            try:
                with _magics_limited(self.name):
                    sources.append(f"{reader.python(cell)}\n")
            except SyntaxError as error:
                place = f"{self.name}, cell {number}, line {error.lineno or 1}"
                (in_code if _LOOKS_LIKE_CODE.search(cell) else in_prose).append((place, error.msg))
                unread.append(UnreadCell(number, cell))
            else:
                starts.append((line, number))
                line += sources[-1].count("\n")
        notes = _left_out(in_code + in_prose)
        return Submission("".join(sources), self.name, self.written, starts, notes, unread=unread[:MOST_NOTES])
