"""The cells that a kernel has run, as the notebook that they most likely make up."""

import ast
import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.source.cells import CellReader, TooManyMagics, open_cell
from grader.source.statements import GLOBAL_STATE, Names, Statement, top_level
from grader.source.syntax import parse


class Code(NamedTuple):
    """What one cell's text does, apart from its calls of the grader."""

    statements: list[Statement]
    names: Names
    form: str  # the same whatever the layout and comments
    is_valid: bool = True


@dataclass(frozen=True)
class RunCell:
    number: int  # as shown beside the cell
    text: str
    id: str | None = None  # the front end's name for the cell, if it tells the kernel
    failed_at: int | None = None  # the line that raised
    started: float = 0  # by the clock that dates files
    was_interrupted: bool = False

    @functools.cached_property
    def code(self) -> Code:
        return code_of(self.text)

    @property
    def text_to_run_again(self) -> str:
        """Up to the statement that the learner had to interrupt, if there is one."""
        begun = [statement.line for statement in self.code.statements if statement.line <= (self.failed_at or 0)]
        above = "\n".join(self.text.split("\n")[: max(begun, default=1) - 1])
        return above if self.was_interrupted and begun and code_of(above).is_valid else self.text

    @property
    def never_bound(self) -> set[str]:
        """The names that it would have bound, had it not failed."""
        if self.failed_at is None:
            return set()
        return {name for s in self.code.statements if s.line > self.failed_at for name in s.names.binds}


@functools.lru_cache(maxsize=10_000)
def code_of(text: str) -> Code:
    cell = open_cell(text)
    if cell.magic:  # such as `%%writefile helper.py`, of which the last one stands
        return Code([], Names(binds={f"%%{cell.magic} {cell.arguments}"}), text.strip())
    try:
        statements = list(top_level(parse(CellReader().python(cell.body)).body))
        own = [statement for statement in statements if not _calls_grader(statement.node)]
        form = "\n".join(ast.dump(statement.node) for statement in own)
    except (SyntaxError, TooManyMagics, RecursionError):
        return Code([], Names(), "", is_valid=False)
    names = Names()
    for statement in own:
        names.uses |= statement.names.uses - names.binds  # from other cells
        names.binds |= statement.names.binds
        names.changes |= statement.names.changes
        names.uses_when_called |= statement.names.uses_when_called
        names.sets_when_called |= statement.names.sets_when_called
    return Code(statements, names, form)


def _calls_grader(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("grader")))):
            return True
        case ast.Assign(value=ast.Call(ast.Attribute(ast.Name("grader"), "submit"))):
            return True
    return False


def standing(history: Iterable[RunCell], earlier: Iterable[RunCell] = ()) -> list[RunCell]:
    """Each cell once, in its latest form. `earlier` are those that stood before this part of the history."""
    cells = list(earlier)
    for cell in history:
        older = _older_self(cells, cell)
        place = len(cells)
        if older is not None:
            # It moves down past cells that were added above it, but stays above those that rest on it.
            names = given_by(cells.pop(older), cells) | given_by(cell, cells)
            place = next(_readers(cells, older, names), place)
            if not cell.id:  # then it is only a guess that the cell lies above what was run since
                involved = names | cell.code.names.uses
                place = place if all(involved.isdisjoint(given_by(c, cells)) for c in cells[place:]) else len(cells)
        elif lost := cell.never_bound:  # the kernel still has the earlier definitions
            place = max((n for n, other in enumerate(cells) if lost & other.code.names.binds), default=place)
        if cell.id or cell.code.is_valid:
            cells.insert(place, cell)
    return cells


def given_by(cell: RunCell, others: Sequence[RunCell]) -> set[str]:
    """The names that running a cell may bind or change, itself or through the functions of the others."""
    names = cell.code.names
    called = (other.code.names for other in others if not names.uses.isdisjoint(other.code.names.binds))
    return names.binds.union(names.changes, *(function.sets_when_called for function in called))


def _older_self(cells: Sequence[RunCell], cell: RunCell) -> int | None:
    position = next((n for n in reversed(range(len(cells))) if _may_be_same(cells[n], cell)), None)
    if position is None or ((old := cells[position]).id and cell.id):
        return position
    # With no id to go by, only a cell that none has drawn on since is given up. An edit may build on it too.
    cells = cells if old.text == cell.text else [*cells, cell]
    is_needed = any(given_by(cells[n], cells) for n in _readers(cells, position + 1, given_by(old, cells)))
    return None if is_needed or (cell.never_bound and old.failed_at is None) else position


def _may_be_same(old: RunCell, new: RunCell) -> bool:
    return old.id == new.id if old.id and new.id else old.text == new.text or _binds_the_same(old.code, new.code)


def _binds_the_same(old: Code, new: Code) -> bool:
    names = old.names.binds
    if not names or names != new.names.binds or not old.names.changes <= names:
        return False
    return names <= {name for statement in new.statements if statement.always_binds for name in statement.names.binds}


def _readers(cells: Sequence[RunCell], start: int, names: set[str]) -> Iterator[int]:
    """The cells from `start` on that may read any of the names when run, also through a function."""
    names, above = set(names), [cell.code.names for cell in cells if cell.code.names.uses_when_called]
    while callers := {name for other in above if names & other.uses_when_called for name in other.binds} - names:
        names |= callers
    for position in range(start, len(cells)):
        uses = cells[position].code.names.uses
        if uses & names or (uses and GLOBAL_STATE in names):
            yield position
