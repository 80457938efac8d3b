"""Why a task failed, as opposed to what differs."""

from typing import NamedTuple


class Cause(NamedTuple):
    code: str  # for `TaskResult.cause`
    text: str


NO_CAUSE = Cause("", "")
MISSPELT = "misspelt_name"
SYNTAX_ERROR = "syntax_error"
NOT_DEFINED = "not_defined"
PRINTED = Cause(
    "printed_not_returned", "It printed its answer but did not return it. Use `return` in place of `print`."
)
NO_RETURN = Cause("no_return", "It returns nothing. Is a `return` missing?")
