"""Find a cause by trial: make one small change to the student's code, and see whether the task then passes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice

from msgspec.structs import replace

from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.explain import quote_lines
from grader.judge.feedback.flow_suspects import flow_suspects
from grader.judge.feedback.library_suspects import library_suspects
from grader.judge.feedback.near_misses import fault_mended_by
from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.suspects import Suspect, Vocabulary
from grader.judge.records import Outcome, Run
from grader.judge.worker.screening import Screening
from grader.source.edits.guided import Change, GuidedSearch
from grader.source.edits.right_answers import RightAnswers
from grader.source.edits.text import ParsedSource, Splice, spliced_in_place
from grader.submissions.submission import Submission

_MOST_OF_A_KIND, _MOST_TRIALS = 3, 12  # for one task, and for one submission
_MOST_UNSCREENED = 5
_MOST_SCREENED, _MOST_FITS = 80, 16  # fitting a model takes about ten times as long as most calls
_WORTH_A_RUN, _OF_A_SUSPECT, _CLEAR_FAVOURITE = 2, 20, 60  # likelihoods, beside those of `GuidedSearch`


class Trials:
    """Of one submission, whose own run gave `tests`."""

    def __init__(self, work: ParsedWork, tests: list[Outcome], rerun: Callable[..., Run]) -> None:
        self._work, self._submission, self._rerun = work, work.submission, rerun
        self.failing = {name for test in tests if test.status != "passed" for name in test.names}
        self._sound = {name for test in tests for name in test.names} - self.failing
        self._tests, self._left = tests, _MOST_TRIALS

    def classic(self, suspects: Iterable[Suspect], own: list[Outcome]) -> Cause:
        for suspect in islice(suspects, _MOST_OF_A_KIND):
            if self._mends(suspect.changes, own):
                return self._at_line(suspect.changes, Cause(suspect.code, suspect.text))
        return NO_CAUSE

    def near_miss(
        self,
        right: RightAnswers,
        own: list[Outcome],
        expected: list[Outcome],
        blamed: Collection[int],
        is_no_fluke: Callable[[Submission], bool],
    ) -> Cause:
        """`own` and `expected` are one task's tests, the student's and the reference's. `blamed` are quoted already."""
        if not self._left:
            return NO_CAUSE
        work, code = self._work, ParsedSource(self._submission.source)
        lines = {statement.lineno for statement in work.behind(right.names)}
        statements = [statement for statement in code.tree.body if statement.lineno in lines]
        suspects = [one for one in statements if getattr(one, "name", None) not in self._sound]
        known = chain(library_suspects(work, suspects, Vocabulary(right.reference)), flow_suspects(work, suspects))
        named = {tuple(one.changes): Cause(one.code, one.text) for one in known}
        proven = work.behind(self._sound)  # with the helpers that have served another task well
        by_line = {line: 0.1 for one in proven for line in range(one.lineno, (one.end_lineno or 0) + 1)}
        by_line |= {line: 2 * by_line.get(line, 1) for line in blamed}
        search, screening = GuidedSearch(code, statements, suspects, right), Screening(own, expected)
        ranked = search.ranked([Change("", _OF_A_SUSPECT, one) for one in named], by_line, screening.wrong_parts())
        for change in self._worth_a_trial(ranked, search, screening):
            if self._mends(change.splices, own) and is_no_fluke(self._changed(change.splices)):
                cause = named.get(change.splices) or fault_mended_by(change.kind, statements, search.changed(change))
                return self._at_line(change.splices, cause, blamed)
        return NO_CAUSE

    def _worth_a_trial(self, ranked: list[Change], search: GuidedSearch, screening: Screening) -> Iterator[Change]:
        if ranked and ranked[0].likelihood >= _CLEAR_FAVOURITE:
            yield ranked[0]
            ranked = ranked[1:]
        passed = None
        if ranked and screening.calls and self._left:
            texts = map(search.changed_text, ranked[: _MOST_FITS if search.uses("fit") else _MOST_SCREENED])
            passed = screening.run(self._rerun, self._submission, texts)
        if passed is None:
            yield from (change for change in ranked[:_MOST_UNSCREENED] if change.likelihood >= _WORTH_A_RUN)
        else:
            yield from (ranked[position] for position in passed)

    def _mends(self, splices: Collection[Splice], own: list[Outcome]) -> bool:
        """Whether the task passes, and its functions lose no other test. Most trials end at the first test."""
        if not self._left:
            return False
        self._left -= 1
        first = next(test.name for test in own if test.status != "passed")
        called = {name for test in own for name in test.names}
        keys = {test.key for test in own}
        keys |= {test.key for test in self._tests if test.status == "passed" and test.names and called >= {*test.names}}
        tests = self._rerun(self._changed(splices), keys, until_failure=True, first=first).tests
        if any(test.status == "timeout" for test in tests):
            self._left = 0
        return keys <= {test.key for test in tests if test.status == "passed"}

    def _changed(self, splices: Collection[Splice]) -> Submission:
        return replace(self._submission, source=spliced_in_place(self._submission.source, splices))

    def _at_line(self, splices: Collection[Splice], cause: Cause, shown: Collection[int] = ()) -> Cause:
        line = min(splices).first_line(self._submission.source)
        quoted = "" if {line} == {*shown} else quote_lines(self._submission, [line])
        return cause._replace(text=f"{quoted}\n{cause.text}")
