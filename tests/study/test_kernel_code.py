"""Which statements of a kernel's history are graded, and which of them earn a warning."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support import tiny_course

from grader.course.load import load_course
from grader.study.fresh_run import differences, outside_needs
from grader.study.kernel_code import History


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return replace(load_course(tiny_course(tmp_path_factory.mktemp("course"))), packages=["numpy"])


def graded(course, cells, name="f"):
    history = History(cells, course.exercises[0])
    return history.submission(history.behind([name]), "notebook")


def value(source):
    names = {}
    exec(source, names)
    return names["f"]()


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["def f(): return 1", "def f(): return 2"], 2),
        (["def f(): return k", "k = 1", "k = k + 1", "k += 1"], 3),
        (["k = []", "k.append(1); k.append(2)", "k[0] = 5", "def f(): return k"], [5, 2]),
        (["def g(): return 1", "k = g()", "def g(): return 2", "def f(): return k, g()"], (1, 2)),
        (["n = 1", "def g(): return n", "k = g()", "n = 2", "def f(): return k"], 1),
        (["def load():\n    global k\n    k = 4", "load()", "def f(): return k"], 4),
        (["k = []", "both = [k]", "both[0].append(1)", "def f(): return k"], [1]),
        (["k = []", "def add(): k.append(1)", "add()", "def f(): return k"], [1]),
        (["from math import *", "def f(): return floor(2.5)"], 2),
        (["import os.path", "import os", "def f(): return os.path.basename('a/b')"], "b"),
        (["import xml.dom.minidom", "import xml.sax", "def f(): return xml.dom.minidom.Node.TEXT_NODE"], 3),
        (["import functools", "%%time\n@functools.cache\ndef f():\n    return 7"], 7),
        (["k = 1", "if False:\n    k = 2", "!ls\nk: int", "def f(:", "def f(): return k"], 1),
        (["n = 2", "class C:\n    k = [n * i for i in range(2)]", "n = 3", "def f(): return C.k"], [0, 2]),
    ],
)
def test_functions_give_what_they_give_in_the_kernel(course, cells, expected):
    assert value(graded(course, cells).source) == expected


def test_scratch_work_is_left_out_and_lines_keep_their_place(course):
    cells = [
        "import math, time",
        "time.sleep(99)\nx = 1 / 0",
        "math.sqrt(2)\n\ndef f(x):\n    return math.log(x)",
    ]
    submission = graded(course, cells)

    assert "sleep" not in submission.source and "1 / 0" not in submission.source
    line = submission.source.split("\n").index("    return math.log(x)") + 1
    assert submission.place(line) == "notebook, cell 3, line 4"


NAMES = st.sampled_from("abc")
STEPS = st.sampled_from(
    [
        "{0} = [{1}[-1] + 1]",
        "{0}.append({1}[0])",
        "{0}[0] += {1}[-1]",
        "def g(): return {0}[0]",
        "{0} = [g()]",
    ]
    + ["for i in {0}[:2]:\n    {1} = [i]", "{0} = {1}", "{0} += {1}[:1]"]
)


@given(st.lists(st.builds(str.format, STEPS, NAMES, NAMES), max_size=10))
def test_the_kept_statements_equal_the_whole_history(course, steps):
    cells = ["a = [1]", "b = [2]", "c = [3]", "def g(): return 0", *steps, "def f(): return a, g()"]
    assert value(graded(course, cells).source) == value("\n".join(cells))


@pytest.mark.parametrize(
    "cells, warning",
    [
        (["k = read('https://example.invalid/a.csv')", "def f(): return k"], "Grading runs offline"),
        ([f"def f(): return open({__file__!r})"], "not part of this notebook"),
        (["import seaborn as sns", "def f(): return sns"], "the package seaborn (cell 1)"),
        (["%run other.py", "def f(): return from_magic"], "`from_magic`, which no cell makes"),
        (["k = input()", "def f(): return k"], "`input`"),
    ],
)
def test_warnings(course, cells, warning):
    (note,) = outside_needs(History(cells, course.exercises[0]), ["f"], course, {"from_magic": 1})
    assert note.startswith("`f` relies on") and warning in note


def test_no_warning_for_what_the_functions_do_not_use(course):
    cells = [
        "import seaborn\nimport numpy as np\ndata = read('https://example.invalid')",
        "def f(data): return np.sum(data)",
    ]
    assert outside_needs(History(cells, course.exercises[0]), ["f"], course, {"data": 1}) == []


def test_deleted_and_moved_cells_show_against_the_saved_notebook(course):
    def notes(*saved):
        ran = History(["k = 2", "def f(): return 0", "def f(): return k"], course.exercises[0])
        return "".join(differences(ran, History(saved, course.exercises[0]), ["f"]))

    assert notes("def f():\n    return k  # same", "k = 2") == ""
    assert "define `k` as" in notes("def f(): return k")
    assert "`f`" in notes("k = 2", "def f(): return k", "def f(): return 0")
