"""Let a notebook that was run out of order run from the top."""

import ast
import builtins
from collections.abc import Iterator
from typing import NamedTuple

_MOST_BORROWED = 100
_BUILT_IN = frozenset(dir(builtins))


class Cell(NamedTuple):
    number: int
    source: str
    statements: list[ast.stmt]


def in_running_order(cells: list[Cell]) -> Iterator[tuple[int, str]]:
    """Each cell's number and source, after a copy of any statement that it needs from a later cell.

    The cells keep their order, so the last definition still wins.
    """
    first_binding: dict[str, tuple[int, ast.stmt]] = {}
    for cell in cells:
        for statement in cell.statements:
            for name in _bound(statement):
                first_binding.setdefault(name, (cell.number, statement))
    borrowed: set[ast.stmt] = set()

    def needs(statement: ast.stmt, reached: int) -> Iterator[tuple[int, str]]:
        for name in _used(statement):
            number, giver = first_binding.get(name, (0, statement))
            if number > reached and giver not in borrowed and len(borrowed) < _MOST_BORROWED:
                borrowed.add(giver)
                yield from needs(giver, reached)
                yield number, "\n" * (giver.lineno - 1) + ast.unparse(giver)

    for cell in cells:
        for statement in cell.statements:
            if any(_bound(statement)):
                yield from needs(statement, cell.number)
        yield cell.number, cell.source


def _bound(statement: ast.stmt) -> Iterator[str]:
    for node in _run_at_once(statement):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                yield name
            case ast.alias(name, short):
                yield short or name.partition(".")[0]


def _used(statement: ast.stmt) -> Iterator[str]:
    for node in _run_at_once(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in _BUILT_IN:
            yield node.id


def _run_at_once(statement: ast.stmt) -> Iterator[ast.AST]:
    """The statement's nodes, without the bodies of functions, which run when called."""
    pending: list[ast.AST] = [statement]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            pending += [*node.decorator_list, node.args, *filter(None, [node.returns])]
        elif isinstance(node, ast.Lambda):
            pending.append(node.args)
        else:
            pending += ast.iter_child_nodes(node)
