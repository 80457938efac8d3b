"""Find the two values that a failed assertion compared, without showing its source."""

import ast
import traceback
from typing import Any, NamedTuple

import pytest

from grader.judge.feedback.compare import Difference, Mismatch, difference

_LEFT, _RIGHT, _OPERATOR = "@left", "@right", "@operator"
_WORDS = {ast.Eq: "", ast.Is: "", ast.NotEq: "anything but ", ast.IsNot: "anything but ", ast.In: "one of "}
_WORDS |= {ast.Lt: "less than ", ast.LtE: "at most ", ast.Gt: "more than ", ast.GtE: "at least "}
# Where unittest, NumPy and pandas keep the two sides.
_LIBRARY_NAMES = (("first", "second"), ("actual", "desired"), ("left", "right"))
_LIBRARIES = ("unittest.case", "numpy.testing", "pandas._testing")


class Comparison(NamedTuple):
    got: Any
    want: Any
    relation: str = ""  # words before the expected value; none for equality
    what: str = ""
    found: Difference | None = None
    rel: float = 1e-9

    def difference(self) -> Difference | None:
        return self.found or (None if self.relation else difference(self.got, self.want, self.rel, 1e-12))


class KeepOperands(ast.NodeTransformer):
    """Make `assert a == b` leave `a` and `b` in the frame, under names that no code can spell."""

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        test = node.test
        words = _WORDS.get(type(test.ops[0])) if isinstance(test, ast.Compare) and len(test.ops) == 1 else None
        if isinstance(test, ast.Compare) and words is not None:
            test.left = ast.NamedExpr(ast.Name(_LEFT, ast.Store()), test.left)
            test.comparators = [ast.NamedExpr(ast.Name(_RIGHT, ast.Store()), test.comparators[0])]
        note = ast.Tuple([*map(ast.Constant, (node.lineno, node.end_lineno, words))], ast.Load())
        return [ast.copy_location(ast.Assign([ast.Name(_OPERATOR, ast.Store())], note), node), node]


def comparison_in(error: BaseException) -> Comparison | None:
    if type(error) is Mismatch:
        return Comparison(error.got, error.want, "", error.what, error.difference)
    frames = list(traceback.walk_tb(error.__traceback__))
    for frame, _ in frames:
        if str(frame.f_globals.get("__name__")).startswith(_LIBRARIES) and "Not" not in frame.f_code.co_name:
            for first, second in _LIBRARY_NAMES:
                if first in frame.f_locals and second in frame.f_locals:
                    return Comparison(frame.f_locals[first], frame.f_locals[second], rel=1e-7)
    if not frames:
        return None
    frame, line = frames[-1]
    first_line, last_line, words = frame.f_locals.get(_OPERATOR, (0, 0, None))
    if words is None or not first_line <= line <= last_line or _RIGHT not in frame.f_locals:
        return None
    left, right = frame.f_locals[_LEFT], frame.f_locals[_RIGHT]
    if _is_approximate(left):
        left, right = right, left
    if _is_approximate(right):
        return Comparison(left, right.expected, words, rel=right.rel if isinstance(right.rel, float) else 1e-6)
    return Comparison(left, right, words)


def authors_message(error: BaseException) -> str:
    """The message of an `assert` or of `pytest.fail`; a library's own text is left out."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if type(error) is Mismatch or not frames:
        return ""
    module = str(frames[-1].f_globals.get("__name__"))
    if module.startswith("unittest"):
        outermost = next(f for f in frames if f.f_code.co_name.startswith(("assert", "fail", "__exit__")))
        return str(outermost.f_locals.get("msg") or "")
    from_library = module.startswith(_LIBRARIES) or any("raises" in f.f_code.co_filename for f in frames[-2:])
    return "" if from_library else str(error)


def is_failed_check(error: BaseException) -> bool:
    return issubclass(type(error), AssertionError) or type(error) is pytest.fail.Exception


def exception_not_raised(error: BaseException) -> str:
    """The name of what `pytest.raises` or `assertRaises` waited for in vain, if that is why the test failed."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_name == "__exit__" and frame.f_locals.get("exc_type", "") is None:
            block = frame.f_locals.get("self")
            if type(block) is pytest.RaisesExc:
                return _names_of(block.expected_exceptions)
            if type(block).__name__ == "_AssertRaisesContext":
                return _names_of(vars(block)["expected"])
    return ""


def _names_of(types: type | tuple[type, ...]) -> str:
    return " or ".join(one.__name__ for one in (types if isinstance(types, tuple) else (types,))) or "an exception"


def _is_approximate(value: Any) -> bool:
    return issubclass(type(value), pytest.Approx)
