"""Turn a submission into a Result: run the suite, hold it against the reference's run, and score the tasks."""

import functools
import importlib.util

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.judge import sketches
from grader.judge.answers import overlay, read_python
from grader.judge.feedback import not_started_text
from grader.judge.mistakes import Mistake, known_mistakes, name_mistake
from grader.judge.pytest_session import PytestSession
from grader.judge.records import Baseline, Outcome, Run
from grader.judge.run_cache import RunCache
from grader.judge.student import Sandbox, Student
from grader.judge.suite import Suite
from grader.judge.suite_run import SuiteRun
from grader.judge.tasks import TaskTests, authors_fault, group_by_task, uniform_result
from grader.judge.unwritten import is_blank, unwritten_functions
from grader.result import Check, Result, Status, TaskResult, total
from grader.sandbox.preload import imported_by
from grader.submissions.submission import Submission

_SAME_ANSWER = "It gives the same answer whatever it is passed. Work it out from the function's arguments."


class Bench:
    """What all of one judge's suites share."""

    def __init__(self, sandbox: Sandbox, cache: RunCache) -> None:
        self.sandbox, self.cache = sandbox, cache
        self._session: PytestSession | None = None

    def session_for(self, suite: Suite) -> PytestSession:
        if self._session is None or self._session.is_spent:
            self._session = PytestSession(suite.course.root)
        return self._session


class Grader:
    """Grades submissions against one suite."""

    def __init__(self, bench: Bench, suite: Suite) -> None:
        self._bench, self._suite = bench, suite
        self.fingerprint = suite.fingerprint
        self._session = functools.partial(bench.session_for, suite)

    @functools.cached_property
    def baseline(self) -> Baseline:
        """The reference's run, through the same proxy as everyone's."""
        suite = self._suite
        if not suite.exercise.reference.is_file():
            return Baseline(
                fault=f"the reference solutions/{suite.exercise.id}/{suite.exercise.file} is missing."
            )

        def run() -> Run:
            student = self._student(suite.exercise, overlay(suite.exercise), None)
            return SuiteRun(suite, student, self._session, of_reference=True).run()

        def is_sound(run: Run) -> bool:
            return not run.fault and all(test.status in ("passed", "skipped") for test in run.tests)

        return self._bench.cache.get((suite.fingerprint, suite.name), run, is_sound)

    def grade(self, exercise: Exercise, submission: Submission, until_failure: bool) -> Result:
        """`exercise` is the suite's, perhaps with other limits."""
        baseline = self.baseline if self._suite.name == "hidden" else None
        if baseline and baseline.fault:
            return self.uniform("not_graded", authors_fault(baseline.fault))
        if is_blank(submission.source):
            blank = self.uniform("not_started", f"{submission.name} has no code in it yet. Did you save it?")
            return replace(blank, notes=submission.notes)
        student = self._student(exercise, submission, baseline)
        run = SuiteRun(self._suite, student, self._session, until_failure=until_failure).run()
        counted = [test for test in (baseline or run).tests if test.status != "skipped"]
        own = {test.key: test for test in run.tests}
        tasks = [
            self._score(task, [own[test.key] for test in task.tests], run, submission, not until_failure)
            for task in group_by_task(exercise, self._suite.name, counted)
        ]
        if not tasks:
            return self.uniform(
                "not_graded", "This exercise has no public checks. Hand it in to have it graded."
            )
        return total(exercise.id, self._suite.name, tasks, [*submission.notes, *run.notes])

    def uniform(self, status: Status, message: str) -> Result:
        exercise, name = self._suite.exercise, self._suite.name
        counted = (
            [test for test in self.baseline.tests if test.status != "skipped"] if name == "hidden" else []
        )
        tasks = group_by_task(
            exercise, "hidden", [] if exercise.tasks or not counted or self.baseline.fault else counted
        )
        return uniform_result(exercise, name, [(task.id, task.points) for task in tasks], status, message)

    def _student(self, exercise: Exercise, submission: Submission, baseline: Baseline | None) -> Student:
        return Student(
            self._bench.sandbox, self._suite.course, exercise, self._suite.layout, submission, baseline
        )

    def _score(
        self, task: TaskTests, own: list[Outcome], run: Run, submission: Submission, explain: bool
    ) -> TaskResult:
        failed = [test for test in own if test.status != "passed"]
        if problem := self._task_fault(task) or (failed and self._machine_fault(run, submission)):
            return TaskResult(task.id, "not_graded", None, task.points, authors_fault(problem), None)
        shown = failed or own
        result = TaskResult(task.id, "passed", task.points, task.points, "", None)
        result.checks = [
            Check(t.name, t.status, t.call, t.got, t.expected) for t in own if t.status != "skipped"
        ]
        result.answer = sketches.digest(
            [[answer.sketch for answer in test.answers] or test.problem for test in shown]
        )
        result.pictures = next((test.pictures for test in failed[:1] or own if test.pictures), [])
        if failed:
            first = next((test for test in failed if test.status == "timeout"), failed[0])
            assert first.status != "skipped"
            result.status, result.feedback = first.status, first.problem
            result.score = None if first.status == "not_graded" else 0
            if explain and first.status in ("failed", "error"):
                self._find_cause(result, task, own, first, submission)
        return result

    def _task_fault(self, task: TaskTests) -> str:
        if self._suite.name == "public":
            return ""
        if not task.tests:
            return f'no hidden test is marked @pytest.mark.task("{task.id}").'
        exercise, first = self._suite.exercise, task.tests[0]
        if exercise.tasks and first.task not in [known.id for known in exercise.tasks]:
            return f'{first.name} joins no task of exercise.yaml. Mark it with @pytest.mark.task("id").'
        if failed := next((test for test in task.tests if test.status != "passed"), None):
            where = f" ({failed.where})" if failed.where else ""
            advice = "If it passes under plain pytest, the test does what cannot cross between processes (docs/suites.md)."
            return f"the reference fails {failed.name}{where}: {failed.problem}\n{advice}"
        return ""

    def _machine_fault(self, run: Run, submission: Submission) -> str:
        claimed = run.absent_packages.intersection(self._suite.course.packages)
        sources = [
            submission.source,
            *(code.decode(errors="replace") for code in submission.helpers.values()),
        ]
        imported = (
            {name.partition(".")[0] for source in sources for name in imported_by(source)} if claimed else ()
        )
        lacking = [
            name for name in sorted(claimed) if name in imported and not importlib.util.find_spec(name)
        ]
        return (
            f"the course offers {lacking[0]}, but this machine lacks it. Install it and grade again."
            if lacking
            else ""
        )

    def _find_cause(
        self, result: TaskResult, task: TaskTests, own: list[Outcome], first: Outcome, submission: Submission
    ) -> None:
        if first.names and all(
            type(answer.sketch) is not list or not answer.sketch for answer in first.answers
        ):
            unwritten = unwritten_functions(submission.source, self._stub)
            if all(name in unwritten for name in first.names):
                name = first.names[0]
                result.status, result.feedback = (
                    "not_started",
                    not_started_text(name, submission, [unwritten[name]]),
                )
                return
        if self._suite.name == "public" or not any(test.answers for test in own):
            return
        if mistake := name_mistake(own, task.tests, self._mistakes, self._outcomes_of):
            result.mistake, result.advice = mistake.path.stem, mistake.message
            result.feedback = f"{mistake.message}\n{result.feedback}".strip()
        elif result.status == "failed" and _ignores_arguments(own, task.tests):
            result.feedback += f"\n{_SAME_ANSWER}"

    @functools.cached_property
    def _stub(self) -> str:
        return read_python(self._suite.exercise.stub)

    @functools.cached_property
    def _mistakes(self) -> list[Mistake]:
        return known_mistakes(self._suite.exercise)

    def _outcomes_of(self, mistake: Mistake, tests: list[Outcome]) -> list[Outcome]:
        suite = self._suite
        # Where each test is a task, one run serves them all.
        keys = [test.key for test in tests] if suite.exercise.tasks else None

        def run() -> Run:
            student = self._student(suite.exercise, overlay(suite.exercise, mistake.path), self.baseline)
            tests = SuiteRun(suite, student, self._session, only=keys).run().tests
            return Run([replace(test, pictures=[]) for test in tests if keys is None or test.key in keys])

        cached = self._bench.cache.get(
            (suite.fingerprint, mistake.path.name, *(keys or ())), run, lambda run: True
        )
        found = {test.key: test for test in cached.tests}
        return [found[test.key] for test in tests]


def _ignores_arguments(own: list[Outcome], reference: list[Outcome]) -> bool:
    def variety(tests: list[Outcome]) -> set[str]:
        return {sketches.digest(test.answers[0].sketch) for test in tests if test.answers}

    answered = all(test.answers and test.answers[0].sketch not in (None, "an object") for test in own)
    return answered and len(variety(own)) == 1 and len(variety(reference)) > 2
