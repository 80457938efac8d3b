"""What one process may ask the other to do with an object."""

import copy
import inspect
import math
import operator
import os
from collections.abc import Callable
from typing import Any

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor".split()  # noqa: SIM905
COMPARISONS = frozenset(f"__{name}__" for name in ("lt", "le", "gt", "ge"))
BINARY = frozenset(f"__{side}{name}__" for name in _ARITHMETIC for side in ("", "r", "i")) | COMPARISONS
ITEM_ACCESS = frozenset({"__next__", "__getitem__"})
ITERATION = frozenset({"__iter__", "__reversed__"})


def _special_method(name: str) -> Callable[..., Any]:
    """Call one side of an operator only: the asking process tries the other side itself."""

    def run(target: Any, /, *args: Any, **kwargs: Any) -> Any:
        method = inspect.getattr_static(type(target), name)
        bound = method.__get__(target, type(target)) if hasattr(method, "__get__") else method
        return bound(*args, **kwargs)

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


def _await(target: Any) -> Any:
    import asyncio

    async def wait() -> Any:
        return await target

    return asyncio.run(wait())


def _claims_to_equal_anything(target: Any) -> bool:
    try:
        return bool(target == object())
    except Exception:
        return False


_AS_DEFINED = "eq ne enter exit aenter aexit aiter anext array setitem delitem get set delete"
# The special methods that a proxy has if, and only if, its object has them.
SPECIAL: dict[str, Callable[..., Any]] = {
    **{name: _special_method(name) for name in BINARY},
    **{f"__{name}__": _special_method(f"__{name}__") for name in _AS_DEFINED.split()},
    **{f"__{f.__name__}__": f for f in (len, iter, next, reversed, hash, bool, repr, str, format, bytes)},
    **{f"__{f.__name__}__": f for f in (int, float, complex, abs, round, math.floor, math.ceil, math.trunc)},
    **{f"__{f.__name__}__": f for f in (operator.neg, operator.pos, operator.invert, operator.index)},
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
    "signature": _signature,
    "equals anything": _claims_to_equal_anything,
}
