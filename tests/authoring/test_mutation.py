import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import grader, write

from grader.authoring.python_file import PythonFile
from grader.source.edits.mutants import mutants


def mutants_of(folder, source):
    return list(mutants(PythonFile(write(folder, {"code.py": source}) / "code.py").source))


def test_survivors_are_listed_with_their_effect_and_loops_are_killed(tmp_path):
    files = {
        "exercises/shop/exercise.yaml": "title: Shop\nfile: shop.py\nlimits: {cpu_seconds: 500}",
        "exercises/shop/shop.py": "def price(n):\n    pass\ndef boxes(n):\n    pass\n",
        "solutions/shop/shop.py": """
            def price(n):
                return n * 2.5 if n < 100 else n

            def boxes(n):
                while n > 12:
                    n -= 12
                return n
        """,
        "solutions/shop/test_shop.py": """
            import shop

            def test_price():
                assert 9 < shop.price(4) < 12

            def test_boxes():
                assert [shop.boxes(n) for n in (12, 13, 30)] == [12, 1, 6]
        """,
    }
    run = grader("verify", "--mutate", cwd=write(tmp_path, files))
    assert run.returncode == 0, run.stdout
    output = " ".join(run.stdout.split())
    assert "the suite noticed 5 of 8 changes" in output
    assert "shop.py, line 2: not noticed, and no answer changed on the suite's inputs. - n < 100 + n <= 100" in output
    assert "though price(4) gave 11.0, where the reference gives 10.0. - 2.5 + 2.75" in output
    assert "line 6" not in output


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
def test_kinds_of_change(tmp_path, code, after):
    assert after in [mutant.after for mutant in mutants_of(tmp_path, f"def f(a, b, c):\n    {code}\n")]


def test_signatures_docstrings_and_scripts_are_left_alone(tmp_path):
    source = 'def f(a: list[int | None] = 1):\n    """2 + 2"""\n\nif __name__ == "__main__":\n    print(1 + 1)\n'
    assert mutants_of(tmp_path, source) == []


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
def test_every_mutant_is_python_and_differs(tmp_path_factory, expression):
    source = f"def f(a):\n    'é'; return {expression}\n"
    for mutant in mutants_of(tmp_path_factory.getbasetemp() / "mutants", source):
        assert ast.dump(ast.parse(mutant.source)) != ast.dump(ast.parse(source))
