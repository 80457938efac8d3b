"""Read a number as a person types it."""

import math
import re

from grader.quizzes.formulas import plain_number
from grader.quizzes.questions import Number
from grader.quizzes.typed_text import clean

_MAX_LENGTH = 100
_FIGURE = r"[-+]?(?:\d[\d.,' ]*|[.,]\d+)(?:e[-+]?\d{1,3})?"
_FORM = re.compile(
    rf"(?:(?P<whole>[-+]?\d+) (?=\d+/\d+))?(?P<top>{_FIGURE})"
    rf"(?: ?(?P<joint>/|:|-?to-?|in|per|(?:out )?of) ?(?P<bottom>{_FIGURE}))?"
    r" ?(?P<percent>%|percent\b|per cent\b)? ?(?P<words>[a-z]+(?: [a-z]+)*)?"
)
_FILLER = re.compile(r"^(?:(?:about|approx\.?|approximately|roughly|around|~) ?)|[$€£]")
_SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_SMALL_NUMBERS.split())}
# Other spellings, and the one that _FORM reads.
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"(?<=\d) ?(?:[x×*·⋅]|\\times|\\cdot) ?10 ?(?:\^|\*\*) ?[({]? ?([-+]?) ?(\d+) ?[)}]?", r"e\1\2"),
        (r"^(?:(?:by )?(?:a )?factor of|(?:multiplied )?by|times|[x×*]) ?(?:about )?(?=[\d.,])", ""),
        (r"(?<=\d) ?(?:(?:[x×*]|times)(?: (?:as (?:high|large|likely)|higher|larger|greater))?|-?fold)$", ""),
        (r"^(?:minus|negative) ", "-"),
        (r"^([-+]) ", r"\1"),
        (r"\\d?frac\{([^{}]+)\}\{([^{}]+)\}", r"\1/\2"),
        (r"\b(of|in|per) (?:the|every) ", r"\1 "),
        (r"\b(of|in|per) (?:a |one )?hundred\b", r"\1 100"),
        (r"^([\d.,]+) (?!out )([a-z]+) ((?:out of|of|in|per) [\d.,]+)$", r"\1 \3 \2"),
    ]
]
_SHARE_JOINTS = ("in", "per", "of", "out of")
_ASKS_COUNT = re.compile(r"\b(how\s+many(?!\s+(times|per ?cent))|(what|expected)\s+number\s+of)\b", re.IGNORECASE)
_HEDGE = re.compile(r"\b(or|and|not)\b|[,;] ")
_ASKS_PERCENT = re.compile(
    r"\b(what|which|as a|in|how many|(what is|what's|give|find|state|calculate|compute) the)\s+(per ?cent|%)|\(%\)",
    re.IGNORECASE,
)
_HARMLESS_WORDS = {"x", "times", "dollar", "dollars", "usd", "chance", "odds", "people"}
_CHANGES_THE_VALUE = re.compile(r"\b(hundred|thousand|million|billion|k|m|e|not|or|more|less|half)s?\b")


class Unreadable(Exception):
    """An answer with no single meaning. The message says why, and how to write it."""


def read_number(text: str, question: Number, prompt: str = "") -> float:
    text = _FILLER.sub("", clean(text).casefold().strip("\"'").rstrip(".,; "))
    if len(text) > _MAX_LENGTH:
        raise Unreadable("Give the number alone.")
    sides = [side.strip() for side in re.split("[=≈]", text) if re.search(r"\d", side)] or [text]
    numbers = []
    for working in sides[:-1]:
        try:
            if not re.fullmatch(r"[a-z]+_?\d", working):  # a name, such as x1
                numbers.append(_read_side(working, question, prompt))
        except Unreadable:  # "exp(0.5) = 1.65" shows its working, and still gives one answer
            if _HEDGE.search(working):
                raise
    numbers.append(_read_side(sides[-1], question, prompt))
    # In "3/7 = 0.43" the first is the exact one.
    if not all(math.isclose(number, numbers[0], rel_tol=0.05) for number in numbers):
        raise Unreadable("It holds numbers that differ. Give one.")
    return numbers[0]


def _read_side(text: str, question: Number, prompt: str) -> float:
    text = _FILLER.sub("", text)
    for spelling, plain in _SPELLINGS:
        text = spelling.sub(plain, text)
    form = _FORM.fullmatch(_NUMBER_WORDS.get(text, text))
    if not form:
        raise Unreadable("Give one number, worked out, like 0.43 or 3/7.")
    joint, words = (form["joint"] or "").strip("-"), form["words"] or ""
    _refuse_other_units(question.unit, joint, bool(form["percent"]))
    against = words == "against" and joint in (":", "to")
    known_words = _HARMLESS_WORDS | set(re.findall("[a-z]+", prompt.casefold()))
    unknown = not set(words.split()) <= known_words or _CHANGES_THE_VALUE.search(words) or "against" in words
    if unknown and not against:
        raise Unreadable(f'Give the number alone, without "{words}".')

    if (count := _count(form, joint, question, prompt)) is not None:
        return count

    # An author who leaves `unit` out must not cost the student who writes 20% for 20.
    asks_percent = question.unit == "number" and form["percent"] and _ASKS_PERCENT.search(prompt)
    scale = 100 if question.unit == "percent" or asks_percent else 1
    if joint:
        top, bottom = (_figure(form[part], None, 1) for part in ("top", "bottom"))
        top, bottom = (bottom, top) if against else (top, bottom)
        if bottom == 0:
            raise Unreadable("It divides by zero.")
        number = top / bottom
        if whole := form["whole"]:
            number = math.copysign(abs(float(whole)) + number, float(whole))
        number *= scale / 100 if form["percent"] else scale
    else:
        number = _figure(form["top"], question, scale / 100 if form["percent"] else 1)
    if not math.isfinite(number):
        raise Unreadable("It is too large.")
    if question.unit == "probability" and number >= 2:
        raise Unreadable("A probability lies between 0 and 1. Write it like 0.2, or like 20%.")
    return number


def _count(form: re.Match[str], joint: str, question: Number, prompt: str) -> float | None:
    """Asked "Of 100 customers, how many?", people write 85 out of 100, or 85%. None for any other form or question."""
    is_share = joint in _SHARE_JOINTS or form["percent"]
    if question.unit != "number" or not (is_share or joint == "/") or form["whole"] or not _ASKS_COUNT.search(prompt):
        return None
    in_digits = re.sub(r"(?<=\d),(?=\d{3})", "", prompt.replace("hundred", "100"))
    stated = re.findall(r"(?<![\d.])\d+(?![\d%]|\.\d)", in_digits)
    count, size = _figure(form["top"], question, 1), _figure(form["bottom"], question, 1) if joint else 100
    is_of_the_group = size in map(float, stated) and 0 <= count <= size < math.inf and not (joint and form["percent"])
    if is_of_the_group and (is_share or (_wants_whole(question) and size >= 10)):  # else 3/4 is a division
        return count
    if is_share:  # turning it into a count would do the question's work
        raise Unreadable("That is a share, and the question asks how many. Give the number alone.")
    return None


def _wants_whole(question: Number) -> bool:
    return question.decimals == 0 or (question.tolerance or 0) >= 1


def _refuse_other_units(unit: str, joint: str, percent: bool) -> None:
    if unit == "odds" and (percent or joint in _SHARE_JOINTS):
        raise Unreadable("That is how a probability is written. Write odds like 0.25, 1:4 or 1 to 4.")
    if unit in ("probability", "percent") and joint in (":", "to"):
        raise Unreadable(f"That is how odds are written. Write a {unit} like 20% or 1/5.")


def _figure(text: str, question: Number | None, scale: float) -> float:
    digits, _, exponent = text.strip().partition("e")
    readings = [float(f"{reading}e{exponent or 0}") * scale for reading in digit_readings(digits.strip())]
    if not readings:
        raise Unreadable("Give one number, with a point for decimals, like 1250.5.")
    if len(readings) == 1 or exponent:
        return readings[0]
    small, large = readings
    fits_large = question is None or _can_reach(question, large)
    wants_whole = question is not None and _wants_whole(question)
    if "." in digits:
        # The point is what the questions use, but nobody pads a whole number to 12.500.
        if not (wants_whole and fits_large and digits.endswith("0")):
            return small
    elif not fits_large:
        return small
    elif wants_whole:
        return large
    low, high = (plain_number(reading / scale) for reading in readings)
    raise Unreadable(f"{digits} could mean {high} or {low}. Write the one that you mean in that way.")


def digit_readings(digits: str) -> list[str]:
    """Each thing that the digits can mean, with a decimal point and no grouping; the smaller first."""
    sign, digits = (digits[0], digits[1:]) if digits[0] in "+-" else ("", digits)
    readings = []
    if re.fullmatch(r"\d*[.,]?\d+|\d+\.", digits):
        readings.append(digits.replace(",", "."))
    if grouped := re.fullmatch(r"([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits):
        readings.append(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return [sign + reading for reading in readings]


def _can_reach(question: Number, number: float) -> bool:
    ceiling = {"probability": 1, "percent": 100}.get(question.unit, math.inf)
    return abs(number) <= (ceiling if question.below is None else question.below)
