"""Serve as the child inside a notebook's kernel. The code is the user's own, so there is no confinement."""

import _thread
import builtins
import functools
import gc
import getpass
import importlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Client, Listener
from typing import Any, NoReturn, TypeVar
from unittest import mock

import msgspec

from grader.sandbox import internals
from grader.sandbox.channel import Channel, Closed, KernelChannel, silence
from grader.sandbox.child.live_server import Abandoned, LiveServer, Namespace
from grader.sandbox.child.reset import restoring_the_process
from grader.sandbox.confinement import choose
from grader.sandbox.forking import forking_here
from grader.sandbox.messages import ChildConfig
from grader.sandbox.patching import Patcher
from grader.sandbox.seeding import fresh_random_state

T = TypeVar("T")
_HANG_IN_A_FORK = ("polars", "jax", "tensorflow", "duckdb")  # they wait for threads that a fork does not have


def serve_during(grade: Callable[[str], T], namespace: Namespace) -> T:
    """Call `grade` with an address, and serve as each child that a judge asks for there meanwhile."""
    outcome: Future[T] = Future()
    forks = forking_here() == "always"
    serve = _in_a_fork if forks and sys.modules.keys().isdisjoint(_HANG_IN_A_FORK) else _in_this_process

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
                serve(channel, config, namespace, children)
            except Closed:
                if outcome.done():
                    return outcome.result()
            finally:
                channel.close()


def _in_a_fork(channel: Channel, config: ChildConfig, namespace: Namespace, children: ExitStack) -> None:
    pools = _thread_pools(len(sys.modules))
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of forking beside threads
        if (pid := os.fork()) == 0:
            _serve_in_fork(channel, config, namespace, pools)
    children.callback(_end, pid)


@functools.lru_cache(1)
def _thread_pools(modules: int) -> Any:
    """Finding them takes longer than most checks, and only an import can add one."""
    with suppress(ImportError):
        return importlib.import_module("threadpoolctl").ThreadpoolController()


def _serve_in_fork(channel: Channel, config: ChildConfig, namespace: Namespace, pools: Any) -> NoReturn:
    try:
        channel.send(b"%d" % os.getpid())
        signal.set_wakeup_fd(-1)
        silence(0, 1, 2)
        # Pools of threads and processes stayed behind with the kernel.
        if pools:
            pools.limit(limits=1)
        gc.freeze()  # or a collection would copy all the kernel's memory
        if joblib := sys.modules.get("joblib"):
            joblib.parallel_backend("sequential")
        os.environ["MPLBACKEND"] = "Agg"
        if matplotlib := sys.modules.get("matplotlib"):
            matplotlib.use("Agg")
        os.chdir(config.work)
        choose.limit_resources(config.limits, choose.own_size())
        _start_server(channel, config, Patcher(), namespace).serve()
    finally:
        os._exit(0)


def _end(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def _start_server(channel: Channel, config: ChildConfig, patcher: Patcher, namespace: Namespace) -> LiveServer:
    server = LiveServer(channel, config.limits, patcher, namespace)
    patcher.set(sys, "path", [config.work, *config.import_path, *sys.path])
    patcher.set(tempfile, "tempdir", config.temp)
    patcher.set(builtins, "input", _read_line)
    patcher.set(getpass, "getpass", _read_line)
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
    with _restoring_the_kernel(config.work) as patcher, suppress(Abandoned):
        server = _start_server(channel, config, patcher, namespace)
        with _interrupting_after(stand_in, server.abandon):
            server.serve()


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
def _restoring_the_kernel(work: str) -> Iterator[Patcher]:
    with ExitStack() as stack:
        for number in filter(None, (signal.SIGTERM, getattr(signal, "SIGUSR1", None))):
            stack.callback(signal.signal, number, signal.getsignal(number) or signal.SIG_DFL)
        stack.enter_context(internals.no_running_loop())
        stack.enter_context(fresh_random_state())
        if pyplot := sys.modules.get("matplotlib.pyplot"):  # showing a figure would close it before it is read
            stack.enter_context(mock.patch.object(pyplot, "show"))
        yield stack.enter_context(restoring_the_process(dict(sys.modules), work))
