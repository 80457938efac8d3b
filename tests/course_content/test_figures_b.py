"""The references from the confusion matrix onwards give the textbook's figures and those in the prompts."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from support import REPO


def module(path):
    return SimpleNamespace(**runpy.run_path(str(REPO / path)))


@pytest.fixture(scope="module")
def default():
    return module("exercises/course_data.py").load_default()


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
    assert weights == pytest.approx([-10.6513, 0.005499], rel=1e-4)
    assert likelihood.mean_log_loss(y, likelihood.predict(X, weights)) == pytest.approx(0.0798, abs=5e-5)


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
    assert scores == pytest.approx([0.9727, 0.9733, 0.9687], abs=5e-5)
    confusion = module("solutions/confusion-metrics/confusion.py")
    assert confusion.summary_metrics(2895, 11, 69, 25)["accuracy"] == pytest.approx(scores[1])


def test_equal_aucs_hide_unequal_precision(default, balance_model):
    curves = module("solutions/roc-and-precision-recall/curves.py")
    assert curves.curve_areas(*balance_model) == pytest.approx((0.948, 0.515), abs=5e-4)
    assert curves.curve_areas(balance_model[0], -default["income"])[0] == pytest.approx(0.533, abs=5e-4)
    tumours = load_breast_cancer(as_frame=True).frame
    scores = curves.malignant_probabilities(tumours, tumours, ["mean radius", "mean texture"])
    assert curves.curve_areas(1 - tumours["target"], scores) == pytest.approx((0.95, 0.94), abs=0.005)


def test_the_costs_in_the_prompt(balance_model):
    imbalance = module("solutions/imbalance-and-thresholds/imbalance.py")
    costs = [imbalance.total_cost(*balance_model, threshold, 100, 1000) for threshold in (0.5, 0.2)]
    assert costs == [237_200, 160_300]


def test_class_weights_inflate_the_probabilities(default):
    ordinary, balanced = module("solutions/calibration/reliability.py").mean_probabilities(default)
    assert ordinary == pytest.approx(333 / 10_000, rel=1e-3)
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
