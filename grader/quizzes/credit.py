"""Decide what share of its points an answer earns, and which known mistake it is."""

import re

from msgspec import Struct

from grader.quizzes.answers import Answer
from grader.quizzes.questions import Number
from grader.quizzes.solution import KnownMistake, Solution, accepted_range
from grader.quizzes.typed_text import gist, plainer_wordings
from grader.quizzes.variants import Asked


class Credit(Struct):
    share: float
    mistakes: list[KnownMistake] = []
    remark: str = ""  # the grader's own words, which may hint at the answer


def credit(asked: Asked, solution: Solution, answer: Answer) -> Credit:
    right = solution.answer
    if isinstance(answer, dict) and isinstance(right, dict):
        missed = [item for item in right if answer.get(item) != right[item]]
        wrong = [item for item in missed if item in answer]
        remark = f"{len(right) - len(missed)} of {len(right)} pairs are right."
        return Credit(1 - len(missed) / len(right), _about(solution, wrong), remark if missed else "")
    if isinstance(answer, list) and isinstance(right, list):
        if asked.type == "choices":
            return _ticked(asked, solution, answer, right)
        late = [due for due, given in zip(right, answer, strict=True) if due != given]
        return Credit(float(not late), _about(solution, late[:1]))
    if asked.type == "choice":
        return Credit(1) if answer == right else Credit(0, _about(solution, [str(answer)]))
    # As typed first: the key may list the longer wording as a mistake.
    for reading in [answer, *plainer_wordings(answer, asked.prompt)] if isinstance(answer, str) else [answer]:
        if any(same(asked, reading, accepted) for accepted in (right, *solution.also_right)):
            return Credit(1)
        if known := [m for m in solution.mistakes if any(same(asked, reading, wrong) for wrong in m.answers)]:
            return Credit(0, known[:1])
    if isinstance(answer, float) and isinstance(right, float):
        return Credit(0, remark=_common_slip(asked, answer, right))
    return Credit(0)


def same(asked: Asked, answer: Answer, target: Answer) -> bool:
    """Whether a number or a text counts as `target`."""
    if isinstance(asked.question, Number) and isinstance(answer, float) and isinstance(target, float):
        low, high = accepted_range(asked.question, target)
        return low <= answer <= high
    typed, wanted = (re.sub(r"^(?:the|an?) (?=\w\w)", "", str(t), flags=re.IGNORECASE) for t in (answer, target))
    return gist(typed) == gist(wanted) or gist(str(answer)) == gist(str(target))


def _ticked(asked: Asked, solution: Solution, ticked: list[str], right: list[str]) -> Credit:
    # Each side weighs the same in all, so that ticking everything earns nothing.
    wrong = [id for id in ticked if id not in right]
    found = len(ticked) - len(wrong)
    share = found / len(right) - len(wrong) / max(1, len(asked.options) - len(right))
    remark = f"You chose {found} of the {len(right)} right options, and {len(wrong) or 'none'} of the others."
    return Credit(max(0, share), _about(solution, wrong), remark if share < 1 else "")


def _about(solution: Solution, ids: list[str]) -> list[KnownMistake]:
    return [mistake for mistake in solution.mistakes if mistake.id in ids]


def _common_slip(asked: Asked, answer: float, right: float) -> str:
    assert isinstance(asked.question, Number)
    if same(asked, -answer, right):
        return "The size is right, but the sign is not."
    if same(asked, answer / 100, right):
        return "That is 100 times too large: is it a percentage?"
    if same(asked, answer * 100, right):
        return "That is 100 times too small: is it a fraction, where a percentage is asked for?"
    if abs(answer - right) <= 0.1 * abs(right):
        return f"That is close. Round only at the end, and answer {asked.question.precision}."
    return ""
