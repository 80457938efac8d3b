"""One student's work on one exercise, ready to grade."""

import hashlib

import msgspec


class Submission(msgspec.Struct):
    source: str  # Python, or a quiz's answer sheet
    name: str  # the file as the student knows it, for feedback
    helpers: dict[str, bytes] = {}  # their other modules and data, by relative POSIX path
    cells: list[tuple[int, int]] = []  # for a notebook: (first line in `source`, cell number), ascending
    notes: list[str] = []  # remarks from reading the file; they join the Result's notes

    def place(self, line: int) -> str:
        """A line of `source`, in the words of the file that the student wrote."""
        for first, cell in reversed(self.cells):
            if first <= line:
                return f"{self.name}, cell {cell}, line {line - first + 1}"
        return f"{self.name}, line {line}"

    def digest(self) -> str:
        return hashlib.sha256(msgspec.msgpack.encode(self, order="deterministic")).hexdigest()
