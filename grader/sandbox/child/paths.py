"""When the student's code reads a path that is not here, give it the one file of that name that is."""

import builtins
import contextlib
import filecmp
import functools
import io
import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath
from typing import Any

from grader.sandbox.patching import Patcher

_MOST_ITEMS, _MOST_PASSED, _LONGEST_PATH = 20, 1000, 500
# These ask whether a file exists before they open it.
_LIBRARY_READERS = (("numpy.lib._datasource", "open"), ("pandas", "read_json"))


class PathFallback:
    def __init__(self, work: Path, record: Callable[..., None]) -> None:
        self._work, self._record = work, record
        self._passed: set[str] = set()
        self._sources: list[str] = []  # all of the student's code
        self.is_loading = False

    def install(self, source: str, helpers: list[str], patcher: Patcher) -> None:
        if not self._sources:
            opener = _Opener(io.open, self)
            if builtins.open is io.open:  # else a test has replaced it
                patcher.set(builtins, "open", opener)
            patcher.set(io, "open", opener)
            for module, name in _LIBRARY_READERS:
                if reader := getattr(sys.modules.get(module), name, None):
                    patcher.set(sys.modules[module], name, functools.wraps(reader)(_Opener(reader, self)))
        self._sources = [source]
        for helper in helpers:
            with contextlib.suppress(OSError, ValueError), io.FileIO(self._work / helper) as file:
                self._sources.append(file.readall().decode(errors="replace"))

    def remember_passed(self, values: Iterable[Any], depth: int = 2) -> None:
        """A test may pass a missing file on purpose, whole or in part."""
        for value in values:
            kind = type(value)
            if kind is str or issubclass(kind, PurePath):
                if len(text := str(value)) < _LONGEST_PATH and len(self._passed) < _MOST_PASSED:
                    self._passed.add(text)
            elif depth and kind in (list, tuple, dict) and len(value) <= _MOST_ITEMS:
                self.remember_passed(value.values() if kind is dict else value, depth - 1)

    def forget_passed(self) -> None:
        self._passed.clear()

    def stand_in_for(self, path: str) -> str | None:
        parts = _parts(path)
        # Only data has a stand-in. A refused read of source code must stay refused.
        if not parts or parts[-1].endswith(".py") or not self._is_the_students(path, parts):
            return None
        named = sorted(
            (_shared_ending(parts, _parts(file := os.path.join(folder, name))), file)
            for folder, _, names in os.walk(self._work.parent, followlinks=True)
            for name in names
            if name.casefold() == parts[-1]
        )
        best = [file for ending, file in named if ending == named[-1][0]]
        if not best or not all(filecmp.cmp(best[0], other, shallow=False) for other in best[1:]):
            return None
        found = min(best, key=lambda file: not Path(file).is_relative_to(self._work))
        if os.path.abspath(path) == found:
            return None
        self._record("other path", path, Path(os.path.relpath(found, self._work)).as_posix())
        return found

    def _is_the_students(self, path: str, parts: list[str]) -> bool:
        if self.is_loading:
            return True
        stem = parts[-1].rpartition(".")[0] or parts[-1]
        if not re.search(rf"[\"'/\\]{re.escape(stem)}[.\"']", "\n".join(self._sources).casefold()):
            return False
        if Path(os.path.abspath(path)).is_relative_to(self._work.parent.parent / "temp"):
            return False
        for passed in filter(None, map(_parts, self._passed)):
            if passed in (parts[: len(passed)], parts[-len(passed) :], [stem]):
                return False
        return True


class _Opener:
    """Not a function, so that like `open` it does not become a method when a class keeps it."""

    def __init__(self, opener: Callable[..., Any], fallback: PathFallback) -> None:
        self._opener, self._fallback = opener, fallback
        self.__name__ = opener.__name__

    def __call__(self, *args: Any, **options: Any) -> Any:
        try:
            return self._opener(*args, **options)
        except OSError:
            path = args[0] if args else options.get("file")
            mode = args[1] if args[1:] else options.get("mode", "r")
            is_read = isinstance(mode, str) and not set(mode) & set("wax+")
            if not (is_read and isinstance(path, str | PurePath)) or os.path.isdir(path):
                raise
            if not (found := self._fallback.stand_in_for(str(path))):
                raise
        options.pop("file", None)
        return self._opener(found, *args[1:], **options)


def _parts(path: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", path.casefold()) if part not in ("", ".")]


def _shared_ending(one: list[str], other: list[str]) -> int:
    return len(os.path.commonprefix([one[::-1], other[::-1]]))
