"""Public checks for the vaccination project."""

import pandas as pd
import pytest
import vaccination
from country_data import load_countries, simulate
from course_checks import expect

from grader.testing import once

countries = once(load_countries)


def three_new_countries():
    figures = {"spending": [4.0, 12.0, 45.0], "literacy": [55.0, 75.0, 99.0], "rural": [70.0, 45.0, 5.0]}
    return pd.DataFrame({"country": ["Country A", "Country B", "Country C"], **figures})


@pytest.mark.task("label_high")
def test_below_at_and_above_the_cutoff():
    expect(vaccination.label_high(countries().head(3).assign(coverage=[79, 80, 95]), 80), [0, 1, 1])


@pytest.mark.task("high_probabilities")
def test_probabilities_for_three_new_countries():
    got = vaccination.high_probabilities(countries(), three_new_countries(), 80)
    expect(got, [0.074, 0.649, 1], abs=0.04, shrunk=lambda: [0.262, 0.619, 0.982])


@pytest.mark.task("high_probabilities")
def test_the_data_passed_in_is_used():
    opposite = countries()
    opposite["coverage"] = 100 - opposite["coverage"]
    got = vaccination.high_probabilities(opposite, three_new_countries(), 21)
    expect(got, [0.926, 0.351, 0], abs=0.04, shrunk=lambda: [0.738, 0.381, 0.018])


@pytest.mark.task("odds_ratios")
def test_more_spending_and_fewer_rural_people():
    got = vaccination.odds_ratios(countries(), 80, {"rural": -10, "spending": 3})
    expect(got, {"rural": 1.368, "spending": 1.545}, rel=0.05, shrunk=lambda: {"rural": 1.189, "spending": 1.211})


@pytest.mark.task("predicted_coverage")
def test_coverage_of_three_new_countries():
    expect(vaccination.predicted_coverage(countries(), three_new_countries()), [62.134, 79.236, 100], abs=0.01)


@pytest.mark.task("compare_models")
def test_both_models_on_further_countries():
    got = vaccination.compare_models(countries(), simulate(seed=3, rows=600), 85)
    expect(got, {"logistic": 0.708, "linear": 0.687}, abs=0.02, shrunk=lambda: {"logistic": 0.713, "linear": 0.687})
