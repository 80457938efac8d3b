"""A notebook as a Submission: plain Python, or a quiz's answer sheet."""

import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.course.model import Exercise
from grader.errors import UserError
from grader.submissions.run_order import Cell, in_running_order
from grader.submissions.submission import Submission
from grader.submissions.syntax import parse
from grader.submissions.tree import MB

if TYPE_CHECKING:
    from grader.source.magics import Translator

MAX_NOTEBOOK = 100 * MB  # with its plots
MAX_SOURCE = 1 * MB
MOST_NOTES = 10
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)(.*)")
_SETUP_CALL = re.compile(r"^grader\.prepare\(.*\)[ \t]*$", re.MULTILINE)  # it carries the course's data
_SHOWN_SHEET = re.compile(r"# Answer sheet: (.+)")
_RUNS_ITS_BODY = ("time", "capture", "prun")
_PLAIN_PATH = re.compile(r"(?:\w[\w .-]*/)*\w[\w .-]*")


class Notebook(NamedTuple):
    cells: list[str]  # the text of each; empty for one that is not code, which keeps the numbering
    sheets: dict[str, tuple[int, str]]  # by quiz id: the cell and the last answers that `grader.quiz` showed


def code_cells(text: str, name: str) -> list[str]:
    return parse_notebook(text, name).cells


def parse_notebook(text: str, name: str) -> Notebook:
    # Not nbformat: it is slow to import, and objects to metadata that has no bearing on the grade.
    try:
        notebook = json.loads(text)
        if notebook.get("nbformat", 4) != 4:
            raise UserError(f"{name} is not in notebook format 4. Open it in Jupyter or Colab and save it.")
        cells, sheets = [], {}
        for number, cell in enumerate(notebook["cells"], 1):
            code = _text(cell.get("source")) if cell["cell_type"] == "code" else ""
            cells.append(_SETUP_CALL.sub("", code))
            for output in cell.get("outputs") or ():
                if sheet := _SHOWN_SHEET.match(_text(output.get("data", {}).get("text/plain"))):
                    sheets[sheet[1].strip()] = (number, sheet.string)
    except json.JSONDecodeError as error:
        cause = f"it is cut short or damaged at line {error.lineno}"
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        cause = "it has no list of cells"
    else:
        return Notebook(cells, sheets)
    raise UserError(f"{name} cannot be read as a notebook: {cause}. Save or download it again as .ipynb.")


def _text(lines: Any) -> str:
    return re.sub("\r\n?", "\n", "".join(lines or "").encode(errors="replace").decode())


def from_notebook(notebook: Notebook, name: str, exercise: Exercise) -> Submission:
    if exercise.kind == "code" or exercise.id not in notebook.sheets:
        return from_cells(notebook.cells, name, exercise)
    number, sheet = notebook.sheets[exercise.id]
    return Submission(f"{sheet}\n", name, cells=[(1, number)])


def from_cells(cells: Sequence[str], name: str, exercise: Exercise) -> Submission:
    """The work in a notebook's cells, which are numbered from 1."""
    if sum(map(len, cells)) > MAX_SOURCE:
        raise UserError(f"{name} holds more than the limit of {MAX_SOURCE // MB} MB of code.")
    reader = _Reader(name, exercise.file)
    for number, cell in enumerate(cells, 1):
        reader.add(number, _text(cell))
    return reader.answer_sheet(exercise.id) if exercise.kind == "quiz" else reader.module()


def without_magics(source: str, name: str) -> str:
    """A script that was exported from a notebook, with its shell lines silenced."""
    return _Reader(name, "").plain_python(source)


class _Reader:
    def __init__(self, name: str, own_file: str) -> None:
        self.name, self.own_file = name, own_file
        self.code: list[tuple[int, str]] = []
        self.own_cell: tuple[int, str] | None = None
        self.written: dict[str, bytes] = {}
        self._silencer: Translator | None = None

    def add(self, number: int, cell: str) -> None:
        while magic := _CELL_MAGIC.match(cell):
            body = cell[magic.end() :]
            # Blank lines stand in for the magic, so that each line keeps its number.
            cell = "\n" * magic[0].count("\n") + body
            if magic[1] in ("writefile", "file"):
                self._write(number, magic[2].strip(), cell, body.removeprefix("\n"))
            if magic[1] not in _RUNS_ITS_BODY:
                return
        if cell.strip():
            self.code.append((number, cell))

    def _write(self, number: int, arguments: str, cell: str, body: str) -> None:
        appends = re.match(r"(-a|--append)\s+", arguments)
        path = arguments[appends.end() if appends else 0 :].strip("'\"").removeprefix("./")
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
        kept, notes = [], []
        for number, cell in self.code:
            try:
                kept.append(self._parsed(number, cell))
            except SyntaxError as error:
                place = f"{self.name}, cell {number}, line {error.lineno or 1}"
                notes.append(f"{place}: this cell was left out, as it is not valid Python ({error.msg}).")
        if len(notes) > MOST_NOTES:
            notes[MOST_NOTES:] = [f"{len(notes) - MOST_NOTES} more cells were left out for the same reason."]
        try:
            ordered = list(in_running_order(kept))
        except RecursionError:
            ordered = [(cell.number, cell.source) for cell in kept]
        starts, line = [], 1
        for number, source in ordered:
            starts.append((line, number))
            line += source.count("\n") + 1
        module = "".join(f"{source}\n" for _, source in ordered)
        return Submission(module, self.name, self.written, starts, notes)

    def _parsed(self, number: int, cell: str) -> Cell:
        try:
            return Cell(number, cell, parse(cell).body)
        except SyntaxError:
            cell = self.plain_python(cell)
            return Cell(number, cell, parse(cell).body)

    def plain_python(self, cell: str) -> str:
        from grader.source.cells import TooManyMagics
        from grader.source.magics import Translator  # IPython is slow to import

        self._silencer = self._silencer or Translator()
        try:
            return self._silencer.plain_python(cell)
        except TooManyMagics:
            raise UserError(f"{self.name} has too many magics and shell lines to read. Remove some.") from None
