"""What a student can download for an exercise: its public half, and nothing else."""

import logging
from pathlib import Path

from grader.authoring.handout import handout_files
from grader.authoring.leaks import LeakFinder
from grader.course.model import PUBLIC_CHECKS, Course, Exercise
from grader.errors import UserError
from grader.files import files_under, zipped
from grader.server.refusal import Refusal
from grader.study.blank_file import blank_file
from grader.study.notebook_writer import notebook_name, notebook_text

_MOST_LISTED = 8
_log = logging.getLogger(__name__)


def offered(exercise: Exercise) -> dict[str, str]:
    """Each file's name, and what it is."""
    if exercise.has_answer_sheet:
        return {exercise.file: "your answer sheet, if you prefer it to the form"}
    if exercise.has_master:
        own = [name for name in _own_files(exercise) if name not in (exercise.file, PUBLIC_CHECKS)]
        return {
            exercise.file: "the notebook, for Jupyter or Colab",
            f"{exercise.id}.zip": "the notebook with all its files, and the grader for `grader check`",
            **{name: "goes with the notebook" for name in own if len(own) <= _MOST_LISTED and "/" not in name},
        }
    return {
        exercise.file: "the stub to fill in",
        notebook_name(exercise): "the same as a notebook, for Jupyter or Colab",
        f"{exercise.id}.zip": "the stub with its data, public checks and the grader, for `grader check`",
    }


def download(course: Course, exercise: Exercise, name: str, student: str) -> bytes:
    """One of the files on offer, or one that the prompt links to, such as a figure."""
    if exercise.has_answer_sheet and name == exercise.file:
        return blank_file(exercise, student)
    own = _own_files(exercise)
    if name not in own and name not in offered(exercise):
        raise Refusal(404, f"{exercise.id} has no such file.")
    try:
        if leak := next(LeakFinder(course).leaks(exercise), None):
            raise UserError(f"students would get answers. {leak.describe(course.root)}")
        if name in own and not (exercise.has_master and name == exercise.file):
            return own[name].read_bytes()
        return _zip(course, exercise) if name.endswith(".zip") else notebook_text(course, exercise).encode()
    except UserError as error:
        _log.error("%s of %s is held back: %s", name, exercise.id, error)
        raise Refusal(503, f"{name} is held back, as the course has a fault. Tell your instructor.") from None


def _own_files(exercise: Exercise) -> dict[str, Path]:
    files = {path.relative_to(exercise.folder).as_posix(): path for path in files_under(exercise.folder)}
    del files["exercise.yaml"]  # a quiz's holds the questions of every variant
    return files


def _zip(course: Course, exercise: Exercise) -> bytes:
    return zipped({f"{exercise.id}/{name}": content for name, content in handout_files(course, [exercise]).items()})
