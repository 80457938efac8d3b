"""The result of a task that a person marks: its answer, and that it waits."""

from grader.judge.feedback.describe import clean, without_addresses
from grader.judge.runner.notebook.suite import NotebookSuite
from grader.judge.runner.suite import PreparedSuite
from grader.judge.tasks import TaskTests
from grader.result import TaskResult, digest_of, unscored
from grader.source.excerpts import excerpt
from grader.submissions.submission import Submission

_MOST_CHARACTERS = 20_000


def manual_result(task: TaskTests, suite: PreparedSuite, submission: Submission) -> TaskResult:
    place = suite.places_in(submission).questions.get(task.id) if isinstance(suite, NotebookSuite) else None
    if place and place.is_untouched:
        return unscored(task.id, task.points, "not_started", "This is not answered yet.")
    result = unscored(task.id, task.points, "not_graded", "A person will mark this.")
    result.waiting, result.cells = True, place.cells if place else []
    cells = [submission.notebook[number - 1] for number in result.cells]
    shown: list[str | bytes]
    if place:
        text = "\n\n".join(cell.source for cell in cells)
        shown = [without_addresses(cell.output) for cell in cells]
        shown += [image.content for cell in cells for image in cell.images]
    else:
        # A task that is named after a function is that function, with all it uses. Any other is the whole file.
        text = excerpt(submission.source, [task.id]) or submission.source
        shown = [content for name, content in sorted(submission.helpers.items()) if name.endswith(".py")]
    result.answer, result.evidence = clean(text, _MOST_CHARACTERS), digest_of(text, *shown)
    return result
