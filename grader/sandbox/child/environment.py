"""What a student's code finds around it: output that is collected, and no one at the keyboard."""

import builtins
import contextlib
import io
import logging
import shutil
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import grader
from grader.course.model import Limits
from grader.sandbox.patching import Patcher

_MOST_RECORDS = 200
_input, _print = input, print


class Outbox:
    """Printed text, warnings and log records, on their way to the judge."""

    def __init__(self, limits: Limits, notify: Callable[..., None]) -> None:
        self._limit, self._notify = limits.output_kb * 1024, notify
        self._printed = {"stdout": bytearray(), "stderr": bytearray()}
        self._records: list[list[Any]] = []
        self._cut = False

    def write(self, stream: str, data: Any) -> None:
        printed = self._printed[stream]
        room = self._limit - len(printed)
        printed += data[:room]
        if len(data) > room and not self._cut:
            self._cut = True
            self._notify("output cut")

    def record(self, *event: Any) -> None:
        if len(self._records) < _MOST_RECORDS:
            self._records.append([readable(part) if isinstance(part, str) else part for part in event])

    def take(self) -> list[list[Any]]:
        events, self._records = self._records, []
        for stream, printed in self._printed.items():
            if printed:
                events.append([stream, printed.decode(errors="replace")])
                printed.clear()
        return events


def readable(text: str) -> str:
    return text[:2000].encode(errors="replace").decode()


class _Sink(io.RawIOBase):
    def __init__(self, outbox: Outbox, stream: str, fd: int) -> None:
        self._outbox, self._stream, self._fd = outbox, stream, fd

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._fd

    def write(self, data: Any) -> int:
        self._outbox.write(self._stream, data)
        return len(data)


class _NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> str:
        raise EOFError("input() has no one to answer it while your work is checked")

    readline = read  # type: ignore[assignment]


@contextlib.contextmanager
def unattended() -> Iterator[None]:
    """What a test types is not read here, and what is printed does not reach it."""
    before = sys.stdin, sys.stdout, builtins.input, builtins.print
    sys.stdin, sys.stdout, builtins.input, builtins.print = _NoKeyboard(), io.StringIO(), _input, _print
    try:
        yield
    finally:
        sys.stdin, sys.stdout, builtins.input, builtins.print = before


def _do_nothing(*args: Any, **kwargs: Any) -> None:
    pass


def set_up_environment(outbox: Outbox, limits: Limits, notify: Callable[..., None], patcher: Patcher) -> None:
    for fd, name in enumerate(("stdout", "stderr"), start=1):
        sink: Any = _Sink(outbox, name, fd)
        patcher.set(sys, name, io.TextIOWrapper(sink, "utf-8", "replace", newline="\n", write_through=True))
    patcher.set(sys, "stdin", _NoKeyboard())
    patcher.set(sys, "breakpointhook", lambda *args, **kwargs: outbox.record("breakpoint", sys._getframe(1).f_lineno))
    patcher.set(builtins, "display", _do_nothing)
    for name in grader.__all__:
        patcher.set(grader, name, _do_nothing)
    patcher.set(grader, "__getattr__", lambda name: _do_nothing)
    # Permissions and times cannot be set here, and a copy is no worse without them.
    patcher.set(shutil, "copymode", _do_nothing)
    patcher.set(shutil, "copystat", _do_nothing)

    def show_warning(message: Any, category: type, *args: Any, **kwargs: Any) -> None:
        outbox.record("warning", str(message), [[str(kind.__module__), kind.__name__] for kind in category.__mro__])

    patcher.set(warnings, "showwarning", show_warning)
    warnings.simplefilter("always")

    def record_and_handle(logger: logging.Logger, record: logging.LogRecord) -> None:
        with contextlib.suppress(Exception):  # logging itself forgives a malformed message
            outbox.record("log", record.name, record.levelno, record.getMessage())
        call_handlers(logger, record)

    call_handlers = logging.Logger.callHandlers
    patcher.set(logging.Logger, "callHandlers", record_and_handle)

    # The judge polls for this too, but could miss threads that end quickly.
    def start(thread: threading.Thread) -> None:
        if threading.active_count() > limits.threads:
            notify("limit", "threads")
        start_thread(thread)

    start_thread = threading.Thread.start
    patcher.set(threading.Thread, "start", start)
