"""Run a student's notebook from question to question, and each question's tests where it stands."""

import os
import random
import sys
import traceback
from contextlib import nullcontext
from typing import Any

import pytest

from grader.judge.feedback.compare import Mismatch
from grader.judge.feedback.describe import clean
from grader.judge.feedback.explain import Explanation, not_started_text
from grader.judge.live import LiveSubmission
from grader.judge.records import Outcome
from grader.judge.runner import guards
from grader.judge.runner.notebook import kernel
from grader.judge.runner.notebook.autotest import Autotest
from grader.judge.runner.notebook.chance import Chance
from grader.judge.runner.notebook.early_imports import import_early
from grader.judge.runner.notebook.namespace import Globals, NotWritten
from grader.judge.runner.notebook.suite import NotebookSuite, PlannedTest
from grader.judge.runner.notebook.verdict import CellRun, is_authors_objection
from grader.judge.runner.suite_run import SuiteRun
from grader.notebooks.autotests import AUTOTEST
from grader.notebooks.solutions import statements_in
from grader.sandbox.host.errors import Stopped


class CellItem(pytest.Item):
    planned: PlannedTest
    runner: "NotebookRun"

    def runtest(self) -> None:
        self.runner.run_cell(self.planned)


class NotebookRun(SuiteRun):
    _suite: NotebookSuite

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._fatal: set[str] = set()  # tests that have cost a child

    def _collect(self) -> list[tuple[pytest.Item, Outcome]]:
        suite, student = self._suite, self._student
        folder = self._session.open_folder(suite.folder, None, student.connection.scratch.temp)
        self._importing.collecting, student.was_imported = False, True
        self._names = Globals(suite, student, self._importing)
        self._places = suite.places_in(student.submission).questions
        self._question: str | None = None
        self._chance = Chance(student.reply_policy)
        if suite.shares_chance:
            student.top_level.shares_chance, student.on_draw = True, self._chance.take_report
        tests: list[tuple[pytest.Item, Outcome]] = []
        for planned in suite.tests:
            item = CellItem.from_parent(folder, name=planned.name)
            item.planned, item.runner = planned, self
            tests.append((item, Outcome(planned.name, planned.name, planned.question, weight=planned.test.points)))
        self._earlier = [
            planned for (_, outcome), planned in zip(tests, suite.tests, strict=True) if not self._is_wanted(outcome)
        ]
        return tests

    def _run_test(self, item: Any, following: pytest.Item | None, outcome: Outcome) -> None:
        planned: PlannedTest = item.planned
        try:
            self._catch_up(planned)
            self._go_to(planned)
        except Stopped:
            self._student.died_loading = True
        if self._student.died_loading or self._student.broken:
            return
        self._cell: CellRun | None = None
        self._autotest: Autotest | None = None
        self._remark, self._unwritten = "", ""
        outcome.chance = dict(self._chance.states) if self._of_reference else {}
        super()._run_test(item, following, outcome)
        outcome.share = self._cell.share if self._cell else None
        outcome.recorded = self._autotest.recorded if self._autotest and self._of_reference else []
        place = self._places[planned.question]
        if place.is_untouched and not self._of_reference:
            where = f" Start at cell {place.cells[0]}." if place.cells else ""
            self._failures.record(outcome, Explanation("not_started", f"This is not answered yet.{where}"))
            outcome.share = None
        elif self._unwritten and not self._of_reference:
            text = not_started_text(self._unwritten, self._student.submission, [])
            self._failures.record(outcome, Explanation("not_started", text))
        elif outcome.status in ("failed", "error"):
            outcome.problem = "\n".join(filter(None, [outcome.problem, self._remark]))

    def _catch_up(self, planned: PlannedTest) -> None:
        """After a lost child, or where only some tests are wanted, run again those that the others rest on."""
        later = self._suite.tests[self._suite.tests.index(planned) :] if self._earlier else []
        while self._earlier and self._earlier[0].test.cell < planned.test.cell:
            earlier = self._earlier.pop(0)
            outcome = self._outcomes.get(earlier.name)
            sets = {n for s in statements_in(earlier.test.source) for n in s.names.binds | s.names.changes}
            shown = self._suite.names_shown_by(earlier.test)
            if isinstance(self._student.submission, LiveSubmission):  # its kernel has run what students see
                sets, shown = sets - shown, set()
            draws = self._suite.shares_chance and earlier.reads & {"seed", "random"}
            is_needed = shown or draws or any(sets & test.reads for test in (*self._earlier, *later))
            if earlier.test.style == "cell" and is_needed and earlier.name not in self._fatal:
                self._go_to(earlier)
                self._begin(self._expected.get(earlier.name) if outcome else None)
                try:
                    self.run_cell(earlier)
                except (Exception, SystemExit, pytest.fail.Exception, pytest.skip.Exception, guards.CannotCross):
                    pass  # it has been judged already, or is not asked for
                except Stopped:
                    self._fatal.add(earlier.name)
                self._student.time_limits.end_test(self._student.connection)
                if self._student.connection.ended:
                    raise self._student.connection.ended

    def _go_to(self, planned: PlannedTest) -> None:
        student = self._student
        if planned.question == self._question or student.broken:
            return
        self._question, submission = planned.question, student.submission
        before = self._places[planned.question].before
        line = submission.line_of_cell(before) if submission.notebook else sys.maxsize
        asked = {name for test in self._suite.tests if test.question == planned.question for name in test.reads}
        student.reply_policy.begin_part(planned.question)
        self._begin(None)
        try:
            import_early(self._suite.class_imports)  # the course's own, which are imported afresh for each student
            module = student.run_until(line, asked - planned.scope.own.keys(), self._suite.master.seed)
        finally:
            student.time_limits.end_test(student.connection)
        self._names.move_to(planned.scope, module)

    def run_cell(self, planned: PlannedTest) -> None:
        suite, test, expected = self._suite, planned.test, self._expected.get(planned.name)
        with guards.lifted():
            compiled = suite.compiled_test(test)
        gives_credit = expected.share is not None if expected else None if self._of_reference else False
        self._cell = cell = CellRun(test, compiled, self._names, gives_credit)
        if suite.templates:
            recorded = None if self._of_reference else expected.recorded if expected else []
            self._autotest = Autotest(suite.templates, self._names, recorded)
            self._names.provide({AUTOTEST: self._autotest})
        if suite.asks_the_shell:
            cells = suite.cells_run_before(planned.question, self._student.submission)
            self._names.provide(kernel.history(self._names, [*cells, test.source], cell.until_end))
        self._chance.begin_test(expected.chance if expected and not planned.follows_students_seed else {})
        if (seed := suite.master.seed) and not seed.variable and planned.is_first:
            random.seed(seed.value)
            if numpy_random := sys.modules.get("numpy.random"):
                numpy_random.seed(seed.value)
        os.chdir(suite.folder if planned.secret_data else self._student.connection.scratch.work)
        try:
            main_module = kernel.as_main_module(self._names) if suite.uses_main_module else nullcontext()
            with main_module, kernel.printing_with(planned.print_options):
                cell.run()
        except NotWritten as name:
            self._unwritten = str(name)
            raise AssertionError from None
        except Stopped:
            self._fatal.add(planned.name)
            raise
        except Exception as error:
            self._remark = self._remark_on(planned, cell, error)
            is_students = any(call.value is error for call in self._student.log.recent)
            if not is_students and is_authors_objection(error, (str(suite.course.root),)):
                raise AssertionError(str(error)).with_traceback(error.__traceback__) from None
            raise
        finally:
            self._chance.end_test()
            if suite.shares_chance:
                self._names.catch_up()  # so that the cells below go on from the test's own draws

    def _remark_on(self, planned: PlannedTest, cell: CellRun, error: Exception) -> str:
        """The author's own words; and of a public test, the line that failed."""
        test, filename = planned.test, self._suite.compiled_test(planned.test).code.co_filename
        numbers = [n for frame, n in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == filename]
        lines = test.source.rstrip().split("\n")
        line = lines[min(numbers[-1], len(lines)) - 1 if numbers else -1].strip()
        is_public = not test.hidden or line in map(str.strip, test.public_source.split("\n"))
        quoted = f"The check: {clean(line, 200)}" if is_public and not line.startswith("raise") else ""
        printed = clean(cell.own_output.strip().rpartition("\n")[2]) if line.startswith("raise") or not numbers else ""
        if self._of_reference and test.style == "doctest" and isinstance(error, Mismatch):
            printed = f"Cell {test.cell} was saved with that output. If it is stale, run the master and save it again."
        return "\n".join(filter(None, [test.failure_message.strip(), printed, quoted]))
