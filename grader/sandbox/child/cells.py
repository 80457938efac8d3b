"""What happens between a notebook's cells: figures close, seeds are set, and `_` takes the last value."""

import ast
import contextlib
import random
import sys
import types
from bisect import bisect_right
from typing import Any

from grader.sandbox import generators
from grader.sandbox.child.shell import Shell
from grader.sandbox.figures import close_figures
from grader.sandbox.messages import LoadPlan
from grader.sandbox.seeding import fresh_random_state

_SHOW = "__show__"


class CellBoundaries:
    def __init__(self, plan: LoadPlan, names: dict[str, Any], shell: Shell | None) -> None:
        self._starts, self._seed, self._names, self._shell = plan.cells, plan.seed, names, shell
        self._around_reseeding = generators.kept if plan.shares_chance else contextlib.nullcontext
        self._cell = 0
        if plan.is_notebook:
            _stand_in_for_otter()
        self._check = contextlib.ExitStack()

    def reach(self, line: int) -> None:
        cell = bisect_right(self._starts, line)
        if cell != self._cell:
            self._cell = cell
            self.end_cell()
            close_figures()  # as Jupyter does, or the next plot would land on the last one's axes
            self._set_seed()

    def end_cell(self) -> None:
        if self._shell:
            self._shell.cell.close()

    def keeping_values(self, body: list[ast.stmt], source: str, spares_own: bool) -> list[ast.stmt]:
        """The statements, with `_` set by each that Jupyter would show. `spares_own` leaves one that the code bound."""
        names, lines = self._names, source.split("\n")
        last = names["_"] = ""

        def show(value: Any) -> None:
            nonlocal last
            if value is not None and not (spares_own and names.get("_") is not last):
                last = names["_"] = value

        def showing(node: ast.stmt) -> ast.stmt:
            if not isinstance(node, ast.Expr) or lines[(node.end_lineno or 1) - 1].rstrip().endswith(";"):
                return node
            if lines[node.lineno - 1].startswith("grader."):  # it shows nothing here, and marks where to check
                return node
            call = ast.Expr(ast.Call(ast.Name(_SHOW, ast.Load()), [node.value], []))
            return ast.fix_missing_locations(ast.copy_location(call, node))

        names[_SHOW] = show
        ends = set({bisect_right(self._starts, node.lineno): node for node in body}.values())
        return [showing(node) if node in ends else node for node in body]

    def pause_for_check(self) -> None:
        """Unless the notebook shares its generators with the tests, a check leaves chance as it was."""
        self._set_seed()
        with self._around_reseeding():
            self._check.enter_context(fresh_random_state())

    def resume(self) -> None:
        with self._around_reseeding():
            self._check.close()

    def _set_seed(self) -> None:
        match self._seed:
            case (value, str(variable)):
                self._names[variable] = value
            case (value, None):
                import numpy.random

                with contextlib.suppress(Exception):  # a beginner may have written `np.random.seed = 1`
                    random.seed(value)
                    numpy.random.seed(value)


def _stand_in_for_otter() -> None:
    """A copy that Otter handed out makes its own `grader`, whose calls do nothing here either."""
    otter = sys.modules["otter"] = types.ModuleType("otter")
    vars(otter)["Notebook"] = lambda *args, **options: sys.modules["grader"]
