"""What the judge lets a child have of the suite's own objects, and do with them."""

import contextlib
import copy
import enum
import io
import pickle
import random
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from grader.sandbox.host.reply_policy import ReplyPolicy
from grader.sandbox.remote.objects import ObjectTable
from grader.sandbox.remote.proxy import Asker, Proxy, handle_of, is_special
from grader.sandbox.wire.codec import Decoder, Encoder, Place
from grader.sandbox.wire.packing import unpack

# From any of these, the suite's globals and source are a step away.
_NEVER_LENT = (types.FrameType, types.CodeType, types.TracebackType, types.CellType, types.ModuleType)
_HARMLESS = ("__name__", "__qualname__", "__doc__", "__module__", "__isabstractmethod__")
_STATEFUL = (io.IOBase, Iterator, types.SimpleNamespace, types.MethodType, BaseException)
_set_class = vars(object)["__class__"].__set__


class _NotCopyable(Exception):
    pass


class SuiteObjects(ObjectTable):
    """A library's objects are copied to the child, so that it can never make their methods run in the judge."""

    has_secrets = True

    def __init__(self, peer: Asker, reply_policy: ReplyPolicy, course: Path) -> None:
        super().__init__(peer, reply_policy.is_open)
        self._may_change, self._may_follow = reply_policy.note_change, reply_policy.may_follow
        self._proxied: list[tuple[Any, type, dict[str, Any]]] = []
        self._copied: set[int] = set()
        self._kept: dict[int, bytes] = {}  # copies that the child holds on to, as it last had them
        self._generators: list[tuple[Any, Any]] = []
        # By id: what was changed although the reference leaves it alone, and a copy of how it was.
        self.tampered: dict[int, Any] = {}
        self._course_parts = {part: str(course / part) for part in ("exercises", "solutions")}

    def to_node(self, value: Any, encoder: Encoder, depth: int) -> Any:
        if handle_of(value) is None and id(value) not in self.copies:
            if isinstance(value, _NEVER_LENT):
                return None
            try:
                data = self._pickle(value)
                self._copied.add(id(value))
                return ["pickle", self.lend(value), data]
            except Exception:
                pass
        return super().to_node(value, encoder, depth)

    def from_node(self, node: list[Any], decoder: Decoder, place: Place, depth: int) -> Any:
        if node[0] not in ("changed copy", "kept copy", "used copy"):
            return super().from_node(node, decoder, place, depth)
        original = self.lent[node[1]]
        match node:
            case _ if id(original) not in self._copied or handle_of(original):
                pass
            case ["changed copy", _, object_node, only_cached]:
                proxy = decoder.decode(object_node, place, depth)
                self._kept.pop(node[1], None)
                if issubclass(type(proxy), Proxy) and ((is_meant := self._may_change()) or not only_cached):
                    if not is_meant:
                        self.tampered[id(original)] = copy.copy(original)
                    self._make_proxy_of(original, proxy)
            case ["kept copy", number]:
                self._kept[number] = self._pickle(original)
            case ["used copy", _, bytes(state)] if _is_generator(original):
                if not self._may_change():
                    self._generators.append((original, copy.deepcopy(original)))
                    original.random()
                elif self._may_follow(state):
                    original.bit_generator.state = unpack(state)
        return None

    def changes(self, encoder: Encoder, depth: int, quick_scan: bool) -> list[Any]:
        nodes = super().changes(encoder, depth, quick_scan)
        for number, before in () if quick_scan else self._kept.items():
            with contextlib.suppress(Exception):
                if (data := self._pickle(self.lent[number])) != before:
                    self._kept[number] = data
                    nodes.append(["pickle", number, data])
        return nodes

    def cost(self) -> int:
        """The cost of scanning the kept copies, in the unit of `SharedValues.cost`."""
        return sum(5000 + len(data) // 8 for data in self._kept.values())

    def _make_proxy_of(self, original: Any, proxy: Proxy) -> None:
        """Until the test ends, an estimator or Axes that the child has changed stands for the child's copy."""
        kind, state = type(original), getattr(original, "__dict__", None)
        with contextlib.suppress(TypeError, AttributeError):  # a type that is built in, or has slots
            if type(state) is dict:
                _set_class(original, type(proxy))
                object.__setattr__(original, "__dict__", {"__handle__": handle_of(proxy)})
                self._proxied.append((original, kind, state))
                self._proxies[_number(original)] = original

    def restore_originals(self, only: Any = None) -> None:
        for entry in [entry for entry in self._proxied if only is None or entry[0] is only]:
            original, kind, state = entry
            self._proxies.pop(_number(original), None)
            self.tampered.pop(id(original), None)
            object.__setattr__(original, "__dict__", state)
            _set_class(original, kind)
        self._proxied = [entry for entry in self._proxied if handle_of(entry[0])]

    def end_test(self) -> None:
        self.restore_originals()
        self._kept.clear()
        self.tampered.clear()
        while self._generators:
            generator, before = self._generators.pop()
            generator.bit_generator.state = before.bit_generator.state

    def check_access(self, operation: str, target: Any, args: tuple[Any, ...]) -> None:
        """Raise unless a child may do this to one of the suite's objects."""
        kind = target if isinstance(target, type) else None
        # A class is lent along with each instance, but only the course's own may be used.
        if id(target) not in self._number_of or id(target) in self._copied or (kind and not self._course_part_of(kind)):
            raise AttributeError("the suite has not handed over this object")
        if operation == "getattr" and args[0] == "__dict__" and not kind and self._course_part_of(type(target)):
            return
        if operation in ("getattr", "setattr", "delattr") and _is_private(operation, target, args[0]):
            raise AttributeError(args[0])
        if operation in ("subclass", "inherited") or (kind and operation in ("setattr", "delattr")):
            raise TypeError("the suite's classes cannot be changed or inherited from")

    def _course_part_of(self, named: Any) -> str:
        file = getattr(sys.modules.get(named.__module__), "__file__", None) or ""
        return next((part for part, folder in self._course_parts.items() if file.startswith(folder)), "")

    def _pickle(self, value: Any) -> bytes:
        bound = isinstance(value, types.BuiltinMethodType) and not isinstance(value.__self__, types.ModuleType | type)
        if bound or isinstance(value, (*_STATEFUL, random.Random)):
            raise _NotCopyable
        buffer = io.BytesIO()
        _Pickler(buffer, self._must_stay_in_judge).dump(value)
        return buffer.getvalue()

    def _must_stay_in_judge(self, value: Any) -> bool:
        if handle_of(value) is not None:
            return True
        by_name = isinstance(value, type | types.FunctionType)
        named = value if by_name else type(value)
        if str(named.__module__).partition(".")[0] in ("unittest", "_pytest", "grader"):
            return True
        part = self._course_part_of(named)
        if part == "exercises":  # the child has this module too
            return not (by_name or isinstance(value, enum.Enum))
        return part == "solutions"


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, stays: Callable[[Any], bool]) -> None:
        super().__init__(file)
        self._must_stay_in_judge = stays

    def reducer_override(self, value: Any) -> Any:
        if self._must_stay_in_judge(value):
            raise _NotCopyable
        return NotImplemented


def _is_generator(value: Any) -> bool:
    numpy_random = sys.modules.get("numpy.random")
    return numpy_random is not None and type(value) is numpy_random.Generator


def _number(proxy: Any) -> int:
    return object.__getattribute__(proxy, "__dict__")["__handle__"].number


def _is_private(operation: str, target: Any, name: Any) -> bool:
    if type(name) is not str:
        return True
    if is_special(name):
        return operation != "getattr" or name not in _HARMLESS
    mock = sys.modules.get("unittest.mock")
    is_mock = mock is not None and isinstance(target, mock.NonCallableMock)
    return is_mock and (name.startswith("_") or hasattr(type(target), name))
