"""Read what matplotlib figures hold, as plain data."""

import contextlib
import functools
import sys
from collections.abc import Callable
from typing import Any

from grader.sandbox import internals
from grader.sandbox.patching import Patcher

_MOST_PUBLISHED = 50


class _FigureRecorder:
    """Keeps what figures held when they were saved or shown, since code often closes them straight afterwards."""

    def __init__(self) -> None:
        self.published: dict[Any, list[dict[str, Any]]] = {}
        self._patcher = Patcher()
        self._pyplot: Any = None

    def start(self) -> None:
        pyplot = sys.modules.get("matplotlib.pyplot")
        if pyplot and pyplot is not self._pyplot:
            self._pyplot = pyplot
            self._patcher.set(pyplot.Figure, "savefig", self._recording(pyplot.Figure.savefig, lambda args: args[:1]))
            self._patcher.set(pyplot, "show", self._recording(pyplot.show, lambda args: internals.open_figures()))

    def stop(self) -> None:
        self._pyplot = None
        self._patcher.undo()

    def _recording(self, publish: Callable[..., Any], figures_of: Callable[..., list[Any]]) -> Callable[..., Any]:
        @functools.wraps(publish)
        def record(*args: Any, **kwargs: Any) -> Any:
            with contextlib.suppress(Exception):  # what cannot be read is still saved
                for figure in figures_of(args) if len(self.published) < _MOST_PUBLISHED else ():
                    self.published[figure] = [_read(axes) for axes in figure.axes]
            return publish(*args, **kwargs)

        return record


_recorder = _FigureRecorder()  # one for the process, as pyplot is
watch_publishing, stop_watching = _recorder.start, _recorder.stop


def read_figures(returned: Any) -> list[dict[str, Any]]:
    """One entry per Axes in `returned`, or else in every figure that is open, saved or shown. All are then closed."""
    if "matplotlib.figure" not in sys.modules:
        return []
    plots = [_read(axes) for axes in dict.fromkeys(_axes_in(returned))]
    if not plots:
        still_open = {figure: [_read(axes) for axes in figure.axes] for figure in internals.open_figures()}
        published = _recorder.published
        # A figure that was cleared after saving may have been given blank axes since.
        newer = {figure: own for figure, own in still_open.items() if figure not in published or _has_data(own)}
        plots = [plot for own in (published | newer).values() for plot in own]
    close_figures()
    return plots


def has_figures() -> bool:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return bool(pyplot and pyplot.get_fignums())


def close_figures() -> None:
    """Start afresh."""
    _recorder.published.clear()
    watch_publishing()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _has_data(plots: list[dict[str, Any]]) -> bool:
    return any(plot["lines"] or plot["points"] or plot["bars"] for plot in plots)


def _axes_in(value: Any) -> list[Any]:
    import numpy as np
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    if isinstance(value, list | tuple | np.ndarray):
        return [axes for item in value for axes in _axes_in(item)]
    if isinstance(value, Figure):
        return list(value.axes)
    return [value] if isinstance(value, Axes) else []


def _read(axes: Any) -> dict[str, Any]:
    import numpy as np
    from matplotlib.collections import LineCollection, PathCollection
    from matplotlib.patches import Rectangle

    lines: list[Any] = []
    points: list[Any] = []
    for line in axes.lines:
        (points if line.get_linestyle() == "None" else lines).append(line.get_xydata())
    for collection in axes.collections:
        if isinstance(collection, PathCollection):
            points.append(collection.get_offsets())
        elif isinstance(collection, LineCollection):
            lines += collection.get_segments()
    legend = axes.get_legend()
    return {
        "title": axes.get_title() or axes.get_title("left") or axes.figure.get_suptitle(),
        "xlabel": axes.get_xlabel() or axes.figure.get_supxlabel(),
        "ylabel": axes.get_ylabel() or axes.figure.get_supylabel(),
        "lines": [np.array(line, dtype=float) for line in lines],
        "points": [np.array(group, dtype=float) for group in points],
        "bars": [
            (float(bar.get_x() + bar.get_width() / 2), float(bar.get_height()))
            for bar in axes.patches
            if isinstance(bar, Rectangle)
        ],
        "legend": [text.get_text() for text in legend.get_texts()] if legend else [],
    }
