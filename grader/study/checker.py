"""Check one learner's work again and again, with the engine kept warm in between."""

from contextlib import suppress
from pathlib import Path
from types import TracebackType

from grader.course.model import Exercise
from grader.files import file_digest
from grader.judge.engine import Engine, Job
from grader.judge.processes import JudgeProcesses, core_count
from grader.result import Result
from grader.source.notebook import without_cargo
from grader.study.workspace import Workspace
from grader.submissions.submission import Submission

_PEEK_BYTES = 10_000_000


class Checker:
    def __init__(self, workspace: Workspace, head_start: JudgeProcesses | None = None) -> None:
        self.workspace, self._head_start = workspace, head_start
        self._engine: Engine | None = None
        self._exercises: list[Exercise] = []
        self._jobs = 1

    def __enter__(self) -> "Checker":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        if self._engine:
            self._engine.close()
        self._engine = None

    def use_all_cores(self) -> None:
        """From now on. A check needs only one, so the others are not started until a hint asks for them."""
        if self._jobs != core_count():
            self._jobs = core_count()
            self.close()

    def warm(self, exercises: list[Exercise], source: str = "") -> Engine:
        """An engine for `exercises`. A new one preloads what `source` imports; this does not wait for it."""
        if self._engine is None or any(exercise not in self._exercises for exercise in exercises):
            self.close()
            early, self._head_start = self._head_start, None
            self._engine = Engine(self.workspace.course, exercises, sources=[source], jobs=self._jobs, processes=early)
            self._exercises = exercises
            self._engine.warm()
        return self._engine

    def warm_for_files(self, work: list[tuple[Exercise, Path]]) -> Engine:
        return self.warm([exercise for exercise, _ in work], "\n".join(_peek(path) for _, path in work))

    def grade(self, exercise: Exercise, submission: Submission) -> Result:
        return self.warm([exercise], submission.source).grade(Job(exercise, submission))

    def check(self, exercise: Exercise, path: Path) -> Result:
        """Grade a file. It counts as progress if it lies in the exercise's own folder."""
        self.warm_for_files([(exercise, path)])
        digest = file_digest(path)
        result = self.grade(exercise, self.workspace.read(exercise, path))
        if path.resolve().parent == self.workspace.folder(exercise).resolve():
            with suppress(OSError):  # a read-only folder keeps no progress, and still gets feedback
                self.workspace.record(exercise, result, digest)
        return result


def _peek(path: Path) -> str:
    """Enough of a file to see which packages it names, before the slower work of reading a notebook."""
    if not path.is_file():
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return without_cargo(file.read(_PEEK_BYTES)).replace('"', "\n")  # a notebook quotes each line
