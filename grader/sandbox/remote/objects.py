"""Encode what is not data as handles, and decode handles as proxies."""

import contextlib
import dataclasses
import enum
import types
from collections.abc import Callable
from typing import Any

from grader.sandbox.remote import array_likes, classes
from grader.sandbox.remote.classes import DATA_BASES
from grader.sandbox.remote.mirrors import make_mirror
from grader.sandbox.remote.operations import SPECIAL
from grader.sandbox.remote.proxy import Asker, Handle, Mirror, Proxy, handle_of
from grader.sandbox.wire import containers
from grader.sandbox.wire.codec import CHANGED, Decoder, Encoder, Place

_EXCEPTION_SLOTS = ("filename", "filename2", "name", "code", "value")
_MUTABLE = (dict, list, set, containers.deque)
_POSEABLE = (
    *(types.FunctionType, types.MethodType, types.GeneratorType),
    *(types.CodeType, types.BuiltinFunctionType, types.AsyncGeneratorType),
    *(property, staticmethod, classmethod, map, filter, zip, enumerate),
)
_METHODS = (types.MethodType, types.BuiltinMethodType)
_MOST_CLASSES = 20_000


class ObjectTable:
    """One side's record of the objects that it has lent and borrowed."""

    has_secrets = False

    def __init__(self, peer: Asker, is_open: Callable[[Place], bool]) -> None:
        self._peer, self.is_open = peer, is_open
        self.lent: list[Any] = []
        self._number_of: dict[int, int] = {}
        self._described: set[int] = set()
        self._array_likes: set[type] = set()
        self._mirrors: dict[int, Any] = {}
        self._proxies: dict[Any, Any] = {}
        self.copies: dict[int, tuple[Any, int]] = {}  # by id: real objects here that stand for one over there
        self.touched: list[Any] = []  # lent containers that the current request may change

    def stands_in(self, value: Any) -> bool:
        return handle_of(value) is not None

    def changes(self, encoder: Encoder, depth: int, quick_scan: bool) -> list[Any]:
        """Nodes for the objects that the request just answered may have changed."""
        touched, self.touched = self.touched, []
        return [encoder.encode(value, depth) for value in {id(value): value for value in touched}.values()]

    def lend(self, value: Any) -> int:
        number = self._number_of.setdefault(id(value), len(self.lent))
        if number == len(self.lent):
            self.lent.append(value)
        return number

    def to_node(self, value: Any, encoder: Encoder, depth: int) -> Any:
        if handle := handle_of(value):
            if handle.peer is not self._peer:
                raise ReferenceError("this object belongs to a process that has ended")
            return ["yours", handle.number]
        if copied := self.copies.get(id(value)):
            return ["yours", copied[1]]
        kind = type(value)
        if issubclass(kind, type):
            return ["class", self._describe(value)]
        if issubclass(kind, BaseException):
            return self._exception_node(value, encoder, depth)
        description, number = self._describe(kind), self.lend(value)
        member = value._name_ if issubclass(kind, enum.Enum) else None
        base = next((base for base in DATA_BASES if issubclass(kind, base)), None)
        if base:
            return ["object", number, description, member, encoder.encode_all(_data_of(value, base), depth)]
        is_array = kind in self._array_likes and not self.has_secrets
        data = encoder.encode(array_likes.contents(value), depth) if is_array else None
        return ["object", number, description, member, data]

    def _describe(self, kind: type) -> Any:
        number = self.lend(kind)
        if number in self._described:
            return number
        self._described.add(number)
        defined = {name: method for base in kind.__mro__[::-1] for name, method in vars(base).items()}
        special = [name for name in SPECIAL if defined.get(name) is not None]
        if array_likes.is_array_like(kind):
            self._array_likes.add(kind)
            special = [*special, "__array__"]
        fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else None
        ancestors = [self._describe(base) for base in kind.__mro__[1:-1]]
        return [number, kind.__name__, str(kind.__module__), special, fields, ancestors]

    def _exception_node(self, error: BaseException, encoder: Encoder, depth: int) -> Any:
        try:
            text = str(error)
        except Exception:
            text = ""
        slots = [(name, getattr(error, name, None)) for name in _EXCEPTION_SLOTS]
        details = [pair for pair in (*slots, *vars(error).items()) if pair[1] is not None and pair[0][0] != "_"]
        cause = error.__cause__ if depth > 3 and error.__cause__ is not error else None
        description = self._describe(type(error))
        parts = [encoder.encode(part, min(depth, 20)) for part in (text, error.args, tuple(details), cause)]
        return ["exception", self.lend(error), description, *parts]

    def from_node(self, node: list[Any], decoder: Decoder, place: Place, depth: int) -> Any:
        match node:
            case ["yours", int(number)] if number >= 0:
                value = self.lent[number]
                owner = getattr(value, "__self__", None) if type(value) in _METHODS else value
                if issubclass(type(owner), _MUTABLE) and (owner is value or id(owner) in self._number_of):
                    self.touched.append(owner)
                return value
            case ["class", description]:
                return self._class_at(self._class_from(description), place)
            case ["object", int(number), description, str() | None as member, data]:
                kind = self._class_from(description)
                proxy = self._object(number, kind, member, data, decoder, place, depth)
                return _as_coroutine(proxy) if kind.real is types.CoroutineType else proxy
            case ["exception", int(number), description, *parts]:
                kind = self._class_from(description)
                text, args, details, cause = (decoder.decode(part, ("raise",), depth) for part in parts)
                handle = Handle(self._peer, number, place, blocked=not self.is_open(place))
                return self._exception(handle, kind, text, args, details, cause)
        raise ValueError("not a node")

    def _class_from(self, description: Any) -> "_Class":
        if type(description) is int:
            return self._mirrors[description]
        number, name, module, special, fields, ancestor_descriptions = description
        if len(self._mirrors) > _MOST_CLASSES or len(ancestor_descriptions) > 100 or len(fields or ()) > 1000:
            raise ValueError("too many classes")
        ancestors = [self._class_from(ancestor) for ancestor in ancestor_descriptions]
        real = classes.find_class(module, name)
        found = [kind for kind in (real, *(ancestor.real for ancestor in ancestors)) if kind]
        errors = [kind for kind in dict.fromkeys(found) if issubclass(kind, BaseException)]  # NumPy reuses names
        solid = [kind for kind in errors if not any(o is not kind and issubclass(o, kind) for o in errors)]
        solid = solid or [kind for kind in found if kind in DATA_BASES][:1]
        libraries = [k for k in found if k not in errors and k is not object and not classes.is_data_type(k)]
        mirrors = [ancestor.mirror for ancestor in ancestors]
        poses_as = real if real in _POSEABLE else None
        libraries = [kind for kind in libraries if kind.__module__ != "builtins"]
        handle = Handle(self._peer, int(number), ("class",))
        mirror = make_mirror(handle, name, str(module), special, fields, solid, [*mirrors, *libraries], poses_as)
        self._mirrors[number] = _Class(mirror, real, solid[0] if solid else None, "__call__" in special)
        return self._mirrors[number]

    def _class_at(self, kind: "_Class", place: Place) -> Any:
        if kind.real and classes.is_same_on_both_sides(kind.real):
            return kind.real
        handle = handle_of(kind.mirror)
        assert handle is not None
        if self.is_open(place):
            handle.place = place
            handle.aliases = tuple({*handle.aliases[:20], place})
            return kind.mirror
        shell: Any = make_mirror(handle, "class", "builtins", ["__call__", "__hash__"], None, [], [], None)
        return _attach(object.__new__(shell), Handle(self._peer, handle.number, place, blocked=True))

    def _object(
        self,
        number: int,
        kind: "_Class",
        member: str | None,
        data: Any,
        decoder: Decoder,
        place: Place,
        depth: int,
    ) -> Any:
        if member and kind.real and issubclass(kind.real, enum.Enum) and member in kind.real.__members__:
            return kind.real[member]
        base: Any = kind.solid
        items = base and decoder.decode_items(data, issubclass(base, dict), place, depth)
        contents = None if base else decoder.decode(data, place, depth)
        known = self._proxies.get(number)
        if known is not None and base and issubclass(base, _MUTABLE):
            containers.fill(known, items)
        if known is not None and CHANGED in place:  # only moved, within a container that holds it already
            return known
        if not self.is_open(place):
            if base:
                return _with_data(base, base, items)
            if contents is not None:  # an array-like, where the reference has data
                return contents
            # One proxy for each, so that a constant such as `object()` is still equal to itself.
            blocked = self._proxies.setdefault(("unexpected object", number), object.__new__(kind.mirror))
            return _attach(blocked, Handle(self._peer, number, place, blocked=True))
        # One function under two names gets two proxies, so that each name is held to its own answers.
        key = (number, place) if kind.callable and len(place) == 1 else number
        if key not in self._proxies:
            self._proxies[key] = _with_data(kind.mirror, base, items) if base else object.__new__(kind.mirror)
        return _attach(self._proxies[key], Handle(self._peer, number, place))

    def _exception(self, handle: Handle, kind: "_Class", text: str, args: Any, details: Any, cause: Any) -> Any:
        if type(text) is not str or type(args) is not tuple or not (kind.solid and kind.solid not in DATA_BASES):
            raise ValueError("not an exception")
        error = _new_exception(kind.real or kind.mirror, kind.solid, args)
        if kind.real:
            self.copies[id(error)] = error, handle.number
            for name, value in details:
                if not name.startswith("_") and not callable(getattr(kind.real, name, None)):
                    with contextlib.suppress(AttributeError, TypeError):
                        setattr(error, name, value)
        else:
            _attach(error, handle)
            object.__getattribute__(error, "__dict__")["__text__"] = text
        if issubclass(type(cause), BaseException):
            error.__cause__ = cause
        return error


@dataclasses.dataclass(slots=True)
class _Class:
    mirror: Any
    real: Any  # this process's class of the same name
    solid: type | None
    callable: bool


async def _as_coroutine(proxy: Any) -> Any:
    """An event loop would drive a proxy step by step, with no loop in the other process."""
    return await proxy


def _attach(proxy: Proxy, handle: Handle) -> Any:
    object.__getattribute__(proxy, "__dict__")["__handle__"] = handle
    return proxy


def _data_of(value: Any, base: Any) -> list[Any]:
    if issubclass(base, _MUTABLE):
        return containers.items_of(value)
    if base in (tuple, frozenset):
        return list(base.__iter__(value))
    return [getattr(base, f"__{base.__name__}__")(value)]


def _with_data(kind: Any, base: Any, items: list[Any]) -> Any:
    if issubclass(base, _MUTABLE):
        value = base.__new__(kind)
        containers.fill(value, items)
        return value
    if base in (tuple, frozenset):
        return base.__new__(kind, (item for item in items))
    if type(items[0]) is not base:
        raise ValueError("the data is not of the class's type")
    return base.__new__(kind, items[0])


def _new_exception(kind: Any, solid: Any, args: tuple[Any, ...]) -> Any:
    """Only built-in constructors run: a library's own could do anything with the arguments."""
    builtin = next(base for base in solid.__mro__ if base.__module__ == "builtins")
    error = builtin.__new__(kind, *args)
    with contextlib.suppress(TypeError):
        builtin.__init__(error, *args)
    if type(kind) is Mirror or builtin is not OSError:
        BaseException.__setattr__(error, "args", args)
    return error
