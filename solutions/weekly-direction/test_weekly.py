"""Hidden suite: the real market, then others where a look at the test years or a typed-in number shows."""

import numpy as np
import pandas as pd
import pytest
import weekly
from course_checks import expect
from min_max import shrunk_risks
from reworked import real_weekly, reworked_weekly

from grader.testing import once, show_grid

SIX_FEATURES = ("Lag1", "Lag2", "Lag3", "Lag4", "Lag5", "Volume")


@once
def mostly_down():
    """Fewer years too, so that no row count of the real data carries over. Unlike that, it starts with an Up."""
    data = reworked_weekly(1, base=-0.7, Lag4=0.9, Lag2=-0.5).iloc[130:900]
    return data.loc[(data["Direction"] == "Up").idxmax() :].reset_index(drop=True)


def only_falls():
    return real_weekly().query("Direction == 'Down'").head(3).reset_index(drop=True)


def reverses_after_2001():
    return reworked_weekly(3, Lag1=-0.5, Lag3=0.7, reverse_after=2001)


def learnt_in_1991():
    """The few weeks of 1990 point the wrong way, so a fit that leaves 1991 out fails."""
    return reworked_weekly(3, base=0, Lag5=1.2, reverse_after=1990).iloc[27:307].reset_index(drop=True)


def reverses_in_2010():
    """Scoring 2009 along with 2010 lifts the accuracy."""
    return reworked_weekly(2, Lag1=1, reverse_after=2009)


@once
def rises_after_1995():
    """Later returns are all gains, which a scaler that is fitted again on them would hide from the model.

    The pattern reverses too, so a fit that has seen them scores far higher.
    The training years start with an Up and the later ones with a Down, for labels that are numbered as they appear.
    """
    data = reworked_weekly(4, base=0, Lag3=1.5, Lag1=-1.5, reverse_after=1995)
    train, test = split(data, 1995)
    test = test[test["Lag3"] > 0.5]
    firsts = (train["Direction"] == "Up").idxmax(), (test["Direction"] == "Down").idxmax()
    return pd.concat([train.loc[firsts[0] :], test.loc[firsts[1] :]], ignore_index=True)


def shrunk_ups(train, new, features):
    return shrunk_risks(train[list(features)], train["Direction"] == "Up", new[list(features)])


@once
def shrunk_later_ups(market, features, year):
    return shrunk_ups(*split(market(), year), features)


@once
def shrunk_accuracy(market, features, year):
    _, test = split(market(), year)
    return np.mean((shrunk_later_ups(market, features, year) >= 0.5) == (test["Direction"] == "Up"))


def split(data, year):
    return data[data["Year"] <= year], data[data["Year"] > year]


def labels(seed, up):
    return np.where(np.random.default_rng(seed).random(104) < up, "Up", "Down")


@pytest.mark.task("up_share")
@pytest.mark.parametrize("market", [real_weekly, mostly_down, only_falls])
def test_up_share(reference, market):
    expect(weekly.up_share(market()), reference.up_share(market()), abs=1e-4)


@pytest.mark.task("split_by_year")
@pytest.mark.parametrize(("market", "year"), [(real_weekly, 2008), (mostly_down, 1997)])
def test_split(market, year):
    want = split(market(), year)
    got = weekly.split_by_year(market(), year)
    assert all(isinstance(part, pd.DataFrame) for part in got), "Return two DataFrames: (train, test)."
    years = [set(part.get("Year", [])) for part in got]
    assert years[0].isdisjoint(years[1]), "Some years have weeks in both parts. Choose the rows by their year."
    expect([len(part) for part in got], [len(part) for part in want], what="the numbers of rows")
    for name, part, wanted in zip(["train", "test"], got, want, strict=True):
        # A column of the student's own, such as a 0/1 target, does no harm.
        expect(part.filter(wanted.columns), wanted, what=f"the {name} table")


@pytest.mark.task("up_probabilities")
@pytest.mark.parametrize(
    ("market", "features", "year"),
    [
        (real_weekly, SIX_FEATURES, 2008),
        (reverses_after_2001, ("Lag3", "Lag1"), 2001),
    ],
    ids=["six_features", "reversal"],
)
def test_probabilities_of_later_years(reference, market, features, year):
    want = reference.up_probabilities(*split(market(), year), list(features))
    got = weekly.up_probabilities(*split(market(), year), list(features))
    expect(got, want, abs=0.01, shrunk=lambda: shrunk_later_ups(market, features, year))


@pytest.mark.task("up_probabilities")
def test_probabilities_of_weeks_to_come(reference):
    def arguments():
        new = real_weekly().drop(columns=["Today", "Direction"]).iloc[[1000, 12, 700, 333, 1080, 45]]
        return mostly_down(), new, ["Lag4", "Lag2"]

    want = reference.up_probabilities(*arguments())
    expect(weekly.up_probabilities(*arguments()), want, abs=0.01, shrunk=once(lambda: shrunk_ups(*arguments())))


@pytest.mark.task("confusion_counts")
@pytest.mark.parametrize(
    "arguments",
    [
        lambda: (["Up"] * 7 + ["Down"] * 3, ["Up"] * 4 + ["Down"] * 3 + ["Up", "Up", "Down"]),
        lambda: (real_weekly()["Direction"].tail(104), labels(1, up=0.7)),
        lambda: (labels(2, up=0.4), pd.Series(labels(3, up=0.3))),
        lambda: (real_weekly()["Direction"].tail(104), pd.Series(labels(4, up=0.6))),
        lambda: (list(labels(5, up=0.5)), real_weekly()["Direction"].tail(104)),
        lambda: (("Down", "Up", "Up", "Down", "Up"), ("Up",) * 5),
        lambda: (["Up", "Down", "Down"], ["Down"] * 3),
    ],
    ids=["lists", "test_years", "array_and_series", "two_indexes", "list_and_series", "always_up", "always_down"],
)
def test_counts(reference, arguments):
    want = reference.confusion_counts(*arguments())
    got = weekly.confusion_counts(*arguments())
    if isinstance(got, dict):
        yours, expected = ([[c.get("tn"), c.get("fp")], [c.get("fn"), c.get("tp")]] for c in (got, want))
        sides = {"rows": ["went Down", "went Up"], "columns": ["said Down", "said Up"]}
        show_grid("Confusion matrix", yours=yours, expected=expected, **sides)
    expect(got, want)


@pytest.mark.task("holdout_accuracy")
@pytest.mark.parametrize(
    ("market", "features", "year"),
    [
        (real_weekly, ("Lag2",), 2008),
        (rises_after_1995, ("Lag3", "Lag1"), 1995),
        (learnt_in_1991, ("Lag5",), 1991),
        (reverses_in_2010, ("Lag1",), 2009),
    ],
    ids=["real", "reversal", "last_training_year", "first_test_year"],
)
def test_accuracy(reference, market, features, year):
    want = reference.holdout_accuracy(market(), list(features), year)
    got = weekly.holdout_accuracy(market(), list(features), year)
    expect(got, want, abs=0.02, shrunk=lambda: shrunk_accuracy(market, features, year))
