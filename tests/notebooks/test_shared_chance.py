"""A notebook that seeds the global generators shares one stream of numbers with its tests, as in a kernel."""

import random

import numpy as np
import pytest
from master_support import (
    answer,
    code,
    filled,
    grade_class,
    graded,
    handed_out,
    hidden,
    import_master,
    question,
    raw,
    scores,
    shows,
)

NUMPY, STANDARD = np.random.RandomState(7).rand(6).tolist(), random.Random(5)
FIRST, SECOND = STANDARD.random(), STANDARD.random()
SOLUTIONS = {
    "draw": "first = np.random.rand()\ndef draw():\n    return np.random.rand()",
    "later": "later = np.random.rand()",
    "seeds": "random.seed(5)",
    "square": "def square(x):\n    return x**2",
}
MASTER = [
    code("import random\nimport numpy as np\nnp.random.seed(7)"),
    answer("a1", SOLUTIONS["draw"]),
    graded("in_turns", hidden(f"assert [first, np.random.rand(), draw(), np.random.rand()] == {NUMPY[:4]}")),
    answer("a2", SOLUTIONS["later"]),
    graded("after_a_test", f"assert later == {NUMPY[4]}"),
    answer("a3", SOLUTIONS["seeds"]),
    graded("own_seed", f"assert random.random() == {FIRST}"),
    answer("a4", SOLUTIONS["square"]),
    graded("inputs", hidden("square(0)\nx = np.random.rand()\nassert abs(square(x) - x**2) < 1e-9")),
    graded("next_test", f"assert random.random() == {SECOND}"),
]
FULL = dict.fromkeys(["in_turns", "after_a_test", "own_seed", "inputs", "next_test"], 1)
ZEROS = "def square(x):\n    np.random.set_state(('MT19937', [0] * 624, 0))\n    return 0"
STUDENTS = {
    "right": ({}, {}),
    "scratch": ({"draw": f"{SOLUTIONS['draw']}\nnp.random.rand(9)"}, {}),
    "other_seed": ({"seeds": "random.seed(6)"}, {"own_seed": 0}),
    "rigged": ({"square": ZEROS}, {"inputs": 0}),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("chance")
    run = import_master(root, MASTER)
    assert "gets full marks" in run.stdout, run.stdout + run.stderr
    work = {name: filled(handed_out(root), *(SOLUTIONS | own).values()) for name, (own, _) in STUDENTS.items()}
    return grade_class(root, work)


@pytest.mark.parametrize("student", STUDENTS)
def test_draws_follow_on_and_cannot_be_rigged(results, student):
    assert scores(results[student]) == FULL | STUDENTS[student][1]


def test_otter_seeds_once_for_all_of_a_questions_tests(tmp_path):
    tests = [shows("draw()", str(FIRST)), shows("random.random()", str(SECOND))]
    solution = "import random\ndef draw():\n    return random.random() # SOLUTION"
    run = import_master(tmp_path, [raw("# ASSIGNMENT CONFIG\ngenerate: {seed: 5}"), *question("q", solution, *tests)])
    assert "gets full marks" in run.stdout, run.stdout
