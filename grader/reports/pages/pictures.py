"""Lay out a task's chart, to be drawn as inline SVG."""

import math
from typing import NamedTuple

from grader.result import Chart

_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 394, 10, 216  # the plotting area, in a view of 420 by 260
_LARGEST = 1e300  # beyond this, the distance between two values could overflow


class Axis(NamedTuple):
    ticks: list[float]
    start: int
    end: int

    def place(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)

    def marks(self) -> list[tuple[float, str]]:
        return [(self.place(tick), number(tick)) for tick in self.ticks]


class Stroke(NamedTuple):
    label: str
    style: str
    path: str


def lay_out(chart: Chart) -> tuple[Axis, Axis, list[Stroke]]:
    """The axis across, the axis up, and one SVG path for each line."""
    series = [
        [(x, y) for x, y in zip(line.x, line.y, strict=False) if abs(x) < _LARGEST and abs(y) < _LARGEST]
        for line in chart.lines
    ]
    across = Axis(round_ticks([x for points in series for x, _ in points]), _LEFT, _RIGHT)
    up = Axis(round_ticks([y for points in series for _, y in points]), _BOTTOM, _TOP)
    strokes, colours = [], 0
    for line, points in zip(chart.lines, series, strict=True):
        places = [f"{across.place(x):g} {up.place(y):g}" for x, y in points]
        style = "expected" if line.label == "expected" else f"colour-{colours % 4}"
        colours += line.label != "expected"
        if line.dots or len(places) == 1:
            strokes.append(Stroke(line.label, f"{style} dots", "".join(f"M{place}h0" for place in places)))
        elif places:
            strokes.append(Stroke(line.label, style, "M" + " ".join(places)))
    return across, up, strokes


def round_ticks(values: list[float]) -> list[float]:
    """A few evenly spaced round numbers that enclose `values`."""
    low, high = min(values, default=0), max(values, default=1)
    # Any closer, and the labels would all read the same.
    if high - low <= max(abs(low) * 1e-3, 1 / _LARGEST):
        margin = abs(low) / 2 if abs(low) > 1 / _LARGEST else 1
        low, high = low - margin, high + margin
    rough = (high - low) / 5
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(size * unit for size in (1, 2, 2.5, 5, 10, 20) if size * unit >= rough)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def number(value: float) -> str:
    return f"{value:,.6g}".replace("-", "−")
