"""Find the two values that a failed assertion compared, without showing its source."""

import ast
import inspect
import traceback
from types import FrameType
from typing import Any, NamedTuple

import pytest

from grader.judge.feedback.compare import Difference, Mismatch, difference, is_a, is_number
from grader.judge.feedback.measures import Measure, measure_in
from grader.judge.feedback.thorough import goes_on
from grader.source.edits.scope import names_read

KEPT_OF_AN_ASSERTION = _LEFT, _RIGHT, _OPERATOR = "@left", "@right", "@operator"
_GOES_ON = "@goes_on"
# Functions that compare their first two arguments, with their relative and absolute tolerances.
_CLOSE = {"isclose": (1e-5, 1e-8), "allclose": (1e-5, 1e-8), "array_equal": (0, 0), "array_equiv": (0, 0)}
_WORDS = {ast.Eq: "", ast.Is: "", ast.NotEq: "anything but ", ast.IsNot: "anything but ", ast.In: "one of "}
_WORDS |= {ast.Lt: "less than ", ast.LtE: "at most ", ast.Gt: "more than ", ast.GtE: "at least "}
# Where unittest, NumPy and pandas keep the two sides.
_LIBRARY_NAMES = (
    ("first", "second"),
    ("actual", "desired"),
    ("left", "right"),
    ("d1", "d2"),
    ("list1", "list2"),
    ("tuple1", "tuple2"),
    ("set1", "set2"),
    ("seq1", "seq2"),
)
_BETWEEN = "a value between "
_HOLDING = {ast.In: "something with ", ast.NotIn: "something without "}
_OF_UNITTEST = {"assertIn": _HOLDING[ast.In], "assertNotIn": _HOLDING[ast.NotIn]}
_LIBRARIES = ("unittest.case", "numpy.testing", "pandas._testing")


class Comparison(NamedTuple):
    got: Any
    want: Any
    relation: str = ""  # words before the expected value; none for equality
    what: str = ""
    found: Difference | None = None
    rel: float = 1e-9
    abs: float = 1e-12
    measure: Measure = Measure()  # how `got` came from an answer
    measured: Any = None  # that answer, if the test keeps it in a variable of its own

    def expected(self, want: str) -> str:
        """In words, given those for `want`."""
        return self.relation + (want[1:-1].replace(", ", " and ") if self.relation == _BETWEEN else want)

    @property
    def is_of_contents(self) -> bool:
        return self.relation in _HOLDING.values()

    def difference(self) -> Difference | None:
        return self.found or (None if self.relation else difference(self.got, self.want, self.rel, self.abs))


class KeepOperands(ast.NodeTransformer):
    """Make `assert a == b` and its like leave `a` and `b` in the frame, under names that no code can spell."""

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        if isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And):
            parts = (ast.copy_location(ast.Assert(part, node.msg), node) for part in node.test.values)
            return [statement for part in parts for statement in self.visit_Assert(part)]
        words = _keep_sides(node.test)
        kept = (one.value for one in ast.walk(node.test) if isinstance(one, ast.NamedExpr) and one.target.id == _LEFT)
        facts = node.lineno, node.end_lineno, *words, *next(map(measure_in, kept), ())
        note = ast.Tuple([*map(ast.Constant, facts)], ast.Load())
        ask = ast.ImportFrom(goes_on.__module__, [ast.alias(goes_on.__name__, _GOES_ON)], 0)
        unless = ast.If(ast.Call(ast.Name(_GOES_ON, ast.Load()), [], []), [ast.Pass()], [ast.Raise()])
        guarded = ast.Try([node], [ast.ExceptHandler(None, None, [ask, unless])], [], [])
        noted = ast.Assign([ast.Name(_OPERATOR, ast.Store())], note)
        return [ast.copy_location(noted, node), ast.copy_location(guarded, node)]


def _keep_sides(test: ast.expr) -> tuple[str | None, float, float]:
    """Rewrite the comparison inside a test. Gives its words, if there is one, and its two tolerances."""
    match test:
        case ast.Compare(ast.JoinedStr([ast.FormattedValue(ast.Call() as inner)]), [ast.In()]):
            return _keep_sides(inner)  # a doctest's call, which must show as True
        case ast.UnaryOp(ast.Not(), ast.Call(ast.Name(name) | ast.Attribute(attr=name)) as inner) if name in _CLOSE:
            return _WORDS[ast.NotEq] if _keep_sides(inner)[0] == "" else None, 0, 0
        case ast.Call(ast.Name("all" | "bool") | ast.Attribute(attr="all"), [inner], []) | ast.Call(
            ast.Attribute(inner, "all"), [], []
        ):
            return _keep_sides(inner)
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [left, right, *_]) if name in _CLOSE:
            if not isinstance(left, ast.Starred) and not isinstance(right, ast.Starred):
                test.args[:2] = _kept(left, right)
                given = {word.arg: _tolerance(word.value) for word in test.keywords}
                rel, absolute = (_CLOSE[name], (1e-9, 0))["math" in ast.unparse(test.func)]
                return (
                    "",
                    given.get("rtol", given.get("rel_tol", rel)),
                    given.get("atol", given.get("abs_tol", absolute)),
                )
        case ast.Call(ast.Attribute(left, "equals") as method, [right], []) if not isinstance(right, ast.Starred):
            method.value, test.args[0] = _kept(left, right)
            return "", 0, 0
        case ast.Compare(left, [ast.Lt() | ast.LtE()], [limit]) if gap := _absolute_gap(left):
            gap.left, gap.right = _kept(gap.left, gap.right)
            return "", 0, _tolerance(limit)
        case ast.Compare(left, [ast.Eq()], [right]):
            test.left, test.comparators[0] = _kept(left, right)
            return "", 1e-9, 1e-12
        case ast.Compare(low, [ast.Lt() | ast.LtE(), ast.Lt() | ast.LtE()], [value, high]):
            if not names_read(low, high):  # so it does no harm that `high` is worked out early
                both = _named(_RIGHT, ast.Tuple([low, high], ast.Load()))
                test.left, test.comparators[0] = ast.Subscript(both, ast.Constant(0), ast.Load()), _named(_LEFT, value)
                return _BETWEEN, 0, 0
        case ast.Compare(ast.Constant() as part, [ast.In() | ast.NotIn() as operator], [whole]):
            test.left, test.comparators[0] = _named(_RIGHT, part), _named(_LEFT, whole)
            return _HOLDING[type(operator)], 0, 0
        case ast.Compare(left, [operator], [right]) if type(operator) in _WORDS:
            test.left, test.comparators[0] = _named(_LEFT, left), _named(_RIGHT, right)
            return _WORDS[type(operator)], 1e-9, 1e-12
    return None, 0, 0


def _absolute_gap(value: ast.expr, is_absolute: bool = False) -> ast.BinOp | None:
    """The `a - b` in `abs(a - b)`, `np.abs(a - b).max()` and their like."""
    match value:
        case ast.BinOp(op=ast.Sub()) if is_absolute:
            return value
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [inner], []) | ast.Call(
            ast.Attribute(inner, name), [], []
        ) if name in ("abs", "fabs", "max"):
            return _absolute_gap(inner, is_absolute or name != "max")
    return None


def _kept(left: ast.expr, right: ast.expr) -> tuple[ast.expr, ast.expr]:
    """A literal is the expected value, whichever side it is on."""
    if isinstance(left, ast.Constant | ast.List):
        return _named(_RIGHT, left), _named(_LEFT, right)
    return _named(_LEFT, left), _named(_RIGHT, right)


def _named(name: str, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(name, ast.Store()), value)


def _tolerance(value: ast.expr) -> float:
    """It only chooses which of several differing values is shown."""
    return float(value.value) if isinstance(value, ast.Constant) and isinstance(value.value, int | float) else 1e-6


def comparison_in(error: BaseException) -> Comparison | None:
    if type(error) is Mismatch:
        return Comparison(error.got, error.want, "", error.what, error.difference)
    frames = list(traceback.walk_tb(error.__traceback__))
    for frame, _ in frames:
        if frame.f_globals.get("__name__") == "unittest.case" and (found := _kept_by_unittest(frame)):
            return found
        if str(frame.f_globals.get("__name__")).startswith(_LIBRARIES) and "Not" not in frame.f_code.co_name:
            for first, second in _LIBRARY_NAMES:
                if first in frame.f_locals and second in frame.f_locals:
                    return Comparison(frame.f_locals[first], frame.f_locals[second], rel=1e-7)
    if not frames:
        return None
    frame, line = frames[-1]
    first_line, last_line, words, rel, absolute, *parts = frame.f_locals.get(_OPERATOR, (0, 0, None, 0, 0))
    if words is None or not first_line <= line <= last_line or not all(n in frame.f_locals for n in (_LEFT, _RIGHT)):
        return None
    left, right = frame.f_locals[_LEFT], frame.f_locals[_RIGHT]
    measure = Measure(*parts)
    if _is_approximate(left):
        left, right, measure = right, left, Measure()
    if _is_approximate(right):
        right, rel, absolute = right.expected, right.rel if isinstance(right.rel, float) else 1e-6, 1e-12
    elif not words and is_number(right) and (is_a(left, "numpy", "ndarray") or is_a(left, "pandas", "Series")):
        right = [right] * len(left) if left.ndim == 1 else right  # NumPy compares one number with each
    # Outside a function, to look a name up would fetch it from the student again.
    measured = frame.f_locals.get(measure.name) if frame.f_code.co_flags & inspect.CO_OPTIMIZED else None
    return Comparison(left, right, words, rel=rel, abs=absolute, measure=measure, measured=measured)


def _kept_by_unittest(frame: FrameType) -> Comparison | None:
    name, own = frame.f_code.co_name, frame.f_locals
    if name == "assertIsNot":
        return Comparison(own["expr1"], own["expr2"], _WORDS[ast.IsNot])
    if name in _OF_UNITTEST and type(own["container"]) in (str, dict):  # a list is as often the test's own
        return Comparison(own["container"], own["member"], _OF_UNITTEST[name])
    return None


def authors_message(error: BaseException) -> str:
    """The message of an `assert` or of `pytest.fail`; a library's own text is left out."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if type(error) is Mismatch or not frames:
        return ""
    module = str(frames[-1].f_globals.get("__name__"))
    if module.startswith("unittest"):
        outermost = next(f for f in frames if f.f_code.co_name.startswith(("assert", "fail", "__exit__")))
        message = str(outermost.f_locals.get("msg") or "")
        return message.partition(" : ")[2] if message == str(error) else message  # it has put its own words first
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
