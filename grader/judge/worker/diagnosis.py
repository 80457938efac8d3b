"""Say why a task failed, once its score is settled."""

import functools
from collections.abc import Callable

from grader.judge.feedback import summaries
from grader.judge.feedback.explain import not_started_text
from grader.judge.feedback.mistakes import name_mistake
from grader.judge.records import Outcome
from grader.judge.runner.suite import PreparedSuite
from grader.judge.tasks import TaskTests
from grader.judge.worker.mistake_runs import MistakeRuns
from grader.result import TaskResult
from grader.source.placeholders import Unwritten
from grader.source.statements import defined_names
from grader.submissions.submission import Submission

_SAME_ANSWER = "It gives the same answer whatever it is passed. Work it out from the function's arguments."


class Diagnosis:
    """Of one submission's failed tasks."""

    def __init__(self, suite: PreparedSuite, submission: Submission, mistake_runs: Callable[[], MistakeRuns]) -> None:
        self._suite, self._submission, self._mistake_runs = suite, submission, mistake_runs

    @functools.cached_property
    def _unwritten(self) -> Unwritten:
        return Unwritten(self._submission.source, self._suite.stub)

    @functools.cached_property
    def _unwritten_lines(self) -> dict[str, int]:
        """In all the files that the student edits."""
        exercise, submission = self._suite.exercise, self._submission
        lines = {
            name: submission.number_of(path, line)
            for path, source in submission.modules.items()
            if path in exercise.files
            for name, line in Unwritten(source, exercise.as_given(path)).lines.items()
        }
        own = defined_names(submission.source) if lines else ()
        return {name: line for name, line in lines.items() if name not in own} | self._unwritten.lines

    def explain(self, result: TaskResult, task: TaskTests, own: list[Outcome]) -> None:
        if result.status not in ("failed", "error"):
            return
        first = next(test for test in own if test.status != "passed")
        # Placeholders give nothing but None, an empty value or an error, so most files need no parsing.
        if self._suite.stub and all(type(one.summary) is not list or not one.summary for one in first.answers):
            lines, names = self._unwritten_lines, first.names or [answer.call for answer in first.answers]
            is_blank = self._unwritten.is_whole_file and not self._suite.exercise.files
            if is_blank or (names and all(name in lines for name in names)):
                name = next((name for name in names if name in lines), self._submission.name)
                result.status = "failed" if result.score else "not_started"
                result.feedback = not_started_text(name, self._submission, [lines[name]] if name in lines else [])
                return
        if self._suite.name != "hidden" or not any(test.answers for test in own):
            return
        runs = self._mistake_runs()
        if mistake := name_mistake(own, task.tests, runs.mistakes, runs.outcomes):
            result.mistake, result.advice = mistake.path.stem, mistake.message
            result.feedback = f"{mistake.message}\n{result.feedback}".strip()
        elif result.status == "failed" and _ignores_arguments(own, task.tests):
            result.feedback += f"\n{_SAME_ANSWER}"


def _ignores_arguments(own: list[Outcome], reference: list[Outcome]) -> bool:
    def variety(tests: list[Outcome]) -> set[str]:
        return {summaries.digest(test.answers[0].summary) for test in tests if test.answers}

    answered = all(test.answers and test.answers[0].summary not in (None, summaries.OBJECT) for test in own)
    return answered and len(variety(own)) == 1 and len(variety(reference)) > 2
