"""What the judge lets a child have of the suite's own objects, and do with them."""

import enum
import io
import pickle
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from grader.sandbox.remote.objects import ObjectTable
from grader.sandbox.remote.proxy import Asker, handle_of, is_special
from grader.sandbox.wire.codec import Encoder, Place

# From any of these, the suite's globals and source are a step away.
_NEVER_LENT = (types.FrameType, types.CodeType, types.TracebackType, types.CellType, types.ModuleType)
_HARMLESS = ("__name__", "__qualname__", "__doc__", "__module__")
_STATEFUL = (io.IOBase, Iterator, types.SimpleNamespace, types.MethodType, BaseException)


class _MustStay(Exception):
    pass


class SuiteObjects(ObjectTable):
    """A library's objects are copied to the child, so that their methods never run here at its bidding."""

    def __init__(self, peer: Asker, is_open: Callable[[Place], bool], course: Path) -> None:
        super().__init__(peer, is_open)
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

    def refuse_prying(self, operation: str, target: Any, args: tuple[Any, ...]) -> None:
        """Raise unless a child may do this to one of the suite's objects."""
        kind = target if isinstance(target, type) else None
        # A class is lent along with each instance, but only the course's own may be used.
        if id(target) not in self._number_of or id(target) in self._copied or (kind and not self._half_of(kind)):
            raise AttributeError("the suite has not handed over this object")
        if operation in ("getattr", "setattr", "delattr") and _is_private(operation, target, args[0]):
            raise AttributeError(args[0])
        if kind and operation in ("setattr", "delattr"):
            raise TypeError("the suite's classes cannot be changed")

    def _half_of(self, named: Any) -> str:
        file = getattr(sys.modules.get(named.__module__), "__file__", None) or ""
        return next((half for half, folder in self._halves.items() if file.startswith(folder)), "")

    def _pickle(self, value: Any) -> bytes:
        bound = isinstance(value, types.BuiltinMethodType) and not isinstance(value.__self__, types.ModuleType | type)
        if bound or isinstance(value, _STATEFUL):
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


def _is_private(operation: str, target: Any, name: Any) -> bool:
    if type(name) is not str:
        return True
    if is_special(name):
        return operation != "getattr" or name not in _HARMLESS
    mock = sys.modules.get("unittest.mock")
    is_mock = mock is not None and isinstance(target, mock.NonCallableMock)
    return is_mock and (name.startswith("_") or hasattr(type(target), name))
