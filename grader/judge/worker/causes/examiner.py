"""Set one task's answers beside those of the reference and the known mistakes, and fetch more where needed."""

import functools
import re
from collections.abc import Callable, Collection
from typing import Any, Protocol

from msgspec.structs import replace

from grader.judge.authors_answers import authors_submission
from grader.judge.feedback import slips, summaries
from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.endless_loops import OUT_OF_BOUNDS
from grader.judge.feedback.mistakes import Mistake, best_of, fitting_mistakes, gap_on_all_calls, is_far_fetched
from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.suspects.scene import Vocabulary
from grader.judge.records import Outcome, Run
from grader.judge.runner.suite import PreparedSuite
from grader.judge.worker.causes.mistake_runs import MistakeRuns
from grader.judge.worker.run_cache import RunCache
from grader.source.edits.guided import RightAnswers
from grader.submissions.submission import Submission

_TAKES_A_NUMBER = re.compile(r"[( ]-?(\d|inf)")
_OF_ODDS = re.compile(r"(?i)odds|logit|logistic|sigmoid|probabilit")
_ENOUGH_LABELS = 8
_FOR_A_STRAY = 6  # one in so many nearby inputs may lie outside what the task asks for
_NOISY = {"fit", "minimize", "random", "sample", "default_rng", "train_test_split", "cross_val_score"}


class Rerun(Protocol):
    def __call__(self, submission: Submission, only: Collection[str], by_author: bool = False, **options: Any) -> Run:
        """`options` are those of a SuiteRun."""


class Examiner:
    """What all diagnoses against one suite share."""

    def __init__(
        self, suite: PreparedSuite, rerun: Rerun, mistake_runs: Callable[[], MistakeRuns], cache: RunCache
    ) -> None:
        self.suite, self.rerun, self.mistake_runs, self._cache = suite, rerun, mistake_runs, cache
        self.is_hidden = suite.name == "hidden"
        self._thorough: dict[tuple[str, ...], list[Outcome]] = {}
        self._right_answers: dict[tuple[str, ...], RightAnswers] = {}
        self._mistaken: dict[Mistake, ParsedWork] = {}

    @functools.cached_property
    def model(self) -> ParsedWork:
        """The reference; for public checks, which must not draw on it, their own text."""
        return ParsedWork(
            authors_submission(self.suite.exercise) if self.is_hidden else Submission(self.suite.text, "")
        )

    @functools.cached_property
    def _alternatives(self) -> list[ParsedWork]:
        return [ParsedWork(authors_submission(self.suite.exercise, path)) for path in self.suite.exercise.alternatives]

    def right_answers(self, names: list[str]) -> RightAnswers:
        if (key := tuple(names)) not in self._right_answers:
            files = [work.behind(names) for work in (self.model, *self._alternatives)]
            self._right_answers[key] = RightAnswers(files, names)
        return self._right_answers[key]

    def work_of(self, mistake: Mistake) -> ParsedWork:
        if mistake not in self._mistaken:
            self._mistaken[mistake] = ParsedWork(authors_submission(self.suite.exercise, mistake.path))
        return self._mistaken[mistake]

    @functools.cached_property
    def is_of_odds(self) -> bool:
        return bool(_OF_ODDS.search(self.model.submission.source + self.suite.stub))

    def is_noisy(self, names: list[str]) -> bool:
        """Whether sound methods may differ a little, as solvers and random draws do."""
        return not _NOISY.isdisjoint(Vocabulary(self.model.behind(names)).words)

    def thorough(self, submission: Submission, tests: list[Outcome]) -> list[Outcome]:
        """The same tests, those that failed with the answers to all their calls and a few more."""
        failed = {test.key for test in tests if test.status != "passed"}
        return _with_answers_of(self.rerun(submission, failed, thorough=True).tests, tests)

    def authors_thorough(self, mistake: Mistake | None, like: list[Outcome]) -> list[Outcome]:
        """The answers of a mistake or the reference, where `like` failed."""
        failed = [test.key for test in like if test.status != "passed"]
        key = (self.suite.fingerprint, self.suite.name, "thorough", mistake.path.name if mistake else "", *failed)
        if key not in self._thorough:
            if not (run := self._cache.load(key)):
                answer = authors_submission(self.suite.exercise, mistake.path if mistake else None)
                run = self.rerun(answer, failed, not (mistake and mistake.students_task), thorough=True)
                if run.is_worth_keeping:
                    self._cache.store(key, run)
            self._thorough[key] = run.tests
        return _with_answers_of(self._thorough[key], like)


class TaskEvidence:
    """One task's answers beside the reference's. Where they are too few to go by, more are fetched."""

    def __init__(self, examiner: Examiner, submission: Submission, own: list[Outcome], right: list[Outcome]) -> None:
        self._examiner, self._submission, self.own, self.right = examiner, submission, own, right
        self.first = next(test for test in own if test.status != "passed")
        self.stub = examiner.suite.stub
        self.is_endless = any(test.cause in OUT_OF_BOUNDS for test in own)

    @functools.cached_property
    def _thorough(self) -> tuple[list[Outcome], list[Outcome]]:
        return self._examiner.thorough(self._submission, self.own), self._examiner.authors_thorough(None, self.own)

    @property
    def _could_be_chance(self) -> bool:
        """An exception, or the lack of one, is told apart well enough by where it happens."""
        is_a_wrong_value = self.first.status == "failed" and self.first.names and self.first.cause != "does_not_raise"
        if self.is_endless or not is_a_wrong_value:
            return False
        return not slips.is_telling(_pairs(self.own, self.right)) and self._has_more

    @property
    def _has_more(self) -> bool:
        """Whether a thorough run would make other calls: later ones of a test, or on nearby numbers."""
        failed = [(a, b) for a, b in zip(self.own, self.right, strict=True) if a.status != "passed"]
        calls = (re.sub(r"\[[^()]*\]|<.*?>", "", answer.call) for test, _ in failed for answer in test.answers)
        return any(len(a.answers) < len(b.answers) for a, b in failed) or any(map(_TAKES_A_NUMBER.search, calls))

    def mistake(self, failing_helpers: list[str], sound_helpers: list[str], named: set[str | None]) -> Mistake | None:
        """One that leaves a failing helper alone, or works only through a sound one, can fit only by chance.

        So can any but those `named` for the failing helpers at their own tasks.
        """
        examiner = self._examiner
        if not examiner.is_hidden or not any(test.answers for test in self.own):
            return None
        runs = examiner.mistake_runs()
        candidates = [
            mistake
            for mistake in runs.mistakes
            if mistake.may_affect(failing_helpers) and (not named or mistake.path.stem in named)
            if (mistake.affects or mistake.defines).isdisjoint(sound_helpers) or mistake.defines & {*self.first.names}
        ]
        fitting = fitting_mistakes(self.own, self.right, candidates, runs.outcomes)
        if not fitting or runs.is_mistake(self._submission):  # `verify` reports two that cannot be told apart
            return min(fitting, key=fitting.__getitem__) if fitting else None
        own, right = self.own, self.right
        if not (fitting := {one: gap for one, gap in fitting.items() if not is_far_fetched(one, own)}):
            return None
        is_exact = len(fitting) == 1 and min(fitting.values()) < 1e-7 and slips.is_irregular(_pairs(own, right))
        source = self._submission.source
        if not is_exact and not (fitting := {one: gap for one, gap in fitting.items() if one.may_be_in(source)}):
            return None
        if self._could_be_chance and not is_exact:
            own, right = self._thorough
            for mistake, gap in fitting.items():
                fitting[mistake] = max(gap, gap_on_all_calls(own, examiner.authors_thorough(mistake, self.own), right))
        return best_of(fitting, slips.is_telling(_pairs(own, right)) and not examiner.is_noisy(names_in(right)))

    def rules_out(self, mistake: Mistake) -> bool:
        """Whether it fails this task too, but in another way."""
        outcomes = self._examiner.mistake_runs().outcomes
        if all(test.status == "passed" for test in outcomes(mistake, self.own)):
            return False
        return not fitting_mistakes(self.own, self.right, [mistake], outcomes)

    @property
    def is_few_labels(self) -> bool:
        """Whether the answers are a handful of words, or of True and False. Many faults give the same ones."""
        answers = [answer.summary for test in self.right for answer in test.answers]
        are_single = not any(type(answer) is list for answer in answers) and any(one is not None for one in answers)
        are_labels = all(one in self._examiner.model.submission.source for one in answers if type(one) is str)
        return (
            are_single and are_labels and len(answers) < _ENOUGH_LABELS and {*summaries.numbers_in(answers)} <= {0, 1}
        )

    def is_saturated(self) -> bool:
        return slips.is_saturated(_pairs(self.own, self.right))

    def slip(self) -> Cause:
        name, compared = self.first.function, self.first.compared
        pairs = _pairs(self.own, self.right, name) if self._examiner.is_hidden else []
        is_paired = bool(pairs)
        if not is_paired:
            pairs = [test.compared for test in self.own if test.compared and test.function == name]
        if not (cause := slips.slip_in(pairs)).code or (
            compared and slips.slip_in([compared]).code not in ("", cause.code)
        ):
            return NO_CAUSE
        if is_paired and self._could_be_chance and not slips.is_irregular(pairs):
            pairs = _pairs(*self._thorough, name)
        is_sure = slips.is_telling(pairs) or slips.is_precise(pairs)
        return cause if is_sure and slips.slip_in(pairs) == cause else NO_CAUSE

    def bears_out(self, mended: Submission) -> bool:
        """Whether code that passes is right on more inputs too, if the tests' own are few enough to pass by luck."""
        pairs = _pairs(self.own, self.right)
        if not self._could_be_chance or slips.is_precise([pair for pair in pairs if pair[0] != pair[1]]):
            return True
        examiner = self._examiner
        again = examiner.thorough(mended, self.own)
        failed = [(a, b) for a, b, own in zip(again, self.right, self.own, strict=True) if own.status != "passed"]
        if any(slips.differs(*pair) for pair in _pairs([a for a, _ in failed], [b for _, b in failed])):
            return True  # the tests accept other answers than the reference's, so that is no measure
        pairs = _pairs(again, examiner.authors_thorough(None, self.own))
        differing = sum(slips.differs(got, want) for got, want in pairs if not summaries.is_error(got))
        return differing <= len(pairs) // _FOR_A_STRAY

    def relation(self) -> Cause:
        failed = [(a, b) for a, b in zip(self.own, self.right, strict=True) if a.status != "passed"]
        name = self.first.function
        return slips.relation_in(
            _pairs([a for a, _ in failed], [b for _, b in failed], name), self._examiner.is_of_odds
        )


def _with_answers_of(again: list[Outcome], tests: list[Outcome]) -> list[Outcome]:
    answers = {test.key: test.answers for test in again}
    return [test if test.status == "passed" else replace(test, answers=answers.get(test.key, [])) for test in tests]


def _pairs(own: list[Outcome], right: list[Outcome], name: str | None = None) -> list[slips.Pair]:
    """The answers of both to the same calls; with `name`, to those of one function or variable."""
    both = (pair for a, b in zip(own, right, strict=True) for pair in zip(a.answers, b.answers, strict=False))
    same = ((a, b) for a, b in both if a.call == b.call and name in (None, a.call.partition("(")[0]))
    return [(a.summary, b.summary) for a, b in same if not summaries.is_error(b.summary)]


def names_in(tests: list[Outcome]) -> list[str]:
    """The functions that these tests called, and the variables that they read."""
    read = (answer.call for test in tests for answer in test.answers if not summaries.is_error(answer.summary))
    return list(dict.fromkeys([*(name for test in tests for name in test.names), *filter(str.isidentifier, read)]))
