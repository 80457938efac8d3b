"""Hidden suite: the real customers, then a bank where income matters and students really are riskier.

A task's banks share one test, which stops at the first wrong answer. A solver that stops early is then
named by what it does to the real data: on other tables, where it stops is a matter of luck.
"""

import multiple_predictors
import numpy as np
import pandas as pd
import pytest
from reworked import FIT_ON_ALL_ROWS, coin_toss_default, real_default, reworked_default
from scipy.special import expit

from grader.testing import expect

CLOSE = {"rel": 0.1, "abs": 0.005}


def other_bank():
    return reworked_default(14, 2000, base=-1, balance=0.9, income=-0.6, student=0.8)


def customers():
    table = {
        "student": pd.Categorical(["Yes", "No", "No", "Yes", "No"]),
        "balance": [1800.0, 1800.0, 600.0, 700.0, 2100.0],
        "income": [18_000.0, 40_000.0, 58_000.0, 12_000.0, 27_000.0],
    }
    return pd.DataFrame(table)


def implied(coefficients):
    table = customers().assign(intercept=1, student=lambda people: people["student"] == "Yes")
    return expit(sum(float(coefficients[name]) * table[name].to_numpy() for name in table))


@pytest.mark.task("fit_coefficients")
def test_coefficients(reference):
    for bank in [real_default, other_bank]:
        want = reference.fit_coefficients(bank())
        got = multiple_predictors.fit_coefficients(bank())
        # A gross fault reads best as coefficients. But sound fits differ on one as weak as income's, so the
        # fine comparison is of probabilities.
        expect(got, want, rel=0.5, abs=1e-5)
        expect(implied(got), implied(want), **CLOSE, what="the probabilities it implies for five customers")
    got = multiple_predictors.fit_coefficients(coin_toss_default())
    assert np.allclose(implied(got), 0.5, atol=0.05), FIT_ON_ALL_ROWS


@pytest.mark.task("odds_ratio")
def test_odds_ratio(reference):
    for arguments in [(0.005, 200), (-0.65, 1), (0.31, -2.5), (0.0000083, 10_000)]:
        expect(multiple_predictors.odds_ratio(*arguments), reference.odds_ratio(*arguments))


@pytest.mark.task("student_odds_ratios")
def test_student_odds_ratios(reference):
    for bank in [real_default, other_bank]:
        expect(multiple_predictors.student_odds_ratios(bank()), reference.student_odds_ratios(bank()), rel=0.1)
    got = multiple_predictors.student_odds_ratios(coin_toss_default())
    assert np.allclose(got, 1, atol=0.1), FIT_ON_ALL_ROWS


@pytest.mark.task("extra_balance")
def test_extra_balance(reference):
    def students_owe_less():
        data = other_bank()
        return data.assign(balance=data["balance"].mask(data["student"] == "Yes", data["balance"] / 2))

    for bank in [real_default, students_owe_less]:
        expect(multiple_predictors.extra_balance(bank()), reference.extra_balance(bank()), rel=5e-4)


@pytest.mark.task("compare_models")
def test_two_models(reference):
    for bank in [real_default, other_bank]:
        want = reference.compare_models(bank(), customers())
        expect(multiple_predictors.compare_models(bank(), customers()), want, **CLOSE)
    got = multiple_predictors.compare_models(coin_toss_default(), customers())
    assert np.allclose(got, 0.5, atol=0.05), FIT_ON_ALL_ROWS
