"""Public checks: the real data, and a copy of it in which every week appears four times."""

import inference
import pandas as pd
import pytest
from course_checks import expect
from course_data import load_weekly

from grader.testing import once

weeks = once(load_weekly)
CLOSE = {"rel": 0.01, "abs": 0.0005}


def four_times():
    return pd.concat([weeks()] * 4, ignore_index=True)


@pytest.mark.task("standard_errors")
def test_four_times_the_rows_halve_the_errors():
    expect(inference.standard_errors(weeks(), ["Lag1", "Lag2"]), {"Lag1": 0.02622, "Lag2": 0.02655}, **CLOSE)
    expect(inference.standard_errors(four_times(), ["Lag1", "Lag2"]), {"Lag1": 0.01311, "Lag2": 0.01327}, **CLOSE)


@pytest.mark.task("p_value")
def test_p_values():
    expect(inference.p_value(0.3, 0.2), 0.13361, **CLOSE)
    expect(inference.p_value(-1.96, 1), 0.05, **CLOSE)


@pytest.mark.task("odds_ratio_interval")
@pytest.mark.parametrize(("level", "interval"), [(0.95, (0.9138, 1.0127)), (0.5, (0.9451, 0.9792))])
def test_intervals(level, interval):
    expect(inference.odds_ratio_interval(weeks(), ["Lag1", "Lag2"], "Lag1", level), interval, **CLOSE)


@pytest.mark.task("significant_features")
def test_significant_features():
    expect(inference.significant_features(weeks(), ["Lag1", "Lag3"], 0.05), [])
    expect(inference.significant_features(four_times(), ["Lag1", "Lag3"], 0.05), ["Lag1"])
