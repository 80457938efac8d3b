"""Pick, from all the cells that a kernel has run, the statements that an exercise's functions rest on.

Running the whole history again would repeat every plot and every abandoned try on each check.
"""

import ast
import builtins
import functools
import re
import symtable
from bisect import bisect_left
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
    sets_when_called: frozenset[str]

    @property
    def always_binds(self) -> bool:
        if isinstance(self.node, ast.Import):  # `import a.b` adds to what `import a.c` gave
            return all(alias.asname for alias in self.node.names)
        return isinstance(self.node, (*DEFINITIONS, ast.ImportFrom, ast.Assign, ast.Delete))

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def affects_all(self) -> bool:
        return "*" in self.binds or getattr(self.node, "module", "") == "__future__"

    @property
    def first_line(self) -> int:
        return _first_line(self.node)


class History:
    def __init__(self, cells: Sequence[str], exercise: Exercise) -> None:
        self.exercise = exercise
        self.statements: list[Statement] = []
        self.written: dict[str, bytes] = {}  # by %%writefile
        self._known_givers: dict[str, tuple[list[int], bool]] = {}
        for number, cell in enumerate(cells, 1):
            plain = from_cells([_SETUP_LINE.sub("", cell)], "", exercise)
            self.written |= plain.helpers
            self.statements += _statements(number, plain.source)

    def defined(self) -> set[str]:
        return {s.node.name for s in self.statements if isinstance(s.node, DEFINITIONS)}

    def behind(self, names: Collection[str]) -> list[Statement]:
        """The statements that give `names` their last values, in the order that they ran."""
        kept = {n for n, statement in enumerate(self.statements) if statement.affects_all}
        # (name, before which statement, before which statement its functions are called)
        pending = [(name, len(self.statements), len(self.statements)) for name in names]
        asked = set()
        while pending:
            name, when, called = pending.pop()
            givers, holds_code = self._givers(name)
            place = bisect_left(givers, when)
            request = (name, place, called if holds_code else 0)
            if place == 0 or request in asked:
                continue
            asked.add(request)
            kept.add(n := givers[place - 1])
            statement = self.statements[n]
            pending += [(used, n, n) for used in statement.uses]
            pending += [(used, called, called) for used in statement.uses_when_called]
            if not (name in statement.binds and statement.always_binds):
                pending.append((name, n, called))
        return [self.statements[n] for n in sorted(kept)]

    def forget(self, unwanted: Collection[Statement]) -> None:
        self.statements = [statement for statement in self.statements if statement not in unwanted]
        self._known_givers.clear()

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

    def _givers(self, name: str) -> tuple[list[int], bool]:
        """Every statement that may assign or change `name`, and whether any of them defines a function."""
        if name not in self._known_givers:
            sharers = self._sharers.get(name, {name})
            setters = {f for s in self.statements if not s.sets_when_called.isdisjoint(sharers) for f in s.binds}
            found = [
                n
                for n, s in enumerate(self.statements)
                if name in s.binds or not sharers.isdisjoint(s.changes) or s.uses & setters
            ]
            self._known_givers[name] = found, any(self.statements[n].uses_when_called for n in found)
        return self._known_givers[name]

    @functools.cached_property
    def _sharers(self) -> dict[str, set[str]]:
        """For each name, those through which it may be changed, as a model is through its pipeline."""
        # Modules have none: `plt.plot(...)` only looks like a change to plt.
        groups: dict[str, set[str]] = {n: set() for s in self.statements if s.is_import for n in s.binds}
        not_variables = {*groups, *self.defined(), *dir(builtins)}
        for statement in self.statements:
            names = (statement.binds | statement.uses) - not_variables if statement.binds else ()
            parts = sorted((groups.setdefault(name, {name}) for name in names), key=len)
            for part in parts[:-1]:
                if part is not parts[-1]:
                    parts[-1].update(part)
                    groups.update(dict.fromkeys(part, parts[-1]))
        return groups


@functools.lru_cache(maxsize=10_000)
def _statements(cell: int, source: str) -> list[Statement]:
    lines = source.split("\n")
    found = []
    for node in parse(source).body:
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
        changes = set(_changed_in_place(node))
        if isinstance(node, ast.AugAssign):
            uses |= binds
        sets_later = {s.get_name() for s in inner if s.is_assigned()} | (changes & later)
        changes = set() if isinstance(node, DEFINITIONS) else changes
        if not any(isinstance(part, (*DEFINITIONS, ast.Lambda)) for part in ast.walk(node)):
            later = set()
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
            case ast.Call(ast.Attribute() as changed) | ast.AugAssign(changed):
                targets = [changed]
            case ast.Expr(ast.Call(ast.Name(called), arguments)) if called not in ("print", "display"):
                targets = arguments
            case _:
                continue
        for target in targets:
            while isinstance(target, ast.Attribute | ast.Subscript):
                target = target.value
            if isinstance(target, ast.Name):
                yield target.id
