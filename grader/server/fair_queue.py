"""Share the judges among students, so that one student's slow code holds up no one else."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic
from typing import NamedTuple

from grader.gradebook.store import Ungraded

SLOW_SECONDS = 1.0  # a job that has run this long lets the next one start beside it
_log = logging.getLogger(__name__)


class _Job(NamedTuple):
    work: Ungraded
    queued: float


Lines = dict[str, deque[_Job]]  # by student; none is empty


class FairQueue:
    """Runs one job per student at a time, and normally `cores` in all.

    The other workers stand by for when jobs turn out slow, as an endless loop does. Students whose
    last job was slow wait that much longer, and never get the last `cores` workers.
    """

    def __init__(self, run: Callable[[Ungraded], None], cores: int, workers: int) -> None:
        self._run, self._cores, self._workers = run, cores, workers
        self._changed = threading.Condition()
        self._live: Lines = {}
        self._backlog: Lines = {}
        self._futures: dict[Ungraded, Future[None]] = {}
        self._started: dict[str, float] = {}
        self._last_took: dict[str, float] = {}
        self._last_end = monotonic()
        self.is_closed = False
        for _ in range(workers):
            threading.Thread(target=self._work, daemon=True).start()

    def __len__(self) -> int:
        return len(self._futures)

    def idle_seconds(self) -> float:
        return 0 if self._futures else monotonic() - self._last_end

    def waiting(self, student: str) -> int:
        return len(self._live.get(student, ()))

    def put(self, work: Ungraded, *, live: bool) -> Future[None]:
        """`live` work has someone waiting for it, and goes before any backlog. The future never fails."""
        with self._changed:
            if work in self._futures:
                return self._futures[work]
            future: Future[None] = Future()
            future.set_running_or_notify_cancel()  # so that a waiter who gives up cannot cancel it
            if self.is_closed:
                future.set_result(None)
                return future
            self._futures[work] = future
            lines = self._live if live else self._backlog
            lines.setdefault(work.student, deque()).append(_Job(work, monotonic()))
            self._changed.notify()
            return future

    def close(self) -> None:
        """Start nothing more, and let go of all who wait."""
        with self._changed:
            self.is_closed = True
            while self._futures:
                self._futures.popitem()[1].set_result(None)
            self._changed.notify_all()

    def _work(self) -> None:
        while work := self._take():
            try:
                self._run(work)
            except Exception:
                if not self.is_closed:
                    _log.exception("Attempt %s at %s was not graded.", work.attempt, work.exercise)
            with self._changed:
                self._last_end = monotonic()
                self._last_took[work.student] = self._last_end - self._started.pop(work.student)
                if future := self._futures.pop(work, None):
                    future.set_result(None)

    def _take(self) -> Ungraded | None:
        with self._changed:
            while not self.is_closed:
                if work := self._next():
                    self._started[work.student] = monotonic()
                    if self._live or self._backlog:
                        self._changed.notify()  # an idle worker must see when this job turns slow
                    return work
                self._changed.wait(SLOW_SECONDS / 10 if self._live or self._backlog else None)
            return None

    def _next(self) -> Ungraded | None:
        if sum(monotonic() - start < SLOW_SECONDS for start in self._started.values()) >= self._cores:
            return None
        has_room = len(self._started) < self._workers - self._cores

        def may_start(student: str) -> bool:
            return student not in self._started and (has_room or self._took(student) < SLOW_SECONDS)

        if ready := list(filter(may_start, self._live)):
            return _pop(self._live, min(ready, key=lambda id: self._live[id][0].queued + self._took(id)))
        student = next(filter(may_start, self._backlog), None) if has_room else None
        return None if student is None else _pop(self._backlog, student)

    def _took(self, student: str) -> float:
        return self._last_took.get(student, 0)


def _pop(lines: Lines, student: str) -> Ungraded:
    line = lines.pop(student)
    job = line.popleft()
    if line:
        lines[student] = line
    return job.work
