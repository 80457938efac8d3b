"""Make small changes to a Python file, of the kind that a student makes by accident."""

import ast
import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.source.edits.opposites import FUNCTIONS, OPERATORS
from grader.source.edits.text import ParsedSource
from grader.source.statements import Function
from grader.source.syntax import parse


class Mutant(NamedTuple):
    line: int
    before: str
    after: str
    source: str


def mutants(text: str, is_script: bool = False) -> Iterator[Mutant]:
    """In a script, such as a notebook's cell, loops and branches at the top level bear on the answer too."""
    code = ParsedSource(text, parse(text))
    for node in _candidates(code.tree, is_script):
        for changed in _changes(node):
            before, after = ast.unparse(node), ast.unparse(changed)
            if before != after:
                splice = code.replace(node, f"({after})" if isinstance(node, ast.expr) else after)
                yield Mutant(node.lineno, before, after, splice.apply(text))


def _candidates(node: ast.AST, is_script: bool = False) -> Iterator[Any]:
    """The nodes that can bear on an answer: no signature, message or script."""
    if isinstance(node, ast.Module) and is_script:
        children: list[Any] = [part for part in node.body if not isinstance(part, ast.Expr)]
    elif isinstance(node, ast.Module):
        children = [
            part for part in node.body if isinstance(part, Function | ast.ClassDef | ast.Assign | ast.AnnAssign)
        ]
    elif isinstance(node, Function | ast.ClassDef):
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
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield _with(node, op=OPERATORS[type(op)]())
        case ast.Compare(ops=ops):
            for n, comparison in enumerate(ops):
                yield _with(node, ops=[*ops[:n], OPERATORS[type(comparison)](), *ops[n + 1 :]])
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
        case ast.Name(id=name) if name in FUNCTIONS:
            yield _with(call, func=ast.Name(FUNCTIONS[name]))
        case ast.Attribute(attr=name) if name in FUNCTIONS:
            yield _with(call, func=_with(call.func, attr=FUNCTIONS[name]))
    match call.args:
        case [ast.Name() as first, ast.Name() as second, *rest]:
            yield _with(call, args=[second, first, *rest])
    for keyword in call.keywords:
        yield _with(call, keywords=[other for other in call.keywords if other is not keyword])


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
