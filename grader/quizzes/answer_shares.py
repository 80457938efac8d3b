"""How a class's answers to each quiz question divide among its options."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from grader.course.model import Exercise
from grader.errors import UserError
from grader.quizzes.key import OptionsKey, as_list, read_key
from grader.quizzes.questions import Choice, Choices, Pool, Single, Written, singles, texts_by_id
from grader.result import Result

_MOST_TYPED_ANSWERS = 5


class Share(NamedTuple):
    text: str
    students: int
    right: bool


class QuestionShares(NamedTuple):
    question: Single
    answered: int
    shares: list[Share]


def answer_shares(exercise: Exercise, results: Iterable[Result]) -> list[QuestionShares]:
    """One entry for each question that someone answered, whichever pool they drew it from."""
    pools = {question.id for question in exercise.questions if isinstance(question, Pool)}
    given: dict[str, Counter[str]] = defaultdict(Counter)
    accepted = set()
    for result in results:
        for task in result.tasks:
            id, _, answer = task.answer.partition(": ") if task.id in pools else (task.id, "", task.answer)
            if answer:
                given[id][answer] += 1
                if task.status == "passed":
                    accepted.add((id, answer))
    right_options = _right_options(exercise)
    found = []
    for question in {question.id: question for question in singles(exercise.questions)}.values():
        answers = given[question.id]
        if isinstance(question, Choice | Choices) and not _options_vary(question):
            shares = [
                Share(text, _chose(question, text.strip(), answers), id in right_options.get(question.id, []))
                for id, text in texts_by_id(question.options).items()
            ]
        elif question.values or isinstance(question, Written):
            continue  # each student's answer is their own
        else:
            commonest = answers.most_common(_MOST_TYPED_ANSWERS)
            shares = [Share(text, students, (question.id, text) in accepted) for text, students in commonest]
        if answers:
            found.append(QuestionShares(question, answers.total(), shares))
    return found


def _options_vary(question: Choice | Choices) -> bool:
    return bool(question.values) and any("{" in text for text in texts_by_id(question.options).values())


def _chose(question: Choice | Choices, option: str, answers: Counter[str]) -> int:
    if isinstance(question, Choice):
        return answers[option]
    return sum(students for answer, students in answers.items() if f"; {option}; " in f"; {answer}; ")


def _right_options(exercise: Exercise) -> dict[str, list[str]]:
    """By question, unless that depends on the numbers drawn."""
    try:
        entries = read_key(exercise).entries
    except UserError:
        return {}  # the results already say what is wrong with the key
    return {
        id: as_list(entry.answer)
        for id, entry in entries.items()
        if isinstance(entry, OptionsKey) and not isinstance(entry.answer, dict)
    }
