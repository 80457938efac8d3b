"""Answer the judge's requests."""

import ast
import errno
import importlib
import logging
import os
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType, FunctionType, ModuleType
from typing import Any

from grader.course.model import Limits
from grader.sandbox import figures
from grader.sandbox.channel import Channel, Closed
from grader.sandbox.child import top_level
from grader.sandbox.child.copies import ChildObjects
from grader.sandbox.child.surroundings import Outbox, furnish, readable
from grader.sandbox.confinement.probe import escapes
from grader.sandbox.remote.peer import Peer
from grader.sandbox.remote.proxy import handle_of
from grader.sandbox.seeding import seed_everything
from grader.sandbox.wire.codec import TooDeep
from grader.sandbox.wire.links import Links


class Server(Peer):
    def __init__(self, channel: Channel, limits: Limits) -> None:
        super().__init__(channel, Links(1), ChildObjects(self), limits.reply_depth)
        self._outbox = Outbox(limits, self.notify)
        self._filename, self._tree = "", ast.Module([], [])
        self._work = Path.cwd()
        self._looked_up: dict[tuple[ModuleType, str], FunctionType] = {}
        self._unpatched: dict[tuple[str, str], Any] = {}
        self._own: dict[str, Callable[..., Any]] = {
            "load": self._load,
            "script": self._run_script,
            "patch": self._patch,
            "figures": figures.read_figures,
            "probe": escapes,
            "run": lambda module, name, *args: getattr(importlib.import_module(module), name)(*args),
            "catch up": lambda: None,
            "has figures": figures.has_figures,
        }
        furnish(self._outbox, limits, self.notify)
        if hasattr(signal, "SIGUSR1"):
            signal.signal(signal.SIGUSR1, self._say_where_stuck)

    def serve(self) -> None:
        self.notify("ready")
        try:
            while True:
                with self.lock:
                    request = self.receive(())[1]
                self.answer(request)
        except Closed:
            pass
        except (TooDeep, RecursionError):
            self.notify("limit", "reply_depth")
        except MemoryError:
            self.notify("limit", "memory_mb")

    def ask(self, operation: str, target: Any, args: Any = (), kwargs: Any = None) -> Any:
        kind, value = self.exchange((), operation, target, args, kwargs)
        if kind == "raise":
            raise value
        return value

    def perform(self, operation: str, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if own := self._own.get(operation):
            return own(*args)
        value = super().perform(operation, target, args, kwargs)
        if operation == "getattr" and type(target) is ModuleType and type(value) is FunctionType:
            self._looked_up[target, args[0]] = value
        return value

    def send(self, kind: str, body: list[Any]) -> None:
        self.events += self._outbox.take()
        if any(vars(module).get(name) is not value for (module, name), value in self._looked_up.items()):
            self._looked_up.clear()
            self.events.append(["rebound"])
        super().send(kind, body)

    def on_event(self, event: list[Any]) -> None:
        match event:
            case ["glancing", glancing]:
                self.links.glancing = glancing
            case ["new test"]:
                seed_everything()
                figures.close_figures()
            case ["environment", changed, removed]:
                os.environ.update(changed)
                for name in removed:
                    os.environ.pop(name, None)
            case ["log level", level]:
                logging.root.setLevel(level)

    def caught(self, error: BaseException) -> BaseException:
        self.events.append(["lines", top_level.own_lines(error, self._filename)])
        traceback.clear_frames(error.__traceback__)
        if handle_of(error) is None:
            if isinstance(error, MemoryError):
                self.notify("limit", "memory_mb", self.events[-1][1])
            self._note_cause(error)
        return error

    def _note_cause(self, error: BaseException) -> None:
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            self.notify("limit", "scratch_mb")
        if isinstance(error, ModuleNotFoundError) and error.name:
            self._outbox.record("absent", error.name)

    def _load(self, filename: str, source: str, skipped: tuple[int, ...], definitions_only: bool) -> Any:
        try:
            self._filename, self._tree = filename, ast.parse(source, filename)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            problem = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            return None, ((getattr(error, "lineno", None) or 1, "", readable(problem)),), ()
        module = top_level.new_module(self._work / os.path.basename(filename))
        failures = top_level.run_top_level(module, self._tree, filename, skipped, definitions_only, self.notify)
        figures.close_figures()
        for _, _, failure in failures:
            self._note_cause(failure)
        problems = tuple((line, name, readable(_summary(error))) for line, name, error in failures)
        return module, problems, tuple(top_level.public_names(module))

    def _run_script(self, filename: str, name: str, given: Any) -> dict[str, Any]:
        self._filename, self._tree = filename, ast.parse(Path(filename).read_bytes(), filename)
        names = {"__name__": name, "__file__": str(self._work / os.path.basename(filename)), **dict(given)}
        exec(compile(self._tree, filename, "exec", dont_inherit=True), names)
        return {key: value for key, value in names.items() if not key.startswith("__")}

    def _patch(self, module_name: str, name: str, *replacement: Any) -> None:
        """Replace something of the standard library's as the suite did, or with no replacement, undo that."""
        module = importlib.import_module(module_name)
        original = self._unpatched.setdefault((module_name, name), getattr(module, name, None))
        setattr(module, name, replacement[0] if replacement else original)

    def _say_where_stuck(self, number: int, frame: FrameType | None) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() + 100)
        self.notify("stuck", top_level.line_to_blame(frame, self._tree, self._filename))


def _summary(error: BaseException) -> str:
    return traceback.format_exception_only(error)[-1].strip()
