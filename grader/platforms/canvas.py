"""Canvas: the zip of an assignment or a quiz, the gradebook export, and re-uploaded submissions as feedback."""

import re
from collections.abc import Sequence

from grader.platforms.interface import Filling, Label, Platform, with_grades
from grader.platforms.sheet import GradeColumn, Row, Table, heading, write_points

_LATE = r"(?P<late>(?:LATE|late)_)?"
_WORK = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"{_LATE}(?P<name>)anon_(?P<id>[A-Za-z0-9]{{5}}){_WORK}")
_NAMED = re.compile(rf"(?P<name>[^.]*?)_{_LATE}(?P<id>\d+){_WORK}")
# Canvas closes up `_1_` inside a name, but leaves the `_1` that ends `Team_1`.
_ENDS_IN_A_NUMBER = re.compile(rf"(?P<name>[^._]*(?:_(?!\d+_)[^._]*)*_(?P<number>\d+))_{_LATE}(?P<id>\d+){_WORK}")
_QUIZ = re.compile(r"(?!.*_\d+_\d+_question_)(?P<name>[^.]*?)(?P<id>\d{1,20})_question_\d+_\d+_(?P<file>.+)")
_TEST_STUDENT = ("Student, Test", "Test Student")
# Canvas reads these by position, so this is also their order.
_IDENTITY = "student lastname firstname id sisuserid sisloginid integrationid rootaccount section"


class Canvas(Platform):
    name = "canvas"
    id_kind = "user"
    has_full_names = False
    team_id = "member"
    headings = {"section": []}
    id_columns = ("id",)
    where_to_download = "Grades, Export"
    grade_header = r"(?P<title>.*?) ?\(\d+\)"
    new_header = "{title}"
    excused = "EX"
    takes_feedback = True

    def read_name(self, name: str) -> Label | None:
        readings = _quiz_readings(name) or _assignment_readings(name)
        return readings[0]._replace(other_readings=tuple(readings[1:])) if readings else None

    def made(self, files: Sequence[str], folders: Sequence[str]) -> bool:
        # Canvas makes no folders, and one named `lab_1_2_ada` is a student's own.
        return sum(bool(self.read_name(name)) for name in files) >= max(1, len(folders))

    def wrote(self, table: Table) -> bool:
        has = table.columns.keys()
        return {"id", "section"} <= has and ("student" in has or {"first", "last", "sis_login"} <= has)

    def is_student(self, row: Row, id: str, name: str) -> bool:
        return bool(id) and (name not in _TEST_STUDENT or bool(row["sis_id"]))

    def grade_columns(self, table: Table) -> list[GradeColumn]:
        columns = super().grade_columns(table)
        # The row of maximums. Its label may be translated, but no other row has a label and no id.
        points = next((row.cells for row in table.rows if not row["id"] and (row["student"] or row["last"])), None)
        if points:
            columns = [column._replace(stated_maximum=points[column.position or 0].strip()) for column in columns]
        return [column for column in columns if column.stated_maximum != "(read only)"]

    def upload(self, table: Table, columns: Sequence[GradeColumn], filling: Filling) -> list[list[str]]:
        positions = {heading(header): at for at, header in enumerate(table.header)}
        kept = [positions[name] for name in _IDENTITY.split() if name in positions]
        rows = with_grades(table, kept, columns, filling)
        if any(column.maximum for column in columns):
            maximums = [write_points(column.maximum) if column.maximum is not None else "" for column in columns]
            rows.insert(1, ["    Points Possible", *[""] * (len(kept) - 1), *maximums])
        return rows

    def delivers(self, feedback_name: str, row: Row | None) -> bool:
        return feedback_name.endswith("_feedback.html")


def _assignment_readings(name: str) -> list[Label]:
    """The likeliest first. `a_1_2_3_x.py` is group a_1's `x.py`, or user 1's `3_x.py`."""
    if anonymous := _ANONYMOUS.fullmatch(name):
        return [_label(anonymous)._replace(feedback_name="")]
    if not (named := _NAMED.fullmatch(name)):
        return []
    team = _ENDS_IN_A_NUMBER.fullmatch(name)
    if not team or team.start("id") == named.start("id"):
        return [_label(named)]
    # People number their teams and files with fewer digits than Canvas numbers its uploads.
    is_team = team["entry"] or len(team["number"]) < min(4, len(team["attachment"]))
    return [_label(team), _label(named)] if is_team else [_label(named), _label(team)]


def _label(match: re.Match[str]) -> Label:
    # Canvas takes the first two numbers between underscores as the user and the attachment.
    feedback = f"student_{match['id']}_{match['attachment']}_feedback.html" if match["attachment"] else ""
    file = match["file"] or match["entry"]
    return Label(match["id"], match["name"], file, late=bool(match["late"]), feedback_name=feedback)


def _quiz_readings(name: str) -> list[Label]:
    """Nothing parts the name from the user's id, and the name may end in digits of its own."""
    if not (match := _QUIZ.fullmatch(name)):
        return []
    person, digits = match["name"].replace("_", " "), match["id"]
    return [Label(digits[at:], person + digits[:at], match["file"], from_quiz=True) for at in range(len(digits))]
