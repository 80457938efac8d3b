"""Play the child from inside a notebook's kernel, on its live variables. The code is the user's own: no confinement."""

import _multiprocessing
import _thread
import asyncio
import builtins
import getpass
import importlib
import io
import logging
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, chdir, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Client, Listener
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn, TypeVar
from unittest import mock

import msgspec

from grader.course.model import Limits
from grader.sandbox import figures
from grader.sandbox.channel import Channel, Closed, KernelChannel, silence
from grader.sandbox.child.inspection import public_names
from grader.sandbox.child.server import ChildServer
from grader.sandbox.confinement import choose
from grader.sandbox.library_imports import report_library_imports
from grader.sandbox.messages import ChildConfig
from grader.sandbox.seeding import fresh_random_state

T = TypeVar("T")
_HANG_IN_A_FORK = ("polars", "jax", "tensorflow", "duckdb")  # they wait for threads that a fork does not have
# What a child patches for good, and a kernel must get back.
_PATCHED = (
    *(sys, builtins, io, os, shutil, tempfile, warnings, getpass, random, _multiprocessing),
    *(sys.modules["grader"], vars(importlib)["_bootstrap"]),
    *(random.Random, logging.Logger, threading.Thread),
)


class Namespace(NamedTuple):
    module: ModuleType
    hidden: Mapping[str, object]  # the kernel's own names, such as `In` and `exit`
    lines_before: Mapping[str, int]  # by a cell's file name: where that cell lies in the submission's source


class _Abandoned(BaseException):
    """The judge has stopped waiting for this call."""


class LiveServer(ChildServer):
    def __init__(self, channel: Channel, limits: Limits, namespace: Namespace) -> None:
        super().__init__(channel, limits)
        self._namespace = namespace

    def _load(self, filename: str, *_: Any) -> Any:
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
        if isinstance(error, _Abandoned | KeyboardInterrupt):
            raise error
        lines = self._lines(traceback.walk_tb(error.__traceback__))
        error = super().caught(error)
        self.events.append(["lines", list(dict.fromkeys(lines))[-4:]])
        return error

    def _say_where_stuck(self, number: int, frame: FrameType | None) -> None:
        frames = ((found, found.f_code.co_firstlineno) for found, _ in traceback.walk_stack(frame))
        self.notify("stuck", next(iter(self._lines(frames)), 0))

    def _lines(self, frames: Iterable[tuple[FrameType, int]]) -> list[int]:
        before = self._namespace.lines_before
        return [before[frame.f_code.co_filename] + line for frame, line in frames if frame.f_code.co_filename in before]

    def abandon(self, number: int, frame: FrameType | None) -> None:
        if self._answering:
            self._say_where_stuck(number, frame)
            raise _Abandoned

    def undo_patches(self) -> None:
        for module_name, name in self._unpatched:
            self._patch(module_name, name)


def serve_during(grade: Callable[[str], T], namespace: Namespace) -> T:
    """Call `grade` with an address, and play each child that a judge asks for there meanwhile."""
    outcome: Future[T] = Future()
    forks = sys.platform == "linux" and hasattr(os, "fork") and not os.environ.get("GRADER_NO_FORK")
    play = _in_a_fork if forks and sys.modules.keys().isdisjoint(_HANG_IN_A_FORK) else _in_this_process

    def ask(address: str) -> None:
        try:
            outcome.set_result(grade(address))
        except BaseException as error:
            outcome.set_exception(error)
        with suppress(OSError):
            Client(address).close()  # ends the wait for another child

    with Listener() as listener, ExitStack() as children:
        threading.Thread(target=ask, args=[listener.address], daemon=True).start()
        while True:
            channel = KernelChannel(listener.accept())
            children.close()
            try:
                config = msgspec.msgpack.decode(channel.receive(), type=ChildConfig)
                play(channel, config, namespace, children)
            except Closed:
                if outcome.done():
                    return outcome.result()
            finally:
                channel.close()


def _in_a_fork(channel: Channel, config: ChildConfig, namespace: Namespace, children: ExitStack) -> None:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of forking beside threads
        if (pid := os.fork()) == 0:
            _be_the_fork(channel, config, namespace)
    children.callback(_end, pid)


def _be_the_fork(channel: Channel, config: ChildConfig, namespace: Namespace) -> NoReturn:
    try:
        channel.send(b"%d" % os.getpid())
        signal.set_wakeup_fd(-1)
        silence(0, 1, 2)
        # Pools of threads and processes stayed behind with the kernel.
        with suppress(ImportError):
            importlib.import_module("threadpoolctl").threadpool_limits(1)
        if joblib := sys.modules.get("joblib"):
            joblib.parallel_backend("sequential")
        os.environ["MPLBACKEND"] = "Agg"
        if matplotlib := sys.modules.get("matplotlib"):
            matplotlib.use("Agg")
        os.chdir(config.work)
        choose.limit_resources(config.limits, choose.own_size())
        _move_in(channel, config, namespace).serve()
    finally:
        os._exit(0)


def _end(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def _move_in(channel: Channel, config: ChildConfig, namespace: Namespace) -> LiveServer:
    server = LiveServer(channel, config.limits, namespace)
    report_library_imports(partial(server.notify, "importing"), partial(server.notify, "absent"))
    sys.path = [config.work, *config.import_path, *sys.path]
    tempfile.tempdir = config.temp
    vars(builtins)["input"] = vars(getpass)["getpass"] = _read_line
    return server


def _read_line(prompt: object = "") -> str:
    """Python's own `input`. The kernel's would ask the user."""
    print(prompt, end="")
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def _in_this_process(channel: Channel, config: ChildConfig, namespace: Namespace, children: ExitStack) -> None:
    # The judge times and ends an idle process in the kernel's place.
    waits = [sys.executable, "-I", "-S", "-c", "import os; os.read(0, 1)"]
    stand_in = children.enter_context(subprocess.Popen(waits, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL))
    children.callback(stand_in.kill)
    channel.send(b"%d" % stand_in.pid)
    with _restoring_the_kernel(Path(config.work)), suppress(_Abandoned):
        server = _move_in(channel, config, namespace)
        try:
            with _interrupting_after(stand_in, server.abandon):
                server.serve()
        finally:
            server.undo_patches()


@contextmanager
def _interrupting_after(stand_in: subprocess.Popen[bytes], handler: Callable[..., None]) -> Iterator[None]:
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            if stand_in.poll() is not None:
                _thread.interrupt_main(signal.SIGTERM)

    signal.signal(signal.SIGTERM, handler)
    (watcher := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        done.set()
        watcher.join()


@contextmanager
def _restoring_the_kernel(work: Path) -> Iterator[None]:
    with ExitStack() as stack:
        for owner in _PATCHED:
            stack.callback(_restore, owner, dict(vars(owner)))
        for number in filter(None, (signal.SIGTERM, getattr(signal, "SIGUSR1", None))):
            stack.callback(signal.signal, number, signal.getsignal(number) or signal.SIG_DFL)
        stack.callback(_forget_modules, work, dict(sys.modules))
        stack.callback(logging.root.setLevel, logging.root.level)
        # The kernel's event loop would refuse a test's own.
        stack.callback(asyncio._set_running_loop, asyncio._get_running_loop())
        asyncio._set_running_loop(None)
        for context in (chdir(work), mock.patch.dict(os.environ), warnings.catch_warnings(), fresh_random_state()):
            stack.enter_context(context)
        if pyplot := sys.modules.get("matplotlib.pyplot"):  # showing a figure would close it before it is read
            stack.enter_context(mock.patch.object(pyplot, "show"))
            stack.callback(pyplot.close, "all")
            stack.callback(_restore, pyplot.Figure, dict(vars(pyplot.Figure)))
            stack.callback(figures._watch_publishing.cache_clear)
        yield


def _restore(owner: Any, before: dict[str, Any]) -> None:
    for name, value in dict(vars(owner)).items():
        if name not in before and not isinstance(value, ModuleType):
            delattr(owner, name)
        elif before.get(name, value) is not value:
            setattr(owner, name, before[name])


def _forget_modules(work: Path, before: dict[str, ModuleType]) -> None:
    """Those from the scratch folder, which is about to go, and the notebook under its exercise's name."""
    for name, module in list(sys.modules.items()):
        if module is not before.get(name):
            is_scratch = str(getattr(module, "__file__", "")).startswith(str(work))
            if name in before:
                sys.modules[name] = before[name]
            elif is_scratch or getattr(module, "__name__", "") == "__main__":
                del sys.modules[name]
