"""Two changes on different lines that mend one and the same fault. It is worded so that neither line is wronged."""

import ast
import re
from collections.abc import Sequence

from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.describe import clean
from grader.judge.feedback.mended_faults import WRONG_FORMULA, is_other_bound, one_round_off
from grader.judge.feedback.mended_kinds import WRONG_VARIABLE
from grader.source.edits.text import ParsedSource, Splice

_OF_AN_ADDITION: tuple[str, ...] = (
    "missing_step",
    "missing_case",
    "missing_index",
    "missing_filter",
    "missing_setting",
)
_OF_AN_ADDITION += ("never_updated", "not_reset", "half_done")


def fault_behind_both(at_use: Sequence[Splice], at_setting: Sequence[Splice], code: ParsedSource) -> Cause:
    """For the line of `at_use`, if the other change is to the statement that sets a variable which it reads."""
    line, (start, end, new) = at_setting[0].first_line(code.source), at_use[0]
    nodes = list(ast.walk(code.tree))
    setting = next((node for node in nodes if isinstance(node, ast.Assign) and node.lineno == line), None)
    if not setting:
        return NO_CAUSE
    old, shown = code.source[start:end], clean(code.text(setting), 80)
    names = {word for target in setting.targets for word in re.findall(r"\w+", code.text(target))}
    if {old, new} <= names:
        text = f"This uses `{old}`, but the value that it needs is in `{new}`. They are set by `{shown}`."
        return Cause(WRONG_VARIABLE, clean(text, 240))
    olds = {word for one in at_use for word in re.findall(r"\w+", code.source[one.start : one.end])}
    if len(olds) == 2 and olds <= names and olds == {word for one in at_use for word in re.findall(r"\w+", one.text)}:
        one, two = sorted(olds)
        text = (
            f"`{one}` and `{two}` have changed places: this uses them the other way round from how `{shown}` sets them."
        )
        return Cause("swapped", clean(text, 240))
    for test in (node.test for node in nodes if isinstance(node, ast.While)):
        is_in_test = code.start(test) <= start and end <= code.end(test)
        if is_in_test and names & {*re.findall(r"\w+", code.text(test))} and is_other_bound(old.strip(), new.strip()):
            cause = one_round_off(old.strip())
            return cause._replace(text=f"{cause.text} It counts from `{shown}`.")
    return NO_CAUSE


def fault_in_unpacking(at_use: Sequence[Splice], code: ParsedSource) -> Cause:
    """Where one name stands for another that was set along with it, the order may be wrong there instead."""
    names = {code.source[at_use[0].start : at_use[0].end], at_use[0].text}
    for node in ast.walk(code.tree) if all(map(str.isidentifier, names)) else ():
        match node:
            case ast.Assign([ast.Tuple(targets)]) if (
                names <= {*map(code.text, targets)} and code.end(node) < at_use[0].start
            ):
                return fault_behind_both(at_use, [code.replace(node, "")], code)
    return NO_CAUSE


def is_an_addition(cause: Cause) -> bool:
    return cause.code in _OF_AN_ADDITION


def is_rival(other: Cause, cause: Cause) -> bool:
    """A step that could be added elsewhere only makes up for a fault in what is there."""
    if is_an_addition(other) and not is_an_addition(cause):
        return False
    if (cause.code, other.code) == ("branch_order", "wrong_keyword"):  # an `if` for the `elif` mends that too
        return False
    if (cause.code, other.code) == ("missing_brackets", "extra_brackets"):  # the same slip, made twice
        return False
    return other.code not in ("", WRONG_FORMULA, cause.code) or other.code == WRONG_VARIABLE
