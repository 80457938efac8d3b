"""Decide whether text that a suite evaluates is harmless, as `eval(repr(card))` or a doctest may be.

The text may be the student's. It is harmless if all it can do is call the student's own code and build data.
"""

import ast
import builtins
import types
from collections.abc import Mapping
from typing import Any

from grader.judge.compare import is_a
from grader.judge.student_module import StudentModule
from grader.sandbox.remote.classes import is_same_on_both_sides
from grader.sandbox.remote.proxy import handle_of

_BUILTINS = {"abs", "all", "any", "isinstance", "len", "max", "min", "next", "print", "repr", "round", "sorted", "sum"}
_NODES = (
    *(ast.Module, ast.Expr, ast.Assign, ast.Call, ast.keyword, ast.Constant, ast.Name, ast.Attribute, ast.Subscript),
    *(ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Slice, ast.UnaryOp, ast.BinOp, ast.Compare),
    *(ast.operator, ast.unaryop, ast.cmpop, ast.expr_context),
)
_UNKNOWN = object()


def is_harmless(source: str, names: Mapping[str, Any]) -> bool:
    try:
        tree = ast.parse(source.strip())
    except (SyntaxError, ValueError):
        return False
    return len(tree.body) <= 1 and all(_is_allowed(node, names) for node in ast.walk(tree))


def _is_allowed(node: ast.AST, names: Mapping[str, Any]) -> bool:
    if isinstance(node, ast.Assign):
        return all(isinstance(target, ast.Name) and target.id not in _BUILTINS for target in node.targets)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow | ast.LShift | ast.Mult):
        # Of constants alone, these can make a number or a text too large to handle.
        return all(_is_small(side) for side in (node.left, node.right))
    if isinstance(node, ast.Attribute):
        owner = names.get(node.value.id) if isinstance(node.value, ast.Name) else None
        if node.attr.startswith("_"):
            return False
        return _is_remote(owner) or (type(owner) is types.ModuleType and _is_plain_tool(vars(owner).get(node.attr)))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        value = names.get(node.id, vars(builtins).get(node.id, _UNKNOWN))
        if node.id.startswith("_"):
            return False
        return node.id in _BUILTINS or _is_remote(value) or _is_plain_tool(value) or not callable(value)
    return isinstance(node, _NODES)


def _is_remote(value: Any) -> bool:
    return handle_of(value) is not None or type(value) is StudentModule


def _is_small(node: ast.expr) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, int | float | complex) and abs(node.value) <= 1000
    return isinstance(node, ast.Name | ast.Call)


def _is_plain_tool(value: Any) -> bool:
    """A class of data that cannot be made huge by one argument, or a NumPy function such as `log`."""
    if isinstance(value, type):
        return value not in (type, range, bytes, bytearray) and is_same_on_both_sides(value)
    return is_a(value, "numpy", "ufunc")
