"""Show the reference solution beside the learner's own."""

import difflib

from rich import box
from rich.console import Console
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from grader.words import printable

_LEAST_FOR_COLUMNS = 120


def print_beside(yours: str, reference: str, console: Console) -> None:
    """In two columns with like lines level, or one above the other where columns would wrap most lines."""
    sources = {"Yours": printable(yours).strip("\n"), "Reference": printable(reference).strip("\n")}
    left, right = (_coloured(source) for source in sources.values())
    widest = max(len(line) for line in left + right)
    if console.width < min(_LEAST_FOR_COLUMNS, 2 * widest + 3):
        for title, lines in zip(sources, (left, right), strict=True):
            console.rule(Text(title, "bold"), style="dim", align="left")
            console.print(Text("\n").join(lines), "", sep="\n", soft_wrap=True)
        return
    table = Table(box=box.MINIMAL, show_edge=False, pad_edge=False, expand=True)
    for title in sources:
        table.add_column(title, ratio=1, overflow="fold")
    matcher = difflib.SequenceMatcher(lambda line: not line, list(map(str, left)), list(map(str, right)))
    for _, left_start, left_end, right_start, right_end in matcher.get_opcodes():
        table.add_row(*map(Text("\n").join, (left[left_start:left_end], right[right_start:right_end])))
    console.print(table)


def _coloured(source: str) -> list[Text]:
    return list(Syntax("", "python", theme="ansi_light").highlight(source).split("\n")) or [Text()]
