"""Brightspace: an assignment's zip, and the export of grades."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from grader.platforms.dates import written_time
from grader.platforms.interface import Filling, Label, Platform
from grader.platforms.sheet import GradeColumn, Row, Table, as_text

_DASH = r"(?: - |- | -)"  # sites differ in its spaces; a hyphen in a name has none
_NAME = re.compile(
    rf"(?P<id>\d+)-\d+{_DASH}(?P<sender>.+?){_DASH}"
    rf"(?P<time>[^-]*?\d{{4}}(?:-\d\d-\d\d)?,?\s\d\d?\s?[:_h]?\s?\d\d[^-]*?)(?:{_DASH}(?P<file>.+))?"
)


class Brightspace(Platform):
    name = "brightspace"
    id_kind = "internal"
    own_files = ("index.html",)
    headings = {"end_of_line": ["End-of-Line Indicator"]}
    id_columns = ("org_id", "username")
    where_to_download = "Grades, Enter Grades, Export"
    grade_header = r"(?P<title>.*)[ _]Points[ _]Grade(?:[ _]<(?:.*Max ?Points: ?(?P<maximum>[\d.,]*))?.*>)?"
    new_header = "{title} Points Grade"

    def read_name(self, name: str) -> Label | None:
        if not (match := _NAME.fullmatch(name)):
            return None
        # Beside the name there may be a student number, a username or a group.
        *others, person = sorted(re.split(_DASH, match["sender"]), key=_looks_like_a_name)
        time = match["time"]
        return Label(match["id"], person, match["file"] or "", time, written_time(time), aliases=tuple(others))

    def read_names(self, names: Sequence[str], text_of: Callable[[str], str]) -> dict[str, Label]:
        """Two names under one number are two people, perhaps of one group."""
        labels = super().read_names(names, text_of)
        people = Counter(id for id, _ in {(label.id, label.name) for label in labels.values()})
        return {
            name: label._replace(id=f"{label.id} {label.name}") if people[label.id] > 1 else label
            for name, label in labels.items()
        }

    def wrote(self, table: Table) -> bool:
        return "end_of_line" in table.columns and bool(table.columns.keys() & set(self.id_columns))

    def value(self, row: Row, column: str) -> str:
        return row[column].removeprefix("#")

    def upload(self, table: Table, columns: Sequence[GradeColumn], filling: Filling) -> list[list[str]]:
        fields = [field for field in self.id_columns if field in table.columns]
        header = [table.header[table.columns[field]] for field in fields]
        rows = [
            [*(f"#{self.value(row, field)}" for field in fields), *map(as_text, grades), "#"] for row, grades in filling
        ]
        return [[*header, *(as_text(column.header) for column in columns), "End-of-Line Indicator"], *rows]


def _looks_like_a_name(text: str) -> tuple[bool, bool]:
    return not any(map(str.isdigit, text)), " " in text
