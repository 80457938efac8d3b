"""Put text on a terminal as text: no escape codes or markup get through."""

import re
from typing import Any

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from grader.result import Status, tidy

# Control characters, lone surrogates, and the marks that turn a line's direction round.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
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


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def mark(status: Status, console: Console) -> Text:
    fancy, plain, style = _LOOKS[status]
    return Text.assemble((plain if console.options.ascii_only else fancy, style))


def status_style(status: Status) -> str:
    return _LOOKS[status][2]


def status_words(status: Status) -> str:
    return {"timeout": "too slow"}.get(status, status.replace("_", " "))


def fraction(score: float | None, max_score: float) -> str:
    return f"{'-' if score is None else tidy(round(score, 2))}/{tidy(round(max_score, 2))}"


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
