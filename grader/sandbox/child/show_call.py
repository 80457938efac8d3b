"""What one of the student's functions gives, as text for a debrief."""

import ast
import numbers
from collections.abc import Mapping
from typing import Any


def show_call(module: Any, call: str, tables: tuple[tuple[str, str], ...]) -> str:
    """`tables` has the name and the CSV file of each data set that the call uses."""
    code = compile(ast.parse(call, mode="eval"), "<debrief>", "eval")
    if not tables:
        return _shown(eval(code, dict(vars(module))))
    import pandas as pd

    frames = {name: pd.read_csv(path) for name, path in tables}
    try:
        return _shown(eval(code, vars(module) | {name: frame.copy() for name, frame in frames.items()}))
    except AttributeError:  # a CSV file cannot say that a column is categorical, which the code may count on
        for frame in frames.values():
            for column in frame.select_dtypes(exclude=["number", "bool"]):
                frame[column] = frame[column].astype("category")
        return _shown(eval(code, vars(module) | frames))


def _shown(value: Any) -> str:
    if hasattr(value, "to_string"):
        return str(value.to_string(float_format=_shown, max_rows=20))
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_shown(key)}: {_shown(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        items = ", ".join(map(_shown, value))
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        return format(float(value), ".0f" if abs(float(value)) >= 1000 else ".4g")
    return repr(value)
