"""The names that a piece of code can use."""

import ast
import builtins
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.source.statements import DEFINITIONS, IMPORTS, Function, own_name

BUILT_IN = frozenset(dir(builtins))


class NamesInScope(NamedTuple):
    parameters: list[str]
    variables: list[str]  # with the parameters
    outer: list[str]  # of the file's top level
    unread: set[str]  # variables that nothing reads: one may be what was meant

    def knows(self, name: str) -> bool:
        return name in self.variables or name in self.outer or name in BUILT_IN


def scope_of(function: Function, outer: list[str]) -> NamesInScope:
    parameters = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
    inside = names_bound(node for statement in function.body for node in ast.walk(statement))
    variables = list(dict.fromkeys([*parameters, *inside]))
    return NamesInScope(parameters, variables, outer, {*variables} - names_read(function) - _counters(function))


def as_functions(statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    """The definitions, and the rest as the body of one more, so that a notebook's cells are read as a function is."""
    found: list[ast.stmt] = [one for one in statements if isinstance(one, DEFINITIONS)]
    if rest := [one for one in statements if not isinstance(one, DEFINITIONS + IMPORTS)]:
        (whole,) = ast.parse("def _(): pass").body
        vars(whole).update(body=rest, lineno=rest[0].lineno, end_lineno=rest[-1].end_lineno)
        found.append(whole)
    return found


def functions_in(statements: Sequence[ast.stmt]) -> list[ast.FunctionDef]:
    """Of `as_functions`, with each class's methods in its place."""
    found = (part for one in as_functions(statements) for part in (one.body if type(one) is ast.ClassDef else [one]))
    return [one for one in found if isinstance(one, ast.FunctionDef)]


def _counters(function: Function) -> set[str]:
    """Right code often has no use for these."""
    found = set()
    for node in ast.walk(function):
        match node:
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"))) | ast.For(
                ast.Tuple([ast.Name(name), _]), ast.Call(ast.Attribute(attr="iterrows"))
            ):
                found.add(name)
    return found


def names_bound(nodes: Iterable[ast.AST]) -> list[str]:
    found = []
    for node in nodes:
        match node:
            case ast.arg(name) | ast.ExceptHandler(name=str(name)):
                found.append(name)
            case _ if name := own_name(node):
                found.append(name)
    return list(dict.fromkeys(found))


def top_level_names(statement: ast.stmt) -> list[str]:
    return names_bound([statement] if isinstance(statement, Function | ast.ClassDef) else ast.walk(statement))


def names_read(*trees: ast.AST) -> set[str]:
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
