"""What a test finds in a Jupyter kernel beside the notebook's own names: `__main__`, the history, and the shell."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any

from grader.judge.runner.evaluation import CodeForChild, in_child
from grader.judge.runner.notebook.namespace import Globals
from grader.notebooks.names import names_read_by
from grader.sandbox.magic_results import CapturedIO, timeit_result
from grader.sandbox.remote.proxy import is_special
from grader.source.cells import GIVES_TIMINGS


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


def history(names: Globals, cells: list[str], until_end: ExitStack) -> dict[str, Any]:
    """`cells` are those that have run, ending in the test itself."""
    inputs = ["", *cells]

    def run_magic(magic: str, line: str, cell: str = "") -> Any:
        is_timed = magic == "timeit" and GIVES_TIMINGS.match(line.strip())
        return timeit_result(line, cell, partial(_repeat_in_child, names)) if is_timed else None

    shell = SimpleNamespace(user_ns=names, system=_do_nothing, run_line_magic=run_magic, run_cell_magic=run_magic)
    shell.capture_cell = partial(CapturedIO, until_end)
    before = dict(zip(("_i", "_ii", "_iii"), [*reversed(inputs[-4:-1]), "", ""], strict=False))
    return {"In": inputs, "_ih": inputs, "get_ipython": lambda: shell, **before}


def _repeat_in_child(names: Globals, statement: str, setup: str, loops: int) -> None:
    """The whole loop runs there, or it would time the wire."""
    used = {name: names[name] for name in names_read_by(f"{statement} {setup}") if name in names}
    given = ", ".join(f"{name}={name}" for name in used)
    loop = f"__import__('timeit').timeit({statement!r}, {setup!r}, number={loops}, globals=dict({given}))"
    in_child(CodeForChild(loop, "<timed>", "eval"), used, is_implicit=False)


def _do_nothing(*arguments: Any) -> None:
    pass
