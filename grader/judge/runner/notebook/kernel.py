"""What a test finds in a Jupyter kernel beside the notebook's own names: `__main__`, the history, and the shell."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from types import ModuleType, SimpleNamespace
from typing import Any

from grader.judge.runner.notebook.namespace import Globals
from grader.sandbox.remote.proxy import is_special


class _Attributes(dict[str, Any]):
    """`vars(__main__)`, where a name that is lacking must be a KeyError."""

    names: Globals

    def __missing__(self, name: str) -> Any:
        # `unittest.main` would let a student's `load_tests` choose what is run.
        if is_special(name) or name not in self.names or (name == "load_tests" and name not in self.names.of_tests()):
            raise KeyError(name)
        return self.names[name]


@contextmanager
def as_main_module(names: Globals) -> Iterator[None]:
    """For `patch("__main__.helper")` and `unittest.main()`."""
    attributes = _Attributes(__name__="__main__")
    attributes.names = names

    class Main(ModuleType):
        __dict__ = property(lambda self: attributes)

        def __getattr__(self, name: str) -> Any:
            try:
                return attributes[name]
            except KeyError:
                raise AttributeError(f"the notebook does not define {name}") from None

        def __setattr__(self, name: str, value: Any) -> None:
            names.patch(name, value)

        def __delattr__(self, name: str) -> None:
            names.patch(name)

        def __dir__(self) -> list[str]:
            return names.of_tests()  # so `unittest.main` runs the master's cases, and none of a student's

    real, sys.modules["__main__"] = sys.modules["__main__"], Main("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = real


@contextmanager
def printing_with(options: dict[str, Any]) -> Iterator[None]:
    with importlib.import_module("numpy").printoptions(**options) if options else nullcontext():
        yield


def history(names: Globals, cells: list[str]) -> dict[str, Any]:
    """`cells` are those that have run, ending in the test itself."""
    inputs = ["", *cells]
    shell = SimpleNamespace(user_ns=names, system=_do_nothing, run_line_magic=_do_nothing)
    before = dict(zip(("_i", "_ii", "_iii"), [*reversed(inputs[-4:-1]), "", ""], strict=False))
    return {"In": inputs, "_ih": inputs, "get_ipython": lambda: shell, **before}


def _do_nothing(*arguments: Any) -> None:
    pass
