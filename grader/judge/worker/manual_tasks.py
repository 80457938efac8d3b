"""The result of a task that a person marks: its answer, and that it waits."""

from grader.judge.feedback.describe import clean
from grader.judge.runner.notebook.suite import NotebookSuite
from grader.judge.runner.suite import PreparedSuite
from grader.judge.tasks import TaskTests
from grader.result import TaskResult, unscored
from grader.submissions.submission import Submission

_MOST_CHARACTERS = 20_000


def manual_result(task: TaskTests, suite: PreparedSuite, submission: Submission) -> TaskResult:
    place = suite.places_in(submission).questions.get(task.id) if isinstance(suite, NotebookSuite) else None
    if place and place.is_untouched:
        return unscored(task.id, task.points, "not_started", "This is not answered yet.")
    result = unscored(task.id, task.points, "not_graded", "A person will mark this.")
    result.waiting, result.cells = True, place.cells if place else []
    result.answer = clean("\n\n".join(submission.notebook[n - 1].source for n in result.cells), _MOST_CHARACTERS)
    return result
