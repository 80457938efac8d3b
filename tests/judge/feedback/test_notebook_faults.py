"""Faults in a notebook's cells, whose answers are variables. The students are made up."""

import pytest
from master_support import answer, code, filled, grade_class, graded, handed_out, hidden, import_master

GIVEN = """import numpy as np
import pandas as pd
farms = pd.DataFrame({"crop": list("abab"), "tonnes": [3.2, 5.7, 1.9, 8.3], "acres": [11, 23, 7, 29]})
hours = 1.37
"""
MASTER = [
    code(GIVEN),
    answer("a1", "yields = farms.tonnes / farms.acres\nbig = farms.query('acres > 10 and crop == \"b\"')"),
    graded("tables", hidden("assert np.isclose(yields.sum(), 1.096370)\nassert big.shape == (2, 3)")),
    answer("a2", "best = yields.max()"),
    graded("best", hidden("assert round(best, 4) == 0.2909")),
    answer("a3", "minutes = 60 * hours\nspeed = 42.195 / hours"),
    graded("units", hidden("assert np.isclose(minutes, 82.2)\nassert np.isclose(speed, 30.79927)")),
    answer("a4", "means = np.random.default_rng(0).integers(1, 7, (400, 5)).mean(axis=1)"),
    graded(
        "dice", hidden("assert len(means) == 400\nassert 3.3 < np.mean(means) < 3.7\nassert 0.6 < np.std(means) < 1")
    ),
]
ANSWERS = """yields = farms["tonnes"] / farms["acres"]
wide = farms[farms["acres"] > 10]
big = wide[wide["crop"] != "a"]
---
best = 0
for one in yields:
    if one > best:
        best = one
---
minutes = hours * 60
speed = 42195 / 1000 / hours
---
means = []
for trial in range(400):
    rolls = np.random.randint(1, 7, 5)
    means.append(rolls.mean())"""
ROLL = "rolls = np.random.randint(1, 7, 5)\n"
# What is right, what stands in its place, the cause, and words of the first failed task's feedback.
CASES = [
    ('] / farms["acres"]', '] * farms["acres"]', "wrong_operator", "yields.sum() is 420.3, expected 1.09637."),
    ('!= "a"', '== "a"', "one_of_two", "big.shape is (1, 3), expected (2, 3)."),
    ("hours * 60", "hours", "missing_step", "cell 7, line 1"),
    ("42195 / 1000", "42195 / 100", "wrong_factor", "constant factor"),
    ("randint(1, 7", "randint(1, 6", "end_left_out", "expected a value between 3.3 and 3.7."),
    (f"for trial in range(400):\n    {ROLL}", f"{ROLL}for trial in range(400):\n", "stale_in_loop", "drawn once"),
    ("    means.append", "means.append", "append_after_loop", "len(means) is 1, expected 400."),
]


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    import_master(root := tmp_path_factory.mktemp("cells"), MASTER)
    answers = [ANSWERS.replace(*case[:2]) for case in CASES] + [ANSWERS]
    work = {f"s{n}": filled(handed_out(root), *one.split("\n---\n")) for n, one in enumerate(answers)}
    results = grade_class(root, work)
    return {
        name: [task for task in tasks[""]["tasks"] if task["status"] != "passed"] for name, tasks in results.items()
    }


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case[2] for case in CASES])
def test_cause(failed, number):
    task, (_, _, cause, words) = failed[f"s{number}"][0], CASES[number]
    assert task.get("cause", "") == cause and words in task["feedback"], task["feedback"]


def test_a_question_that_rests_on_a_wrong_variable_says_so(failed):
    assert "It uses `yields`, which fails its own checks." in failed["s0"][1]["feedback"]
    assert failed[f"s{len(CASES)}"] == []


def test_no_line_is_blamed_where_another_number_would_do_as_well(failed):
    assert "line" not in failed["s3"][0]["feedback"]
