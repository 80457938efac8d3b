"""Answer the judge's requests from a kernel's live variables, with no cell run again."""

import ast
import contextlib
import sys
import traceback
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from msgspec import msgpack

from grader.course.model import Limits
from grader.sandbox.channel import Channel
from grader.sandbox.child.inspection import line_to_blame, public_names
from grader.sandbox.child.server import ChildServer
from grader.sandbox.generators import StateReports
from grader.sandbox.messages import LoadPlan
from grader.sandbox.patching import Patcher


class Namespace(NamedTuple):
    module: ModuleType
    hidden: Mapping[str, object]  # the kernel's own names, such as `In` and `exit`
    lines_before: Mapping[str, int]  # by a cell's file name: where that cell lies in the submission's source


class Abandoned(BaseException):
    """The judge has stopped waiting for this call."""


class LiveServer(ChildServer):
    def __init__(self, channel: Channel, limits: Limits, patcher: Patcher, namespace: Namespace) -> None:
        super().__init__(channel, limits, patcher)
        self._namespace, self._source = namespace, ""

    def _load(self, filename: str, source: str, plan: bytes, extent: bytes) -> Any:
        if plan and msgpack.decode(plan, type=LoadPlan).shares_chance:
            self._chance = StateReports()
        self._source = source
        module, hidden = self._namespace.module, self._namespace.hidden
        self._filename, sys.modules[Path(filename).stem] = filename, module
        own = (name for name in public_names(module) if hidden.get(name[0], hidden) is not vars(module).get(name[0]))
        return module, (), tuple(own)

    def perform(self, operation: str, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """A suite that reads a function's source is led to the submission's file, since a cell has none."""
        if operation == "getattr" and target is self._namespace.module and args == ("__file__",):
            return self._filename
        value = super().perform(operation, target, args, kwargs)
        if type(value) is CodeType and (before := self._namespace.lines_before.get(value.co_filename)) is not None:
            return value.replace(co_filename=self._filename, co_firstlineno=before + value.co_firstlineno)
        return value

    def caught(self, error: BaseException) -> BaseException:
        if isinstance(error, Abandoned | KeyboardInterrupt):
            raise error
        lines = self._lines(traceback.walk_tb(error.__traceback__))
        error = super().caught(error)
        self.events.append(["lines", list(dict.fromkeys(lines))[-4:]])
        return error

    def _say_where_stuck(self, number: int, frame: FrameType | None) -> None:
        tree = ast.Module([], [])
        with contextlib.suppress(SyntaxError):
            tree = ast.parse(self._source)
        self.notify("stuck", line_to_blame(frame, tree, self._namespace.lines_before))

    def _lines(self, frames: Iterable[tuple[FrameType, int]]) -> list[int]:
        before = self._namespace.lines_before
        return [before[frame.f_code.co_filename] + line for frame, line in frames if frame.f_code.co_filename in before]

    def abandon(self, number: int, frame: FrameType | None) -> None:
        if self._answering:
            self._say_where_stuck(number, frame)
            raise Abandoned
