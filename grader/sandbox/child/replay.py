"""Make one call again and again, each time with a small change to the student's code."""

import copy
import itertools
import re
import warnings
from collections.abc import Callable
from time import process_time
from types import FunctionType
from typing import Any

_MOST_SECONDS = 2  # of CPU, in all. Only slow calls reach it, so the others get the same feedback on every run
_LOOP = re.compile(r"(?m)^[ \t]*(?:while|for)\b.*:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*([ \t]+)")


def replayer(function: FunctionType, args: Any, kwargs: Any, rounds: int) -> Callable[[str], Any]:
    """What it gives takes top-level statements, and gives the call's answer with those in force, or None.

    Many changes make a loop endless, so those statements' loops get only so many `rounds` in all.
    """
    names, began = function.__globals__, process_time()

    def replay(source: str) -> Any:
        if process_time() - began > _MOST_SECONDS:
            return None
        before = dict(names)
        try:
            names["__next_round__"] = itertools.repeat(None, rounds).__next__
            with warnings.catch_warnings(action="ignore"):
                source = _LOOP.sub(r"\g<0>__next_round__()\n\1", source)
                exec(compile(source, "<changed>", "exec", dont_inherit=True), names)
                return names[function.__name__](*copy.deepcopy(args), **copy.deepcopy(dict(kwargs)))
        except (Exception, SystemExit):
            return None
        finally:
            names.clear()
            names.update(before)

    return replay
