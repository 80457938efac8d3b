"""Decide whether text that a suite evaluates is harmless, as `eval(repr(card))` or a doctest may be.

The text may be the student's. It is harmless if all it can do is call the student's own code and build data.
"""

import ast
import builtins
import types
from collections.abc import Mapping
from typing import Any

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
    if isinstance(node, ast.Attribute):
        owner = names.get(node.value.id) if isinstance(node.value, ast.Name) else None
        if node.attr.startswith("_"):
            return False
        return _is_remote(owner) or (type(owner) is types.ModuleType and _is_data_class(vars(owner).get(node.attr)))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        value = names.get(node.id, vars(builtins).get(node.id, _UNKNOWN))
        if node.id.startswith("_"):
            return False
        return node.id in _BUILTINS or _is_remote(value) or _is_data_class(value) or not callable(value)
    return isinstance(node, _NODES)


def _is_remote(value: Any) -> bool:
    return handle_of(value) is not None or type(value) is StudentModule


def _is_data_class(value: Any) -> bool:
    return isinstance(value, type) and value is not type and is_same_on_both_sides(value)
