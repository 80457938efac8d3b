"""Places where Python works an expression out in another order than a beginner reads it."""

import ast
from collections.abc import Iterator
from typing import TypeGuard

from grader.source.edits.expressions import SIGNS, is_quotient
from grader.source.edits.text import SourceLines, Splice

_CODE = "missing_brackets"
Findings = Iterator[tuple[str, str, *tuple[Splice, ...]]]  # the code, text and changes of a Suspect


def missing_brackets(node: ast.AST, lines: SourceLines) -> Findings:
    match node:
        case ast.BinOp(ast.BinOp(above, ast.Div(), below), ast.Add() | ast.Sub(), term):
            is_known = getattr(below, "value", None) == 1 or ast.dump(above) in (ast.dump(below), ast.dump(term))
            if is_known and below.end_lineno == node.lineno:  # as in `1 / 1 + x` and `tp / tp + fp`
                text = "Division comes before `+` and `-`. Put brackets around all that you divide by."
                yield _CODE, text, *_around(lines.start(below), lines.end(node))
        case ast.Compare(left, signs, others) if any(map(_joins_conditions, (left, *others))):
            text = "`&` and `|` are worked out before `==` and `<`. Put brackets around each condition."
            rest = "".join(
                f" {SIGNS.get(type(sign), '==')} {_apart(one)}" for sign, one in zip(signs, others, strict=True)
            )
            yield "conditions_need_brackets", text, lines.replace(node, f"(({_apart(left)}{rest}))")
        case ast.Compare(_, [_, ast.Eq() | ast.NotEq()], [middle, last]):
            text = "Python reads this as two comparisons joined by `and`. Put brackets around the inner comparison."
            if isinstance(last, ast.Constant):
                yield _CODE, text, *_around(lines.start(middle), lines.end(node))
            else:
                yield _CODE, text, *_around(lines.start(node), lines.end(middle))
        case ast.Compare(_, [sign], [last]) | ast.BinOp(_, ast.BitAnd() | ast.BitOr() as sign, last):
            # `x > y.mean()` is most often meant as it stands.
            names = ("astype",) if isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE) else ("astype", "mean", "sum")
            if (method := _first_method(last)) and (method.attr in names or isinstance(method.value, ast.Constant)):
                text = f"`.{method.attr}` applies only to what stands just before it."
                brackets = _around(lines.start(node), lines.end(method) - len(f".{method.attr}"))
                yield _CODE, f"{text} Put brackets around the whole condition.", *brackets


def undivided_term(node: ast.AST, lines: SourceLines) -> Findings:
    match node:
        case ast.BinOp(_, ast.Add() | ast.Sub(), last) if is_quotient(last) and lines.end(last) == lines.end(node):
            text = (
                "Division comes before `+` and `-`, so only the last term is divided. Put brackets around all of them."
            )
            yield _CODE, text, *_around(lines.start(node), lines.end(last.left))


def _around(start: int, end: int) -> tuple[Splice, Splice]:
    return Splice(start, start, "("), Splice(end, end, ")")


def _first_method(node: ast.expr) -> ast.Attribute | None:
    """Of a chain of calls."""
    match node:
        case ast.Call(ast.Attribute(owner) as method):
            return _first_method(owner) or method
    return None


def _joins_conditions(node: ast.AST) -> TypeGuard[ast.BinOp]:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.BitOr)


def _apart(node: ast.expr) -> str:
    """Its text, with a bracket closed before each `&` or `|` and another opened after it."""
    if _joins_conditions(node):
        return f"{_apart(node.left)}) {SIGNS[type(node.op)]} ({_apart(node.right)}"
    return f"({ast.unparse(node)})"
