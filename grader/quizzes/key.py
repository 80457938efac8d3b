"""The secret half of a quiz: `solutions/<id>/key.yaml`."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct
from msgspec.structs import astuple

from grader.course.model import Exercise, did_you_mean
from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.quizzes.questions import (
    Choice,
    Choices,
    Matching,
    Number,
    Ordering,
    Single,
    Text,
    Written,
    singles,
    texts_by_id,
)

Formula = float | str
Words = str | Annotated[list[str], Meta(min_length=1)]


class _Entry(Struct, forbid_unknown_fields=True, kw_only=True):
    why: str = ""  # explains the right answer


class OptionsKey(_Entry, kw_only=True):
    """For `choice` and `choices`. A mapping gives each option the condition under which it is right."""

    answer: Words | dict[str, str]
    wrong: dict[str, str] = {}


class OrderingKey(_Entry, kw_only=True):
    answer: list[str]
    wrong: dict[str, str] = {}  # by the option that comes too late


class MatchingKey(_Entry, kw_only=True):
    answer: dict[str, str]
    wrong: dict[str, str] = {}  # by item


class WrongNumber(Struct, forbid_unknown_fields=True):
    id: str
    answer: Formula
    why: str


class NumberKey(_Entry, kw_only=True):
    answer: Formula
    wrong: list[WrongNumber] = []


class WrongText(Struct, forbid_unknown_fields=True):
    id: str
    answer: Words
    why: str


class TextKey(_Entry, kw_only=True):
    answer: Words
    wrong: list[WrongText] = []


class WrittenKey(_Entry, kw_only=True):
    answer: str  # a model answer


KeyEntry = OptionsKey | OrderingKey | MatchingKey | NumberKey | TextKey | WrittenKey
_ENTRY_TYPES: dict[type, type] = {
    Choice: OptionsKey,
    Choices: OptionsKey,
    Ordering: OrderingKey,
    Matching: MatchingKey,
    Number: NumberKey,
    Text: TextKey,
    Written: WrittenKey,
}


class Key(Struct):
    file: YamlFile
    entries: dict[str, KeyEntry]  # by question id; a pool's questions have one each


def key_path(exercise: Exercise) -> Path:
    return exercise.secret_folder / "key.yaml"


def read_key(exercise: Exercise) -> Key:
    path = key_path(exercise)
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path}: the quiz's key cannot be read: {error.strerror}.") from None
    questions = {question.id: question for question in singles(exercise.questions)}
    key = _parse(path, content, tuple((id, type(question)) for id, question in questions.items()))
    for id, question in questions.items():
        _check_names(key.file, question, key.entries[id])
    return key


def as_list(words: str | list[str] | dict[str, str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


@lru_cache(maxsize=64)
def _parse(path: Path, content: bytes, kinds: tuple[tuple[str, type], ...]) -> Key:
    """Parsed once for a whole class. `content` is here so that an edited key is parsed again."""
    file = YamlFile(path)
    names = {f"q{number}": id for number, (id, _) in enumerate(kinds)}
    fields = [(name, _ENTRY_TYPES[kind]) for name, (_, kind) in zip(names, kinds, strict=True)]
    entries: Any = file.read(defstruct("Key", fields, rename=names, forbid_unknown_fields=True))
    return Key(file, dict(zip(names.values(), astuple(entries), strict=True)))


def _check_names(file: YamlFile, question: Single, entry: KeyEntry) -> None:
    def known(names: Any, among: Any, what: str, field: str) -> None:
        ids = list(texts_by_id(among))
        for name in names:
            if name not in ids:
                advice = did_you_mean(name, ids) or f"They are: {', '.join(ids)}."
                raise file.fault(f"the question has no {what} {name!r}. {advice}", question.id, field)

    if isinstance(question, Matching) and isinstance(entry, MatchingKey):
        known(entry.answer, question.items, "item", "answer")
        known(entry.answer.values(), question.options, "option", "answer")
        known(entry.wrong, question.items, "item", "wrong")
        if len(entry.answer) != len(question.items):
            raise file.fault("give every item its option.", question.id, "answer")
    elif isinstance(question, Choice | Choices | Ordering) and isinstance(entry, OptionsKey | OrderingKey):
        known(as_list(entry.answer), question.options, "option", "answer")
        known(entry.wrong, question.options, "option", "wrong")
        if isinstance(question, Ordering) and sorted(entry.answer) != sorted(question.options):
            raise file.fault("list every option once, in the right order.", question.id, "answer")
