"""LaTeX in Markdown and in feedback is drawn, or else shown as it was written."""

import random
import re
from xml.etree.ElementTree import fromstring

import pytest

from grader.markdown import markdown_html, plain_line
from grader.reports.pages.environment import prose


def page(text):
    return fromstring(f"<div>{markdown_html(text, formulas=True).replace('<wbr>', '')}</div>")


@pytest.mark.parametrize(
    "text",
    [
        r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$",
        "$$\n\\begin{aligned}\na &= b \\\\[4pt]\n&= c\n\\end{aligned}\n$$",
        "So:\n\\begin{align}\na &= b \\nonumber \\\\\n&= c \\label{it}\n\\end{align}",
        r"\begin{eqnarray*} a &=& b \\ &=& c \end{eqnarray*}",
        r"\[\begin{alignat}{2} a &= b \\ &= c \end{alignat}\]",
        r"\begin{equation}\begin{split} a &= b \\ &= c \end{split}\end{equation}",
        r"$$\begin{gathered} a = b \\ = c \end{gathered}$$",
        r"$$a = b \\ = c$$",
    ],
)
def test_each_line_of_a_derivation_is_a_line(text):
    assert ["".join(line.itertext()) for line in page(text).find(".//*[@class='lines']")] == ["a=b", "=c"]


@pytest.mark.parametrize("name", ["pmatrix", "bmatrix", "cases", "dcases"])
def test_matrices_and_cases_keep_their_cells(name):
    rows = page(rf"$x = \begin{{{name}}} 1 & 2 \\ 3 & 4 \end{{{name}}}$").iter("mtr")
    assert [list(row.itertext()) for row in rows] == [["1", "2"], ["3", "4"]]


@pytest.mark.parametrize("text", ["$5 or $10", "$1,000 = $237", "5 $ or 6 $", "`$x$`", r"\$x\$", r"a \[note\]"])
def test_money_and_code_are_no_formulas(text):
    assert "<math" not in markdown_html(text, formulas=True) + prose(text, formulas=True)


@pytest.mark.parametrize("text", ["$x^2$", "$ x^2 $", r"\(x^2\)", r"\[x^2\]", "a $$x^2$$ b"])
def test_every_usual_delimiter(text):
    assert "<msup>" in markdown_html(text, formulas=True) and "<msup>" in prose(text, formulas=True)
    assert "<msup>" not in prose(text)


@pytest.mark.parametrize("latex", [r"\nosuch{x}", r"\def\a{\a\a}\a", "a & b", "x^"])
def test_what_cannot_be_drawn_is_shown_as_written(latex):
    assert page(f"${latex}$").find(".//code").text == latex


def test_letters_keep_their_alphabet_and_words_their_space():
    assert "".join(page(r"$\boldsymbol\beta \mathcal L \mathbf{Ab}$").itertext()).strip() == "𝜷ℒ𝐀𝐛"  # noqa: RUF001
    assert [one.tag for one in page(r"$\log p$").find(".//math/mrow")] == ["mi", "mspace", "mi"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (r"$\frac{1}{4}$", "1/4"),
        (r"**about** $\frac{p}{1+p}$", "about p/(1+p)"),
        (r"$2\frac{1}{2}$", "2(1/2)"),
        (r"$10^{23}$", "10^23"),
        (r"$\sqrt{x}$ `a<b`", "√(x) a<b"),
        (r"$\binom{4}{2}$", ""),
        (r"$\bar x$", ""),
    ],
)
def test_a_drop_down_has_a_true_line_or_none(text, line):
    assert plain_line(text) == line


def test_any_latex_stays_inert():
    parts = r"$ $$ \( \) { } & \\ ^ _ x = ` <b> \frac".split()  # noqa: SIM905
    parts += [r"\href{javascript:x}", r"\style{top:0}", r"\text{<i>}", r"\color{a'>}"]
    parts += [rf"\{end}{{{name}}}" for end in ("begin", "end") for name in ("aligned", "cases")]
    chance = random.Random(1)
    for _ in range(500):
        text = f"${' '.join(chance.choices(parts, k=chance.randint(1, 9)))}$"
        for element in page(text).iter():
            assert re.fullmatch(r"m\w+|div|p|span|code|em|strong", element.tag), text
            assert not {"href", "style"} & set(element.attrib), text
        assert not re.search("<[bi]>", prose(text, formulas=True)), text
