"""Each lesson runs alone, and the figures in its prose are those that its code gives."""

import re
from types import SimpleNamespace

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import pytest
from support import REPO

from grader.course.load import load_course

LESSONS = sorted((REPO / "exercises" / "lessons").glob("*.ipynb"))
NUMBER = re.compile(r"(?<![\w.])(-?\d+(?:\.(\d+))?)(%?)")

# What the prose says in words, by lesson.
CLAIMS = {
    "1": lambda run: run.answers["minutes"][1] < 60 and run.answers["late"][1] == 0,
    "2": lambda run: run.table["log_odds"].corr(run.table.index.to_series()) > 0.995,
    "3": lambda run: run.result.pvalues["site"] > 0.05 > run.alone.pvalues["site"],
    "4": lambda run: run.raw.n_iter_[0] > 3 * run.scaled[-1].n_iter_[0] and run.path.loc[1].idxmax() == "proline",
    "5": lambda run: run.recall > run.precision,
    "6": lambda run: (run.shares.idxmax(axis=1) == "cafe").all() and run.shares["cafe"].is_monotonic_increasing,
}


def unfounded(prose, evidence):
    """The figures in `prose` that are no rounding of a number in `evidence`. 0 and 1 name the classes."""
    known = [0, 1, *(float(number) for number, _, _ in NUMBER.findall(evidence))]
    missing = []
    for number, decimals, percent in NUMBER.findall(prose.replace("−", "-")):
        candidates = [*known, *(100 * value for value in known if percent)]
        if not any(abs(value - float(number)) <= 0.5001 / 10 ** len(decimals) for value in candidates):
            missing.append(number + percent)
    return missing


def test_a_wrong_figure_is_noticed():
    assert unfounded("It is 26%, −0.06 and 56, not 27% or 0.06.", "0.258 -0.061 56.2") == ["27%", "0.06"]


def test_each_unit_has_a_lesson_that_leads_to_its_exercises():
    units = load_course(REPO).units
    for number, (path, unit) in enumerate(zip(LESSONS, units, strict=True), 1):
        assert path.name.startswith(f"{number}-")
        ending = nbformat.read(path, as_version=4).cells[-1].source.partition("## Your turn")[2]
        assert re.findall(r"`([a-z-]+)`", ending.replace("`predict`", "")) == list(unit.exercises)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_and_its_figures_hold(path, capsys, monkeypatch, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    matplotlib.use("Agg")
    shown = []
    monkeypatch.setattr(plt, "show", lambda: (shown.append(plt.gcf()), plt.close()))
    monkeypatch.chdir(tmp_path)
    names, evidence = {}, []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert not cell.outputs
            exec(cell.source, names)
            evidence.append(cell.source + capsys.readouterr().out)
        else:
            prose = re.sub(r"^# Lesson \d", "", cell.source)
            # The prose reads the last two cells, or it opens the lesson.
            assert not evidence or unfounded(prose, " ".join(evidence[-2:])) == [], cell.id
    assert shown
    assert CLAIMS[path.name[0]](SimpleNamespace(**names))
