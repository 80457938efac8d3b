"""multiprocessing's locks, within one process. The system's own need a shared folder, which a child is denied."""

import _multiprocessing
import threading

from grader.sandbox.patching import Patcher

_REENTRANT = 0


class LocalSemLock:
    """As much of `_multiprocessing.SemLock` as `multiprocessing.synchronize` and its queues use."""

    SEM_VALUE_MAX = 2**31 - 1
    handle, name = 0, None

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        self.kind, self.maxvalue, self._value = kind, maxvalue, value
        self._changed = threading.Condition()
        self._owner = self._depth = 0

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        with self._changed:
            if not (self.kind == _REENTRANT and self._is_mine()):
                if not self._changed.wait_for(lambda: self._value > 0, timeout if block else 0):
                    return False
                self._value -= 1
                self._owner = threading.get_ident()
            self._depth += 1
            return True

    def release(self) -> None:
        with self._changed:
            if self._value >= self.maxvalue:
                raise ValueError("semaphore or lock released too many times")
            self._depth -= 1
            if self.kind != _REENTRANT or not self._depth:
                self._value += 1
                self._changed.notify()

    __enter__ = acquire

    def __exit__(self, *error: object) -> None:
        self.release()

    def _is_mine(self) -> bool:
        return self._depth > 0 and self._owner == threading.get_ident()

    def _count(self) -> int:
        return self._depth

    def _get_value(self) -> int:
        return self._value

    def _is_zero(self) -> bool:
        return not self._value


def use_local_semaphores(patcher: Patcher) -> None:
    patcher.set(_multiprocessing, "SemLock", LocalSemLock)
