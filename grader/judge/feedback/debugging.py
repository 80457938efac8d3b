"""What a debugger would show of a failing call: the input row behind a wrong value, and the prints and warnings."""

import contextlib
from typing import Any

from grader.judge.feedback.calls import Call
from grader.judge.feedback.compare import Difference, is_a, plain
from grader.judge.feedback.describe import clean, describe

_MOST_LINES, _MOST_COLUMNS = 6, 10
_LOOKED_AT = 50
_SHOWN_IN_CALL = 8  # a list up to this long is there already


def input_row(call: Call, found: Difference | None, want: Any) -> str:
    """For an answer with one value for each row of an argument."""
    position = next((step for step in found.path[:2] if type(step) is int), None) if found else None
    is_by_row = is_a(want, "pandas", "DataFrame") or (found and found.path[:1] == (position,))
    if position is None or not is_by_row or not _has_rows(want) or len(want) < 3:
        return ""
    inputs = [arg for arg in (*call.args, *call.kwargs.values()) if _has_rows(arg) and len(arg) == len(want)]
    inputs = inputs if all(_may_keep_its_order(arg, want) for arg in inputs[:1]) else []
    rows = [_row(arg, position) for arg in inputs if len(arg) > _SHOWN_IN_CALL or is_a(arg, "pandas", "DataFrame")]
    return f"\nRow {position} of the input, counting from 0: {'; '.join(rows)}" if rows else ""


def _may_keep_its_order(given: Any, want: Any) -> bool:
    """An answer that is sorted, where its input is not, has other rows at the same positions."""

    def is_sorted(table: Any) -> bool:
        columns = [column for _, column in table.items()] if is_a(table, "pandas", "DataFrame") else [table]
        return any(map(_is_in_order, columns[:_MOST_COLUMNS]))

    return is_sorted(given) or not is_sorted(want)


def _is_in_order(column: Any) -> bool:
    values = plain(getattr(column, "iloc", column)[:_LOOKED_AT])
    with contextlib.suppress(TypeError):
        return len(set(values)) > 2 and sorted(values) in (values, values[::-1])
    return False


def _has_rows(value: Any) -> bool:
    is_array = is_a(value, "numpy", "ndarray") and value.ndim > 0
    return is_array or type(value) in (list, tuple) or is_a(value, "pandas", "DataFrame", "Series")


def _row(table: Any, position: int) -> str:
    if is_a(table, "pandas", "DataFrame"):
        columns = list(table.items())[:_MOST_COLUMNS]
        return ", ".join(f"{clean(str(name), 30)}={describe(column.iloc[position])}" for name, column in columns)
    return describe(plain(table.iloc[position] if is_a(table, "pandas", "Series") else table[position]))


def own_output(call: Call | None) -> str:
    if call is None:
        return ""
    text = "".join(f"\nIt warned: {clean(' '.join(warning.split()), 280)}" for warning in call.warnings)
    if call.operation != "script" and (lines := call.printed.strip("\n").splitlines()):
        shown = [clean(line, 100) for line in lines[:_MOST_LINES]] + ["..."] * (len(lines) > _MOST_LINES)
        text += "\nIt printed:" + "".join(f"\n  {line}" for line in shown)
    return text
