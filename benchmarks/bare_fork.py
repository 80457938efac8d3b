"""The limit: one fork per student, which makes the suite's calls and nothing else.

`record ROOM MODULE FILE` notes the calls; `replay ROOM FILE CORES SUBMISSION...` is what is timed.
"""

import contextlib
import functools
import gc
import importlib
import os
import pickle
import sys
import types
from pathlib import Path
from typing import Any


def _enter(room: str) -> None:
    """`room` is a suite's folder in a course."""
    root = Path(room).parents[1]
    sys.path[:0] = [room, str(root / "exercises"), str(root / "solutions")]
    os.environ["MPLBACKEND"] = "Agg"


def record(room: str, name: str, file: str) -> None:
    import pytest

    _enter(room)
    module, calls = importlib.import_module(name), []
    seen_by_suite = sys.modules[name] = types.ModuleType(name)  # so calls among its own functions are not noted

    def noting(function: Any, *args: Any, **kwargs: Any) -> Any:
        calls.append(pickle.dumps((function.__name__, args, kwargs)))
        return function(*args, **kwargs)

    for key, value in vars(module).items():
        is_own = isinstance(value, types.FunctionType) and value.__module__ == name
        setattr(seen_by_suite, key, functools.partial(noting, value) if is_own else value)
    assert pytest.main(["-q", "-p", "grader.pytest_plugin", room]) == 0 and calls
    Path(file).write_bytes(pickle.dumps(calls))


def _make_calls(submission: str, calls: list[Any]) -> None:
    names: dict[str, Any] = {"__name__": "submission"}
    exec(Path(submission).read_text(), names)
    for name, args, kwargs in calls:
        with contextlib.suppress(Exception):
            names[name](*args, **kwargs)


def replay(room: str, file: str, cores: str, *submissions: str) -> None:
    gc.disable()
    _enter(room)
    calls = list(map(pickle.loads, pickle.loads(Path(file).read_bytes())))
    _make_calls(submissions[0], calls)
    for number, submission in enumerate(submissions):
        if number >= int(cores):
            os.wait()
        if os.fork() == 0:
            _make_calls(submission, calls)
            os._exit(0)
    for _ in range(int(cores)):
        os.wait()
    os._exit(0)


if __name__ == "__main__":
    {"record": record, "replay": replay}[sys.argv[1]](*sys.argv[2:])
