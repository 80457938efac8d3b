"""One student's work on one exercise, ready to grade."""

import hashlib

import msgspec

from grader.source.notebook import NotebookCell


class Submission(msgspec.Struct):
    source: str  # Python, or a quiz's answer sheet
    name: str  # the file as the student knows it, for feedback
    helpers: dict[str, bytes] = {}  # their other modules and data, by relative POSIX path
    cells: list[tuple[int, int]] = []  # for a notebook: (first line in `source`, cell number), ascending
    notes: list[str] = []  # remarks from reading the file; they join the Result's notes
    exported: bool = False  # a `.py` that was made from a notebook
    notebook: list[NotebookCell] = []  # every cell, where questions are to be found among them

    @property
    def is_notebook(self) -> bool:
        return self.exported or bool(self.cells)

    def line_of_cell(self, cell: int) -> int:
        """Where in `source` a cell starts, or for one that holds no code, the next that does."""
        return next((first for first, number in self.cells if number >= cell), self.source.count("\n") + 2)

    def place(self, line: int) -> str:
        """A line of `source`, in the words of the file that the student wrote."""
        for first, cell in reversed(self.cells):
            if first <= line:
                return f"{self.name}, cell {cell}, line {line - first + 1}"
        return f"{self.name}, line {line}"

    def digest(self) -> str:
        """Stored digests are compared with new ones, so a field past the first five counts only when it is set."""
        fields = enumerate(msgspec.structs.asdict(self).items())
        counted = {name: value for position, (name, value) in fields if position < 5 or value}
        counted["helpers"] = dict(sorted(self.helpers.items()))
        return hashlib.sha256(msgspec.msgpack.encode(counted)).hexdigest()
