"""Put text on a terminal as text: no escape codes or markup get through."""

import re
from typing import Any

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from grader.result import Status
from grader.words import printable

_COMMAND = re.compile(r"`grader [^`]{1,50}`")
_GLUE = "\ue000"  # stands in for the spaces of a command while wrapping, so that it can be copied whole
_LOOKS: dict[Status, tuple[str, str, str]] = {  # mark, the same in ASCII, style
    "passed": ("✓", "+", "green"),
    "failed": ("✗", "x", "red"),
    "error": ("✗", "x", "red"),
    "timeout": ("✗", "x", "red"),
    "not_started": ("·", "-", "dim"),
    "missing": ("·", "-", "yellow"),
    "not_graded": ("?", "?", "yellow"),
}


def make_console(**options: Any) -> Console:
    return Console(markup=False, highlight=False, emoji=False, **options)


def mark(status: Status, console: Console) -> Text:
    fancy, plain, style = _LOOKS[status]
    return Text.assemble((plain if console.options.ascii_only else fancy, style))


def status_style(status: Status) -> str:
    return _LOOKS[status][2]


class Prose:
    """Wrapped text in which each line keeps its own indent, and none is padded to the margin."""

    def __init__(self, text: str, style: str = "", indent: int = 0) -> None:
        self.text, self.style, self.indent = printable(text).expandtabs(4), style, indent

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.text.split("\n"):
            indent = min(self.indent + len(line) - len(line.lstrip(" ")), options.max_width // 2)
            line = _COMMAND.sub(lambda match: match[0].replace(" ", _GLUE), line.lstrip(" "))
            for part in Text(line).wrap(console, options.max_width - indent):
                yield Text((" " * indent + part.plain.replace(_GLUE, " ")).rstrip(), self.style)
