"""Which libraries an exercise needs: those of its suite, of its reference, and of the data that passes between."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.files import files_under
from grader.notebooks.read import master_of
from grader.sandbox.template.preload import data_libraries, worth_preloading


class Libraries(NamedTuple):
    of_suite: list[str]  # the judge imports these
    of_reference: list[str]
    of_data: list[str]  # any child may be passed their arrays and frames


def libraries_of(course: Course, exercise: Exercise) -> Libraries:
    answers = {exercise.stub, exercise.reference, *exercise.mistakes, *exercise.alternatives}
    files = [*files_under(exercise.folder), *files_under(exercise.secret_folder)]
    suite, reference = _read(path for path in files if path not in answers), _read([exercise.reference])
    if exercise.has_master:
        return _of_master(course, exercise, suite)
    shared = [*course.shared_files("exercises"), *course.shared_files("solutions")]
    suite += _read(path for path in shared if any(path.stem in text for text in ("conftest", *suite, *reference)))
    of_data = data_libraries(worth_preloading(suite, course.packages))
    suite += reference if any("reference" in text for text in suite) else []
    return Libraries(
        worth_preloading(suite, course.packages), worth_preloading(reference, course.packages, of_data), of_data
    )


def _of_master(course: Course, exercise: Exercise, modules: list[str]) -> Libraries:
    """The judge needs each library whose objects a test may meet, and a notebook imports its own."""
    try:
        master = master_of(exercise, exercise.suite)
    except UserError:  # the judge reports it
        return Libraries([], [], [])
    code = [cell.source for cell in master.cells if cell.kind == "code" and cell.role not in ("test", "ignored")]
    tests = [test.source for question in master.questions for test in question.tests]
    of_data = data_libraries(worth_preloading(tests, course.packages))
    of_suite = worth_preloading([*code, *tests, *modules], course.packages)
    return Libraries(of_suite, worth_preloading(code, course.packages, of_data), of_data)


def _read(paths: Iterable[Path]) -> list[str]:
    return [path.read_text("utf-8", "replace") for path in paths if path.suffix == ".py" and path.is_file()]
