"""An author's Markdown as HTML, with LaTeX as MathML, which browsers draw with no script or font to fetch."""

import functools
import html
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin


@functools.lru_cache(maxsize=2048)
def prompt_html(text: str, inline: bool = False) -> Markup:
    """Raw HTML in it stays text."""
    return Markup(_parser().renderInline(text) if inline else _parser().render(text))


@functools.cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # With neither spaces inside nor digits outside, "$5 or $10" stays money.
    return parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=_formula,
    )


def _formula(latex: str, options: Mapping[str, Any]) -> str:
    try:
        math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter's errors have no common base
        return f"<code>{escape(latex)}</code>"
    for element in math.iter():
        # It writes symbols as character references, which serialising would escape a second time.
        element.text = element.text and html.unescape(element.text)
    return tostring(math, encoding="unicode")
