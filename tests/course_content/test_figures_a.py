"""The references up to multiple predictors, and Weekly's, give the textbook's figures and the prompts'."""

import runpy
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from support import REPO

LAGS = ["Lag1", "Lag2", "Lag3", "Lag4", "Lag5"]


def module(path):
    return SimpleNamespace(**runpy.run_path(str(REPO / path)))


@pytest.fixture(scope="module")
def default():
    return module("exercises/course_data.py").load_default()


@pytest.fixture(scope="module")
def weeks():
    return module("exercises/course_data.py").load_weekly()


@pytest.fixture(scope="module")
def weekly():
    return module("solutions/weekly-direction/weekly.py")


def test_odds():
    odds = module("solutions/odds-conversions/odds.py")
    ps = [0.1, 0.2, 0.5, 0.8, 0.9]
    assert [odds.probability_to_odds(p) for p in ps] == approx([0.111, 0.25, 1, 4, 9], abs=5e-4)
    assert [odds.probability_to_log_odds(p) for p in ps] == approx([-2.2, -1.39, 0, 1.39, 2.2], abs=5e-3)
    assert [odds.probability_to_odds(p) for p in [0.3, 0.75]] == approx([3 / 7, 3])
    assert odds.odds_to_probability(1 / 4) == approx(0.2)
    assert [odds.scale_odds(p, 2) for p in [0.1, 0.4, 0.8]] == approx([0.182, 0.571, 0.889], abs=5e-4)


def test_the_straight_line(default):
    line = module("solutions/why-not-linear/straight_line.py")
    predictions = line.line_predictions(default, default["balance"].tolist())
    assert line.count_impossible(predictions) == (3123, 0)
    assert min(predictions) == approx(-0.0752, abs=5e-5)
    assert line.cutoff_shift([500, 1000, 1500, 2000], [0, 0, 1, 1], 10_000) == approx(361.1, abs=0.05)


def test_the_sigmoid_reproduces_the_balance_model():
    steps = module("solutions/sigmoid-and-thresholds/sigmoid.py")
    probabilities = steps.sigmoid(steps.linear_scores([[1000], [2000]], -10.6513, [0.005499]))
    assert probabilities == approx([0.0058, 0.5858], abs=1e-4)
    assert steps.decision_boundary(-10.6513, 0.005499, 0.5) == approx(1937, abs=0.5)


def test_class_balance_and_means(default):
    prepare = module("solutions/prepare-default-data/prepare_default.py")
    assert prepare.make_features(default).shape == (10_000, 3)
    assert prepare.make_target(default).sum() == 333
    assert prepare.class_shares(default) == approx({"No": 0.9667, "Yes": 0.0333})
    assert prepare.means_by_outcome(default, "balance") == approx((804, 1748), abs=0.5)
    assert prepare.means_by_outcome(default, "income") == approx((33_566, 32_089), abs=0.5)


def test_the_balance_model(default):
    model = module("solutions/balance-model/balance_model.py")
    assert model.balance_coefficients(default) == approx((-10.6513, 0.005499), rel=1e-4)
    probabilities = model.default_probabilities(default, [500, 1000, 1500, 2000, 2500, 3000])
    assert probabilities == approx([0.0004, 0.0058, 0.0829, 0.5858, 0.9567, 0.9971], abs=5e-5)


def test_the_income_and_student_models(default):
    model = module("solutions/income-only-model/income_model.py")
    assert model.income_coefficients(default) == approx((-3.09415, -8.3526e-06), rel=1e-5)
    probabilities = model.default_probabilities(default, [20_000, 50_000, 100_000])
    assert probabilities == approx([0.03693, 0.02898, 0.01928], abs=5e-6)
    assert model.stronger_predictor(default) == "balance"
    assert model.student_default_probabilities(default) == approx((0.0292, 0.0431), abs=5e-5)


def test_three_predictors(default):
    model = module("solutions/multiple-predictors/multiple_predictors.py")
    textbook = {"intercept": -10.8690, "balance": 0.005737, "income": 3.03e-06, "student": -0.6468}
    assert model.fit_coefficients(default) == approx(textbook, rel=2e-3)
    assert np.log(model.student_odds_ratios(default)) == approx([0.4049, -0.6468], abs=1e-3)
    assert model.odds_ratio(0.7, 1) == approx(2.01, abs=5e-3)


def counts(weekly, train, test, features):
    predicted = ["Up" if p >= 0.5 else "Down" for p in weekly.up_probabilities(train, test, features)]
    return weekly.confusion_counts(test["Direction"], predicted)


def test_all_the_weeks(weekly, weeks):
    assert weekly.up_share(weeks) == approx(605 / 1089)
    assert counts(weekly, weeks, weeks, [*LAGS, "Volume"]) == {"tn": 54, "fp": 430, "fn": 48, "tp": 557}
    next_week = pd.DataFrame([[-0.5, 0.2, -0.1, 0, 0]], columns=LAGS)
    assert weekly.up_probabilities(weeks, next_week, LAGS) == approx([0.5656], abs=1e-4)


def test_the_years_after_2008(weekly, weeks):
    train, test = weekly.split_by_year(weeks, 2008)
    assert (len(train), len(test)) == (985, 104)
    assert counts(weekly, train, test, ["Lag2"]) == {"tn": 9, "fp": 34, "fn": 5, "tp": 56}
    assert weekly.holdout_accuracy(weeks, ["Lag2"], 2008) == 0.625
    assert weekly.up_share(test) == approx(0.5865, abs=5e-5)
    at_zero, at_one = weekly.up_probabilities(train, pd.DataFrame({"Lag2": [0, 1]}), ["Lag2"])
    intercept = np.log(at_zero / (1 - at_zero))
    assert (intercept, np.log(at_one / (1 - at_one)) - intercept) == approx((0.20326, 0.05810), abs=2e-4)
