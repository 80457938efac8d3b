"""Find an assignment's column, and its maximum, in a roster from a course platform."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from grader.errors import UserError
from grader.submissions.roster import Platform, Roster, Student
from grader.submissions.table import heading

_GRADE_HEADERS = {
    "canvas": r"(?P<title>.*?) ?\(\d+\)",
    "moodle": r"(?P<title>Grade)",
    "blackboard": r"(?P<title>.*?)(?: \[[^:\]]*: *(?P<maximum>[^\s\]]*)[^\]]*\])? ?\|\d+",
    "brightspace": r"(?P<title>.*)[ _]Points[ _]Grade(?:[ _]<(?:.*Max ?Points: ?(?P<maximum>[\d.,]*))?.*>)?",
}
_CALCULATED = re.compile(r"\[Total Pts: up to |^(Weighted )?Total \[", re.IGNORECASE)


class Column(NamedTuple):
    header: str
    title: str
    position: int | None = None  # None for a new one
    stated_maximum: str = ""

    @property
    def maximum(self) -> float | None:
        return _number(self.stated_maximum)


def choose_column(roster: Roster, platform: Platform, titles: Sequence[str], named: str | None) -> Column:
    """The column that the user named, else the one with the first of `titles` that any has."""
    columns = _grade_columns(roster, platform)
    titles = [named] if named else titles
    if not columns and platform in ("canvas", "brightspace"):
        return Column(f"{titles[0]} Points Grade" if platform == "brightspace" else titles[0], titles[0])
    if not columns:
        raise UserError(f"{roster.name} has no column for grades. Add one on the platform, and download it again.")
    by_title = ([c for c in columns if heading(title) in map(heading, (c.title, c.header))] for title in titles)
    fitting = next(filter(None, by_title), [])
    if not fitting and not named and len(columns) == 1 and (platform == "moodle" or _is_empty(roster, columns[0])):
        fitting = columns
    if len(fitting) != 1:
        headers = "".join(f"\n  {column.header}" for column in fitting or columns)
        raise UserError(f"Which column of {roster.name} is for {titles[0]!r}? Name one with --column:{headers}")
    [column] = fitting
    if column.maximum is None and (column.stated_maximum or _points_possible(roster)):
        raise UserError(
            f"{roster.name}: the maximum for {column.title!r} is {column.stated_maximum!r}, not a number. "
            "Set it on the platform, and download the roster again."
        )
    return column


def maximum_for(roster: Roster, student: Student, column: Column) -> float | None:
    if roster.platform != "moodle":
        return column.maximum
    row = roster.rows[student]
    if (maximum := _number(row["maximum"])) is None:
        raise roster.table.fault(row, "Maximum Grade is not a number. Set the grade's type to Point in Moodle.")
    return maximum


def _grade_columns(roster: Roster, platform: Platform) -> list[Column]:
    points = _points_possible(roster)
    columns = []
    for position, header in enumerate(roster.table.header):
        plain = unicodedata.normalize("NFKC", header).strip()
        if (match := re.fullmatch(_GRADE_HEADERS[platform], plain, re.IGNORECASE)) is None:
            continue
        stated = points[position].strip() if points else match.groupdict().get("maximum") or ""
        if not _CALCULATED.search(plain) and stated != "(read only)":
            columns.append(Column(header, match["title"], position, stated))
    return columns


def _is_empty(roster: Roster, column: Column) -> bool:
    """A column that holds grades may be another assignment's, so it is filled only when named."""
    return all(_number(row.cells[column.position or 0]) is None for row in roster.rows.values())


def _points_possible(roster: Roster) -> list[str]:
    """Canvas's row of maximums. Its label may be translated, but no other row has a label and no id."""
    rows = roster.table.rows if roster.platform == "canvas" else []
    return next((row.cells for row in rows if not row["id"] and (row["student"] or row["last"])), [])


def _number(text: str) -> float | None:
    """A platform's 1,000.00, 1.000,00, 10,5 or 10.5. None of them writes three decimals after a comma."""
    text = "".join(text.split())
    if re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", text):
        text = text.replace(",", "")
    elif "," in text:
        text = text.replace(".", "").replace(",", ".")
    return float(text) if re.fullmatch(r"\d+(\.\d+)?([eE][-+]?\d\d?)?", text) else None
