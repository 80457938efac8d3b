"""Run one top-level statement, so that its failure or its slowness costs no other."""

import __future__

import ast
import contextlib
import inspect
import signal
import traceback
from collections.abc import Callable
from time import monotonic, process_time
from typing import Any

from grader.course.model import Limits
from grader.sandbox.child.environment import readable
from grader.sandbox.messages import StatementProblem, Step
from grader.sandbox.seeding import seed_everything
from grader.source.statements import Statement

_HAS_FUTURE_ANNOTATIONS = __future__.annotations.compiler_flag


class TooSlow(BaseException):
    """Raised inside a statement that has used up its time."""


class Runner:
    """One for each child. It serves the submission and its helper modules alike."""

    def __init__(self, limits: Limits, notify: Callable[..., None], note_cause: Callable[[BaseException], None]):
        self._limits, self._notify, self._note_cause = limits, notify, note_cause
        self.skipped: frozenset[Step] = frozenset()  # those that were stopped in an earlier child
        self.problems: list[StatementProblem] = []
        self.position: int | None = None  # of the submission's statement that is running
        self._running: list[tuple[Step, int]] = []  # more than one while a helper is imported
        self._began: tuple[float, float] | None = None
        self._was_interrupted = False
        self._flags: dict[str, int] = {}
        self._loop: Any = None

    def run(self, statement: Statement, step: Step, filename: str, names: dict[str, Any]) -> None:
        if step in self.skipped:
            self._give_up(statement, step)
            return
        is_timed = self.position is not None and not statement.is_instant
        before = dict(names) if is_timed else names
        error = self._attempt(statement, step, filename, names, is_timed)
        if is_timed and self._was_interrupted:
            # How far it got depends on the machine, so what it assigned is taken back.
            names.clear()
            names.update(before)
            self._give_up(statement, step)
        elif isinstance(error, MemoryError | TooSlow):
            raise error
        elif error and not isinstance(error, SystemExit):
            self._note_cause(error)
            line = error.lineno if isinstance(error, SyntaxError) and error.filename == filename else None
            summary = readable(traceback.format_exception_only(error)[-1].strip())
            self.problems.append(
                StatementProblem("failed", *step, line or statement.line, statement.defined_name, summary)
            )
        if is_timed and self._running:
            self._start_clock()

    def _attempt(
        self, statement: Statement, step: Step, filename: str, names: dict[str, Any], is_timed: bool
    ) -> BaseException | None:
        self._running.append((step, statement.line))
        try:
            try:
                if is_timed:
                    self._start_clock()
                self._execute(statement.node, filename, names)
            finally:
                self._began = None if is_timed else self._began
        except BaseException as error:
            self._began = None if is_timed else self._began
            return error
        finally:
            self._running.pop()
        return None

    def _execute(self, node: ast.stmt, filename: str, names: dict[str, Any]) -> None:
        flags = self._flags.get(filename, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
        self._flags[filename] = flags | code.co_flags & _HAS_FUTURE_ANNOTATIONS
        result = eval(code, names)
        if code.co_flags & inspect.CO_COROUTINE:
            self._wait_for(result)

    def _wait_for(self, coroutine: Any) -> None:
        import asyncio

        self._loop = self._loop or asyncio.new_event_loop()
        task = self._loop.create_task(coroutine)
        try:
            self._loop.run_until_complete(task)
        finally:
            task.cancel()

    def _give_up(self, statement: Statement, step: Step) -> None:
        seed_everything()  # it may have drawn any number of times
        self.problems.append(StatementProblem("stopped", *step, statement.line, statement.defined_name))

    def _start_clock(self) -> None:
        """The judge holds the clock, and signals when the time is up."""
        step, line = self._running[-1]
        self._began, self._was_interrupted = None, False
        if hasattr(signal, "SIGUSR2"):
            with contextlib.suppress(ValueError):  # a helper may be imported by a thread
                signal.signal(signal.SIGUSR2, self._interrupt)
        self._notify("statement", self.position, *step, line)
        self._began = process_time(), monotonic()

    def _interrupt(self, *signal_and_frame: Any) -> None:
        # A signal that comes late must not hit the next statement.
        if self._began and (
            process_time() - self._began[0] > self._limits.cpu_seconds / 2
            or monotonic() - self._began[1] > self._limits.wall / 2
        ):
            self._was_interrupted = True
            raise TooSlow
