"""Run one suite against one submission, with a new child whenever one is lost."""

import os
import re
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pytest

from grader.judge.feedback.calls import CallLog
from grader.judge.feedback.describe import describe_error
from grader.judge.feedback.explain import Explanation, explain_error, explain_stop, quote_lines
from grader.judge.records import Outcome, Run
from grader.judge.runner import current, guards
from grader.judge.runner.authorship import Authorship
from grader.judge.runner.course_files import keeping_course_files
from grader.judge.runner.importer import Importer
from grader.judge.runner.pytest_session import PytestSession, Verdict
from grader.judge.runner.reference import Reference
from grader.judge.runner.scripts import running_in_child
from grader.judge.runner.student import Student
from grader.judge.runner.student_module import Importing, missing_name_in
from grader.judge.runner.suite import Suite
from grader.judge.worker import machine
from grader.sandbox.host import state_sync
from grader.sandbox.host.errors import SandboxFault, Stopped
from grader.sandbox.host.unsupported_tests import UNSUPPORTED_TESTS

_MOST_PICTURES = 4
_QUOTED_LINE = re.compile(r"(\n  .*?, line \d+): .*")


class SuiteRun:
    def __init__(
        self,
        suite: Suite,
        student: Student,
        session: Callable[[], PytestSession],
        *,
        of_reference: bool = False,
        only: Collection[str] | None = None,
        until_failure: bool = False,
    ) -> None:
        self._suite, self._student, self._get_session = suite, student, session
        self._of_reference, self._only, self._until_failure = of_reference, only, until_failure
        self._expected = {test.key: test for test in student.baseline.tests} if student.baseline else {}
        self._authorship = Authorship(student, suite.text, of_reference)
        self._outcomes: dict[str, Outcome] = {}
        self._timed_out: set[str | None] = set()
        self._uncollected: dict[Path, Explanation] = {}
        self._mishaps: set[str] = set()

    def run(self) -> Run:
        student = self._student
        while True:
            student.start()
            try:
                with self._surroundings():
                    if self._run_until_child_is_lost():
                        break
            finally:
                if student.connection.ended and student.connection.ended.cause == "crash":
                    self._mishaps.add(f"death after {len(self._outcomes)} tests, in {student.connection.place}")
                student.stop()
        tests = self._in_order()
        if student.broken:
            for test in tests:
                self._fail(test, student.broken)
        fault = self._fault() if self._of_reference else ""
        notes = [self._without_secrets(note) for note in (*student.review(tests), *student.allowances.notes())]
        run = Run(
            tests, fault, notes, student.reply_policy.seen, student.exports, student.lacks, student.absent_packages
        )
        run.mishaps, run.rewritten = self._mishaps, student.rewritten
        run.authors_texts = self._authorship.authors if self._of_reference else set()
        return run

    @contextmanager
    def _surroundings(self) -> Iterator[None]:
        suite, connection = self._suite, self._student.connection
        self._session = self._get_session()
        self._importing = Importing(self._student, self._of_reference)
        self._importer = Importer(suite.exercise, suite.name, suite.fingerprint, self._importing)
        self._guard = guards.Guard(self._student, self._authorship)
        self._session.reference = self._load_reference
        current.ask_child = lambda operation, *args: connection.ask(operation, None, args)
        environment, streams = dict(os.environ), (sys.stdin, sys.stdout, sys.stderr)
        current.remembered = suite.data_sets
        recursion_limit = sys.getrecursionlimit()
        tempfile.tempdir = str(connection.scratch.temp)
        os.chdir(suite.folder if suite.hidden_data else connection.scratch.work)
        connection.state_sync = state_sync.StateSync(suite.hidden_data, suite.exercise.secret_folder.parent)
        try:
            with (
                self._importer.installed(*suite.import_path),
                running_in_child(self._student, suite.text),
                guards.guarding(self._guard),
                keeping_course_files(self._student, suite.text),
                warnings.catch_warnings(),
            ):
                try:
                    yield
                finally:
                    self._student.allowances.begin_test(connection, None)
                    self._session.forget_suite()
                    connection.meter.suite.reset(None)
        finally:
            os.chdir(suite.course.root)
            sys.setrecursionlimit(recursion_limit)
            connection.undo_changes()
            sys.stdin, sys.stdout, sys.stderr = streams
            for name in os.environ.keys() - environment.keys():
                del os.environ[name]
            os.environ.update(environment.items() - os.environ.items())

    def _load_reference(self) -> Reference:
        exercise = self._suite.exercise
        if self._suite.name == "public":
            pytest.fail("public checks have no `reference`")
        module = self._importer.load_answer(exercise.reference)
        return Reference(module, self._suite.reference_memory, self._student.connection)

    def _run_until_child_is_lost(self) -> bool:
        """True when no test is left."""
        student = self._student
        tests = self._collect()
        if tests is None:
            return False
        todo = [(item, outcome) for item, outcome in tests if self._is_wanted(outcome)]
        for (item, outcome), following in zip_longest(todo, [item for item, _ in todo[1:]]):
            self._run_test(item, following, outcome)
            if student.died_loading:
                return False
            self._outcomes[outcome.key] = outcome
            if outcome.status == "timeout" and student.exercise.tasks:
                self._timed_out.add(outcome.task)
            if self._until_failure and outcome.status not in ("passed", "skipped"):
                return True
            if student.connection.ended:
                return not any(self._is_wanted(outcome) for _, outcome in todo)
        return True

    def _is_wanted(self, outcome: Outcome) -> bool:
        if outcome.key in self._outcomes or outcome.task in self._timed_out:
            return False
        if self._student.baseline and outcome.key not in self._expected:
            return False
        return self._only is None or outcome.key in self._only

    def _collect(self) -> list[tuple[pytest.Item, Outcome]] | None:
        """None if the child was lost meanwhile."""
        student, session, suite = self._student, self._session, self._suite
        nodes: dict[Path, pytest.Collector] = {}
        items: list[pytest.Item] = []
        for path in (path for path in suite.files if path not in self._uncollected):
            self._begin(None)
            try:
                found, error = session.collect(path, self._folder_node(path.parent, nodes))
            except BaseException as raised:
                found, error = [], raised
            stop = student.allowances.end_test(student.connection)
            if student.died_loading:
                return None
            if error or stop or self._guard.refusal:
                self._look_at_disk([error])
                self._uncollected[path] = self._explain_collection(error, stop, path)
            if student.connection.ended:
                return None
            items += [] if path in self._uncollected else found
        self._importing.collecting = False
        counts: Counter[str] = Counter()
        outcomes = {item: self._blank_outcome(item, counts) for item in items}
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

    def _blank_outcome(self, item: pytest.Item, counts: Counter[str]) -> Outcome:
        classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
        file = item.path.relative_to(self._suite.folder).as_posix()
        function = "::".join([file, *classes, getattr(item, "originalname", item.name)])
        counts[function] += 1
        name = "::".join([*([file] if len(self._suite.files) > 1 else []), *classes, item.name])
        mark = item.get_closest_marker("task")
        task = str(mark.args[0]) if mark and mark.args else None
        known = self._expected.get(key := f"{function}#{counts[function]}")
        return Outcome(key, known.name, known.task) if known else Outcome(key, name, task)

    def _begin(self, expected: Outcome | None) -> None:
        state_sync.start_test()
        self._authorship.end_test()
        current.follow_the_students_figures()
        current.pictures.clear()
        self._guard.refusal = self._importing.missing_used = self._importing.last_lacked = None
        self._student.log = CallLog()
        self._student.allowances.begin_test(self._student.connection, expected)

    def _run_test(self, item: pytest.Item, following: pytest.Item | None, outcome: Outcome) -> None:
        student, expected = self._student, self._expected.get(outcome.key)
        self._begin(expected)
        detector = student.connection.detect_unsupported_test() if self._of_reference else None
        with warnings.catch_warnings():
            verdict = self._session.run(item, following)
        stop, log = student.allowances.end_test(student.connection), student.log
        outcome.answers, outcome.names, outcome.requests = log.answers, list(log.names), log.requests
        outcome.pictures, outcome.skips = current.pictures[:_MOST_PICTURES], len(verdict.skips)
        parameters = getattr(getattr(item, "callspec", None), "params", {})
        missing = self._importing.missing_used or missing_name_in(getattr(item, "function", None), parameters)
        if missing:
            outcome.names = [missing]
            self._fail(outcome, student.explain_missing(missing))
        elif detector and detector.found and not verdict.skipped:
            self._fail(outcome, Explanation("not_graded", UNSUPPORTED_TESTS[detector.found]))
        elif error := self._error_of(verdict, expected) or stop or self._guard.refusal:
            outcome.where = self._where(error)
            self._fail(outcome, self._explain(error, stop, expected))
        elif verdict.skipped:
            outcome.status = "skipped"
        elif log.recent:
            last = log.recent[-1]
            same = [answer for answer in expected.answers if answer.call == last.text] if expected else []
            outcome.call, outcome.got, outcome.expected = (
                last.text,
                last.shown,
                same[-1].shown if same else "",
            )
        if outcome.status not in ("passed", "skipped"):
            self._look_at_disk(verdict.errors)
        student.connection.undo_changes()

    def _look_at_disk(self, errors: Iterable[BaseException | None]) -> None:
        """Now, while the child's files are still there."""
        if any(map(machine.is_lack_of_room, errors)) or machine.is_full(self._student.connection.scratch.root):
            self._mishaps.add(machine.FULL_DISK)

    def _error_of(self, verdict: Verdict, expected: Outcome | None) -> BaseException | None:
        for error in verdict.errors:
            if isinstance(error, SandboxFault):
                raise error
        if verdict.errors:
            return verdict.errors[0]
        if expected and expected.status == "passed" and (verdict.skipped or len(verdict.skips) > expected.skips):
            return verdict.skips[-1] or pytest.skip.Exception()
        return None

    def _explain(self, error: BaseException, stop: Stopped | None, expected: Outcome | None) -> Explanation:
        student = self._student
        if self._guard.refusal:
            return Explanation("failed", str(self._guard.refusal))
        if stop:
            quoted = quote_lines(student.submission, student.connection.lines)
            return explain_stop(stop, student.log, student.exercise.limits, quoted)
        lacked = self._importing.last_lacked
        if lacked and self._importing.is_expected(lacked):
            return student.explain_missing(lacked)
        student.allowances.begin_wording(student.connection)
        try:
            return explain_error(error, student.log, expected.answers if expected else [], student.submission)
        except (
            Exception,
            SystemExit,
            Stopped,
        ):  # the verdict stands, whatever in the answer defeats the wording
            return Explanation("failed", "Your answer is not what the check requires.")
        finally:
            student.allowances.end_wording(student.connection)

    def _explain_collection(self, error: BaseException | None, stop: Stopped | None, path: Path) -> Explanation:
        if isinstance(error, SandboxFault):
            raise error
        cause = self._guard.refusal or error or stop
        assert cause
        if self._of_reference or not (stop or self._student.log.recent or self._student.lacks):
            where = self._where(cause) or path.name
            return Explanation("not_graded", f"{where} cannot be loaded: {describe_error(cause)}")
        if lacked := sorted(name for name in self._student.lacks if self._importing.is_expected(name)):
            return self._student.explain_missing(lacked[0])
        return self._explain(cause, stop, None)

    def _where(self, error: BaseException) -> str:
        root = str(self._suite.course.root)
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if type(error) is SyntaxError:
            frames.append((str(error.filename), error.lineno or 1))
        halves = (os.path.join(root, "solutions"), os.path.join(root, "exercises"))
        own = [(name, line) for name, line in frames if name.startswith(halves)]
        return f"{Path(own[-1][0]).relative_to(root).as_posix()}, line {own[-1][1]}" if own else ""

    def _fail(self, outcome: Outcome, explanation: Explanation) -> None:
        outcome.status = explanation.status
        texts: Any = (self._without_secrets(text) for text in explanation[1:])
        outcome.problem, outcome.call, outcome.got, outcome.expected = texts

    def _without_secrets(self, text: str) -> str:
        text = self._suite.scratch_pattern.sub("", text)
        return _QUOTED_LINE.sub(r"\1", text) if self._of_reference else text

    def _in_order(self) -> list[Outcome]:
        if not self._student.baseline:
            failed = [Outcome(path.name, path.name, None) for path in self._uncollected]
            for outcome, explanation in zip(failed, self._uncollected.values(), strict=True):
                self._fail(outcome, explanation)
            return [*self._outcomes.values(), *failed]
        tests = []
        for key, expected in self._expected.items():
            outcome = self._outcomes.get(key) or Outcome(key, expected.name, expected.task)
            if key not in self._outcomes:
                file = self._suite.folder / key.partition("::")[0]
                why = self._uncollected.get(file, Explanation("failed", "This check could not be run on your code."))
                # The reference got this far, so the cause is the student's.
                self._fail(outcome, why._replace(status="error") if why.status == "not_graded" else why)
            tests.append(outcome)
        return tests

    def _fault(self) -> str:
        student = self._student
        if student.broken:
            return f"the reference is broken. {self._without_secrets(student.broken.text)}"
        if self._uncollected:
            return next(iter(self._uncollected.values())).text
        if not any(outcome.status != "skipped" for outcome in self._outcomes.values()):
            return "the hidden suite has no test that runs. Add a test_*.py file beside the reference."
        if not student.was_imported:
            return f"the hidden suite never imports {student.exercise.stub.stem}, so it tests no one's work."
        return ""
