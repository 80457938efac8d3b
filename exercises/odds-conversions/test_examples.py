"""Public checks: a few examples of each task."""

import math

import odds
import pytest

from grader.testing import expect


@pytest.mark.task("probability_to_odds")
def test_probability_to_odds():
    expect(odds.probability_to_odds(0.2), 0.25)
    expect(odds.probability_to_odds(0.3), 3 / 7)


@pytest.mark.task("odds_to_probability")
def test_odds_to_probability():
    expect(odds.odds_to_probability(3), 0.75)
    expect(odds.odds_to_probability(0.5), 1 / 3)


@pytest.mark.task("probability_to_log_odds")
def test_probability_to_log_odds():
    expect(odds.probability_to_log_odds(0.2), -1.38629436)
    expect(odds.probability_to_log_odds(0.9), 2.19722458)


@pytest.mark.task("log_odds_to_probability")
def test_log_odds_to_probability():
    expect(odds.log_odds_to_probability(2), 0.88079708)
    expect(odds.log_odds_to_probability(0), 0.5)


@pytest.mark.task("scale_odds")
def test_scale_odds():
    expect(odds.scale_odds(0.2, 2), 1 / 3)
    expect(odds.scale_odds(0.9, 0.5), 9 / 11)


@pytest.mark.task("edge_cases")
def test_ends_of_the_scales():
    expect(odds.probability_to_odds(1), math.inf)
    expect(odds.odds_to_probability(math.inf), 1)
    expect(odds.probability_to_log_odds(0), -math.inf)
    expect(odds.log_odds_to_probability(-1000), 0)
    expect(odds.log_odds_to_probability(1000), 1)
    expect(odds.scale_odds(1, 2), 1)


@pytest.mark.task("edge_cases")
def test_impossible_input():
    with pytest.raises(ValueError):
        odds.probability_to_odds(20)
    with pytest.raises(ValueError):
        odds.odds_to_probability(-2)
    with pytest.raises(ValueError):
        odds.scale_odds(20, 2)
