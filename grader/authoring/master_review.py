"""Run an imported master, and find what its instructor should know before handing it out."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from grader.course.model import Course, Exercise
from grader.judge.engine import Engine
from grader.judge.records import Baseline
from grader.notebooks.master import Master
from grader.notebooks.solutions import statements_in
from grader.words import a_few


class Findings(NamedTuple):
    failures: list[str]
    warnings: list[str]


def review(course: Course, exercise: Exercise, master: Master) -> Findings:
    with Engine(course, [exercise]) as engine:
        run = engine.baseline(exercise)
    failed = [f"{t.name}{t.where and f' ({t.where})'}: {t.problem}" for t in run.tests if t.status != "passed"]
    failures = [run.fault] if run.fault else failed
    warnings = [*_needs_of_hidden_names(master), *_resting_on_own_methods(master, run)]
    if free := [question.id for question in master.questions if question.manual and not question.points]:
        warnings.append(f"These manual questions are worth 0 points: {a_few(free, 10)}. Set theirs in the master.")
    return Findings([*failures, *run.notes[:3]] if failures else [], warnings)


def _needs_of_hidden_names(master: Master) -> Iterator[str]:
    """What a hidden test binds stays in the judge, and students never had it in their own notebook."""
    only_hidden: dict[str, int] = {}
    known: set[str] = set()
    for cell in (cell for cell in master.cells if cell.kind == "code" and cell.role != "ignored"):
        if cell.role == "test":
            known.update(name for s in statements_in(cell.handed_out or "") for name in s.names.binds)
            bound = {name for statement in statements_in(cell.source) for name in statement.names.binds}
            only_hidden |= dict.fromkeys(bound - known, cell.number)
            continue
        for statement in statements_in(cell.source):
            for name in sorted((statement.names.uses - statement.names.binds - known) & only_hidden.keys()):
                known.add(name)
                test = f"the test in cell {only_hidden[name]}"
                yield f"cell {cell.number} needs {name}, which only {test} makes. Make it in an ordinary cell."
            known |= statement.names.binds


def _resting_on_own_methods(master: Master, run: Baseline) -> Iterator[str]:
    """`assert account.is_valid()` passes for any class whose `is_valid` says so."""
    for question in master.questions:
        met = run.profile.parts.get(question.id)
        objects = {str(place[0])[1:] for place in met.objects} if met else set()
        for test in question.tests:
            claims = list(_claims(test.source, test.style == "doctest" and test.shown in ("True", "np.True_")))
            made = (statement.names for statement in statements_in(test.source))
            owners = objects | {name for names in made if names.uses & objects for name in names.binds}
            if claims and all(_asks_a_method(claim, owners) for claim in claims):
                yield (
                    f"cell {test.cell}: this test of {question.id} rests only on a method of the student's own "
                    "object, which can be written to pass. Compare a value too."
                )


def _claims(source: str, shows_true: bool) -> Iterator[ast.expr]:
    nodes = [statement.node for statement in statements_in(source)]
    yield from (part.test for node in nodes for part in ast.walk(node) if isinstance(part, ast.Assert | ast.If))
    if shows_true and nodes and isinstance(nodes[-1], ast.Expr):
        yield nodes[-1].value


def _asks_a_method(claim: ast.expr, owners: set[str]) -> bool:
    match claim:
        case ast.UnaryOp(ast.Not(), inner) | ast.Compare(inner, [ast.Eq() | ast.Is()], [ast.Constant(True | False)]):
            return _asks_a_method(inner, owners)
        case ast.Call(ast.Attribute(ast.Name(name) | ast.Call(ast.Name(name)))):
            return name in owners
    return False
