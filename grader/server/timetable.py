"""When a student may hand work in, and when they may see all of its feedback."""

import threading
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from grader.course.assignments import Assignment
from grader.course.load import load_course
from grader.course.model import Course
from grader.course.times import now
from grader.errors import UserError
from grader.gradebook.grades import GradeRules
from grader.gradebook.releases import add_release, note_disclosures, released_at, remove_release
from grader.gradebook.schedule import MINUTE, closing_time, due_date, on_course_clock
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


def _outline(course: Course) -> list[tuple[str, list[str]]]:
    return [(assignment.id, assignment.exercises) for assignment in course.assignments]


class Timetable:
    """Asks grades.db each time, since `grader override` may grant an extension while the server runs."""

    def __init__(self, course: Course, store: Store) -> None:
        self._course, self._store = course, store
        self.assignments = served_assignments(course)
        self._by_exercise = {id: one for one in self.assignments for id in one.exercises}
        self._file = course.root / "course.yaml"
        self._edited: datetime | None = None  # when the file that was last read had been saved
        self._following = threading.Lock()

    def follow_course_file(self) -> None:
        """Take up edited dates at once: else answers would open at a due date that the instructor has put off."""
        if not self._course.assignments or (edited := self._last_edit()) == self._edited:
            return
        with self._following:
            if edited == self._edited:
                return
            with suppress(UserError):  # a broken file changes nothing, and the Class page asks for a restart
                new, old = load_course(self._course.root), self._course
                if _outline(new) == _outline(old) and (new.assignments, new.late) != (old.assignments, old.late):
                    self.note_disclosures(edited)
                    old.assignments[:], old.late = new.assignments, new.late
                    self._by_exercise = {id: one for one in self.assignments for id in one.exercises}
            self._edited = edited

    def _last_edit(self) -> datetime | None:
        with suppress(OSError):
            return datetime.fromtimestamp(self._file.stat().st_mtime, UTC)
        return None

    def terms(self, exercise: str, student: str | None, at: datetime | None = None) -> Terms:
        """With no student, the terms of anyone who has no extension."""
        assignment, at = self._by_exercise[exercise], at or now()
        extension = self.extensions(exercise, student).get(student) if student else None
        released = self.released(assignment)
        terms = self._dates(assignment, extension, released, at)
        has_closed = terms.has_opened and not terms.accepting
        return terms._replace(full_feedback=has_closed and (bool(released) or self._closed_for_all(exercise, at)))

    def terms_to_show(self, exercise: str, student: str) -> Terms:
        """For a student's own page: what it is about to show them is put on record first."""
        terms = self.terms(exercise, student)
        if terms.full_feedback:
            note_disclosures(self._store, [(student, exercise)])
        return terms

    def note_disclosures(self, at: datetime | None = None) -> None:
        """Record who can see full feedback. Call it before any change that could reopen an assignment."""
        at, seen = at or now(), []
        for exercise, assignment in self._by_exercise.items():
            released = self.released(assignment)
            if released or self._closed_for_all(exercise, at):
                extensions = self.extensions(exercise)
                for student in self._store.senders(exercise):
                    terms = self._dates(assignment, extensions.get(student), released, at)
                    if terms.has_opened and not terms.accepting:
                        seen.append((student, exercise))
        note_disclosures(self._store, seen)

    def extensions(self, exercise: str, student: str | None = None) -> dict[str, datetime]:
        """The due dates of the students who have their own."""
        histories = defaultdict(list)
        for override in self._store.overrides(student):
            if override.exercise == exercise:
                histories[override.student].append(override)
        dates = {id: GradeRules(self._course, None, [], history).due for id, history in histories.items()}
        return {id: due for id, due in dates.items() if due}

    def released(self, assignment: Assignment) -> datetime | None:
        at = released_at(self._store, assignment.id)
        return at and on_course_clock(self._course, at)

    def set_released(self, assignment: Assignment, released: bool) -> None:
        with self._store.writing():
            if released:
                add_release(self._store, assignment.id)
            self.note_disclosures()
            if not released:
                remove_release(self._store, assignment.id)

    def _dates(
        self, assignment: Assignment, extension: datetime | None, released: datetime | None, at: datetime
    ) -> Terms:
        """All but `full_feedback`, which depends on the rest of the class."""
        opens = assignment.opens and on_course_clock(self._course, assignment.opens)
        due = due_date(self._course, assignment, extension)
        closes = due and closing_time(self._course.late, due)
        if released:
            # Full feedback gives answers away, so a release ends hand-ins. An extension runs its course.
            ends = max(released, extension + MINUTE) if extension else released
            closes = min(closes or ends, ends)
        has_opened = not opens or opens <= at
        accepting = has_opened and not (closes and closes <= at)
        return Terms(assignment, opens, due, closes, bool(extension and extension == due), has_opened, accepting, False)

    def _closed_for_all(self, exercise: str, at: datetime) -> bool:
        due = due_date(self._course, self._by_exercise[exercise])
        closes = due and closing_time(self._course.late, max([due, *self.extensions(exercise).values()]))
        return closes is not None and closes <= at
