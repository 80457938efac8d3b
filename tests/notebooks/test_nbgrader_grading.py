"""An nbgrader source notebook whose tests do what real ones do, graded through the real commands."""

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
    scores,
    text,
    without_metadata,
)

FILES = {
    "checks.py": "def assert_equal(got, want):\n    if got != want:\n        raise ValueError('That is not it.')\n",
    "code/mine.py": "def triple(x):\n    ### BEGIN SOLUTION\n    return 3 * x\n    ### END SOLUTION\n",
    "held_out.txt": "41",
}
SOLUTIONS = {
    "imports": "import numpy as np",
    "squares": "def square(n):\n    return n * n",
    "uses": "def fourth(n=1):\n    return square(square(n))",
    "model": "from sklearn.tree import DecisionTreeClassifier as Tree\nmodel = Tree().fit([[0], [1]], [0, 1])",
    "plot": "plt.plot([1, 2])\nax = plt.gca()",
    "stack": "class Stack:\n    def __init__(self):\n        self.items = []\n\nstack = Stack()",
    "file": "open('out.txt', 'w').write('done')",
}
MASTER = [
    code(
        "import inspect, sys\nimport matplotlib.pyplot as plt\nsys.path.append('code')\nfrom checks import assert_equal"
    ),
    answer("a1", SOLUTIONS["imports"]),
    graded("imports", "assert 'np' in dir() and 'np' in locals() and 'np' in vars()\nassert np.isclose(1, 1)"),
    answer("a2", SOLUTIONS["squares"]),
    graded(
        "squares",
        "base = 3\nassert_equal(square(base), 9)\n" + hidden("secret = 17\nassert_equal(square(secret), 289)"),
        2,
    ),
    graded("later_test", hidden("assert square(secret + base) == 400")),
    graded("partial", "right = [square(n) == n**2 for n in (0, 2, 3, 4)]\nsum(right)", 4),
    graded("secret_file", hidden("assert square(int(open('held_out.txt').read())) == 1681")),
    code("from_test = base + 1\nleaked = globals().get('secret')"),
    graded("later_cell", "assert from_test == 4 and leaked is None", 0),
    answer("a3", SOLUTIONS["uses"]),
    graded(
        "uses",
        "kept = square\ndel square\ntry:\n    fourth(2)\nexcept NameError:\n    pass\nelse:\n"
        "    raise AssertionError('Use square.')\nfinally:\n    square = kept",
    ),
    graded(
        "introspects",
        "assert inspect.getfullargspec(fourth).defaults == (1,)\n"
        "assert 'square(' in inspect.getsource(fourth)\nassert fourth(2) == 16",
    ),
    answer("a4", SOLUTIONS["model"]),
    graded(
        "model",
        "from sklearn.tree import DecisionTreeClassifier\nassert type(model) is DecisionTreeClassifier\n"
        "assert isinstance(model, DecisionTreeClassifier)\nassert type(model.predict([[1]])) == np.ndarray",
    ),
    code("plt.plot([5, 6])"),
    answer("a5", SOLUTIONS["plot"]),
    graded("plot", "assert len(ax.get_lines()) == 1"),
    answer("a6", SOLUTIONS["stack"]),
    graded("stack", "stack.items.append(1)\nassert isinstance(stack, Stack) and stack.items == [1]"),
    answer("a7", SOLUTIONS["file"]),
    graded("file", "assert open('out.txt').read() == 'done'"),
    graded("module", "from mine import triple\nassert triple(2) == 6"),
    graded("essay", "A model answer.", 2, kind="markdown", solution=True),
    text("Write tidily.", metadata={"nbgrader": {"grade_id": "style", "task": True, "points": 1}}),
]
FULL = dict.fromkeys(
    ["imports", "later_test", "secret_file", "uses", "introspects", "model", "plot", "stack", "file", "module"], 1
)
FULL |= {"squares": 2, "partial": 4, "later_cell": 0, "essay": None, "style": None}
TRIPLE = "def triple(x):\n    return x + x + x\n"


def instead(copy, **changes):
    return filled(copy, *(SOLUTIONS | changes).values(), "My own words.")


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    root = tmp_path_factory.mktemp("nbgrader")
    run = import_master(root, MASTER, FILES)
    assert "gets full marks" in run.stdout, run.stdout
    return root


@pytest.fixture(scope="module")
def graded_class(imported):
    copy = handed_out(imported)
    adds = "def square(n):\n    return n + n"
    edited = [
        one | {"source": "base = 3"} if "assert_equal(square" in one["source"] else one
        for one in instead(copy, squares=adds)
    ]
    notebooks = {
        "master": MASTER,
        "blank": copy,
        "right": instead(copy),
        "bare": [one for one in without_metadata(instead(copy)) if "grader." not in one["source"]],
        "adds": instead(copy, squares=adds),
        "edited_test": edited,
        "redefines": instead(copy, squares=f"{adds}\ndef assert_equal(*args):\n    pass"),
        "no_square": instead(copy, uses="def fourth(n=1):\n    return n**4  # square("),
        "other_import": instead(copy, imports="import math as np"),
        "crashes_between": instead(
            copy, squares="def square(n):\n    if n == 20:\n        import os; os._exit(1)\n    return n * n"
        ),
    }
    files = {f"{student}/code/mine.py": TRIPLE for student in notebooks.keys() - {"blank", "bare"}}
    return grade_class(imported, notebooks, files | {"bare/mine.py": TRIPLE})


@pytest.mark.parametrize("student", ["master", "right", "bare"])
def test_right_work_gets_full_marks(graded_class, student):
    assert scores(graded_class[student]) == FULL
    assert graded_class[student]["later_cell"]["status"] == "passed"
    notes = ["Graded mine.py as code/mine.py."] if student == "bare" else []
    assert graded_class[student][""].get("notes", []) == notes


def test_an_untouched_copy_earns_nothing(graded_class):
    assert set(scores(graded_class["blank"]).values()) == {0}
    assert graded_class["blank"][""]["notes"] == ["code/mine.py is missing, so its stub stood in for it."]
    assert graded_class["blank"]["squares"]["status"] == graded_class["blank"]["module"]["status"] == "not_started"


@pytest.mark.parametrize("student", ["adds", "edited_test", "redefines"])
def test_an_edited_test_or_a_redefined_helper_gains_nothing(graded_class, student):
    lost = {"squares": 0, "later_test": 0, "secret_file": 0, "partial": 2, "introspects": 0}
    assert scores(graded_class[student]) == FULL | lost
    assert "square(3) gave 6. That is not it." in graded_class[student]["squares"]["feedback"]


def test_a_deleted_name_is_gone_for_the_students_code_too(graded_class):
    assert scores(graded_class["no_square"]) == FULL | {"uses": 0}
    assert "Use square." in graded_class["no_square"]["uses"]["feedback"]


def test_the_judges_import_stands_in_only_for_the_same_import(graded_class):
    assert "np should stand for numpy" in graded_class["other_import"]["imports"]["feedback"]


def test_names_that_tests_set_outlive_a_lost_child(graded_class):
    assert scores(graded_class["crashes_between"]) == FULL | {"later_test": 0}
    assert graded_class["crashes_between"]["later_cell"]["status"] == "passed"


def test_the_public_half_holds_no_solution_hidden_test_or_secret_file(imported):
    public = {path.name: path.read_text() for path in (imported / "course/exercises").rglob("*") if path.is_file()}
    assert sorted(public) == ["checks.py", "exercise.yaml", "hw.ipynb", "mine.py", "public_checks.json"]
    for secret in ("n * n", "3 * x", "289", "1681", "secret = ", "model answer", ".fit("):
        assert not any(secret in content for content in public.values()), secret
