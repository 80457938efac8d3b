"""Pick, from all the cells that a kernel has run, the statements that an exercise's functions rest on.

Running the whole history again would repeat every plot and every abandoned try on each check.
"""

import ast
import functools
import re
import symtable
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from grader.course.model import Exercise
from grader.submissions.notebooks import from_cells
from grader.submissions.submission import Submission
from grader.submissions.syntax import parse

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SETUP_LINE = re.compile(r"^grader\.prepare\(.*", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Statement:
    cell: int
    node: ast.stmt
    text: str
    binds: frozenset[str]
    changes: frozenset[str]  # in place, as `model.fit(...)` and `data["x"] = ...` do
    uses: frozenset[str]
    uses_when_called: frozenset[str]
    binds_when_called: frozenset[str]

    @property
    def always_binds(self) -> bool:
        return isinstance(self.node, (*DEFINITIONS, ast.Import, ast.ImportFrom, ast.Assign, ast.Delete))

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def first_line(self) -> int:
        return _first_line(self.node)


class History:
    def __init__(self, cells: Sequence[str], exercise: Exercise) -> None:
        self.exercise = exercise
        self.statements: list[Statement] = []
        self.written: dict[str, bytes] = {}  # by %%writefile
        for number, cell in enumerate(cells, 1):
            plain = from_cells([_SETUP_LINE.sub("", cell)], "", exercise)
            self.written |= plain.helpers
            self.statements += _statements(number, plain.source)

    def defined(self) -> set[str]:
        return {s.node.name for s in self.statements if isinstance(s.node, DEFINITIONS)}

    def behind(self, names: Collection[str]) -> list[Statement]:
        """The statements that give `names` their last values, in the order that they ran."""
        end = len(self.statements)
        pending, asked = [(name, end) for name in names], set()
        kept = {n for n, statement in enumerate(self.statements) if "*" in statement.binds}
        while pending:
            name, when = request = pending.pop()
            if request not in asked:
                asked.add(request)
                for n in self._givers(name, when):
                    kept.add(n)
                    pending += [(used, n) for used in self.statements[n].uses]
                    pending += [(used, when) for used in self.statements[n].uses_when_called]
        return [self.statements[n] for n in sorted(kept)]

    def submission(self, statements: list[Statement], name: str) -> Submission:
        """Each line keeps its cell and its number, for feedback."""
        lines: list[str] = []
        cells: list[tuple[int, int]] = []
        for statement in statements:
            if not cells or cells[-1][1] != statement.cell:
                cells.append((len(lines) + 1, statement.cell))
            lines += [""] * (cells[-1][0] + statement.first_line - 2 - len(lines))
            lines += statement.text.split("\n")
        return Submission("\n".join(lines) + "\n", name, dict(self.written), cells)

    def _givers(self, name: str, when: int) -> Iterator[int]:
        setters, is_module = self._setters.get(name, set()), name in self._imported
        for n in reversed(range(when)):
            statement = self.statements[n]
            # `plt.plot(...)` looks like a change to plt, and `set_up()` may assign a global.
            if (
                name in statement.binds
                or (name in statement.changes and not is_module)
                or setters & statement.uses
            ):
                yield n
            if name in statement.binds and statement.always_binds:
                return

    @functools.cached_property
    def _imported(self) -> set[str]:
        return {name for statement in self.statements if statement.is_import for name in statement.binds}

    @functools.cached_property
    def _setters(self) -> dict[str, set[str]]:
        setters: dict[str, set[str]] = {}
        for statement in self.statements:
            for name in statement.binds_when_called:
                setters.setdefault(name, set()).update(statement.binds)
        return setters


@functools.lru_cache(maxsize=10_000)
def _statements(cell: int, source: str) -> list[Statement]:
    lines = source.split("\n")
    found = []
    for node in parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            continue
        text = ast.get_source_segment(source, node) or ""
        text = "\n".join([*lines[_first_line(node) - 1 : node.lineno - 1], text])
        module = symtable.symtable(text, "<cell>", "exec")
        own, inner = module.get_symbols(), [s for s in _inner_symbols(module) if s.is_global()]
        binds = {s.get_name() for s in own if s.is_assigned() or s.is_imported()}
        binds |= {"*" for part in ast.walk(node) if isinstance(part, ast.alias) and part.name == "*"}
        uses = {s.get_name() for s in own if s.is_referenced()}
        later = {s.get_name() for s in inner if s.is_referenced()}
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            uses |= later  # a class's body and a comprehension run at once
        changes = set() if isinstance(node, DEFINITIONS) else set(_changed_in_place(node))
        sets_later = {s.get_name() for s in inner if s.is_assigned()}
        found.append(Statement(cell, node, text, *map(frozenset, (binds, changes, uses, later, sets_later))))
    return found


def _first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _inner_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from child.get_symbols()
        yield from _inner_symbols(child)


def _changed_in_place(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                targets: list[ast.expr] = [node]
            case ast.Call(ast.Attribute() as method):
                targets = [method]
            case ast.Expr(ast.Call(ast.Name(called), arguments)) if called not in ("print", "display"):
                targets = arguments
            case _:
                continue
        for target in targets:
            while isinstance(target, ast.Attribute | ast.Subscript):
                target = target.value
            if isinstance(target, ast.Name):
                yield target.id
