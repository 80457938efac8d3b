"""When a suite runs the student's file as a program, run it in the child, where it is confined."""

import contextlib
import io
import os
import runpy
import shlex
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from grader.course.model import Exercise
from grader.judge.feedback.describe import describe_error
from grader.judge.runner.evaluation import confine_sqlite, redirect_doctests
from grader.judge.runner.student import StudentProcess

_run, _run_path, _run_module = subprocess.run, runpy.run_path, runpy.run_module


@contextlib.contextmanager
def running_in_child(student: StudentProcess, suite_text: str) -> Iterator[None]:
    file = student.exercise.file
    if "doctest" in suite_text:
        redirect_doctests()
    if "sql" in suite_text:
        confine_sqlite()

    def run_path(path: Any, init_globals: Any = None, run_name: str | None = None) -> Any:
        if os.path.basename(path) != file:
            return _run_path(path, init_globals, run_name)
        return student.run_as_script(run_name or "<run_path>", init_globals)

    def run_module(name: str, init_globals: Any = None, run_name: str | None = None, alter_sys: bool = False) -> Any:
        if f"{name}.py" != file:
            return _run_module(name, init_globals, run_name, alter_sys)
        return student.run_as_script(run_name or name, init_globals)

    def run(*command: Any, **options: Any) -> Any:
        args = command[0] if command else options.get("args", ())
        words = shlex.split(args) if isinstance(args, str) else [*map(os.fspath, args)]
        is_python = len(words) > 1 and (words[0] == sys.executable or os.path.basename(words[0]).startswith("python"))
        if is_python and not {"stdin", "env"} & options.keys():
            if os.path.basename(words[1]) == file:
                return _as_process(student, words, "", **options)
            if "cwd" not in options and _is_students(other := os.path.normpath(words[1]), student.exercise):
                return _as_process(student, words, other, **options)
        return _run(*command, **options)

    subprocess.run, runpy.run_path, runpy.run_module = run, run_path, run_module  # type: ignore[assignment]
    try:
        yield
    finally:
        subprocess.run, runpy.run_path, runpy.run_module = _run, _run_path, _run_module


def _is_students(path: str, exercise: Exercise) -> bool:
    """One that they edit, or have to write. A given script may be a check, which the child could fake."""
    is_given = any((half / path).exists() for half in (exercise.folder, exercise.secret_folder))
    is_in_folder = not (os.path.isabs(path) or path.startswith(".."))
    return path.replace(os.sep, "/") in exercise.files or (path.endswith(".py") and is_in_folder and not is_given)


def _as_process(
    student: StudentProcess, words: list[str], other: str, **options: Any
) -> subprocess.CompletedProcess[Any]:
    typed = options.get("input") or ""
    out = io.StringIO()
    errors = out if options.get("stderr") == subprocess.STDOUT else io.StringIO()
    before, status = (sys.stdin, sys.argv), 0
    sys.stdin, sys.argv = io.StringIO(typed.decode() if isinstance(typed, bytes) else typed), words[1:]
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
            student.run_as_script("__main__", None, other)
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
        errors.write(f"{ending.code}\n" if isinstance(ending.code, str) else "")
    except Exception as error:
        status = 1
        errors.write(f"Traceback (most recent call last):\n{describe_error(error)}\n")
    finally:
        sys.stdin, sys.argv = before
    as_text = any(map(options.get, ("text", "encoding", "universal_newlines")))
    texts = out.getvalue(), "" if errors is out else errors.getvalue()
    done: Any = subprocess.CompletedProcess(words, status, *(text if as_text else text.encode() for text in texts))
    if options.get("check"):
        done.check_returncode()
    return done
