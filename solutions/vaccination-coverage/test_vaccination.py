"""Hidden suite for the vaccination project."""

import numpy as np
import pandas as pd
import pytest
import vaccination
from country_data import load_countries, simulate
from course_checks import expect
from min_max import shrunk_fit, shrunk_risks

from grader.testing import once

FEATURES = ["spending", "literacy", "rural"]


def in_tens(data):
    """Coverage as a rough survey reports it, so that many countries sit exactly on the cutoff."""
    return data.assign(coverage=data["coverage"].round(-1))


@once
def countries(world):
    if world == "ours":
        return load_countries()
    data = simulate(41, 600, base=0.1, per_dollar=0.04, per_literacy=-0.03, per_rural=0.035)
    # Tied to spending, so that a fit which leaves a feature out gives other odds ratios.
    data["literacy"] = (data["literacy"] - data["spending"]).clip(lower=5)
    return in_tens(data)


@once
def new_countries():
    """Ordinary countries, and two so extreme that a straight line leaves 0..100."""
    new = simulate(42, 14).drop(columns="coverage").iloc[2:].copy()
    new.iloc[:2, 1:] = [[60.0, 99.0, 95.0], [0.5, 99.0, 0.0]]
    return new


@once
def holdout(world):
    if world == "ours":
        # Poorer than the training countries, which a scaler that is fitted again on them would hide from the model.
        return countries(world), simulate(43, 1200).query("spending < 10").reset_index(drop=True)
    # The test countries behave otherwise, so a model that has seen them scores far higher.
    test = in_tens(simulate(45, 800, base=2.4, per_rural=0.04))
    return in_tens(simulate(44, 600, base=2.2, per_dollar=0.12)), test


def shrunk_highs(train, new, cutoff):
    return shrunk_risks(train[FEATURES], train["coverage"] >= cutoff, new[FEATURES])


def shrunk_odds_ratios(data, cutoff, steps):
    slopes = dict(zip(FEATURES, shrunk_fit(data[FEATURES], data["coverage"] >= cutoff)[1:], strict=True))
    return {feature: np.exp(slopes[feature] * step) for feature, step in steps.items()}


def shrunk_accuracy(train, test, cutoff):
    return {"logistic": np.mean((shrunk_highs(train, test, cutoff) >= 0.5) == (test["coverage"] >= cutoff))}


@pytest.mark.task("label_high")
@pytest.mark.parametrize(("row", "more"), [(0, 0), (7, 0), (7, 0.5)])
def test_labels(reference, row, more):
    data = countries("ours").iloc[40:60].astype({"coverage": float})
    cutoff = int(data["coverage"].iloc[row]) + more
    data.loc[[49, 54], "coverage"] = cutoff - 0.25, cutoff + 0.25
    expect(vaccination.label_high(data.copy(), cutoff), reference.label_high(data, cutoff))


@pytest.mark.task("high_probabilities")
@pytest.mark.parametrize(("world", "cutoff"), [("ours", 85), ("another", 60)])
def test_probabilities(reference, world, cutoff):
    got = vaccination.high_probabilities(countries(world), new_countries(), cutoff)
    want = reference.high_probabilities(countries(world), new_countries(), cutoff)
    expect(got, want, abs=0.04, shrunk=lambda: shrunk_highs(countries(world), new_countries(), cutoff))


@pytest.mark.task("odds_ratios")
@pytest.mark.parametrize(
    ("world", "cutoff", "steps"),
    [
        ("ours", 85, {"spending": 4, "literacy": 10, "rural": -10}),
        ("another", 60, {"rural": 8, "spending": -10}),
    ],
)
def test_odds_ratios(reference, world, cutoff, steps):
    got = vaccination.odds_ratios(countries(world), cutoff, dict(steps))
    want = reference.odds_ratios(countries(world), cutoff, steps)
    expect(got, want, rel=0.05, shrunk=lambda: shrunk_odds_ratios(countries(world), cutoff, steps))


@pytest.mark.task("predicted_coverage")
@pytest.mark.parametrize("world", ["ours", "another"])
def test_predicted_coverage(reference, world):
    got = vaccination.predicted_coverage(countries(world), new_countries())
    expect(got, reference.predicted_coverage(countries(world), new_countries()), abs=0.01)


@pytest.mark.task("compare_models")
@pytest.mark.parametrize(("world", "cutoff"), [("ours", 80), ("another", 90)])
def test_comparison(reference, world, cutoff):
    train, test = holdout(world)
    if world == "another":
        # The close calls all go the model's way, so that any threshold but 0.5 loses accuracy.
        lead = reference.high_probabilities(train, test, cutoff) - 0.5
        close = (abs(lead) > 0.015) & (abs(lead) < 0.05)
        test.loc[close, "coverage"] = np.where(lead[close] > 0, 100, 50)
        test = pd.concat([test, test[close]], ignore_index=True)
    got = vaccination.compare_models(train.copy(), test.copy(), cutoff)
    want = reference.compare_models(train, test, cutoff)
    expect(got, want, abs=0.02, shrunk=lambda: want | shrunk_accuracy(train, test, cutoff))
