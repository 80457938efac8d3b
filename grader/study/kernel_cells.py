"""The cells that a kernel has run, as the notebook that they most likely make up."""

import ast
import functools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.source.cells import CellReader, TooManyMagics, open_cell
from grader.source.statements import SURROUNDINGS, Names, Statement, top_level
from grader.source.syntax import parse

SETUP_LINE = re.compile(r"^grader\.prepare\(.*", re.MULTILINE)  # it carries the course's data


class Code(NamedTuple):
    """What one cell's text does, apart from its calls of the grader."""

    statements: list[Statement]
    names: Names
    form: str  # the same whatever the layout and comments
    is_valid: bool = True

    @property
    def gives(self) -> set[str]:
        return self.names.binds | self.names.changes


class RunCell(NamedTuple):
    number: int  # as shown beside the cell
    text: str
    id: str | None = None  # the front end's name for the cell, if it tells the kernel

    @property
    def code(self) -> Code:
        return code_of(self.text)


@functools.lru_cache(maxsize=10_000)
def code_of(text: str) -> Code:
    cell = open_cell(text)
    if cell.magic:  # such as `%%writefile helper.py`, of which the last one stands
        return Code([], Names(binds={f"%%{cell.magic} {cell.arguments}"}), text.strip())
    try:
        statements = list(top_level(parse(CellReader().python(cell.body)).body))
        own = [statement for statement in statements if not calls_grader(statement.node)]
        form = "\n".join(ast.dump(statement.node) for statement in own)
    except (SyntaxError, TooManyMagics, RecursionError):
        return Code([], Names(), "", is_valid=False)
    names = Names()
    for statement in own:
        names.uses |= statement.names.uses - names.binds
        names.binds |= statement.names.binds
        names.changes |= statement.names.changes
        names.uses_when_called |= statement.names.uses_when_called
        names.sets_when_called |= statement.names.sets_when_called
    return Code(statements, names, form)


def calls_grader(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("grader")))):
            return True
        case ast.Assign(value=ast.Call(ast.Attribute(ast.Name("grader"), "submit"))):
            return True
    return False


def standing(history: Iterable[RunCell]) -> list[RunCell]:
    """Each cell once, in its latest form."""
    cells: list[RunCell] = []
    for cell in history:
        older = next((n for n in reversed(range(len(cells))) if _is_older_self(cells, n, cell)), None)
        place = len(cells)
        if older is not None:
            # It moves down past cells that were added above it, but stays above those that rest on it.
            gives = cells.pop(older).code.gives | cell.code.gives
            place = next((n for n in range(older, len(cells)) if _reads(cells, n, gives)), len(cells))
        if cell.id or cell.code.is_valid:
            cells.insert(place, cell)
    return cells


def _is_older_self(cells: Sequence[RunCell], position: int, cell: RunCell) -> bool:
    old = cells[position]
    if old.id and cell.id:
        return old.id == cell.id
    was, now = old.code, cell.code
    if old.text.strip() == cell.text.strip():
        if position == len(cells) - 1 or not was.gives:
            return True
    elif not (was.names.binds and was.gives <= now.names.binds - now.names.uses and was.names.binds == now.names.binds):
        return False
    elif any(isinstance(s.node, ast.Import) for s in was.statements) or not _always_binds(now, was.names.binds):
        return False
    # With no id to go by, only a cell that nothing has drawn on since is given up.
    later = range(position + 1, len(cells))
    return not any(cells[n].code.gives and _reads(cells, n, was.gives) for n in later)


def _always_binds(code: Code, names: set[str]) -> bool:
    return names <= {name for statement in code.statements if statement.always_binds for name in statement.names.binds}


def _reads(cells: Sequence[RunCell], position: int, names: set[str]) -> bool:
    """Whether running this cell may read any of the names, itself or through a function."""
    uses = cells[position].code.names.uses
    if not uses.isdisjoint(names):
        return True
    if SURROUNDINGS in names:  # a seed or a setting
        return bool(uses)
    above = [cell.code.names for cell in cells[:position] if cell.code.names.uses_when_called]
    return any(uses & a.binds for a in above) and any(names & a.uses_when_called for a in above)
