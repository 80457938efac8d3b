"""The limit: one fork per student, which makes the suite's calls and nothing else.

`record ROOM MODULE FILE` notes the calls; `replay FILE CORES SUBMISSION...` is what is timed.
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


def record(room: str, name: str, file: str) -> None:
    import pytest

    sys.path.insert(0, room)
    module, calls = importlib.import_module(name), []

    def noting(function: Any, *args: Any) -> Any:
        calls.append((function.__name__, args))
        return function(*args)

    for key, value in list(vars(module).items()):
        if isinstance(value, types.FunctionType):
            setattr(module, key, functools.partial(noting, value))
    pytest.main(["-q", room])
    Path(file).write_bytes(pickle.dumps(calls))


def _make_calls(submission: str, calls: list[tuple[str, Any]]) -> None:
    names: dict[str, Any] = {}
    exec(Path(submission).read_text(), names)
    for name, args in calls:
        with contextlib.suppress(Exception):
            names[name](*args)


def replay(file: str, cores: str, *submissions: str) -> None:
    gc.disable()
    calls = pickle.loads(Path(file).read_bytes())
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
