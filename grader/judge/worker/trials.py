"""Find a cause by trial: make one small change to the student's code, and see whether the task then passes."""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice

from msgspec.structs import replace

from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.container_suspects import container_suspects
from grader.judge.feedback.explain import quote_lines
from grader.judge.feedback.flow_suspects import flow_suspects
from grader.judge.feedback.library_suspects import library_suspects
from grader.judge.feedback.near_misses import NEEDLESS_IF, WRONG_FORMULA, WRONG_VARIABLE, fault_mended_by
from grader.judge.feedback.pasted_lines import pasted_suspects
from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.summaries import numbers_in
from grader.judge.feedback.suspects import Suspect, Vocabulary
from grader.judge.records import Outcome, Run
from grader.judge.worker.screening import Screening, Text
from grader.source.edits.clues import Signs
from grader.source.edits.guided import SUSPECT, Change, GuidedSearch
from grader.source.edits.right_answers import RightAnswers
from grader.source.edits.suggestions import REWRITE
from grader.source.edits.text import ParsedSource, Splice, spliced_in_place
from grader.submissions.submission import Submission

_MOST_OF_A_KIND, _MOST_TRIALS = 3, 16  # for one task, and for one submission
_MOST_UNSCREENED, _MOST_IN_A_NOTEBOOK = 4, 2  # there, each trial runs the cells above again
_WORTH_A_RUN, _CLEAR_FAVOURITE = 0.02, 0.4  # chances of being the repair
# Such a change may pass by undoing a fault that lies elsewhere, so it must be likely in itself.
_MAY_CANCEL, _LEAST_IF_IT_MAY_CANCEL = ("swapped", "exchanged", "comparison", "condition", "option", "setting"), 0.005
_OF_NUMBERS = ("index", "off_by_one", "number", "typed_in")  # these may too, where the answers have few digits
_SWEEPING, _PLAIN = ("unwrap", "extra", "options", "head", REWRITE), ("swapped", "option", "value", "function")
_FOR_PLAINER = 10  # it may be this many times less likely
_BY_CHANCE, _ENOUGH_LABELS = (WRONG_VARIABLE, "wrong_constant", "wrong_index"), 8  # many of these could be tried


class Trials:
    """Of one submission, whose own run gave `tests`."""

    def __init__(self, work: ParsedWork, tests: list[Outcome], rerun: Callable[..., Run]) -> None:
        self._work, self._submission, self._rerun = work, work.submission, rerun
        self._failing = {name for test in tests if test.status != "passed" for name in test.names}
        self._sound = {name for test in tests for name in test.names} - self._failing
        self._tests, self._left = tests, _MOST_TRIALS
        self._last_repair: Collection[Splice] = ()

    def last_repair_mends(self, own: list[Outcome]) -> bool:
        """Whether this task fails for the fault that was found at an earlier one."""
        return bool(self._last_repair) and self._mends(self._last_repair, own)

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
        named = _known_slips(work, suspects, right)
        # Helpers that have served another task well are seldom to blame.
        proven = [one for one in work.behind(self._sound) if getattr(one, "name", None) not in self._failing]
        proven_lines = {line for one in proven for line in range(one.lineno, (one.end_lineno or 0) + 1)}
        screening = Screening(own, expected)
        search = GuidedSearch(code, statements, suspects, right, Signs(blamed, proven_lines, screening.wrong_parts()))
        ranked = search.ranked(Change(SUSPECT + cause.code, 1, splices) for splices, cause in named.items())
        doubtful = _MAY_CANCEL if screening.is_precise else _MAY_CANCEL + _OF_NUMBERS
        ranked = [one for one in ranked if one.kind not in doubtful or one.likelihood >= _LEAST_IF_IT_MAY_CANCEL]
        is_exact = any(test.compared or test.raised for test in own)
        vague = NO_CAUSE
        for change in self._worth_a_trial(ranked, search, screening, is_exact):
            if not (self._mends(change.splices, own) and is_no_fluke(self._changed(change.splices))):
                continue
            if (plainer := _plainer_than(change, ranked)) and self._mends(plainer.splices, own):
                change = plainer
            replaced, news = code.source[change.splices[0].start : change.splices[0].end], search.changed(change)
            cause = named.get(change.splices) or fault_mended_by(change.kind, replaced, statements, news)
            if cause.code in _BY_CHANCE and change.likelihood < _CLEAR_FAVOURITE and _are_few_labels(expected):
                continue
            if branching := _if_around(change, statements, code):
                never, always = ([code.replace(branching.test, word)] for word in ("False", "True"))
                passed = [test for test in self._tests if test.status == "passed"]
                if not branching.orelse and self._mends(never, own + passed):
                    return self._at_line(never, NEEDLESS_IF, blamed)
                if change.likelihood < _WORTH_A_RUN and self._mends(always, own):
                    continue  # it only steers round the branch in which the fault lies
            if cause.code != WRONG_FORMULA:
                return self._at_line(change.splices, cause, blamed)
            if not vague.code:  # the search goes on, as a smaller change may say more
                vague = self._at_line(change.splices, cause, blamed)
        return vague

    def _worth_a_trial(
        self, ranked: list[Change], search: GuidedSearch, screening: Screening, is_exact: bool
    ) -> Iterator[Change]:
        """`is_exact` if the test wants the reference's very answer. Else screening may miss one that would pass."""
        if ranked and ranked[0].likelihood >= _CLEAR_FAVOURITE:
            yield ranked[0]
            ranked = ranked[1:]
        texts = (Text(search.changed_text(change), search.settled(change), change.likelihood) for change in ranked)
        for position in screening.sift(self._rerun, self._submission, texts, search.fits()) if self._left else ():
            yield ranked[position]
        unscreened = _MOST_UNSCREENED if not screening.can_tell else 0 if is_exact else _MOST_OF_A_KIND
        unscreened = min(unscreened, _MOST_IN_A_NOTEBOOK) if self._submission.is_notebook else unscreened
        yield from (change for change in ranked[:unscreened] if change.likelihood >= _WORTH_A_RUN)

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
        self._last_repair, line = splices, min(splices).first_line(self._submission.source)
        if cause.code == "missing_case" and min(splices).start == min(splices).end:  # a new line, below the docstring
            line = max(node.lineno for node in self._work.body if node.lineno <= line)
        quoted = "" if {line} == {*shown} else quote_lines(self._submission, [line])
        return cause._replace(text=f"{quoted}\n{cause.text}")


def _known_slips(work: ParsedWork, suspects: list[ast.stmt], right: RightAnswers) -> dict[tuple[Splice, ...], Cause]:
    known = chain(
        library_suspects(work, suspects, Vocabulary(right.reference)),
        flow_suspects(work, suspects),
        container_suspects(work, suspects),
        pasted_suspects(work, suspects),
    )
    return {tuple(one.changes): Cause(one.code, one.text) for one in known}


def _plainer_than(change: Change, ranked: list[Change]) -> Change | None:
    """A change within the same stretch that would tell the student more: a known slip, or a smaller one."""
    start, end, _ = change.splices[0]
    for other in () if change.kind.startswith(SUSPECT) else ranked:
        first, last, _ = other.splices[0]
        if other.kind.startswith(SUSPECT):
            if first <= end and start <= last:
                return other
        elif change.kind in _SWEEPING and other.kind in _PLAIN and start <= first and last <= end:
            return other if other.likelihood >= change.likelihood / _FOR_PLAINER else None
    return None


def _are_few_labels(tests: list[Outcome]) -> bool:
    """Whether the answers are a handful of words, or of True and False."""
    answers = [answer.summary for test in tests for answer in test.answers]
    are_single = not any(type(answer) is list for answer in answers)
    return are_single and len(answers) < _ENOUGH_LABELS and {*numbers_in(answers)} <= {0, 1}


def _if_around(change: Change, statements: list[ast.stmt], code: ParsedSource) -> ast.If | None:
    """The one whose condition the change is in."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.If):
            start, end = code.start(node.test), code.end(node.test)
            if all(start <= one.start and one.end <= end for one in change.splices):
                return node
    return None
