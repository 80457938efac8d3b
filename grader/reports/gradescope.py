"""Results as Gradescope's results.json."""

from typing import Any, NamedTuple

from grader.course.model import Exercise
from grader.gradebook.records import Lateness
from grader.reports.terminal.text import fraction, printable, status_words
from grader.result import Result, TaskResult, tidy

_ADVICE = (
    "Until the grades are published, you see each task's status and any mistake that was recognised, "
    "but no marks for a quiz. `grader check` runs the public checks on your own machine, with full feedback."
)
_LATER = {"visibility": "after_published"}  # while any test has this, Gradescope hides the total too


class GradedExercise(NamedTuple):
    exercise: Exercise
    result: Result
    late: Lateness | None


def gradescope_results(graded: list[GradedExercise], notices: list[str]) -> dict[str, Any] | None:
    """None if anything is not graded: the format has no way to say so, and would count it as zero."""
    if any(one.result.verdict == "not_graded" for one in graded):
        return None
    tests, score, notices = [], 0.0, [*notices]
    for exercise, result, late in graded:
        shown = result.while_open(exercise.runs_code, exercise.declared_tasks)
        tests += [_test(result, task) | ({} if shown else _LATER) for task in (shown or result).tasks]
        if result.notes or result.verdict not in ("passed", "missing"):
            tests.append({"name": f"{exercise.id}: full feedback", "output": full_feedback(result), **_LATER})
        earned = sum(task.score or 0 for task in result.tasks)
        score += late.applied_to(earned) if late else earned
        if late and late.days:
            notices.append(f"{exercise.id}: {late.arithmetic}")
    return {
        "score": tidy(score),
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
        f"{task.id}: {status_words(task.status)}, {fraction(task.score, task.max_score)}\n{task.feedback}"
        for task in result.tasks
    ]
    return printable("\n\n".join([*result.notes, *map(str.strip, tasks)]))


def _test(result: Result, task: TaskResult) -> dict[str, Any]:
    name = printable(f"{result.exercise}: {task.id}")
    if task.waiting:
        return {
            "name": name,
            "output": "Your instructor marks this answer, apart from the autograder's score.",
        }
    return {
        "name": name,
        "score": task.score,
        "max_score": task.max_score,
        "status": "passed" if task.status == "passed" else "failed",
        "output": printable(f"{status_words(task.status).capitalize()}. {task.advice}".strip()),
    }
