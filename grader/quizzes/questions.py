"""The public half of a quiz question, as `exercise.yaml` gives it."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from grader.quizzes.formulas import plain_number
from grader.result import tidy

SHEET_KEYS = ("variant", "drawn")

# A list, or `id: text` lines, where the ids spare the key from repeating long texts.
Options = (
    Annotated[list[str], Meta(min_length=2, max_length=26)]
    | Annotated[dict[str, str], Meta(min_length=2, max_length=26)]
)
Finite = Annotated[float, Meta(ge=-1e15, le=1e15)]


class Range(Struct, forbid_unknown_fields=True):
    """Numbers to draw from, both ends included."""

    start: Finite = field(name="from")
    end: Finite = field(name="to")
    step: Annotated[float, Meta(ge=1e-12, le=1e15)] = 1

    def __post_init__(self) -> None:
        if self.end < self.start + self.step / 2:
            raise ValueError("this range holds fewer than two numbers. Raise `to`, or give a smaller `step`.")

    @property
    def size(self) -> int:
        return int((_exact(self.end) - _exact(self.start)) / _exact(self.step)) + 1

    def at(self, index: int) -> float:
        return float(_exact(self.start) + index * _exact(self.step))

    def __contains__(self, value: object) -> bool:
        if not isinstance(value, int | float) or not self.start <= value <= self.end:
            return False
        return value == self.at(round((_exact(value) - _exact(self.start)) / _exact(self.step)))


class _Question(Struct, kw_only=True, forbid_unknown_fields=True, tag_field="type"):
    id: str
    points: Annotated[float, Meta(ge=0, le=1e6)] = 1
    prompt: str = ""
    hints: list[str] = []

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[^\W_][\w-]{0,59}", self.id):
            raise ValueError(f"the id {self.id!r} must be at most 60 letters, digits, `_` or `-`. Rename it.")
        if self.id.lower() in SHEET_KEYS:
            raise ValueError(f"answer sheets use the id {self.id!r} for themselves. Rename the question.")


class _Single(_Question, kw_only=True):
    prompt: str
    values: dict[str, Range | Annotated[list[Finite | str], Meta(min_length=1)]] = {}
    where: str = ""  # a condition that the drawn values must meet


class _WithOptions(_Single, kw_only=True):
    options: Options
    shuffle: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        _refuse_repeats(self.options, "option")


class Choice(_WithOptions, tag="choice"):
    """Exactly one option is right."""


class Choices(_WithOptions, tag="choices"):
    """One or more options are right."""


class Ordering(_WithOptions, kw_only=True, tag="ordering"):
    """Put the options in order."""

    shuffle: bool = True


class Matching(_WithOptions, kw_only=True, tag="matching"):
    """Give each item its option."""

    items: Options
    shuffle: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        _refuse_repeats(self.items, "item")


class Number(_Single, kw_only=True, tag="number"):
    """A number, to a stated precision."""

    decimals: Annotated[int, Meta(ge=0, le=10)] | None = None
    tolerance: Annotated[float, Meta(ge=0, le=1e15)] | None = None
    unit: Literal["number", "probability", "percent", "odds"] = "number"
    below: Finite | None = None  # a size that no sensible answer reaches: it settles what 1,250 means

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.decimals is None) == (self.tolerance is None):
            raise ValueError("state the precision with either `decimals: 2` or `tolerance: 0.5`.")

    @property
    def precision(self) -> str:
        if self.decimals is None:
            return f"to within {plain_number(self.tolerance)}" if self.tolerance else "exactly"
        if self.decimals == 0:
            return "to the nearest whole number"
        return f"to {self.decimals} decimal place{'s' * (self.decimals > 1)}"


class Text(_Single, tag="text"):
    """A word or a short phrase."""


class Written(_Single, tag="written"):
    """A few sentences, for a person to mark."""


Single = Choice | Choices | Number | Text | Matching | Ordering | Written


class Pool(_Question, kw_only=True, tag="pool"):
    """One of `questions`, drawn for each student. No question is drawn twice in a quiz."""

    questions: Annotated[list[Single], Meta(min_length=1)]

    def __post_init__(self) -> None:
        super().__post_init__()
        _refuse_repeats([question.id for question in self.questions], "id")
        if any(question.points not in (1, self.points) for question in self.questions):
            raise ValueError("all the questions of a pool are worth the same. Set `points` on the pool only.")


Question = Single | Pool


def max_score(questions: Iterable[Question]) -> float:
    return tidy(sum(question.points for question in questions))


def singles(questions: Iterable[Question]) -> Iterator[Single]:
    """Every question that can be asked. Pools that share one each yield it."""
    for question in questions:
        yield from question.questions if isinstance(question, Pool) else [question]


def written_ids(questions: Iterable[Question], *, always: bool = False) -> list[str]:
    """The questions that a person marks: for some students' draws, or `always`."""
    test = all if always else any
    return [slot.id for slot in questions if test(isinstance(one, Written) for one in singles([slot]))]


def texts_by_id(options: Options) -> dict[str, str]:
    return options if isinstance(options, dict) else {text: text for text in options}


def _refuse_repeats(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise ValueError(f"the {what} {name!r} appears twice. Rename or remove one of the two.")
        seen.add(name)


def _exact(number: float) -> Decimal:
    return Decimal(str(number))
