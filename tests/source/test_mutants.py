import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.source.edits.mutants import mutants


@pytest.mark.parametrize(
    "code, after",
    [
        ("return a - b", "a + b"),
        ("return a < b <= c", "a < b < c"),
        ("return not a", "a"),
        ("return min(a)", "max(a)"),
        ("return a.mean()", "a.median()"),
        ("return score(a, b)", "score(b, a)"),
        ("return fit(a, C=b)", "fit(a)"),
        ("a.set_xlabel('é')", "pass"),
        ("raise ValueError(1 + 1)", "pass"),
    ],
)
def test_kinds_of_change(code, after):
    assert after in [mutant.after for mutant in mutants(f"def f(a, b, c):\n    {code}\n")]


def test_signatures_docstrings_and_scripts_are_left_alone():
    source = 'def f(a: list[int | None] = 1):\n    """2 + 2"""\n\nif __name__ == "__main__":\n    print(1 + 1)\n'
    assert list(mutants(source)) == []


expressions = st.recursive(
    st.sampled_from(["a", "1", "0.5", "True", "'né'"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["({} - {})", "({} <\n {})", "max({}, k={})", "(-{} ** ({}))", "[{} for a in {}]", "({} or {})"]
        ),
        inner,
        inner,
    ),
    max_leaves=6,
)


@given(expressions)
def test_every_mutant_is_python_and_differs(expression):
    source = f"def f(a):\n    'é'; return {expression}\n"
    for mutant in mutants(source):
        assert ast.dump(ast.parse(mutant.source)) != ast.dump(ast.parse(source))
