"""What a request to a child may raise in the judge."""

from typing import Any

from grader.sandbox.remote import classes
from grader.sandbox.remote.operations import NEXT_ITEMS
from grader.sandbox.remote.proxy import Handle, handle_of


class Stopped(BaseException):
    """The test has failed, whatever it catches.

    `cause` is a limit's name, "crash", "garbage", "unexpected object" or "tampered".
    """

    def __init__(self, cause: str, scope: str = "call", seconds: float = 0) -> None:
        super().__init__(cause)
        self.cause, self.scope = cause, scope
        self.seconds = seconds  # the time limit that was applied, if one was broken


class SandboxFault(BaseException):
    """A child could not be started, which is no fault of the student's."""


class UnsafeException(AssertionError):
    """Stands in for an exception of the student's that could steer pytest or end a loop early."""


def safe_to_raise(error: Any, operation: str, handle: Handle | None) -> BaseException:
    """The child's exception, or an `UnsafeException` in its place."""
    kind = type(error)
    if not issubclass(kind, BaseException):
        return UnsafeException("something that is not an exception")
    iterating = operation in ("__next__", NEXT_ITEMS) or (
        handle and handle.place[-1] in (".send", ".throw", ".__next__")
    )
    steers = not issubclass(kind, Exception | SystemExit) or (handle_of(error) is None and classes.is_machinery(kind))
    if steers or (issubclass(kind, StopIteration) and not iterating):
        return UnsafeException(kind.__name__)
    return error
