"""A cause is given where there is evidence for it, and nowhere else. The students are made up."""

import json

import msgspec
import pytest
from support import grader, write

from grader.result import Result

REFERENCE = """
def share(a, b):
    return a / (a + b)

def flags(labels):
    return [int(label == "Yes") for label in labels]

def square(x):
    return x**2
"""
SUITE = """
import math
import pytest
import work

@pytest.mark.task("share")
def test_share():
    for a, b in [(2, 2), (1, 3), (7, 4)]:
        assert math.isclose(work.share(a, b), a / (a + b))

@pytest.mark.task("flags")
def test_flags():
    assert work.flags(["No"] * 9 + ["Yes"]) == [0] * 9 + [1]

@pytest.mark.task("square")
def test_square():
    assert abs(work.square(3) - 9) < 1e-6
"""
SHARE, FLAGS, SQUARE = "def share(a, b):\n    ", "def flags(labels):\n    ", "def square(x):\n    "
# The answer, its cause, and the cause that shows while the assignment is open.
CASES = {
    "percent": (SHARE + "return 100 * a / (a + b)", "percent_for_fraction", ""),
    "percent_once": (SHARE + "return 12.5 * (a + b)", "", ""),
    "hundredfold": (SQUARE + "return 100 * x * x", "extra_step", ""),
    "complement": (SHARE + "return b / (a + b)", "one_minus", ""),
    "brackets": (SHARE + "return a / a + b", "missing_brackets", ""),
    "mistake": (SQUARE + "return x + x", "mistake", "mistake"),
    "like_the_mistake_once": (SQUARE + "return x * (x - 1)", "extra_step", ""),
    "caret": (SQUARE + "return x ^ 2", "caret_for_power", ""),
    "global": ("n = 5\n" + SQUARE + "return n * n", "global_for_argument", ""),
    "case": (FLAGS + "print('looking')\n    return [int(one == 'yes') for one in labels]", "wrong_case", ""),
    "loop": (FLAGS + "for one in labels:\n        return int(one == 'Yes')", "return_in_loop", ""),
    "prints": (SQUARE + "print(x * x)", "printed_not_returned", "printed_not_returned"),
    "none": (FLAGS + "return labels.sort()", "returns_none", ""),
    "import": (SQUARE + "return math.pow(x, 2)", "missing_import", "missing_import"),
    "misspelt": ("def sqare(x):\n    return x * x", "misspelt_name", "misspelt_name"),
    "pasted": (SQUARE + "return x − 1", "pasted_character", "pasted_character"),
    "stub": (f"{SQUARE}return x * x\n{SQUARE}raise NotImplementedError", "stub_below_answer", "stub_below_answer"),
    "chooses_its_error": (SQUARE + "raise NameError(f\"name 'n{x}' is not defined\")", "", ""),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("causes")
    tasks = ", ".join(f"{{id: {id}, points: 1}}" for id in ("share", "flags", "square"))
    text_cell = {"cell_type": "markdown", "source": SQUARE + "return x * x", "metadata": {}}
    files = {
        "exercises/work/exercise.yaml": f"title: Work\nfile: work.py\ntasks: [{tasks}]",
        "exercises/work/work.py": "\n".join(f"{start}raise NotImplementedError" for start in (SHARE, FLAGS, SQUARE)),
        "solutions/work/work.py": REFERENCE,
        "solutions/work/test_work.py": SUITE,
        "solutions/work/mistakes/doubles.py": f'"""This doubles."""\n{SQUARE}return 2 * x',
        "class/text_cell/work.ipynb": json.dumps({"nbformat": 4, "cells": [text_cell]}),
    }
    write(root, files | {f"class/{name}/work.py": case[0] for name, case in CASES.items()})
    grader("grade", root / "class", "--course", root, "--out", root / "out")
    found = msgspec.json.decode((root / "out/results.json").read_bytes(), type=list[Result])
    return {result.student: result for result in found}


def task_of(result, source=""):
    return result.tasks[0 if SHARE in source else 1 if FLAGS in source else 2]


@pytest.mark.parametrize("name", CASES)
def test_cause(results, name):
    source, cause, open_cause = CASES[name]
    task, while_open = (task_of(result, source) for result in (results[name], results[name].while_open(True, ())))
    assert (task.score, task.cause, while_open.cause) == (0, cause, open_cause), task.feedback
    assert bool(while_open.feedback) == bool(open_cause)


def test_shows_the_input_row_and_the_prints(results):
    feedback = task_of(results["case"], FLAGS).feedback
    assert "Row 9 of the input, counting from 0: 'Yes'" in feedback and "It printed:\n  looking" in feedback


def test_a_tolerance_names_both_values(results):
    assert "square(3) gave 900, expected 9" in task_of(results["hundredfold"]).feedback


def test_answer_in_a_text_cell(results):
    assert task_of(results["text_cell"]).cause == "answer_in_text_cell"
