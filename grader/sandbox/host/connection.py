"""The judge's end of one child: every request goes through here, under limits, and no reply is trusted."""

import contextlib
import inspect
import logging
import os
import signal
import sys
import time
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any, Protocol

from grader.sandbox.channel import Closed, TooLarge
from grader.sandbox.confinement.choose import MEGABYTE
from grader.sandbox.host.errors import SandboxFault, Stopped, safe_to_raise
from grader.sandbox.host.identity import Identities
from grader.sandbox.host.launchers import Launcher
from grader.sandbox.host.meter import Allowance, Breach, Meter, Stopwatch
from grader.sandbox.host.object_policy import SuiteObjects
from grader.sandbox.host.reply_policy import ReplyPolicy
from grader.sandbox.host.scratch import Scratch
from grader.sandbox.host.state_sync import StateSync
from grader.sandbox.host.sync_schedule import SyncSchedule
from grader.sandbox.host.unsupported_tests import UnsupportedTestDetector, stop_watching
from grader.sandbox.messages import ChildConfig
from grader.sandbox.remote import classes
from grader.sandbox.remote.batches import ONE_BY_ONE, ReadAhead
from grader.sandbox.remote.operations import NEXT_ITEMS
from grader.sandbox.remote.peer import Peer
from grader.sandbox.remote.proxy import Handle, handle_of
from grader.sandbox.wire import containers
from grader.sandbox.wire.codec import Place, TooDeep, TooRepetitive
from grader.sandbox.wire.packing import pack
from grader.sandbox.wire.shared_values import SharedValues

_REPORTED_LIMITS = ("memory_mb", "threads", "scratch_mb", "reply_depth")
_TIME_LIMITS = ("cpu_seconds", "wall_seconds")
_SEQUENCES = (tuple, range, str, *containers.CONTAINERS.values())
_sleep, _monotonic = time.sleep, time.monotonic  # a suite may patch `time`


class Observer(Protocol):
    """Hears of each request and event, and sets the time limits."""

    imports: Stopwatch

    def before(self, operation: str, target: Any, args: Any, kwargs: Any) -> Any: ...
    def after(self, call: Any, raised: bool, value: Any, printed: str, lines: list[int]) -> None: ...
    def on_event(self, event: list[Any]) -> None: ...
    def allowance(self, place: Place) -> Allowance: ...
    def spares(self, breach: Breach) -> bool: ...


class Connection(Peer):
    def __init__(
        self,
        launcher: Launcher,
        scratch: Scratch,
        config: ChildConfig,
        course: Path,
        reply_policy: ReplyPolicy,
        observer: Observer,
    ) -> None:
        limits = config.limits
        try:
            channel, pid = launcher.launch(config)
        except (OSError, Closed) as error:
            raise SandboxFault(f"no process could be started: {error}") from None
        self._lent = SuiteObjects(self, reply_policy, course)
        super().__init__(channel, SharedValues(2), self._lent, limits.reply_depth)
        self.shared.before_change = self._remember_original
        self.most_bytes = limits.reply_mb * MEGABYTE
        self.scratch, self.meter = scratch, Meter(pid, scratch, limits, observer.imports)
        self._reply_policy, self._observer = reply_policy, observer
        self.state_sync: StateSync | None = None
        self.ready = False
        self.ended: Stopped | None = None  # why the child is dead
        self.lost: Stopped | None = None  # why the current test has failed
        self.place: Place = ()
        self.lines: list[int] = []
        self.originals: dict[int, tuple[Any, Any]] = {}  # arguments as they were before the student changed them
        self._printed = ""
        self._course_folders = str(course / "exercises"), str(course / "solutions")
        self._schedule = SyncSchedule(self._course_folders)
        self._forbidden_warning: Warning | None = None
        self._identities = Identities()
        self._read_ahead: defaultdict[int, ReadAhead] = defaultdict(ReadAhead)
        self._detector: UnsupportedTestDetector | None = None

    def ask(self, operation: str, target: Any, args: Any = (), kwargs: Any = None) -> Any:
        if detector := self._detector:
            detector.enter()
        try:
            with self.lock:
                if operation == "__next__" and (handle := handle_of(target)):
                    return self._next_item(target, handle)
                if operation == "getattr" and id(target) in self._lent.tampered:
                    return self._attribute_of_tampered(target, args[0])
                if operation == "__sklearn_clone__" and id(target) in self._lent.tampered:
                    return self._lent.tampered[id(target)].__sklearn_clone__()
                return self._ask(operation, target, args, kwargs)
        finally:
            if detector:
                detector.leave()

    def expect_to_drain(self, handle: Handle) -> None:
        self._read_ahead[handle.number].is_drained = True

    def stands_for(self, proxy: Any, own: Any) -> bool:
        """The child names its object without learning what is expected, so a lie is only another answer."""
        if classes.is_data_type(type(own)) or classes.is_machinery(type(own)):
            return False
        if not (wanted := [address for address in classes.addresses_of(own) if self._is_public(address)]):
            return False
        named = self.ask("run", None, (classes.__name__, classes.addresses_of.__name__, proxy))
        return type(named) is tuple and next(filter(self._is_public, named), None) in wanted  # only one counts

    def _is_public(self, address: Any) -> bool:
        if type(address) is not tuple or [*map(type, address)] != [str, str] or address[0] == "__main__":
            return False
        file = str(classes.find_loaded(address[0], "__file__"))
        return classes.find_loaded(*address) is not None and not file.startswith(self._course_folders[1])

    def _next_item(self, iterator: Any, handle: Handle) -> Any:
        ahead, reference = self._read_ahead[handle.number], self._reply_policy.reference
        if not ahead.items:
            wanted = ahead.wanted(reference.lengths if reference and handle.blocked else set())
            items = (self._ask("__next__", iterator),) if wanted == 1 else self._ask(NEXT_ITEMS, iterator, (wanted,))
            if type(items) is not tuple or not 0 < len(items) <= wanted:
                raise self.stop("garbage")
            ahead.add(items)
        return ahead.items.popleft()

    def _attribute_of_tampered(self, target: Any, name: str) -> Any:
        """The test sees what the student did to its object. But that must not choose the expected answer."""
        method = getattr(self._lent.tampered[id(target)], name, None)
        if not inspect.ismethod(method):
            return self._ask("getattr", target, (name,))

        def call(*args: Any, **kwargs: Any) -> Any:
            if name in ("fit", "fit_transform", "fit_predict"):  # it starts afresh, so the student's change is gone
                self._lent.restore_originals(target)
                return getattr(target, name)(*args, **kwargs)
            answer, trusted = self._ask("getattr", target, (name,))(*args, **kwargs), None
            with contextlib.suppress(Exception):
                trusted = pack(method(*args, **kwargs))
            if trusted and trusted != pack(answer):
                self.lost = Stopped("tampered")
                raise self.lost
            return answer

        return call

    def _ask(self, operation: str, target: Any, args: Any = (), kwargs: Any = None) -> Any:
        with self.lock:
            if self.ended:
                raise self.ended
            if not self._asking:
                self._prepare()
                self._choose_scan([*args, *(kwargs or {}).values()])
            call = self._observer.before(operation, target, args, kwargs)
            if self.state_sync and operation == "__call__":
                args = [self.state_sync.hand_over(arg, self.scratch.temp) for arg in args]
            for argument in args[:4] if operation == "__call__" else ():
                self._identities.first_seen(argument)
            kind, value = self._request(operation, target, args, kwargs)
            if self.sent_changes:
                self._schedule.note_need()
            value = self._identities.first_seen(value)
            if self._reply_policy.reference is None:
                self._reply_policy.seen.lengths.update(_long_lengths(value))
            if self._forbidden_warning:
                kind, value, self._forbidden_warning = "raise", self._forbidden_warning, None
            self._observer.after(call, kind == "raise", value, self._printed, self.lines)
        if kind == "raise":
            raise safe_to_raise(value, operation, handle_of(target))
        return value

    def begin_test(self) -> None:
        self.lost, self._schedule = self.ended, SyncSchedule(self._course_folders)
        self.events.append(["new test"])

    def detect_unsupported_test(self) -> UnsupportedTestDetector:
        """Until the next call of this, or the end of the child."""
        self._detector = UnsupportedTestDetector(self._course_folders, lambda: self.channel.traffic)
        return self._detector

    @property
    def untouched(self) -> dict[int, Any]:
        """By id: the objects that the student changed, unlike the reference, as they were."""
        return self._lent.tampered

    def _choose_scan(self, arguments: list[Any]) -> None:
        """Decide whether this request looks for changes in all shared values, or only in the newest."""
        shared = self.shared
        quick_scan = not (self._schedule.is_due() or any(id(value) in shared.number_of for value in arguments))
        if quick_scan != shared.quick_scan:
            self.events.append(["quick_scan", quick_scan])
            if not quick_scan:  # the child's unseen changes first, or this side's stale copy would undo them
                self._request("catch up", None, (), None)
            shared.quick_scan = quick_scan
        if not quick_scan:
            self._schedule.spent += shared.cost() + self._lent.cost()

    def _prepare(self) -> None:
        self.scratch.hand_over()
        if self.state_sync:
            self.events += self.state_sync.events()
            for operation, args in self.state_sync.requests(str(self.scratch.root)):
                self._request(operation, None, args, None)

    def _request(self, operation: str, target: Any, args: Any, kwargs: Any) -> tuple[str, Any]:
        place = self._reply_policy.enter(operation, handle_of(target), args)
        self._printed, self.lines = "", []
        if not self._asking:
            self.place = place
            self.meter.call.reset(self._observer.allowance(place))
            self.meter.in_call = True
        try:
            reply = self.exchange(place, operation, target, args, kwargs)
            if not self._asking:
                self.shared.end_request()
            return reply
        except Closed:
            if not self.ready:
                raise SandboxFault("the process for the student's code ended before it was confined") from None
            raise self.stop("crash") from None
        finally:
            self.meter.in_call = self._asking > 0
            self._reply_policy.leave()

    def send(self, kind: str, body: list[Any]) -> None:
        try:
            super().send(kind, body)
        except (TooDeep, RecursionError):
            raise self.stop("reply_depth") from None

    def receive(self, place: Place) -> tuple[str, list[Any]]:
        try:
            kind, body = super().receive(place)
        except Closed:
            raise
        except (TooLarge, TooRepetitive):
            raise self.stop("reply_mb") from None
        except (TooDeep, RecursionError):
            raise self.stop("reply_depth") from None
        except Exception:
            raise self.stop("garbage") from None
        if kind == "ask" and [type(body[0]), *map(type, body[2:])] != [str, tuple, tuple]:
            raise self.stop("garbage")
        if self.ended and kind != "notice":
            raise self.ended
        return kind, body

    def perform(self, operation: str, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        self._lent.check_access(operation, target, args)
        return super().perform(operation, target, args, kwargs)

    def caught(self, error: BaseException) -> BaseException:
        if isinstance(error, Stopped | SandboxFault):
            raise error
        return error

    def refuse(self, handle: Handle) -> Any:
        self.lost = Stopped("unexpected object")
        raise self.lost

    def on_event(self, event: list[Any]) -> None:
        match event:
            case ["ready"]:
                self.ready = True
            case ["stdout" | "stderr" as stream, str(text)]:
                getattr(sys, stream).write(text)
                self._printed += text[:600] if stream == "stdout" and not self._printed else ""
            case ["lines", list(lines)]:
                self.lines = [int(line) for line in lines[-4:]]
            case ["importing", bool(is_importing)]:
                self.meter.is_importing = is_importing
            case ["stuck", int(line)]:
                self.lines = [line]
                raise self.stop("crash")
            case ["limit", str(limit), *lines] if limit in _REPORTED_LIMITS:
                self.lines = [int(line) for line in lines[0][-1:]] if lines else []
                raise self.stop(limit)
            case ["warning", str(text), list(kinds)]:
                self._observer.on_event(event)
                try:
                    _warn(text, kinds)
                except Warning as warning:  # the suite has turned warnings into errors; the reply comes first
                    self._forbidden_warning = warning
            case ["log", str(name), int(level), str(text)]:
                record = logging.LogRecord(name, level, "", 0, text, None, None)
                logging.getLogger(name if name in logging.root.manager.loggerDict else None).handle(record)
            case _:
                self._observer.on_event(event)

    def _remember_original(self, value: Any) -> None:
        if self._reply_policy.note_change():
            self._schedule.note_need()
        elif id(value) not in self.originals:
            self.originals[id(value)] = value, containers.snapshot(value)

    def undo_changes(self) -> None:
        """Later tests get clean data, whatever the student did to their arguments."""
        self._lent.end_test()
        while self.originals:
            # Refilling a set hashes the student's objects. If the child is lost, the suite starts afresh anyway.
            with contextlib.suppress(Exception, SystemExit, Stopped):
                containers.restore(*self.originals.popitem()[1])

    def enforce_limits(self, judge_is_importing: bool) -> Stopped | None:
        """Called from the polling thread."""
        if self.ready and (broken := self.meter.poll(judge_is_importing)):
            if not self.ended and not self._observer.spares(broken):
                self.ended = self.lost = Stopped(*broken)
                self._ask_where_stuck()
                self.kill()
            # A callback may wait for a thread that waits for its own turn to call.
            return self.ended if broken.scope == "suite" or (self._answering and self.ended) else None
        return None

    def _ask_where_stuck(self) -> None:
        if hasattr(signal, "SIGUSR1") and self.meter.in_call and self.ended and self.ended.cause in _TIME_LIMITS:
            with contextlib.suppress(OSError):
                os.kill(self.meter.pid, signal.SIGUSR1)
            deadline = _monotonic() + 1
            while self.meter.in_call and _monotonic() < deadline:
                _sleep(0.002)

    def stop(self, cause: str) -> Stopped:
        self.ended = self.lost = self.ended or Stopped(cause)
        self.kill()
        return self.ended

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            if self.meter.pid:
                os.kill(self.meter.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    def close(self) -> None:
        self.stop("crash")
        self.meter.pid = 0  # the id may soon be another process's
        self.channel.close()
        stop_watching()


def _long_lengths(value: Any) -> list[int]:
    """The length of an answer that is long, and of its long parts if it has just a few parts."""
    kind = type(value)
    parts = list(value.values() if kind is dict else value) if kind in (tuple, list, dict) and len(value) < 20 else []
    sized = [p for p in (value, *parts) if type(p) in _SEQUENCES or (containers.is_bulk(p) and p.ndim)]
    return [len(part) for part in sized if len(part) > ONE_BY_ONE]


def _warn(text: str, kinds: list[Any]) -> None:
    found = (classes.find_class(*kind) for kind in kinds[:20])
    category = next((kind for kind in found if kind and issubclass(kind, Warning)), UserWarning)
    warnings.warn_explicit(text, category, "student", 0)
