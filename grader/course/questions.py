"""The public half of a quiz question."""

from msgspec import Struct


class Question(Struct, kw_only=True):
    id: str
    points: float = 1
