"""The result of a task that a person marks: its answer, and that it waits."""

import re
from collections.abc import Iterable

from grader.files import read_python
from grader.judge.feedback.describe import clean, without_addresses
from grader.judge.runner.notebook.suite import NotebookSuite
from grader.judge.runner.suite import PreparedSuite
from grader.judge.tasks import TaskTests
from grader.result import TaskResult, digest_of, unscored
from grader.source.excerpts import excerpt
from grader.submissions.submission import Submission

_MOST_CHARACTERS = 20_000
_COMMENT = re.compile("#.*")


def manual_result(task: TaskTests, suite: PreparedSuite, submission: Submission) -> TaskResult:
    place = suite.places_in(submission).questions.get(task.id) if isinstance(suite, NotebookSuite) else None
    if place.is_untouched if place else _is_untouched(task.id, suite, submission):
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
        files = _edited_files(suite, submission)
        whole = (
            "\n\n".join(f"# {path}\n{code}" for path, code in files.items())
            if files.keys() - {suite.exercise.file}
            else ""
        )
        text = _definition(task.id, files.values()) or whole or submission.source
        shown = [content for name, content in sorted(submission.helpers.items()) if name.endswith(".py")]
    result.answer, result.evidence = clean(text, _MOST_CHARACTERS), digest_of(text, *shown)
    return result


def _edited_files(suite: PreparedSuite, submission: Submission) -> dict[str, str]:
    others = {path: code for path, code in submission.modules.items() if path in suite.exercise.files}
    return {suite.exercise.file: submission.source, **others}


def _definition(name: str, sources: Iterable[str]) -> str:
    return next(filter(None, (excerpt(source, [name]) for source in sources)), "")


def _is_untouched(name: str, suite: PreparedSuite, submission: Submission) -> bool:
    """A new comment anywhere may be the answer, and so may the stub's own text if the reference has it too."""
    exercise, files = suite.exercise, _edited_files(suite, submission)
    solved = [read_python(path) for file in files if (path := exercise.secret_folder / file).is_file()]
    own, given, right = (
        _definition(name, texts) or "\n".join(texts).strip()
        for texts in (list(files.values()), [exercise.as_given(file) for file in files], solved)
    )
    comments = (
        line for file, code in files.items() for line in _COMMENT.findall(code) if line not in exercise.as_given(file)
    )
    return not exercise.has_master and own in (given, "") and own != right and not any(comments)
