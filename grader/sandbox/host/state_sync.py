"""Carry over to the child what a test has changed around itself: patches, folder, variables and seeds."""

import logging
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.sandbox import internals
from grader.sandbox.figures import close_figures
from grader.sandbox.host.suite_patches import SentPatches, recorder
from grader.sandbox.seeding import seed_everything

_MOST_FRAMES = 1_000_000
_NOT_SENT = {b"PYTEST_CURRENT_TEST": None}
_getcwd = os.getcwd


def _environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}


def start_test() -> None:
    seed_everything()
    close_figures()
    recorder.start_test()


class StateSync:
    """What one child has been told of the judge's state. Make it when nothing is patched."""

    def __init__(self, hidden_data: list[Path], secret_folder: Path) -> None:
        self._hidden_data = {path.name for path in hidden_data}, set(hidden_data)
        self._patches = SentPatches(str(secret_folder))
        self._recursion_limit = sys.getrecursionlimit()
        self._folder = _getcwd()
        self._variables = _environment()
        self._raw_variables: dict[Any, Any] = {}
        self._log_level = logging.root.level

    def requests(self, scratch: str) -> Iterator[tuple[str, tuple[Any, ...]]]:
        for patch in self._patches.updates():
            yield "patch", patch
        if (limit := sys.getrecursionlimit()) != self._recursion_limit:
            self._recursion_limit = limit
            yield "run", ("sys", "setrecursionlimit", min(limit, _MOST_FRAMES))
        if (folder := _getcwd()) != self._folder:
            self._folder = folder
            if folder.startswith(scratch):
                yield "run", ("os", "chdir", folder)
        while recorder.seed_calls:
            yield "run", recorder.seed_calls.pop()
        yield from (("run", call) for call in recorder.new_states())

    def hand_over(self, argument: Any, temp: Path) -> Any:
        """A test that passes the path of one of its hidden data files gives the child a copy of that file."""
        names, paths = self._hidden_data
        if names and type(argument) in (str, type(temp)) and os.path.basename(argument) in names:
            source = Path(os.path.abspath(argument))
            if source in paths:
                return type(argument)(shutil.copyfile(source, temp / source.name))
        return argument

    def events(self) -> Iterator[list[Any]]:
        # Decoding the variables for every call would cost more than the call.
        raw = internals.undecoded_environment() | _NOT_SENT
        if raw != self._raw_variables:
            self._raw_variables, before, now = raw, self._variables, _environment()
            self._variables = now
            if now != before:
                yield ["environment", dict(now.items() - before.items()), list(before.keys() - now.keys())]
        if logging.root.level != self._log_level:
            self._log_level = logging.root.level
            yield ["log level", self._log_level]
