"""What the judge lets a child have of the suite's own objects, and do with them."""

import contextlib
import enum
import io
import pickle
import random
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from grader.sandbox.remote.objects import ObjectTable
from grader.sandbox.remote.proxy import Asker, Proxy, handle_of, is_special
from grader.sandbox.remote.seals import Seals
from grader.sandbox.wire.codec import Decoder, Encoder, Place

# From any of these, the suite's globals and source are a step away.
_NEVER_LENT = (types.FrameType, types.CodeType, types.TracebackType, types.CellType, types.ModuleType)
_HARMLESS = ("__name__", "__qualname__", "__doc__", "__module__", "__isabstractmethod__")
_STATEFUL = (io.IOBase, Iterator, types.SimpleNamespace, types.MethodType, BaseException)
_set_class = vars(object)["__class__"].__set__


class _MustStay(Exception):
    pass


class SuiteObjects(ObjectTable):
    """A library's objects are copied to the child, so that their methods never run here at its bidding."""

    has_secrets = True

    def __init__(self, peer: Asker, seals: Seals, course: Path) -> None:
        super().__init__(peer, seals.is_open)
        self._may_change = seals.note_change
        self._turned: list[tuple[Any, type, dict[str, Any]]] = []
        self._copied: set[int] = set()
        self._halves = {half: str(course / half) for half in ("exercises", "solutions")}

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
        if node[0] != "changed copy":
            return super().from_node(node, decoder, place, depth)
        _, number, object_node = node
        original, proxy = self.lent[number], decoder.decode(object_node, place, depth)
        if id(original) in self._copied and issubclass(type(proxy), Proxy) and self._may_change():
            self._turn_into(original, proxy)
        return None

    def _turn_into(self, original: Any, proxy: Proxy) -> None:
        """Until the test ends, an estimator or Axes that the child has changed stands for the child's copy."""
        kind, state = type(original), getattr(original, "__dict__", None)
        with contextlib.suppress(TypeError, AttributeError):  # a type that is built in, or has slots
            if type(state) is dict:
                _set_class(original, type(proxy))
                object.__setattr__(original, "__dict__", {"__handle__": handle_of(proxy)})
                self._turned.append((original, kind, state))
                self._proxies[_number(original)] = original

    def turn_back(self) -> None:
        while self._turned:
            original, kind, state = self._turned.pop()
            self._proxies.pop(_number(original), None)
            object.__setattr__(original, "__dict__", state)
            _set_class(original, kind)

    def refuse_prying(self, operation: str, target: Any, args: tuple[Any, ...]) -> None:
        """Raise unless a child may do this to one of the suite's objects."""
        kind = target if isinstance(target, type) else None
        # A class is lent along with each instance, but only the course's own may be used.
        if id(target) not in self._number_of or id(target) in self._copied or (kind and not self._half_of(kind)):
            raise AttributeError("the suite has not handed over this object")
        if operation == "getattr" and args[0] == "__dict__" and not kind and self._half_of(type(target)):
            return
        if operation in ("getattr", "setattr", "delattr") and _is_private(operation, target, args[0]):
            raise AttributeError(args[0])
        if operation in ("subclass", "inherited") or (kind and operation in ("setattr", "delattr")):
            raise TypeError("the suite's classes cannot be changed or inherited from")

    def _half_of(self, named: Any) -> str:
        file = getattr(sys.modules.get(named.__module__), "__file__", None) or ""
        return next((half for half, folder in self._halves.items() if file.startswith(folder)), "")

    def _pickle(self, value: Any) -> bytes:
        bound = isinstance(value, types.BuiltinMethodType) and not isinstance(value.__self__, types.ModuleType | type)
        if bound or isinstance(value, (*_STATEFUL, random.Random)):
            raise _MustStay
        buffer = io.BytesIO()
        _Pickler(buffer, self._stays).dump(value)
        return buffer.getvalue()

    def _stays(self, value: Any) -> bool:
        if handle_of(value) is not None:
            return True
        by_name = isinstance(value, type | types.FunctionType)
        named = value if by_name else type(value)
        if str(named.__module__).partition(".")[0] in ("unittest", "_pytest", "grader"):
            return True
        half = self._half_of(named)
        if half == "exercises":  # the child has this module too
            return not (by_name or isinstance(value, enum.Enum))
        return half == "solutions"


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, stays: Callable[[Any], bool]) -> None:
        super().__init__(file)
        self._stays = stays

    def reducer_override(self, value: Any) -> Any:
        if self._stays(value):
            raise _MustStay
        return NotImplemented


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
