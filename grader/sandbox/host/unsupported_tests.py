"""Detect tests that cannot be graded fairly across two processes, such as those that measure time or memory."""

import functools
import sys
import threading
import time
import timeit
import tracemalloc
import weakref
from collections.abc import Callable
from typing import Any

_INSTEAD = "so it cannot be graded. See 'What does not cross' in docs/suites.md."
UNSUPPORTED_TESTS = {
    "parallel calls": f"The test calls from several threads at once. Calls are served one at a time, {_INSTEAD}",
    "own usage": f"The test measures memory or CPU time. The code under test runs in another process, {_INSTEAD}",
    "timed wire": f"The test times many calls or much data. That would mostly time the grader, {_INSTEAD}",
}
# This many requests or bytes take the wire about 50 ms. Any more would upset a test that times them.
_MOST_TIMED_REQUESTS, _MOST_TIMED_BYTES = 200, 5_000_000
_WALL_CLOCKS = [name + unit for name in ("time", "perf_counter", "monotonic") for unit in ("", "_ns")]
_CPU_CLOCKS = [name + unit for name in ("process_time", "thread_time") for unit in ("", "_ns")]


class _HookState:
    """What the wrappers around clocks and threads report to. They are installed once for the process."""

    def __init__(self) -> None:
        self.detector: UnsupportedTestDetector | None = None
        self.joined: weakref.WeakSet[threading.Thread] = weakref.WeakSet()


_hooks = _HookState()


class UnsupportedTestDetector:
    """Watches one test in the reference's run, so no student can set it off."""

    def __init__(self, suite_folders: tuple[str, ...], traffic: Callable[[], int]) -> None:
        _watch_clocks_and_threads()
        _hooks.detector = self
        self.folders, self._traffic = suite_folders, traffic
        self.found: str | None = None
        self._tester = threading.current_thread()
        self._workers: set[threading.Thread] = set()
        self._calling: set[threading.Thread] = set()
        self._requests = 0
        self._readings: dict[str, tuple[int, int]] = {}

    def enter(self) -> None:
        """A request is about to wait for its turn."""
        thread = threading.current_thread()
        self._requests += 1
        # A worker counts until it is joined, whether or not it has ended: that would depend on luck.
        others = self._calling if thread is self._tester else self._calling | (self._workers - set(_hooks.joined))
        if others - {thread}:
            self.found = "parallel calls"
        self._calling.add(thread)
        if thread is not self._tester:
            self._workers.add(thread)
        if tracemalloc.is_tracing():
            self.found = "own usage"

    def leave(self) -> None:
        self._calling.discard(threading.current_thread())

    def note_reading(self, gauge: str) -> None:
        now = self._requests, self._traffic()
        requests, traffic = self._readings.get(gauge, now)
        self._readings[gauge] = now
        if requests == self._requests:
            return
        if gauge == "usage":
            self.found = "own usage"
        elif self._requests - requests > _MOST_TIMED_REQUESTS or now[1] - traffic > _MOST_TIMED_BYTES:
            self.found = "timed wire"


def stop_watching() -> None:
    _hooks.detector = None


@functools.cache
def _watch_clocks_and_threads() -> None:
    for name in (*_WALL_CLOCKS, *_CPU_CLOCKS):
        setattr(time, name, _noting(getattr(time, name), "usage" if name in _CPU_CLOCKS else "clock"))
    if sys.platform != "win32":
        import resource

        resource.getrusage = _noting(resource.getrusage, "usage")
    timeit.default_timer = time.perf_counter
    join, measure = threading.Thread.join, timeit.Timer.timeit

    def noted_join(thread: threading.Thread, timeout: float | None = None) -> None:
        join(thread, timeout)
        if not thread.is_alive():
            _hooks.joined.add(thread)

    def noted_timeit(timer: timeit.Timer, *args: Any, **kwargs: Any) -> float:
        watching = _hooks.detector
        if watching:
            watching.note_reading("clock")
        seconds = measure(timer, *args, **kwargs)
        if watching:
            watching.note_reading("clock")
        return seconds

    threading.Thread.join, timeit.Timer.timeit = noted_join, noted_timeit  # type: ignore[method-assign,assignment]


def _noting(read: Callable[..., Any], gauge: str) -> Any:
    def noted(*args: Any) -> Any:
        if _hooks.detector and sys._getframe(1).f_code.co_filename.startswith(_hooks.detector.folders):
            _hooks.detector.note_reading(gauge)
        return read(*args)

    return staticmethod(functools.wraps(read)(noted))  # like a built-in, it binds to no instance
