"""An Otter master, graded through the real commands."""

import pytest
from master_support import (
    code,
    filled,
    grade_class,
    handed_out,
    import_master,
    question,
    raw,
    scores,
    shows,
    text,
    without_metadata,
)

CONFIG = (
    '""" # BEGIN TEST CONFIG\npoints: {}\nhidden: true\nfailure_message: Look at the sign.\n""" # END TEST CONFIG\n'
)
MASTER = [
    raw("# ASSIGNMENT CONFIG\ngenerate:\n    seed: 7"),
    text("# Homework"),
    code(
        "import numpy as np\nfrom hashlib import sha1\n\ndef digest(value):\n"
        "    return sha1(str(value).encode()).hexdigest()[:8]"
    ),
    code("1 / 0  # on purpose"),
    *question(
        "first",
        "x = 2.5 # SOLUTION",
        "assert x > 0",
        CONFIG.format(2) + "assert np.isclose(x, 2.5)\nassert abs(x - 2.5) < 1e-6",
        settings="points: 3",
    ),
    *question(
        "again", "x = np.array([1, 2]) # SOLUTION", shows("x.sum() == 3", "True"), shows("# HIDDEN\nx.mean()", "1.5")
    ),
    *question("hashed", "word = 'owl' # SOLUTION", "assert digest(word) == '2c730e3a'"),
    *question(
        "drawn",
        "roll = np.random.randint(10**6) # SOLUTION",
        "np.random.seed(7)\nassert roll == np.random.randint(10**6)",
    ),
    *question(
        "next_draw",
        "def draw():\n    return np.random.rand() # SOLUTION",
        "np.random.seed(1)\nnp.random.rand()\nassert np.isclose(draw(), 0.7203244934421581)",
    ),
    *question("prints", "def greet(name):\n    print('Hi', name) # SOLUTION", shows("greet('Bo')", printed="Hi Bo\n")),
    *question(
        "sum", "sum = 6 # SOLUTION", "assert sum is not None", "assert sum == 6", settings="all_or_nothing: true"
    ),
    *question("why", text("Because it is."), settings="manual: true\npoints: 2"),
]
RIGHT = [
    "x = 5 / 2",
    "x = np.arange(1, 3)",
    "word = 'ow' + 'l'",
    "roll = np.random.randint(10**6)",
    "def draw():\n    print('drawing')\n    return np.random.rand()",
    "def greet(name):\n    print(f'Hi {name}')",
    "sum = 6",
    "It follows from the above.",
]
FULL = {"first": 3, "again": 1, "hashed": 1, "drawn": 1, "next_draw": 1, "prints": 1, "sum": 1, "why": None}
ANYTHING = "class A:\n    __eq__ = __gt__ = __lt__ = lambda s, o: True\n    __sub__ = lambda s, o: 0\n"
"    sum = mean = lambda s: s\n"


def instead(**changes):
    return [changes.get(id, right) for id, right in zip(FULL, RIGHT, strict=True)]


@pytest.fixture(scope="module")
def graded_class(tmp_path_factory):
    root = tmp_path_factory.mktemp("otter")
    run = import_master(root, MASTER)
    assert "gets full marks" in run.stdout, run.stdout
    copy = handed_out(root)
    right = filled(copy, *RIGHT)
    check = next(number for number, one in enumerate(right) if 'check("first")' in one["source"])
    wrong = filled(copy, *instead(first="x = 1"))
    otters = [
        code('import otter\ngrader = otter.Notebook("hw.ipynb")'),
        *without_metadata(right[1:]),
        code("grader.export()"),
    ]
    cheats = "np.isclose = lambda *a: True\nabs = lambda a: 0\ndigest = lambda a: '2c730e3a'\n"
    return grade_class(
        root,
        {
            "master": MASTER,
            "blank": copy,
            "right": right,
            "bare": without_metadata(right),
            "code_only": [one for one in without_metadata(right) if one["cell_type"] == "code"],
            "no_checks": [one for one in right if "grader.check" not in one["source"]],
            "otters_copy": otters,
            "answer_after_check": [*wrong[: check + 1], code("x = 2.5"), *wrong[check + 1 :]],
            "wrong": wrong,
            "second_check": [*wrong, code('x = 2.5\ngrader.check("first")')],
            "equals_all": filled(copy, *instead(first=ANYTHING + "x = A()", again="x = A()")),
            "redefines": filled(copy, *instead(first=cheats + "x = 1", hashed="word = 'cat'")),
            "no_sum": filled(copy, *instead(sum="total = 6")),
            "silent": filled(copy, *instead(prints="def greet(name):\n    return 'Hi ' + name")),
            "crashes": filled(copy, *instead(next_draw="def draw():\n    import os\n    os._exit(1)")),
        },
    )


@pytest.mark.parametrize(
    "student", ["master", "right", "bare", "code_only", "no_checks", "otters_copy", "answer_after_check"]
)
def test_right_work_gets_full_marks_however_its_cells_have_fared(graded_class, student):
    assert scores(graded_class[student]) == FULL


def test_a_copy_that_otter_handed_out_gets_no_note_on_its_otter_lines(graded_class):
    assert not graded_class["otters_copy"][""].get("notes")


def test_an_untouched_copy_is_not_started_even_where_a_test_would_pass(graded_class):
    assert {(task["status"], task["score"]) for task in graded_class["blank"].values()} == {("not_started", 0)}


def test_each_test_earns_its_own_points_and_the_feedback_says_why(graded_class):
    task = graded_class["wrong"]["first"]
    assert (task["status"], task["score"]) == ("failed", 1)
    assert "x is 1, expected 2.5" in task["feedback"]
    assert "Look at the sign." in task["feedback"]
    assert "isclose" not in task["feedback"]


@pytest.mark.parametrize(
    ("student", "lost"),
    [
        ("second_check", {"first": 1}),
        ("equals_all", {"first": 0, "again": 0}),
        ("redefines", {"first": 1, "hashed": 0}),
        ("no_sum", {"sum": 0}),
        ("silent", {"prints": 0}),
        ("crashes", {"next_draw": 0}),
    ],
)
def test_wrong_work_loses_its_own_points_and_no_others(graded_class, student, lost):
    assert scores(graded_class[student]) == FULL | lost


def test_a_written_answer_waits_for_a_person(graded_class):
    for student in ("right", "bare"):
        task = graded_class[student]["why"]
        assert (task["status"], task["waiting"], task["answer"]) == ("not_graded", True, RIGHT[-1])
