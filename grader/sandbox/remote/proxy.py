"""Stand-ins for another process's objects and classes."""

import dataclasses
import math
from typing import Any, Protocol

from grader.sandbox.remote.operations import rebuild_signature
from grader.sandbox.wire.codec import Place

# No other special attribute is fetched: NumPy, for one, would follow an `__array_interface__` as a pointer.
_FETCHED = frozenset(
    f"__{name}__"
    for name in """name qualname module doc dict annotations wrapped defaults kwdefaults code closure self func
    slots members abstractmethods isabstractmethod match_args version author init post_init bases flags""".split()  # noqa: SIM905
)
_KEPT_BY_EXCEPTIONS = ("args", "with_traceback", "add_note", "exceptions", "subgroup", "split", "derive")


class Asker(Protocol):
    def ask(self, operation: str, target: Any, args: Any = (), kwargs: Any = None) -> Any: ...
    def refuse(self, handle: "Handle") -> Any: ...
    def expect_to_drain(self, handle: "Handle") -> None: ...
    def stands_for(self, proxy: Any, own: Any) -> bool: ...


@dataclasses.dataclass(slots=True)
class Handle:
    peer: Asker
    number: int
    place: Place
    blocked: bool = False  # it stands where the reference has data, so it is never shown a test's values
    aliases: tuple[Place, ...] = ()  # every place of a class, which has one mirror for them all


def handle_of(value: Any) -> Handle | None:
    if issubclass(type(value), Proxy):
        return object.__getattribute__(value, "__dict__").get("__handle__")
    if type(value) is Mirror:
        return type.__getattribute__(value, "__class_handle__")
    return None


def real_class(kind: Any) -> Any:
    """For the mirror of a library's class, that class; anything else as it is."""
    if type(kind) is not Mirror:
        return kind
    own = type.__getattribute__(kind, "__dict__")
    found = (k for k in (own["__poses_as__"], *own["__ancestors__"]) if k and type(k) is not Mirror)
    return next((k for k in found if (k.__module__, k.__name__) == (kind.__module__, kind.__name__)), kind)


def is_same(left: Any, right: Any) -> bool:
    """What `left is right` would be in one process."""
    if left is right:
        return True
    ours, theirs = handle_of(left), handle_of(right)
    if ours and theirs:
        return ours.peer is theirs.peer and ours.number == theirs.number
    if handle := ours or theirs:
        return not handle.blocked and handle.peer.stands_for(*((left, right) if ours else (right, left)))
    # A float crosses by value, so `np.nan` cannot be told from any other NaN.
    return type(left) is type(right) is float and math.isnan(left) and math.isnan(right)


def ask(target: Any, operation: str, /, *args: Any, **kwargs: Any) -> Any:
    handle = handle_of(target)
    assert handle is not None
    if handle.blocked and (args or kwargs) and operation not in ("getattr", "__getitem__", "__array__", "__round__"):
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
        if name in ("__array_interface__", "__array_struct__"):
            raise AttributeError(name)  # a library's base class may have one; NumPy is to use `__array__`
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

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **options: Any) -> "Mirror":
        if "__class_handle__" in namespace:
            return super().__new__(mcs, name, bases, namespace)
        return _inherit(name, bases, namespace, options)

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


def _inherit(name: str, bases: tuple[type, ...], namespace: dict[str, Any], options: dict[str, Any]) -> Mirror:
    """A subclass is made where its base lives. Its methods stay here, and are called back."""
    cell = namespace.pop("__classcell__", None)
    parents = [base for base in bases if type(base) is Mirror]
    made = ask(parents[0], "subclass", name, bases, tuple(namespace.items()), tuple(options.items()))
    if type(made) is not Mirror:
        raise TypeError(f"{name} could not be made")
    if cell is not None:
        cell.cell_contents = made
        for parent in parents:
            for member in dir(parent):
                if member == "__init__" or not is_special(member):
                    type.__setattr__(parent, member, _Inherited(parent, member))
    return made


class _Inherited:
    """What `super()` finds, since it looks in the local class."""

    def __init__(self, parent: Mirror, name: str) -> None:
        self._parent, self._name = parent, name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return ask(self._parent, "inherited", self._name, instance)
