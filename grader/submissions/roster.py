"""The class list, plain or as a course platform exports it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader.errors import UserError
from grader.platforms import PLAIN, PLATFORMS
from grader.platforms.interface import Platform, Standing
from grader.platforms.sheet import Row, Table
from grader.submissions.people import words
from grader.submissions.staff import RosterRole, SectionNames, StaffMember, roles_of
from grader.submissions.table import MAX_BYTES, parse_table
from grader.submissions.tree import file_at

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
    "group": ["group", "group name", "team"],
    **{field: headers for platform in PLATFORMS.values() for field, headers in platform.headings.items()},
    "role": ["role", "roles", "course role"],
    "section": ["section", "sections", "section name", "lab section", "discussion section"],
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


class Student(NamedTuple):
    id: str
    name: str


@dataclass(frozen=True)
class Roster:
    name: str  # with `content`, all that `parse_roster` needs to make it again
    content: bytes = field(repr=False)
    platform: Platform
    table: Table = field(repr=False)
    rows: dict[Student, Row] = field(repr=False)  # students only
    staff: list[StaffMember] = field(default_factory=list)
    sections_by_line: dict[int, tuple[str, ...]] = field(default_factory=dict, repr=False)

    @property
    def students(self) -> list[Student]:
        return list(self.rows)

    def find(self, key: str) -> Student | None:
        """The one student with this id, or else this login, e-mail address or other number."""
        for index, spelling in zip(self._indexes, (key, key.casefold(), key.casefold()), strict=True):
            if found := index.get(spelling):
                return next(iter(found)) if len(found) == 1 else None
        return None

    def sections(self, student: Student) -> tuple[str, ...]:
        """Often one, but a student may be in a lecture and a lab. Compare names with `section_key`."""
        return self.sections_by_line.get(self.rows[student].line, ())

    def students_of(self, member: StaffMember) -> list[Student]:
        if member.sections is None:
            return self.students
        return [student for student in self.rows if not set(member.sections).isdisjoint(self.sections(student))]

    def value(self, student: Student, column: str) -> str:
        return self.platform.value(self.rows[student], column)

    def standing(self, student: Student) -> Standing:
        return self.platform.standing(self.rows[student])

    def listed_id(self, student: Student) -> str:
        """The id in the student's row. They may be known by another, from an earlier roster."""
        return _id(self.rows[student], self.platform) if self.platform.is_per_assignment else student.id

    @property
    def earlier_ids(self) -> dict[str, str]:
        """By listed id, where the student is known by another."""
        return {listed: student.id for student in self.rows if (listed := self.listed_id(student)) != student.id}

    def with_ids(self, ids: Mapping[str, str]) -> "Roster":
        rows = {student._replace(id=ids.get(student.id, student.id)): row for student, row in self.rows.items()}
        return replace(self, rows=rows)

    def following(self, earlier: "Roster | None", by_name: bool = False) -> "Roster":
        """Moodle numbers a class anew for each assignment. Its students keep the ids that they had on `earlier`."""
        if earlier is None or not self.platform.is_per_assignment:
            return self
        ids: dict[str, str] = {}
        for column in ("email", "number", "username", "identifier", *["name"] * by_name):
            before, taken = earlier._by_own(column), set(ids.values())
            for key, student in self._by_own(column).items():
                known = before.get(key)
                if known and student.id not in ids and known.id not in taken:
                    addresses = {self.value(student, "email").casefold(), earlier.value(known, "email").casefold()}
                    # Two addresses under one name are two people, unless the number agrees as well.
                    is_same = column == "identifier" and words(student.name) == words(known.name)
                    if is_same or column in ("number", "username") or len(addresses - {""}) < 2:
                        ids[student.id] = known.id
        taken = set(ids.values())
        return self.with_ids({s.id: f"{s.id}-new" for s in self.rows if s.id in taken} | ids)

    def namesakes(self, other: "Roster") -> list[tuple[Student, Student]]:
        """Each student with the one on `other` who has the same address or name, where nobody else does."""
        found: dict[Student, Student] = {}
        for column in ("name", "email"):
            theirs = other._by_own(column)
            found |= {student: theirs[key] for key, student in self._by_own(column).items() if key in theirs}
        return list(found.items())

    def _by_own(self, column: str) -> dict[str, Student]:
        """Students by their value in a column, where nobody shares it."""
        keys = {s: " ".join(words(s.name)) if column == "name" else self.value(s, column).casefold() for s in self.rows}
        counts = Counter(keys.values())
        return {key: student for student, key in keys.items() if key and counts[key] == 1}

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
    platform = next((platform for platform in PLATFORMS.values() if platform.wrote(table)), PLAIN)
    id_columns = platform.id_columns or [column for column in KEYS if column in table.columns][:1]
    if not id_columns:
        raise UserError(f"{name} has no column of student ids. Give it a header row such as: id,name")
    people: dict[Student, list[Row]] = {}  # someone in two sections may have two rows
    by_id: dict[str, Student] = {}
    for row in table.rows:
        id = _id(row, platform) if platform.id_columns else platform.value(row, id_columns[0])
        person = Student(id, _full_name(row, id_columns[0]))
        if not platform.is_student(row, id, person.name) or _is_footnote(row, id, table):
            continue
        _refuse_faults(table, row, person)
        if by_id.setdefault(id, person) != person:
            first = people[by_id[id]][0].line
            raise table.fault(row, f"the id {id!r} is also on line {first}. Give each student their own.")
        people.setdefault(person, []).append(row)
    roles = _roles(table, people)
    rows = {person: own[0] for person, own in people.items() if roles[person] == "student"}
    if not rows:
        raise UserError(f"{name} lists no students below its header.")
    cells = {person: [platform.value(row, "section") for row in own] for person, own in people.items()}
    names = SectionNames((cell for student in rows for cell in cells[student]), platform.name == "canvas")
    staff = [
        StaffMember(*person, role == "instructor", None if role == "instructor" else names.of_assistant(cells[person]))
        for person, role in roles.items()
        if role in ("assistant", "instructor")
    ]
    sections = {row.line: names.in_cells(cells[student]) for student, row in rows.items() if any(cells[student])}
    return Roster(name, content, platform, table, rows, staff, sections)


def _roles(table: Table, people: dict[Student, list[Row]]) -> dict[Student, RosterRole]:
    roles = roles_of(table, [row for own in people.values() for row in own])
    for person, (first, *others) in people.items():
        if other := next((row for row in others if roles[row.line] != roles[first.line]), None):
            raise table.fault(other, f"{person.id} has another role on line {first.line}. Keep one of the two.")
    return {person: roles[own[0].line] for person, own in people.items()}


def _id(row: Row, platform: Platform) -> str:
    return next(filter(None, (platform.value(row, column) for column in platform.id_columns)), "")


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
