"""All that a running server knows, and how it starts and stops."""

import functools
import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from grader.authoring.handout import refuse_inside_course
from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.gradebook.alerts import unknown_sections
from grader.gradebook.book import course_key, read_gradebook, refuse_other_course
from grader.gradebook.lock import taking_turns
from grader.gradebook.marking.index import MarkingIndex
from grader.gradebook.output_folder import adopt_roster, refuse_new_ids, refuse_to_overwrite, refuse_without_solutions
from grader.gradebook.records import Grade, Gradebook, StudentRecord
from grader.gradebook.store import Store
from grader.server.background_grading import BackgroundGrader
from grader.server.claims import Claims
from grader.server.limits import RateLimits
from grader.server.refusal import Refusal
from grader.server.report_writer import ReportWriter
from grader.server.side_process import SideProcess
from grader.server.timetable import Timetable
from grader.server.tokens import INSTRUCTOR_FILE, STAFF_FILE, STUDENTS_FILE, Tokens
from grader.submissions.roster import Roster, read_roster
from grader.submissions.teams import Teams
from grader.words import a_few

_log = logging.getLogger(__name__)


@dataclass
class Classroom:
    course: Course
    exercises: dict[str, Exercise]  # those that are served
    roster: Roster
    address: str  # as students reach it
    store: Store
    timetable: Timetable
    tokens: Tokens
    grading: BackgroundGrader
    folder: ReportWriter
    limits: RateLimits = field(default_factory=RateLimits)
    left_for_page: dict[tuple[str, str], dict[str, object]] = field(default_factory=dict)  # see `Visit.then`
    claims: Claims = field(default_factory=Claims)
    is_local: bool = False  # opened by `grader mark`, for the instructor alone

    def __post_init__(self) -> None:
        self._settings_at_start = self._settings()
        self.reader = SideProcess(self.store.path.parent)  # for pages about the whole class
        self.marking = MarkingIndex(self.store, self.course, self.reader.from_store)

    def edited_settings(self) -> list[str]:
        """The YAML files that have changed since the start, which is when they are read."""
        current = self._settings()
        return [name for name, content in current.items() if content != self._settings_at_start[name]]

    def _settings(self) -> dict[str, bytes]:
        names = ["course.yaml", *(f"exercises/{id}/exercise.yaml" for id in self.exercises)]
        paths = {name: self.course.root / name for name in names}
        return {name: path.read_bytes() if path.exists() else b"" for name, path in paths.items()}

    def exercise(self, id: str) -> Exercise:
        if id not in self.exercises:
            raise Refusal(404, f"This class has no exercise {id[:80]!r}.")
        return self.exercises[id]

    def counted(self, ids: Iterable[str] | None = None) -> list[str]:
        """Those of the exercises that have a column in the gradebook by now."""
        graded = self.store.fingerprints()
        return [id for id in (self.exercises if ids is None else ids) if id in graded]

    def book(
        self, ids: Iterable[str] | None = None, student: str | None = None, among: Collection[str] | None = None
    ) -> Gradebook:
        """With `student`, it is for that student's own eyes. Staff pages name students with `among`."""

        @functools.cache
        def hides_credit(id: str) -> bool:
            """Shown while work is open, shared credit would tell a student which wrong answer to aim for."""
            return bool(student) and not (id in self.exercises and self.timetable.terms(id, student).full_feedback)

        if only := self.counted(ids):
            book = read_gradebook(
                self.store, self.course, only=only, student=student, among=among, hides_credit=hides_credit
            )
            if student and not book.students:  # `grader grade` has brought another roster into this folder
                raise Refusal(403, f"{student} is no longer on the class list.")
            return book
        records = [
            StudentRecord(id=id, name=name, grades={}, overrides=[])
            for id, name in self.roster.students
            if student in (None, id) and (among is None or id in among)
        ]
        course = self.course
        return Gradebook(course=course, title=course.title, exercises=[], assignments={}, students=records, alerts=[])

    def grade(self, student: str, exercise: Exercise) -> Grade | None:
        """None for an exercise that is in no assignment, and that no one has handed in yet."""
        return self.book([exercise.id], student).students[0].grades.get(exercise.id)


@contextmanager
def open_classroom(course: Course, roster_file: Path, out: Path, address: str, trust: bool) -> Iterator[Classroom]:
    roster = read_roster(roster_file)
    refuse_without_solutions(course)
    refuse_inside_course(course, out)
    refuse_to_overwrite(out, STUDENTS_FILE, STAFF_FILE, INSTRUCTOR_FILE)

    def refuse_second_server() -> NoReturn:
        raise UserError(f"Another `grader serve` is using {out}. Stop it, or choose another --out.")

    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as stack:
        store = stack.enter_context(Store(out, create=True))
        stack.enter_context(taking_turns(out, "serving", refuse_second_server))
        refuse_other_course(store, course)
        roster = roster.following(store.settings().class_list(), by_name=True)
        refuse_new_ids(store, roster)
        timetable = Timetable(course, store)
        exercises = {id: course.exercise(id) for one in timetable.assignments for id in one.exercises}
        for exercise in exercises.values():
            Teams(course, roster).name(exercise, roster.students[0])  # a column that is missing stops the start
        folder = stack.enter_context(closing(ReportWriter(out, course)))
        open_first = sorted(exercises.values(), key=lambda one: not timetable.terms(one.id, None).accepting)
        grading = BackgroundGrader(course, open_first, store, timetable, [out, roster_file], trust, folder.note_change)
        stack.enter_context(closing(grading)).warm()
        store.remember(course=course_key(course), assignment=None)
        for note in adopt_roster(store, roster):
            _log.warning("%s", note)
        timetable.follow_roster()
        for item in unknown_sections(course, roster):
            _log.warning("%s", item.text)
        # With no assignments, an exercise counts once someone hands it in, as it does for `grade`.
        for id in exercises if course.assignments else exercises.keys() & store.fingerprints():
            grading.adopt(exercises[id])
            folder.note_change()  # the roster or the dates may have changed
        tokens = Tokens(store, roster, address)
        if tokens.not_on_file:
            _log.warning(
                "%s no longer holds the tokens of %s. They still work; replace one to get a new link.",
                out,
                a_few(tokens.not_on_file),
            )
        for member in roster.staff:
            if not roster.students_of(member):
                _log.warning("%s has no students. In %s, give them a section, or `all`.", member.label, roster.name)
        room = Classroom(course, exercises, roster, address, store, timetable, tokens, grading, folder)
        stack.callback(room.reader.close)
        yield room
