"""Read grades.db into a Gradebook."""

import functools
import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.course.load import BUNDLED, load_course
from grader.course.model import Course
from grader.course.times import now
from grader.errors import UserError
from grader.gradebook.alerts import find_alerts
from grader.gradebook.grades import GradeRules, by_assignment, spend_slip_days
from grader.gradebook.integrity import flag_attempts
from grader.gradebook.marking.credits import CreditRules
from grader.gradebook.record_cache import RecordCache
from grader.gradebook.records import (
    Attempt,
    Export,
    Grade,
    Gradebook,
    Grading,
    Move,
    Override,
    StudentRecord,
)
from grader.gradebook.schedule import MINUTE, assignment_of, find_assignment, on_course_clock
from grader.gradebook.standing import term_standing
from grader.gradebook.store import Store
from grader.result import Result, tidy, uniform
from grader.submissions.roster import Roster, Student
from grader.submissions.submission import Submission
from grader.words import a_few

_STUDENTS_A_READ = 5  # a read keeps writers waiting, and a writer may be a student who is handing in
_ATTEMPTS = """SELECT id, student, exercise, digest, problem, handed_in, marked_late, origin, received, team, sent_by,
               code FROM attempts LEFT JOIN submissions USING (digest) WHERE {} ORDER BY id"""
_GRADINGS = """SELECT a.id, exercise, g.id, at, fingerprint, score, max_score, r.result FROM attempts a
               JOIN gradings g ON g.attempt = a.id JOIN results r ON r.id = g.result WHERE {} ORDER BY g.id"""
_result = msgpack.Decoder(Result).decode
_submission = msgpack.Decoder(Submission).decode


def course_key(course: Course) -> str:
    """What `Settings.course` holds."""
    return "" if course.root == BUNDLED else str(course.root)


def graded_course(store: Store, named: Path | None = None) -> Course:
    """The named course, else the one that graded this folder, as it is now."""
    root = named or Path(store.settings().course or BUNDLED)
    if not root.is_dir():
        raise UserError(f"{store.path} was graded with {root}, which is gone. Name the course with --course.")
    course = load_course(root)
    refuse_other_course(store, course)
    return course


def refuse_other_course(store: Store, course: Course) -> None:
    graded = store.fingerprints().keys()
    if graded and graded.isdisjoint(exercise.id for exercise in course.exercises):
        raise UserError(
            f"{store.path} holds grades for {', '.join(graded)}, which {course.title} does not have. "
            "Name their course with --course, or use another folder."
        )


def read_gradebook(
    store: Store,
    course: Course,
    *,
    assignment: str | None = None,
    only: Sequence[str] = (),
    student: str | None = None,
    among: Collection[str] | None = None,
    before_regrade: int | None = None,
    cache: RecordCache | None = None,
    hides_credit: Callable[[str], bool] | None = None,
) -> Gradebook:
    """The exercises of `assignment` (default: the one last named to `grade`), else all that were graded.

    With `student` or `among`, no one else's rows are read. `before_regrade` is the id of a grading:
    work that had been graded by then has the result that it had then. An exercise for which `hides_credit`
    holds is read as if no shared wrong answer had been given credit.
    """
    with store.reading():
        settings, graded = store.settings(), store.fingerprints()
        id = assignment or (None if course.categories else settings.assignment)
        named = find_assignment(course, id) if id else None
        wanted = [course.exercise(id).id for id in only] or (named.exercises if named else graded)
        exercises = [exercise for exercise in course.exercises if exercise.id in graded and exercise.id in wanted]
        if not exercises or not graded.keys() >= set(only):
            lacking = f" for {a_few([id for id in wanted if id not in graded])}" if graded else ""
            raise UserError(f"{store.path} holds no grades{lacking} yet. Run `grader grade` first.")
        rules = {exercise.id: assignment_of(course, exercise.id, named) for exercise in exercises}
        if any(id in graded and id not in rules for one in course.assignments for id in one.exercises):
            course = replace(course, categories={})  # weights and drops mean nothing for a part of the term
        if student is not None or among is not None:
            settings = replace(settings, unmatched=[])  # they may be anyone's
        credits = CreditRules(store, hides_credit)
        reader = _StudentReader(store, course, settings.class_list(), rules, before_regrade, credits)
        names = store.names(student)
        if cache:
            begun = [id for id in reader.assignments if reader.is_handed_in(id)]
            cache.forget_changed(store, (course, rules, settings, reader.current, names, begun), reader.now)
    ids = [id for id in names if among is None or id in among]
    records = cache.records if cache else {}
    unread = [id for id in ids if id not in records]
    for start in range(0, len(unread), _STUDENTS_A_READ):
        some = reader.records({id: names[id] for id in unread[start : start + _STUDENTS_A_READ]})
        records.update((record.id, record) for record in some)
    students = [records[id] for id in ids]
    title = _sole(rules.values())
    return Gradebook(
        course=course,
        title=title.title if title else course.title,
        exercises=exercises,
        assignments=rules,
        students=students,
        alerts=find_alerts(course, students, settings, graded),
    )


class ScoreChange(NamedTuple):
    student: Student
    exercise: str
    before: float | None  # None: held back
    after: float | None


def moved_by_regrade(store: Store, course: Course, after_grading: int) -> list[ScoreChange]:
    """Whose points differ for what was graded again since then, the largest fall first. New work is not a move."""
    if not (only := store.regraded_since(after_grading)):
        return []
    old, new = (read_gradebook(store, course, only=only, before_regrade=id) for id in (after_grading, None))
    before = {(s.id, id): grade.points for s in old.students for id, grade in s.grades.items()}
    attempts = {(s.id, id): len(grade.attempts) for s in old.students for id, grade in s.grades.items()}
    changes = [
        ScoreChange(Student(s.id, s.name), id, before[s.id, id], grade.points)
        for s in new.students
        for id, grade in s.grades.items()
        if attempts.get((s.id, id)) == len(grade.attempts) > 0 and before[s.id, id] != grade.points
    ]
    return sorted(changes, key=lambda change: (change.after or 0) - (change.before or 0))


def _sole(assignments: Iterable[Assignment | None]) -> Assignment | None:
    distinct = {assignment and assignment.id: assignment for assignment in assignments}
    return distinct.popitem()[1] if len(distinct) == 1 else None


class _StudentReader:
    """Reads a few students at a time, each from one moment."""

    def __init__(
        self,
        store: Store,
        course: Course,
        roster: Roster | None,
        wanted: dict[str, Assignment | None],
        before_regrade: int | None,
        credits: CreditRules,
    ) -> None:
        self.credits = credits
        self.store, self.course, self.roster, self.wanted = store, course, roster, wanted
        self.before_regrade, self.now = before_regrade, now()
        self.results: dict[bytes, Result] = {}
        self.packed: dict[int, bytes] = {}  # the Result of each grading of the students in hand
        self.packages = functools.cache(store.packages)
        self.current = store.blanks()
        # An exercise counts with the rest of its assignment, and slip days run through the whole term.
        has_slip_days = bool(course.late and course.late.slip_days)
        related = [one for one in course.assignments if has_slip_days or one in wanted.values()]
        self.assignments = {id: one for one in related for id in one.exercises if id in self.current} | wanted
        self.is_handed_in = functools.cache(store.is_handed_in)

    def records(self, names: dict[str, str]) -> list[StudentRecord]:
        ids = list(names)
        with self.store.reading():  # as briefly as can be: the rows are made sense of afterwards
            rows, gradings = self._select(_ATTEMPTS, ids), self._select(_GRADINGS, ids)
            overrides, exports = self._overrides(ids), self._exports(ids)
        attempts = self._attempts(rows, self._gradings(gradings))
        flag_attempts(self.store, self.course, attempts)
        self.credits.apply(attempts)
        return [self._record(id, name, attempts, overrides[id], exports) for id, name in names.items()]

    def _record(
        self,
        id: str,
        name: str,
        attempts: dict[tuple[str, str], list[Attempt]],
        history: list[Override],
        exports: dict[tuple[str, str], Export],
    ) -> StudentRecord:
        rules = {one: self._rules(id, one, _in_order(attempts[id, one]), history) for one in self.assignments}
        slip_days_left = spend_slip_days(self.course, rules)
        counted = {exercise for group in by_assignment(rules) if self._counts(group) for exercise in group}
        grades = {}
        for exercise in self.wanted:
            own = rules[exercise]
            grade = grades[exercise] = own.grade(replace(self.current[exercise], student=id), exercise in counted)
            grade.move, grade.exported = self._move(grade, own), exports.get((id, exercise))
        standing = term_standing(self.course, self.wanted, grades, slip_days_left)
        history = [override for override in history if override.exercise in self.wanted]
        return StudentRecord(
            id=id, name=name, grades=grades, overrides=history, sections=self._sections(id), standing=standing
        )

    def _rules(self, student: str, exercise: str, attempts: list[Attempt], history: list[Override]) -> GradeRules:
        senders = {attempt.sent_by for attempt in attempts if attempt.sent_by}
        teams_due = {id: self._rules(id, exercise, [], self._overrides([id])[id]).due for id in senders}
        own = [override for override in history if override.exercise == exercise]
        return GradeRules(self.course, self.assignments[exercise], attempts, own, self._sections(student), teams_due)

    def _counts(self, rules: dict[str, GradeRules]) -> bool:
        """An assignment counts once it is due or handed in; one with no due date, once anyone hands it in."""
        if any(one.has_work or one.assignment is None for one in rules.values()):
            return True
        if dates := [one.due for one in rules.values() if one.due]:
            return min(dates) + MINUTE <= self.now
        return any(map(self.is_handed_in, rules))

    def _sections(self, student: str) -> tuple[str, ...]:
        listed = self.roster and self.roster.find(student)
        return self.roster.sections(listed) if self.roster and listed else ()

    def _select(self, query: str, students: list[str]) -> list[Any]:
        """Their rows on the exercises that matter here."""
        whose, which = (", ".join("?" * len(values)) for values in (students, self.assignments))
        query = query.format(f"student IN ({whose}) AND exercise IN ({which})")
        with self.store.reading() as db:
            return db.execute(query, [*students, *self.assignments]).fetchall()

    def _time(self, text: str) -> datetime:
        return on_course_clock(self.course, datetime.fromisoformat(text))

    def _attempts(self, rows: list[Any], gradings: dict[int, list[Grading]]) -> dict[tuple[str, str], list[Attempt]]:
        attempts = defaultdict(list)
        for id, student, exercise, digest, problem, handed_in, late, origin, received, team, sent_by, code in rows:
            attempt = Attempt(
                id=id,
                submission=_submission(code) if code else None,
                digest=digest or "",
                origin=origin,
                received=self._time(received),
                handed_in=self._time(handed_in) if handed_in else None,
                marked_late=bool(late),
                problem=problem,
                gradings=gradings[id],
                result=replace(self._outcome(exercise, digest, problem, gradings[id]), student=student),
                team=team,
                sent_by=sent_by,
            )
            attempts[student, exercise].append(attempt)
        return attempts

    def _outcome(self, exercise: str, digest: str | None, problem: str, gradings: list[Grading]) -> Result:
        blank = self.current[exercise]
        if not digest:
            return _not_graded(blank, problem) if problem else blank
        # A grade stands until the work is graded again, whatever has changed meanwhile.
        return self._result_of(gradings[-1]) if gradings else _not_graded(blank, "Not graded yet.")

    def _result_of(self, grading: Grading) -> Result:
        packed = self.packed[grading.id]
        # Most of a class gets one of a few Results, so sharing them keeps a large class small in memory.
        key = hashlib.sha256(packed).digest()
        if key not in self.results:
            self.results[key] = _result(packed)
        return self.results[key]

    def _gradings(self, rows: list[Any]) -> dict[int, list[Grading]]:
        gradings: dict[int, list[Grading]] = defaultdict(list)
        self.packed = {}
        for attempt, exercise, id, at, fingerprint, score, max_score, packed in rows:
            if self.before_regrade is None or id <= self.before_regrade or not gradings[attempt]:
                packages, score = self.packages(exercise, fingerprint), score and tidy(score)
                gradings[attempt].append(Grading(id, self._time(at), fingerprint, packages, score, tidy(max_score)))
                self.packed[id] = packed
        return gradings

    def _overrides(self, students: list[str]) -> dict[str, list[Override]]:
        overrides: dict[str, list[Override]] = {student: self.store.overrides(student) for student in students}
        for override in chain.from_iterable(overrides.values()):
            override.at = on_course_clock(self.course, override.at)
            override.time = override.time and on_course_clock(self.course, override.time)
        return overrides

    def _exports(self, students: list[str]) -> dict[tuple[str, str], Export]:
        """The latest to a platform, else the latest of all: it is the platform that students see."""
        rows = self._select("SELECT * FROM exports WHERE {} ORDER BY format NOT IN ('json', 'csv'), at", students)
        return {(id, exercise): Export(to, self._time(at), tidy(points)) for id, exercise, to, at, points in rows}

    def _move(self, grade: Grade, rules: GradeRules) -> Move | None:
        """Compare with the last score before this one: of the same attempt, else of the one before."""
        attempt, after = grade.attempt, grade.result.score
        if attempt is None or after is None or not attempt.gradings:
            return None
        *earlier, latest = attempt.gradings
        replaced = [g for other in grade.attempts for g in other.gradings if g.at < attempt.received]
        for grading in reversed([*replaced, *earlier]):
            then = self.credits.applied_to(self._result_of(grading), attempt.result.student or "", attempt.id)
            before = rules.overridden(then)[0].score
            if before is not None:
                moved = Move(before, after, "regrade" if grading in earlier else "new work", latest.id)
                return moved if before != after else None
        return None


def _in_order(attempts: list[Attempt]) -> list[Attempt]:
    """By time of handing in, so an old download graded later does not win. Untimed ones keep their place."""
    runs = groupby(attempts, lambda attempt: attempt.handed_in is None)
    return [a for _, run in runs for a in sorted(run, key=lambda a: a.handed_in.timestamp() if a.handed_in else 0)]


def _not_graded(blank: Result, message: str) -> Result:
    points = [(task.id, task.max_score) for task in blank.tasks]
    result = uniform(blank.exercise, blank.suite, points, "not_graded", message)
    return replace(result, notes=[message])
