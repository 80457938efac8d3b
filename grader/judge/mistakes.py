"""Name a mistake by matching a student's answers to those of the files in `mistakes/`."""

import ast
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Exercise
from grader.judge.answers import read_python
from grader.judge.records import Outcome
from grader.judge.sketches import distance

# The student's answers must be this much nearer to the mistake's than the reference's are.
_NEARNESS = 0.15


class Mistake(NamedTuple):
    path: Path
    message: str
    affects: set[str] | None  # the reference's names whose answers it may change; None for any


def known_mistakes(exercise: Exercise) -> list[Mistake]:
    """Without those that do not parse, which `verify` reports."""
    mistakes = []
    for path in exercise.mistakes:
        try:
            tree, reference = (ast.parse(read_python(file)) for file in (path, exercise.reference))
        except SyntaxError:
            continue
        message = " ".join((ast.get_docstring(tree) or "").split())
        mistakes.append(Mistake(path, message, _affected(tree, reference)))
    return mistakes


def _affected(mistake: ast.Module, reference: ast.Module) -> set[str] | None:
    if any(isinstance(node, ast.ClassDef) for tree in (mistake, reference) for node in tree.body):
        return None
    names = {node.name for node in mistake.body if isinstance(node, ast.FunctionDef)}
    others = [node for node in mistake.body if not isinstance(node, ast.FunctionDef)]
    names |= {node.id for top in others for node in ast.walk(top) if isinstance(node, ast.Name)}
    names |= {
        node.asname or node.name for top in others for node in ast.walk(top) if isinstance(node, ast.alias)
    }
    uses = {
        function.name: {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        for function in reference.body
        if isinstance(function, ast.FunctionDef)
    }
    while users := {name for name, used in uses.items() if used & names} - names:
        names |= users
    return names


def name_mistake(
    own: list[Outcome],
    reference: list[Outcome],
    mistakes: list[Mistake],
    outcomes_of: Callable[[Mistake], list[Outcome]],
) -> Mistake | None:
    """The mistake that best explains one task. The lists hold that task's tests, in the same order."""
    called = {name for test in reference for name in test.names}
    candidates = [m for m in mistakes if m.affects is None or not called or m.affects & called]
    gaps = [(_gap(own, outcomes_of(mistake), reference), number) for number, mistake in enumerate(candidates)]
    gap, number = min(gaps, default=(1, 0))
    return candidates[number] if gap <= _NEARNESS else None


def _gap(own: list[Outcome], mistaken: list[Outcome], reference: list[Outcome]) -> float:
    if not any(a.status != "passed" and b.status != "passed" for a, b in zip(own, mistaken, strict=True)):
        return 1
    apart = _apart(own, mistaken)
    if (wrongness := _apart(mistaken, reference)) > 1e-9:
        return apart / wrongness
    # Its answers are right and its fault lies elsewhere, as in a changed argument: go by where it fails.
    same_failures = all(a.where == b.where and a.got == b.got for a, b in zip(own, mistaken, strict=True))
    return _NEARNESS if same_failures else 1


def _apart(one: list[Outcome], other: list[Outcome]) -> float:
    # A test stops at its first failure, so only the calls that both runs made are compared.
    pairs = (
        pair for a, b in zip(one, other, strict=True) for pair in zip(a.answers, b.answers, strict=False)
    )
    silent = sum(bool(a.answers) != bool(b.answers) for a, b in zip(one, other, strict=True))
    return silent + sum(distance(a.sketch, b.sketch) for a, b in pairs)
