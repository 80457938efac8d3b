"""Grade one submission inside a Gradescope autograder. `run_autograder` starts this."""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from grader.course.load import load_course
from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.integrity import is_borrowed
from grader.gradebook.records import Lateness
from grader.gradebook.schedule import due_date, lateness, place_deadline
from grader.judge.authors_answers import authors_submission
from grader.judge.engine import Engine, Job
from grader.platforms.gradescope import (
    GradedExercise,
    SubmissionMetadata,
    full_feedback,
    gradescope_results,
    read_metadata,
)
from grader.quizzes.marking import how_it_was_read
from grader.quizzes.typed_text import quoted
from grader.result import OUTDATED, Result
from grader.submissions.finder import Finder
from grader.submissions.inventory import Inventory
from grader.submissions.tree import folder_at

NOBODY = 65534


def grade_submission(root: Path, course: Course) -> None:
    metadata = read_metadata(root / "submission_metadata.json")
    student = metadata.student
    inventory = Inventory(folder_at(root / "submission"))
    choices = Finder(course.exercises).choose(inventory.files)
    missing = {e.id: f"{e.file} was not handed in." for e in course.exercises if e.id not in choices}
    if missing and inventory.refusals:  # the work may be in what could not be opened
        raise UserError(" ".join(inventory.refusals))
    jobs = [Job(choice.exercise, choice.read(), student, is_open=True) for choice in choices.values()]
    with _engine(root, course, jobs) as engine:
        graded = {job.exercise.id: result for job, result in engine.grade_all(jobs)}
        results = [
            engine.uniform(e, "missing", missing[e.id], student) if e.id in missing else graded[e.id]
            for e in course.exercises
        ]
    _log(results)
    for result in graded.values():
        if any(task.cause == OUTDATED for task in result.tasks):
            raise UserError(f"{result.exercise} has changed since this sheet was drawn. See the feedback above.")
        if result.status != "not_started" and _is_someone_elses(result.variant, metadata):
            whose = f"The sheet for {result.exercise} has the questions of {quoted(result.variant or '')}"
            raise UserError(f"{whose}, which is not the id, address or name of its sender. Its marks are above.")
    notices = list(missing.values())
    for job in jobs:
        if job.exercise.has_answer_sheet:
            notices.append("\n".join([f"{job.exercise.id}:", *how_it_was_read(job.exercise, job.submission, None)]))
    outcomes = []
    for exercise, result in zip(course.exercises, results, strict=True):
        earned = sum(task.score or 0 for task in result.tasks)
        late = _lateness(course, exercise.id, metadata) if exercise.id in graded else None
        outcomes.append(GradedExercise(exercise, result, late.applied_to(earned) if late else earned))
        if late and late.days:
            notices.append(f"{exercise.id}: {late.arithmetic}")
    report = gradescope_results(outcomes, notices)
    if report is None:
        raise UserError("See the feedback above.")
    (root / "results" / "results.json").write_text(json.dumps(report, indent=1), "utf-8")


def self_check(root: Path, course: Course) -> None:
    """Grade the references as a student's files would be graded."""
    try:
        with _engine(root, course, [], must_confine=True) as engine:
            engine.ready()
    except UserError:
        print("Warning: in this image, students' code may be able to reach the network and start processes.")
    jobs = [Job(exercise, authors_submission(exercise, None)) for exercise in course.exercises if exercise.runs_code]
    with _engine(root, course, jobs) as engine:
        results = [job.exercise.automatic_part(result) for job, result in engine.grade_all(jobs)]
    failed = [result for result in results if not result.is_perfect]
    if failed:
        _log(failed)
        raise UserError("A reference solution does not pass in this image. See the feedback above.")


def _is_someone_elses(variant: str | None, metadata: SubmissionMetadata) -> bool:
    return bool(metadata.names) and all(is_borrowed(variant, name) for name in metadata.names)


def _lateness(course: Course, exercise: str, metadata: SubmissionMetadata) -> Lateness | None:
    """By the dates and policy of course.yaml. Where Gradescope gives a student a later date, that counts."""
    dates = [due for one in course.assignments if exercise in one.exercises and (due := due_date(course, one))]
    if not (course.late and metadata.created_at and dates):
        return None
    extensions = [place_deadline(course.late, date) for date in metadata.extensions]
    return lateness(course.late, max(dates + extensions), metadata.created_at)


def _engine(root: Path, course: Course, jobs: list[Job], must_confine: bool = False) -> Engine:
    is_root = os.geteuid() == 0
    return Engine(
        course,
        course.exercises,
        sources=[job.submission.source for job in jobs],
        private=[root / "submission", root / "results"],
        must_confine=must_confine or not is_root,  # only root can put another user id in the way
        student_uid=NOBODY if is_root else None,
    )


def _log(results: Iterable[Result]) -> None:
    """Gradescope shows standard output to instructors only."""
    for result in results:
        print(f"== {result.exercise}\n{full_feedback(result)}\n")


if __name__ == "__main__":
    autograder = Path(sys.argv[1]).resolve()
    step = self_check if "--self-check" in sys.argv else grade_submission
    try:
        step(autograder, load_course(autograder / "source" / "course"))
    except UserError as fault:
        print(f"Not graded, so no score is reported. {fault}")
        sys.exit(1)
