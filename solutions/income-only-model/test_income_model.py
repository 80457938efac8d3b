"""Hidden suite: the real customers, then other banks where the answers differ.

A task's banks share one test, which stops at the first wrong answer. A solver that stops early is then
named by what it does to the real data: on other tables, where it stops is a matter of luck.
"""

import income_model
import numpy as np
import pandas as pd
import pytest
from course_checks import bare, expect
from reworked import FIT_ON_ALL_ROWS, coin_toss_default, real_default, reworked_default
from scipy.special import expit

from grader.testing import once, show_curve

CLOSE = {"rel": 0.05, "abs": 0.0025}
INCOMES = (15_000, 26_500, 40_000, 50_000, 68_000)


@once
def rich_and_risky():
    """Many low incomes and a few high ones, where a probit or discriminant analysis gives another curve.

    There are enough rows for a penalty to make little difference, whichever scaler comes before it.
    """
    towns = pd.concat(reworked_default(seed, 10_000, base=-1.8, income=1.1) for seed in (2, 3))
    return pd.concat([towns.query("income < 22_000"), towns.query("income > 50_000").head(800)], ignore_index=True)


# Defaults are so rare at these two that every model predicts "No" for all, and accuracy ties.
def rare_and_led_by_income():
    return reworked_default(4, 1000, base=-3.4, income=-0.9, balance=0.15)


def rare_and_led_by_balance():
    return reworked_default(5, 1000, base=-3.4, balance=-0.9, income=0.1)


def common_and_led_by_income():
    return reworked_default(6, 400, base=-1, income=1.1, balance=0.25)


def students_are_safer():
    # Balance matters too, so a model that includes it gets other answers.
    return reworked_default(7, 1500, base=1.8, student=-2.4, balance=1)


def implied(coefficients):
    intercept, slope = map(float, bare(coefficients, (0, 0)))
    return expit(intercept + slope * np.array(INCOMES))


def show_risk(incomes, got, want):
    axes = {"xlabel": "income", "ylabel": "P(default)"}
    show_curve("Risk by income", yours=(incomes, got), expected=(incomes, want), **axes)


@pytest.mark.task("income_coefficients")
def test_coefficients(reference):
    for bank in [real_default, rich_and_risky]:
        want = reference.income_coefficients(bank())
        got = income_model.income_coefficients(bank())
        # A gross fault reads best as coefficients. But sound fits differ on a slope as weak as the real
        # one, so the fine comparison is of probabilities.
        expect(got, want, rel=0.5)
        show_risk(INCOMES, implied(got), implied(want))
        expect(implied(got), implied(want), **CLOSE, what=f"the probabilities it implies at incomes {INCOMES}")
    got = income_model.income_coefficients(coin_toss_default())
    assert np.allclose(implied(got), 0.5, atol=0.025), FIT_ON_ALL_ROWS


@pytest.mark.task("default_probabilities")
def test_probabilities(reference):
    incomes = (20_000, 26_500, 50_000, 68_000, 100_000)
    want = reference.default_probabilities(real_default(), list(incomes))
    got = income_model.default_probabilities(real_default(), list(incomes))
    show_risk(incomes, got, want)
    expect(got, want, **CLOSE)

    unsorted = pd.Series([61_250.5, 15_000, 33_000, 15_000, 47_900, 6_000])
    want = reference.default_probabilities(rich_and_risky(), unsorted.copy())
    expect(income_model.default_probabilities(rich_and_risky(), unsorted), want, **CLOSE)

    for sequence in [tuple, np.array]:
        got = income_model.default_probabilities(coin_toss_default(), sequence(INCOMES))
        assert np.allclose(got, 0.5, atol=0.025), FIT_ON_ALL_ROWS


@pytest.mark.task("stronger_predictor")
@pytest.mark.parametrize(
    "bank", [real_default, common_and_led_by_income, rare_and_led_by_income, rare_and_led_by_balance]
)
def test_stronger_predictor(reference, bank):
    expect(income_model.stronger_predictor(bank()), reference.stronger_predictor(bank()))


@pytest.mark.task("student_default_probabilities")
def test_student_probabilities(reference):
    for bank in [real_default, students_are_safer]:
        want = reference.student_default_probabilities(bank())
        expect(income_model.student_default_probabilities(bank()), want, **CLOSE)
    got = income_model.student_default_probabilities(coin_toss_default())
    assert np.allclose(bare(got, want), 0.5, atol=0.025), FIT_ON_ALL_ROWS
