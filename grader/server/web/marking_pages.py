"""The instructor marks written answers, one question at a time."""

import hashlib
from typing import NamedTuple

from starlette.responses import Response

from grader.course.model import Exercise
from grader.errors import UserError
from grader.gradebook.overrides import Decision, Decisions
from grader.gradebook.records import Gradebook, StudentRecord
from grader.quizzes.answer_sheet import read_sheet
from grader.quizzes.solution import model_answers
from grader.result import TaskResult
from grader.server.web.record_pages import keep, typed_text
from grader.server.web.visit import Visit, see

_MOST_SHOWN = 100


class WrittenAnswer(NamedTuple):
    student: StudentRecord
    exercise: Exercise
    task: TaskResult

    @property
    def key(self) -> str:
        """Names its fields. It covers the text, so marks never land on an answer that came in since."""
        parts = self.student.id, self.exercise.id, self.task.id, self.task.answer
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]

    def as_asked(self) -> tuple[str, str]:
        """The question in this student's variant, and its model answer."""
        attempt = self.student.grades[self.exercise.id].attempt
        assert attempt and attempt.submission
        paper = read_sheet(self.exercise, attempt.submission.source).paper
        prompt = next(asked.prompt for asked in paper.questions if asked.id == self.task.id)
        return prompt, model_answers(self.exercise, paper)[self.task.id]


def marking(visit: Visit, status: int = 200, problem: str = "") -> Response:
    waiting = _waiting(_quiz_book(visit))
    questions: dict[tuple[str, ...], list[WrittenAnswer]] = {}
    for answer in waiting[:_MOST_SHOWN]:
        questions.setdefault((answer.exercise.title, answer.task.id, *answer.as_asked()), []).append(answer)
    more = len(waiting[_MOST_SHOWN:])
    return visit.page("marking.html", status, questions=questions, more=more, typed=visit.field, problem=problem)


def save_marks(visit: Visit) -> Response:
    book = _quiz_book(visit)
    decisions = Decisions(book, by=visit.signature)
    given = {name.removeprefix("score:") for name in visit.form if name.startswith("score:")}
    given = {key for key in given if typed_text(visit, f"score:{key}")}
    problems = []
    for answer in _waiting(book):
        if answer.key in given:
            given.remove(answer.key)
            decision = Decision(
                student=answer.student.id,
                exercise=answer.exercise.id,
                task=answer.task.id,
                score=typed_text(visit, f"score:{answer.key}"),
                reason=typed_text(visit, f"comment:{answer.key}"),
            )
            try:
                decisions.add(decision)
            except UserError as error:
                problems.append(f"{answer.student.label}: {error}")
    keep(visit.room, decisions)
    if given:
        problems.append(f"Answers that were changed or marked meanwhile, so your marks were left out: {len(given)}.")
    if problems:
        return marking(visit, 422, "\n".join([*problems, "Any other marks were saved."]))
    return see("class", "marking")


def _quiz_book(visit: Visit) -> Gradebook:
    return visit.room.book(
        [id for id, exercise in visit.room.exercises.items() if exercise.has_answer_sheet or exercise.manual_tasks]
    )


def _waiting(book: Gradebook) -> list[WrittenAnswer]:
    waiting = [
        WrittenAnswer(student, exercise, task)
        for exercise in book.exercises
        for student in book.students
        for task in student.grades[exercise.id].result.tasks
        if task.waiting and student.grades[exercise.id].held
    ]
    return sorted(waiting, key=lambda answer: (answer.exercise.id, answer.task.id))
