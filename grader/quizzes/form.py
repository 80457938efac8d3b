"""A quiz as a form: from its fields to an answer sheet, and back."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from grader.course.model import Exercise
from grader.quizzes.answer_sheet import UnreadableSheet, read_sheet, write_sheet
from grader.quizzes.answers import read_answer
from grader.quizzes.numbers import Unreadable
from grader.quizzes.variants import Asked, draw, variant_for

Fields = dict[str, list[str]]  # by question id: what was typed, or the labels that were chosen
PREFIX = "answer:"


class QuizForm:
    """A matching or ordering question has one field for each row, and "" where none was chosen."""

    def __init__(self, exercise: Exercise, student: str) -> None:
        self._exercise = exercise
        self._paper = draw(exercise, variant_for(student))
        self.questions = self._paper.questions
        self.fields: Fields = {asked.id: [] for asked in self.questions}
        self.problems: dict[str, str] = {}

    def fill_from_post(self, posted: Iterable[tuple[str, object]]) -> None:
        for name, value in posted:
            if name.startswith(PREFIX) and isinstance(value, str):
                self.fields.get(name.removeprefix(PREFIX), []).append(value.strip())
        for asked in self.questions:
            try:
                if text := self._typed(asked):
                    read_answer(asked, text)
            except Unreadable as error:
                self.problems[asked.id] = str(error)

    def fill_from_sheet(self, source: str) -> None:
        with suppress(UnreadableSheet):
            sheet = read_sheet(self._exercise, source)
            for asked, then in zip(self.questions, sheet.paper.questions, strict=True):
                if asked == then and (entry := sheet.answers.get(asked.id)) and entry.text:
                    with suppress(Unreadable):
                        self.fields[asked.id] = _fields(asked, entry.text)

    @property
    def digest(self) -> str:
        """Goes out with the form, so that answers are never marked against questions that it did not show."""
        return hashlib.sha256(msgspec.json.encode([asked.draw for asked in self.questions])).hexdigest()

    @property
    def is_blank(self) -> bool:
        return not any(map(self._typed, self.questions))

    def sheet(self) -> str:
        return write_sheet(self._exercise, self._paper, {q.id: self._typed(q) for q in self.questions})

    def _typed(self, asked: Asked) -> str:
        values = self.fields[asked.id]
        if asked.type == "matching":
            pairs = zip(asked.items, values, strict=False)
            values = [f"{item.label}-{label}" for item, label in pairs if label]
        return ", ".join(filter(None, values))


def _fields(asked: Asked, text: str) -> list[str]:
    if not asked.options:
        return [text]
    labels = {option.id: option.label for option in asked.options}
    answer = read_answer(asked, text)
    if isinstance(answer, dict):
        return [labels.get(answer.get(item.id, ""), "") for item in asked.items]
    return [labels[id] for id in answer] if isinstance(answer, list) else [labels[str(answer)]]
