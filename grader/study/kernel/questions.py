"""Check a master's questions on a kernel's variables, where a later question may use a name again."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.notebooks.names import answer_cells, names_read_by
from grader.notebooks.read import master_of
from grader.result import Result, TaskResult, total, unscored
from grader.study.kernel.cells import RunCell, code_of, given_by
from grader.study.kernel.fresh_run import Program, listed


class _EarlierCheck(NamedTuple):
    task: TaskResult
    cells: Sequence[RunCell]  # as they stood then


class QuestionChecks:
    """One for each exercise. It remembers each question's own last check."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self._master = exercise, master_of(exercise, exercise.suite)
        self._answers = answer_cells(self._master, [name.rpartition("/")[2][:-3] for name in exercise.files])
        self._given = {code_of(cell.handed_out or "").form for cell in self._master.cells if cell.kind == "code"}
        self._earlier: dict[str, _EarlierCheck] = {}

    def names(self, id: str | None) -> set[str]:
        """What the tests of one question, or of all, may read of the learner's."""
        tests = [test for one in self._master.questions if id in (None, one.id) for test in one.tests]
        made = {name for cell in self._master.cells for name in cell.answers}
        made |= {name for cell in self._master.cells if cell.role == "answer" for name in _bound_by(cell.source)}
        return made & names_read_by("\n".join(test.source for test in tests))

    def one(self, id: str, cells: Sequence[RunCell], grade_live: Callable[[], Result]) -> Result:
        if self._is_untouched(id, cells):
            return total(self.exercise.id, self.exercise.suite, [self._not_started(id)])
        result = grade_live()
        task = result.tasks[0]
        if task.status != "passed" and (names := self._taken_since(id, cells)):
            advice = "Run this question's cells again, then check it."
            note = f"{listed(sorted(names))} may hold a later question's value by now. {advice}"
            return replace(result, notes=[note, *result.notes])
        self._earlier[id] = _EarlierCheck(task, cells)
        return result

    def all(self, cells: Sequence[RunCell], live: Result, grade_afresh: Callable[[], Result]) -> Result:
        """A question whose names have been used again keeps its own last check, or else is run afresh."""
        tasks, kept, in_doubt = {}, [], []
        for task in live.tasks:
            id, tasks[task.id] = task.id, task
            if id in self.exercise.manual_tasks:
                continue
            if self._is_untouched(id, cells):
                tasks[id] = self._not_started(id)
            elif task.status != "passed" and self._taken_since(id, cells):
                tasks[id] = self._earlier[id].task
                kept += [id] * (tasks[id].status != "passed")
            elif task.status != "passed" and self._may_be_taken(id, cells):
                in_doubt.append(id)
        if in_doubt:
            tasks |= {task.id: task for task in grade_afresh().tasks if task.id in in_doubt}
        notes = (
            [f"Later cells use the names of {listed(kept)} again, so the last check of each is shown."] if kept else []
        )
        return total(live.exercise, live.suite, list(tasks.values()), [*notes, *live.notes])

    def _not_started(self, id: str) -> TaskResult:
        return unscored(id, self.exercise.declared_tasks[id], "not_started", "This is not answered yet.")

    def _is_untouched(self, id: str, cells: Sequence[RunCell]) -> bool:
        """Its cells were run as they were handed out, and no cell of the learner's own bears on it."""
        answers = [self._master.cells[position] for position in self._answers.get(id, ())]
        stubs = {code_of(cell.handed_out or "").form for cell in answers if cell.has_solution}
        names = self.names(id)
        if not (stubs - {""} and names and stubs <= {cell.code.form for cell in cells}):
            return False
        names = _with_their_globals(names, cells)
        return not any(names & given_by(cell, cells) for cell in cells if cell.code.form not in self._given)

    def _taken_since(self, id: str, cells: Sequence[RunCell]) -> set[str]:
        """The names that other cells have set since the question's last check. None if its own cells were edited."""
        if not (earlier := self._earlier.get(id)):
            return set()
        names = _with_their_globals(self.names(id), earlier.cells)
        forms, last = {cell.code.form for cell in earlier.cells}, max((c.number for c in earlier.cells), default=0)
        ids = {cell.id for cell in earlier.cells if cell.id and names & given_by(cell, earlier.cells)}
        own_ids = {known for p in self._answers.get(id, ()) for known in self._master.cells[p].ids}
        if not own_ids.isdisjoint(cell.id for cell in cells):
            ids = own_ids  # a later question's placeholder may have been run by then, too
        taken = set()
        for cell in (cell for cell in cells if cell.number > last and names & given_by(cell, cells)):
            if cell.id in ids and cell.code.form not in forms:
                return set()
            if cell.id not in ids:
                # With no id to go by, a cell is taken for an edit unless the master uses the name again.
                taken |= names & given_by(cell, cells) & (names if cell.id else self._set_further_down(id))
        return taken

    def _may_be_taken(self, id: str, cells: Sequence[RunCell]) -> bool:
        names = _with_their_globals(self.names(id), cells)
        binders = Counter(name for cell in cells if cell.id for name in cell.code.names.binds)
        return any(binders[name] > 1 for name in names) or bool(names & self._set_further_down(id))

    def _set_further_down(self, id: str) -> set[str]:
        cells = self._master.cells
        last = max((position for position, cell in enumerate(cells) if cell.question == id), default=len(cells))
        later = [cell for cell in cells[last + 1 :] if cell.kind == "code" and cell.role in ("given", "answer")]
        return {
            name
            for cell in later
            for name in (*cell.answers, *_bound_by(cell.source), *code_of(cell.source).names.changes)
        }


def _bound_by(cell: str) -> set[str]:
    return code_of(cell).names.binds


def _with_their_globals(names: set[str], cells: Sequence[RunCell]) -> set[str]:
    """A function reads its globals when it is called, and so as they are now."""
    statements = Program((cell.number, cell.text) for cell in cells).statements
    names = set(names)
    while more := {n for s in statements if s.names.binds & names for n in s.names.uses_when_called} - names:
        names |= more
    return names
