"""Make a debrief's calls on a student's code, outside any test."""

import re
from pathlib import Path

from grader.files import files_under
from grader.judge.protocol import ShownCalls
from grader.judge.runner.student import Sandbox, StudentProcess
from grader.judge.runner.suite import PreparedSuite
from grader.sandbox.host.errors import Stopped
from grader.submissions.submission import Submission

_MOST_CHARACTERS = 2000


def show_calls(sandbox: Sandbox, suite: PreparedSuite, submission: Submission, calls: list[str]) -> ShownCalls:
    files = [*suite.course.shared_files("exercises"), *files_under(suite.exercise.folder)]
    tables = {path.stem: path for path in files if path.suffix.lower() == ".csv"}
    asked = {word for call in calls for word in re.findall(r"\w+", call)}
    student = StudentProcess(sandbox, suite.course, suite.exercise, suite.layout, submission, None, asked)
    student.start()
    try:
        module = student.load()
        return ShownCalls({call: _answer(student, module, call, tables) for call in calls})
    except Stopped:
        return ShownCalls()
    finally:
        student.stop()


def _answer(student: StudentProcess, module: object, call: str, tables: dict[str, Path]) -> str | None:
    used = tuple((name, str(tables[name])) for name in sorted(tables.keys() & re.findall(r"\w+", call)))
    try:
        text = student.connection.ask("run", None, ("grader.sandbox.child.show_call", "show_call", module, call, used))
    except (Stopped, Exception, SystemExit):  # whatever the student's code raises
        return None
    return text[:_MOST_CHARACTERS] if type(text) is str else None
