"""Work on the whole class in another process, at low priority: in the server's own, every student would wait for it."""

import functools
import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.book import read_gradebook
from grader.gradebook.record_cache import RecordCache
from grader.gradebook.store import Store
from grader.reports.folder import lower_priority

T = TypeVar("T")
_FRESH_SECONDS = 30  # a due date can pass with no change to grades.db
_MOST_KEPT = 32


class SideProcess:
    """It starts with its first job. Functions must be a module's own, and their arguments and results must pickle."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._pool: ProcessPoolExecutor | None = None
        self._starting = threading.Lock()

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            return self._started().submit(function, *arguments).result()
        except BrokenProcessPool:
            self._pool = None
            raise UserError(
                "The process that reads the whole class was ended, perhaps for memory. Try again."
            ) from None

    def from_store(self, function: Callable[..., T], *arguments: object) -> T:
        """`function(store, *arguments)`."""
        return self.call(_with_store, self._out, function, arguments)

    def from_book(
        self,
        function: Callable[..., T],
        course: Course,
        ids: Sequence[str],
        among: Collection[str] | None,
        *arguments: object,
    ) -> T:
        """`function(book, *arguments)`, whose result is used again until grades.db changes."""
        return self.call(_with_book, self._out, time.time(), _BookJob(function, course, ids, among, arguments))

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        with self._starting:
            self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)
            return self._pool


class _BookJob(NamedTuple):
    function: Callable[..., Any]
    course: Course
    ids: Sequence[str]
    among: Collection[str] | None
    arguments: tuple[object, ...]


class _KeptAnswer(NamedTuple):
    job: _BookJob
    begun: float
    changes: int
    value: Any


_kept: list[_KeptAnswer] = []


def _begin() -> None:
    def end_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches this process too, and the server ends it
    threading.Thread(target=end_with_the_server, daemon=True).start()
    lower_priority()
    gc.set_threshold(100_000)  # a gradebook is a great many objects, and none of them is garbage


@functools.cache
def _store(out: Path) -> Store:
    return Store(out, check_all=False)


@functools.lru_cache(3)
def _records(exercises: tuple[str, ...]) -> RecordCache:
    return RecordCache()


def _with_store(out: Path, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    return function(_store(out), *arguments)


def _with_book(out: Path, asked_at: float, job: _BookJob) -> Any:
    store = _store(out)
    begun, changes = time.time(), store.changes_by_others()
    for kept in _kept:
        # Pages that asked while one answer was being worked out share the next.
        is_fresh = kept.begun >= asked_at or (kept.changes == changes and begun - kept.begun < _FRESH_SECONDS)
        if is_fresh and kept.job == job:
            return kept.value
    book = read_gradebook(store, job.course, only=job.ids, among=job.among, cache=_records(tuple(job.ids)))
    value = job.function(book, *job.arguments)
    others = [kept for kept in _kept if kept.job != job and begun - kept.begun < _FRESH_SECONDS]
    _kept[:] = [*others[-_MOST_KEPT:], _KeptAnswer(job, begun, changes, value)]
    return value
