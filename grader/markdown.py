"""How an author's Markdown is read, for the terminal, pages, the server and quiz exports alike."""

import functools
import html
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


@functools.lru_cache(maxsize=2048)
def markdown_html(text: str, inline: bool = False, *, formulas: bool = False) -> Markup:
    """With `formulas`, LaTeX between dollars becomes MathML, which browsers draw with no script or font to fetch."""
    parser = markdown_parser(formulas)
    return Markup(parser.renderInline(text) if inline else parser.render(text))


@functools.cache
def markdown_parser(formulas: bool = False) -> "MarkdownIt":
    """Raw HTML stays text. The libraries are imported late, as most commands show no Markdown."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    if formulas:
        from mdit_py_plugins.dollarmath import dollarmath_plugin

        # With neither spaces inside nor digits outside, "$5 or $10" stays money.
        parser.use(
            dollarmath_plugin,
            allow_labels=False,
            allow_space=False,
            allow_digits=False,
            double_inline=True,
            renderer=_formula,
        )
    return parser


def _formula(latex: str, options: Mapping[str, Any]) -> str:
    from xml.etree.ElementTree import tostring

    from latex2mathml.converter import convert_to_element

    try:
        math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter's errors have no common base
        return f"<code>{escape(latex)}</code>"
    for element in math.iter():
        # It writes symbols as character references, which serialising would escape a second time.
        element.text = element.text and html.unescape(element.text)
    return tostring(math, encoding="unicode")
