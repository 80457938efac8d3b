"""Run a student's file as "Restart and run all" would, up to a place, and go on from there when asked."""

import ast
import builtins
import contextlib
import functools
import sys
import types
from collections.abc import Iterable
from pathlib import Path
from time import monotonic

from grader.sandbox.child.cells import CellBoundaries
from grader.sandbox.child.environment import unattended
from grader.sandbox.child.runner import Runner
from grader.sandbox.child.shell import Shell
from grader.sandbox.messages import LoadPlan, RunExtent, StatementProblem, Step
from grader.source.checks import place_of_check
from grader.source.dependencies import StatementGraph
from grader.source.statements import DEFINITIONS, IMPORTS, Statement, top_level

_PAUSE_SECONDS = 0.1
_LONGEST_CHAIN_AHEAD = 100


class TopLevel:
    def __init__(
        self, file: Path, filename: str, source: str, tree: ast.Module, plan: LoadPlan, runner: Runner
    ) -> None:
        self._filename, self._plan, self._runner = filename, plan, runner
        self._may_check = "grader" in source and "check" in source
        self.module = sys.modules[file.stem] = types.ModuleType("__main__" if plan.is_notebook else file.stem)
        sys.modules[self.module.__name__] = self.module
        self.module.__file__, self.module.__doc__ = str(file), ast.get_docstring(tree, clean=False)
        self._names = vars(self.module)
        self._shell = Shell(self._names, runner, file) if "get_ipython" in source else None
        self._statements = list(top_level(tree.body))
        self._cells = CellBoundaries(plan, self._names, self._shell)
        if plan.is_notebook and plan.cells:
            reads_last_value = any("_" in statement.names.uses for statement in self._statements)
            if reads_last_value or "_" in plan.asked:
                self._statements = list(top_level(self._cells.keeping_values(tree.body, source, reads_last_value)))
        self._asked = set(plan.asked) or {s.defined_name for s in self._statements if isinstance(s.node, DEFINITIONS)}
        if not plan.is_notebook and any(statement.guarded for statement in self._statements):
            self._statements = _without_main_program(self._statements, self._asked)
        self._dependencies = StatementGraph(self._statements)
        self._next = self._place = 0
        self._problems: list[StatementProblem] = []
        self._unreached: set[str] = set()
        self._run_ahead: set[int] = set()
        self._behind = functools.cache(lambda name, place: self._dependencies.behind([name], place))
        self._needed = functools.cache(lambda place: self._dependencies.needed_by(self._asked, place))

    def run(self, extent: RunExtent) -> bool:
        """Whether the place is reached. A long run pauses between statements, for the judge to look at the clock."""
        self._place, pause = self._place_of(extent.until_line), monotonic() + _PAUSE_SECONDS
        self._cells.resume()
        while self._next < self._place:
            number, self._next = self._next, self._next + 1
            self._cells.reach(self._statements[number].line)
            self._run_or_skip(number, extent)
            if monotonic() > pause and self._next < self._place:
                return False
        self._cells.end_cell()
        if self._place < len(self._statements):
            asked = self._asked if extent.asked is None else set(extent.asked)
            self._run_ahead_for(self._dependencies.reached_from(asked) - asked, self._place - 1, self._place)
        if extent.asked is not None:
            self._cells.pause_for_check()
        return True

    def take_problems(self) -> list[StatementProblem]:
        problems, self._problems = self._problems, []
        return problems

    def _place_of(self, line: int | None) -> int:
        if line is None:
            return self._place_of_check
        return next(
            (n for n, statement in enumerate(self._statements) if statement.line >= line), len(self._statements)
        )

    @functools.cached_property
    def _place_of_check(self) -> int:
        if not self._may_check:
            return len(self._statements)
        return place_of_check(self._statements, self._plan.exercise, self._asked)

    def _run_or_skip(self, number: int, extent: RunExtent) -> None:
        statement = self._statements[number]
        if not (statement.is_instant or isinstance(statement.node, IMPORTS)):
            if number >= extent.only_definitions_from:
                if victims := tuple(sorted({*self._victims(number)} - self._unreached)):
                    self._unreached.update(victims)
                    self._problems.append(StatementProblem("not_reached", "", number, statement.line, victims=victims))
                return
            if number >= extent.only_needed_from and number not in self._needed(self._place):
                return
        self._run(number, number)

    def _run(self, number: int, position: int, depth: int = 0) -> None:
        statement, runner = self._statements[number], self._runner
        if self._plan.is_notebook and (statement.names.binds or statement.names.changes):
            used = self._dependencies.reached_from(statement.names.uses) if statement.names.uses else set()
            self._run_ahead_for(used - statement.names.binds, position, position, depth)
        is_unattended = statement.guarded and not self._plan.is_notebook
        runner.position = position
        try:
            with unattended() if is_unattended else contextlib.nullcontext():
                runner.run(statement, Step("", number), self._filename, self._names)
        finally:
            runner.position = None
        if self._shell and isinstance(statement.node, IMPORTS):
            self._shell.stand_in_for_ipython()
        if runner.problems:
            self._problems += [problem._replace(victims=self._victims(number)) for problem in runner.problems]
            runner.problems.clear()

    def _run_ahead_for(self, names: Iterable[str], after: int, position: int, depth: int = 0) -> None:
        """Cells may have been run out of order: make now what is lacking and is made further down."""
        for name in sorted(names):
            if name in self._names or name in vars(builtins) or depth > _LONGEST_CHAIN_AHEAD:
                continue
            for number in self._first_definition_of(name, after):
                if number not in self._run_ahead:
                    self._run_ahead.add(number)
                    self._run(number, position, depth + 1)

    def _first_definition_of(self, name: str, after: int) -> list[int]:
        """The next statement that assigns a name, with those that then fill it in, until something else uses it."""
        later = [number for number in self._dependencies.givers(name) if number > after]
        found = [number for number in later if name in self._statements[number].names.binds][:1]
        for number in range(found[0] + 1, later[-1] + 1) if found else ():
            names = self._statements[number].names
            if name in names.changes or (name in names.binds and name in names.uses):
                found.append(number)
            elif name in names.binds or name in names.uses:
                break
        return found

    def _victims(self, number: int) -> tuple[str, ...]:
        return tuple(sorted(name for name in self._asked if number in self._behind(name, self._place)))


def _without_main_program(statements: list[Statement], asked: set[str]) -> list[Statement]:
    """A plain file is imported, so its `__main__` block runs only as far as it gives a value that would be lacking."""
    dependencies = StatementGraph(statements)
    looked_up = dependencies.reached_from(asked)
    given: set[str] = set()
    for names in (statement.names for statement in statements if not statement.guarded):
        given |= names.binds | (names.sets_when_called if names.binds & looked_up else set())
    kept = dependencies.behind(looked_up - given)
    return [statement for number, statement in enumerate(statements) if not statement.guarded or number in kept]
