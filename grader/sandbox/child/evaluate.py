"""Run what a suite would otherwise run in the judge: the student's text, or a call that evaluates it."""

import contextlib
import pkgutil
from typing import Any


def evaluate(text: str, filename: str, mode: str, values: Any, importable: Any) -> Any:
    """An expression's value, or the names that statements bind."""
    names = dict(values)
    for name, address in importable:
        with contextlib.suppress(ImportError, AttributeError, ValueError):
            names[name] = pkgutil.resolve_name(address)
    before = dict(names)
    value = eval(compile(text, filename, mode, dont_inherit=True), names)
    if mode == "eval":
        return value
    return {name: new for name, new in names.items() if name != "__builtins__" and before.get(name, names) is not new}


def call(owner: Any, method: str, args: Any, kwargs: Any) -> Any:
    return (getattr(owner, method) if method else owner)(*args, **dict(kwargs))
