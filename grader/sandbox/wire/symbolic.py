"""SymPy's expressions and matrices by their parts, so that a test can do algebra on them. Imported when one crosses.

SymPy evaluates any text that it is handed, and `lambdify` writes names into code. So no text reaches a
constructor but a name that can do nothing.
"""

import inspect
import re
from functools import cache
from typing import Any

import sympy
from sympy.core.alphabets import greeks
from sympy.core.function import AppliedUndef
from sympy.core.singleton import Singleton
from sympy.functions.elementary.piecewise import ExprCondPair

from grader.sandbox.wire.values import NotData

_SYMBOL = re.compile(r"(?!__)[\w\\{}^,]{1,60}|[+-]{1,2}")  # the signs are the side of a limit
_UNKNOWN_FUNCTION = re.compile(rf"([^\W\d_]|{'|'.join(greeks)})(\d*|_\w{{1,20}})")
_MOST_BITS = 400_000
_MATRICES = {kind.__name__: kind for kind in (sympy.Matrix, sympy.ImmutableMatrix)}
_PARTS_OF_SYMPY = ("core", "functions", "integrals", "concrete", "series", "sets", "logic", "polys")
_KINDS = {
    kind.__name__: kind
    for kind in (*vars(sympy).values(), ExprCondPair)
    if isinstance(kind, type) and issubclass(kind, sympy.Basic) and kind.__module__.split(".")[1] in _PARTS_OF_SYMPY
}


def split(value: Any) -> tuple[Any, ...]:
    """Its nodes from the leaves up, each naming earlier ones by position: a tree may be deep, and repeat itself."""
    nodes: list[tuple[Any, ...]] = []
    try:
        _add(value, nodes, {})
        is_faithful = join(*nodes) == value
    except Exception:
        is_faithful = False
    if not is_faithful:
        raise NotData
    return tuple(nodes)


def _add(value: Any, nodes: list[tuple[Any, ...]], positions: dict[int, tuple[int, Any]]) -> int:
    if id(value) in positions:
        return positions[id(value)][0]
    kind = type(value)
    node: tuple[Any, ...]
    if isinstance(kind, Singleton):
        node = "constant", kind.__name__
    elif kind in (sympy.Integer, sympy.Rational):
        node = "ratio", value.p, value.q
    elif kind is sympy.Float:
        node = "float", *map(int, value._mpf_), value._prec
    elif kind in (sympy.Symbol, sympy.Dummy):
        facts = getattr(value, "_assumptions_orig", value.assumptions0)  # as they were given, which `srepr` shows
        node = "symbol", value.name, getattr(value, "dummy_index", None), tuple(facts.items())
    elif kind in _MATRICES.values():
        node = "matrix", kind.__name__, *value.shape, *(_add(item, nodes, positions) for item in value)
    elif isinstance(value, AppliedUndef) or _KINDS.get(kind.__name__) is kind:
        form = "unknown" if isinstance(value, AppliedUndef) else "apply"
        node = form, kind.__name__, *(_add(part, nodes, positions) for part in value.args)
    else:
        raise NotData
    positions[id(value)] = len(nodes), value  # kept alive, so that no other gets its id
    nodes.append(node)
    return len(nodes) - 1


def join(*nodes: Any) -> Any:
    made: list[Any] = []
    for node in nodes:
        made.append(_made_of(node, made))
    return made[-1]


def _made_of(node: Any, made: list[Any]) -> Any:
    match node:
        case ("constant", str(name)) if isinstance(type(constant := getattr(sympy.S, name)), Singleton):
            return constant
        case ("ratio", int(p), int(q)) if max(p.bit_length(), q.bit_length()) <= _MOST_BITS:
            return sympy.Rational(p, q)
        case ("float", int(sign), int(digits), int(power), int(), int(bits)) if max(abs(power), bits) <= _MOST_BITS:
            return sympy.Float((sign, digits, power), precision=bits)
        case ("symbol", str(name), int() | None as index, facts) if _SYMBOL.fullmatch(name):
            assumed = {str(fact): bool(holds) for fact, holds in facts}
            return sympy.Symbol(name, **assumed) if index is None else sympy.Dummy(name, index, **assumed)
        case ("matrix", str(name), int(rows), int(columns), *parts) if max(rows, columns) <= len(parts) + 1000:
            return _MATRICES[name](rows, columns, [made[part] for part in parts])
        case ("unknown", str(name), *parts) if _UNKNOWN_FUNCTION.fullmatch(name):
            return sympy.Function(name)(*(made[part] for part in parts))
        case ("apply", str(name), *parts):
            return _as_it_stands(_KINDS[name], [made[part] for part in parts])
    raise ValueError("not an expression")


def _as_it_stands(kind: Any, parts: list[Any]) -> Any:
    """Evaluating would turn `2*(x + 1)` into `2*x + 2`, where the task may be to factor."""
    if kind in (sympy.Add, sympy.Mul):
        return kind(*parts, evaluate=False)
    return kind(*parts, evaluate=False) if _can_wait(kind) else kind(*parts)


@cache
def _can_wait(kind: Any) -> bool:
    always = (sympy.Function, sympy.Rel, sympy.FiniteSet, sympy.Max, sympy.Min)
    return issubclass(kind, always) or "evaluate" in inspect.signature(kind.__new__).parameters


def unmasked(value: Any) -> None:
    """Only arrays have masks."""
