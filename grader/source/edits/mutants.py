"""Make small changes to a Python file, of the kind that a student makes by accident."""

import ast
import copy
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.source.syntax import parse

_OPERATORS: dict[type, type] = {ast.Pow: ast.Mult, ast.FloorDiv: ast.Div, ast.Mod: ast.FloorDiv}
for _one, _other in [
    (ast.Add, ast.Sub),
    (ast.Mult, ast.Div),
    (ast.BitAnd, ast.BitOr),
    (ast.And, ast.Or),
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
]:
    _OPERATORS |= {_one: _other, _other: _one}

_NAMES = {"mean": "median", "log": "log10", "sorted": "list"}
for _name, _opposite in [
    ("min", "max"),
    ("argmin", "argmax"),
    ("idxmin", "idxmax"),
    ("any", "all"),
    ("floor", "ceil"),
    ("lower", "upper"),
]:
    _NAMES |= {_name: _opposite, _opposite: _name}


class Mutant(NamedTuple):
    line: int
    before: str
    after: str
    source: str


def mutants(text: str) -> Iterator[Mutant]:
    source = text.encode()  # a node's columns count bytes
    starts = [0, *itertools.accumulate(len(line) + 1 for line in source.split(b"\n"))]
    for node in _candidates(parse(text)):
        start, end = (
            starts[node.lineno - 1] + node.col_offset,
            starts[node.end_lineno - 1] + node.end_col_offset,
        )
        for changed in _changes(node):
            before, after = ast.unparse(node), ast.unparse(changed)
            code = f"({after})" if isinstance(node, ast.expr) else after
            if before != after:
                yield Mutant(node.lineno, before, after, (source[:start] + code.encode() + source[end:]).decode())


def _candidates(node: ast.AST) -> Iterator[Any]:
    """The nodes that can bear on an answer: no signature, message or script."""
    if isinstance(node, ast.Module):
        children: list[Any] = [
            part
            for part in node.body
            if isinstance(part, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign)
        ]
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        children = node.body
    elif isinstance(node, ast.AnnAssign):
        children = [node.value] if node.value else []
    elif isinstance(node, ast.Raise | ast.Assert | ast.JoinedStr | ast.pattern):
        children = []
    else:
        children = list(ast.iter_child_nodes(node))
    for child in children:
        if isinstance(child, ast.expr | ast.stmt):
            yield child
        yield from _candidates(child)


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in _OPERATORS:
            yield _with(node, op=_OPERATORS[type(op)]())
        case ast.Compare(ops=ops):
            for n, comparison in enumerate(ops):
                yield _with(node, ops=[*ops[:n], _OPERATORS[type(comparison)](), *ops[n + 1 :]])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(0 if value == 1 else value + 1)
        case ast.Constant(value=float(value)):
            yield ast.Constant(float(f"{value * 1.1:.6g}") or 1.0)
        case ast.Raise() | ast.Break() | ast.Continue() | ast.Expr(value=ast.Call()):
            yield ast.Pass()
        case ast.Call():
            yield from _changed_calls(node)


def _changed_calls(call: ast.Call) -> Iterator[ast.AST]:
    match call.func:
        case ast.Name(id=name) if name in _NAMES:
            yield _with(call, func=ast.Name(_NAMES[name]))
        case ast.Attribute(attr=name) if name in _NAMES:
            yield _with(call, func=_with(call.func, attr=_NAMES[name]))
    match call.args:
        case [ast.Name() as first, ast.Name() as second, *rest]:
            yield _with(call, args=[second, first, *rest])
    for keyword in call.keywords:
        yield _with(call, keywords=[other for other in call.keywords if other is not keyword])


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
