"""Public checks: the real data, and changed copies of it whose answers you can work out."""

import numpy as np
import pandas as pd
import pytest
import weekly
from course_checks import expect
from course_data import load_weekly

from grader.testing import once

weeks = once(load_weekly)


@pytest.mark.task("up_share")
def test_up_share():
    expect(weekly.up_share(weeks()), 605 / 1089, abs=1e-4)


@pytest.mark.task("up_share")
def test_up_share_of_the_first_five_weeks():
    assert weekly.up_share(weeks().head(5)) == pytest.approx(0.6), (
        "Three of the first five weeks went Up, so their share is 0.6. Check that the function uses its "
        "`data` argument, rather than a table from elsewhere in your file."
    )


@pytest.mark.task("split_by_year")
@pytest.mark.parametrize(("year", "rows"), [(2008, [985, 104]), (1990, [47, 1042])])
def test_split(year, rows):
    train, test = weekly.split_by_year(weeks(), year)
    expect([len(train), len(test)], rows, what="the numbers of rows in train and test")
    expect([train["Year"].max(), test["Year"].min()], [year, year + 1], what="the years that meet at the split")


@pytest.mark.task("up_probabilities")
def test_weeks_to_come():
    new = pd.DataFrame({"Lag2": [0.0, 5.0, -5.0]})
    got = weekly.up_probabilities(weeks().head(985), new, ["Lag2"])
    expect(got, [0.5506, 0.6210, 0.4782], abs=0.01, shrunk=lambda: [0.5513, 0.5921, 0.5098])


@pytest.mark.task("up_probabilities")
def test_a_market_where_lag2_is_reversed():
    train = weeks().head(985)
    train["Lag2"] = -train["Lag2"]
    new = pd.DataFrame({"Lag2": [5.0, -5.0]})
    expect(weekly.up_probabilities(train, new, ["Lag2"]), [0.4782, 0.6210], abs=0.01, shrunk=lambda: [0.5098, 0.5921])


@pytest.mark.task("confusion_counts")
def test_counts():
    actual = ["Up", "Up", "Up", "Down", "Down", "Down", "Up"]
    predicted = ["Up", "Up", "Down", "Up", "Up", "Down", "Up"]
    expect(weekly.confusion_counts(actual, predicted), {"tp": 3, "fp": 2, "fn": 1, "tn": 1})


@pytest.mark.task("confusion_counts")
def test_always_up_on_the_last_two_years():
    actual = weeks()["Direction"].tail(104)  # its index starts at 985, not at 0
    expect(weekly.confusion_counts(actual, np.full(104, "Up")), {"tp": 61, "fp": 43, "fn": 0, "tn": 0})


@pytest.mark.task("holdout_accuracy")
def test_accuracy():
    expect(weekly.holdout_accuracy(weeks(), ["Lag2"], 2008), 0.625, abs=0.02, shrunk=lambda: 62 / 104)


@pytest.mark.task("holdout_accuracy")
def test_accuracy_with_six_features():
    features = ["Lag1", "Lag2", "Lag3", "Lag4", "Lag5", "Volume"]
    expect(weekly.holdout_accuracy(weeks(), features, 2008), 48 / 104, abs=0.02, shrunk=lambda: 53 / 104)
