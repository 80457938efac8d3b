"""Grade mutants of the reference, to find what a suite fails to notice."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from grader.authoring.python_file import PythonFile
from grader.course.model import Exercise
from grader.judge.authors_answers import authors_submission
from grader.judge.engine import Engine, Job
from grader.notebooks.read import master_of
from grader.result import Result
from grader.source.edits.mutants import Mutant, mutants
from grader.submissions.submission import Submission

FIRST_CPU_SECONDS = 0.1
HEADROOM = 3  # so that a mutant which is merely slower is still judged by its answers


class Survivor(NamedTuple):
    mutant: Mutant
    change: str  # how an answer differs from the reference's; empty if none was seen to
    cell: int | None  # of a master


class _Changed(NamedTuple):
    mutant: Mutant
    submission: Submission
    cell: int | None = None


class Mutation(NamedTuple):
    tried: int
    survivors: list[Survivor]


def mutate(exercise: Exercise, engine: Engine) -> Mutation:
    """For an exercise whose reference passes."""
    hurried, expected = _hurried(exercise, engine)
    reference = authors_submission(exercise, None)
    changes = _of_master(exercise, reference) if exercise.has_master else _of_module(exercise, reference)
    by_source = {change.submission.source: change for change in changes}
    jobs = (Job(hurried, change.submission, first_failure=True) for change in by_source.values())
    results = {job.submission.source: exercise.automatic_part(result) for job, result in engine.grade_all(jobs)}
    survivors = [
        Survivor(change.mutant, _change(results[source], expected), change.cell)
        for source, change in by_source.items()
        if results[source].is_perfect
    ]
    return Mutation(len(by_source), survivors)


def _of_module(exercise: Exercise, reference: Submission) -> Iterator[_Changed]:
    for mutant in mutants(PythonFile(exercise.reference).source):
        yield _Changed(mutant, replace(reference, source=mutant.source))


def _of_master(exercise: Exercise, reference: Submission) -> Iterator[_Changed]:
    """Only what students write is changed, and only where a test marks it."""
    lines, manual = reference.source.split("\n"), exercise.manual_tasks
    for number, cell in enumerate(master_of(exercise, "hidden").cells, 1):
        if not cell.has_solution or cell.question in manual:
            continue
        first, end = reference.line_of_cell(number) - 1, reference.line_of_cell(number + 1) - 1
        code, given = lines[first:end], {line.strip() for line in (cell.handed_out or "").split("\n")}
        for mutant in mutants("\n".join(code), is_script=True):
            if code[mutant.line - 1].strip() not in given:
                # As many lines as before, so that the cells below keep their places.
                changed = mutant.source.split("\n")
                changed += [""] * (len(code) - len(changed))
                source = "\n".join([*lines[:first], *changed, *lines[end:]])
                yield _Changed(mutant, replace(reference, source=source), cell.number)


def _hurried(exercise: Exercise, engine: Engine) -> tuple[Exercise, Result]:
    """The exercise with a time limit near what its reference needs, so that a loop costs little."""

    def limited(seconds: float) -> Exercise:
        return replace(exercise, limits=exercise.limits.hurried(seconds))

    seconds = FIRST_CPU_SECONDS
    while True:
        result = exercise.automatic_part(engine.grade(Job(limited(seconds), authors_submission(exercise, None))))
        if result.is_perfect or seconds >= exercise.limits.cpu_seconds:
            return limited(HEADROOM * seconds), result
        seconds *= HEADROOM


def _change(result: Result, expected: Result) -> str:
    for task, right in zip(result.tasks, expected.tasks, strict=True):
        for check, right_check in zip(task.checks, right.checks, strict=True):
            if check.got != right_check.got:
                return f"{check.call} gave {check.got}, where the reference gives {right_check.got}"
        if task.answer != right.answer:
            return f"an answer in {task.id} differs from the reference's"
    return ""
