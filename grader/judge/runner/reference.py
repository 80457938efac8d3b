"""The `reference` fixture: the reference solution, with its slow answers remembered for the whole class."""

import copy
import functools
import hashlib
import types
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from grader.judge.runner import guards
from grader.sandbox.host.connection import Connection
from grader.sandbox.seeding import random_state
from grader.sandbox.wire import containers
from grader.sandbox.wire.packing import pack, unpack

_LEAST_SECONDS_SAVED = 0.00025
_QUICK_CALLS_TO_GIVE_UP = 50
_MOST_REMEMBERED_BYTES = 50_000_000


class AnswerCache:
    """Packed answers, by function and inputs."""

    def __init__(self) -> None:
        self.answers: dict[tuple[str, bytes], bytes] = {}
        self.not_pure: set[str] = set()
        self.quick_calls: Counter[str] = Counter()  # in a row
        self.size = 0


class Reference:
    def __init__(self, module: types.ModuleType, memory: AnswerCache, connection: Connection) -> None:
        self.__module, self.__memory = module, memory
        self.__wrappers: dict[types.FunctionType, Callable[..., Any]] = {}
        self.__originals, self.__untouched = connection.originals, connection.untouched

    def __getattr__(self, name: str) -> Any:
        value = getattr(self.__module, name)
        if type(value) is not types.FunctionType:
            return value
        if value in self.__wrappers:
            return self.__wrappers[value]

        @functools.wraps(value)
        def call(*args: Any, **kwargs: Any) -> Any:
            if untouched := self.__untouched:
                args = tuple(untouched.get(id(arg), arg) for arg in args)
                kwargs = {key: untouched.get(id(arg), arg) for key, arg in kwargs.items()}
            if not self.__originals:
                return _recall(name, value, args, kwargs, self.__memory)
            with _with_original_arguments(self.__originals):
                return copy.deepcopy(_recall(name, value, args, kwargs, self.__memory))

        self.__wrappers[value] = call
        return call


@contextmanager
def _with_original_arguments(originals: dict[int, tuple[Any, Any]]) -> Iterator[None]:
    """Undo the student's changes to arguments meanwhile, or they could choose the reference's input."""
    changed = [(value, containers.snapshot(value)) for value, _ in originals.values()]
    for value, state in originals.values():
        containers.restore(value, state.copy())
    try:
        yield
    finally:
        for value, state in changed:
            containers.restore(value, state)


def _recall(name: str, function: Callable[..., Any], args: Any, kwargs: Any, memory: AnswerCache) -> Any:
    is_pointless = name in memory.not_pure or memory.quick_calls[name] >= _QUICK_CALLS_TO_GIVE_UP
    began, inputs = perf_counter(), None if is_pointless else _digest(function, args, kwargs)
    looking_up = perf_counter() - began
    if inputs is None:
        return function(*args, **kwargs)
    if known := memory.answers.get((name, inputs)):
        memory.quick_calls[name] = 0
        return unpack(known)
    randomness, start, files = random_state(), perf_counter(), guards.files_touched()
    answer = function(*args, **kwargs)
    is_slow = perf_counter() - start > 2 * looking_up + _LEAST_SECONDS_SAVED
    memory.quick_calls[name] = 0 if is_slow else memory.quick_calls[name] + 1
    if is_slow and files == guards.files_touched() and memory.size < _MOST_REMEMBERED_BYTES:
        packed = answer is not None and pack(answer)  # with no answer, the point is a side effect
        if packed and randomness == random_state() and inputs == _digest(function, args, kwargs):
            memory.answers[name, inputs] = packed
            memory.size += len(packed)
        else:
            memory.not_pure.add(name)
    return answer


def _digest(function: Any, args: Any, kwargs: Any) -> bytes | None:
    """Of all that the answer can depend on: the arguments, and the module's own data."""
    data = [
        value
        for name, value in function.__globals__.items()
        if not (name.startswith("__") or callable(value) or isinstance(value, types.ModuleType))
    ]
    packed = pack((args, tuple(kwargs.items()), data))
    return packed and hashlib.sha1(packed, usedforsecurity=False).digest()
