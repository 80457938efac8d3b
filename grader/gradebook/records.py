"""The gradebook as reports read it: every grade, with its overrides and late arithmetic applied.

Times are aware, and in the course's time zone.
"""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Literal

from msgspec import Struct, field

from grader.course.assignments import Assignment
from grader.course.model import Course, Exercise
from grader.result import Result, tidy
from grader.submissions.submission import Submission
from grader.words import name_and_id, plural

OverrideKind = Literal["score", "extension", "handed_in", "excusal", "acceptance"]
ScoreState = Literal["counted", "dropped", "excused", "not_due", "waiting"]


class Hold(StrEnum):
    """Why a grade is not complete."""

    UNREADABLE = "unreadable"
    NOT_GRADED = "not_graded"
    UNMARKED = "unmarked"
    QUESTION_GONE = "question_gone"
    UNCLEAR_ANSWER = "unclear_answer"
    NO_TIME = "no_time"
    AFTER_ANSWERS = "after_answers"
    BORROWED_SHEET = "borrowed_sheet"

    @property
    def words(self) -> str:
        return _HOLD_WORDS[self]


_HOLD_WORDS = {
    Hold.UNREADABLE: "the work could not be read or found",
    Hold.NOT_GRADED: "not graded",
    Hold.UNMARKED: "a written answer waits for marks",
    Hold.QUESTION_GONE: "the quiz has changed since the sheet was drawn",
    Hold.UNCLEAR_ANSWER: "a quiz answer with no single meaning could be right",
    Hold.NO_TIME: "marked late, with no time",
    Hold.AFTER_ANSWERS: "it came after its author could see the answers",
    Hold.BORROWED_SHEET: "the answer sheet was drawn for someone else",
}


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

    reason: Hold
    evidence: str


class SharedCredit(Struct, kw_only=True):
    """A score for one wrong answer to a task, whoever gives it."""

    exercise: str
    task: str
    evidence: str  # as in TaskResult
    score: float | None  # None takes an earlier credit back
    comment: str
    is_for_everyone: bool  # else for the sections of the assistant who gave it
    by: str
    at: datetime

    def describe(self) -> str:
        given = "credit taken back" if self.score is None else f"credit of {self.score:g}"
        return f"{self.exercise}, {self.task}: {given} for a shared wrong answer"


class Mark(Struct):
    """How a person arrived at the score of an answer."""

    items: list[str]  # the letters of those in the question's rubric
    adjustment: float  # added to what the items give; with no items, the score itself
    comment: str
    marker: str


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
    team: str = ""  # its name, if the work counts for a whole team
    sent_by: str = ""  # the id of the teammate who handed it in
    time: datetime | None = None  # when it counts as handed in: the instructor's word, else `handed_in`
    late: "Lateness | None" = None
    credits: list[SharedCredit] = []  # for shared wrong answers; `result` includes them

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
    mark: Mark | None = None  # for an answer that a person marks

    def describe(self) -> str:
        target = f"{self.exercise}, {self.task}" if self.task else self.exercise
        if self.undo:
            return f"{target}: {self.kind.replace('handed_in', 'hand-in time')} undone"
        if self.kind == "acceptance":
            return f"{target}: work accepted"
        if self.mark:
            items = f", with {', '.join(self.mark.items)}" if self.mark.items else ""
            return f"{target}: marked {self.score:g}{items}{'' if self.by == self.mark.marker else ' (rubric changed)'}"
        if self.time:
            return f"{target}: {'due' if self.kind == 'extension' else 'handed in'} {show_time(self.time)}"
        return f"{target}: excused" if self.score is None else f"{target}: score set to {self.score:g}"


class Lateness(Struct):
    due: datetime  # the student's own, after any extension
    handed_in: datetime | None  # None: marked late, with no time
    days: int | None  # 0 if on time; None while the time is unknown
    percent: float  # of the score earned
    arithmetic: str  # the working, in a sentence or two
    slip_days: int = 0  # those of `days` that cost nothing

    @property
    def label(self) -> str:
        """In a few words; "" if it was on time."""
        if not self.days:
            return "marked late" if self.days is None else ""
        slipped = [plural(self.slip_days, "slip day")] if self.slip_days else []
        cost = [f"{self.percent:g}% off"] if self.percent or not slipped else []
        return ", ".join([f"{plural(self.days, 'day')} late", *slipped, *cost])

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
    scheduled: datetime | None = None  # when it is due for the student's section
    due: datetime | None  # the student's own
    late: Lateness | None  # None unless the course has a late policy and the work has a time or a late mark
    excused: bool
    held: Hold | None
    points: float | None  # what is exported, after any late penalty; None if held, excused or not counted yet
    move: Move | None
    exported: Export | None  # the latest
    counts: bool = True  # False until its assignment is due or handed in
    slip_days: int = 0  # spent by its attempts, whichever of them counts
    slip_days_at_hand: int = 0  # what earlier assignments have left for this one
    why_this_attempt: str = ""  # where a later one does not count

    @property
    def why_held(self) -> str:
        return self.held.words if self.held else ""


class AssignmentScore(Struct, kw_only=True):
    """One student on one assignment, or on an exercise that is in none."""

    id: str
    title: str
    category: str
    exercises: list[str]
    state: ScoreState
    points: float | None  # None unless it is counted or dropped
    max_points: float
    slip_days: int


class CategoryScore(Struct):
    name: str  # "" where the course has no categories, and all is in this one
    weight: float
    drop_lowest: int
    scores: list[AssignmentScore]
    points: float  # of the scores that are counted
    max_points: float

    @property
    def share(self) -> float | None:
        return self.points / self.max_points if self.max_points else None

    @property
    def is_waiting(self) -> bool:
        return any(score.state == "waiting" for score in self.scores)


class TermStanding(Struct):
    """A student's percentage, with each step that leads to it."""

    categories: list[CategoryScore]
    scores: list[AssignmentScore]
    slip_days_left: int

    @property
    def is_weighted(self) -> bool:
        return any(category.name for category in self.categories)

    @property
    def weighed(self) -> list[CategoryScore]:
        """A category in which nothing counts yet is left out, and the others share its weight."""
        return [category for category in self.categories if category.weight and category.max_points]

    @property
    def is_complete(self) -> bool:
        return not any(category.is_waiting for category in self.categories if category.weight)

    @property
    def share_so_far(self) -> float | None:
        """Without the assignments that wait for marks. Extra credit can take it past 1."""
        weight = sum(category.weight for category in self.weighed)
        return sum(one.weight * one.points / one.max_points for one in self.weighed) / weight if weight else None

    @property
    def share(self) -> float | None:
        return self.share_so_far if self.is_complete else None


class StudentRecord(Struct, kw_only=True):
    id: str
    name: str  # "" if unknown
    grades: dict[str, Grade]  # by exercise, in teaching order
    overrides: list[Override]  # the whole history, oldest first
    sections: tuple[str, ...] = ()
    standing: TermStanding = field(default_factory=lambda: TermStanding([], [], 0))

    @property
    def label(self) -> str:
        return name_and_id(self.name, self.id)

    @property
    def excused(self) -> bool:
        """From all that would count."""
        return not self.counted and any(grade.excused for grade in self.grades.values())

    @property
    def counted(self) -> list[Grade]:
        return [grade for grade in self.grades.values() if grade.counts and not grade.excused]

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
        return _sum(grade.points or 0 for grade in self.counted)

    @property
    def max_points(self) -> float:
        """Work that is excused, or does not count yet, is left out."""
        return _sum(grade.result.max_score for grade in self.counted)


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
