import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.quizzes.numbers import Unreadable, read_number
from grader.quizzes.questions import Number


def read(text, decimals=2, **settings):
    question = Number(id="n", prompt="What of 5 thousand customers?", decimals=decimals, **settings)
    return read_number(text, question, question.prompt)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, 3 / 7) for text in ["3/7", "3:7", "3 to 7", "3 TO 7", "3-to-7", " 3 / 7 ", "3/7 = 0.43"]),
        *((text, 0.43) for text in ["0.43", ".43", "0,43", ",43", "0,430", "+0.43", "4.3e-1", "0.43."]),
        *((text, 0.43) for text in ["０．４３", "\u200b0.43\u00a0", "about 0.43", "≈0.43", "odds = 0.43"]),
        *((text, -1.39) for text in ["−1.39", "–1,39", "- 1.39"]),
        *((text, 1250.5) for text in ["1,250.5", "1.250,5", "1\u202f250,5", "1'250.5", "$1,250.50"]),
        ("1,000,000", 1e6),
        ("1234,567", 1234.567),
        ("1:4", 0.25),
        ("4 to 1 against", 0.25),
        ("2½", 2.5),
        ("-2 1/2", -2.5),
        ("20 customers", 20),
        ("2.5 times", 2.5),
        *((text, 1.65) for text in ["x1.65", "× 1,65", "*1.65", "1.65×", "1.65-fold", "by a factor of 1.65"]),
        *((text, 1.65) for text in ["1.65 times higher", "e^0.5 = 1.65", "exp(0.5) ≈ 1.65", "x1 = 1.65"]),
        *((text, 1200) for text in ["1.2×10^3", "1.2 x 10³", "1.2*10**3", "1.200·10^3", r"$1.2 \times 10^{3}$"]),
        *((text, -0.0012) for text in ["−1.2×10⁻³", "-1.2 x 10^(-3)", "minus 1,2e-3"]),
        (r"\frac{3}{4}", 0.75),
        ("Three", 3),
    ],
)
def test_read_as_meant(text, number):
    assert read(text) == pytest.approx(number)


@pytest.mark.parametrize(
    ("text", "settings", "number"),
    [
        *((text, {"unit": "probability"}, 0.2) for text in ["20%", "20 %", "20 percent", "1 in 5", "1/5"]),
        *((text, {"unit": "percent"}, 20) for text in ["20", "20%", "1/5", "1 out of 5"]),
        ("1,000", {"unit": "probability"}, 1),
        ("12,345%", {"unit": "probability"}, 0.12345),
        ("33,333", {"unit": "percent", "decimals": 0}, 33.333),
        ("1,000", {"decimals": 0}, 1000),
        ("33.333", {"decimals": 0}, 33.333),
        ("2,333", {"below": 100}, 2.333),
        ("1.000", {}, 1),
    ],
)
def test_the_question_settles_the_reading(text, settings, number):
    assert read(text, **settings) == pytest.approx(number)


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        ("1,250", {}, "could mean 1250 or 1.25"),
        ("1,000", {}, "could mean 1000 or 1"),
        ("12.500", {"decimals": 0}, "could mean 12500 or 12.5"),
        ("20", {"unit": "probability"}, "between 0 and 1"),
        ("1 to 4", {"unit": "probability"}, "how odds are written"),
        ("20%", {"unit": "odds"}, "how a probability is written"),
        ("1/0", {}, "divides by zero"),
        ("5 thousand", {}, 'without "thousand"'),
        ("0.4 = 2.3", {}, "differ"),
        ("1.65 times lower", {}, "without"),
        *((text, {}, "") for text in ["a = 2 or a = 3", "1.2 x 103", "2 x 3", "x1.65 or x2", "1.65 = e^0.5"]),
        ("1e999", {}, "too large"),
        *((text, {}, "one number") for text in ["0.4 or 2.3", "0.4, 2.3", "1 2", "10²", "nan", "ln(4)", "1-4"]),
    ],
)
def test_what_has_no_single_meaning_says_why(text, settings, cause):
    with pytest.raises(Unreadable, match=cause or None):
        read(text, **settings)


@pytest.mark.parametrize(("prompt", "number"), [("What percentage left?", 20), ("What share left?", 0.2)])
def test_with_no_unit_the_prompt_says_what_a_percent_sign_means(prompt, number):
    assert read_number("20%", Number(id="n", prompt=prompt, decimals=1), prompt) == pytest.approx(number)


@given(st.integers(-(10**11), 10**11), st.sampled_from([",.", ".,", " ,", " .", "'."]))
def test_any_amount_in_any_countrys_spelling(cents, marks):
    assert read(f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))) == cents / 100


@given(st.text("0159.,' -+e/:%=to½٣", max_size=12) | st.text(max_size=8))
def test_any_text_gives_a_finite_number_or_a_message(text):
    with contextlib.suppress(Unreadable):
        assert math.isfinite(read(text))
