"""Check one learner's work again and again, with the engine kept warm in between."""

import re
from pathlib import Path
from types import TracebackType

from grader.course.model import Exercise
from grader.judge.engine import Engine, Job
from grader.result import Result
from grader.study.workspace import Workspace, file_digest
from grader.submissions.submission import Submission

_PEEK_BYTES = 1_000_000


class Checker:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._engine: Engine | None = None
        self._exercises: list[Exercise] = []
        self._packages: set[str] = set()

    def __enter__(self) -> "Checker":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        if self._engine:
            self._engine.close()
        self._engine = None

    def warm(self, exercises: list[Exercise], source: str = "") -> Engine:
        """An engine that has loaded what `exercises` and `source` need. It does not wait for one to start."""
        course = self.workspace.course
        packages = set(course.packages).intersection(re.findall(r"\w+", source))
        if self._engine and packages <= self._packages and all(e in self._exercises for e in exercises):
            return self._engine
        self.close()
        self._engine = Engine(course, exercises, sources=[source])
        self._exercises, self._packages = exercises, packages
        if any(exercise.kind == "code" for exercise in exercises):
            self._engine.warm()
        return self._engine

    def warm_for_files(self, work: list[tuple[Exercise, Path]]) -> Engine:
        return self.warm([exercise for exercise, _ in work], "\n".join(_peek(path) for _, path in work))

    def grade(self, exercise: Exercise, submission: Submission) -> Result:
        return self.warm([exercise], submission.source).grade(Job(exercise, submission))

    def check(self, exercise: Exercise, path: Path) -> Result:
        """Grade a file. It counts as progress if it lies in the exercise's own folder."""
        engine = self.warm_for_files([(exercise, path)])
        digest = file_digest(path)
        result = engine.grade(Job(exercise, self.workspace.read(exercise, path)))
        if path.resolve().parent == self.workspace.folder(exercise).resolve():
            self.workspace.record(exercise, result, digest)
        return result


def _peek(path: Path) -> str:
    """Enough of a file to see which packages it names, before the slower work of reading a notebook."""
    if not path.is_file():
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(_PEEK_BYTES)
