"""Say where two values differ, when showing both does not make it plain."""

from typing import Any

from grader.judge.feedback.assertions import Comparison
from grader.judge.feedback.compare import Difference, is_a
from grader.judge.feedback.describe import clean, describe, describe_apart


def describe_difference(comparison: Comparison, look_alike: bool) -> str:
    """`look_alike` says that both values are shown in the same words."""
    found = comparison.difference()
    if found is None:
        if not look_alike or comparison.relation:
            return ""
        kinds = [type(side).__name__ for side in (comparison.got, comparison.want)]
        if kinds[0] != kinds[1]:
            return f"The values are right, but as a {clean(kinds[0], 40)}; a {kinds[1]} is expected."
        if is_a(comparison.got, "pandas", "DataFrame", "Series"):
            return "The values are right, but the index, the names, the order of columns or the types differ."
        return "That is not what the check expects."
    return _difference_text(found, look_alike)


def _difference_text(found: Difference, look_alike: bool) -> str:
    place = "".join(f"[{describe(step)}]" for step in found.path)
    subject = f"At {place} it" if place else "It"
    if found.kind == "length":
        return f"{subject} has length {found.got:,}, not {found.want:,}."
    if found.kind == "key":
        return f"{subject} lacks {describe(found.want)}."
    if found.kind == "extra":
        return f"{subject} has an extra {describe(found.got)}."
    if type(found.got) is str and type(found.want) is str and max(len(found.got), len(found.want)) > 60:
        return f"{subject} {_text_difference(found.got, found.want)}"
    if not place:
        return "That is not equal to the expected one." if look_alike else ""
    return "At {} it has {}, not {}.".format(place, *describe_apart(found.got, found.want))


def _text_difference(got: str, want: Any) -> str:
    at = next((i for i, (a, b) in enumerate(zip(got, want, strict=False)) if a != b), min(len(got), len(want)))
    window = slice(max(at - 15, 0), at + 25)
    return f"differs from character {at + 1}: {describe(got[window])}, not {describe(want[window])}."
