"""Stop a suite from running a student's code in the judge, or grading the reference in its place."""

import ast
import functools
import os
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any

from grader.judge.evaluation import is_harmless
from grader.judge.student import Student
from grader.sandbox.watchdog import POLLING_THREAD

_STARTS_A_PROCESS = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn")
_TOUCHES_A_FILE = ("os.remove", "os.rename", "os.rmdir", "os.chmod", "os.truncate", "shutil.rmtree")
_READS_THE_DISK = ("open", "os.listdir", "os.scandir", "sqlite3.connect")
_WATCHED = frozenset({*_READS_THE_DISK, *_TOUCHES_A_FILE, "compile", "exec", "pickle.find_class", *_STARTS_A_PROCESS})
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
        self._compiled: object = None  # the source or tree that was compiled last
        self._read_scratch = False
        self.files_touched = 0
        self.refusal: CannotCross | None = None

    def inspect(self, event: str, args: tuple[Any, ...]) -> None:
        self.files_touched += event in _READS_THE_DISK
        if event == "open" and type(args[0]) in (str, type(Path())):
            self._inspect_open(str(args[0]))
        elif event in _TOUCHES_A_FILE and type(args[0]) in (str, type(Path())):
            self._refuse_foreign(str(args[0]))
        elif event == "compile":
            self._compiled = args[0]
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
        compiled, self._compiled = self._compiled, None
        if not isinstance(compiled, bytes | ast.AST) or caller.f_code.co_filename.startswith("<frozen importlib"):
            return
        source = compiled.decode(errors="replace") if isinstance(compiled, bytes) else ast.unparse(compiled)
        frames = [
            frame for frame, _ in traceback.walk_stack(caller) if frame.f_code.co_filename.startswith(self._halves)
        ]
        if caller.f_globals.get("__name__") == "doctest":
            names = caller.f_locals["test"].globs
        elif caller in frames[:1] or any(_bare(source) in _bare(text) for text in self._answered_texts()):
            # A library evaluates text too, such as the terms of a model's formula.
            names = {**frames[0].f_globals, **frames[0].f_locals} if frames else {}
        else:
            return
        with lifted():
            if not (_bare(source) in _bare(self._suite_text) or is_harmless(source, names)):
                self._refuse(f"the suite runs text of the student's as code. {_ADVICE}")

    def _inspect_open(self, given: str) -> None:
        path = os.path.abspath(given)
        if path in self._own_files or (path.startswith(self._work) and path.endswith((".py", ".pyc"))):
            self._refuse(f"the suite opens {os.path.basename(path)} by its path. {_ADVICE}")
        self._read_scratch |= path.startswith(self._scratch)
        self._refuse_foreign(given)

    def _refuse_foreign(self, given: str) -> None:
        """An answer that is a path must not lead the suite to a file that the student could not reach."""
        if any(given == text or (os.path.dirname(text) and given.endswith(text)) for text in self._answered_texts()):
            path = os.path.realpath(given)
            if not path.startswith((self._scratch, self._halves[0])):
                raise PermissionError(f"the answer names a file outside your folder: {os.path.basename(path)}")

    def _answered_texts(self) -> Iterator[str]:
        """The texts and paths in this test's latest answers, and in their first items."""
        for call in tuple(self._student.log.recent):
            kind = type(call.value)
            items = call.value.values() if kind is dict else call.value if kind in (list, tuple, set) else [call.value]
            yield from (str(item) for item in islice(items, 100) if type(item) in (str, type(Path())))

    def _refuse(self, reason: str) -> None:
        self.refusal = CannotCross(reason)
        raise self.refusal


@functools.lru_cache(8)
def _bare(code: str) -> str:
    """Without layout or a doctest's prompts."""
    return "".join(code.replace("...", "").split())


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


def files_touched() -> int:
    """A count that rises whenever the suite or the reference opens a file or lists a folder."""
    return _active[-1].files_touched if _active and _active[-1] else 0


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event in _WATCHED and _active and (guard := _active[-1]) and threading.current_thread().name != POLLING_THREAD:
        guard.inspect(event, args)


def install() -> None:
    sys.addaudithook(_audit)
