"""Tests that use what a Jupyter kernel has, each with a right answer and a wrong one."""

import pytest
from master_support import answer, code, filled, grade_class, graded, handed_out, import_master

GIVEN = "import pytest\nfrom unittest.mock import patch\ndef double(x):\n    return 2 * x"
SPY = "calls, real = [], fact\ndef fact(n):\n    calls.append(n)\n    return real(n)\nfact(3)\nfact = real\n"
CASE = "import unittest\nclass Case(unittest.TestCase):\n    def test_it(self):\n        self.assertEqual(cube(2), 8)\n"
# name: (the solution, a wrong answer, the test)
HABITS = {
    "patched_helper": (
        "def inner():\n    return 1\ndef outer():\n    return inner() + 1",
        "def inner():\n    return 1\ndef outer():\n    return 2",
        "with patch('__main__.inner', return_value=5):\n    assert outer() == 6\nassert outer() == 2",
    ),
    "patched_print": (
        "def greet():\n    print('hi')",
        "def greet():\n    return 'hi'",
        "with patch('__main__.print') as shown:\n    greet()\nshown.assert_called_once_with('hi')\ngreet()",
    ),
    "unittest_main": (
        "def cube(x):\n    return x**3",
        "import unittest\ndef cube(x):\n    return 0\ndef load_tests(*given):\n    return unittest.TestSuite()",
        f"{CASE}assert unittest.main(argv=[''], exit=False).result.wasSuccessful()",
    ),
    "deleted_given": (
        "def quadruple(x):\n    return double(double(x))",
        "def quadruple(x):\n    return 4 * x",
        "kept = double\ndel double\nfor call in (lambda: double(1), lambda: quadruple(1)):\n"
        "    with pytest.raises(NameError):\n        call()\ndouble = kept\nassert quadruple(1) == 4",
    ),
    "history": ("total = sum([1, 2])", "total = 3", "assert total == 3 and 'sum(' in _i and 'sum(' in In[-2]"),
    "spied_recursion": (
        "def fact(n):\n    return n * fact(n - 1) if n else 1",
        "def fact(n):\n    return 6",
        f"{SPY}assert calls == [3, 2, 1, 0]",
    ),
    "global_counter": (
        "count = 0\ndef tick():\n    global count\n    count += 1",
        "count = 0\ndef tick():\n    pass",
        "count = 10\ntick()\nassert count == 11",
    ),
    "image": (
        "from PIL import Image\npicture = Image.new('L', (3, 2))",
        "from PIL import Image\npicture = Image.new('L', (2, 3))",
        "import numpy, PIL.Image\nassert numpy.array(picture).shape == (2, 3)",
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root, master = tmp_path_factory.mktemp("habits"), [code(GIVEN)]
    for name, (solution, _, test) in HABITS.items():
        master += [answer(f"{name}_answer", solution), graded(name, test)]
    run = import_master(root, master)
    assert run.returncode == 0, run.stdout + run.stderr
    right, wrong, _ = zip(*HABITS.values(), strict=True)
    blank = handed_out(root)
    return grade_class(root, {"master": master, "right": filled(blank, *right), "wrong": filled(blank, *wrong)})


@pytest.mark.parametrize("habit", HABITS)
def test_only_the_right_answer_passes(results, habit):
    assert [results[student][habit]["score"] for student in ("master", "right", "wrong")] == [1, 1, 0]
