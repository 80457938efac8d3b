"""What a roster's `role` and `section` columns say: who teaches, and whom."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from grader.platforms.sheet import Row, Table, heading
from grader.words import name_and_id

RosterRole = Literal["student", "assistant", "instructor", "guest"]
_SPELLINGS: dict[RosterRole, str] = {
    "student": "student learner participant auditor audit waitlist waitliststudent",
    "assistant": "assistant ta teachingassistant teacherassistant courseassistant headta gsi gta uta "
    "grader marker reader tutor demonstrator noneditingteacher staff",
    "instructor": "instructor teacher editingteacher lecturer professor coordinator",
    "guest": "guest observer designer coursebuilder manager",
}
_ROLES = {word: role for role, words in _SPELLINGS.items() for word in words.split()}
_EVERY_SECTION = ("all", "*", "all sections")
_LIST_WORDS = re.compile(r"\s*(?:,\s*and\s|\sand\s|[,&/+])\s*")


class StaffMember(NamedTuple):
    id: str
    name: str
    is_instructor: bool
    sections: tuple[str, ...] | None  # None for the whole class

    @property
    def label(self) -> str:
        return name_and_id(self.name, self.id)


def roles_of(table: Table, rows: list[Row]) -> dict[int, RosterRole]:
    """By line. A `role` column that holds no course role at all is about something else, such as teamwork."""
    roles = {row.line: _role(row["role"]) for row in rows}
    unknown = next((row for row in rows if row["role"] and not roles[row.line]), None)
    if unknown and any(roles.values()):
        raise table.fault(unknown, f"{unknown['role']!r} is no role. Write student, assistant or instructor.")
    return {line: role or "student" for line, role in roles.items()}


def _role(cell: str) -> RosterRole | None:
    word = heading(cell).removesuffix("enrollment")  # Canvas writes TaEnrollment
    return _ROLES.get(word) or _ROLES.get(word.removesuffix("s"))


def section_key(name: str) -> str:
    """Equal for two spellings of one section. A spreadsheet turns 01 into 1."""
    return re.sub(r"\b0+(?=\d)", "", " ".join(name.casefold().split()))


class SectionNames:
    """The sections that students are in, each under its first spelling."""

    def __init__(self, students_cells: Iterable[str], joins_with_and: bool) -> None:
        self._joins_with_and = joins_with_and
        self._known: dict[str, str] = {}
        for cell in students_cells:
            for name in self._listed(cell):
                self._known.setdefault(section_key(name), name)

    def in_cells(self, cells: Iterable[str]) -> tuple[str, ...]:
        names = (part for cell in cells for name in self._listed(cell) for part in _split(name, self._known))
        return tuple(dict.fromkeys(self._known.get(section_key(name), name) for name in names))

    def of_assistant(self, cells: list[str]) -> tuple[str, ...] | None:
        if any(section_key(cell) in _EVERY_SECTION for cell in cells) or not (self._known or any(cells)):
            return None
        return self.in_cells(cells)

    def _listed(self, cell: str) -> list[str]:
        # Canvas writes "A and B", and "A, B, and C".
        is_list = self._joins_with_and and " and " in cell
        separator = (r";|, and |, " if ", and " in cell else ";| and ") if is_list else ";"
        return [name for part in re.split(separator, cell) if (name := " ".join(part.split()))]


def _split(name: str, known: Mapping[str, str]) -> list[str]:
    """A comma parts two sections only if both exist: "Mon, 10am" and "Mon, 2pm" must not share one called Mon."""
    parts = _LIST_WORDS.split(name)
    return parts if all(section_key(part) in known for part in parts) else [name]
