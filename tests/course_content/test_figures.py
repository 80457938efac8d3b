"""The references give the textbook's figures, and those in the prompts."""

import runpy
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer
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


@pytest.fixture(scope="module")
def balance_model(default):
    """The outcomes, and the probabilities under the textbook's coefficients."""
    log_odds = -10.6513 + 0.005499 * default["balance"].to_numpy()
    return (default["default"] == "Yes").to_numpy(dtype=int), 1 / (1 + np.exp(-log_odds))


def test_confusion_matrices_of_the_balance_model(default):
    confusion = module("solutions/confusion-metrics/confusion.py")
    assert confusion.default_table(default, 0.5).tolist() == [[9625, 42], [233, 100]]
    assert confusion.default_table(default, 0.2).tolist() == [[9404, 263], [134, 199]]


def test_newton_reaches_the_textbook_fit(default, balance_model):
    likelihood = module("solutions/likelihood-from-scratch/likelihood.py")
    X, y = np.column_stack([np.ones(len(default)), default["balance"]]), balance_model[0]
    weights = np.zeros(2)
    for _ in range(10):
        weights = likelihood.newton_step(X, y, weights)
    assert weights == approx([-10.6513, 0.005499], rel=1e-4)
    assert likelihood.mean_log_loss(y, likelihood.predict(X, weights)) == approx(0.0798, abs=5e-5)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_cancer_data_converges_only_when_scaled():
    scaling = module("solutions/scaling-and-regularisation/scaling.py")
    X, y = load_breast_cancer(as_frame=True, return_X_y=True)
    assert not scaling.converges(X, y, 100)
    assert scaling.converges(scaling.standardise(X, X), y, 100)


def test_the_seventy_thirty_split(default):
    holdout = module("solutions/holdout-and-cross-validation/holdout.py")
    train, test = holdout.split_customers(default, 0.3, 42)
    scores = [
        holdout.holdout_score(train, test, ["balance"]),
        holdout.holdout_score(train, test, ["balance", "income", "student"]),
        holdout.baseline_accuracy(train, test),
    ]
    assert scores == approx([0.9727, 0.9733, 0.9687], abs=5e-5)
    confusion = module("solutions/confusion-metrics/confusion.py")
    assert confusion.summary_metrics(2895, 11, 69, 25)["accuracy"] == approx(scores[1])


def test_equal_aucs_hide_unequal_precision(default, balance_model):
    curves = module("solutions/roc-and-precision-recall/curves.py")
    assert curves.curve_areas(*balance_model) == approx((0.948, 0.515), abs=5e-4)
    assert curves.curve_areas(balance_model[0], -default["income"])[0] == approx(0.533, abs=5e-4)
    tumours = load_breast_cancer(as_frame=True).frame
    scores = curves.malignant_probabilities(tumours, tumours, ["mean radius", "mean texture"])
    assert curves.curve_areas(1 - tumours["target"], scores) == approx((0.95, 0.94), abs=0.005)


def test_the_costs_in_the_prompt(balance_model):
    imbalance = module("solutions/imbalance-and-thresholds/imbalance.py")
    costs = [imbalance.total_cost(*balance_model, threshold, 100, 1000) for threshold in (0.5, 0.2)]
    assert costs == [237_200, 160_300]


def test_class_weights_inflate_the_probabilities(default):
    ordinary, balanced = module("solutions/calibration/reliability.py").mean_probabilities(default)
    assert ordinary == approx(333 / 10_000, rel=1e-3)
    assert balanced > 5 * ordinary


def test_the_renewal_model_beats_its_baseline():
    history = module("exercises/subscription-renewal/renewal_data.py").load_history()
    renewal = module("solutions/subscription-renewal/renewal.py")
    report = renewal.holdout_report(history.head(1400), history.tail(600))
    assert report["accuracy"] > report["baseline"] + 0.05


def test_both_vaccination_models_beat_the_baseline():
    country_data = module("exercises/vaccination-coverage/country_data.py")
    vaccination = module("solutions/vaccination-coverage/vaccination.py")
    test = country_data.simulate(seed=2, rows=1000)
    high = vaccination.label_high(test, 80).mean()
    accuracies = vaccination.compare_models(country_data.load_countries(), test, 80)
    assert min(accuracies.values()) > max(high, 1 - high) + 0.05
