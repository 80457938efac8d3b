"""Each code exercise has a debrief, whose calls run and whose figures are the reference's."""

import re
import runpy
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import binom
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from support import REPO

from grader.course.load import load_course

COURSE = load_course(REPO)
SIX = ["Lag1", "Lag2", "Lag3", "Lag4", "Lag5", "Volume"]


def module(path):
    return SimpleNamespace(**runpy.run_path(str(REPO / path)))


DATA = module("exercises/course_data.py")
BANK, WEEKS = DATA.load_default(), DATA.load_weekly()
DEFAULTED = (BANK["default"] == "Yes").to_numpy(dtype=int)
RISKS = expit(-10.65133 + 0.00549892 * BANK["balance"].to_numpy())


def shown(form, *values):
    return [format(value, form).replace("-", "−") for value in values]


def why_not_linear(own):
    intercept, slope = own.line_coefficients(BANK)
    below, _ = own.count_impossible(own.line_predictions(BANK, BANK["balance"]))
    return shown(",.0f", -intercept / slope, below, (0.5 - intercept) / slope, BANK["balance"].max())


def odds_conversions(own):
    return shown(".0f", *(100 * (own.scale_odds(p, 2) - p) for p in (0.1, 0.4, 0.8)))


def sigmoid_and_thresholds(own):
    return shown(".2g", own.decision_boundary(-2, 0.8, 0.5), own.decision_boundary(-2, 0.8, 0.2))


def prepare_default_data(own):
    spread = BANK.loc[DEFAULTED == 0, ["balance", "income"]].std()
    return shown(",.0f", *spread) + shown(".2%", own.class_shares(BANK)["No"])


def balance_model(own):
    intercept, slope = own.balance_coefficients(BANK)
    risks = own.default_probabilities(BANK, [1000, 1500, 2000])
    return shown(",.0f", *(logit([0.1, 0.5]) - intercept) / slope) + shown(".1%", *risks)


def income_only_model(own):
    return shown(".1%", *own.default_probabilities(BANK, [20_000, 100_000])) + shown(",.0f", BANK["income"].max())


def multiple_predictors(own):
    factor = own.odds_ratio(own.fit_coefficients(BANK)["balance"], own.extra_balance(BANK))
    return shown(".2f", *own.student_odds_ratios(BANK)) + shown(".1f", factor)


def reading_a_summary(own):
    fit = own.fit_direction(WEEKS, SIX)
    assert own.significant_features(WEEKS, SIX, 0.05) == ["Lag2"]
    assert own.significant_features(WEEKS, SIX, 0.05 / 6) == []
    row = shown(".3f", fit.params["Lag2"], fit.bse["Lag2"], fit.pvalues["Lag2"])
    return row + shown(".2f", fit.llr_pvalue, np.exp(fit.params["Lag2"])) + shown(".0%", 1 - 0.95**6)


def likelihood_from_scratch(own):
    X, newton = np.column_stack([np.ones(len(BANK)), BANK["balance"] / 1000]), [np.zeros(2)]
    for _ in range(7):
        newton.append(own.newton_step(X, DEFAULTED, newton[-1]))
    descent = [own.gradient_descent(X, DEFAULTED, 5, steps) for steps in (100, 1000)]
    return shown(".2f", *np.ravel([*descent, newton[4], newton[7]]))


def scaling_and_regularisation(own):
    return shown(".1f", *own.slope_path(np.array([0, 1, 2, 4, 5, 6]), np.repeat([0, 1], 3), [0.1, 1, 10, 100, 1000]))


def holdout_and_cross_validation(own):
    scores, baseline = own.cross_validated_scores(BANK, ["balance"], 5), own.baseline_accuracy(BANK, BANK)
    assert (scores > 1 - DEFAULTED.reshape(5, -1).mean(axis=1)).all()
    return shown(".1%", np.mean(scores), baseline) + shown(".0%", (np.mean(scores) - baseline) / (1 - baseline))


def confusion_metrics(own):
    return shown("d", *own.default_table(BANK, 0.5).ravel(), *own.default_table(BANK, 0.2)[:, 1])


def roc_and_precision_recall(own):
    tumours = load_breast_cancer(as_frame=True).frame
    clinic = own.malignant_probabilities(tumours, tumours, ["mean radius", "mean texture"])
    figures = []
    for actual, scores in [(1 - tumours["target"].to_numpy(), clinic), (DEFAULTED, RISKS)]:
        cut = [np.quantile(scores[actual == 1], 0.2, method="lower")]
        figures += [actual.mean(), *own.curve_areas(actual, scores), *own.roc_points(actual, scores, cut)[0]]
        figures += own.precision_recall_points(actual, scores, cut)[0]
    return shown(".2f", *figures)


def imbalance_and_thresholds(own):
    costs = [own.total_cost(DEFAULTED, RISKS, cut, 100, 1000) for cut in (0.5, 0.2, 0.1, 0.08, 0.05)]
    assert own.cheapest_threshold(DEFAULTED, RISKS, np.arange(1, 100) / 100, 100, 1000) == 0.08
    return shown(",.0f", *costs) + shown(".0%", 1 - costs[3] / costs[0])


def calibration(own):
    X = BANK[["balance"]]
    weighted = LogisticRegression(class_weight="balanced").fit(X, DEFAULTED).predict_proba(X)[:, 1]
    scores = shown(".3f", own.brier_score(DEFAULTED, RISKS)) + shown(".1f", own.brier_score(DEFAULTED, weighted))
    return scores + shown(",.0f", round(weighted.sum(), -2))


def weekly_direction(own):
    train, test = own.split_by_year(WEEKS, 2008)
    said = np.where(np.array(own.up_probabilities(train, test, ["Lag2"])) >= 0.5, "Up", "Down")
    counts = own.confusion_counts(test["Direction"], said)
    downs, coin = counts["tn"] + counts["fn"], binom.sf(counts["tn"] - 1, counts["tn"] + counts["fn"], 0.5)
    return shown("d", counts["tp"] + counts["tn"], downs) + shown(".0%", coin) + shown(".3f", own.up_share(test))


def subscription_renewal(own):
    firm = module("exercises/subscription-renewal/renewal_data.py")
    current = firm.load_current()
    risks = own.leaving_probabilities(firm.load_history(), current)
    gains = pd.Series(risks * 0.25 * current["annual_fee"].to_numpy() - 30, current["customer_id"])
    best, riskiest = own.choose_calls(current, risks, 0.25, 30, 40), own.rank_customers(current, risks)[:40]
    counts = len({*best} & {*riskiest}), (gains[riskiest] < 0).sum(), (gains > 0).sum()
    return shown(",.0f", round(gains[best].sum(), -1), round(gains[riskiest].sum(), -1), *counts)


def vaccination_coverage(own):
    world = module("exercises/vaccination-coverage/country_data.py")
    countries, further = world.load_countries(), world.simulate(seed=3, rows=600)
    ratios = own.odds_ratios(countries, 80, {"spending": 5, "literacy": 10, "rural": 10})
    scores = own.compare_models(countries, further, 80)
    return shown(".2f", *ratios.values(), *scores.values(), own.label_high(further, 80).mean())


@pytest.mark.parametrize("id", [exercise.id for exercise in COURSE.exercises if exercise.file.endswith(".py")])
def test_a_debrief(id):
    exercise = COURSE.exercise(id)
    text = (exercise.secret_folder / "debrief.md").read_text(encoding="utf-8")
    own = module(exercise.reference)
    calls = re.findall(r"^\{\{ (.+) \}\}$", text, re.MULTILINE)
    assert len(calls) == text.count("{{")
    for call in calls:
        assert call.partition("(")[0] in [task.id for task in exercise.tasks]
        assert eval(call, {**vars(own), "Default": BANK, "Weekly": WEEKS}) is not None
    stated = set(re.findall(r"−?\d+(?:[.,]\d+)*%?", text))
    assert set(globals()[id.replace("-", "_")](own)) - stated == set()
