"""Make one call again and again, each time with a small change to the student's code."""

import ast
import copy
import itertools
import warnings
from collections.abc import Callable
from time import process_time
from types import FunctionType
from typing import Any

from grader.sandbox.seeding import seed_everything

_MOST_SECONDS = 2  # of CPU, in all. Only slow calls reach it, so the others get the same feedback on every run
_MOST_ROUNDS = 50_000  # of all loops in a changed statement: many changes make one endless


def replayer(function: FunctionType, args: Any, kwargs: Any) -> Callable[[str], Any]:
    """What it gives takes top-level statements, and gives the call's answer with those in force."""
    names, began = function.__globals__, process_time()

    def replay(source: str) -> Any:
        if process_time() - began > _MOST_SECONDS:
            raise TimeoutError
        before, tree = dict(names), ast.parse(source)
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.For | ast.While):
                node.body.insert(0, ast.parse("__next_round__()").body[0])
        try:
            names["__next_round__"] = itertools.repeat(None, _MOST_ROUNDS).__next__
            seed_everything()
            with warnings.catch_warnings(action="ignore"):
                exec(compile(tree, "<changed>", "exec", dont_inherit=True), names)
                return names[function.__name__](*copy.deepcopy(args), **copy.deepcopy(dict(kwargs)))
        finally:
            names.clear()
            names.update(before)

    return replay
