"""Hidden suite. An unpenalised fit has one answer, so tolerances are tight."""

import inference
import pytest
from course_checks import expect
from reworked import real_weekly, reworked_weekly

from grader.testing import once

CLOSE = {"rel": 0.01, "abs": 0.0005}
SIX = ("Lag1", "Lag2", "Lag3", "Lag4", "Lag5", "Volume")


@once
def short_history():
    """Strong effects and few weeks, so that intervals are wide. Unlike the real data, it starts with an Up.

    Lag2 is largely a copy of Lag4, so a fit on one feature at a time gives other answers. Lag3 is in
    hundredths, so its coefficient is tiny though it matters.
    """
    data = reworked_weekly(5, base=0.9, Lag4=-1.3, Lag3=0.9, Lag1=0.35).iloc[400:700]
    data = data.loc[(data["Direction"] == "Up").idxmax() :].reset_index(drop=True)
    return data.assign(Lag2=data["Lag4"] + data["Lag2"] / 2, Lag3=100 * data["Lag3"])


def even_market():
    """It rises as often as it falls, so its intercept is not significant."""
    return reworked_weekly(6, base=0, Lag1=0.5, Lag2=-0.5)


@pytest.mark.task("standard_errors")
@pytest.mark.parametrize(
    ("market", "features"),
    [(real_weekly, SIX), (short_history, ("Lag4", "Volume", "Lag2")), (short_history, ("Lag1",))],
)
def test_standard_errors(reference, market, features):
    want = reference.standard_errors(market(), list(features))
    expect(inference.standard_errors(market(), list(features)), want, **CLOSE)


@pytest.mark.task("p_value")
@pytest.mark.parametrize("row", [(0.5, 0.4), (-0.0413, 0.0264), (7.1, 2.9), (-0.002, 0.011), (0, 0.3)], ids=str)
def test_p_value(reference, row):
    expect(inference.p_value(*row), reference.p_value(*row), **CLOSE)


@pytest.mark.task("odds_ratio_interval")
@pytest.mark.parametrize(
    ("market", "features", "feature", "level"),
    [
        (real_weekly, SIX, "Lag2", 0.95),
        (short_history, ("Lag4", "Lag2"), "Lag4", 0.8),
        (short_history, ("Lag3", "Lag4", "Volume"), "Volume", 0.995),
    ],
    ids=["real", "narrow", "wide"],
)
def test_interval(reference, market, features, feature, level):
    want = reference.odds_ratio_interval(market(), list(features), feature, level)
    expect(inference.odds_ratio_interval(market(), list(features), feature, level), want, **CLOSE)


@pytest.mark.task("significant_features")
@pytest.mark.parametrize(
    ("market", "features", "alpha"),
    [
        (real_weekly, SIX, 0.05),
        (real_weekly, SIX, 0.01),
        (real_weekly, SIX, 0.2),
        (short_history, SIX[::-1], 0.05),
        (even_market, ("Lag1", "Lag5", "Lag2"), 0.01),
    ],
    ids=["real", "strict", "lenient", "other_market", "first_and_last"],
)
def test_significant_features(reference, market, features, alpha):
    want = reference.significant_features(market(), list(features), alpha)
    expect(inference.significant_features(market(), list(features), alpha), want)
