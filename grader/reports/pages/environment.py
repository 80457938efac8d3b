"""The one Jinja environment, with its filters, stylesheet and script."""

import base64
import functools
import hashlib
import re
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.markdown import FORMULA, drawn, markdown_html
from grader.reports.pages import pictures
from grader.reports.pages.listing import code_html, listing
from grader.words import plural

_HERE = Path(__file__).parent
_MOST_SHARED = 2048
_CODE_OR_FORMULA = re.compile(rf"`[^`\n]+`|{FORMULA.pattern}", FORMULA.flags)
_shared: dict[bytes, Markup] = {}
BREAK = "<!---->"  # between pieces that other students may have too: report.html stores each once
STATUS_WORDS = {
    "passed": "Passed",
    "partly": "Partly right",
    "failed": "Not right",
    "not_started": "Not started",
    "error": "Error",
    "timeout": "Timed out",
    "missing": "Not handed in",
    "not_graded": "Not graded",
    "waiting": "To be marked",
    "excused": "Excused",
}


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # Jinja's own is a ChainMap, and copying that for each piece costs more than rendering the piece.
        return {**self.globals, **(d or {})}


@functools.cache
def environment(*more_templates: Path) -> Environment:
    """Templates in `more_templates` can extend and import the ones here."""
    jinja = _Environment(
        loader=FileSystemLoader([*more_templates, _HERE / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters |= {
        "markdown": functools.partial(markdown_html, formulas=True),
        "prose": prose,
        "points": points,
        "percent": percent,
        "breakable": breakable,
        "number": pictures.number,
        "code": code_html,
        "listing": listing,
    }
    jinja.globals |= {
        "lay_out": pictures.lay_out,
        "STATUS_WORDS": STATUS_WORDS,
        "stylesheet": stylesheet,
        "script": script,
        "allowance": allowance,
        "plural": plural,
    }
    return jinja


def render(template: str, **values: Any) -> Markup:
    return Markup(environment().get_template(template).render(values))


def render_shared(template: str, **values: Any) -> Markup:
    """Render a piece once for all the students who have it: most of a class gets the same few outcomes."""
    key = hashlib.sha256(msgspec.msgpack.encode((template, values))).digest()
    if (piece := _shared.get(key)) is None:
        if len(_shared) >= _MOST_SHARED:
            _shared.clear()
        piece = _shared[key] = render(template, **values)
    return piece


@functools.cache
def stylesheet(*parts: str) -> Markup:
    """All of the CSS, or only the named parts, so that thousands of small pages stay small."""
    text = "".join(_static(f"{part}.css") for part in parts or ("result", "page", "report"))
    return Markup(re.sub(r"/\*.*?\*/|(?<=[{};,\n])\s+", "", text, flags=re.DOTALL))


@functools.cache
def script() -> Markup:
    """Sorting, searching and opening a student in the class report."""
    return Markup(_static("report.js"))


@functools.cache
def allowance(inline: str) -> str:
    """The Content-Security-Policy source that admits exactly this inline style or script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


def _static(name: str) -> str:
    return (_HERE / "static" / name).read_text(encoding="utf-8")


def prose(text: str, formulas: bool = False) -> Markup:
    """Plain text with `backticks` and indented lines as code. Not Markdown: it may quote a * b * c.

    `formulas` is for an author's words. What a program printed must stay as it was.
    """
    if formulas and FORMULA.search(text):
        pieces, end = [], 0
        for found in _CODE_OR_FORMULA.finditer(text):
            if not found[0].startswith("`"):
                pieces += [_with_code(text[end : found.start()]), drawn(found)]
                end = found.end()
        return Markup("".join([*pieces, _with_code(text[end:])]))
    return Markup(re.sub(r"(?m)^(  .+)|`([^`\n]+)`", _as_code, str(Markup.escape(text))))


def _with_code(text: str) -> str:
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(Markup.escape(text)))


def _as_code(match: re.Match[str]) -> str:
    return f"<samp>{match[1]}</samp>" if match[1] else f"<code>{match[2]}</code>"


def breakable(name: str) -> Markup:
    """A long_name that wraps between its words on a narrow screen."""
    return Markup(str(Markup.escape(name)).replace("_", "_<wbr>"))


def points(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def percent(share: float | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if share is None:
        return "–"
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"
