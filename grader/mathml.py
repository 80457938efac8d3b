"""LaTeX as MathML, which browsers draw with no script or font to fetch.

The LaTeX may be a student's. What cannot be drawn faithfully is shown as it was written.
"""

import functools
import html
import re
import unicodedata
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

_MACRO = re.compile(r"\\(?:def|(?:re)?new(?:command|environment)|DeclareMathOperator)\b")  # may expand without end
_NUMBERING = re.compile(r"\\label\{[^{}]*\}|\\(?:nonumber|notag)\b|(?<=\\\\)\[-?[\d.]+[a-z]{2}\]")
# Environments that the converter runs into one line, and the nearest one that it knows.
_ENVIRONMENTS = {
    r"align(?:ed)?at\*?\}\s*\{\d+|(?:aligned|align|flalign|alignedat|alignat|eqnarray)\*?": "align*",
    r"(?:gathered|gather|multline)\*?": "displaylines",
    r"dcases": "cases",
}
_UNSAFE_ATTRIBUTE = re.compile(r"href|src|style|class|id|on\w+")
_ALPHABETS = {"fraktur": "BLACK-LETTER"}  # Unicode's other name, for the few letters that it had earlier
_BREAK_AFTER = set("=≈≠<>≤≥≡∝∼⇒⇔⟹⟺→+−×⋅·,")
_SHORT = 12  # symbols; a formula this short fits any screen whole


@functools.lru_cache(maxsize=2048)
def formula_html(latex: str, is_display: bool) -> str:
    """Browsers never wrap a formula, so a long one is cut into pieces that they can wrap between."""
    row = _convert(latex, is_display)
    if row is None:
        return f"<code>{html.escape(latex)}</code>"
    if len(row) == 1 and row[0].tag == "mtable" and row[0].get("displaystyle") == "true":
        lines = ("".join(_cell_html(cell) for cell in line) for line in row[0])
        return f'<span class="lines">{"".join(f"<span>{line}</span>" for line in lines)}</span>'
    return _pieces_html(row, is_display)


def formula_text(latex: str) -> str | None:
    """On one line, for where only text can go, as in a drop-down. None if that could be misread."""
    row = _convert(latex, False)
    try:
        return None if row is None else " ".join(_linear(row).split())
    except KeyError:
        return None


def _convert(latex: str, is_display: bool) -> Element | None:
    from latex2mathml.converter import convert_to_element

    if _MACRO.search(latex):
        return None
    latex = re.sub(r"\\(?:begin|end)\{(?:equation\*?|displaymath)\}", "", _NUMBERING.sub("", latex))
    latex = re.sub(r"&\s*=\s*&", "&=", latex) if "{eqnarray" in latex else latex
    for names, known in _ENVIRONMENTS.items():
        latex = re.sub(rf"\\(begin|end)\{{(?:{names})\}}", rf"\\\1{{{known}}}", latex)
    try:
        row = convert_to_element(latex, display="block" if is_display else "inline")[0]
        if row.find("mspace[@linebreak]") is not None:
            lines = "align*" if "&" in latex else "displaylines"
            row = convert_to_element(rf"\begin{{{lines}}}{latex}\end{{{lines}}}", display="block")[0]
        _suit_browsers(row)
    except Exception:  # the converter's errors have no common base
        return None
    is_misread = any(re.match(r"&$|\\\w", name.text or "") for name in row.iter("mi"))
    return None if is_misread or row.find(".//mspace[@linebreak]") is not None else row


def _suit_browsers(element: Element) -> None:
    for name in [name for name in element.attrib if _UNSAFE_ATTRIBUTE.fullmatch(name)]:
        del element.attrib[name]
    # The converter writes symbols as character references, which serialising would escape a second time.
    element.text = element.text and html.unescape(element.text)
    if element.text and element.get("mathvariant", "normal") != "normal":  # Chromium knows only "normal"
        alphabet = element.attrib.pop("mathvariant")
        element.text = "".join(_letter(letter, alphabet) for letter in element.text)
    if element.tag == "mo" and element.text == "|":  # browsers space it as a relation, which makes |x| lopsided
        element.attrib |= {"lspace": "0.05em", "rspace": "0.05em"}
    children: list[Element] = []
    for child in element:
        _suit_browsers(child)
        if children and element.tag in ("mrow", "mtd", "mstyle") and _would_run_together(children[-1], child):
            children.append(Element("mspace", width="0.17em"))
        children.append(child)
    element[:] = children


def _letter(letter: str, alphabet: str) -> str:
    name = re.sub(r"LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(letter, ""))
    style = alphabet.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    for candidate in (f"MATHEMATICAL {style} {name}", f"{_ALPHABETS.get(alphabet, style)} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return letter


def _would_run_together(left: Element, right: Element) -> bool:
    """As "log" and "p" would."""
    bases = [one[0] if one.tag in ("msub", "msup", "msubsup") and len(one) else one for one in (left, right)]
    has_word = any(one.tag == "mi" and len(one.text or "") > 1 for one in bases)
    return has_word and all(one.tag not in ("mo", "mspace") for one in bases)


def _cell_html(cell: Element) -> str:
    return f'<span class="{html.escape(cell.get("columnalign", "center"))}">{_pieces_html(cell, True)}</span>'


def _pieces_html(row: Element, is_display: bool) -> str:
    pieces = []
    for piece in _pieces(row):
        math = Element("math", {"displaystyle": "true"} if is_display else {})
        SubElement(math, "mrow").extend(piece)  # without it, Firefox leaves brackets small
        pieces.append(tostring(math, encoding="unicode"))
    return "<wbr>".join(pieces)


def _pieces(row: Element) -> Iterator[list[Element]]:
    is_long = len("".join(row.itertext())) > _SHORT
    piece: list[Element] = []
    for element in row:
        is_sign = not piece or (piece[-1].tag == "mo" and piece[-1].text not in (")", "]", "|", "!"))
        piece.append(element)
        if is_long and element.tag == "mo" and element.text in _BREAK_AFTER and not is_sign:
            element.set("form", "infix")  # it keeps its spacing at the end of a piece
            yield piece
            piece = []
    if piece:
        yield piece


_LINEAR = {"mfrac": "{}/{}", "msup": "{}^{}", "msub": "{}_{}", "msubsup": "{}_{}^{}"}


def _linear(element: Element) -> str:
    """Raises KeyError for a layout that has no form on one line."""
    text = element.text or ""
    if element.tag in ("mi", "mn", "mtext", "mo", "mspace"):
        return f" {text} " if text in ("=", "≈", "<", ">", "≤", "≥") or element.tag == "mspace" else text
    parts = [_linear(child) for child in element]
    if element.tag in ("mrow", "mstyle"):
        # Beside anything else, a fraction needs brackets: 1/2x is not a half of x.
        fractions = [len(parts) > 1 and child.tag == "mfrac" for child in element]
        return "".join(f"({part})" if is_fraction else part for part, is_fraction in zip(parts, fractions, strict=True))
    if element.tag == "msqrt":
        return f"√({''.join(parts)})"
    layout = _LINEAR["binomial" if element.get("linethickness") == "0" else element.tag]
    text = layout.format(*(part if re.fullmatch(r"[\d.]+|.", part) else f"({part})" for part in parts))
    return text if element.tag == "mfrac" else f"{text} "
