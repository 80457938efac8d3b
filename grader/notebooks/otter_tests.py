"""Read an Otter test cell, and share a question's points among its tests."""

import ast
import re
from typing import Any

import msgspec
import yaml

from grader.notebooks.master import CellTest, MasterCell, MasterError
from grader.notebooks.otter_markers import without_ignored_lines
from grader.notebooks.solutions import statements_in

_CONFIG = re.compile(r"\A.{0,8}#\s*BEGIN\s*TEST\s*CONFIG.*\n((?s:.*?))^.{0,8}#\s*END\s*TEST\s*CONFIG.*", re.I | re.M)


class TestSettings(msgspec.Struct):
    hidden: bool | None = None
    points: float | None = None
    failure_message: Any = None
    success_message: Any = None


def read_settings(text: str, kind: Any, cell: int) -> Any:
    try:
        return msgspec.convert(yaml.safe_load(text) or {}, kind, strict=False)
    except (yaml.YAMLError, msgspec.ValidationError, RecursionError, ValueError) as error:
        cause = " ".join(str(getattr(error, "problem", error)).split())
        raise MasterError(cell, f"its settings cannot be read ({cause}). Write them as `key: value` lines.") from None


def read_test(cell: MasterCell, as_function: bool) -> tuple[CellTest, TestSettings]:
    config = _CONFIG.search(cell.source)
    settings = read_settings(config[1] if config else "", TestSettings, cell.number)
    hidden = bool(re.match(r"\s*#.*\bhidden\b", cell.source, re.I)) if settings.hidden is None else settings.hidden
    # The lines stay where they are, so that a message can name one.
    source = "\n" * config[0].count("\n") + cell.source[config.end() :] if config else cell.source
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError) as error:
        where = f", line {error.lineno}" if isinstance(error, SyntaxError) else ""
        raise MasterError(cell.number, f"this test is not plain Python{where}. Correct it.") from None
    test = CellTest(cell.number, source, "doctest", hidden, failure_message=str(settings.failure_message or ""))
    if as_function:
        if not body or not isinstance(body[0], ast.FunctionDef):
            raise MasterError(cell.number, "with `ok_format: false`, a test is one function. Put it in a `def`.")
        test.style = "function"
        return test, settings
    test.source = source if body and "IGNORE" not in source else without_ignored_lines(source, cell.number)
    if only_defines(test) and len(statements_in(test.source)) == 1 and getattr(body[0], "name", "").startswith("test"):
        test.style = "function"  # Otter would never call it, and pass any answer
        return test, settings
    outputs = cell.original.get("outputs", [])
    test.printed = "".join("".join(out.get("text", "")) for out in outputs if out.get("name") == "stdout")
    values = ["".join(out.get("data", {}).get("text/plain", "")) for out in outputs if "execution_count" in out]
    test.shown = "".join(values) if values or cell.original.get("execution_count") else None
    return test, settings


def only_defines(test: CellTest) -> bool:
    statements = statements_in(test.source) if test.style == "doctest" else []
    return bool(statements) and all(isinstance(statement.node, ast.FunctionDef) for statement in statements)


def share_points(total: Any, own: list[float | None], cell: int) -> list[float]:
    """Tests with no points of their own share what is left of the question's, which is 1 unless any are given."""
    if isinstance(total, dict):
        total = total.get("each", 1) * len(own)
    if isinstance(total, list):
        if len(total) != len(own):
            raise MasterError(cell, f"`points` lists {len(total)} values for {len(own)} tests. Give one for each.")
        total, own = None, total
    given = sum(points or 0 for points in own)
    if total is None:
        total = given or 1
    if given > total + 1e-9:
        raise MasterError(cell, f"its tests are worth {given:g} points, but `points` is {total:g}. Raise or remove it.")
    return [(total - given) / own.count(None) if points is None else points for points in own]
