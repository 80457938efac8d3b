"""What happens between a notebook's cells: figures close, seeds are set, and a check leaves chance as it was."""

import contextlib
import random
import sys
import types
from bisect import bisect_right
from typing import Any

from grader.sandbox.figures import close_figures
from grader.sandbox.messages import LoadPlan
from grader.sandbox.seeding import fresh_random_state


class CellBoundaries:
    def __init__(self, plan: LoadPlan, names: dict[str, Any]) -> None:
        self._starts, self._seed, self._names = plan.cells, plan.seed, names
        self._cell = 0
        if plan.is_notebook:
            _stand_in_for_otter()
        self._check = contextlib.ExitStack()

    def reach(self, line: int) -> None:
        cell = bisect_right(self._starts, line)
        if cell != self._cell:
            self._cell = cell
            close_figures()  # as Jupyter does, or the next plot would land on the last one's axes
            self._set_seed()

    def pause_for_check(self) -> None:
        self._set_seed()
        self._check.enter_context(fresh_random_state())

    def resume(self) -> None:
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
