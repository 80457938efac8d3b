"""Say why a task failed, once its score is settled. A cause needs evidence; without it, feedback says what differs."""

import ast
import contextlib
import functools
import re

from grader.judge.feedback import slips, summaries
from grader.judge.feedback.causes import NO_CAUSE, NO_RETURN, PRINTED, Cause
from grader.judge.feedback.describe import clean
from grader.judge.feedback.endless_loops import OUT_OF_BOUNDS, loops_at, never_ends
from grader.judge.feedback.explain import not_started_text
from grader.judge.feedback.known_errors import is_symptom
from grader.judge.feedback.mended_faults import WRONG_FORMULA
from grader.judge.feedback.mended_kinds import WRONG_VARIABLE
from grader.judge.feedback.mistakes import Mistake
from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.suspects.classics import classic_suspects
from grader.judge.feedback.suspects.scene import Scene, Suspect, Vocabulary
from grader.judge.records import Outcome, names_used_by
from grader.judge.tasks import TaskTests
from grader.judge.worker.causes.examiner import Examiner, TaskEvidence, names_in
from grader.judge.worker.causes.near_miss import NearMiss
from grader.judge.worker.causes.trials import Trials
from grader.result import MISTAKE, NOT_WRITTEN, TaskResult
from grader.source.edits.scope import names_read, scope_of
from grader.source.placeholders import Unwritten
from grader.source.statements import IMPORTS, defined_by, defined_names
from grader.submissions.submission import Submission

# No cause: code that does use its arguments can come to one answer in many ways.
_SAME_ANSWER = "It gives the same answer to every call that was tried."
_RETURNS_NONE = Cause(
    "returns_none",
    "The value after `return` is None. See where it comes from: a line that never ran, a search that found nothing, "
    "or a call that works in place, such as `.sort()`.",
)
_SLIPS_OF_THE_PEN = (
    WRONG_VARIABLE,
    "missing_brackets",
    "extra_brackets",
    "wrong_operator",
    "wrong_index",
    "shared_object",
    "one_of_two",
)
_LOOP_RUNS_OUT = "The loop came to its end without reaching its `return`, and none follows it."
_UNKNOWN_NAME = re.compile(r"NameError: name '(\w+)'")
_FIRST_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z`])")
# These say what is wrong with an answer, and not yet why.
_SYMPTOMS = ("", "wrong_type", "one_for_all", "wrong_names", "does_not_raise", "wrong_case", _RETURNS_NONE.code)


class Diagnosis:
    """Of one submission's failed tasks."""

    def __init__(self, examiner: Examiner, submission: Submission, tests: list[Outcome]) -> None:
        self._examiner, self._suite, self._submission = examiner, examiner.suite, submission
        self._tests = tests
        # Of each function that failed an earlier task: the mistake that was named there, and the evidence.
        self._explained: dict[str, str | None] = {}
        self._earlier: dict[str, TaskEvidence] = {}
        self._last_mended = ""  # the last task for which a repair was found

    @functools.cached_property
    def _trials(self) -> Trials:
        return Trials(self._work, self._tests, self._examiner.rerun)

    @functools.cached_property
    def _unwritten(self) -> Unwritten:
        return Unwritten(self._submission.source, self._suite.stub)

    @functools.cached_property
    def _unwritten_lines(self) -> dict[str, int]:
        """In all the files that the student edits."""
        exercise, submission = self._suite.exercise, self._submission
        lines = {
            name: submission.number_of(path, line)
            for path, source in submission.modules.items()
            if path in exercise.files
            for name, line in Unwritten(source, exercise.as_given(path)).lines.items()
        }
        own = defined_names(submission.source) if lines else ()
        return {name: line for name, line in lines.items() if name not in own} | self._unwritten.lines

    @functools.cached_property
    def _work(self) -> ParsedWork:
        return ParsedWork(self._submission)

    def explain(self, result: TaskResult, task: TaskTests, own: list[Outcome]) -> None:
        if result.status not in ("failed", "error", "not_started", "timeout") or result.open_cause:
            return
        if not (failed := [test for test in own if test.status != "passed"]):
            return
        # Neither a machine's trouble in a second run, nor code that cannot be followed, may cost a settled score.
        with contextlib.suppress(Exception):
            repair = self._trials.last_repair
            if loops := self._loops_cut_short(result):
                self._find_endless_loop(result, TaskEvidence(self._examiner, self._submission, own, task.tests), loops)
            elif result.status != "timeout":
                self._find_cause(result, task, own, failed)
            self._last_mended = self._last_mended if self._trials.last_repair is repair else result.id
        if called := failed[0].function:
            self._explained.setdefault(called, result.mistake)
        if result.status != "not_started":
            result.feedback += failed[0].details

    def _find_cause(self, result: TaskResult, task: TaskTests, own: list[Outcome], failed: list[Outcome]) -> None:
        work, first = self._work, failed[0]
        names = names_in(task.tests)
        self._mark_not_started(result, first)
        if self._examiner.is_hidden:
            result.open_cause, result.open_feedback = self._from_source(result, task.tests)
        else:
            result.open_cause, result.open_feedback = work.unreadable()
        for name in dict.fromkeys([*names, *first.names]):
            may_repeat = self._suite.exercise.has_master and len(self._examiner.model.definitions.get(name, ())) != 1
            cause = work.out_of_reach(name, may_repeat) if work.body or work.submission.unread else NO_CAUSE
            if cause.code and self._is_the_obstacle(name, result, first):
                result.cause, result.feedback = cause
                return
        if result.status == "not_started" or result.cause == NOT_WRITTEN:
            return
        self._sharpen(result, first)
        evidence = TaskEvidence(self._examiner, self._submission, own, task.tests)
        is_authors = self._examiner.is_hidden and self._examiner.mistake_runs().is_mistake(self._submission)
        helpers, sound = self._helpers(evidence) if self._examiner.is_hidden and not is_authors else ([], [])
        mistake = evidence.mistake(helpers, sound, {self._explained[one] for one in helpers if one in self._explained})
        earlier = self._earlier.setdefault(first.function, evidence) if first.call else evidence
        if mistake and earlier is not evidence and (earlier.rules_out(mistake) or self._trials.last_repair_mends(own)):
            mistake = None
        if mistake and not is_authors and evidence.is_few_labels and (note := self._shared_helper(mistake, evidence)):
            result.feedback += note
            return
        is_silent = result.status == "failed" and bool(first.answers) and not is_authors
        is_raised = result.status == "error" and bool(first.raised) and not is_authors
        suspects = self._classic_suspects(names, mistake) if is_silent or is_raised else []
        if is_raised and any(suspect.code == result.cause for suspect in suspects):
            suspects = []  # the error has said as much
        if (cause := self._trials.classic(suspects, own)).code:
            if is_raised and result.cause:  # the usual fix for that error is beside the point
                result.feedback = result.feedback.rpartition("\n")[0]
            self._give(result, cause)
        elif mistake and not is_authors and (cause := self._look_alike(mistake, result, evidence)).code:
            self._give(result, cause)
        elif mistake:
            result.mistake, result.advice, result.cause = mistake.path.stem, mistake.message, MISTAKE
            result.feedback = f"{mistake.message}\n{result.feedback}".strip() + _mend_first(helpers)
        elif note := _mend_first(helpers) or self._fault_above(own):
            if result.status == "error" and result.cause:  # the error is only a consequence
                result.feedback, result.cause = _without_explanation(result.feedback), ""
            result.feedback += note
        elif self._examiner.is_hidden and not is_authors and (is_silent or first.raised):
            self._give(result, self._unlisted_fault(result, evidence))
        elif is_silent and result.cause in ("", "wrong_type"):
            self._give(result, evidence.slip())

    def _loops_cut_short(self, result: TaskResult) -> list[ast.While]:
        is_cut_short = result.cause in OUT_OF_BOUNDS
        return loops_at(self._work, self._submission.lines_named_in(result.feedback)) if is_cut_short else []

    def _find_endless_loop(self, result: TaskResult, evidence: TaskEvidence, loops: list[ast.While]) -> None:
        cause = next((cause for loop in loops if (cause := never_ends(loop, self._work)).code), NO_CAUSE)
        if not cause.code and self._examiner.is_hidden and not self._suite.exercise.has_master:
            cause = search.cause() if (search := self._near_miss(result, evidence)) else NO_CAUSE
        self._give(result, cause)

    def _fault_above(self, own: list[Outcome]) -> str:
        is_same = self._last_mended and self._trials.last_repair_mends(own)
        return f"\nIt fails for the same reason as `{self._last_mended}`." if is_same else ""

    def _unlisted_fault(self, result: TaskResult, evidence: TaskEvidence) -> Cause:
        """The cheaper means go first, and those that only describe the answer last."""
        first = evidence.first
        is_open = result.status == "failed" and result.cause in ("", "wrong_type")  # a wrong type is often a symptom
        slip = evidence.slip() if is_open else NO_CAUSE
        if slip == slips.ORDER and result.cause:  # another kind of container has another order
            slip = NO_CAUSE
        # Many faults upset an order, but little can be added about a pair that is the wrong way round.
        if slip.code and (slip != slips.ORDER or summaries.size(first.answers[-1].summary) == 2):
            return slip
        if is_open and (cause := self._work.leaves_out(first.function, self._examiner.model)).code:
            return cause
        is_vague = result.cause in _SYMPTOMS or is_symptom(result.cause) or _LOOP_RUNS_OUT in result.feedback
        cause = search.cause() if is_vague and (search := self._near_miss(result, evidence)) else NO_CAUSE
        if first.raised and result.cause and cause.code not in ("", WRONG_FORMULA):
            result.feedback = _without_usual_fix(result.feedback)
        if slip.code and cause.code in ("", WRONG_FORMULA):
            return slip
        if is_open and cause.code in ("", WRONG_FORMULA) and (relation := evidence.relation()).code:
            return relation._replace(text=f"{cause.text} {relation.text}" if cause.code else relation.text)
        if is_open and not cause.code and _ignores_arguments(evidence.own, evidence.right):
            result.feedback += ("\n" if "\n" in result.feedback else " ") + _SAME_ANSWER
        return cause

    def _look_alike(self, mistake: Mistake, result: TaskResult, evidence: TaskEvidence) -> Cause:
        """Code that works out the right value, and then uses another, gives the numbers of code that never did."""
        if evidence.is_saturated():
            cause = search.cause() if (search := self._near_miss(result, evidence)) else NO_CAUSE
            return cause if cause.code in _SLIPS_OF_THE_PEN else NO_CAUSE
        names = self._names_at_fault(evidence)
        mistaken = self._examiner.work_of(mistake).behind(names)
        behind = self._work.behind(names)
        functions = (one for one in behind if isinstance(one, ast.FunctionDef))
        is_left_unused = evidence.is_few_labels and any(scope_of(one, []).unread for one in functions)
        if not (is_left_unused or self._examiner.right_answers(names).sets_apart(behind, mistaken)):
            return NO_CAUSE
        search = self._near_miss(result, evidence)
        cause = search.cause() if search and search.may_be_a_wrong_variable() else NO_CAUSE
        return cause if cause.code == WRONG_VARIABLE else NO_CAUSE

    def _near_miss(self, result: TaskResult, evidence: TaskEvidence) -> NearMiss | None:
        if self._trials.are_spent or evidence.first.function in self._explained:
            return None
        right = self._examiner.right_answers(self._names_at_fault(evidence))
        return NearMiss(self._trials, right, evidence, self._submission.lines_named_in(result.feedback))

    def _names_at_fault(self, evidence: TaskEvidence) -> list[str]:
        called, right = evidence.first.function, evidence.right[evidence.own.index(evidence.first)]
        is_one_call = self._work.function(called) and not self._suite.exercise.has_master
        return [called] if is_one_call else names_in([right])

    def _helpers(self, evidence: TaskEvidence) -> tuple[list[str], list[str]]:
        """Of the other tasks' answers that this one rests on: those that go wrong there, and those that do not."""
        behind = self._work.behind(self._names_at_fault(evidence))
        used = {name for one in behind if not isinstance(one, IMPORTS) for name in defined_by(one)}
        used &= names_read(*behind)
        used &= names_used_by(self._tests) - names_used_by(evidence.own)
        failed = [test for test in self._tests if test.status != "passed"]
        # One that passes its own task, and fails only a later one of edge cases, is not to be mended first.
        own_task = {name: test.task for test in reversed(self._tests) for name in test.names}
        wrong = {test.function for test in failed if own_task.get(test.function, test.task) == test.task}
        # A test may fail on a part of the object that a function gave.
        makers = (name for test in failed if test.function not in self._work.definitions for name in test.names[:1])
        wrong |= set(filter(self._work.function, makers))
        return sorted(used & wrong), sorted(used - wrong - {test.function for test in failed})

    def _functions_behind(self, names: list[str]) -> set[str]:
        return {one.name for one in self._work.behind(names) if isinstance(one, ast.FunctionDef)}

    def _shared_helper(self, mistake: Mistake, evidence: TaskEvidence) -> str:
        """A fault in a function of the student's own may have another mistake's name at each task that uses it."""
        used = self._functions_behind(self._names_at_fault(evidence))
        used -= names_used_by(self._tests)
        for other, named in self._explained.items():
            if named != mistake.path.stem and (shared := sorted(used & self._functions_behind([other]))):
                helper, user = clean(shared[0], 60), clean(other, 60)
                return f"\nIt shares `{helper}` with `{user}`, which fails its own checks. Mend that first."
        return ""

    def _give(self, result: TaskResult, cause: Cause) -> None:
        if cause.code:
            separator = "" if cause.text.startswith("\n") else "\n" if "\n" in result.feedback else " "
            quoted = cause.text.rpartition("\n")[0]  # an error may have ended with that line already
            so_far = result.feedback.replace(f" {slips.WRONG_NAMES.text}", "")  # they may have been the data's
            so_far = so_far.replace(f" {_LOOP_RUNS_OUT}", "") if cause.code == "return_in_loop" else so_far
            result.cause, result.feedback = cause.code, so_far.removesuffix(quoted) + separator + cause.text
            self._show_while_open(result, cause)

    def _show_while_open(self, result: TaskResult, cause: Cause) -> None:
        """Its text must hold nothing that the student's code produced: only fixed words, and the source."""
        if not self._examiner.is_hidden:
            result.open_cause, result.open_feedback = cause

    def _is_the_obstacle(self, name: str, result: TaskResult, first: Outcome) -> bool:
        return result.status == "not_started" or not first.answers or name in first.names or name in first.problem

    def _mark_not_started(self, result: TaskResult, first: Outcome) -> None:
        # Placeholders give nothing but None, an empty value or an error, so most files need no parsing.
        if result.status == "not_started" or self._suite.exercise.has_master:
            return
        if all(type(one.summary) is not list or not one.summary for one in first.answers):
            lines, names = self._unwritten_lines, first.names or [answer.call for answer in first.answers]
            is_blank = self._unwritten.is_whole_file and not self._suite.exercise.files
            if is_blank or (names and all(name in lines for name in names)):
                name = next((name for name in names if name in lines), self._submission.name)
                result.status = "failed" if result.score else "not_started"
                result.cause = NOT_WRITTEN
                result.feedback = not_started_text(name, self._submission, [lines[name]] if name in lines else [])

    def _from_source(self, result: TaskResult, reference: list[Outcome]) -> Cause:
        """It may go by the source, the reference's run and the task's status. Never by the student's run."""
        work, expected = self._work, self._examiner.model.definitions
        names = [name for name in names_in(reference) if name in expected]
        causes = [work.out_of_reach(name, len(expected[name]) > 1) for name in names]
        if result.status != "not_started":
            causes += [work.not_defined(name, {*expected, *self._suite.asked}) for name in names]
            causes += [work.never_returns(name) for name in names if _gives_data(name, reference)]
        if result.status == "error":
            causes.insert(len(names), work.unknown_name(names))
        return next((cause for cause in causes if cause.code), NO_CAUSE)

    def _sharpen(self, result: TaskResult, first: Outcome) -> None:
        """Put in place of a general explanation what the source shows."""
        name = _UNKNOWN_NAME.search(result.feedback) if result.cause == "undefined_name" else None
        if name and (cause := self._work.explain_unknown(name[1])).code:
            result.cause, result.feedback = cause.code, result.feedback.rpartition("\n")[0] + f"\n{cause.text}"
        if "object is not callable" in result.feedback and (cause := self._work.replaced(first.function)).code:
            result.cause, result.feedback = cause
        if result.cause == NO_RETURN.code and self._work.returns_from_a_loop(first.function):
            result.feedback = result.feedback.replace(NO_RETURN.text, _LOOP_RUNS_OUT)
        for general in (NO_RETURN, PRINTED):
            if result.cause == general.code and self._work.returns_a_value(first.function):
                result.cause = _RETURNS_NONE.code
                result.feedback = result.feedback.replace(general.text, _RETURNS_NONE.text)

    def _classic_suspects(self, names: list[str], mistake: Mistake | None) -> list[Suspect]:
        """Without those that the named mistake makes too, as its author's words are the better ones."""
        model = self._examiner.model
        words = Vocabulary(model.behind(names) if self._examiner.is_hidden else model.body)
        suspects = classic_suspects(Scene(self._work, self._work.around(names), words))
        if suspects and mistake:
            work = self._examiner.work_of(mistake)
            shared = {suspect.code for suspect in classic_suspects(Scene(work, work.behind(names), words))}
            return [suspect for suspect in suspects if suspect.code not in shared]
        return suspects


def _mend_first(helpers: list[str]) -> str:
    return f"\nIt uses `{clean(helpers[0], 60)}`, which fails its own checks. Mend that first." if helpers else ""


def _without_explanation(feedback: str) -> str:
    """Of an error: all below the last line that it quotes, but for the check."""
    lines = feedback.split("\n")
    last = max((number for number, line in enumerate(lines) if line.startswith("  ")), default=0)
    return "\n".join(lines[: last + 1] + lines[last + 2 :])


def _without_usual_fix(feedback: str) -> str:
    """The last line explains an error: first what it means, and then what mostly mends it."""
    error, _, meaning = feedback.rpartition("\n")
    return f"{error}\n{_FIRST_SENTENCE_END.split(meaning)[0]}"


def _gives_data(name: str, reference: list[Outcome]) -> bool:
    given = [answer.summary for test in reference for answer in test.answers if answer.call.startswith(f"{name}(")]
    return all(one not in (None, summaries.OBJECT) for one in given) and not all(map(summaries.is_error, given))


def _ignores_arguments(own: list[Outcome], reference: list[Outcome]) -> bool:
    def variety(tests: list[Outcome]) -> set[str]:
        return {summaries.digest(test.answers[0].summary) for test in tests if test.answers}

    answered = all(test.answers and test.answers[0].summary not in (None, summaries.OBJECT) for test in own)
    return answered and len(variety(own)) == 1 and len(variety(reference)) > 2
