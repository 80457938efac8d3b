"""Feedback shows what a debugger would, and puts first what cost the marks."""

import pytest
from engines import exercise_files, feedback, grading

from grader.reports.repeats import without_repeats

REFERENCE = """
import matplotlib.pyplot as plt

def fill(table):
    return table["age"].fillna(0)

def flags(table):
    return (table["age"] > 50).astype(int).to_numpy()

def draw():
    plt.xlabel("Age")
    return plt.gca().get_xlabel()
"""
SUITE = """
import answer
import numpy as np
import pandas as pd

def test_fill():
    assert list(answer.fill(pd.DataFrame({"age": [1.0, 2.0, None]}))) == [1, 2, 0]

def test_flags():
    assert np.all(np.isclose(answer.flags(pd.DataFrame({"age": [20, 55, 70]})), [0, 1, 1]))

def test_draw():
    assert answer.draw() == "Age"
"""


@pytest.fixture(scope="module")
def grade_changed(tmp_path_factory):
    with grading(tmp_path_factory.mktemp("course"), exercise_files("work", REFERENCE, SUITE)) as grade:
        yield lambda old, new: grade("work", REFERENCE.replace(old, new))


def test_filling_a_column_in_place_is_named_with_the_warning_of_pandas(grade_changed):
    in_place = 'table["age"].fillna(0, inplace=True)\n    return table["age"]'
    task = grade_changed('return table["age"].fillna(0)', in_place).tasks[0]
    assert task.cause == "inplace_on_column" and "It warned: " in task.feedback


def test_a_typed_in_cut_off_shows_both_values_and_the_row(grade_changed):
    said = feedback(grade_changed("> 50", "> 60"))
    assert "it has 0, not 1" in said and "Row 1 of the input, counting from 0: age=55" in said


def test_a_label_that_is_assigned_is_named(grade_changed):
    assert grade_changed('plt.xlabel("Age")', 'plt.xlabel = "Age"').tasks[2].cause == "assigned_to_function"


def test_one_error_is_explained_once(grade_changed):
    shared = (
        "def age(table):\n    return table.agee\ndef fill(t):\n    return age(t)\ndef flags(t):\n    return age(t)\n"
    )
    first, second, _ = without_repeats(grade_changed("def draw", f"{shared}def draw").tasks)
    assert "table.agee" in first and second == "The same error as in test_fill."


def test_the_line_that_cost_the_marks_comes_before_twelve_that_did_not(grade_changed):
    plots = "".join(f"plt.plott({n})\n" for n in range(12))
    needs_a_file = 'LABEL = open("label.txt").read()\ndef draw():\n    return LABEL\n'
    result = grade_changed("def draw():\n", plots + needs_a_file)
    assert "label.txt" in result.notes[0] and "label.txt" in result.tasks[2].feedback
