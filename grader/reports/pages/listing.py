"""A student's code with line numbers, cell by cell if it came from a notebook."""

import functools
from collections.abc import Container, Iterator

from markupsafe import Markup, escape

from grader.submissions.submission import Submission


def code_html(submission: Submission, longest: int | None = None) -> Markup:
    """The file and its helper modules, cut after `longest` characters."""
    pieces, room = [], longest
    for caption, source in _parts(submission):
        pieces.append(f"<p class=caption>{escape(caption)}</p>{listing(source[:room])}")
        if room is not None and (room := room - len(source)) < 0:
            pieces.append("<p class=caption>The rest is too long to show here. All of it was graded.</p>")
            break
    return Markup("".join(pieces))


def _parts(submission: Submission) -> Iterator[tuple[str, str]]:
    if submission.cells:
        lines = submission.source.split("\n")
        ends = [first for first, _ in submission.cells[1:]] + [len(lines) + 1]
        for (first, cell), end in zip(submission.cells, ends, strict=True):
            yield f"{submission.name}, cell {cell}", "\n".join(lines[first - 1 : end - 1])
    else:
        yield submission.name, submission.source
    for name, content in submission.helpers.items():
        if name.endswith(".py"):
            yield name, content.decode(errors="replace")


def listing(source: str, marked: Container[int] = ()) -> Markup:
    # Built by hand, as a template call per line would be most of the cost of a class's pages.
    text = str(escape(source.rstrip()))
    if marked:
        lines = enumerate(text.split("\n"), 1)
        text = "\n".join(f"<mark>{line}</mark>" if number in marked else line for number, line in lines)
    gutter = _gutter(text.count("\n") + 1)
    return Markup(f"<div class=listing>{gutter}<pre tabindex=0><code>{text}</code></pre></div>")


@functools.lru_cache(maxsize=256)
def _gutter(lines: int) -> str:
    numbers = "\n".join(map(str, range(1, lines + 1)))
    return f"<pre aria-hidden=true>{numbers}</pre>"
