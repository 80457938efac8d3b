"""How each known mistake fares on the suite's tests, found out as late and as seldom as can be."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from grader.judge.authors_answers import authors_submission
from grader.judge.feedback.mistakes import Mistake, known_mistakes
from grader.judge.records import Baseline, Outcome, Run
from grader.judge.runner.suite import PreparedSuite
from grader.judge.worker.run_cache import RunCache
from grader.submissions.submission import Submission


class MistakeRuns:
    def __init__(
        self,
        suite: PreparedSuite,
        baseline: Baseline,
        cache: RunCache,
        run: Callable[[Submission, Collection[str], bool], Run],
        is_confined: Callable[[], bool],
    ) -> None:
        self._suite, self._cache, self._run = suite, cache, run
        self._is_confined = is_confined
        self._right = {test.key: test for test in baseline.tests}
        self.mistakes = known_mistakes(suite.exercise)
        self._submissions = {
            mistake.path: authors_submission(suite.exercise, mistake.path) for mistake in self.mistakes
        }
        self._known: dict[str, dict[str, Outcome]] = {mistake.path.name: {} for mistake in self.mistakes}

    def outcomes(self, mistake: Mistake, tests: Collection[Outcome]) -> list[Outcome]:
        """A test that calls nothing that the mistake changes goes as it did for the reference."""
        known, key = self._known[mistake.path.name], (self._suite.fingerprint, mistake.path.name)
        affected = {test.key for test in tests if mistake.may_affect(self._right[test.key].names)}
        if mistake.students_task:  # the file holds no code for any other
            affected = {t.key for t in tests if mistake.students_task == (t.task or t.name) and self._is_confined()}
        if affected - known.keys():
            known |= {test.key: test for test in (self._cache.load(key) or Run()).tests}
        if lacking := affected - known.keys():
            # With no tasks there is no telling which tests lean on each other, so they all run together.
            lacking = lacking if self._suite.exercise.tasks else set(self._right)
            run = self._run(self._submissions[mistake.path], lacking, not mistake.students_task)
            known = known | {test.key: test for test in run.tests if test.key in lacking}
            if run.is_worth_keeping:
                self._known[mistake.path.name] = known
                self._cache.store(key, Run(list(known.values())))
        return [known[test.key] if test.key in affected else self._right[test.key] for test in tests]

    def run_all(self) -> None:
        for mistake in self.mistakes:
            self.outcomes(mistake, self._right.values())

    def is_mistake(self, submission: Submission) -> bool:
        return submission in self._submissions.values()

    def run_of(self, submission: Submission) -> Run | None:
        """The run of a submission that is one of the mistakes. That is `verify`, which needs them all."""
        for mistake in self.mistakes:
            if submission == self._submissions[mistake.path]:
                if mistake.students_task and not self._is_confined():
                    refusal = "It is a student's code, which is run only where it can be confined."
                    return Run([replace(test, status="not_graded", problem=refusal) for test in self._right.values()])
                self.run_all()
                return Run(self.outcomes(mistake, self._right.values()))
        return None
