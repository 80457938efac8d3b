"""What an answer with no single meaning might mean. These readings earn nothing: they decide if a person must look."""

import re
from collections.abc import Iterator
from contextlib import suppress

from grader.quizzes.answers import Answer, read_answer
from grader.quizzes.credit import credit
from grader.quizzes.numbers import Unreadable, digit_readings
from grader.quizzes.questions import Number
from grader.quizzes.solution import Solution
from grader.quizzes.variants import Asked

_MOST_CHARACTERS = 300  # of an answer that are looked at
_HEDGES_OR_REVERSES = re.compile(r"\bor\b|^not\b|^non-|^/|\btimes less\b", re.IGNORECASE)
_DIGITS = r"-?\d+(?:[.,']\d+)*|-?\.\d+"
_RATIO = re.compile(r"(\d*\.?\d+) *(?:[:/]|to|in|out of) *(\d*\.?\d+)")


def could_be_right(asked: Asked, solution: Solution, text: str) -> bool:
    text = text[:_MOST_CHARACTERS]
    if _HEDGES_OR_REVERSES.search(text):
        return False
    readings = _numbers(text, asked.question) if isinstance(asked.question, Number) else _phrases(text, asked)
    return any(credit(asked, solution, reading).share == 1 for reading in readings)


def _numbers(text: str, question: Number) -> Iterator[float]:
    """Each figure, with its comma or point read both ways, and each ratio; also as a percentage, where one may be."""
    numbers = [float(top) / float(bottom) for top, bottom in _RATIO.findall(text) if float(bottom)]
    numbers += [float(one) for digits in re.findall(_DIGITS, _RATIO.sub(" ", text)) for one in digit_readings(digits)]
    if "%" not in text or question.unit == "percent":
        yield from numbers
    if "%" in text or question.unit == "probability":
        yield from (number / 100 for number in numbers)
    if question.unit == "percent":
        yield from (number * 100 for number in numbers)


def _phrases(text: str, asked: Asked) -> Iterator[Answer]:
    """The answer without some words at its start or its end, and each longer word alone ("a" may be no label)."""
    words = text.split()
    phrases = [" ".join(part) for cut in range(len(words)) for part in (words[: cut + 1], words[cut:])]
    for phrase in dict.fromkeys([*phrases, *(word for word in words if len(word) > 1)]):
        with suppress(Unreadable):
            yield read_answer(asked, phrase)
