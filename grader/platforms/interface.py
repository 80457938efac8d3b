"""The questions that every course platform answers. The defaults describe plain folders and a plain roster."""

import csv
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from grader.platforms.sheet import GradeColumn, Row, Table, as_text

Filling = list[tuple[Row, list[str]]]  # each student's row, and their grade for each column


class Label(NamedTuple):
    """What the name of one file or folder in a download says."""

    id: str  # the platform's own, for the sender
    name: str = ""
    file: str = ""  # the student's name for a file; empty for a folder or a receipt
    attempt: str = ""  # its time, as written
    time: datetime | None = None
    late: bool = False
    feedback_name: str = ""  # under which the platform takes a feedback page back
    aliases: tuple[str, ...] = ()  # what else may name the sender: a login, a student number or a team
    from_quiz: bool = False  # uploaded in the platform's own quiz, which has no teams and no late mark
    other_readings: tuple["Label", ...] = ()  # where only the roster can tell how the name splits


class Standing(NamedTuple):
    """What a grade sheet says of one student's work. Times are on the platform's clock."""

    state: Literal["unknown", "nothing", "draft", "submitted"] = "unknown"
    time: datetime | None = None
    late: bool = False
    due: datetime | None = None
    extension: datetime | None = None


class Platform:
    name = ""

    # The download

    # A sender's id is a login, a user number that rosters list, or a number that the platform keeps to itself.
    id_kind: Literal["login", "user", "internal"] = "login"
    has_full_names = True  # good enough to match by, where the id is of no use
    # Whose id a team's work bears. None: a team's work cannot be told from one member's.
    team_id: Literal["member", "team"] | None = None
    own_files: tuple[str, ...] = ()  # in a download, and nobody's work

    def read_name(self, name: str) -> Label | None:
        return None

    def made(self, files: Sequence[str], folders: Sequence[str]) -> bool:
        """Whether a download with these names at its top is this platform's."""
        return any(map(self.read_name, (*files, *folders)))

    def read_names(self, names: Sequence[str], text_of: Callable[[str], str]) -> dict[str, Label]:
        """For platforms whose names must be read together, or with the help of a file."""
        return {name: label for name in names if (label := self.read_name(name))}

    # The grade sheet, as a roster

    headings: Mapping[str, Sequence[str]] = {}  # its own columns, besides those that any roster may have
    id_columns: tuple[str, ...] = ()
    is_per_assignment = False  # its ids and times hold for one assignment only

    def wrote(self, table: Table) -> bool:
        return False

    def value(self, row: Row, column: str) -> str:
        # Two ways to keep a spreadsheet from eating leading zeros, and an id that was saved as a float.
        return re.sub(r"""^="(.*)"$|^'(\d+)$|^(\d+)\.0$""", r"\1\2\3", row[column])

    def is_student(self, row: Row, id: str, name: str) -> bool:
        return True

    def standing(self, row: Row) -> Standing:
        return Standing()

    # The grade sheet, filled in

    where_to_download = ""
    grade_header = ""  # a pattern with the group `title`, and perhaps `maximum`
    new_header = ""  # for a column that the sheet lacks; empty if an upload cannot add one
    excused = ""  # the cell for an excused student; empty if an upload cannot excuse
    takes_extra_credit = True  # whether a grade may be above its column's maximum
    quoting: Literal[0, 1] = csv.QUOTE_MINIMAL

    def grade_columns(self, table: Table) -> list[GradeColumn]:
        headers = (unicodedata.normalize("NFKC", header).strip() for header in table.header)
        return [
            GradeColumn(table.header[at], match["title"], at, match.groupdict().get("maximum") or None)
            for at, header in enumerate(headers)
            if (match := re.fullmatch(self.grade_header, header, re.IGNORECASE))
        ]

    def maximum(self, table: Table, row: Row, column: GradeColumn) -> float | None:
        return column.maximum

    def is_locked(self, row: Row) -> bool:
        """Whether an upload cannot change this student's grade."""
        return False

    def upload(self, table: Table, columns: Sequence[GradeColumn], filling: Filling) -> list[list[str]]:
        """The rows of the file to upload, header first."""
        raise NotImplementedError

    # The feedback zip

    takes_feedback = False

    def delivers(self, feedback_name: str, row: Row | None) -> bool:
        """Whether a page of this name would reach the student, whose `row` is given if the roster is this sheet."""
        return False


def with_grades(table: Table, kept: Sequence[int], columns: Sequence[GradeColumn], filling: Filling) -> list[list[str]]:
    """The header and each student's row: the `kept` positions, then the grades."""
    rows = [(table.header, [column.header for column in columns]), *((row.cells, grades) for row, grades in filling)]
    return [[*(as_text(cells[at]) for at in kept), *map(as_text, grades)] for cells, grades in rows]
