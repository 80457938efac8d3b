"""Fill in one assignment's column of the roster that was downloaded from a course platform."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.errors import UserError
from grader.platforms import PLATFORMS
from grader.platforms.sheet import GradeColumn, heading, read_points, write_points
from grader.submissions.people import is_someone_else
from grader.submissions.roster import Roster, Student
from grader.words import a_few

_MOST_LISTED = 20


class SheetGrade(NamedTuple):
    score: float | None  # None while it is held back
    max_score: float
    excused: bool = False
    name: str = ""  # the student's, in the gradebook


class Filled(NamedTuple):
    text: str
    column: str
    notes: list[str]  # for the instructor
    students: set[str]  # whose rows were filled, by their ids in the gradebook


def fill_roster(
    roster: Roster,
    platform: str,
    grades: Mapping[str, SheetGrade],
    *,
    title: str,
    also_called: Sequence[str] = (),
    column: str | None = None,
) -> Filled:
    """A CSV file to upload. Students with no grade to give are left out, since a blank can erase one."""
    site = PLATFORMS[platform]
    if roster.platform is not site:
        raise UserError(
            f"{roster.name} was not downloaded from {platform.title()}, so it lacks the ids that an upload "
            f"needs. Download the roster there ({site.where_to_download}) and give it as --roster."
        )
    target = _choose_column(roster, [title, *also_called], column)
    ids, notes = _by_student(roster, grades)
    by_student = {student: grades[id] for student, id in ids.items()}
    cells = {}
    for student, grade in by_student.items():
        if grade.excused and site.excused:
            cells[student] = site.excused
        elif grade.score is not None and not grade.excused:
            maximum = site.maximum(roster.table, roster.rows[student], target)
            cells[student] = _scaled(grade.score, grade.max_score, maximum)
    notes += _remarks(roster, target, by_student, cells)
    text = io.StringIO()
    filling = [(roster.rows[student], cell) for student, cell in cells.items()]
    csv.writer(text, quoting=site.quoting).writerows(site.upload(roster.table, target, filling))
    return Filled(text.getvalue(), target.header, notes, {ids[student] for student in cells})


def _choose_column(roster: Roster, titles: Sequence[str], named: str | None) -> GradeColumn:
    """The column that the user named, else the one with the first of `titles` that any has."""
    platform = roster.platform
    columns = platform.grade_columns(roster.table)
    titles = [named] if named else titles
    if not columns and platform.new_header:
        return GradeColumn(platform.new_header.format(title=titles[0]), titles[0])
    if not columns:
        raise UserError(f"{roster.name} has no column for grades. Add one on the platform, and download it again.")
    by_title = ([c for c in columns if heading(title) in map(heading, (c.title, c.header))] for title in titles)
    fitting = next(filter(None, by_title), [])
    if not fitting and not named and len(columns) == 1 and (platform.is_per_assignment or _is_empty(roster, *columns)):
        fitting = columns
    if len(fitting) != 1:
        headers = "".join(f"\n  {column.header}" for column in fitting or columns)
        raise UserError(f"Which column of {roster.name} is for {titles[0]!r}? Name one with --column:{headers}")
    [column] = fitting
    if column.maximum is None and column.stated_maximum is not None:
        raise UserError(
            f"{roster.name}: the maximum for {column.title!r} is {column.stated_maximum!r}, not a number. "
            "Set it on the platform, and download the roster again."
        )
    return column


def _is_empty(roster: Roster, column: GradeColumn) -> bool:
    """A column that holds grades may be another assignment's, so it is filled only when named."""
    return all(read_points(row.cells[column.position or 0]) is None for row in roster.rows.values())


def _by_student(roster: Roster, grades: Mapping[str, SheetGrade]) -> tuple[dict[Student, str], list[str]]:
    found: dict[Student, str] = {}
    strangers, mismatched = [], []
    for id, grade in grades.items():
        student = roster.find(id)
        if student is None or (student.id != id and (student.id in grades or student in found)):
            strangers.append(id)
        elif is_someone_else(grade.name, student.name):  # the same number in another numbering, such as a team's
            mismatched.append(f"{id} ({grade.name} here, {student.name} there)")
        else:
            found[student] = id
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
    return write_points(score)


def _remarks(
    roster: Roster, column: GradeColumn, grades: dict[Student, SheetGrade], cells: dict[Student, str]
) -> list[str]:
    notes = []
    if not column.maximum and not roster.platform.is_per_assignment:
        notes.append(f"{roster.name} gives no maximum for {column.title!r}, so the scores are not scaled.")
    if excused := [s.id for s, grade in grades.items() if grade.excused and s not in cells]:
        notes.append(f"An upload cannot excuse anyone. Do that on the platform for: {a_few(excused, _MOST_LISTED)}.")
    if locked := [student.id for student in cells if roster.platform.is_locked(roster.rows[student])]:
        notes.append(f"The upload will skip locked grades. Unlock them first for: {a_few(locked, _MOST_LISTED)}.")
    if unknown := [student.id for student in roster.rows if student not in grades]:
        notes.append(f"On {roster.name} but not in the gradebook, so left out: {a_few(unknown, _MOST_LISTED)}.")
    return notes
