"""What `course.yaml` says about a class: its assignments and its late policy."""

from msgspec import Struct


class Assignment(Struct, forbid_unknown_fields=True, kw_only=True):
    id: str
    exercises: list[str]


class LatePolicy(Struct, forbid_unknown_fields=True, kw_only=True):
    percent_per_day: float = 0
