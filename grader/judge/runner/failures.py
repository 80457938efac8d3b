"""Decide what a failed test is put down to, and keep the course's secrets out of its feedback."""

import os
import re
import traceback
from pathlib import Path

from grader.judge.feedback.describe import describe_error
from grader.judge.feedback.explain import Explanation, explain_error, explain_stop, quote_lines
from grader.judge.records import Outcome
from grader.judge.runner.guards import Guard
from grader.judge.runner.student import StudentProcess
from grader.judge.runner.student_module import StudentImport
from grader.judge.runner.suite import PreparedSuite
from grader.result import NOT_WRITTEN
from grader.sandbox.host.errors import SandboxFault, Stopped

_QUOTED_LINE = re.compile(r"(\n  .*?, line \d+): .*")


class Failures:
    def __init__(
        self, suite: PreparedSuite, student: StudentProcess, importing: StudentImport, guard: Guard, of_reference: bool
    ) -> None:
        self._suite, self._student, self._importing, self._guard = suite, student, importing, guard
        self._of_reference = of_reference

    def explain(self, error: BaseException, stop: Stopped | None, expected: Outcome | None) -> Explanation:
        student = self._student
        if self._guard.refusal:
            return Explanation("failed", str(self._guard.refusal), cause="refused")
        if stop:
            quoted = quote_lines(student.submission, student.connection.lines)
            return explain_stop(stop, student.log, student.exercise.limits, quoted)
        lacked = self._importing.last_lacked
        if lacked and self._importing.is_expected(lacked):
            return student.explain_missing(lacked)
        student.time_limits.begin_feedback(student.connection)
        try:
            return explain_error(error, student.log, expected.answers if expected else [], student.submission)
        except (Exception, SystemExit, Stopped):  # an answer that cannot be described still fails
            return Explanation("failed", "Your answer is not what the check requires.")
        finally:
            student.time_limits.end_feedback(student.connection)

    def explain_collection(self, error: BaseException | None, stop: Stopped | None, path: Path) -> Explanation:
        if isinstance(error, SandboxFault):
            raise error
        cause = self._guard.refusal or error or stop
        assert cause
        if self._of_reference or not (stop or self._student.log.recent or self._student.lacks):
            where = self.where(cause) or path.name
            return Explanation("not_graded", f"{where} cannot be loaded: {describe_error(cause)}")
        if lacked := sorted(name for name in self._student.lacks if self._importing.is_expected(name)):
            return self._student.explain_missing(lacked[0])
        return self.explain(cause, stop, None)

    def where(self, error: BaseException) -> str:
        """The last line of the course's own code in the traceback."""
        root = str(self._suite.course.root)
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if type(error) is SyntaxError:
            frames.append((str(error.filename), error.lineno or 1))
        halves = (os.path.join(root, "solutions"), os.path.join(root, "exercises"))
        own = [(name, line) for name, line in frames if name.startswith(halves)]
        return f"{Path(own[-1][0]).relative_to(root).as_posix()}, line {own[-1][1]}" if own else ""

    def record(self, outcome: Outcome, explanation: Explanation) -> None:
        outcome.status, outcome.raised, outcome.compared = explanation.status, explanation.raised, explanation.compared
        outcome.cause = NOT_WRITTEN if explanation.status == "not_started" else explanation.cause
        outcome.details = "" if self._of_reference else self.without_secrets(explanation.details)
        texts = explanation.text, explanation.call, explanation.got, explanation.expected
        outcome.problem, outcome.call, outcome.got, outcome.expected = map(self.without_secrets, texts)

    def without_secrets(self, text: str) -> str:
        text = self._suite.scratch_pattern.sub("", text)
        return _QUOTED_LINE.sub(r"\1", text) if self._of_reference else text
