"""Stand-ins for another process's objects and classes."""

import contextlib
import dataclasses
from collections.abc import Callable, Generator
from typing import Any, Protocol

from grader.sandbox.remote.operations import BINARY, SPECIAL, rebuild_signature
from grader.sandbox.wire.codec import Place

# No other special attribute is fetched: NumPy, for one, would follow an `__array_interface__` as a pointer.
_FETCHED = frozenset(
    f"__{name}__"
    for name in """name qualname module doc dict annotations wrapped defaults kwdefaults code closure self func
    slots members abstractmethods isabstractmethod match_args version author init post_init""".split()  # noqa: SIM905
)
_CLASS_MACHINERY = {"__slots__", "__qualname__", "__new__", "__abstractmethods__", "__dataclass_fields__"}
_KEPT_BY_EXCEPTIONS = ("args", "with_traceback", "add_note", "exceptions", "subgroup", "split", "derive")


class Asker(Protocol):
    def ask(self, operation: str, target: Any, args: Any = (), kwargs: Any = None) -> Any: ...
    def refuse(self, handle: "Handle") -> Any: ...


@dataclasses.dataclass(slots=True)
class Handle:
    peer: Asker
    number: int
    place: Place
    sealed: bool = False  # it stands where the reference has data, so it is never shown a test's values


def handle_of(value: Any) -> Handle | None:
    if issubclass(type(value), Proxy):
        return object.__getattribute__(value, "__dict__").get("__handle__")
    if type(value) is Mirror:
        return type.__getattribute__(value, "__class_handle__")
    return None


def ask(target: Any, operation: str, /, *args: Any, **kwargs: Any) -> Any:
    handle = handle_of(target)
    assert handle is not None
    if handle.sealed and (args or kwargs) and operation not in ("getattr", "__getitem__", "__array__", "__round__"):
        handle.peer.refuse(handle)
    return handle.peer.ask(operation, target, args, kwargs)


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


class Proxy:
    """An instance in the other process. Its class is a Mirror, which adds the special methods."""

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":
            return type.__getattribute__(type(self), "__poses_as__") or type(self)
        if name == "__signature__" and callable(self):
            return rebuild_signature(*ask(self, "signature"))
        if _is_local(self, name):
            return object.__getattribute__(self, name)
        return ask(self, "getattr", name)

    def __setattr__(self, name: str, value: Any) -> None:
        if _is_local(self, name):
            object.__setattr__(self, name, value)
        else:
            ask(self, "setattr", name, value)

    def __delattr__(self, name: str) -> None:
        ask(self, "delattr", name)

    def __dir__(self) -> list[str]:
        return ask(self, "dir")

    def __copy__(self) -> Any:
        return ask(self, "copy")

    def __deepcopy__(self, memo: Any) -> Any:
        return ask(self, "deepcopy")

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError("an object of the student's cannot be pickled by the suite")

    # These two hide the same methods of the library classes that `Mirror.mro` lists.
    def __init_subclass__(cls) -> None:
        pass

    def __del__(self) -> None:
        pass


def _is_local(proxy: Proxy, name: str) -> bool:
    if issubclass(type(proxy), BaseException):
        return is_special(name) or name in _KEPT_BY_EXCEPTIONS
    return is_special(name) and name not in _FETCHED


class Mirror(type):
    """The type of a class in the other process, so that `isinstance`, `issubclass` and `except` just work."""

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "Mirror":
        if "__class_handle__" not in namespace:
            raise TypeError("a class cannot inherit from one that lives in another process")
        return super().__new__(mcs, name, bases, namespace)

    def mro(cls) -> list[type]:
        own = super().mro()
        ancestors = type.__getattribute__(cls, "__dict__")["__ancestors__"]
        mirrors = [kind for kind in ancestors if type(kind) is Mirror]
        return list(dict.fromkeys([cls, *mirrors, *own[1:-1], *ancestors, object]))

    def __getattribute__(cls, name: str) -> Any:
        if name == "__signature__":
            return rebuild_signature(*ask(cls, "signature"))
        if name in ("__name__", "__qualname__", "__module__") or (is_special(name) and name not in _FETCHED):
            return type.__getattribute__(cls, name)
        try:
            return ask(cls, "getattr", name)
        except AttributeError:
            if name != "__dict__":
                raise
            return type.__getattribute__(cls, name)  # the judge shows none, but `isinstance` may need one

    def __setattr__(cls, name: str, value: Any) -> None:
        ask(cls, "setattr", name, value)

    def __delattr__(cls, name: str) -> None:
        ask(cls, "delattr", name)

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return ask(cls, "__call__", *args, **kwargs)

    def __dir__(cls) -> list[str]:
        return ask(cls, "dir")

    # For enums.
    def __iter__(cls) -> Any:
        return ask(cls, "__iter__")

    def __len__(cls) -> int:
        return ask(cls, "__len__")

    def __getitem__(cls, key: Any) -> Any:
        return ask(cls, "__getitem__", key)

    def __bool__(cls) -> bool:
        return True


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
    if data_type:
        compared = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__hash__")
        namespace |= {key: getattr(data_type, key) for key in compared}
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


def _no_attribute(self: Any, name: str) -> Any:
    raise AttributeError(name)


def _exception_text(error: Any) -> str:
    return object.__getattribute__(error, "__dict__")["__text__"]


def _equal(self: Proxy, other: Any) -> Any:
    own = handle_of(self)
    if own is None or not issubclass(type(other), Proxy):
        return NotImplemented
    theirs = handle_of(other)
    if own.sealed or theirs is None or theirs.sealed:
        return NotImplemented
    answer = ask(self, "__eq__", other)
    if answer is True and self is not other and ask(self, "equals anything"):
        return False
    return NotImplemented if handle_of(answer) else answer


def _unequal(self: Proxy, other: Any) -> Any:
    answer = _equal(self, other)
    return answer if answer is NotImplemented else not answer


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
    if handle and handle.sealed and hasattr(type(self), "__iter__"):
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
