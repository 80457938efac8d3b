"""SymPy's expressions cross as they stand, and a forged one runs nothing."""

import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox.wire import symbolic
from grader.sandbox.wire.packing import pack, unpack

x, n, f = sp.Symbol("x_{1}"), sp.Symbol("n", integer=True, positive=True), sp.Function("phi")
LEAVES = st.sampled_from([x, n, sp.pi, sp.I, sp.oo, sp.Rational(-2, 3), sp.Integer(2), sp.Float("0.1", 30)])
KINDS = st.sampled_from([sp.Add, sp.Mul, sp.Pow, sp.atan2])
EXPRESSIONS = st.recursive(
    LEAVES, lambda inner: st.builds(lambda kind, a, b: kind(a, b, evaluate=False), KINDS, inner, inner), max_leaves=6
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(EXPRESSIONS)
def test_any_tree_crosses_unevaluated(value):
    assert sp.srepr(unpack(pack(value))) == sp.srepr(value)


@pytest.mark.parametrize(
    "value",
    [
        sp.Eq(f(x).diff(x, 2), -sp.sqrt(x)),
        sp.Matrix([[x, 1.5], [0, sp.exp(x)]]),
        sp.Piecewise((x, (x > 0) & (x < 1)), (0, True)),
        sp.Integral(x, (x, 0, 1)) + sp.Sum(1 / n, (n, 1, sp.oo)) + sp.Limit(x, x, 0),
        sp.Union(sp.Interval.open(0, 1), sp.FiniteSet(2, 3)),
        sp.Poly(x**2 - 1),
        x + sp.Order(x**2),
        sp.Lambda(x, sp.Max(x, 0) + sp.Dummy("t")),
        {x: [sp.S.Half, sp.S.Reals, sp.true]},
    ],
    ids=str,
)
def test_what_courses_use_crosses(value):
    crossed = unpack(pack(value))
    assert crossed == value and type(crossed) is type(value)


@pytest.mark.parametrize(
    "node",
    [
        ("symbol", "open('x')", None, ()),
        ("unknown", "exec"),
        ("apply", "sympify"),
        ("apply", "sin", "1 + 1"),
        ("constant", "register"),
        ("float", 0, 1, 10**9, 1, 53),
        ("matrix", "MutableDenseMatrix", 10**9, 0),
    ],
)
def test_a_forged_node_is_refused(node):
    with pytest.raises((ValueError, KeyError, TypeError)):
        symbolic.join(node)
