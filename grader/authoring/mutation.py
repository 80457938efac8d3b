"""Grade mutants of the reference, to find what a suite fails to notice."""

from typing import NamedTuple

from msgspec.structs import replace

from grader.authoring.python_file import PythonFile
from grader.course.model import Exercise
from grader.judge.authors_answers import authors_submission
from grader.judge.engine import Engine, Job
from grader.result import Result
from grader.source.edits.mutants import Mutant, mutants

FIRST_CPU_SECONDS = 0.1
HEADROOM = 3  # so that a mutant which is merely slower is still judged by its answers


class Survivor(NamedTuple):
    mutant: Mutant
    change: str  # how an answer differs from the reference's; empty if none was seen to


class Mutation(NamedTuple):
    tried: int
    survivors: list[Survivor]


def mutate(exercise: Exercise, engine: Engine) -> Mutation:
    """For an exercise whose reference passes."""
    hurried, expected = _hurried(exercise, engine)
    reference = authors_submission(exercise, None)
    by_source = {mutant.source: mutant for mutant in mutants(PythonFile(exercise.reference).source)}
    jobs = (Job(hurried, replace(reference, source=source), first_failure=True) for source in by_source)
    results = {job.submission.source: result for job, result in engine.grade_all(jobs)}
    survivors = [
        Survivor(mutant, _change(results[source], expected))
        for source, mutant in by_source.items()
        if results[source].is_perfect
    ]
    return Mutation(len(by_source), survivors)


def _hurried(exercise: Exercise, engine: Engine) -> tuple[Exercise, Result]:
    """The exercise with a time limit near what its reference needs, so that a loop costs little."""

    def limited(seconds: float) -> Exercise:
        return replace(exercise, limits=exercise.limits.hurried(seconds))

    seconds = FIRST_CPU_SECONDS
    while True:
        result = engine.grade(Job(limited(seconds), authors_submission(exercise, None)))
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
