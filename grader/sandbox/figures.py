"""Read what matplotlib figures hold, as plain data."""

import sys
from typing import Any


def read_figures(returned: Any) -> list[dict[str, Any]]:
    """One entry per Axes in `returned`, or else in every open figure. The figures are then closed."""
    if "matplotlib.figure" not in sys.modules:
        return []
    pyplot = sys.modules.get("matplotlib.pyplot")
    found = _axes_in(returned)
    if not found and pyplot:
        found = [axes for number in pyplot.get_fignums() for axes in pyplot.figure(number).axes]
    plots = [_read(axes) for axes in dict.fromkeys(found)]
    close_figures()
    return plots


def has_figures() -> bool:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return bool(pyplot and pyplot.get_fignums())


def close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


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
