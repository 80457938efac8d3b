"""The class list, plain or as a course platform exports it."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from grader.errors import UserError
from grader.submissions.table import MAX_BYTES, Row, Table, parse_table
from grader.submissions.tree import file_at

Platform = Literal["canvas", "moodle", "blackboard", "brightspace"]
COLUMNS = {
    "id": ["id"],
    "name": ["name", "full name", "student name", "display name"],
    "student": ["student", "students"],
    "number": [
        "student id",
        "student number",
        "student no",
        "id number",
        "user id",
        "sid",
        "matriculation number",
    ],
    "identifier": ["identifier", "roster identifier"],
    "org_id": ["OrgDefinedId"],
    "sis_id": ["SIS User ID"],
    "sis_login": ["SIS Login ID"],
    "username": ["username", "login", "login id", "netid", "user"],
    "github": ["github username", "github", "github login"],
    "email": ["email", "email address"],
    "platform_id": ["platform id", "canvas id", "moodle id", "brightspace id"],
    "first": ["first name", "given name", "forename", "first"],
    "last": ["last name", "surname", "family name", "last"],
    "section": ["section"],
    "group": ["group", "group name", "team"],
    "status": ["status"],
    "maximum": ["maximum grade"],
    "submitted": ["last modified (submission)"],
    "end_of_line": ["End-of-Line Indicator"],
}
# The columns that name one student, in the order in which a plain roster's id is taken from them.
KEYS = (
    "id",
    "number",
    "identifier",
    "org_id",
    "sis_id",
    "student",
    "username",
    "sis_login",
    "email",
    "github",
)
_ID_COLUMNS: dict[Platform | None, tuple[str, ...]] = {
    "canvas": ("id",),
    "moodle": ("identifier",),
    "blackboard": ("username",),
    "brightspace": ("org_id", "username"),
}
_CANVAS_TEST_STUDENT = ("Student, Test", "Test Student")


class Student(NamedTuple):
    id: str
    name: str


@dataclass(frozen=True)
class Roster:
    name: str  # with `content`, all that `parse_roster` needs to make it again
    content: bytes = field(repr=False)
    platform: Platform | None
    table: Table = field(repr=False)
    rows: dict[Student, Row] = field(repr=False)

    @property
    def students(self) -> list[Student]:
        return list(self.rows)

    def find(self, key: str) -> Student | None:
        """The one student with this id, or else this login, e-mail address or other number."""
        for index, spelling in zip(self._indexes, (key, key.casefold(), key.casefold()), strict=True):
            if found := index.get(spelling):
                return next(iter(found)) if len(found) == 1 else None
        return None

    def value(self, student: Student, column: str) -> str:
        return _value(self.rows[student], column, self.platform)

    @cached_property
    def _indexes(self) -> list[dict[str, set[Student]]]:
        exact, any_case, other = indexes = [dict[str, set[Student]]() for _ in range(3)]
        for student in self.rows:
            exact[student.id] = {student}
            any_case.setdefault(student.id.casefold(), set()).add(student)
            for column in KEYS:
                if column != "student" and (key := self.value(student, column)):
                    other.setdefault(key.casefold(), set()).add(student)
        return indexes


def read_roster(path: Path) -> Roster:
    return parse_roster(file_at(path).read(MAX_BYTES), path.name)


def parse_roster(content: bytes, name: str) -> Roster:
    table = parse_table(content, name, COLUMNS)
    platform = _platform(table)
    id_columns = _ID_COLUMNS.get(platform) or [column for column in KEYS if column in table.columns][:1]
    if not id_columns:
        raise UserError(f"{name} has no column of student ids. Give it a header row such as: id,name")
    rows: dict[Student, Row] = {}
    by_id: dict[str, Student] = {}
    for row in table.rows:
        id = next(filter(None, (_value(row, column, platform) for column in id_columns)), "")
        student = Student(id, _full_name(row, id_columns[0]))
        if platform == "canvas" and (not id or (student.name in _CANVAS_TEST_STUDENT and not row["sis_id"])):
            continue
        if _is_footnote(row, id, table):
            continue
        _refuse_faults(table, row, student)
        if by_id.setdefault(id, student) != student:
            first = rows[by_id[id]].line
            raise table.fault(row, f"the id {id!r} is also on line {first}. Give each student their own.")
        rows.setdefault(student, row)
    if not rows:
        raise UserError(f"{name} lists no students below its header.")
    return Roster(name, content, platform, table, rows)


def _platform(table: Table) -> Platform | None:
    has = table.columns.keys()
    if "end_of_line" in has and has & {"org_id", "username"}:
        return "brightspace"
    if {"id", "section"} <= has and ("student" in has or {"first", "last", "sis_login"} <= has):
        return "canvas"
    if "identifier" in has and has & {"maximum", "submitted"}:
        return "moodle"
    if "username" in has and any(re.search(r"\|\d+\s*$|^Last Access$", cell) for cell in table.header):
        return "blackboard"
    return None


def _value(row: Row, column: str, platform: Platform | None) -> str:
    value = row[column]
    if platform == "brightspace":
        return value.removeprefix("#")
    if platform == "moodle" and column == "identifier":
        return re.sub(r"^\D+", "", value)
    # Two ways to keep a spreadsheet from eating leading zeros, and an id that was saved as a float.
    return re.sub(r"""^="(.*)"$|^'(\d+)$|^(\d+)\.0$""", r"\1\2\3", value)


def _full_name(row: Row, id_column: str) -> str:
    written = row["name"] or (row["student"] if id_column != "student" else "")
    return " ".join((written or f"{row['first']} {row['last']}").split())


def _is_footnote(row: Row, id: str, table: Table) -> bool:
    """A line such as "Total: 31 students", which fills one cell and is no id."""
    filled = [cell.strip() for cell in row.cells if cell.strip()]
    is_total = filled[0].casefold().rstrip(":") in ("total", "count")
    is_alone = len(table.header) > 1 and filled == [id] and row.cells[0].strip() == id
    return is_total or (is_alone and (" " in id or not any(map(str.isalnum, id))))


def _refuse_faults(table: Table, row: Row, student: Student) -> None:
    if not student.id:
        raise table.fault(row, f"{student.name or 'this row'} has no id. Fill it in, or delete the row.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.IGNORECASE):
        raise table.fault(row, f"a spreadsheet has rounded the id to {student.id}. Export the roster again.")
    if any(cell.strip() for cell in row.cells[len(table.header) :]):
        raise table.fault(row, "it has more cells than the header. Put a name that holds a comma in quotes.")
    if any("\n" in cell.strip() and re.search(r"\n.*[,;\t]", cell) for cell in (row["id"], row["name"])):
        raise table.fault(row, "a quote is never closed. Remove it, or add the closing one.")
