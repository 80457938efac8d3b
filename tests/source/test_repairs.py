"""The changes that `hint` tries: each slip has its repair among the first, and none guesses an answer."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REPO

from grader.source.edits.repairs import KINDS, repairs
from grader.source.edits.text import line_change


def function(body):
    return "def f(a, b):  # é\n" + "".join(f"    {line}\n" for line in body.split("\n"))


@pytest.mark.parametrize(
    "wrong, right, kind",
    [
        ("return 'é', a<b  # why", "return 'é', a<=b  # why", "comparison"),
        ("return range(1, b)", "return range(1, b + 1)", "off_by_one"),
        ("total = a\nreturn totl", "total = a\nreturn total", "name"),
        ("c = a + b", "c = a + b\nreturn c", "no_return"),
        ("print(a + b)", "return a + b", "print"),
        ("for c in a:\n  b += c\n  return b", "for c in a:\n  b += c\nreturn b", "early_return"),
        (
            "for c in a:\n  if c: return 1\n  else:\n    return 0",
            "for c in a:\n  if c: return 1\nreturn 0",
            "early_return",
        ),
        ("for c in a:\n  d = c\nb.append(d)", "for c in a:\n  d = c\n  b.append(d)", "indent"),
        ("return a / b", "return b / a", "swapped"),
        ("return divmod(a, b)", "return divmod(b, a)", "swapped"),
        ("return a / 1 - a", "return a / (1 - a)", "grouping"),
        ("return a.sort()", "a.sort()\nreturn a", "in_place"),
        ("return a.sum(axis=0)", "return a.sum(axis=1)", "axis"),
        ("return a.mean()", "return a.mean(axis=1)", "axis"),
        ("return a[:, 0]", "return a[:, 1]", "index"),
        ("a.dropna()\nreturn a", "a = a.dropna()\nreturn a", "unassigned"),
        ('return a["x"]', 'return a[["x"]]', "brackets"),
        ('return a[["x"]]', 'return a["x"]', "brackets"),
        ("return a.predict(b)", "return a.predict_proba(b)[:, 1]", "probabilities"),
        ("return a > 0 and b > 0", "return (a > 0) & (b > 0)", "elementwise"),
        ("return a ^ 2", "return a ** 2", "power"),
        ("if a  # why\n  return b", "if a:  # why\n  return b", "syntax"),
        ("if a = b:\n  return b", "if a == b:\n  return b", "syntax"),
    ],
)
def test_a_slip_has_its_repair_among_the_first(wrong, right, kind):
    source = function(wrong)
    assert (function(right), kind) in [(edit.splice.apply(source), edit.kind) for edit in repairs(source)[:25]]


@pytest.mark.parametrize(
    "source",
    [
        "answer = 3",
        "answer: bool = True",
        "answer = [1, -2]",
        "answer = 60 * 23",
        "a = 1\nb = 2\nanswer = a",
        "import numpy as np\nanswer = np.array([1, 3])",
        "def answer(data):\n    choice = 2\n    return choice",
    ],
)
def test_a_literal_answer_is_not_hunted_for(source):
    assert repairs(source) == []


def test_a_line_at_the_top_level_can_move_into_a_loop():
    source = "kept = []\nfor x in xs:\n    y = x * x\nkept.append(y)\n"
    assert source.replace("\nkept.", "\n    kept.") in [edit.splice.apply(source) for edit in repairs(source)]


def test_the_code_that_a_check_uses_comes_first():
    source = "def f(x):\n    return x < 1\ndef g(x):\n    return x < 2\ndef h(x):\n    return g(x)\n"
    assert {edit.line for edit in repairs(source, ["h"])[:10]} == {4, 6}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(REPO.glob("solutions/*/mistakes/*.py"))), st.integers(0, 400))
def test_any_text_gives_changes_that_are_told_as_lines(path, cut):
    text = path.read_text("utf-8")
    source = text[: len(text) - cut] if cut % 2 else text
    for edit in repairs(source):
        assert edit.kind in KINDS and 1 <= edit.line <= source.count("\n") + 1
        assert line_change(source, edit.splice).apply(source) == edit.splice.apply(source)
