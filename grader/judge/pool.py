"""Start judges, lend them out one at a time, and replace those that die."""

import contextlib
import pickle
import queue
import threading
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from grader.course.model import Course
from grader.judge.processes import JudgeProcesses, judges_per_process
from grader.judge.protocol import Request, Setup
from grader.sandbox.channel import Channel, Closed


class JudgeLost(Exception):
    pass


class _Judge:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.escapes: list[str] | None = None


class JudgePool:
    def __init__(self, processes: JudgeProcesses, setup: Setup, course: Course, size: int) -> None:
        self._setup, self._course = setup, pickle.dumps(course)
        self._processes = processes
        self._idle: queue.LifoQueue[_Judge] = queue.LifoQueue()
        self._judges: list[_Judge] = []
        self._lock = threading.Lock()
        self._turns, self._urgent, self._size = threading.Condition(), 0, size
        self._is_closed = False
        count = judges_per_process(size, setup.forking)
        for _ in range(size // count):
            self._start(count)

    def _start(self, count: int) -> None:
        channels, more_judges = self._processes.warm_process(count)
        with contextlib.suppress(Closed):  # whoever borrows the judge finds out why
            channels[0].send(msgspec.msgpack.encode(replace(self._setup, more_judges=more_judges)))
        for judge in map(_Judge, channels):
            self._judges.append(judge)
            self._idle.put(judge)

    @contextlib.contextmanager
    def _borrow(self) -> Iterator[_Judge]:
        judge = self._idle.get()
        try:
            if judge.escapes is None:
                judge.channel.receive()  # its templates are forked, so none of them can have read ahead
                judge.channel.send(self._course)
                judge.escapes = msgspec.msgpack.decode(judge.channel.receive())
            yield judge
        except BaseException as error:
            # Also after Ctrl-C in a notebook: the judge's reply would be taken for the next request's.
            with self._lock:
                if self._is_closed:
                    self._idle.put(judge)
                else:
                    judge.channel.close()
                    self._start(1)
            if isinstance(error, Closed):
                raise JudgeLost(self._processes.last_words()) from None
            raise
        self._idle.put(judge)

    @contextlib.contextmanager
    def _in_turn(self, is_urgent: bool) -> Iterator[None]:
        """What is not urgent waits until a judge is left over."""
        with self._turns:
            self._turns.wait_for(lambda: is_urgent or self._urgent < self._size)
            self._urgent += is_urgent
        try:
            yield
        finally:
            with self._turns:
                self._urgent -= is_urgent
                self._turns.notify_all()

    def escapes(self) -> list[str]:
        with self._borrow() as judge:
            return judge.escapes or []

    def ask(self, request: Request) -> bytes:
        with self._in_turn(is_urgent=request.kind != "prepare"), self._borrow() as judge:
            judge.channel.send(pickle.dumps(request))
            return judge.channel.receive()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        self._processes.close()
        for judge in self._judges:
            judge.channel.close()
