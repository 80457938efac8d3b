"""The records that the judge and a child exchange about starting up and loading a file."""

import sys
from typing import Literal, NamedTuple

from msgspec import Struct

from grader.course.model import Limits


class ChildConfig(Struct):
    """All that a child knows before it is confined. It passes through the template, so it holds no code."""

    scratch: str
    work: str
    temp: str
    import_path: list[str]
    limits: Limits
    libraries: list[str]  # all that is preloaded for it
    is_confined: bool = True
    is_shared: bool = False  # it takes further files of the same person's, in the same folders
    is_trial: bool = False  # it only says whether it can do ordinary work, and ends


class Step(NamedTuple):
    """A statement's identity, which is the same in every child."""

    file: str  # a helper's path, or "" for the submission's own source
    number: int


class StatementProblem(NamedTuple):
    kind: Literal["failed", "stopped", "not_reached"]
    file: str
    number: int
    line: int
    name: str = ""  # what the statement would have defined
    text: str = ""
    victims: tuple[str, ...] = ()  # the names asked for that rest on it


class LoadPlan(Struct):
    """What the judge says of a file before it runs."""

    exercise: str
    asked: list[str]  # the names that the checks look up
    is_notebook: bool
    helpers: list[str]  # the student's own modules
    skipped: list[Step]
    cells: list[int] = []  # the line on which each of a notebook's cells starts
    seed: tuple[int, str | None] | None = None  # to set before each cell: the generators, or the variable named
    shares_chance: bool = False  # its global generators run on through the tests, and their states are reported


class RunExtent(Struct):
    """How far to run, and how sparingly. Both positions count statements."""

    until_line: int | None = None  # by default, to where the exercise is checked
    only_needed_from: int = sys.maxsize
    only_definitions_from: int = sys.maxsize
    asked: list[str] | None = None  # the names that are looked up there, if not all of the plan's
