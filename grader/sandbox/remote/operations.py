"""What one process may ask the other to do with an object."""

import copy
import functools
import importlib
import inspect
import math
import operator
import os
import types
from collections.abc import Callable
from typing import Any

from grader.sandbox import internals
from grader.sandbox.remote.array_likes import as_array

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor".split()  # noqa: SIM905
COMPARISONS = frozenset(f"__{name}__" for name in ("lt", "le", "gt", "ge"))
BINARY = frozenset(f"__{side}{name}__" for name in _ARITHMETIC for side in ("", "r", "i")) | COMPARISONS
NEXT_ITEMS = "next items"  # see `batches`
ITEM_ACCESS = frozenset({"__next__", "__getitem__", NEXT_ITEMS})
ITERATION = frozenset({"__iter__", "__reversed__", NEXT_ITEMS})


def _special_method(name: str) -> Callable[..., Any]:
    """Call one side of an operator only: the asking process tries the other side itself."""

    def run(target: Any, /, *args: Any, **kwargs: Any) -> Any:
        return _inherited(type(target), name, target)(*args, **kwargs)

    return run


def _attribute(target: Any, name: str) -> Any:
    if name == "__dict__" and inspect.ismodule(target):  # `mock.patch` asks; the built-ins need not come along
        return {key: value for key, value in vars(target).items() if not key.startswith("__")}
    return getattr(target, name)


def _signature(target: Any) -> tuple[Any, ...]:
    signature = inspect.signature(target)
    parameters = tuple(
        (p.name, int(p.kind), _given(p.default), _given(p.annotation)) for p in signature.parameters.values()
    )
    return parameters, _given(signature.return_annotation)


def _given(value: Any) -> tuple[Any, ...]:
    return () if value is inspect.Parameter.empty else (value,)


def rebuild_signature(parameters: Any, returns: Any) -> inspect.Signature:
    def given(found: tuple[Any, ...]) -> Any:
        return found[0] if found else inspect.Parameter.empty

    return inspect.Signature(
        [
            inspect.Parameter(name, kind, default=given(default), annotation=given(annotation))
            for name, kind, default, annotation in parameters
        ],
        return_annotation=given(returns),
    )


@functools.cache
def _own_loop() -> Any:
    return importlib.import_module("asyncio").new_event_loop()


def _await(target: Any) -> Any:
    import asyncio

    async def wait() -> Any:
        return await target

    # The loop that is running, if any, is blocked in the request that led here.
    with internals.no_running_loop() as blocked:
        return asyncio.run(wait()) if blocked else _own_loop().run_until_complete(wait())


def _subclass(parent: type, name: str, bases: tuple[type, ...], namespace: Any, options: Any) -> type:
    return types.new_class(name, bases, dict(options), lambda body: body.update(namespace))


def _inherited(parent: type, name: str, instance: Any) -> Any:
    member = inspect.getattr_static(parent, name)
    return member.__get__(instance, type(instance)) if hasattr(member, "__get__") else member


def _claims_to_equal_anything(target: Any) -> bool:
    try:
        return bool(target == object())
    except Exception:
        return False


_AS_DEFINED = "eq ne enter exit aenter aexit aiter anext setitem delitem get set delete set_name"
_AS_DEFINED += " sklearn_clone sklearn_tags sklearn_is_fitted"
# The special methods that a proxy has if, and only if, its object has them.
SPECIAL: dict[str, Callable[..., Any]] = {
    **{name: _special_method(name) for name in BINARY},
    **{f"__{name}__": _special_method(f"__{name}__") for name in _AS_DEFINED.split()},
    **{f"__{f.__name__}__": f for f in (len, iter, next, reversed, hash, bool, repr, str, format, bytes)},
    **{f"__{f.__name__}__": f for f in (int, float, complex, abs, round, math.floor, math.ceil, math.trunc)},
    **{f"__{f.__name__}__": f for f in (operator.neg, operator.pos, operator.invert, operator.index)},
    "__array__": as_array,
    "__call__": operator.call,
    "__getitem__": operator.getitem,
    "__contains__": operator.contains,
    "__fspath__": os.fspath,
    "__await__": _await,
}
OPERATIONS: dict[str, Callable[..., Any]] = {
    **SPECIAL,
    "getattr": _attribute,
    "setattr": setattr,
    "delattr": delattr,
    "dir": dir,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "subclass": _subclass,
    "inherited": _inherited,
    "signature": _signature,
    "equals anything": _claims_to_equal_anything,
}
