import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.quizzes.formulas import FormulaError, evaluate, fill


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("p / (1 - p)", 0.25),
        ("log(p / (1 - p))", -1.386294),
        ("-2^2 + 2**3", 4),
        ("1 if 0 < p < 0.5 and not p == 0.3 else 2", 1),
        ("p + 0.1 == 0.3", 1),
        ("round(100 * p / 3, 1)", 6.7),
        (1e-06, 0.000001),
    ],
)
def test_arithmetic(formula, expected):
    assert evaluate(formula, {"p": 0.2}) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("open('key.yaml')", "only arithmetic"),
        ("p.real", "only arithmetic"),
        ("[p][0]", "only arithmetic"),
        ("'a' * 9", "only arithmetic"),
        ("9 ** 9 ** 9 ** 9", "cannot be worked out"),
        ("1 / (p - p)", "for p = 0.2"),
        ("(-8) ** 0.5", "cannot be worked out"),
        ("1e308 * 10", "not a finite number"),
        ("q", "'q' is not one of the numbers"),
        ("2 p", "cannot be read"),
        ("1+" * 200 + "1", "limit of 300"),
    ],
)
def test_anything_else_is_refused_with_its_cause(formula, cause):
    with pytest.raises(FormulaError, match=cause):
        evaluate(formula, {"p": 0.2})


def test_blanks_are_filled_and_other_braces_are_left():
    text = "{{who}} pays {{ 3 * p }}, {{ p :.0% }}, {{ 1e4 * p :,.0f }} for {x} and $e^{z}$"
    assert fill(text, {"who": "Ada", "p": 0.1}) == "Ada pays 0.3, 10%, 1,000 for {x} and $e^{z}$"
    assert fill("a Jinja {{ name }}", {}) == "a Jinja {{ name }}"
    with pytest.raises(FormulaError, match="not a number format"):
        fill("{{ p :999999999f }}", {"p": 1})


@given(st.text("p019.e+-*/^()<=, logifs\0'", max_size=30))
def test_any_text_gives_a_finite_number_or_a_formula_error(formula):
    with contextlib.suppress(FormulaError):
        assert math.isfinite(evaluate(formula, {"p": 0.2}))
