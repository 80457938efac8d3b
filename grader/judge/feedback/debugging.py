"""What a debugger would show of a failing call: the input row behind a wrong value, and the prints and warnings."""

from typing import Any

from grader.judge.feedback.calls import Call
from grader.judge.feedback.compare import Difference, is_a, plain
from grader.judge.feedback.describe import clean, describe

_MOST_LINES, _MOST_COLUMNS = 6, 10
_SHOWN_IN_CALL = 8  # a list up to this long is there already


def input_row(call: Call, found: Difference | None, want: Any) -> str:
    """For an answer with one value for each row of an argument."""
    position = next((step for step in found.path[:2] if type(step) is int), None) if found else None
    is_by_row = is_a(want, "pandas", "DataFrame") or (found and found.path[:1] == (position,))
    if position is None or not is_by_row or not _has_rows(want) or len(want) < 3:
        return ""
    inputs = [arg for arg in (*call.args, *call.kwargs.values()) if _has_rows(arg) and len(arg) == len(want)]
    rows = [_row(arg, position) for arg in inputs if len(arg) > _SHOWN_IN_CALL or is_a(arg, "pandas", "DataFrame")]
    return f"\nRow {position} of the input, counting from 0: {'; '.join(rows)}" if rows else ""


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
