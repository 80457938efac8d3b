"""What an IPython kernel knows of the learner's work on one exercise."""

import ast
import re
import time
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any
from unittest import mock

from msgspec.structs import asdict

from grader.course.model import Course, Exercise
from grader.judge.live import LiveSubmission
from grader.notebooks.read import master_of
from grader.result import Result
from grader.sandbox.child.live import serve_during
from grader.sandbox.child.live_server import Namespace
from grader.source.statements import DEFINITIONS, IMPORTS
from grader.study.kernel.cells import RunCell, code_of, standing
from grader.study.kernel.fresh_run import Program, cells_to_keep, differences, outside_needs
from grader.study.kernel.open_notebook import open_notebook
from grader.submissions.notebooks import from_cells, without_setup
from grader.submissions.submission import Submission


class KernelHistory:
    """IPython keeps the text of each cell that was run, but not which cell it was."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self._ids: dict[int, str | None] = {}
        self._starts: dict[int, float] = {}
        self._failures: dict[int, int] = {}
        self._interrupted: set[int] = set()
        self._finished: list[RunCell] = []
        self._next = 1  # entry 0 of the history is a filler
        shell.events.register("pre_run_cell", self._note_id)
        shell.events.register("post_run_cell", self._note_failure)

    def _note_id(self, run: Any) -> None:
        if run.store_history:
            metadata = getattr(self.shell, "parent_header", {}).get("metadata", {})
            id = getattr(run, "cell_id", None) or metadata.get("colab", {}).get("cell_id")
            self._ids[len(self.shell.history_manager.input_hist_raw)] = id
            self._starts[len(self.shell.history_manager.input_hist_raw)] = time.time()

    def _note_failure(self, result: Any) -> None:
        if result and result.error_in_exec and result.info.store_history:
            frames = traceback.walk_tb(result.error_in_exec.__traceback__)
            if line := next((line for frame, line in frames if frame.f_globals is self.shell.user_ns), None):
                number = len(self.shell.history_manager.input_hist_raw) - 1
                self._failures[number] = line + _blank_lines_atop(result.info.raw_cell)
                self._interrupted |= {number} if isinstance(result.error_in_exec, KeyboardInterrupt) else set()

    def run_since(self, first: int) -> list[RunCell]:
        texts = self.shell.history_manager.input_hist_raw
        return [
            RunCell(
                n,
                without_setup(texts[n]),
                self._ids.get(n),
                self._failures.get(n),
                self._starts.get(n, 0),
                n in self._interrupted,
            )
            for n in range(first, len(texts))
        ]

    def standing(self) -> list[RunCell]:
        """It takes in only what was run since the last time, so that a long day's work slows no check."""
        texts = self.shell.history_manager.input_hist_raw
        new = self.run_since(self._next)
        # The last is still running, and may yet fail.
        self._finished, self._next = standing(new[:-1], self._finished), max(len(texts) - 1, 1)
        return standing(new[-1:], self._finished)


class KernelWork:
    def __init__(self, history: KernelHistory, exercise: Exercise, stub: str) -> None:
        self.exercise, self._shell, self._live = exercise, history.shell, history.shell.user_ns
        self._history, self.cells = history, history.standing()
        self._program = Program((cell.number, cell.text) for cell in self.cells)
        in_stub = [s for s in code_of(stub).statements if not isinstance(s.node, IMPORTS)]
        asked = {name for s in in_stub for name in s.names.binds} | {task.id for task in exercise.tasks}
        own = {s.defined_name for s in self._program.statements if isinstance(s.node, DEFINITIONS)}
        self.names = (asked if in_stub else own) & self._live.keys()

    def ask_about(self, names: set[str]) -> None:
        """For a master, whose questions say which names matter."""
        self.names = {name for name in names & self._live.keys() if not isinstance(self._live[name], ModuleType)}

    def every_run(self) -> list[RunCell]:
        """With no ids to go by, `cells` takes a later question's `x = 2` for an edit of an earlier `x = 1`."""
        runs = [cell for cell in self._history.run_since(1) if cell.code.is_valid]
        return self.cells if all(cell.id for cell in runs[-2:]) else list({cell.text: cell for cell in runs}.values())

    @property
    def is_here(self) -> bool:
        """False if the learner writes in a file and only tries things out in the notebook."""
        return any(s.names.binds & self.names and not self._imports_own_file(s.node) for s in self._program.statements)

    def submission(self) -> Submission:
        """The cells, under the numbers shown beside them."""
        texts = {cell.number: cell.text_to_run_again for cell in self.cells if cell.code.is_valid}
        return from_cells([texts.get(n + 1, "") for n in range(max(texts, default=0))], "notebook", self.exercise)

    def grade_live(self, submission: Submission, grade: Callable[[Submission], Result]) -> Result:
        """Have `grade` run its tests on the kernel's variables as they stand."""
        namespace = Namespace(self._shell.user_module, self._shell.user_ns_hidden, self._lines_before(submission))
        with mock.patch.multiple(self._shell.display_pub, publish=mock.DEFAULT, clear_output=mock.DEFAULT):
            return serve_during(lambda address: grade(LiveSubmission(**asdict(submission), address=address)), namespace)

    def warnings(self, course: Course, written: set[str], passed: bool) -> list[str]:
        if self.exercise.has_master:  # a file that the notebook's own text names is given, or is to be made
            text = "\n".join(cell.source for cell in master_of(self.exercise, "public").cells)
            written = written | set(re.findall(r"[\w-]+\.\w+", text))
        notes = outside_needs(self._program, self.names, course, self.exercise, written, self._live)
        if not passed or self.exercise.has_master:  # unsaved changes are the rule while someone is at work
            return notes
        if (notebook := open_notebook(self._live)) is None:
            return notes + cells_to_keep(self._program, self.names, self._live)
        return notes + differences(self._program, Program(enumerate(notebook.code, 1)), self.exercise.id, self.names)

    def _lines_before(self, submission: Submission) -> dict[str, int]:
        blank = {cell.number: _blank_lines_atop(cell.text) for cell in self.cells}
        before = {number: first - 1 + blank.get(number, 0) for first, number in submission.cells}
        numbers = getattr(self._shell.compile, "_filename_map", {})
        return {file: before[number] for file, number in numbers.items() if number in before}

    def _imports_own_file(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.ImportFrom) and node.module == self.exercise.stub.stem


def _blank_lines_atop(text: str) -> int:
    """IPython drops them before it numbers a cell's lines."""
    return text[: len(text) - len(text.lstrip())].count("\n")
