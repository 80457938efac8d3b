"""Pick, from all the cells that a kernel has run, the statements that an exercise's functions rest on.

Running the whole history again would repeat every plot and every abandoned try on each check.
"""

import ast
import builtins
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
_BUILT_IN = frozenset(dir(builtins))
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
        kept = {n for n, statement in enumerate(self.statements) if statement.affects_all}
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
        sharers = self._sharers(name)
        setters = {f for s in self.statements if s.sets_when_called & sharers for f in s.binds}
        for n in reversed(range(when)):
            statement = self.statements[n]
            if name in statement.binds or statement.changes & sharers or statement.uses & setters:
                yield n
            if name in statement.binds and statement.always_binds:
                return

    def _sharers(self, name: str) -> set[str]:
        """The variables through which `name` may be changed, as a model is through its pipeline."""
        variables = [s for s in self.statements if not s.is_import and not isinstance(s.node, DEFINITIONS)]
        code = {n for s in self.statements if s.is_import or isinstance(s.node, DEFINITIONS) for n in s.binds}
        if name in code:  # `plt.plot(...)` only looks like a change to plt
            return set() if any(s.is_import and name in s.binds for s in self.statements) else {name}
        sharers = {name}
        groups = [(s.binds | s.uses) - code - _BUILT_IN for s in variables if s.binds]
        while joined := [group for group in groups if group & sharers and group - sharers]:
            sharers.update(*joined)
        return sharers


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
            case ast.Call(ast.Attribute() as target) | ast.AugAssign(target):
                targets = [target]
            case ast.Expr(ast.Call(ast.Name(called), arguments)) if called not in ("print", "display"):
                targets = arguments
            case _:
                continue
        for target in targets:
            while isinstance(target, ast.Attribute | ast.Subscript):
                target = target.value
            if isinstance(target, ast.Name):
                yield target.id
