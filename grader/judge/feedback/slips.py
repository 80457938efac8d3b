"""Spot, from the answers alone, the slips that any exercise can have, such as a percentage for a fraction."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from grader.judge.feedback.causes import NO_CAUSE, NO_RETURN, PRINTED, Cause
from grader.judge.feedback.compare import difference, is_a, is_number, plain

_PERCENT = Cause("percent_for_fraction", "That is a percentage; return the fraction (0.25, not 25).")
_FRACTION = Cause("fraction_for_percent", "That is a fraction; return the percentage (25, not 0.25).")
_COMPLEMENT = Cause("one_minus", "That is 1 minus the expected answer: the share or probability of the other outcome.")
_SIGN = Cause(
    "flipped_sign", "The size is right, but the sign is flipped. Check each minus, and the order of a subtraction."
)
_ROUNDED = Cause("rounded", "It looks rounded. Return the full value, and round only for display.")
_ORDER = Cause("wrong_order", "The right values are there, in another order.")
_ENOUGH_VALUES, _ENOUGH_DIGITS = 3, 4

Pair = tuple[Any, Any]  # the summaries of an answer and of the expected one


def wrong_form(got: Any, want: Any, printed: str) -> Cause:
    """What one answer is enough to show: that it is the wrong kind of thing."""
    if got is None and want is not None:
        return PRINTED if printed.strip() else NO_RETURN
    if (cause := _wrong_shape(got, want)).code:
        return cause
    found = difference(got, want, math.inf, math.inf)
    if found and found.kind == "type" and (text := _wrong_type(found.got, found.want)):
        return Cause("wrong_type", text)
    if found and found.kind in ("key", "extra"):
        return Cause("wrong_names", "Use exactly the names that the task asks for, capitals included, and no others.")
    if type(got) is type(want) is str and got != want and got.strip().lower() == want.strip().lower():
        return Cause("wrong_case", "Only the capitals or the spaces differ, and Python counts those.")
    return NO_CAUSE


def slip_in(pairs: Sequence[Pair]) -> Cause:
    """The one slip that turns every expected answer into the student's."""
    answers = [(_numbers(got), _numbers(want)) for got, want in pairs]
    if any(len(got) != len(want) for got, want in answers):
        return NO_CAUSE
    ours, theirs = [n for got, _ in answers for n in got], [n for _, want in answers for n in want]
    if _near(ours, theirs, 1e-9):
        return NO_CAUSE
    finite = [n for n in theirs if math.isfinite(n)]
    are_fractions = all(0 <= n <= 1 for n in finite)

    def fits(change: Callable[[float], float]) -> bool:
        """Each number is far nearer to the changed value than that is to the expected one."""
        return all(
            got == change(want)
            or abs(got - change(want)) <= 0.02 * min(abs(change(want) - want), abs(change(want))) + 1e-9
            for got, want in zip(ours, theirs, strict=True)
        )

    is_reordered = not _near(ours, theirs, 0.05) and all(_near(sorted(a), sorted(b), 0.01) for a, b in answers)
    has_digits = any(round(n, 5) != n for n in finite) and any(ours)
    checks = {
        _PERCENT: are_fractions and fits(lambda n: 100 * n),
        _FRACTION: all(0 <= n <= 100 for n in finite) and max(finite, default=0) > 1 and fits(lambda n: n / 100),
        _COMPLEMENT: are_fractions and fits(lambda n: 1 - n),
        _SIGN: fits(lambda n: -n),
        _ROUNDED: has_digits and any(ours == [round(n, digits) for n in theirs] for digits in range(1, 6)),
        _ORDER: is_reordered,
    }
    fitting = [cause for cause, holds in checks.items() if holds]
    return fitting[0] if len(fitting) == 1 else NO_CAUSE


def wrong_numbers(pairs: Sequence[Pair]) -> set[float]:
    """The student's numbers where they are not the expected ones."""
    both = (both for got, want in pairs for both in zip(_numbers(got), _numbers(want), strict=False))
    return {got for got, want in both if math.isfinite(got) and not math.isclose(got, want, rel_tol=1e-6)}


def is_telling(pairs: Sequence[Pair]) -> bool:
    """Whether there are too many wrong numbers to fit an explanation by chance."""
    return len(wrong_numbers(pairs)) >= _ENOUGH_VALUES


def is_precise(pairs: Sequence[Pair]) -> bool:
    """For a value that has no other inputs to try: whether it has too many digits to fit by chance."""
    digits = (
        len(f"{n:.8e}".partition("e")[0].strip("-0").replace(".", "")) for _, want in pairs for n in _numbers(want)
    )
    return sum(digits) >= _ENOUGH_DIGITS


def _wrong_shape(got: Any, want: Any) -> Cause:
    if is_a(got, "numpy", "ndarray") and got.ndim == 2 and isinstance(plain(want), list):
        if 1 in got.shape and not difference(got.ravel(), want, 0.02, 1e-9):
            return Cause("wrong_shape", f"The values are right, but the shape is {got.shape}; return a flat sequence.")
        if not difference(got.T, want, 0.02, 1e-9):
            return Cause("transposed", "Rows and columns have changed places.")
    return NO_CAUSE


def _wrong_type(got: Any, want: Any) -> str:
    """For the part of an answer that is the wrong kind of thing."""
    if isinstance(want, bool) and isinstance(got, str):
        return "That is text. Write True or False without quotation marks."
    if isinstance(want, list) and len(want) > 1 and is_number(got):
        return f"That is one number, where {len(want)} values are asked for."
    if isinstance(want, str) and is_number(got):
        return "That is a number, where a name or a label belongs."
    if is_number(want) and isinstance(got, str):
        return "That is text, where a number belongs."
    if is_number(want) and isinstance(got, list) and len(got) == 1:
        return "That is a sequence holding one item; take the number out, as with [0]."
    if is_number(want) and isinstance(got, list):
        return "That is a row of values where one number belongs."
    if isinstance(want, list) and isinstance(got, dict):
        return "That is a dict; return the values as a sequence, in the order asked for."
    if isinstance(want, list) and hasattr(type(got), "__next__"):
        return "That is an iterator; wrap it in list()."
    if isinstance(want, dict) and isinstance(got, list):
        return "That is a sequence; return the values under their names, as asked for."
    return ""


def _numbers(found: Any) -> list[float]:
    if type(found) is list:
        return [number for item in found for number in _numbers(item)]
    return [found] if type(found) is float else []


def _near(ours: list[float], theirs: list[float], rel: float) -> bool:
    return not difference(ours, theirs, rel, 1e-12)
