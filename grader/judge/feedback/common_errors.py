"""Spot the errors that are common to all exercises, such as a missing `return`."""

import math
from typing import Any

from grader.judge.feedback.compare import difference, is_a, is_number, plain
from grader.judge.feedback.summaries import summarize


def common_error(got: Any, want: Any, printed: str) -> str:
    """A sentence on what seems to have happened, or nothing."""
    if got is None and want is not None:
        if printed.strip():
            return "It printed its answer but did not return it. Use `return` in place of `print`."
        return "Is a `return` missing?"
    if hint := _wrong_shape(got, want):
        return hint
    if (found := difference(got, want, math.inf, math.inf)) and found.kind != "value":
        return _wrong_type(found.got, found.want) if found.kind == "type" else ""
    ours, theirs = _numbers(summarize(got)), _numbers(summarize(want))
    if not theirs or len(ours) != len(theirs) or _near(ours, theirs, 1e-9):
        return ""
    if _near(ours, [100 * number for number in theirs]):
        return "That is a percentage; return the fraction (0.25, not 25)."
    if _near([100 * number for number in ours], theirs):
        return "That is a fraction; return the percentage (25, not 0.25)."
    has_more_digits = any(round(number, 5) != number for number in theirs)
    if has_more_digits and any(
        ours == [round(number, digits) for number in theirs] and any(ours) for digits in range(1, 6)
    ):
        return "It looks rounded. Return the full value, and round only for display."
    if len(ours) > 1 and not isinstance(want, dict) and not _near(ours, theirs) and _near(sorted(ours), sorted(theirs)):
        return "The right values are there, in another order."
    return ""


def _wrong_shape(got: Any, want: Any) -> str:
    if is_a(got, "numpy", "ndarray") and got.ndim == 2 and isinstance(plain(want), list):
        if 1 in got.shape and not difference(got.ravel(), want, 0.02, 1e-9):
            return f"The values are right, but the shape is {got.shape}; return a flat sequence."
        if not difference(got.T, want, 0.02, 1e-9):
            return "Rows and columns have changed places."
    return ""


def _wrong_type(got: Any, want: Any) -> str:
    """For the part of an answer that is the wrong kind of thing."""
    if is_number(want) and isinstance(got, str):
        return "That is text; return the number itself."
    if is_number(want) and isinstance(got, list) and len(got) == 1:
        return "That is a sequence holding one item; take the number out, as with [0]."
    if is_number(want) and isinstance(got, list):
        return "That is a row of values where one number belongs; choose one column."
    if isinstance(want, list) and isinstance(got, dict):
        return "That is a dict; return the values as a sequence, in the order asked for."
    if isinstance(want, list) and hasattr(type(got), "__next__"):
        return "That is an iterator; wrap it in list()."
    return ""


def _numbers(found: Any) -> list[float]:
    if type(found) is list:
        return [number for item in found for number in _numbers(item)]
    return [found] if type(found) is float else []


def _near(ours: list[float], theirs: list[float], rel: float = 0.01) -> bool:
    return not difference(ours, theirs, rel, 1e-12)
