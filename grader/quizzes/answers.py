"""Turn what was typed into an answer to the question. This needs no key."""

import difflib
import re

from grader.quizzes.formulas import plain_number
from grader.quizzes.numbers import Unreadable, read_number
from grader.quizzes.questions import Number
from grader.quizzes.typed_text import clean, gist, plainer_wordings, quoted
from grader.quizzes.variants import Asked, Option

# An option's id or a text; a number; option ids; option ids by item id.
Answer = str | float | list[str] | dict[str, str]

_MAX_SHORT = 5000
_MAX_PARTS = 200
_MAX_WRITTEN = 20_000
_BETWEEN = r"[,;\n&+/→<>]|->|\band\b|\bthen\b"


def read_answer(asked: Asked, text: str) -> Answer:
    """Raises Unreadable."""
    limit = _MAX_WRITTEN if asked.is_long else _MAX_SHORT
    if len(text) > limit:
        raise Unreadable(f"It is longer than the limit of {limit:,} characters.")
    if asked.options and len(re.findall(_BETWEEN, text)) > _MAX_PARTS:
        raise Unreadable(f"It has more than the limit of {_MAX_PARTS} parts.")
    if isinstance(asked.question, Number):
        return read_number(text.strip("[]"), asked.question, asked.prompt)
    match asked.type:
        case "choice":
            return _one(text, asked.options, asked.prompt).id
        case "choices":
            chosen = _several(text, asked.options)
            return [option.id for option in asked.options if option.id in chosen]
        case "ordering":
            order = _several(text, asked.options)
            if sorted(order) != sorted(option.id for option in asked.options):
                raise Unreadable(f"List each of {_labels(asked.options)} once.")
            return order
        case "matching":
            return _pairs(text, asked)
        case "text":
            return clean(text)
    return text.strip()


def as_typed(asked: Asked, answer: Answer) -> str:
    """The plainest way to write an answer on a sheet."""
    labels = {option.id: option.label for option in asked.options}
    if isinstance(answer, dict):
        return ", ".join(f"{item.label}-{labels[answer[item.id]]}" for item in asked.items if item.id in answer)
    if isinstance(answer, list):
        return ", ".join(labels[id] for id in answer)
    if asked.type == "choice":
        option = next(option for option in asked.options if option.id == answer)
        return option.text if len(option.text) <= 30 and option.text[0].isalpha() else option.label
    return in_words(asked, answer)


def as_saved(asked: Asked, typed: str, answer: Answer) -> str:
    """What goes on the sheet. A number stays as it was typed, so that 3/7 is not rounded."""
    return typed if asked.type == "number" else as_typed(asked, answer)


def in_words(asked: Asked, answer: Answer) -> str:
    """An answer without its labels, so that it reads the same however the options were shuffled."""
    texts = {option.id: option.text for option in asked.options}
    if isinstance(answer, dict):
        return "; ".join(f"{item.text} = {texts[answer[item.id]]}" for item in asked.items if item.id in answer)
    if isinstance(answer, list):
        ordered = asked.type == "ordering"
        return " > ".join(texts[id] for id in answer) if ordered else "; ".join(sorted(map(texts.__getitem__, answer)))
    return texts.get(answer, answer) if isinstance(answer, str) else plain_number(answer)


def _one(text: str, options: list[Option], prompt: str) -> Option:
    if option := _named(text, options) or _loosely_named(text, options, prompt):
        return option
    short = all(len(option.text) <= 30 for option in options)
    texts = f", or write it out: {', '.join(option.text for option in options)}" if short else ""
    raise Unreadable(f"Give one of {_labels(options)}{texts}.")


def _named(text: str, options: list[Option]) -> Option | None:
    """The option with exactly this text or label."""
    bare = re.sub(r"^(?:[-*•] |option )", "", clean(text), flags=re.IGNORECASE).strip("[]()*!\"' ")
    for typed in (text, bare):
        found = [option for option in options if gist(option.text) == gist(typed)]
        if len(found) > 1:
            found = [option for option in found if clean(option.text) == clean(typed)]
        if found:
            return found[0]
    return next((option for option in options if option.label == gist(bare).rstrip(")")), None)


def _worded(text: str, options: list[Option], prompt: str) -> Option | None:
    """The one option that the text names, whatever words of no weight stand around it."""
    wordings = {gist(wording) for wording in plainer_wordings(text, prompt, or_broader=True)}
    found = [option for option in options if gist(option.text) in wordings]
    return found[0] if len(found) == 1 else None


def _loosely_named(text: str, options: list[Option], prompt: str = "") -> Option | None:
    text = clean(text).strip("[]")
    if option := _worded(text, options, prompt):
        return option
    if both := re.fullmatch(r"\(?(\w{1,2})(?:[).:,] ?| - | )(.+)", text):
        option = _named(both[1], options)
        if option and _worded(both[2], options, prompt) is option:
            return option
        if option and gist(option.text).startswith(gist(both[2].strip("()")) or "\0"):
            # "b, c" is two labels, even where b's text starts with a c.
            return option if _named(both[2], options) in (None, option) else None
    text = re.sub(r"^(?:it is |it's )?an? (?=\w{3})", "", text, flags=re.IGNORECASE)
    if reasoned := re.fullmatch(r"(.{3,}?)(?:,? because\b|,? since\b| \(| - )(.*)", text):
        option = _named(reasoned[1], options) or _worded(reasoned[1], options, prompt)
        rest = gist(re.sub(r"\bnot (?:an? )?[\w-]+", "", reasoned[2]))
        if option and not any(gist(other.text) in rest for other in options if other is not option):
            return option
    typed = gist(text)
    if not typed.isalpha():
        return None
    close = [option for option in options if len(option.text.split()) <= 3 and _is_short_for(typed, option)]
    return close[0] if len(close) == 1 and (len(typed) > 1 or _are_words(options)) else None


def _is_short_for(typed: str, option: Option) -> bool:
    """Such as "reg" or "regresion" for "regression"."""
    full = gist(option.text)
    slip = typed[:2] == full[:2] and difflib.SequenceMatcher(None, typed, full).ratio() >= 0.9
    return full.startswith(typed) or (slip and " " not in option.text)


def _are_words(options: list[Option]) -> bool:
    return all(option.text.isalpha() for option in options)


def _several(text: str, options: list[Option]) -> list[str]:
    if whole := _named(text, options):
        return [whole.id]
    labels = {option.label: option.id for option in options}
    ids = []
    for line in text.strip("[] \n").splitlines():
        line = re.sub(r"^\s*(?:[-*•]|\d+\.)\s+", "", line)
        for part in [line] if _named(line, options) else re.split(f"->|{_BETWEEN}", clean(line)):
            run = re.findall(r"\d+|[^\s().\"'-]", part.casefold())
            if option := _named(part, options):
                ids.append(option.id)
            elif all(label in labels for label in run):
                ids += [labels[label] for label in run]
            elif option := _loosely_named(part, options):
                ids.append(option.id)
            elif all(words := [_named(word, options) for word in part.split()]):
                ids += [word.id for word in words if word]
            else:
                raise Unreadable(f"{quoted(part)} is not an option. Use {_labels(options)}, with commas between.")
    if not ids:
        raise Unreadable(f"Use {_labels(options)}, with commas between.")
    return ids


def _pairs(text: str, asked: Asked) -> dict[str, str]:
    lines = filter(None, map(clean, text.strip("{}[] \n").splitlines()))
    pairs: dict[str, str] = {}
    parts = [part for line in lines for part in _split_pairs(line, asked)]
    for part in parts:
        pair = _pair(part, asked)
        if pair is None:
            return _pairs_in_order(text, asked, part)
        item, option = pair
        if pairs.setdefault(item.id, option.id) != option.id:
            raise Unreadable(f"Number {item.label} is matched twice. Keep one.")
    return pairs or _pairs_in_order(text, asked, text)


def _split_pairs(line: str, asked: Asked) -> list[str]:
    if _pair(line, asked):
        return [line]
    parts = re.split("[,;]", line)
    if len(parts) == 1:
        parts = re.split(r"(?<=[a-zA-Z]) ?(?=\d)" if line[0].isdigit() else r"(?<=\d) ?(?=[a-zA-Z])", line)
    return [part.strip() for part in parts if part.strip()]


def _pair(text: str, asked: Asked) -> tuple[Option, Option] | None:
    text = text.removeprefix("- ")
    for joint in re.finditer(r" ?(?:->|=>|[-=:→).]) ?| |(?<=\d)(?=[a-zA-Z]$)|(?<=^[a-zA-Z])(?=\d)", text[:400]):
        left, right = text[: joint.start()], text[joint.end() :]
        for one, other in ((left, right), (right, left)):
            item = _named(one, asked.items)
            if item and (option := _named(other, asked.options) or _worded(other, asked.options, "")):
                return item, option
    return None


def _pairs_in_order(text: str, asked: Asked, culprit: str) -> dict[str, str]:
    """Reads "b, a, c" as 1-b, 2-a, 3-c."""
    try:
        ids = _several(text, asked.options)
    except Unreadable:
        ids = []
    if len(ids) != len(asked.items):
        raise Unreadable(f"{quoted(culprit)} is not a pair. {asked.instruction}")
    return {item.id: id for item, id in zip(asked.items, ids, strict=True)}


def _labels(options: list[Option]) -> str:
    return ", ".join(option.label for option in options)
