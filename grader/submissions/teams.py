"""Who works together on each exercise, by the roster's `group` column or the one that an assignment names."""

from functools import cached_property

from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.platforms.sheet import heading, tidy
from grader.submissions.people import words
from grader.submissions.roster import Roster, Student

# What people and platforms type for someone who works alone. Read as a name, it would make them all one team.
_NO_TEAM = {words(text) for text in ("", "none", "n/a", "na", "nan", "null", "no group", "no team", "not in a group")}
_NO_TEAM |= {words(text) for text in ("default group", "unassigned", "tbd", "tba", "solo", "alone", "individual", "0")}


class Teams:
    def __init__(self, course: Course, roster: Roster | None) -> None:
        self._course, self._roster = course, roster
        self._members: dict[int, dict[tuple[str, ...], list[Student]]] = {}

    def name(self, exercise: Exercise, student: Student) -> str:
        """Of the student's team on this exercise; "" if they work alone."""
        column = self._column(exercise)
        return "" if column is None else self._cell(student, column)

    def members(self, exercise: Exercise, student: Student) -> list[Student]:
        """The student's whole team, or only the student."""
        column, name = self._column(exercise), self.name(exercise, student)
        if column is None or not name or self._roster is None:
            return [student]
        if column not in self._members:
            teams: dict[tuple[str, ...], list[Student]] = {}
            for listed in self._roster.rows:
                teams.setdefault(team_key(self._cell(listed, column)), []).append(listed)
            self._members[column] = teams
        return self._members[column][team_key(name)]

    def names(self, student: Student) -> list[str]:
        """Of each team that the student is in, for any assignment: a folder may bear any of them."""
        return [name for column in self._columns if (name := self._cell(student, column))]

    @cached_property
    def _columns(self) -> list[int]:
        named: list[bool | str] = [one.teams for one in self._course.assignments if isinstance(one.teams, str)]
        return sorted({at for teams in [True, *named] if (at := self._find(teams)) is not None})

    def _column(self, exercise: Exercise) -> int | None:
        assignment = next((one for one in self._course.assignments if exercise.id in one.exercises), None)
        if exercise.has_answer_sheet or (assignment and not assignment.teams):
            return None
        column = self._find(assignment.teams if assignment else True)
        if column is None and assignment and isinstance(assignment.teams, str):
            where = f"{self._roster.name} has no such column. Add it" if self._roster else "Give a --roster that has it"
            raise UserError(f"The teams of {assignment.id} are in the column {assignment.teams!r}. {where}.")
        return column

    def _find(self, teams: bool | str) -> int | None:
        if self._roster is None:
            return None
        table = self._roster.table
        if not isinstance(teams, str):
            return table.columns.get("group")
        return next((at for at, title in enumerate(table.header) if heading(title) == heading(teams)), None)

    def _cell(self, student: Student, column: int) -> str:
        assert self._roster
        name = tidy(self._roster.rows[student].cells[column])
        return "" if words(name) in _NO_TEAM else name


def team_key(name: str) -> tuple[str, ...]:
    """Alike for `Team 1` and `team_1`, but not for `1-2` and `2-1`."""
    return tuple("".join(c if c.isalnum() else " " for c in tidy(name).casefold()).split()) or (name,)
