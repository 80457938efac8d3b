"""The gradebook as reports read it: every grade, with its overrides and late arithmetic applied.

Times are aware, and in the course's time zone.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from msgspec import Struct

from grader.course.assignments import Assignment
from grader.course.model import Course, Exercise
from grader.result import Result, tidy
from grader.submissions.submission import Submission

OverrideKind = Literal["score", "extension", "handed_in", "excusal", "acceptance"]


class Grading(Struct):
    """One marking of an attempt by the engine, before any override. Each regrade adds another."""

    id: int
    at: datetime
    fingerprint: str  # the suite's version: suite, reference, data, limits, packages and engine
    packages: dict[str, str]
    score: float | None
    max_score: float


class IntegrityFlag(Struct):
    """Why work may not have earned its score."""

    reason: str  # one of those in `integrity.py`
    evidence: str


class Attempt(Struct):
    id: int
    submission: Submission | None  # with helper modules, but no data files; None if unreadable or withdrawn
    digest: str  # of the whole submission
    origin: str  # the download or folder that it came in, or "server"
    received: datetime  # when the grader stored it
    handed_in: datetime | None  # by the platform's clock or the server's
    marked_late: bool  # by the platform
    problem: str  # why it could not be read
    gradings: list[Grading]  # oldest first
    result: Result  # the engine's, before overrides; `not_graded` if unreadable, or until it is first marked
    flag: IntegrityFlag | None = None  # why the instructor must accept it before it counts

    @property
    def is_pending(self) -> bool:
        """Stored, and waiting for its first grading."""
        return bool(self.digest) and not self.gradings


class Override(Struct, kw_only=True):
    """A decision of the instructor's. The latest of its kind and target is the one in force."""

    student: str
    kind: OverrideKind
    exercise: str
    task: str | None = None  # a score without one is for the whole exercise
    score: float | None = None
    time: datetime | None = None  # the new due date, or when the work came in
    undo: bool = False
    reason: str = ""
    by: str = ""
    at: datetime
    attempt: int | None = None  # the one that counted at the time

    def describe(self) -> str:
        target = f"{self.exercise}, {self.task}" if self.task else self.exercise
        if self.undo:
            return f"{target}: {self.kind.replace('handed_in', 'hand-in time')} undone"
        if self.kind == "acceptance":
            return f"{target}: work accepted"
        if self.time:
            return f"{target}: {'due' if self.kind == 'extension' else 'handed in'} {show_time(self.time)}"
        return f"{target}: excused" if self.score is None else f"{target}: score set to {self.score:g}"


class Lateness(Struct):
    due: datetime  # the student's own, after any extension
    handed_in: datetime | None  # None: marked late, with no time
    days: int | None  # 0 if on time; None while the time is unknown
    percent: float  # of the score earned
    arithmetic: str  # the working, in a sentence or two

    def applied_to(self, points: float) -> float:
        return tidy(points * (100 - self.percent) / 100)


class Move(Struct):
    """The latest change of a score, with overrides applied on both sides."""

    before: float
    after: float
    cause: Literal["regrade", "new work"]
    grading: int  # the id of the Grading that moved it


class Export(Struct):
    to: str
    at: datetime
    points: float


class Grade(Struct, kw_only=True):
    """One student on one exercise."""

    exercise: str
    result: Result  # overrides applied, before any late penalty; as in results.json
    attempt: Attempt | None  # the one that counts; None if nothing was handed in
    attempts: list[Attempt]  # oldest first
    overrides: list[Override]  # those in force; StudentRecord.overrides has the history
    due: datetime | None  # the student's own
    late: Lateness | None  # None unless the course has a late policy and the work has a time or a late mark
    excused: bool
    held: str  # why the grade is not complete, or ""
    points: float | None  # what is exported, after any late penalty; None if held or excused
    move: Move | None
    exported: Export | None  # the latest


class StudentRecord(Struct, kw_only=True):
    id: str
    name: str  # "" if unknown
    grades: dict[str, Grade]  # by exercise, in teaching order
    overrides: list[Override]  # the whole history, oldest first

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id

    @property
    def excused(self) -> bool:
        return all(grade.excused for grade in self.grades.values())

    @property
    def held(self) -> bool:
        return any(grade.held for grade in self.grades.values())

    @property
    def handed_in_nothing(self) -> bool:
        return all(grade.attempt is None for grade in self.grades.values())

    @property
    def points(self) -> float | None:
        """The total after late penalties; None if any part is held, or all are excused."""
        if self.held or self.excused:
            return None
        return _sum(grade.points or 0 for grade in self.grades.values())

    @property
    def max_points(self) -> float:
        """Excused exercises are left out."""
        return _sum(grade.result.max_score for grade in self.grades.values() if not grade.excused)


class Item(Struct):
    text: str
    student: str | None = None  # an id in the gradebook
    exercise: str | None = None


class Alert(Struct):
    """One kind of thing that needs the instructor."""

    kind: str  # such as "not_graded", "unreadable", "unmatched", "late_without_time", "nothing_handed_in"
    title: str
    advice: str  # what to do about it
    items: list[Item]  # each text stands alone, and names its student


class Gradebook(Struct, kw_only=True):
    course: Course
    title: str  # the assignment's, else the course's
    exercises: list[Exercise]  # those that count here
    assignments: dict[str, Assignment | None]  # the one that each exercise is graded under
    students: list[StudentRecord]
    alerts: list[Alert]  # most urgent first; none is empty

    def results(self) -> list[Result]:
        return [grade.result for student in self.students for grade in student.grades.values()]


def show_time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M %Z}".rstrip()


def _sum(points: Iterable[float]) -> float:
    return tidy(sum(points))
