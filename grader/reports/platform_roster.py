"""Fill in one assignment's column of the roster that was downloaded from a course platform."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from grader.errors import UserError
from grader.gradebook.records import a_few
from grader.reports.platform_columns import Column, choose_column, maximum_for
from grader.submissions.matching import is_someone_else
from grader.submissions.roster import Platform, Roster, Student
from grader.submissions.table import heading

_MOST_LISTED = 20
_WHERE_TO_DOWNLOAD = {
    "canvas": "Grades, Export",
    "moodle": "the assignment's Download grading worksheet",
    "blackboard": "Grade Center, Work Offline, Download",
    "brightspace": "Grades, Enter Grades, Export",
}
# Canvas reads these by position, so this is also their order.
_CANVAS_IDENTITY = "student lastname firstname id sisuserid sisloginid integrationid rootaccount section"


class Grade(NamedTuple):
    score: float | None  # None while it is held back
    max_score: float
    excused: bool = False
    name: str = ""  # the student's, in the gradebook


class Filled(NamedTuple):
    text: str
    column: str
    notes: list[str]  # for the instructor


def fill_roster(
    roster: Roster,
    platform: str,
    grades: Mapping[str, Grade],
    *,
    title: str,
    also_called: Sequence[str] = (),
    column: str | None = None,
) -> Filled:
    """A CSV file to upload. Students with no grade to give are left out, since a blank can erase one."""
    if roster.platform is None or roster.platform != platform:
        raise UserError(
            f"{roster.name} was not downloaded from {platform.title()}, so it lacks the ids that an upload "
            f"needs. Download the roster there ({_WHERE_TO_DOWNLOAD[platform]}) and give it as --roster."
        )
    target = choose_column(roster, roster.platform, [title, *also_called], column)
    by_student, notes = _by_student(roster, grades)
    cells = {}
    for student, grade in by_student.items():
        if grade.excused and platform == "canvas":
            cells[student] = "EX"
        elif grade.score is not None and not grade.excused:
            cells[student] = _scaled(grade.score, grade.max_score, maximum_for(roster, student, target))
    notes += _remarks(roster, target, by_student, cells)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL) if platform == "blackboard" else csv.writer(text)
    writer.writerows(_LAYOUTS[roster.platform](roster, target, cells))
    return Filled(text.getvalue(), target.header, notes)


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    is_harmless = re.fullmatch(r"-|[-+]?\d+([.,]\d+)?", cell.strip())
    return f"'{cell}" if re.match(r"\s*[-=+@]|[\t\r]", cell) and not is_harmless else cell


def _by_student(roster: Roster, grades: Mapping[str, Grade]) -> tuple[dict[Student, Grade], list[str]]:
    found: dict[Student, Grade] = {}
    strangers, mismatched = [], []
    for id, grade in grades.items():
        student = roster.find(id)
        if student is None or (student.id != id and (student.id in grades or student in found)):
            strangers.append(id)
        elif is_someone_else(grade.name, student):  # the same number in another numbering, such as a team's
            mismatched.append(f"{id} ({grade.name} here, {student.name} there)")
        else:
            found[student] = grade
    notes = [f"Not on {roster.name}, so left out: {a_few(strangers, _MOST_LISTED)}."] if strangers else []
    if mismatched:
        left_out = f"Left out, as {roster.name} gives their id to someone else: {a_few(mismatched, _MOST_LISTED)}."
        notes.append(f"{left_out} Grade again with it as the roster.")
    return {student: found[student] for student in roster.rows if student in found}, notes


def _scaled(score: float, out_of: float, maximum: float | None) -> str:
    if maximum and out_of:
        # Rounding must not lift full marks past the maximum: Moodle would skip the row.
        score = maximum if score == out_of else round(score / out_of * maximum, 2)
    else:
        score = round(score, 2)
    return f"{score:.5f}".rstrip("0").rstrip(".")


def _remarks(roster: Roster, column: Column, grades: dict[Student, Grade], cells: dict[Student, str]) -> list[str]:
    notes = []
    if not column.maximum and roster.platform != "moodle":
        notes.append(f"{roster.name} gives no maximum for {column.title!r}, so the scores are not scaled.")
    if excused := [s.id for s, grade in grades.items() if grade.excused and s not in cells]:
        notes.append(f"An upload cannot excuse anyone. Do that on the platform for: {a_few(excused, _MOST_LISTED)}.")
    if unknown := [student.id for student in roster.rows if student not in grades]:
        notes.append(f"On {roster.name} but not in the gradebook, so left out: {a_few(unknown, _MOST_LISTED)}.")
    return notes


def _rows(roster: Roster, kept: list[int], column: Column, cells: dict[Student, str]) -> list[list[str]]:
    """The header and each student's row: the `kept` positions, then the grade."""
    rows = [
        (roster.table.header, column.header),
        *((roster.rows[s].cells, cell) for s, cell in cells.items()),
    ]
    return [[*(as_text(row[at]) for at in kept), as_text(cell)] for row, cell in rows]


def _canvas(roster: Roster, column: Column, cells: dict[Student, str]) -> list[list[str]]:
    positions = {heading(header): at for at, header in enumerate(roster.table.header)}
    kept = [positions[name] for name in _CANVAS_IDENTITY.split() if name in positions]
    rows = _rows(roster, kept, column, cells)
    if column.maximum:
        rows.insert(1, ["    Points Possible", *[""] * (len(kept) - 1), _scaled(1, 1, column.maximum)])
    return rows


def _moodle(roster: Roster, column: Column, cells: dict[Student, str]) -> list[list[str]]:
    # Online text is left out, as it is the student's own and can be long. So is the feedback column,
    # whose cells would overwrite comments that were made since the download.
    dropped = ("onlinetext", "feedbackcomments")
    kept = [at for at, header in enumerate(roster.table.header) if heading(header) not in dropped]
    grade = kept.index(column.position or 0)
    return [[*row[:grade], row[-1], *row[grade + 1 : -1]] for row in _rows(roster, kept, column, cells)]


def _blackboard(roster: Roster, column: Column, cells: dict[Student, str]) -> list[list[str]]:
    found = roster.table.columns
    kept = sorted(found[field] for field in ("last", "first", "username", "number") if field in found)
    return _rows(roster, kept, column, cells)


def _brightspace(roster: Roster, column: Column, cells: dict[Student, str]) -> list[list[str]]:
    fields = [field for field in ("org_id", "username") if field in roster.table.columns]
    header = [roster.table.header[roster.table.columns[field]] for field in fields]
    rows = [[*(f"#{roster.value(s, field)}" for field in fields), cell, "#"] for s, cell in cells.items()]
    return [[*header, as_text(column.header), "End-of-Line Indicator"], *rows]


_LAYOUTS: dict[Platform, Callable[[Roster, Column, dict[Student, str]], list[list[str]]]] = {
    "canvas": _canvas,
    "moodle": _moodle,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
}
