"""Run one suite against one submission, with a new child whenever one is lost."""

import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import zip_longest
from pathlib import Path

import pytest

from grader.judge.feedback.calls import CallLog
from grader.judge.feedback.evidence import evidence_of_test
from grader.judge.feedback.explain import Explanation
from grader.judge.feedback.thorough import going_on
from grader.judge.records import Outcome, Run
from grader.judge.runner import context, disk, guards, pyplot
from grader.judge.runner.failures import Failures
from grader.judge.runner.importer import Importer
from grader.judge.runner.process_state import set_up_for_run
from grader.judge.runner.pytest_adapter import PytestSession, Verdict, classes_and_function, function_and_parameters
from grader.judge.runner.reference import Reference
from grader.judge.runner.student import StudentProcess
from grader.judge.runner.student_module import StudentImport, missing_name_in
from grader.judge.runner.suite import PreparedSuite
from grader.judge.runner.text_origin import TextOrigin
from grader.sandbox.host import state_sync
from grader.sandbox.host.errors import SandboxFault
from grader.sandbox.host.unsupported_tests import UNSUPPORTED_TESTS

_MOST_PICTURES = 4
Retest = Callable[[], Iterator[bool]]  # runs the tests once more, one by one, and says whether each passes now


class SuiteRun:
    def __init__(
        self,
        suite: PreparedSuite,
        student: StudentProcess,
        session: Callable[[], PytestSession],
        *,
        of_reference: bool = False,
        is_last_if_right: bool = False,
        only: Collection[str] | None = None,
        only_task: str | None = None,
        until_failure: bool = False,
        first: str | None = None,
        thorough: bool = False,
        afterwards: Callable[[StudentProcess, Retest], None] | None = None,
        only_afterwards: bool = False,
    ) -> None:
        """`afterwards` is called after the last test, or with `only_afterwards` in place of the tests."""
        self._suite, self._student, self._get_session = suite, student, session
        self._of_reference, self._only, self._until_failure = of_reference, only, until_failure
        self._only_task, self._first, self._is_last_if_right = only_task, first, is_last_if_right
        self._is_thorough, self._afterwards, self._only_afterwards = thorough, afterwards, only_afterwards
        self._expected = {test.key: test for test in student.baseline.tests} if student.baseline else {}
        self._text_origin = TextOrigin(student, suite.text, of_reference)
        self._outcomes: dict[str, Outcome] = {}
        self._timed_out: set[str | None] = set()
        self._uncollected: dict[Path, Explanation] = {}
        self._suspected_faults: set[str] = set()

    def run(self) -> Run:
        student = self._student
        while True:
            student.start()
            try:
                with self._set_up():
                    if self._run_until_child_is_lost():
                        break
            finally:
                if student.connection.ended and student.connection.ended.cause == "crash":
                    self._suspected_faults.add(
                        f"death after {len(self._outcomes)} tests, in {student.connection.place}"
                    )
                is_right = all(test.status in ("passed", "skipped") for test in self._outcomes.values())
                student.stop(is_last_run=self._is_last_if_right and is_right)
        tests = self._in_order()
        if student.broken:
            for test in tests:
                self._failures.record(test, student.broken)
        fault = self._fault() if self._of_reference else ""
        notes = [
            self._failures.without_secrets(note) for note in (*student.review(tests), *student.time_limits.notes())
        ]
        run = Run(
            tests, fault, notes, student.reply_policy.profile, student.exports, student.lacks, student.absent_packages
        )
        run.suspected_faults, run.rewritten = self._suspected_faults, student.rewritten
        run.authors_texts = self._text_origin.authors if self._of_reference else set()
        return run

    @contextmanager
    def _set_up(self) -> Iterator[None]:
        suite, student = self._suite, self._student
        self._session = self._get_session()
        self._session.reference = self._load_reference
        self._importing = StudentImport(student, self._of_reference)
        self._importer = Importer(suite, self._importing)
        self._guard = guards.Guard(student, self._text_origin)
        self._failures = Failures(suite, student, self._importing, self._guard, self._of_reference)
        with set_up_for_run(suite, student, self._importer, self._guard):
            try:
                yield
            finally:
                # Tearing fixtures down may call the student's code, so it is timed like a test.
                student.time_limits.begin_test(student.connection, None)
                self._session.forget_suite()
                student.connection.meter.suite.reset(None)

    def _load_reference(self) -> Reference:
        exercise = self._suite.exercise
        if self._suite.name == "public":
            pytest.fail("public checks have no `reference`")
        module = self._importer.load_answer(exercise.reference)
        return Reference(module, self._suite.reference_answers, self._student.connection)

    def _run_until_child_is_lost(self) -> bool:
        """True when no test is left."""
        student, tasks = self._student, self._student.exercise.tasks
        tests = self._collect()
        if tests is None:
            return False
        todo = [(item, outcome) for item, outcome in tests if self._is_wanted(outcome)]
        todo.sort(key=lambda test: test[1].name != self._first)
        self._items = [item for item, _ in todo]
        if self._afterwards and self._only_afterwards:
            self._afterwards(student, self._retest)
            student.time_limits.end_test(student.connection)
            return True
        for (item, outcome), following in zip_longest(todo, [item for item, _ in todo[1:]]):
            self._run_test(item, following, outcome)
            if student.died_loading:
                return False
            self._outcomes[outcome.key] = outcome
            if outcome.status == "timeout" and any(t.id == outcome.task and not t.partial for t in tasks):
                self._timed_out.add(outcome.task)
            if self._until_failure and outcome.status not in ("passed", "skipped"):
                return True
            if student.connection.ended:
                return not any(self._is_wanted(outcome) for _, outcome in todo)
        return True

    def _is_wanted(self, outcome: Outcome) -> bool:
        if outcome.key in self._outcomes or outcome.task in self._timed_out:
            return False
        if self._only_task not in (None, outcome.task or outcome.name):
            return False
        if self._student.baseline and outcome.key not in self._expected:
            return False
        return self._only is None or outcome.key in self._only

    def _collect(self) -> list[tuple[pytest.Item, Outcome]] | None:
        """None if the child was lost meanwhile."""
        student, session, suite = self._student, self._session, self._suite
        nodes: dict[Path, pytest.Collector] = {}
        items: list[pytest.Item] = []
        # The baseline then names the tests. A conftest could change any of them.
        version = suite.fingerprint if student.baseline and not suite.has_conftest else ""
        for path in (path for path in suite.files if path not in self._uncollected):
            self._begin(None)
            try:
                found, error = session.collect(path, self._folder_node(path.parent, nodes), version)
            except BaseException as raised:
                found, error = [], raised
            stop = student.time_limits.end_test(student.connection)
            if student.died_loading:
                return None
            if error or stop or self._guard.refusal:
                self._check_disk([error])
                self._uncollected[path] = self._failures.explain_collection(error, stop, path)
            if student.connection.ended:
                return None
            items += [] if path in self._uncollected else found
        self._importing.collecting = False
        counts: Counter[str] = Counter()
        outcomes = {item: self._new_outcome(item, counts) for item in items}
        session.arrange(items)
        return [(item, outcomes[item]) for item in items]

    def _folder_node(self, folder: Path, nodes: dict[Path, pytest.Collector]) -> pytest.Collector:
        if folder not in nodes:
            parent = None if folder == self._suite.folder else self._folder_node(folder.parent, nodes)
            node = self._session.open_folder(folder, parent, self._student.connection.scratch.temp)
            for conftest in self._suite.conftests(folder):
                self._session.add_conftest(self._importer.load_file("conftest", conftest), node)
            nodes[folder] = node
        return nodes[folder]

    def _new_outcome(self, item: pytest.Item, counts: Counter[str]) -> Outcome:
        classes, function_name = classes_and_function(item)
        file = self._suite.file_names[item.path]
        function = "::".join([file, *classes, function_name])
        counts[function] += 1
        name = "::".join([*([file] if len(self._suite.files) > 1 else []), *classes, item.name])
        mark = item.get_closest_marker("task")
        task = str(mark.args[0]) if mark and mark.args else None
        known = self._expected.get(key := f"{function}#{counts[function]}")
        if known:
            return Outcome(key, known.name, known.task, weight=known.weight)
        return Outcome(key, name, task, weight=float(mark.kwargs.get("weight", 1)) if mark else 1)

    def _begin(self, expected: Outcome | None) -> None:
        state_sync.start_test()
        self._text_origin.end_test()
        pyplot.follow_the_students_figures()
        context.current.pictures.clear()
        self._guard.refusal = self._importing.missing_used = self._importing.last_lacked = None
        self._importing.looked_up, self._importing.is_listing = set(), False
        self._student.log = CallLog()
        self._student.time_limits.begin_test(self._student.connection, expected)

    def _run_test(self, item: pytest.Item, following: pytest.Item | None, outcome: Outcome) -> None:
        student, expected = self._student, self._expected.get(outcome.key)
        self._begin(expected)
        detector = student.connection.detect_unsupported_test() if self._of_reference else None
        with warnings.catch_warnings(), going_on(student.log) if self._is_thorough else nullcontext():
            verdict = self._session.run(item, following)
            if self._afterwards and not following:
                self._afterwards(student, self._retest)
        stop, log = student.time_limits.end_test(student.connection), student.log
        outcome.answers, outcome.names, outcome.requests = log.answers, list(log.names), log.requests
        outcome.pictures, outcome.skips = context.current.pictures[:_MOST_PICTURES], len(verdict.skips)
        function, parameters = function_and_parameters(item)
        mentioned = function.__code__.co_names if hasattr(function, "__code__") else ()
        outcome.reads = sorted({*self._importing.looked_up, *mentioned})
        missing = self._importing.missing_used or missing_name_in(function, parameters)
        if missing:
            outcome.names = [missing]
            self._failures.record(outcome, student.explain_missing(missing))
        elif detector and detector.found and not verdict.skipped:
            self._failures.record(outcome, Explanation("not_graded", UNSUPPORTED_TESTS[detector.found]))
        elif error := self._error_of(verdict, expected) or stop or self._guard.refusal:
            outcome.where = self._failures.where(error)
            self._failures.record(outcome, self._failures.explain(error, stop, expected))
            if outcome.status == "failed" and self._suite.name == "hidden" and not (stop or self._guard.refusal):
                outcome.evidence = evidence_of_test(log, error)
        elif verdict.skipped:
            outcome.status = "skipped"
        elif log.recent:
            last = log.recent[-1]
            same = [answer for answer in expected.answers if answer.call == last.text] if expected else []
            outcome.call, outcome.got, outcome.expected = last.text, last.shown, same[-1].shown if same else ""
        if outcome.status not in ("passed", "skipped"):
            self._check_disk(verdict.errors)
        student.connection.undo_changes()

    def _retest(self) -> Iterator[bool]:
        return map(self._passes_again, self._items)

    def _passes_again(self, item: pytest.Item) -> bool:
        self._student.connection.undo_changes()
        self._begin(None)
        verdict = self._session.run(item, item.parent)  # which keeps the module's fixtures
        if stop := self._student.connection.ended:
            raise stop
        return not (verdict.errors or verdict.skipped)

    def _check_disk(self, errors: Iterable[BaseException | None]) -> None:
        """Call it before the child's files are removed, which would make room again."""
        if any(map(disk.is_lack_of_room, errors)) or disk.is_full(self._student.connection.scratch.root):
            self._suspected_faults.add(disk.FULL_DISK)

    def _error_of(self, verdict: Verdict, expected: Outcome | None) -> BaseException | None:
        for error in verdict.errors:
            if isinstance(error, SandboxFault):
                raise error
        if verdict.errors:
            return verdict.errors[0]
        if expected and expected.status == "passed" and (verdict.skipped or len(verdict.skips) > expected.skips):
            return verdict.skips[-1] or pytest.skip.Exception()
        return None

    def _in_order(self) -> list[Outcome]:
        if not self._student.baseline:
            failed = [Outcome(path.name, path.name, None) for path in self._uncollected]
            for outcome, explanation in zip(failed, self._uncollected.values(), strict=True):
                self._failures.record(outcome, explanation)
            return [*self._outcomes.values(), *failed]
        tests = []
        for key, expected in self._expected.items():
            outcome = self._outcomes.get(key) or Outcome(key, expected.name, expected.task, weight=expected.weight)
            if key not in self._outcomes:
                outcome.has_run = False
                file = self._suite.folder / key.partition("::")[0]
                why = self._uncollected.get(file, Explanation("failed", "This check could not be run on your code."))
                # The reference got this far, so the cause is the student's.
                self._failures.record(outcome, why._replace(status="error") if why.status == "not_graded" else why)
            tests.append(outcome)
        return tests

    def _fault(self) -> str:
        student = self._student
        if student.broken:
            return f"the reference is broken. {self._failures.without_secrets(student.broken.text)}"
        if self._uncollected:
            return next(iter(self._uncollected.values())).text
        if student.exercise.tasks and all(task.manual for task in student.exercise.tasks):
            return ""
        if not any(outcome.status != "skipped" for outcome in self._outcomes.values()):
            return "the hidden suite has no test that runs. Add a test_*.py file beside the reference."
        if not student.was_imported:
            return f"the hidden suite never imports {student.exercise.stub.stem}, so it tests no one's work."
        return ""
