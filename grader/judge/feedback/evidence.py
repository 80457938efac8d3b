"""A digest of all that a failed test got from the student's code, exact enough to share credit by.

`TaskResult.answer` will not do for that: it keeps 3 digits, 12 items of a list, 80 characters and no keys.
Wherever an answer cannot be known in full, there is no evidence, and so no shared credit.
"""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from typing import Any

from grader.judge.feedback.assertions import comparison_in
from grader.judge.feedback.calls import CallLog
from grader.judge.feedback.compare import is_a, is_number, plain
from grader.judge.feedback.describe import without_addresses
from grader.judge.records import Outcome
from grader.result import digest_of
from grader.sandbox.remote.proxy import Proxy

_MOST_PARTS = 100_000
_IN_BULK_FROM = 100
_SHOWN_IN_FULL = (type(None), bool, bytes, complex, type, date, datetime, timedelta)
_DROPPED_BITS = 28  # of a float's 52, which leaves 7 digits: the order of a sum makes no difference


class _Unknowable(Exception):
    """An object that stays in the child, or a value too large to go through."""


def evidence_of_test(log: CallLog, error: BaseException) -> str:
    if not log.is_whole or (log.recent and log.recent[-1].raised):
        return ""
    try:
        comparison = comparison_in(error)
        # What a function prints is its answer only if it returns nothing.
        answers = [(call.printed or None) if call.value is None else call.value for call in log.recent]
        answers = [
            type(call.value).__name__ if call.raised else one for call, one in zip(log.recent, answers, strict=True)
        ]
        # An object is known by what is asked of it later. The compared values cover a change in place.
        answers[:-1] = ["<object>" if _stays_in_child(answer) else answer for answer in answers[:-1]]
        compared = [comparison.got, comparison.want] if comparison else []
        if all(answer is None for answer in [*answers, *compared[:1]]):
            return ""
        hash = hashlib.sha256()
        for count, part in enumerate(_parts([answers, [one for one in compared if not _is_among(one, answers)]])):
            if count > _MOST_PARTS:
                raise _Unknowable
            hash.update(part if isinstance(part, bytes) else f"{without_addresses(part)}\0".encode())
        return hash.hexdigest()[:32]
    except Exception:  # the values are of the student's making
        return ""


def evidence_of_task(tests: Iterable[Outcome]) -> str:
    """Equal for two students who pass the same tests, and fail each other one with the same answers.

    A crash or a timeout leaves none: the same exception says nothing of what the code would have given.
    """
    failed = [test for test in tests if test.status not in ("passed", "skipped")]
    if not failed or not all(test.status == "failed" and test.evidence for test in failed):
        return ""
    return digest_of(*(part for test in failed for part in (test.key, test.evidence)))


def _is_among(value: Any, values: list[Any]) -> bool:
    return any(value is other for other in values)


def _stays_in_child(value: Any) -> bool:
    return issubclass(type(value), Proxy) and not issubclass(type(value), int | float | str | list | dict)


def _parts(value: Any) -> Iterator[str | bytes]:
    if _stays_in_child(value):
        raise _Unknowable
    if is_a(value, "pandas", "Series"):
        yield from _parts([value.index.to_numpy(), value.to_numpy()])
    elif is_a(value, "numpy", "ndarray") and value.size >= _IN_BULK_FROM and value.dtype.kind != "O":
        yield f"{value.shape}{value.dtype.kind}"
        if value.dtype.kind == "f":
            bits = (value.astype("float64") + 0.0).view("int64")  # adding turns -0.0 into 0.0
            value = (bits + (1 << _DROPPED_BITS - 1)) >> _DROPPED_BITS
        yield value.tobytes()
    else:
        yield from _plain_parts(plain(value))


def _plain_parts(value: Any) -> Iterator[str | bytes]:
    kind = type(value)
    if issubclass(kind, list):
        items = list.copy(value)
        if all(type(item) is str for item in items):
            yield repr(items)
            return
        yield f"[{len(items)}"
        for item in items:
            yield from _parts(item)
    elif issubclass(kind, dict):
        yield from _plain_parts([list(dict.keys(value)), list(dict.values(value))])
    elif issubclass(kind, set | frozenset):
        yield repr(sorted(repr(list(_parts(item))) for item in value))
    elif issubclass(kind, str):
        yield str.__repr__(value)
    elif kind is not bool and is_number(value):
        number = float(value)
        yield f"{int(value):x}" if issubclass(kind, int) or number.is_integer() else f"{number:.7g}"
    elif kind in _SHOWN_IN_FULL or is_a(value, "pandas", "Timestamp", "Timedelta") or kind.__name__ == "NAType":
        yield repr(value)
    else:
        raise _Unknowable
