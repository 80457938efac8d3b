"""What `verify` asks of an exercise that was made from a master notebook, beyond what it asks of any other."""

from grader.authoring.master_import import drifted_files
from grader.authoring.problem import Problem
from grader.course.model import Exercise
from grader.errors import UserError
from grader.notebooks.read import master_of
from grader.result import Result
from grader.words import a_few


def drift_problems(exercise: Exercise) -> list[Problem]:
    try:
        names = drifted_files(exercise) if exercise.has_master else []
    except UserError as error:
        return [Problem(None, str(error))]
    master = f"solutions/{exercise.id}/{exercise.file}"
    text = f"the master and what students get have drifted apart: {a_few(names)}. Run `grader import {master}`."
    return [Problem(exercise.reference, text)] if names else []


def copy_problems(exercise: Exercise, result: Result) -> list[Problem]:
    """The student's copy, handed in as it is, must earn nothing."""
    cells = {question.id: question.cell for question in master_of(exercise, "hidden").questions}
    fix = "Mark what students are to write as a solution, strengthen its test, or make it worth 0 points."
    return [
        Problem(exercise.reference, f"the untouched copy earns marks on {task.id}. {fix}", cell=cells.get(task.id))
        for task in result.tasks
        if task.score
    ]
