"""How an author's Markdown is read, for the terminal, pages, the server and quiz exports alike."""

import functools
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# "$5 or $10" stays money: a formula has no digit just outside, and spaces just inside only if it looks like LaTeX.
FORMULA = re.compile(
    r"\$\$(?P<display>[^$]+)\$\$"
    r"|(?<![\d\\])\$(?P<inline>(?:(?!\s)|(?=[^$]*[\\^_=]))(?:\\.|[^$\\`])+(?<!\s)|(?=[^$]*[\\^_=]) [^$`]+)\$(?!\d)"
    r"|\\\((?P<bracketed>(?:(?!\\\().)+?)\\\)"
    r"|\\\[(?=[^\[\]]*(?:\\\w|[\^_=]))(?P<squared>(?:(?!\\\[).)+?)\\\]"
    r"|(?P<environment>\\begin(?P<name>\{\w+\*?\})(?:(?!\\begin(?P=name)).)*?\\end(?P=name))",
    re.DOTALL,
)


@functools.lru_cache(maxsize=2048)
def markdown_html(text: str, inline: bool = False, *, formulas: bool = False) -> Markup:
    """With `formulas`, LaTeX is drawn. The page then needs result.css."""
    parser = markdown_parser(formulas and bool(FORMULA.search(text)))
    return Markup(parser.renderInline(text) if inline else parser.render(text))


def plain_line(text: str) -> str:
    """For a drop-down, which shows only text. Empty if a formula in it cannot be written on one line."""
    pieces = []
    for token in markdown_parser(bool(FORMULA.search(text))).parseInline(text)[0].children or ():
        piece: str | None = " " if token.type.endswith("break") else token.content
        if token.type.startswith("math"):
            from grader.mathml import formula_text

            piece = formula_text(token.content)
        if piece is None:
            return ""
        pieces.append(piece)
    return "".join(pieces)


def drawn(formula: re.Match[str]) -> Markup:
    """A match of FORMULA, as HTML."""
    return _drawn(*_latex(formula))


@functools.cache
def markdown_parser(formulas: bool = False) -> "MarkdownIt":
    """Raw HTML stays text. The libraries are imported late, as most commands show no Markdown."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    if formulas:
        from mdit_py_plugins.amsmath import amsmath_plugin
        from mdit_py_plugins.dollarmath import dollarmath_plugin

        # The plugins keep a formula's lines from being read as lists or headings.
        parser.use(dollarmath_plugin, allow_labels=False).use(amsmath_plugin)
        parser.inline.ruler.at("math_inline", _read_formula)
        for kind in ("math_inline", "math_block", "amsmath"):
            parser.add_render_rule(kind, _render_formula)
    return parser


def _latex(formula: re.Match[str]) -> tuple[str, bool]:
    """And whether it stands on a line of its own."""
    display = formula["display"] or formula["squared"] or formula["environment"]
    return display or formula["inline"] or formula["bracketed"], bool(display)


def _read_formula(state: "StateInline", silent: bool) -> bool:
    formula = FORMULA.match(state.src, state.pos, state.posMax)
    if formula is None:
        return False
    if not silent:
        latex, is_display = _latex(formula)
        state.push("math_block" if is_display else "math_inline", "math", 0).content = latex
    state.pos = formula.end()
    return True


def _render_formula(renderer: Any, tokens: Sequence["Token"], at: int, *_: Any) -> str:
    return str(_drawn(tokens[at].content, tokens[at].type != "math_inline"))


def _drawn(latex: str, is_display: bool) -> Markup:
    from grader.mathml import formula_html

    kind = "block" if is_display else "inline"
    return Markup(f'<span class="math {kind}">{formula_html(latex.strip(), is_display)}</span>')
