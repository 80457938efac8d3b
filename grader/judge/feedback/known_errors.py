"""Look an exception up in `known_errors.toml`."""

import functools
import re
import tomllib
from pathlib import Path
from typing import Any

from grader.judge.feedback.causes import NO_CAUSE, Cause


@functools.cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def entries() -> list[dict[str, str]]:
    return _table()["error"]


def is_symptom(cause: str) -> bool:
    return cause in _table()["symptoms"]


def entry_for(error: str, line: str) -> tuple[dict[str, str], re.Match[str]] | None:
    """`error` reads "ErrorType: message", and `line` is the student's line that raised it."""
    kind = error.partition(":")[0]
    for entry in entries():
        # Compiling all the patterns would cost more than grading a submission.
        found = kind in entry["matches"] and re.match(entry["matches"], error[:400])
        if found and re.search(entry.get("line", ""), line[:400]):
            return entry, found
    return None


def known_error(error: str, line: str) -> Cause:
    if not (fitting := entry_for(error, line)):
        return NO_CAUSE
    entry, found = fitting
    return Cause(entry["cause"], entry["say"].format(found[0], *found.groups()))
