"""A second run of a failed test, for evidence and never for a score: it makes all its calls, and a few more."""

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

from grader.judge.feedback.calls import CallLog
from grader.sandbox.host.errors import Stopped

_MOST_VARIED = 2
_is_on = False


@contextlib.contextmanager
def going_on(log: CallLog) -> Iterator[None]:
    """Inside, a failed comparison does not end the test."""
    global _is_on
    _is_on = True
    try:
        yield
    finally:
        _is_on = False
    _vary_inputs(log)


def goes_on() -> bool:
    """Whether to carry on after a comparison that has failed."""
    return _is_on and isinstance(sys.exception(), Exception | None)


def _vary_inputs(log: CallLog) -> None:
    """Call each function of numbers again on nearby ones, the same for everyone."""
    calls = [call for call in log.first if any(type(arg) in (int, float) for arg in call.args)]
    with contextlib.suppress(Stopped):
        for call in calls[:_MOST_VARIED]:
            for step in (1, 2, 3):
                with contextlib.suppress(Exception, SystemExit):
                    call.target(*(_nearby(arg, step + n) for n, arg in enumerate(call.args)), **call.kwargs)


def _nearby(value: Any, step: int) -> Any:
    """A probability stays one, and a count stays whole and grows no dearer."""
    if type(value) is float:
        return value * 0.8731**step
    return (value - step if value > step + 1 else value + step) if type(value) is int else value
