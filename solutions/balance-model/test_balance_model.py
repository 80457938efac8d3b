"""Hidden suite: the real customers, then a bank where risk starts higher and climbs more slowly."""

from functools import partial

import balance_model
import numpy as np
import pytest
from course_checks import SWAPPED_LABELS, bare, expect, labels_swapped, with_pieces_joined
from min_max import shrunk_fit
from reworked import FIT_ON_ALL_ROWS, coin_toss_default, real_default, reworked_default
from scipy.special import expit

from grader.testing import drawn, once, show_curve

BALANCES = (500, 750, 1000, 1250, 1500, 1750, 2000, 2250, 2500, 3000)
PLOTTED = (250, 500, 750, 1000, 1250, 1500, 1750, 2000, 2200)


@once
def gentle_bank():
    """Those who owe nothing often default, so their rows matter."""
    data = reworked_default(13, 2000, base=-1, balance=0.9, student=-0.8)
    data.loc[data.query("balance == 0").index[::3], "default"] = "Yes"
    return data


@once
def shrunk(bank):
    return shrunk_fit(bank()[["balance"]], bank()["default"] == "Yes")


def risks(coefficients, balances):
    intercept, slope = coefficients
    return expit(intercept + slope * np.array(balances))


def show_s_curve(balances, got, want):
    axes = {"xlabel": "balance", "ylabel": "P(default)"}
    show_curve("Risk by balance", yours=(balances, got), expected=(balances, want), **axes)


@pytest.mark.task("as_column")
def test_column():
    expect(balance_model.as_column([830, 1200.5, 0, 830]), [[830], [1200.5], [0], [830]])
    expect(balance_model.as_column([64]), [[64]])


@pytest.mark.task("balance_coefficients")
def test_coefficients(reference):
    for bank in [real_default, gentle_bank]:
        want = reference.balance_coefficients(bank())
        expect(balance_model.balance_coefficients(bank()), want, rel=0.07, shrunk=partial(shrunk, bank))
    intercept, slope = bare(balance_model.balance_coefficients(coin_toss_default()), want)
    assert np.allclose(intercept + slope * np.array(BALANCES), 0, atol=0.1), FIT_ON_ALL_ROWS


@pytest.mark.task("probability_by_hand")
def test_formula(reference):
    for arguments in [(-10, 0.005, 1800), (-6.25, 0.0031, 2740.5), (1.4, -0.002, 0), (0.7, -0.002, 950)]:
        expect(balance_model.probability_by_hand(*arguments), reference.probability_by_hand(*arguments))


@pytest.mark.task("default_probabilities")
def test_probabilities(reference):
    want = reference.default_probabilities(real_default(), list(BALANCES))
    got = balance_model.default_probabilities(real_default(), list(BALANCES))
    show_s_curve(BALANCES, got, want)
    expect(got, want, rel=0.07, abs=0.004, shrunk=lambda: risks(shrunk(real_default), BALANCES))

    unsorted = (1900, 120.5, 940, 1900)
    want = reference.default_probabilities(gentle_bank(), list(unsorted))
    got = balance_model.default_probabilities(gentle_bank(), list(unsorted))
    expect(got, want, rel=0.07, abs=0.004, shrunk=lambda: risks(shrunk(gentle_bank), unsorted))

    got = balance_model.default_probabilities(coin_toss_default(), list(BALANCES))
    assert np.allclose(got, 0.5, atol=0.035), FIT_ON_ALL_ROWS


@pytest.mark.task("risk_bands")
def test_bands(reference):
    for probabilities in [(0.7, 0.1, 0.03, 0.5, 0.25), (0.0, 0.099999, 0.499999, 1.0)]:
        expect(balance_model.risk_bands(list(probabilities)), reference.risk_bands(list(probabilities)))


@pytest.mark.task("plot_s_curve")
@pytest.mark.parametrize("bank", [real_default, gentle_bank])
def test_plot(reference, bank):
    coefficients = reference.balance_coefficients(bank())
    want = risks(coefficients, PLOTTED)
    plots = drawn(balance_model.plot_s_curve(bank()))
    assert plots, "No figure was found. Draw with matplotlib, and do not close the figure."
    curves = [(plot, xy) for plot in plots for xy in with_pieces_joined(plot.lines + plot.points) if len(xy) >= 20]
    assert curves, "The figure has no curve with 20 or more points."

    def heights(xy):
        return np.interp(PLOTTED, *xy[xy[:, 0].argsort()].T)

    plot, curve = min(curves, key=lambda pair: np.abs(heights(pair[1]) - want).max())
    covered = curve[:, 0].min() <= PLOTTED[0] and curve[:, 0].max() >= PLOTTED[-1]
    assert covered, "The curve should run across all the balances in `data`, in dollars."
    # A coarse grid cuts the corners of a right curve, so draw the expected one on the same grid.
    grid = curve[:, 0]
    assert np.count_nonzero((grid >= PLOTTED[0]) & (grid <= PLOTTED[-1])) >= 5, (
        "Too few of the curve's points lie among the balances in `data` to show its shape."
    )

    def on_the_grid(fit):
        return heights(np.column_stack([grid, risks(fit, grid)]))

    want, what = on_the_grid(coefficients), f"the curve's heights at balances {PLOTTED}"
    expect(heights(curve), want, rel=0.07, abs=0.015, what=what, shrunk=lambda: on_the_grid(shrunk(bank)))
    steps = np.diff(curve[:, 0])
    joined = any(curve is line for line in plot.lines)
    assert not joined or (steps >= 0).all() or (steps <= 0).all(), (
        "The line doubles back on itself. Sort the balances before you plot, or use an evenly spaced grid."
    )
    # With twinx, the curve's own Axes borrows its x label from another.
    xlabel = next((other.xlabel for other in [plot, *plots] if other.xlabel.strip()), "")
    assert xlabel and plot.ylabel.strip(), "The curve is right, but an axis of its plot has no label."
    words = {"across": r"balance|dollar|debt|\bowe", "up": r"prob|risk|chance|likel|default|\bp\b"}
    assert not labels_swapped(xlabel, plot.ylabel, **words), SWAPPED_LABELS
