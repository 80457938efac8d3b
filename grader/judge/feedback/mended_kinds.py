"""The faults that the kind of a repair tells by itself. `mended_faults` words the rest, from what has changed."""

import ast
import re
from collections.abc import Sequence

from grader.judge.feedback.causes import PRINTED, Cause
from grader.judge.feedback.describe import clean
from grader.source.edits.repairs import KINDS
from grader.source.edits.scope import names_read
from grader.source.edits.text import Splice

WRONG_VARIABLE = "wrong_variable"
MISSING_TERM = Cause("missing_term", "This formula leaves out a column that belongs in the model.")
_TOO_FAR = "This is indented too far, so it runs only as a part of the block above. Move it out."
_NOT_FAR_ENOUGH = "This is not indented far enough: it belongs inside the block above."
WRONG_KEYWORD = {  # by the text that the change replaces
    "el": "This `elif` is skipped whenever the test above it holds, but both can hold. Make it an `if`.",
    "": "This `if` is tested even when the one above it held, so both can run. Make it an `elif`.",
    "if": "An `if` runs at most once. To repeat this while the test holds, write `while`.",
    "break": "`break` ends the whole loop, but later rounds count too. `continue` would skip only this one.",
    "continue": "`continue` skips only this round. To end the loop, write `break`.",
}
_OF_KINDS = {
    "branch_order": Cause(
        "branch_order", "These tests are in the wrong order: this one also catches the next's cases."
    ),
    "special_case": Cause(
        "missing_case", "That input is a special case, and this function does not deal with it rightly."
    ),
    "empty": Cause("missing_case", "This does not deal with an empty input."),
    "extra_line": Cause("extra_step", "This statement should not be here: the answer is right without it."),
    "line_order": Cause("wrong_line_order", "This starts too early: the statement that comes next must run before it."),
    "early_return": Cause("return_in_loop", KINDS["early_return"]),
    "import": Cause("missing_import", "An `import` is missing at the top."),
    "no_return": Cause("no_return", KINDS["no_return"]),
    "print": Cause(PRINTED.code, KINDS["print"]),
    "unassigned": Cause("result_not_assigned", KINDS["unassigned"]),
    "in_place": Cause("inplace_gives_none", KINDS["in_place"]),
    "copy": Cause("shared_object", KINDS["copy"]),
    "compared_outside": Cause(
        "wrong_nesting", "The comparison stands outside the call's brackets, and belongs inside."
    ),
    "other_end": Cause("wrong_index", "`pop()` takes the last item. The first is `pop(0)`."),
    "first_row": Cause("rows_for_columns", "This counts the rows, where the length of one row is wanted."),
    "to_the_end": Cause("item_for_slice", "This takes one item, where all from there on is wanted. That needs a `:`."),
    "turned_round": Cause("condition_reversed", "This keeps the rows that should go. `~` turns a condition round."),
    "edges": Cause("boundary", "This interval takes in the wrong one of its two ends."),
    "query": Cause("wrong_comparison", "The comparison inside this text is not the one that is needed."),
    "missing_term": MISSING_TERM,
    "extra_term": Cause("extra_term", "This formula has a term that does not belong in the model."),
    "cells": Cause("cells_for_rows", KINDS["cells"]),
    "log_odds": Cause("log_odds_for_probability", KINDS["log_odds"]),
    "base": Cause("wrong_base", "This power has the wrong base. For e to a power, use `exp`."),
    "grouping": Cause("missing_brackets", "Brackets are missing, so the arithmetic is done in the wrong order."),
    "argument_order": Cause("arguments_swapped", KINDS["argument_order"]),
    "ungrouping": Cause("extra_brackets", KINDS["ungrouping"]),
    "exponent": Cause("wrong_constant", KINDS["exponent"]),
    "elementwise": Cause("and_between_arrays", KINDS["elementwise"]),
    "probabilities": Cause(
        "classes_for_probabilities",
        "This has the wrong one of `predict` and `predict_proba`: mind classes and probabilities.",
    ),
}
# `old` is the text that the change replaces, and `new` the last word that it puts there.
_NAMING = {
    "own_attribute": Cause(WRONG_VARIABLE, "This uses `.{old}`, where `.{new}` belongs."),
    "of_attribute": Cause("missing_step", "This uses `{old}` itself, where its `.{new}` is wanted."),
    "not_called": Cause("method_not_called", "`{new}` is named here, but not called. Write `{new}()`."),
    "own_part": Cause("missing_index", "This uses the whole of `{old}`, where only a part of it is wanted."),
    "item_at": Cause("position_for_item", "`{old}` is only a position. Look up the item that stands there."),
    "converted": Cause("missing_step", "A step is missing: `{old}` must go through `int` or `float`."),
    "factor": Cause("missing_step", "`{old}` is taken as it is, but must be multiplied or divided first."),
    "fixed_number": Cause("wrong_constant", "This uses `{old}`, where a fixed number belongs."),
    **dict.fromkeys(("unread_term", "constant"), Cause("missing_step", "A step is missing: this leaves out `{new}`.")),
    **dict.fromkeys(
        ("column", "own_column", "lacking_column"),
        Cause("wrong_column", "`{old}` is not the column or label to use here."),
    ),
}


def fault_of_kind(kind: str, splice: Splice, source: str, statements: Sequence[ast.stmt]) -> Cause | None:
    replaced = source[splice.start : splice.end]
    if kind == "indent" and replaced.lstrip().startswith("else"):
        return Cause("needless_else", "What stands under this `else` must run in either case. Take it out of the `if`.")
    if kind == "indent":
        is_too_far = len(replaced) - len(replaced.lstrip(" ")) > len(splice.text) - len(splice.text.lstrip(" "))
        return Cause("wrong_indent", _TOO_FAR if is_too_far else _NOT_FAR_ENOUGH)
    if kind == "special_case" and _is_recursive(statements, splice.first_line(source)):
        return Cause("missing_case", "The base case of this function is missing, or gives the wrong answer.")
    if kind == "branch":
        return Cause("wrong_keyword", WRONG_KEYWORD[replaced])
    if cause := _NAMING.get("own_attribute" if "column" in kind and f"self.{splice.text}" in source else kind):
        words = {"old": replaced, "new": "".join(re.findall(r"\w+", splice.text)[-1:])}
        return cause._replace(text=cause.text.format_map({key: clean(word, 60) for key, word in words.items()}))
    return _OF_KINDS.get(kind)


def _is_recursive(statements: Sequence[ast.stmt], line: int) -> bool:
    functions = (one for one in statements if isinstance(one, ast.FunctionDef))
    return any(one.lineno <= line <= (one.end_lineno or 0) and one.name in names_read(one) for one in functions)
