"""Draw the questions, numbers and orders that one student sees."""

import hashlib
import string
from collections.abc import Mapping, Sequence

from msgspec import Struct

from grader.course.model import Exercise
from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.quizzes.formulas import FormulaError, Values, evaluate, fill
from grader.quizzes.questions import (
    Matching,
    Number,
    Options,
    Pool,
    Question,
    Range,
    Single,
    texts_by_id,
)
from grader.quizzes.typed_text import clean, gist

PRACTICE = "practice"  # the variant of anyone who is not in a class
_MAX_TRIES = 1000
_NUMBERS = [str(number) for number in range(1, 53)]
_INSTRUCTIONS = {
    "choice": "Choose one.",
    "choices": "Choose all that apply, like: {0}, {1}. A wrong choice costs marks.",
    "text": "Answer in a word or two.",
    "matching": "Match each number to an option, like: {2}-{1}, {3}-{0}, ...",
    "ordering": "List them all in order, like: {1}, {0}, ...",
    "written": "Answer in a few sentences.",
}
_CONTROLS = {
    "choice": "radio",
    "choices": "checkbox",
    "matching": "menus",
    "ordering": "menus",
    "number": "line",
    "text": "line",
    "written": "textarea",
}
_UNITS = {
    "number": "the answer",
    "probability": "the probability",
    "percent": "the percentage",
    "odds": "the odds",
}


class Draw(Struct, array_like=True):
    """All that chance decided about one question."""

    question: str
    values: dict[str, float | str]
    options: list[str]
    items: list[str]


class Option(Struct):
    id: str
    label: str
    text: str


class Asked(Struct):
    """A question as one student sees it."""

    id: str  # on the sheet and in the Result; for a pool, the pool's
    points: float
    prompt: str
    hints: list[str]
    options: list[Option]
    items: list[Option]  # what a matching question's options are matched to
    question: Single
    draw: Draw

    @property
    def type(self) -> str:
        return str(self.question.__struct_config__.tag)

    @property
    def instruction(self) -> str:
        if isinstance(self.question, Number):
            return f"Give {_UNITS[self.question.unit]} {self.question.precision}."
        return _INSTRUCTIONS[self.type].format(*(o.label for o in self.options[:2] + self.items[:2]))

    @property
    def control(self) -> str:
        """How a form takes the answer."""
        return _CONTROLS[self.type]

    @property
    def is_long(self) -> bool:
        """Whether the answer may run over several lines."""
        return self.control == "textarea"

    def could_be_answered(self, letter: str) -> bool:
        """Whether this letter alone may be an answer, and so must not be taken for a command."""
        return self.type == "text" or len(self.options) > ord(letter) - ord("a")

    @property
    def wording(self) -> str:
        """The prompt with its items and options, as Markdown."""
        items, options = (
            "  \n".join(f"**{one.label})** {one.text}" for one in listed) for listed in (self.items, self.options)
        )
        return "\n\n".join(part for part in (self.prompt, items, options) if part)

    def markdown(self) -> str:
        return f"{self.wording}\n\n*{self.instruction}*".lstrip("\n")


class Paper(Struct):
    variant: str | None  # None where everyone gets the same quiz
    questions: list[Asked]


def varies(exercise: Exercise) -> bool:
    return any(is_variable(question) for question in exercise.questions)


def is_variable(question: Question) -> bool:
    return isinstance(question, Pool) or bool(question.values) or getattr(question, "shuffle", False)


def variant_for(student: str | None) -> str:
    """A student's variant is their id, however they type it."""
    return clean(student or "").casefold() or PRACTICE


def draw(exercise: Exercise, variant: str = PRACTICE, kept: Mapping[str, Draw] = {}) -> Paper:
    """The paper of a variant. Questions in `kept` stay as they were drawn before."""
    variant = variant_for(variant)
    taken = {earlier.question for earlier in kept.values()}
    questions = []
    for number, slot in enumerate(exercise.questions):
        try:
            drawn = kept.get(slot.id) or draw_question(_pick(slot, variant, taken), variant)
            questions.append(ask(slot, drawn))
        except ValueError as error:
            raise question_fault(exercise, str(error), number) from None
        taken.add(drawn.question)
    return Paper(variant if varies(exercise) else None, questions)


def redraw(exercise: Exercise, paper: Paper, id: str) -> Asked:
    """The question `id` once more: with other numbers, or another from its pool, where there are any."""
    kept = {asked.id: asked.draw for asked in paper.questions}
    before = kept.pop(id)
    for attempt in range(20):
        questions = draw(exercise, str(_hash(paper.variant, before, attempt)), kept).questions
        again = next(asked for asked in questions if asked.id == id)
        if (again.draw.question, again.draw.values) != (before.question, before.values):
            break
    return again


def question_fault(exercise: Exercise, problem: str, number: int) -> UserError:
    return YamlFile(exercise.folder / "exercise.yaml").fault(problem, "questions", number)


def draw_question(question: Single, variant: str) -> Draw:
    options = list(_options(question))
    if getattr(question, "shuffle", False):
        options.sort(key=lambda id: _hash(variant, question.id, "order", id))
    return Draw(question.id, _draw_values(question, variant), options, list(_items(question)))


def can_ask(slot: Question, drawn: Draw) -> bool:
    """Whether the question, as it is written today, still holds all that was drawn."""
    question = _find(slot, drawn.question)
    if question is None or drawn.values.keys() != question.values.keys():
        return False
    if any(drawn.values[name] not in source for name, source in question.values.items()):
        return False
    try:
        if question.where and not evaluate(question.where, drawn.values):
            return False
    except FormulaError:
        return False
    return set(drawn.options) <= set(_options(question)) and set(drawn.items) <= set(_items(question))


def ask(slot: Question, drawn: Draw) -> Asked:
    question = _find(slot, drawn.question)
    assert question is not None
    parts = [question] if slot is question else [slot, question]
    prompt = "\n\n".join(part.prompt.strip() for part in parts if part.prompt)
    return Asked(
        slot.id,
        slot.points,
        fill(prompt, drawn.values),
        [fill(hint, drawn.values) for part in parts for hint in part.hints],
        _labelled(_options(question), drawn.options, drawn.values, string.ascii_lowercase),
        _labelled(_items(question), drawn.items, drawn.values, _NUMBERS),
        question,
        drawn,
    )


def _labelled(texts: dict[str, str], order: list[str], values: Values, labels: Sequence[str]) -> list[Option]:
    # What the author has added since the draw goes last, so that the labels keep their meaning.
    shown = {id: fill(texts[id], values).strip() for id in (*order, *texts)}
    # An answer may be a label or a text, so no label may be the text of an option.
    taken = {gist(text) for text in shown.values()}
    if taken.intersection(labels):
        labels = [number for number in _NUMBERS if number not in taken]
    return [Option(id, label, text) for (id, text), label in zip(shown.items(), labels, strict=False)]


def _hash(*parts: object) -> int:
    # Sheets in students' hands depend on this: it can never change. `random` makes no such promise.
    return int.from_bytes(hashlib.sha256("\0".join(map(str, parts)).encode()).digest()[:16])


def _pick(slot: Question, variant: str, taken: set[str]) -> Single:
    if not isinstance(slot, Pool):
        return slot
    left = [question for question in slot.questions if question.id not in taken]
    if not left:
        raise ValueError("earlier questions have drawn all of this pool. Add questions to it.")
    # Each has a rank of its own, so listing them in another order changes no draw.
    return min(left, key=lambda question: _hash(variant, slot.id, question.id))


def _draw_values(question: Single, variant: str) -> dict[str, float | str]:
    for attempt in range(_MAX_TRIES):
        values: dict[str, float | str] = {}
        for name, source in question.values.items():
            luck = _hash(variant, question.id, name, attempt)
            if isinstance(source, Range):
                values[name] = source.at(luck % source.size)
            else:
                values[name] = source[luck % len(source)]
        if not question.where or evaluate(question.where, values):
            return values
    raise FormulaError(f"none of {_MAX_TRIES:,} draws meets `{question.where}`. Loosen it, or widen `values`.")


def _find(slot: Question, id: str) -> Single | None:
    candidates = slot.questions if isinstance(slot, Pool) else [slot]
    return next((question for question in candidates if question.id == id), None)


def _options(question: Single) -> dict[str, str]:
    options: Options = getattr(question, "options", [])
    return texts_by_id(options)


def _items(question: Single) -> dict[str, str]:
    return texts_by_id(question.items) if isinstance(question, Matching) else {}
