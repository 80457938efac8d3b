"""Make one call again and again, each time with a small change to the student's code."""

import ast
import copy
import warnings
from collections.abc import Callable
from time import process_time
from types import FunctionType
from typing import Any

from grader.sandbox.child.bounds import LOOPS, Rounds, compiled, counting

_MOST_COLUMNS = 50
_MOST_SECONDS = 2  # of CPU, in all. Only slow calls reach it, so the others get the same feedback on every run


def replayer(function: FunctionType, args: Any, kwargs: Any, most: int) -> Callable[[str, int], Any]:
    """What it gives takes top-level statements, and gives the call's answer with those in force, or None.

    `most` bounds the rounds of all loops, and an answer's length.
    """
    names, began = function.__globals__, process_time()
    variables: dict[str, Any] = {}

    def call(tree: ast.Module) -> Any:
        exec(compiled(tree), names)
        return names[function.__name__](*copy.deepcopy(args), **copy.deepcopy(dict(kwargs)))

    def resume(tree: ast.Module, settled: int) -> Any:
        (changed,) = tree.body
        assert isinstance(changed, ast.FunctionDef)
        rest = changed.body[settled:]
        if not variables:
            changed.body[settled:] = ast.parse("return locals()").body
            variables.update(call(tree))
        (resumed,) = ast.parse(f"def __rest__({', '.join(variables)}): pass").body
        assert isinstance(resumed, ast.FunctionDef)
        resumed.body = rest
        exec(compiled(ast.Module([resumed], [])), names)
        return names["__rest__"](
            *(value.copy() if hasattr(type(value), "copy") else value for value in variables.values())
        )

    def replay(source: str, settled: int) -> Any:
        """The function's first `settled` statements, which fit its models, are the same each time and run once."""
        if process_time() - began > _MOST_SECONDS:
            return None
        before = dict(names)
        try:
            Rounds(names, most)
            with warnings.catch_warnings(action="ignore"):
                tree = counting(LOOPS, source)
                answer = resume(tree, settled) if settled else call(tree)
            size = len(answer) if isinstance(answer, list | tuple) else getattr(answer, "size", 0) // _MOST_COLUMNS
            return None if size > most else answer
        except (Exception, SystemExit):
            return None
        finally:
            names.clear()
            names.update(before)

    return replay
