"""When a student may hand work in, and when they may see all of its feedback."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.course.times import now
from grader.errors import UserError
from grader.gradebook.grades import GradeRules
from grader.gradebook.schedule import MINUTE, closing_time, on_course_clock
from grader.gradebook.store import Store


class Terms(NamedTuple):
    """One student's terms for one exercise. `accepting` and `full_feedback` never hold together."""

    assignment: Assignment
    opens: datetime | None
    due: datetime | None
    closes: datetime | None  # the first moment at which work is refused
    extended: bool
    has_opened: bool
    accepting: bool
    full_feedback: bool


def served_assignments(course: Course) -> list[Assignment]:
    """Where course.yaml sets none, each exercise is one of its own, with no dates."""
    holders: dict[str, str] = {}
    for assignment in course.assignments:
        for id in assignment.exercises:
            if holders.setdefault(id, assignment.id) != assignment.id:
                raise UserError(
                    f"{course.root / 'course.yaml'}: {id} is in both {holders[id]} and {assignment.id}. "
                    "The server needs one set of dates for each exercise: keep it in one."
                )
    return course.assignments or [
        Assignment(id=exercise.id, title=exercise.title, exercises=[exercise.id]) for exercise in course.exercises
    ]


class Timetable:
    """Asks grades.db each time, since `grader override` may grant an extension while the server runs."""

    def __init__(self, course: Course, store: Store) -> None:
        self._course, self._store = course, store
        self.assignments = served_assignments(course)
        self._by_exercise = {id: one for one in self.assignments for id in one.exercises}

    def terms(self, exercise: str, student: str | None, at: datetime | None = None) -> Terms:
        """With no student, the terms of anyone who has no extension."""
        assignment, at = self._by_exercise[exercise], at or now()
        opens, due = (t and on_course_clock(self._course, t) for t in (assignment.opens, assignment.due))
        extension = self.extensions(exercise, student).get(student) if student else None
        due = extension or due
        closes = due and closing_time(self._course.late, due)
        if released := self.released(assignment):
            # Full feedback gives answers away, so a release ends hand-ins. An extension runs its course.
            ends = max(released, extension + MINUTE) if extension else released
            closes = min(closes or ends, ends)
        has_opened, has_closed = not opens or opens <= at, bool(closes and closes <= at)
        full = has_opened and has_closed and (bool(released) or self._closed_for_all(exercise, at))
        accepting = has_opened and not has_closed
        return Terms(assignment, opens, due, closes, bool(extension), has_opened, accepting, full)

    def extensions(self, exercise: str, student: str | None = None) -> dict[str, datetime]:
        """The due dates of the students who have their own."""
        histories = defaultdict(list)
        for override in self._store.overrides(student):
            if override.exercise == exercise:
                histories[override.student].append(override)
        dates = {id: GradeRules(self._course, None, [], history).due for id, history in histories.items()}
        return {id: on_course_clock(self._course, due) for id, due in dates.items() if due}

    def released(self, assignment: Assignment) -> datetime | None:
        with self._store.reading() as db:
            row = db.execute("SELECT at FROM releases WHERE assignment = ?", [assignment.id]).fetchone()
        return on_course_clock(self._course, datetime.fromisoformat(row[0])) if row else None

    def set_released(self, assignment: Assignment, released: bool) -> None:
        with self._store.writing() as db:
            if released:
                db.execute("INSERT OR IGNORE INTO releases VALUES (?, ?)", (assignment.id, now().isoformat()))
            else:
                db.execute("DELETE FROM releases WHERE assignment = ?", [assignment.id])

    def _closed_for_all(self, exercise: str, at: datetime) -> bool:
        due = self._by_exercise[exercise].due
        if due is None:
            return False
        last = max([on_course_clock(self._course, due), *self.extensions(exercise).values()])
        closes = closing_time(self._course.late, last)
        return closes is not None and closes <= at
