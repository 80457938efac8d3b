"""What the course's checks share, so that each of them accepts the same right answers."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from grader import testing

SWAPPED_LABELS = "Swap the two axis labels."
_SEQUENCES = (np.ndarray, pd.Series, list, tuple)


def expect(
    got: Any,
    want: Any,
    *,
    rel: float = 1e-6,
    abs: float = 1e-12,
    what: str = "",
    shrunk: Callable[[], Any] | None = None,
) -> None:
    """The grader's `expect`, but a number may still be inside a one-element array.

    `shrunk` gives a second right answer: that of scikit-learn's default penalty after a MinMaxScaler, which
    flattens the curve. A tolerance wide enough to hold both answers would let mistakes through.
    """
    __tracebackhide__ = True
    if _matches(got, want, rel, abs):
        return
    got = bare(got, want)
    # That is one recipe with little spread, so it needs less room.
    if not (shrunk and _matches(got, shrunk(), rel / 2, abs / 2)):
        testing.expect(got, want, rel=rel, abs=abs, what=what)


def bare(got: Any, want: Any) -> Any:
    """`got`, with each one-element array unwrapped where `want` has a number. If there is none, `got` itself."""
    if isinstance(want, int | float | np.number | np.bool_):
        return bare(next(iter(got)), want) if _length(got) == 1 else got
    if isinstance(want, dict) and isinstance(got, dict):
        items = {key: bare(item, want.get(key)) for key, item in got.items()}
        return got if all(items[key] is got[key] for key in got) else items
    if _length(got) and _length(got) == _length(want):
        before = list(got)
        after = [bare(item, wanted) for item, wanted in zip(before, want, strict=True)]
        return got if all(a is b for a, b in zip(before, after, strict=True)) else after
    return got


def labels_swapped(xlabel: str, ylabel: str, *, across: str, up: str) -> bool:
    """Whether each label plainly names the other axis. `across` and `up` are patterns of the usual words.

    Labels are free text, so any other wording, or language, passes.
    """

    def axis_named(label: str) -> str | None:
        # The first word decides, as in "probability of default by balance".
        found = re.search(f"(?P<across>{across})|(?P<up>{up})", label, re.IGNORECASE)
        return found.lastgroup if found else None

    return (axis_named(xlabel), axis_named(ylabel)) == ("up", "across")


def _length(value: Any) -> int:
    return len(value) if isinstance(value, _SEQUENCES) and getattr(value, "ndim", 1) else 0


def _matches(got: Any, want: Any, rel: float, abs: float) -> bool:
    try:
        testing.expect(got, want, rel=rel, abs=abs)
    except AssertionError:
        return False
    return True


def with_pieces_joined(shapes: list[np.ndarray]) -> list[np.ndarray]:
    """A loop may draw a curve one point, or one stretch, at a time."""
    pieces = ([shape for shape in shapes if len(shape) == size] for size in (1, 2))
    return [*shapes, *(np.concatenate(some) for some in pieces if len(some) > 1)]
