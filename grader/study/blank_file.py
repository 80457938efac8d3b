"""The file that a student starts an exercise from."""

from grader.course.model import Exercise
from grader.quizzes.answer_sheet import write_sheet
from grader.quizzes.variants import draw, variant_for


def blank_file(exercise: Exercise, student: str | None = None) -> bytes:
    """The stub, or an answer sheet with this student's questions."""
    if exercise.has_answer_sheet:
        return write_sheet(exercise, draw(exercise, variant_for(student))).encode()
    return exercise.stub.read_bytes()
