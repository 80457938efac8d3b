"""Tell which exercises anyone can look up, because their answers ship with the grader."""

import ast
import contextlib
from collections.abc import Iterator

from grader.authoring.python_file import MasterFile, PythonFile, body_of
from grader.course.load import BUNDLED, load_course
from grader.course.model import Exercise
from grader.errors import UserError


def with_shipped_answers(exercises: list[Exercise]) -> list[Exercise]:
    """Those that share a task's answer or a question with the bundled course, under whatever id."""
    if not (BUNDLED / "solutions").is_dir():
        return []
    shipped = {answer for exercise in load_course(BUNDLED).exercises for answer in _answers(exercise)}
    return [exercise for exercise in exercises if not shipped.isdisjoint(_answers(exercise))]


def _answers(exercise: Exercise) -> Iterator[str]:
    yield from map(repr, exercise.questions)
    if exercise.has_master:
        with contextlib.suppress(OSError, UserError):
            yield MasterFile(exercise).source or str(exercise.reference)
    elif exercise.runs_code:
        tasks = {task.id for task in exercise.tasks}
        with contextlib.suppress(OSError, UserError):
            for name, function in PythonFile(exercise.reference).functions.items():
                if name in tasks or not tasks:
                    yield name + "".join(map(ast.dump, body_of(function)))
