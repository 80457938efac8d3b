"""Fill in assignments' columns of the roster that was downloaded from a course platform."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.errors import UserError
from grader.platforms import PLATFORMS
from grader.platforms.sheet import GradeColumn, Row, heading, read_points, write_points
from grader.submissions.people import is_someone_else
from grader.submissions.roster import Roster, Student
from grader.words import a_few

_MOST_LISTED = 20


class SheetGrade(NamedTuple):
    score: float | None  # None while it is held back
    max_score: float
    excused: bool = False
    name: str = ""  # the student's, in the gradebook


class SheetColumn(NamedTuple):
    """One assignment's grades, and the names that its column may have, the likeliest first."""

    titles: Sequence[str]
    grades: Mapping[str, SheetGrade]


class Filled(NamedTuple):
    text: str
    columns: list[str]  # their headers; "" for one that the sheet lacks
    notes: list[str]  # for the instructor
    students: list[set[str]]  # for each column, whose cells were filled, by their ids in the gradebook


def fill_roster(roster: Roster, platform: str, columns: Sequence[SheetColumn], named: str | None = None) -> Filled:
    """A CSV file to upload. A blank can erase a grade, so a student with none to give is left out.

    One who has a grade for some of the columns keeps, in the others, what the sheet had.
    """
    site = PLATFORMS[platform]
    if roster.platform is not site:
        raise UserError(
            f"{roster.name} was not downloaded from {platform.title()}, so it lacks the ids that an upload "
            f"needs. Download the roster there ({site.where_to_download}) and give it as --roster."
        )
    targets = (
        [_choose_column(roster, columns[0].titles, named)] if len(columns) == 1 else _match_columns(roster, columns)
    )
    ids, notes = _by_student(roster, columns[0].grades)
    cells: list[dict[Student, str]] = []
    for target, column in zip(targets, columns, strict=True):
        by_student = {student: column.grades[id] for student, id in ids.items()}
        cells.append(_cells(roster, target, by_student) if target else {})
        remarks = _remarks(roster, target, by_student, cells[-1]) if target else []
        notes += remarks if len(columns) == 1 else [f"{column.titles[0]}: {remark}" for remark in remarks]
    if unknown := [student.id for student in roster.rows if student not in ids]:
        notes.append(f"On {roster.name} but not in the gradebook, so left out: {a_few(unknown, _MOST_LISTED)}.")
    filled = [(target, own) for target, own in zip(targets, cells, strict=True) if target and own]
    rows = {student: roster.rows[student] for student in ids if any(student in own for own in cells)}
    filling = [(row, [own.get(s) or _old(row, target) for target, own in filled]) for s, row in rows.items()]
    if any(len(own) < len(rows) for _, own in filled):
        notes.append(f"A cell with no grade to give is as {roster.name} has it, so that file must be a fresh download.")
    text = io.StringIO()
    if filled:
        csv.writer(text, quoting=site.quoting).writerows(site.upload(roster.table, [t for t, _ in filled], filling))
    headers = [target.header if target else "" for target in targets]
    return Filled(text.getvalue(), headers, notes, [{ids[student] for student in own} for own in cells])


def _cells(roster: Roster, column: GradeColumn, grades: dict[Student, SheetGrade]) -> dict[Student, str]:
    site, cells = roster.platform, {}
    for student, grade in grades.items():
        if grade.excused and site.excused:
            cells[student] = site.excused
        elif grade.score is not None and not grade.excused:
            maximum = site.maximum(roster.table, roster.rows[student], column)
            score = grade.score if site.takes_extra_credit or not grade.max_score else min(grade.score, grade.max_score)
            cells[student] = _scaled(score, grade.max_score, maximum)
    return cells


def _old(row: Row, column: GradeColumn) -> str:
    return "" if column.position is None else row.cells[column.position]


def _match_columns(roster: Roster, columns: Sequence[SheetColumn]) -> list[GradeColumn | None]:
    """By name alone. An assignment whose name no column has gets None, unless the sheet has no columns at all."""
    present = roster.platform.grade_columns(roster.table)
    targets = [
        _choose_column(roster, column.titles, None) if not present or _fitting(present, column.titles) else None
        for column in columns
    ]
    takers: dict[GradeColumn, SheetColumn] = {}
    for target, column in zip(targets, columns, strict=True):
        if target and takers.setdefault(target, column) is not column:
            raise UserError(f"Two assignments would fill {target.header!r}. Give each its own `title` in course.yaml.")
    return targets


def _fitting(columns: list[GradeColumn], titles: Sequence[str]) -> list[GradeColumn]:
    by_title = ([c for c in columns if heading(title) in map(heading, (c.title, c.header))] for title in titles)
    return next(filter(None, by_title), [])


def _choose_column(roster: Roster, titles: Sequence[str], named: str | None) -> GradeColumn:
    """The column that the user named, else the one with the first of `titles` that any has."""
    platform = roster.platform
    columns = platform.grade_columns(roster.table)
    titles = [named] if named else titles
    if not columns and platform.new_header:
        return GradeColumn(platform.new_header.format(title=titles[0]), titles[0])
    if not columns:
        raise UserError(f"{roster.name} has no column for grades. Add one on the platform, and download it again.")
    fitting = _fitting(columns, titles)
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
    if above := [s.id for s, grade in grades.items() if s in cells and (grade.score or 0) > grade.max_score]:
        what = "Let the column exceed its maximum" if roster.platform.takes_extra_credit else "It is cut to the maximum"
        notes.append(f"Extra credit takes a grade past full marks. {what} for: {a_few(above, _MOST_LISTED)}.")
    return notes
