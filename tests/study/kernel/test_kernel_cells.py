"""Which cells of a kernel's history stand, and which of their statements earn a warning."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support import tiny_course

from grader.course.load import load_course
from grader.study.kernel.cells import RunCell, standing
from grader.study.kernel.fresh_run import Program, differences, outside_needs


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return replace(load_course(tiny_course(tmp_path_factory.mktemp("course"))), packages=["numpy"])


def kept(cells):
    """A cell is its text, or (id, text)."""
    history = [RunCell(n, c) if isinstance(c, str) else RunCell(n, c[1], c[0]) for n, c in enumerate(cells)]
    return [cell.text for cell in standing(history)]


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["def f(): return 1", "f()", "def f(): return 2"], ["def f(): return 2", "f()"]),
        (["k = 1", "k += 1", "k += 1", "def f(:"], ["k = 1", "k += 1"]),
        (["k = 1", "a = k", "k = 2"], ["k = 1", "a = k", "k = 2"]),
        (["k = 2\ndef f(): return 1", "def f(): return k"], ["k = 2\ndef f(): return 1", "def f(): return k"]),
        ([("a", "k = 1"), ("b", "a = k"), ("a", "k = 2")], ["k = 2", "a = k"]),
        ([("a", "d = 1"), ("b", "m = d"), ("new", "d += 1"), ("b", "m = d")], ["d = 1", "d += 1", "m = d"]),
        ([("a", "seed(1)"), ("b", "x = draw()"), ("a", "seed(2)")], ["seed(2)", "x = draw()"]),
        (["%%writefile a.py\n1", "%%writefile b.py\n2"], ["%%writefile a.py\n1", "%%writefile b.py\n2"]),
    ],
)
def test_a_cell_replaces_its_older_self(cells, expected):
    assert kept(cells) == expected


def test_a_definition_that_was_never_reached_hides_none():
    good, failed = RunCell(1, "def f(): return 1"), RunCell(2, "1 / 0\ndef f(): return 0", failed_at=1)
    assert standing([good, failed]) == [failed, good]


def value(cells):
    names = {}
    exec("\n".join(cells), names)
    return names["f"]()


NAMES = st.sampled_from("abc")
STEPS = st.sampled_from(
    ["{0} = [{1}[-1] + 1]", "{0}.append({1}[0])", "def g(): return {0}[0]", "{0} = [g()]", "{0} = {1}", "{0} = [7]"]
)


@given(st.lists(st.builds(str.format, STEPS, NAMES, NAMES), max_size=10, unique=True))
def test_without_ids_the_cells_that_stand_give_what_the_kernel_has(steps):
    cells = ["a = [1]", "b = [2]", "c = [3]", "def g(): return 0", *steps, "def f(): return a, b, g()"]
    assert value(kept(cells)) == value(cells)


def warnings(course, cells, live):
    return outside_needs(Program(enumerate(cells, 1)), ["f"], course, course.exercises[0], set(), live)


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
    (note,) = warnings(course, cells, {"from_magic": 1})
    assert note.startswith("`f` relies on") and warning in note


def test_no_warning_for_what_the_functions_do_not_use(course):
    cells = [
        "import seaborn\nimport numpy as np\ndata = read('https://example.invalid')",
        "def f(data): return np.sum(data)",
    ]
    assert warnings(course, cells, {"data": 1}) == []


def test_deleted_and_moved_cells_show_against_the_saved_notebook():
    def notes(*saved):
        ran = Program(enumerate(["k = 2", "def f(): return 0", "def f(): return k"]))
        return "".join(differences(ran, Program(enumerate(saved)), "sums", ["f"]))

    assert notes("def f():\n    return k  # same", "k = 2") == ""
    assert notes("k = 2", "def f(): return k", "grader.check('sums')", "k = 3") == ""
    assert "define `k` as" in notes("def f(): return k")
    assert "`f`" in notes("k = 2", "def f(): return k", "def f(): return 0")
