"""Hidden suite: the real customers, then a bank where income matters and students really are riskier.

A task's banks share one test, which stops at the first wrong answer. A solver that stops early is then
named by what it does to the real data: on other tables, where it stops is a matter of luck.
"""

from functools import partial

import multiple_predictors
import numpy as np
import pandas as pd
import pytest
from course_checks import bare, expect
from min_max import default_columns, shrunk_fit
from reworked import FIT_ON_ALL_ROWS, coin_toss_default, real_default, reworked_default
from scipy.special import expit

from grader.testing import once

CLOSE = {"rel": 0.1, "abs": 0.005}
FEATURES = ("balance", "income", "student")


def other_bank():
    return reworked_default(14, 2000, base=-1, balance=0.9, income=-0.6, student=0.8)


def customers():
    table = {
        "student": pd.Categorical(["Yes", "No", "No", "Yes", "No", "No"]),
        "balance": [1800.0, 1800.0, 600.0, 700.0, 2100.0, 600.0],
        "income": [18_000.0, 40_000.0, 58_000.0, 12_000.0, 27_000.0, 58_000.0],
    }
    return pd.DataFrame(table)


def implied(coefficients):
    table = customers().assign(intercept=1, student=lambda people: people["student"] == "Yes")
    return expit(sum(float(bare(coefficients[name], 0)) * table[name].to_numpy() for name in table))


@once
def shrunk(bank, features=FEATURES):
    fit = shrunk_fit(default_columns(bank(), list(features)), bank()["default"] == "Yes")
    return dict.fromkeys(FEATURES, 0) | dict(zip(["intercept", *features], fit, strict=True))


def shrunk_implied(bank):
    return implied(shrunk(bank))


def shrunk_odds_ratios(bank):
    return np.exp([shrunk(bank, ("student",))["student"], shrunk(bank)["student"]])


def shrunk_comparison(bank):
    return implied(shrunk(bank, ("balance",))), shrunk_implied(bank)


@pytest.mark.task("fit_coefficients")
def test_coefficients(reference):
    for bank in [real_default, other_bank]:
        want = reference.fit_coefficients(bank())
        got = multiple_predictors.fit_coefficients(bank())
        # A gross fault reads best as coefficients. But sound fits differ on one as weak as income's, so the
        # fine comparison is of probabilities.
        expect(got, want, rel=0.5, abs=1e-5)
        what = "the probabilities it implies for six customers"
        expect(implied(got), implied(want), **CLOSE, what=what, shrunk=partial(shrunk_implied, bank))
    got = multiple_predictors.fit_coefficients(coin_toss_default())
    assert np.allclose(implied(got), 0.5, atol=0.05), FIT_ON_ALL_ROWS


@pytest.mark.task("odds_ratio")
def test_odds_ratio(reference):
    for arguments in [(0.005, 200), (-0.65, 1), (0.31, -2.5), (0.0000083, 10_000), (0.4, 0)]:
        expect(multiple_predictors.odds_ratio(*arguments), reference.odds_ratio(*arguments))


@pytest.mark.task("student_odds_ratios")
def test_student_odds_ratios(reference):
    for bank in [real_default, other_bank]:
        want = reference.student_odds_ratios(bank())
        expect(multiple_predictors.student_odds_ratios(bank()), want, rel=0.1, shrunk=partial(shrunk_odds_ratios, bank))
    got = multiple_predictors.student_odds_ratios(coin_toss_default())
    assert np.allclose(bare(got, want), 1, atol=0.1), FIT_ON_ALL_ROWS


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
        got = multiple_predictors.compare_models(bank(), customers())
        expect(got, want, **CLOSE, shrunk=partial(shrunk_comparison, bank))
    got = multiple_predictors.compare_models(coin_toss_default(), customers())
    assert np.allclose(got, 0.5, atol=0.05), FIT_ON_ALL_ROWS
