"""Poll a child for what no resource limit covers: time per call, threads and scratch space."""

import contextlib
import io
import os
import stat
import sys
from time import monotonic, process_time
from typing import NamedTuple

import psutil

from grader.course.model import Limits
from grader.sandbox import internals
from grader.sandbox.confinement.choose import MEGABYTE
from grader.sandbox.host.scratch import Scratch

POLL_SECONDS = 0.04
_UNWATCHED_SECONDS = 0.2  # most children are done by then, and a poll costs a millisecond
_POLLS_PER_LOOK_AT_MAPS = 5  # with a few large libraries, that list takes milliseconds to read
internals.shield_psutil_from_mocks(psutil)


class Allowance(NamedTuple):
    cpu: float
    wall: float


class Breach(NamedTuple):
    limit: str
    scope: str = "call"  # or "test", or "suite" for the judge's own work in a test
    seconds: float = 0


class Stopwatch:
    """Time used since `reset`. Wall time leaves out waiting for a core, so that load changes no score."""

    def __init__(self, allowance: Allowance | None = None) -> None:
        self.reset(allowance)

    def reset(self, allowance: Allowance | None) -> None:
        # One assignment, as the polling thread may be between two lines.
        self._state: tuple[Allowance | None, list[float]] = allowance, []

    @property
    def is_running(self) -> bool:
        return self._state[0] is not None

    @property
    def used(self) -> Allowance:
        return Allowance(*(self._state[1] or (0, 0)))

    def add(self, cpu: float, idle: float) -> tuple[str, float] | None:
        """The limit that is now broken, if any, and its seconds."""
        allowance, used = self._state
        if allowance is None:
            return None
        # The first interval began before the reset, so it is not counted.
        used[:] = (used[0] + cpu, used[1] + cpu + idle) if used else (0, 0)
        if used[0] > allowance.cpu:
            return "cpu_seconds", allowance.cpu
        return ("wall_seconds", allowance.wall) if used[1] > allowance.wall else None


class Meter:
    def __init__(self, pid: int, scratch: Scratch, limits: Limits, imports: Stopwatch) -> None:
        self.pid, self._scratch, self.limits = pid, scratch, limits
        self.call, self.test, self.suite = Stopwatch(), Stopwatch(), Stopwatch()
        self.in_call = False
        self.is_importing = False
        self._imports = imports
        self._process: psutil.Process | None = None
        self._last = (0.0, 0.0, 0.0)
        self._starting_size = self._polls = 0
        self._first_poll = monotonic() + _UNWATCHED_SECONDS

    def poll(self, judge_is_importing: bool) -> Breach | None:
        if monotonic() < self._first_poll:
            return None
        try:
            process = self._process = self._process or psutil.Process(self.pid)
            with process.oneshot():
                now = (sum(process.cpu_times()[:2]), process_time(), monotonic())
                threads, size = process.num_threads(), process.memory_info().rss
        except psutil.Error:
            return None
        cpu, own_cpu, elapsed = (new - old for new, old in zip(now, self._last, strict=True))
        self._last, self._starting_size = now, self._starting_size or size
        elapsed = min(elapsed, 3 * POLL_SECONDS)  # a laptop's sleep is no one's fault
        idle = 0 if own_cpu > elapsed / 4 or self._is_runnable() else max(elapsed - cpu, 0)
        if threads > self.limits.threads + 1:
            return Breach("threads")
        if sys.platform != "linux" and size - self._starting_size > self.limits.memory_mb * MEGABYTE:
            return Breach("memory_mb")
        self._polls += 1
        looks_at_maps = self._polls % _POLLS_PER_LOOK_AT_MAPS == 0
        if self.scratch_is_full() or (looks_at_maps and self._maps_many_deleted_files()):
            return Breach("scratch_mb")
        # A child may lie about importing, so that time has a limit of its own.
        if judge_is_importing or (self.is_importing and not self._imports.add(cpu, idle)):
            return None
        spent = {
            "call": self.call.add(cpu, idle) if self.in_call else None,
            "test": self.test.add(cpu + own_cpu, idle) if self.in_call else self.test.add(cpu, 0),
            "suite": self.suite.add(own_cpu, 0 if self.in_call else idle),
        }
        return next((Breach(over[0], scope, over[1]) for scope, over in spent.items() if over), None)

    def _is_runnable(self) -> bool:
        """Whether any of its threads only waits for a core or the disk. Only Linux tells."""
        with contextlib.suppress(OSError, IndexError):
            states = (
                _read(f"{task.path}/stat").rpartition(b") ")[2][:1]
                for task in list(os.scandir(f"/proc/{self.pid}/task"))
            )
            return any(state in (b"R", b"D") for state in states)
        return False

    def _maps_many_deleted_files(self) -> bool:
        """A mapping keeps a deleted file on the disk, where its size cannot be seen."""
        with contextlib.suppress(OSError):
            own, maps = os.fsencode(self._scratch.root), _read(f"/proc/{self.pid}/maps").splitlines()
            return len({line.split()[4] for line in maps if line.endswith(b" (deleted)") and own in line}) > 3
        return False

    def scratch_is_full(self) -> bool:
        return self._scratch.holds_more_than(self.limits.scratch_mb * MEGABYTE - self._deleted_but_open())

    def _deleted_but_open(self) -> int:
        size = 0
        with contextlib.suppress(OSError), os.scandir(f"/proc/{self.pid}/fd") as descriptors:
            for descriptor in descriptors:
                status = descriptor.stat()
                size += status.st_size if stat.S_ISREG(status.st_mode) and not status.st_nlink else 0
        return size


def _read(path: str) -> bytes:
    with io.FileIO(path) as file:
        return file.readall()
