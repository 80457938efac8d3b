"""Find the one small change that mends a fault which nobody listed."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator

from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.describe import clean
from grader.judge.feedback.endless_loops import loops_at
from grader.judge.feedback.mended_faults import WRONG_FORMULA, fault_mended_by
from grader.judge.feedback.mended_kinds import WRONG_VARIABLE
from grader.judge.feedback.twin_repairs import fault_behind_both, fault_in_unpacking, is_an_addition, is_rival
from grader.judge.worker.causes.candidates import Candidates, RunFindings
from grader.judge.worker.causes.examiner import TaskEvidence
from grader.judge.worker.causes.retesting import Retesting
from grader.judge.worker.causes.roundabouts import Fault, Roundabouts
from grader.judge.worker.causes.screening import ChangedText, Screening
from grader.judge.worker.causes.trials import Trials
from grader.source.edits.guided import SUSPECT, Change
from grader.source.edits.right_answers import RightAnswers
from grader.source.edits.suggestions import REWRITE
from grader.source.edits.text import Splice, lines_of

_IMPORTED = re.compile(r"fromlist=\['[^_]")
_ONE_OF_TWO = Cause("one_of_two", "\nOne of two things is wrong. The task passes with either put right.")
_MOST_UNSCREENED = 3
_LEAST_ON_FEW_DIGITS, _WORTH_A_RUN, _CLEAR_FAVOURITE = 0.005, 0.02, 0.4  # chances of being the repair
# Such a change may pass by undoing a fault that lies elsewhere, so it must be likely in itself.
_MAY_CANCEL, _LEAST_IF_IT_MAY_CANCEL = ("swapped", "exchanged", "comparison", "condition", "option", "setting"), 0.002
_OF_NUMBERS = ("index", "off_by_one", "number", "typed_in")  # these may too, where the answers have few digits
_SWEEPING = ("unwrap", "extra", "options", "head", REWRITE)
_PLAIN = ("swapped", "option", "value", "function", "name", "nesting")
_ANOTHER_WAY = ("head", "word", "unwrap")
_ONE_WAY = "\nA change here makes the task pass, though your slip may lie in a line nearby:"
_FOR_PLAINER = 10  # it may be this many times less likely
_BY_CHANCE = (WRONG_VARIABLE, "wrong_constant", "wrong_index")  # many of these could be tried


class NearMiss:
    """For the task of `evidence`. The lines that are `blamed` raised an error, and are quoted already."""

    def __init__(self, trials: Trials, right: RightAnswers, evidence: TaskEvidence, blamed: Collection[int]) -> None:
        self._trials, self._evidence, self._own, self._blamed = trials, evidence, evidence.own, blamed
        self._names, self._screening = right.names, Screening(self._own, evidence.right)
        findings = RunFindings(trials.sound, trials.failing, blamed, self._screening.wrong_parts(), evidence.is_endless)
        found = Candidates(trials.work, right, findings, evidence.stub)
        self._code, self._statements, self._search = found.code, found.statements, found.search
        self._named = found.known_slips
        self._roundabouts = Roundabouts(trials, self._own, found.code, found.statements, found.words)
        self._ranked = self._credible(found.ranked())
        if evidence.is_endless:  # other bounds make a loop end too, but its own lines are the likelier fault
            inside = lines_of(loops_at(trials.work, blamed))
            self._ranked.sort(key=lambda change: change.splices[0].first_line(self._code.source) not in inside)

    def _credible(self, changes: Iterable[Change]) -> list[Change]:
        doubtful = _MAY_CANCEL if self._screening.is_precise else _MAY_CANCEL + _OF_NUMBERS
        return [
            one
            for one in changes
            if one.likelihood >= _LEAST_IF_IT_MAY_CANCEL or not (one.kind in doubtful or self._spans_lines(one))
        ]

    def may_be_a_wrong_variable(self) -> bool:
        likely = (change for change in self._ranked if change.likelihood >= _WORTH_A_RUN)
        return any(all(one.text.isidentifier() for one in change.splices) for change in likely)

    def cause(self) -> Cause:
        vague = NO_CAUSE
        for changes in self._worth_a_trial():
            for number, change in enumerate(changes):
                splices, cause = self._fault_behind(change)
                if cause.code not in ("", WRONG_FORMULA):
                    is_known_slip = splices in self._named or change.kind == "exponent"
                    later = () if is_known_slip and not is_an_addition(cause) else changes[number + 1 :]
                    rivals = [one for one in later if not self._is_doubtful(one)]
                    found = self._beside_any_rival(splices, cause, rivals)
                    is_unsure = not is_known_slip and self._is_unsure(change)
                    return (
                        found._replace(text=_ONE_WAY + found.text)
                        if is_unsure and found.text.startswith("\n  ")
                        else found
                    )
                if cause.code and not vague.code:  # the search goes on, as a smaller change may say more
                    vague = self._trials.at_line(splices, cause, self._blamed)
        return vague

    def _worth_a_trial(self) -> Iterator[list[Change]]:
        """In groups whose members are each other's rivals."""
        ranked, search, screening = self._ranked, self._search, self._screening
        is_endless = self._evidence.is_endless
        # A change that is not sifted first may make a loop endless, and its trial would take the whole time limit.
        has_while = any(isinstance(node, ast.While) for one in self._statements for node in ast.walk(one))
        if ranked and not (has_while or is_endless) and ranked[0].likelihood >= _CLEAR_FAVOURITE:
            yield ranked[:1]
            ranked = ranked[1:]
        submission = self._trials.work.submission

        retesting = Retesting(self._own, self._names, search.texts(), is_endless)

        def texts() -> Iterator[ChangedText]:
            for one in ranked:
                yield ChangedText(
                    search.changed_texts(one), search.settled(one), one.likelihood, self._is_doubtful(one)
                )

        def sifted() -> Iterator[list[int]]:
            # Many changes give one round number, or True, by chance. A test's files are gone once it is over.
            if is_screened := not is_endless and (
                search.fits() or (screening.is_precise and "open(" not in submission.source)
            ):
                yield from screening.sift(self._trials.rerun, submission, texts(), search.fits())
            if not (is_screened and screening.can_tell):
                yield from retesting.sift(self._trials.rerun, submission, texts())

        for positions in sifted():
            yield sorted((ranked[position] for position in positions), key=self._is_doubtful)
            if self._trials.are_spent:
                return
        if is_endless:
            return
        # Screening starts from the arguments as the failed call left them, so it cannot see what a copy would do.
        yield from ([change] for change in ranked if change.kind == SUSPECT + "shared_object")
        # Unless the test wants the reference's very answer, screening may miss a change that would pass.
        is_exact = any(test.compared or test.raised for test in self._own)
        unscreened = 0 if retesting.can_tell or (is_exact and screening.can_tell) else _MOST_UNSCREENED
        yield from ([change] for change in ranked[:unscreened] if change.likelihood >= _WORTH_A_RUN)

    def _is_unsure(self, change: Change) -> bool:
        may_be_luck = change.likelihood < _LEAST_ON_FEW_DIGITS and not self._screening.is_precise
        return may_be_luck or (self._is_doubtful(change) and change.likelihood < _CLEAR_FAVOURITE)

    def _is_doubtful(self, change: Change) -> bool:
        """Whether it may pass by taking another way than the student's."""
        is_borrowed = bool(change.borrowed and change.borrowed.parts) or change.kind in _ANOTHER_WAY
        return is_borrowed or self._spans_lines(change)

    def _spans_lines(self, change: Change) -> bool:
        if len(change.splices) == 1 or change.kind.startswith(SUSPECT) or change.kind == "lines_exchanged":
            return False
        return len({one.first_line(self._code.source) for one in change.splices}) > 1

    def _fault_behind(self, change: Change) -> Fault:
        """No cause, if the change is none."""
        trials, code, own = self._trials, self._code, self._own
        if not (trials.mends(change.splices, own) and self._evidence.bears_out(trials.changed(change.splices))):
            return (), NO_CAUSE
        plainer = None if self._evidence.is_endless else _plainer_than(change, self._ranked)
        if plainer and trials.mends(plainer.splices, own):
            change = plainer
        if len(_IMPORTED.findall(change.splices[0].text)) > 1 and change.borrowed:  # no one word tells of it
            return (), NO_CAUSE
        if change.splices not in self._named:
            change = change._replace(splices=tuple(trials.narrowed(change.splices, own)))
        versions = self._statements, self._search.changed(change)
        cause = self._named.get(change.splices) or fault_mended_by(
            change.kind, change.splices[0], code.source, *versions
        )
        if cause.code in _BY_CHANCE and change.likelihood < _CLEAR_FAVOURITE and self._evidence.is_few_labels:
            return (), NO_CAUSE
        return self._roundabouts.fault_behind(change) or (change.splices, cause)

    def _beside_any_rival(self, splices: tuple[Splice, ...], cause: Cause, rivals: Collection[Change]) -> Cause:
        """Two changes may mend one fault, as two that each turn a sign round do. Neither is then sure."""
        source = self._code.source
        if not splices:
            return cause
        if splices not in self._named and (unpacked := fault_in_unpacking(splices, self._code)).code:
            return self._trials.at_line(splices, unpacked, self._blamed)
        if cause.code == WRONG_VARIABLE and self._another_variable_passes(splices[0], rivals):
            text = f"`{clean(source[splices[0].start : splices[0].end], 60)}` is not the variable that is needed here."
            return self._trials.at_line(splices, Cause(WRONG_VARIABLE, text), self._blamed)
        line = splices[0].first_line(source)
        for rival in (one for one in rivals if one.splices[0].first_line(source) != line):
            others, other = self._fault_behind(rival)
            lines = {one.first_line(source) for one in others}
            if len(lines) != 1 or line in lines:  # a change in several places is no match for one in one
                continue
            for use, setting in ((splices, others), (others, splices)):
                if (both := fault_behind_both(use, setting, self._code)).code:
                    return self._trials.at_line(use, both, self._blamed)
            if is_rival(other, cause) and not is_rival(cause, other):
                return self._trials.at_line(others, other, self._blamed)
            if is_rival(other, cause):
                second, first = self._trials.at_line(others, other), self._trials.at_line(splices, cause)
                return _ONE_OF_TWO._replace(text=_ONE_OF_TWO.text + first.text + second.text)
        return self._trials.at_line(splices, cause, self._blamed)

    def _another_variable_passes(self, splice: Splice, rivals: Collection[Change]) -> bool:
        same_place = (one.splices for one in rivals if one.splices[0][:2] == splice[:2] and one.splices[0] != splice)
        return any(one[0].text.isidentifier() and self._trials.mends(one, self._own) for one in same_place)


def _plainer_than(change: Change, ranked: list[Change]) -> Change | None:
    """A change within the same stretch that would tell the student more: a known slip, or a smaller one."""
    start, end, _ = change.splices[0]
    for other in () if change.kind.startswith(SUSPECT) else ranked:
        first, last, _ = other.splices[0]
        if other.kind.startswith(SUSPECT):
            is_plainer = first <= end and start <= last and other.likelihood < change.likelihood
        else:
            is_smaller = change.kind in _SWEEPING and other.kind in _PLAIN and start <= first and last <= end
            is_plainer = is_smaller and other.likelihood >= change.likelihood / _FOR_PLAINER
        if is_plainer:
            return other
    return None
