"""What a student can download for an exercise: its public half, and nothing else."""

import io
import logging
import zipfile
from pathlib import Path

from grader.authoring.course_files import public_half
from grader.authoring.leaks import LeakFinder
from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.files import files_under
from grader.server.refusal import Refusal
from grader.study.blank_file import blank_file
from grader.study.notebook_writer import notebook_name, notebook_text

_log = logging.getLogger(__name__)


def offered(exercise: Exercise) -> dict[str, str]:
    """Each file's name, and what it is."""
    if exercise.has_answer_sheet:
        return {exercise.file: "your answer sheet, if you prefer it to the form"}
    return {
        exercise.file: "the stub to fill in",
        notebook_name(exercise): "the same as a notebook, for Jupyter or Colab",
        f"{exercise.id}.zip": "the stub with its data and public checks, for `grader check`",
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
        if name in own:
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
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in public_half(course, [exercise]).items():
            archive.writestr(f"{exercise.id}/{name}", content)
    return buffer.getvalue()
