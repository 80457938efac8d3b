"""Small numeric summaries of answers, and how far apart two of them are."""

import hashlib
import math
from datetime import date
from itertools import islice, zip_longest
from typing import Any

from grader.judge.feedback.compare import is_a, is_number, plain
from grader.sandbox.remote.proxy import Proxy, handle_of

_SAMPLES = 12
_NOISE = 1e-8  # what a solver leaves where the answer is 0
RAISES = "raises "  # starts the summary of an exception
OBJECT = "<object>"  # the summary of any value that stays in the child


def summarize(value: Any, depth: int = 3) -> Any:
    """Nested lists of floats and short texts. The type of a container makes no difference."""
    if type(value) is float or value is None:
        return value
    if is_a(value, "pandas", "DataFrame"):
        columns = sorted(islice(value.items(), _SAMPLES), key=lambda pair: str(pair[0]))  # as a dict's keys are
        return [len(value), *(summarize(column, 1) for _, column in columns)]
    if is_a(value, "pandas", "Series"):
        value = value.array if len(value) > _SAMPLES else value
    if not handle_of(value) and getattr(type(value), "ndim", None) and value.ndim and len(value) > _SAMPLES:
        return [len(value), *(summarize(item, depth - 1) for item in _spread(value))] if depth else None
    value = plain(value)
    kind = type(value)
    if issubclass(kind, str):
        return str.__getitem__(value, slice(80)).encode(errors="replace").decode()
    if issubclass(kind, Proxy) and not issubclass(kind, int | float | list | dict):
        return OBJECT
    if is_number(value):
        try:
            return float(value)
        except (OverflowError, ValueError):
            return "a huge number"
    if not depth:
        return None
    if issubclass(kind, dict):
        pairs = [[summarize(key, 1), summarize(item, depth - 1)] for key, item in islice(dict.items(value), 50)]
        return [item for _, item in sorted(pairs, key=lambda pair: str(pair[0]))]
    if issubclass(kind, set | frozenset):
        return sorted((summarize(item, 1) for item in islice(value, 50)), key=str)
    if issubclass(kind, list):
        items = list.copy(value)
        if len(items) <= _SAMPLES:
            return [summarize(item, depth - 1) for item in items]
        return [len(items), *(summarize(item, depth - 1) for item in _spread(items))]
    return value.isoformat() if issubclass(kind, date) else kind.__name__


def is_error(found: Any) -> bool:
    return type(found) is str and found.startswith(RAISES)


def summarize_plots(plots: Any) -> Any:
    """Each plot's labels and its longest line at a few places, whichever grid it was drawn on."""
    import numpy as np

    found = []
    for plot in plots[:4]:
        line = max([*plot["lines"], *plot["points"]], key=len, default=np.zeros((0, 2)))
        xs, ys = line[line[:, 0].argsort(kind="stable")].T
        heights = np.interp(np.linspace(xs[0], xs[-1], 7)[1:-1], xs, ys).tolist() if len(xs) else []
        found.append([float(bool(plot["xlabel"])), float(bool(plot["ylabel"])), heights])
    return found


def _spread(items: Any) -> list[Any]:
    return [items[index * (len(items) - 1) // (_SAMPLES - 1)] for index in range(_SAMPLES)]


def distance(one: Any, other: Any, scale: Any = None) -> float:
    """The sum, over their numbers, of the relative differences, each at most 1.

    Against a third summary as `scale`, two numbers that are both nearly zero are near each other.
    """
    if type(one) is list and type(other) is list:
        if len(one) != len(other):
            return max(size(one), size(other))
        scales = scale if type(scale) is list and len(scale) == len(one) else ()
        return sum(distance(*numbers) for numbers in zip_longest(one, other, scales))
    if type(one) in (int, float) and type(other) in (int, float) and math.isfinite(one - other):
        floor = abs(scale) if type(scale) is float and math.isfinite(scale) else 0
        return min(abs(one - other) / max(abs(one), abs(other), floor, _NOISE), 1)
    return 0 if repr(one) == repr(other) else max(size(one), size(other))


def numbers_in(found: Any) -> list[float]:
    if type(found) is list:
        return [number for item in found for number in numbers_in(item)]
    return [found] if type(found) is float else []


def size(found: Any) -> int:
    return max(sum(map(size, found)), 1) if type(found) is list else 1


def digest(found: Any) -> str:
    """Equal for summaries that agree to three digits."""
    return hashlib.sha256(_rounded(found).encode()).hexdigest()[:12]


def _rounded(found: Any) -> str:
    if type(found) is list:
        return f"[{','.join(map(_rounded, found))}]"
    return f"{found:.3g}" if type(found) is float else str(found)
