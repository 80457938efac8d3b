"""Send stored attempts through the engine, and keep their results."""

import functools
import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from grader.course.model import Course, Exercise
from grader.gradebook.store import Store, Ungraded
from grader.judge.fingerprint import Dependencies, package_versions
from grader.result import Result

if TYPE_CHECKING:
    from grader.judge.engine import Engine, Job

COMMIT_SECONDS = 0.5  # about as much grading as a kill can cost; the attempts are on disk already
Twins = list[Ungraded]  # attempts that must get the same result


def adopt_suites(store: Store, course: Course, fingerprints: dict[str, str], engine: "Engine") -> None:
    """Make these versions of exercises the ones that count. Call it before grading with them."""
    exercises = map(course.exercise, fingerprints)
    blanks = [engine.uniform(e, "missing", f"No work was found. It is expected in {e.file}.") for e in exercises]
    with store.writing():
        for (id, fingerprint), blank in zip(fingerprints.items(), blanks, strict=True):
            store.set_suite(id, fingerprint, package_versions(course), blank)


def reuse_key(exercise: Exercise, work: Ungraded) -> str:
    """All that a result depends on. A quiz's marking depends on whose variant it should be."""
    student = work.student if exercise.has_answer_sheet else ""
    parts = exercise.id, work.fingerprint, work.digest, student, work.own_data
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def ungraded(store: Store, exercise: Exercise, dependencies: Dependencies, fingerprint: str) -> list[Ungraded]:
    """Attempts whose last grading is missing, out of date, or a fault of the grader's."""
    own_data = functools.cache(lambda digest: dependencies.of_submission(store.code(digest)))
    with store.reading():
        keys = store.reuse_keys(exercise.id, fingerprint)
        attempts = ((work._replace(own_data=own_data(work.digest)), key) for work, key in keys)
        return [work for work, key in attempts if key != reuse_key(exercise, work)]


def keep_result(store: Store, exercise: Exercise, twins: Twins, result: Result) -> None:
    with store.writing():
        kept = store.add_result(result, reuse_key(exercise, twins[0]))
        for work in twins:
            store.add_grading(work, kept)


def reuse_results(store: Store, exercise: Exercise, dependencies: Dependencies, fingerprint: str) -> list[Twins]:
    """Give known results to the ungraded attempts that can have them, and return the rest."""
    groups = defaultdict(list)
    unknown = []
    with store.writing():
        for work in ungraded(store, exercise, dependencies, fingerprint):
            groups[reuse_key(exercise, work)].append(work)
        for key, twins in groups.items():
            if known := store.find_result(key):
                for work in twins:
                    store.add_grading(work, known)
            else:
                unknown.append(twins)
    return unknown


def grade_waiting(
    store: Store, course: Course, engine: "Engine", waiting: Iterable[Twins], advance: Callable[[int], None]
) -> None:
    from grader.judge.engine import Job

    exercises = {exercise.id: exercise for exercise in course.exercises}
    running: dict[int, Twins] = {}
    finished: list[tuple[Exercise, Twins, Result]] = []

    def jobs() -> Iterator["Job"]:
        for twins in waiting:
            work = twins[0]
            job = Job(exercises[work.exercise], store.submission(work.digest), work.student, "hidden")
            running[id(job)] = twins
            yield job

    def commit() -> None:
        with store.writing():
            for outcome in finished:
                keep_result(store, *outcome)
        advance(sum(len(twins) for _, twins, _ in finished))
        finished.clear()

    next_commit = time.monotonic() + COMMIT_SECONDS
    for job, result in engine.grade_all(jobs()):
        finished.append((job.exercise, running.pop(id(job)), result))
        if time.monotonic() > next_commit:
            commit()
            next_commit = time.monotonic() + COMMIT_SECONDS
    commit()
