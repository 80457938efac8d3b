"""Carry over to the child what a test has changed around itself: patches, folder, variables and seeds."""

import functools
import logging
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from grader.sandbox.figures import close_figures
from grader.sandbox.host.patches import Patches, watch_patchers
from grader.sandbox.seeding import seed_everything

_MOST_FRAMES = 1_000_000
_NOT_MIRRORED = {b"PYTEST_CURRENT_TEST": None}
_getcwd = os.getcwd
_seedings: list[tuple[Any, ...]] = []


def _environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}


def start_test() -> None:
    seed_everything()
    close_figures()
    watch_patchers()
    _seedings.clear()
    for name in ("random", "numpy.random"):
        module = sys.modules.get(name)
        if module and not hasattr(module.seed, "is_recorded"):
            module.seed = _recording(name, module.seed)  # type: ignore[attr-defined]


def _recording(module: str, seed: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(seed)
    def record(*args: Any, **kwargs: Any) -> None:
        _seedings[:] = [earlier for earlier in _seedings if earlier[0] != module]
        _seedings.append((module, "seed", *args, *kwargs.values()))
        seed(*args, **kwargs)

    vars(record)["is_recorded"] = True
    return record


class StateSync:
    """Make it when nothing is patched."""

    def __init__(self, hidden_data: list[Path], secret_folder: Path) -> None:
        self._hidden_data = {path.name for path in hidden_data}, set(hidden_data)
        self._patches = Patches(str(secret_folder))
        self._recursion_limit = sys.getrecursionlimit()
        self._folder = _getcwd()
        self._variables = _environment()
        self._raw_variables: dict[Any, Any] = {}
        self._log_level = logging.root.level

    def requests(self, scratch: str) -> Iterator[tuple[str, tuple[Any, ...]]]:
        for patch in self._patches.news():
            yield "patch", patch
        if (limit := sys.getrecursionlimit()) != self._recursion_limit:
            self._recursion_limit = limit
            yield "run", ("sys", "setrecursionlimit", min(limit, _MOST_FRAMES))
        if (folder := _getcwd()) != self._folder:
            self._folder = folder
            if folder.startswith(scratch):
                yield "run", ("os", "chdir", folder)
        while _seedings:
            yield "run", _seedings.pop()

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
        raw = vars(os.environ)["_data"] | _NOT_MIRRORED
        if raw != self._raw_variables:
            self._raw_variables, before, now = raw, self._variables, _environment()
            self._variables = now
            if now != before:
                yield ["environment", dict(now.items() - before.items()), list(before.keys() - now.keys())]
        if logging.root.level != self._log_level:
            self._log_level = logging.root.level
            yield ["log level", self._log_level]
