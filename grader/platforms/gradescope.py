"""Gradescope's two files: submission_metadata.json in, results.json out."""

from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, field

from grader.course.model import Exercise
from grader.errors import UserError
from grader.result import Result, TaskResult, tidy
from grader.words import fraction, printable, status_words

_ADVICE = (
    "Until the grades are published, you see each task's status and any mistake that was recognised, "
    "but no marks for a quiz. `grader check` runs the public checks on your own machine, with full feedback."
)
_LATER = {"visibility": "after_published"}  # while any test has this, Gradescope hides the total too


class GradescopeDates(Struct):
    due_date: datetime | None = None


class GradescopeUser(Struct):
    sid: str | int | None = None
    email: str | None = None
    name: str | None = None
    assignment: GradescopeDates | None = None  # their own, with any extension

    @property
    def names(self) -> list[str]:
        """All that they may have typed when a quiz asked who they are."""
        return [str(name) for name in (self.sid, self.email, (self.email or "").partition("@")[0], self.name) if name]


class SubmissionMetadata(Struct):
    created_at: datetime | None = None
    assignment: GradescopeDates = field(default_factory=GradescopeDates)
    users: list[GradescopeUser] = []

    @property
    def names(self) -> list[str]:
        return [name for user in self.users for name in user.names]

    @property
    def student(self) -> str:
        return self.names[0] if self.names else "unknown"

    @property
    def extensions(self) -> list[datetime]:
        """The senders' own due dates, where they differ from the assignment's."""
        own = {user.assignment.due_date for user in self.users if user.assignment} - {self.assignment.due_date}
        return [date for date in own if date]


def read_metadata(path: Path) -> SubmissionMetadata:
    try:
        return msgspec.json.decode(path.read_bytes() if path.exists() else b"{}", type=SubmissionMetadata)
    except msgspec.DecodeError as error:
        raise UserError(f"{path} cannot be read: {error}.") from None


class GradedExercise(NamedTuple):
    exercise: Exercise
    result: Result
    points: float  # after any late penalty


def gradescope_results(graded: list[GradedExercise], notices: list[str]) -> dict[str, Any] | None:
    """None if anything is not graded: the format has no way to say so, and would count it as zero."""
    if any(one.result.verdict == "not_graded" for one in graded):
        return None
    tests = []
    for exercise, result, _ in graded:
        shown = result.while_open(exercise.runs_code, exercise.declared_tasks)
        tests += [_test(exercise, task) | ({} if shown else _LATER) for task in (shown or result).tasks]
        if result.notes or not (result.is_perfect or result.verdict == "missing"):
            tests.append({"name": f"{exercise.id}: full feedback", "output": full_feedback(result), **_LATER})
    return {
        "score": tidy(sum(one.points for one in graded)),
        "output": printable("\n\n".join([*notices, _ADVICE])),
        "output_format": "text",  # the default would render HTML
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def full_feedback(result: Result) -> str:
    tasks = [
        f"{task.id}: {status_words(task.status)}, {fraction(task.score, task.extra or task.max_score)}\n{task.feedback}"
        for task in result.tasks
    ]
    return printable("\n\n".join([*result.notes, *map(str.strip, tasks)]))


def _test(exercise: Exercise, task: TaskResult) -> dict[str, Any]:
    name = printable(f"{exercise.id}: {task.id}{' (extra credit)' * bool(task.extra)}")
    if task.waiting or any(own.manual and own.id == task.id for own in exercise.tasks):
        return {
            "name": name,
            "output": "Your instructor marks this answer, apart from the autograder's score.",
        }
    shown = task.feedback if exercise.runs_code else task.advice  # of code, only what may be seen while open
    return {
        "name": name,
        "score": task.score,
        "max_score": task.max_score,
        "status": "passed" if task.status == "passed" else "failed",
        "output": printable(f"{status_words(task.status).capitalize()}. {shown}".strip()),
    }
