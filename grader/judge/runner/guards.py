"""Stop a suite from running a student's code in the judge, or grading the reference in its place.

Python's audit events show each text that is compiled and each process that is started, by whatever library.
"""

import ast
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from grader.judge.runner import context
from grader.judge.runner.student import StudentProcess
from grader.judge.runner.text_origin import TextOrigin, has_definitions
from grader.sandbox.host.watchdog import POLLING_THREAD

_STARTS_A_PROCESS = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.startfile")
_TOUCHES_A_FILE = ("os.remove", "os.rename", "os.rmdir", "os.chmod", "os.truncate", "shutil.rmtree")
_READS_THE_DISK = ("open", "os.listdir", "os.scandir", "sqlite3.connect")
_LOADS_CODE = ("compile", "exec", "pickle.find_class", "import", "ctypes.dlopen")
_WATCHED = frozenset({*_READS_THE_DISK, *_TOUCHES_A_FILE, *_LOADS_CODE, *_STARTS_A_PROCESS})
# These only read the text, or write it themselves from names that they have checked.
_HARMLESS_COMPILERS = {"ast", "inspect", "traceback", "collections", "dataclasses", "unittest", "_pytest", "grader"}
_ADVICE = "Import the student's module by its name; its source is at its `__file__`."
_CONFINE_IT = "Make that call through `grader.testing.confined`, which runs it in the student's process."
_KEEP_IT_PLAIN = "Give a value there, or text with only names, numbers and operators."


class CannotCross(BaseException):
    """The suite does something that cannot be done safely across processes."""


class Guard:
    def __init__(self, student: StudentProcess, text_origin: TextOrigin) -> None:
        self._student, self.text_origin = student, text_origin
        self._halves = (str(student.exercise.folder.parent), str(student.exercise.secret_folder.parent))
        self._scratch = str(student.connection.scratch.root)
        self._work = str(student.connection.scratch.work)
        self._own_files = (str(student.exercise.reference), str(student.exercise.stub))
        self._conftest = os.path.join(os.path.dirname(self._halves[0]), "conftest.py")
        self._read_scratch = False
        self.files_touched = 0
        self.refusal: CannotCross | None = None

    def is_course_file(self, path: str) -> bool:
        return path.startswith(self._halves) or path == self._conftest

    def inspect(self, event: str, args: tuple[Any, ...]) -> None:
        self.files_touched += event in _READS_THE_DISK
        if event == "open" and type(args[0]) in (str, type(Path())):
            self._inspect_open(str(args[0]))
        elif event in _TOUCHES_A_FILE and type(args[0]) in (str, type(Path())):
            self._refuse_foreign(str(args[0]))
        elif event == "compile":
            self._inspect_text(args[0], sys._getframe(2))
        elif event == "exec" and getattr(args[0], "co_filename", "").startswith(self._scratch):
            self._refuse(f"the suite runs the student's file itself. {_ADVICE}")
        elif event in ("import", "ctypes.dlopen") and (binary := args[event == "import"]):
            if os.path.abspath(str(binary)).startswith(self._scratch) and os.path.isfile(binary):
                self._refuse(f"the suite loads a compiled library of the student's. {_ADVICE}")
        elif event == "pickle.find_class":
            self._inspect_unpickling(f"unpickles {args[0]}.{args[1]}", sys._getframe(2))
        elif event in _STARTS_A_PROCESS:
            self._inspect_process(sys._getframe(2))

    def _libraries_at_work(self, frame: FrameType | None) -> list[FrameType] | None:
        """The frames from here out to the suite's. None while a library is imported, which no student steers."""
        frames = []
        while frame and not self.is_course_file(frame.f_code.co_filename):
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                return None
            frames.append(frame)
            frame = frame.f_back
        return frames

    def _inspect_text(self, source: Any, caller: FrameType) -> None:
        only_parses = caller.f_code is ast.parse.__code__
        asker = caller.f_back if only_parses and caller.f_back else caller
        if _package_of(asker) in _HARMLESS_COMPILERS or (frames := self._libraries_at_work(asker)) is None:
            return
        with lifted():
            text = text_of(source)
            # A linter parses a whole file. What parses a lone expression, as pandas does, goes on to evaluate it.
            if only_parses and (not frames or has_definitions(text)):
                return
            given = [value for frame in frames[-3:] for value in frame.f_locals.values() if type(value) is str]
            suite = frames[-1].f_back if frames else None
            literals = [one for one in given if suite and any(one is known for known in suite.f_code.co_consts)]
            if self.text_origin.is_students(text, given if frames else None, literals):
                advice = _KEEP_IT_PLAIN if self._student.baseline else _CONFINE_IT
                self._refuse(f"the suite runs text of the student's as code. {advice}")

    def _inspect_unpickling(self, key: str, caller: FrameType) -> None:
        if _package_of(caller) != "grader" and self._libraries_at_work(caller) is not None:
            has_bytes = self._read_scratch or any(type(call.value) is bytes for call in self._student.log.recent)
            if has_bytes or not self.text_origin.reference_did_too(key):
                self._refuse("the suite unpickles something of the student's, which could run their code.")

    def _inspect_process(self, caller: FrameType) -> None:
        """A program can take a student's text from its arguments, its input or any file, so none is started."""
        if (frames := self._libraries_at_work(caller)) is None:
            return
        if all(_package_of(frame) in ("subprocess", "os", "asyncio", "grader") for frame in frames):
            self._refuse(
                "the suite starts a program, which would not be confined. Do that work in Python; "
                "`subprocess.run([sys.executable, FILE])` does work for a `.py` file that students write or edit."
            )
        raise PermissionError("no program can be started while a suite runs")  # libraries that only probe do without

    def _inspect_open(self, given: str) -> None:
        path = os.path.abspath(given)
        is_module = path.startswith(self._work) and path.endswith(".py")
        if path in self._own_files or is_module or (path.startswith(self._scratch) and path.endswith(".pyc")):
            self._refuse(f"the suite opens {os.path.basename(path)} by its path. {_ADVICE}")
        if path.startswith(self._scratch):
            self._read_scratch |= path != str(self._student.connection.scratch.untouched_source)
            self.text_origin.files.add(path)
        self._refuse_foreign(given)

    def _refuse_foreign(self, given: str) -> None:
        """An answer that is a path must not lead the suite to a file that the student could not reach."""
        texts = self.text_origin.answered_texts()
        if any(given == text or (os.path.dirname(text) and given.endswith(text)) for text in texts):
            path = os.path.realpath(given)
            if not path.startswith((self._scratch, self._halves[0])):
                raise PermissionError(f"the answer names a file outside your folder: {os.path.basename(path)}")

    def _refuse(self, reason: str) -> None:
        self.refusal = CannotCross(reason)
        raise self.refusal


def text_of(source: Any) -> str:
    if isinstance(source, ast.AST):
        return ast.unparse(source)
    return source if isinstance(source, str) else bytes(source).decode(errors="replace")


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


_thread = threading.local()


@contextmanager
def lifted() -> Iterator[None]:
    """Turn the guard off for this thread. The suite's other threads stay guarded."""
    before, _thread.is_lifted = getattr(_thread, "is_lifted", False), True
    try:
        yield
    finally:
        _thread.is_lifted = before


def active() -> Guard | None:
    return None if getattr(_thread, "is_lifted", False) else context.current.guard


def files_touched() -> int:
    """A count that rises whenever the suite or the reference opens a file or lists a folder."""
    return guard.files_touched if (guard := active()) else 0


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event in _WATCHED and (guard := active()) and threading.current_thread().name != POLLING_THREAD:
        guard.inspect(event, args)


def install() -> None:
    sys.addaudithook(_audit)
