"""Tests that use what a Jupyter kernel has, each with a right answer and a wrong one."""

import pytest
from master_support import answer, code, filled, grade_class, graded, handed_out, import_master

GIVEN = "import pytest\nfrom unittest.mock import patch\ndef double(x):\n    return 2 * x"
SPY = "calls, real = [], fact\ndef fact(n):\n    calls.append(n)\n    return real(n)\nfact(3)\nfact = real\n"
CASE = "import unittest\nclass Case(unittest.TestCase):\n    def test_it(self):\n        self.assertEqual(cube(2), 8)\n"
CAPTURED, SAID = "%%capture shown\nprint('a')\n{}", "assert shown.stdout == 'a\\nb\\n'"
COMPLAINS = "import sys\nprint(n, 'is too few', file=sys.stderr)"
# name: (the solution, a wrong answer, the test)
HABITS = {
    "patched_library": (  # first, so that nothing has imported `mock` yet
        "import os\ndef where():\n    return os.getlogin()",
        "def where():\n    return 'here'",
        "with patch('os.getlogin', return_value='there'):\n    assert where() == 'there'",
    ),
    "library_class": (
        "import wave\nkind = wave.Wave_read\nsound = kind.__new__(kind)",
        "import wave\nkind = wave.Wave_write\nsound = 1",
        "assert sound and isinstance(sound, wave.Wave_read) and kind is wave.Wave_read",
    ),
    "library_function": (
        "import numpy as np\nactivation = np.tanh",
        "import functools, numpy as np\nactivation = functools.wraps(np.tanh)(lambda x: x)",
        "import numpy\nassert activation is numpy.tanh",
    ),
    "library_functions_among_data": (
        "import math\nsteps = {'root': math.sqrt, 'top': max}",
        "import math\nsteps = {'root': math.sqrt, 'top': min}",
        "import math\nassert steps == {'root': math.sqrt, 'top': max}",
    ),
    "forbidden_function": (
        "def order(items):\n    return items",
        "order = sorted",
        "assert order is not sorted",
    ),
    "library_marker": (
        "import dataclasses\ndefault = dataclasses.MISSING",
        "import dataclasses\ndefault = type(dataclasses.MISSING)()",
        "import dataclasses\nassert default is dataclasses.MISSING",
    ),
    "pattern": (
        "import re\nvowels = re.compile('[aeiou]', re.I)",
        "import re\nvowels = re.compile('[aeiou]')",
        "import re\nassert vowels == re.compile('[aeiou]', re.I)",
    ),
    "missing_value": (
        "import numpy as np\ngap = np.nan",
        "gap = 0.0",
        "import numpy\nassert gap is numpy.nan",
    ),
    "one_function_twice": (
        "def first():\n    return 1\nsecond = first",
        "def first():\n    return 1\ndef second():\n    return 1",
        "assert second is first",
    ),
    "literal_by_identity": (
        "def pick(mode, modes):\n    return mode is 'low' and modes[0] is 'high'",
        "def pick(mode, modes):\n    return mode is 'high'",
        "assert pick('low', modes=['high'])",
    ),
    "built_text_by_identity": (
        "def is_low(mode):\n    return mode == 'low'",
        "def is_low(mode):\n    return mode is 'low'",
        "assert is_low(''.join(['lo', 'w']))",
    ),
    "passed_generator": (
        "def roll(rng):\n    return rng.integers(1000)",
        "def roll(rng):\n    return rng.integers(1000, size=9)[0]",
        "from numpy.random import default_rng\nrng, same = default_rng(1), default_rng(1)\n"
        "assert [roll(rng), rng.integers(1000), roll(rng)] == [same.integers(1000) for _ in range(3)]",
    ),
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
    "banned_builtin": (
        "def least(a, b):\n    return a if a < b else b",
        "def least(a, b):\n    return min(a, b)",
        "### BEGIN HIDDEN TESTS\nmin = None\n### END HIDDEN TESTS\nassert least(2, 1) == 1",
    ),
    "banned_in_library": (
        "import functools, fractions\ndef product(a, b):\n    return a * b",
        "import functools, fractions\ndef product(a, b):\n    return functools.reduce(int.__mul__, [a, b])",
        "import functools\nfunctools.reduce = None\nassert product(2, 3) == 6 and functools.reduce is None",
    ),
    "banned_method": (
        "def top(x):\n    return functools.reduce(max, [x, fractions.Fraction.from_float(0.5)])",
        "def top(x):\n    return fractions.Fraction(x).limit_denominator()",
        "from fractions import Fraction\ndel Fraction.limit_denominator\n"
        "assert top(1) == functools.reduce(max, [0, 1])",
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
    "last_value": ("for _ in range(2):\n    pass\n6 * 7", "6 * 7\n6 + 7", "assert _ == 42"),
    "last_constant": ("'b'", "'b';", "assert _ == 'b'"),
    "awaited": (
        "async def twice(x):\n    return 2 * x",
        "async def twice(x):\n    return x",
        "import asyncio\nassert await twice(2) == 4\nassert await asyncio.gather(twice(1), twice(3)) == [2, 6]",
    ),
    "capture_in_test": (
        "def cheer():\n    print('hooray')",
        "def cheer():\n    return 'hooray'",
        "%%capture said\ncheer()\nassert said.stdout == 'hooray\\n'",
    ),
    "timed_in_cell": (
        "timing = %timeit -o -q -n 2 -r3 double(1)",
        "timing = %timeit -o -n 2 -r 2 double(1)",
        "assert (timing.loops, len(timing.timings)) == (2, 3) and 0 < timing.best <= timing.average",
    ),
    "timed_in_test": (
        "def wait(seconds):\n    pass",
        "import time\ndef wait(seconds):\n    time.sleep(seconds)",
        "pause = 0.2\ntook = %timeit -n 1 -r 2 -o wait(pause)\nassert took.best < pause",
    ),
    "complaint": (
        "import sys, warnings\ndef one():\n    print('hm', file=sys.stderr)\n    warnings.warn('old')\n    return 1",
        "def one():\n    return 1 / 0",
        "import traceback\ntry:\n    one()\nexcept Exception:\n    traceback.print_exc()",
    ),
    "unittest_unasserted": (
        "def cube(x):\n    return x * x * x",
        "def cube(x):\n    return 1",
        f"{CASE}unittest.main(argv=[''], exit=False)",
    ),
    "algebra": (
        "import sympy as sp\nx = sp.Symbol('x', real=True)\nslope = sp.diff(x**2 * sp.sin(x), x)",
        "import sympy as sp\nx = sp.Symbol('x', real=True)\nslope = 2 * x * sp.cos(x)",
        "assert sp.expand(slope - x * (2 * sp.sin(x) + x * sp.cos(x))) == 0 and sp.lambdify(x, slope, 'math')(0) == 0",
    ),
    "factored": (
        "def factored(p):\n    return sp.factor(p)",
        "def factored(p):\n    return p",
        "assert factored(2 * x + 2).is_Mul",
    ),
    "image": (
        "from PIL import Image\npicture = Image.new('L', (3, 2))",
        "from PIL import Image\npicture = Image.new('L', (2, 3))",
        "import numpy, PIL.Image\nassert numpy.array(picture).shape == (2, 3)",
    ),
    "every_function_named": (  # last, since its wrong answer spoils the child
        "from operator import add as combine\njoin = [combine][0]",
        "from operator import mul as combine\nimport sys\njoin = combine\n"
        "both = ('_operator', 'mul'), ('_operator', 'add')\n"
        "sys.modules['grader.sandbox.remote.classes'].addresses_of = lambda value: both",
        "import operator\nassert join is operator.add",
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root, master = tmp_path_factory.mktemp("habits"), [code(GIVEN)]
    for name, (solution, _, test) in HABITS.items():
        master += [answer(f"{name}_answer", solution), graded(name, test)]
    master += [code(CAPTURED.format("### BEGIN SOLUTION\nprint('b')\n### END SOLUTION")), graded("captured", SAID)]
    run = import_master(root, master)
    assert "gets full marks" in run.stdout, run.stdout + run.stderr
    right, wrong, _ = zip(*HABITS.values(), strict=True)
    right, wrong = (*right, CAPTURED.format("print('b')")), (*wrong, CAPTURED.format("'b'"))
    blank = handed_out(root)
    return grade_class(root, {"master": master, "right": filled(blank, *right), "wrong": filled(blank, *wrong)})


@pytest.mark.parametrize("habit", [*HABITS, "captured"])
def test_only_the_right_answer_passes(results, habit):
    assert [results[student][habit]["score"] for student in ("master", "right", "wrong")] == [1, 1, 0]


def test_a_master_that_earns_only_part_of_a_test_is_held_back(tmp_path):
    run = import_master(tmp_path, [answer("a", "n = 2"), graded("short", "n - 1", 3), graded("noisy", COMPLAINS)])
    assert "Not graded until" in run.stdout and "This earns 1 of 3 points" in run.stdout
    assert "2 is too few" in run.stdout
