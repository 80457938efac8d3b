"""Name a mistake by matching a student's answers to those of the files in `mistakes/`."""

import ast
import contextlib
import re
from collections.abc import Callable, Collection
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Exercise
from grader.errors import UserError
from grader.files import read_python
from grader.judge.authors_answers import task_of_students_code
from grader.judge.feedback.summaries import distance, is_error, numbers_in
from grader.judge.records import Outcome, names_used_by

# From the student's answers to the mistake's, as a share of the distance from those to the reference's.
_MOST_FOR_A_RIVAL, _MOST_FOR_A_NAME, _MOST_WITHOUT_NOISE = 0.15, 0.05, 1e-4
_CODE_IN_WORDS = re.compile(r"`[^`]+`|\w+_\w+")


class Mistake(NamedTuple):
    path: Path
    message: str
    affects: frozenset[str] | None  # the reference's names whose answers it may change; None for any
    students_task: str = ""  # if it is a student's code: the one task that it answers
    defines: frozenset[str] = frozenset()  # its own functions
    culprits: frozenset[str] = frozenset()  # the functions and settings that its message blames

    def may_be_in(self, source: str) -> bool:
        """Code that uses none of what the message blames has another fault, however like its answers are."""
        return not self.culprits or bool(re.search(rf"(?i)({'|'.join(self.culprits)})\b", source))

    def may_affect(self, called: Collection[str]) -> bool:
        return self.affects is None or not called or not self.affects.isdisjoint(called)


def known_mistakes(exercise: Exercise) -> list[Mistake]:
    """Without those that do not parse, which `verify` reports."""
    is_module = exercise.mistakes and not (exercise.has_master or exercise.files)  # else a change may reach anything
    reference = ast.parse(read_python(exercise.reference)) if is_module else None
    its_words = set(re.findall(r"\w+", ast.unparse(reference))) if reference else set()
    mistakes = []
    for path in exercise.mistakes:
        with contextlib.suppress(SyntaxError, UserError):
            tree = ast.parse(source := read_python(path))
            message = " ".join((ast.get_docstring(tree) or "").split())
            task = task_of_students_code(source)
            affects = _affected(tree, reference) if reference and not task else None
            defines = frozenset(node.name for node in tree.body if isinstance(node, ast.FunctionDef))
            culprits = _culprits(message, tree, its_words) if reference and not task else frozenset()
            mistakes.append(Mistake(path, message, affects, task, defines, culprits))
    return mistakes


def _culprits(message: str, mistake: ast.Module, references_words: set[str]) -> frozenset[str]:
    """All that it quotes and the reference lacks, provided that its own code uses one of them."""
    quoted = {word for span in _CODE_IN_WORDS.findall(message) for word in re.findall(r"[A-Za-z]\w+", span)}
    quoted -= references_words
    calls = (node for node in ast.walk(mistake) if isinstance(node, ast.Call))
    used = {word for call in calls for word in (ast.unparse(call.func).split(".")[-1], *(k.arg for k in call.keywords))}
    return frozenset(quoted if quoted & used else ())


def _affected(mistake: ast.Module, reference: ast.Module) -> frozenset[str] | None:
    if any(isinstance(node, ast.ClassDef) for tree in (mistake, reference) for node in tree.body):
        return None
    names = {node.name for node in mistake.body if isinstance(node, ast.FunctionDef)}
    others = [node for node in mistake.body if not isinstance(node, ast.FunctionDef)]
    names |= {node.id for top in others for node in ast.walk(top) if isinstance(node, ast.Name)}
    names |= {node.asname or node.name for top in others for node in ast.walk(top) if isinstance(node, ast.alias)}
    uses = {
        function.name: {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        for function in reference.body
        if isinstance(function, ast.FunctionDef)
    }
    while users := {name for name, used in uses.items() if used & names} - names:
        names |= users
    return frozenset(names)


def fitting_mistakes(
    own: list[Outcome],
    reference: list[Outcome],
    mistakes: list[Mistake],
    outcomes_of: Callable[[Mistake, list[Outcome]], list[Outcome]],
) -> dict[Mistake, float]:
    """Those that may explain one task, each with its gap. The lists hold that task's tests, in the same order."""
    called = names_used_by(reference)
    candidates = [m for m in mistakes if m.may_affect(called)]
    # One failed test rules most of them out, at a fraction of the cost.
    failed, expected = next(([a], [b]) for a, b in zip(own, reference, strict=True) if a.status != "passed")
    likely = [m for m in candidates if _is_likely(failed, outcomes_of(m, failed), expected)]
    gaps = {m: _gap(own, outcomes_of(m, own), reference) for m in likely}
    return {m: gap for m, gap in gaps.items() if gap <= _MOST_FOR_A_RIVAL}


def gap_on_all_calls(own: list[Outcome], mistaken: list[Outcome], reference: list[Outcome]) -> float:
    """From thorough runs. Calls that raise are left out, as the extra inputs may be ones that the task rules out."""
    apart = wrongness = 0.0
    for a, b, right in zip(own, mistaken, reference, strict=True):
        for x, y, z in zip(a.answers, b.answers, right.answers, strict=False) if a.status != "passed" else ():
            if x.call == y.call == z.call and not any(is_error(one.summary) for one in (x, y, z)):
                apart += distance(x.summary, y.summary, z.summary)
                wrongness += distance(y.summary, z.summary, z.summary)
    return apart / wrongness if wrongness > 1e-9 else float(apart > 1e-9)


def is_far_fetched(mistake: Mistake, own: list[Outcome]) -> bool:
    """Many faults give one wrong label. A mistake that reaches it only through a helper is no likelier than they."""
    failed = [test for test in own if test.status != "passed"]
    are_labels = all(type(answer.summary) is str for test in failed for answer in test.answers)
    is_indirect = mistake.affects is not None and not any(mistake.defines & {*test.names} for test in failed)
    return are_labels and is_indirect and all(test.status == "failed" for test in failed)


def best_of(gaps: dict[Mistake, float], must_be_exact: bool) -> Mistake | None:
    """The mistake that fits clearly better than any other."""
    best, *others = sorted(gaps, key=gaps.__getitem__)
    has_rival = any(gaps[other] <= 1.5 * gaps[best] + 1e-9 and other.message != best.message for other in others)
    most = _MOST_WITHOUT_NOISE if must_be_exact else _MOST_FOR_A_NAME
    return best if gaps[best] <= most and not has_rival else None


def _is_likely(own: list[Outcome], mistaken: list[Outcome], reference: list[Outcome]) -> bool:
    return _distance_between(own, mistaken, reference) <= max(_distance_between(own, reference, reference) / 2, 1e-9)


def _gap(own: list[Outcome], mistaken: list[Outcome], reference: list[Outcome]) -> float:
    if not any(a.status != "passed" and b.status != "passed" for a, b in zip(own, mistaken, strict=True)):
        return 1
    if any(a.status == b.status == "error" and a.cause != b.cause for a, b in zip(own, mistaken, strict=True)):
        return 1  # one type of exception, for different reasons
    if _are_whole(own) != _are_whole(mistaken):
        return 1  # probabilities near 0 and 1 are no classes
    if (wrongness := _distance_between(mistaken, reference, reference)) > 1e-9:
        return _distance_between(own, mistaken, reference) / wrongness
    # Its answers are right and its fault lies elsewhere, as in a changed argument: go by where it fails.
    same_failures = all(a.where == b.where and a.got == b.got for a, b in zip(own, mistaken, strict=True))
    return _MOST_FOR_A_NAME if same_failures else 1


def _are_whole(tests: list[Outcome]) -> bool:
    answers = [answer.summary for test in tests if test.status != "passed" for answer in test.answers]
    return all(number.is_integer() for number in numbers_in(answers))


def _distance_between(one: list[Outcome], other: list[Outcome], reference: list[Outcome]) -> float:
    apart = 0.0
    for a, b, right in zip(one, other, reference, strict=True):
        if a.status == b.status == "passed":  # both are right, so what differs is noise
            continue
        apart += bool(a.answers) != bool(b.answers)
        # A test stops at its first failure, so only the calls that both runs made are compared.
        # A lone number gets no scale: many faults bring one near 0.
        scales = chain((one.summary if type(one.summary) is list else None for one in right.answers), repeat(None))
        apart += sum(
            distance(x.summary, y.summary, scale) for x, y, scale in zip(a.answers, b.answers, scales, strict=False)
        )
    return apart
