"""Turn a submission into a Result: run the suite, set that beside the reference's run, and score it."""

import dataclasses
import functools
import math
from collections.abc import Collection, Iterator
from time import monotonic
from typing import Any

from msgspec.structs import replace

from grader.course.model import Course, Exercise
from grader.judge.authors_answers import authors_submission, task_of_students_code
from grader.judge.feedback import summaries
from grader.judge.feedback.evidence import evidence_of_task
from grader.judge.libraries import libraries_of
from grader.judge.protocol import ShownCalls
from grader.judge.records import Baseline, Outcome, Run
from grader.judge.runner.notebook.run import NotebookRun
from grader.judge.runner.notebook.suite import NotebookSuite
from grader.judge.runner.pytest_adapter import PytestSession
from grader.judge.runner.student import Sandbox, StudentProcess
from grader.judge.runner.suite import PreparedSuite
from grader.judge.runner.suite_run import SuiteRun
from grader.judge.tasks import TaskTests, authors_fault, group_by_task, machines_fault, points_earned
from grader.judge.worker.breaches import Breaches
from grader.judge.worker.causes.diagnosis import Diagnosis
from grader.judge.worker.causes.examiner import Examiner
from grader.judge.worker.causes.mistake_runs import MistakeRuns
from grader.judge.worker.children import Children, Owner
from grader.judge.worker.faults import fault_of_imports, fault_of_task
from grader.judge.worker.machine import (
    MachineFault,
    blank_child,
    broken_package,
    run_until_sure,
    work_denied_by_confinement,
)
from grader.judge.worker.manual_tasks import manual_result
from grader.judge.worker.run_cache import RunCache
from grader.judge.worker.shown_calls import show_calls
from grader.result import Check, Result, Status, TaskResult, total, unscored
from grader.sandbox.confinement.access import secret_samples
from grader.sandbox.confinement.probe import canaries
from grader.sandbox.host.errors import SandboxFault, Stopped
from grader.source.placeholders import has_no_code
from grader.submissions.submission import Submission

_REST_AFTER_FAILURE = 5  # times as long as the reference's failed run took


class JudgeResources:
    """What all of one judge's suites share."""

    def __init__(self, sandbox: Sandbox, cache: RunCache) -> None:
        self.sandbox, self.cache = sandbox, cache
        self.children = Children(sandbox.launcher)
        self._escapes: list[str] | None = None
        self._sessions: dict[tuple[str, ...], PytestSession] = {}

    def try_ordinary_work(self, course: Course, must_confine: bool) -> None:
        """A confinement that would cost right answers their marks counts as none, and is given up if it may be."""
        if denied := work_denied_by_confinement(self.sandbox, course):
            self.sandbox.confines, self._escapes = must_confine, [f"not {work} while confined" for work in denied]

    def escapes(self, course: Course) -> list[str]:
        """What a student's code could do here that it must not."""
        if self._escapes is None:
            try:
                with blank_child(self.sandbox, course) as child, canaries(self.sandbox.folder) as targets:
                    self._escapes = list(child.ask("probe", None, (*targets, *secret_samples(course.root))))
            except (Stopped, SandboxFault):
                return ["do anything, as the confinement could not be tested"]
        return self._escapes

    def session_for(self, suite: PreparedSuite) -> PytestSession:
        idle = suite.idle_plugins
        if idle not in self._sessions or self._sessions[idle].is_spent:
            self._sessions[idle] = PytestSession(suite.course.root, idle)
        return self._sessions[idle]


class SuiteGrader:
    """Grades submissions against one suite."""

    def __init__(self, resources: JudgeResources, suite: PreparedSuite) -> None:
        self._resources, self._suite = resources, suite
        self.fingerprint = suite.fingerprint
        self._is_hidden = suite.name == "hidden"
        of_data = libraries_of(suite.course, suite.exercise).of_data
        self._sandbox = dataclasses.replace(resources.sandbox, data_libraries=of_data)
        self._baseline: Baseline | None = None
        self._baseline_expires = math.inf
        self._preparing = self._prepare()
        self._examiner = Examiner(suite, self._rerun, lambda: self._mistake_runs, resources.cache)

    @property
    def baseline(self) -> Baseline:
        """The reference's run, through the same proxy as everyone's."""
        if self._baseline is None or monotonic() > self._baseline_expires:
            key, began = (self.fingerprint, self._suite.name), monotonic()
            self._baseline = (cached := self._resources.cache.load(key)) or self._run_reference()
            self._baseline_expires = math.inf
            vars(self).pop("_mistake_runs", None)
            if self._baseline.has_failures:
                # The machine may be mended soon. A broken suite must not be run again for every student, though.
                self._baseline_expires = began + _REST_AFTER_FAILURE * (monotonic() - began)
            elif not cached:
                self._resources.cache.store(key, self._baseline)
        return self._baseline

    def _run_reference(self) -> Baseline:
        exercise = self._suite.exercise
        if not exercise.reference.is_file():
            return Baseline(fault=f"the reference solutions/{exercise.id}/{exercise.file} is missing.")
        run = self._run(exercise, authors_submission(exercise), None, "author", of_reference=True)
        if run.has_failures and (problem := broken_package(self._sandbox, self._suite.course, run)):
            raise MachineFault(problem)
        return run

    def prepare(self) -> bool:
        """Do now a part of what would otherwise delay the first submissions. False once all is done."""
        return next(self._preparing, False)

    def _prepare(self) -> Iterator[bool]:
        if not self._is_hidden or self.baseline.fault:
            return
        yield True
        # After a baseline from the cache, the suite has yet to build its data and the reference's answers.
        self._rerun(authors_submission(self._suite.exercise), [t.key for t in self.baseline.tests], by_author=True)
        for mistake in self._mistake_runs.mistakes:
            yield True
            self._mistake_runs.outcomes(mistake, self.baseline.tests)

    def grade(
        self,
        exercise: Exercise,
        submission: Submission,
        until_failure: bool,
        only: str | None = None,
        first: str | None = None,
        is_for_hint: bool = False,
    ) -> Result:
        """`exercise` is the suite's, perhaps with other limits. `only` names a single task to grade."""
        baseline = self.baseline if self._is_hidden else None
        if baseline and baseline.fault:
            return self.uniform("not_graded", authors_fault(baseline.fault))
        if has_no_code(submission.source) and not (exercise.manual_tasks or exercise.files or submission.unread):
            blank = self.uniform("not_started", f"{submission.name} has no code in it yet. Did you save it?")
            return replace(blank, notes=submission.notes)
        submission = _with_stubs(exercise, submission)
        run = baseline and self._mistake_runs.run_of(submission)
        owner: Owner = "hint" if is_for_hint else "student"
        options = {
            "until_failure": until_failure,
            "only_task": only,
            "first": first,
            "is_last_if_right": not is_for_hint,
        }
        run = run or self._run(exercise, submission, baseline, owner, is_score=not is_for_hint, **options)
        outside_fault = self._outside_fault(submission, run) if run.has_failures else ""
        own = {test.key: test for test in run.tests}
        diagnosis = Diagnosis(self._examiner, submission, run.tests)
        tasks = group_by_task(exercise, self._suite.name, _counted(baseline or run))
        breaches, results = Breaches(self._suite, submission, tasks), []
        for task in tasks:
            if only not in (None, task.id):
                continue
            if task.manual:
                results.append(task.with_credit(manual_result(task, self._suite, submission)))
                continue
            tests = [own[test.key] for test in task.tests]
            results.append(result := self._score(task, tests, outside_fault))
            if not until_failure:
                diagnosis.explain(result, task, tests)
                breaches.enforce(result, task)  # a mutant is to be caught by the tests
            task.with_credit(result)
        if not results:
            message = f"{only or 'This exercise'} has no public checks. Hand it in to have it graded."
            whole = self.uniform("not_graded", message)
            return total(
                exercise.id, whole.suite, [task for task in whole.tasks if only in (None, task.id)] or whole.tasks
            )
        return total(exercise.id, self._suite.name, results, run.notes)

    def show_calls(self, submission: Submission, calls: list[str]) -> ShownCalls:
        return show_calls(self._sandbox, self._suite, submission, calls)

    def uniform(self, status: Status, message: str) -> Result:
        exercise = self._suite.exercise
        by_test = self._is_hidden and not exercise.tasks and not self.baseline.fault
        tasks = group_by_task(exercise, "hidden", _counted(self.baseline) if by_test else [])
        results = [task.with_credit(unscored(task.id, task.points, status, message)) for task in tasks]
        return total(exercise.id, self._suite.name, results or [unscored(exercise.id, 0, status, message)])

    def _run(
        self,
        exercise: Exercise,
        submission: Submission,
        baseline: Baseline | None,
        owner: Owner | None,
        is_score: bool = True,
        **options: Any,
    ) -> Run:
        """With no `owner`, the code is a stranger's, and has a child to itself."""
        suite, runner, children = self._suite, SuiteRun, self._resources.children
        choose_launcher = children.for_score if is_score else children.for_evidence
        if isinstance(suite, NotebookSuite):
            submission, runner = suite.without_tests(submission), NotebookRun

        def attempt() -> Run:
            (failed_here := self._sandbox.watchdog.failed_imports).clear()
            launcher = choose_launcher(owner, suite.layout) if owner else self._sandbox.launcher
            sandbox = dataclasses.replace(self._sandbox, launcher=launcher)
            student = StudentProcess(sandbox, suite.course, exercise, suite.layout, submission, baseline, suite.asked)
            run = runner(suite, student, functools.partial(self._resources.session_for, suite), **options).run()
            run.failed_in_judge = sorted(failed_here)
            return run

        return run_until_sure(attempt, self._sandbox, exercise.limits)

    def _outside_fault(self, submission: Submission, run: Run) -> str:
        """Why the tasks that failed may be no fault of the student's."""
        if problem := fault_of_imports(self._suite, submission, run):
            return authors_fault(problem)
        if problem := broken_package(self._sandbox, self._suite.course, run):
            return machines_fault(problem)
        # A library of the suite's may have broken since the reference's run was stored.
        if run.failed_in_judge and self._is_hidden and self._run_reference().has_failures:
            return machines_fault(f"the suite cannot import {run.failed_in_judge[0]}. Mend it and grade again.")
        return ""

    def _score(self, task: TaskTests, own: list[Outcome], outside_fault: str) -> TaskResult:
        failed = [test for test in own if test.status != "passed"]
        fault = fault_of_task(self._suite.exercise, task) if self._is_hidden else ""
        if fault or (failed and outside_fault):
            return TaskResult(
                task.id, "not_graded", None, task.points, authors_fault(fault) if fault else outside_fault, None
            )
        result = TaskResult(task.id, "passed", task.points, task.points, "", None)
        result.checks = [
            Check(t.name, t.status if t.has_run else "not_run", t.call, t.got, t.expected)
            for t in own
            if t.status != "skipped"
        ]
        result.answer = summaries.digest([*map(_what_came_back, failed or own)])
        result.evidence = evidence_of_task(own)
        result.pictures = next((test.pictures for test in failed[:1] or own if test.pictures), [])
        if failed:
            shown = next((test for test in failed if test.status == "timeout"), failed[0])
            assert shown.status != "skipped"
            result.status, result.feedback, result.cause = shown.status, shown.problem, shown.cause
            result.score = None if shown.status == "not_graded" else points_earned(task, own)
            if shown.status == "not_started" and result.score:
                result.status = "failed"
        return result

    def _rerun(self, submission: Submission, only: Collection[str], by_author: bool = False, **options: Any) -> Run:
        baseline = self.baseline if self._is_hidden else None
        owner: Owner | None = "author" if by_author else None if task_of_students_code(submission.source) else "student"
        return self._run(self._suite.exercise, submission, baseline, owner, is_score=False, only=only, **options)

    @functools.cached_property
    def _mistake_runs(self) -> MistakeRuns:
        def is_confined() -> bool:
            return not self._resources.escapes(self._suite.course)

        return MistakeRuns(self._suite, self.baseline, self._resources.cache, self._rerun, is_confined)


def _with_stubs(exercise: Exercise, submission: Submission) -> Submission:
    """The stub stands in for each of the exercise's files that was left out."""
    lacking = [path for path in exercise.files if path not in submission.helpers and (exercise.folder / path).is_file()]
    if not lacking:
        return submission
    stubs = {path: exercise.as_given(path).encode() for path in lacking}
    notes = [*submission.notes, *(f"{path} is missing, so its stub stood in for it." for path in lacking)]
    return replace(submission, helpers=submission.helpers | stubs, notes=notes)


def _what_came_back(test: Outcome) -> Any:
    """Where the calls do not show what is wrong, as with prints and files, the feedback tells two answers apart."""
    answers = [answer.summary for answer in test.answers]
    is_told = any(one not in (None, summaries.OBJECT) for one in answers) and (test.status != "error" or test.raised)
    return answers if is_told and (test.compared or not test.got.startswith(("'", '"'))) else test.problem


def _counted(run: Run) -> list[Outcome]:
    return [test for test in run.tests if test.status != "skipped"]
