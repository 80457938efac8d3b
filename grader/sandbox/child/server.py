"""Answer the judge's requests."""

import ast
import contextlib
import errno
import importlib
import logging
import os
import pkgutil
import signal
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import FrameType, FunctionType, ModuleType
from typing import Any

from msgspec import msgpack

from grader.course.model import Limits
from grader.sandbox import figures, generators
from grader.sandbox.channel import Channel, Closed, TurnOver
from grader.sandbox.child import inspection
from grader.sandbox.child.copies import ChildObjects
from grader.sandbox.child.environment import Outbox, readable, set_up_environment
from grader.sandbox.child.own_modules import OwnModules
from grader.sandbox.child.paths import PathFallback
from grader.sandbox.child.runner import Runner
from grader.sandbox.child.semaphores import use_local_semaphores
from grader.sandbox.child.top_level import TopLevel
from grader.sandbox.confinement.probe import denied_work, escapes
from grader.sandbox.library_imports import report_library_imports
from grader.sandbox.messages import LoadPlan, RunExtent, StatementProblem
from grader.sandbox.patching import Patcher
from grader.sandbox.remote.batches import Batches
from grader.sandbox.remote.operations import NEXT_ITEMS
from grader.sandbox.remote.peer import Peer
from grader.sandbox.remote.proxy import handle_of
from grader.sandbox.seeding import seed_everything
from grader.sandbox.wire.codec import TooDeep
from grader.sandbox.wire.shared_values import SharedValues
from grader.source.syntax import LINES_PER_FILE

# Made here, in the template: a type's first decoder takes a millisecond.
_decode_plan, _decode_extent = msgpack.Decoder(LoadPlan).decode, msgpack.Decoder(RunExtent).decode


class ChildServer(Peer):
    def __init__(self, channel: Channel, limits: Limits, patcher: Patcher) -> None:
        self._patcher = patcher
        self._copies = ChildObjects(self)
        super().__init__(channel, SharedValues(1), self._copies, limits.reply_depth)
        self._outbox = Outbox(limits, self.notify)
        self._filename, self.tree = "", ast.Module([], [])
        self._work = Path.cwd()
        self.is_turn_over = False
        self._runner = Runner(limits, self.notify, self._note_cause)
        self._paths = PathFallback(self._work, self._outbox.record)
        self._looked_up: dict[tuple[ModuleType, str], FunctionType] = {}
        self._unpatched: dict[tuple[str, str], Any] = {}
        self._requests: dict[str, Callable[..., Any]] = {
            "load": self._load,
            "script": self._run_script,
            "patch": self._patch,
            "figures": figures.read_figures,
            "probe": escapes,
            "ordinary work": denied_work,
            "run": lambda module, name, *args: getattr(importlib.import_module(module), name)(*args),
            "catch up": lambda: None,
            "has figures": figures.has_figures,
        }
        set_up_environment(self._outbox, limits, self.notify, patcher)
        use_local_semaphores(patcher)
        report_library_imports(partial(self.notify, "importing"), partial(self.notify, "absent"), patcher.set)
        figures.watch_publishing()
        self._batches = Batches()
        self._modules: list[str] = []
        self._chance: generators.StateReports | None = None
        if hasattr(signal, "SIGUSR1"):
            signal.signal(signal.SIGUSR1, self._say_where_stuck)

    def serve(self) -> None:
        self.notify("ready")
        try:
            while True:
                with self.lock:
                    request = self.receive(())[1]
                self.answer(request)
        except Closed as closed:
            self.is_turn_over = isinstance(closed, TurnOver)
        except (TooDeep, RecursionError):
            self.notify("limit", "reply_depth")
        except MemoryError:
            self.notify("limit", "memory_mb")

    def ask(self, operation: str, target: Any, args: Any = (), kwargs: Any = None) -> Any:
        kind, value = self.exchange((), operation, target, args, kwargs)
        if kind == "raise":
            raise value
        self._paths.remember_passed([value])
        return value

    def perform(self, operation: str, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if handler := self._requests.get(operation):
            return handler(*args)
        self._paths.remember_passed((*args, *kwargs.values()) if operation != "getattr" else ())
        if operation == NEXT_ITEMS:
            return self._batches.take(target, *args)
        value = super().perform(operation, target, args, kwargs)
        if operation == "getattr" and type(target) is ModuleType and type(value) is FunctionType:
            self._looked_up[target, args[0]] = value
        return value

    def send(self, kind: str, body: list[Any]) -> None:
        self.events += self._outbox.take()
        if self._runner.problems and self._runner.position is None:  # of a helper that a function imported
            self.events.append(["problems", self._runner.problems[:]])
            self._runner.problems.clear()
        if any(vars(module).get(name) is not value for (module, name), value in self._looked_up.items()):
            self._looked_up.clear()
            self.events.append(["rebound"])
        if self._chance:
            self.events += self._chance.events()
        super().send(kind, body)

    def on_event(self, event: list[Any]) -> None:
        match event:
            case ["quick_scan", quick_scan]:
                self.shared.quick_scan = quick_scan
            case ["new test"]:
                self._copies.kept.clear()
                with generators.kept() if self._chance else contextlib.nullcontext():
                    seed_everything()
                self._paths.forget_passed()
                figures.close_figures()
            case ["environment", changed, removed]:
                os.environ.update(changed)
                self._paths.remember_passed(changed.values())
                for name in removed:
                    os.environ.pop(name, None)
            case ["log level", level]:
                logging.root.setLevel(level)

    def caught(self, error: BaseException) -> BaseException:
        self.events.append(["lines", inspection.own_lines(error, [self._filename, *self._modules])])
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

    def _load(self, filename: str, source: str, plan: bytes, extent: bytes) -> Any:
        """Start loading a file if a plan is given, else resume. Gives (module, problems, names); no names if paused."""
        if plan:
            try:
                self._filename, self.tree = filename, ast.parse(source, filename)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                text = readable(f"{type(error).__name__}: {getattr(error, 'msg', error)}")
                return (
                    None,
                    (tuple(StatementProblem("failed", "", 0, getattr(error, "lineno", None) or 1, text=text)),),
                    (),
                )
            self._begin(source, _decode_plan(plan))
        top_level, self._paths.is_loading = self._top_level, True
        is_done = top_level.run(_decode_extent(extent))
        self._paths.is_loading = False
        problems = tuple(map(tuple, top_level.take_problems()))
        if is_done:
            figures.close_figures()
        return top_level.module, problems, tuple(inspection.public_names(top_level.module)) if is_done else None

    def _begin(self, source: str, plan: LoadPlan) -> None:
        self._runner.skipped = frozenset(plan.skipped)
        self._chance = generators.StateReports() if plan.shares_chance else None
        self._paths.install(source, plan.helpers, self._patcher)
        self._modules = [str(self._work / path) for path in sorted(plan.helpers)]
        if plan.helpers:
            OwnModules(self._work, plan.helpers, self._runner)
        file = self._work / os.path.basename(self._filename)
        self._top_level = TopLevel(file, self._filename, source, self.tree, plan, self._runner)

    def _run_script(self, filename: str, name: str, given: Any, is_main_file: bool) -> dict[str, Any]:
        tree = ast.parse(Path(filename).read_bytes(), filename)
        if is_main_file:
            self._filename, self.tree = filename, tree
        names = {"__name__": name, "__file__": str(self._work / os.path.basename(filename)), **dict(given)}
        exec(compile(tree, filename, "exec", dont_inherit=True), names)
        return {key: value for key, value in names.items() if not key.startswith("__")}

    def _patch(self, address: str, name: str, *replacement: Any) -> None:
        """Replace something of a library's module or class as the suite did, or with no replacement, undo that."""
        owner = pkgutil.resolve_name(address)
        original = self._unpatched.setdefault((address, name), vars(owner).get(name, getattr(owner, name, None)))
        self._patcher.set(owner, name, replacement[0] if replacement else original)

    def _say_where_stuck(self, number: int, frame: FrameType | None) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() + 100)
        files, line = [self._filename, *self._modules], 0
        running = (found.f_code.co_filename for found, _ in traceback.walk_stack(frame))
        if (file := next((name for name in running if name in files), self._filename)) != self._filename:
            with contextlib.suppress(OSError, SyntaxError, ValueError):
                tree = ast.parse(Path(file).read_bytes())
                line = files.index(file) * LINES_PER_FILE + inspection.line_to_blame(frame, tree, {file: 0})
        self.notify("stuck", line or inspection.line_to_blame(frame, self.tree, {self._filename: 0}))
