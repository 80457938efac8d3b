"""Which code breaks a rule of `do_not_use`."""

import math
import random

import pytest

from grader.course.rules import Rule
from grader.judge.worker.breaches import breaks
from grader.source.bindings import StudentCode
from grader.source.uses import outside_uses

RULES = [Rule.of(text) for text in ("sorted", "sort", "heapq", "np.argsort", "DataFrame.rank")]
BREACHES = [
    "def f(x): return sorted(x)",
    "def f(x): x.sort(); return x",
    "s = sorted\ndef f(x): return s(x)",
    "sorted = sorted\ndef f(x): return sorted(x)",
    "def f(x, sorted=sorted): return sorted(x)",
    "f = sorted",
    "from builtins import sorted as f",
    "from builtins import sorted as z\ndef f(x): return z(x)",
    "import builtins as b\nc = b\ndef f(x): return c.sorted(x)",
    "import builtins\ndef f(x): return getattr(builtins, 'sorted')(x)",
    "def f(x): return __builtins__['sorted'](x)",
    "def f(x): getattr(x, 'sort')(); return x",
    "def f(x): go = x.sort; go(); return x",
    "def f(x): list.sort(x); return x",
    "def f(x): return eval('sorted(x)')",
    "def f(x): return g(x)\ndef g(x): return sorted(x)",
    "def f(x):\n import heapq as h\n return h.nsmallest(9, x)",
    "from heapq import *\nfrom math import *\ndef f(x): return nsmallest(9, x)",
    "def f(x): return __import__('heapq').nsmallest(9, x)",
    "from numpy import sort as z\ndef f(x): return z(x)",
    "import numpy\ndef f(x): return x[numpy.argsort(x)]",
    "def f(x): return x.rank()",
    "def f(x): assert x.sort() is None; return x",
    "def sort(x): x.sort()\ndef f(x): sort(x); return x",
    "class D:\n def sort(s): pass\ndef f(x): y = list(x); y.sort(); return y",
    "class D:\n def go(s, x): return sorted(x)\ndef f(x): return D().go(x)",
    "f = [2, 1]\nf.sort()",
    "def fix(x): x.sort()\nf = [2, 1]\nfix(f)",
    "t = sorted([2, 1])\nf = t[0]",
    "from tools import tidy\ndef f(x): return tidy(x)",
    "import tools\ndef f(x): return tools.tidy(x)",
    "from tools import *\ndef f(x): return tidy(x)",
    "def f(x): return ｓorted(x)",
]
ALLOWED = [
    "def f(x):\n 'not sorted(x)'\n return x  # x.sort()",
    "def sorted(x): return x\ndef f(x): return sorted(x)",
    "def f(x): return sorted(x)\ndef sorted(x): return x",
    "def sort(x): return x\ndef f(x): return sort(x)",
    "def f(x): sorted = True; return x if sorted else []",
    "def f(sorted): return [sort for sort in sorted]",
    "def f(x): return [sorted for sorted in x]",
    "def f(heapq): return heapq.pop()",
    "def f(x): return g(x, sort=True)",
    "def f(x): return x.sort + 1",
    "def f(x): return sorted(x)\ndef f(x): return x",
    "import heapq\ndef f(x): return x\nprint(heapq.nsmallest(1, [1]))",
    "from heapq import *\nfrom math import *\ndef f(x): return floor(x)",
    "def f(x): return x\ndef test(): assert f([1]) == sorted([1])\ntest()",
    "def f(x): return x\ncompare(f, sorted)",
    "def f(x): assert x == sorted(x); return x",
    "def f(x): return x\nx = [2, 1]\nx.sort()",
    "class D:\n def sort(s): return s\ndef f(x): return D().sort()",
    "class D:\n def show(s): return sorted(s.x)\ndef f(x): return D()",
    "f = [1]\nassert_equal(f, sorted(f))\nf.rank()",
    "d = [1]\nf = d[0]\nd.sort()",
    "f = sorted([1])\nf = [1]",
    "f = [1]\nif __name__ == '__main__':\n f = sorted(f)",
    "f = []\nfor n in [1]:\n f.append(n)\n print(sorted(f))",
    "import tools\ndef f(x): return tools.sort(x)",
    "from tools import sort\ndef f(x): return sort(x)",
]


def broken(source):
    code = StudentCode({"": source, "tools.py": "def tidy(x): return sorted(x)\ndef sort(x): return x"}, "work")
    return [use for use in outside_uses(code, ["f"], (), math.inf, math.inf) for rule in RULES if breaks(use, rule)]


@pytest.mark.parametrize("source", BREACHES)
def test_a_breach_is_found(source):
    assert broken(source)


@pytest.mark.parametrize("source", ALLOWED)
def test_a_right_answer_is_no_breach(source):
    assert broken(source) == []


def test_scratch_work_around_an_answer_changes_nothing():
    scratch = ["junk = sorted([1])", "print(sorted([1]))", "def trial(x): x.sort()", "import heapq as hq", "[1].sort()"]
    generator = random.Random(1)
    for source in BREACHES + ALLOWED:
        before, after = ("\n".join(generator.sample(scratch, 3)) for _ in range(2))
        assert bool(broken(f"{before}\n{source}\n{after}")) == (source in BREACHES), source
