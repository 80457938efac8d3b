"""Stop a suite from running a student's code in the judge, or grading the reference in its place."""

import functools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from grader.judge.evaluation import is_harmless
from grader.judge.student import Student

_STARTS_A_PROCESS = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn")
_TOUCHES_A_FILE = ("os.remove", "os.rename", "os.rmdir", "os.chmod", "os.truncate", "shutil.rmtree")
_WATCHED = frozenset({"open", *_TOUCHES_A_FILE, "compile", "exec", "pickle.find_class", *_STARTS_A_PROCESS})
_ADVICE = "Import the student's module by its name; its source is at its `__file__`."


class CannotCross(BaseException):
    """The suite does something that cannot be done safely across processes."""


class Guard:
    def __init__(self, student: Student, suite_text: str) -> None:
        self._student, self._suite_text = student, suite_text
        self._halves = (str(student.exercise.folder.parent), str(student.exercise.secret_folder.parent))
        self._scratch = str(student.connection.scratch.root)
        self._work = str(student.connection.scratch.work)
        self._own_files = (str(student.exercise.reference), str(student.exercise.stub))
        self._compiled: dict[str, bytes] = {}
        self._read_scratch = False
        self.refusal: CannotCross | None = None

    def inspect(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and type(args[0]) in (str, type(Path())):
            self._inspect_open(str(args[0]))
        elif event in _TOUCHES_A_FILE and type(args[0]) in (str, type(Path())):
            self._refuse_foreign(os.path.abspath(args[0]))
        elif event == "compile" and isinstance(args[0], bytes):
            self._compiled[args[1]] = args[0]
        elif event == "exec":
            self._inspect_code(getattr(args[0], "co_filename", ""), sys._getframe(2))
        elif event == "pickle.find_class":
            if self._read_scratch or any(type(call.value) is bytes for call in self._student.log.recent):
                self._refuse("the suite unpickles something of the student's, which could run their code.")
        elif event in _STARTS_A_PROCESS and self._student.exercise.stub.stem in repr(args[:2]):
            self._refuse(f"the suite runs the student's file as a program. {_ADVICE}")

    def _inspect_code(self, filename: str, caller: FrameType) -> None:
        if filename.startswith(self._scratch):
            self._refuse(f"the suite runs the student's file itself. {_ADVICE}")
        is_doctest = caller.f_globals.get("__name__") == "doctest"
        if filename in self._compiled and (is_doctest or caller.f_code.co_filename.startswith(self._halves)):
            source = self._compiled.pop(filename).decode(errors="replace")
            names = caller.f_locals["test"].globs if is_doctest else {**caller.f_globals, **caller.f_locals}
            if not (_bare(source) in _bare(self._suite_text) or is_harmless(source, names)):
                self._refuse(f"the suite runs text of the student's as code. {_ADVICE}")

    def _inspect_open(self, given: str) -> None:
        path = os.path.abspath(given)
        if path in self._own_files or (path.startswith(self._work) and path.endswith((".py", ".pyc"))):
            self._refuse(f"the suite opens {os.path.basename(path)} by its path. {_ADVICE}")
        self._read_scratch |= path.startswith(self._scratch)
        self._refuse_foreign(path)

    def _refuse_foreign(self, path: str) -> None:
        """An answer that is a path must not lead the suite to a file that the student could not reach."""
        answers = [call.value for call in tuple(self._student.log.recent)]
        if not path.startswith(self._scratch) and any(_names_file(answer, path) for answer in answers):
            raise PermissionError(f"the answer names a file outside your folder: {os.path.basename(path)}")

    def _refuse(self, reason: str) -> None:
        self.refusal = CannotCross(reason)
        raise self.refusal


@functools.lru_cache(8)
def _bare(code: str) -> str:
    """Without layout or a doctest's prompts."""
    return "".join(code.replace("...", "").split())


def _names_file(answer: Any, path: str) -> bool:
    is_text = type(answer) in (str, type(Path())) and len(str(answer)) < 4096
    return is_text and os.path.abspath(answer) == path


_active: list[Guard | None] = []


@contextmanager
def guarding(guard: Guard | None) -> Iterator[None]:
    _active.append(guard)
    try:
        yield
    finally:
        _active.pop()


def lifted() -> Any:
    return guarding(None)


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event in _WATCHED and _active and (guard := _active[-1]):
        guard.inspect(event, args)


def install() -> None:
    sys.addaudithook(_audit)
