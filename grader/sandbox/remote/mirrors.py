"""Build the local class that mirrors a remote one, with just the special methods that it has."""

import contextlib
import dataclasses
import re
import sys
from collections import UserList
from collections.abc import Callable, Generator, Mapping, Set
from types import FrameType
from typing import Any

from grader.sandbox.remote.operations import BINARY, COMPARISONS, SPECIAL
from grader.sandbox.remote.proxy import Handle, Mirror, Proxy, ask, handle_of, is_same, is_special

_CLASS_MACHINERY = {"__slots__", "__qualname__", "__new__", "__abstractmethods__", "__dataclass_fields__"}
_PLAIN = (str, int, float, bool, type(None), tuple, list)
_NO_TESTS = ("grader.", "_pytest.")  # their own comparisons are none that the suite makes


def make_mirror(
    handle: Handle,
    name: str,
    module: str,
    special: list[str],
    fields: list[str] | None,
    solid: list[type],
    ancestors: list[type],
    poses_as: type | None,
) -> Mirror:
    """`solid` are the data or exception types that instances really are; `ancestors` only count as bases."""
    data_type = solid[0] if solid and not issubclass(solid[0], BaseException) else None
    namespace: dict[str, Any] = {key: _method(key, data_type) for key in special if key in SPECIAL}
    namespace |= {"__eq__": _equal, "__ne__": _unequal, "__hash__": namespace.get("__hash__")}
    if "__next__" in special:
        namespace["__length_hint__"] = _length_hint
    if data_type:
        namespace |= {key: _comparison(key, data_type) for key in ("__eq__", "__ne__", *COMPARISONS)}
        namespace["__hash__"] = data_type.__hash__
    elif solid:
        namespace |= {"__str__": _exception_text, "__repr__": BaseException.__repr__}
        namespace |= {"__hash__": object.__hash__, "__bool__": lambda self: True}
    namespace = _blocked_methods(ancestors, solid) | namespace
    if fields is not None:
        model = dataclasses.make_dataclass("Fields", fields, init=False, repr=False, eq=False)
        namespace["__dataclass_fields__"] = vars(model)["__dataclass_fields__"]
    namespace |= {"__class_handle__": handle, "__poses_as__": poses_as, "__module__": module}
    mirrors = [kind for kind in ancestors if type(kind) is Mirror]
    # Subclasses of int or tuple each have a layout of their own, so the nearest must be a true base.
    heirs = [kind for kind in mirrors if data_type and data_type in kind.__mro__]
    bases: tuple[type, ...] = tuple(heirs[:1]) or (Proxy, *solid)
    try:
        return Mirror(name, bases, {**namespace, "__ancestors__": ancestors})
    except TypeError:  # so has some library class among the ancestors
        posing = poses_as or next((kind for kind in ancestors if type(kind) is not Mirror), None)
        mirrors = [kind for kind in mirrors if kind not in heirs]
        return Mirror(name, bases, {**namespace, "__ancestors__": mirrors, "__poses_as__": posing})


def _blocked_methods(ancestors: list[type], solid: list[type]) -> dict[str, Any]:
    """A library class is an ancestor in name only: its special methods must not run here, on a proxy."""
    real = (Proxy, *solid)
    names = {name for kind in ancestors if type(kind) is not Mirror for name in vars(kind) if is_special(name)}
    own = {name for base in real for kind in base.__mro__[:-1] for name in vars(kind)} | _CLASS_MACHINERY
    return {name: _no_attribute if name == "__getattr__" else vars(object).get(name) for name in names - own}


def _length_hint(self: Proxy) -> Any:
    """`list`, `tuple` and `sorted` ask for this just before they take every item."""
    if handle := handle_of(self):
        handle.peer.expect_to_drain(handle)
    return NotImplemented


def _no_attribute(self: Any, name: str) -> Any:
    raise AttributeError(name)


def _exception_text(error: Any) -> str:
    return object.__getattribute__(error, "__dict__")["__text__"]


def _equal(self: Proxy, other: Any, of_unequal: FrameType | None = None) -> Any:
    """`of_unequal` is the frame that asked `!=`, if one did."""
    own = handle_of(self)
    if not issubclass(type(other), Proxy):
        answer, asker = _equals_data(self, other), (of_unequal or sys._getframe(1)).f_globals.get("__name__")
        is_asked = type(other) in _PLAIN and not str(asker).startswith(_NO_TESTS)
        if answer is NotImplemented and is_asked and own and not own.blocked:
            return _says_against_itself(self, other, is_unequal=bool(of_unequal))
        return answer
    theirs = handle_of(other)
    if own is None or own.blocked or theirs is None or theirs.blocked:
        return NotImplemented
    answer = ask(self, "__eq__", other)
    if answer is True and self is not other and ask(self, "equals anything"):
        return False
    return NotImplemented if handle_of(answer) else answer


def _equals_data(self: Any, other: Any) -> Any:
    """The object has no say. One built on a standard container's interface is read out, and compared here."""
    ancestors = type(self).__mro__
    if Mapping in ancestors and isinstance(other, dict):
        return {key: self[key] for key in self} == other
    if Set in ancestors and isinstance(other, set | frozenset):
        return set(self) == other
    if UserList in ancestors and isinstance(other, list):
        return list(self) == other
    if type(other) is re.Pattern and isinstance(self, re.Pattern):
        return (self.pattern, self.flags) == (other.pattern, other.flags)
    return is_same(self, other) or NotImplemented


def _says_against_itself(self: Proxy, other: Any, is_unequal: bool) -> Any:
    """An object's word never makes it equal to data. But it may raise, or fail a test that the two differ."""
    if ask(self, "__eq__", other) is not True:
        return NotImplemented
    if not is_unequal and ask(self, "equals anything"):
        raise AssertionError("Your object says that it equals everything")
    return is_unequal or NotImplemented


def _unequal(self: Proxy, other: Any) -> Any:
    answer = _equal(self, other, sys._getframe(1))
    return answer if answer is NotImplemented else not answer


def _comparison(name: str, data_type: type) -> Callable[..., Any]:
    """A subclass of a data type compares as its data, except with another of the student's objects."""

    def compare(self: Proxy, other: Any) -> Any:
        theirs = handle_of(other)
        if theirs is None or theirs.blocked or type(other) is Mirror:
            return getattr(data_type, name)(self, other)
        return (
            ask(self, name, other) if name in COMPARISONS else (_equal if name == "__eq__" else _unequal)(self, other)
        )

    return compare


def _method(name: str, data_type: type | None) -> Callable[..., Any]:
    def forward(self: Proxy, /, *args: Any, **kwargs: Any) -> Any:
        return ask(self, name, *args, **kwargs)

    def calculate(self: Proxy, other: Any, /) -> Any:
        if handle_of(other) is None and hasattr(data_type, name):
            return getattr(data_type, name)(self, other)
        return ask(self, name, other)

    if data_type in (int, float, complex) and name in BINARY:
        return calculate
    return {"__contains__": _contains, "__exit__": _exit, "__await__": _await}.get(name, forward)  # type: ignore[return-value]


def _contains(self: Any, item: Any) -> bool:
    handle = handle_of(self)
    if handle and handle.blocked and hasattr(type(self), "__iter__"):
        return any(item == member for member in self)
    return ask(self, "__contains__", item)


def _exit(self: Proxy, kind: Any, error: BaseException | None, traceback: Any) -> Any:
    if error is None or (isinstance(error, Exception) and not isinstance(error, AssertionError)):
        return ask(self, "__exit__", kind, error, None)
    # A failed assertion inside the `with` block is not the student's to swallow or replace.
    with contextlib.suppress(Exception):
        ask(self, "__exit__", kind, error, None)
    return False


def _await(self: Proxy) -> Generator[None, None, Any]:
    yield from ()
    return ask(self, "__await__")
