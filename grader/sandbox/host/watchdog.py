"""The judge's polling thread: it enforces limits, and ends everything if the command is gone."""

import _thread
import contextlib
import functools
import os
import signal
import sys
import threading
from pathlib import Path
from time import sleep
from types import FrameType

import psutil

from grader.sandbox.host.connection import Connection
from grader.sandbox.host.errors import Stopped
from grader.sandbox.host.meter import POLL_SECONDS
from grader.sandbox.host.scratch import remove_tree
from grader.sandbox.library_imports import report_library_imports

POLLING_THREAD = "watchdog"
_POLLS_PER_LOOK_AT_COMMAND = 5
_TRIES_TO_REMOVE = 20
_SECONDS_HELD = 0.5  # of CPU, after which a call in C is made to let the polling thread run


class Watchdog:
    def __init__(self, command_pid: int, folder: Path) -> None:
        self.connection: Connection | None = None
        self._command, self._folder = psutil.Process(command_pid), folder
        self._interrupt: Stopped | None = None
        self._is_importing = False
        self.failed_imports: set[str] = set()  # the judge's own
        report_library_imports(functools.partial(setattr, self, "_is_importing"), self.failed_imports.add)
        signal.signal(signal.SIGINT, self._raise_in_suite)
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, self._make_way)
        threading.Thread(target=self._poll, name=POLLING_THREAD, daemon=True).start()

    def _poll(self) -> None:
        while self._command_is_alive():
            self._reset_timers()
            for _ in range(_POLLS_PER_LOOK_AT_COMMAND):
                sleep(POLL_SECONDS)
                if (connection := self.connection) and (stop := connection.enforce_limits(self._is_importing)):
                    self._interrupt_suite(stop)
        self._end_all()

    def _reset_timers(self) -> None:
        """A call in C may hold the interpreter so that this thread cannot run. If it will not yield, the judge ends."""
        if hasattr(signal, "setitimer"):
            connection = self.connection
            signal.setitimer(signal.ITIMER_PROF, _SECONDS_HELD)
            signal.setitimer(signal.ITIMER_VIRTUAL, 30 + (connection.meter.limits.cpu_seconds if connection else 0))

    def _make_way(self, number: int, frame: FrameType | None) -> None:
        """Huge integers and regular expressions let no other thread run, but they do stop for a signal."""
        if (connection := self.connection) and connection.meter.suite.is_running:
            signal.setitimer(signal.ITIMER_PROF, _SECONDS_HELD)
            sleep(POLL_SECONDS)

    def _command_is_alive(self) -> bool:
        try:
            return self._command.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False

    def _interrupt_suite(self, stop: Stopped) -> None:
        self._interrupt = stop
        if hasattr(signal, "pthread_kill"):  # a real signal also ends a wait
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        else:
            _thread.interrupt_main()

    def _raise_in_suite(self, number: int, frame: FrameType | None) -> None:
        stop, self._interrupt = self._interrupt, None
        connection = self.connection
        # The signal may come late, when the next child is at work.
        if stop and connection and connection.ended is stop and connection.meter.suite.is_running:
            raise stop

    def retire(self) -> None:
        """The channel has closed: the command is going too, or has only replaced this judge."""
        sleep(3 * _POLLS_PER_LOOK_AT_COMMAND * POLL_SECONDS)
        os._exit(0)

    def _end_all(self) -> None:
        if connection := self.connection:
            connection.kill()
            sleep(POLL_SECONDS)
        with contextlib.suppress(OSError):
            os.chdir(self._folder.parent)
        for _ in range(_TRIES_TO_REMOVE):  # the other judges are at it too, and each can trip over the rest
            remove_tree(self._folder)
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
