"""Draw a Result's charts and grids with characters."""

import math

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from grader.reports.terminal.text import Prose
from grader.result import Chart, Grid, Picture
from grader.words import printable

_INDENT = 4
_WIDTH, _ROWS, _FRAME_ROWS = 72, 10, 3
_LARGEST = 1e300  # beyond this, the distance between two values could overflow
# Each line has a character of its own, so that a chart reads without colour. Later lines cover earlier ones.
_PENS = [(".", "cyan"), ("*", "magenta"), ("o", "green"), ("#", "yellow"), ("x", "blue"), ("@", "red")]
_ASCII_FRAME = str.maketrans("─│┌┐└┘├┤┬┴┼", "-|+++++++++")


def print_picture(picture: Picture, console: Console) -> None:
    if isinstance(picture, Grid):
        _print_grid(picture, console)
    elif load_plotting():
        _print_chart(picture, console)
    else:
        console.print(Prose(f"{picture.title}: not drawn, as plotext does not load here.", "dim", _INDENT))


def load_plotting() -> bool:
    """The slow imports that charts need. plotext has a compiled part, which some machines cannot load."""
    try:
        import plotext  # noqa: F401

        import grader.reports.pages.pictures  # noqa: F401
    except ImportError:
        return False
    return True


def _print_chart(chart: Chart, console: Console) -> None:
    import plotext

    from grader.reports.pages.pictures import round_ticks

    lines = [line for line in chart.lines if line.x and max(map(abs, line.x + line.y)) < _LARGEST]
    lines = lines[: len(_PENS)]
    if not lines:
        return
    figure = plotext.figure
    figure.clear()
    plotext.terminal.limit(False, False)
    for axis in ("x", "y"):
        ticks = round_ticks([value for line in lines for value in getattr(line, axis)])
        figure.ruler(axis).lim(ticks[0], ticks[-1]).ticks(ticks, [f"{tick:,.6g}" for tick in ticks])
    steps = len(ticks) - 1  # a whole number of rows between the ticks of y keeps them evenly spaced
    rows = steps * math.ceil(_ROWS / steps) + 1
    figure.plot_size(max(min(console.width - _INDENT, _WIDTH), 20), rows + _FRAME_ROWS)
    legend = Text()
    for line, (pen, colour) in zip(lines, _PENS, strict=False):
        figure.draw(figure.signal(line.x, line.y, marker=pen).lines(not line.dots))
        legend.append(f"{pen * 3} {printable(line.label)}   ", colour)
    drawing = figure.build().string(colorless=True)
    if console.options.ascii_only:
        drawing = drawing.translate(_ASCII_FRAME)
    console.print(Prose(chart.title, "bold", _INDENT))
    for row in drawing.rstrip().split("\n"):
        text = Text(" " * _INDENT + row.rstrip())
        for pen, colour in _PENS:
            text.highlight_regex(rf"(?<!\d)[{pen}]", colour)
        console.print(text, no_wrap=True)
    axes = [f"{name}: {label}" for name, label in (("across", chart.xlabel), ("up", chart.ylabel)) if label]
    if [line.label for line in lines] == ["expected", "yours"]:
        legend.append("(on top where they agree)", "dim")
    legend.rstrip()
    console.print(Text(" " * _INDENT) + legend)
    if axes:
        console.print(Prose(", ".join(axes), "dim", _INDENT))


def _print_grid(grid: Grid, console: Console) -> None:
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    table.add_column()
    for name in grid.columns:
        table.add_column(Text(printable(name)), justify="right", overflow="fold")
    for name, yours, expected in zip(grid.rows, grid.yours, grid.expected, strict=False):
        cells = [_cell(got, want) for got, want in zip(yours, expected, strict=False)]
        table.add_row(Text(printable(name), "bold"), *cells)
    console.print(Prose(grid.title, "bold", _INDENT))
    console.print(Padding(table, (0, 0, 0, _INDENT), expand=False))


def _cell(got: float, want: float) -> Text:
    yours, expected = f"{got:.6g}", f"{want:.6g}"
    return Text(yours, "green") if yours == expected else Text(f"{yours} (expected {expected})", "red")
