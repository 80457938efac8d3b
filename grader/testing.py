"""Optional helpers for suites. They work the same under the grader and under plain pytest."""

import contextlib
import copy
import functools
import math
from collections.abc import Callable, Sequence
from types import MethodType
from typing import Any, NamedTuple, ParamSpec, TypeVar

from grader.judge.feedback.compare import Mismatch, difference, plain
from grader.judge.feedback.describe import clean
from grader.judge.feedback.thorough import goes_on
from grader.judge.runner import context
from grader.result import Chart, Grid, Line
from grader.sandbox import figures
from grader.sandbox.seeding import fresh_random_state

P = ParamSpec("P")
T = TypeVar("T")
_MOST_POINTS = 120


def expect(got: Any, want: Any, *, rel: float = 1e-6, abs: float = 1e-12, what: str = "") -> None:
    """Fail unless `got` is `want`, with each number within `rel` or `abs` of the expected one.

    Lists, tuples, arrays and Series are alike, and frames compare by column, without their index.
    `what` names a value that the test worked out from the answer, such as "the number of rows".
    """
    __tracebackhide__ = True
    if (found := difference(got, want, rel, abs)) and not goes_on():
        raise Mismatch(got, want, found, what)


def confined(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Make a library's call in the student's process, because it evaluates their text.

    As in `confined(frame.query, answer.rule())`. Their code can see the arguments, so pass nothing that is expected.
    """
    if not (ask_child := context.current.ask_child):
        return function(*args, **kwargs)
    owner, method = (function.__self__, function.__name__) if isinstance(function, MethodType) else (function, "")
    return ask_child("run", "grader.sandbox.child.evaluate", "call", owner, method, args, (*kwargs.items(),))


def once(build: Callable[P, T]) -> Callable[P, T]:
    """Build a data set once for the whole class; each caller gets a copy. Arguments must be hashable."""

    @functools.wraps(build)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        current = context.current
        key = (build.__code__, build.__code__.co_filename, args, tuple(kwargs.items()))
        if key not in current.data_sets:
            influence = current.students_influence()
            # Only the first student's run builds it, so that must not use up random numbers.
            with fresh_random_state() if current.ask_child else contextlib.nullcontext():
                built = build(*args, **kwargs)
            if influence != current.students_influence():  # what one student had a part in is not for the class
                return built
            current.data_sets[key] = copy.deepcopy(built)  # pandas tidies a frame as it copies it: here, just once
        return copy.deepcopy(current.data_sets[key])

    return remembered


class Plot(NamedTuple):
    """What one Axes holds. Each of `lines` and `points` is an array of (x, y) rows."""

    title: str
    xlabel: str
    ylabel: str
    lines: list[Any]
    points: list[Any]
    bars: list[tuple[float, float]]  # (centre, height)
    legend: list[str]


def drawn(returned: Any = None) -> list[Plot]:
    """What a plotting function drew, whether it returned an Axes, a Figure or nothing."""
    ask_child = context.current.ask_child
    read = ask_child("figures", returned) if ask_child else figures.read_figures(returned)
    plots = [Plot(**fields) for fields in read]
    for plot in plots:
        lines = [_line("line", *line.T) for line in plot.lines[:6]]
        lines += [_line("points", group[:, 0], group[:, 1], dots=True) for group in plot.points[:6]]
        title = f"Your plot: {plot.title}" if plot.title else "Your plot"
        context.current.pictures.append(
            Chart(clean(title, 120), lines, clean(str(plot.xlabel), 80), clean(str(plot.ylabel), 80))
        )
    return plots


def show_curve(title: str, *, yours: Any, expected: Any, xlabel: str = "", ylabel: str = "") -> None:
    """Show the student's curve against the expected one; each is (xs, ys). It never fails a test."""
    try:
        lines = [_line("expected", *expected), _line("yours", *yours)]
    except (TypeError, ValueError, OverflowError):
        return
    context.current.pictures.append(Chart(title, lines, xlabel, ylabel))


def show_grid(title: str, *, yours: Any, expected: Any, rows: Sequence[str], columns: Sequence[str]) -> None:
    """Show a small table of numbers beside the expected one. It never fails a test."""
    try:
        tables = [[[float(cell) for cell in row] for row in table] for table in (yours, expected)]
    except (TypeError, ValueError, OverflowError):
        return
    shaped = all([len(row) for row in table] == [len(columns)] * len(rows) for table in tables)
    if shaped and all(math.isfinite(cell) for table in tables for row in table for cell in row):
        context.current.pictures.append(Grid(title, list(rows), list(columns), tables[0], tables[1]))


def _line(label: str, xs: Any, ys: Any, *, dots: bool = False) -> Line:
    pairs = list(zip(plain(xs), plain(ys), strict=True))
    thinned = pairs[:-1][:: len(pairs) // _MOST_POINTS + 1] + pairs[-1:]
    kept = [(float(f"{x:.5g}"), float(f"{y:.5g}")) for x, y in thinned if math.isfinite(x + y)]
    return Line(label, [x for x, _ in kept], [y for _, y in kept], dots)
