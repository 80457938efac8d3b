"""Moodle: an assignment's zip, its offline grading worksheet, and its zip of feedback files."""

import re
from collections.abc import Sequence

from grader.course.times import now
from grader.platforms.dates import written_time
from grader.platforms.interface import Filling, Label, Platform, Standing, with_grades
from grader.platforms.sheet import GradeColumn, Row, Table, heading, read_points

_NAME = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_EXTENSION = re.compile(r"extension granted until:?(.*?)(?: - |$)")
_GRADED_AT = "Last modified (grade)"
# Online text is the student's own and can be long. Feedback cells would overwrite comments made since the download.
_LEFT_OUT = ("onlinetext", "feedbackcomments")


class Moodle(Platform):
    name = "moodle"
    id_kind = "internal"
    team_id = "team"
    headings = {
        "status": [],
        "maximum": ["maximum grade"],
        "submitted": ["last modified (submission)"],
        "due": ["due date"],
        "can_change": ["grade can be changed"],
    }
    id_columns = ("identifier",)
    is_per_assignment = True
    where_to_download = "the assignment's Download grading worksheet"
    grade_header = r"(?P<title>Grade)"
    takes_extra_credit = False  # it would skip the row
    takes_feedback = True

    def read_name(self, name: str) -> Label | None:
        if not (match := _NAME.fullmatch(name)):
            return None
        sender = match["name"].replace("_", " ")
        # The number is a participant's or a group's, and Moodle reads it back as the same.
        feedback = _feedback_name(sender, match["id"]) if match["id"] else ""
        return Label(match["id"] or sender, sender, match["file"] or "", feedback_name=feedback)

    def wrote(self, table: Table) -> bool:
        return "identifier" in table.columns and bool(table.columns.keys() & {"maximum", "submitted"})

    def value(self, row: Row, column: str) -> str:
        return re.sub(r"^\D+", "", row[column]) if column == "identifier" else super().value(row, column)

    def standing(self, row: Row) -> Standing:
        status = " ".join(row["status"].lower().split())
        extended = _EXTENSION.search(status)
        due, extension = written_time(row["due"]), written_time(extended[1]) if extended else None
        # Without the student's own date a time would be judged by the wrong one. The late mark still holds.
        lacks_date = not extension and (extended or (not due and any(map(str.isdigit, row["due"]))))
        time = None if lacks_date else written_time(row["submitted"])
        standing = Standing("unknown", time, "late" in status.split(), due, extension)
        if status.startswith(("draft", "reopened")):
            return standing._replace(state="draft")
        if status.startswith("submitted"):
            return standing._replace(state="submitted")
        return standing._replace(state="nothing") if status.startswith("no submission") else standing

    def maximum(self, table: Table, row: Row, column: GradeColumn) -> float:
        if (maximum := read_points(row["maximum"])) is None:
            raise table.fault(row, "Maximum Grade is not a number. Set the grade's type to Point in Moodle.")
        return maximum

    def is_locked(self, row: Row) -> bool:
        return row["can_change"].lower() == "no"

    def upload(self, table: Table, columns: Sequence[GradeColumn], filling: Filling) -> list[list[str]]:
        left_out = (*_LEFT_OUT, heading(_GRADED_AT))
        kept = [at for at, header in enumerate(table.header) if heading(header) not in left_out]
        [column] = columns
        at = kept.index(column.position or 0)
        # Moodle skips a row that is dated before its grade last changed, as an earlier upload changes it.
        dates = [_GRADED_AT, *[now().isoformat(timespec="seconds")] * len(filling)]
        rows = zip(with_grades(table, kept, columns, filling), dates, strict=True)
        return [[*row[:at], row[-1], *row[at + 1 : -1], date] for row, date in rows]

    def delivers(self, feedback_name: str, row: Row | None) -> bool:
        # On a team assignment, a member's own number would be read as some group's.
        is_team_work = row is not None and "group" in row.columns
        if row and is_team_work and feedback_name == _feedback_name(row["name"], self.value(row, "identifier")):
            return False
        return feedback_name.endswith("/feedback.html")


def _feedback_name(name: str, number: str) -> str:
    # Moodle splits this at underscores. The last one suits versions both before and after 4.1.
    plain = " ".join(re.findall(r"[^\W_]+", name)) or "Participant"
    return f"{plain}_{number}_assignsubmission_file_/feedback.html"
