"""What an IPython kernel knows of the learner's work on one exercise."""

import ast
import inspect
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.study.fresh_run import cells_to_keep, differences, outside_needs
from grader.study.kernel_code import DEFINITIONS, History
from grader.submissions.notebooks import code_cells
from grader.submissions.submission import Submission
from grader.submissions.syntax import parse


class KernelWork:
    def __init__(self, shell: Any, exercise: Exercise, stub: str) -> None:
        self.exercise, self.live = exercise, shell.user_ns
        # Numbered as the notebook shows them beside each cell; entry 0 is a filler.
        self.history = History(shell.history_manager.input_hist_raw[1:], exercise)
        self._drop_definitions_never_reached()
        in_stub = [s for s in History([stub], exercise).statements if not s.is_import]
        asked = {name for s in in_stub for name in s.binds} | {task.id for task in exercise.tasks}
        own = self.history.defined() & self.live.keys()
        self.names = asked & self.live.keys() if in_stub else own
        # Other functions go along too: one of them may be an answer under a misspelt name.
        self.statements = self.history.behind(self.names | own)

    @property
    def is_here(self) -> bool:
        """False if the learner writes in a file and only tries things out in the notebook."""
        return any(s.binds & self.names and not self._imports_own_file(s.node) for s in self.statements)

    def submission(self) -> Submission:
        return self.history.submission(self.statements, "notebook")

    def warnings(self, course: Course, passed: bool) -> list[str]:
        notes = outside_needs(self.history, self.names, course, self.live)
        if not passed:  # unsaved changes are the rule while someone is at work
            return notes
        if (cells := self._saved_cells()) is None:
            return notes + cells_to_keep(self.history, self.names)
        return notes + differences(self.history, History(cells, self.exercise), self.names)

    def _imports_own_file(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.ImportFrom) and node.module == self.exercise.stub.stem

    def _drop_definitions_never_reached(self) -> None:
        """A cell that fails half-way is in the history whole."""
        for name in self.history.defined():
            tries = [s for s in self.history.statements if isinstance(s.node, DEFINITIONS) and s.node.name == name]
            with suppress(KeyError, OSError, TypeError, SyntaxError, ValueError):
                standing = ast.dump(parse(inspect.getsource(self.live[name])).body[0])
                last = max(n for n, s in enumerate(tries) if ast.dump(s.node) == standing)
                self.history.forget(set(tries[last + 1 :]))

    def _saved_cells(self) -> list[str] | None:
        with suppress(OSError, ValueError, UserError, KeyError, TypeError):
            if colab := sys.modules.get("google.colab._message"):
                return code_cells(json.dumps(colab.blocking_request("get_ipynb", timeout_sec=5)["ipynb"]), "")
            names = [self.live.get("__vsc_ipynb_file__"), os.environ.get("JPY_SESSION_NAME")]
            for path in (Path(name) for name in names if name):
                for place in (path, Path(path.name)):  # Jupyter may give it relative to its own folder
                    if place.is_file():
                        return code_cells(place.read_text(encoding="utf-8"), place.name)
        return None
