"""The student's copy of a master, as a file. Its text cells and their order count, and a kernel knows neither."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.errors import UserError
from grader.notebooks.read import master_of
from grader.result import Result, TaskResult, total, unscored
from grader.study.kernel.open_notebook import as_file, code_cell, holds, open_notebook, saved_notebook
from grader.study.kernel.state import KernelWork
from grader.study.workspace import Workspace
from grader.submissions.files import submission_from_bytes
from grader.submissions.questions import places_in
from grader.submissions.submission import Submission


class OpenCopy:
    def __init__(self, workspace: Workspace, work: KernelWork, variables: Mapping[str, Any]) -> None:
        """Where the front end does not say which file is open, it is the one that `grader check` would take."""
        self._work, self._exercise = work, work.exercise
        self._notebook = open_notebook(variables)
        if self._notebook is None and (path := workspace.work_file(work.exercise)).suffix == ".ipynb":
            self._notebook = saved_notebook(path) if path.is_file() else None

    def to_send(self, token: str) -> tuple[bytes, str]:
        """The file, and what it is in the learner's words."""
        notebook, exercise = self._notebook, self._exercise
        if notebook is None and exercise.manual_tasks:
            advice = f"Save it as {exercise.file} in {Path.cwd()}, or upload it on the class server's page."
            raise UserError(f"Nothing was sent: the file with your written answers was not found. {advice}")
        if notebook is None:
            return as_file(self._cells_run(), token), "the cells that you have run"
        if not self._is_saved():
            raise UserError("Nothing was sent: you have run cells that are not saved yet. Save, and submit again.")
        saved = time.strftime(" as you saved it at %H:%M:%S", time.localtime(notebook.saved_at))
        return as_file(notebook.cells, token, keeps_outputs=True), f"the notebook{saved * (not notebook.is_current)}"

    def to_run(self) -> Submission:
        """The code as the kernel has it, in the notebook's order where that is known."""
        return self._read(self._notebook.cells if self._notebook and self._is_saved() else self._cells_run())

    def unanswered(self) -> list[str]:
        """The manual questions that the file leaves blank."""
        if not (self._notebook and (manual := self._exercise.manual_tasks)):
            return []
        places = places_in(self._read(self._notebook.cells), self._exercise)
        return [id for id in manual if id in places and places[id].is_untouched]

    def with_manual_tasks(self, result: Result) -> Result:
        blank, manual = self.unanswered(), self._exercise.manual_tasks
        tasks = [_manual_task(self._exercise, t.id, t.id in blank) if t.id in manual else t for t in result.tasks]
        return total(result.exercise, result.suite, tasks, result.notes)

    def _is_saved(self) -> bool:
        """A cell that was run before the last save, and is not in it, has been deleted or edited on purpose."""
        assert self._notebook
        recent = [cell for cell in self._work.cells if cell.started > self._notebook.saved_at]
        return self._notebook.is_current or holds(self._notebook, recent)

    def _cells_run(self) -> list[dict[str, Any]]:
        return [code_cell(cell.text) | ({"id": cell.id} if cell.id else {}) for cell in self._work.every_run()]

    def _read(self, cells: list[dict[str, Any]]) -> Submission:
        return submission_from_bytes(as_file(cells), self._exercise.file, self._exercise)


def unchecked(exercise: Exercise, id: str) -> TaskResult | None:
    """The result of a question that no check here can judge."""
    if id in exercise.manual_tasks:
        advice = f"A person marks {id}. Save the notebook with your answer and its output."
        return replace(_manual_task(exercise, id), feedback=advice)
    if exercise.has_master and not any(q.tests for q in master_of(exercise, exercise.suite).questions if q.id == id):
        advice = f"{id} has only hidden tests, so it is checked when you hand it in."
        return unscored(id, exercise.declared_tasks[id], "not_graded", advice)
    return None


def _manual_task(exercise: Exercise, id: str, is_blank: bool = False) -> TaskResult:
    points = exercise.declared_tasks[id]
    if is_blank:
        return unscored(id, points, "not_started", "The saved notebook has no answer to this yet.")
    return replace(unscored(id, points, "not_graded", "A person will mark this."), waiting=True)
