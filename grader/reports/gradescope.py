"""Results as Gradescope's results.json."""

from typing import Any

from grader.reports.terminal_text import fraction, printable, status_words
from grader.result import Result, TaskResult, tidy

_ADVICE = (
    "Until the grades are published, you see each task's status and any mistake that was recognised. "
    "`grader check` runs the public checks on your own machine, with full feedback."
)


def gradescope_results(results: list[Result], notices: list[str]) -> dict[str, Any] | None:
    """None if anything is not graded: the format has no way to say so, and would count it as zero."""
    if any(result.verdict == "not_graded" for result in results):
        return None
    tests = [_test(result, task) for result in results for task in result.without_details().tasks]
    tests += [_details(result) for result in results if result.notes or result.verdict not in ("passed", "missing")]
    return {
        "score": tidy(sum(test.get("score", 0) for test in tests)),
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


def _details(result: Result) -> dict[str, Any]:
    """Held back while students can resubmit: their code's output could carry the hidden inputs out."""
    return {
        "name": f"{result.exercise}: full feedback",
        "output": full_feedback(result),
        "visibility": "after_published",
    }
