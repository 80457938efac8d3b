"""Scores, statuses, counts and users' text, as every kind of output writes them."""

import re
from collections.abc import Sequence

from grader.result import Status, tidy

# Control characters, lone surrogates, and the marks that turn a line's direction round.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def status_words(status: Status) -> str:
    return {"timeout": "too slow"}.get(status, status.replace("_", " "))


def fraction(score: float | None, max_score: float) -> str:
    return f"{'-' if score is None else tidy(round(score, 2))}/{tidy(round(max_score, 2))}"


def plural(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def a_few(words: Sequence[str], most: int = 8) -> str:
    return ", ".join(words[:most]) + (f" and {len(words) - most} more" if len(words) > most else "")


def name_and_id(name: str, id: str) -> str:
    return f"{name} ({id})" if name and name != id else id
