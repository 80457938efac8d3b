"""Read grades.db into a Gradebook."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.course.load import BUNDLED, load_course
from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.alerts import find_alerts
from grader.gradebook.grades import GradeRules
from grader.gradebook.integrity import flag_attempts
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
from grader.gradebook.schedule import assignment_of, find_assignment, on_course_clock
from grader.gradebook.store import Store
from grader.result import Result, tidy, uniform
from grader.submissions.submission import Submission
from grader.words import a_few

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
) -> Gradebook:
    """The exercises of `assignment` (default: the one last named to `grade`), else all that were graded."""
    with store.reading() as db:
        settings, graded = store.settings(), store.fingerprints()
        id = assignment or settings.assignment
        named = find_assignment(course, id) if id else None
        wanted = [course.exercise(id).id for id in only] or (named.exercises if named else graded)
        exercises = [exercise for exercise in course.exercises if exercise.id in graded and exercise.id in wanted]
        if not exercises or not graded.keys() >= set(only):
            lacking = f" for {a_few([id for id in wanted if id not in graded])}" if graded else ""
            raise UserError(f"{store.path} holds no grades{lacking} yet. Run `grader grade` first.")
        rules = {exercise.id: assignment_of(course, exercise.id, named) for exercise in exercises}
        students = _StudentReader(store, db, course, student).students(rules)
    title = _sole(rules.values())
    return Gradebook(
        course=course,
        title=title.title if title else course.title,
        exercises=exercises,
        assignments=rules,
        students=students,
        alerts=find_alerts(course, students, settings, graded),
    )


def _sole(assignments: Iterable[Assignment | None]) -> Assignment | None:
    distinct = {assignment and assignment.id: assignment for assignment in assignments}
    return distinct.popitem()[1] if len(distinct) == 1 else None


class _StudentReader:
    """One query for each table, however large the class."""

    def __init__(self, store: Store, db: sqlite3.Connection, course: Course, student: str | None) -> None:
        self.store, self.db, self.course, self.student = store, db, course, student
        self.results: dict[bytes, Result] = {}
        rows = db.execute("SELECT exercise, fingerprint, packages FROM suites")
        self.packages = {(exercise, version): msgpack.decode(packages) for exercise, version, packages in rows}
        rows = db.execute("SELECT exercise, fingerprint, blank FROM current_suites NATURAL JOIN suites")
        self.current = {exercise: (version, _result(blank)) for exercise, version, blank in rows}

    def students(self, assignments: dict[str, Assignment | None]) -> list[StudentRecord]:
        attempts, overrides, exports = self._attempts(assignments), self._overrides(), self._exports()
        flag_attempts(self.store, self.course, attempts)
        records = []
        for id, name in self._select("SELECT id, name FROM students WHERE enrolled AND {} ORDER BY id", "id"):
            history = [override for override in overrides[id] if override.exercise in assignments]
            grades = {}
            for exercise, assignment in assignments.items():
                own = [override for override in history if override.exercise == exercise]
                rules = GradeRules(self.course, assignment, _in_order(attempts[id, exercise]), own)
                grade = grades[exercise] = rules.grade(replace(self.current[exercise][1], student=id))
                grade.move, grade.exported = self._move(grade, rules), exports.get((id, exercise))
            records.append(StudentRecord(id=id, name=name, grades=grades, overrides=history))
        return records

    def _select(self, query: str, column: str = "student") -> Iterable[Any]:
        if self.student is None:
            return self.db.execute(query.format("1"))
        return self.db.execute(query.format(f"{column} = ?"), [self.student])

    def _time(self, text: str) -> datetime:
        return on_course_clock(self.course, datetime.fromisoformat(text))

    def _attempts(self, exercises: Iterable[str]) -> dict[tuple[str, str], list[Attempt]]:
        gradings, attempts = self._gradings(), defaultdict(list)
        for id, student, exercise, digest, problem, handed_in, late, origin, received, code in self._select(
            "SELECT a.*, code FROM attempts a LEFT JOIN submissions USING (digest) WHERE {} ORDER BY id"
        ):
            if exercise in exercises:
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
                )
                attempts[student, exercise].append(attempt)
        return attempts

    def _outcome(self, exercise: str, digest: str | None, problem: str, gradings: list[Grading]) -> Result:
        _, blank = self.current[exercise]
        if not digest:
            return _not_graded(blank, problem) if problem else blank
        # A grade stands until the work is graded again, whatever has changed meanwhile.
        return self._result_of(gradings[-1]) if gradings else _not_graded(blank, "Not graded yet.")

    def _result_of(self, grading: Grading) -> Result:
        query = "SELECT r.result FROM gradings g JOIN results r ON r.id = g.result WHERE g.id = ?"
        [[packed]] = self.db.execute(query, [grading.id])
        # Most of a class gets one of a few Results, so sharing them keeps a large class small in memory.
        key = hashlib.sha256(packed).digest()
        if key not in self.results:
            self.results[key] = _result(packed)
        return self.results[key]

    def _gradings(self) -> dict[int, list[Grading]]:
        gradings = defaultdict(list)
        for attempt, exercise, id, at, fingerprint, score, max_score in self._select(
            """SELECT a.id, exercise, g.id, at, fingerprint, score, max_score FROM attempts a
               JOIN gradings g ON g.attempt = a.id JOIN results r ON r.id = g.result WHERE {} ORDER BY g.id"""
        ):
            packages, score = self.packages[exercise, fingerprint], score and tidy(score)
            gradings[attempt].append(Grading(id, self._time(at), fingerprint, packages, score, tidy(max_score)))
        return gradings

    def _overrides(self) -> dict[str, list[Override]]:
        overrides = defaultdict(list)
        for override in self.store.overrides(self.student):
            override.at = on_course_clock(self.course, override.at)
            override.time = override.time and on_course_clock(self.course, override.time)
            overrides[override.student].append(override)
        return overrides

    def _exports(self) -> dict[tuple[str, str], Export]:
        """The latest to a platform, else the latest of all: it is the platform that students see."""
        rows = self._select("SELECT * FROM exports WHERE {} ORDER BY format NOT IN ('json', 'csv'), at")
        return {(id, exercise): Export(to, self._time(at), tidy(points)) for id, exercise, to, at, points in rows}

    def _move(self, grade: Grade, rules: GradeRules) -> Move | None:
        """Compare with the last score before this one: of the same attempt, else of the one before."""
        attempt, after = grade.attempt, grade.result.score
        if attempt is None or after is None or not attempt.gradings:
            return None
        *earlier, latest = attempt.gradings
        replaced = [g for other in grade.attempts for g in other.gradings if g.at < attempt.received]
        for grading in reversed([*replaced, *earlier]):
            before = rules.overridden(self._result_of(grading))[0].score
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
