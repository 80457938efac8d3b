"""One student's work on one exercise, ready to grade."""

import hashlib
import re

import msgspec
from msgspec.structs import replace

from grader.source.edits.text import LineChange
from grader.source.notebook import NotebookCell
from grader.source.syntax import LINES_PER_FILE


class UnreadCell(msgspec.Struct):
    """A notebook's cell that holds code which does not run."""

    number: int
    source: str
    is_text: bool = False  # else it is not valid Python


class Submission(msgspec.Struct):
    source: str  # Python, or a quiz's answer sheet
    name: str  # the file as the student knows it, for feedback
    helpers: dict[str, bytes] = {}  # their other modules and data, by relative POSIX path
    cells: list[tuple[int, int]] = []  # for a notebook: (first line in `source`, cell number), ascending
    notes: list[str] = []  # remarks from reading the file; they join the Result's notes
    exported: bool = False  # a `.py` that was made from a notebook
    notebook: list[NotebookCell] = []  # every cell, where questions are to be found among them
    unread: list[UnreadCell] = []

    @property
    def is_notebook(self) -> bool:
        return self.exported or bool(self.cells)

    @property
    def modules(self) -> dict[str, str]:
        """The source of each helper that is Python, in the order of their paths."""
        paths = sorted(path for path in self.helpers if path.endswith(".py"))
        return {path: self.helpers[path].decode("utf-8-sig", "replace") for path in paths}

    def number_of(self, path: str, line: int) -> int:
        """How `place` and `text_at` know a line of a module. The main file has the path ""."""
        return ["", *self.modules].index(path) * LINES_PER_FILE + line

    def text_at(self, number: int) -> str | None:
        file, line = divmod(number, LINES_PER_FILE)
        sources = [self.source, *self.modules.values()] if file else [self.source]
        lines = sources[file].split("\n") if 0 <= file < len(sources) else []
        return lines[line - 1] if 0 < line <= len(lines) else None

    def line_of_cell(self, cell: int) -> int:
        """Where in `source` a cell starts, or for one that holds no code, the next that does."""
        return next((first for first, number in self.cells if number >= cell), self.source.count("\n") + 2)

    def place(self, line: int) -> str:
        """A line of `source`, in the words of the file that the student wrote."""
        if 0 < (file := line // LINES_PER_FILE) <= len(paths := list(self.modules)):
            return f"{paths[file - 1]}, line {line % LINES_PER_FILE}"
        cell, line = self.cell_and_line(line)
        return f"{self.name}, cell {cell}, line {line}" if cell else f"{self.name}, line {line}"

    def lines_named_in(self, text: str) -> set[int]:
        """The way back from `place`."""
        places = re.findall(r"(?i)(?:\bcell (\d+), )?\bline (\d+)", text)
        return {int(line) + (self.line_of_cell(int(cell)) - 1 if cell else 0) for cell, line in places}

    def cell_and_line(self, line: int) -> tuple[int, int]:
        """The cell that holds a line of `source`, or 0 if there are none, and the line's number there."""
        return next(((cell, line - first + 1) for first, cell in reversed(self.cells) if first <= line), (0, line))

    def with_change(self, change: LineChange) -> "Submission | None":
        """None for a change that spans cells, or touches a line that the student wrote as a magic."""
        cell, line = self.cell_and_line(change.line)
        if cell != self.cell_and_line(change.line + max(len(change.old) - 1, 0))[0]:
            return None
        notebook = list(self.notebook)
        if notebook and cell:
            saved, in_cell = notebook[cell - 1], change._replace(line=line)
            if not in_cell.fits(saved.source):
                return None
            notebook[cell - 1] = replace(saved, source=in_cell.apply(saved.source))
        more = len(change.new) - len(change.old)
        cells = [(first + more * (first > change.line), number) for first, number in self.cells]
        return replace(self, source=change.apply(self.source), cells=cells, notebook=notebook)

    def digest(self) -> str:
        """Stored digests are compared with new ones, so a field past the first five counts only when it is set."""
        fields = enumerate(msgspec.structs.asdict(self).items())
        counted = {name: value for position, (name, value) in fields if position < 5 or value}
        counted.pop("unread", None)  # `notes` tell of them
        counted["helpers"] = dict(sorted(self.helpers.items()))
        return hashlib.sha256(msgspec.msgpack.encode(counted)).hexdigest()
