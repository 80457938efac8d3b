"""Spot, from the answers alone, the slips that any exercise can have, such as a percentage for a fraction."""

import math
import statistics
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from grader.judge.feedback.causes import NO_CAUSE, NO_RETURN, PRINTED, Cause
from grader.judge.feedback.compare import difference, is_a, is_number, plain
from grader.judge.feedback.summaries import distance, numbers_in, size

_PERCENT = Cause("percent_for_fraction", "That is a percentage; give the fraction (0.25, not 25).")
_FRACTION = Cause("fraction_for_percent", "That is a fraction; give the percentage (25, not 0.25).")
_COMPLEMENT = Cause("one_minus", "That is 1 minus the expected answer: the share or probability of the other outcome.")
_SIGN = Cause(
    "flipped_sign", "The size is right, but the sign is flipped. Check each minus, and the order of a subtraction."
)
_ROUNDED = Cause("rounded", "It looks rounded. Return the full value, and round only for display.")
ORDER = Cause("wrong_order", "The right values are there, in another order.")
_NOT_A_NUMBER = Cause(
    "not_a_number",
    "Only the nan is wrong. It may come from a missing value, from dividing 0 by 0, or from columns whose indexes "
    "do not match.",
)
_RELATIONS: list[tuple[str, str, Callable[[float], float]]] = [
    ("one_minus", "1 minus the expected one: the share or probability of the other outcome.", lambda n: 1 - n),
    ("flipped_sign", "of the right size, but its sign is flipped.", lambda n: -n),
    ("upside_down", "1 over the expected one: a ratio is upside down.", lambda n: 1 / n),
    ("squared", "the square of the expected one: a square root is missing.", lambda n: n * n),
    ("square_root", "the square root of the expected one.", math.sqrt),
    ("exponential", "e to the power of the expected one: it should be on the log scale.", math.exp),
    ("logarithm", "the logarithm of the expected one: it is still on the log scale.", math.log),
    ("odds_for_probability", "the odds, where the probability is wanted.", lambda n: n / (1 - n)),
    ("probability_for_odds", "the probability, where the odds are wanted.", lambda n: n / (1 + n)),
    ("log_odds_for_probability", "the log-odds, where the probability is wanted.", lambda n: math.log(n / (1 - n))),
    ("extra_sigmoid", "the sigmoid of the expected one: a step too many.", lambda n: 1 / (1 + math.exp(-n))),
    ("off_by_one", "too large by 1.", lambda n: n + 1),
    ("off_by_one", "too small by 1.", lambda n: n - 1),
]
_OF_ODDS = ("odds_for_probability", "probability_for_odds", "log_odds_for_probability", "extra_sigmoid")
WRONG_NAMES = Cause("wrong_names", "Use exactly the names that the task asks for, capitals included, and no others.")
ONLY_CASE = Cause("wrong_case", "Only the capitals or the spaces differ, and Python counts those.")
_NOISE = 0.02  # sound methods, such as two solvers, may differ by this share
_ENOUGH_VALUES, _MANY_VALUES, _ENOUGH_DIGITS = 3, 20, 4

Pair = tuple[Any, Any]  # the summaries of an answer and of the expected one


def wrong_form(got: Any, want: Any, printed: str) -> Cause:
    """What one answer is enough to show: that it is the wrong kind of thing."""
    if got is None and want is not None:
        return PRINTED if printed.strip() else NO_RETURN
    if (cause := _wrong_shape(got, want)).code:
        return cause
    found = difference(got, want, math.inf, math.inf)
    if found and found.kind not in ("key", "extra") and (text := _wrong_type(found.got, found.want)):
        return Cause("wrong_type", text)
    if found and found.kind in ("key", "extra") and found.got != []:
        return WRONG_NAMES
    if type(got) is type(want) is str and got != want and got.strip().lower() == want.strip().lower():
        return ONLY_CASE
    return NO_CAUSE


def slip_in(pairs: Sequence[Pair]) -> Cause:
    """The one slip that turns every expected answer into the student's."""
    if not (answers := _numbers_side_by_side(pairs)):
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
        ORDER: is_reordered,
    }
    fitting = [cause for cause, holds in checks.items() if holds]
    return fitting[0] if len(fitting) == 1 else NO_CAUSE


def relation_in(pairs: Sequence[Pair], is_of_odds: bool) -> Cause:
    """How the wrong numbers follow from the expected ones, where some of the answer may be right.

    Other formulas have the form of those for odds, so these count only in an exercise that `is_of_odds`.
    """
    if not (answers := _numbers_side_by_side(pairs)):
        return NO_CAUSE
    both = (pair for got, want in answers for pair in zip(got, want, strict=True))
    wrong = [(got, want) for got, want in both if not math.isclose(got, want, rel_tol=_NOISE, abs_tol=1e-9)]
    is_partly_right = len(wrong) < sum(len(got) for got, _ in answers)
    if wrong and is_partly_right and all(math.isnan(got) and not math.isnan(want) for got, want in wrong):
        return _NOT_A_NUMBER
    if wrong_numbers(wrong) <= {0, 1}:  # any wrong flag is 1 minus the right one
        return NO_CAUSE
    if is_precise(wrong) and (factor := _power_of_ten(wrong)):
        return Cause(
            "wrong_units", f"Each wrong value is {factor} the expected one. Check the units, and convert back."
        )
    factors = {_round_factor(*one) for one in wrong} if is_irregular(wrong) else set()
    if len(factors) == 1 and NO_CAUSE not in factors:
        return factors.pop()
    if not (is_telling(wrong) or (len(wrong_numbers(wrong)) == 2 and is_precise(wrong))):
        return NO_CAUSE

    def holds(change: Callable[[float], float]) -> bool:
        try:
            gaps = [(abs(got - change(want)), min(abs(got - want), abs(got))) for got, want in wrong]
        except (ArithmeticError, ValueError):
            return False
        # Among many numbers some lie near 0, where the noise of a solver is all that there is.
        floor = statistics.median(scale for _, scale in gaps) if len(wrong_numbers(wrong)) >= _MANY_VALUES else 0
        return all(gap <= 0.002 * max(scale, 5 * floor) for gap, scale in gaps)

    fitting = [Cause(code, f"Each wrong value is {text}") for code, text, change in _RELATIONS if holds(change)]
    fitting = [cause for cause in fitting if is_of_odds or cause.code not in _OF_ODDS]
    (got, want), *_ = wrong
    if not fitting and got and want and is_telling(wrong) and holds(lambda n: n * got / want):
        return _wrong_factor(got, want)
    if not fitting and is_telling(wrong) and is_precise(wrong) and holds(lambda n: n + got - want):
        size = f"too {'large' if got > want else 'small'} by {abs(got - want):.4g}"
        return Cause("wrong_offset", f"Each wrong value is {size}. Check what you add or subtract.")
    return fitting[0] if len(fitting) == 1 else NO_CAUSE


def _numbers_side_by_side(pairs: Sequence[Pair]) -> list[tuple[list[float], list[float]]]:
    """None of them, if any answer has another length. A long one's summary starts with that."""
    answers = [(numbers_in(got), numbers_in(want)) for got, want in pairs]
    firsts = [(got[0], want[0]) for got, want in pairs if type(got) is type(want) is list and got and want]
    is_other = any(type(a) is type(b) is int and a != b for a, b in firsts)
    return [] if is_other or any(len(got) != len(want) for got, want in answers) else answers


def _wrong_factor(got: float, want: float) -> Cause:
    share = f"{got / want:.4g} times" if abs(got) > abs(want) else f"1/{want / got:.4g} of"
    return Cause("wrong_factor", f"Each wrong value is {share} the expected one. Check what you multiply or divide by.")


def _round_factor(got: float, want: float) -> Cause:
    """One number with many digits is a whole multiple of another only for a reason."""
    ratio = max(got / want, want / got) if got and want and math.isfinite(got * want) else 0
    return _wrong_factor(got, want) if 1.5 < ratio < 1e6 and abs(ratio - round(ratio)) < 1e-6 else NO_CAUSE


def _power_of_ten(pairs: Sequence[Pair]) -> str:
    for power in (10**3, 10**6):
        for factor, words in ((power, f"{power:,} times"), (1 / power, f"1/{power:,} of")):
            if all(math.isclose(got, want * factor, rel_tol=0.002) for got, want in pairs):
                return words
    return ""


def wrong_parts(pairs: Sequence[Pair]) -> list[bool]:
    """For answers that all have the same few parts: which of those is ever wrong."""
    lengths = {len(one) if type(one) is list else 0 for pair in pairs for one in pair}
    count = lengths.pop() if len(lengths) == 1 else 0
    return [any(differs(got[n], want[n]) for got, want in pairs) for n in range(count)]


def differs(got: Any, want: Any) -> bool:
    return distance(got, want) > _NOISE * size(want)


def wrong_numbers(pairs: Sequence[Pair], beyond: float = 1e-6) -> set[float]:
    """The student's numbers where they are not the expected ones."""
    both = (both for got, want in pairs for both in zip(numbers_in(got), numbers_in(want), strict=False))
    return {got for got, want in both if math.isfinite(got) and not math.isclose(got, want, rel_tol=beyond)}


def is_telling(pairs: Sequence[Pair]) -> bool:
    """Whether there are too many wrong numbers to fit an explanation by chance."""
    return len(wrong_numbers(pairs)) >= _ENOUGH_VALUES


def is_saturated(pairs: Sequence[Pair]) -> bool:
    """Whether the wrong probabilities or ratios are all next to 0 or 1, and no classes. Many faults end there."""
    wrong = wrong_numbers(pairs, _NOISE)
    are_at_the_ends = all(min(abs(number), abs(number - 1)) < 1e-3 or 1 < number < 1.01 for number in wrong)
    return bool(wrong) and are_at_the_ends and wrong != {0, 1} and is_precise(pairs)


def is_irregular(pairs: Sequence[Pair]) -> bool:
    """Whether a wrong number is far from any simple fraction, which another formula might give as well."""
    return any(abs(Fraction(n).limit_denominator(1000) - n) > 1e-9 for n in wrong_numbers(pairs))


def is_precise(pairs: Sequence[Pair]) -> bool:
    """For a value that has no other inputs to try: whether it has too many digits to fit by chance."""
    digits = (
        len(f"{n:.8e}".partition("e")[0].strip("-0").replace(".", "")) for _, want in pairs for n in numbers_in(want)
    )
    return sum(digits) >= _ENOUGH_DIGITS


def _wrong_shape(got: Any, want: Any) -> Cause:
    if is_a(got, "numpy", "ndarray") and got.ndim == 2 and isinstance(plain(want), list):
        if 1 in got.shape and not difference(got.ravel(), want, 0.02, 1e-9):
            return Cause("wrong_shape", f"The values are right, but the shape is {got.shape}; return a flat sequence.")
        if not difference(got.T, want, 0.02, 1e-9):
            return Cause("transposed", "Rows and columns have changed places.")
    rows = plain(want)
    if is_number(got) and isinstance(rows, list) and len(rows) > 1 and all(map(is_number, rows)):
        whole = {"mean": sum(rows) / len(rows), "sum": sum(rows), "first": rows[0], "last": rows[-1]}
        fitting = [word for word, value in whole.items() if math.isclose(got, value, rel_tol=1e-4)]
        if len(fitting) == 1 and is_precise([(got, float(got))]):
            return Cause("one_for_all", f"That is the {fitting[0]} of the {len(rows)} values that are asked for.")
    is_column = isinstance(rows, list) and rows and all(type(plain(row)) is list and len(row) == 1 for row in rows[:50])
    if is_column and not difference(got, [row[0] for row in rows], 0.02, 1e-9):
        return Cause(
            "wrong_shape", "The values are right, but they form one flat sequence. Each needs a row of its own."
        )
    return NO_CAUSE


def _wrong_type(got: Any, want: Any) -> str:
    """For the part of an answer that is the wrong kind of thing."""
    if isinstance(got, str) and (isinstance(want, bool) or (is_number(want) and got in ("True", "False"))):
        return "That is text. Write True or False without quotation marks."
    if isinstance(want, list) and len(want) > 1 and is_number(got):
        return f"That is one number, where {len(want)} values are asked for."
    if isinstance(want, str) and is_number(got) and got == got:  # nan stands for a missing label
        return "That is a number, where a name or a label belongs."
    if is_number(want) and isinstance(got, str):
        return "That is text, where a number belongs."
    if is_number(want) and isinstance(got, list) and len(got) == 1:
        return "That is a sequence holding one item; take the number out, as with [0]."
    if is_number(want) and isinstance(got, list):
        return "That is several values, where one number belongs."
    if isinstance(want, list) and isinstance(got, dict):
        return "That is a dict; return the values as a sequence, in the order asked for."
    if isinstance(want, list) and hasattr(type(got), "__next__"):
        return "That is an iterator; wrap it in list()."
    if isinstance(want, dict) and isinstance(got, list):
        return "That is a sequence; return the values under their names, as asked for."
    return ""


def _near(ours: list[float], theirs: list[float], rel: float) -> bool:
    return not difference(ours, theirs, rel, 1e-12)
