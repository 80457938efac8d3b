"""When a student may hand work in, and when they may see all of its feedback."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from grader.course.assignments import Assignment
from grader.course.load import load_course
from grader.course.model import Course
from grader.course.times import now
from grader.errors import UserError
from grader.gradebook.grades import extension_in_force
from grader.gradebook.records import Override
from grader.gradebook.releases import add_release, not_disclosed_to, note_disclosures, released_at, remove_release
from grader.gradebook.schedule import MINUTE, closing_time, due_date, most_slip_days, on_course_clock, opening_time
from grader.gradebook.store import Store
from grader.submissions.teams import Teams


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


def _outline(course: Course) -> list[tuple[object, ...]]:
    return [(assignment.id, assignment.exercises, assignment.teams) for assignment in course.assignments]


def _policy(course: Course) -> tuple[object, ...]:
    return course.assignments, course.late, course.categories


class Timetable:
    """Asks grades.db each time, since `grader override` may grant an extension while the server runs."""

    def __init__(self, course: Course, store: Store) -> None:
        self._course, self._store = course, store
        self.assignments = served_assignments(course)
        self._by_exercise = {id: one for one in self.assignments for id in one.exercises}
        self._file = course.root / "course.yaml"
        self._edited: datetime | None = None  # when the file that was last read had been saved
        self._following = threading.Lock()
        self._histories: dict[tuple[str, str], list[Override]] = defaultdict(list)  # of extensions
        self._extensions: dict[str, dict[str, datetime]] = defaultdict(dict)
        self._read_up_to = 0
        self.follow_roster()

    def follow_roster(self) -> None:
        """Take up the sections and teams of the class list that grades.db now has."""
        self._roster = self._store.settings().class_list()
        self._teams = Teams(self._course, self._roster)
        self._section_groups = set(map(self._roster.sections, self._roster.rows)) if self._roster else {()}

    def team(self, exercise: str, student: str) -> tuple[str, list[str]]:
        """Its name and its other members, if the student has one for this exercise."""
        if not (listed := self._roster and self._roster.find(student)):
            return "", []
        work = self._course.exercise(exercise)
        others = [member.id for member in self._teams.members(work, listed) if member != listed]
        return self._teams.name(work, listed) if others else "", others

    def follow_course_file(self) -> None:
        """Take up edited dates at once: else answers would open at a due date that the instructor has put off."""
        if not self._course.assignments or (edited := self._last_edit()) == self._edited:
            return
        with self._following:
            if edited == self._edited:
                return
            with suppress(UserError):  # a broken file changes nothing, and the Class page asks for a restart
                new, old = load_course(self._course.root), self._course
                if _outline(new) == _outline(old) and _policy(new) != _policy(old):
                    self.note_disclosures(edited)
                    old.assignments[:], old.late, old.categories = new.assignments, new.late, new.categories
                    self._by_exercise = {id: one for one in self.assignments for id in one.exercises}
            self._edited = edited

    def _last_edit(self) -> datetime | None:
        with suppress(OSError):
            return datetime.fromtimestamp(self._file.stat().st_mtime, UTC)
        return None

    def terms(self, exercise: str, student: str | None, at: datetime | None = None) -> Terms:
        """With no student, those of the class: from the first section's opening to the last one's closing."""
        at = at or now()
        with self._store.reading():
            released, extensions = self.released(self._by_exercise[exercise]), self.extensions(exercise)
        terms = self._dates(exercise, student, extensions, released, at)
        if terms.accepting or not terms.has_opened:
            return terms
        if not released:
            return terms._replace(full_feedback=self._closed_for_all(exercise, extensions, at))
        # Teammates see the same attempts, so what one may see, all may.
        teammates = self.team(exercise, student)[1] if student else []
        at_work = any(self._dates(exercise, id, extensions, released, at).accepting for id in teammates)
        return terms._replace(full_feedback=not at_work)

    def terms_to_show(self, exercise: str, student: str) -> Terms:
        """For a student's own page: what it is about to show them is put on record first."""
        terms = self.terms(exercise, student)
        if terms.full_feedback:
            note_disclosures(self._store, [(student, exercise)])
        return terms

    def feedback_since(self, exercise: str, student: str) -> datetime | None:
        """From when the student has had the full feedback, if they have it."""
        terms = self.terms(exercise, student)
        if not terms.full_feedback:
            return None
        latest_extension = max(self.extensions(exercise).values(), default=None)
        opened = self.released(terms.assignment) or self._last_closing(terms.assignment, latest_extension)
        return max(filter(None, [opened, terms.closes]), default=None)

    def note_disclosures(self, at: datetime | None = None, exercises: Iterable[str] | None = None) -> None:
        """Record who can see full feedback. Call it before any change that could reopen an assignment."""
        at, seen = at or now(), []
        for exercise in self._by_exercise.keys() & (self._by_exercise if exercises is None else set(exercises)):
            if self.released(self._by_exercise[exercise]):
                students = not_disclosed_to(self._store, exercise)
                seen += [(id, exercise) for id in students if self.terms(exercise, id, at).full_feedback]
            elif self._closed_for_all(exercise, self.extensions(exercise), at):
                seen += [(id, exercise) for id in not_disclosed_to(self._store, exercise)]
        note_disclosures(self._store, seen)

    def before_overrides(self, overrides: Iterable[Override]) -> None:
        """Call it before they are stored: an extension may reopen what its student has seen the answers to."""
        self.note_disclosures(exercises={override.exercise for override in overrides if override.kind == "extension"})

    def extensions(self, exercise: str) -> dict[str, datetime]:
        """The due dates of the students who have their own. Only overrides that are new are read."""
        with self._store.reading():  # which also keeps other threads out
            for number, override in self._store.overrides_after(self._read_up_to):
                self._read_up_to = number
                if override.kind == "extension":
                    history = self._histories[override.student, override.exercise]
                    history.append(override)
                    self._extensions[override.exercise].pop(override.student, None)
                    if due := extension_in_force(history):
                        self._extensions[override.exercise][override.student] = due
            return dict(self._extensions[exercise])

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
        self,
        exercise: str,
        student: str | None,
        extensions: dict[str, datetime],
        released: datetime | None,
        at: datetime,
    ) -> Terms:
        """All but `full_feedback`, which depends on the rest of the class."""
        course, assignment = self._course, self._by_exercise[exercise]
        extension = extensions.get(student) if student else None
        if student:
            sections = self._sections(student)
            opens, due = opening_time(course, assignment, sections), due_date(course, assignment, extension, sections)
            closes = due and closing_time(course.late, due, most_slip_days(course.late, assignment))
        else:
            openings = [opening_time(course, assignment, [name]) for name in ("", *assignment.sections)]
            opens = min(filter(None, openings)) if all(openings) else None
            due, closes = due_date(course, assignment), self._last_closing(assignment, None)
        if released:
            # Full feedback gives answers away, so a release ends hand-ins. An extension runs its course.
            ends = max(released, on_course_clock(course, extension + MINUTE)) if extension else released
            closes = min(closes or ends, ends)
        has_opened = not opens or opens <= at
        accepting = has_opened and not (closes and closes <= at)
        return Terms(assignment, opens, due, closes, bool(extension and extension == due), has_opened, accepting, False)

    def _sections(self, student: str) -> Sequence[str]:
        listed = self._roster and self._roster.find(student)
        return self._roster.sections(listed) if self._roster and listed else ()

    def _last_closing(self, assignment: Assignment, extension: datetime | None) -> datetime | None:
        course = self._course
        groups = self._section_groups if assignment.sections else {()}
        dates = [due_date(course, assignment, sections=sections) for sections in groups]
        if not all(dates):
            return None
        return closing_time(
            course.late, max(filter(None, [*dates, extension])), most_slip_days(course.late, assignment)
        )

    def _closed_for_all(self, exercise: str, extensions: dict[str, datetime], at: datetime) -> bool:
        closes = self._last_closing(self._by_exercise[exercise], max(extensions.values(), default=None))
        return closes is not None and closes <= at
