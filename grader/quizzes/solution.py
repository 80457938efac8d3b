"""Apply the key to the questions that one student drew."""

import math

from msgspec import Struct

from grader.course.model import Exercise
from grader.quizzes.answers import Answer, as_typed
from grader.quizzes.formulas import FormulaError, evaluate, fill, for_values, plain_number
from grader.quizzes.key import (
    Key,
    KeyEntry,
    MatchingKey,
    NumberKey,
    OptionsKey,
    OrderingKey,
    TextKey,
    as_list,
    read_key,
)
from grader.quizzes.questions import Number
from grader.quizzes.typed_text import clean
from grader.quizzes.variants import Asked, Paper


class KnownMistake(Struct):
    id: str  # the key's name for it; or the option, or the matching question's item, that it is about
    why: str
    answers: list[Answer] = []  # for a number or a text: what gives it away


class Solution(Struct):
    answer: Answer
    why: str
    mistakes: list[KnownMistake]
    also_right: list[str] = []  # other wordings of a text


def solve(key: Key, asked: Asked) -> Solution:
    """Raises UserError, placed in the key, where this draw has no single right answer."""
    try:
        return _solve(key.entries[asked.question.id], asked)
    except FormulaError as error:
        raise key.file.fault(str(error), asked.question.id) from None


def right_answers(exercise: Exercise, paper: Paper) -> dict[str, str]:
    """What to type for full marks."""
    key = read_key(exercise)
    return {asked.id: as_typed(asked, solve(key, asked).answer) for asked in paper.questions}


def model_answers(exercise: Exercise, paper: Paper) -> dict[str, str]:
    """The model answer of each written question."""
    key = read_key(exercise)
    return {asked.id: str(solve(key, asked).answer) for asked in paper.questions if asked.type == "written"}


def solution_markdown(exercise: Exercise, paper: Paper) -> str:
    """Every question with its answer and the reason."""
    key = read_key(exercise)
    parts = []
    for asked in paper.questions:
        solution = solve(key, asked)
        reveal = statement(asked, solution).replace("\n", "  \n")
        parts += [f"### {asked.id}", asked.markdown(), reveal, solution.why]
    return "\n\n".join(part for part in parts if part)


def statement(asked: Asked, solution: Solution) -> str:
    """Says what the answer is."""
    answer = solution.answer
    shown = {option.id: f"{option.label}) {option.text}" for option in asked.options}
    if isinstance(answer, dict):
        return "\n".join(["The answer is:", *(f"  {i.text}: {shown[answer[i.id]]}" for i in asked.items)])
    if isinstance(answer, list):
        return "\n".join(["The answer is:", *(f"  {shown[id]}" for id in answer)])
    if asked.type == "written":
        return f"A model answer: {answer}"
    if isinstance(asked.question, Number):
        text = _to_precision(asked.question, float(answer))
        return f"The answer is {text}{'%' * (asked.question.unit == 'percent')}."
    return f"The answer is {shown.get(str(answer), str(answer)).removesuffix('.')}."


def rounded(number: float, places: int) -> float:
    """With halves rounded away from zero, as people do it."""
    return round(number * (1 + 1e-14), places) + 0.0


def accepted_range(question: Number, right: float) -> tuple[float, float]:
    """All that rounds as the answer does, or lies as near to it as its rounding may."""
    if question.decimals is None:
        ends, margin = [right], question.tolerance or 0
    else:
        ends, margin = [right, rounded(right, question.decimals)], 0.5 * 10**-question.decimals
    margin += min(1e-11 * max(abs(right), margin), 1e-4)  # for the error of floating point
    return min(ends) - margin, max(ends) + margin


def _to_precision(question: Number, number: float) -> str:
    if question.decimals is not None:
        return f"{rounded(number, question.decimals):.{question.decimals}f}"
    if question.tolerance:
        number = rounded(number, 1 - math.floor(math.log10(question.tolerance)))
    return plain_number(number)


def _solve(entry: KeyEntry, asked: Asked) -> Solution:
    values = asked.draw.values

    def said(text: str) -> str:
        return fill(text, values).strip()

    why = said(entry.why)
    if isinstance(entry, NumberKey):
        wrong = [KnownMistake(w.id, said(w.why), [evaluate(w.answer, values)]) for w in entry.wrong]
        return Solution(evaluate(entry.answer, values), why, wrong)
    if isinstance(entry, TextKey):
        first, *others = map(said, as_list(entry.answer))
        wrong = [KnownMistake(w.id, said(w.why), [*map(said, as_list(w.answer))]) for w in entry.wrong]
        return Solution(first, why, wrong, others)
    if isinstance(entry, OptionsKey | OrderingKey | MatchingKey):
        answer = _right_options(entry, asked) if isinstance(entry, OptionsKey) else entry.answer
        texts = [clean(option.text) for option in asked.options]
        if twice := next((text for text in texts if texts.count(text) > 1), None):
            raise FormulaError(f"two options both read {twice!r}{for_values(values)}: no single right answer.")
        return Solution(answer, why, [KnownMistake(id, said(text)) for id, text in entry.wrong.items()])
    return Solution(said(entry.answer), why, [])


def _right_options(entry: OptionsKey, asked: Asked) -> str | list[str]:
    values = asked.draw.values
    ids = as_list(entry.answer)
    if isinstance(entry.answer, dict):
        ids = [id for id, condition in entry.answer.items() if evaluate(condition, values)]
    right = [option.id for option in asked.options if option.id in ids]
    if not right or (asked.type == "choice" and len(right) > 1):
        raise FormulaError(f"{len(right)} options are right{for_values(values)}: no single right answer.")
    return right[0] if asked.type == "choice" else right
