"""Hidden suite. Only `edge_cases` touches the ends of a scale, so a plain formula earns every other task."""

import math

import odds
import pytest

from grader.testing import expect

# Round values come first, as they make the clearest feedback.
PROBABILITIES = [0.2, 0.75, 0.5, 0.0137, 0.3819, 0.6243, 0.9991, 0.00000004, 0.999998, 3e-11]


@pytest.mark.task("probability_to_odds")
def test_probability_to_odds(reference):
    for p in PROBABILITIES:
        expect(odds.probability_to_odds(p), reference.probability_to_odds(p))


@pytest.mark.task("odds_to_probability")
def test_odds_to_probability(reference):
    for value in [4, 0.25, 1, 0.0173, 0.8311, 2.649, 1234.5, 0.00006]:
        expect(odds.odds_to_probability(value), reference.odds_to_probability(value))


@pytest.mark.task("probability_to_log_odds")
def test_probability_to_log_odds(reference):
    for p in PROBABILITIES:
        expect(odds.probability_to_log_odds(p), reference.probability_to_log_odds(p), abs=1e-9)


@pytest.mark.task("log_odds_to_probability")
def test_log_odds_to_probability(reference):
    for z in [2, -1.5, 0, 0.437, -0.291, 5.83, -7.62, 11.4, -12.7, -22.5]:
        expect(odds.log_odds_to_probability(z), reference.log_odds_to_probability(z))


@pytest.mark.task("scale_odds")
@pytest.mark.parametrize(
    "cases",
    # Wrong formulas agree near the middle. Each test stops at its first failure, so three of them tell those apart.
    [[(0.4, 2), (0.8, 3)], [(0.0213, 17.5), (0.6, 0.5)], [(0.9412, 0.083), (0.37, 1)]],
    ids=["middling", "rare", "likely"],
)
def test_scale_odds(reference, cases):
    for p, factor in cases:
        expect(odds.scale_odds(p, factor), reference.scale_odds(p, factor))


@pytest.mark.task("edge_cases")
def test_certain_and_impossible_events():
    for zero, one in [(0.0, 1.0), (0, 1)]:
        expect(odds.probability_to_odds(one), math.inf)
        expect(odds.probability_to_odds(zero), 0)
        expect(odds.probability_to_log_odds(one), math.inf)
        expect(odds.probability_to_log_odds(zero), -math.inf)
        expect(odds.odds_to_probability(zero), 0)
        expect(odds.scale_odds(one, 0.5), 1)
        expect(odds.scale_odds(zero, 3), 0)
    expect(odds.odds_to_probability(math.inf), 1)


@pytest.mark.task("edge_cases")
def test_huge_log_odds():
    for z in [1000, 712.5, math.inf]:
        expect(odds.log_odds_to_probability(-z), 0)
        expect(odds.log_odds_to_probability(z), 1)


@pytest.mark.task("edge_cases")
def test_impossible_probabilities():
    for p in [1.5, -0.2, 1.0001, -0.0001, 30]:
        with pytest.raises(ValueError):
            odds.probability_to_odds(p)
        with pytest.raises(ValueError):
            odds.probability_to_log_odds(p)
        with pytest.raises(ValueError):
            odds.scale_odds(p, 2)
        with pytest.raises(ValueError):
            odds.scale_odds(p, 1)


@pytest.mark.task("edge_cases")
def test_negative_odds():
    for value in [-3, -1, -0.0001]:
        with pytest.raises(ValueError):
            odds.odds_to_probability(value)
