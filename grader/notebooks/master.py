"""An instructor's master notebook, in the same terms whichever tool it was written for."""

import re
from typing import Any, Literal

from msgspec import Struct

from grader.source.notebook import text_of

Role = Literal["given", "answer", "test", "ignored"]
FORMAT = 1  # of a Master that is stored as an exercise's public checks


class MasterError(Exception):
    """A fault in one cell of a master. The message gives the cause and the fix."""

    def __init__(self, cell: int, problem: str) -> None:
        super().__init__(f"cell {cell}: {problem}")
        self.problem = problem


class MasterCell(Struct, omit_defaults=True):
    number: int  # in the master, from 1; cells that were split from one cell share it
    kind: str  # "code", "markdown" or "raw"
    source: str  # as the instructor wrote it
    handed_out: str | None  # what students get in its place; None for nothing
    role: Role = "given"
    question: str | None = None
    original: dict[str, Any] = {}  # the cell as it was saved, for its metadata, outputs and attachments
    ids: list[str] = []  # that it may have in a student's notebook
    has_solution: bool = False  # students get other code than the master has
    answers: list[str] = []  # the names that its solution binds or changes
    globals: list[str] = []  # the names that its functions look up when called
    globals_set: list[str] = []  # those that its functions assign
    imports: dict[str, str] = {}  # the names that its solution imports, each with its statement
    sets_on_modules: list[tuple[str, str]] = []  # (module, name), where its solution has `module.name = ...`


class CellTest(Struct, omit_defaults=True):
    cell: int
    source: str
    # How it passes. "doctest": by showing what the master showed. "function": its function returns.
    # "cell": it raises nothing, and a number that it ends in is the points earned.
    style: Literal["doctest", "function", "cell"]
    hidden: bool
    points: float = 0
    public_source: str = ""  # of a hidden test, the part that students see
    printed: str = ""
    shown: str | None = None  # the value of its last line; None if the master was saved without it
    failure_message: str = ""


class MasterQuestion(Struct):
    id: str
    cell: int
    points: float
    manual: bool = False
    all_or_nothing: bool = False
    tests: list[CellTest] = []


class Seed(Struct):
    """Set before every cell: the global generators, or else one variable."""

    value: int
    variable: str | None = None


class Master(Struct):
    tool: Literal["Otter", "nbgrader"]
    cells: list[MasterCell] = []
    questions: list[MasterQuestion] = []
    seed: Seed | None = None
    public_files: list[str] = []  # as the master lists them
    secret_files: list[str] = []
    student_files: list[str] = []  # made or edited by students
    requirements: list[str] | str = []  # packages, or the file that lists them
    templates: str | None = None  # the file of them, if it has AUTOTEST lines
    left_out: list[tuple[int, str]] = []  # (cell, what could not be carried over and why)
    format: int = FORMAT


def inside(name: str) -> str:
    """Where a file from above the master's folder lies once it is imported."""
    return re.sub(r"^(\.\./)+", "", name)


def source_of(cell: dict[str, Any]) -> str:
    return text_of(cell.get("source"))
